#include "solve/covering/crossings.h"

#include "base/error.h"

typedef struct passing {
    pyr_turning turning;
    pyr_turning image;
} passing;

/* The turnings that move only the corners, or only the edges, are the multiples of a unit. */
typedef struct factor {
    pyr_turning unit;
    size_t count;
    pyr_list subgroup; /* of those that pass, and have their images among them */
} factor;

static void factor_clear(factor *self) {
    pyr_list_clear(&self->subgroup);
}

static pyr_status list_passing(factor *self, const pyr_turnings *turnings, pyr_error *error) {
    const pyr_point *repaint = turnings->group->layout->toward[PYR_REPAINT_STEP];
    const pyr_point *undone = turnings->group->layout->away[PYR_REPAINT_STEP];
    pyr_point perm[PYR_TRIANGLES];
    self->subgroup = pyr_list_of(sizeof(passing));
    for (pyr_turning part = 0; part < self->count; part++) {
        passing pair = {.turning = part * self->unit};
        for (size_t i = 0; i < PYR_TRIANGLES; i++)
            perm[i] = undone[pyr_turning_source(turnings, pair.turning, repaint[i])];
        if (pyr_turning_of(&pair.image, turnings, perm) && pair.image % self->unit == 0 &&
            pair.image / self->unit < self->count)
            PYR_TRY(pyr_list_append(&self->subgroup, &pair, 1, error));
    }
    return PYR_OK;
}

/* Numbers the cosets in steps of `stride`. Returns the next number. */
static uint32_t file_factor(pyr_filing *filings, const factor *self, const pyr_turnings *turnings,
                            bool by_images, uint32_t stride) {
    const passing *pairs = self->subgroup.items;
    uint32_t coset = 0;
    memset(filings, 0xff, self->count * sizeof *filings);
    for (pyr_turning part = 0; part < self->count; part++) {
        if (filings[part].coset != UINT32_MAX)
            continue;
        for (size_t i = 0; i < self->subgroup.count; i++) {
            const pyr_turning last = by_images ? pairs[i].image : pairs[i].turning;
            filings[pyr_then(turnings, part * self->unit, last) / self->unit] =
                (pyr_filing){.coset = coset, .undone = pyr_undo(turnings, pairs[i].turning)};
        }
        coset += stride;
    }
    return coset;
}

/* Files the turnings, and lists the shortest of each coset. */
static pyr_status file_turnings(pyr_turning **shortest, pyr_crossings *self, const factor *corners,
                                const factor *edges, bool by_images, pyr_error *error) {
    const pyr_turnings *turnings = self->namer->turnings;
    PYR_SCOPED(pyr_pool) pool = {0};
    bool *seen = NULL;
    const uint32_t stride = file_factor(self->filings->of_edges, edges, turnings, by_images, 1);
    self->count = file_factor(self->filings->of_corners, corners, turnings, by_images, stride);
    PYR_TAKE(seen, &pool, self->count, error);
    PYR_TAKE(*shortest, &self->pool, self->count, error);
    for (size_t i = 0, found = 0; found < self->count; i++) {
        const size_t coset = pyr_filing_of(self->filings, turnings->by_length[i]).coset;
        if (!seen[coset])
            (*shortest)[found++] = turnings->by_length[i];
        seen[coset] = true;
    }
    return PYR_OK;
}

static pyr_status list_members(pyr_crossings *self, pyr_error *error) {
    const pyr_turnings *turnings = self->namer->turnings;
    PYR_SCOPED(pyr_pool) pool = {0};
    uint32_t *listed = NULL; /* by coset */
    self->coset_room = PYR_TURNINGS / self->count + 1;
    PYR_TAKE(listed, &pool, self->count, error);
    PYR_TAKE(self->members, &self->pool, self->count * self->coset_room, error);
    memset(self->members, 0xff, self->count * self->coset_room * sizeof *self->members);
    for (size_t length = 0, i = 0; length <= PYR_MOST_TURNS; length++) {
        for (; i < turnings->within[length]; i++) {
            const pyr_filing filing = pyr_filing_of(self->filings, turnings->by_length[i]);
            self->members[filing.coset * self->coset_room + listed[filing.coset]++] =
                pyr_make_entry(pyr_undo(turnings, filing.undone), length);
        }
    }
    return PYR_OK;
}

pyr_status pyr_crossings_init(pyr_crossings *crossings, const pyr_namer *namer, pyr_error *error) {
    const pyr_point *repaint = namer->turnings->group->layout->toward[PYR_REPAINT_STEP];
    PYR_SCOPED(factor) corners = {.unit = pyr_join_parts(1, 0), .count = PYR_CORNER_ELEMENTS};
    PYR_SCOPED(factor) edges = {.unit = pyr_join_parts(0, 1), .count = PYR_EDGE_ELEMENTS};
    *crossings = (pyr_crossings){.namer = namer};
    for (size_t triangle = 0; triangle < PYR_TRIANGLES; triangle++)
        if (repaint[triangle] != triangle)
            crossings->moved[crossings->moved_count++] = (uint8_t)triangle;
    PYR_TRY(list_passing(&corners, namer->turnings, error));
    PYR_TRY(list_passing(&edges, namer->turnings, error));
    PYR_TAKE(crossings->filings, &crossings->pool, 1, error);
    PYR_TRY(file_turnings(&crossings->exits, crossings, &corners, &edges, false, error));
    PYR_TRY(file_turnings(&crossings->entrances, crossings, &corners, &edges, true, error));
    for (size_t i = 0; i < crossings->count; i++)
        crossings->shorter[namer->turnings->lengths[crossings->entrances[i]] + 1]++;
    for (size_t length = 1; length < PYR_COUNT(crossings->shorter); length++)
        crossings->shorter[length] += crossings->shorter[length - 1];
    return list_members(crossings, error);
}

void pyr_crossings_clear(pyr_crossings *crossings) {
    pyr_pool_clear(&crossings->pool);
}
