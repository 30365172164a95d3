/* The net is one big triangle, point down, numbered row by row. It folds away from the reader
 * along the sides of U.
 *
 *      1  2  3  4  5 / 6\ 7  8  9 10 11        X: 1-5, 12-14, 21
 *        12 13 14 /15 16 17\ 18 19 20          U: 6, 15-17, 22-26
 *           21 /22 23 24 25 26\ 27             V: 7-11, 18-20, 27
 *              --------------                  W: 28-36
 *              28 29 30 31 32
 *                 33 34 35
 *                    36
 *
 * This is the contest's numbering, and lay_out() is the one place that knows it.
 *
 * On the solid, a triangle is known by the height of its centre above each of the four faces, in
 * ninths of the full height. The heights add up to 9, and the one above its own face is 0. Every
 * symmetry of the solid just permutes the four heights, and a turn is such a symmetry applied to
 * the triangles that are less than a third of the way up from one face. */
#include "puzzle/builtin/tetrahedron.h"

enum {
    X,
    U,
    V,
    W
};

enum {
    ROWS = 6,
    FULL = 9
};

typedef struct spot {
    int height[PYR_FACES];
} spot;

static void lay_out(pyr_place *places) {
    for (int row = 0; row < ROWS; row++)
        for (int column = row; column < 2 * ROWS - 1 - row; column++)
            *places++ = (pyr_place){.row = (uint16_t)row, .column = (uint16_t)column};
}

/* The three weights place a triangle's centre between the corners of the net, and add up to 18.
 * A weight above 9 means the flap at that corner. The three corners meet above U. */
static spot fold(pyr_place place) {
    const int along = place.column - place.row;
    const int bottom = 3 * place.row + 1 + along % 2;
    const int right = 3 * (along / 2) + 1 + along % 2;
    const int left = 2 * FULL - bottom - right;
    if (left > FULL)
        return (spot){.height = {[U] = left - FULL, [V] = bottom, [W] = right}};
    if (right > FULL)
        return (spot){.height = {[X] = bottom, [U] = right - FULL, [W] = left}};
    if (bottom > FULL)
        return (spot){.height = {[X] = right, [U] = bottom - FULL, [V] = left}};
    return (spot){.height = {[X] = FULL - left, [V] = FULL - right, [W] = FULL - bottom}};
}

static pyr_point triangle_at(const spot *spots, const spot *wanted) {
    pyr_point triangle = 0;
    while (memcmp(&spots[triangle], wanted, sizeof *wanted) != 0)
        triangle++;
    return triangle;
}

/* The symmetry that carries each face f to image[f]. */
static void symmetry(pyr_point *perm, const spot *spots, const int *image) {
    for (size_t triangle = 0; triangle < PYR_TRIANGLES; triangle++) {
        spot origin;
        for (int face = 0; face < PYR_FACES; face++)
            origin.height[face] = spots[triangle].height[image[face]];
        perm[triangle] = triangle_at(spots, &origin);
    }
}

static pyr_status add_turns(pyr_puzzle *puzzle, const spot *spots, pyr_error *error) {
    /* Seen from outside U, the other faces lie clockwise in the order X, V, W. The remaining rows
     * are that one carried round by the rotations of the solid. */
    static const int clockwise[PYR_FACES][PYR_FACES] = {
        [X] = {X, W, U, V}, [U] = {V, U, W, X}, [V] = {W, X, V, U}, [W] = {U, V, X, W}};
    static const char *const names[PYR_FACES] = {"x", "u", "v", "w"};
    for (int face = 0; face < PYR_FACES; face++) {
        pyr_point turn[PYR_TRIANGLES];
        symmetry(turn, spots, clockwise[face]);
        for (size_t triangle = 0; triangle < PYR_TRIANGLES; triangle++)
            if (spots[triangle].height[face] > FULL / 3)
                turn[triangle] = (pyr_point)triangle;
        PYR_TRY(pyr_puzzle_add_move(puzzle, names[face], turn, PYR_TWO_WAY, error));
    }
    return PYR_OK;
}

/* A reflection permutes the faces oddly. */
static bool is_reflection(const int *image) {
    pyr_point faces[PYR_FACES];
    for (size_t face = 0; face < PYR_FACES; face++)
        faces[face] = (pyr_point)image[face];
    return pyr_perm_is_odd(faces, PYR_FACES);
}

static pyr_status add_symmetries(pyr_puzzle *puzzle, const spot *spots, pyr_error *error) {
    for (int code = 0; code < 256; code++) {
        const int image[PYR_FACES] = {code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3};
        if ((1 << image[X] | 1 << image[U] | 1 << image[V] | 1 << image[W]) != 15)
            continue;
        pyr_point perm[PYR_TRIANGLES];
        symmetry(perm, spots, image);
        PYR_TRY(pyr_list_append(&puzzle->symmetries, perm, 1, error));
        if (!is_reflection(image))
            PYR_TRY(pyr_list_append(&puzzle->rotations, perm, 1, error));
    }
    return PYR_OK;
}

/* A triangle's greatest height tells its kind. The faces that it is far from tell its piece. */
static pyr_status add_set(pyr_puzzle *puzzle, const spot *spots, const char *name, int peak,
                          size_t sides, pyr_error *error) {
    pyr_point stickers[PYR_TRIANGLES];
    size_t count = 0;
    for (int far_faces = 1; far_faces < 1 << PYR_FACES; far_faces++) {
        for (size_t triangle = 0; triangle < PYR_TRIANGLES; triangle++) {
            int at_peak = 0;
            for (int face = 0; face < PYR_FACES; face++)
                at_peak |= (spots[triangle].height[face] == peak) << face;
            if (at_peak == far_faces)
                stickers[count++] = (pyr_point)triangle;
        }
    }
    return pyr_puzzle_add_set(puzzle, name, count / sides, sides, stickers, error);
}

pyr_status pyr_tetrahedron_init(pyr_puzzle *puzzle, const pyr_point *repaint, pyr_error *error) {
    PYR_TRY(pyr_puzzle_init(puzzle, "pyramid", PYR_TRIANGLES, PYR_FACES, error));
    PYR_TRY(pyr_puzzle_name_colours(puzzle, "abcd", error));
    PYR_TAKE(puzzle->places, &puzzle->pool, PYR_TRIANGLES, error);
    puzzle->triangular = true;
    puzzle->letters = true;
    puzzle->any_goal = true;
    lay_out(puzzle->places);
    spot spots[PYR_TRIANGLES];
    for (size_t triangle = 0; triangle < PYR_TRIANGLES; triangle++) {
        spots[triangle] = fold(puzzle->places[triangle]);
        while (spots[triangle].height[puzzle->solved[triangle]] != 0)
            puzzle->solved[triangle]++;
    }
    PYR_TRY(add_set(puzzle, spots, "tip", 7, 3, error));
    PYR_TRY(add_set(puzzle, spots, "centre", 5, 3, error));
    PYR_TRY(add_set(puzzle, spots, "edge", 4, 2, error));
    PYR_TRY(add_turns(puzzle, spots, error));
    PYR_TRY(pyr_puzzle_add_move(puzzle, "*", repaint, PYR_ONE_WAY, error));
    pyr_puzzle_newest_move(puzzle)->repaints = true;
    puzzle->repaint = pyr_puzzle_newest_move(puzzle)->perm;
    return add_symmetries(puzzle, spots, error);
}
