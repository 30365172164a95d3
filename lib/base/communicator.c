#include "base/communicator.h"

#include "base/memory.h"

/* Every other rank adds zeros to the leader's words. */
pyr_command pyr_broadcast(pyr_communicator *communicator, pyr_command command) {
    if (communicator->rank > 0)
        command = (pyr_command){0};
    uint64_t words[] = {command.kind,        command.kept,          command.gathered,
                        command.index_bytes, command.segment_bytes, command.classes};
    communicator->sum(words, PYR_COUNT(words));
    communicator->engaged = words[0] != PYR_DISMISS;
    return (pyr_command){.kind = (unsigned)words[0],
                         .kept = words[1] != 0,
                         .gathered = words[2] != 0,
                         .index_bytes = words[3],
                         .segment_bytes = words[4],
                         .classes = words[5]};
}

/* Keys are dealt out in PYR_MAX_RANKS lots of nearly equal size, and a rank may get one extra. */
double pyr_ranks_share(const pyr_communicator *communicator) {
    if (communicator == NULL)
        return 1;
    return PYR_MIN(1, 1.02 / (double)communicator->size + 1 / (double)PYR_MAX_RANKS);
}

uint64_t pyr_ranks_total(const pyr_communicator *communicator, uint64_t value) {
    if (communicator != NULL)
        communicator->sum(&value, 1);
    return value;
}

uint64_t pyr_ranks_least(const pyr_communicator *communicator, uint64_t value) {
    uint64_t values[PYR_MAX_RANKS] = {0};
    if (communicator == NULL)
        return value;
    values[communicator->rank] = value;
    communicator->sum(values, communicator->size);
    for (size_t rank = 0; rank < communicator->size; rank++)
        value = PYR_MIN(value, values[rank]);
    return value;
}

void pyr_ranks_pass(const pyr_communicator *communicator, size_t from, size_t to, void *bytes,
                    size_t size) {
    for (size_t done = 0; from != to && done < size; done += PYR_MESSAGE_BYTES) {
        const size_t count = PYR_MIN(size - done, PYR_MESSAGE_BYTES);
        if (communicator->rank == from)
            communicator->exchange(to, (char *)bytes + done, count, PYR_NOBODY, NULL, 0);
        else
            communicator->exchange(PYR_NOBODY, NULL, 0, from, (char *)bytes + done, count);
    }
}
