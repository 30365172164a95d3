/* What is known of every turn orbit: its entries, and the bound that they prove.
 *
 * An *entry* is a state of the orbit, as a turning of its base, with the length of some solution.
 * Either it is solved, or the re-paint takes it near enough to another entry in the ledger. Entries
 * are never taken out, so they always lead to the goal.
 *
 * Several threads may add orbits and lists at once. */
#ifndef PYR_SOLVE_COVERING_LEDGER_H
#define PYR_SOLVE_COVERING_LEDGER_H

#include <stdatomic.h>

#include "solve/covering/crossings.h"

enum {
    PYR_BLOCK_ENTRIES = 16
};

/* A slot of the hash table. */
typedef struct pyr_slot {
    _Atomic uint64_t name;  /* 0 while it is free */
    _Atomic uint32_t first; /* the complement of the orbit's first entry, so that 0 is the worst */
    _Atomic uint32_t list;  /* the block at which its other entries begin, or 0 */
} pyr_slot;

/* A list is a word with its level and its length, and then entries in order. */
typedef struct pyr_entry_list {
    const pyr_entry *entries;
    uint32_t count;
    uint32_t level; /* of the effort that found them */
    uint32_t block;
} pyr_entry_list;

typedef struct pyr_ledger {
    uint64_t capacity;
    pyr_slot *slots;
    uint8_t *bounds; /* by slot: no state of the orbit is deeper */
    pyr_entry *blocks;
    uint64_t block_room;
    _Atomic uint64_t blocks_used;
    pyr_pool pool;
} pyr_ledger;

enum {
    PYR_BYTES_PER_SLOT = sizeof(pyr_slot) + sizeof(uint8_t),
    PYR_BYTES_PER_BLOCK = PYR_BLOCK_ENTRIES * sizeof(pyr_entry)
};

/* Clear the ledger even if this fails. */
pyr_status pyr_ledger_init(pyr_ledger *ledger, uint64_t capacity, uint64_t block_room,
                           pyr_error *error);
void pyr_ledger_clear(pyr_ledger *ledger);

static inline uint64_t pyr_slot_name(const pyr_slot *slot) {
    return atomic_load_explicit(&slot->name, memory_order_relaxed);
}

/* That of a free slot has more than PYR_DEEPEST_ENTRY moves. */
static inline pyr_entry pyr_first_entry(const pyr_slot *slot) {
    return ~atomic_load_explicit(&slot->first, memory_order_relaxed);
}

static inline size_t pyr_first_depth(const pyr_slot *slot) {
    return pyr_entry_moves(pyr_first_entry(slot));
}

/* Finds the slot of each location's orbit, or else a free one. There must be a free one. */
void pyr_ledger_find(pyr_slot **slots, const pyr_ledger *ledger, const pyr_location *locations,
                     size_t count);

/* Puts an orbit in the ledger, from the slot that was found for it on. False if it is there. */
bool pyr_ledger_add_orbit(const pyr_ledger *ledger, pyr_slot *slot, uint64_t name, pyr_entry first);

static inline pyr_entry_list pyr_list_in(const pyr_ledger *ledger, const pyr_slot *slot) {
    const uint32_t block = atomic_load_explicit(&slot->list, memory_order_acquire);
    const pyr_entry *head = ledger->blocks + (uint64_t)block * PYR_BLOCK_ENTRIES;
    return (pyr_entry_list){.entries = head + 1,
                            .count = pyr_entry_turning(*head),
                            .level = (uint32_t)pyr_entry_moves(*head),
                            .block = block};
}

/* Returns the number that are left without repeats. */
size_t pyr_sort_entries(pyr_entry *entries, size_t count);

/* Adds entries, which are in order of depth, to an orbit's list, and raises its level to this one.
 * PYR_LIMIT if there is no room. */
pyr_status pyr_ledger_add_entries(pyr_ledger *ledger, pyr_slot *slot, const pyr_entry *entries,
                                  size_t count, size_t level, pyr_error *error);

#endif
