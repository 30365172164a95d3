#include "search/table/expander.h"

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
