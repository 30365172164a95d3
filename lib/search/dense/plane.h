/* One bit for each cell of some rows: in memory, or else in a scratch file, with a checksum for
 * each row. Different rows may be used from different threads. */
#ifndef PYR_SEARCH_DENSE_PLANE_H
#define PYR_SEARCH_DENSE_PLANE_H

#include "base/spill.h"

/* A zeroed plane is closed. An open one must not be moved. */
typedef struct pyr_plane {
    size_t row_words;
    uint64_t *memory;
    pyr_spill file;
    uint32_t *checksums;
    uint32_t blank_checksum;
    pyr_source source; /* the rows, one after another */
    pyr_pool pool;
} pyr_plane;

/* It starts with no bit set. `folder` is NULL for a plane in memory. */
pyr_status pyr_plane_open(pyr_plane *plane, size_t rows, size_t row_words, const char *folder,
                          pyr_error *error);
void pyr_plane_close(pyr_plane *plane);

/* Some consecutive rows, to be read or changed. */
typedef struct pyr_strip {
    size_t first;
    size_t count;
    uint64_t *words;
} pyr_strip;

/* The strip's words are at first a buffer with room for its rows. They are read into that, or else
 * it is pointed at the plane's own memory. */
pyr_status pyr_plane_fetch(pyr_strip *strip, const pyr_plane *plane, pyr_error *error);

/* Makes these the plane's rows, whether or not they were fetched. */
pyr_status pyr_plane_store(const pyr_plane *plane, const pyr_strip *strip, pyr_error *error);

#endif
