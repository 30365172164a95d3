#include "common/output.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static pyr_status write_fault(pyr_error *error) {
    return PYR_FAIL(error, PYR_IO, "cannot write the output: %s", strerror(errno));
}

pyr_status cli_emit(pyr_text *text, pyr_error *error) {
    PYR_TRY(pyr_text_check(text, error));
    const size_t count = text->bytes.count;
    const bool written = fwrite(pyr_text_string(text), 1, count, stdout) == count;
    pyr_text_reset(text);
    return written ? PYR_OK : write_fault(error);
}

void cli_note(bool quiet, const char *format, ...) {
    if (quiet)
        return;
    (void)fflush(stdout); /* keeps the two streams in order; cli_finish reports a failure */
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
}

void cli_json_key(pyr_text *text, const char *key) {
    const size_t count = text->bytes.count;
    pyr_text_put(text, count > 0 && pyr_text_string(text)[count - 1] == '{' ? "" : ", ");
    pyr_text_json(text, key);
    pyr_text_put(text, ": ");
}

void cli_json_string(pyr_text *text, const char *key, const char *value) {
    cli_json_key(text, key);
    pyr_text_json(text, value);
}

void cli_json_bool(pyr_text *text, const char *key, bool value) {
    cli_json_key(text, key);
    pyr_text_put(text, value ? "true" : "false");
}

void cli_json_number(pyr_text *text, const char *key, uint64_t value) {
    cli_json_key(text, key);
    pyr_text_printf(text, "%" PRIu64, value);
}

void cli_json_count(pyr_text *text, const char *key, mpz_srcptr value) {
    cli_json_key(text, key);
    pyr_text_put(text, value != NULL ? "\"" : "null");
    if (value != NULL) {
        pyr_text_integer(text, value);
        pyr_text_put(text, "\"");
    }
}

int cli_finish(const char *tool, pyr_status status, const pyr_error *error) {
    static const int codes[] = {
        [PYR_OK] = 0,        [PYR_UNSOLVABLE] = 1, [PYR_BAD_INPUT] = 2, [PYR_LIMIT] = 3,
        [PYR_NO_MEMORY] = 3, [PYR_CANCELLED] = 3,  [PYR_IO] = 4,        [PYR_DAMAGED] = 4};
    pyr_error late;
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != PYR_IO) {
        status = write_fault(&late);
        error = &late;
    }
    cli_note(status == PYR_OK, "%s: %s", tool, error->message);
    return codes[status];
}
