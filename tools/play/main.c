/* pyramid-play: turn a puzzle by hand. */
#include <ctype.h>
#include <unistd.h>

#include "common/board.h"
#include "common/options.h"
#include "common/output.h"
#include "common/quick.h"
#include "play/keyboard.h"
#include "puzzle/colouring.h"
#include "puzzle/sequence.h"

enum {
    KEYS = 128,
    SCRAMBLE_MOVES = 9
};

static const double QUICK_PATHS = 1e10;

typedef struct program {
    cli_arguments arguments;
    const char *state_given;
    const char *scramble;
    uint64_t seed;
    pyr_handle *handle;
    const pyr_problem *problem; /* the handle's */
    size_t reach;               /* of a search for the depth */
    pyr_random random;
    size_t move_of[KEYS]; /* 1 + the move that a key makes, or 0 */
    pyr_colour first[PYR_MAX_POINTS];
    pyr_colour start[PYR_MAX_POINTS]; /* that, or the last scramble */
    pyr_list history;                 /* of steps */
    pyr_list plan;                    /* of steps: what is left of the solution that hints follow */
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

/* The moves that the rules have made are the last. */
static bool has_own_keys(const pyr_puzzle *puzzle) {
    return puzzle->letters && !pyr_puzzle_move(puzzle, puzzle->moves.count - 1)->from_rules;
}

/* A puzzle whose moves have longer names gets letters for them, in order. */
static void assign_keys(program *self) {
    static const char spare[] = "abcdefgijklmnopqtuvwxy";
    const pyr_problem *problem = self->problem;
    for (size_t index = 0; index < problem->move_count; index++) {
        const pyr_move *move = &problem->moves[index];
        int letter = 0;
        if (has_own_keys(&problem->puzzle))
            letter = (unsigned char)*pyr_puzzle_move(&problem->puzzle, move->base)->name;
        else if (move->base < sizeof spare - 1)
            letter = (unsigned char)spare[move->base];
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
            pyr_text_printf(&self->out, has_own_keys(&problem->puzzle) ? "%c" : " %c=", key);
            if (!has_own_keys(&problem->puzzle))
                pyr_problem_write_path(&self->out, problem, &step, 1);
        }
    }
    pyr_text_printf(&self->out, "   - undo   ! scramble   ? hint   %c reset   Esc quit\n",
                    self->move_of['r'] == 0 ? 'r' : '0');
}

/* Where the depth is out of reach, hints follow a quick solution. Another search may give a longer
 * one than what is left of the last, so that is kept, and every hint that is taken is progress. */
static pyr_status plan_quickly(program *self, const pyr_colour *state, pyr_error *error) {
    pyr_handle *handle = self->handle;
    const pyr_query query = {.max_depth = PYR_ANY_DEPTH, .fast = true};
    pyr_answer answer;
    const pyr_status status = pyr_handle_solve_colouring(&answer, handle, state, &query, error);
    if (status == PYR_GAVE_UP || status == PYR_LIMIT)
        return PYR_OK;
    PYR_TRY(status);
    if (self->plan.count > 0 && self->plan.count <= answer.length)
        return PYR_OK;
    return pyr_solver_first(&self->plan, handle->solver, error);
}

static pyr_status give_hint(program *self, const pyr_colour *state, bool is_shortest_known,
                            pyr_error *error) {
    const pyr_list *path = is_shortest_known ? &self->handle->path : &self->plan;
    if (!is_shortest_known)
        PYR_TRY(plan_quickly(self, state, error));
    if (path->count == 0) {
        pyr_text_put(&self->out, "no hint\n");
        return PYR_OK;
    }
    pyr_text_put(&self->out, "hint: ");
    pyr_problem_write_path(&self->out, self->problem, path->items, 1);
    pyr_text_put(&self->out, "\n");
    if (!is_shortest_known)
        pyr_text_printf(&self->out, "it begins a solution of %zu moves, not proven shortest\n",
                        path->count);
    return PYR_OK;
}

static pyr_status describe_depth(program *self, const pyr_colour *state, pyr_error *error) {
    cli_shortest shortest;
    const pyr_status status = cli_seek_shortest(&shortest, self->handle, state, self->reach, error);
    if (status == PYR_UNSOLVABLE) {
        pyr_text_printf(&self->out, "unsolvable: %s\n%s", error->message,
                        self->hinting ? "no hint\n" : "");
        return PYR_OK;
    }
    PYR_TRY(status);
    if (!shortest.found)
        pyr_text_printf(&self->out, "depth: at least %zu\n", shortest.length);
    else
        pyr_text_printf(&self->out, "depth: %zu%s\n", shortest.length,
                        shortest.length == 0 ? ", solved" : "");
    return self->hinting ? give_hint(self, state, shortest.found, error) : PYR_OK;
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

    PYR_TRY(cli_emit(&self->out, error));
    return cli_flush(error);
}

/* Any position at all, if its depth will be known; otherwise one whose depth is in reach. */
static pyr_status scramble(program *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    if (self->reach != PYR_ANY_DEPTH && !(handle->run.has_table && handle->run.table.complete)) {
        pyr_problem_random_walk(self->start, self->problem, PYR_MIN(self->reach, SCRAMBLE_MOVES),
                                &self->random);
        return PYR_OK;
    }
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    pyr_problem_random_state(self->start, self->problem, &handle->analysis.orbit, &self->random);
    return PYR_OK;
}

static pyr_status make_move(program *self, pyr_step move, pyr_error *error) {
    pyr_step *plan = self->plan.items;
    if (self->plan.count > 0 && plan[0] == move)
        memmove(plan, plan + 1, --self->plan.count * sizeof *plan);
    else
        self->plan.count = 0;
    return pyr_list_append(&self->history, &move, 1, error);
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
        return make_move(self, (pyr_step)(self->move_of[key] - 1), error);
    if (!*changed || self->hinting || key == KEY_REDRAW)
        return PYR_OK;
    self->plan.count = 0;
    if (strchr("-z\b\x7f", key) != NULL) {
        if (self->history.count > 0)
            self->history.count--;
        return PYR_OK;
    }
    self->history.count = 0;
    pyr_copy(self->start, self->first, self->problem->stickers);
    return key == '!' || key == 's' ? scramble(self, error) : PYR_OK;
}

static pyr_status prepare(program *self, pyr_error *error) {
    self->arguments.options.hooks.report = NULL; /* a bar would spoil the picture */
    cli_note_sequence(&self->arguments, self->scramble);
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    self->problem = self->handle->problem;
    PYR_TRY(pyr_colouring_parse(self->first, self->state_given, &self->problem->puzzle, error));
    if (self->scramble != NULL)
        PYR_TRY(pyr_sequence_play(self->first, self->scramble, &self->problem->puzzle,
                                  &self->handle->resources.hooks, error));
    pyr_copy(self->start, self->first, self->problem->stickers);
    self->random = pyr_random_stream(self->seed, 0);
    assign_keys(self);
    return pyr_handle_quick_depth(&self->reach, self->handle, QUICK_PATHS, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option options[] = {{.name = "state",
                                   .value = "S",
                                   .help = "the position to start from (default: solved)",
                                   .text = &self->state_given},
                                  {.name = "scramble",
                                   .value = "SEQUENCE",
                                   .help = "make these moves first",
                                   .text = &self->scramble},
                                  {.name = "seed",
                                   .value = "N",
                                   .help = "chooses the scrambles (default: 1)",
                                   .number = &self->seed}};
    const cli_command tool = {.name = NAME,
                              .usage = USAGE,
                              .examples = EXAMPLES,
                              .takes_rules = true,
                              .has_no_json = true,
                              CLI_OPTIONS(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(prepare(self, error));
    PYR_TRY(keyboard_open(error));
    for (int key = KEY_REDRAW; key != KEY_QUIT; key = keyboard_read()) {
        bool changed = false;
        PYR_TRY(pyr_hooks_poll(&self->handle->resources.hooks, NULL, error));
        PYR_TRY(press(&changed, self, key, error));
        if (changed)
            PYR_TRY(draw(self, error));
    }
    return PYR_OK;
}

int main(int argc, char **argv) {
    program self = {.state_given = "solved",
                    .seed = 1,
                    .history = pyr_list_of(sizeof(pyr_step)),
                    .plan = pyr_list_of(sizeof(pyr_step))};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    keyboard_close();
    pyr_close(self.handle);
    pyr_list_clear(&self.history);
    pyr_list_clear(&self.plan);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}
