/* Permutations, sequences and sizes as text. */
#include "../support/check.h"

#include "algebra/notation.h"
#include "base/number.h"
#include "puzzle/colouring.h"
#include "puzzle/sequence.h"

static pyr_status read_perm(pyr_point *perm, const char *text, size_t degree) {
    pyr_cursor cursor = pyr_cursor_on("file", text);
    return pyr_perm_read(perm, &cursor, degree, &error);
}

TEST(cycles_push_and_lists_pull) {
    static const char *const spellings[] = {"(1,2,3)", "(1 2)(1 3)", "3 1 2 4", "[3, 1, 2, 4]"};
    for (size_t i = 0; i < PYR_COUNT(spellings); i++) {
        pyr_point perm[4];
        uint16_t values[] = {'a', 'b', 'c', 'd'};
        OK(read_perm(perm, spellings[i], 4));
        pyr_apply(values, perm, 4);
        assert_memory_equal(values, ((uint16_t[]){'c', 'a', 'b', 'd'}), sizeof values);
    }
}

TEST(faults_in_permutations_are_named) {
    static const char *const cases[][2] = {
        {"1 2\n2 4", "file, line 2: 2 appears twice and 3 is missing"},
        {"0 1 2 3", "these run from 0 to 3; positions start at 1"},
        {"0 1 2 4", "0 is not a position"},
        {"1 2 3", "has 3 numbers, not 4"},
        {"1 2 3 4 1", "has 5 numbers, not 4"},
        {"1 2 3 18446744073709551620", "18446744073709551620 is not a position"},
        {"1 -2 3 4", "found '-' where number 2 of 4 should be"},
        {"[1 2 3 4", "not closed"},
        {"(1,2", "not closed"},
        {"(1,2,1)", "1 appears twice in one cycle"}};
    pyr_point perm[4];
    for (size_t i = 0; i < PYR_COUNT(cases); i++)
        REFUSED(read_perm(perm, cases[i][0], 4), PYR_BAD_INPUT, cases[i][1]);
}

TEST(written_permutations_read_back) {
    pyr_random random = {.state = 1};
    for (size_t round = 0; round < rounds(200); round++) {
        const size_t degree = 1 + pyr_random_below(&random, 50);
        pyr_point perm[50];
        pyr_point read[50];
        pyr_text text = {0};
        pyr_perm_identity(perm, degree);
        pyr_shuffle(perm, degree, &random);
        (round % 2 == 0 ? pyr_perm_write_cycles : pyr_perm_write_list)(&text, perm, degree);
        OK(read_perm(read, pyr_text_string(&text), degree));
        assert_true(pyr_equal(read, perm, degree));
        pyr_text_clear(&text);
        pyr_perm_power(read, perm, (int64_t)pyr_perm_small_order(perm, degree) - 1, degree);
        pyr_apply(read, perm, degree);
        assert_true(pyr_perm_is_identity(read, degree));
    }
}

static pyr_status play(pyr_text *board, const pyr_puzzle *puzzle, const char *sequence) {
    pyr_list turns = pyr_list_of(sizeof(pyr_turn));
    pyr_colour colouring[PYR_MAX_POINTS];
    const pyr_status status = pyr_sequence_parse(&turns, sequence, puzzle, &error);
    pyr_copy(colouring, puzzle->solved, puzzle->stickers);
    if (status == PYR_OK)
        OK(pyr_sequence_apply(colouring, puzzle, &turns, NULL, &error));
    pyr_text_reset(board);
    pyr_colouring_write(board, puzzle, colouring);
    pyr_list_clear(&turns);
    return status;
}

/* The boards are those of a 2004 forum solution of the quadrant puzzle, signed Charlie. */
TEST(sequences_give_known_boards) {
    static const char *const cases[][2] = {{"a", "413526789"},
                                           {"A3", "413526789"},
                                           {"[a, d]", "183426759"},
                                           {"(a2 d2)2", "923416785"},
                                           {"[a,b] [a,d] (baBA)'", "823451769"},
                                           {"[CDcd: aDAdabAB] A", "123546789"},
                                           {"[Abb: [CDcd: aDAdabAB] a']", "321456789"},
                                           {"(abc)0", "123456789"}};
    pyr_problem *problem = open_problem((pyr_rules){.puzzle = "quadrants"});
    pyr_text board = {0};
    for (size_t i = 0; i < PYR_COUNT(cases); i++) {
        OK(play(&board, &problem->puzzle, cases[i][0]));
        assert_string_equal(pyr_text_string(&board), cases[i][1]);
    }
    pyr_text_clear(&board);
    pyr_problem_close(problem);
}

TEST(a_one_way_move_is_undone_by_repeating_it) {
    pyr_problem *problem = open_problem((pyr_rules){.repaint = "shift"});
    pyr_list turns = pyr_list_of(sizeof(pyr_turn));
    OK(pyr_sequence_parse(&turns, "(**)'", &problem->puzzle, &error));
    assert_int_equal(turns.count, 34);
    for (size_t i = 0; i < turns.count; i++)
        assert_int_equal(((const pyr_turn *)turns.items)[i].power, 1);
    pyr_list_clear(&turns);
    pyr_problem_close(problem);
}

TEST(faults_in_sequences_have_a_column) {
    static const char *const cases[][2] = {
        {"xu q", "column 4: 'q' is not a move"},
        {"x(u", "column 2: '(' is not closed"},
        {"[x u]", "column 5: expected ',' or ':'"},
        {"x)", "column 2: ')' is outside any bracket"},
        {"((x)9999)9999", "column 10: the sequence expands to more"},
        {"((((((((((((((((((((((((((((((((((x", "column 33: brackets nest"}};
    pyr_problem *problem = open_problem((pyr_rules){0});
    pyr_text board = {0};
    for (size_t i = 0; i < PYR_COUNT(cases); i++)
        REFUSED(play(&board, &problem->puzzle, cases[i][0]), PYR_BAD_INPUT, cases[i][1]);
    pyr_text_clear(&board);
    pyr_problem_close(problem);
}

TEST(sizes_take_units) {
    static const char *const good[] = {"1536M", "1.5g", "1.5GiB", "1572864 KB", "1610612736"};
    static const char *const bad[] = {"", "M", "0", "-1G", "1X", "1GG", "99999999999T"};
    uint64_t bytes = 0;
    for (size_t i = 0; i < PYR_COUNT(good); i++) {
        OK(pyr_parse_size(&bytes, good[i], &error));
        assert_int_equal(bytes, 1610612736);
    }
    for (size_t i = 0; i < PYR_COUNT(bad); i++)
        REFUSED(pyr_parse_size(&bytes, bad[i], &error), PYR_BAD_INPUT, "is not a size");
}

TEST(counts_may_have_an_exponent) {
    static const char *const good[] = {"3500000000", "3.5e9", "35E8", "3.5e+9"};
    static const char *const bad[] = {"", "-1", "1.5", "1e-1", "4e", "4e9 ", "0x10", "inf", "2e19"};
    uint64_t count = 0;
    for (size_t i = 0; i < PYR_COUNT(good); i++) {
        OK(pyr_parse_count(&count, good[i], &error));
        assert_int_equal(count, 3500000000);
    }
    for (size_t i = 0; i < PYR_COUNT(bad); i++)
        REFUSED(pyr_parse_count(&count, bad[i], &error), PYR_BAD_INPUT, "is not a");
    OK(pyr_parse_count(&count, "9007199254740993", &error));
    assert_int_equal(count, 9007199254740993);
}

/* These are the tables of a public solution to POJ 3564. The product derives its own. */
TEST(the_geometry_gives_the_known_turns) {
    static const char *const turns[] = {"21 13 12 2 1 11 36 34 33 29 28 14 4 3 9 10 17 18 19 20 5 "
                                        "7 8 24 25 26 27 6 16 30 31 32 15 23 35 22",
                                        "1 2 3 29 28 22 21 13 9 10 11 12 31 30 24 23 15 14 4 20 32 "
                                        "26 25 17 16 6 5 27 19 18 8 7 33 34 35 36",
                                        "6 16 17 25 26 32 27 19 18 8 7 12 13 14 15 31 35 20 10 9 "
                                        "21 22 23 24 34 36 11 28 29 30 2 1 33 4 3 5",
                                        "27 19 3 4 5 6 7 8 9 25 26 20 10 14 15 16 17 18 23 24 11 1 "
                                        "2 12 13 21 22 36 34 33 29 28 35 31 30 32"};
    pyr_problem *problem = open_problem((pyr_rules){0});
    pyr_text board = {0};
    for (size_t face = 0; face < PYR_COUNT(turns); face++) {
        pyr_point turn[36];
        OK(read_perm(turn, turns[face], 36));
        assert_true(pyr_equal(turn, problem->moves[face].toward, 36));
        assert_true(pyr_equal(turn, problem->moves[4 + face].away, 36));
    }
    OK(play(&board, &problem->puzzle, ""));
    assert_string_equal(pyr_text_string(&board), "aaaaabcccccaaabbbcccabbbbbcddddddddd");
    pyr_text_clear(&board);
    pyr_problem_close(problem);
}

TEST(symmetries_carry_moves_to_moves) {
    static const char *const puzzles[] = {"pyramid", "quadrants", "quadrants:4x3:3"};
    static const size_t counts[] = {24, 8, 4};
    for (size_t i = 0; i < PYR_COUNT(puzzles); i++) {
        pyr_problem *problem = open_problem((pyr_rules){.puzzle = puzzles[i]});
        const size_t moves = problem->move_count;
        assert_int_equal(problem->puzzle.symmetries.count, counts[i]);
        for (size_t s = 0; s < counts[i]; s++) {
            const pyr_point *symmetry = pyr_list_at(&problem->puzzle.symmetries, s);
            size_t matches = 0;
            for (size_t pair = 0; pair < moves * moves; pair++) {
                pyr_point left[36];
                pyr_point right[36];
                pyr_pull(left, symmetry, problem->moves[pair / moves].toward, problem->stickers);
                pyr_pull(right, problem->moves[pair % moves].toward, symmetry, problem->stickers);
                matches += pyr_equal(left, right, problem->stickers);
            }
            assert_int_equal(matches, moves);
        }
        pyr_problem_close(problem);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(cycles_push_and_lists_pull),
                                       cmocka_unit_test(faults_in_permutations_are_named),
                                       cmocka_unit_test(written_permutations_read_back),
                                       cmocka_unit_test(sequences_give_known_boards),
                                       cmocka_unit_test(a_one_way_move_is_undone_by_repeating_it),
                                       cmocka_unit_test(faults_in_sequences_have_a_column),
                                       cmocka_unit_test(sizes_take_units),
                                       cmocka_unit_test(symmetries_carry_moves_to_moves),
                                       cmocka_unit_test(counts_may_have_an_exponent),
                                       cmocka_unit_test(the_geometry_gives_the_known_turns)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
