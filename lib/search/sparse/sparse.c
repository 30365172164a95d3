/* The sparse engine: breadth-first search with delayed duplicate detection (Korf, 2004).
 *
 * A step throws the neighbours of the frontier into buckets, and sieves each bucket against
 * the same bucket of every earlier layer. A one-way move can land in any of them; only when every
 * move can be undone do the last two suffice. Buckets are finished in order, so the new layer
 * comes out sorted and goes to memory, a scratch file or the sink as one sequential stream.
 *
 * A reduced search throws in the canonical form of each neighbour instead. A symmetry keeps depths,
 * so the representatives of one layer lead to all those of the next. */
#include "search/sparse/sparse.h"

#include "base/parallel.h"
#include "search/sparse/buckets.h"
#include "search/sparse/layers.h"
#include "search/sparse/stabiliser_counter.h"

enum {
    NEIGHBOURS_PER_THREAD = 1 << 16,
    BUCKETS_PER_REPORT = 32,
    SCAN_STRIDE = 16
};

typedef struct sparse {
    pyr_engine engine;
    pyr_layers layers;
    bool reversible;
    pyr_circuit circuit;    /* absent if the setup has no symmetries */
    size_t first_unflushed; /* layer */
    pyr_list picked;        /* from the newest layer */
    pyr_keyset_buffers buffers;
    pyr_pool pool;
} sparse;

typedef struct worker_state {
    _Alignas(64) pyr_sieve sieve;
    pyr_keyset_buffers buffers;
    pyr_list packed;
    pyr_list symmetric; /* the records of the bucket that a symmetry keeps, in a reduced search */
    pyr_stabiliser_counter counter; /* only if there is a circuit */
    size_t count;
} worker_state;

/* One layer in the making. */
typedef struct step {
    sparse *self;
    size_t depth;
    uint64_t neighbours;
    pyr_layer *fresh; /* NULL if the layer is not kept */
    double held;      /* the memory that it may come to take */
    pyr_packing packing;
    uint64_t *index; /* NULL if the layer is neither kept nor stored */
    uint64_t keys;   /* on this rank */
    pyr_layer_size size;
    pyr_buckets buckets;
    worker_state *workers;
    size_t threads;
    pthread_mutex_t lock; /* of the number of keys, if buckets finish in any order */
    pyr_picker picker;
    pyr_pool pool;
} step;

/* Sends bytes of the new layer's index or segments wherever they are wanted. */
static pyr_status emit(step *work, bool segments, const void *bytes, size_t size,
                       pyr_error *error) {
    const pyr_part_sink *sink = &work->self->engine.setup.sink;
    if (size == 0)
        return PYR_OK;
    if (work->fresh != NULL)
        PYR_TRY(pyr_spill_append(segments ? &work->fresh->segments : &work->fresh->index, bytes,
                                 size, error));
    if (sink->append == NULL)
        return PYR_OK;
    const size_t part = segments ? pyr_segments_part(work->depth) : pyr_index_part(work->depth);
    return sink->append(sink->context, part, bytes, size, error);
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
    const uint64_t top = pyr_prefix_top(bucket);
    const unsigned bits_in_record = bits - PYR_TOP_BITS;
    const unsigned shift = 64 - bits_in_record;
    const uint64_t *records = worker->sieve.slots.items;
    worker->packed.count = 0;
    for (size_t first = 0, end = 0; first < worker->count; first = end) {
        const uint64_t leading = records[first * words] >> shift;
        while (end + SCAN_STRIDE < worker->count &&
               records[(end + SCAN_STRIDE) * words] >> shift == leading)
            end += SCAN_STRIDE;
        while (end < worker->count && records[end * words] >> shift == leading)
            end++;
        const size_t before = worker->packed.count;
        PYR_TRY(pyr_segment_pack(&worker->packed, &work->packing, records + first * words,
                                 end - first, error));
        work->index[1 + (top << bits_in_record | leading)] = worker->packed.count - before;
    }
    return PYR_OK;
}

/* Takes the sorted records that a worker has found to be new. */
static pyr_status take_keys(step *work, worker_state *worker, pyr_prefix bucket, pyr_error *error) {
    const uint64_t top = pyr_prefix_top(bucket);
    const uint64_t *records = worker->sieve.slots.items;
    if (worker->counter.circuit != NULL)
        PYR_TRY(pyr_stabiliser_counter_add(&worker->counter, top, records, worker->count,
                                           &worker->symmetric, error));
    else
        PYR_TRY(pyr_picker_offer(&work->picker, top, records, worker->count, 1, error));
    return work->index != NULL ? pack(work, worker, bucket, error) : PYR_OK;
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
    if (work->buckets.circuit != NULL)
        PYR_TRY(pyr_buckets_list_symmetric(&worker->symmetric, &work->buckets, task, error));
    for (size_t depth = oldest; depth < work->depth && worker->sieve.homes > 1; depth++)
        PYR_TRY(pyr_keyset_scan(&pyr_layer_at(&work->self->layers, depth)->keys, bucket,
                                &(pyr_key_visitor){.visit = strike, .context = &worker->sieve},
                                &worker->buffers, error));
    worker->count = pyr_sieve_finish(&worker->sieve, pyr_bucket_first_bit(bucket));
    return take_keys(work, worker, bucket, error);
}

static pyr_status commit_bucket(void *context, size_t thread, size_t task, pyr_error *error) {
    step *work = context;
    const worker_state *worker = &work->workers[thread];
    const pyr_prefix bucket = {.bits = work->buckets.bits, .number = work->buckets.first + task};
    work->keys += worker->count;
    PYR_TRY(emit(work, true, worker->packed.items, worker->packed.count, error));
    if ((bucket.number + 1) % BUCKETS_PER_REPORT != 0)
        return PYR_OK;
    const double fraction = (double)(bucket.number + 1) / (double)((size_t)1 << bucket.bits);
    const pyr_progress progress = {.activity = "depth",
                                   .depth = work->depth,
                                   .fraction = fraction,
                                   .done = fraction * (double)work->neighbours};
    return pyr_hooks_poll(&work->self->engine.setup.resources.hooks, &progress, error);
}

/* A layer that is only counted needs no order, so no thread has to wait for its turn. */
static pyr_status count_bucket(void *context, size_t thread, size_t task, pyr_error *error) {
    step *work = context;
    PYR_TRY(sieve_bucket(work, thread, task, error));
    (void)pthread_mutex_lock(&work->lock);
    const pyr_status status = commit_bucket(work, thread, task, error);
    (void)pthread_mutex_unlock(&work->lock);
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
    if (kept)
        PYR_TRY(pyr_layers_begin(&work->fresh, &work->held, &work->self->layers, index_bytes, bytes,
                                 share, error));
    if (kept || setup->sink.append != NULL)
        PYR_TAKE(work->index, &work->pool, index_bytes / sizeof *work->index, error);
    PYR_TAKE(work->workers, &work->pool, work->threads, error);
    for (size_t i = 0; i < work->threads; i++)
        work->workers[i] =
            (worker_state){.sieve = pyr_sieve_of(setup->codec->words),
                           .buffers = pyr_keyset_buffers_empty(),
                           .packed = pyr_list_of(1),
                           .symmetric = pyr_list_of(setup->codec->words * sizeof(uint64_t)),
                           .count = 0};
    for (size_t i = 0; setup->symmetries != NULL && i < work->threads; i++)
        PYR_TRY(pyr_stabiliser_counter_init(&work->workers[i].counter, &work->pool,
                                            &work->self->circuit, setup->resources.kernel,
                                            &work->picker, error));
    return PYR_OK;
}

static pyr_status measure_layer(step *work, pyr_error *error) {
    const pyr_engine_setup *setup = &work->self->engine.setup;
    const uint64_t keys = pyr_ranks_total(setup->resources.communicator, work->keys);
    uint64_t sum = 0;
    work->size = (pyr_layer_size){.classes = keys, .entries = keys};
    if (setup->symmetries == NULL)
        return PYR_OK;
    for (size_t i = 0; i < work->threads; i++) {
        PYR_TRY(pyr_stabiliser_counter_flush(&work->workers[i].counter, error));
        sum += work->workers[i].counter.sum;
    }
    sum = pyr_ranks_total(setup->resources.communicator, sum);
    if (setup->reduced)
        work->size.classes = sum;
    if (setup->symmetries->complete)
        work->size.up_to_symmetry = setup->reduced ? keys : sum / setup->symmetries->count;
    return PYR_OK;
}

static pyr_status end_step(step *work, pyr_error *error) {
    pyr_engine *engine = &work->self->engine;
    PYR_TRY(measure_layer(work, error));
    PYR_TRY(pyr_picker_finish(&work->picker, error));
    if (work->size.classes == 0)
        return PYR_OK;
    if (work->index != NULL) {
        const uint64_t bytes = pyr_packing_index_bytes(&work->packing);
        pyr_index_from_sizes(work->index, bytes);
        PYR_TRY(emit(work, false, work->index, bytes, error));
    }
    PYR_TRY(pyr_layers_end(&work->self->layers, work->fresh, error));
    pyr_list_clear(&work->self->picked);
    work->self->picked = work->picker.heap;
    work->picker.heap = (pyr_list){0};
    engine->picked = &work->self->picked;
    if (engine->setup.sink.append != NULL)
        work->self->first_unflushed = work->depth + 1;
    engine->unflushed = pyr_layers_bytes(&work->self->layers, work->self->first_unflushed);
    return PYR_OK;
}

static pyr_status sieve_neighbours(step *work, pyr_error *error) {
    const sparse *self = work->self;
    const pyr_engine_setup *setup = &self->engine.setup;
    const double neighbours = (double)work->neighbours;
    const double left = (double)setup->resources.memory -
                        pyr_sparse_working_memory(setup, neighbours) - self->layers.resident -
                        work->held;
    const double memory = pyr_buckets_memory_within(setup, neighbours, work->threads, left);
    pyr_buckets *buckets = &work->buckets;
    PYR_TRY(pyr_buckets_init(buckets, setup, &self->circuit, work->threads, work->neighbours,
                             memory, error));
    while (buckets->first + buckets->count < (size_t)1 << buckets->bits) {
        PYR_TRY(pyr_ranks_poll(setup->resources.communicator, &setup->stop_request, error));
        PYR_TRY(pyr_buckets_fill_next(buckets, &pyr_layer_at(&self->layers, work->depth - 1)->keys,
                                      &setup->resources.hooks, error));
        pyr_tasks tasks = {.count = buckets->count, .work = count_bucket, .context = work};
        if (work->index != NULL) {
            tasks.work = sieve_bucket;
            tasks.commit = commit_bucket;
        }
        PYR_TRY(pyr_parallel(&tasks, work->threads, error));
    }
    return PYR_OK;
}

/* Gives the keys of the goals that are this rank's, in order. */
static pyr_status list_goal_keys(uint64_t **keys, step *work, pyr_error *error) {
    const pyr_engine_setup *setup = &work->self->engine.setup;
    const pyr_action *action = &setup->codec->problem->action;
    const size_t words = 1 + setup->codec->words;
    PYR_TAKE(*keys, &work->pool, pyr_goal_classes(action) * words, error);
    for (size_t goal = 0; goal < pyr_goal_classes(action); goal++) {
        uint64_t key[PYR_MAX_KEY_WORDS];
        (void)pyr_key_encode(key, setup->codec, pyr_action_goal(action, goal));
        const pyr_prefix lot = {.bits = PYR_MIN_SEGMENT_BITS,
                                .number =
                                    pyr_key_head(key[0], key[1]) >> (64 - PYR_MIN_SEGMENT_BITS)};
        if (!pyr_ranks_owns(setup->resources.communicator, lot))
            continue;
        uint64_t *place = *keys + work->keys++ * words;
        for (; place > *keys && pyr_record_compare(place - words, key, words) > 0; place -= words)
            memcpy(place, place - words, words * sizeof *key);
        memcpy(place, key, words * sizeof *key);
    }
    return PYR_OK;
}

/* Layer 0 is made as if the goals were the only neighbours of nothing. Those that share their first
 * byte are a bucket. */
static pyr_status place_goals(step *work, pyr_error *error) {
    const size_t words = work->self->engine.setup.codec->words;
    worker_state *worker = &work->workers[0];
    uint64_t *key = NULL;
    PYR_TRY(list_goal_keys(&key, work, error));
    for (const uint64_t *end = key + work->keys * (1 + words); key < end;) {
        const pyr_prefix bucket = {.bits = PYR_TOP_BITS, .number = key[0]};
        worker->sieve.slots.count = 0;
        for (worker->count = 0; key < end && key[0] == bucket.number; key += 1 + words) {
            PYR_TRY(pyr_list_append(&worker->sieve.slots, key + 1, words, error));
            PYR_TRY(pyr_list_append(&worker->symmetric, key + 1, 1, error));
            worker->count++;
        }
        PYR_TRY(take_keys(work, worker, bucket, error));
        PYR_TRY(emit(work, true, worker->packed.items, worker->packed.count, error));
    }
    return PYR_OK;
}

static pyr_status make_layer(pyr_engine *engine, pyr_layer_size *size, bool kept,
                             pyr_error *error) {
    const pyr_engine_setup *setup = &engine->setup;
    const size_t depth = engine->layers.count;
    const uint64_t neighbours = depth == 0 ? pyr_goal_classes(&setup->codec->problem->action)
                                           : pyr_table_entries(&engine->table)[depth - 1] *
                                                 setup->codec->problem->move_count;
    step work = {.self = (sparse *)engine,
                 .depth = depth,
                 .neighbours = neighbours,
                 .threads =
                     PYR_MIN(setup->resources.threads, 1 + neighbours / NEIGHBOURS_PER_THREAD),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .picker = pyr_picker_of(setup->codec, setup->picks, setup->seed)};
    work.picker.symmetries = pyr_reducing_symmetries(setup);
    pyr_status status = begin_step(&work, kept || pyr_sparse_keeps_all(setup), error);
    if (status == PYR_OK)
        status = depth == 0 ? place_goals(&work, error) : sieve_neighbours(&work, error);
    if (status == PYR_OK)
        status = end_step(&work, error);
    if (status != PYR_OK || work.size.classes == 0)
        pyr_layers_drop_from(&work.self->layers, depth);
    for (size_t i = 0; work.workers != NULL && i < work.threads; i++) {
        pyr_sieve_clear(&work.workers[i].sieve);
        pyr_keyset_buffers_clear(&work.workers[i].buffers);
        pyr_list_clear(&work.workers[i].packed);
        pyr_list_clear(&work.workers[i].symmetric);
        pyr_stabiliser_counter_clear(&work.workers[i].counter);
    }
    pyr_buckets_clear(&work.buckets);
    pyr_list_clear(&work.picker.heap);
    pyr_pool_clear(&work.pool);
    *size = work.size;
    return status;
}

static pyr_status restore(pyr_engine *engine, const pyr_table *stored, pyr_error *error) {
    sparse *self = (sparse *)engine;
    PYR_TRY(pyr_table_check_parts(stored, error));
    for (size_t depth = 1; depth <= stored->depth; depth++)
        PYR_TRY(pyr_layers_restore(&self->layers, stored->parts + pyr_index_part(depth), error));
    if (engine->setup.tabled)
        self->first_unflushed = stored->depth + 1;
    return PYR_OK;
}

/* Without a table, each checkpoint starts afresh. */
static pyr_status flush(pyr_engine *engine, const pyr_part_sink *sink, const pyr_hooks *hooks,
                        pyr_error *error) {
    sparse *self = (sparse *)engine;
    for (size_t depth = self->first_unflushed; depth <= engine->table.depth; depth++)
        PYR_TRY(pyr_layers_send(&self->layers, depth, sink, hooks, error));
    if (engine->setup.tabled)
        self->first_unflushed = engine->table.depth + 1;
    return PYR_OK;
}

static pyr_status list(pyr_engine *engine, pyr_list *colourings, uint64_t *bookmark,
                       pyr_error *error) {
    sparse *self = (sparse *)engine;
    const pyr_layer *newest = pyr_layer_at(&self->layers, engine->table.depth);
    return pyr_keyset_list(colourings, bookmark, &newest->keys, engine->setup.codec,
                           engine->table.descriptor.symmetries, &self->buffers, error);
}

static pyr_status holds(pyr_engine *engine, bool *held, const pyr_colour *colouring,
                        pyr_error *error) {
    sparse *self = (sparse *)engine;
    uint64_t key[PYR_MAX_KEY_WORDS];
    *held = pyr_key_of_representative(key, engine->setup.codec, engine->table.descriptor.symmetries,
                                      colouring);
    if (!*held)
        return PYR_OK;
    return pyr_keyset_contains(held, &pyr_layer_at(&self->layers, engine->table.depth)->keys, key,
                               &self->buffers, error);
}

static void close_sparse(pyr_engine *engine) {
    sparse *self = (sparse *)engine;
    pyr_layers_clear(&self->layers);
    pyr_circuit_clear(&self->circuit);
    pyr_list_clear(&self->picked);
    pyr_keyset_buffers_clear(&self->buffers);
    pyr_pool_clear(&self->pool);
}

static pyr_status open_sparse(pyr_engine **engine, const pyr_engine_setup *setup,
                              pyr_error *error) {
    const pyr_problem *problem = setup->codec->problem;
    pyr_pool pool = {0};
    sparse *self = NULL;
    PYR_TAKE(self, &pool, 1, error);
    *self = (sparse){.engine = {.type = &pyr_sparse_engine,
                                .setup = *setup,
                                .table.descriptor = {.encoding = PYR_KEYS,
                                                     .symmetries = pyr_reducing_symmetries(setup)}},
                     .layers = pyr_layers_of(&self->engine),
                     .reversible = pyr_problem_one_way_moves(problem) == 0,
                     .buffers = pyr_keyset_buffers_empty(),
                     .pool = pool};
    *engine = &self->engine;
    if (setup->symmetries != NULL)
        PYR_TRY(pyr_circuit_init(&self->circuit, setup->codec, setup->symmetries, error));
    pyr_layer_size size;
    PYR_TRY(make_layer(*engine, &size, true, error));
    return pyr_engine_add_layer(*engine, size, error);
}

const pyr_engine_type pyr_sparse_engine = {.name = "sparse",
                                           .streams = true,
                                           .prepare = pyr_sparse_prepare,
                                           .cost = pyr_sparse_cost,
                                           .expect = pyr_sparse_expect,
                                           .can_resume = pyr_table_has_keys,
                                           .open = open_sparse,
                                           .restore = restore,
                                           .step = make_layer,
                                           .flush = flush,
                                           .close = close_sparse,
                                           .holds = holds,
                                           .list = list};
