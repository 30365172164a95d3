#include "puzzle/cube.h"

#include "algebra/action.h"
#include "puzzle/sequence.h"

enum {
    AXES = 3,
    RING = 4,
    MOST_STICKERS = 48
};

typedef enum extent {
    WHOLE, /* cube */
    WIDE,  /* all but the far layer */
    SLICE  /* just the middle layer */
} extent;

static const struct word {
    const char *name;
    uint16_t face; /* it turns as this does */
    extent extent;
} WORDS[] = {{"x", PYR_FACE_R, WHOLE}, {"y", PYR_FACE_U, WHOLE}, {"z", PYR_FACE_F, WHOLE},
             {"M", PYR_FACE_L, SLICE}, {"E", PYR_FACE_D, SLICE}, {"S", PYR_FACE_F, SLICE},
             {"Uw", PYR_FACE_U, WIDE}, {"Rw", PYR_FACE_R, WIDE}, {"Fw", PYR_FACE_F, WIDE},
             {"Dw", PYR_FACE_D, WIDE}, {"Lw", PYR_FACE_L, WIDE}, {"Bw", PYR_FACE_B, WIDE},
             {"u", PYR_FACE_U, WIDE},  {"r", PYR_FACE_R, WIDE},  {"f", PYR_FACE_F, WIDE},
             {"d", PYR_FACE_D, WIDE},  {"l", PYR_FACE_L, WIDE},  {"b", PYR_FACE_B, WIDE}};

/* A rotation that follows U, R or F brings each of these faces to the place of the one before. */
static const uint16_t RINGS[AXES][RING] = {{PYR_FACE_F, PYR_FACE_R, PYR_FACE_B, PYR_FACE_L},
                                           {PYR_FACE_U, PYR_FACE_F, PYR_FACE_D, PYR_FACE_B},
                                           {PYR_FACE_U, PYR_FACE_L, PYR_FACE_D, PYR_FACE_R}};

size_t pyr_cube_word_at(size_t *word, const char *text) {
    for (*word = 0; *word < PYR_COUNT(WORDS); ++*word)
        if (strncmp(text, WORDS[*word].name, strlen(WORDS[*word].name)) == 0)
            return strlen(WORDS[*word].name);
    return 0;
}

/* `meanings` gives the face that each letter means now. */
static void rotate(uint16_t *meanings, uint16_t face, int32_t power) {
    const uint16_t *ring = RINGS[face % AXES];
    const size_t step = (face < AXES) == (power > 0) ? 1 : RING - 1;
    uint16_t before[PYR_CUBE_FACES];
    pyr_copy(before, meanings, PYR_CUBE_FACES);
    for (size_t i = 0; i < RING; i++)
        meanings[ring[i]] = before[ring[(i + step) % RING]];
}

static pyr_status add_turn(pyr_list *turns, uint16_t face, int32_t power, pyr_error *error) {
    return pyr_list_append(turns, &(pyr_turn){.base = face, .power = power}, 1, error);
}

static pyr_status resolve_turn(pyr_list *resolved, uint16_t *meanings, pyr_turn turn,
                               pyr_error *error) {
    if (turn.base < PYR_CUBE_FACES)
        return add_turn(resolved, meanings[turn.base], turn.power, error);
    const struct word *word = &WORDS[turn.base - PYR_CUBE_FACES];
    rotate(meanings, word->face, turn.power);
    if (word->extent != WHOLE)
        PYR_TRY(
            add_turn(resolved, meanings[(word->face + AXES) % PYR_CUBE_FACES], turn.power, error));
    if (word->extent == SLICE)
        PYR_TRY(add_turn(resolved, meanings[word->face], -turn.power, error));
    return PYR_OK;
}

pyr_status pyr_cube_resolve(pyr_list *turns, uint16_t *meanings, size_t first, pyr_error *error) {
    pyr_list resolved = pyr_list_of(sizeof(pyr_turn));
    pyr_status status = PYR_OK;
    pyr_perm_identity(meanings, PYR_CUBE_FACES);
    for (size_t i = first; i < turns->count && status == PYR_OK; i++)
        status = resolve_turn(&resolved, meanings, *(const pyr_turn *)pyr_list_at(turns, i), error);
    turns->count = first;
    if (status == PYR_OK)
        status = pyr_list_append(turns, resolved.items, resolved.count, error);
    pyr_list_clear(&resolved);
    return status;
}

/* Whether, seen after the rotation, a turn of the face that each letter means is that letter's. */
static bool gives_meanings(const pyr_point *rotation, const uint16_t *meanings,
                           const pyr_puzzle *cube) {
    for (size_t letter = 0; letter < PYR_CUBE_FACES; letter++) {
        const pyr_point *seen = pyr_puzzle_move(cube, letter)->perm;
        const pyr_point *meant = pyr_puzzle_move(cube, meanings[letter])->perm;
        for (size_t sticker = 0; sticker < cube->stickers; sticker++)
            if (meant[rotation[sticker]] != rotation[seen[sticker]])
                return false;
    }
    return true;
}

/* The stickers turn with the cube, and the colours are named after the centres again. */
static pyr_status turn_position(pyr_colour *colouring, const pyr_point *rotation,
                                const pyr_puzzle *cube, pyr_error *error) {
    pyr_colour goal[MOST_STICKERS];
    pyr_colour names[MOST_STICKERS];
    pyr_pull(goal, cube->solved, rotation, cube->stickers);
    if (!pyr_action_find_renaming(names, &(pyr_action){.degree = cube->stickers, .colouring = goal},
                                  cube->solved))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the sequence leaves the cube held in another way, where this stage needs "
                        "pieces that the position does not show");
    pyr_apply(colouring, rotation, cube->stickers);
    for (size_t sticker = 0; sticker < cube->stickers; sticker++)
        colouring[sticker] = names[colouring[sticker]];
    return PYR_OK;
}

pyr_status pyr_cube_hold(pyr_colour *colouring, pyr_list *turns, const uint16_t *meanings,
                         const pyr_puzzle *cube, pyr_error *error) {
    uint16_t letters[PYR_CUBE_FACES];
    pyr_perm_invert(letters, meanings, PYR_CUBE_FACES);
    for (size_t i = 0; i < turns->count; i++) {
        pyr_turn *turn = pyr_list_at(turns, i);
        turn->base = letters[turn->base];
    }
    if (pyr_equal(colouring, cube->solved, cube->stickers))
        return PYR_OK;
    for (size_t i = 0; i < cube->rotations.count; i++)
        if (gives_meanings(pyr_list_at(&cube->rotations, i), meanings, cube))
            return turn_position(colouring, pyr_list_at(&cube->rotations, i), cube, error);
    return PYR_FAIL(error, PYR_INTERNAL, "the cube lacks one of its rotations");
}
