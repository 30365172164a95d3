#include "search/sparse/buckets.h"

#include "base/number.h"
#include "base/parallel.h"
#include "search/sparse/layers.h"
#include "search/table/batch.h"

enum {
    MAX_BUCKET_BITS = 12
};

enum {
    LINE_WORDS = 8
};

/* An odd number of cache lines, so that chains do not share cache sets. */
static const double BLOCK_RECORDS = 504;
static const double RECORDS_PER_BUCKET = 16384;
static const double FREE_PASSES = 4;
static const double MOST_PASSES = 128;

static const double SMALL_ARENA = 32 * PYR_MIB;
static const double HEADROOM = 1.02; /* for buckets that are fuller than the mean */

static const uint64_t FIRST_BIT = (uint64_t)1 << 63;

typedef struct chain {
    uint64_t *at;
    uint64_t *end; /* of the newest block; NULL while there is none */
} chain;

typedef struct pyr_filler {
    _Alignas(64) pyr_buckets *buckets;
    chain *chains;
    pyr_batch parents;
    pyr_batch children;
    pyr_slice *states;
    pyr_expander expander;
    pyr_keyset_buffers buffers;
} pyr_filler;

unsigned pyr_bucket_bits(double neighbours) {
    const unsigned bits = pyr_bits_for((uint64_t)PYR_MIN(neighbours / RECORDS_PER_BUCKET, 0x1p60));
    return PYR_MAX(PYR_MIN_SEGMENT_BITS, PYR_MIN(bits, MAX_BUCKET_BITS));
}

static double bucket_count(double neighbours) {
    return (double)((size_t)1 << pyr_bucket_bits(neighbours));
}

static size_t block_records(double neighbours, size_t threads) {
    const double share = neighbours / bucket_count(neighbours) / (double)threads;
    return (size_t)PYR_MIN(share / 8, BLOCK_RECORDS) / 16 * 16 + 8;
}

/* Every thread leaves the last block of its chain part empty. A rank holds the neighbours that it
 * makes, and then those that it is sent. */
static double bucket_bytes(const pyr_engine_setup *setup, double neighbours, size_t threads) {
    const double share = pyr_ranks_share(setup->resources.communicator);
    const double records = HEADROOM * share * (2 - share) * neighbours / bucket_count(neighbours) +
                           (double)(threads * block_records(neighbours, threads));
    return records * (double)(setup->codec->words * sizeof(uint64_t));
}

/* A range may hold more than a rank's share of buckets, by as many as it is dealt at once. */
static double spare_bytes(const pyr_engine_setup *setup, double neighbours) {
    if (pyr_ranks_share(setup->resources.communicator) == 1)
        return 0;
    return 2 * neighbours / (1 << PYR_MIN_SEGMENT_BITS) *
           (double)(setup->codec->words * sizeof(uint64_t));
}

/* Making a representative takes work for each symmetry, which soon outweighs fresh memory. */
static double free_passes(const pyr_engine_setup *setup) {
    const double symmetries = setup->reduced ? (double)setup->symmetries->count : 1;
    return PYR_MAX(1, PYR_MIN(FREE_PASSES, 2 * FREE_PASSES / symmetries));
}

double pyr_buckets_memory_for(const pyr_engine_setup *setup, double neighbours, size_t threads,
                              double passes) {
    return spare_bytes(setup, neighbours) +
           bucket_count(neighbours) * bucket_bytes(setup, neighbours, threads) / passes;
}

double pyr_buckets_memory_within(const pyr_engine_setup *setup, double neighbours, size_t threads,
                                 double left) {
    const double all = pyr_buckets_memory_for(setup, neighbours, threads, 1);
    const double enough = pyr_buckets_memory_for(setup, neighbours, threads, free_passes(setup));
    const double least = pyr_buckets_memory_for(setup, neighbours, threads, MOST_PASSES);
    const double best = PYR_MIN(all, PYR_MAX(spare_bytes(setup, neighbours) + SMALL_ARENA, enough));
    return PYR_MAX(least, PYR_MIN(best, left));
}

static size_t buckets_that_fit(const pyr_engine_setup *setup, double neighbours, size_t threads,
                               double memory) {
    const double fitting =
        (memory - spare_bytes(setup, neighbours)) / bucket_bytes(setup, neighbours, threads);
    return (size_t)PYR_MAX(1, PYR_MIN(fitting + 0.5, bucket_count(neighbours)));
}

double pyr_buckets_passes(const pyr_engine_setup *setup, double neighbours, size_t threads,
                          double memory) {
    return (double)pyr_divide_up((size_t)bucket_count(neighbours),
                                 buckets_that_fit(setup, neighbours, threads, memory));
}

static pyr_status init_filler(pyr_filler *filler, pyr_buckets *buckets, pyr_error *error) {
    *filler = (pyr_filler){.buckets = buckets, .buffers = pyr_keyset_buffers_empty()};
    pyr_pool *pool = &buckets->pool;
    PYR_TAKE(filler->chains, pool, (size_t)1 << buckets->bits, error);
    PYR_TRY(pyr_batch_init(&filler->parents, pool, buckets->codec, buckets->kernel, error));
    PYR_TRY(pyr_batch_init(&filler->children, pool, buckets->codec, buckets->kernel, error));
    PYR_TAKE(filler->states, pool, buckets->codec->shape.end, error);
    return pyr_expander_init(&filler->expander, pool, buckets->codec, buckets->circuit,
                             buckets->kernel, error);
}

pyr_status pyr_buckets_init(pyr_buckets *buckets, const pyr_engine_setup *setup,
                            const pyr_circuit *circuit, size_t threads, uint64_t neighbours,
                            double memory, pyr_error *error) {
    const size_t words = setup->codec->words;
    const double count = (double)neighbours;
    *buckets = (pyr_buckets){.codec = setup->codec,
                             .kernel = setup->resources.kernel,
                             .communicator = setup->resources.communicator,
                             .circuit = setup->reduced ? circuit : NULL,
                             .threads = threads,
                             .bits = pyr_bucket_bits(count),
                             .block_words = words * block_records(count, threads)};
    const size_t all = (size_t)1 << buckets->bits;
    const double each = bucket_bytes(setup, count, threads);
    const double spare = spare_bytes(setup, count);
    const size_t fitting =
        pyr_ranks_least(buckets->communicator, buckets_that_fit(setup, count, threads, memory));
    buckets->reach = pyr_divide_up(all, pyr_divide_up(all, fitting));
    buckets->block_count = (size_t)((double)buckets->reach * each + spare) /
                               (buckets->block_words * sizeof(uint64_t)) +
                           1;
    if (buckets->block_count >= UINT32_MAX)
        return PYR_FAIL(error, PYR_LIMIT, "a layer has too many neighbours for one machine");
    PYR_TAKE(buckets->arena, &buckets->pool,
             buckets->block_count * buckets->block_words + LINE_WORDS, error);
    PYR_TAKE(buckets->earlier, &buckets->pool, buckets->block_count, error);
    PYR_TAKE(buckets->fillers, &buckets->pool, threads, error);
    for (size_t i = 0; i < threads; i++)
        PYR_TRY(init_filler(&buckets->fillers[i], buckets, error));
    return PYR_OK;
}

/* 1 + the number of the chain's newest block, or 0. */
static size_t newest_block(const pyr_buckets *buckets, const chain *line) {
    return line->end == NULL ? 0 : (size_t)(line->end - buckets->arena) / buckets->block_words;
}

static bool lengthen(chain *line, pyr_buckets *buckets) {
    const size_t block = atomic_fetch_add(&buckets->blocks_used, 1);
    if (block >= buckets->block_count)
        return false;
    buckets->earlier[block] = (uint32_t)newest_block(buckets, line);
    line->at = buckets->arena + block * buckets->block_words;
    line->end = line->at + buckets->block_words;
    return true;
}

/* Appends the marked children to their chains, with the bits of `flip` inverted. False if the arena
 * is full. */
static inline __attribute__((always_inline)) bool
scatter(pyr_filler *filler, const pyr_slice *marked, size_t words, uint64_t flip) {
    const uint64_t *records = filler->children.words;
    const uint8_t *tops = filler->children.tops;
    chain *chains = filler->chains;
    const unsigned shift = 64 - filler->buckets->bits;
    for (size_t quarter = 0; quarter < PYR_COUNT(marked->word); quarter++) {
        for (uint64_t lanes = marked->word[quarter]; lanes != 0; lanes &= lanes - 1) {
            const size_t lane = 64 * quarter + (size_t)__builtin_ctzll(lanes);
            const uint64_t *record = records + filler->children.word_slot[lane];
            chain *line =
                &chains[pyr_key_head(tops[filler->children.byte_slot[lane]], record[0]) >> shift];
            if (line->at == line->end && !lengthen(line, filler->buckets))
                return false;
            uint64_t *at = line->at;
            line->at += words;
            at[0] = record[0] ^ flip;
            for (size_t word = 1; word < words; word++)
                at[word] = record[word * PYR_LANES];
            pyr_prefetch_far(at + LINE_WORDS);
        }
    }
    return true;
}

static bool scatter_children(pyr_filler *filler, pyr_slice *marked) {
    const size_t words = filler->buckets->codec->words;
    if (filler->buckets->circuit != NULL) {
        pyr_slice symmetric;
        for (size_t i = 0; i < PYR_COUNT(marked->word); i++) {
            symmetric.word[i] = marked->word[i] & filler->expander.symmetric.word[i];
            marked->word[i] ^= symmetric.word[i];
        }
        if (!scatter(filler, &symmetric, words, FIRST_BIT))
            return false;
    }
    if (words == 1)
        return scatter(filler, marked, 1, 0);
    return words == 2 ? scatter(filler, marked, 2, 0) : scatter(filler, marked, words, 0);
}

static pyr_status overflow(pyr_error *error) {
    return PYR_FAIL(error, PYR_LIMIT, "one bucket of a layer does not fit in memory");
}

static pyr_status expand(void *context, pyr_error *error) {
    pyr_filler *filler = context;
    const pyr_buckets *buckets = filler->buckets;
    const pyr_codec *codec = buckets->codec;
    const size_t end = codec->shape.end;
    pyr_slice *keys = filler->children.keys;
    pyr_slice filled;
    pyr_batch_to_states(filler->states, &filled, &filler->parents);
    pyr_expander_take(&filler->expander, filler->states);
    for (size_t move = 0; move < codec->problem->move_count; move++) {
        pyr_slice marked;
        pyr_expander_keys(keys, &filler->expander, codec->away, move);
        buckets->kernel->select(&marked, keys + end - buckets->bits, buckets->bits, buckets->first,
                                buckets->first + buckets->count - 1);
        for (size_t i = 0; i < PYR_COUNT(marked.word); i++)
            marked.word[i] &= filled.word[i];
        pyr_batch_unslice(&filler->children);
        if (!scatter_children(filler, &marked))
            return overflow(error);
    }
    return PYR_OK;
}

typedef struct filling {
    pyr_buckets *buckets;
    const pyr_keyset *layer;
} filling;

static pyr_status fill_from_piece(void *context, size_t thread, size_t piece, pyr_error *error) {
    const filling *self = context;
    pyr_filler *filler = &self->buckets->fillers[thread];
    const pyr_prefix prefix = {.bits = pyr_keyset_task_bits(self->layer), .number = piece};
    pyr_batch_feeder feeder = {.batch = &filler->parents, .use = expand, .context = filler};
    const pyr_key_visitor visitor = pyr_batch_visitor(&feeder);
    return pyr_keyset_scan(self->layer, prefix, &visitor, &filler->buffers, error);
}

/* A batch costs as much however few of its lanes are used, so only each filler's last is not full.
 */
static pyr_status expand_the_rest(void *context, size_t thread, size_t index, pyr_error *error) {
    pyr_filler *filler = &((pyr_buckets *)context)->fillers[index];
    (void)thread;
    return filler->parents.count > 0 ? expand(filler, error) : PYR_OK;
}

/* Counts a bucket's records, and shows them to `visit` a block at a time unless it is NULL. */
static size_t buckets_visit(const pyr_buckets *buckets, size_t bucket,
                            void (*visit)(void *context, const uint64_t *records, size_t count),
                            void *context) {
    size_t total = 0;
    for (size_t i = 0; i < buckets->threads; i++) {
        const chain *line = &buckets->fillers[i].chains[bucket];
        size_t unused = line->end == NULL ? 0 : (size_t)(line->end - line->at);
        for (size_t block = newest_block(buckets, line); block != 0; unused = 0) {
            const uint64_t *records = buckets->arena + (block - 1) * buckets->block_words;
            const size_t count = (buckets->block_words - unused) / buckets->codec->words;
            block = buckets->earlier[block - 1];
            total += count;
            if (visit == NULL)
                continue;
            for (size_t word = 0; block != 0 && word < PYR_MIN(buckets->block_words, 64);
                 word += LINE_WORDS)
                pyr_prefetch(buckets->arena + (block - 1) * buckets->block_words + word);
            visit(context, records, count);
        }
    }
    return total;
}

enum {
    MESSAGE_WORDS = PYR_MESSAGE_BYTES / sizeof(uint64_t),
    HEADER_WORDS = 2, /* of a message: its length, and whether it is the last */
    RUN_WORDS = 2     /* before each run of records: its bucket and its count */
};

/* In each round every rank sends to the one so many places on, and hears from as many places back.
 * Each send is paired with a receive, so no ring of ranks can wait for ever. */
typedef struct bucket_exchange {
    pyr_buckets *buckets;
    size_t to;
    size_t from; /* PYR_NOBODY once it has finished */
    size_t bucket;
    uint64_t *out;
    uint64_t *in;
    bool fits;
} bucket_exchange;

/* False if there is no room for them. */
static bool buckets_add(pyr_buckets *buckets, size_t bucket, const uint64_t *records,
                        size_t count) {
    chain *line = &buckets->fillers->chains[bucket];
    for (size_t left = count * buckets->codec->words, taken = 0; left > 0;
         left -= taken, records += taken) {
        if (line->at == line->end && !lengthen(line, buckets))
            return false;
        taken = PYR_MIN(left, (size_t)(line->end - line->at));
        memcpy(line->at, records, taken * sizeof *records);
        line->at += taken;
    }
    return true;
}

static void swap_messages(bucket_exchange *self, bool last) {
    const size_t words = self->buckets->codec->words;
    self->out[1] = last;
    self->buckets->communicator->exchange(self->to, self->out, self->out[0] * sizeof *self->out,
                                          self->from, self->in, PYR_MESSAGE_BYTES);
    self->out[0] = HEADER_WORDS;
    if (last)
        self->to = PYR_NOBODY;
    if (self->from == PYR_NOBODY)
        return;
    for (const uint64_t *run = self->in + HEADER_WORDS; run < self->in + self->in[0];
         run += RUN_WORDS + run[1] * words)
        self->fits &= buckets_add(self->buckets, run[0], run + RUN_WORDS, run[1]);
    if (self->in[1] != 0)
        self->from = PYR_NOBODY;
}

static void send_records(void *context, const uint64_t *records, size_t count) {
    bucket_exchange *self = context;
    const size_t words = self->buckets->codec->words;
    for (size_t taken = 0; count > 0; count -= taken, records += taken * words) {
        if (self->out[0] + RUN_WORDS + words > MESSAGE_WORDS)
            swap_messages(self, false);
        uint64_t *run = self->out + self->out[0];
        taken = PYR_MIN(count, (MESSAGE_WORDS - self->out[0] - RUN_WORDS) / words);
        run[0] = self->bucket;
        run[1] = taken;
        memcpy(run + RUN_WORDS, records, taken * words * sizeof *run);
        self->out[0] += RUN_WORDS + taken * words;
    }
}

/* Sends the records of each filled bucket to its owner. *fits is false if some that came found no
 * room. */
static pyr_status share_buckets(bool *fits, pyr_buckets *buckets, pyr_error *error) {
    const pyr_communicator *communicator = buckets->communicator;
    PYR_SCOPED(pyr_pool) pool = {0};
    bucket_exchange self = {.buckets = buckets, .fits = true};
    PYR_TAKE(self.out, &pool, (size_t)2 * MESSAGE_WORDS, error);
    self.in = self.out + MESSAGE_WORDS;
    self.out[0] = HEADER_WORDS;
    for (size_t shift = 1; shift < communicator->size; shift++) {
        self.to = (communicator->rank + shift) % communicator->size;
        self.from = (communicator->rank + communicator->size - shift) % communicator->size;
        for (self.bucket = buckets->first; self.bucket < buckets->first + buckets->count;
             self.bucket++)
            if (pyr_owner_of(communicator,
                             (pyr_prefix){.bits = buckets->bits, .number = self.bucket}) == self.to)
                (void)buckets_visit(buckets, self.bucket, send_records, &self);
        while (self.to != PYR_NOBODY || self.from != PYR_NOBODY)
            swap_messages(&self, true);
    }
    *fits = self.fits;
    return PYR_OK;
}

pyr_status pyr_buckets_fill_next(pyr_buckets *buckets, const pyr_keyset *layer,
                                 const pyr_hooks *hooks, pyr_error *error) {
    filling self = {.buckets = buckets, .layer = layer};
    const pyr_tasks tasks = {.count = (size_t)1 << pyr_keyset_task_bits(layer),
                             .work = fill_from_piece,
                             .context = &self,
                             .hooks = hooks};
    const pyr_tasks rest = {.count = buckets->threads, .work = expand_the_rest, .context = buckets};
    buckets->first += buckets->count;
    buckets->count = PYR_MIN(buckets->reach, ((size_t)1 << buckets->bits) - buckets->first);
    for (;; buckets->count = (buckets->count + 1) / 2) {
        atomic_store(&buckets->blocks_used, 0);
        for (size_t i = 0; i < buckets->threads; i++) {
            buckets->fillers[i].parents.count = 0;
            memset(buckets->fillers[i].chains + buckets->first, 0, buckets->count * sizeof(chain));
        }
        pyr_status status = pyr_parallel(&tasks, buckets->threads, error);
        if (status == PYR_OK)
            status = pyr_parallel(&rest, buckets->threads, error);
        bool fits = status == PYR_OK;
        if (!fits && status != PYR_LIMIT)
            return status;
        if (buckets->communicator != NULL && pyr_ranks_total(buckets->communicator, !fits) == 0)
            PYR_TRY(share_buckets(&fits, buckets, error));
        if (pyr_ranks_total(buckets->communicator, !fits) == 0)
            return PYR_OK;
        if (buckets->count == 1)
            return overflow(error);
    }
}

static void add_to_sieve(void *context, const uint64_t *records, size_t count) {
    pyr_sieve_add(context, records, count);
}

pyr_status pyr_buckets_pour(pyr_sieve *sieve, const pyr_buckets *buckets, size_t index,
                            pyr_error *error) {
    const size_t bucket = buckets->first + index;
    PYR_TRY(pyr_sieve_start(sieve, buckets_visit(buckets, bucket, NULL, NULL),
                            buckets->bits - PYR_TOP_BITS, error));
    (void)buckets_visit(buckets, bucket, add_to_sieve, sieve);
    return PYR_OK;
}

typedef struct listing {
    pyr_list *records;
    size_t words;
    uint64_t first_bit;
    pyr_status status;
    pyr_error *error;
} listing;

static void list_inverted(void *context, const uint64_t *records, size_t count) {
    listing *self = context;
    const size_t words = self->words;
    const uint64_t first_bit = self->first_bit;
    for (const uint64_t *record = records; record < records + count * words; record += words) {
        if ((record[0] & FIRST_BIT) == first_bit || self->status != PYR_OK)
            continue;
        self->status = pyr_list_append(self->records, record, 1, self->error);
        if (self->status == PYR_OK)
            *(uint64_t *)pyr_list_at(self->records, self->records->count - 1) ^= FIRST_BIT;
    }
}

pyr_status pyr_buckets_list_symmetric(pyr_list *records, const pyr_buckets *buckets, size_t index,
                                      pyr_error *error) {
    const pyr_prefix bucket = {.bits = buckets->bits, .number = buckets->first + index};
    listing self = {.records = records,
                    .words = buckets->codec->words,
                    .first_bit = pyr_bucket_first_bit(bucket),
                    .error = error};
    records->count = 0;
    (void)buckets_visit(buckets, bucket.number, list_inverted, &self);
    return self.status;
}

void pyr_buckets_clear(pyr_buckets *buckets) {
    for (size_t i = 0; buckets->fillers != NULL && i < buckets->threads; i++)
        pyr_keyset_buffers_clear(&buckets->fillers[i].buffers);
    pyr_pool_clear(&buckets->pool);
}
