/* The members of the target's side, to be found by the hashes of their turn orbits.
 *
 * A hash chooses a cell. The cell is a small Bloom filter of its members, which turns away nearly
 * every other hash after one read from memory. It also says where their entries begin. An entry is
 * the member's number and 16 more bits of its hash. Any number of members may share a hash, as all
 * those of one orbit do. */
#ifndef PYR_SOLVE_ORBITS_ORBIT_TABLE_H
#define PYR_SOLVE_ORBITS_ORBIT_TABLE_H

#include "base/resources.h"
#include "solve/orbits/side.h"

enum {
    PYR_KEPT_BITS = 28, /* of a hash, after those that choose its partition */
    PYR_ENTRY_BYTES = 6,
    PYR_TAG_BITS = 16
};

typedef struct pyr_orbit_cell {
    uint32_t filter[3]; /* a member sets one bit in each */
    uint32_t first_entry;
} pyr_orbit_cell;

/* A zeroed table is absent. */
typedef struct pyr_orbit_table {
    pyr_side side;
    pyr_list tails; /* all of the side's */
    unsigned partition_bits;
    uint64_t cells_per_partition;
    pyr_orbit_cell *cells; /* and one more, where the entries end */
    uint8_t *entries;
    pyr_pool pool;
} pyr_orbit_table;

/* What a table takes besides its side, while it is built. Infinite if its members are too many to
 * be numbered. */
double pyr_orbit_table_bytes(const pyr_side *side, size_t threads);

/* Takes the side over. Clear the table even if this fails. */
pyr_status pyr_orbit_table_init(pyr_orbit_table *table, pyr_side *side,
                                const pyr_piece_hashes *hashes, const pyr_resources *resources,
                                pyr_error *error);
void pyr_orbit_table_clear(pyr_orbit_table *table);

/* ---- Looking up. The steps are apart so that a caller can fetch the memory for each ahead. ----
 */

/* All that the table knows of a hash. */
static inline uint64_t pyr_orbit_key(const pyr_orbit_table *table, uint64_t hash) {
    return hash >> (64 - PYR_KEPT_BITS - table->partition_bits);
}

static inline pyr_orbit_cell *pyr_orbit_cell_of(const pyr_orbit_table *table, uint64_t key) {
    return table->cells + (key * table->cells_per_partition >> PYR_KEPT_BITS);
}

static inline uint32_t pyr_orbit_tag(uint64_t key) {
    return (uint32_t)(key * 0x9e3779b97f4a7c15U >> (64 - PYR_TAG_BITS));
}

static inline bool pyr_orbit_cell_may_hold(const pyr_orbit_cell *cell, uint32_t tag) {
    return cell->filter[0] >> (tag & 31) & cell->filter[1] >> (tag >> 5 & 31) &
           cell->filter[2] >> (tag >> 10 & 31) & 1;
}

static inline const uint8_t *pyr_orbit_entry(const pyr_orbit_table *table, size_t index) {
    return table->entries + index * PYR_ENTRY_BYTES;
}

static inline uint32_t pyr_entry_tag(const uint8_t *entry) {
    uint16_t tag;
    memcpy(&tag, entry, sizeof tag);
    return tag;
}

/* A member's number counts bundles, then tails, then lanes. */
static inline pyr_side_member pyr_entry_member(const pyr_orbit_table *table, const uint8_t *entry) {
    const pyr_side *side = &table->side;
    uint32_t number;
    memcpy(&number, entry + PYR_TAG_BITS / 8, sizeof number);
    const uint32_t row = number / PYR_LANES;
    const uint32_t tails = (uint32_t)side->tails;
    const pyr_bundle *bundle = (const pyr_bundle *)side->bundles.items + row / tails;
    return (pyr_side_member){.stem = &bundle->stems[number % PYR_LANES],
                             .tail = (const pyr_tail *)table->tails.items + row % tails};
}

#endif
