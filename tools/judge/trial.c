#include "judge/trial.h"

#include "puzzle/builtin/repaint.h"
#include "puzzle/colouring.h"
#include "puzzle/contest.h"

enum {
    DRAWS_FOR_DEPTH = 200
};

const char MOVE_NAMES[] = "xuvwXUVW*";

static void narrow(unsigned char *bytes, const uint16_t *values) {
    for (size_t i = 0; i < TRIANGLES; i++)
        bytes[i] = (unsigned char)values[i];
}

void widen(uint16_t *values, const unsigned char *bytes) {
    for (size_t i = 0; i < TRIANGLES; i++)
        values[i] = bytes[i];
}

void learn_rules(contest *rules, const pyr_puzzle *pyramid, int max_moves) {
    *rules = (contest){.max_moves = max_moves};
    narrow(rules->face_of, pyramid->solved);
    for (size_t face = 0; face < FACES; face++)
        narrow(rules->turns[face], pyr_puzzle_move(pyramid, face)->perm);
}

void set_repaint(instance *given, const pyr_point *repaint) {
    narrow(given->repaint, repaint);
}

void fix_repaint(judge_context *judge, const pyr_point *repaint) {
    judge->repaint_fixed = true;
    narrow(judge->repaint, repaint);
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

static void apply_move(unsigned char *colours, const unsigned char *from) {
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
    pyr_colour shown[FACES];
    pyr_perm_numbered(shown, goal, FACES);
    colour_for(&made->given, rules, &made->answer);
    for (size_t i = 0; i < TRIANGLES; i++)
        made->given.colours[i] = (unsigned char)shown[made->given.colours[i]];
}

pyr_status open_for_thread(pyr_handle **handle, const pyr_rules *rules, const judge_context *judge,
                           pyr_error *error) {
    const pyr_resources share = pyr_resources_of_one_thread(&judge->resources);
    const pyr_options options = {.threads = share.threads,
                                 .memory = PYR_MAX(share.memory, 1),
                                 .kernel = share.kernel->name,
                                 .hooks = share.hooks};
    return pyr_open(handle, rules, &options, error);
}

typedef struct proving {
    trial *made;
    proof how;
    size_t most_moves;
    size_t listed;
} proving;

/* The problem lists its moves in the order of MOVE_NAMES. */
static pyr_status take_solution(void *context, bool *more, const pyr_step *path, size_t length,
                                pyr_error *error) {
    proving *self = context;
    for (size_t i = 0; self->listed == 0 && i < length; i++)
        self->made->answer.text[i] = MOVE_NAMES[path[i]];
    self->listed++;
    *more = self->how.every != NULL;
    return *more ? self->how.every->visit(self->how.every->context, more, path, length, error)
                 : PYR_OK;
}

static pyr_status solve(proving *self, pyr_handle *handle, pyr_error *error) {
    const pyr_query query = {.max_depth = self->most_moves, .every = true};
    pyr_colour position[TRIANGLES];
    pyr_answer answer;
    widen(position, self->made->given.colours);
    PYR_TRY(pyr_handle_solve_colouring(&answer, handle, position, &query, error));
    PYR_TRY(pyr_solver_list(handle->solver,
                            &(pyr_path_visitor){.visit = take_solution, .context = self}, error));
    mpz_t count;
    mpz_init(count);
    pyr_status status = pyr_handle_count_solutions(count, handle, error);
    self->made->solutions = mpz_get_ui(count);
    if (status == PYR_OK && !mpz_fits_ulong_p(count))
        status = PYR_FAIL(error, PYR_LIMIT, "an instance has 2^64 shortest solutions or more");
    mpz_clear(count);
    return status;
}

pyr_status prove(trial *made, const judge_context *judge, proof how, pyr_error *error) {
    const lines text = lines_of(&made->given);
    const pyr_rules rules = {.repaint = text.repaint, .moves = how.moves};
    proving self = {.made = made,
                    .how = how,
                    .most_moves = how.within_bound ? (size_t)judge->rules.max_moves : LONGEST};
    pyr_handle *handle = judge->handle;
    made->answer = (move_string){0};
    if (how.shared)
        PYR_TRY(open_for_thread(&handle, &rules, judge, error));
    else
        PYR_TRY(pyr_handle_set_rules(handle, &rules, NULL, error));
    const pyr_status status = solve(&self, handle, error);
    if (how.shared)
        pyr_close(handle);
    else
        pyr_handle_drop_tables(handle);
    if (how.within_bound && (status == PYR_TOO_DEEP || status == PYR_UNSOLVABLE))
        return PYR_FAIL(error, PYR_BAD_INPUT, "there is no solution of at most %zu moves",
                        self.most_moves);
    return status;
}

void draw_repaint(instance *given, const judge_context *judge, pyr_random *random) {
    pyr_point repaint[TRIANGLES];
    pyr_repaint_random(repaint, pyr_random_next(random));
    set_repaint(given, repaint);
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
    for (size_t i = 0, used = 0; i < TRIANGLES; i++) {
        text.state[i] = (char)('a' + given->colours[i]);
        used += (size_t)snprintf(text.repaint + used, sizeof text.repaint - used, "%s%d",
                                 i > 0 ? " " : "", given->repaint[i] + 1);
    }
    return text;
}

void write_input(pyr_text *text, const instance *given) {
    const lines input = lines_of(given);
    pyr_text_printf(text, "%s\n%s\n", input.state, input.repaint);
}

pyr_status parse_lines(instance *given, const char *state, const char *repaint,
                       const judge_context *judge, pyr_error *error) {
    uint16_t values[TRIANGLES];
    PYR_TRY(pyr_colouring_parse(values, state, &judge->pyramid->puzzle, error));
    narrow(given->colours, values);
    PYR_TRY(pyr_repaint_parse(values, repaint, error));
    narrow(given->repaint, values);
    return PYR_OK;
}

static pyr_status parse_input(instance *given, pyr_cursor *cursor, const pyr_puzzle *pyramid,
                              pyr_error *error) {
    pyr_colour colours[TRIANGLES];
    pyr_point repaint[TRIANGLES];
    bool has_repaint = false;
    PYR_TRY(pyr_contest_read(colours, repaint, &has_repaint, cursor, pyramid, error));
    if (!has_repaint)
        return PYR_REJECT(cursor, cursor->at, error, "the re-paint must follow the colours");
    if (pyr_cursor_peek(cursor) != '\0')
        return PYR_REJECT(cursor, cursor->at, error, "a test is one instance, but there is more");
    narrow(given->colours, colours);
    narrow(given->repaint, repaint);
    return PYR_OK;
}

pyr_status read_input(instance *given, const char *path, const judge_context *judge,
                      pyr_error *error) {
    pyr_text text = {0};
    pyr_status status = pyr_input_read(&text, path, PYR_MIB, error);
    pyr_cursor cursor = pyr_cursor_on(path, pyr_text_string(&text));
    if (status == PYR_OK)
        status = parse_input(given, &cursor, &judge->pyramid->puzzle, error);
    pyr_text_clear(&text);
    return status;
}
