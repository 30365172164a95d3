/* Results, which go to standard output, and the exit status. */
#ifndef TOOLS_COMMON_OUTPUT_H
#define TOOLS_COMMON_OUTPUT_H

#include "base/error.h"
#include "base/json.h"

/* Writes the text to standard output, and empties it. */
pyr_status cli_emit(pyr_text *text, pyr_error *error);

pyr_status cli_print(pyr_error *error, const char *format, ...) PYR_PRINTF(2, 3);

/* Sends on what has been written, for a reader who is waiting for it. */
pyr_status cli_flush(pyr_error *error);

/* An array of points, which users count from 1. */
json_t *cli_json_points(const uint16_t *points, size_t count);

/* Each of the rest takes its JSON over. This one prints it on a line. */
pyr_status cli_emit_json(json_t *value, pyr_error *error);

/* Prints an array as its items come, one on a line. *count is how many have been printed. */
pyr_status cli_emit_item(size_t *count, json_t *item, pyr_error *error);
pyr_status cli_end_items(size_t count, pyr_error *error);

/* Prints an object whose last member is an array of strings that may be too long to hold. */
pyr_status cli_begin_strings(json_t *object, const char *key, pyr_error *error);
pyr_status cli_emit_string(size_t *count, const char *string, pyr_error *error);
pyr_status cli_end_strings(pyr_error *error);

/* Reports a failure, checks that all output was written, and returns the exit status. */
int cli_finish(const char *tool, pyr_status status, const pyr_error *error);

/* Such as "about 35 s, 2.1 GiB of memory". */
void cli_write_forecast(pyr_text *text, const pyr_forecast *forecast);
json_t *cli_json_forecast(const pyr_forecast *forecast);

/* What is known of the greatest depth, such as "at least 34 and at most 36". */
void cli_write_range(pyr_text *text, const pyr_bounds *bounds);
void cli_set_range(json_t **object, const pyr_bounds *bounds);

/* In colour if standard output is a terminal, and NO_COLOR is not set. */
pyr_drawing_format cli_terminal_format(void);

/* Appends a state, drawn in that format. `marked` is as in pyr_picture. */
pyr_status cli_draw_board(pyr_text *text, pyr_handle *handle, const char *state, const char *marked,
                          pyr_error *error);

/* The re-paint as a message names it; NULL if there is none. */
const char *cli_repaint_label(const pyr_puzzle_info *puzzle);

/* A permutation of the pyramid's triangles, as 36 numbers. */
typedef struct cli_triangle_list {
    char text[3 * PYR_TRIANGLES];
} cli_triangle_list;

cli_triangle_list cli_list_triangles(const uint16_t *permutation);

/* ---- progress.c ---- */

/* From now on SIGINT, SIGTERM and SIGHUP ask the work to stop, and a second one ends the process.
 * The hooks show progress and notices unless `quiet`: a bar on a terminal, and otherwise a line now
 * and then. */
pyr_hooks cli_start_watching(bool quiet);

/* The work is also asked to stop after this long. */
void cli_set_time_limit(double seconds);

/* If that is why the work stopped, makes the message say so. */
void cli_name_the_stop(pyr_status status, pyr_error *error);

bool cli_was_signalled(void);

/* Takes the bar off the screen, before something else is written there. */
void cli_wipe_progress(void);

/* A line on standard error, unless `quiet`. */
void cli_note(bool quiet, const char *format, ...) PYR_PRINTF(2, 3);

#endif
