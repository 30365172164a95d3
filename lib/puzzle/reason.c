/* The first reason tried is a count of colours. The others are small repairs that would make the
 * position solvable: since it is not, no sequence of moves has the effect of that repair here. */
#include "puzzle/reason.h"

enum {
    REPAIR_EFFORT = 1 << 25 /* each trial costs the cube of the stickers */
};

typedef struct reason_search {
    const pyr_problem *problem;
    pyr_orbit *orbit;
    const pyr_colour *position;
    pyr_point roots[PYR_MAX_POINTS];
    size_t trials_left;
    pyr_text reason; /* empty until one is found */
} reason_search;

static bool has_no_reason(const reason_search *self) {
    return self->reason.bytes.count == 0;
}

static void mark_orbit(bool *marked, const reason_search *self, size_t root) {
    for (size_t sticker = 0; sticker < self->problem->stickers; sticker++)
        marked[sticker] = self->roots[sticker] == root;
}

static void count_colours(reason_search *self, size_t root) {
    const pyr_action *action = &self->problem->action;
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    bool marked[PYR_MAX_POINTS];
    pyr_surplus surplus;
    mark_orbit(marked, self, root);
    if (!pyr_find_surplus(&surplus, puzzle, self->position, action->colouring, marked,
                          action->renaming))
        return;
    if (puzzle->facets != NULL) {
        const pyr_facet *facet = &puzzle->facets[surplus.colour];
        pyr_text_printf(&self->reason,
                        "piece %d of %s is in a place or orientation that no move brings it to",
                        facet->label - puzzle->from_zero, pyr_puzzle_set(puzzle, facet->set)->name);
        return;
    }
    pyr_text_printf(&self->reason, "colour %s appears %zu times among ",
                    puzzle->colour_names[surplus.colour], surplus.found);
    pyr_puzzle_write_stickers(&self->reason, puzzle, marked);
    pyr_text_printf(&self->reason, ", not %zu, and no move changes that count", surplus.allowed);
}

static pyr_status would_mend(bool *mends, reason_search *self, const pyr_point *repair,
                             pyr_error *error) {
    pyr_colour repaired[PYR_MAX_POINTS];
    const size_t stickers = self->problem->stickers;
    *mends = false;
    pyr_pull(repaired, self->position, repair, stickers);
    if (!has_no_reason(self) || self->trials_left == 0 ||
        pyr_equal(repaired, self->position, stickers))
        return PYR_OK;
    self->trials_left--;
    return pyr_orbit_holds(mends, self->orbit, repaired, error);
}

static void write_piece(reason_search *self, const pyr_set *set, size_t piece) {
    for (size_t side = 0; self->problem->puzzle.letters && side < set->sides; side++)
        pyr_text_printf(&self->reason, "%s%d", side > 0 ? "," : "",
                        pyr_set_piece(set, piece)[side] + 1);
    if (!self->problem->puzzle.letters)
        pyr_text_printf(&self->reason, "%zu", piece + 1);
}

static pyr_status try_twists(reason_search *self, const pyr_set *set, pyr_error *error) {
    const size_t stickers = self->problem->stickers;
    for (size_t piece = 0; piece < set->pieces; piece++) {
        pyr_point twist[PYR_MAX_POINTS];
        pyr_point repair[PYR_MAX_POINTS];
        bool mends = false;
        pyr_perm_cycle(twist, pyr_set_piece(set, piece), set->sides, stickers);
        for (size_t times = 1; times < set->sides && !mends; times++) {
            pyr_perm_power(repair, twist, (int64_t)times, stickers);
            PYR_TRY(would_mend(&mends, self, repair, error));
        }
        if (mends) {
            const char *how = set->sides == 2 ? "flipped" : "twisted";
            pyr_text_printf(&self->reason, "one %s is %s; it could be solved if the %s at ",
                            set->name, how, set->name);
            write_piece(self, set, piece);
            pyr_text_printf(&self->reason, " were %s back, and no sequence of moves does just that",
                            how);
        }
    }
    return PYR_OK;
}

static pyr_status try_exchanges(reason_search *self, const pyr_set *set, pyr_error *error) {
    for (size_t pair = 0; pair < set->pieces * set->pieces && self->trials_left > 0; pair++) {
        const size_t pieces[] = {pair / set->pieces, pair % set->pieces};
        bool mends = false;
        for (size_t turn = 0; pieces[0] < pieces[1] && turn < set->sides && !mends; turn++) {
            pyr_point repair[PYR_MAX_POINTS];
            pyr_perm_identity(repair, self->problem->stickers);
            for (size_t side = 0; side < set->sides; side++) {
                const pyr_point a = pyr_set_piece(set, pieces[0])[side];
                const pyr_point b = pyr_set_piece(set, pieces[1])[(side + turn) % set->sides];
                repair[a] = b;
                repair[b] = a;
            }
            PYR_TRY(would_mend(&mends, self, repair, error));
        }
        if (mends) {
            pyr_text_printf(&self->reason,
                            "two pieces are exchanged; it could be solved if the %s at ",
                            set->name);
            write_piece(self, set, pieces[0]);
            pyr_text_put(&self->reason, " changed places with the one at ");
            write_piece(self, set, pieces[1]);
            pyr_text_put(&self->reason, ", and no sequence of moves does just that");
        }
    }
    return PYR_OK;
}

static pyr_status try_swaps(reason_search *self, pyr_error *error) {
    const size_t stickers = self->problem->stickers;
    for (pyr_point a = 0; a < stickers; a++) {
        for (pyr_point b = a + 1; b < stickers && self->trials_left > 0 && has_no_reason(self);
             b++) {
            pyr_point repair[PYR_MAX_POINTS];
            bool mends = false;
            if (self->roots[a] != self->roots[b])
                continue;
            pyr_perm_cycle(repair, (pyr_point[]){a, b}, 2, stickers);
            PYR_TRY(would_mend(&mends, self, repair, error));
            if (mends)
                pyr_text_printf(&self->reason,
                                "it could be solved if stickers %d and %d changed places, and no "
                                "sequence of moves does just that",
                                a + 1, b + 1);
        }
    }
    return PYR_OK;
}

static pyr_status solvable_alone(bool *solvable, const reason_search *self, const bool *marked,
                                 pyr_pool *pool, pyr_error *error) {
    pyr_action shown;
    pyr_action part;
    PYR_SCOPED(pyr_orbit) orbit = {0};

    PYR_TRY(pyr_action_restrict(
        &shown, pool, &(pyr_action){.degree = self->problem->stickers, .colouring = self->position},
        marked, error));
    PYR_TRY(pyr_action_restrict(&part, pool, &self->problem->action, marked, error));
    PYR_TRY(
        pyr_orbit_init(&orbit, &part, pyr_effort_usual(self->orbit->chain.effort.hooks), error));
    return pyr_orbit_holds(solvable, &orbit, shown.colouring, error);
}

static pyr_status try_orbit(reason_search *self, size_t root, pyr_error *error) {
    bool marked[PYR_MAX_POINTS];
    bool solvable = true;
    PYR_SCOPED(pyr_pool) pool = {0};
    mark_orbit(marked, self, root);
    if (memchr(marked, false, self->problem->stickers) != NULL)
        PYR_TRY(solvable_alone(&solvable, self, marked, &pool, error));
    if (!solvable) {
        pyr_puzzle_write_stickers(&self->reason, &self->problem->puzzle, marked);
        pyr_text_put(&self->reason, " cannot be solved, even if the rest is ignored");
    }
    return PYR_OK;
}

static pyr_status find_reason(reason_search *self, pyr_error *error) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    /* What rules out one component need not rule out the others. */
    const size_t roots = self->orbit->component_count == 1 ? puzzle->stickers : 0;
    for (size_t root = 0; root < roots && has_no_reason(self); root++)
        if (self->roots[root] == root)
            count_colours(self, root);
    for (size_t set = 0; set < puzzle->sets.count && has_no_reason(self); set++)
        PYR_TRY(try_twists(self, pyr_puzzle_set(puzzle, set), error));
    for (size_t set = 0; set < puzzle->sets.count && has_no_reason(self); set++)
        PYR_TRY(try_exchanges(self, pyr_puzzle_set(puzzle, set), error));
    if (puzzle->facets == NULL)
        PYR_TRY(try_swaps(self, error));
    for (size_t root = 0; root < roots && has_no_reason(self); root++)
        if (self->roots[root] == root)
            PYR_TRY(try_orbit(self, root, error));
    return PYR_OK;
}

pyr_status pyr_explain_unsolvable(const pyr_problem *problem, pyr_orbit *orbit,
                                  const pyr_colour *position, pyr_error *error) {
    const size_t stickers = problem->stickers;
    reason_search self = {.problem = problem,
                          .orbit = orbit,
                          .position = position,
                          .trials_left = 20 + REPAIR_EFFORT / (stickers * stickers * stickers)};
    pyr_action_orbits(self.roots, &problem->action);
    /* The verdict stands even if the search for a reason fails. */
    const bool found =
        find_reason(&self, error) == PYR_OK && !has_no_reason(&self) && !self.reason.failed;
    pyr_error_set(error, "%s",
                  found ? pyr_text_string(&self.reason)
                        : "no sequence of moves solves this position");
    pyr_text_clear(&self.reason);
    return PYR_UNSOLVABLE;
}
