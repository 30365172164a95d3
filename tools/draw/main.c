/* pyramid-draw: pictures of positions, solutions and re-paints. */
#include <stdio.h>

#include "common/board.h"
#include "common/output.h"
#include "common/positions.h"
#include "draw/net.h"
#include "draw/steps.h"

typedef struct program {
    cli_arguments arguments;
    cli_positions positions;
    const char *format;
    const char *sequence;
    bool solution;
    pyr_query query;
    double time_limit;

    pyr_handle *handle;
    pyr_answer answer;
    steps steps;
    pyr_text out;
} program;

static const char NAME[] = "pyramid-draw";

static const char USAGE[] =
    "[OPTION]... [FILE]\n"
    "Draws a position, or a solution step by step, to standard output. The position is given by\n"
    "--state and --scramble, or is the contest instance in FILE, which is - for standard input.\n"
    "With no position, it draws the re-paint.\n";

static const char EXAMPLES[] =
    "  pyramid-draw --repaint '(1,10)'\n"
    "  pyramid-draw --scramble xu --format pdf > position.pdf\n"
    "  pyramid-draw instance.txt --solution --format svg > solution.svg\n"
    "  pyramid-draw --puzzle quadrants --steps '[a, d]'\n";

static bool has_format(const program *self, const char *format) {
    return strcmp(self->format, format) == 0;
}

static bool has_position(const program *self) {
    const cli_positions *positions = &self->positions;
    return positions->state != NULL || positions->scramble != NULL || positions->path != NULL;
}

static pyr_status check_options(program *self, pyr_error *error) {
    cli_positions *positions = &self->positions;
    const size_t files = self->arguments.operand_count;
    if (files + (positions->state != NULL) > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give one file, or --state; see --help");
    positions->path = files > 0 ? self->arguments.operands[0] : NULL;
    positions->makes_no_moves =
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

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option options[] = {
        {.name = "state",
         .value = "S",
         .help = "draw this colouring",
         .text = &self->positions.state},
        {.name = "scramble",
         .value = "SEQUENCE",
         .help = "make these moves first, from the position given or the solved one",
         .text = &self->positions.scramble},
        {.name = "solution",
         .help = "draw a shortest solution of the position, a picture for each move",
         .flag = &self->solution},
        {.name = "steps",
         .value = "SEQUENCE",
         .help = "draw these moves in the same way",
         .text = &self->sequence},
        {.name = "fast",
         .help = "settle for a quick solution, not proven shortest",
         .flag = &self->query.fast},
        {.name = "time-limit",
         .value = "SECONDS",
         .help = "give up on a solution after this long",
         .seconds = &self->time_limit},
        {.name = "format",
         .value = "F",
         .help = "text (the default), svg or pdf",
         .text = &self->format}};
    const cli_command tool = {.name = NAME,
                              .usage = USAGE,
                              .examples = EXAMPLES,
                              .most_operands = 1,
                              .takes_rules = true,
                              CLI_OPTIONS(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    return self->arguments.answered ? PYR_OK : check_options(self, error);
}

/* ---- Printing ---- */

static pyr_status print_json(program *self, pyr_error *error) {
    json_t *object = json_object();
    pyr_json_set(&object, "repaint", pyr_json_string(self->handle->description.repaint_cycles));
    if (self->steps.pictures.count > 0)
        pyr_json_set(&object, "steps", steps_as_json(&self->steps));
    if (self->solution)
        pyr_json_set(&object, "shortest", json_boolean(!self->answer.unproven));
    pyr_json_set(&object, "format", pyr_json_string(self->format));
    pyr_json_set(&object, "picture", pyr_json_take(&self->out));
    return cli_emit_json(object, error);
}

static pyr_status print(program *self, const pyr_picture *pictures, size_t count,
                        pyr_error *error) {
    if (has_format(self, "svg")) {
        pyr_draw_svg(&self->out, pictures, count);
    } else if (has_format(self, "pdf")) {
        pyr_draw_pdf(&self->out, pictures, count);
    } else {
        for (size_t i = 0; i < count; i++) {
            pyr_text_put(&self->out, i > 0 ? "\n" : "");
            cli_draw_picture(&self->out, &pictures[i]);
        }
    }
    return self->arguments.json ? print_json(self, error) : cli_emit(&self->out, error);
}

/* ---- What is drawn ---- */

/* Sets that are omitted from the pyramid are drawn too, since the re-paint is given for them. */
static pyr_status draw_repaint(program *self, pyr_error *error) {
    const pyr_puzzle *puzzle = &self->handle->problem->puzzle;
    pyr_repaint_picture shown;
    pyr_repaint_picture_init(&shown, pyr_as_defined(puzzle), puzzle->repaint);
    return print(self, &shown.picture, 1, error);
}

static pyr_status find_solution(program *self, const pyr_colour *position, pyr_error *error) {
    pyr_handle *handle = self->handle;
    if (handle->problem->forward)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "run %s goes forward from a start, and solves nothing",
                        self->arguments.options.run);
    cli_set_time_limit(self->time_limit);
    const pyr_status status =
        pyr_handle_solve_colouring(&self->answer, handle, position, &self->query, error);
    cli_name_the_stop(status, error);
    if (status == PYR_UNSOLVABLE)
        pyr_error_wrap(error, "unsolvable");
    PYR_TRY(status);
    return pyr_handle_first_solution(handle, error);
}

static pyr_status list_solution(program *self, const pyr_colour *position, pyr_error *error) {
    const pyr_problem *problem = self->handle->problem;
    char caption[80];
    PYR_TRY(find_solution(self, position, error));
    const size_t length = self->handle->path.count;
    (void)snprintf(caption, sizeof caption, "%zu move%s%s", length, length == 1 ? "" : "s",
                   self->answer.unproven ? ", not proven shortest" : " from solved");
    cli_note(!self->answer.unproven, "%s", caption);
    PYR_TRY(begin_steps(&self->steps, &problem->puzzle, position, caption, error));
    return add_path(&self->steps, problem, &self->handle->path, error);
}

static pyr_status list_sequence(program *self, const pyr_colour *position, pyr_error *error) {
    PYR_TRY(begin_steps(&self->steps, &self->handle->problem->puzzle, position, "at first", error));
    const pyr_status status = add_sequence(&self->steps, self->sequence, error);
    if (status != PYR_OK)
        pyr_error_wrap(error, "--steps");
    return status;
}

static pyr_status draw_position(program *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    if (handle->problem->puzzle.places == NULL && !has_format(self, "text"))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "only the whole pyramid and the quadrant boards have pictures; "
                        "--format text writes any position");
    if (!has_position(self))
        self->positions.state = "solved";
    PYR_TRY(cli_read_positions(&self->positions, handle, &self->arguments, error));
    if (self->positions.queue.count > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s has %zu positions, and only one can be drawn",
                        self->positions.path, self->positions.queue.count);
    cli_position taken;
    const pyr_colour *position = taken.colouring;
    PYR_TRY(cli_take_position(&taken, &self->positions, 0, handle, &self->arguments, error));
    self->query.max_depth = taken.max_depth;
    if (self->solution)
        PYR_TRY(list_solution(self, position, error));
    else if (self->sequence != NULL)
        PYR_TRY(list_sequence(self, position, error));
    else
        PYR_TRY(begin_steps(&self->steps, &handle->problem->puzzle, position, NULL, error));
    return print(self, self->steps.pictures.items, self->steps.pictures.count, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    cli_note_sequence(&self->arguments, self->positions.scramble);
    cli_note_sequence(&self->arguments, self->sequence);
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    if (!has_position(self) && self->sequence == NULL &&
        pyr_problem_repaint(self->handle->problem) != NULL)
        return draw_repaint(self, error);
    return draw_position(self, error);
}

int main(int argc, char **argv) {
    program self = {.format = "text"};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    clear_steps(&self.steps);
    pyr_close(self.handle);
    cli_queue_clear(&self.positions.queue);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}
