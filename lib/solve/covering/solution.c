/* Between entries and solutions. The turns of a solution come from orbits/turn_group.h, which
 * shares none of this folder's arithmetic, and the whole is replayed on the problem's own moves. */
#include "solve/covering/covering.h"

void pyr_position_in_orbit(pyr_colour *position, const pyr_covering *covering, const pyr_slot *slot,
                           pyr_turning turning) {
    pyr_colour base[PYR_TRIANGLES];
    pyr_colour state[PYR_TRIANGLES];
    pyr_orbit_base(base, covering->namer, pyr_slot_name(slot));
    pyr_turning_apply(state, covering->turnings, turning, base);
    for (size_t triangle = 0; triangle < PYR_TRIANGLES; triangle++)
        position[covering->layout.triangles[triangle]] = state[triangle];
}

void pyr_draw_from_open_orbit(pyr_colour *position, const pyr_covering *covering,
                              pyr_random *random) {
    const pyr_ledger *ledger = &covering->ledger;
    const uint64_t start = pyr_random_next(random) % ledger->capacity;
    const uint8_t *open =
        memchr(ledger->bounds + start, (int)covering->bound, ledger->capacity - start);
    if (open == NULL)
        open = memchr(ledger->bounds, (int)covering->bound, start);
    pyr_position_in_orbit(position, covering, ledger->slots + (open - ledger->bounds),
                          covering->turnings->by_length[pyr_random_below(random, PYR_TURNINGS)]);
}

typedef struct place {
    pyr_colour state[PYR_TRIANGLES];
    pyr_location location;
    pyr_slot *slot;
    pyr_colour base[PYR_TRIANGLES];
} place;

static pyr_status find_place(place *here, const pyr_covering *self, pyr_error *error) {
    here->location = pyr_locate_colouring(self->namer, here->state);
    pyr_ledger_find(&here->slot, &self->ledger, &here->location, 1);
    if (pyr_slot_name(here->slot) == 0)
        return PYR_FAIL(error, PYR_INTERNAL, "a solvable position is in none of the turn orbits");
    pyr_orbit_base(here->base, self->namer, here->location.name);
    return PYR_OK;
}

static pyr_status fail_to_solve(size_t moves, pyr_error *error) {
    return PYR_FAIL(error, PYR_INTERNAL,
                    "the entries give no solution of a position within its bound of %zu moves",
                    moves);
}

/* The entries that covered an orbit were not kept, and are gathered again. */
static pyr_status find_covering_entry(pyr_entry *found, pyr_covering *self, const place *here,
                                      size_t bound, pyr_error *error) {
    pyr_gatherer *gatherer = &self->threads[0].gatherer;
    pyr_wanted_entries wanted = {.count = 1, .deepest = bound};
    for (bool has_more = true; has_more; wanted.count *= PYR_BLOCK_ENTRIES) {
        PYR_TRY(pyr_gather(gatherer, here->slot, &wanted, error));
        for (size_t i = 0; i < gatherer->entries.count; i++) {
            *found = ((const pyr_entry *)gatherer->entries.items)[i];
            if (pyr_moves_through(self->turnings, *found, here->location.turning) <= bound)
                return PYR_OK;
        }
        has_more = gatherer->entries.count == wanted.count;
    }
    return fail_to_solve(bound, error);
}

/* Turns the state to an entry, if it can then be solved in so many moves in all. */
static pyr_status turn_to(bool *is_there, pyr_list *steps, const pyr_covering *self, place *here,
                          pyr_entry entry, size_t moves, pyr_error *error) {
    pyr_colour wanted[PYR_TRIANGLES];
    pyr_step path[PYR_MOST_TURNS];
    *is_there = false;
    if (pyr_entry_moves(entry) > moves)
        return PYR_OK;
    pyr_turning_apply(wanted, self->turnings, pyr_entry_turning(entry), here->base);
    const size_t turns =
        pyr_turn_distance(&self->group, here->state, wanted, moves - pyr_entry_moves(entry));
    if (turns == PYR_TOO_FAR)
        return PYR_OK;
    *is_there = true;
    pyr_turn_walk(path, here->state, &self->group, wanted, turns);
    return pyr_list_append(steps, path, turns, error);
}

static pyr_status turn_to_kept_entry(bool *is_there, pyr_entry *entry, pyr_list *steps,
                                     const pyr_covering *self, place *here, size_t moves,
                                     pyr_error *error) {
    const pyr_entry_list list = pyr_list_in(&self->ledger, here->slot);
    *is_there = false;
    for (size_t i = 0; i <= list.count && !*is_there; i++) {
        *entry = i < list.count ? list.entries[i] : pyr_first_entry(here->slot);
        PYR_TRY(turn_to(is_there, steps, self, here, *entry, moves, error));
    }
    return PYR_OK;
}

pyr_status pyr_covering_solve(pyr_list *steps, pyr_covering *covering, const pyr_colour *position,
                              pyr_error *error) {
    static const pyr_step repaint = PYR_REPAINT_STEP;
    place here;
    pyr_entry entry = 0;
    bool is_there = false;
    steps->count = 0;
    pyr_pull(here.state, position, covering->layout.triangles, PYR_TRIANGLES);
    PYR_TRY(find_place(&here, covering, error));
    const size_t bound = covering->ledger.bounds[here.slot - covering->ledger.slots];
    PYR_TRY(turn_to_kept_entry(&is_there, &entry, steps, covering, &here, bound, error));
    if (!is_there) {
        PYR_TRY(find_covering_entry(&entry, covering, &here, bound, error));
        PYR_TRY(turn_to(&is_there, steps, covering, &here, entry, bound, error));
    }
    while (is_there && pyr_entry_moves(entry) > 0) {
        PYR_TRY(pyr_list_append(steps, &repaint, 1, error));
        pyr_apply(here.state, covering->layout.toward[repaint], PYR_TRIANGLES);
        PYR_TRY(find_place(&here, covering, error));
        PYR_TRY(turn_to_kept_entry(&is_there, &entry, steps, covering, &here,
                                   pyr_entry_moves(entry) - 1, error));
    }
    if (steps->count > bound || bound > covering->bound ||
        !pyr_problem_is_solved_by(covering->analysis->problem, position, steps->items,
                                  steps->count))
        return fail_to_solve(bound, error);
    return PYR_OK;
}

/* Each state that is about to be re-painted becomes an entry, from the last to the first. So does
 * each other turning of its base that gives it, since a cover tells those apart. */
pyr_status pyr_covering_add_solution(pyr_covering *covering, const pyr_colour *position,
                                     const pyr_list *steps, pyr_error *error) {
    const pyr_problem *problem = covering->analysis->problem;
    const pyr_step *path = steps->items;
    PYR_SCOPED(pyr_list) entries = pyr_list_of(sizeof(pyr_entry));
    if (!pyr_problem_is_solved_by(problem, position, path, steps->count))
        return PYR_FAIL(error, PYR_INTERNAL, "a solution fails its replay");
    for (size_t done = steps->count; done-- > 0;) {
        pyr_colour reached[PYR_TRIANGLES];
        place here;
        if (path[done] != PYR_REPAINT_STEP)
            continue;
        pyr_problem_follow(reached, problem, position, path, done);
        pyr_pull(here.state, reached, covering->layout.triangles, PYR_TRIANGLES);
        PYR_TRY(find_place(&here, covering, error));
        PYR_TRY(pyr_list_turnings(&entries, covering->turnings, here.base, here.state, error));
        for (size_t i = 0; i < entries.count; i++)
            *(pyr_entry *)pyr_list_at(&entries, i) += pyr_make_entry(0, steps->count - done);
        PYR_TRY(pyr_list_append(&entries, &(pyr_entry){pyr_first_entry(here.slot)}, 1, error));
        PYR_TRY(pyr_ledger_add_entries(&covering->ledger, here.slot, entries.items,
                                       pyr_sort_entries(entries.items, entries.count), 0, error));
    }
    return PYR_OK;
}
