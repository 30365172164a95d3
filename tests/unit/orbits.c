/* Meeting on turn orbits: its parts, and the whole against meeting on states. solver.c holds both
 * to the naive search, as deep as that goes. DEEPEST in the environment sets how deep these go. */
#include <stdlib.h>

#include "../support/check.h"
#include "../support/grown.h"
#include "../support/naive.h"

#include "solve/orbits/layout.h"
#include "solve/orbits/turn_group.h"
#include "solve/solver.h"

enum {
    SHALLOWEST = 12,
    USUAL_DEEPEST = 14,
    LONGEST = 19,
    POSITIONS = 200,
    POSITIONS_PER_REPAINT = 20
};

typedef struct turns {
    pyr_problem *problem;
    pyr_piece_layout layout;
    pyr_turn_group group;
} turns;

static void turns_init(turns *self, const char *goal) {
    self->problem = open_problem((pyr_rules){.goal = goal});
    pyr_piece_layout_init(&self->layout, self->problem);
    OK(pyr_turn_group_init(&self->group, &self->layout, NULL, &error));
}

static void turns_clear(turns *self) {
    pyr_turn_group_clear(&self->group);
    pyr_problem_close(self->problem);
}

static size_t length_of(const pyr_turn_group *group, size_t corners, size_t edges) {
    return group->lengths[corners * PYR_EDGE_ELEMENTS + edges];
}

/* Only true distances are one more than those of the nearest neighbour, everywhere. */
TEST(every_length_is_a_distance) {
    turns all;
    turns_init(&all, "fixed");
    const pyr_turn_group *group = &all.group;
    assert_int_equal(length_of(group, 0, 0), 0);
    for (size_t corners = 0; corners < PYR_CORNER_ELEMENTS; corners++) {
        for (size_t edges = corners == 0; edges < PYR_EDGE_ELEMENTS; edges++) {
            size_t nearest = SIZE_MAX;
            for (size_t turn = 0; turn < PYR_TURNS; turn++) {
                const size_t length =
                    length_of(group, pyr_elements_product(&group->corners.elements, corners, turn),
                              pyr_elements_product(&group->edges.elements, edges, turn));
                nearest = PYR_MIN(nearest, length);
            }
            if (length_of(group, corners, edges) != nearest + 1)
                fail_msg("element %zu, %zu has a wrong length", corners, edges);
        }
    }
    turns_clear(&all);
}

static void check_distances(const char *goal) {
    turns all;
    turns_init(&all, goal);
    naive search = naive_search(all.problem, 50000);
    size_t index = 0;
    for (const naive_state *state = search.first; state != NULL; state = state->next) {
        if (index++ % 300 != 0)
            continue;
        pyr_colour from[PYR_TRIANGLES];
        pyr_pull(from, state->colouring, all.layout.triangles, PYR_TRIANGLES);
        assert_int_equal(pyr_turn_distance(&all.group, from, all.layout.target, SIZE_MAX),
                         state->depth);
        if (state->depth > 0)
            assert_int_equal(
                pyr_turn_distance(&all.group, from, all.layout.target, state->depth - 1),
                PYR_TOO_FAR);
        const pyr_colour flipped = from[PYR_FIRST_EDGE];
        from[PYR_FIRST_EDGE] = from[PYR_FIRST_EDGE + 1];
        from[PYR_FIRST_EDGE + 1] = flipped;
        assert_int_equal(pyr_turn_distance(&all.group, from, all.layout.target, SIZE_MAX),
                         PYR_TOO_FAR);
    }
    naive_free(&search);
    turns_clear(&all);
}

TEST(distances_are_those_of_the_naive_search) {
    check_distances("any");
    check_distances("fixed");
}

/* The even lanes are random, and each odd one is in the orbit of the lane before. */
static void check_hashes(const char *goal) {
    static pyr_piece_hashes pieces;
    static pyr_colour_lanes lanes[PYR_TRIANGLES];
    pyr_problem *problem = open_problem((pyr_rules){.repaint = "scatter", .goal = goal});
    pyr_random random = pyr_random_stream(1, 0);
    pyr_piece_layout layout;
    pyr_piece_layout_init(&layout, problem);
    pyr_piece_hashes_init(&pieces, &layout);
    for (size_t lane = 0; lane < PYR_LANES; lane += 2) {
        pyr_colour colouring[PYR_TRIANGLES];
        pyr_colour names[PYR_FACES] = {0, 1, 2, 3};
        pyr_copy(colouring, layout.target, PYR_TRIANGLES);
        pyr_shuffle(colouring, PYR_TRIANGLES, &random);
        for (size_t i = 0; i < PYR_TRIANGLES; i++)
            lanes[i].colour[lane] = (uint8_t)colouring[i];
        for (size_t turn = 0; turn < 20; turn++)
            pyr_apply(colouring, layout.toward[pyr_random_below(&random, PYR_TURNS)],
                      PYR_TRIANGLES);
        if (layout.renaming)
            pyr_shuffle(names, PYR_FACES, &random);
        for (size_t i = 0; i < PYR_TRIANGLES; i++)
            lanes[i].colour[lane + 1] = (uint8_t)names[colouring[i]];
    }
    const pyr_kernel *best = NULL;
    uint64_t hashes[PYR_LANES];
    uint64_t portable[PYR_LANES];
    OK(pyr_kernel_choose(&best, NULL, &error));
    best->hash_orbits(hashes, lanes, PYR_LANES, layout.toward[0], &pieces, NULL);
    pyr_kernel_portable.hash_orbits(portable, lanes, PYR_LANES, layout.toward[5], &pieces, NULL);
    assert_memory_equal(hashes, portable, sizeof hashes);
    for (size_t a = 0; a < PYR_LANES; a++)
        for (size_t b = 0; b < a; b++)
            assert_int_equal(hashes[a] == hashes[b], a / 2 == b / 2);
    pyr_problem_close(problem);
}

TEST(a_hash_is_kept_by_turns_and_tells_orbits_apart) {
    check_hashes("any");
    check_hashes("fixed");
}

/* ---- The two methods ---- */

/* What holds of all the shortest solutions of a position. */
typedef struct solutions {
    size_t count;
    uint64_t digest; /* of them all, in order */
    pyr_step first[LONGEST];
    size_t fewest_turns_across; /* in a row, over the middle */
    bool repaints_at_middle;
    bool no_repaint;
} solutions;

static pyr_status note_solution(void *context, bool *more, const pyr_step *path, size_t length,
                                pyr_error *unused) {
    solutions *self = context;
    const size_t middle = length / 2;
    size_t first = middle;
    size_t end = middle;
    (void)unused;
    while (first > 0 && path[first - 1] != PYR_REPAINT_STEP)
        first--;
    while (end < length && path[end] != PYR_REPAINT_STEP)
        end++;
    const size_t across = first < middle && end > middle ? end - first : 0;
    self->fewest_turns_across = PYR_MIN(self->fewest_turns_across, across);
    self->repaints_at_middle = self->repaints_at_middle && first == end;
    self->no_repaint = self->no_repaint && across == length;
    for (size_t i = 0; i < length; i++)
        self->digest = pyr_scramble(self->digest + path[i] + 1);
    if (self->count++ == 0)
        pyr_copy(self->first, path, length);
    *more = true;
    return PYR_OK;
}

static solutions solve(pyr_answer *answer, pyr_solver *solver, const pyr_colour *position,
                       pyr_query query) {
    solutions found = {
        .fewest_turns_across = SIZE_MAX, .repaints_at_middle = true, .no_repaint = true};
    query.max_depth = LONGEST;
    OK(pyr_solver_solve(answer, solver, position, &query, &error));
    OK(pyr_solver_list(solver, &(pyr_path_visitor){.visit = note_solution, .context = &found},
                       &error));
    return found;
}

typedef struct coverage {
    size_t positions;
    size_t by_depth[LONGEST + 1];
    size_t by_turns_across[LONGEST + 1]; /* of those that have a re-paint too */
    size_t repaints_at_middle;
    size_t no_repaint;
    size_t several_solutions;
} coverage;

static void compare_methods(coverage *seen, pyr_solver *on_states, pyr_solver *on_orbits,
                            const pyr_colour *position) {
    pyr_answer plain;
    pyr_answer answer;
    const solutions expected = solve(&plain, on_states, position, (pyr_query){.every = true});
    if (plain.length < SHALLOWEST)
        return;
    assert_int_equal(plain.search.method, PYR_ON_STATES);

    const solutions every = solve(&answer, on_orbits, position, (pyr_query){.every = true});
    mpz_t count;
    mpz_init(count);
    OK(pyr_solver_count(count, on_orbits, &error));
    assert_int_equal(answer.search.method, PYR_ON_ORBITS);
    assert_int_equal(answer.length, plain.length);
    assert_int_equal(mpz_get_ui(count), expected.count);
    assert_int_equal(every.digest, expected.digest);
    mpz_clear(count);

    const solutions first = solve(&answer, on_orbits, position, (pyr_query){0});
    assert_int_equal(answer.length, plain.length);
    assert_true(pyr_equal(first.first, expected.first, plain.length));
    (void)solve(&answer, on_orbits, position, (pyr_query){.length_only = true});
    assert_int_equal(answer.length, plain.length);
    assert_false(answer.unproven);

    seen->positions++;
    seen->by_depth[plain.length]++;
    seen->by_turns_across[expected.fewest_turns_across] += !expected.no_repaint;
    seen->repaints_at_middle += expected.repaints_at_middle;
    seen->no_repaint += expected.no_repaint;
    seen->several_solutions += expected.count > 1;
}

/* Writes a random run of turns that no fewer turns can replace. */
static void write_shortest_turns(pyr_step *path, size_t length, const pyr_turn_group *group,
                                 pyr_random *random) {
    size_t corners = 0;
    size_t edges = 0;
    while (length_of(group, corners, edges) != length) {
        corners = pyr_random_below(random, PYR_CORNER_ELEMENTS);
        edges = pyr_random_below(random, PYR_EDGE_ELEMENTS);
    }
    for (size_t done = 0; done < length;) {
        const uint32_t turn = pyr_random_below(random, PYR_TURNS);
        const size_t next_corners = pyr_elements_product(&group->corners.elements, corners, turn);
        const size_t next_edges = pyr_elements_product(&group->edges.elements, edges, turn);
        if (length_of(group, next_corners, next_edges) >= length - done)
            continue;
        corners = next_corners;
        edges = next_edges;
        path[done++] = (pyr_step)turn;
    }
}

/* Writes a sequence of `length` moves, or fewer, in a style. Returns its length. */
static size_t write_sequence(pyr_step *path, size_t length, size_t style, const turns *all,
                             pyr_random *random) {
    for (size_t done = 0; done < length;) {
        const size_t wanted = pyr_random_below(random, 5);
        const size_t run = PYR_MIN(wanted, length - done);
        write_shortest_turns(path + done, run, &all->group, random);
        done += run;
        if (done < length)
            path[done++] = PYR_REPAINT_STEP;
    }
    if (style == 0) {
        write_shortest_turns(path, PYR_MOST_TURNS, &all->group, random);
        return PYR_MOST_TURNS;
    }
    if (style == 1) {
        path[length / 2 - 1] = PYR_REPAINT_STEP;
        path[length / 2] = PYR_REPAINT_STEP;
    } else if (style <= 6 && style + 8 <= length) {
        const size_t run = style + 6;
        const size_t first = (length - run) / 2;
        path[first - 1] = PYR_REPAINT_STEP;
        write_shortest_turns(path + first, run, &all->group, random);
        path[first + run] = PYR_REPAINT_STEP;
    }
    return length;
}

/* A run of 12 turns stays shortest only where the pieces are all different, as they are in a fixed
 * goal. The second re-paint here leaves the edges so. */
static pyr_problem *varied_problem(size_t number) {
    static const pyr_rules named[] = {
        {.repaint = "scatter"},
        {.repaint = "(1,8,22,4,36,16,5,29)(2,26,10,28,19,7)(6,31,11,13)(21,34,27,25,32,23)",
         .goal = "fixed"},
        {.repaint = "reverse"},
        {.repaint = "shift", .goal = "fixed"},
        {.repaint = "(1,3)(2,15)(5,20)(8,36)(10,30)(13,26)"},
        {.repaint = "orbit-shuffle"},
        {.repaint = "random:5", .from = "solved"},
        {.repaint = "(1,4,14)(7,9)"}};
    if (number < PYR_COUNT(named))
        return open_problem(named[number]);
    return seeded_pyramid(8 * number, (pyr_rules){.goal = number % 2 ? "any" : "fixed"});
}

/* The table is kept smaller than the solver would choose, by a varying amount. */
static void compare_on_problem(coverage *seen, size_t number, size_t deepest, const turns *all) {
    grown work;
    pyr_solver *on_states = NULL;
    pyr_solver *on_orbits = NULL;
    pyr_random random = pyr_random_stream(number, 1);
    grown_init(&work, varied_problem(number));
    work.resources.threads = 1 + number % 3;
    work.resources.memory = 2000 * PYR_MIB;
    OK(pyr_kernel_choose(&work.resources.kernel, number % 4 == 3 ? "portable" : NULL, &error));
    OK(pyr_solver_open(&on_states, &work.analysis, NULL, NULL, &work.resources, &error));
    OK(pyr_solver_open(&on_orbits, &work.analysis, NULL, NULL, &work.resources, &error));
    pyr_solver_force_states(on_states);
    pyr_solver_force_orbits(on_orbits, deepest / 2 - 1 - number % 2);
    for (size_t i = 0; i < POSITIONS_PER_REPAINT; i++) {
        pyr_step path[LONGEST];
        pyr_colour position[PYR_TRIANGLES];
        const size_t wanted = deepest - (i / 2 + number) % (deepest - SHALLOWEST + 1) * (i % 2);
        size_t length = write_sequence(path, wanted, i % 9, all, &random);
        pyr_copy(position, work.problem->action.colouring, PYR_TRIANGLES);
        while (length > 0)
            pyr_apply(position, work.problem->moves[path[--length]].away, PYR_TRIANGLES);
        compare_methods(seen, on_states, on_orbits, position);
    }
    pyr_solver_close(on_states);
    pyr_solver_close(on_orbits);
    grown_clear(&work);
}

TEST(orbits_and_states_give_the_same_solutions) {
    const char *asked = getenv("DEEPEST");
    const size_t deepest = asked != NULL ? strtoul(asked, NULL, 10) : USUAL_DEEPEST;
    coverage seen = {0};
    turns all;
    assert_in_range(deepest, USUAL_DEEPEST, LONGEST);
    turns_init(&all, "fixed");
    for (size_t number = 0; seen.positions < POSITIONS; number++)
        compare_on_problem(&seen, number, deepest, &all);
    turns_clear(&all);

    for (size_t depth = SHALLOWEST; depth <= deepest; depth++)
        assert_true(seen.by_depth[depth] > 0);
    for (size_t run = 8; run <= PYR_MOST_TURNS; run++)
        assert_true(seen.by_turns_across[run] > 0);
    assert_true(seen.repaints_at_middle > 0);
    assert_true(seen.no_repaint > 0);
    assert_true(seen.several_solutions > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_length_is_a_distance),
        cmocka_unit_test(distances_are_those_of_the_naive_search),
        cmocka_unit_test(a_hash_is_kept_by_turns_and_tells_orbits_apart),
        cmocka_unit_test(orbits_and_states_give_the_same_solutions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
