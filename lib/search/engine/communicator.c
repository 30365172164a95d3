#include "search/engine/communicator.h"

#include "base/resources.h"

enum {
    RESIDENT_PIECE = 1 << 25 /* of a stream that needs neither a message nor a buffer */
};

/* Keys are dealt out in PYR_MAX_RANKS lots of nearly equal size, and a rank may get one extra. */
double pyr_ranks_share(const pyr_communicator *communicator) {
    if (communicator == NULL)
        return 1;
    return PYR_MIN(1, 1.02 / (double)communicator->size + 1 / (double)PYR_MAX_RANKS);
}

pyr_command pyr_ranks_command(pyr_communicator *communicator, pyr_command command) {
    if (communicator == NULL)
        return command;
    communicator->broadcast(&command, sizeof command);
    communicator->engaged = command.kind != PYR_DISMISS;
    return command;
}

pyr_status pyr_ranks_finish(pyr_communicator *communicator, pyr_status status) {
    if (communicator != NULL && status == PYR_OK)
        communicator->engaged = false;
    return status;
}

pyr_status pyr_ranks_poll(pyr_communicator *communicator, const pyr_hooks *hooks,
                          pyr_error *error) {
    if (pyr_ranks_total(communicator, pyr_hooks_should_stop(hooks)) == 0)
        return PYR_OK;
    (void)pyr_ranks_finish(communicator, PYR_OK);
    return pyr_stopped(error);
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

void pyr_ranks_broadcast(const pyr_communicator *communicator, void *bytes, size_t size) {
    for (size_t done = 0; communicator != NULL && done < size; done += PYR_MESSAGE_BYTES)
        communicator->broadcast((char *)bytes + done, PYR_MIN(size - done, PYR_MESSAGE_BYTES));
}

void pyr_ranks_pass(const pyr_communicator *communicator, pyr_route route, void *bytes,
                    size_t size) {
    for (size_t done = 0; route.from != route.to && done < size; done += PYR_MESSAGE_BYTES) {
        const size_t count = PYR_MIN(size - done, PYR_MESSAGE_BYTES);
        if (communicator->rank == route.from)
            communicator->exchange(route.to, (char *)bytes + done, count, PYR_NOBODY, NULL, 0);
        else if (communicator->rank == route.to)
            communicator->exchange(PYR_NOBODY, NULL, 0, route.from, (char *)bytes + done, count);
    }
}

static pyr_status stream_piece(const pyr_communicator *communicator, const pyr_stream *stream,
                               uint64_t done, size_t size, pyr_list *buffer, pyr_error *error) {
    const size_t rank = pyr_own_rank(communicator);
    const uint8_t *bytes = NULL;
    if (rank == stream->route.from) {
        PYR_TRY(
            pyr_source_view(&bytes, buffer, stream->source, stream->offset + done, size, error));
    } else {
        PYR_TRY(pyr_list_reserve(buffer, size, error));
        bytes = buffer->items;
    }
    pyr_ranks_pass(communicator, stream->route, (void *)bytes, size);
    return rank == stream->route.to ? stream->consume(stream->context, bytes, size, error) : PYR_OK;
}

pyr_status pyr_ranks_stream(const pyr_communicator *communicator, const pyr_stream *stream,
                            pyr_error *error) {
    const size_t rank = pyr_own_rank(communicator);
    if (rank != stream->route.from && rank != stream->route.to)
        return PYR_OK;
    const bool resident = stream->route.from == stream->route.to && stream->source->data != NULL;
    const uint64_t piece = resident ? RESIDENT_PIECE : PYR_MESSAGE_BYTES;
    PYR_SCOPED(pyr_list) buffer = pyr_list_of(1);
    for (uint64_t done = 0; done < stream->size; done += piece)
        PYR_TRY(stream_piece(communicator, stream, done, PYR_MIN(piece, stream->size - done),
                             &buffer, error));
    return PYR_OK;
}

bool pyr_ranks_await(pyr_communicator *communicator) {
    return pyr_ranks_command(communicator, (pyr_command){0}).kind == PYR_BEGIN;
}

void pyr_ranks_dismiss(pyr_communicator *communicator) {
    (void)pyr_ranks_command(communicator, (pyr_command){.kind = PYR_DISMISS});
}
