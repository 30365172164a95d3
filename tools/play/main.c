/* pyramid-play: turn a puzzle by hand. */
#include <ctype.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "base/resources.h"
#include "common/options.h"
#include "common/output.h"

/* ---- The keyboard ----
 *
 * Single keys, from a terminal or from a pipe. */

enum {
    KEY_QUIT = -1,  /* Esc, Ctrl-D, or the end of the input */
    KEY_REDRAW = -2 /* the process has been continued */
};

enum {
    ESCAPE = 0x1b,
    END_OF_TEXT = 0x04,
    SEQUENCE_MILLISECONDS = 100 /* the rest of an escape sequence comes within this */
};

static struct termios usual;
static struct termios keyed;
static volatile sig_atomic_t terminal_changed;

static void keyboard_close(void) {
    if (terminal_changed)
        (void)tcsetattr(STDIN_FILENO, TCSANOW, &usual);
}

static void on_signal(int number);

static void catch_signal(int number) {
    (void)sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_NODEFER},
                    NULL);
}

/* Only a signal that stops the process comes back from raise(). */
static void on_signal(int number) {
    const int cause = errno;
    if (number != SIGCONT) {
        keyboard_close();
        (void)signal(number, SIG_DFL);
        (void)raise(number);
        catch_signal(number);
    }
    (void)tcsetattr(STDIN_FILENO, TCSANOW, &keyed);
    errno = cause;
}

/* A terminal stops echoing and sends each key at once. It is put back by keyboard_close, and by any
 * signal that ends or stops the process. */
static pyr_status keyboard_open(pyr_error *error) {
    static const int signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGTRAP,   SIGABRT, SIGBUS,
                                  SIGFPE,  SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE,   SIGALRM, SIGTERM,
                                  SIGXCPU, SIGXFSZ, SIGSYS,  SIGPROF, SIGVTALRM, SIGTSTP, SIGCONT};
    if (tcgetattr(STDIN_FILENO, &usual) != 0)
        return PYR_OK;
    keyed = usual;
    keyed.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    keyed.c_cc[VMIN] = 1;
    keyed.c_cc[VTIME] = 0;
    terminal_changed = 1;
    for (size_t i = 0; i < PYR_COUNT(signals); i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            catch_signal(signals[i]);
    }
    if (tcsetattr(STDIN_FILENO, TCSANOW, &keyed) != 0)
        return PYR_FAIL(error, PYR_IO, "cannot set up the terminal: %s", strerror(errno));
    return PYR_OK;
}

/* Waits for ever if `milliseconds` is negative. */
static int next_byte(int milliseconds) {
    unsigned char byte = 0;
    const int ready = poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, milliseconds);
    if (ready < 0 && errno == EINTR)
        return KEY_REDRAW;
    return ready > 0 && read(STDIN_FILENO, &byte, 1) == 1 ? byte : KEY_QUIT;
}

/* Arrow keys and other escape sequences are skipped whole. After Esc [ come parameters and then one
 * final byte; the Linux console doubles the bracket. */
static int keyboard_read(void) {
    for (;;) {
        int byte = next_byte(-1);
        if (byte != ESCAPE)
            return byte == END_OF_TEXT ? KEY_QUIT : byte;
        byte = next_byte(SEQUENCE_MILLISECONDS);
        if (byte == ESCAPE) /* as Alt and an arrow can send */
            byte = next_byte(SEQUENCE_MILLISECONDS);
        if (byte != '[' && byte != 'O')
            return KEY_QUIT;
        do
            byte = next_byte(SEQUENCE_MILLISECONDS);
        while ((byte >= ' ' && byte < '@') || byte == '[');
    }
}

/* ---- The game ---- */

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
    pyr_puzzle_info puzzle;
    size_t reach;         /* of a search for the depth */
    size_t move_of[KEYS]; /* 1 + the move that a key makes, or 0 */
    const char *first;
    pyr_text start;   /* that state, or the last scramble */
    pyr_text state;   /* after the history */
    pyr_list history; /* of the numbers of moves */
    pyr_list plan;    /* likewise: what is left of the solution that hints follow */
    bool hinting;
    pyr_text out;
    pyr_pool pool;
} program;

static const char NAME[] = "pyramid-play";

static bool has_own_keys(const program *self) {
    for (size_t move = 0; move < self->puzzle.moves; move++)
        if (strlen(pyr_handle_move(self->handle, move).base_name) != 1)
            return false;
    return self->puzzle.has_letters;
}

/* A puzzle whose moves have longer names gets letters for them, in order. */
static void assign_keys(program *self) {
    static const char spare[] = "abcdefgijklmnopqtuvwxy";
    const bool own = has_own_keys(self);
    for (size_t index = 0; index < self->puzzle.moves; index++) {
        const pyr_move_info move = pyr_handle_move(self->handle, index);
        int letter = 0;
        if (own)
            letter = (unsigned char)*move.base_name;
        else if (move.base < sizeof spare - 1)
            letter = (unsigned char)spare[move.base];
        if (letter != 0 && (move.power == 1 || move.power == -1))
            self->move_of[move.power > 0 ? letter : toupper(letter)] = index + 1;
    }
}

static void list_keys(program *self) {
    const bool own = has_own_keys(self);
    pyr_text_put(&self->out, "keys: ");
    for (size_t index = 0; index < self->puzzle.moves; index++) {
        for (int key = 0; key < KEYS; key++) {
            if (self->move_of[key] == index + 1 && own)
                pyr_text_printf(&self->out, "%c", key);
            else if (self->move_of[key] == index + 1)
                pyr_text_printf(&self->out, " %c=%s", key,
                                pyr_handle_move(self->handle, index).name);
        }
    }
    pyr_text_printf(&self->out, "   - undo   ! scramble   ? hint   %c reset   Esc quit\n",
                    self->move_of['r'] == 0 ? 'r' : '0');
}

static void write_history(pyr_text *text, const program *self, const char *separator) {
    const uint16_t *moves = self->history.items;
    for (size_t i = 0; i < self->history.count; i++)
        pyr_text_printf(text, "%s%s", i > 0 ? separator : "",
                        pyr_handle_move(self->handle, moves[i]).name);
}

static pyr_status replace_text(pyr_text *text, const char *string, pyr_error *error) {
    pyr_text_reset(text);
    pyr_text_put(text, string);
    return pyr_text_check(text, error);
}

/* Where the depth is out of reach, hints follow a quick solution. Another search may give a longer
 * one than what is left of the last, so that is kept, and every hint that is taken is progress. */
static pyr_status plan_quickly(program *self, pyr_error *error) {
    const pyr_query query = {.max_depth = PYR_ANY_DEPTH, .fast = true};
    pyr_solution quick;
    const pyr_status status =
        pyr_handle_solve(&quick, self->handle, pyr_text_string(&self->state), &query, error);
    if (status == PYR_GAVE_UP || status == PYR_LIMIT)
        return PYR_OK;
    PYR_TRY(status);
    if (self->plan.count > 0 && self->plan.count <= quick.length)
        return PYR_OK;
    self->plan.count = 0;
    return pyr_list_append(&self->plan, quick.steps, quick.length, error);
}

/* A run that goes forward from a start has no goal to hint at. */
static pyr_status give_hint(program *self, const pyr_solution *best, pyr_error *error) {
    if (!best->shortest)
        PYR_TRY(plan_quickly(self, error));
    const uint16_t *moves = best->shortest ? best->steps : self->plan.items;
    const size_t length = best->shortest ? best->length : self->plan.count;
    if (length == 0 || self->puzzle.rules.from != NULL) {
        pyr_text_put(&self->out, "no hint\n");
        return PYR_OK;
    }
    pyr_text_printf(&self->out, "hint: %s\n", pyr_handle_move(self->handle, moves[0]).name);
    if (!best->shortest)
        pyr_text_printf(&self->out, "it begins a solution of %zu moves, not proven shortest\n",
                        length);
    return PYR_OK;
}

static pyr_status describe_depth(program *self, pyr_error *error) {
    pyr_solution best;
    const pyr_status status = pyr_handle_solve(&best, self->handle, pyr_text_string(&self->state),
                                               &(pyr_query){.max_depth = self->reach}, error);
    if (status == PYR_UNSOLVABLE) {
        pyr_text_printf(&self->out, "unsolvable: %s\n%s", error->message,
                        self->hinting ? "no hint\n" : "");
        return PYR_OK;
    }
    if (status == PYR_OK)
        pyr_text_printf(&self->out, "depth: %zu%s\n", best.length,
                        best.length == 0 ? ", solved" : "");
    else if (status == PYR_TOO_DEEP || status == PYR_LIMIT)
        pyr_text_printf(&self->out, "depth: at least %zu\n", best.length);
    else
        return status;
    return self->hinting ? give_hint(self, &best, error) : PYR_OK;
}

static pyr_status follow_history(program *self, pyr_error *error) {
    const char *state = NULL;
    pyr_text_reset(&self->state);
    write_history(&self->state, self, " ");
    PYR_TRY(pyr_text_check(&self->state, error));
    PYR_TRY(pyr_handle_apply(&state, self->handle, pyr_text_string(&self->start),
                             pyr_text_string(&self->state), error));
    return replace_text(&self->state, state, error);
}

static pyr_status draw(program *self, pyr_error *error) {
    PYR_TRY(follow_history(self, error));
    const char *state = pyr_text_string(&self->state);
    pyr_text_put(&self->out, isatty(STDOUT_FILENO) ? "\033[H\033[J" : "\n");
    list_keys(self);
    pyr_text_put(&self->out, "\n");
    if (self->puzzle.has_picture)
        PYR_TRY(cli_draw_board(&self->out, self->handle, state, NULL, error));
    pyr_text_printf(&self->out, "\nstate: %s\nmoves: ", state);
    write_history(&self->out, self, self->puzzle.has_letters ? "" : " ");
    pyr_text_put(&self->out, "\n");
    PYR_TRY(describe_depth(self, error));
    PYR_TRY(cli_emit(&self->out, error));
    return cli_flush(error);
}

/* Any position at all, if its depth will be known; otherwise one whose depth is in reach. */
static pyr_status scramble(program *self, pyr_error *error) {
    const char *state = NULL;
    pyr_run_info run;
    PYR_TRY(pyr_handle_run(&run, self->handle, error));
    const bool knows_all = self->reach == PYR_ANY_DEPTH ||
                           (run.complete && run.has_table && run.table_depth == run.depth);
    PYR_TRY(pyr_handle_random_state(
        &state, self->handle, knows_all ? PYR_ANY_DEPTH : PYR_MIN(self->reach, SCRAMBLE_MOVES),
        error));
    return replace_text(&self->start, state, error);
}

static pyr_status make_move(program *self, uint16_t move, pyr_error *error) {
    uint16_t *plan = self->plan.items;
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
        return make_move(self, (uint16_t)(self->move_of[key] - 1), error);
    if (!*changed || self->hinting || key == KEY_REDRAW)
        return PYR_OK;
    self->plan.count = 0;
    if (strchr("-z\b\x7f", key) != NULL) {
        if (self->history.count > 0)
            self->history.count--;
        return PYR_OK;
    }
    self->history.count = 0;
    if (key == '!' || key == 's')
        return scramble(self, error);
    return replace_text(&self->start, self->first, error);
}

static pyr_status prepare(program *self, pyr_error *error) {
    self->arguments.options.hooks.report = NULL; /* a bar would spoil the picture */
    cli_note_sequence(&self->arguments, self->scramble);
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    self->puzzle = pyr_handle_puzzle(self->handle);
    PYR_TRY(pyr_handle_apply(&self->first, self->handle, self->state_given, self->scramble, error));
    PYR_TRY(pyr_pool_copy(&self->first, &self->pool, self->first, error));
    PYR_TRY(replace_text(&self->start, self->first, error));
    pyr_handle_seed(self->handle, self->seed);
    assign_keys(self);
    return pyr_handle_quick_depth(&self->reach, self->handle, QUICK_PATHS, error);
}

static pyr_status act(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(prepare(self, error));
    PYR_TRY(keyboard_open(error));
    for (int key = KEY_REDRAW; key != KEY_QUIT; key = keyboard_read()) {
        bool changed = false;
        PYR_TRY(pyr_hooks_poll(&self->arguments.options.hooks, NULL, error));
        PYR_TRY(press(&changed, self, key, error));
        if (changed)
            PYR_TRY(draw(self, error));
    }
    return PYR_OK;
}

int main(int argc, char **argv) {
    program self = {.state_given = "solved",
                    .scramble = "",
                    .seed = 1,
                    .history = pyr_list_of(sizeof(uint16_t)),
                    .plan = pyr_list_of(sizeof(uint16_t))};
    const cli_option options[] = {{"state", .text = &self.state_given},
                                  {"scramble", .text = &self.scramble},
                                  {"seed", .number = &self.seed},
                                  {0}};
    const cli_command command = {.act = act};
    const cli_tool tool = {NAME, &self, options, &command, 1};
    pyr_error error;
    const pyr_status status = cli_run(&self.arguments, &tool, argc, argv, &error);
    keyboard_close();
    pyr_close(self.handle);
    pyr_list_clear(&self.history);
    pyr_list_clear(&self.plan);
    pyr_text_clear(&self.start);
    pyr_text_clear(&self.state);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return cli_finish(NAME, status, &error);
}
