/* Looking depths up in a table of any encoding. For one thread. */
#ifndef PYR_SEARCH_TABLE_READER_H
#define PYR_SEARCH_TABLE_READER_H

#include "search/table/table.h"

#define PYR_NO_DEPTH SIZE_MAX

typedef struct pyr_reader {
    const pyr_codec *codec;
    const pyr_table *table;
    pyr_locator locator;
    pyr_keyset_buffers buffers;
    pyr_map recent;    /* key -> 1 + a place in the next list */
    pyr_list readings; /* what a matrix that is not in memory has said */
    /* In a table of residues, a depth is found by walking down. The depths of the cells on the way
     * are remembered, so that the next walk can stop where it meets one. */
    struct pyr_known_depth *known; /* NULL until it is needed */
    pyr_list walk;                 /* of the numbers of cells */
    pyr_list neighbours;           /* of the step in hand */
    pyr_pool pool;
} pyr_reader;

/* Clear the reader even if this fails. A zeroed reader may be cleared too. */
pyr_status pyr_reader_init(pyr_reader *reader, const pyr_codec *codec, const pyr_table *table,
                           pyr_error *error);
void pyr_reader_clear(pyr_reader *reader);

/* PYR_NO_DEPTH for a colouring that the table does not hold. Its depth must be known to be at least
 * `least`, which saves looking in the layers before. */
pyr_status pyr_reader_depth(size_t *depth, pyr_reader *reader, const pyr_colour *colouring,
                            size_t least, pyr_error *error);

/* A state in the form that is quickest to follow through the table: its cell if the matrix is in
 * memory, and otherwise its colouring. Only the first pyr_node_bytes are used. */
typedef union pyr_node {
    pyr_cell cell;
    pyr_colour colouring[PYR_MAX_POINTS];
} pyr_node;

size_t pyr_node_bytes(const pyr_codec *codec, const pyr_table *table);

pyr_status pyr_reader_enter(pyr_node *node, pyr_reader *reader, const pyr_colour *colouring,
                            pyr_error *error);

/* Applies a move toward the target, to a node that the table holds. */
void pyr_reader_move(pyr_node *next, const pyr_reader *reader, const pyr_node *node, size_t move);

pyr_status pyr_neighbour_list(pyr_list *neighbours, const pyr_reader *reader, pyr_error *error);

/* Fills a list from pyr_neighbour_list with a node for each move, and starts to fetch their codes.
 */
void pyr_reader_expand(pyr_list *neighbours, const pyr_reader *reader, const pyr_node *node);

/* Gives such a node a name of so many words, which no other class has. */
size_t pyr_name_words(const pyr_codec *codec, const pyr_table *table);
void pyr_reader_name(uint64_t *name, const pyr_reader *reader, const pyr_node *node);

/* Whether a node that is known to be no nearer than `depth` is exactly there. `close` promises
 * that it is also at most two moves further. */
pyr_status pyr_reader_is_at(bool *there, pyr_reader *reader, const pyr_node *node, size_t depth,
                            bool close, pyr_error *error);

/* What a matrix says of a node (table.h). */
pyr_status pyr_reader_code(uint64_t *code, pyr_reader *reader, const pyr_node *node,
                           pyr_error *error);

pyr_status pyr_no_way_down(pyr_error *error);

/* A matrix that holds depths mod 3 does not show its layers. But each class has one move by which a
 * reader leaves it on the way down, and those moves make a tree for each goal. A walk
 * goes through those trees depth first, so it needs no record of where it has been. This is the
 * reverse search of Avis and Fukuda. It takes no memory to speak of, and is slow: it passes every
 * class of a lesser depth, and asks the table about all of its neighbours. */
typedef struct pyr_walk {
    pyr_reader *reader;
    const pyr_hooks *hooks;
    size_t wanted;    /* the depth of the layer */
    size_t roots;     /* that have been begun */
    size_t height;    /* the classes on the path from the root */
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
