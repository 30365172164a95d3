#include "macro/method.h"

#include "macro/macro.h"
#include "puzzle/sequence.h"

enum {
    ARRIVED = UINT16_MAX,
    MOST_TUPLES = 1 << 26
};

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

static pyr_status take_shortest(const char **kept, pyr_singmaster *method, const pyr_macros *book,
                                size_t arity, pyr_error *error) {
    const pyr_macro *best = NULL;
    pyr_point points[3] = {0};
    pyr_text text = {0};
    for (size_t i = 0; i < book->entries.count; i++) {
        const pyr_macro *macro = pyr_macros_at(book, i);
        if (single_cycle(points, macro->perm, book->problem->stickers) == arity &&
            (best == NULL || macro->length < best->length))
            best = macro;
    }
    if (best == NULL)
        return PYR_FAIL(error, PYR_GAVE_UP,
                        "the group has a %s, but the search for macros found none",
                        arity == 2 ? "swap" : "3-cycle");
    method->arity = single_cycle(method->points, best->perm, book->problem->stickers);
    pyr_macro_write(&text, book, best);
    PYR_TRY(pyr_text_keep(kept, &method->pool, &text, error));
    method->tool = *kept;
    return PYR_OK;
}

static size_t number_of(const pyr_singmaster *method, const pyr_point *points) {
    size_t number = 0;
    for (size_t i = 0; i < method->arity; i++)
        number = number * method->problem->stickers + points[i];
    return number;
}

/* Searches backward from the tool's points, in each rotation. */
static pyr_status find_setups(pyr_singmaster *method, pyr_pool *scratch, const pyr_hooks *hooks,
                              pyr_error *error) {
    const pyr_problem *problem = method->problem;
    const size_t tuples =
        problem->stickers * problem->stickers * (method->arity == 3 ? problem->stickers : 1);
    pyr_point(*queue)[3] = NULL;
    size_t count = 0;
    if (tuples > MOST_TUPLES)
        return PYR_FAIL(error, PYR_LIMIT, "there are too many 3-cycles to set up");
    PYR_TAKE(method->first_moves, &method->pool, tuples, error);
    PYR_TAKE(queue, scratch, tuples + 1, error);
    for (; count < method->arity; count++) {
        for (size_t i = 0; i < method->arity; i++)
            queue[count][i] = method->points[(count + i) % method->arity];
        method->first_moves[number_of(method, queue[count])] = ARRIVED;
    }
    for (size_t next = 0; next < count; next++) {
        PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        for (size_t move = 0; move < problem->move_count; move++) {
            pyr_pull(queue[count], problem->moves[move].toward, queue[next], method->arity);
            pyr_step *first = &method->first_moves[number_of(method, queue[count])];
            if (*first == 0) {
                *first = (pyr_step)(move + 1);
                count++;
            }
        }
    }
    return PYR_OK;
}

pyr_status pyr_singmaster_init(pyr_singmaster *method, const pyr_problem *problem, bool odd,
                               const pyr_hooks *hooks, pyr_error *error) {
    *method = (pyr_singmaster){.problem = problem};
    pyr_macros book;
    pyr_pool scratch = {0};
    pyr_status status = pyr_macros_find(&book, problem, 3, hooks, error);
    if (status == PYR_OK && problem->stickers > 2)
        status = take_shortest(&method->three_cycle, method, &book, 3, error);
    if (status == PYR_OK && odd)
        status = take_shortest(&method->swap, method, &book, 2, error);
    if (status == PYR_OK)
        status = find_setups(method, &scratch, hooks, error);
    pyr_pool_clear(&scratch);
    pyr_macros_clear(&book);
    return status;
}

void pyr_singmaster_clear(pyr_singmaster *method) {
    pyr_pool_clear(&method->pool);
}

void pyr_singmaster_set_up(pyr_text *setup, pyr_text *tool, const pyr_singmaster *method,
                           const pyr_point *points) {
    const pyr_problem *problem = method->problem;
    const bool backward = method->first_moves[number_of(method, points)] == 0;
    pyr_point at[3] = {points[0], points[1], points[method->arity - 1]};
    if (backward) {
        at[0] = points[1];
        at[1] = points[0];
    }
    pyr_text_printf(tool, backward ? "(%s)2" : "%s", method->tool);
    for (size_t count = 0; method->first_moves[number_of(method, at)] != ARRIVED; count++) {
        const pyr_step move = (pyr_step)(method->first_moves[number_of(method, at)] - 1);
        pyr_text_put(setup, count > 0 && !problem->puzzle.letters ? " " : "");
        pyr_problem_write_path(setup, problem, &move, 1);
        for (size_t i = 0; i < PYR_COUNT(at); i++)
            at[i] = problem->moves[move].away[at[i]];
    }
}
