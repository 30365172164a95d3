#include "solve/covering/ledger.h"

#include <stdlib.h>

#include "base/error.h"
#include "base/number.h"

pyr_status pyr_ledger_init(pyr_ledger *ledger, uint64_t capacity, uint64_t block_room,
                           pyr_error *error) {
    /* Block 0 stays zero, and so is the empty list. */
    *ledger = (pyr_ledger){
        .capacity = capacity, .block_room = PYR_MIN(block_room, UINT32_MAX), .blocks_used = 1};
    PYR_TAKE(ledger->slots, &ledger->pool, capacity, error);
    PYR_TAKE(ledger->bounds, &ledger->pool, capacity, error);
    PYR_TAKE(ledger->blocks, &ledger->pool, ledger->block_room * PYR_BLOCK_ENTRIES, error);
    return PYR_OK;
}

void pyr_ledger_clear(pyr_ledger *ledger) {
    pyr_pool_clear(&ledger->pool);
}

/* ---- Orbits ---- */

static pyr_slot *probe(const pyr_ledger *ledger, pyr_slot *slot, uint64_t name) {
    for (uint64_t held = pyr_slot_name(slot); held != name && held != 0; held = pyr_slot_name(slot))
        slot = slot + 1 < ledger->slots + ledger->capacity ? slot + 1 : ledger->slots;
    return slot;
}

/* The fetches have a loop to themselves, since only then do they overlap. */
void pyr_ledger_find(pyr_slot **slots, const pyr_ledger *ledger, const pyr_location *locations,
                     size_t count) {
    __extension__ typedef unsigned __int128 wide;
    const uint64_t homes = ledger->capacity - 4;
    for (size_t i = 0; i < count; i++)
        slots[i] = ledger->slots + (uint64_t)((wide)pyr_scramble(locations[i].name) * homes >> 64);
    for (size_t i = 0; i < count; i++) {
        pyr_prefetch(slots[i]);
        pyr_prefetch(slots[i] + 3);
    }
    for (size_t i = 0; i < count; i++)
        slots[i] = probe(ledger, slots[i], locations[i].name);
}

bool pyr_ledger_add_orbit(const pyr_ledger *ledger, pyr_slot *slot, uint64_t name,
                          pyr_entry first) {
    for (uint64_t held = 0; !atomic_compare_exchange_strong(&slot->name, &held, name); held = 0) {
        if (held == name)
            return false;
        slot = probe(ledger, slot, name);
    }
    atomic_store_explicit(&slot->first, ~first, memory_order_relaxed);
    return true;
}

/* ---- Lists ---- */

static int compare_entries(const void *a, const void *b) {
    return (*(const pyr_entry *)a > *(const pyr_entry *)b) -
           (*(const pyr_entry *)a < *(const pyr_entry *)b);
}

size_t pyr_sort_entries(pyr_entry *entries, size_t count) {
    size_t kept = 0;
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0; i < count; i++)
        if (kept == 0 || entries[i] != entries[kept - 1])
            entries[kept++] = entries[i];
    return kept;
}

/* A list is never changed, since others may be reading it. A longer one takes its place. */
pyr_status pyr_ledger_add_entries(pyr_ledger *ledger, pyr_slot *slot, const pyr_entry *entries,
                                  size_t count, size_t level, pyr_error *error) {
    PYR_SCOPED(pyr_list) all = pyr_list_of(sizeof(pyr_entry));
    for (bool is_replaced = false; !is_replaced;) {
        pyr_entry_list old = pyr_list_in(ledger, slot);
        all.count = 0;
        PYR_TRY(pyr_list_append(&all, entries, count, error));
        PYR_TRY(pyr_list_append(&all, old.entries, old.count, error));
        if (old.count > 0)
            all.count = pyr_sort_entries(all.items, all.count);
        const uint64_t blocks = pyr_divide_up(1 + all.count, PYR_BLOCK_ENTRIES);
        const uint64_t block = atomic_fetch_add(&ledger->blocks_used, blocks);
        if (block + blocks > ledger->block_room)
            return PYR_FAIL(error, PYR_LIMIT, "more entries would need more memory");
        pyr_entry *head = ledger->blocks + block * PYR_BLOCK_ENTRIES;
        *head = pyr_make_entry((pyr_turning)all.count, PYR_MAX(level, old.level));
        memcpy(head + 1, all.items, all.count * sizeof *head);
        is_replaced = atomic_compare_exchange_strong(&slot->list, &old.block, (uint32_t)block);
    }
    return PYR_OK;
}
