#include "solve/states/filter.h"

#include "base/number.h"
#include "base/parallel.h"
#include "search/table/batch.h"

enum {
    LINE_BYTES = 64,
    BEST_KEYS_PER_LINE = 24,
    KEYS_PER_THREAD = 1 << 16
};

typedef struct building {
    pyr_filter *filter;
    const pyr_keyset *keys;
    unsigned task_bits;
} building;

/* Lines come in powers of two, so this leaves each key at least 12 bits. */
double pyr_filter_least_bytes(double count) {
    return 3 * count + 2 * LINE_BYTES;
}

static pyr_status insert(void *context, uint64_t top, const uint64_t *records, size_t count,
                         pyr_error *error) {
    const building *self = context;
    const pyr_filter filter = *self->filter;
    const size_t words = self->keys->packing.words;
    (void)error;
    for (size_t i = 0; i < count; i++) {
        const uint64_t head = pyr_key_head(top, records[i * words]);
        uint64_t *line = pyr_filter_line(&filter, head);
        _Pragma("GCC unroll 8") for (unsigned word = 0; word < 8; word++) line[word] |=
            (uint64_t)1 << pyr_filter_bit(head, word);
    }
    return PYR_OK;
}

/* A task's prefix is no longer than a line's, so no two tasks share a line. */
static pyr_status insert_piece(void *context, size_t thread, size_t piece, pyr_error *error) {
    const building *self = context;
    (void)thread;
    PYR_SCOPED(pyr_keyset_buffers) buffers = pyr_keyset_buffers_empty();
    return pyr_keyset_scan(self->keys, (pyr_prefix){.bits = self->task_bits, .number = piece},
                           &(pyr_key_visitor){.visit = insert, .context = context}, &buffers,
                           error);
}

pyr_status pyr_filter_init(pyr_filter *filter, const pyr_keyset *keys, uint64_t count, double bytes,
                           const pyr_resources *resources, pyr_error *error) {
    unsigned bits = pyr_bits_for(count / BEST_KEYS_PER_LINE + 2);
    while (bits > 1 && (double)((uint64_t)LINE_BYTES << bits) > bytes)
        bits--;
    *filter = (pyr_filter){.shift = 64 - bits};
    PYR_TAKE(filter->lines, &filter->pool, (size_t)8 << bits, error);
    building self = {.filter = filter,
                     .keys = keys,

                     .task_bits = PYR_MIN(bits, pyr_keyset_task_bits(keys))};
    return pyr_parallel(&(pyr_tasks){.count = (size_t)1 << self.task_bits,
                                     .work = insert_piece,
                                     .context = &self,
                                     .hooks = &resources->hooks,
                                     .activity = "building a filter"},
                        PYR_MIN(resources->threads, 1 + count / KEYS_PER_THREAD), error);
}

double pyr_filter_bytes(const pyr_filter *filter) {
    return (double)((uint64_t)LINE_BYTES << (64 - filter->shift));
}

void pyr_filter_clear(pyr_filter *filter) {
    pyr_pool_clear(&filter->pool);
    *filter = (pyr_filter){0};
}

/* ---- The filter of the next layer ---- */

static const double BEST_BYTES_PER_NEIGHBOUR = 2;
static const double BYTES_PER_THREAD = 1 << 16;

typedef struct fringe_builder {
    const pyr_fringe *fringe;
    const pyr_codec *codec;
    const pyr_circuit *circuit;
    const pyr_keyset *layer;
    const pyr_resources *resources;
} fringe_builder;

/* Lanes that are empty set some bits too. A Bloom filter can bear that. */
typedef struct worker_state {
    const pyr_fringe *fringe;
    pyr_batch batch;
    pyr_slice *states;
    pyr_expander expander;
    uint64_t *heads;
    uint64_t *fetched; /* the heads before those, whose words are on their way from memory */
} worker_state;

double pyr_fringe_least_bytes(double neighbours, const pyr_resources *resources) {
    return neighbours + BYTES_PER_THREAD * (double)(resources->threads + 1);
}

/* Inserts the heads that were fetched, while fetching the new ones. */
static void advance(worker_state *worker) {
    const pyr_fringe fringe = *worker->fringe;
    for (size_t slot = 0; slot < PYR_LANES; slot++) {
        const uint64_t head = worker->fetched[slot];
        worker->fetched[slot] = worker->heads[slot];
        pyr_prefetch_far((const void *)pyr_fringe_word(&fringe, worker->heads[slot]));
        atomic_fetch_or_explicit(pyr_fringe_word(&fringe, head), pyr_fringe_bits(head),
                                 memory_order_relaxed);
    }
}

static pyr_status insert_neighbours(void *context, pyr_error *error) {
    worker_state *worker = context;
    (void)error;
    pyr_batch *batch = &worker->batch;
    const pyr_shape *shape = &batch->codec->shape;
    pyr_slice filled;
    pyr_batch_to_states(worker->states, &filled, batch);
    pyr_expander_take(&worker->expander, worker->states);
    for (size_t move = 0; move < batch->codec->problem->move_count; move++) {
        pyr_expander_keys(batch->keys, &worker->expander, batch->codec->away, move);
        batch->kernel->to_words(worker->heads, batch->keys + shape->end - 64);
        advance(worker);
    }
    return PYR_OK;
}

static pyr_status scan_piece(const fringe_builder *self, pyr_prefix piece, pyr_pool *pool,
                             pyr_keyset_buffers *buffers, pyr_error *error) {
    worker_state worker = {.fringe = self->fringe};
    PYR_TRY(pyr_batch_init(&worker.batch, pool, self->codec, self->resources->kernel, error));
    PYR_TRY(pyr_expander_init(&worker.expander, pool, self->codec, self->circuit,
                              self->resources->kernel, error));
    PYR_TAKE(worker.states, pool, self->codec->shape.end, error);
    PYR_TAKE(worker.heads, pool, PYR_LANES, error);
    PYR_TAKE(worker.fetched, pool, PYR_LANES, error);
    pyr_batch_feeder feeder = {
        .batch = &worker.batch, .use = insert_neighbours, .context = &worker};
    const pyr_key_visitor visitor = pyr_batch_visitor(&feeder);
    PYR_TRY(pyr_keyset_scan(self->layer, piece, &visitor, buffers, error));
    if (worker.batch.count > 0)
        PYR_TRY(insert_neighbours(&worker, error));
    advance(&worker);
    return PYR_OK;
}

static pyr_status expand_piece(void *context, size_t thread, size_t piece, pyr_error *error) {
    const fringe_builder *self = context;
    (void)thread;
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_SCOPED(pyr_keyset_buffers) buffers = pyr_keyset_buffers_empty();
    return scan_piece(self,
                      (pyr_prefix){.bits = pyr_keyset_task_bits(self->layer), .number = piece},
                      &pool, &buffers, error);
}

pyr_status pyr_fringe_init(pyr_fringe *fringe, const pyr_codec *codec, const pyr_circuit *circuit,
                           const pyr_keyset *layer, double neighbours, double bytes,
                           const pyr_resources *resources, pyr_error *error) {
    const double taken = PYR_MIN(bytes - BYTES_PER_THREAD * (double)resources->threads,
                                 BEST_BYTES_PER_NEIGHBOUR * neighbours);
    *fringe = (pyr_fringe){.count = (uint64_t)PYR_MIN(1 + taken / 8, (double)UINT32_MAX)};
    PYR_TAKE(fringe->words, &fringe->pool, fringe->count, error);
    fringe_builder self = {.fringe = fringe,
                           .codec = codec,
                           .circuit = circuit,
                           .layer = layer,
                           .resources = resources};
    const pyr_tasks tasks = {.count = (size_t)1 << pyr_keyset_task_bits(layer),
                             .work = expand_piece,
                             .context = &self,
                             .hooks = &resources->hooks,
                             .activity = "building a filter"};
    return pyr_parallel(&tasks, resources->threads, error);
}

void pyr_fringe_clear(pyr_fringe *fringe) {
    pyr_pool_clear(&fringe->pool);
    *fringe = (pyr_fringe){0};
}
