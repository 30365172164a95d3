/* What pyramid.h gives a program beyond solving, which handle.c tests: counting, forecasts, traces,
 * groups, macros, pictures, and work on databases. */
#include "../support/check.h"
#include "../support/naive.h"

#include <stdio.h>
#include <string.h>

static const char SOLVED[] = "aaaaabcccccaaabbbcccabbbbbcddddddddd";
static const pyr_rules SMALL = {.moves = "x,u"};
static const pyr_rules QUADRANTS = {.puzzle = "quadrants"};

static pyr_handle *open_on(const pyr_rules *rules, const char *database) {
    pyr_handle *handle = NULL;
    OK(pyr_open(&handle, rules, &(pyr_options){.database = database}, &error));
    return handle;
}

static void enumerate_to(pyr_handle *handle, size_t depth) {
    pyr_job job = pyr_job_default();
    job.max_depth = depth;
    job.hardest = 5;
    OK(pyr_handle_enumerate(handle, &job, &error));
}

TEST(layers_are_counted_as_the_naive_search_counts_them) {
    pyr_problem *problem = open_problem(SMALL);
    naive search = naive_search(problem, SIZE_MAX);
    pyr_handle *handle = open_on(&SMALL, NULL);
    uint64_t layers[NAIVE_MAX_DEPTH + 1];
    size_t count = 0;
    OK(pyr_handle_count_layers(layers, &count, handle, NAIVE_MAX_DEPTH, UINT64_MAX, &error));
    assert_int_equal(count, search.depth + 1);
    assert_memory_equal(layers, search.layers, count * sizeof *layers);
    OK(pyr_handle_count_layers(layers, &count, handle, 2, UINT64_MAX, &error));
    assert_int_equal(count, 3);
    pyr_close(handle);
    naive_free(&search);
    pyr_problem_close(problem);
}

TEST(a_forecast_stores_nothing_and_a_plan_knows_what_is_stored) {
    const temporary file = temporary_file();
    const pyr_job job = pyr_job_default();
    pyr_handle *handle = open_on(&SMALL, file.path);
    pyr_job_plan plan;
    pyr_run_info run;
    OK(pyr_handle_forecast(&plan, handle, &job, &error));
    assert_true(plan.fits && plan.expected.seconds > 0);
    assert_null(plan.stored_as);
    OK(pyr_handle_run(&run, handle, &error));
    assert_null(run.name);
    OK(pyr_handle_enumerate(handle, &job, &error));
    OK(pyr_handle_plan(&plan, handle, &job, &error));
    assert_string_equal(plan.stored_as, plan.name);
    pyr_close(handle);
    assert_int_equal(remove(file.path), 0);
}

TEST(a_trace_and_a_macro_outlive_their_handle) {
    pyr_handle *handle = open_on(NULL, NULL);
    pyr_trace *trace = NULL;
    pyr_macro *macro = NULL;
    REFUSED(pyr_handle_trace(&trace, handle, SOLVED, "xq", PYR_TRACE_SEQUENCE, &error),
            PYR_BAD_INPUT, "q");
    assert_null(trace);
    OK(pyr_handle_trace(&trace, handle, SOLVED, "xxx", PYR_TRACE_SOLUTION, &error));
    OK(pyr_handle_macro(&macro, handle, "xuuu", PYR_ANY_DEPTH, &error));
    pyr_close(handle);
    assert_int_equal(trace->length, 3);
    assert_string_not_equal(trace->states[1], SOLVED);
    assert_string_equal(trace->states[3], SOLVED);
    assert_string_equal(macro->shortest.moves, "x");
    assert_string_equal(macro->order, "3");
    assert_string_equal(macro->state, trace->states[1]);
    pyr_free(trace);
    pyr_free(macro);
}

TEST(the_quadrants_make_the_symmetric_group_and_a_swap_proves_it) {
    const pyr_macro_filter filter = {.effect = "swap", .limit = 1};
    pyr_handle *handle = open_on(&QUADRANTS, NULL);
    pyr_group *group = NULL;
    pyr_macros *macros = NULL;
    const char *state = NULL;
    OK(pyr_handle_group(&group, handle, &error));
    assert_string_equal(group->is, "symmetric");
    assert_int_equal(group->orbit_count, 1);
    assert_string_equal(group->orbits[0].order, "362880");
    OK(pyr_handle_find_macros(&macros, handle, &filter, &error));
    assert_int_equal(macros->count, 1);
    OK(pyr_handle_apply(&state, handle, "123456789", macros->items[0].sequence, &error));
    size_t misplaced = 0;
    for (size_t i = 0; i < 9; i++)
        misplaced += state[i] != "123456789"[i];
    assert_int_equal(misplaced, 2);
    pyr_free(group);
    pyr_free(macros);
    pyr_close(handle);
}

TEST(a_puzzle_with_no_picture_is_drawn_only_as_text) {
    const pyr_picture picture = {.caption = "a < b"};
    pyr_handle *handle = open_on(NULL, NULL);
    const char *drawing = NULL;
    OK(pyr_handle_draw(&drawing, handle, &picture, 1, PYR_SVG, &error));
    assert_non_null(strstr(drawing, "a &#60; b"));
    OK(pyr_handle_set_rules(handle, &(pyr_rules){.puzzle = "pancake:4"}, NULL, &error));
    REFUSED(pyr_handle_draw(&drawing, handle, &picture, 1, PYR_SVG, &error), PYR_BAD_INPUT,
            "picture");
    OK(pyr_handle_draw(&drawing, handle, &picture, 1, PYR_TEXT, &error));
    pyr_close(handle);
}

/* With so little memory, most of them wait in a file. */
TEST(many_positions_can_be_taken_in_any_order) {
    enum {
        ROWS = 5000
    };
    const temporary file = temporary_file();
    const pyr_rules rules = {.repaint = "identity"};
    pyr_handle *handle = NULL;
    pyr_positions *positions = NULL;
    pyr_trace *turns = NULL;
    OK(pyr_open(&handle, &rules, &(pyr_options){.memory = 12 << 20}, &error));
    OK(pyr_handle_trace(&turns, handle, SOLVED, "xxuuvv", PYR_TRACE_SOLUTION, &error));
    FILE *rows = fopen(file.path, "w");
    assert_non_null(rows);
    for (size_t row = 0; row < ROWS; row++)
        assert_true(fprintf(rows, "%s\n", turns->states[row % 7]) > 0);
    assert_int_equal(fclose(rows), 0);
    OK(pyr_positions_open(&positions, handle,
                          &(pyr_positions_file){.path = file.path, .several = true}, &error));
    assert_int_equal(pyr_positions_count(positions), ROWS);
    for (size_t step = 0; step < ROWS; step++) {
        const size_t row = step * 37 % ROWS;
        pyr_position position;
        OK(pyr_positions_take(&position, positions, row, &error));
        assert_string_equal(position.state, turns->states[row % 7]);
    }
    pyr_free(turns);
    pyr_positions_close(positions);
    pyr_close(handle);
    assert_int_equal(remove(file.path), 0);
}

static pyr_status count_states(void *context, const pyr_verdict *verdict, pyr_error *unused) {
    (void)unused;
    assert_null(verdict->fault);
    *(uint64_t *)context += verdict->states;
    return PYR_OK;
}

TEST(a_merge_keeps_the_deeper_run_and_every_state_of_it_verifies) {
    const temporary shallow = temporary_file();
    const temporary deep = temporary_file();
    pyr_problem *problem = open_problem(SMALL);
    naive search = naive_search(problem, SIZE_MAX);
    pyr_handle *handle = open_on(&SMALL, deep.path);
    enumerate_to(handle, PYR_ANY_DEPTH);
    pyr_close(handle);
    handle = open_on(&SMALL, shallow.path);
    enumerate_to(handle, 2);
    pyr_bounds bounds;
    OK(pyr_handle_bounds(&bounds, handle, &error));
    assert_in_range(bounds.at_least, 3, search.depth);

    uint64_t states = 0;
    const pyr_verification verification = {.all = true, .visit = count_states, .context = &states};
    pyr_run_info run;
    OK(pyr_db_merge(handle, (pyr_strings){(const char *[]){deep.path}, 1}, &error));
    OK(pyr_handle_run(&run, handle, &error));
    assert_true(run.complete);
    assert_memory_equal(run.layers, search.layers, (search.depth + 1) * sizeof *run.layers);
    OK(pyr_db_verify(handle, &verification, &error));
    assert_int_equal(states, search.count);
    pyr_close(handle);
    naive_free(&search);
    pyr_problem_close(problem);
    assert_int_equal(remove(shallow.path), 0);
    assert_int_equal(remove(deep.path), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layers_are_counted_as_the_naive_search_counts_them),
        cmocka_unit_test(a_forecast_stores_nothing_and_a_plan_knows_what_is_stored),
        cmocka_unit_test(a_trace_and_a_macro_outlive_their_handle),
        cmocka_unit_test(the_quadrants_make_the_symmetric_group_and_a_swap_proves_it),
        cmocka_unit_test(a_puzzle_with_no_picture_is_drawn_only_as_text),
        cmocka_unit_test(many_positions_can_be_taken_in_any_order),
        cmocka_unit_test(a_merge_keeps_the_deeper_run_and_every_state_of_it_verifies)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
