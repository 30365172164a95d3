#include "judge/trial.h"

#include "puzzle/builtin/repaint.h"
#include "puzzle/colouring.h"

enum {
    DRAWS_FOR_DEPTH = 200
};

const char MOVE_NAMES[] = "xuvwXUVW*";

static void narrow(unsigned char *bytes, const uint16_t *values) {
    for (size_t i = 0; i < TRIANGLES; i++)
        bytes[i] = (unsigned char)values[i];
}

static void widen(uint16_t *values, const unsigned char *bytes) {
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

static void apply(unsigned char *colours, const unsigned char *from) {
    unsigned char before[TRIANGLES];
    memcpy(before, colours, TRIANGLES);
    pull(colours, before, from);
}

void colour_for(instance *given, const contest *rules, const move_string *moves) {
    game tables;
    start_game(&tables, rules, given);
    memcpy(given->colours, rules->face_of, TRIANGLES);
    for (size_t i = strlen(moves->text); i-- > 0;)
        apply(given->colours, tables.backward[move_named(moves->text[i])]);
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
    static const pyr_query query = {.max_depth = LONGEST, .every = true};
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
    proving self = {.made = made, .how = how};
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
    return status;
}

void draw_repaint(instance *given, const judge_context *judge, pyr_random *random) {
    pyr_point repaint[TRIANGLES];
    pyr_repaint_random(repaint, pyr_random_next(random));
    set_repaint(given, judge->repaint_given ? judge->pyramid->puzzle.repaint : repaint);
}

pyr_status draw_instance(trial *made, const judge_context *judge, pyr_random *random,
                         pyr_error *error) {
    const size_t bound = (size_t)judge->rules.max_moves;
    for (size_t draws = 0; draws == 0 || (depth_of(made) < bound && draws < DRAWS_FOR_DEPTH);
         draws++) {
        move_string moves = {0};
        memset(moves.text, '.', bound);
        fill_moves(&moves, random);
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

pyr_status parse_lines(instance *given, const char *state, const char *repaint,
                       const judge_context *judge, pyr_error *error) {
    uint16_t values[TRIANGLES];
    PYR_TRY(pyr_colouring_parse(values, state, &judge->pyramid->puzzle, error));
    narrow(given->colours, values);
    PYR_TRY(pyr_repaint_parse(values, repaint, error));
    narrow(given->repaint, values);
    return PYR_OK;
}
