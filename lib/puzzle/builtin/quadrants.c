#include "puzzle/builtin/quadrants.h"

#include <stdio.h>

#include "base/number.h"

static const char TILES[] = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

enum {
    MAX_TILES = sizeof TILES - 1,
    MAX_BLOCKS = 26
};

typedef struct board {
    size_t width;
    size_t height;
    size_t side; /* of a block */
} board;

static size_t number_after(const char **at, char mark, size_t otherwise) {
    if (**at != mark)
        return otherwise;
    ++*at;
    return pyr_scan_digits(at);
}

static pyr_status read_board(board *size, const char *shape, pyr_error *error) {
    const char *at = shape;
    size->width = pyr_scan_digits(&at);
    size->height = number_after(&at, 'x', 0);
    size->side = number_after(&at, ':', 2);
    if (*at != '\0' || size->width == 0 || size->height == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "'%.40s' is not a board such as 4x4:2", shape);
    if (size->side < 2 || size->side > size->width || size->side > size->height)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a block must be at least 2x2 and fit on the board");
    if (size->width > MAX_TILES || size->height > MAX_TILES / size->width ||
        (size->width - size->side + 1) * (size->height - size->side + 1) > MAX_BLOCKS)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a board has at most %d tiles and %d blocks",
                        MAX_TILES, MAX_BLOCKS);
    return PYR_OK;
}

static pyr_status add_turn(pyr_puzzle *puzzle, const board *size, size_t corner, pyr_error *error) {
    pyr_point turn[MAX_TILES];
    pyr_perm_identity(turn, puzzle->stickers);
    for (size_t row = 0; row < size->side; row++)
        for (size_t column = 0; column < size->side; column++)
            turn[corner + row * size->width + column] =
                (pyr_point)(corner + (size->side - 1 - column) * size->width + row);
    const char name[] = {(char)('a' + puzzle->moves.count), '\0'};
    return pyr_puzzle_add_move(puzzle, name, turn, PYR_TWO_WAY, error);
}

/* The bits of `kind` flip the columns, flip the rows, and exchange rows with columns. */
static pyr_status add_symmetry(pyr_puzzle *puzzle, const board *size, unsigned kind,
                               pyr_error *error) {
    pyr_point perm[MAX_TILES];
    for (size_t tile = 0; tile < puzzle->stickers; tile++) {
        const pyr_place place = puzzle->places[tile];
        const size_t column = kind & 1 ? size->width - 1 - place.column : place.column;
        const size_t row = kind & 2 ? size->height - 1 - place.row : place.row;
        perm[tile] =
            (pyr_point)(kind & 4 ? column * size->width + row : row * size->width + column);
    }
    if (__builtin_popcount(kind) % 2 == 0) /* each of the three is a reflection */
        PYR_TRY(pyr_list_append(&puzzle->rotations, perm, 1, error));
    return pyr_list_append(&puzzle->symmetries, perm, 1, error);
}

pyr_status pyr_quadrants_init(pyr_puzzle *puzzle, const char *shape, pyr_error *error) {
    board size = {.width = 3, .height = 3, .side = 2};
    if (shape != NULL)
        PYR_TRY(read_board(&size, shape, error));
    char name[80] = "quadrants";
    if (size.width != 3 || size.height != 3 || size.side != 2)
        (void)snprintf(name, sizeof name, "quadrants:%zux%zu:%zu", size.width, size.height,
                       size.side);
    const size_t tiles = size.width * size.height;
    PYR_TRY(pyr_puzzle_init(puzzle, name, tiles, tiles, error));
    PYR_TRY(pyr_puzzle_name_colours(puzzle, TILES, error));
    PYR_TAKE(puzzle->places, &puzzle->pool, tiles, error);
    PYR_TRY(pyr_puzzle_add_set(puzzle, "tile", tiles, 1, NULL, error));
    puzzle->letters = true;
    pyr_perm_identity(puzzle->solved, tiles);
    for (size_t tile = 0; tile < tiles; tile++) {
        const pyr_place place = {.row = (uint16_t)(tile / size.width),
                                 .column = (uint16_t)(tile % size.width)};
        puzzle->places[tile] = place;
        if (place.row + size.side <= size.height && place.column + size.side <= size.width)
            PYR_TRY(add_turn(puzzle, &size, tile, error));
    }
    for (unsigned kind = 0; kind < (size.width == size.height ? 8U : 4U); kind++)
        PYR_TRY(add_symmetry(puzzle, &size, kind, error));
    return PYR_OK;
}
