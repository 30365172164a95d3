#include "common/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/number.h"

static const int EXIT_CODES[] = {
    [PYR_OK] = 0,           [PYR_UNSOLVABLE] = 1, [PYR_BAD_INPUT] = 2, [PYR_LIMIT] = 3,
    [PYR_NO_MEMORY] = 3,    [PYR_CANCELLED] = 3,  [PYR_GAVE_UP] = 3,   [PYR_TOO_DEEP] = 3,
    [PYR_BUSY] = 3,         [PYR_IO] = 4,         [PYR_DAMAGED] = 4,   [PYR_LOCKED] = 4,
    [PYR_INCOMPATIBLE] = 4, [PYR_INTERNAL] = 4};

static pyr_status write_fault(pyr_error *error) {
    if (errno == EINTR)
        return PYR_FAIL(error, PYR_CANCELLED, "stopped on request; the output is cut short");
    return PYR_FAIL(error, PYR_IO, "cannot write the output: %s", strerror(errno));
}

static pyr_status put(const char *string, pyr_error *error) {
    cli_wipe_progress();
    return fputs(string, stdout) >= 0 ? PYR_OK : write_fault(error);
}

pyr_status cli_emit(pyr_text *text, pyr_error *error) {
    PYR_TRY(pyr_text_check(text, error));
    const pyr_status status = put(pyr_text_string(text), error);
    pyr_text_reset(text);
    return status;
}

pyr_status cli_print(pyr_error *error, const char *format, ...) {
    va_list arguments;
    cli_wipe_progress();
    va_start(arguments, format);
    const int written = vprintf(format, arguments);
    va_end(arguments);
    return written >= 0 ? PYR_OK : write_fault(error);
}

pyr_status cli_flush(pyr_error *error) {
    return fflush(stdout) == 0 ? PYR_OK : write_fault(error);
}

json_t *cli_json_points(const uint16_t *points, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        pyr_json_append(&array, json_integer(points[i] + 1));
    return array;
}

/* Leaves out the last `cut` characters of the JSON. */
static pyr_status put_json(const char *before, json_t *value, size_t cut, pyr_error *error) {
    PYR_SCOPED(pyr_text) text = {0};
    pyr_text_put(&text, before);
    pyr_json_write(&text, value);
    if (!text.failed)
        ((char *)text.bytes.items)[text.bytes.count - cut] = '\0';
    return cli_emit(&text, error);
}

pyr_status cli_emit_json(json_t *value, pyr_error *error) {
    PYR_TRY(put_json("", value, 0, error));
    return put("\n", error);
}

pyr_status cli_emit_item(size_t *count, json_t *item, pyr_error *error) {
    return put_json((*count)++ == 0 ? "[" : ",\n ", item, 0, error);
}

pyr_status cli_end_items(size_t count, pyr_error *error) {
    return put(count == 0 ? "[]\n" : "]\n", error);
}

pyr_status cli_begin_strings(json_t *object, const char *key, pyr_error *error) {
    pyr_json_set(&object, key, json_array());
    return put_json("", object, strlen("]}"), error);
}

pyr_status cli_emit_string(size_t *count, const char *string, pyr_error *error) {
    return put_json((*count)++ == 0 ? "" : ", ", pyr_json_string(string), 0, error);
}

pyr_status cli_end_strings(pyr_error *error) {
    return put("]}\n", error);
}

int cli_finish(const char *tool, pyr_status status, const pyr_error *error) {
    pyr_error late;
    cli_wipe_progress();
    if (status == PYR_CANCELLED && ferror(stdout))
        clearerr(stdout); /* the request to stop interrupted a write, and has been reported */
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != PYR_IO) {
        status = write_fault(&late);
        error = &late;
    }
    cli_note(status == PYR_OK, "%s: %s", tool, error->message);
    return EXIT_CODES[status];
}

void cli_write_forecast(pyr_text *text, const pyr_forecast *forecast) {
    pyr_text_printf(text, "about %s, ", pyr_time_label(forecast->seconds).text);
    pyr_cost_write(text, &forecast->cost);
}

json_t *cli_json_forecast(const pyr_forecast *forecast) {
    json_t *object = json_object();
    pyr_json_set(&object, "seconds", json_real(forecast->seconds));
    pyr_json_set(&object, "memory_bytes", pyr_json_number((uint64_t)forecast->cost.memory));
    pyr_json_set(&object, "table_bytes", pyr_json_number((uint64_t)forecast->cost.table));
    pyr_json_set(&object, "scratch_bytes", pyr_json_number((uint64_t)forecast->cost.scratch));
    pyr_json_set(&object, "checkpoint_bytes", pyr_json_number((uint64_t)forecast->checkpoint));
    return object;
}

pyr_drawing_format cli_terminal_format(void) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    const bool wants_colour = isatty(STDOUT_FILENO) && (refusal == NULL || *refusal == '\0') &&
                              (terminal == NULL || strcmp(terminal, "dumb") != 0);
    return wants_colour ? PYR_ANSI : PYR_TEXT;
}

pyr_status cli_draw_board(pyr_text *text, pyr_handle *handle, const char *state, const char *marked,
                          pyr_error *error) {
    const char *drawing = NULL;
    PYR_TRY(pyr_handle_draw(&drawing, handle, &(pyr_picture){.state = state, .marked = marked}, 1,
                            cli_terminal_format(), error));
    pyr_text_put(text, drawing);
    return PYR_OK;
}

const char *cli_repaint_label(const pyr_puzzle_info *puzzle) {
    return puzzle->repaint_name != NULL ? puzzle->repaint_name : puzzle->repaint_cycles;
}

cli_triangle_list cli_list_triangles(const uint16_t *permutation) {
    cli_triangle_list list = {0};
    for (size_t i = 0, used = 0; i < PYR_TRIANGLES; i++)
        used += (size_t)snprintf(list.text + used, sizeof list.text - used, "%s%d",
                                 i > 0 ? " " : "", permutation[i] + 1);
    return list;
}

void cli_write_range(pyr_text *text, const pyr_bounds *bounds) {
    pyr_text_printf(text, "at least %zu", bounds->at_least);
    if (bounds->at_most != PYR_ANY_DEPTH)
        pyr_text_printf(text, " and at most %zu", bounds->at_most);
}

void cli_set_range(json_t **object, const pyr_bounds *bounds) {
    pyr_json_set(object, "diameter_at_least", pyr_json_number(bounds->at_least));
    pyr_json_set(object, "diameter_at_most",
                 bounds->at_most != PYR_ANY_DEPTH ? pyr_json_number(bounds->at_most) : json_null());
}
