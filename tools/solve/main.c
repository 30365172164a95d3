/* pyramid-solve: shortest solutions, from a stored run where there is one. */
#include "base/hooks.h"
#include "base/machine.h"
#include "common/output.h"
#include "common/positions.h"
#include "common/progress.h"
#include "solve/answer.h"

enum {
    CONTEST_MOVES = 9 /* nothing as shallow as this is worth a new run */
};

typedef struct program {
    cli_arguments arguments;
    cli_positions positions;
    pyr_query query;
    answer_style style;
    bool verbose;
    double time_limit;

    pyr_handle *handle;

    bool cannot_keep; /* deep positions */
} program;

static const char NAME[] = "pyramid-solve";

static const char USAGE[] =
    "[OPTION]... [FILE]\n"
    "Prints a shortest solution of the contest instance in FILE or on standard input:\n"
    "36 letters a-d, then the re-paint's 36 numbers. It answers from a stored run if\n"
    "there is one for these rules. A position that lies beyond a run is kept with it,\n"
    "if --db or $PYRAMID_DB names the database.\n";

static const char EXAMPLES[] =
    "  pyramid-solve < instance.txt\n"
    "  pyramid-solve --repaint reverse --scramble 'xu*Wv' --verbose\n"
    "  pyramid-solve --repaint edge-flip --state aacaabccaccaaabbbcccabbbbbcddddddddd --count\n"
    "  pyramid-group --repaint scatter --random 1 | pyramid-solve --repaint scatter --fast\n"
    "  sqlite3 pyramid.db \"select input from hardest where run = 'edge-flip'\" |\n"
    "    pyramid-solve --run edge-flip --batch\n";

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    cli_positions *positions = &self->positions;
    answer_style *style = &self->style;
    pyr_query *query = &self->query;
    const cli_option options[] = {
        {.name = "state", .value = "S", .help = "solve this colouring", .text = &positions->state},
        {.name = "scramble",
         .value = "SEQUENCE",
         .help = "make these moves first, from the position given or the solved one",
         .text = &positions->scramble},
        {.name = "batch",
         .help = "read any number of instances, also as CSV, and answer each in turn",
         .flag = &positions->file.several},
        {.name = "all", .help = "print every shortest solution", .flag = &style->all},
        {.name = "count", .help = "print the number of shortest solutions", .flag = &style->count},
        {.name = "depth",
         .help = "print only the length of a shortest solution",
         .flag = &style->depth},
        {.name = "fast",
         .help = "print some solution quickly, not proven shortest",
         .flag = &query->fast},
        {.name = "stored-only",
         .help = "look the position up, and do not search",
         .flag = &query->stored_only},
        {.name = "max-depth",
         .value = "N",
         .help = "give up on solutions longer than this",
         .size_number = &query->max_depth},
        {.name = "time-limit",
         .value = "SECONDS",
         .help = "give up after this long, with the bound proven so far",
         .seconds = &self->time_limit},
        {.name = "verbose", .help = "say where each answer came from", .flag = &self->verbose}};
    const cli_command tool = {.name = NAME,
                              .usage = USAGE,
                              .examples = EXAMPLES,
                              .most_operands = 1,
                              .takes_rules = true,
                              CLI_OPTIONS(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    PYR_TRY(cli_choose_positions(positions, &self->arguments, error));
    query->every = style->all || style->count;
    /* A position that may be kept needs its first solution. */
    query->length_only = style->depth && !self->arguments.database_named;
    style->json = self->arguments.json;
    style->fast = query->fast;
    query->no_moves = style->depth || (query->every && !style->json);
    if (style->all && style->count && !style->json)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--all and --count go together only with --json");
    if (query->fast && (query->every || query->stored_only))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "--fast does not go with --all, --count or --stored-only");
    if (style->depth && (query->every || query->fast))
        return PYR_FAIL(error, PYR_BAD_INPUT, "--depth does not go with --all, --count or --fast");

    return PYR_OK;
}

static bool is_worth_keeping(const program *self, const pyr_solution *answer) {
    if (!answer->shortest || self->cannot_keep)
        return false;
    if (answer->search.run != NULL)
        return self->arguments.database_named && answer->length > answer->search.run_depth;
    return self->arguments.database_given && answer->length > CONTEST_MOVES;
}

/* The answer has been printed by then, so a failure to keep it is only a warning. */
static void check_keeping(program *self, pyr_status status, const pyr_error *error) {
    if (status == PYR_OK)
        return;
    cli_note(false, "warning: deep positions are not being kept: %s", error->message);
    self->cannot_keep = true;
}

static bool is_refusal(pyr_status status) {
    return status == PYR_UNSOLVABLE || status == PYR_LIMIT || status == PYR_TOO_DEEP ||
           status == PYR_GAVE_UP;
}

static pyr_status solve_one(program *self, size_t index, pyr_error *error) {
    pyr_handle *handle = self->handle;
    pyr_query query = self->query;
    pyr_solution answer;
    pyr_position taken;
    PYR_TRY(cli_take_position(&taken, &self->positions, index, handle, error));
    query.max_depth = PYR_MIN(query.max_depth, taken.max_depth);
    const double began = pyr_machine_seconds();
    const pyr_status status = pyr_handle_solve(&answer, handle, taken.state, &query, error);
    if (is_refusal(status) || status == PYR_CANCELLED)
        return print_refusal(status, handle, taken.state, &answer, &self->style, error);
    PYR_TRY(status);
    PYR_TRY(print_answer(handle, taken.state, &answer, &self->style, error));
    cli_note(!self->query.fast, "%zu moves; not proven shortest", answer.length);
    if (self->verbose)
        explain_answer(&answer, pyr_machine_seconds() - began);
    if (is_worth_keeping(self, &answer)) {
        pyr_error warning;
        PYR_TRY(cli_flush(error));
        check_keeping(self, pyr_handle_keep_solved(handle, NAME, &warning), &warning);
    }
    return PYR_OK;
}

/* A limit outranks an unsolvable position, since it leaves a question open. */
static pyr_status solve_batch(program *self, pyr_error *error) {
    const size_t count = self->positions.count;
    size_t unsolvable = 0;
    size_t unknown = 0;
    for (size_t i = 0; i < count; i++) {
        const pyr_progress progress = {.activity = "solving the batch",
                                       .fraction = (double)i / (double)count,
                                       .done = (double)i};
        pyr_status status = pyr_hooks_poll(&self->arguments.options.hooks, &progress, error);
        cli_name_the_stop(status, error);
        if (status == PYR_OK)
            status = solve_one(self, i, error);
        if (status == PYR_OK)
            continue;
        pyr_error_wrap(error, "instance %zu", i + 1);
        if (!is_refusal(status))
            return status;
        cli_note(self->arguments.quiet, "%s", error->message);
        if (status == PYR_UNSOLVABLE)
            unsolvable++;
        else
            unknown++;
    }
    pyr_error_set(error, "of %zu instances, %zu unsolvable and %zu unknown", count, unsolvable,
                  unknown);
    if (unknown > 0)
        return PYR_LIMIT;
    return unsolvable > 0 ? PYR_UNSOLVABLE : PYR_OK;
}

static pyr_status prepare(program *self, pyr_error *error) {
    pyr_hooks hooks = self->arguments.options.hooks;
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    PYR_TRY(cli_refuse_forward_run(self->handle, &self->arguments, error));
    PYR_TRY(cli_read_positions(&self->positions, self->handle, error));
    self->style.batch = self->positions.file.several || self->positions.count > 1;
    if (self->style.batch) /* its progress is the batch's, and not each search's */
        hooks.report = NULL;
    pyr_handle_set_hooks(self->handle, &hooks);
    return PYR_OK;
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(prepare(self, error));
    cli_set_time_limit(self->time_limit);
    const pyr_status status =
        self->style.batch ? solve_batch(self, error) : solve_one(self, 0, error);
    pyr_error warning;
    if (!self->cannot_keep)
        check_keeping(self, pyr_handle_flush(self->handle, &warning), &warning);
    return status;
}

int main(int argc, char **argv) {
    program self = {.query.max_depth = PYR_ANY_DEPTH};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    cli_clear_positions(&self.positions);
    pyr_close(self.handle);
    return cli_finish(NAME, status, &error);
}
