#include "solve/covering/gather.h"

#include "base/resources.h"

enum {
    BATCH = 256,
    DEEPER_NEIGHBOURS = 1, /* are of use if their first entries are at most so much deeper */
    BEST_COMPARED = 8
};

void pyr_gatherer_clear(pyr_gatherer *gatherer) {
    pyr_list_clear(&gatherer->entries);
    pyr_list_clear(&gatherer->streams);
    pyr_pool_clear(&gatherer->pool);
}

/* ---- Neighbours ---- */

typedef struct neighbour {
    pyr_slot *slot;
    pyr_turning exit;
    pyr_turning arrival; /* from its base to the state after the exit and the re-paint */
    /* Its entries that have not been used yet. */
    pyr_entry first;
    const pyr_entry *next;
    const pyr_entry *end;
} neighbour;

static pyr_status list_neighbours(pyr_list *neighbours, const pyr_gatherer *self,
                                  const pyr_slot *slot, pyr_error *error) {
    const pyr_crossings *crossings = self->crossings;
    const pyr_turnings *turnings = crossings->namer->turnings;
    const pyr_point *repaint = turnings->group->layout->toward[PYR_REPAINT_STEP];
    const size_t deepest = pyr_first_depth(slot) + DEEPER_NEIGHBOURS;
    pyr_colour base[PYR_TRIANGLES];
    pyr_orbit_base(base, crossings->namer, pyr_slot_name(slot));
    const pyr_packed_state packed = pyr_pack_state(base);

    for (size_t done = 0; done < crossings->count;) {
        pyr_packed_state states[BATCH];
        pyr_turning exits[BATCH];
        pyr_location locations[BATCH];
        pyr_slot *slots[BATCH];
        size_t count = 0;
        for (; done < crossings->count && count < BATCH; done++) {
            exits[count] = crossings->exits[done];
            states[count] = packed;
            count += pyr_cross(&states[count], crossings, base, exits[count], repaint);
        }
        pyr_locate_states(locations, crossings->namer, states, count);
        pyr_ledger_find(slots, self->ledger, locations, count);
        PYR_TRY(pyr_list_reserve(neighbours, count, error));
        neighbour *found = neighbours->items;
        for (size_t i = 0; i < count; i++) {
            found[neighbours->count] =
                (neighbour){.slot = slots[i],
                            .exit = exits[i],
                            .arrival = pyr_then(turnings, locations[i].turning, exits[i])};
            neighbours->count += pyr_first_depth(slots[i]) <= deepest;
        }
    }
    return PYR_OK;
}

static void fetch_lists(const pyr_ledger *ledger, const neighbour *neighbours, size_t count) {
    for (size_t i = 0; i < count; i++)
        pyr_prefetch(ledger->blocks + (uint64_t)neighbours[i].slot->list * PYR_BLOCK_ENTRIES);
}

/* A list holds the first entry too, unless it has many better ones. */
static void begin_entries(neighbour *self, const pyr_ledger *ledger, const pyr_slot *slot) {
    const pyr_entry_list list = pyr_list_in(ledger, slot);
    self->first = pyr_first_entry(slot);
    self->next = list.count > 0 ? list.entries : &self->first;
    self->end = self->next + PYR_MAX(list.count, 1);
}

/* ---- Merging their entries, a depth at a time ---- */

/* The entries that come from one entry of a neighbour. */
typedef struct stream {
    const pyr_entry *member; /* the next of its coset */
    pyr_turning exit;        /* these two come before that member's turning */
    pyr_turning undone;
    uint32_t depth; /* to which the member's length is added */
} stream;

static pyr_status open_streams(pyr_gatherer *self, neighbour *from, size_t depth,
                               pyr_error *error) {
    const pyr_crossings *crossings = self->crossings;
    const pyr_turnings *turnings = crossings->namer->turnings;
    pyr_list *streams = &self->streams;
    for (; from->next < from->end && pyr_entry_moves(*from->next) < depth; from->next++) {
        const pyr_turning to_base = pyr_undo(turnings, pyr_entry_turning(*from->next));
        const pyr_filing filing =
            pyr_filing_of(crossings->filings, pyr_then(turnings, to_base, from->arrival));
        if (streams->count == streams->capacity)
            PYR_TRY(pyr_list_reserve(streams, 1, error));
        ((stream *)streams->items)[streams->count++] =
            (stream){.member = crossings->members + filing.coset * crossings->coset_room,
                     .exit = from->exit,
                     .undone = filing.undone,
                     .depth = (uint32_t)depth};
    }
    return PYR_OK;
}

/* Takes an entry, unless it has been seen, or is no nearer than the first `compared` make it. */
static inline void offer(pyr_gatherer *self, pyr_turning turning, size_t depth, size_t compared) {
    const pyr_turnings *turnings = self->crossings->namer->turnings;
    pyr_entry *entries = self->entries.items;
    const uint64_t bit = (uint64_t)1 << turning % 64;
    if ((self->seen[turning / 64] & bit) != 0)
        return;
    for (size_t i = 0; i < compared; i++)
        if (pyr_moves_through(turnings, entries[i], turning) <= depth)
            return;
    self->seen[turning / 64] |= bit;
    entries[self->entries.count++] = pyr_make_entry(turning, depth);
}

static void take_depth(pyr_gatherer *self, neighbour *own, size_t depth,
                       const pyr_wanted_entries *wanted) {
    const pyr_turnings *turnings = self->crossings->namer->turnings;
    const pyr_list *taken = &self->entries;
    const size_t compared = wanted->drops_needless ? PYR_MIN(taken->count, BEST_COMPARED) : 0;
    for (; own->next < own->end && pyr_entry_moves(*own->next) == depth; own->next++)
        if (taken->count < wanted->count)
            offer(self, pyr_entry_turning(*own->next), depth, compared);
    stream *streams = self->streams.items;
    for (size_t i = 0; i < self->streams.count && taken->count < wanted->count; i++) {
        stream *from = &streams[i];
        if (from->depth + pyr_entry_moves(*from->member) != depth)
            continue;
        const pyr_turning before = pyr_then(turnings, from->exit, from->undone);
        for (;
             from->depth + pyr_entry_moves(*from->member) == depth && taken->count < wanted->count;
             from->member++)
            offer(self, pyr_then(turnings, before, pyr_entry_turning(*from->member)), depth,
                  compared);
    }
}

static pyr_status merge(pyr_gatherer *self, neighbour *own, neighbour *neighbours, size_t count,
                        const pyr_wanted_entries *wanted, pyr_error *error) {
    size_t depth = pyr_entry_moves(*own->next);
    for (size_t i = 0; i < count; i++)
        depth = PYR_MIN(depth, pyr_entry_moves(*neighbours[i].next) + 1);
    const size_t deepest = PYR_MIN(wanted->deepest, depth + PYR_MOST_TURNS);
    for (; depth <= deepest && self->entries.count < wanted->count; depth++) {
        for (size_t i = 0; i < count; i++)
            PYR_TRY(open_streams(self, &neighbours[i], depth, error));
        take_depth(self, own, depth, wanted);
    }
    return PYR_OK;
}

static pyr_status start_afresh(pyr_gatherer *self, size_t count, pyr_error *error) {
    const pyr_entry *entries = self->entries.items;
    if (self->seen == NULL) {
        self->entries = pyr_list_of(sizeof(pyr_entry));
        self->streams = pyr_list_of(sizeof(stream));
        PYR_TAKE(self->seen, &self->pool, PYR_TURNING_LIMIT / 64, error);
    }
    for (size_t i = 0; i < self->entries.count; i++)
        self->seen[pyr_entry_turning(entries[i]) / 64] = 0;
    self->entries.count = 0;
    self->streams.count = 0;
    return pyr_list_reserve(&self->entries, PYR_MIN(count, PYR_TURNINGS), error);
}

pyr_status pyr_gather(pyr_gatherer *gatherer, const pyr_slot *slot,
                      const pyr_wanted_entries *wanted, pyr_error *error) {
    PYR_SCOPED(pyr_list) list = pyr_list_of(sizeof(neighbour));
    neighbour own;
    PYR_TRY(pyr_hooks_poll(gatherer->hooks, NULL, error));
    PYR_TRY(list_neighbours(&list, gatherer, slot, error));
    neighbour *neighbours = list.items;
    fetch_lists(gatherer->ledger, neighbours, list.count);
    for (size_t i = 0; i < list.count && wanted->level > 0; i++)
        if (pyr_first_depth(neighbours[i].slot) < pyr_first_depth(slot) &&
            pyr_list_in(gatherer->ledger, neighbours[i].slot).level < wanted->level)
            PYR_TRY(pyr_renew_list(gatherer, neighbours[i].slot, wanted->level, error));

    begin_entries(&own, gatherer->ledger, slot);
    for (size_t i = 0; i < list.count; i++)
        begin_entries(&neighbours[i], gatherer->ledger, neighbours[i].slot);
    PYR_TRY(start_afresh(gatherer, wanted->count, error));
    return merge(gatherer, &own, neighbours, list.count, wanted, error);
}

pyr_status pyr_renew_list(pyr_gatherer *gatherer, pyr_slot *slot, size_t level, pyr_error *error) {
    const pyr_wanted_entries wanted = {.count = ((size_t)PYR_BLOCK_ENTRIES << 2 * (level - 1)) - 1,
                                       .deepest = PYR_DEEPEST_ENTRY,
                                       .level = level - 1,
                                       .drops_needless = true};
    PYR_TRY(pyr_gather(gatherer, slot, &wanted, error));
    return pyr_ledger_add_entries(gatherer->ledger, slot, gatherer->entries.items,
                                  gatherer->entries.count, level, error);
}
