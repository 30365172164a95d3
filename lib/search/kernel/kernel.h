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

/* A row of bits that is read a slice at a time, in some order. Those slices are its tiles. */
typedef struct pyr_tiled_row {
    const uint64_t *words; /* aligned as words */
    const uint32_t *order;
} pyr_tiled_row;

/* A group of eight rows has a byte for each column, and so a slice of it holds 32 columns. Those
 * are the slice's places. */
enum {
    PYR_PLACES = sizeof(pyr_slice)
};

static inline size_t pyr_column_in_group(size_t slice, size_t place) {
    return slice / PYR_GROUP * PYR_LANES + place * PYR_GROUP + slice % PYR_GROUP;
}

static inline size_t pyr_slice_of_column(size_t column) {
    return column / PYR_LANES * PYR_GROUP + column % PYR_GROUP;
}

static inline size_t pyr_place_of_column(size_t column) {
    return column % PYR_LANES / PYR_GROUP;
}

/* A permutation of the columns that takes slices of a group to slices. For each slice, it gives the
 * one that is read, and a pick for each place. */
typedef struct pyr_byte_shuffle {
    const uint32_t *sources;
    const uint8_t *picks; /* aligned as slices */
} pyr_byte_shuffle;

/* The pick that fills a place from another. Its top bit is set if they are in different halves. */
static inline uint8_t pyr_pick(size_t place, size_t from) {
    return (uint8_t)(from % 16 | (place / 16 ^ from / 16) << 7);
}

/* Lists of columns lie among words of 64 bits. Making one may write to a few more than it has. */
typedef uint32_t pyr_listed_column __attribute__((may_alias));

enum {
    PYR_LISTING_SLACK = 4
};

typedef struct pyr_shuffled_group {
    const pyr_slice *bytes;
    pyr_byte_shuffle shuffle;
} pyr_shuffled_group;

/* A row of slices, moved so that each is shuffled alike. */
typedef struct pyr_turned_row {
    const pyr_slice *bytes;
    const pyr_slice *ahead;  /* a row to fetch meanwhile */
    const uint16_t *sources; /* by slice: the one that is read */
    _Alignas(32) uint8_t picks[PYR_PLACES];
} pyr_turned_row;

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
     * makes a group of rows into a byte for each column. As it reads them it
     * fetches the rows `ahead` into the cache. */
    void (*rows_to_bytes)(pyr_slice *bytes, const pyr_tiled_row *rows, const uint64_t *const *ahead,
                          size_t tiles);
    /* The second makes the bytes of all the groups into a slice for each column c, and ORs that
     * into columns[targets[c]]. */
    void (*bytes_to_columns)(pyr_slice *columns, const uint32_t *targets,
                             const pyr_slice *const *groups, size_t tiles);
    /* These two undo them. The first leaves the columns zero. The second writes rows that lie one
     * after another, each with its tiles in its own order. */
    void (*columns_to_bytes)(pyr_slice *const *groups, pyr_slice *columns, size_t tiles);
    void (*bytes_to_rows)(pyr_slice *rows, const uint32_t *const *orders, const pyr_slice *bytes,
                          size_t tiles);

    /* ORs some groups into one, each with its columns shuffled. If that one `is_fresh`, what it
     * held is dropped. It fetches as many of the rows `ahead` as there are groups. NULL in a kernel
     * that has no quick way to shuffle bytes. */
    void (*shuffle)(pyr_slice *bytes, bool is_fresh, const pyr_shuffled_group *groups, size_t count,
                    const uint64_t *const *ahead, size_t tiles);

    /* Sets a row to the OR of another and of PYR_GROUP turned ones. */
    void (*spread)(pyr_slice *row, const pyr_slice *given, const pyr_turned_row *turned,
                   size_t slices);

    /* Adds to a row a byte for each column, which is 0 or 255, and leaves the bytes zero. */
    void (*take_marks)(pyr_slice *row, pyr_slice *marks, size_t tiles);
    /* ORs one row into another. Both are aligned as words. */
    void (*include)(uint64_t *into, const uint64_t *cells, size_t tiles);
    void (*include_tiled)(pyr_slice *into, pyr_tiled_row row, size_t tiles);
    /* Sets next = seen | reached, leaves only the new bits in `reached`, and counts them. */
    uint64_t (*merge)(uint64_t *next, const uint64_t *seen, pyr_slice *reached, size_t tiles);
    /* Lists the columns in which two rows differ, and returns their number. */
    size_t (*list_differences)(pyr_listed_column *columns, const uint64_t *a, const uint64_t *b,
                               size_t tiles);
    /* For each 64 words of a row, writes a mask of those that are as in `full`, a mask of the
     * others that are not zero, and then the latter. Returns how many words that is, and may write
     * to three more. */
    size_t (*squeeze)(uint64_t *room, const uint64_t *row, const uint64_t *full, size_t words);
    void (*unsqueeze)(uint64_t *row, const uint64_t *squeezed, const uint64_t *full, size_t words);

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
