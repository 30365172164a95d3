/* All four fit in a cube; the Pyraminx's vertices are four of its corners. A piece lies at a vector
 * of -1, 0 and 1, and each of its sides has another. A move turns the pieces on one side of a plane
 * about an axis. Vectors are written as three of "-0+", for x (right), y (up) and z (front). */
#include "puzzle/builtin/builtin.h"

#include "puzzle/pieces.h"

enum {
    MOST_STICKERS = 48,
    MOST_SETS = 3,
    MIDDLE_EDGES = 4, /* of the cube, which come last */
    SPELLING = 4      /* a vector and a blank */
};

typedef struct vector {
    int at[3];
} vector;

typedef struct turn {
    const char *name;
    const char *axis; /* it turns clockwise as seen from there */
} turn;

#define CORNERS "+++ -++ -+- ++- +-+ --+ --- +-- "
#define EDGES "0++ -+0 0+- ++0 0-+ --0 0-- +-0 +0+ -0+ -0- +0- "
#define FACES "0+0 +00 00+ 0-0 -00 00- "
#define VERTICES "+++ --+ +-- -+- "

/* Each list ends with a turn that has no name. The cube's is in the order of sequence.h. */
static const turn CUBE_TURNS[] = {{"U", "0+0"}, {"R", "+00"}, {"F", "00+"}, {"D", "0-0"},
                                  {"L", "-00"}, {"B", "00-"}, {0}};
static const turn SKEWB_TURNS[] = {{"R", "+--"}, {"U", "-+-"}, {"L", "--+"}, {"B", "---"}, {0}};
static const turn VERTEX_TURNS[] = {{"U", "+++"}, {"L", "--+"}, {"R", "+--"}, {"B", "-+-"}, {0}};
static const turn FACE_TURNS[] = {{"D", "---"}, {"R", "++-"}, {"L", "-++"}, {"F", "+-+"}, {0}};
static const turn TIP_TURNS[] = {{"u", "+++"}, {"l", "--+"}, {"r", "+--"}, {"b", "-+-"}, {0}};

static const struct classic {
    const char *name;
    struct {
        const char *name;
        size_t sides;
        const char *places;
    } sets[MOST_SETS];
    const turn *turns;
    bool has_tips; /* TIP_TURNS follow, which turn only the first set */
} CLASSICS[] = {
    {.name = "2x2x2", .sets = {{"corner", 3, CORNERS}}, .turns = CUBE_TURNS},
    {.name = "3x3x3", .sets = {{"edge", 2, EDGES}, {"corner", 3, CORNERS}}, .turns = CUBE_TURNS},
    {.name = "skewb", .sets = {{"corner", 3, CORNERS}, {"centre", 1, FACES}}, .turns = SKEWB_TURNS},
    {.name = "pyraminx",
     .sets = {{"tip", 3, VERTICES}, {"centre", 3, VERTICES}, {"edge", 2, FACES}},
     .turns = VERTEX_TURNS,
     .has_tips = true},
    {.name = "pyraminx:faces",
     .sets = {{"tip", 3, VERTICES}, {"centre", 3, VERTICES}, {"edge", 2, FACES}},
     .turns = FACE_TURNS,
     .has_tips = true}};

static vector spelled(const char *text) {
    vector result = {0};
    for (size_t i = 0; i < 3; i++) {
        if (text[i] == '+')
            result.at[i] = 1;
        else if (text[i] == '-')
            result.at[i] = -1;
    }
    return result;
}

static int dot(vector a, vector b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

/* Rodrigues' formula, for an anticlockwise quarter turn about a face or third about a corner. */
static vector turned_back(vector v, vector axis) {
    vector result;
    for (size_t i = 0; i < 3; i++) {
        const size_t j = (i + 1) % 3;
        const size_t k = (i + 2) % 3;
        const int sum = axis.at[j] * v.at[k] - axis.at[k] * v.at[j] + axis.at[i] * dot(axis, v);
        result.at[i] = dot(axis, axis) == 1 ? sum : (sum - v.at[i]) / 2;
    }
    return result;
}

/* Corners list their sides from the top or bottom, all in the same sense. A Pyraminx's edge lies at
 * a face of the cube, and its sides are known by the two vertices that it joins. */
static vector side_of(vector place, size_t sides, size_t side) {
    static const size_t orders[2][3] = {{1, 0, 2}, {1, 2, 0}};
    const size_t *order = orders[place.at[0] * place.at[1] * place.at[2] >= 0];
    vector result = {{0}};
    if (sides == 2 && dot(place, place) == 1) {
        const size_t axis = (size_t)(place.at[1] != 0) + 2 * (size_t)(place.at[2] != 0);
        result = place;
        result.at[(axis + 1) % 3] = side == 0 ? 1 : -1;
        result.at[(axis + 2) % 3] = result.at[(axis + 1) % 3] * place.at[axis];
        return result;
    }
    for (size_t i = 0, seen = 0; i < 3; i++)
        if (place.at[order[i]] != 0 && seen++ == side)
            result.at[order[i]] = place.at[order[i]];
    return result;
}

typedef struct sticker {
    size_t set;
    vector place;
    vector side;
} sticker;

static bool is_same(const sticker *a, const sticker *b) {
    return a->set == b->set && memcmp(&a->place, &b->place, sizeof a->place) == 0 &&
           memcmp(&a->side, &b->side, sizeof a->side) == 0;
}

typedef enum extent {
    TIP,   /* the first set, on one side of the plane */
    LAYER, /* all sets there */
    WHOLE
} extent;

static void make_turn(pyr_point *perm, const sticker *stickers, size_t count, const turn *move,
                      extent turned) {
    const vector axis = spelled(move->axis);
    for (size_t i = 0; i < count; i++) {
        sticker origin = stickers[i];
        if (turned == WHOLE ||
            (dot(origin.place, axis) > 0 && (turned == LAYER || origin.set == 0)))
            origin = (sticker){.set = origin.set,
                               .place = turned_back(origin.place, axis),
                               .side = turned_back(origin.side, axis)};
        perm[i] = 0;
        while (perm[i] + 1U < count && !is_same(&stickers[perm[i]], &origin))
            perm[i]++;
    }
}

static pyr_status add_turns(pyr_puzzle *puzzle, const sticker *stickers, const turn *moves,
                            extent turned, pyr_error *error) {
    for (const turn *move = moves; move->name != NULL; move++) {
        pyr_point perm[MOST_STICKERS];
        make_turn(perm, stickers, puzzle->stickers, move, turned);
        PYR_TRY(pyr_puzzle_add_move(puzzle, move->name, perm, PYR_TWO_WAY, error));
    }
    return PYR_OK;
}

/* Two axes give all of a solid's rotations. */
static pyr_status add_rotations(pyr_puzzle *puzzle, const sticker *stickers, const turn *axes,
                                pyr_error *error) {
    pyr_point perms[2 * MOST_STICKERS];
    const pyr_list generators = {.items = perms, .size = puzzle->rotations.size, .count = 2};
    for (size_t i = 0; i < generators.count; i++)
        make_turn(pyr_list_at(&generators, i), stickers, puzzle->stickers, &axes[i], WHOLE);
    return pyr_puzzle_set_rotations(puzzle, &generators, error);
}

static const struct classic *classic_named(const char *name) {
    for (size_t i = 0; i < PYR_COUNT(CLASSICS); i++)
        if (strcmp(name, CLASSICS[i].name) == 0)
            return &CLASSICS[i];
    return NULL;
}

bool pyr_is_classic(const char *name) {
    return classic_named(name) != NULL;
}

pyr_status pyr_classic_init(pyr_puzzle *puzzle, const char *name, pyr_error *error) {
    const struct classic *solid = classic_named(name);
    pyr_set sets[MOST_SETS];
    sticker stickers[MOST_STICKERS] = {{0}};
    size_t count = 0;
    for (size_t total = 0; count < MOST_SETS && solid->sets[count].name != NULL; count++) {
        const size_t sides = solid->sets[count].sides;
        sets[count] = (pyr_set){.name = solid->sets[count].name,
                                .pieces = strlen(solid->sets[count].places) / SPELLING,
                                .sides = sides};
        for (size_t i = 0; i < sets[count].pieces * sides; i++) {
            const vector place = spelled(solid->sets[count].places + i / sides * SPELLING);
            stickers[total++] =
                (sticker){.set = count, .place = place, .side = side_of(place, sides, i % sides)};
        }
    }
    PYR_TRY(pyr_pieces_init(puzzle, name, sets, count, NULL, error));
    puzzle->is_cube = solid->turns == CUBE_TURNS;
    puzzle->has_fixed_centres = puzzle->is_cube && count > 1; /* edges as well as corners */
    puzzle->hinted_pieces = puzzle->has_fixed_centres ? MIDDLE_EDGES : 0;
    PYR_TRY(add_turns(puzzle, stickers, solid->turns, LAYER, error));
    if (solid->has_tips)
        PYR_TRY(add_turns(puzzle, stickers, TIP_TURNS, TIP, error));
    return add_rotations(puzzle, stickers, solid->has_tips ? VERTEX_TURNS : CUBE_TURNS, error);
}
