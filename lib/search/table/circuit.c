#include "search/table/circuit.h"

/* The colours that a sticker can have. */
typedef struct palette {
    size_t count;
    const pyr_colour *colours;
    size_t first_fact; /* the wire */
} palette;

typedef struct builder {
    pyr_circuit *circuit;
    const pyr_codec *codec;
    palette *palettes;  /* by sticker */
    size_t most_inputs; /* of a gate: the colours of a sticker, or the bits of two fields */
} builder;

/* Lists the colours of the orbit with this root, and returns their number. */
static size_t list_colours(pyr_colour *colours, const pyr_action *action, const pyr_point *roots,
                           size_t root) {
    bool is_there[PYR_MAX_POINTS];
    size_t count = 0;
    if (!action->renaming && pyr_goal_count(action) == 1 && !pyr_action_moves(action, root)) {
        colours[0] = action->colouring[root];
        return 1;
    }
    memset(is_there, action->renaming, action->colours);
    for (size_t sticker = root; sticker < action->degree; sticker++)
        for (size_t goal = 0; roots[sticker] == root && goal < pyr_goal_count(action); goal++)
            is_there[pyr_action_goal(action, goal)[sticker]] = true;
    for (size_t colour = 0; colour < action->colours; colour++)
        if (is_there[colour])
            colours[count++] = (pyr_colour)colour;
    return count;
}

/* It takes every colour of a field's sticker to set each of its bits. About half do, and the list
 * of them may have room for half as many again. */
double pyr_circuit_bytes(const pyr_codec *codec, const pyr_symmetries *symmetries, size_t threads) {
    const pyr_action *action = &codec->problem->action;
    if (symmetries == NULL && codec->renamer == NULL)
        return 0;
    if (symmetries == NULL)
        symmetries = codec->renamer->symmetries;
    pyr_point roots[PYR_MAX_POINTS];
    pyr_colour colours[PYR_MAX_POINTS];
    uint16_t counts[PYR_MAX_POINTS];
    double facts = 0;
    double inputs = 0; /* of one image, which is about as many as the facts have */
    pyr_action_orbits(roots, action);
    for (size_t sticker = 0; sticker < action->degree; sticker++) {
        counts[sticker] = roots[sticker] == sticker
                              ? (uint16_t)list_colours(colours, action, roots, sticker)
                              : counts[roots[sticker]];
        facts += counts[sticker];
    }
    for (size_t field = 0; field < codec->field_count; field++)
        inputs += codec->fields[field].width * (1.0 + counts[codec->fields[field].sticker]);
    const double members = (double)symmetries->count;
    const double wires = facts + (members + 3) * (double)codec->shape.end;
    return (members + 2) * inputs * (double)sizeof(uint32_t) +
           (double)threads * wires * (double)sizeof(pyr_slice);
}

static pyr_status find_palettes(builder *self, pyr_error *error) {
    pyr_circuit *circuit = self->circuit;
    const pyr_action *action = &self->codec->problem->action;
    pyr_point roots[PYR_MAX_POINTS];
    PYR_TAKE(self->palettes, &circuit->pool, action->degree, error);
    pyr_action_orbits(roots, action);
    for (size_t sticker = 0; sticker < action->degree; sticker++) {
        palette *own = &self->palettes[sticker];
        *own = self->palettes[roots[sticker]];
        if (roots[sticker] == sticker) {
            pyr_colour listed[PYR_MAX_POINTS];
            pyr_colour *kept = NULL;
            own->count = list_colours(listed, action, roots, sticker);
            PYR_TAKE(kept, &circuit->pool, own->count, error);
            pyr_copy(kept, listed, own->count);
            own->colours = kept;
        }
        own->first_fact = pyr_circuit_wires(circuit);
        circuit->facts += own->count;
    }
    return PYR_OK;
}

/* There is room for a gate's inputs, since the gate before it has ended. */
static void add_input(builder *self, size_t wire) {
    pyr_list *inputs = &self->circuit->inputs;
    ((uint32_t *)inputs->items)[inputs->count++] = (uint32_t)wire;
}

static pyr_status end_gate(builder *self, pyr_error *error) {
    const size_t inputs = self->circuit->inputs.count;
    if (inputs > UINT32_MAX)
        return PYR_FAIL(error, PYR_LIMIT, "the symmetries are too large; try --symmetry off");
    PYR_TRY(pyr_list_reserve(&self->circuit->inputs, self->most_inputs, error));
    return pyr_list_append(&self->circuit->starts, &(uint32_t){(uint32_t)inputs}, 1, error);
}

/* Adds the wires of which any one shows that a field has another code than this. */
static void add_denials(builder *self, size_t index, size_t code) {
    const pyr_bit_field *field = &self->codec->fields[index];
    for (unsigned bit = 0; bit < field->width; bit++) {
        const size_t complement = code >> bit & 1 ? self->codec->shape.end : 0;
        add_input(self, complement + field->first_bit + bit);
    }
}

/* A sticker of a piece shows side s of a label if the piece has that label, and its mark is on the
 * sticker s places back. */
static pyr_status add_fact(builder *self, size_t sticker, pyr_colour colour, pyr_error *error) {
    const pyr_codec *codec = self->codec;
    const size_t field = codec->facets != NULL ? codec->piece_field[sticker] : sticker;
    add_denials(self, field, pyr_field_code(codec, field, colour) - 1);
    if (codec->facets != NULL) {
        const pyr_facet *facet = &codec->facets[colour];
        const size_t sides = pyr_puzzle_set(&codec->problem->puzzle, facet->set)->sides;
        const size_t first = codec->fields[field].sticker;
        const size_t marked = first + (sticker - first + sides - facet->side) % sides;
        const pyr_colour side_0 = (pyr_colour)(colour - facet->side);
        add_denials(self, marked, pyr_field_code(codec, marked, side_0) - 1);
    }
    return end_gate(self, error);
}

static pyr_status add_image_field(builder *self, const pyr_relabelling *symmetry, size_t index,
                                  pyr_error *error) {
    const pyr_bit_field *field = &self->codec->fields[index];
    const palette *source = &self->palettes[symmetry->stickers[field->sticker]];
    uint16_t codes[PYR_MAX_POINTS];
    for (size_t i = 0; i < source->count; i++)
        codes[i] =
            (uint16_t)(pyr_field_code(self->codec, index, symmetry->colours[source->colours[i]]) -
                       1);
    for (unsigned bit = 0; bit < field->width; bit++) {
        for (size_t i = 0; i < source->count; i++)
            if (codes[i] >> bit & 1)
                add_input(self, source->first_fact + i);
        PYR_TRY(end_gate(self, error));
    }
    return PYR_OK;
}

/* A field's codes are in the order of its colours, so its high bit comes first. */
static pyr_bit *order_field(pyr_bit *order, const pyr_bit_field *field) {
    for (unsigned bit = field->width; bit-- > 0;)
        *order++ = (pyr_bit)(field->first_bit + bit);
    return order;
}

/* A piece compares as the colour of its first sticker: by label, and then by side. The lower that
 * side, the later its mark comes among the stickers 1, 2 ... 0. */
static void order_bits(pyr_bit *order, const pyr_codec *codec) {
    const size_t stickers = codec->problem->stickers;
    for (size_t sticker = 0; sticker < stickers; sticker++) {
        if (codec->facets == NULL) {
            order = order_field(order, &codec->fields[sticker]);
            continue;
        }
        const pyr_bit_field *piece = &codec->fields[codec->piece_field[sticker]];
        order = order_field(order, sticker == piece->sticker ? piece : &codec->fields[sticker]);
        if (sticker + 1 == stickers ||
            codec->piece_field[sticker + 1] != codec->piece_field[sticker])
            order = order_field(order, &codec->fields[piece->sticker]);
    }
}

pyr_status pyr_circuit_init(pyr_circuit *circuit, const pyr_codec *codec,
                            const pyr_symmetries *symmetries, pyr_error *error) {
    const pyr_shape *shape = &codec->shape;
    builder self = {.circuit = circuit,
                    .codec = codec,
                    .most_inputs = codec->problem->action.colours + PYR_POINT_BITS + 1};
    *circuit = (pyr_circuit){.codec = codec,
                             .symmetries = symmetries,
                             .starts = pyr_list_of(sizeof(uint32_t)),
                             .inputs = pyr_list_of(sizeof(uint32_t))};
    PYR_TAKE(circuit->order, &circuit->pool, 2 * shape->end, error);
    circuit->unmoved = circuit->order + shape->end;
    order_bits(circuit->order + shape->first, codec);
    for (size_t bit = 0; bit < shape->end; bit++)
        circuit->unmoved[bit] = (pyr_bit)bit;
    PYR_TRY(find_palettes(&self, error));
    PYR_TRY(end_gate(&self, error));
    for (size_t bit = 0; bit < shape->end; bit++) {
        add_input(&self, bit);
        PYR_TRY(end_gate(&self, error));
    }
    for (size_t sticker = 0; sticker < codec->problem->stickers; sticker++)
        for (size_t i = 0; i < self.palettes[sticker].count; i++)
            PYR_TRY(add_fact(&self, sticker, self.palettes[sticker].colours[i], error));
    for (size_t member = 1; member < symmetries->count; member++)
        for (size_t field = 0; field < codec->field_count; field++)
            PYR_TRY(add_image_field(&self, &symmetries->members[member], field, error));
    return PYR_OK;
}

void pyr_circuit_clear(pyr_circuit *circuit) {
    pyr_list_clear(&circuit->starts);
    pyr_list_clear(&circuit->inputs);
    pyr_pool_clear(&circuit->pool);
    *circuit = (pyr_circuit){0};
}

static pyr_gates gates_from(const pyr_circuit *circuit, size_t first, size_t count) {
    return (pyr_gates){.count = count,
                       .starts = pyr_list_at(&circuit->starts, first),
                       .inputs = circuit->inputs.items};
}

/* A fact holds where none of its inputs denies it. */
void pyr_circuit_find_facts(pyr_slice *wires, const pyr_circuit *circuit,
                            const pyr_kernel *kernel) {
    const size_t end = circuit->codec->shape.end;
    const pyr_gates gates = gates_from(circuit, 0, end + circuit->facts);
    kernel->gates(wires + end, wires, &gates, UINT64_MAX);
}

void pyr_circuit_make_image(pyr_slice *image, const pyr_circuit *circuit, const pyr_kernel *kernel,
                            const pyr_slice *wires, size_t member, size_t first, size_t end) {
    const pyr_shape *shape = &circuit->codec->shape;
    const size_t earlier = shape->end + circuit->facts + (member - 1) * (shape->end - shape->first);
    const pyr_gates gates = gates_from(circuit, earlier + first - shape->first, end - first);
    kernel->gates(image + first, wires, &gates, 0);
}
