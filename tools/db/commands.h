/* The state of pyramid-db, and those of its commands that work on runs. */
#ifndef DB_COMMANDS_H
#define DB_COMMANDS_H

#include "base/text.h"
#include "common/options.h"

typedef struct program {
    cli_arguments arguments;
    const char *format;
    const char *run;    /* as it was given, or NULL */
    pyr_run_name found; /* the same; both are NULL if there is none */
    size_t depth;
    pyr_sampling sampling;
    bool samples_given;
    bool seed_given;
    double time_limit;
    bool all;
    pyr_hardest_wanted wanted;
    pyr_handle *handle;
    size_t visited;
    pyr_text out;
    pyr_pool pool;
} program;

/* Opens the database, which must be there, and finds the run that --run means. */
pyr_status open_database(program *self, pyr_error *error);

/* Gives the value of --format, or what --json or else `usual` makes it. */
pyr_status choose_format(const char **format, const program *self, const char *usual,
                         pyr_error *error);

/* The commands, whose context is the program. */
pyr_status verify_runs(void *context, pyr_error *error);
pyr_status solve_hardest(void *context, pyr_error *error);
pyr_status estimate_layers(void *context, pyr_error *error);
pyr_status hunt_positions(void *context, pyr_error *error);
pyr_status print_states(void *context, pyr_error *error);

#endif
