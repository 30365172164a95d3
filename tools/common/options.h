/* Command lines. A tool lists its options once, and both parsing and --help follow the list. */
#ifndef TOOLS_COMMON_OPTIONS_H
#define TOOLS_COMMON_OPTIONS_H

#include "api/handle.h"
#include "base/text.h"

/* Exactly one of the targets, from `flag` to `number`, is set. */
typedef struct cli_option {
    const char *name;
    const char *value; /* what --help calls the value */
    const char *help;
    bool *flag;
    const char **text;
    pyr_list *texts; /* of strings, for an option that may be repeated */
    uint64_t *size;
    uint64_t *count; /* which may be written as 4e9 */
    double *seconds;
    uint64_t *number;
    uint64_t least; /* of a number; `most` is 0 for no limit */
    uint64_t most;
    bool *given; /* optional; is set if the option appears */
} cli_option;

typedef struct cli_tool {
    const char *name;
    const char *usage; /* what follows the name, and then a description */
    const char *examples;
    bool takes_rules; /* --puzzle, --run and the others that say what is studied */
    const cli_option *options;
    size_t option_count;
    /* Its ranks on this machine share the cores and the memory. NULL for a process alone. */
    pyr_communicator *communicator;
} cli_tool;

typedef struct cli_arguments {
    pyr_rules rules;
    pyr_options options; /* with every default filled in */
    pyr_communicator *communicator;
    bool database_given; /* by --db */
    bool database_named; /* by that or by the environment */

    bool json;
    bool quiet;
    char **operands;
    size_t operand_count;
    bool answered; /* --help or --version has been printed, and there is nothing more to do */

} cli_arguments;

/* Also starts to watch for signals (progress.h). */
pyr_status cli_parse(cli_arguments *arguments, const cli_tool *tool, int argc, char **argv,
                     pyr_error *error);

/* Opens a handle as the arguments ask. */
pyr_status cli_open(pyr_handle **handle, const cli_arguments *arguments, pyr_error *error);

pyr_status cli_expect_operands(const cli_arguments *arguments, size_t most, pyr_error *error);

/* Writes the command line as a shell would take it. */
void cli_write_command(pyr_text *text, const char *name, int argc, char **argv);

#endif
