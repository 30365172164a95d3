/* A table's descriptor says all that is needed to read it, besides its problem. It is stored as
 * JSON:
 *
 *     version    2, or 3 if the table is reduced. A reader refuses a later one.
 *     encoding   "keys", "matrix-mod3" or "matrix-depth"
 *     key        for keys: its "fields" are "stickers" or "pieces", it has so many "bits", and
 *                "renamed" says whether colours are renamed first (key.h)
 *     reduced    for keys that are only the representatives of symmetry classes: the "symmetries"
 *                (symmetry/symmetries.h), and the number of "representatives" at each depth
 *     split      for a matrix: its "kind" is "stickers", "twists" or "cosets", "in_rows" has a 1 or
 *                a 0 for each sticker, and so many colours are "merged" (split.h)
 *
 * Version 1 is just the name of the encoding. The header of a matrix then gives the split. */
#ifndef PYR_SEARCH_TABLE_DESCRIPTOR_H
#define PYR_SEARCH_TABLE_DESCRIPTOR_H

#include "search/table/key.h"
#include "search/table/split.h"

typedef enum pyr_encoding {
    /* Two parts for each depth: the index and the segments of its keys (keyset.h). */
    PYR_KEYS,
    /* The parts of a matrix (matrix.h), then bit planes that give each cell a code, low bit first.
     * Code 0 is a cell that was not reached. Otherwise it is 1 + the depth mod 3, which is enough
     * when at most one move cannot be undone ... */
    PYR_MATRIX_MOD3,
    /* ... or 1 + the depth. */
    PYR_MATRIX_DEPTH
} pyr_encoding;

typedef struct pyr_descriptor {
    pyr_encoding encoding;
    pyr_split split; /* of a matrix; its sizes are not set when it has been read */
    /* Both are NULL unless the table is reduced. */
    const pyr_symmetries *symmetries;
    const uint64_t *representatives; /* by depth */
} pyr_descriptor;

const char *pyr_encoding_name(pyr_encoding encoding);

/* `depth` is the table's, here and below. */
void pyr_descriptor_write(pyr_text *text, const pyr_descriptor *descriptor, size_t depth,
                          const pyr_codec *codec);

/* A descriptor as it is stored. */
typedef struct pyr_stored_descriptor {
    const char *json; /* NULL in version 1, which has the next two instead */
    const char *encoding;
    const pyr_source *first_part;
    size_t depth;
} pyr_stored_descriptor;

/* The descriptor lasts as long as the pool and the codec's problem.
 * PYR_INCOMPATIBLE if this version cannot read such a table, or if the codec makes other keys. */
pyr_status pyr_descriptor_read(pyr_descriptor *descriptor, pyr_pool *pool,
                               const pyr_stored_descriptor *stored, const pyr_codec *codec,
                               pyr_error *error);

#endif
