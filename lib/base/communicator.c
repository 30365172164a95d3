#include "base/communicator.h"

#include "base/memory.h"

pyr_command pyr_broadcast(pyr_communicator *communicator, pyr_command command) {
    uint64_t words[] = {command.kind, command.details[0], command.details[1], command.details[2]};
    for (size_t i = 0; communicator->rank > 0 && i < PYR_COUNT(words); i++)
        words[i] = 0;
    communicator->sum(words, PYR_COUNT(words));
    communicator->engaged = words[0] != PYR_DISMISS;
    return (pyr_command){.kind = (unsigned)words[0], .details = {words[1], words[2], words[3]}};
}

double pyr_ranks_share(const pyr_communicator *communicator) {
    return communicator == NULL
               ? 1
               : PYR_MIN(1, 1.02 / (double)communicator->size + 1.0 / PYR_MAX_RANKS);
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
            communicator->trade(to, (char *)bytes + done, count, PYR_NOBODY, NULL, 0);
        else
            communicator->trade(PYR_NOBODY, NULL, 0, from, (char *)bytes + done, count);
    }
}
