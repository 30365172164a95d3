/* The handle of pyramid.h: its answers against the naive search, and each status that it promises.
 */
#include "../support/check.h"
#include "../support/naive.h"

#include <fcntl.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "api/handle.h"
#include "puzzle/colouring.h"
#include "search/matrix/candidates.h"
#include "store/findings.h"
#include "store/positions.h"

static const char SOLVED[] = "aaaaabcccccaaabbbcccabbbbbcddddddddd";
static const char EXAMPLE[] =
    "dcccaaddccbbcbbaaddbbabaacbaaccbdddd"; /* with shift, solved by u*W */
static const pyr_rules SHIFT = {.repaint = "shift"};
static const pyr_rules SMALL = {.moves = "x,u"};

static pyr_handle *open_on(const pyr_rules *rules, const temporary *file) {
    pyr_handle *handle = NULL;
    OK(pyr_open(&handle, rules, &(pyr_options){.database = file != NULL ? file->path : NULL},
                &error));
    return handle;
}

static pyr_status enumerate_to(pyr_handle *handle, size_t depth, const char *engine) {
    pyr_job job = pyr_job_default();
    job.max_depth = depth;
    job.engine = engine;
    job.hardest = 5;
    return pyr_handle_enumerate(handle, &job, &error);
}

static void close_and_remove(pyr_handle *handle, const temporary *file) {
    pyr_close(handle);
    assert_int_equal(remove(file->path), 0);
}

/* The listing must give each class of these layers once, at its depth, and in order of depth. */
static void check_listing(pyr_handle *handle, const naive *search, size_t first, size_t last) {
    pyr_map seen = pyr_map_of(1); /* states, by their place in memory */
    pyr_listed_state listed;
    uint64_t wanted = 0;
    size_t depth = first;
    OK(pyr_handle_begin_listing(handle, first, last, &error));
    for (OK(pyr_handle_next_state(&listed, handle, &error)); listed.text != NULL;
         OK(pyr_handle_next_state(&listed, handle, &error))) {
        pyr_colour colouring[PYR_MAX_POINTS];
        OK(pyr_colouring_parse(colouring, listed.text, &search->problem->puzzle, &error));
        const naive_state *state = naive_find(search, colouring);
        assert_non_null(state);
        assert_int_equal(state->depth, listed.depth);
        assert_in_range(listed.depth, depth, last);
        assert_int_equal(pyr_map_get(&seen, &(uint64_t){(uintptr_t)state}), 0);
        OK(pyr_map_put(&seen, &(uint64_t){(uintptr_t)state}, 1, &error));
        depth = listed.depth;
    }
    for (depth = first; depth <= PYR_MIN(last, search->depth); depth++)
        wanted += search->layers[depth];
    assert_int_equal(seen.count, wanted);
    pyr_map_clear(&seen);
    REFUSED(pyr_handle_next_state(&listed, handle, &error), PYR_BAD_INPUT, "no listing");
}

static void check_layers(pyr_handle *handle, const naive *search, size_t table_depth) {
    const size_t beyond = table_depth + 1;
    for (size_t depth = 0; depth <= table_depth; depth++)
        check_listing(handle, search, depth, depth);
    check_listing(handle, search, 2, table_depth);
    if (table_depth == search->depth)
        check_listing(handle, search, beyond, beyond);
    else
        REFUSED(pyr_handle_begin_listing(handle, beyond, beyond, &error), PYR_TOO_DEEP, "partial");
}

static bool count_text(void *context, const char *text) {
    (void)text;
    ++*(uint64_t *)context;
    return true;
}

static void check_state(pyr_handle *handle, const naive *search, const naive_state *state,
                        size_t table_depth) {
    pyr_text text = {0};
    pyr_solution solution;
    size_t depth = 0;
    uint64_t listed_solutions = 0;
    mpz_t count;
    mpz_init(count);
    pyr_colouring_write(&text, &search->problem->puzzle, state->colouring);
    const pyr_status found = pyr_handle_look_up(&depth, handle, pyr_text_string(&text), NULL);
    assert_int_equal(found, state->depth <= table_depth ? PYR_OK : PYR_TOO_DEEP);
    assert_int_equal(depth, PYR_MIN(state->depth, table_depth + 1));
    OK(pyr_handle_solve(&solution, handle, pyr_text_string(&text),
                        &(pyr_query){.max_depth = PYR_ANY_DEPTH, .every = true}, &error));
    assert_true(solution.shortest);
    assert_int_equal(solution.length, state->depth);
    assert_int_equal(strlen(solution.moves), state->depth);
    OK(pyr_handle_count_solutions(count, handle, &error));
    OK(pyr_handle_list_solutions(handle, count_text, &listed_solutions, &error));
    assert_int_equal(mpz_get_ui(count), state->paths);
    assert_int_equal(listed_solutions, state->paths);
    mpz_clear(count);
    pyr_text_clear(&text);
}

static void check_states(pyr_handle *handle, const naive *search, size_t table_depth) {
    size_t index = 0;
    for (const naive_state *state = search->first; state != NULL; state = state->next)
        if (index++ % (1 + search->count / 40) == 0)
            check_state(handle, search, state, table_depth);
}

TEST(one_handle_counts_enumerates_looks_up_solves_and_lists) {
    static const char *const engines[] = {"dense", "sparse"};
    pyr_problem *problem = open_problem(SMALL);
    naive search = naive_search(problem, SIZE_MAX);
    for (size_t i = 0; i < PYR_COUNT(engines); i++) {
        const temporary file = temporary_file();
        pyr_handle *handle = open_on(&SMALL, &file);
        pyr_run_info info;
        pyr_counts counts;
        pyr_counts_init(&counts);
        OK(pyr_handle_count(&counts, handle, &error));
        assert_int_equal(mpz_get_ui(counts.classes), search.count);
        pyr_counts_clear(&counts);
        OK(pyr_handle_run(&info, handle, &error));
        assert_null(info.name);
        check_listing(handle, &search, 0, PYR_ANY_DEPTH);
        for (size_t depth = 4; depth <= search.depth; depth += search.depth - 4) {
            OK(enumerate_to(handle, depth, engines[i]));
            OK(pyr_handle_run(&info, handle, &error));
            assert_int_equal(info.table_depth, depth);
            assert_int_equal(info.complete, depth == search.depth);
            assert_memory_equal(info.layers, search.layers, (depth + 1) * sizeof *info.layers);
            check_states(handle, &search, depth);
            check_layers(handle, &search, depth);
        }
        close_and_remove(handle, &file);
    }
    naive_free(&search);
    pyr_problem_close(problem);
}

static pyr_status take_another_layout(pyr_layout_visitor *visitor, const pyr_layout *layout,
                                      pyr_error *failure) {
    pyr_analysis *analysis = visitor->context;
    PYR_SCOPED(pyr_measurer) measurer = pyr_measurer_of(analysis->problem, &analysis->orbit);
    pyr_matrix_size size;
    PYR_TRY(pyr_measure_layout(&size, &measurer, layout, failure));
    if (size.rows > 0 && size.rows != analysis->size.rows) {
        analysis->layout = *layout;
        analysis->size = size;
        visitor->wants_more = false;
    }
    return PYR_OK;
}

/* The speed model may come to prefer another layout than a stored table has. */
TEST(a_table_is_read_and_resumed_with_its_own_layout) {
    const temporary file = temporary_file();
    pyr_handle *handle = open_on(&SMALL, &file);
    pyr_problem *problem = open_problem(SMALL);
    naive search = naive_search(problem, SIZE_MAX);
    pyr_job_plan plan;
    OK(pyr_handle_plan(&plan, handle, &(pyr_job){.engine = "dense"}, &error));
    pyr_layout_visitor visitor = {
        .visit = take_another_layout, .context = &handle->analysis, .wants_more = true};
    OK(pyr_visit_layouts(&visitor, handle->problem, &handle->analysis.orbit, &error));
    assert_false(visitor.wants_more);
    const pyr_layout unusual = handle->analysis.layout;
    OK(enumerate_to(handle, 4, "dense"));
    pyr_close(handle);

    handle = open_on(&SMALL, &file);
    check_states(handle, &search, 4);
    OK(enumerate_to(handle, PYR_ANY_DEPTH, "dense"));
    check_states(handle, &search, search.depth);
    assert_memory_equal(handle->run.table.descriptor.layout.piece_in, unusual.piece_in,
                        problem->stickers);
    naive_free(&search);
    pyr_problem_close(problem);
    close_and_remove(handle, &file);
}

TEST(each_failure_has_its_own_status) {
    pyr_handle *handle = NULL;
    pyr_solution solution;
    size_t depth = 0;
    REFUSED(pyr_open(&handle, &(pyr_rules){.repaint = "nope"}, NULL, &error), PYR_BAD_INPUT,
            "nope");
    assert_null(handle);
    REFUSED(pyr_open(&handle, NULL, &(pyr_options){.run = "it"}, &error), PYR_BAD_INPUT,
            "database");
    handle = open_on(&SHIFT, NULL);
    REFUSED(pyr_handle_look_up(&depth, handle, SOLVED, &error), PYR_TOO_DEEP, "no table");
    REFUSED(pyr_handle_solve(&solution, handle, "abc", NULL, &error), PYR_BAD_INPUT, "3 stickers");
    REFUSED(pyr_handle_solve(&solution, handle, EXAMPLE, &(pyr_query){.max_depth = 2}, &error),
            PYR_TOO_DEEP, "at most 2");
    assert_int_equal(solution.length, 3);
    REFUSED(pyr_handle_list_solutions(handle, count_text, NULL, &error), PYR_BAD_INPUT, "every");
    REFUSED(enumerate_to(handle, PYR_ANY_DEPTH, NULL), PYR_LIMIT, "fits");
    REFUSED(enumerate_to(handle, 1, "quick"), PYR_BAD_INPUT, "the engine is");
    REFUSED(pyr_handle_set_rules(handle, &(pyr_rules){.goal = "some"}, NULL, &error), PYR_BAD_INPUT,
            "the goal is");
    OK(pyr_handle_solve(&solution, handle, EXAMPLE, NULL, &error));
    assert_string_equal(solution.moves, "u*W");
    OK(pyr_handle_set_rules(handle, NULL, NULL, &error));
    REFUSED(pyr_handle_solve(&solution, handle, EXAMPLE, NULL, &error), PYR_UNSOLVABLE, "");
    pyr_close(handle);
}

TEST(the_error_may_be_null) {
    pyr_handle *handle = NULL;
    pyr_solution solution;
    assert_int_equal(pyr_open(&handle, &(pyr_rules){.goal = "x"}, NULL, NULL), PYR_BAD_INPUT);
    OK(pyr_open(&handle, &SHIFT, NULL, NULL));
    assert_int_equal(pyr_handle_solve(&solution, handle, "abc", NULL, NULL), PYR_BAD_INPUT);
    assert_int_equal(pyr_db_open(handle, NULL), PYR_BAD_INPUT);
    pyr_close(handle);
}

/* Says to stop from its Nth asking on, until it is set again. */
static bool stop_at_zero(void *context) {
    return atomic_fetch_sub((atomic_long *)context, 1) <= 0;
}

TEST(a_handle_can_be_stopped_anywhere_and_asked_again) {
    atomic_long countdown = LONG_MAX;
    size_t stopped = 0;
    for (long point = 0; point < 4000; point += 1 + point / 2) {
        const temporary file = temporary_file();
        const pyr_options options = {.database = file.path,
                                     .hooks = {.should_stop = stop_at_zero, .context = &countdown}};
        pyr_handle *handle = NULL;
        pyr_solution solution;
        pyr_run_info info;
        OK(pyr_open(&handle, &SHIFT, &options, &error));
        countdown = point;
        pyr_status status = enumerate_to(handle, 2, NULL);
        if (status == PYR_OK)
            status = pyr_handle_solve(&solution, handle, EXAMPLE, NULL, &error);
        if (status != PYR_OK) {
            REFUSED(status, PYR_CANCELLED, "stopped");
            stopped++;
        }
        countdown = LONG_MAX;
        OK(enumerate_to(handle, 2, NULL));
        OK(pyr_handle_solve(&solution, handle, EXAMPLE, NULL, &error));
        assert_string_equal(solution.moves, "u*W");
        OK(pyr_handle_run(&info, handle, &error));
        assert_int_equal(info.table_depth, 2);
        close_and_remove(handle, &file);
    }
    assert_true(stopped >= 5);
}

static void note_best(void *context, const pyr_progress *progress) {
    if (progress->best_length > 0)
        *(atomic_size_t *)context = progress->best_length;
}

static bool has_seen_best(void *context) {
    return *(atomic_size_t *)context > 0;
}

static void require_solution(pyr_handle *handle, const char *state, const char *moves,
                             size_t length) {
    char copy[64];
    const char *end = NULL;
    assert_int_equal(snprintf(copy, sizeof copy, "%s", moves), length);
    OK(pyr_handle_apply(&end, handle, state, copy, &error));
    assert_int_equal(snprintf(copy, sizeof copy, "%s", end), 36);
    OK(pyr_handle_class(&end, handle, copy, &error));
    assert_string_equal(end, "aaaaabcccccaaabbbcccabbbbbcddddddddd");
}

/* Version 0.1.0 proves that this position is 23 moves deep. */
TEST(a_short_solution_comes_before_the_proof) {
    static const char deep[] = "acdccdcbbcbabddacdabbaabdadadcccbdba";
    atomic_size_t best = 0;
    const pyr_rules rules = {.repaint = "scatter"};
    const pyr_options options = {
        .hooks = {.report = note_best, .should_stop = has_seen_best, .context = &best}};
    pyr_handle *handle = NULL;
    pyr_solution solution;
    OK(pyr_open(&handle, &rules, &options, &error));
    REFUSED(pyr_handle_solve(&solution, handle, deep, NULL, &error), PYR_CANCELLED, "stopped");
    assert_null(solution.moves);
    assert_in_range(solution.length, 12, 22);
    assert_in_range(solution.best_length, 23, best);
    require_solution(handle, deep, solution.best_moves, solution.best_length);
    pyr_close(handle);

    OK(pyr_open(&handle, &rules, NULL, &error));
    pyr_query query = {.max_depth = PYR_ANY_DEPTH, .enough = 24};
    OK(pyr_handle_solve(&solution, handle, deep, &query, &error));
    assert_false(solution.shortest);
    assert_in_range(solution.length, 23, 24);
    require_solution(handle, deep, solution.moves, solution.length);
    query.every = true;
    REFUSED(pyr_handle_solve(&solution, handle, deep, &query, &error), PYR_BAD_INPUT, "every");
    pyr_close(handle);
}

TEST(a_reader_carries_on_when_its_table_is_replaced) {
    const temporary file = temporary_file();
    pyr_handle *writer = open_on(&SMALL, &file);
    pyr_handle *reader = open_on(&SMALL, &file);
    pyr_problem *problem = open_problem(SMALL);
    naive search = naive_search(problem, SIZE_MAX);
    pyr_run_info info;
    OK(enumerate_to(writer, 3, "dense"));
    OK(pyr_handle_run(&info, reader, &error));
    OK(enumerate_to(writer, 6, "dense"));
    check_states(reader, &search, 6);
    naive_free(&search);
    pyr_problem_close(problem);
    pyr_close(reader);
    close_and_remove(writer, &file);
}

TEST(estimates_do_not_land_on_the_run_that_took_their_place) {
    const temporary file = temporary_file();
    pyr_handle *first = open_on(&SHIFT, &file);
    pyr_handle *second = open_on(&SMALL, &file);
    const pyr_estimates estimates = {
        .layers = &(pyr_estimate){.depth = 5, .classes = 1, .method = "trend"}, .count = 1};
    OK(enumerate_to(first, 1, NULL));
    OK(pyr_db_remove(first, (pyr_strings){(const char *[]){"shift"}, 1}, &error));
    OK(enumerate_to(second, 1, NULL));
    REFUSED(pyr_store_estimates(first->store, first->description.definition, &estimates,
                                &(pyr_sampling){.samples = 10}, &error),
            PYR_BUSY, "has been removed");

    pyr_close(second);
    close_and_remove(first, &file);
}

/* A process cannot see its own locks, so a child looks. */
static bool is_locked(const char *path) {
    const pid_t child = fork();
    if (child == 0) {
        struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
        const bool asked = fcntl(open(path, O_RDWR), F_GETLK, &lock) == 0;
        _exit(asked && lock.l_type != F_UNLCK);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) && WEXITSTATUS(status) == 1;
}

TEST(the_locks_of_the_host_program_are_kept_and_respected) {
    const temporary file = temporary_file();
    pyr_handle *handle = open_on(&SHIFT, &file);
    pyr_run_info info;
    sqlite3 *host = NULL;
    OK(enumerate_to(handle, 1, NULL));
    pyr_close(handle);
    assert_false(is_locked(file.path));
    assert_int_equal(sqlite3_open(file.path, &host), SQLITE_OK);
    assert_int_equal(sqlite3_exec(host, "BEGIN; SELECT * FROM runs", NULL, NULL, NULL), SQLITE_OK);
    handle = open_on(&SHIFT, &file);
    OK(pyr_handle_run(&info, handle, &error));
    (void)pyr_store_set_patience(handle->store, 0.05);
    REFUSED(enumerate_to(handle, 2, NULL), PYR_LOCKED, "locked");
    pyr_close(handle);
    assert_true(is_locked(file.path));
    assert_int_equal(sqlite3_close(host), SQLITE_OK);
    assert_int_equal(remove(file.path), 0);
}

/* Such a deletion leaves the run's layers behind, and the next run gets its id. */
TEST(a_run_deleted_under_an_open_handle_leaves_nothing_to_the_next) {
    const temporary file = temporary_file();
    pyr_handle *handle = open_on(&SHIFT, &file);
    pyr_run_info info;
    sqlite3 *shell = NULL;
    OK(enumerate_to(handle, 3, NULL));
    assert_int_equal(sqlite3_open(file.path, &shell), SQLITE_OK);
    assert_int_equal(sqlite3_exec(shell, "DELETE FROM run", NULL, NULL, NULL), SQLITE_OK);
    assert_int_equal(sqlite3_close(shell), SQLITE_OK);
    OK(enumerate_to(handle, 1, NULL));
    OK(pyr_handle_run(&info, handle, &error));
    assert_int_equal(info.depth, 1);
    close_and_remove(handle, &file);
}

static void note_best_length(void *context, const pyr_progress *progress) {
    if (progress->best_length > 0)
        atomic_store((atomic_bool *)context, true);
}

static bool is_set(void *context) {
    return atomic_load((atomic_bool *)context);
}

/* The hunt is stopped in its first candidate, once that has a solution longer than the record. */
TEST(a_hunt_gets_past_a_candidate_that_outlasts_it) {
    const temporary file = temporary_file();
    pyr_handle *handle = open_on(&(pyr_rules){.repaint = "scatter"}, &file);
    OK(enumerate_to(handle, 1, NULL));
    const pyr_instance record = {
        .role = PYR_DEEP, .depth = 19, .state = EXAMPLE, .solution = "taken on trust"};
    OK(pyr_store_positions(handle->store, handle->description.definition, &record, 1, &error));
    pyr_close(handle);

    atomic_bool seen = false;
    const pyr_hooks hooks = {.report = note_best_length, .should_stop = is_set, .context = &seen};
    const pyr_hunt hunt = {.candidates = 1, .max_depth = PYR_ANY_DEPTH, .seed = 1};
    pyr_hunted hunted;
    OK(pyr_open(&handle, NULL,
                &(pyr_options){.database = file.path, .run = "scatter", .hooks = hooks}, &error));
    REFUSED(pyr_handle_hunt(&hunted, handle, &hunt, &error), PYR_CANCELLED, "stopped");
    assert_int_equal(hunted.candidates_in_all, 1);
    close_and_remove(handle, &file);
}

TEST(a_long_sequence_can_be_stopped) {
    atomic_bool stop = false;
    const pyr_hooks hooks = {.should_stop = is_set, .context = &stop};
    pyr_handle *handle = NULL;
    const char *state = NULL;
    OK(pyr_open(&handle, &(pyr_rules){.puzzle = "lrx:1000"}, &(pyr_options){.hooks = hooks},
                &error));
    stop = true;
    REFUSED(pyr_handle_apply(&state, handle, "solved", "(R X)200000", &error), PYR_CANCELLED,
            "stopped");
    pyr_close(handle);
}

static void note_counting(void *context, const pyr_progress *progress) {
    if (strcmp(progress->activity, "counting solutions") == 0)
        atomic_store((atomic_bool *)context, true);
}

/* Ten swaps that commute can be undone in 10! orders. */
TEST(a_long_count_shows_its_progress) {
    static const pyr_query every = {.max_depth = PYR_ANY_DEPTH, .every = true};
    const temporary file = temporary_file();
    atomic_bool seen = false;
    const pyr_options options = {.database = file.path,
                                 .hooks = {.report = note_counting, .context = &seen}};
    pyr_text source = {0};
    pyr_text_put(&source, "stickers 20\n");
    for (int i = 0; i < 10; i++)
        pyr_text_printf(&source, "move %c (%d,%d)\n", 'A' + i, 2 * i + 1, 2 * i + 2);
    pyr_handle *handle = NULL;
    OK(pyr_open(&handle, &(pyr_rules){.puzzle = "swaps", .source = pyr_text_string(&source)},
                &options, &error));
    OK(enumerate_to(handle, PYR_ANY_DEPTH, NULL));
    seen = false;
    size_t depth = 0;
    mpz_t count;
    mpz_init(count);
    OK(pyr_handle_depth(&depth, handle, "2 1 4 3 6 5 8 7 10 9 12 11 14 13 16 15 18 17 20 19",
                        &every, &error));
    OK(pyr_handle_count_solutions(count, handle, &error));
    assert_int_equal(mpz_get_ui(count), 3628800);
    assert_true(seen);
    mpz_clear(count);
    pyr_text_clear(&source);
    close_and_remove(handle, &file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_handle_counts_enumerates_looks_up_solves_and_lists),
        cmocka_unit_test(a_table_is_read_and_resumed_with_its_own_layout),
        cmocka_unit_test(each_failure_has_its_own_status),
        cmocka_unit_test(the_error_may_be_null),
        cmocka_unit_test(a_handle_can_be_stopped_anywhere_and_asked_again),
        cmocka_unit_test(a_short_solution_comes_before_the_proof),
        cmocka_unit_test(a_reader_carries_on_when_its_table_is_replaced),
        cmocka_unit_test(estimates_do_not_land_on_the_run_that_took_their_place),
        cmocka_unit_test(the_locks_of_the_host_program_are_kept_and_respected),
        cmocka_unit_test(a_run_deleted_under_an_open_handle_leaves_nothing_to_the_next),
        cmocka_unit_test(a_hunt_gets_past_a_candidate_that_outlasts_it),
        cmocka_unit_test(a_long_sequence_can_be_stopped),
        cmocka_unit_test(a_long_count_shows_its_progress)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
