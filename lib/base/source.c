#include "base/source.h"

#include <string.h>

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
