/* The solver against the naive search: with no table, with every kind of partial one, and with
 * pruning tables. */
#include "../support/check.h"
#include "../support/grown.h"
#include "../support/naive.h"

#include <math.h>

#include "puzzle/catalogue/restore.h"
#include "search/dense/dense.h"
#include "search/sparse/sparse.h"
#include "solve/orbits/layout.h"
#include "solve/quotients/proposals.h"
#include "solve/search.h"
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
            OK(pyr_solver_open(&solver, &work->analysis, stored, NULL, &work->resources, &error));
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
    OK(pyr_solver_open(&solver, &work->analysis, radius == 1 ? &work->engine->table : NULL, NULL,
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

/* ---- Pruning tables ---- */

/* How often each thing has been tried. */
static struct {
    size_t guided;
    size_t several_lookups;
    size_t whole_depths;
    size_t tied;
    size_t beams;
} tried;

/* Any table that prunes at all is worth far more than it costs. */
static double cost_of_hopeless_search(const void *context, const pyr_pruning *pruning) {
    (void)context;
    return 1e30 * pyr_share_passing(pruning, 2);
}

/* It has tables of at most about so many classes, and the goal's table cannot grow. */
static pyr_solver *open_guided_solver(grown *work, double classes) {
    const pyr_need need = {.cost = cost_of_hopeless_search,
                           .weight = 1,
                           .rival = INFINITY,
                           .most_cost = INFINITY,
                           .spare_memory = work->resources.memory};
    pyr_solver *solver = NULL;
    bool wants_any = false;
    OK(pyr_solver_open(&solver, &work->analysis, &work->engine->table, NULL, &work->resources,
                       &error));
    pyr_solver_force_states(solver);
    pyr_choice *choice = &solver->choice;
    OK(pyr_propose_quotients(&choice->proposals, &choice->pool, work->problem, &error));
    choice->has_begun = true;
    for (size_t i = 0; i < choice->proposals.count; i++) {
        pyr_proposal *proposal = pyr_list_at(&choice->proposals, i);
        proposal->states = proposal->states <= classes ? (double)work->resources.memory : 0;
    }
    OK(pyr_choose_tables(&wants_any, choice, &need, &error));
    OK(pyr_make_wanted_tables(choice, &error));
    solver->goal.resources.memory = 0;
    solver->last_worth = INFINITY;
    return solver;
}

static void check_bounds(pyr_solver *solver, const naive *search) {
    size_t index = 0;
    for (const naive_state *state = search->first; state != NULL; state = state->next) {
        pyr_guide guide;
        if (index++ % (1 + search->count / 300) != 0)
            continue;
        OK(pyr_choice_guide(&guide, &solver->choice, state->colouring, &error));
        assert_true(guide.bound <= state->depth);
    }
}

static void check_beam(pyr_solver *solver, const naive_state *state) {
    PYR_SCOPED(pyr_list) steps = pyr_list_of(sizeof(pyr_step));
    if (state->depth <= solver->goal.table->depth)
        return;
    OK(pyr_try_beam(solver, INFINITY, &error));
    if (pyr_best_length(solver) == 0)
        return;
    OK(pyr_solver_best(&steps, solver, &error)); /* which replays it */
    assert_true(steps.count >= state->depth);
    tried.beams++;
}

/* The layers have no room, room for a few states, or all that they want. */
static void check_with_quotients(pyr_problem *problem, size_t enough, double classes) {
    static const uint64_t room[] = {0, 20000, 100 * PYR_MIB};
    naive search = naive_search(problem, enough);
    grown work;
    size_t index = 0;
    grown_init(&work, problem);
    work.resources.threads = 3;
    assert_true(grow_to(&work, &pyr_sparse_engine, PYR_MIN(2, search.depth / 3)));
    pyr_solver *solver = open_guided_solver(&work, classes);
    check_bounds(solver, &search);
    for (const naive_state *state = search.first; state != NULL; state = state->next, index++) {
        if (index % (1 + search.count / 20) != 0 && state->next != NULL)
            continue;
        for (size_t way = 0; way < 2 * PYR_COUNT(room); way++) {
            solver->resources.memory =
                PYR_RESERVED_MEMORY - PYR_MIB + pyr_solver_bytes(solver) + room[way / 2];
            check_position(solver, &search, state, way % 2);
        }
        const pyr_guide *guide = &solver->guide;
        tried.guided += guide->count > 0;
        tried.several_lookups += guide->count > 1;
        tried.whole_depths += guide->count > 0 && !guide->lookups[0].table->has_residues;
        tried.tied += guide->tied > 0;
        solver->query.every = false;
        check_beam(solver, state);
    }
    pyr_solver_close(solver);
    naive_free(&search);
    grown_clear(&work);
}

/* A puzzle needs sets and a source to be opened again under other rules. */
static pyr_problem *restatable(pyr_problem *problem, size_t sets) {
    static const char *const names[] = {"one", "two"};
    for (size_t set = 0; set < sets; set++)
        OK(pyr_puzzle_add_set(&problem->puzzle, names[set], problem->stickers / sets, 1, NULL,
                              &error));
    problem->puzzle.source = "made up";
    return problem;
}

TEST(quotients_of_random_puzzles) {
    static const made_up shapes[] = {
        {2, 6, 4, 2, 1}, {1, 8, 8, 2, 0}, {2, 5, 5, 1, 2}, {1, 10, 3, 1, 1}, {2, 6, 6, 3, 0}};
    static const pyr_rules rules[] = {{.goal = "fixed"}, {.goal = "any"}, {.from = "solved"}};
    memset(&tried, 0, sizeof tried);
    for (uint64_t seed = 0; seed < rounds(15); seed++) {
        const made_up shape = shapes[seed % PYR_COUNT(shapes)];
        check_with_quotients(
            restatable(seeded_puzzle(seed, shape, rules[seed % PYR_COUNT(rules)]), shape.orbits),
            5000, 3000);
    }
    assert_true(tried.guided > 150 && tried.several_lookups > 50 && tried.whole_depths > 50 &&
                tried.beams > 100);
}

TEST(quotients_of_built_in_puzzles) {
    static const pyr_rules rules[] = {
        {.repaint = "(1,4)"},
        {.repaint = "(1,4,7)", .goal = "fixed"},
        {.repaint = "(1,7)", .goal = "rotations"},
        {.repaint = "(1,4)", .from = "abaaaacccccaaabbbcccabbbbbcddddddddd"},
        {.puzzle = "3x3x3"},
        {.puzzle = "3x3x3",
         .omit = "corner",
         .solved = "1 1 1 1 5 5 5 5 9 9 9 9 / ? ? ? ? 0 0 0 0 0 0 0 0"},
        {.puzzle = "2x2x2", .goal = "rotations"},
        {.puzzle = "skewb", .metric = "forward"},
        {.puzzle = "pancake:9"},
        {.puzzle = "quadrants:4x3:2", .goal = "rotations"}};
    for (size_t i = 0; i < PYR_COUNT(rules); i++) {
        memset(&tried, 0, sizeof tried);
        check_with_quotients(open_problem(rules[i]), 15000, 3e6);
        assert_true(tried.guided > 10);
    }
}

/* A quarter turn of any face leaves the flips about one axis alone. */
TEST(lookups_that_are_tied) {
    memset(&tried, 0, sizeof tried);
    check_with_quotients(open_problem((pyr_rules){.puzzle = "3x3x3", .omit = "corner"}), 40000,
                         3000);
    assert_true(tried.tied > 10);
}

static size_t count_projections(pyr_rules whole_rules, pyr_rules changes) {
    PYR_OWNED(pyr_problem) *whole = open_problem(whole_rules);
    PYR_OWNED(pyr_quotient) *quotient = NULL;
    pyr_problem *coarse = NULL;
    pyr_analysis analysis;
    pyr_analysis_init(&analysis, whole, NULL);
    OK(pyr_problem_vary(&coarse, whole, &changes, &error));
    OK(pyr_quotient_open(&quotient, coarse, &analysis, &error));
    pyr_analysis_clear(&analysis);
    return quotient != NULL ? quotient->lookups : 0;
}

/* With (1,4), moves reach all three pairings of the faces, and renaming two colours gives only one.
 * With (1,3) they reach just that one. */
TEST(a_quotient_with_too_few_goals_is_caught) {
    static const char pairs[] = "aaaaaabbbbbaaaaaabbbaaaaaabbbbbbbbbb";
    const pyr_rules swap = {.repaint = "(1,4)"};
    assert_int_equal(count_projections(swap, (pyr_rules){.solved = pairs}), 0);
    assert_int_equal(count_projections(swap, (pyr_rules){.solved = pairs, .goal = "fixed"}), 0);
    assert_int_equal(count_projections(swap, (pyr_rules){.solved = pairs, .goal = "rotations"}), 3);
    assert_int_equal(
        count_projections((pyr_rules){.repaint = "(1,3)"}, (pyr_rules){.solved = pairs}), 1);
}

TEST(a_puzzle_with_other_moves_or_colours_is_no_quotient) {
    const pyr_rules cube = {.puzzle = "2x2x2"};
    const pyr_rules halves = {.puzzle = "2x2x2", .solved = "1 1 1 1 5 5 5 5 / ? ? ? ? ? ? ? ?"};
    assert_int_equal(count_projections(cube, (pyr_rules){.solved = halves.solved}), 3);
    assert_int_equal(count_projections(cube, (pyr_rules){.solved = halves.solved, .moves = "U,R"}),
                     0);
    assert_int_equal(count_projections(cube, (pyr_rules){.metric = "quarter"}), 0);
    assert_int_equal(count_projections(halves, (pyr_rules){.solved = "solved"}), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pyramids),
        cmocka_unit_test(repaints_that_repeat_other_moves),
        cmocka_unit_test(other_puzzles),
        cmocka_unit_test(symmetric_puzzles),
        cmocka_unit_test(quotients_of_random_puzzles),
        cmocka_unit_test(quotients_of_built_in_puzzles),
        cmocka_unit_test(lookups_that_are_tied),
        cmocka_unit_test(a_quotient_with_too_few_goals_is_caught),
        cmocka_unit_test(a_puzzle_with_other_moves_or_colours_is_no_quotient)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
