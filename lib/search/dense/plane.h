/* One bit for each cell of a matrix: in memory, or else in a scratch file with a checksum for each
 * row. Different rows may be used from different threads. */
#ifndef PYR_SEARCH_DENSE_PLANE_H
#define PYR_SEARCH_DENSE_PLANE_H

#include "base/tape.h"
#include "search/kernel/kernel.h"

/* A zeroed plane is closed. An open one must not be moved. */
typedef struct pyr_plane {
    size_t tiles; /* slices in a row */
    pyr_slice *memory;
    pyr_tape tape;
    pyr_source source; /* the rows, one after another */
} pyr_plane;

/* It starts with no bit set. `folder` is NULL for a plane in memory. */
pyr_status pyr_plane_open(pyr_plane *plane, size_t rows, size_t tiles, const char *folder,
                          pyr_error *error);
void pyr_plane_close(pyr_plane *plane);

/* Where a row can be written before it is kept. `room` has one slice more than a row. */
static inline pyr_slice *pyr_plane_place(const pyr_plane *plane, size_t index, pyr_slice *room) {
    return plane->memory != NULL ? plane->memory + index * plane->tiles : room;
}

pyr_status pyr_plane_read(pyr_slice *room, const pyr_plane *plane, size_t index, pyr_error *error);
pyr_status pyr_plane_write(const pyr_plane *plane, size_t index, pyr_slice *room, pyr_error *error);

/* The same place, with the row in it. */
static inline pyr_status pyr_plane_fetch(pyr_slice **row, const pyr_plane *plane, size_t index,
                                         pyr_slice *room, pyr_error *error) {
    *row = pyr_plane_place(plane, index, room);
    return plane->memory != NULL ? PYR_OK : pyr_plane_read(room, plane, index, error);
}

/* Makes a change at that place last. */
static inline pyr_status pyr_plane_keep(const pyr_plane *plane, size_t index, pyr_slice *row,
                                        pyr_error *error) {
    return plane->memory != NULL ? PYR_OK : pyr_plane_write(plane, index, row, error);
}

#endif
