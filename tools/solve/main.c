/* pyramid-solve: shortest solutions, from a stored run where there is one. */
#include "api/deep_log.h"
#include "common/options.h"
#include "common/output.h"
#include "common/positions.h"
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
    pyr_deep_log deep;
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
         .flag = &positions->batch},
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
    const size_t files = self->arguments.operand_count;
    if (files + (positions->state != NULL) > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give one file, or --state; see --help");
    query->every = style->all || style->count;
    /* A position that may be kept needs its first solution. */
    query->length_only = style->depth && !self->arguments.database_named;
    style->json = self->arguments.json;
    style->fast = query->fast;
    if (style->all && style->count && !style->json)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--all and --count go together only with --json");
    if (query->fast && (query->every || query->stored_only))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "--fast does not go with --all, --count or --stored-only");
    if (style->depth && (query->every || query->fast))
        return PYR_FAIL(error, PYR_BAD_INPUT, "--depth does not go with --all, --count or --fast");
    positions->path = files > 0 ? self->arguments.operands[0] : NULL;
    return PYR_OK;
}

static bool is_worth_keeping(const program *self, const pyr_answer *answer) {
    const pyr_run *run = &self->handle->run;
    if (answer->unproven || self->cannot_keep)
        return false;
    if (run->id != 0)
        return self->arguments.database_named && answer->length > run->depth;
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
    pyr_answer answer;
    cli_position taken;
    const pyr_colour *position = taken.colouring;
    PYR_TRY(cli_take_position(&taken, &self->positions, index, handle, &self->arguments, error));
    query.max_depth = PYR_MIN(query.max_depth, taken.max_depth);
    const double began = pyr_machine_seconds();
    const pyr_status status = pyr_handle_solve_colouring(&answer, handle, position, &query, error);
    if (is_refusal(status) || status == PYR_CANCELLED)
        return print_refusal(status, handle, position, &answer, &self->style, error);
    PYR_TRY(status);
    PYR_TRY(print_answer(handle, position, &answer, &self->style, error));
    cli_note(!self->query.fast, "%zu moves; not proven shortest", answer.length);
    if (self->verbose)
        explain_answer(handle, &answer, pyr_machine_seconds() - began);
    if (is_worth_keeping(self, &answer)) {
        pyr_error warning;
        PYR_TRY(cli_flush(error));
        check_keeping(self, pyr_deep_log_add(&self->deep, position, answer.length, &warning),
                      &warning);
    }
    return PYR_OK;
}

/* A limit outranks an unsolvable position, since it leaves a question open. */
static pyr_status solve_batch(program *self, pyr_error *error) {
    const size_t count = self->positions.queue.count;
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
    cli_note_sequence(&self->arguments, self->positions.scramble);
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    pyr_handle *handle = self->handle;
    const char *run = self->arguments.options.run;
    if (handle->problem->forward)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "run %s goes forward from a start, and solves nothing", run);
    PYR_TRY(cli_read_positions(&self->positions, handle, &self->arguments, error));
    self->style.batch = self->positions.batch;
    const uint64_t held = cli_queue_bytes(&self->positions.queue);
    handle->resources.memory -= PYR_MIN(handle->resources.memory, held);
    if (self->style.batch) /* its progress is the batch's, and not each search's */
        handle->resources.hooks.report = NULL;
    self->deep = pyr_deep_log_of(handle, NAME);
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
        check_keeping(self, pyr_deep_log_flush(&self->deep, &warning), &warning);
    return status;
}

int main(int argc, char **argv) {
    program self = {.query.max_depth = PYR_ANY_DEPTH};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_deep_log_clear(&self.deep);
    pyr_close(self.handle);
    cli_queue_clear(&self.positions.queue);
    return cli_finish(NAME, status, &error);
}
