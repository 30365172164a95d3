#include "common/board.h"
#include "common/output.h"
#include "group/structure.h"
#include "macro/context.h"
#include "macro/method.h"
#include "puzzle/colouring.h"
#include "puzzle/reason.h"
#include "puzzle/sequence.h"

enum {
    SETUP,
    TOOL,
    UNDOING,
    PARTS
};

static const char *const PART_NAMES[PARTS] = {
    [SETUP] = "setup", [TOOL] = "macro", [UNDOING] = "undo"};

static const double PATHS_FOR_COMPARISON = 1e12;

typedef struct lesson {
    macro_context *context;

    pyr_singmaster method;
    pyr_colour start[PYR_MAX_POINTS];
    pyr_colour state[PYR_MAX_POINTS];
    pyr_point homes[PYR_MAX_POINTS]; /* by place: where its piece belongs */
    size_t step_count;
    json_t *steps;
    pyr_text parts[PARTS];
    pyr_text whole;
} lesson;

/* Plays one part of a step, and writes it as text and as a member of the step. */
static pyr_status play_part(lesson *self, json_t **step, size_t part, pyr_error *error) {
    macro_context *context = self->context;
    const char *written = pyr_text_string(&self->parts[part]);
    PYR_TRY(pyr_text_check(&self->parts[part], error));
    PYR_TRY(play(context, written, error));
    pyr_apply(self->state, context->last.perm, context->problem->stickers);
    pyr_apply(self->homes, context->last.perm, context->problem->stickers);
    pyr_text_printf(&self->whole, "%s ", written);
    if (context->arguments.json) {
        pyr_json_set(step, PART_NAMES[part], pyr_json_string(spell_moves(context)));
        return PYR_OK;
    }
    if (part != TOOL)
        written = context->last.length > 0 ? spell_moves(context) : "(none)";
    pyr_text_printf(&context->out, "  %-6s %s\n", PART_NAMES[part], written);
    return PYR_OK;
}

static pyr_status perform(lesson *self, const pyr_point *points, pyr_error *error) {
    macro_context *context = self->context;
    const pyr_puzzle *puzzle = &context->problem->puzzle;
    pyr_point cycle[PYR_MAX_POINTS];
    json_t *step = NULL;
    for (size_t part = 0; part < PARTS; part++)
        pyr_text_reset(&self->parts[part]);
    pyr_singmaster_set_up(&self->parts[SETUP], &self->parts[TOOL], &self->method, points);
    pyr_text_printf(&self->parts[UNDOING], "(%s)'", pyr_text_string(&self->parts[SETUP]));
    pyr_perm_cycle(cycle, points, self->method.arity, puzzle->stickers);
    if (context->arguments.json)
        step = json_pack("{s:s}", "cycles", spell_cycles(context, cycle));
    else
        pyr_text_printf(&context->out, "\nStep %zu: bring %s from place %d to place %d, by %s.\n",
                        ++self->step_count, puzzle->colour_names[self->state[points[0]]],
                        points[0] + 1, points[1] + 1, spell_cycles(context, cycle));
    pyr_status status = PYR_OK;
    for (size_t part = 0; part < PARTS && status == PYR_OK; part++)
        status = play_part(self, &step, part, error);
    if (context->arguments.json) {
        pyr_json_set(&step, "state", pyr_json_string(spell_state(context, self->state)));
        pyr_json_append(&self->steps, step);
    } else {
        cli_draw_board(&context->out, puzzle, self->state, cycle);
    }
    return status;
}

/* A 3-cycle borrows a later place. What is left is even, so the last two come right together. */
static pyr_status solve_by_hand(lesson *self, pyr_error *error) {
    const size_t stickers = self->context->problem->stickers;
    for (size_t home = 0; home < stickers; home++) {
        size_t place = home;
        while (self->homes[place] != home)
            place++;
        const size_t spare = place == stickers - 1 ? stickers - 2 : stickers - 1;
        if (place != home)
            PYR_TRY(perform(
                self, (const pyr_point[]){(pyr_point)place, (pyr_point)home, (pyr_point)spare},
                error));
    }
    if (!pyr_problem_is_solved_by(self->context->problem, self->state, NULL, 0))
        return PYR_FAIL(error, PYR_INTERNAL, "the method fails when replayed");
    return pyr_text_check(&self->whole, error);
}

static pyr_status compare(lesson *self, pyr_error *error) {
    macro_context *context = self->context;
    cli_shortest best;
    size_t reach = 0;
    PYR_TRY(play(context, pyr_text_string(&self->whole), error));
    PYR_TRY(pyr_handle_quick_depth(&reach, context->handle, PATHS_FOR_COMPARISON, error));
    PYR_TRY(cli_seek_shortest(&best, context->handle, self->start,
                              PYR_MIN(reach, context->max_depth), error));
    if (context->arguments.json) {
        json_t *object = json_object();
        pyr_json_set(&object, "state", pyr_json_string(spell_state(context, self->start)));
        pyr_json_set(&object, "steps", json_incref(self->steps));
        pyr_json_set(&object, "sequence", pyr_json_string(spell_moves(context)));
        pyr_json_set(&object, "length", pyr_json_number(context->last.length));
        pyr_json_set(&object, "shortest", pyr_json_string(best.moves));
        add_shortest_length(&object, &best);
        return cli_emit_json(object, error);
    }
    pyr_text_printf(&context->out, "\nBy hand, %zu moves once cancelled: %s\n",
                    context->last.length, spell_moves(context));
    if (best.found)
        pyr_text_printf(&context->out, "The shortest solution has %zu: %s\n", best.length,
                        best.moves);
    else
        pyr_text_printf(&context->out, "The shortest solution has at least %zu.\n", best.length);
    return PYR_OK;
}

static pyr_status teach(lesson *self, pyr_error *error) {
    macro_context *context = self->context;
    const pyr_problem *problem = context->problem;
    pyr_point solving[PYR_MAX_POINTS];
    pyr_component *component = NULL;
    PYR_TRY(pyr_analysis_require_group(&context->handle->analysis, error));
    pyr_orbit *orbit = &context->handle->analysis.orbit;
    PYR_TRY(pyr_orbit_locate(&component, solving, orbit, self->start, error));
    if (component == NULL)
        return pyr_explain_unsolvable(problem, orbit, self->start, error);
    const pyr_giant giant = pyr_giant_of(orbit->counts.order, problem->stickers);
    if (giant == PYR_NO_GIANT)
        return PYR_FAIL(
            error, PYR_BAD_INPUT,
            "the method needs every swap or every 3-cycle, and this puzzle has neither; see prove");
    PYR_TRY(pyr_singmaster_init(&self->method, problem, giant == PYR_SYMMETRIC,
                                &context->handle->resources.hooks, error));
    pyr_perm_invert(self->homes, solving, problem->stickers);
    pyr_copy(self->state, self->start, problem->stickers);
    if (!context->arguments.json)
        cli_draw_board(&context->out, &problem->puzzle, self->start, NULL);
    PYR_TRY(solve_by_hand(self, error));
    return compare(self, error);
}

pyr_status explain(macro_context *self, pyr_error *error) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    const char *state = self->state != NULL ? self->state : self->operand;
    lesson steps = {.context = self};
    if ((self->state != NULL && self->operand != NULL) || (state == NULL && self->scramble == NULL))
        return PYR_FAIL(error, PYR_BAD_INPUT, "give one position, or --scramble, or both");
    PYR_TRY(pyr_colouring_parse(steps.start, state != NULL ? state : "solved", puzzle, error));
    if (self->scramble != NULL)
        PYR_TRY(pyr_sequence_play(steps.start, self->scramble, puzzle,
                                  &self->handle->resources.hooks, error));
    steps.steps = json_array();
    const pyr_status status = teach(&steps, error);
    for (size_t i = 0; i < PYR_COUNT(steps.parts); i++)
        pyr_text_clear(&steps.parts[i]);
    pyr_text_clear(&steps.whole);
    json_decref(steps.steps);
    pyr_singmaster_clear(&steps.method);

    return status;
}
