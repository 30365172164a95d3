#include "search/sparse/share.h"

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
        self->fits &= pyr_buckets_add(self->buckets, run[0], run + RUN_WORDS, run[1]);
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

pyr_status pyr_share_buckets(bool *fits, pyr_buckets *buckets, pyr_error *error) {
    const pyr_communicator *communicator = buckets->communicator;
    pyr_pool pool = {0};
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
                (void)pyr_buckets_visit(buckets, self.bucket, send_records, &self);
        while (self.to != PYR_NOBODY || self.from != PYR_NOBODY)
            swap_messages(&self, true);
    }
    *fits = self.fits;
    pyr_pool_clear(&pool);
    return PYR_OK;
}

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

pyr_status pyr_share_layer(const pyr_communicator *communicator, const pyr_transfer *transfer,
                           pyr_error *error) {
    uint64_t offset = 0;
    for (size_t lot = 0; lot < 1U << PYR_MIN_SEGMENT_BITS; lot++)
        PYR_TRY(move_lot(communicator, transfer, lot, &offset, error));
    return PYR_OK;
}
