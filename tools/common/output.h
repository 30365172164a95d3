/* Results go to standard output, and all else to standard error. */
#ifndef TOOLS_COMMON_OUTPUT_H
#define TOOLS_COMMON_OUTPUT_H

#include "base/text.h"

/* Writes the text to standard output, and empties it. */
pyr_status cli_emit(pyr_text *text, pyr_error *error);

/* A line on standard error, unless `quiet`. */
void cli_note(bool quiet, const char *format, ...) PYR_PRINTF(2, 3);

/* Begins a member of a JSON object, with a comma unless the text ends with the opening brace. */
void cli_json_key(pyr_text *text, const char *key);
void cli_json_string(pyr_text *text, const char *key, const char *value);
void cli_json_bool(pyr_text *text, const char *key, bool value);
void cli_json_number(pyr_text *text, const char *key, uint64_t value);

/* As a string, since it may pass 2^53. NULL becomes null. */
void cli_json_count(pyr_text *text, const char *key, mpz_srcptr value);

/* Reports a failure, checks that all output was written, and returns the exit status. */
int cli_finish(const char *tool, pyr_status status, const pyr_error *error);

#endif
