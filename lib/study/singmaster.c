/* Singmaster's method (Notes on Rubik's Magic Cube, 1981), for a group that is symmetric or
 * alternating. Find one macro that swaps two stickers, or cycles three. Moves that bring any other
 * stickers to those places, the macro, and those moves undone, then swap or cycle the others. That
 * proves what the group is, and solves any position one sticker at a time. */
#include "algebra/notation.h"
#include "algebra/structure.h"
#include "api/handle.h"
#include "puzzle/colouring.h"
#include "puzzle/reason.h"
#include "study/macro_book.h"
#include "study/macros.h"

enum {
    ARRIVED = UINT16_MAX,
    MOST_TUPLES = 1 << 26
};

typedef struct teacher {
    pyr_macro_writer writer;
    const char *three_cycle; /* in bracket form; NULL on fewer than three stickers */
    const char *swap;        /* NULL if every move is even */
    /* The last of those two is the tool. It sends each of these points to the next. */
    const char *tool;
    size_t arity;
    pyr_point points[3];
    pyr_step *first_moves; /* by tuple of points: 1 + the move that takes it nearer to those */

    pyr_list items;      /* the conjugates of a proof, or the steps of a lesson */
    pyr_list symmetries; /* that keep the moves */
    pyr_text text;
    pyr_pool scratch;
} teacher;

static void teacher_clear(teacher *self) {
    pyr_list_clear(&self->items);
    pyr_list_clear(&self->symmetries);
    pyr_text_clear(&self->text);
    pyr_pool_clear(&self->scratch);
    pyr_macro_writer_clear(&self->writer);
}

/* Lists the points of a single cycle in the order that it pushes. Returns 0 for anything else. */
static size_t single_cycle(pyr_point *points, const pyr_point *perm, size_t degree) {
    size_t moved = 0;
    for (size_t point = degree; point-- > 0;)
        if (perm[point] != point) {
            moved++;
            points[0] = (pyr_point)point;
        }
    if (moved == 0 || moved > 3)
        return 0;
    points[moved - 1] = perm[points[0]];
    if (moved == 3)
        points[1] = perm[points[2]];
    return moved;
}

static pyr_status take_shortest(const char **kept, teacher *self, const pyr_macro_book *book,
                                size_t arity, pyr_error *error) {
    const pyr_book_entry *best = NULL;
    pyr_point points[3] = {0};
    pyr_text text = {0};
    for (size_t i = 0; i < book->entries.count; i++) {
        const pyr_book_entry *macro = pyr_macro_book_at(book, i);
        if (single_cycle(points, macro->perm, book->problem->stickers) == arity &&
            (best == NULL || macro->length < best->length))
            best = macro;
    }
    if (best == NULL)
        return PYR_FAIL(error, PYR_GAVE_UP,
                        "the group has a %s, but the search for macros found none",
                        arity == 2 ? "swap" : "3-cycle");
    self->arity = single_cycle(self->points, best->perm, book->problem->stickers);
    pyr_book_entry_write(&text, book, best);
    PYR_TRY(pyr_text_keep(kept, &self->scratch, &text, error));
    self->tool = *kept;
    return PYR_OK;
}

/* The tool moves two points or three. */
static size_t number_of(const teacher *self, const pyr_point *points) {
    const size_t stickers = self->writer.problem->stickers;
    const size_t pair = points[0] * stickers + points[1];
    return self->arity == 2 ? pair : pair * stickers + points[2];
}

/* Searches backward from the tool's points, in each rotation. */
static pyr_status find_setups(teacher *self, const pyr_hooks *hooks, pyr_error *error) {
    const pyr_problem *problem = self->writer.problem;
    const size_t tuples =
        problem->stickers * problem->stickers * (self->arity == 3 ? problem->stickers : 1);
    pyr_point(*queue)[3] = NULL;
    size_t count = 0;
    if (tuples > MOST_TUPLES)
        return PYR_FAIL(error, PYR_LIMIT, "there are too many 3-cycles to set up");
    PYR_TAKE(self->first_moves, &self->scratch, tuples, error);
    PYR_TAKE(queue, &self->scratch, tuples + 1, error);
    for (; count < self->arity; count++) {
        for (size_t i = 0; i < self->arity; i++)
            queue[count][i] = self->points[(count + i) % self->arity];
        self->first_moves[number_of(self, queue[count])] = ARRIVED;
    }
    for (size_t next = 0; next < count; next++) {
        PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        for (size_t move = 0; move < problem->move_count; move++) {
            pyr_pull(queue[count], problem->moves[move].toward, queue[next], self->arity);
            pyr_step *first = &self->first_moves[number_of(self, queue[count])];
            if (*first == 0) {
                *first = (pyr_step)(move + 1);
                count++;
            }
        }
    }
    return PYR_OK;
}

static pyr_status find_tool(teacher *self, bool odd, pyr_error *error) {
    const pyr_problem *problem = self->writer.problem;
    const pyr_hooks *hooks = &self->writer.handle->resources.hooks;
    PYR_SCOPED(pyr_macro_book) book = {0};
    PYR_TRY(pyr_macro_book_fill(&book, problem, 3, hooks, error));
    if (problem->stickers > 2)
        PYR_TRY(take_shortest(&self->three_cycle, self, &book, 3, error));
    if (odd)
        PYR_TRY(take_shortest(&self->swap, self, &book, 2, error));
    return find_setups(self, hooks, error);
}

/* Gives a shortest set-up, after which the tool cycles these points. In a small group they may only
 * be brought there backward, and then the tool must be made twice. */
static pyr_status set_up(const char **setup, bool *is_doubled, teacher *self,
                         const pyr_point *points, pyr_error *error) {
    const pyr_problem *problem = self->writer.problem;
    pyr_point at[3] = {points[0], points[1], points[self->arity - 1]};
    pyr_text text = {0};
    *is_doubled = self->first_moves[number_of(self, points)] == 0;
    if (*is_doubled) {
        at[0] = points[1];
        at[1] = points[0];
    }
    for (size_t count = 0; self->first_moves[number_of(self, at)] != ARRIVED; count++) {
        const pyr_move *move = &problem->moves[self->first_moves[number_of(self, at)] - 1];
        pyr_text_printf(&text, "%s%s", count > 0 && !problem->puzzle.letters ? " " : "",
                        move->name);
        for (size_t i = 0; i < PYR_COUNT(at); i++)
            at[i] = move->away[at[i]];
    }
    return pyr_text_keep(setup, &self->writer.pool, &text, error);
}

static pyr_status describe_as(pyr_macro *macro, teacher *self, pyr_error *error, const char *format,
                              ...) PYR_PRINTF(4, 5);

static pyr_status describe_as(pyr_macro *macro, teacher *self, pyr_error *error, const char *format,
                              ...) {
    va_list arguments;
    va_start(arguments, format);
    pyr_text_reset(&self->text);
    pyr_text_vprintf(&self->text, format, arguments);
    va_end(arguments);
    PYR_TRY(pyr_text_check(&self->text, error));
    return pyr_describe_macro(macro, &self->writer, pyr_text_string(&self->text), error);
}

/* ---- The proof ---- */

static pyr_status add_conjugate(teacher *self, const pyr_point *points, size_t kind,
                                pyr_error *error) {
    const size_t stickers = self->writer.problem->stickers;
    pyr_conjugate one = {.kind = kind};
    pyr_point wanted[PYR_MAX_POINTS];
    PYR_TRY(set_up(&one.setup, &one.is_doubled, self, points, error));
    if (*one.setup != '\0')
        PYR_TRY(describe_as(&one.macro, self, error, one.is_doubled ? "[%s: (%s)2]" : "[%s: %s]",
                            one.setup, self->tool));
    else
        PYR_TRY(describe_as(&one.macro, self, error, one.is_doubled ? "(%s)2" : "%s", self->tool));
    pyr_perm_cycle(wanted, points, self->arity, stickers);
    if (!pyr_equal(wanted, self->writer.perm, stickers))
        return PYR_FAIL(error, PYR_INTERNAL, "%s fails when replayed", one.macro.brackets);
    PYR_TRY(pyr_shorten_macro(&one.macro.shortest, &self->writer, error));
    return pyr_list_append(&self->items, &one, 1, error);
}

/* Two swaps are of one kind if a symmetry carries one to the other. */
static pyr_status add_swaps(teacher *self, pyr_error *error) {
    const size_t stickers = self->writer.problem->stickers;
    size_t kinds = 0;
    bool *done = NULL;
    PYR_TAKE(done, &self->scratch, stickers * stickers, error);
    PYR_TRY(pyr_problem_symmetries(&self->symmetries, self->writer.problem, error));
    for (size_t pair = 0; pair < stickers * stickers; pair++) {
        if (pair / stickers >= pair % stickers || done[pair])
            continue;
        kinds++;
        for (size_t i = 0; i <= self->symmetries.count; i++) {
            const pyr_point *image = i > 0 ? pyr_list_at(&self->symmetries, i - 1) : NULL;
            const size_t a = image != NULL ? image[pair / stickers] : pair / stickers;
            const size_t b = image != NULL ? image[pair % stickers] : pair % stickers;
            const pyr_point points[] = {(pyr_point)PYR_MIN(a, b), (pyr_point)PYR_MAX(a, b)};
            if (!done[points[0] * stickers + points[1]])
                PYR_TRY(add_conjugate(self, points, kinds, error));
            done[points[0] * stickers + points[1]] = true;
        }
    }
    return PYR_OK;
}

static pyr_status construct(pyr_proof *proof, teacher *self, bool odd, pyr_error *error) {
    PYR_TRY(find_tool(self, odd, error));
    if (self->three_cycle != NULL)
        PYR_TRY(pyr_describe_macro(&proof->three_cycle, &self->writer, self->three_cycle, error));
    if (odd) {
        PYR_TRY(pyr_describe_macro(&proof->swap, &self->writer, self->swap, error));
        PYR_TRY(add_swaps(self, error));
    }
    for (size_t third = 2; !odd && third < self->writer.problem->stickers; third++)
        PYR_TRY(add_conjugate(self, (const pyr_point[]){0, 1, (pyr_point)third}, third - 1, error));
    PYR_KEEP(proof->conjugates, &self->writer.pool, &self->items, error);
    proof->conjugate_count = self->items.count;
    return PYR_OK;
}

pyr_status pyr_handle_prove(pyr_proof **proof, pyr_handle *handle, size_t max_depth,
                            pyr_error *error) {
    const pyr_problem *problem = handle->problem;
    PYR_SCOPED(teacher) self = {.writer = pyr_macro_writer_of(handle, max_depth),
                                .items = pyr_list_of(sizeof(pyr_conjugate))};
    PYR_INTEGER(order);
    PYR_INTEGER(index);
    error = PYR_OR_IGNORED(error);
    *proof = NULL;
    PYR_TRY(pyr_action_order(order, &problem->action, &handle->resources.hooks, error));
    mpz_fac_ui(index, problem->stickers);
    mpz_divexact(index, index, order);
    const pyr_giant giant = pyr_giant_of(order, problem->stickers);
    pyr_proof made = {.group = pyr_giant_name(giant)};
    PYR_TRY(pyr_keep_integer(&made.order, &self.writer.pool, order, error));
    PYR_TRY(pyr_keep_integer(&made.index, &self.writer.pool, index, error));
    if (giant != PYR_NO_GIANT && problem->stickers > 1)
        PYR_TRY(construct(&made, &self, giant == PYR_SYMMETRIC, error));
    return pyr_hand_over(proof, &made, sizeof made, &self.writer.pool, error);
}

/* ---- The lesson ---- */

typedef struct progress {
    pyr_colour state[PYR_MAX_POINTS];
    pyr_point homes[PYR_MAX_POINTS]; /* by place: where its sticker belongs */
} progress;

/* Makes the sequence that was described last. */
static void play(progress *now, const teacher *self) {
    pyr_apply(now->state, self->writer.perm, self->writer.problem->stickers);
    pyr_apply(now->homes, self->writer.perm, self->writer.problem->stickers);
}

static pyr_status add_step(progress *now, teacher *self, const pyr_point *points,
                           pyr_error *error) {
    const pyr_puzzle *puzzle = &self->writer.problem->puzzle;
    pyr_pool *pool = &self->writer.pool;
    pyr_lesson_step step = {.from = points[0], .to = points[1]};
    pyr_point cycle[PYR_MAX_POINTS];
    const char *setup = NULL;
    bool is_doubled = false;
    pyr_perm_cycle(cycle, points, self->arity, puzzle->stickers);
    PYR_TRY(pyr_keep_cycles(&step.cycles, pool, cycle, puzzle->stickers, error));
    PYR_TRY(pyr_pool_copy(&step.colour, pool, puzzle->colour_names[now->state[step.from]], error));

    PYR_TRY(set_up(&setup, &is_doubled, self, points, error));
    PYR_TRY(pyr_describe_macro(&step.setup, &self->writer, setup, error));
    play(now, self);
    PYR_TRY(describe_as(&step.macro, self, error, is_doubled ? "(%s)2" : "%s", self->tool));
    play(now, self);
    PYR_TRY(describe_as(&step.undo, self, error, "(%s)'", setup));
    play(now, self);
    PYR_TRY(pyr_keep_colouring(&step.state, pool, puzzle, now->state, error));
    return pyr_list_append(&self->items, &step, 1, error);
}

/* A 3-cycle borrows a later place. What is left is even, so the last two come right together. */
static pyr_status solve_by_hand(pyr_lesson *lesson, progress *now, teacher *self,
                                pyr_error *error) {
    const size_t stickers = self->writer.problem->stickers;
    for (size_t home = 0; home < stickers; home++) {
        size_t place = home;
        while (now->homes[place] != home)
            place++;
        const size_t spare = place == stickers - 1 ? stickers - 2 : stickers - 1;
        if (place != home)
            PYR_TRY(add_step(
                now, self, (const pyr_point[]){(pyr_point)place, (pyr_point)home, (pyr_point)spare},
                error));
    }
    if (!pyr_problem_is_solved_by(self->writer.problem, now->state, NULL, 0))
        return PYR_FAIL(error, PYR_INTERNAL, "the method fails when replayed");
    PYR_KEEP(lesson->steps, &self->writer.pool, &self->items, error);
    lesson->step_count = self->items.count;

    pyr_text_reset(&self->text);
    for (const pyr_lesson_step *step = lesson->steps; step < lesson->steps + lesson->step_count;
         step++)
        pyr_text_printf(&self->text, "%s %s %s ", step->setup.brackets, step->macro.brackets,
                        step->undo.brackets);
    PYR_TRY(pyr_text_check(&self->text, error));
    return pyr_describe_macro(&lesson->whole, &self->writer, pyr_text_string(&self->text), error);
}

pyr_status pyr_handle_explain(pyr_lesson **lesson, pyr_handle *handle, const char *state,
                              size_t max_depth, pyr_error *error) {
    PYR_SCOPED(teacher) self = {.writer = pyr_macro_writer_of(handle, max_depth),
                                .items = pyr_list_of(sizeof(pyr_lesson_step))};
    const pyr_problem *problem = handle->problem;
    pyr_orbit *orbit = &handle->analysis.orbit;
    pyr_lesson made = {0};
    pyr_colour start[PYR_MAX_POINTS];
    pyr_point solving[PYR_MAX_POINTS];
    pyr_component *component = NULL;
    progress now;
    error = PYR_OR_IGNORED(error);
    *lesson = NULL;
    PYR_TRY(pyr_colouring_parse(start, state, &problem->puzzle, error));
    PYR_TRY(pyr_keep_colouring(&made.state, &self.writer.pool, &problem->puzzle, start, error));
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    pyr_handle_translate(now.state, handle, start);
    PYR_TRY(pyr_orbit_locate(&component, solving, orbit, now.state, error));
    if (component == NULL)
        return pyr_explain_unsolvable(handle->analysis.problem, orbit, now.state, error);
    const pyr_giant giant = pyr_giant_of(orbit->counts.order, problem->stickers);
    if (giant == PYR_NO_GIANT)
        return PYR_FAIL(
            error, PYR_BAD_INPUT,
            "the method needs every swap or every 3-cycle, and this puzzle has neither; see prove");
    PYR_TRY(find_tool(&self, giant == PYR_SYMMETRIC, error));
    pyr_perm_invert(now.homes, solving, problem->stickers);
    pyr_copy(now.state, start, problem->stickers);
    PYR_TRY(solve_by_hand(&made, &now, &self, error));
    PYR_TRY(pyr_seek_shortest(&made.shortest, &self.writer, handle, start, error));
    return pyr_hand_over(lesson, &made, sizeof made, &self.writer.pool, error);
}
