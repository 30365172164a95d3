#include "search/sparse/stabiliser_counter.h"

enum {
    BITS_PER_LOOK = 8
};

pyr_status pyr_stabiliser_counter_init(pyr_stabiliser_counter *counter, pyr_pool *pool,
                                       const pyr_circuit *circuit, const pyr_kernel *kernel,
                                       pyr_picker *picker, pyr_error *error) {
    const size_t end = circuit->codec->shape.end;
    *counter = (pyr_stabiliser_counter){
        .circuit = circuit, .picker = picker, .is_symmetric = pyr_list_of(sizeof(bool))};
    PYR_TAKE(counter->wires, pool, pyr_circuit_wires(circuit) + 2 * end, error);
    counter->image = counter->wires + pyr_circuit_wires(circuit);
    counter->renamed = counter->image + end;
    return pyr_batch_init(&counter->batch, pool, circuit->codec, kernel, error);
}

void pyr_stabiliser_counter_clear(pyr_stabiliser_counter *counter) {
    pyr_list_clear(&counter->is_symmetric);
}

static bool any_lane(const pyr_slice *lanes) {
    return (lanes->word[0] | lanes->word[1] | lanes->word[2] | lanes->word[3]) != 0;
}

/* Unmarks the lanes that a symmetry does not keep. Unless the image has to be renamed, it is made
 * only as far as that takes. A piece's label lies in the high bits, and tells most. */
static void keep_fixed_lanes(pyr_slice *lanes, const pyr_stabiliser_counter *self, size_t member) {
    const pyr_circuit *circuit = self->circuit;
    const pyr_kernel *kernel = self->batch.kernel;
    const pyr_shape *shape = &circuit->codec->shape;
    if (shape->colours != 0) {
        pyr_circuit_make_image(self->image, circuit, kernel, self->wires, member, shape->first,
                               shape->end);
        kernel->move_to_classes(self->renamed, self->image, circuit->unmoved, shape);
        kernel->keep_equal(lanes, self->renamed + shape->first, self->wires + shape->first,
                           shape->end - shape->first);
        return;
    }
    for (size_t end = shape->end; end > shape->first && any_lane(lanes);) {
        const size_t first = end - PYR_MIN(BITS_PER_LOOK, end - shape->first);
        pyr_circuit_make_image(self->image, circuit, kernel, self->wires, member, first, end);
        kernel->keep_equal(lanes, self->image + first, self->wires + first, end - first);
        end = first;
    }
}

/* Over a whole layer, conjugate symmetries keep as many classes. */
static void count_for_classes(pyr_stabiliser_counter *self, const pyr_slice *filled, size_t count) {
    const pyr_symmetries *symmetries = self->circuit->symmetries;
    self->sum += count;
    for (size_t member = 1; member < symmetries->count; member++) {
        pyr_slice fixed = *filled;
        if (symmetries->conjugates[member] == 0)
            continue;
        keep_fixed_lanes(&fixed, self, member);
        for (size_t quarter = 0; quarter < PYR_SLICE_WORDS; quarter++)
            self->sum += symmetries->conjugates[member] *
                         (uint64_t)__builtin_popcountll(fixed.word[quarter]);
    }
}

static pyr_status count_for_representatives(pyr_stabiliser_counter *self, const pyr_slice *filled,
                                            size_t count, pyr_error *error) {
    const size_t symmetries = self->circuit->symmetries->count;
    uint16_t others[PYR_LANES] = {0}; /* the self-symmetries besides the identity */
    for (size_t member = 1; member < symmetries; member++) {
        pyr_slice fixed = *filled;
        keep_fixed_lanes(&fixed, self, member);
        for (size_t quarter = 0; quarter < PYR_SLICE_WORDS; quarter++)
            for (uint64_t lanes = fixed.word[quarter]; lanes != 0; lanes &= lanes - 1)
                others[64 * quarter + (size_t)__builtin_ctzll(lanes)]++;
    }
    for (size_t lane = 0; lane < count; lane++) {
        const size_t weight = symmetries / (1U + others[lane]);
        uint64_t key[PYR_MAX_KEY_WORDS];
        pyr_batch_key(key, &self->batch, lane);
        self->sum += weight;
        PYR_TRY(pyr_picker_offer(self->picker, key[0], key + 1, 1, weight, error));
    }
    return PYR_OK;
}

pyr_status pyr_stabiliser_counter_flush(pyr_stabiliser_counter *counter, pyr_error *error) {
    const size_t count = counter->batch.count;
    pyr_slice filled;
    if (count == 0)
        return PYR_OK;
    pyr_batch_to_states(counter->wires, &filled, &counter->batch);
    pyr_circuit_find_facts(counter->wires, counter->circuit, counter->batch.kernel);
    if (counter->picker->symmetries != NULL)
        return count_for_representatives(counter, &filled, count, error);
    count_for_classes(counter, &filled, count);
    return PYR_OK;
}

static pyr_status flush_batch(void *context, pyr_error *error) {
    return pyr_stabiliser_counter_flush(context, error);
}

static pyr_status add_to_batch(pyr_stabiliser_counter *self, uint64_t top, const uint64_t *records,
                               size_t count, pyr_error *error) {
    pyr_batch_feeder feeder = {.batch = &self->batch, .use = flush_batch, .context = self};
    const pyr_key_visitor visitor = pyr_batch_visitor(&feeder);
    return visitor.visit(visitor.context, top, records, count, error);
}

/* Returns `count` if the record is not there. */
static size_t find_record(const uint64_t *records, size_t count, const uint64_t *record,
                          size_t words) {
    for (size_t low = 0, high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order = pyr_record_compare(records + middle * words, record, words);
        if (order == 0)
            return middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return count;
}

pyr_status pyr_stabiliser_counter_add(pyr_stabiliser_counter *counter, uint64_t top,
                                      const uint64_t *records, size_t count,
                                      const pyr_list *symmetric, pyr_error *error) {
    const size_t words = counter->circuit->codec->words;
    const size_t symmetries = counter->circuit->symmetries->count;
    if (counter->picker->symmetries == NULL) {
        PYR_TRY(add_to_batch(counter, top, records, count, error));
        return pyr_picker_offer(counter->picker, top, records, count, 1, error);
    }
    PYR_TRY(pyr_list_reserve(&counter->is_symmetric, count + 1, error));
    bool *is_symmetric = memset(counter->is_symmetric.items, false, count);
    is_symmetric[count] = true; /* which ends the last run of the others */
    for (size_t i = 0; i < symmetric->count; i++)
        is_symmetric[find_record(records, count, pyr_list_at(symmetric, i), words)] = true;
    for (size_t first = 0, end = 0; first < count; first = end + 1) {
        end =
            (size_t)((bool *)memchr(is_symmetric + first, true, count + 1 - first) - is_symmetric);
        counter->sum += (end - first) * symmetries;
        PYR_TRY(pyr_picker_offer(counter->picker, top, records + first * words, end - first,
                                 symmetries, error));
        if (end < count)
            PYR_TRY(add_to_batch(counter, top, records + end * words, 1, error));
    }
    return PYR_OK;
}
