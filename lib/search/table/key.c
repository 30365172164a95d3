#include "search/table/key.h"

#include <stdlib.h>

#include "base/number.h"

/* ---- Fields ---- */

static size_t value_for(const pyr_codec *codec, size_t field, pyr_colour colour) {
    if (codec->facets == NULL)
        return colour;
    const size_t side = codec->facets[colour].side;
    return field < codec->problem->stickers ? side == 0 : colour - side;
}

static size_t value_in(const pyr_codec *codec, size_t field, const pyr_colour *colouring) {
    return value_for(codec, field, colouring[codec->fields[field].sticker]);
}

static int compare_values(const void *one, const void *other) {
    return *(const uint16_t *)one - *(const uint16_t *)other;
}

/* 1 + the code of a value in a field, or 0 if the field never holds it. */
static inline size_t code_of(const pyr_codec *codec, const pyr_bit_field *field, size_t value) {
    const size_t usual = codec->usual_code[value];
    if (usual < field->codes && field->value_of[usual] == value)
        return 1 + usual;
    const uint16_t *found = bsearch(&(uint16_t){(uint16_t)value}, field->value_of, field->codes,
                                    sizeof *field->value_of, compare_values);
    return found != NULL ? 1 + (size_t)(found - field->value_of) : 0;
}

/* 1 + the code that a field has when its sticker has this colour, or 0 if it never does. */
static size_t field_code(const pyr_codec *codec, size_t field, pyr_colour colour) {
    return code_of(codec, &codec->fields[field], value_for(codec, field, colour));
}

/* Lists the fields, and gives each sticker the field of its piece. */
static pyr_status list_fields(pyr_codec *codec, pyr_error *error) {
    const pyr_puzzle *puzzle = &codec->problem->puzzle;
    codec->facets = codec->problem->action.renaming ? NULL : puzzle->facets;
    PYR_TAKE(codec->fields, &codec->pool, 2 * puzzle->stickers, error);
    PYR_TAKE(codec->piece_field, &codec->pool, puzzle->stickers, error);
    for (; codec->field_count < puzzle->stickers; codec->field_count++)
        codec->fields[codec->field_count].sticker = (pyr_point)codec->field_count;
    for (size_t index = 0; codec->facets != NULL && index < puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        for (size_t i = 0; i < set->pieces * set->sides; i++) {
            if (i % set->sides == 0)
                codec->fields[codec->field_count++].sticker = set->stickers[i];
            codec->piece_field[set->stickers[i]] = (pyr_point)(codec->field_count - 1);
        }
    }
    return PYR_OK;
}

static void move_fields(pyr_point *from, const pyr_codec *codec, const pyr_point *perm) {
    for (size_t field = 0; field < codec->field_count; field++) {
        const pyr_point sticker = perm[codec->fields[field].sticker];
        from[field] = field < codec->problem->stickers ? sticker : codec->piece_field[sticker];
    }
}

/* Lists the values that the goals have in an orbit of fields, in rising order, and returns how many
 * there are. `next` leads from each field to the next of its orbit, and from the last to 0. */
static size_t list_values(uint16_t *values, bool *is_listed, const pyr_codec *codec,
                          const pyr_point *next, size_t first) {
    const pyr_action *action = &codec->problem->action;
    if (action->renaming) {
        pyr_perm_identity(values, action->colours);
        return action->colours;
    }
    size_t count = 0;
    size_t field = first;
    do {
        for (size_t goal = 0; goal < pyr_goal_count(action); goal++) {
            const size_t value = value_in(codec, field, pyr_action_goal(action, goal));
            if (!is_listed[value])
                values[count++] = (uint16_t)value;
            is_listed[value] = true;
        }
        field = next[field];
    } while (field != 0);
    for (size_t i = 0; i < count; i++)
        is_listed[values[i]] = false;
    qsort(values, count, sizeof *values, compare_values);
    return count;
}

static pyr_status make_palette(pyr_bit_field *field, pyr_codec *codec, const uint16_t *values,
                               size_t count, pyr_error *error) {
    field->codes = count;
    field->width = pyr_bits_for(count);
    PYR_TAKE(field->value_of, &codec->pool, (size_t)1 << field->width, error);
    /* A stored key may hold anything, so even the codes that are not in use have a value. */
    for (size_t code = 0; code < (size_t)1 << field->width; code++)
        field->value_of[code] = values[code < count ? code : 0];
    for (size_t code = 0; code < count; code++)
        codec->usual_code[values[code]] = (uint16_t)code;
    return PYR_OK;
}

static void spread_move(pyr_bit *bits, const pyr_codec *codec, const pyr_point *perm) {
    pyr_point from[2 * PYR_MAX_POINTS];
    move_fields(from, codec, perm);
    for (size_t field = 0; field < codec->field_count; field++)
        for (size_t bit = 0; bit < codec->fields[field].width; bit++)
            bits[codec->fields[field].first_bit + bit] =
                (pyr_bit)(codec->fields[from[field]].first_bit + bit);
}

/* Gives each field the next of its orbit, or 0 if it is the last. */
static void link_orbits(pyr_point *next, const pyr_codec *codec) {
    const pyr_action *action = &codec->problem->action;
    pyr_point forest[2 * PYR_MAX_POINTS];
    pyr_perm_identity(forest, codec->field_count);
    for (size_t g = 0; g < action->generator_count; g++) {
        move_fields(next, codec, pyr_action_generator(action, g));
        pyr_orbits_join(forest, next, codec->field_count);
    }
    PYR_ZERO(next, codec->field_count);
    for (size_t field = codec->field_count; field-- > 0;) {
        const pyr_point first = pyr_orbit_root(forest, (pyr_point)field);
        if (first != field) {
            next[field] = next[first];
            next[first] = (pyr_point)field;
        }
    }
}

/* The first field of an orbit makes the palette, and each hands it on to the next. */
static pyr_status size_fields(size_t *bits, pyr_codec *codec, pyr_error *error) {
    const size_t possible = codec->problem->action.colours + 1;
    pyr_point *next = NULL;
    uint16_t *values = NULL;
    bool *is_listed = NULL;
    PYR_TAKE(next, &codec->pool, codec->field_count, error);
    PYR_TAKE(values, &codec->pool, possible, error);
    PYR_TAKE(is_listed, &codec->pool, possible, error);
    PYR_TAKE(codec->usual_code, &codec->pool, possible, error);
    link_orbits(next, codec);
    for (size_t index = 0; index < codec->field_count; index++) {
        pyr_bit_field *field = &codec->fields[index];
        if (field->value_of == NULL) {
            const size_t count = list_values(values, is_listed, codec, next, index);
            PYR_TRY(make_palette(field, codec, values, count, error));
        }
        field->first_bit = *bits;
        *bits += field->width;
        if (next[index] != 0) {
            pyr_bit_field *later = &codec->fields[next[index]];
            later->width = field->width;
            later->codes = field->codes;
            later->value_of = field->value_of;
        }
    }
    return PYR_OK;
}

/* Each renaming is taken as a symmetry that leaves the stickers and the moves as they are. */
static pyr_status add_renamer(pyr_codec *codec, pyr_error *error) {
    const pyr_problem *problem = codec->problem;
    const pyr_rotated_goals *rotated = &problem->action.rotated;
    pyr_symmetries *group = NULL;
    pyr_relabelling *members = NULL;
    PYR_TAKE(group, &codec->pool, 1, error);
    PYR_TAKE(members, &codec->pool, rotated->count, error);
    for (size_t i = 0; i < rotated->count; i++) {
        PYR_TRY(pyr_relabelling_identity(&members[i], &codec->pool, problem, error));
        pyr_copy(members[i].colours, rotated->renamings + i * problem->action.colours,
                 problem->action.colours);
    }
    *group = (pyr_symmetries){.problem = problem, .count = rotated->count, .members = members};
    PYR_TAKE(codec->renamer, &codec->pool, 1, error);
    return pyr_circuit_init(codec->renamer, codec, group, error);
}

pyr_status pyr_codec_init(pyr_codec *codec, const pyr_problem *problem, pyr_error *error) {
    size_t bits = 0;
    *codec = (pyr_codec){.problem = problem};
    PYR_TRY(list_fields(codec, error));
    PYR_TRY(size_fields(&bits, codec, error));
    codec->words = bits <= 72 ? 1 : pyr_divide_up(bits - 8, 64);
    const size_t end = 64 * codec->words + 8;
    const bool renames = problem->action.renaming && bits > 0;
    codec->shape = (pyr_shape){
        .first = end - bits, .end = end, .colours = renames ? problem->action.colours : 0};
    for (size_t field = 0; field < codec->field_count; field++)
        codec->fields[field].first_bit += end - bits;
    PYR_TAKE(codec->toward, &codec->pool, problem->move_count * end, error);
    PYR_TAKE(codec->away, &codec->pool, problem->move_count * end, error);
    for (size_t move = 0; move < problem->move_count; move++) {
        spread_move(codec->toward + move * end, codec, problem->moves[move].toward);
        spread_move(codec->away + move * end, codec, problem->moves[move].away);
    }
    return problem->action.rotated.renamings != NULL ? add_renamer(codec, error) : PYR_OK;
}

void pyr_codec_clear(pyr_codec *codec) {
    if (codec->renamer != NULL)
        pyr_circuit_clear(codec->renamer);
    codec->renamer = NULL;
    pyr_pool_clear(&codec->pool);
}

/* ---- Mixing ---- */

/* Each mixed bit is the plain bit plus the mixed bits that lie these distances before it. In terms
 * of polynomials over GF(2), mixing divides by p(x) = 1 + the sum of x^tap, and unmixing
 * multiplies. */
static const unsigned TAPS[] = {1, PYR_MIX_NEAR, PYR_MIX_FAR, PYR_MIX_REACH};

/* Multiplies by p(x^stride), and drops what overflows the word. */
static inline uint64_t multiply(uint64_t word, unsigned stride) {
    uint64_t product = word;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < PYR_COUNT(TAPS); i++) if (TAPS[i] * stride < 64)
        product ^= word << TAPS[i] * stride;
    return product;
}

/* What the taps carry from one mixed word into the next. */
static uint64_t carry_from(uint64_t mixed) {
    uint64_t carry = 0;
    for (size_t i = 0; i < PYR_COUNT(TAPS); i++)
        carry ^= mixed >> (64 - TAPS[i]);
    return carry;
}

/* Squaring p(x) gives p(x^2), so p(x) times p(x) p(x^2) ... p(x^32) is p(x^64), which is 1 within a
 * word. Multiplying by those six therefore divides by p(x). */
static uint64_t divide(uint64_t word) {
    _Pragma("GCC unroll 6") for (unsigned stride = 1; stride < 64; stride *= 2) word =
        multiply(word, stride);
    return word;
}

bool pyr_key_encode(uint64_t *key, const pyr_codec *codec, const pyr_colour *colouring) {
    const pyr_problem *problem = codec->problem;
    pyr_colour renamed[PYR_MAX_POINTS];
    if (pyr_has_classes(&problem->action)) {
        pyr_action_normalise(renamed, &problem->action, colouring);
        colouring = renamed;
    }
    uint64_t *word = key + codec->words - codec->shape.first / 64;
    unsigned used = codec->shape.first % 64; /* bits of `plain` */
    uint64_t plain = 0;
    uint64_t carry = 0;
    key[codec->words] = 0;
    for (size_t index = 0; index < codec->field_count; index++) {
        const pyr_bit_field *field = &codec->fields[index];
        uint64_t code = code_of(codec, field, value_in(codec, index, colouring));
        if (code-- == 0)
            return false;
        plain |= code << used;
        used += field->width;
        if (used >= 64) {
            used -= 64;
            *word = divide(plain ^ carry);
            carry = carry_from(*word--);
            plain = code >> (field->width - used);
        }
    }
    key[0] = divide(plain ^ carry) & ((1U << PYR_TOP_BITS) - 1);
    return true;
}

/* The piece's stickers hold their marks, and its own field has the colour of its side 0. */
static void colour_piece(pyr_colour *stickers, const pyr_codec *codec, pyr_colour first) {
    const pyr_facet *facet = &codec->facets[first];
    const size_t sides = pyr_puzzle_set(&codec->problem->puzzle, facet->set)->sides;
    size_t marked = 0;
    while (marked + 1 < sides && stickers[marked] == 0)
        marked++;
    for (size_t side = 0; side < sides; side++)
        stickers[side] = (pyr_colour)(first + (side + sides - marked) % facet->period);
}

void pyr_key_decode(pyr_colour *colouring, const pyr_codec *codec, const uint64_t *key) {
    uint64_t plain[PYR_MAX_KEY_WORDS]; /* from the low end */
    for (size_t word = 0; word <= codec->words; word++) {
        plain[word] = multiply(key[codec->words - word], 1);
        if (word > 0)
            plain[word] ^= carry_from(key[codec->words - word + 1]);
    }
    size_t bit = codec->shape.first;
    for (size_t index = 0; index < codec->field_count; index++) {
        const pyr_bit_field *field = &codec->fields[index];
        uint64_t code = 0;
        for (unsigned place = 0; place < field->width; place++, bit++)
            code |= (plain[bit / 64] >> bit % 64 & 1) << place;
        if (index < codec->problem->stickers)
            colouring[index] = field->value_of[code];
        else
            colour_piece(colouring + field->sticker, codec, field->value_of[code]);
    }
}

/* A symmetry may tear apart the pieces of an unsolvable colouring. A key cannot hold the result,
 * and might be taken for that of a solvable one. */
bool pyr_key_of_representative(uint64_t *key, const pyr_codec *codec,
                               const pyr_symmetries *symmetries, const pyr_colour *colouring) {
    pyr_colour least[PYR_MAX_POINTS];
    pyr_colour decoded[PYR_MAX_POINTS];
    if (symmetries == NULL)
        return pyr_key_encode(key, codec, colouring);
    pyr_canonical_form(least, symmetries, colouring);
    if (!pyr_key_encode(key, codec, least))
        return false;
    if (codec->facets == NULL)
        return true;
    pyr_key_decode(decoded, codec, key);
    return pyr_equal(decoded, least, codec->problem->stickers);
}

/* ---- Symmetries as a circuit ---- */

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
    add_denials(self, field, field_code(codec, field, colour) - 1);
    if (codec->facets != NULL) {
        const pyr_facet *facet = &codec->facets[colour];
        const size_t sides = pyr_puzzle_set(&codec->problem->puzzle, facet->set)->sides;
        const size_t first = codec->fields[field].sticker;
        const size_t marked = first + (sticker - first + sides - facet->side) % sides;
        const pyr_colour side_0 = (pyr_colour)(colour - facet->side);
        add_denials(self, marked, field_code(codec, marked, side_0) - 1);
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
            (uint16_t)(field_code(self->codec, index, symmetry->colours[source->colours[i]]) - 1);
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
