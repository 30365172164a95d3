/* `check` and `validate`, which take their arguments and give their exit status as a judge expects,
 * and not as the other commands do. */
#ifndef TOOLS_JUDGE_CONVENTIONS_H
#define TOOLS_JUDGE_CONVENTIONS_H

#include "pyramid.h"

/* Whether the command line is one of those two, and does not ask for help. */
bool follows_a_judge(int argc, char **argv);

/* Returns the exit status. */
int act_for_a_judge(int argc, char **argv);

#endif
