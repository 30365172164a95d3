/* Numbering the rows or the columns of a matrix, by breadth-first search from the target's. */
#ifndef PYR_SEARCH_TABLE_NUMBERING_H
#define PYR_SEARCH_TABLE_NUMBERING_H

#include "base/resources.h"
#include "puzzle/problem.h"

enum {
    PYR_MAX_HALF_WORDS = PYR_MAX_POINTS / (64 / PYR_POINT_BITS) /* in the key of a half */
};

enum {
    PYR_NUMBERING_THREADS = 4 /* more would only wait for their turn */
};

/* Where a move toward the target takes a row, or a column of panel 0. */
typedef struct pyr_link {
    uint32_t to;       /* a row, or a place in a panel */
    uint32_t renaming; /* named by the panel, or the coset's column, that it takes the first to */
} pyr_link;

/* Some of a colouring's stickers, packed as the key of a map. */
size_t pyr_half_words(const pyr_action *action, size_t degree);
void pyr_half_pack(uint64_t *key, const pyr_action *action, const pyr_colour *half, size_t degree);

/* The values in those maps. */
static inline uint64_t pyr_entry_of(size_t number, uint32_t extra) {
    return 1 + number + ((uint64_t)extra << 32);
}

static inline uint32_t pyr_entry_number(uint64_t entry) {
    return (uint32_t)(entry - 1);
}

static inline uint32_t pyr_entry_extra(uint64_t entry) {
    return (uint32_t)(entry >> 32);
}

typedef struct pyr_neighbour {
    pyr_colour *colouring;
    uint64_t *key;
    uint32_t normaliser;
} pyr_neighbour;

typedef struct pyr_numbering pyr_numbering;

/* The caller sets the first five members. */
struct pyr_numbering {
    void (*make_key)(pyr_neighbour *next, const pyr_numbering *half); /* on any thread */
    /* Finds the neighbour's number, or adds it. Called in a fixed order. */
    pyr_status (*find)(pyr_link *found, pyr_numbering *half, const pyr_neighbour *next,
                       pyr_error *error);
    void *context;
    pyr_map *map;
    size_t capacity;

    pyr_action action; /* its generators are the moves toward the target */
    pyr_colour *colourings;
    size_t count;
    pyr_link *links; /* by number, then move */
    pyr_map slots;   /* a copy for prefetching; the map has its full size from the start */
    size_t wave_first;
    size_t wave_end;
    pyr_neighbour *neighbours;
};

/* Numbers colourings of the stickers in `keep`. The map gets room for `keys`. */
pyr_status pyr_numbering_init(pyr_numbering *half, pyr_pool *pool, const pyr_problem *problem,
                              const bool *keep, size_t keys, pyr_error *error);
pyr_status pyr_numbering_add(pyr_numbering *half, const pyr_colour *colouring, pyr_error *error);
pyr_status pyr_numbering_run(pyr_numbering *half, pyr_pool *pool, const pyr_resources *resources,
                             pyr_error *error);

#endif
