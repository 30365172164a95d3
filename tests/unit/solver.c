/* The solver, with no table and with every kind of partial one, against the naive search. */
#include "../support/check.h"
#include "../support/grown.h"
#include "../support/naive.h"

#include "search/dense/dense.h"
#include "search/sparse/sparse.h"
#include "solve/orbits/layout.h"
#include "solve/solver.h"

typedef struct listing {
    bool every;
    uint64_t count;
    pyr_step first[NAIVE_MAX_DEPTH];
    pyr_step last[NAIVE_MAX_DEPTH];
} listing;

static pyr_status note_path(void *context, bool *more, const pyr_step *path, size_t length,
                            pyr_error *unused) {
    listing *self = context;
    size_t differs = 0;
    (void)unused;
    while (self->count > 0 && differs < length && self->last[differs] == path[differs])
        differs++;
    assert_true(self->count == 0 || (differs < length && self->last[differs] < path[differs]));
    if (self->count++ == 0)
        pyr_copy(self->first, path, length);
    pyr_copy(self->last, path, length);
    *more = self->every;
    return PYR_OK;
}

static void check_position(pyr_solver *solver, const naive *search, const naive_state *state,
                           bool every) {
    pyr_answer answer;
    listing paths = {.every = every};
    pyr_step first[NAIVE_MAX_DEPTH];
    OK(pyr_solver_solve(&answer, solver, state->colouring,
                        &(pyr_query){.max_depth = PYR_ANY_DEPTH, .every = every}, &error));
    assert_int_equal(answer.length, state->depth);
    OK(pyr_solver_list(solver, &(pyr_path_visitor){.visit = note_path, .context = &paths}, &error));
    naive_first_path(first, search, state->colouring);
    assert_true(pyr_equal(paths.first, first, state->depth));
    if (!every)
        return;
    mpz_t count;
    mpz_init(count);
    OK(pyr_solver_count(count, solver, &error));
    assert_int_equal(mpz_get_ui(count), state->paths);
    assert_int_equal(paths.count, state->paths);
    mpz_clear(count);
}

/* `way` 0 has no table, 1 a shallow sparse one, 2 a shallow dense one if there can be one, and 3 a
 * reduced one. */
static void check_way(grown *work, const naive *search, size_t way, bool every) {
    work->resources.threads = 1 + way;
    work->reduced = way == 3;
    work->symmetries = work->reduced ? work->analysis.symmetries : NULL;
    OK(pyr_kernel_choose(&work->resources.kernel, every ? NULL : "portable", &error));
    const bool dense = way == 2 && work->analysis.total < 100000000 &&
                       grow_to(work, &pyr_dense_engine, search->depth / 2);
    if (way > 0 && !dense)
        assert_true(grow_to(work, &pyr_sparse_engine, search->depth / 2));
    const pyr_table *stored = way > 0 ? &work->engine->table : NULL;
    pyr_solver *solver = NULL;
    size_t index = 0;
    for (const naive_state *state = search->first; state != NULL; state = state->next, index++) {
        if (index > 2 && index % (1 + search->count / 12) != 0)
            continue;
        if (solver == NULL)
            OK(pyr_solver_open(&solver, &work->analysis, stored, &work->resources, &error));
        check_position(solver, search, state, every);
        if (index % 3 == 0) { /* so that both fresh and used solvers are tried */
            pyr_solver_close(solver);
            solver = NULL;
        }
    }
    pyr_solver_close(solver);
}

/* One solver for all the positions, since its group of turns takes a while to build. */
static void check_on_orbits(grown *work, const naive *search, size_t radius) {
    pyr_solver *solver = NULL;
    size_t index = 0;
    OK(pyr_solver_open(&solver, &work->analysis, radius == 1 ? &work->engine->table : NULL,
                       &work->resources, &error));
    pyr_solver_force_orbits(solver, radius);
    for (const naive_state *state = search->first; state != NULL; state = state->next, index++)
        if (index % (1 + search->count / 40) == 0)
            check_position(solver, search, state, index % 3 > 0);
    pyr_solver_close(solver);
}

static void check_problem(pyr_problem *problem, size_t enough) {
    naive search = naive_search(problem, enough);
    grown work;
    grown_init(&work, problem);
    for (size_t way = 0; way < (work.analysis.symmetries->count > 1 ? 8 : 6); way++)
        check_way(&work, &search, way / 2, way % 2);
    for (size_t radius = 0; radius < 3 && pyr_has_layout(problem); radius++)
        check_on_orbits(&work, &search, radius);
    naive_free(&search);
    grown_clear(&work);
}

TEST(pyramids) {
    for (uint64_t seed = 0; seed < rounds(6); seed++)
        check_problem(seeded_pyramid(seed, (pyr_rules){.goal = seed % 3 ? "any" : "fixed"}), 10000);
}

TEST(repaints_that_repeat_other_moves) {
    check_problem(open_problem((pyr_rules){.repaint = "identity"}), 20000);
    check_problem(open_problem((pyr_rules){.repaint = "whole-turn", .goal = "fixed"}), 10000);
    check_problem(open_problem((pyr_rules){.repaint = "tip-twist", .moves = "x,u,*"}), 10000);
    /* This re-paint is the turn u. */
    check_problem(
        open_problem((pyr_rules){.repaint = "1 2 3 29 28 22 21 13 9 10 11 12 31 30 24 23 15 14 4 "
                                            "20 32 26 25 17 16 6 5 27 19 18 8 7 33 34 35 36"}),
        5000);
}

TEST(other_puzzles) {
    static const made_up shapes[] = {{2, 5, 4, 1, 1}, {2, 5, 5, 0, 2}, {30, 4, 9, 1, 1}};
    for (uint64_t seed = 0; seed < rounds(6); seed++)
        check_problem(
            seeded_puzzle(seed, shapes[seed % 3], (pyr_rules){.goal = seed % 2 ? "any" : "fixed"}),
            8000);
    check_problem(open_problem((pyr_rules){.puzzle = "quadrants", .metric = "half"}), 8000);
}

TEST(symmetric_puzzles) {
    for (uint64_t seed = 0; seed < rounds(4); seed++) {
        const planted shape = {
            .order = 2 + seed % 2, .cycles = 4, .one_way = seed % 3, .goal = seed % 3};
        check_problem(planted_puzzle(seed, shape, (pyr_rules){.goal = seed % 2 ? "any" : "fixed"}),
                      8000);
    }
    check_problem(open_problem((pyr_rules){.puzzle = "3x3x3"}), 10000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pyramids), cmocka_unit_test(repaints_that_repeat_other_moves),
        cmocka_unit_test(other_puzzles), cmocka_unit_test(symmetric_puzzles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
