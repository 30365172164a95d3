/* One bit for each cell of a matrix: in memory, or else in a scratch file with a checksum for each
 * row. Different rows may be used from different threads. */
#ifndef PYR_ENGINE_DENSE_PLANE_H
#define PYR_ENGINE_DENSE_PLANE_H

#include "base/spill.h"
#include "kernel/kernel.h"

/* A zeroed plane is closed. An open one must not be moved. */
typedef struct pyr_plane {
    size_t tiles; /* slices in a row */
    pyr_slice *memory;
    pyr_spill spill;
    pyr_source source; /* the rows, one after another */
} pyr_plane;

/* It starts with no bit set. `folder` is NULL for a plane in memory. */
pyr_status pyr_plane_open(pyr_plane *plane, size_t rows, size_t tiles, const char *folder,
                          pyr_error *error);
void pyr_plane_close(pyr_plane *plane);

/* Where a row can be written before it is kept. `buffer` has one slice more than a row. */
static inline pyr_slice *pyr_plane_place(const pyr_plane *plane, size_t index, pyr_slice *buffer) {
    return plane->memory != NULL ? plane->memory + index * plane->tiles : buffer;
}

pyr_status pyr_plane_read(pyr_slice *buffer, const pyr_plane *plane, size_t index,
                          pyr_error *error);
pyr_status pyr_plane_write(const pyr_plane *plane, size_t index, pyr_slice *buffer,
                           pyr_error *error);

/* The same place, with the row in it. */
static inline pyr_status pyr_plane_fetch(pyr_slice **row, const pyr_plane *plane, size_t index,
                                         pyr_slice *buffer, pyr_error *error) {
    *row = pyr_plane_place(plane, index, buffer);
    return plane->memory != NULL ? PYR_OK : pyr_plane_read(buffer, plane, index, error);
}

/* Writes the row back, if the plane is in a file. */
static inline pyr_status pyr_plane_write_back(const pyr_plane *plane, size_t index, pyr_slice *row,
                                              pyr_error *error) {
    return plane->memory != NULL ? PYR_OK : pyr_plane_write(plane, index, row, error);
}

#endif
