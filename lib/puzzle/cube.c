#include "puzzle/cube.h"

enum {
    AXES = 3,
    RING = 4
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

pyr_status pyr_cube_resolve(pyr_list *turns, bool *ends_turned, size_t first, pyr_error *error) {
    pyr_list resolved = pyr_list_of(sizeof(pyr_turn));
    uint16_t meanings[PYR_CUBE_FACES];
    pyr_status status = PYR_OK;
    pyr_perm_identity(meanings, PYR_CUBE_FACES);
    for (size_t i = first; i < turns->count && status == PYR_OK; i++)
        status = resolve_turn(&resolved, meanings, *(const pyr_turn *)pyr_list_at(turns, i), error);
    *ends_turned = !pyr_perm_is_identity(meanings, PYR_CUBE_FACES);
    turns->count = first;
    if (status == PYR_OK)
        status = pyr_list_append(turns, resolved.items, resolved.count, error);
    pyr_list_clear(&resolved);
    return status;
}
