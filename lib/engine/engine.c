#include "engine/engine.h"

#include <inttypes.h>

pyr_status pyr_engine_add_layers(pyr_engine *engine, const uint64_t *sizes, size_t count,
                                 pyr_error *error) {
    engine->layers.size = sizeof *sizes;
    PYR_TRY(pyr_list_append(&engine->layers, sizes, count, error));
    for (size_t i = 0; i < count; i++)
        engine->found += sizes[i];
    engine->table.layers = engine->layers.items;
    engine->table.depth = engine->layers.count - 1;
    engine->table.complete = engine->found == engine->setup.total;
    return PYR_OK;
}

pyr_status pyr_engine_grow(pyr_engine *engine, bool kept, pyr_error *error) {
    const uint64_t total = engine->setup.total;
    uint64_t size = 0;
    PYR_TRY(engine->type->step(engine, &size, kept, error));
    if (size > total - engine->found || (size == 0 && total != UINT64_MAX))
        return PYR_FAIL(error, PYR_INTERNAL,
                        "the layers sum to %" PRIu64 ", but the exact count is %" PRIu64,
                        engine->found + size, total);
    engine->table.complete = size == 0;
    return size == 0 ? PYR_OK : pyr_engine_add_layers(engine, &size, 1, error);
}

pyr_status pyr_engine_restore(pyr_engine *engine, const pyr_table *table, pyr_error *error) {
    engine->picked = NULL;
    PYR_TRY(engine->type->restore(engine, table, error));
    return pyr_engine_add_layers(engine, table->layers + 1, table->depth, error);
}

typedef struct picking {
    const pyr_codec *codec;
    pyr_picker *picker;
} picking;

static pyr_status offer_state(void *context, bool *more, const pyr_colour *colouring,
                              pyr_error *error) {
    const picking *self = context;
    uint64_t key[PYR_MAX_KEY_WORDS];
    *more = true;
    (void)pyr_key_encode(key, self->codec, colouring);
    return pyr_picker_offer(self->picker, key[0], key + 1, error);
}

pyr_status pyr_engine_pick(pyr_engine *engine, pyr_picker *picker, const pyr_hooks *hooks,
                           pyr_error *error) {
    if (engine->picked != NULL)
        return pyr_picker_offer_all(picker, &engine->picked->heap, error);
    picking self = {.codec = engine->setup.codec, .picker = picker};
    return engine->type->list(engine, &(pyr_state_visitor){.visit = offer_state, .context = &self},
                              hooks, error);
}

void pyr_engine_close(pyr_engine *engine) {
    if (engine == NULL)
        return;
    pyr_list_clear(&engine->layers);
    engine->type->close(engine);
}
