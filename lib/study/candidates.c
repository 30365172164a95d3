#include "study/candidates.h"

#include "solve/quotients/lift.h"

enum {
    ATTEMPTS = 64, /* at a solvable position of some kind */
    MOST_FEW_EXCHANGES = 3,
    MOST_MOVES_FROM_RECORD = 3
};

const char *pyr_candidate_name(pyr_candidate_kind kind) {
    static const char *const names[] = {[PYR_RANDOM_CANDIDATE] = "a random position",
                                        [PYR_SYMMETRIC_CANDIDATE] = "a symmetric position",
                                        [PYR_NEARLY_SOLVED_CANDIDATE] = "a nearly solved position",
                                        [PYR_NEIGHBOUR_CANDIDATE] = "a neighbour of a record",
                                        [PYR_LIFTED_CANDIDATE] = "an antipode of a quotient"};
    return names[kind];
}

static size_t below(pyr_random *random, size_t bound) {
    return pyr_random_below(random, (uint32_t)bound);
}

/* NULL if there is none but the identity, which is first in both lists. */
static const pyr_point *draw_symmetry(const pyr_analysis *analysis, pyr_random *random) {
    const pyr_symmetries *of_run = analysis->symmetries;
    const pyr_list *of_solid = &analysis->problem->puzzle.symmetries;
    if (of_run->count > 1)
        return of_run->members[1 + below(random, of_run->count - 1)].stickers;
    if (of_solid->count > 1)
        return pyr_list_at(of_solid, 1 + below(random, of_solid->count - 1));
    return NULL;
}

/* Whether two stickers lie in different cycles of one length. */
static bool are_in_twin_cycles(const pyr_point *symmetry, size_t a, size_t b) {
    size_t from_a = a;
    size_t from_b = b;
    do {
        from_a = symmetry[from_a];
        from_b = symmetry[from_b];
    } while (from_a != a && from_a != b && from_b != b);
    return a != b && from_a == a && from_b == b;
}

/* Exchanges the colours along pairs of a symmetry's cycles. That commutes with the symmetry, so if
 * it kept the colouring's class, it still does. */
static void exchange_cycles(pyr_colour *colouring, const pyr_problem *problem,
                            const pyr_point *symmetry, size_t exchanges, pyr_random *random) {
    pyr_point orbits[PYR_MAX_POINTS];
    pyr_action_orbits(orbits, &problem->action);
    for (size_t tries = 0; exchanges > 0 && tries < ATTEMPTS * problem->stickers; tries++) {
        const size_t first = below(random, problem->stickers);
        size_t b = below(random, problem->stickers);
        if (orbits[first] != orbits[b] || colouring[first] == colouring[b] ||
            !are_in_twin_cycles(symmetry, first, b))
            continue;
        size_t a = first;
        do {
            const pyr_colour colour = colouring[a];
            colouring[a] = colouring[b];
            colouring[b] = colour;
            a = symmetry[a];
            b = symmetry[b];
        } while (a != first);
        exchanges--;
    }
}

/* Exchanges know nothing of the group, so it is asked about each result. */
static pyr_status draw_by_exchanges(bool *found, pyr_colour *colouring, pyr_analysis *analysis,
                                    bool symmetric, pyr_random *random, pyr_error *error) {
    const pyr_problem *problem = analysis->problem;
    pyr_point identity[PYR_MAX_POINTS];
    pyr_perm_identity(identity, problem->stickers);
    for (size_t attempt = 0; attempt < ATTEMPTS && !*found; attempt++) {
        const pyr_point *symmetry = symmetric ? draw_symmetry(analysis, random) : identity;
        if (symmetry == NULL)
            return PYR_OK;
        const size_t most = symmetric ? problem->stickers : MOST_FEW_EXCHANGES;
        pyr_copy(colouring, problem->action.colouring, problem->stickers);
        exchange_cycles(colouring, problem, symmetry, 1 + below(random, most), random);
        const pyr_status status = pyr_orbit_holds(found, &analysis->orbit, colouring, error);
        if (status != PYR_GAVE_UP)
            PYR_TRY(status);
        *found = *found && status == PYR_OK;
    }
    return PYR_OK;
}

/* A one-way move is made in either direction. */
static void draw_neighbour(pyr_colour *colouring, const pyr_problem *problem,
                           const pyr_list *records, pyr_random *random) {
    pyr_copy(colouring, pyr_list_at(records, below(random, records->count)), problem->stickers);
    for (size_t left = 1 + below(random, MOST_MOVES_FROM_RECORD); left > 0; left--) {
        const pyr_move *move = &problem->moves[below(random, problem->move_count)];
        pyr_apply(colouring, below(random, 2) == 0 ? move->away : move->toward, problem->stickers);
    }
}

static pyr_status draw_lift(bool *found, pyr_colour *colouring, const pyr_choice *tables,
                            pyr_random *random, pyr_error *error) {
    const pyr_quotient *chosen = NULL;
    size_t seen = 0;
    for (size_t i = 0; i < tables->quotients.count; i++)
        if (pyr_quotient_at(tables, i)->antipodes.count > 0 && below(random, ++seen) == 0)
            chosen = pyr_quotient_at(tables, i);
    if (chosen == NULL)
        return PYR_OK;
    return pyr_lift(found, colouring, chosen, tables->whole,
                    pyr_list_at(&chosen->antipodes, below(random, chosen->antipodes.count)), error);
}

pyr_status pyr_draw_candidate(pyr_colour *colouring, pyr_candidate_kind *kind,
                              const pyr_candidate_source *source, pyr_random *random,
                              pyr_error *error) {
    pyr_analysis *analysis = source->analysis;
    bool found = false;
    if (*kind == PYR_NEIGHBOUR_CANDIDATE && source->records->count > 0) {
        draw_neighbour(colouring, analysis->problem, source->records, random);
        return PYR_OK;
    }
    if (*kind == PYR_SYMMETRIC_CANDIDATE || *kind == PYR_NEARLY_SOLVED_CANDIDATE)
        PYR_TRY(draw_by_exchanges(&found, colouring, analysis, *kind == PYR_SYMMETRIC_CANDIDATE,
                                  random, error));
    if (*kind == PYR_LIFTED_CANDIDATE && source->tables != NULL)
        PYR_TRY(draw_lift(&found, colouring, source->tables, random, error));
    if (!found) {
        *kind = PYR_RANDOM_CANDIDATE;
        pyr_problem_random_state(colouring, analysis->problem, &analysis->orbit, random);
    }
    return PYR_OK;
}
