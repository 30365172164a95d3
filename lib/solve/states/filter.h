/* A blocked Bloom filter (Putze, Sanders and Singler, 2007) over one layer of keys. A key's leading
 * bits choose a cache line, and it sets one bit in each of the line's eight words, so a probe costs
 * one read from memory. */
#ifndef PYR_SOLVE_STATES_FILTER_H
#define PYR_SOLVE_STATES_FILTER_H

#include "base/resources.h"
#include "search/table/keyset.h"

/* A zeroed filter is absent. */
typedef struct pyr_filter {
    uint64_t *lines;
    unsigned shift; /* from a key's head to its line */
    pyr_pool pool;
} pyr_filter;

/* The least memory worth giving a filter of `count` keys. */
double pyr_filter_least_bytes(double count);

/* Takes up to `bytes`. Clear the filter even if this fails. */
pyr_status pyr_filter_init(pyr_filter *filter, const pyr_keyset *keys, uint64_t count, double bytes,
                           const pyr_resources *resources, pyr_error *error);
void pyr_filter_clear(pyr_filter *filter);
double pyr_filter_bytes(const pyr_filter *filter);

static inline uint64_t *pyr_filter_line(const pyr_filter *filter, uint64_t head) {
    return filter->lines + 8 * (head >> filter->shift);
}

/* Which bit of its line's `word` a key sets. */
static inline unsigned pyr_filter_bit(uint64_t head, unsigned word) {
    return head * 0x9e3779b97f4a7c15U >> (58 - 6 * word) & 63;
}

static inline bool pyr_filter_passes(const pyr_filter *filter, uint64_t head) {
    const uint64_t *line = pyr_filter_line(filter, head);
    /* Four bits reject nearly everything, with a branch that is nearly always predicted. */
    uint64_t all = line[0] >> pyr_filter_bit(head, 0) & line[1] >> pyr_filter_bit(head, 1) &
                   line[2] >> pyr_filter_bit(head, 2) & line[3] >> pyr_filter_bit(head, 3) & 1;
    for (unsigned word = 4; all != 0 && word < 8; word++)
        all &= line[word] >> pyr_filter_bit(head, word);
    return all != 0;
}

#endif
