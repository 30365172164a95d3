#include "engine/sparse/layers.h"

#include "engine/sparse/share.h"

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

pyr_status pyr_layers_open_spill(pyr_spill *spill, double *held, const pyr_layers *layers,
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
    PYR_TRY(pyr_layers_open_spill(&(*fresh)->index, held, layers, index_bytes, (double)index_bytes,
                                  error));
    return pyr_layers_open_spill(&(*fresh)->segments, held, layers, most, likely, error);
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

static pyr_status append_to_spill(void *context, const void *bytes, size_t size, pyr_error *error) {
    return pyr_spill_append(context, bytes, size, error);
}

/* The leader's layer is whole, and the others' are empty. */
static pyr_status deal(pyr_layer *layer, const pyr_communicator *communicator, uint64_t index_bytes,
                       pyr_pool *pool, pyr_error *error) {
    const size_t segments = index_bytes / sizeof(uint64_t) - 1;
    uint64_t *index = NULL;
    PYR_TAKE(index, pool, segments + 1, error);
    if (communicator->rank == 0)
        PYR_TRY(pyr_source_read(index, &layer->index.source, 0, index_bytes, error));
    for (size_t i = segments; i > 0; i--)
        index[i] -= index[i - 1];
    const pyr_transfer transfer = {.outward = true,
                                   .segment_bits = (unsigned)__builtin_ctzll(segments),
                                   .sizes = index + 1,
                                   .source = &layer->segments.source,
                                   .take = append_to_spill,
                                   .context = &layer->segments};
    PYR_TRY(pyr_share_layer(communicator, &transfer, error));
    pyr_index_from_sizes(index, index_bytes);
    return communicator->rank == 0 ? PYR_OK
                                   : pyr_spill_append(&layer->index, index, index_bytes, error);
}

static pyr_status deal_layer(pyr_layer *layer, const pyr_communicator *communicator,
                             uint64_t index_bytes, pyr_error *error) {
    pyr_pool pool = {0};
    const pyr_status status = deal(layer, communicator, index_bytes, &pool, error);
    pyr_pool_clear(&pool);
    return status;
}

pyr_status pyr_layers_restore(pyr_layers *layers, const pyr_source *parts, uint64_t size,
                              pyr_error *error) {
    pyr_communicator *communicator = layers->engine->setup.resources.communicator;
    pyr_layer *copy = NULL;
    double held = 0;
    PYR_TRY(pyr_layers_begin(&copy, &held, layers, parts[0].size, parts[1].size,
                             (double)parts[1].size, error));
    const pyr_hooks *hooks = &layers->engine->setup.resources.hooks;
    PYR_TRY(pyr_source_copy(append_to_spill, &copy->index, &parts[0], hooks, error));
    PYR_TRY(pyr_source_copy(append_to_spill, &copy->segments, &parts[1], hooks, error));
    PYR_TRY(pyr_layers_end(layers, copy, error));
    if (communicator == NULL)
        return PYR_OK;
    (void)pyr_broadcast(communicator, (pyr_command){.kind = PYR_TAKE_LAYER,
                                                    .index_bytes = parts[0].size,
                                                    .segment_bytes = parts[1].size,
                                                    .classes = size});
    return deal_layer(copy, communicator, parts[0].size, error);
}

pyr_status pyr_layers_receive(pyr_layers *layers, pyr_command command, pyr_error *error) {
    const pyr_communicator *communicator = layers->engine->setup.resources.communicator;
    pyr_layer *share = NULL;
    double held = 0;
    PYR_TRY(pyr_layers_begin(&share, &held, layers, command.index_bytes, command.segment_bytes,
                             pyr_ranks_share(communicator) * (double)command.segment_bytes, error));
    PYR_TRY(deal_layer(share, communicator, command.index_bytes, error));
    PYR_TRY(pyr_layers_end(layers, share, error));
    return pyr_engine_add_layers(layers->engine, &command.classes, 1, error);
}
