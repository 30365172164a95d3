#include "base/source.h"

#include <string.h>

#include "base/resources.h"

enum {
    FETCHED_PIECE = 1 << 18,
    RESIDENT_PIECE = 1 << 25 /* needs no buffer, so it only has to be quick to consume */
};

static pyr_status check_range(const pyr_source *source, uint64_t offset, size_t size,
                              pyr_error *error) {
    if (offset > source->size || size > source->size - offset)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: it points past its own end");
    return PYR_OK;
}

pyr_status pyr_source_read(void *buffer, const pyr_source *source, uint64_t offset, size_t size,
                           pyr_error *error) {
    PYR_TRY(check_range(source, offset, size, error));
    if (source->data == NULL)
        return source->read(source->context, buffer, offset, size, error);
    memcpy(buffer, (const uint8_t *)source->data + offset, size);
    return PYR_OK;
}

pyr_status pyr_source_view(const uint8_t **bytes, pyr_list *buffer, const pyr_source *source,
                           uint64_t offset, size_t size, pyr_error *error) {
    PYR_TRY(check_range(source, offset, size, error));
    if (source->data != NULL) {
        *bytes = (const uint8_t *)source->data + offset;
        return PYR_OK;
    }
    PYR_TRY(pyr_list_reserve(buffer, size, error));
    *bytes = buffer->items;
    return source->read(source->context, buffer->items, offset, size, error);
}

pyr_status pyr_source_copy(pyr_consumer *consume, void *context, const pyr_source *source,
                           const pyr_hooks *hooks, pyr_error *error) {
    const uint64_t piece = source->data != NULL ? RESIDENT_PIECE : FETCHED_PIECE;
    PYR_SCOPED(pyr_list) buffer = pyr_list_of(1);
    for (uint64_t offset = 0; offset < source->size; offset += piece) {
        const size_t size = PYR_MIN(piece, source->size - offset);
        const pyr_progress progress = {.activity = "copying a table",
                                       .fraction = (double)offset / (double)source->size};
        const uint8_t *bytes = NULL;
        PYR_TRY(pyr_hooks_poll(hooks, &progress, error));
        PYR_TRY(pyr_source_view(&bytes, &buffer, source, offset, size, error));
        PYR_TRY(consume(context, bytes, size, error));
    }
    return PYR_OK;
}

/* The context points to where the bytes go. */
static pyr_status put_bytes(void *context, const void *bytes, size_t size, pyr_error *error) {
    uint8_t **end = context;
    (void)error;
    memcpy(*end, bytes, size);
    *end += size;
    return PYR_OK;
}

pyr_status pyr_source_load(void *buffer, const pyr_source *source, uint64_t size,
                           const pyr_hooks *hooks, pyr_error *error) {
    uint8_t *end = buffer;
    pyr_source start = *source;
    PYR_TRY(check_range(source, 0, size, error));
    start.size = size;
    return pyr_source_copy(put_bytes, &end, &start, hooks, error);
}
