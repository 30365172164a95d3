/* Listing the states of a stored layer, a few at a time.
 *
 * Each function here replaces what a list holds with one colouring of each of the next few classes.
 * It leaves the list empty only when the layer has no more. */
#ifndef PYR_SEARCH_TABLE_LISTING_H
#define PYR_SEARCH_TABLE_LISTING_H

#include "search/table/reader.h"

static inline pyr_list pyr_colouring_list(const pyr_problem *problem) {
    return pyr_list_of(problem->stickers * sizeof(pyr_colour));
}

/* Decodes the keys of a set, in order. If `symmetries` is not NULL, each is a representative and
 * comes with its other images. *bookmark starts at 0. */
pyr_status pyr_keyset_list(pyr_list *colourings, uint64_t *bookmark, const pyr_keyset *keys,
                           const pyr_codec *codec, const pyr_symmetries *symmetries,
                           pyr_keyset_buffers *buffers, pyr_error *error);

/* A matrix that holds depths mod 3 does not show its layers. But each class has one move by which a
 * reader leaves it on the way down, and those moves make a tree with the target at its root. A walk
 * goes through that tree depth first, so it needs no record of where it has been. This is the
 * reverse search of Avis and Fukuda. It takes no memory to speak of, and is slow: it passes every
 * class of a lesser depth, and asks the table about all of its neighbours. */
typedef struct pyr_walk {
    pyr_reader *reader;
    const pyr_hooks *hooks;
    size_t wanted;    /* the depth of the layer */
    size_t height;    /* the classes on the path from the root; 0 when the walk is over */
    pyr_colour *path; /* a colouring for each of them */
    size_t *tried;    /* and how many of the moves that lead to it have been tried */
    pyr_pool pool;
} pyr_walk;

/* Clear the walk even if this fails. A zeroed walk may be cleared too. */
pyr_status pyr_walk_init(pyr_walk *walk, pyr_reader *reader, size_t depth, const pyr_hooks *hooks,
                         pyr_error *error);
pyr_status pyr_walk_list(pyr_list *colourings, pyr_walk *walk, pyr_error *error);
void pyr_walk_clear(pyr_walk *walk);

#endif
