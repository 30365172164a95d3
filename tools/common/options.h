/* Command lines. Each command declares its options once, and both parsing and --help follow that.
 * An option that a command does not declare is refused. */
#ifndef TOOLS_COMMON_OPTIONS_H
#define TOOLS_COMMON_OPTIONS_H

#include "base/text.h"

/* Exactly one of the targets, from `flag` to `size_number`, is set. */
typedef struct cli_option {
    const char *name;
    const char *value; /* what --help calls the value */
    const char *help;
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

/* A tool, or one of the commands of a tool that has several. */
typedef struct cli_command {
    const char *name;
    const char *usage;   /* what follows the name. A tool goes on with a description */
    const char *summary; /* of one of several commands, in a line */
    const char *examples;
    const cli_option *options;
    size_t option_count;
    size_t most_operands;
    bool takes_rules;      /* --puzzle, --run and the others that say what is studied */
    bool takes_some_rules; /* all but --puzzle, --repaint and --run */
    bool has_no_json;      /* its output has no such form */
    bool is_for_judges;    /* which call it with words of their own, so it takes no shared option */
    pyr_status (*act)(void *program, pyr_error *error);

    const struct cli_command *commands; /* of a tool that has several */
    size_t command_count;
} cli_command;

/* For a command's initialiser. */
#define CLI_OPTIONS(array) .options = (array), .option_count = PYR_COUNT(array)

typedef struct cli_arguments {
    pyr_rules rules;
    pyr_options options;
    bool database_given; /* by --db */
    bool database_named; /* by that or by the environment */

    bool json;
    bool quiet;
    size_t options_given;                               /* of the command's own, and of the rules */
    pyr_status (*act)(void *program, pyr_error *error); /* of the command that is named */
    char **operands;                                    /* after its name */
    size_t operand_count;
    bool answered;      /* --help or --version has been printed, and there is nothing more to do */
    bool plays_repaint; /* a sequence that is given has it; see cli_note_sequence */
} cli_arguments;

/* Also starts to watch for signals (progress.h). */
pyr_status cli_parse(cli_arguments *arguments, const cli_command *tool, int argc, char **argv,
                     pyr_error *error);

/* For a command that is for judges: takes its options out of the words, and leaves all the rest. */
pyr_status cli_extract_options(const cli_command *command, int *count, char **words,
                               pyr_error *error);

/* A sequence may use a re-paint that --moves leaves out. Accepts NULL. */
void cli_note_sequence(cli_arguments *arguments, const char *sequence);

/* Opens a handle as the arguments ask, and refuses a rule that would have no effect. */
pyr_status cli_open(pyr_handle **handle, const cli_arguments *arguments, pyr_error *error);

pyr_status cli_refuse_forward_run(const pyr_handle *handle, const cli_arguments *arguments,
                                  pyr_error *error);

/* Writes the command line as a shell would take it. */
void cli_write_command(pyr_text *text, const char *name, int argc, char **argv);

#endif
