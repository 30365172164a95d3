#include "search/key.h"

#include "base/number.h"

typedef struct pyr_bit_field {
    size_t first_bit;
    unsigned width;
    uint16_t *code_of; /* by colour: 1 + its code, or 0. Shared by an orbit, as is the next. */
    pyr_colour *colour_of;
} pyr_bit_field;

static pyr_status make_palette(pyr_codec *codec, const pyr_point *roots, size_t root,
                               pyr_error *error) {
    const pyr_action *action = &codec->problem->action;
    pyr_bit_field *field = &codec->fields[root];
    PYR_TAKE(field->code_of, &codec->pool, 2 * action->colours, error);
    field->colour_of = field->code_of + action->colours;
    for (size_t sticker = root; sticker < action->degree; sticker++)
        if (roots[sticker] == root)
            field->code_of[action->colouring[sticker]] = 1;
    uint16_t count = 0;
    for (size_t colour = 0; colour < action->colours; colour++) {
        if (action->renaming || field->code_of[colour] != 0) {
            field->colour_of[count] = (pyr_colour)colour;
            field->code_of[colour] = ++count;
        }
    }
    field->width = pyr_bits_for(count);
    return PYR_OK;
}

static void spread_move(uint16_t *bits, const pyr_codec *codec, const pyr_point *perm) {
    for (size_t sticker = 0; sticker < codec->problem->stickers; sticker++)
        for (size_t bit = 0; bit < codec->fields[sticker].width; bit++)
            bits[codec->fields[sticker].first_bit + bit] =
                (uint16_t)(codec->fields[perm[sticker]].first_bit + bit);
}

pyr_status pyr_codec_init(pyr_codec *codec, const pyr_problem *problem, pyr_error *error) {
    *codec = (pyr_codec){.problem = problem};
    PYR_TAKE(codec->fields, &codec->pool, problem->stickers, error);
    pyr_point roots[PYR_MAX_POINTS];
    pyr_action_orbits(roots, &problem->action);
    size_t bits = 0;
    for (size_t sticker = 0; sticker < problem->stickers; sticker++) {
        if (roots[sticker] == sticker)
            PYR_TRY(make_palette(codec, roots, sticker, error));
        codec->fields[sticker] = codec->fields[roots[sticker]];
        bits += codec->fields[sticker].width;
    }
    codec->words = bits <= 72 ? 1 : pyr_divide_up(bits - 8, 64);
    const size_t end = 64 * codec->words + 8;
    const bool renames = problem->action.renaming && bits > 0;
    codec->shape = (pyr_shape){end - bits, end, renames ? problem->action.colours : 0};
    for (size_t sticker = 0, bit = end - bits; sticker < problem->stickers; sticker++) {
        codec->fields[sticker].first_bit = bit;
        bit += codec->fields[sticker].width;
    }
    PYR_TAKE(codec->toward, &codec->pool, problem->move_count * end, error);
    PYR_TAKE(codec->away, &codec->pool, problem->move_count * end, error);
    for (size_t move = 0; move < problem->move_count; move++) {
        spread_move(codec->toward + move * end, codec, problem->moves[move].toward);
        spread_move(codec->away + move * end, codec, problem->moves[move].away);
    }
    return PYR_OK;
}

void pyr_codec_clear(pyr_codec *codec) {
    pyr_pool_clear(&codec->pool);
}

/* `recent` holds the mixed bits so far, the latest in its top bit. */
static uint64_t feedback(uint64_t recent) {
    return (recent >> 63 ^ recent >> (64 - PYR_MIX_NEAR) ^ recent >> (64 - PYR_MIX_FAR) ^
            recent >> (64 - PYR_MIX_REACH)) &
           1;
}

bool pyr_key_encode(uint64_t *key, const pyr_codec *codec, const pyr_colour *colouring) {
    const pyr_problem *problem = codec->problem;
    pyr_colour renamed[PYR_MAX_POINTS];
    if (problem->action.renaming) {
        pyr_normalise(renamed, NULL, colouring, problem->stickers, problem->action.colours);
        colouring = renamed;
    }
    uint64_t recent = 0;
    size_t bit = codec->shape.first;
    key[codec->words] = 0;
    for (size_t sticker = 0; sticker < problem->stickers; sticker++) {
        const pyr_bit_field *field = &codec->fields[sticker];
        uint64_t code = field->code_of[colouring[sticker]];
        if (code-- == 0)
            return false;
        for (unsigned left = field->width; left > 0; left--, code >>= 1) {
            recent = recent >> 1 | (code ^ feedback(recent)) << 63;
            if (++bit % 64 == 0)
                key[codec->words + 1 - bit / 64] = recent;
        }
    }
    key[0] = recent >> 56;
    return true;
}

void pyr_key_decode(pyr_colour *colouring, const pyr_codec *codec, const uint64_t *key) {
    uint64_t recent = 0;
    size_t bit = codec->shape.first;
    for (size_t sticker = 0; sticker < codec->problem->stickers; sticker++) {
        const pyr_bit_field *field = &codec->fields[sticker];
        uint64_t code = 0;
        for (unsigned place = 0; place < field->width; place++, bit++) {
            const uint64_t mixed = key[codec->words - bit / 64] >> bit % 64 & 1;
            code |= (mixed ^ feedback(recent)) << place;
            recent = recent >> 1 | mixed << 63;
        }
        colouring[sticker] = field->colour_of[code];
    }
}
