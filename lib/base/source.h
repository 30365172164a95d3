/* Bytes to read at any offset, wherever they are: in memory, in a file or in a database. */
#ifndef PYR_BASE_SOURCE_H
#define PYR_BASE_SOURCE_H

#include "base/memory.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "stored words are little-endian");

typedef struct pyr_source {
    uint64_t size;
    const void *data; /* the bytes, if they are in memory; otherwise `read` fetches them */
    /* Safe to call from several threads, unless `caller_only`. */
    pyr_status (*read)(void *context, void *buffer, uint64_t offset, size_t size, pyr_error *error);
    void *context;
    bool checked;     /* `read` holds what it fetches to a checksum */
    bool caller_only; /* `read` is for the thread that called the library alone */
} pyr_source;

static inline pyr_source pyr_source_on(const void *data, uint64_t size) {
    return (pyr_source){.size = size, .data = data};
}

/* Copies bytes out. A range past the end is PYR_DAMAGED, since offsets come from stored data. */
pyr_status pyr_source_read(void *buffer, const pyr_source *source, uint64_t offset, size_t size,
                           pyr_error *error);

/* The same without a copy where none is needed. `buffer` is a list of bytes to read into. */
pyr_status pyr_source_view(const uint8_t **bytes, pyr_list *buffer, const pyr_source *source,
                           uint64_t offset, size_t size, pyr_error *error);

/* Copies out the first `size` bytes, which may be very many. `hooks` may be NULL. */
pyr_status pyr_source_load(void *buffer, const pyr_source *source, uint64_t size,
                           const pyr_hooks *hooks, pyr_error *error);

/* Takes the next bytes of a stream. */
typedef pyr_status pyr_consumer(void *context, const void *bytes, size_t size, pyr_error *error);

/* Gives a consumer all of a source, in order. `hooks` may be NULL. */
pyr_status pyr_source_copy(pyr_consumer *consume, void *context, const pyr_source *source,
                           const pyr_hooks *hooks, pyr_error *error);

#endif
