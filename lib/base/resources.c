#include "base/resources.h"

#include "base/number.h"

#define LEAST_ROOM (2 * PYR_MIB)

uint64_t pyr_room_for_input(const pyr_resources *resources) {
    if (resources == NULL)
        return UINT64_MAX;
    return PYR_MAX(resources->memory, PYR_RESERVED_MEMORY + LEAST_ROOM) - PYR_RESERVED_MEMORY;
}

pyr_status pyr_check_room(const pyr_resources *resources, uint64_t bytes, const char *what,
                          pyr_error *error) {
    if (resources == NULL || bytes <= pyr_room_for_input(resources))
        return PYR_OK;
    return PYR_FAIL(error, PYR_LIMIT, "%s does not fit in %s of memory; allow more with --memory",
                    what, pyr_size_label((double)resources->memory).text);
}
