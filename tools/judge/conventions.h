/* `check` and `validate`, which take their arguments and give their exit status as a judge expects,
 * and not as the other commands do. */
#ifndef TOOLS_JUDGE_CONVENTIONS_H
#define TOOLS_JUDGE_CONVENTIONS_H

#include "common/options.h"

/* The options that the two commands share, and where their values go. */
typedef struct judge_call {
    const char *dialect;
    const char *repaint;
    uint64_t max_moves;
    cli_option options[3];
} judge_call;

/* Each sets the call to its defaults, and gives a command that refers to it. */
cli_command validate_command(judge_call *call);
cli_command check_command(judge_call *call);

/* Whether the command line is one of those two, and does not ask for help. */
bool follows_a_judge(int argc, char **argv);

/* Returns the exit status. */
int act_for_a_judge(int argc, char **argv);

#endif
