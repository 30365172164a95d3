/* The tools, on seeded small puzzles, against the naive search. A puzzle is made twice: as a file
 * for the tools, and directly for the search. */
#include "../support/check.h"
#include "../support/naive.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/input.h"

enum {
    MOST_STICKERS = 7,
    POSITIONS = 40 /* enough for the solver to bring a table into memory */
};

/* What the seeds have covered between them. */
static struct {
    size_t unequal_colours;
    size_t one_way;
    size_t commuting;
    size_t tiny;
    size_t solvable;
    size_t unsolvable;
    size_t dense;
} seen;

static void write_file(const char *path, const pyr_text *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(pyr_text_string(text), file) >= 0);
    assert_int_equal(fclose(file), 0);
}

/* Runs a line of the shell, and returns its exit status. */
static int run(pyr_text *output, const char *command) {
    const pid_t child = fork();
    if (child == 0) {
        (void)dup2(open("out", O_WRONLY | O_CREAT | O_TRUNC, 0666), STDOUT_FILENO);
        (void)dup2(open("err", O_WRONLY | O_CREAT | O_TRUNC, 0666), STDERR_FILENO);
        (void)execlp("sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    pyr_text_reset(output);
    OK(pyr_input_read_bytes(output, "out", PYR_MIB, &error));
    return WEXITSTATUS(status);
}

static void expect(const char *command, int status, const pyr_text *wanted) {
    pyr_text output = {0};
    const int found = run(&output, command);
    if (found != status || strcmp(pyr_text_string(&output), pyr_text_string(wanted)) != 0) {
        print_error("%s: exit %d, not %d, with\n%s\nand not\n%s\n", command, found, status,
                    pyr_text_string(&output), pyr_text_string(wanted));
        (void)run(&output, "cat puzzle.txt");
        fail_msg("on the puzzle\n%s", pyr_text_string(&output));
    }
    pyr_text_clear(&output);
}

static void colour_stickers(pyr_puzzle *puzzle, pyr_text *file, pyr_random *random) {
    const size_t stickers = 2 + pyr_random_below(random, MOST_STICKERS - 1);
    pyr_colour solved[MOST_STICKERS];
    uint32_t colours = 0;
    pyr_text_put(file, "colours");
    for (size_t i = 0; i < stickers; i++) {
        const bool repeats = i > 1 && pyr_random_below(random, 5) < 2;
        solved[i] = (pyr_colour)(repeats ? pyr_random_below(random, colours) : colours++);
        pyr_text_printf(file, " %c", 'a' + solved[i]);
    }
    OK(pyr_puzzle_init(puzzle, "made-up", stickers, colours, &error));
    OK(pyr_puzzle_name_colours(puzzle, "abcdefg", &error));
    pyr_copy(puzzle->solved, solved, stickers);
    if (colours > 0 && stickers % colours != 0)
        seen.unequal_colours++;
}

/* A move shuffles everything or just a few stickers, or is the square of the move before. */
static void add_move(pyr_puzzle *puzzle, pyr_text *file, pyr_random *random) {
    const size_t stickers = puzzle->stickers;
    const size_t index = puzzle->moves.count;
    const uint32_t style = pyr_random_below(random, 4);
    const bool one_way = pyr_random_below(random, 3) == 0;
    const char name[] = {(char)('P' + index), '\0'};
    pyr_point perm[MOST_STICKERS];
    pyr_perm_identity(perm, stickers);
    if (style == 0 && index > 0) {
        pyr_perm_power(perm, pyr_puzzle_move(puzzle, index - 1)->perm, 2, stickers);
        seen.commuting++;
    } else if (style == 1) {
        const size_t first = pyr_random_below(random, (uint32_t)stickers - 1);
        pyr_shuffle(perm + first, PYR_MIN(3, stickers - first), random);
    } else {
        pyr_shuffle(perm, stickers, random);
    }
    OK(pyr_puzzle_add_move(puzzle, name, perm, one_way ? PYR_ONE_WAY : PYR_TWO_WAY, &error));
    pyr_text_printf(file, "\n%s %s", one_way ? "one-way" : "move", name);
    for (size_t i = 0; i < stickers; i++)
        pyr_text_printf(file, " %d", perm[i] + 1);
    if (one_way)
        seen.one_way++;
}

static pyr_problem *make_puzzle(pyr_random *random) {
    static const char *const metrics[] = {"forward", "quarter", "half"};
    const pyr_rules rules = {.goal = pyr_random_below(random, 2) == 0 ? "any" : "fixed",
                             .metric = metrics[pyr_random_below(random, 3)]};
    pyr_puzzle puzzle = {0};
    pyr_text file = {0};
    pyr_problem *problem = NULL;
    colour_stickers(&puzzle, &file, random);
    for (uint32_t moves = 1 + pyr_random_below(random, 3); moves > 0; moves--)
        add_move(&puzzle, &file, random);
    pyr_text_printf(&file, "\ngoal %s\nmetric %s\n", rules.goal, rules.metric);
    write_file("puzzle.txt", &file);
    pyr_text_clear(&file);
    OK(pyr_problem_adopt(&problem, &puzzle, &rules, &error));
    return problem;
}

typedef struct batch {
    pyr_text solutions;
    pyr_text counts;
    int status;
} batch;

static void add_answer(batch *expected, const naive *search, const pyr_colour *position) {
    const naive_state *state = naive_find(search, position);
    pyr_step path[NAIVE_MAX_DEPTH];
    if (state == NULL) {
        pyr_text_put(&expected->solutions, "unsolvable\n");
        pyr_text_put(&expected->counts, "unsolvable\n");
        expected->status = 1;
        seen.unsolvable++;
        return;
    }
    naive_first_path(path, search, position);
    pyr_problem_write_path(&expected->solutions, search->problem, path, state->depth);
    pyr_text_put(&expected->solutions, "\n");
    pyr_text_printf(&expected->counts, "%" PRIu64 "\n", state->paths);
    seen.solvable++;
}

/* Any arrangement of the colours, and any renaming of them where that is a goal too. */
static batch make_batch(const naive *search, pyr_random *random) {
    const pyr_problem *problem = search->problem;
    batch expected = {0};
    pyr_text file = {0};
    for (size_t i = 0; i < POSITIONS; i++) {
        pyr_colour names[MOST_STICKERS];
        pyr_colour position[MOST_STICKERS];
        pyr_perm_identity(names, problem->action.colours);
        if (problem->action.renaming)
            pyr_shuffle(names, problem->action.colours, random);
        pyr_pull(position, names, problem->puzzle.solved, problem->stickers);
        pyr_shuffle(position, problem->stickers, random);
        for (size_t sticker = 0; sticker < problem->stickers; sticker++)
            pyr_text_printf(&file, "%c", 'a' + position[sticker]);
        pyr_text_put(&file, "\n");
        add_answer(&expected, search, position);
    }
    write_file("batch", &file);
    pyr_text_clear(&file);
    return expected;
}

static void check_answers(const batch *expected) {
    expect("pyramid-solve --puzzle puzzle.txt --batch batch", expected->status,
           &expected->solutions);
    expect("pyramid-solve --puzzle puzzle.txt --batch batch --count", expected->status,
           &expected->counts);
}

static void enumerate_to(const naive *search, size_t depth, bool prefers_dense) {
    pyr_text command = {0};
    pyr_text text = {0};
    pyr_text_printf(&command, "pyramid-enumerate --puzzle puzzle.txt --max-depth %zu --engine ",
                    depth);
    const size_t stem = command.bytes.count;
    pyr_text_put(&command, "dense");
    const int dense_status = prefers_dense ? run(&text, pyr_text_string(&command)) : 3;
    if (dense_status == 0) {
        seen.dense++;
    } else {
        assert_int_equal(dense_status, 3);
        command.bytes.count = stem;
        pyr_text_put(&command, "sparse");
        assert_int_equal(run(&text, pyr_text_string(&command)), 0);
    }
    pyr_text_reset(&text);
    for (size_t layer = 0; layer <= depth; layer++)
        pyr_text_printf(&text, "%" PRIu64 "|%d\n", search->layers[layer], depth == search->depth);
    expect("sqlite3 pyramid.db 'SELECT classes, complete FROM depth_distribution'", 0, &text);
    pyr_text_clear(&text);
    pyr_text_clear(&command);
}

static void check_puzzle(uint64_t seed) {
    pyr_random random = pyr_random_stream(seed, 11);
    pyr_problem *problem = make_puzzle(&random);
    naive search = naive_search(problem, SIZE_MAX);
    batch expected = make_batch(&search, &random);
    pyr_text text = {0};
    if (search.count <= 3)
        seen.tiny++;
    pyr_text_printf(&text, "%zu\n", search.count);
    expect("pyramid-group --puzzle puzzle.txt >facts && awk '$1 == \"classes\" { print $2 }' facts",
           0, &text);
    check_answers(&expected);
    enumerate_to(&search, search.depth / 2, seed % 2 == 0);
    check_answers(&expected);
    enumerate_to(&search, search.depth, seed % 3 != 0);
    check_answers(&expected);
    expect("pyramid-db verify --all >verified && rm pyramid.db", 0, &(pyr_text){0});
    pyr_text_clear(&text);
    pyr_text_clear(&expected.solutions);
    pyr_text_clear(&expected.counts);
    naive_free(&search);
    pyr_problem_close(problem);
}

TEST(the_tools_agree_with_the_naive_search) {
    char folder[] = "/tmp/pyramid-test-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_int_equal(chdir(folder), 0);
    for (uint64_t seed = 0; seed < rounds(50); seed++)
        check_puzzle(seed);
    assert_true(seen.unequal_colours >= 10 && seen.one_way >= 10 && seen.commuting >= 5);
    assert_true(seen.tiny >= 5 && seen.dense >= 5 && seen.solvable >= 200 &&
                seen.unsolvable >= 200);
    static const char *const files[] = {"puzzle.txt", "batch", "facts", "verified", "out", "err"};
    for (size_t i = 0; i < PYR_COUNT(files); i++)
        assert_int_equal(remove(files[i]), 0);
    assert_int_equal(remove(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_tools_agree_with_the_naive_search)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
