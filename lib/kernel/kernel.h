/* The vector kernels, chosen at run time. All of them give the same results, bit for bit.
 *
 * Both engines work on 256 things at once by turning them on their side: a slice holds one bit of
 * each. Permuting the bits of 256 states, or the columns of 256 rows, is then a matter of which
 * slice is read, and the real work is transposing into and out of that form. */
#ifndef PYR_KERNEL_KERNEL_H
#define PYR_KERNEL_KERNEL_H

#include "base/error.h"

enum {
    PYR_LANES = 256,
    PYR_PIECE = 16, /* the most tiles that transpose_or takes in one call */
    PYR_PIECE_SCRATCH = 32 * (8 * PYR_PIECE + 2)
};

/* A key's bit i is the state's bit i, plus the key's bits that lie 1 and these distances lower. */
enum {
    PYR_MIX_NEAR = 5,
    PYR_MIX_FAR = 19,
    PYR_MIX_REACH = 37
};

typedef struct pyr_slice {
    _Alignas(32) uint64_t word[4];
} pyr_slice;

/* Where a state's bits lie among its slices. In a key those below `first` are zero, as are
 * PYR_MIX_REACH more that must come before slice 0. */
typedef struct pyr_shape {
    size_t first;
    size_t end;
    size_t colours; /* to rename in order of first appearance; 0 for no renaming */
} pyr_shape;

/* The transposes leave the lanes in whatever order is cheapest. */
static inline size_t pyr_word_slot(size_t lane) {
    return (lane & 7) << 5 | (lane >> 4 & 7) << 2 | (lane >> 7) << 1 | (lane >> 3 & 1);
}

static inline size_t pyr_word_lane(size_t slot) {
    return slot >> 5 | (slot >> 2 & 7) << 4 | (slot >> 1 & 1) << 7 | (slot & 1) << 3;
}

static inline size_t pyr_byte_slot(size_t lane) {
    return (lane & 7) << 5 | lane >> 3;
}

/* 256 rows of bits, each `tiles` slices long. */
typedef struct pyr_band {
    const pyr_slice *rows[PYR_LANES];
    size_t tiles;
} pyr_band;

/* Rows to bring into the cache, each from end to end, at the pace of the work in hand. */
typedef struct pyr_lookahead {
    const pyr_slice *const *rows; /* not yet begun */
    size_t count;
    size_t row_bytes;
    const char *row; /* begun */
    size_t fetched;  /* of its bytes */
} pyr_lookahead;

typedef struct pyr_kernel {
    const char *name;

    /* Between 64 slices and 256 words. Both are aligned as slices, as are the bytes below. */
    void (*to_words)(uint64_t *words, const pyr_slice *slices);
    void (*from_words)(pyr_slice *slices, const uint64_t *words);
    /* Between 8 slices and 256 bytes, in either direction. */
    void (*flip_bytes)(void *result, const void *given);

    /* result[i] = states[from[i]] */
    void (*move)(pyr_slice *result, const pyr_slice *states, const uint16_t *from,
                 const pyr_shape *shape);
    /* The keys of the states that `move` would give. */
    void (*move_to_keys)(pyr_slice *keys, const pyr_slice *states, const uint16_t *from,
                         const pyr_shape *shape);
    void (*keys_to_states)(pyr_slice *states, const pyr_slice *keys, const pyr_shape *shape);
    /* Marks the lanes whose number, given as `bits` slices from the lowest, is in [first, last]. */
    void (*select)(pyr_slice *mask, const pyr_slice *number, size_t bits, size_t first,
                   size_t last);

    /* ORs column c of the band, as one slice, into result[targets[c]]. Meanwhile fetches as
     * many bytes ahead as it reads. */
    void (*transpose_or)(pyr_slice *result, const uint32_t *targets, const pyr_band *band,
                         pyr_lookahead *ahead, pyr_slice *scratch);
    /* Sets next = seen | reached, leaves only the new bits in `reached`, and counts them. */
    uint64_t (*merge)(pyr_slice *next, const pyr_slice *seen, pyr_slice *reached, size_t count);
} pyr_kernel;

/* `name` is "portable" or "avx2"; NULL or "" takes the best that this processor has. */
pyr_status pyr_kernel_choose(const pyr_kernel **kernel, const char *name, pyr_error *error);

extern const pyr_kernel pyr_kernel_portable;
#ifdef __x86_64__
extern const pyr_kernel pyr_kernel_avx2;
#endif

#endif
