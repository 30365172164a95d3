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

/* ---- Neighbours ---- */

pyr_status pyr_expander_init(pyr_expander *expander, pyr_pool *pool, const pyr_codec *codec,
                             const pyr_circuit *circuit, const pyr_kernel *kernel,
                             pyr_error *error) {
    const size_t end = codec->shape.end;
    *expander = (pyr_expander){.codec = codec, .kernel = kernel};
    if (codec->renamer != NULL) /* then there are no symmetries */
        circuit = codec->renamer;
    if (circuit == NULL || circuit->symmetries == NULL)
        return PYR_OK;
    expander->circuit = circuit;
    PYR_TAKE(expander->wires, pool, pyr_circuit_wires(circuit), error);
    PYR_TAKE(expander->least, pool, (circuit->symmetries->count + 1) * end, error);
    expander->renamed = expander->least + end;
    expander->images = expander->renamed + end;
    return PYR_OK;
}

static pyr_slice *image_under(const pyr_expander *expander, size_t member) {
    return expander->images + (member - 1) * expander->codec->shape.end;
}

void pyr_expander_take(pyr_expander *expander, const pyr_slice *states) {
    const pyr_circuit *circuit = expander->circuit;
    const pyr_shape *shape = &expander->codec->shape;
    expander->states = states;
    if (circuit == NULL)
        return;
    memcpy(expander->wires, states, shape->end * sizeof *states);
    pyr_circuit_find_facts(expander->wires, circuit, expander->kernel);
    for (size_t member = 1; member < circuit->symmetries->count; member++)
        pyr_circuit_make_image(image_under(expander, member), circuit, expander->kernel,
                               expander->wires, member, shape->first, shape->end);
}

void pyr_expander_keys(pyr_slice *keys, pyr_expander *expander, const pyr_bit *moves, size_t move) {
    const pyr_kernel *kernel = expander->kernel;
    const pyr_circuit *circuit = expander->circuit;
    const pyr_shape *shape = &expander->codec->shape;
    if (circuit == NULL) {
        kernel->move_to_keys(keys, expander->states, moves + move * shape->end, shape);
        return;
    }
    expander->symmetric = (pyr_slice){0};
    kernel->move_to_classes(expander->least, expander->states, moves + move * shape->end, shape);
    for (size_t member = 1; member < circuit->symmetries->count; member++) {
        const pyr_slice *image = image_under(expander, member);
        const pyr_bit *from = moves + circuit->symmetries->members[member].moves[move] * shape->end;
        if (shape->colours != 0) {
            kernel->move_to_classes(expander->renamed, image, from, shape);
            image = expander->renamed;
            from = circuit->unmoved;
        }
        kernel->keep_least(expander->least, &expander->symmetric, image, from, circuit->order,
                           shape);
    }
    const pyr_shape as_they_are = {.first = shape->first, .end = shape->end};
    kernel->move_to_keys(keys, expander->least, circuit->unmoved, &as_they_are);
}
