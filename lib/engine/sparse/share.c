#include "engine/sparse/share.h"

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
static pyr_status move_prefix(const pyr_communicator *communicator, const pyr_transfer *transfer,
                              size_t prefix, uint64_t *offset, uint8_t *buffer, pyr_error *error) {
    const size_t span = (size_t)1 << (transfer->segment_bits - PYR_MIN_SEGMENT_BITS);
    const size_t owner =
        pyr_owner_of(communicator, (pyr_prefix){.bits = PYR_MIN_SEGMENT_BITS, .number = prefix});
    const size_t from = transfer->outward ? 0 : owner;
    const size_t to = transfer->outward ? owner : 0;
    uint64_t *sizes = transfer->sizes + prefix * span;
    uint64_t bytes = 0;
    if (communicator->rank != from && communicator->rank != to)
        return PYR_OK;
    pyr_ranks_pass(communicator, from, to, sizes, span * sizeof *sizes);
    for (size_t i = 0; i < span; i++)
        bytes += sizes[i];
    for (uint64_t done = 0; done < bytes && (owner > 0 || !transfer->outward);
         done += PYR_MESSAGE_BYTES) {
        const size_t count = PYR_MIN(bytes - done, PYR_MESSAGE_BYTES);
        if (communicator->rank == from)
            PYR_TRY(pyr_source_read(buffer, transfer->source, *offset + done, count, error));
        pyr_ranks_pass(communicator, from, to, buffer, count);
        if (communicator->rank == to)
            PYR_TRY(transfer->take(transfer->context, buffer, count, error));
    }
    if (communicator->rank == from)
        *offset += bytes;
    return PYR_OK;
}

pyr_status pyr_share_layer(const pyr_communicator *communicator, const pyr_transfer *transfer,
                           pyr_error *error) {
    pyr_pool pool = {0};
    uint8_t *buffer = NULL;
    uint64_t offset = 0;
    pyr_status status = PYR_OK;
    PYR_TAKE(buffer, &pool, PYR_MESSAGE_BYTES, error);
    for (size_t prefix = 0; prefix < 1U << PYR_MIN_SEGMENT_BITS && status == PYR_OK; prefix++)
        status = move_prefix(communicator, transfer, prefix, &offset, buffer, error);
    pyr_pool_clear(&pool);
    return status;
}

static pyr_status hear_picks(pyr_picker *picker, pyr_list *heard,
                             const pyr_communicator *communicator, size_t rank, pyr_error *error) {
    size_t count = 0;
    pyr_ranks_pass(communicator, rank, 0, &count, sizeof count);
    PYR_TRY(pyr_list_reserve(heard, count, error));
    pyr_ranks_pass(communicator, rank, 0, heard->items, count * heard->size);
    heard->count = count;
    return pyr_picker_offer_all(picker, heard, error);
}

pyr_status pyr_share_picks(const pyr_communicator *communicator, pyr_picker *picker,
                           pyr_error *error) {
    pyr_list *heap = &picker->heap;
    if (communicator->rank != 0) {
        pyr_ranks_pass(communicator, communicator->rank, 0, &heap->count, sizeof heap->count);
        pyr_ranks_pass(communicator, communicator->rank, 0, heap->items, heap->count * heap->size);
        return PYR_OK;
    }
    pyr_status status = PYR_OK;
    for (size_t rank = 1; rank < communicator->size && status == PYR_OK; rank++) {
        pyr_list heard = pyr_list_of(heap->size);
        status = hear_picks(picker, &heard, communicator, rank, error);
        pyr_list_clear(&heard);
    }
    return status;
}
