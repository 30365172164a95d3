/* Looking depths up in a table of any encoding. For one thread. */
#ifndef PYR_SEARCH_READER_H
#define PYR_SEARCH_READER_H

#include "search/keyset.h"
#include "search/matrix.h"
#include "search/table.h"

#define PYR_NO_DEPTH SIZE_MAX

typedef struct pyr_reader {
    const pyr_codec *codec;
    const pyr_table *table;
    pyr_locator locator;
    pyr_keyset_room room;
} pyr_reader;

/* Clear the reader even if this fails. A zeroed reader may be cleared too. */
pyr_status pyr_reader_init(pyr_reader *reader, const pyr_codec *codec, const pyr_table *table,
                           pyr_error *error);
void pyr_reader_clear(pyr_reader *reader);

/* PYR_NO_DEPTH for a colouring that the table does not hold. */
pyr_status pyr_reader_depth(size_t *depth, pyr_reader *reader, const pyr_colour *colouring,
                            pyr_error *error);

/* The same for a colouring that is known to be no nearer than `depth`, and cheaper: is it exactly
 * there? `close` promises that it is also at most two moves further. */
pyr_status pyr_reader_is_at(bool *there, pyr_reader *reader, const pyr_colour *colouring,
                            size_t depth, bool close, pyr_error *error);

/* One layer of a table whose encoding is PYR_KEYS. */
pyr_status pyr_table_layer(pyr_keyset *keys, const pyr_codec *codec, const pyr_table *table,
                           size_t depth, pyr_error *error);

pyr_status pyr_no_way_down(pyr_error *error);

#endif
