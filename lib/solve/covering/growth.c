/* Dijkstra's search over the turn orbits, outward from the goal. An orbit keeps the state by which
 * it is first reached, and from there each entrance and the inverse re-paint lead on. */
#include "solve/covering/covering.h"

enum {
    BATCH = 256,
    SAMPLES = 100000
};

/* An orbit is drawn as often as it has classes, so the mean of the inverse sizes is unbiased. */
double pyr_estimate_orbits(const pyr_covering *covering) {
    const pyr_analysis *analysis = covering->analysis;
    pyr_random random = pyr_random_stream(0, 0);
    double sum = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        pyr_colour position[PYR_TRIANGLES];
        pyr_colour laid_out[PYR_TRIANGLES];
        pyr_problem_random_state(position, analysis->problem, &analysis->orbit, &random);
        pyr_pull(laid_out, position, covering->layout.triangles, PYR_TRIANGLES);
        sum += 1 / (double)pyr_orbit_size(pyr_locate_colouring(covering->namer, laid_out));
    }
    return mpz_get_d(analysis->orbit.counts.classes) * sum / SAMPLES;
}

/* Where several turnings of the base are solved, each is an entry. */
pyr_status pyr_add_goal_orbit(pyr_covering *covering, pyr_error *error) {
    const pyr_colour *target = covering->layout.target;
    const pyr_location goal = pyr_locate_colouring(covering->namer, target);
    PYR_SCOPED(pyr_list) solved = pyr_list_of(sizeof(pyr_entry));
    pyr_colour base[PYR_TRIANGLES];
    pyr_slot *slot = NULL;
    pyr_ledger_find(&slot, &covering->ledger, &goal, 1);
    (void)pyr_ledger_add_orbit(&covering->ledger, slot, goal.name, goal.turning);
    covering->orbits = 1;
    covering->classes = pyr_orbit_size(goal);

    pyr_orbit_base(base, covering->namer, goal.name);
    PYR_TRY(pyr_list_turnings(&solved, covering->turnings, base, target, error));
    return pyr_ledger_add_entries(&covering->ledger, slot, solved.items, solved.count, 0, error);
}

/* ---- Growing ---- */

/* States that have been reached, each with its entrance undone. */
typedef struct arrivals {
    size_t count;
    pyr_packed_state states[BATCH];
    pyr_turning entrances[BATCH];
} arrivals;

static pyr_status take_arrivals(pyr_covering *self, arrivals *batch, pyr_error *error) {
    const pyr_ledger *ledger = &self->ledger;
    pyr_location locations[BATCH];
    pyr_slot *slots[BATCH];
    uint64_t orbits = 0;
    uint64_t classes = 0;
    if (self->orbits + self->resources.threads * BATCH > ledger->capacity - ledger->capacity / 32)
        return PYR_FAIL(error, PYR_LIMIT, "there are more turn orbits than fit in this memory");
    pyr_locate_states(locations, self->namer, batch->states, batch->count);
    pyr_ledger_find(slots, ledger, locations, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        if (pyr_slot_name(slots[i]) == locations[i].name)
            continue;
        const pyr_turning turning =
            pyr_then(self->turnings, locations[i].turning, batch->entrances[i]);
        if (pyr_ledger_add_orbit(ledger, slots[i], locations[i].name,
                                 pyr_make_entry(turning, self->state.depth))) {
            orbits++;
            classes += pyr_orbit_size(locations[i]);
        }
    }
    batch->count = 0;
    if (orbits > 0) {
        self->orbits += orbits;
        self->classes += classes;
    }
    return PYR_OK;
}

static pyr_status cross_from(pyr_covering *self, arrivals *batch, const pyr_slot *slot,
                             size_t turns, pyr_error *error) {
    const pyr_crossings *crossings = &self->crossings;
    pyr_colour base[PYR_TRIANGLES];
    pyr_colour entry[PYR_TRIANGLES];
    pyr_orbit_base(base, self->namer, pyr_slot_name(slot));
    pyr_turning_apply(entry, self->turnings, pyr_entry_turning(pyr_first_entry(slot)), base);
    const pyr_packed_state packed = pyr_pack_state(entry);
    for (size_t i = crossings->shorter[turns]; i < crossings->shorter[turns + 1]; i++) {
        pyr_packed_state *state = &batch->states[batch->count];
        *state = packed;
        batch->entrances[batch->count] = crossings->entrances[i];
        batch->count += pyr_cross(state, crossings, entry, crossings->entrances[i],
                                  self->layout.away[PYR_REPAINT_STEP]);
        if (batch->count == BATCH)
            PYR_TRY(take_arrivals(self, batch, error));
    }
    return PYR_OK;
}

pyr_status pyr_grow_orbits(pyr_covering *covering, pyr_slot_range range, pyr_error *error) {
    const size_t *shorter = covering->crossings.shorter;
    arrivals batch = {0};
    uint64_t crossed = 0;
    for (uint64_t i = range.first; i < range.end; i++) {
        const pyr_slot *slot = &covering->ledger.slots[i];
        const size_t turns = covering->state.depth - 1 - pyr_first_depth(slot);
        if (turns > PYR_MOST_TURNS || shorter[turns] == shorter[turns + 1])
            continue;
        if (covering->classes == covering->analysis->total)
            break;
        PYR_TRY(cross_from(covering, &batch, slot, turns, error));
        crossed += shorter[turns + 1] - shorter[turns];
    }
    covering->crossed += crossed;
    return take_arrivals(covering, &batch, error);
}

/* ---- Counting ---- */

/* If each orbit's base has its name, and each name is in the one slot where it is sought, then no
 * two orbits are the same. */
static pyr_status count_batch(pyr_covering *self, pyr_slot *const *slots, size_t count,
                              pyr_error *error) {
    pyr_packed_state bases[BATCH];
    pyr_location locations[BATCH];
    pyr_slot *found[BATCH];
    uint64_t classes = 0;
    for (size_t i = 0; i < count; i++) {
        pyr_colour base[PYR_TRIANGLES];
        pyr_orbit_base(base, self->namer, pyr_slot_name(slots[i]));
        bases[i] = pyr_pack_state(base);
    }
    pyr_locate_states(locations, self->namer, bases, count);
    pyr_ledger_find(found, &self->ledger, locations, count);
    for (size_t i = 0; i < count; i++) {
        if (found[i] != slots[i])
            return PYR_FAIL(error, PYR_INTERNAL, "a turn orbit is not under its own name");
        classes += pyr_orbit_size(locations[i]);
    }
    self->orbits += count;
    self->classes += classes;
    return PYR_OK;
}

pyr_status pyr_count_orbits(pyr_covering *covering, pyr_slot_range range, pyr_error *error) {
    pyr_slot *slots[BATCH];
    for (uint64_t i = range.first; i < range.end;) {
        size_t count = 0;
        for (; i < range.end && count < BATCH; i++)
            if (pyr_slot_name(&covering->ledger.slots[i]) != 0)
                slots[count++] = &covering->ledger.slots[i];
        PYR_TRY(count_batch(covering, slots, count, error));
    }
    return PYR_OK;
}
