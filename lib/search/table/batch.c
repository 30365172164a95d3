#include "search/table/batch.h"

pyr_status pyr_batch_init(pyr_batch *batch, pyr_pool *pool, const pyr_codec *codec,
                          const pyr_kernel *kernel, pyr_error *error) {
    *batch = (pyr_batch){.codec = codec, .kernel = kernel};
    for (size_t lane = 0; lane < PYR_LANES; lane++) {
        batch->byte_slot[lane] = (uint8_t)pyr_byte_slot(lane);
        batch->word_slot[lane] = (uint8_t)pyr_word_slot(lane);
    }
    PYR_TAKE(batch->tops, pool, PYR_LANES, error);
    PYR_TAKE(batch->words, pool, PYR_LANES * codec->words, error);
    PYR_TAKE(batch->keys, pool, PYR_MIX_REACH + codec->shape.end, error);
    batch->keys += PYR_MIX_REACH;
    return PYR_OK;
}

size_t pyr_batch_add(pyr_batch *batch, uint64_t top, const uint64_t *records, size_t count) {
    const size_t words = batch->codec->words;
    const size_t first = batch->count;
    uint8_t *tops = batch->tops;
    count = PYR_MIN(count, PYR_LANES - first);
    for (size_t i = 0; i < count; i++)
        tops[batch->byte_slot[first + i]] = (uint8_t)top;
    for (size_t word = 0; word < words; word++) {
        uint64_t *lanes = batch->words + word * PYR_LANES;
        for (size_t i = 0; i < count; i++)
            lanes[batch->word_slot[first + i]] = records[i * words + word];
    }
    batch->count += count;
    return count;
}

void pyr_batch_key(uint64_t *key, const pyr_batch *batch, size_t lane) {
    key[0] = batch->tops[batch->byte_slot[lane]];
    for (size_t word = 0; word < batch->codec->words; word++)
        key[1 + word] = batch->words[word * PYR_LANES + batch->word_slot[lane]];
}

static pyr_status feed(void *context, uint64_t top, const uint64_t *records, size_t count,
                       pyr_error *error) {
    const pyr_batch_feeder *feeder = context;
    pyr_batch *batch = feeder->batch;
    for (size_t done = 0; done < count;) {
        done += pyr_batch_add(batch, top, records + done * batch->codec->words, count - done);
        if (batch->count == PYR_LANES)
            PYR_TRY(feeder->use(feeder->context, error));
    }
    return PYR_OK;
}

pyr_key_visitor pyr_batch_visitor(pyr_batch_feeder *feeder) {
    return (pyr_key_visitor){.visit = feed, .context = feeder};
}

/* The slices run from the least significant bit, and the words from the most significant. */
static pyr_slice *slices_of_word(const pyr_batch *batch, size_t word) {
    return batch->keys + 64 * (batch->codec->words - 1 - word);
}

void pyr_batch_to_states(pyr_slice *states, pyr_slice *lanes, pyr_batch *batch) {
    const pyr_codec *codec = batch->codec;
    for (size_t word = 0; word < codec->words; word++)
        batch->kernel->from_words(slices_of_word(batch, word), batch->words + word * PYR_LANES);
    batch->kernel->flip_bytes(batch->keys + 64 * codec->words, batch->tops);
    batch->kernel->keys_to_states(states, batch->keys, &codec->shape);
    for (size_t i = 0; i < PYR_COUNT(lanes->word); i++) {
        const size_t filled = batch->count - PYR_MIN(batch->count, 64 * i);
        lanes->word[i] = filled >= 64 ? UINT64_MAX : ((uint64_t)1 << filled) - 1;
    }
    batch->count = 0;
}

void pyr_batch_unslice(pyr_batch *batch) {
    for (size_t word = 0; word < batch->codec->words; word++)
        batch->kernel->to_words(batch->words + word * PYR_LANES, slices_of_word(batch, word));
    batch->kernel->flip_bytes(batch->tops, batch->keys + 64 * batch->codec->words);
}
