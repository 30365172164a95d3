/* A sorted set of keys, packed. It is the same in memory, in a scratch file and in the database.
 *
 * The leading bits of a key choose its segment, and an index holds the offset of every segment
 * and of the end. A segment that is not empty holds, in the manner of Elias and Fano:
 *
 *     count and checksum, 4 bytes each
 *     each key without its first few bytes
 *     those bytes in unary: key i sets bit i + (its first bytes, less the segment's number)
 *
 * Keys travel as records: their words without the first byte, which the segment implies. */
#ifndef PYR_SEARCH_TABLE_KEYSET_H
#define PYR_SEARCH_TABLE_KEYSET_H

#include "search/table/key.h"

enum {
    PYR_MIN_SEGMENT_BITS = 9,
    PYR_MAX_SEGMENT_BITS = 32
};

typedef struct pyr_packing {
    size_t words;
    unsigned bytes; /* that can be nonzero among a key's first nine */
    unsigned segment_bits;
} pyr_packing;

/* A packing that suits up to `count` keys. */
pyr_packing pyr_packing_for(const pyr_codec *codec, double count);

/* The bytes of an index, and an upper bound on the bytes of the segments of `count` keys. */
uint64_t pyr_packing_index_bytes(const pyr_packing *packing);
double pyr_packing_bytes(const pyr_packing *packing, double count);

/* Appends to `bytes` the segment of `count` sorted records. */
pyr_status pyr_segment_pack(pyr_list *bytes, const pyr_packing *packing, const uint64_t *records,
                            size_t count, pyr_error *error);

/* Turns the sizes of the segments, which follow a zero, into an index. */
void pyr_index_from_sizes(uint64_t *index, uint64_t bytes);

typedef struct pyr_keyset {
    pyr_packing packing;
    const pyr_source *index;
    const pyr_source *segments;
} pyr_keyset;

pyr_status pyr_keyset_open(pyr_keyset *set, const pyr_codec *codec, const pyr_source *index,
                           const pyr_source *segments, pyr_error *error);

/* Buffers to read into, for one thread. */
typedef struct pyr_keyset_buffers {
    pyr_list index;
    pyr_list segments;
    pyr_list records;
} pyr_keyset_buffers;

pyr_keyset_buffers pyr_keyset_buffers_empty(void);
void pyr_keyset_buffers_clear(pyr_keyset_buffers *buffers);

/* The keys whose leading `bits` bits are `number`. */
typedef struct pyr_prefix {
    unsigned bits;
    uint64_t number;
} pyr_prefix;

/* The first byte of those keys. The prefix must be at least that long. */
static inline uint64_t pyr_prefix_top(pyr_prefix prefix) {
    return prefix.number >> (prefix.bits - PYR_TOP_BITS);
}

typedef struct pyr_key_visitor {
    pyr_status (*visit)(void *context, uint64_t top, const uint64_t *records, size_t count,
                        pyr_error *error);
    void *context;
} pyr_key_visitor;

/* Visits the keys that have a prefix, in order, some hundreds at a time. */
pyr_status pyr_keyset_scan(const pyr_keyset *set, pyr_prefix prefix, const pyr_key_visitor *visitor,
                           pyr_keyset_buffers *buffers, pyr_error *error);

/* The length of prefix that cuts the set into pieces worth a thread's while. */
unsigned pyr_keyset_task_bits(const pyr_keyset *set);

pyr_status pyr_keyset_contains(bool *found, const pyr_keyset *set, const uint64_t *key,
                               pyr_keyset_buffers *buffers, pyr_error *error);

static inline pyr_list pyr_colouring_list(const pyr_problem *problem) {
    return pyr_list_of(problem->stickers * sizeof(pyr_colour));
}

/* Decodes the keys of a set, in order. If `symmetries` is not NULL, each is a representative and
 * comes with its other images. *bookmark starts at 0. */
pyr_status pyr_keyset_list(pyr_list *colourings, uint64_t *bookmark, const pyr_keyset *keys,
                           const pyr_codec *codec, const pyr_symmetries *symmetries,
                           pyr_keyset_buffers *buffers, pyr_error *error);

#endif
