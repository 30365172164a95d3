#include "solve/covering/cover.h"

#include "base/error.h"

enum {
    FAR_TURNINGS = 799 /* need more than PYR_LEAST_GLANCE turns */
};

/* Each further entry takes out the states that it covers, until none is left. */
size_t pyr_glance_at_entries(const pyr_turnings *turnings, const pyr_entry *entries, size_t count) {
    const size_t first = turnings->within[PYR_LEAST_GLANCE];
    const size_t hoped = pyr_entry_moves(entries[0]) + PYR_LEAST_GLANCE;
    pyr_entry far[FAR_TURNINGS]; /* from the first entry, each with the fewest moves so far */
    size_t left = FAR_TURNINGS;
    size_t bound = hoped;
    for (size_t i = 0; i < left; i++)
        far[i] = pyr_make_entry(turnings->by_length[first + i],
                                hoped + 1 + (first + i >= turnings->within[PYR_LEAST_GLANCE + 1]));
    for (size_t entry = 1; entry < count && left > 0; entry++) {
        const pyr_turning between =
            pyr_then(turnings, pyr_undo(turnings, pyr_entry_turning(entries[entry])),
                     pyr_entry_turning(entries[0]));
        uint8_t turns[FAR_TURNINGS];
        size_t kept = 0;
        for (size_t i = 0; i < left; i++)
            turns[i] = turnings->lengths[pyr_then(turnings, between, pyr_entry_turning(far[i]))];
        for (size_t i = 0; i < left; i++) {
            const size_t moves = pyr_entry_moves(entries[entry]) + turns[i];
            far[kept] = PYR_MIN(far[i], pyr_make_entry(pyr_entry_turning(far[i]), moves));
            kept += moves > hoped;
        }
        left = kept;
    }
    for (size_t i = 0; i < left; i++)
        bound = PYR_MAX(bound, pyr_entry_moves(far[i]));
    return bound;
}

/* ---- Eight orbits at once ----
 *
 * One breadth-first search grows all the balls, and each entry joins it when its radius is left. A
 * slice holds the 32 flips of one arrangement, so a turn takes slices to slices. */

enum {
    ROW_SLICES = PYR_EDGE_ARRANGEMENTS, /* a row is the turnings with one corner part */
    MARKS_PER_STEP = 150000             /* cost about as much */
};

_Static_assert((size_t)PYR_FLIPS == PYR_PLACES && (size_t)PYR_TURNS == PYR_GROUP,
               "the kernel fits the pyramid");

pyr_status pyr_cover_init(pyr_cover *cover, const pyr_turnings *turnings, const pyr_kernel *kernel,
                          pyr_error *error) {
    *cover = (pyr_cover){.turnings = turnings, .kernel = kernel};
    for (size_t lane = 0; lane < PYR_COVER_LANES; lane++)
        cover->lanes[lane].entries = pyr_list_of(sizeof(pyr_entry));
    PYR_TAKE(cover->covered, &cover->pool, PYR_TURNINGS / PYR_PLACES, error);
    PYR_TAKE(cover->spare, &cover->pool, PYR_TURNINGS / PYR_PLACES, error);
    for (size_t turn = 0; turn < PYR_TURNS; turn++)
        for (size_t i = 0; i < PYR_EDGE_ARRANGEMENTS; i++)
            cover->arrangements[turn][i] =
                turnings
                    ->arrangement_products[i][pyr_edge_part(turnings->of_turn[turn]) / PYR_FLIPS];
    return PYR_OK;
}

void pyr_cover_clear(pyr_cover *cover) {
    for (size_t lane = 0; lane < PYR_COVER_LANES; lane++)
        pyr_list_clear(&cover->lanes[lane].entries);
    pyr_pool_clear(&cover->pool);
}

static const pyr_slice *turned_row(const pyr_cover *self, size_t corners, size_t turn) {
    const size_t part = pyr_corner_part(self->turnings->of_turn[turn]);
    return self->covered +
           (size_t)self->turnings->corner_products[corners % PYR_CORNER_ELEMENTS][part] *
               ROW_SLICES;
}

static void grow_balls(pyr_cover *self) {
    pyr_slice *grown = self->spare;
    pyr_turned_row turned[PYR_TURNS];
    for (size_t turn = 0; turn < PYR_TURNS; turn++) {
        const size_t edges = pyr_edge_part(self->turnings->of_turn[turn]);
        turned[turn].sources = self->arrangements[turn];
        for (size_t flips = 0; flips < PYR_FLIPS; flips++)
            turned[turn].picks[flips] =
                pyr_pick(flips, pyr_edges_then(self->turnings, flips, edges) % PYR_FLIPS);
    }
    for (size_t corners = 0; corners < PYR_CORNER_ELEMENTS; corners++) {
        for (size_t turn = 0; turn < PYR_TURNS; turn++) {
            turned[turn].bytes = turned_row(self, corners, turn);
            turned[turn].ahead = turned_row(self, corners + 1, turn);
        }
        self->kernel->spread(grown + corners * ROW_SLICES, self->covered + corners * ROW_SLICES,
                             turned, ROW_SLICES);
    }
    self->spare = self->covered;
    self->covered = grown;
}

/* The number of turnings in a ball. */
static size_t ball_size(const pyr_turnings *turnings, size_t radius) {
    return turnings->within[PYR_MIN(radius, PYR_MOST_TURNS)];
}

/* The first few steps would have little to do, and it is quicker to mark small balls instead. */
static size_t choose_steps(const pyr_cover *self, size_t bound) {
    uint64_t at_radius[PYR_MOST_TURNS + 1] = {0};
    uint64_t least_cost = UINT64_MAX;
    size_t best = 0;
    for (size_t lane = 0; lane < PYR_COVER_LANES; lane++) {
        const pyr_entry *entries = self->lanes[lane].entries.items;
        for (size_t i = 0; i < self->lanes[lane].entries.count; i++)
            at_radius[PYR_MIN(bound - pyr_entry_moves(entries[i]), PYR_MOST_TURNS)]++;
    }
    for (size_t steps = 0; steps <= PYR_MOST_TURNS; steps++) {
        uint64_t cost = steps * MARKS_PER_STEP;
        for (size_t radius = steps; radius <= PYR_MOST_TURNS; radius++)
            cost += at_radius[radius] * (ball_size(self->turnings, radius - steps) - 1);
        best = cost < least_cost ? steps : best;
        least_cost = PYR_MIN(cost, least_cost);
    }
    return best;
}

/* Marks the states that the entries from *next on put within a depth. */
static void mark_balls(pyr_cover *self, size_t lane, size_t *next, size_t depth) {
    const pyr_turnings *turnings = self->turnings;
    const pyr_entry *entries = self->lanes[lane].entries.items;
    const size_t count = self->lanes[lane].entries.count;
    uint8_t *bytes = (uint8_t *)self->covered;
    size_t done = *next;
    for (; done < count && pyr_entry_moves(entries[done]) <= depth; done++) {
        const pyr_turning centre = pyr_entry_turning(entries[done]);
        const size_t size = ball_size(turnings, depth - pyr_entry_moves(entries[done]));
        for (size_t i = 0; i < size; i++) {
            const pyr_turning state = pyr_then(turnings, centre, turnings->by_length[i]);
            bytes[pyr_corner_part(state) * PYR_EDGE_ELEMENTS + pyr_edge_part(state)] |=
                (uint8_t)(1U << lane);
        }
    }
    *next = done;
}

static void find_left(pyr_cover *self) {
    static const uint64_t each_byte = 0x0101010101010101U;
    const uint64_t *words = pyr_words_of(self->covered);
    uint64_t wanted = 0;
    for (size_t lane = 0; lane < PYR_COVER_LANES; lane++) {
        self->lanes[lane].left_count = 0;
        wanted |= self->lanes[lane].is_used ? each_byte << lane : 0;
    }
    for (size_t word = 0; word < PYR_TURNINGS / sizeof *words; word++) {
        for (uint64_t left = ~words[word] & wanted; left != 0; left &= (left - 1) & wanted) {
            const size_t bit = (size_t)__builtin_ctzll(left);
            const size_t byte = word * sizeof *words + bit / PYR_COVER_LANES;
            pyr_cover_lane *lane = &self->lanes[bit % PYR_COVER_LANES];
            lane->left[lane->left_count++] =
                pyr_join_parts(byte / PYR_EDGE_ELEMENTS, byte % PYR_EDGE_ELEMENTS);
            if (lane->left_count == PYR_MOST_LEFT)
                wanted &= ~(each_byte << bit % PYR_COVER_LANES);
        }
    }
}

void pyr_cover_lanes(pyr_cover *cover, size_t bound) {
    size_t next[PYR_COVER_LANES] = {0};
    const size_t steps = choose_steps(cover, bound);
    memset(cover->covered, 0, PYR_TURNINGS);
    for (size_t depth = bound - PYR_MIN(steps, bound); depth <= bound; depth++) {
        for (size_t lane = 0; lane < PYR_COVER_LANES; lane++)
            mark_balls(cover, lane, &next[lane], depth);
        if (depth < bound)
            grow_balls(cover);
    }
    find_left(cover);
}
