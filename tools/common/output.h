/* Results, which go to standard output, and the exit status. */
#ifndef TOOLS_COMMON_OUTPUT_H
#define TOOLS_COMMON_OUTPUT_H

#include "base/json.h"
#include "common/progress.h"
#include "perm/perm.h"

/* Writes the text to standard output, and empties it. */
pyr_status cli_emit(pyr_text *text, pyr_error *error);

/* Sends on what has been written, for a reader who is waiting for it. */
pyr_status cli_flush(pyr_error *error);

/* An array of points, which users count from 1. */
json_t *cli_json_points(const pyr_point *points, size_t count);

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

#endif
