/* A step throws the neighbours of the newest layer into buckets, and sieves each bucket against
 * the same bucket of every earlier layer. A one-way move can land in any of them; only when every
 * move can be undone do the last two suffice. Buckets are finished in order, so the new layer
 * comes out sorted and goes to memory, a scratch file or the sink as one sequential stream. */
#include "engine/sparse/sparse.h"

#include <pthread.h>

#include "base/parallel.h"
#include "engine/sparse/cost.h"
#include "engine/sparse/layers.h"
#include "engine/sparse/share.h"

enum {
    NEIGHBOURS_PER_THREAD = 1 << 16,
    BUCKETS_PER_REPORT = 32,
    SCAN_STRIDE = 16
};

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
    pthread_mutex_t lock; /* of the picks, and of the size if buckets finish in any order */
    pyr_picker picked;
    _Atomic uint64_t highest_ticket; /* that the picker wants */
    pyr_pool pool;
} step;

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

/* Few keys have a ticket low enough to be worth taking the lock for. */
static pyr_status pick_from(step *work, const worker_state *worker, uint64_t top,
                            pyr_error *error) {
    const size_t words = work->packing.words;
    const uint64_t salt = work->picked.salt;
    const uint64_t *record = worker->sieve.slots.items;
    const uint64_t *end = record + worker->count * words;
    for (uint64_t highest = atomic_load(&work->highest_ticket); record < end; record += words) {
        if (pyr_ticket(salt, top, record, words) > highest)
            continue;
        (void)pthread_mutex_lock(&work->lock);
        const pyr_status status = pyr_picker_offer(&work->picked, top, record, error);
        highest = pyr_picker_highest_wanted(&work->picked);
        atomic_store(&work->highest_ticket, highest);
        (void)pthread_mutex_unlock(&work->lock);
        PYR_TRY(status);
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
                                &(pyr_key_visitor){.visit = strike, .context = &worker->sieve},
                                &worker->buffers, error));
    /* A bucket's prefix is longer than the top byte, so its records all begin with the same bit. */
    const uint64_t first_bit = bucket.number >> (bucket.bits - PYR_TOP_BITS - 1) & 1;
    worker->count = pyr_sieve_finish(&worker->sieve, first_bit << 63);
    if (work->picked.limit > 0)
        PYR_TRY(pick_from(work, worker, pyr_prefix_top(bucket), error));
    return work->index != NULL ? pack(work, worker, bucket, error) : PYR_OK;
}

static pyr_status commit_bucket(void *context, size_t thread, size_t task, pyr_error *error) {
    step *work = context;
    const worker_state *worker = &work->workers[thread];
    const pyr_prefix bucket = {.bits = work->buckets.bits, .number = work->buckets.first + task};
    work->size += worker->count;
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
    work->self->engine.picked = &work->self->picked;
    return PYR_OK;
}

static pyr_status sieve_neighbours(step *work, pyr_error *error) {
    const sparse *self = work->self;
    const pyr_engine_setup *setup = &self->engine.setup;
    const double neighbours = (double)work->neighbours;
    const double left = (double)setup->resources.memory -
                        pyr_sparse_working_memory(setup, neighbours) - self->layers.resident -
                        work->held;
    const double best = pyr_buckets_best_memory(setup, neighbours, work->threads);
    const double least = pyr_buckets_least_memory(setup, neighbours, work->threads);
    pyr_buckets *buckets = &work->buckets;
    PYR_TRY(pyr_buckets_init(buckets, setup, work->threads, work->neighbours,
                             PYR_MAX(least, PYR_MIN(best, left)), error));
    while (buckets->first + buckets->count < (size_t)1 << buckets->bits) {
        PYR_TRY(pyr_buckets_fill_next(buckets, &pyr_layer_at(&self->layers, work->depth - 1)->keys,
                                      &setup->resources.hooks, error));
        pyr_tasks tasks = {.count = buckets->count, .work = count_bucket, .context = work};
        if (work->index != NULL) {
            tasks.work = sieve_bucket;
            tasks.commit = commit_bucket;
        }
        PYR_TRY(pyr_parallel(&tasks, work->threads, error));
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
    PYR_TRY(pack(work, worker, (pyr_prefix){.bits = PYR_TOP_BITS, .number = key[0]}, error));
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
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .picked = pyr_picker_of(setup->codec, setup->picks, setup->seed),
                 .highest_ticket = UINT64_MAX};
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
    const bool gathered = pyr_sparse_gathers(setup, most);
    (void)pyr_broadcast(
        setup->resources.communicator,
        (pyr_command){.kind = PYR_GROW, .kept = kept || gathered, .gathered = gathered});
    return make_layer(engine, size, kept, gathered, error);
}

static pyr_status restore(pyr_engine *engine, const pyr_table *table, pyr_error *error) {
    PYR_TRY(pyr_table_check_parts(table, error));
    for (size_t depth = 1; depth <= table->depth; depth++)
        PYR_TRY(pyr_layers_restore(&((sparse *)engine)->layers,
                                   table->parts + pyr_index_part(depth), table->layers[depth],
                                   error));
    return PYR_OK;
}

static pyr_status list(pyr_engine *engine, const pyr_state_visitor *visitor, const pyr_hooks *hooks,
                       pyr_error *error) {
    const pyr_layer *newest = pyr_layer_at(&((sparse *)engine)->layers, engine->table.depth);
    return pyr_keyset_list(&newest->keys, engine->setup.codec, visitor, hooks, error);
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

static void close_sparse(pyr_engine *engine) {
    sparse *self = (sparse *)engine;
    pyr_layers_clear(&self->layers);
    pyr_picker_clear(&self->picked);
    pyr_keyset_buffers_clear(&self->buffers);
    pyr_pool_clear(&self->pool);
}

/* Each rank has read the puzzle for itself, and the key of the target shows if they differ. */
static pyr_status require_same_keys(const pyr_engine_setup *setup, pyr_error *error) {
    const pyr_communicator *communicator = setup->resources.communicator;
    uint64_t key[PYR_MAX_KEY_WORDS];
    (void)pyr_key_encode(key, setup->codec, setup->codec->problem->action.colouring);
    const uint64_t digest = pyr_ticket(1, key[0], key + 1, setup->codec->words) >> 32;
    if (pyr_ranks_total(communicator, digest) != digest * communicator->size)
        return PYR_FAIL(error, PYR_INCOMPATIBLE,
                        "the ranks have read different puzzles; let each see the same files");
    return PYR_OK;
}

static pyr_status open_sparse(pyr_engine **engine, const pyr_engine_setup *setup,
                              pyr_error *error) {
    const pyr_problem *problem = setup->codec->problem;
    pyr_pool pool = {0};
    sparse *self = NULL;
    PYR_TAKE(self, &pool, 1, error);
    *self = (sparse){.engine = {.type = &pyr_sparse_engine,
                                .setup = *setup,
                                .table.descriptor.encoding = PYR_KEYS},
                     .layers = pyr_layers_of(&self->engine),
                     .reversible = pyr_problem_one_way_moves(problem) == 0,
                     .buffers = pyr_keyset_buffers_empty(),
                     .pool = pool};
    *engine = &self->engine;
    if (setup->resources.communicator != NULL && setup->resources.communicator->rank == 0)
        (void)pyr_broadcast(setup->resources.communicator, (pyr_command){.kind = PYR_BEGIN});
    if (setup->resources.communicator != NULL)
        PYR_TRY(require_same_keys(setup, error));
    return pyr_engine_grow(*engine, true, error);
}

static pyr_status obey(pyr_engine *engine, pyr_command command, pyr_error *error) {
    uint64_t size = 0;
    if (command.kind == PYR_TAKE_LAYER)
        return pyr_layers_receive(&((sparse *)engine)->layers, command, error);
    PYR_TRY(make_layer(engine, &size, command.kept, command.gathered, error));
    return size > 0 ? pyr_engine_add_layers(engine, &size, 1, error) : PYR_OK;
}

static pyr_status follow(const pyr_engine_setup *setup, pyr_error *error) {
    pyr_engine *engine = NULL;
    pyr_status status = open_sparse(&engine, setup, error);
    while (status == PYR_OK) {
        const pyr_command command = pyr_broadcast(setup->resources.communicator, (pyr_command){0});
        if (command.kind == PYR_DISMISS)
            break;
        status = obey(engine, command, error);
    }
    pyr_engine_close(engine);
    return status;
}

const pyr_engine_type pyr_sparse_engine = {.name = "sparse",
                                           .cost = pyr_sparse_cost,
                                           .can_resume = pyr_table_has_keys,
                                           .open = open_sparse,
                                           .follow = follow,
                                           .restore = restore,
                                           .step = grow,
                                           .close = close_sparse,
                                           .holds = holds,
                                           .list = list};
