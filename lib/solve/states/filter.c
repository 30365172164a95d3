#include "solve/states/filter.h"

#include "base/number.h"
#include "base/parallel.h"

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
    building self = {
        .filter = filter, .keys = keys, .task_bits = PYR_MIN(bits, pyr_keyset_task_bits(keys))};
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
