#include "judge/trial.h"

#include "base/input.h"
#include "common/output.h"

enum {
    DRAWS_FOR_DEPTH = 200
};

const char MOVE_NAMES[] = "xuvwXUVW*";

static void narrow(unsigned char *bytes, const uint16_t *values) {
    for (size_t i = 0; i < TRIANGLES; i++)
        bytes[i] = (unsigned char)values[i];
}

void learn_rules(contest *rules, const pyr_handle *pyramid, int max_moves) {
    *rules = (contest){.max_moves = max_moves};
    narrow(rules->face_of, pyr_handle_puzzle(pyramid).solved);
    for (size_t face = 0; face < FACES; face++)
        narrow(rules->turns[face], pyr_handle_move(pyramid, face).permutation);
}

pyr_status read_repaint(unsigned char *repaint, const char *text, pyr_error *error) {
    pyr_repaint read;
    PYR_TRY(pyr_repaint_read(&read, text, error));
    narrow(repaint, read.permutation);
    return PYR_OK;
}

pyr_status fix_repaint(judge_context *judge, const char *text, pyr_error *error) {
    judge->repaint_fixed = true;
    return read_repaint(judge->repaint, text, error);
}

void shuffle_triangles(unsigned char *order, pyr_random *random) {
    pyr_random stream = pyr_random_stream(pyr_random_next(random), 0);
    uint16_t values[TRIANGLES];
    pyr_perm_numbered(values, 0, TRIANGLES);
    pyr_shuffle(values, TRIANGLES, &stream);
    narrow(order, values);
}

bool has_allowed_repaint(const instance *given, const judge_context *judge) {
    return !judge->repaint_fixed || memcmp(given->repaint, judge->repaint, TRIANGLES) == 0;
}

static bool clashes(int move, char neighbour) {
    return neighbour != '\0' && strchr(MOVE_NAMES, neighbour) != NULL &&
           same_face(move, move_named(neighbour));
}

void fill_moves(move_string *moves, pyr_random *random) {
    for (char *at = moves->text; *at != '\0'; at++) {
        const uint32_t choices = *at == '.' ? MOVES : REPAINT;
        while (*at == '.' || *at == 't') {
            const int move = (int)pyr_random_below(random, choices);
            if (!clashes(move, at[1]) && (at == moves->text || !clashes(move, at[-1])))
                *at = MOVE_NAMES[move];
        }
    }
}

move_string random_moves(char kind, size_t count, pyr_random *random) {
    move_string moves = {0};
    memset(moves.text, kind, count);
    fill_moves(&moves, random);
    return moves;
}

void apply_move(unsigned char *colours, const unsigned char *from) {
    unsigned char before[TRIANGLES];
    memcpy(before, colours, TRIANGLES);
    pull(colours, before, from);
}

void play_moves(instance *given, const contest *rules, const move_string *moves) {
    game tables;
    start_game(&tables, rules, given);
    for (const char *name = moves->text; *name != '\0'; name++)
        apply_move(given->colours, tables.forward[move_named(*name)]);
}

bool solves(const move_string *moves, const instance *given, const contest *rules) {
    instance played = *given;
    if (moves->text[strspn(moves->text, MOVE_NAMES)] != '\0')
        return false;
    play_moves(&played, rules, moves);
    return is_solved(rules, played.colours);
}

void colour_for(instance *given, const contest *rules, const move_string *moves) {
    game tables;
    start_game(&tables, rules, given);
    memcpy(given->colours, rules->face_of, TRIANGLES);
    for (size_t i = strlen(moves->text); i-- > 0;)
        apply_move(given->colours, tables.backward[move_named(moves->text[i])]);
}

void aim_at_goal(trial *made, const contest *rules, size_t goal) {
    uint16_t shown[FACES];
    pyr_perm_numbered(shown, goal, FACES);
    colour_for(&made->given, rules, &made->answer);
    for (size_t i = 0; i < TRIANGLES; i++)
        made->given.colours[i] = (unsigned char)shown[made->given.colours[i]];
}

pyr_status open_for_thread(pyr_handle **handle, const pyr_rules *rules, const judge_context *judge,
                           pyr_error *error) {
    const pyr_options options = {.threads = 1,
                                 .memory = PYR_MAX(judge->memory / judge->threads, 1),
                                 .hooks = pyr_hooks_silent(&judge->hooks)};
    return pyr_open(handle, rules, &options, error);
}

static pyr_status solve(trial *made, pyr_handle *handle, const proof *how, size_t most_moves,
                        pyr_error *error) {
    const pyr_query query = {.max_depth = most_moves, .every = true};
    pyr_solution first;
    PYR_TRY(pyr_handle_solve(&first, handle, lines_of(&made->given).state, &query, error));
    memcpy(made->answer.text, first.moves, first.length);
    if (how->every != NULL)
        PYR_TRY(pyr_handle_list_solutions(handle, how->every, how->context, error));

    PYR_INTEGER(count);
    PYR_TRY(pyr_handle_count_solutions(count, handle, error));
    if (!mpz_fits_ulong_p(count))
        return PYR_FAIL(error, PYR_LIMIT, "an instance has 2^64 shortest solutions or more");
    made->solutions = mpz_get_ui(count);
    return PYR_OK;
}

pyr_status prove(trial *made, const judge_context *judge, proof how, pyr_error *error) {
    const lines text = lines_of(&made->given);
    const pyr_rules rules = {.repaint = text.repaint, .moves = how.moves};
    const size_t most_moves = how.within_bound ? (size_t)judge->rules.max_moves : LONGEST;
    pyr_handle *handle = judge->handle;
    made->answer = (move_string){0};
    if (how.shared)
        PYR_TRY(open_for_thread(&handle, &rules, judge, error));
    else
        PYR_TRY(pyr_handle_set_rules(handle, &rules, NULL, error));
    const pyr_status status = solve(made, handle, &how, most_moves, error);
    if (how.shared)
        pyr_close(handle);
    else
        pyr_handle_drop_tables(handle);
    if (how.within_bound && (status == PYR_TOO_DEEP || status == PYR_UNSOLVABLE))
        return PYR_FAIL(error, PYR_BAD_INPUT, "there is no solution of at most %zu moves",
                        most_moves);
    return status;
}

void draw_repaint(instance *given, const judge_context *judge, pyr_random *random) {
    shuffle_triangles(given->repaint, random);
    if (judge->repaint_fixed)
        memcpy(given->repaint, judge->repaint, TRIANGLES);
}

void mutate(instance *given, move_string *moves, bool mostly_late, const judge_context *judge,
            pyr_random *random) {
    const uint32_t length = (uint32_t)strlen(moves->text);
    if (length == 0 || pyr_random_below(random, 4) == 0) {
        draw_repaint(given, judge, random);
    } else {
        const uint32_t reach = mostly_late ? 1 + pyr_random_below(random, length) : length;
        const char kind = pyr_random_below(random, 3) == 0 ? '*' : '.';
        moves->text[length - 1 - pyr_random_below(random, reach)] = kind;
        fill_moves(moves, random);
    }
    colour_for(given, &judge->rules, moves);
}

pyr_status draw_instance(trial *made, const judge_context *judge, pyr_random *random,
                         pyr_error *error) {
    const size_t bound = (size_t)judge->rules.max_moves;
    for (size_t draws = 0; draws == 0 || (depth_of(made) < bound && draws < DRAWS_FOR_DEPTH);
         draws++) {
        const move_string moves = random_moves('.', bound, random);
        draw_repaint(&made->given, judge, random);
        colour_for(&made->given, &judge->rules, &moves);
        PYR_TRY(prove(made, judge, (proof){.shared = true}, error));
    }
    return PYR_OK;
}

lines lines_of(const instance *given) {
    lines text = {0};
    uint16_t repaint[TRIANGLES];
    for (size_t i = 0; i < TRIANGLES; i++) {
        text.state[i] = (char)('a' + given->colours[i]);
        repaint[i] = given->repaint[i];
    }
    memcpy(text.repaint, cli_list_triangles(repaint).text, sizeof text.repaint);
    return text;
}

void write_input(pyr_text *text, const instance *given) {
    const lines input = lines_of(given);
    pyr_text_printf(text, "%s\n%s\n", input.state, input.repaint);
}

/* `file` is what a message calls it, and may be NULL. */
static pyr_status take_instance(instance *given, const pyr_text *text, const char *file,
                                pyr_error *error) {
    pyr_contest_instance read;
    PYR_TRY(pyr_text_check(text, error));
    PYR_TRY(pyr_contest_instance_read(&read, pyr_text_string(text), file, error));
    narrow(given->colours, read.colours);
    narrow(given->repaint, read.repaint);
    return PYR_OK;
}

pyr_status parse_row(instance *given, const pyr_row *row, pyr_error *error) {
    PYR_SCOPED(pyr_text) text = {0};
    pyr_text_printf(&text, "%s\n%s", pyr_row_text(row, "state"), pyr_row_text(row, "repaint"));
    return take_instance(given, &text, NULL, error);
}

pyr_status read_input(instance *given, const char *path, pyr_error *error) {
    PYR_SCOPED(pyr_text) text = {0};
    PYR_TRY(pyr_input_read(&text, path, PYR_MIB, error));
    return take_instance(given, &text, path, error);
}
