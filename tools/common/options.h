/* Command lines. A tool's help is its kit/help.txt, which has a page for the tool and then one for
 * each of its commands. A line @NAME there stands for that file of common/kit/. A command takes
 * just the options that its page lists, and a table in the code says where their values go. */
#ifndef TOOLS_COMMON_OPTIONS_H
#define TOOLS_COMMON_OPTIONS_H

#include "base/memory.h"

/* Exactly one of the targets, from `flag` to `size_number`, is set. */
typedef struct cli_option {
    const char *name;
    const char *only_for; /* NULL, or a command for which this overrides a later entry */

    bool *flag;
    const char **text;
    pyr_list *texts; /* of strings, for an option that may be repeated */
    uint64_t *bytes; /* such as 512M */
    uint64_t *count; /* which may be written as 4e9 */
    double *seconds;
    uint64_t *number;
    size_t *size_number; /* the same; on some systems the two types differ */
    uint64_t least;      /* of a number; `most` is 0 for no limit */
    uint64_t most;
    bool *given; /* optional; is set if the option appears */
} cli_option;

typedef pyr_status cli_action(void *program, pyr_error *error);

typedef struct cli_command {
    const char *name; /* NULL for the only command of a tool */
    cli_action *act;
    size_t most_operands;
} cli_command;

typedef struct cli_tool {
    const char *name;
    void *program;
    const cli_option *options; /* besides the shared ones. An entry with no name ends them */
    const cli_command *commands;
    size_t command_count;
} cli_tool;

typedef struct cli_arguments {
    pyr_rules rules;
    pyr_options options;
    const char *command_line; /* as a shell would take it. It lasts while the command is done */
    bool database_given;      /* by --db */
    bool database_named;      /* by that or by the environment */

    bool json;
    bool quiet;
    size_t options_given; /* of the command's own, and of the rules */
    char **operands;      /* after the command's name */
    size_t operand_count;

    bool plays_repaint; /* a sequence that is given has it; see cli_note_sequence */
} cli_arguments;

/* Reads the command line, starts to watch for signals (progress.c), and does the command. */
pyr_status cli_run(cli_arguments *arguments, const cli_tool *tool, int argc, char **argv,
                   pyr_error *error);

/* For a command that judges call with words of their own: takes our options out of the words, and
 * leaves all the rest. */
pyr_status cli_extract_options(const cli_option *options, int *count, char **words,
                               pyr_error *error);

/* A sequence may use a re-paint that --moves leaves out. Accepts NULL. */
void cli_note_sequence(cli_arguments *arguments, const char *sequence);

/* Opens a handle as the arguments ask, and refuses a rule that would have no effect. */
pyr_status cli_open(pyr_handle **handle, const cli_arguments *arguments, pyr_error *error);

pyr_status cli_refuse_forward_run(const pyr_handle *handle, const cli_arguments *arguments,
                                  pyr_error *error);

#endif
