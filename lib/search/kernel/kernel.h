/* The vector kernels, chosen at run time. All of them give the same results, bit for bit.
 *
 * They are bit-sliced (Biham, 1997). Both engines work on 256 things at once by turning them on
 * their side: a slice holds one bit of each. Permuting the bits of 256 states, or the columns of
 * 256 rows, is then a matter of which slice is read, and the real work is transposing into and out
 * of that form. */
#ifndef PYR_SEARCH_KERNEL_KERNEL_H
#define PYR_SEARCH_KERNEL_KERNEL_H

#include "pyramid.h"

enum {
    PYR_LANES = 256,
    PYR_GROUP = 8, /* rows, whose bits in one column make a byte */
    PYR_GROUPS = PYR_LANES / PYR_GROUP,
    PYR_SLICE_WORDS = 4
};

/* A key's bit i is the state's bit i, plus the key's bits that lie 1 and these distances lower. */
enum {
    PYR_MIX_NEAR = 5,
    PYR_MIX_FAR = 19,
    PYR_MIX_REACH = 37
};

typedef struct pyr_slice {
    _Alignas(32) uint64_t word[PYR_SLICE_WORDS];
} pyr_slice;

static inline const uint64_t *pyr_words_of(const pyr_slice *slices) {
    return (const uint64_t *)slices;
}

/* The number of one of a state's bits, and so of its slice. */
typedef uint32_t pyr_bit;

/* Where a state's bits lie among its slices. In a key those below `first` are zero, as are
 * PYR_MIX_REACH more that must come before slice 0. */
typedef struct pyr_shape {
    size_t first;
    size_t end;
    size_t colours; /* to rename in order of first appearance; 0 for no renaming */
} pyr_shape;

typedef struct pyr_gates {
    size_t count;
    const uint32_t *starts;
    const uint32_t *inputs;
} pyr_gates;

/* The colour of one of the pyramid's triangles, in each lane. */
typedef struct pyr_colour_lanes {
    _Alignas(32) uint8_t colour[PYR_LANES];
} pyr_colour_lanes;

enum {
    PYR_VIEW_BITS = 14
};

/* The tables of solve/orbits/layout.c. A piece's code has two bits for each side, from the lowest.
 * Its word holds a hash of PYR_VIEW_BITS bits for each of the four colours, and then a byte. */
typedef struct pyr_piece_hashes {
    uint64_t of_corner[1 << 12];
    uint64_t of_two_edges[1 << 8];
    uint64_t of_last_byte[1 << 8]; /* of the sum of all the words */
} pyr_piece_hashes;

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

typedef struct pyr_kernel {
    const char *name;

    /* Between 64 slices and 256 words. Both are aligned as slices, as are the bytes below. */
    void (*to_words)(uint64_t *words, const pyr_slice *slices);
    void (*from_words)(pyr_slice *slices, const uint64_t *words);
    /* Between 8 slices and 256 bytes, in either direction. */
    void (*flip_bytes)(void *result, const void *given);

    /* result[i] = states[from[i]] */
    void (*move)(pyr_slice *result, const pyr_slice *states, const pyr_bit *from,
                 const pyr_shape *shape);
    /* The same, with the colours then renamed if the shape says so. */
    void (*move_to_classes)(pyr_slice *result, const pyr_slice *states, const pyr_bit *from,
                            const pyr_shape *shape);
    /* The keys of those classes. */
    void (*move_to_keys)(pyr_slice *keys, const pyr_slice *states, const pyr_bit *from,
                         const pyr_shape *shape);
    void (*keys_to_states)(pyr_slice *states, const pyr_slice *keys, const pyr_shape *shape);
    /* Marks the lanes whose number, given as `bits` slices from the lowest, is in [first, last]. */
    void (*select)(pyr_slice *mask, const pyr_slice *number, size_t bits, size_t first,
                   size_t last);

    /* Works out a row of gates. Gate i is the OR of the wires that `inputs` lists from starts[i] to
     * starts[i + 1], and then XOR `flip`. */
    void (*gates)(pyr_slice *result, const pyr_slice *wires, const pyr_gates *gates, uint64_t flip);
    /* Takes the states that `move` would give into those lanes of `least` where they are less. The
     * bits are compared as `order` lists them, from shape->first on. `tied` marks the lanes whose
     * least has come more than once. */
    void (*keep_least)(pyr_slice *least, pyr_slice *tied, const pyr_slice *states,
                       const pyr_bit *from, const pyr_bit *order, const pyr_shape *shape);
    /* Unmarks the lanes in which `count` slices differ from as many others. */
    void (*keep_equal)(pyr_slice *mask, const pyr_slice *a, const pyr_slice *b, size_t count);

    /* Rows of bits, each `tiles` slices long, are turned on their side in two steps. The first
     * makes a group of rows into a byte for each column. Those rows need only be aligned as words.
     * As it reads them it fetches the rows `ahead` into the cache. */
    void (*rows_to_bytes)(pyr_slice *bytes, const uint64_t *const *rows,
                          const uint64_t *const *ahead, size_t tiles);
    /* The second makes the bytes of all the groups into a slice for each column c, and ORs that
     * into columns[targets[c]]. */
    void (*bytes_to_columns)(pyr_slice *columns, const uint32_t *targets,
                             const pyr_slice *const *groups, size_t tiles);
    /* These two undo them. The first leaves the columns zero. */
    void (*columns_to_bytes)(pyr_slice *const *groups, pyr_slice *columns, size_t tiles);
    void (*bytes_to_rows)(pyr_slice *const *rows, const pyr_slice *bytes, size_t tiles);

    /* Makes a row from a byte for each column, which is 0 or 255, and leaves the bytes zero. */
    void (*take_marks)(pyr_slice *row, pyr_slice *marks, size_t tiles);
    /* ORs one row into another. Both are aligned as words. */
    void (*include)(uint64_t *into, const uint64_t *cells, size_t tiles);
    /* Sets next = seen | reached, leaves only the new bits in `reached`, and counts them. */
    uint64_t (*merge)(pyr_slice *next, const uint64_t *seen, pyr_slice *reached, size_t tiles);

    /* Hashes the turn orbits of the first `count` lanes, after a move that pulls by `from`. The
     * triangles are in the order of solve/orbits/layout.h. Only the high bits of a hash are well
     * mixed. Unless `ahead` is NULL, it has an address for each lane, which is fetched meanwhile.
     */
    void (*hash_orbits)(uint64_t *hashes, const pyr_colour_lanes *triangles, size_t count,
                        const uint16_t *from, const pyr_piece_hashes *pieces,
                        const void *const *ahead);
} pyr_kernel;

/* `name` is "portable" or "avx2"; NULL or "" takes the best that this processor has. */
pyr_status pyr_kernel_choose(const pyr_kernel **kernel, const char *name, pyr_error *error);

extern const pyr_kernel pyr_kernel_portable;
#ifdef __x86_64__
extern const pyr_kernel pyr_kernel_avx2;
#endif

#endif
