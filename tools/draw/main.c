/* pyramid-draw: pictures of positions, solutions and re-paints. */
#include <stdio.h>
#include <string.h>

#include "common/output.h"
#include "common/positions.h"

typedef struct program {
    cli_arguments arguments;
    cli_positions positions;
    const char *format;
    const char *sequence;
    bool solution;
    pyr_query query;
    double time_limit;

    pyr_handle *handle;
    bool is_shortest;
    pyr_trace *trace; /* NULL for a picture of the re-paint */
    pyr_text out;
    pyr_pool pool;
} program;

static const char NAME[] = "pyramid-draw";

static bool has_format(const program *self, const char *format) {
    return strcmp(self->format, format) == 0;
}

static bool has_position(const program *self) {
    const cli_positions *positions = &self->positions;
    return positions->state != NULL || positions->scramble != NULL || positions->file.path != NULL;
}

static pyr_status check_options(program *self, pyr_error *error) {
    cli_positions *positions = &self->positions;
    PYR_TRY(cli_choose_positions(positions, &self->arguments, error));
    cli_note_sequence(&self->arguments, self->sequence);
    positions->file.needs_no_repaint =
        !self->solution && self->sequence == NULL && positions->scramble == NULL;
    if (!has_format(self, "text") && !has_format(self, "svg") && !has_format(self, "pdf"))
        return PYR_FAIL(error, PYR_BAD_INPUT, "the format is text, svg or pdf, not '%.60s'",
                        self->format);
    if (self->solution && self->sequence != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give only one of --solution and --steps");
    if (self->solution && !has_position(self))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "--solution needs a position: give --state, --scramble or a file");
    if (!self->solution && (self->query.fast || self->time_limit != 0))
        return PYR_FAIL(error, PYR_BAD_INPUT, "--fast and --time-limit go only with --solution");
    return PYR_OK;
}

/* ---- Printing ---- */

static json_t *steps_as_json(const pyr_trace *trace) {
    json_t *list = json_array();
    for (size_t i = 0; i <= trace->length; i++) {
        json_t *step = json_object();
        pyr_json_set(&step, "move", pyr_json_string(i > 0 ? trace->moves[i - 1] : NULL));
        pyr_json_set(&step, "state", pyr_json_string(trace->states[i]));
        pyr_json_append(&list, step);
    }
    return list;
}

static pyr_status print(program *self, const pyr_picture *pictures, size_t count,
                        pyr_error *error) {
    pyr_drawing_format format = cli_terminal_format();
    const char *drawing = NULL;
    if (!has_format(self, "text"))
        format = has_format(self, "svg") ? PYR_SVG : PYR_PDF;
    PYR_TRY(pyr_handle_draw(&drawing, self->handle, pictures, count, format, error));
    if (!self->arguments.json)
        return cli_print(error, "%s", drawing);

    json_t *object = json_object();
    pyr_json_set(&object, "repaint",
                 pyr_json_string(pyr_handle_puzzle(self->handle).repaint_cycles));
    if (self->trace != NULL)
        pyr_json_set(&object, "steps", steps_as_json(self->trace));
    if (self->solution)
        pyr_json_set(&object, "shortest", json_boolean(self->is_shortest));
    pyr_json_set(&object, "format", pyr_json_string(self->format));
    pyr_json_set(&object, "picture", pyr_json_string(drawing));
    return cli_emit_json(object, error);
}

/* Each picture has an arrow for the move that follows it. The first one's caption may be NULL. */
static pyr_status print_trace(program *self, const char *caption, pyr_error *error) {
    const pyr_trace *trace = self->trace;
    pyr_picture *pictures = NULL;
    PYR_TAKE(pictures, &self->pool, trace->length + 1, error);
    pictures[0] = (pyr_picture){.state = trace->states[0], .caption = caption};
    for (size_t i = 1; i <= trace->length; i++) {
        pictures[i - 1].arrow = trace->moves[i - 1];
        pictures[i].state = trace->states[i];
        pyr_text_printf(&self->out, "after move %zu: %s", i, trace->moves[i - 1]);
        PYR_TRY(pyr_text_keep(&pictures[i].caption, &self->pool, &self->out, error));
    }
    return print(self, pictures, trace->length + 1, error);
}

/* ---- What is drawn ---- */

static pyr_status draw_solution(program *self, const pyr_position *position, pyr_error *error) {
    pyr_solution solution;
    char caption[80];
    PYR_TRY(cli_refuse_forward_run(self->handle, &self->arguments, error));
    cli_set_time_limit(self->time_limit);
    self->query.max_depth = position->max_depth;
    const pyr_status status =
        pyr_handle_solve(&solution, self->handle, position->state, &self->query, error);
    cli_name_the_stop(status, error);
    if (status == PYR_UNSOLVABLE)
        pyr_error_wrap(error, "unsolvable");
    PYR_TRY(status);

    self->is_shortest = solution.shortest;
    (void)snprintf(caption, sizeof caption, "%zu move%s%s", solution.length,
                   solution.length == 1 ? "" : "s",
                   solution.shortest ? " from solved" : ", not proven shortest");
    cli_note(solution.shortest, "%s", caption);
    if (solution.length > PYR_MAX_TRACE)
        return PYR_FAIL(error, PYR_BAD_INPUT, "at most %d moves can be drawn", PYR_MAX_TRACE);
    PYR_TRY(pyr_handle_trace(&self->trace, self->handle, position->state, solution.moves,
                             PYR_TRACE_SOLUTION, error));
    return print_trace(self, caption, error);
}

static pyr_status draw_position(program *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    pyr_position position;
    if (!pyr_handle_puzzle(handle).has_picture && !has_format(self, "text"))
        return print(self, &(pyr_picture){0}, 1, error); /* which refuses, before any long search */
    if (!has_position(self))
        self->positions.state = "solved";
    PYR_TRY(cli_read_positions(&self->positions, handle, error));
    if (self->positions.count > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s has %zu positions, and only one can be drawn",
                        self->positions.file.path, self->positions.count);
    PYR_TRY(cli_take_position(&position, &self->positions, 0, handle, error));
    if (self->solution)
        return draw_solution(self, &position, error);

    const pyr_status status =
        pyr_handle_trace(&self->trace, handle, position.state,
                         self->sequence != NULL ? self->sequence : "", PYR_TRACE_SEQUENCE, error);
    PYR_TRY(pyr_blame(status, error, "--steps"));
    return print_trace(self, self->sequence != NULL ? "at first" : NULL, error);
}

static pyr_status act(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(check_options(self, error));
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    const char *repaint = pyr_handle_puzzle(self->handle).rules.repaint;
    if (!has_position(self) && self->sequence == NULL && repaint != NULL)
        return print(self, &(pyr_picture){.permutation = repaint, .marked = repaint}, 1, error);
    return draw_position(self, error);
}

int main(int argc, char **argv) {
    program self = {.format = "text"};
    const cli_option options[] = {
        {"state", .text = &self.positions.state}, {"scramble", .text = &self.positions.scramble},
        {"solution", .flag = &self.solution},     {"steps", .text = &self.sequence},
        {"fast", .flag = &self.query.fast},       {"time-limit", .seconds = &self.time_limit},
        {"format", .text = &self.format},         {0}};
    const cli_command command = {.act = act, .most_operands = 1};
    const cli_tool tool = {NAME, &self, options, &command, 1};
    pyr_error error;
    const pyr_status status = cli_run(&self.arguments, &tool, argc, argv, &error);
    pyr_free(self.trace);
    cli_clear_positions(&self.positions);
    pyr_close(self.handle);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return cli_finish(NAME, status, &error);
}
