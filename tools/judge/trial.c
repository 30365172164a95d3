#include "judge/trial.h"

#include "puzzle/builtin/repaint.h"
#include "puzzle/catalogue/description.h"
#include "puzzle/colouring.h"
#include "store/run.h"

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

pyr_status open_instance(pyr_problem **problem, const instance *given, pyr_rules rules,
                         pyr_error *error) {
    const lines text = lines_of(given);
    rules.repaint = text.repaint;
    return pyr_problem_open(problem, &rules, error);
}

typedef struct proving {
    trial *made;
    proof how;
    pyr_problem *problem;
    pyr_description description;
    pyr_run run;
    pyr_solver *solver;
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

static pyr_status solve(proving *self, const judge_context *judge, pyr_error *error) {
    PYR_TRY(open_instance(&self->problem, &self->made->given, (pyr_rules){.moves = self->how.moves},
                          error));
    pyr_solver_setup setup = {.problem = self->problem,
                              .resources = judge->resources,
                              .max_depth = LONGEST,
                              .every = true};
    if (self->how.shared) {
        setup.resources =
            (pyr_resources){.kernel = judge->resources.kernel,
                            .threads = 1,
                            .memory = judge->resources.memory / judge->resources.threads};
    } else {
        PYR_TRY(pyr_description_init(&self->description, self->problem, error));
        PYR_TRY(pyr_run_defined_as(&self->run, judge->store, self->description.definition, error));
        setup.stored = self->run.has_table ? &self->run.table : NULL;
    }
    pyr_colour position[TRIANGLES];
    pyr_answer answer;
    widen(position, self->made->given.colours);
    PYR_TRY(pyr_solver_open(&self->solver, &setup, error));
    PYR_TRY(pyr_solver_solve(&answer, self->solver, position, error));
    return pyr_solver_list(self->solver,
                           &(pyr_path_visitor){.visit = take_solution, .context = self}, error);
}

pyr_status prove(trial *made, const judge_context *judge, proof how, pyr_error *error) {
    proving self = {.made = made, .how = how};
    mpz_t count;
    mpz_init(count);
    made->answer = (move_string){0};
    pyr_status status = solve(&self, judge, error);
    if (status == PYR_OK)
        status = pyr_solver_count(count, self.solver, error);
    made->solutions = mpz_get_ui(count);
    if (status == PYR_OK && !mpz_fits_ulong_p(count))
        status = PYR_FAIL(error, PYR_LIMIT, "an instance has 2^64 shortest solutions or more");
    mpz_clear(count);
    pyr_solver_close(self.solver);
    pyr_run_clear(&self.run);
    pyr_description_clear(&self.description);
    pyr_problem_close(self.problem);
    return status;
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
