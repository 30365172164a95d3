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
pyr_status bound_depth(void *context, pyr_error *error);
pyr_status store_quotients(void *context, pyr_error *error);
pyr_status print_states(void *context, pyr_error *error);

/* ---- export.c ---- */

/* Writes the rows of the run with this name, or of all if `run` is NULL. */
typedef pyr_status view_writer(pyr_handle *handle, const char *view, const char *run,
                               pyr_error *error);

view_writer export_csv;  /* with a header: RFC 4180, with LF line ends */
view_writer export_json; /* an array of objects */
view_writer export_latex;
view_writer export_oeis;

void write_csv_field(pyr_text *text, const char *field, bool is_text);

/* ---- shell.c ---- */

/* Loads it if the view cannot be read without, as a user's own may not. */
pyr_status let_view_use_extension(pyr_handle *handle, const char *view, pyr_error *error);

/* Becomes the shell, which runs the commands, or else reads its input. Returns only on failure.
 * The process must have closed the database. */
pyr_status become_shell(const cli_arguments *arguments, char *const *commands, size_t count,
                        pyr_error *error);

#endif
