/* Command lines. A tool lists its options once, and both parsing and --help follow the list. */
#ifndef TOOLS_COMMON_OPTIONS_H
#define TOOLS_COMMON_OPTIONS_H

#include "base/text.h"
#include "engine/engine.h"

/* Exactly one of the four targets is set. */
typedef struct cli_option {
    const char *name;
    const char *value; /* what --help calls the value */
    const char *help;
    bool *flag;
    const char **text;
    uint64_t *size;
    uint64_t *number;
    uint64_t least; /* of a number; `most` is 0 for no limit */
    uint64_t most;
} cli_option;

/* The groups of options that mean the same in every tool that has them. */
enum {
    CLI_RULES = 1,
    CLI_DATABASE = 2,
    CLI_RESOURCES = 4
};

typedef struct cli_tool {
    const char *name;
    const char *usage; /* what follows the name, and then a description */
    const char *examples;
    unsigned groups;
    const cli_option *options;
    size_t option_count;
    pyr_communicator
        *communicator; /* whose ranks on this machine share its cores and memory; or NULL */
} cli_tool;

typedef struct cli_arguments {
    pyr_rules rules;
    const char *run; /* that the rules come from */
    const char *database;
    bool database_given; /* by --db */
    bool database_named; /* by that or by the environment */
    pyr_resources resources;
    bool json;
    bool quiet;
    char **operands;
    size_t operand_count;
    bool answered; /* --help or --version has been printed, and there is nothing more to do */
    pyr_pool pool;
} cli_arguments;

pyr_status cli_parse(cli_arguments *arguments, const cli_tool *tool, int argc, char **argv,
                     pyr_error *error);

void cli_arguments_clear(cli_arguments *arguments);

pyr_status cli_expect_operands(const cli_arguments *arguments, size_t most, pyr_error *error);

/* A name is one line of UTF-8, so that it stays text in every output. */
pyr_status cli_check_name(const char *name, pyr_error *error);

/* Writes the command line as a shell would take it. */
void cli_write_command(pyr_text *text, const char *name, int argc, char **argv);

#endif
