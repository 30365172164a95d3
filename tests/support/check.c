#include "check.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/number.h"
#include "puzzle/builtin/tetrahedron.h"
#include "puzzle/catalogue/catalogue.h"

pyr_error error;

void check_ok(pyr_status status, const char *file, int line) {
    if (status != PYR_OK) {
        print_error("%s\n", error.message);
        _fail(file, line);
    }
}

void check_refused(pyr_status status, pyr_status wanted, const char *text, const char *file,
                   int line) {
    if (status != wanted || strstr(error.message, text) == NULL) {
        print_error("status %d, \"%s\"; wanted %d, \"%s\"\n", status, error.message, wanted, text);
        _fail(file, line);
    }
}

pyr_problem *open_problem(pyr_rules rules) {
    pyr_problem *problem = NULL;
    OK(pyr_catalogue_problem(&problem, &rules, NULL, &error));
    return problem;
}

size_t rounds(size_t usual) {
    uint64_t effort = 1;
    const char *given = getenv("TEST_EFFORT");
    if (given != NULL)
        OK(pyr_parse_number(&effort, given, 1, 100000, &error));
    return usual * effort;
}

/* Each tip sticker stands above the centre sticker under it. The last row is the edges. */
static const pyr_point KINDS[3][12] = {{1, 5, 6, 7, 11, 21, 22, 26, 27, 28, 32, 36},
                                       {2, 4, 16, 8, 10, 13, 23, 25, 19, 29, 31, 34},
                                       {3, 9, 12, 14, 15, 17, 18, 20, 24, 30, 33, 35}};

static void swap(pyr_point *perm, size_t a, size_t b) {
    const pyr_point held = perm[a - 1];
    perm[a - 1] = perm[b - 1];
    perm[b - 1] = held;
}

static void shake(pyr_point *repaint, uint32_t style, pyr_random *random) {
    const uint32_t kind = pyr_random_below(random, 3);
    const uint32_t a = pyr_random_below(random, 12);
    const uint32_t b = pyr_random_below(random, 12);
    const uint32_t other = (kind + 1) % 3;
    if (style == 0) {
        swap(repaint, KINDS[kind][a], KINDS[pyr_random_below(random, 3)][b]);
    } else if (style == 1) {
        swap(repaint, KINDS[kind][a], KINDS[kind][b]);
    } else if (style == 2) {
        swap(repaint, KINDS[0][a], KINDS[0][b]);
        swap(repaint, KINDS[1][a], KINDS[1][b]);
    } else if (style == 3) {
        swap(repaint, KINDS[0][a], KINDS[1][a]);
    } else if (style == 4) {
        swap(repaint, KINDS[2][a], KINDS[2][b]);
    } else {
        for (size_t i = 0; i < 12; i++)
            swap(repaint, KINDS[kind][i], KINDS[other][(i + a) % 12]);
    }
}

pyr_problem *seeded_pyramid(uint64_t seed, pyr_rules rules) {
    pyr_random random = pyr_random_stream(seed, 7);
    pyr_problem *plain = open_problem((pyr_rules){0});
    pyr_point repaint[PYR_TRIANGLES];
    pyr_perm_identity(repaint, PYR_TRIANGLES);
    for (uint32_t round = pyr_random_below(&random, 2); round < 2; round++) {
        const uint32_t style = pyr_random_below(&random, 6);
        const uint32_t times = 1U << pyr_random_below(&random, 5);
        for (uint32_t i = 0; i < times; i++)
            shake(repaint, style, &random);
    }
    for (uint32_t turns = pyr_random_below(&random, 6); turns > 2; turns--)
        pyr_apply(repaint, plain->moves[pyr_random_below(&random, 8)].toward, PYR_TRIANGLES);
    if (seed % 8 == 0)
        pyr_shuffle(repaint, PYR_TRIANGLES, &random);
    pyr_problem_close(plain);
    pyr_puzzle puzzle = {0};
    pyr_problem *problem = NULL;
    OK(pyr_tetrahedron_init(&puzzle, repaint, &error));
    OK(pyr_problem_adopt(&problem, &puzzle, &rules, &error));
    return problem;
}

pyr_problem *seeded_puzzle(uint64_t seed, made_up shape, pyr_rules rules) {
    pyr_random random = pyr_random_stream(seed, 8);
    const size_t stickers = shape.orbits * shape.size;
    pyr_puzzle puzzle = {0};
    char name[32];
    OK(pyr_puzzle_init(&puzzle, "made-up", stickers, shape.colours, &error));
    for (size_t colour = 0; colour < shape.colours; colour++) {
        (void)snprintf(name, sizeof name, "c%zu", colour);
        OK(pyr_pool_copy(&puzzle.colour_names[colour], &puzzle.pool, name, &error));
    }
    for (size_t i = 0; i < stickers; i++)
        puzzle.solved[i] = i < shape.colours ? (pyr_colour)i : puzzle.solved[i - shape.colours];
    for (size_t move = 0; move < shape.two_way + shape.one_way; move++) {
        pyr_point perm[PYR_MAX_POINTS];
        pyr_perm_identity(perm, stickers);
        for (size_t orbit = 0; orbit < shape.orbits; orbit++)
            pyr_shuffle(perm + orbit * shape.size, shape.size, &random);
        (void)snprintf(name, sizeof name, "%c", (char)('A' + move));
        OK(pyr_puzzle_add_move(&puzzle, name, perm,
                               move < shape.two_way ? PYR_TWO_WAY : PYR_ONE_WAY, &error));
    }
    pyr_problem *problem = NULL;
    OK(pyr_problem_adopt(&problem, &puzzle, &rules, &error));
    return problem;
}

static size_t planted_colour(const planted *shape, size_t place, pyr_random *random) {
    const bool is_fixed = place >= shape->order * shape->cycles;
    switch (shape->goal) {
    case OWN_COLOURS:
        return place;
    case COLOUR_BY_CYCLE:
        return place / shape->order;
    case COLOUR_BY_PLACE:
        return is_fixed ? shape->order : place % shape->order;
    default:
        return pyr_random_below(random, 3);
    }
}

/* Adds a move that shuffles some of the stickers, and its conjugates. */
static void plant_moves(pyr_puzzle *puzzle, const pyr_point *symmetry, size_t order, pyr_role role,
                        pyr_random *random) {
    const size_t stickers = puzzle->stickers;
    pyr_point chosen[PYR_MAX_POINTS];
    pyr_point perm[PYR_MAX_POINTS];
    pyr_perm_identity(chosen, stickers);
    pyr_shuffle(chosen, stickers, random);
    pyr_perm_cycle(perm, chosen, 2 + pyr_random_below(random, (uint32_t)stickers / 2), stickers);
    for (size_t power = 0; power < order; power++) {
        const char name[] = {(char)('A' + puzzle->moves.count), '\0'};
        OK(pyr_puzzle_add_move(puzzle, name, perm, role, &error));
        pyr_perm_conjugate(chosen, perm, symmetry, stickers);
        pyr_copy(perm, chosen, stickers);
    }
}

pyr_problem *planted_puzzle(uint64_t seed, planted shape, pyr_rules rules) {
    pyr_random random = pyr_random_stream(seed, 9);
    const size_t moved = shape.order * shape.cycles;
    const size_t stickers = moved + shape.fixed;
    pyr_point sticker_at[PYR_MAX_POINTS];
    pyr_point symmetry[PYR_MAX_POINTS];
    pyr_colour solved[PYR_MAX_POINTS];
    size_t colours = 0;
    pyr_perm_identity(sticker_at, stickers);
    pyr_shuffle(sticker_at, stickers, &random);
    for (size_t place = 0; place < stickers; place++) {
        const size_t next = place - place % shape.order + (place + 1) % shape.order;
        const size_t colour = planted_colour(&shape, place, &random);
        symmetry[sticker_at[place]] = sticker_at[place < moved ? next : place];
        solved[sticker_at[place]] = (pyr_colour)colour;
        colours = PYR_MAX(colours, colour + 1);
    }
    pyr_puzzle puzzle = {0};
    OK(pyr_puzzle_init(&puzzle, "planted", stickers, colours, &error));
    OK(pyr_puzzle_number_colours(&puzzle, &error));
    pyr_copy(puzzle.solved, solved, stickers);
    for (size_t kind = 0; kind < 2; kind++)
        plant_moves(&puzzle, symmetry, shape.order,
                    kind < shape.one_way ? PYR_ONE_WAY : PYR_TWO_WAY, &random);
    pyr_problem *problem = NULL;
    OK(pyr_problem_adopt(&problem, &puzzle, &rules, &error));
    return problem;
}

temporary temporary_file(void) {
    temporary file = {.path = "/tmp/pyramid-test-XXXXXX"};
    assert_int_equal(close(mkstemp(file.path)), 0);
    return file;
}
