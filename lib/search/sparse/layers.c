#include "search/sparse/layers.h"

/* ---- Sharing among ranks ---- */

/* A layer on its way between the leader and the owners. */
typedef struct pyr_transfer {
    bool outward; /* from the leader */
    unsigned segment_bits;
    uint64_t *sizes;          /* of the segments; each rank ends with those that it receives */
    const pyr_source *source; /* a sender's segments */
    pyr_consumer *take;
    void *context;
} pyr_transfer;

/* `offset` is how far a sender has come in its segments. */
static pyr_status move_lot(const pyr_communicator *communicator, const pyr_transfer *transfer,
                           size_t lot, uint64_t *offset, pyr_error *error) {
    const size_t rank = pyr_own_rank(communicator);
    const size_t span = (size_t)1 << (transfer->segment_bits - PYR_MIN_SEGMENT_BITS);
    const size_t owner =
        pyr_owner_of(communicator, (pyr_prefix){.bits = PYR_MIN_SEGMENT_BITS, .number = lot});
    uint64_t *sizes = transfer->sizes + lot * span;
    pyr_stream stream = {.route = {.from = transfer->outward ? PYR_LEADER : owner,
                                   .to = transfer->outward ? owner : PYR_LEADER},
                         .source = transfer->source,
                         .offset = *offset,
                         .consume = transfer->take,
                         .context = transfer->context};
    pyr_ranks_pass(communicator, stream.route, sizes, span * sizeof *sizes);
    for (size_t i = 0; i < span; i++)
        stream.size += sizes[i];
    if (rank == stream.route.from)
        *offset += stream.size;
    if (rank != stream.route.to)
        memset(sizes, 0, span * sizeof *sizes);
    return pyr_ranks_stream(communicator, &stream, error);
}

/* Inward, the leader takes every segment in order, its own included. */
static pyr_status share_layer(const pyr_communicator *communicator, const pyr_transfer *transfer,
                              pyr_error *error) {
    uint64_t offset = 0;
    for (size_t lot = 0; lot < 1U << PYR_MIN_SEGMENT_BITS; lot++)
        PYR_TRY(move_lot(communicator, transfer, lot, &offset, error));
    return PYR_OK;
}

/* ---- The layers ---- */

pyr_layers pyr_layers_of(pyr_engine *engine) {
    return (pyr_layers){.engine = engine,
                        .kept = pyr_list_of(sizeof(pyr_layer *)),
                        .parts = pyr_list_of(sizeof(pyr_source))};
}

void pyr_layers_clear(pyr_layers *layers) {
    pyr_layers_drop_from(layers, 0);
    pyr_list_clear(&layers->kept);
    pyr_list_clear(&layers->parts);
    pyr_pool_clear(&layers->pool);
}

double pyr_room_for_layers(const pyr_engine_setup *setup) {
    const double memory = (double)setup->resources.memory;
    return setup->resources.scratch == NULL ? memory : (memory - PYR_RESERVED_MEMORY) / 2;
}

/* Opens a spill buffer for at most `most` bytes, of which `likely` are expected, and adds those to
 * *held if it is in memory. */
static pyr_status open_spill(pyr_spill *spill, double *held, const pyr_layers *layers,
                             uint64_t most, double likely, pyr_error *error) {
    const pyr_engine_setup *setup = &layers->engine->setup;
    if (setup->resources.scratch != NULL &&
        layers->resident + *held + likely > pyr_room_for_layers(setup))
        return pyr_spill_in_folder(spill, setup->resources.scratch, error);
    *held += likely;
    return pyr_spill_in_memory(spill, most, error);
}

pyr_status pyr_layers_begin(pyr_layer **fresh, double *held, pyr_layers *layers,
                            uint64_t index_bytes, uint64_t most, double likely, pyr_error *error) {
    PYR_TAKE(*fresh, &layers->pool, 1, error);
    PYR_TRY(pyr_list_append(&layers->kept, fresh, 1, error));
    PYR_TRY(open_spill(&(*fresh)->index, held, layers, index_bytes, (double)index_bytes, error));
    return open_spill(&(*fresh)->segments, held, layers, most, likely, error);
}

pyr_status pyr_layers_end(pyr_layers *layers, pyr_layer *fresh, pyr_error *error) {
    pyr_engine *engine = layers->engine;
    pyr_source parts[2] = {{0}};
    if (fresh != NULL) {
        parts[0] = fresh->index.source;
        parts[1] = fresh->segments.source;
        PYR_TRY(pyr_keyset_open(&fresh->keys, engine->setup.codec, &fresh->index.source,
                                &fresh->segments.source, error));
    }
    for (size_t i = 0; i < PYR_COUNT(parts); i++)
        if (parts[i].data != NULL)
            layers->resident += (double)parts[i].size;
        else
            engine->in_scratch += parts[i].size;
    PYR_TRY(pyr_list_append(&layers->parts, parts, PYR_COUNT(parts), error));
    engine->table.parts = layers->parts.items;
    engine->table.part_count = layers->parts.count;
    return PYR_OK;
}

void pyr_layers_drop_from(pyr_layers *layers, size_t depth) {
    while (layers->kept.count > depth) {
        pyr_layer *last = *(pyr_layer **)pyr_list_at(&layers->kept, --layers->kept.count);
        pyr_spill_close(&last->index);
        pyr_spill_close(&last->segments);
    }
}

uint64_t pyr_layers_bytes(const pyr_layers *layers, size_t first_depth) {
    uint64_t bytes = 0;
    for (size_t part = pyr_index_part(first_depth); part < layers->parts.count; part++)
        bytes += ((const pyr_source *)pyr_list_at(&layers->parts, part))->size;
    return pyr_ranks_total(layers->engine->setup.resources.communicator, bytes);
}

/* ---- Layers on their way to and from the leader's store ---- */

/* Reads an index as the sizes of its segments, which follow a zero. */
static pyr_status read_sizes(uint64_t *sizes, const pyr_source *index, pyr_error *error) {
    PYR_TRY(pyr_source_read(sizes, index, 0, index->size, error));
    for (size_t i = index->size / sizeof *sizes - 1; i > 0; i--)
        sizes[i] -= sizes[i - 1];
    return PYR_OK;
}

static unsigned segment_bits_of(const pyr_source *index) {
    return (unsigned)__builtin_ctzll(index->size / sizeof(uint64_t) - 1);
}

pyr_status pyr_layers_send(const pyr_layers *layers, size_t depth, const pyr_part_sink *sink,
                           const pyr_hooks *hooks, pyr_error *error) {
    const pyr_communicator *communicator = layers->engine->setup.resources.communicator;
    const pyr_layer *layer = pyr_layer_at(layers, depth);
    const pyr_source *own_index = &layer->index.source;
    pyr_part_target target = {.sink = sink, .part = pyr_segments_part(depth), .hooks = hooks};
    PYR_SCOPED(pyr_pool) pool = {0};
    uint64_t *index = NULL;
    PYR_TAKE(index, &pool, own_index->size / sizeof *index, error);
    PYR_TRY(read_sizes(index, own_index, error));
    const pyr_transfer transfer = {.outward = false,
                                   .segment_bits = segment_bits_of(own_index),
                                   .sizes = index + 1,
                                   .source = &layer->segments.source,
                                   .take = pyr_append_to_part,
                                   .context = &target};
    PYR_TRY(share_layer(communicator, &transfer, error));
    if (pyr_own_rank(communicator) != PYR_LEADER)
        return PYR_OK;
    pyr_index_from_sizes(index, own_index->size);
    target.part = pyr_index_part(depth);
    return pyr_append_to_part(&target, index, own_index->size, error);
}

typedef struct restoring {
    pyr_layer *share;
    const pyr_hooks *hooks;
    uint64_t bytes; /* that are expected */
} restoring;

static pyr_status keep_segments(void *context, const void *bytes, size_t size, pyr_error *error) {
    const restoring *self = context;
    pyr_spill *segments = &self->share->segments;
    const pyr_progress progress = {.activity = "copying a table",
                                   .fraction = (double)segments->source.size / (double)self->bytes};
    PYR_TRY(pyr_hooks_poll(self->hooks, &progress, error));
    return pyr_spill_append(segments, bytes, size, error);
}

pyr_status pyr_layers_restore(pyr_layers *layers, const pyr_source *parts, pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    const pyr_resources *resources = &layers->engine->setup.resources;
    const double likely = pyr_ranks_share(resources->communicator) * (double)parts[1].size;
    restoring self = {.hooks = &resources->hooks, .bytes = 1 + (uint64_t)likely};
    uint64_t *index = NULL;
    double held = 0;
    PYR_TRY(pyr_keyset_open(&(pyr_keyset){0}, layers->engine->setup.codec, &parts[0], &parts[1],
                            error));
    PYR_TRY(
        pyr_layers_begin(&self.share, &held, layers, parts[0].size, parts[1].size, likely, error));
    PYR_TAKE(index, &pool, parts[0].size / sizeof *index, error);
    if (pyr_own_rank(resources->communicator) == PYR_LEADER)
        PYR_TRY(read_sizes(index, &parts[0], error));
    const pyr_transfer transfer = {.outward = true,
                                   .segment_bits = segment_bits_of(&parts[0]),
                                   .sizes = index + 1,
                                   .source = &parts[1],
                                   .take = keep_segments,
                                   .context = &self};
    PYR_TRY(share_layer(resources->communicator, &transfer, error));
    pyr_index_from_sizes(index, parts[0].size);
    PYR_TRY(pyr_spill_append(&self.share->index, index, parts[0].size, error));
    return pyr_layers_end(layers, self.share, error);
}
