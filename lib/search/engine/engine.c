#include "search/engine/engine.h"

#include <inttypes.h>
#include <math.h>

#include "search/engine/communicator.h"

/* ---- Outlooks ---- */

/* Growth slows from layer to layer. That slowing is taken to fade by this factor in each. */
static const double FADING = 0.7;
static const double LEAST_GROWTH = 1.2;
static const double LEAST_POWER = 0.6; /* of the last known growth, below which it does not fall */

pyr_outlook pyr_outlook_of(const pyr_table *table) {
    pyr_outlook outlook = {.count = PYR_MIN(table->depth + 1, PYR_OUTLOOK_LAYERS - 1U)};
    for (size_t depth = 0; depth < outlook.count; depth++)
        outlook.layers[depth] = (double)table->layers[depth];
    return outlook;
}

double pyr_outlook_before(const pyr_outlook *outlook, size_t depth) {
    double classes = 0;
    for (size_t earlier = 0; earlier < depth; earlier++)
        classes += outlook->layers[earlier];
    return classes;
}

/* Suppose that each class of a layer has so many neighbours, which fall anywhere in the orbit. The
 * next layer is then the share 1 - exp(-growth * layer / total) of what is left. This gives the
 * growth that explains a known layer. */
static double growth_to(const pyr_outlook *outlook, size_t depth, double total) {
    const double left = total - pyr_outlook_before(outlook, depth);
    const double share = PYR_MIN(outlook->layers[depth] / left, 0.99);
    return -log1p(-share) * total / outlook->layers[depth - 1];
}

void pyr_outlook_extend(pyr_outlook *outlook, size_t last_depth, double total) {
    const size_t known = outlook->count - 1;
    double left = total - pyr_outlook_before(outlook, outlook->count);
    double growth = known >= 1 && left >= 1 ? growth_to(outlook, known, total) : LEAST_GROWTH;
    const double least = PYR_MAX(LEAST_GROWTH, pow(growth, LEAST_POWER));
    double slowing = 1;
    if (known >= 4 && left >= 1)
        slowing = PYR_MIN(1, sqrt(growth / growth_to(outlook, known - 2, total)));
    while (outlook->count <= last_depth && outlook->count < PYR_OUTLOOK_LAYERS && left >= 1) {
        growth = PYR_MAX(least, growth * slowing);
        slowing = pow(slowing, FADING);
        double layer = -left * expm1(-growth * outlook->layers[outlook->count - 1] / total);
        if (layer < 1 || outlook->count + 1 == PYR_OUTLOOK_LAYERS)
            layer = left;
        outlook->layers[outlook->count++] = layer;
        left -= layer;
    }
}

/* ---- The engine ---- */

void pyr_keep_every_class(pyr_engine_setup *setup) {
    setup->reduced = false;
    if (setup->symmetries != NULL && !setup->symmetries->complete)
        setup->symmetries = NULL;
}

static pyr_status append_count(pyr_list *counts, uint64_t count, pyr_error *error) {
    counts->size = sizeof count;
    return pyr_list_append(counts, &count, 1, error);
}

pyr_status pyr_engine_add_layer(pyr_engine *engine, pyr_layer_size size, pyr_error *error) {
    pyr_table *table = &engine->table;
    PYR_TRY(append_count(&engine->layers, size.classes, error));
    table->layers = engine->layers.items;
    PYR_TRY(append_count(&engine->entries, size.entries, error));
    table->descriptor.representatives = engine->setup.reduced ? engine->entries.items : NULL;
    PYR_TRY(append_count(&engine->up_to_symmetry, size.up_to_symmetry, error));
    table->up_to_symmetry = engine->up_to_symmetry.items;
    engine->found += size.classes;
    table->depth = engine->layers.count - 1;
    table->complete = engine->found == engine->setup.total;
    return PYR_OK;
}

static pyr_communicator *communicator_of(const pyr_engine *engine) {
    return engine->setup.resources.communicator;
}

/* The other ranks come to each function below because they have heard its command. */
static void begin(const pyr_engine *engine, pyr_command command) {
    if (pyr_own_rank(communicator_of(engine)) == PYR_LEADER)
        (void)pyr_ranks_command(communicator_of(engine), command);
}

static pyr_status finish(const pyr_engine *engine, pyr_status status) {
    return pyr_ranks_finish(communicator_of(engine), status);
}

static const pyr_hooks *if_alone(const pyr_engine *engine, const pyr_hooks *hooks) {
    return communicator_of(engine) == NULL ? hooks : NULL;
}

pyr_status pyr_engine_open(pyr_engine **engine, const pyr_engine_type *type,
                           const pyr_engine_setup *setup, pyr_error *error) {
    pyr_engine_setup own = *setup;
    own.stop_request = setup->resources.hooks;
    if (own.resources.communicator != NULL)
        own.resources.hooks.should_stop = NULL;
    return pyr_ranks_finish(own.resources.communicator, type->open(engine, &own, error));
}

static pyr_status grow(pyr_engine *engine, bool kept, pyr_error *error) {
    const uint64_t total = engine->setup.total;
    pyr_layer_size size = {0};
    PYR_TRY(engine->type->step(engine, &size, kept, error));
    if (size.classes > total - engine->found || (size.classes == 0 && total != UINT64_MAX))
        return PYR_FAIL(error, PYR_INTERNAL,
                        "the layers sum to %" PRIu64 ", but the exact count is %" PRIu64,
                        engine->found + size.classes, total);
    engine->table.complete = size.classes == 0;
    return size.classes == 0 ? PYR_OK : pyr_engine_add_layer(engine, size, error);
}

pyr_status pyr_engine_grow(pyr_engine *engine, bool kept, pyr_error *error) {
    begin(engine, (pyr_command){.kind = PYR_GROW, .number = kept});
    return finish(engine, grow(engine, kept, error));
}

pyr_status pyr_engine_poll(pyr_engine *engine, pyr_error *error) {
    begin(engine, (pyr_command){.kind = PYR_POLL});
    return finish(engine,
                  pyr_ranks_poll(communicator_of(engine), &engine->setup.stop_request, error));
}

/* Gives the other ranks the depth of the leader's table, and the sizes of its parts. */
static pyr_status share_outline(pyr_table *table, const pyr_communicator *communicator,
                                pyr_pool *pool, pyr_error *error) {
    uint64_t *layers = NULL;
    pyr_source *parts = NULL;
    pyr_ranks_broadcast(communicator, &table->depth, sizeof table->depth);
    pyr_ranks_broadcast(communicator, &table->part_count, sizeof table->part_count);
    const size_t count = table->depth + 1;
    PYR_TAKE(layers, pool, 2 * count, error);
    PYR_TAKE(parts, pool, table->part_count, error);
    if (communicator->rank == PYR_LEADER) {
        memcpy(layers, table->layers, count * sizeof *layers);
        memcpy(layers + count, pyr_table_entries(table), count * sizeof *layers);
        memcpy(parts, table->parts, table->part_count * sizeof *parts);
    }
    pyr_ranks_broadcast(communicator, layers, 2 * count * sizeof *layers);
    for (size_t part = 0; part < table->part_count; part++)
        pyr_ranks_broadcast(communicator, &parts[part].size, sizeof parts[part].size);
    table->layers = layers;
    if (table->descriptor.symmetries != NULL)
        table->descriptor.representatives = layers + count;
    table->parts = parts;
    return PYR_OK;
}

/* The stored layers' counts up to symmetry are left where they are stored. */
static pyr_status restore(pyr_engine *engine, pyr_table stored, pyr_error *error) {
    PYR_SCOPED(pyr_pool) pool = {0};
    if (communicator_of(engine) != NULL)
        PYR_TRY(share_outline(&stored, communicator_of(engine), &pool, error));
    engine->picked = NULL;
    PYR_TRY(engine->type->restore(engine, &stored, error));
    for (size_t depth = 1; depth <= stored.depth; depth++) {
        const pyr_layer_size size = {.classes = stored.layers[depth],
                                     .entries = pyr_table_entries(&stored)[depth]};
        PYR_TRY(pyr_engine_add_layer(engine, size, error));
    }
    return PYR_OK;
}

pyr_status pyr_engine_restore(pyr_engine *engine, const pyr_table *stored, pyr_error *error) {
    begin(engine, (pyr_command){.kind = PYR_RESTORE});
    return finish(engine, restore(engine, *stored, error));
}

pyr_status pyr_engine_flush(pyr_engine *engine, const pyr_part_sink *sink, const pyr_hooks *hooks,
                            pyr_error *error) {
    begin(engine, (pyr_command){.kind = PYR_FLUSH});
    return finish(engine, engine->type->flush(engine, sink, if_alone(engine, hooks), error));
}

pyr_status pyr_engine_look_up(uint64_t *held, pyr_engine *engine, pyr_colour *colourings,
                              size_t count, pyr_error *error) {
    const size_t stickers = engine->setup.codec->problem->stickers;
    begin(engine, (pyr_command){.kind = PYR_LOOK_UP, .number = count});
    pyr_ranks_broadcast(communicator_of(engine), colourings, count * stickers * sizeof *colourings);
    for (size_t i = 0; i < count; i++) {
        bool is_here = false;
        PYR_TRY(engine->type->holds(engine, &is_here, colourings + i * stickers, error));
        held[i] = is_here;
    }
    if (communicator_of(engine) != NULL)
        communicator_of(engine)->sum(held, count);
    return finish(engine, PYR_OK);
}

static pyr_status pick_own(pyr_engine *engine, pyr_picker *picker, const pyr_hooks *hooks,
                           pyr_error *error) {
    if (engine->picked != NULL)
        return pyr_picker_merge(picker, engine->picked, error);
    PYR_SCOPED(pyr_list) colourings = pyr_colouring_list(engine->setup.codec->problem);
    uint64_t bookmark = 0;
    do {
        PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        PYR_TRY(engine->type->list(engine, &colourings, &bookmark, error));
        for (size_t i = 0; i < colourings.count; i++)
            PYR_TRY(pyr_picker_offer_colouring(picker, pyr_list_at(&colourings, i), error));
    } while (colourings.count > 0);
    return PYR_OK;
}

static pyr_status pass_picks(pyr_picker *picker, const pyr_communicator *communicator, size_t rank,
                             pyr_error *error) {
    const pyr_route route = {.from = rank, .to = PYR_LEADER};
    pyr_list *own = &picker->heap;
    size_t count = own->count;
    pyr_ranks_pass(communicator, route, &count, sizeof count);
    if (communicator->rank != PYR_LEADER) {
        pyr_ranks_pass(communicator, route, own->items, count * own->size);
        return PYR_OK;
    }
    PYR_SCOPED(pyr_list) heard = pyr_list_of(own->size);
    PYR_TRY(pyr_list_reserve(&heard, count, error));
    pyr_ranks_pass(communicator, route, heard.items, count * heard.size);
    heard.count = count;
    return pyr_picker_merge(picker, &heard, error);
}

pyr_status pyr_engine_pick(pyr_engine *engine, pyr_picker *picker, const pyr_hooks *hooks,
                           pyr_error *error) {
    begin(engine, (pyr_command){.kind = PYR_PICK, .number = picker->limit});
    PYR_TRY(pick_own(engine, picker, if_alone(engine, hooks), error));
    for (size_t rank = 1; rank < pyr_rank_count(communicator_of(engine)); rank++)
        PYR_TRY(pass_picks(picker, communicator_of(engine), rank, error));
    return finish(engine, PYR_OK);
}

void pyr_engine_close(pyr_engine *engine) {
    if (engine == NULL)
        return;
    pyr_list_clear(&engine->layers);
    pyr_list_clear(&engine->entries);
    pyr_list_clear(&engine->up_to_symmetry);
    engine->type->close(engine);
}
