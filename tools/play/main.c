/* pyramid-play: turn a puzzle by hand. */
#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

#include "common/board.h"
#include "common/options.h"
#include "common/output.h"
#include "common/quick.h"
#include "play/keyboard.h"
#include "puzzle/catalogue/description.h"
#include "puzzle/colouring.h"
#include "store/run.h"

enum {
    KEYS = 128,
    SCRAMBLE_MOVES = 9
};

static const double QUICK_PATHS = 1e10;

typedef struct program {
    cli_arguments arguments;
    const char *state_given;
    uint64_t seed;
    pyr_problem *problem;
    pyr_description description;
    pyr_store *store;
    pyr_run run;
    pyr_orbit orbit;
    bool has_orbit;
    cli_quick solver;
    pyr_random random;
    size_t move_of[KEYS]; /* 1 + the move that a key makes, or 0 */
    pyr_colour first[PYR_MAX_POINTS];
    pyr_colour start[PYR_MAX_POINTS]; /* that, or the last scramble */
    pyr_list history;                 /* of steps */
    bool hinting;
    pyr_text out;
} program;

static const char NAME[] = "pyramid-play";

static const char USAGE[] =
    "[OPTION]...\n"
    "Turns a puzzle in the terminal, one key a move. Capitals undo, r resets and Esc quits.\n"
    "Keys may also come from a pipe.\n";

static const char EXAMPLES[] = "  pyramid-play --puzzle quadrants\n"
                               "  printf 'xu*?' | pyramid-play --repaint shift\n";

/* A puzzle whose moves have longer names gets letters for them, in order. */
static void assign_keys(program *self) {
    static const char spare[] = "abcdefgijklmnopqtuvwxy";
    const pyr_problem *problem = self->problem;
    for (size_t index = 0; index < problem->move_count; index++) {
        const pyr_move *move = &problem->moves[index];
        const int letter = problem->puzzle.letters
                               ? *pyr_puzzle_move(&problem->puzzle, move->base)->name
                           : move->base < sizeof spare - 1 ? spare[move->base]
                                                           : 0;
        if (letter != 0 && (move->power == 1 || move->power == -1))
            self->move_of[move->power > 0 ? letter : toupper(letter)] = index + 1;
    }
}

static void list_keys(program *self) {
    const pyr_problem *problem = self->problem;
    pyr_text_put(&self->out, "keys: ");
    for (size_t index = 0; index < problem->move_count; index++) {
        const pyr_step step = (pyr_step)index;
        for (int key = 0; key < KEYS; key++) {
            if (self->move_of[key] != index + 1)
                continue;
            pyr_text_printf(&self->out, problem->puzzle.letters ? "%c" : " %c=", key);
            if (!problem->puzzle.letters)
                pyr_problem_write_path(&self->out, problem, &step, 1);
        }
    }
    pyr_text_printf(&self->out, "   - undo   ! scramble   ? hint   %c reset   Esc quit\n",
                    self->move_of['r'] == 0 ? 'r' : '0');
}

static pyr_status describe_depth(program *self, const pyr_colour *state, pyr_error *error) {
    const cli_quick *solver = &self->solver;
    const pyr_status status = cli_quick_solve(&self->solver, state, SIZE_MAX, error);
    if (status != PYR_OK && status != PYR_UNSOLVABLE)
        return status;
    if (status == PYR_UNSOLVABLE)
        pyr_text_printf(&self->out, "unsolvable: %s\n", error->message);
    else
        pyr_text_printf(&self->out, "depth: %s%zu%s\n", solver->found ? "" : "at least ",
                        solver->length, solver->found && solver->length == 0 ? ", solved" : "");
    if (!self->hinting)
        return PYR_OK;
    pyr_text_put(&self->out, solver->path.count > 0 ? "hint: " : "no hint");
    pyr_problem_write_path(&self->out, self->problem, solver->path.items, solver->path.count > 0);
    pyr_text_put(&self->out, "\n");
    return PYR_OK;
}

static pyr_status draw(program *self, pyr_error *error) {
    const pyr_problem *problem = self->problem;
    pyr_colour state[PYR_MAX_POINTS];
    pyr_problem_follow(state, problem, self->start, self->history.items, self->history.count);
    pyr_text_put(&self->out, isatty(STDOUT_FILENO) ? "\033[H\033[J" : "\n");
    list_keys(self);
    pyr_text_put(&self->out, "\n");
    if (problem->puzzle.places != NULL)
        cli_draw_board(&self->out, &problem->puzzle, state, NULL);
    pyr_text_put(&self->out, "\nstate: ");
    pyr_colouring_write(&self->out, &problem->puzzle, state);
    pyr_text_put(&self->out, "\nmoves: ");
    pyr_problem_write_path(&self->out, problem, self->history.items, self->history.count);
    pyr_text_put(&self->out, "\n");
    PYR_TRY(describe_depth(self, state, error));
    pyr_store_yield(self->store);
    PYR_TRY(cli_emit(&self->out, error));
    (void)fflush(stdout);
    return PYR_OK;
}

/* Any position at all, if its depth will be known; otherwise one that hints can still reach. */
static pyr_status scramble(program *self, pyr_error *error) {
    const pyr_problem *problem = self->problem;
    pyr_copy(self->start, problem->action.colouring, problem->stickers);
    if (self->solver.reach != SIZE_MAX && !(self->run.has_table && self->run.table.complete)) {
        for (size_t i = 0; i < PYR_MIN(self->solver.reach, SCRAMBLE_MOVES); i++)
            pyr_apply(
                self->start,
                problem->moves[pyr_random_below(&self->random, (uint32_t)problem->move_count)].away,
                problem->stickers);
        return PYR_OK;
    }
    if (!self->has_orbit) {
        self->has_orbit = true;
        PYR_TRY(pyr_orbit_init(&self->orbit, &problem->action, error));
    }
    pyr_problem_random_state(self->start, problem, &self->orbit.chain, &self->random);
    return PYR_OK;
}

/* A move's key comes first, so each command also has a key that is not a letter. */
static pyr_status press(bool *changed, program *self, int key, pyr_error *error) {
    const bool is_move = key > 0 && key < KEYS && self->move_of[key] != 0;
    *changed = is_move || key == KEY_REDRAW ||
               (key > 0 && strchr("-z\b\x7f"
                                  "0rR!s?h",
                                  key) != NULL);
    self->hinting = !is_move && (key == '?' || key == 'h');
    if (is_move)
        return pyr_list_append(&self->history, &(pyr_step){(pyr_step)(self->move_of[key] - 1)}, 1,
                               error);
    if (!*changed || self->hinting || key == KEY_REDRAW)
        return PYR_OK;
    if (strchr("-z\b\x7f", key) != NULL) {
        self->history.count -= self->history.count > 0;
        return PYR_OK;
    }
    self->history.count = 0;
    pyr_copy(self->start, self->first, self->problem->stickers);
    return key == '!' || key == 's' ? scramble(self, error) : PYR_OK;
}

static pyr_status prepare(program *self, pyr_error *error) {
    PYR_TRY(pyr_problem_open(&self->problem, &self->arguments.rules, error));
    PYR_TRY(pyr_colouring_parse(self->first, self->state_given, &self->problem->puzzle, error));
    PYR_TRY(pyr_description_init(&self->description, self->problem, error));
    PYR_TRY(pyr_store_open(&self->store, self->arguments.database, PYR_READ, error));
    PYR_TRY(pyr_run_defined_as(&self->run, self->store, self->description.definition, error));
    pyr_copy(self->start, self->first, self->problem->stickers);
    self->random = pyr_random_stream(self->seed, 0);
    assign_keys(self);
    return cli_quick_open(&self->solver, self->problem,
                          self->run.has_table ? &self->run.table : NULL, QUICK_PATHS,
                          &self->arguments.resources, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option options[] = {{.name = "state",
                                   .value = "S",
                                   .help = "the position to start from (default: solved)",
                                   .text = &self->state_given},
                                  {.name = "seed",
                                   .value = "N",
                                   .help = "chooses the scrambles (default: 1)",
                                   .number = &self->seed}};
    const cli_tool tool = {.name = NAME,
                           .usage = USAGE,
                           .examples = EXAMPLES,
                           .groups = CLI_RULES | CLI_DATABASE | CLI_RESOURCES,
                           .options = options,
                           .option_count = PYR_COUNT(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(cli_expect_operands(&self->arguments, 0, error));
    PYR_TRY(prepare(self, error));
    PYR_TRY(keyboard_open(error));
    for (int key = KEY_REDRAW; key != KEY_QUIT; key = keyboard_read()) {
        bool changed = false;
        PYR_TRY(press(&changed, self, key, error));
        if (changed)
            PYR_TRY(draw(self, error));
    }
    return PYR_OK;
}

int main(int argc, char **argv) {
    program self = {.state_given = "solved", .seed = 1, .history = pyr_list_of(sizeof(pyr_step))};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    keyboard_close();
    cli_quick_close(&self.solver);
    if (self.has_orbit)
        pyr_orbit_clear(&self.orbit);
    pyr_run_clear(&self.run);
    pyr_store_close(self.store);
    pyr_description_clear(&self.description);
    pyr_problem_close(self.problem);
    pyr_list_clear(&self.history);
    pyr_text_clear(&self.out);
    cli_arguments_clear(&self.arguments);
    return cli_finish(NAME, status, &error);
}
