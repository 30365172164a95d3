/* Lowering the bounds of the open orbits by one. Each is tried with more and more effort: four
 * times as many entries, from lists that are a level wider. */
#include "solve/covering/covering.h"

enum {
    GLANCED_ENTRIES = PYR_BLOCK_ENTRIES,
    LEAST_ENTRIES = 4096,
    EASY_RADIUS = 8, /* each turn less than this starts with one more effort */
    FEW_LEFT = 8,    /* are cheaper to solve than the last effort would be */
    BYTES_PER_TURNING = 3,
    BYTES_PER_STREAM = 36, /* that is, for each entry of a neighbour */
    BYTES_PER_EXIT = 64    /* for each level of lists that is being widened */
};

static size_t entries_for(size_t effort) {
    return (size_t)LEAST_ENTRIES << 2 * effort;
}

double pyr_bytes_for_effort(const pyr_crossings *crossings, size_t effort) {
    const size_t streams = effort == 0 ? 1 : (size_t)PYR_BLOCK_ENTRIES << 2 * (effort - 1);
    const size_t for_exit = BYTES_PER_EXIT * (effort + 1) + BYTES_PER_STREAM * streams;
    const size_t entries = (PYR_COVER_LANES + 1) * entries_for(effort);
    return (double)(BYTES_PER_TURNING * (size_t)PYR_TURNINGS + entries * sizeof(pyr_entry) +
                    crossings->count * for_exit);
}

typedef struct lane {
    pyr_slot *slot; /* NULL if it is idle */
    size_t effort;
} lane;

typedef struct refiner {
    pyr_covering *covering;
    pyr_coverer *tools;
    size_t target;
    pyr_slot_range range; /* that is left */
    lane lanes[PYR_COVER_LANES];
} refiner;

static uint8_t *bound_of(const refiner *self, const pyr_slot *slot) {
    return &self->covering->ledger.bounds[slot - self->covering->ledger.slots];
}

/* Gives the orbit what bound a glance can, and says how many turns its best entry has to spare. */
static pyr_status glance(size_t *radius, const refiner *self, const pyr_slot *slot,
                         pyr_error *error) {
    pyr_gatherer *gatherer = &self->tools->gatherer;
    pyr_entry_list list = pyr_list_in(&self->covering->ledger, slot);
    if (list.level == 0) {
        const pyr_wanted_entries wanted = {.count = GLANCED_ENTRIES, .deepest = PYR_DEEPEST_ENTRY};
        PYR_TRY(pyr_gather(gatherer, slot, &wanted, error));
        list.entries = gatherer->entries.items;
        list.count = (uint32_t)gatherer->entries.count;
    }
    *radius = self->target - PYR_MIN(self->target, pyr_entry_moves(list.entries[0]));
    if (*radius >= PYR_LEAST_GLANCE) {
        const size_t bound =
            pyr_glance_at_entries(self->covering->turnings, list.entries, list.count);
        *bound_of(self, slot) = (uint8_t)PYR_MIN(*bound_of(self, slot), bound);
    }
    return PYR_OK;
}

/* Gives an idle lane the next open orbit that a glance does not close, if there is one. */
static pyr_status take_next_orbit(lane *idle, refiner *self, pyr_error *error) {
    const pyr_covering *covering = self->covering;
    for (; idle->slot == NULL && self->range.first < self->range.end; self->range.first++) {
        pyr_slot *slot = &covering->ledger.slots[self->range.first];
        size_t radius = 0;
        if (*bound_of(self, slot) <= self->target || pyr_first_depth(slot) < covering->state.depth)
            continue;
        PYR_TRY(glance(&radius, self, slot, error));
        const size_t effort = PYR_MIN(EASY_RADIUS - PYR_MIN(radius, EASY_RADIUS), 2);
        if (*bound_of(self, slot) > self->target)
            *idle = (lane){.slot = slot, .effort = PYR_MIN(effort, covering->most_effort)};
    }
    return PYR_OK;
}

static pyr_status load_lane(pyr_cover_lane *loaded, refiner *self, const lane *given,
                            pyr_error *error) {
    pyr_gatherer *gatherer = &self->tools->gatherer;
    const pyr_wanted_entries wanted = {
        .count = entries_for(given->effort), .deepest = self->target, .level = given->effort};
    loaded->is_used = given->slot != NULL;
    loaded->entries.count = 0;
    if (given->slot == NULL)
        return PYR_OK;
    PYR_TRY(pyr_gather(gatherer, given->slot, &wanted, error));
    const pyr_list *gathered = &gatherer->entries;
    PYR_TRY(pyr_list_append(&loaded->entries, gathered->items, gathered->count, error));
    if (gathered->count < wanted.count)
        return PYR_OK;

    /* The orbit's own entries count however deep they are, since the solver gives such ones. */
    const pyr_entry_list own = pyr_list_in(gatherer->ledger, given->slot);
    const size_t last = pyr_entry_moves(*(pyr_entry *)pyr_list_at(gathered, gathered->count - 1));
    for (const pyr_entry *entry = own.entries; entry < own.entries + own.count; entry++)
        if (pyr_entry_moves(*entry) >= last && pyr_entry_moves(*entry) <= self->target)
            PYR_TRY(pyr_list_append(&loaded->entries, entry, 1, error));
    return PYR_OK;
}

static pyr_status hand_over(const refiner *self, const pyr_slot *slot,
                            const pyr_cover_lane *outcome, pyr_error *error) {
    for (size_t i = 0; i < outcome->left_count; i++) {
        pyr_colour position[PYR_TRIANGLES];
        pyr_position_in_orbit(position, self->covering, slot, outcome->left[i]);
        PYR_TRY(pyr_list_append(&self->tools->left, position, 1, error));
    }
    return PYR_OK;
}

/* The orbit is closed, or tried again, or given up for now. */
static pyr_status judge_lane(lane *given, const refiner *self, const pyr_cover_lane *outcome,
                             pyr_error *error) {
    const bool is_last = given->effort == self->covering->most_effort ||
                         (given->effort + 1 == PYR_MOST_EFFORT && outcome->left_count <= FEW_LEFT);
    if (outcome->left_count > 0 && !is_last) {
        given->effort++;
        return PYR_OK;
    }
    if (outcome->left_count == 0)
        *bound_of(self, given->slot) = (uint8_t)self->target;
    PYR_TRY(hand_over(self, given->slot, outcome, error));
    given->slot = NULL;
    return PYR_OK;
}

pyr_status pyr_refine_orbits(pyr_covering *covering, pyr_coverer *coverer, pyr_slot_range range,
                             pyr_error *error) {
    refiner self = {
        .covering = covering, .tools = coverer, .target = covering->bound - 1, .range = range};
    pyr_cover *cover = &coverer->cover;
    for (;;) {
        bool is_idle = true;
        for (size_t i = 0; i < PYR_COVER_LANES; i++) {
            PYR_TRY(take_next_orbit(&self.lanes[i], &self, error));
            PYR_TRY(load_lane(&cover->lanes[i], &self, &self.lanes[i], error));
            is_idle = is_idle && self.lanes[i].slot == NULL;
        }
        if (is_idle)
            return PYR_OK;
        pyr_cover_lanes(cover, self.target);
        for (size_t i = 0; i < PYR_COVER_LANES; i++)
            if (self.lanes[i].slot != NULL)
                PYR_TRY(judge_lane(&self.lanes[i], &self, &cover->lanes[i], error));
    }
}
