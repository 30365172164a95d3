#include "common/board.h"
#include "common/output.h"
#include "group/structure.h"
#include "macro/context.h"
#include "macro/method.h"
#include "puzzle/colouring.h"
#include "puzzle/reason.h"
#include "puzzle/sequence.h"

static const double PATHS_FOR_COMPARISON = 1e12;

typedef struct lesson {
    macro_context *context;
    pyr_orbit orbit;
    pyr_singmaster method;
    pyr_colour start[PYR_MAX_POINTS];
    pyr_colour state[PYR_MAX_POINTS];
    pyr_point homes[PYR_MAX_POINTS]; /* by place: where its piece belongs */
    size_t steps;
    pyr_text parts[3]; /* the set-up, the tool and the undoing */
    pyr_text whole;
    cli_quick shortest;
} lesson;

static pyr_status perform(lesson *self, const pyr_point *points, pyr_error *error) {
    static const char *const keys[] = {"setup", "macro", "undo"};
    macro_context *context = self->context;
    const pyr_puzzle *puzzle = &context->problem->puzzle;
    const bool json = context->arguments.json;
    pyr_point cycle[PYR_MAX_POINTS];
    for (size_t i = 0; i < PYR_COUNT(keys); i++)
        pyr_text_reset(&self->parts[i]);
    pyr_singmaster_set_up(&self->parts[0], &self->parts[1], &self->method, points);
    pyr_text_printf(&self->parts[2], "(%s)'", pyr_text_string(&self->parts[0]));
    pyr_perm_cycle(cycle, points, self->method.arity, puzzle->stickers);
    if (json) {
        pyr_text_put(&context->out, self->steps++ > 0 ? ",\n {" : "\n {");
        cli_json_string(&context->out, "cycles", spell_cycles(context, cycle));
    } else {
        pyr_text_printf(&context->out, "\nStep %zu: bring %s from place %d to place %d, by %s.\n",
                        ++self->steps, puzzle->colour_names[self->state[points[0]]], points[0] + 1,
                        points[1] + 1, spell_cycles(context, cycle));
    }
    for (size_t i = 0; i < PYR_COUNT(keys); i++) {
        PYR_TRY(pyr_text_check(&self->parts[i], error));
        PYR_TRY(play(context, pyr_text_string(&self->parts[i]), error));
        pyr_apply(self->state, context->last.perm, puzzle->stickers);
        pyr_apply(self->homes, context->last.perm, puzzle->stickers);
        pyr_text_printf(&self->whole, "%s ", pyr_text_string(&self->parts[i]));
        if (json)
            cli_json_string(&context->out, keys[i], spell_moves(context));
        else
            pyr_text_printf(&context->out, "  %-6s %s\n", keys[i],
                            i == 1                     ? pyr_text_string(&self->parts[i])
                            : context->last.length > 0 ? spell_moves(context)
                                                       : "(none)");
    }
    if (json)
        cli_json_string(&context->out, "state", spell_state(context, self->state));
    else
        cli_draw_board(&context->out, puzzle, self->state, cycle);
    pyr_text_put(&context->out, json ? "}" : "");
    return PYR_OK;
}

/* A 3-cycle borrows a later place. What is left is even, so the last two come right together. */
static pyr_status solve_by_hand(lesson *self, pyr_error *error) {
    const size_t stickers = self->context->problem->stickers;
    for (size_t home = 0; home < stickers; home++) {
        size_t place = home;
        while (self->homes[place] != home)
            place++;
        const size_t spare = stickers - 1 - (place == stickers - 1);
        if (place != home)
            PYR_TRY(perform(
                self, (const pyr_point[]){(pyr_point)place, (pyr_point)home, (pyr_point)spare},
                error));
    }
    if (!pyr_problem_is_solved_by(self->context->problem, self->state, NULL, 0))
        return PYR_FAIL(error, PYR_DAMAGED, "the method fails when replayed");
    return pyr_text_check(&self->whole, error);
}

static pyr_status compare(lesson *self, pyr_error *error) {
    macro_context *context = self->context;
    cli_quick *best = &self->shortest;
    PYR_TRY(play(context, pyr_text_string(&self->whole), error));
    PYR_TRY(cli_quick_open(best, context->problem, NULL, PATHS_FOR_COMPARISON,
                           &context->arguments.resources, error));
    PYR_TRY(cli_quick_solve(best, self->start, context->max_depth, error));
    if (context->arguments.json) {
        pyr_text_put(&context->out, "]");
        cli_json_string(&context->out, "sequence", spell_moves(context));
        cli_json_number(&context->out, "length", context->last.length);
        cli_json_string(&context->out, "shortest",
                        best->found ? pyr_text_string(&best->text) : NULL);
        cli_json_number(&context->out, best->found ? "shortest_length" : "lower_bound",
                        best->length);
        pyr_text_put(&context->out, "}\n");
        return PYR_OK;
    }
    pyr_text_printf(&context->out, "\nBy hand, %zu moves once cancelled: %s\n",
                    context->last.length, spell_moves(context));
    pyr_text_printf(&context->out,
                    best->found ? "The shortest solution has %zu: %s\n"
                                : "The shortest solution has at least %zu.%s\n",
                    best->length, pyr_text_string(&best->text));
    return PYR_OK;
}

static pyr_status teach(lesson *self, pyr_error *error) {
    macro_context *context = self->context;
    const pyr_problem *problem = context->problem;
    pyr_point solving[PYR_MAX_POINTS];
    bool solvable = false;
    PYR_TRY(
        pyr_stabiliser_transport(&solvable, solving, &self->orbit.stabiliser, self->start, error));
    if (!solvable)
        return pyr_explain_unsolvable(problem, &self->orbit, self->start, error);
    const pyr_giant giant = pyr_giant_of(self->orbit.counts.order, problem->stickers);
    if (giant == PYR_NO_GIANT)
        return PYR_FAIL(
            error, PYR_BAD_INPUT,
            "the method needs every swap or every 3-cycle, and this puzzle has neither; see prove");
    PYR_TRY(pyr_singmaster_init(&self->method, problem, giant == PYR_SYMMETRIC, error));
    pyr_perm_invert(self->homes, solving, problem->stickers);
    pyr_copy(self->state, self->start, problem->stickers);
    if (context->arguments.json) {
        pyr_text_put(&context->out, "{");
        cli_json_string(&context->out, "state", spell_state(context, self->start));
        pyr_text_put(&context->out, ", \"steps\": [");
    } else {
        cli_draw_board(&context->out, &problem->puzzle, self->start, NULL);
    }
    PYR_TRY(solve_by_hand(self, error));
    return compare(self, error);
}

pyr_status explain(macro_context *self, pyr_error *error) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    const char *state = self->state != NULL ? self->state : self->operand;
    lesson steps = {.context = self};
    if ((self->state != NULL) + (self->operand != NULL) + (self->scramble != NULL) != 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give one position, or --scramble");
    if (state != NULL) {
        PYR_TRY(pyr_colouring_parse(steps.start, state, puzzle, error));
    } else {
        PYR_TRY(play(self, self->scramble, error));
        pyr_pull(steps.start, puzzle->solved, self->last.perm, puzzle->stickers);
    }
    pyr_status status = pyr_orbit_init(&steps.orbit, &self->problem->action, error);
    if (status == PYR_OK)
        status = teach(&steps, error);
    for (size_t i = 0; i < PYR_COUNT(steps.parts); i++)
        pyr_text_clear(&steps.parts[i]);
    pyr_text_clear(&steps.whole);
    cli_quick_close(&steps.shortest);
    pyr_singmaster_clear(&steps.method);
    pyr_orbit_clear(&steps.orbit);
    return status;
}
