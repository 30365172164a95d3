/* A step throws the neighbours of the newest layer into buckets, and sieves each bucket against
 * the same bucket of every earlier layer. A one-way move can land in any of them; only when every
 * move can be undone do the last two suffice. Buckets are finished in order, so the new layer
 * comes out sorted and goes to memory, a scratch file or the sink as one sequential stream. */
#include "engine/sparse/sparse.h"

#include "base/parallel.h"
#include "engine/sparse/layers.h"
#include "engine/sparse/share.h"
#include "enumerate/sample.h"

enum {
    NEIGHBOURS_PER_THREAD = 1 << 16
};

static const double SECONDS_PER_NEIGHBOUR = 8e-9;

typedef struct sparse {
    pyr_engine engine;
    pyr_layers layers;
    bool reversible;
    pyr_picker picked; /* from the newest layer */
    pyr_keyset_buffers buffers;
    pyr_pool pool;
} sparse;

typedef struct worker_state {
    _Alignas(64) pyr_sieve sieve;
    pyr_keyset_buffers buffers;
    pyr_list packed;
    size_t count;
} worker_state;

/* One layer in the making. */
typedef struct step {
    sparse *self;
    size_t depth;
    uint64_t neighbours;
    pyr_layer *fresh; /* NULL if the layer is not kept */
    bool gathered;    /* the leading rank is to have all of it */
    pyr_spill *share; /* where that leader puts its own segments until then; otherwise NULL */
    double held;      /* the memory that these may come to take */
    pyr_packing packing;
    uint64_t *index; /* NULL if the layer is neither kept nor stored */
    uint64_t size;
    pyr_buckets buckets;
    worker_state *workers;
    size_t threads;
    pyr_lock lock;
    pyr_picker picked;
    pyr_pool pool;
} step;

/* The memory of a step apart from its buckets: the index, and each thread's sieve and buffers. */
static double working_memory(const pyr_engine_setup *setup, double neighbours) {
    const pyr_packing packing = pyr_packing_for(setup->codec, neighbours);
    const double bucket = neighbours / (double)((size_t)1 << pyr_bucket_bits(neighbours));
    const double each = 1.5 * pyr_sieve_bytes(packing.words, bucket) + 0.25 * PYR_MIB;
    return PYR_RESERVED_MEMORY + (double)pyr_packing_index_bytes(&packing) +
           (double)setup->resources.threads * each;
}

static double layer_bytes(const pyr_codec *codec, double count) {
    const pyr_packing packing = pyr_packing_for(codec, count);
    return pyr_packing_bytes(&packing, count) + (double)pyr_packing_index_bytes(&packing);
}

pyr_cost pyr_sparse_cost(const pyr_engine_setup *setup, const pyr_sparse_load *load) {
    const pyr_codec *codec = setup->codec;
    const size_t threads = setup->resources.threads;
    const double moves = (double)codec->problem->move_count;
    const double neighbours = load->widest * moves;
    const double share = pyr_ranks_share(setup->resources.communicator);
    const bool gathers =
        setup->resources.communicator != NULL &&
        (setup->tabled || pyr_sample_draws(neighbours, setup->total, setup->least_picks));
    const double kept = gathers
                            ? layer_bytes(codec, load->kept) + share * layer_bytes(codec, load->all)
                            : share * layer_bytes(codec, load->kept);
    const bool spills = setup->resources.scratch != NULL && kept > pyr_room_for_layers(setup);
    const double fixed = working_memory(setup, neighbours) +
                         (spills ? PYR_MAX(0, pyr_room_for_layers(setup)) : kept);
    const double best = pyr_buckets_best_memory(setup, neighbours, threads);
    const double least = pyr_buckets_least_memory(setup, neighbours, threads);
    return (pyr_cost){
        .memory = PYR_MAX(fixed + least, PYR_MIN(fixed + best, (double)setup->resources.memory)),
        .scratch = spills ? kept : 0,
        .table = setup->tabled ? layer_bytes(codec, load->all) : 0,
        .seconds = SECONDS_PER_NEIGHBOUR * share * moves * PYR_MAX(load->kept, load->widest)};
}

/* Sends bytes of the new layer's index or segments wherever they are wanted. */
static pyr_status emit(step *work, bool segments, const void *bytes, size_t size,
                       pyr_error *error) {
    const pyr_part_sink *sink = &work->self->engine.setup.sink;
    if (size == 0)
        return PYR_OK;
    if (work->share != NULL)
        return pyr_spill_append(work->share, bytes, size, error);
    if (work->fresh != NULL)
        PYR_TRY(pyr_spill_append(segments ? &work->fresh->segments : &work->fresh->index, bytes,
                                 size, error));
    if (sink->append == NULL)
        return PYR_OK;
    return sink->append(sink->context, 2 * work->depth + segments, bytes, size, error);
}

static pyr_status strike(void *context, uint64_t top, const uint64_t *records, size_t count,
                         pyr_error *error) {
    (void)top;
    (void)error;
    pyr_sieve_strike(context, records, count);
    return PYR_OK;
}

/* Packs a bucket's sorted records, and notes the size of each segment in the index. */
static pyr_status pack(step *work, worker_state *worker, pyr_prefix bucket, pyr_error *error) {
    const unsigned bits = work->packing.segment_bits;
    const size_t words = work->packing.words;
    const uint64_t top = bucket.number >> (bucket.bits - 8);
    const uint64_t *records = worker->sieve.slots.items;
    worker->packed.count = 0;
    for (size_t first = 0, end = 0; first < worker->count; first = end) {
        const uint64_t leading = records[first * words] >> (72 - bits);
        while (end + 16 < worker->count && records[(end + 16) * words] >> (72 - bits) == leading)
            end += 16;
        while (end < worker->count && records[end * words] >> (72 - bits) == leading)
            end++;
        const size_t before = worker->packed.count;
        PYR_TRY(pyr_segment_pack(&worker->packed, &work->packing, records + first * words,
                                 end - first, error));
        work->index[1 + (top << (bits - 8) | leading)] = worker->packed.count - before;
    }
    return PYR_OK;
}

static pyr_status sieve_bucket(void *context, size_t thread, size_t task, pyr_error *error) {
    step *work = context;
    worker_state *worker = &work->workers[thread];
    const pyr_prefix bucket = {.bits = work->buckets.bits, .number = work->buckets.first + task};
    const size_t oldest = work->self->reversible && work->depth > 2 ? work->depth - 2 : 0;
    worker->count = worker->packed.count = 0;
    if (!pyr_ranks_owns(work->buckets.communicator, bucket))
        return PYR_OK;
    PYR_TRY(pyr_buckets_pour(&worker->sieve, &work->buckets, task, error));
    for (size_t depth = oldest; depth < work->depth && worker->sieve.homes > 1; depth++)
        PYR_TRY(pyr_keyset_scan(&pyr_layer_at(&work->self->layers, depth)->keys, bucket,
                                &(pyr_visitor){.visit = strike, .context = &worker->sieve},
                                &worker->buffers, error));
    worker->count = pyr_sieve_finish(&worker->sieve, bucket.number >> (bucket.bits - 9) << 63);
    return work->index != NULL ? pack(work, worker, bucket, error) : PYR_OK;
}

static pyr_status commit_bucket(void *context, size_t thread, size_t task, pyr_error *error) {
    step *work = context;
    const worker_state *worker = &work->workers[thread];
    const pyr_prefix bucket = {.bits = work->buckets.bits, .number = work->buckets.first + task};
    const uint64_t *records = worker->sieve.slots.items;
    work->size += worker->count;
    if (pyr_picker_wants(&work->picked, bucket))
        for (size_t i = 0; i < worker->count; i++)
            PYR_TRY(pyr_picker_offer(&work->picked, bucket.number >> (bucket.bits - 8),
                                     records + i * work->packing.words, error));
    PYR_TRY(emit(work, true, worker->packed.items, worker->packed.count, error));
    if (bucket.number % 32 != 31)
        return PYR_OK;
    const double fraction = (double)(bucket.number + 1) / (double)((size_t)1 << bucket.bits);
    const pyr_progress progress = {
        .depth = work->depth, .fraction = fraction, .done = fraction * (double)work->neighbours};
    return pyr_hooks_poll(&work->self->engine.setup.resources.hooks, &progress, error);
}

/* A layer that is only counted needs no order, so no thread has to wait for its turn. */
static pyr_status count_bucket(void *context, size_t thread, size_t task, pyr_error *error) {
    step *work = context;
    PYR_TRY(sieve_bucket(work, thread, task, error));
    pyr_lock_take(&work->lock);
    const pyr_status status = commit_bucket(work, thread, task, error);
    pyr_lock_release(&work->lock);
    return status;
}

static pyr_status begin_step(step *work, bool kept, pyr_error *error) {
    const pyr_engine *engine = &work->self->engine;
    const pyr_engine_setup *setup = &engine->setup;
    const double most = (double)PYR_MIN(work->neighbours, setup->total - engine->found);
    work->packing = pyr_packing_for(setup->codec, (double)work->neighbours);
    const uint64_t index_bytes = pyr_packing_index_bytes(&work->packing);
    const uint64_t bytes = (uint64_t)pyr_packing_bytes(&work->packing, most) + 1;
    const double share = pyr_ranks_share(setup->resources.communicator) * (double)bytes;
    const bool gathers = work->gathered && setup->resources.communicator->rank == 0;
    if (kept)
        PYR_TRY(pyr_layers_begin(&work->fresh, &work->held, &work->self->layers, index_bytes, bytes,
                                 gathers ? (double)bytes : share, error));
    if (gathers) {
        PYR_TAKE(work->share, &work->pool, 1, error);
        PYR_TRY(pyr_layers_open_spill(work->share, &work->held, &work->self->layers, bytes, share,
                                      error));
    }
    if (kept || gathers || setup->sink.append != NULL)
        PYR_TAKE(work->index, &work->pool, index_bytes / sizeof *work->index, error);
    PYR_TAKE(work->workers, &work->pool, work->threads, error);
    for (size_t i = 0; i < work->threads; i++)
        work->workers[i] = (worker_state){.sieve = pyr_sieve_of(setup->codec->words),
                                          .buffers = pyr_keyset_buffers_empty(),
                                          .packed = pyr_list_of(1),
                                          .count = 0};
    return PYR_OK;
}

static pyr_status take_segments(void *context, const void *bytes, size_t size, pyr_error *error) {
    return emit(context, true, bytes, size, error);
}

/* Brings the size and the picks together, and the layer itself if it is to be gathered. */
static pyr_status join_shares(step *work, const pyr_communicator *communicator, pyr_error *error) {
    pyr_spill *share = work->share;
    work->size = pyr_ranks_total(communicator, work->size);
    PYR_TRY(pyr_share_picks(communicator, &work->picked, error));
    if (!work->gathered)
        return PYR_OK;
    const pyr_transfer transfer = {.outward = false,
                                   .segment_bits = work->packing.segment_bits,
                                   .sizes = work->index + 1,
                                   .source = share != NULL ? &share->source
                                                           : &work->fresh->segments.source,
                                   .take = take_segments,
                                   .context = work};
    work->share = NULL;
    const pyr_status status = pyr_share_layer(communicator, &transfer, error);
    if (share != NULL)
        pyr_spill_close(share);
    return status;
}

static pyr_status end_step(step *work, pyr_error *error) {
    if (work->size == 0)
        return PYR_OK;
    if (work->index != NULL) {
        const uint64_t bytes = pyr_packing_index_bytes(&work->packing);
        pyr_index_from_sizes(work->index, bytes);
        PYR_TRY(emit(work, false, work->index, bytes, error));
    }
    PYR_TRY(pyr_layers_end(&work->self->layers, work->fresh, error));
    const pyr_picker previous = work->self->picked;
    work->self->picked = work->picked;
    work->picked = previous;
    return PYR_OK;
}

static pyr_status sieve_neighbours(step *work, pyr_error *error) {
    const sparse *self = work->self;
    const pyr_engine_setup *setup = &self->engine.setup;
    const double neighbours = (double)work->neighbours;
    const double left = (double)setup->resources.memory - working_memory(setup, neighbours) -
                        self->layers.resident - work->held;
    const double best = pyr_buckets_best_memory(setup, neighbours, work->threads);
    const double least = pyr_buckets_least_memory(setup, neighbours, work->threads);
    pyr_buckets *buckets = &work->buckets;
    PYR_TRY(pyr_buckets_init(buckets, setup, work->threads, work->neighbours,
                             PYR_MAX(least, PYR_MIN(best, left)), error));
    while (buckets->first + buckets->count < (size_t)1 << buckets->bits) {
        PYR_TRY(pyr_buckets_fill_next(buckets, &pyr_layer_at(&self->layers, work->depth - 1)->keys,
                                      &setup->resources.hooks, error));
        const pyr_tasks ordered = {.count = buckets->count,
                                   .work = sieve_bucket,
                                   .commit = commit_bucket,
                                   .context = work};
        const pyr_tasks unordered = {
            .count = buckets->count, .work = count_bucket, .commit = NULL, .context = work};
        PYR_TRY(pyr_parallel(work->index != NULL ? &ordered : &unordered, work->threads, error));
    }
    return buckets->communicator != NULL ? join_shares(work, buckets->communicator, error) : PYR_OK;
}

/* Layer 0 is made as if the target were the only neighbour of nothing. */
static pyr_status place_target(step *work, pyr_error *error) {
    const pyr_codec *codec = work->self->engine.setup.codec;
    worker_state *worker = &work->workers[0];
    uint64_t key[PYR_MAX_KEY_WORDS];
    (void)pyr_key_encode(key, codec, codec->problem->action.colouring);
    PYR_TRY(pyr_list_append(&worker->sieve.slots, key + 1, codec->words, error));
    worker->count = 1;
    work->size = 1;
    PYR_TRY(pack(work, worker, (pyr_prefix){.bits = 8, .number = key[0]}, error));
    PYR_TRY(pyr_picker_offer(&work->picked, key[0], key + 1, error));
    return emit(work, true, worker->packed.items, worker->packed.count, error);
}

static pyr_status make_layer(pyr_engine *engine, uint64_t *size, bool kept, bool gathered,
                             pyr_error *error) {
    const pyr_engine_setup *setup = &engine->setup;
    const size_t depth = engine->layers.count;
    const uint64_t neighbours =
        depth == 0 ? 1 : engine->table.layers[depth - 1] * setup->codec->problem->move_count;
    step work = {.self = (sparse *)engine,
                 .depth = depth,
                 .neighbours = neighbours,
                 .gathered = gathered,
                 .threads =
                     PYR_MIN(setup->resources.threads, 1 + neighbours / NEIGHBOURS_PER_THREAD),
                 .picked = pyr_picker_of(setup->codec, setup->picks, setup->seed)};
    pyr_status status = begin_step(&work, kept, error);
    if (status == PYR_OK)
        status = depth == 0 ? place_target(&work, error) : sieve_neighbours(&work, error);
    if (status == PYR_OK)
        status = end_step(&work, error);
    if (status != PYR_OK || work.size == 0)
        pyr_layers_drop_from(&work.self->layers, depth);
    if (work.share != NULL)
        pyr_spill_close(work.share);
    for (size_t i = 0; work.workers != NULL && i < work.threads; i++) {
        pyr_sieve_clear(&work.workers[i].sieve);
        pyr_keyset_buffers_clear(&work.workers[i].buffers);
        pyr_list_clear(&work.workers[i].packed);
    }
    pyr_buckets_clear(&work.buckets);
    pyr_picker_clear(&work.picked);
    pyr_pool_clear(&work.pool);
    *size = work.size;
    return status;
}

static pyr_status grow(pyr_engine *engine, uint64_t *size, bool kept, pyr_error *error) {
    const pyr_engine_setup *setup = &engine->setup;
    if (setup->resources.communicator == NULL || engine->layers.count == 0)
        return make_layer(engine, size, kept, false, error);
    const double most = (double)engine->table.layers[engine->table.depth] *
                        (double)setup->codec->problem->move_count;
    const bool gathered = setup->tabled || pyr_sample_draws(most, setup->total, setup->least_picks);
    (void)pyr_broadcast(setup->resources.communicator,
                        (pyr_command){.kind = PYR_GROW, .details = {kept || gathered, gathered}});
    return make_layer(engine, size, kept, gathered, error);
}

static pyr_status restore(pyr_engine *engine, const pyr_table *table, pyr_error *error) {
    for (size_t depth = 1; depth <= table->depth; depth++)
        PYR_TRY(pyr_layers_restore(&((sparse *)engine)->layers, table->parts + 2 * depth,
                                   table->layers[depth], error));
    return PYR_OK;
}

static pyr_status pick(pyr_engine *engine, pyr_picker *picker, pyr_error *error) {
    const pyr_picker *picked = &((sparse *)engine)->picked;
    for (size_t i = 0; i < picked->heap.count; i++) {
        const uint64_t *key = pyr_picker_key(picked, i);
        PYR_TRY(pyr_picker_offer(picker, key[0], key + 1, error));
    }
    return PYR_OK;
}

static pyr_status holds(pyr_engine *engine, bool *held, const pyr_colour *colouring,
                        pyr_error *error) {
    sparse *self = (sparse *)engine;
    uint64_t key[PYR_MAX_KEY_WORDS];
    *held = pyr_key_encode(key, engine->setup.codec, colouring);
    if (!*held)
        return PYR_OK;
    return pyr_keyset_contains(held, &pyr_layer_at(&self->layers, engine->table.depth)->keys, key,
                               &self->buffers, error);
}

/* Every layer went to the sink as it was made. */
static pyr_status flush(pyr_engine *engine, pyr_error *error) {
    (void)engine;
    (void)error;
    return PYR_OK;
}

static void close_sparse(pyr_engine *engine) {
    sparse *self = (sparse *)engine;
    pyr_layers_clear(&self->layers);
    pyr_picker_clear(&self->picked);
    pyr_keyset_buffers_clear(&self->buffers);
    pyr_pool_clear(&self->pool);
}

pyr_status pyr_sparse_open(pyr_engine **engine, const pyr_engine_setup *setup, pyr_error *error) {
    static const pyr_engine_type type = {.restore = restore,
                                         .step = grow,
                                         .pick = pick,
                                         .holds = holds,
                                         .flush = flush,
                                         .close = close_sparse};
    const pyr_problem *problem = setup->codec->problem;
    pyr_pool pool = {0};
    sparse *self = NULL;
    PYR_TAKE(self, &pool, 1, error);
    *self = (sparse){.engine = {.type = &type, .setup = *setup, .table.encoding = PYR_KEYS},
                     .layers = pyr_layers_of(&self->engine),
                     .reversible = pyr_problem_one_way_moves(problem) == 0,
                     .buffers = pyr_keyset_buffers_empty(),
                     .pool = pool};
    *engine = &self->engine;
    if (setup->resources.communicator != NULL && setup->resources.communicator->rank == 0)
        (void)pyr_broadcast(setup->resources.communicator, (pyr_command){.kind = PYR_BEGIN});
    return pyr_engine_grow(*engine, true, error);
}

static pyr_status obey(pyr_engine *engine, pyr_command command, pyr_error *error) {
    uint64_t size = 0;
    if (command.kind == PYR_TAKE_LAYER)
        return pyr_layers_receive(&((sparse *)engine)->layers, command, error);
    PYR_TRY(make_layer(engine, &size, command.details[0], command.details[1], error));
    return size > 0 ? pyr_engine_add_layers(engine, &size, 1, error) : PYR_OK;
}

pyr_status pyr_sparse_follow(const pyr_engine_setup *setup, pyr_error *error) {
    pyr_engine *engine = NULL;
    pyr_status status = pyr_sparse_open(&engine, setup, error);
    for (pyr_command command;
         status == PYR_OK &&
         (command = pyr_broadcast(setup->resources.communicator, (pyr_command){0})).kind !=
             PYR_DISMISS;)
        status = obey(engine, command, error);
    pyr_engine_close(engine);
    return status;
}
