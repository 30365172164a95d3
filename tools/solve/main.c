/* pyramid-solve: shortest solutions, from a stored run where there is one. */
#include <inttypes.h>

#include "base/machine.h"
#include "common/options.h"
#include "common/output.h"
#include "common/progress.h"
#include "puzzle/builtin/tetrahedron.h"
#include "puzzle/catalogue/description.h"
#include "puzzle/colouring.h"
#include "solve/keeper.h"
#include "solve/positions.h"
#include "solve/solver.h"
#include "store/run.h"

typedef struct program {
    cli_arguments arguments;
    position_request request;
    pyr_solver_setup setup;
    bool all;
    bool count;
    bool verbose;
    uint64_t time_limit;
    cli_progress progress;

    pyr_store *store;
    keeper deep;
    bench work;
    pyr_list positions;
    size_t printed; /* solutions of the position in hand */
    pyr_text out;
    pyr_text scratch;
} program;

static const double LONG_STEP_SECONDS = 1;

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
    "  sqlite3 pyramid.db 'select input from hardest' | pyramid-solve --batch\n";

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    position_request *request = &self->request;
    uint64_t max_depth = SIZE_MAX;
    const cli_option options[] = {
        {.name = "state", .value = "S", .help = "solve this colouring", .text = &request->state},
        {.name = "scramble",
         .value = "SEQUENCE",
         .help = "solve the colouring that these moves make",
         .text = &request->scramble},
        {.name = "batch",
         .value = NULL,
         .help = "read any number of instances, and answer each in turn",
         .flag = &request->batch},
        {.name = "all", .value = NULL, .help = "print every shortest solution", .flag = &self->all},
        {.name = "count",
         .value = NULL,
         .help = "print the number of shortest solutions",
         .flag = &self->count},
        {.name = "fast",
         .value = NULL,
         .help = "print some solution quickly, not proven shortest",
         .flag = &self->setup.fast},
        {.name = "stored-only",
         .value = NULL,
         .help = "look the position up, and do not search",
         .flag = &self->setup.stored_only},
        {.name = "max-depth",
         .value = "N",
         .help = "give up on solutions longer than this",
         .number = &max_depth},
        {.name = "time-limit",
         .value = "SECONDS",
         .help = "give up after this long, with the bound proven so far",
         .number = &self->time_limit,
         .least = 1},
        {.name = "verbose",
         .value = NULL,
         .help = "say where each answer came from",
         .flag = &self->verbose}};
    const cli_tool tool = {.name = NAME,
                           .usage = USAGE,
                           .examples = EXAMPLES,
                           .groups = CLI_RULES | CLI_DATABASE | CLI_RESOURCES,
                           .options = options,
                           .option_count = PYR_COUNT(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    if (self->arguments.operand_count + (request->state != NULL) + (request->scramble != NULL) > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "give one file, or --state, or --scramble; see --help");
    if (self->all && self->count && !self->arguments.json)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--all and --count go together only with --json");
    if (self->setup.fast && (self->all || self->count || self->setup.stored_only))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "--fast does not go with --all, --count or --stored-only");
    if (self->arguments.rules.from != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "run %s goes forward from a start, and solves nothing",
                        self->arguments.run);
    request->path = self->arguments.operand_count > 0 ? self->arguments.operands[0] : NULL;
    request->repaint_given = self->arguments.rules.repaint != NULL;
    self->setup.resources = self->arguments.resources;
    self->setup.max_depth = max_depth;
    self->setup.every = self->all || self->count;
    return PYR_OK;
}

static void clear_bench(bench *work) {
    pyr_solver_close(work->solver);
    pyr_run_clear(&work->run);
    pyr_description_clear(&work->description);
    pyr_problem_close(work->problem);
    *work = (bench){0};
}

static pyr_status prepare_bench(program *self, const pyr_point *repaint, pyr_error *error) {
    bench *work = &self->work;
    const pyr_point *current = work->problem->puzzle.repaint;
    if (current != NULL && !pyr_equal(current, repaint, work->problem->stickers)) {
        pyr_puzzle puzzle = {0};
        clear_bench(work);
        const pyr_status status = pyr_tetrahedron_init(&puzzle, repaint, error);
        if (status != PYR_OK) {
            pyr_puzzle_clear(&puzzle);
            return status;
        }
        PYR_TRY(pyr_problem_adopt(&work->problem, &puzzle, &self->arguments.rules, error));
    }
    if (work->solver != NULL)
        return PYR_OK;
    PYR_TRY(pyr_description_init(&work->description, work->problem, error));
    PYR_TRY(pyr_run_defined_as(&work->run, self->store, work->description.definition, error));
    self->setup.problem = work->problem;
    self->setup.stored = work->run.has_table ? &work->run.table : NULL;
    return pyr_solver_open(&work->solver, &self->setup, error);
}

static pyr_status print_solution(void *context, bool *more, const pyr_step *path, size_t length,
                                 pyr_error *error) {
    program *self = context;
    pyr_text_reset(&self->scratch);
    pyr_problem_write_path(&self->scratch, self->work.problem, path, length);
    PYR_TRY(pyr_text_check(&self->scratch, error));
    const char *solution = pyr_text_string(&self->scratch);
    if (!self->arguments.json) {
        pyr_text_printf(&self->out, "%s\n", solution);
    } else {
        if (self->printed == 0)
            cli_json_string(&self->out, "solution", solution);
        if (self->all) {
            pyr_text_put(&self->out, self->printed == 0 ? ", \"solutions\": [" : ", ");
            pyr_text_json(&self->out, solution);
        }
    }
    self->printed++;
    *more = self->all;
    return self->all ? cli_emit(&self->out, error) : PYR_OK;
}

static pyr_status print_count(program *self, pyr_error *error) {
    mpz_t count;
    mpz_init(count);
    const pyr_status status = pyr_solver_count(count, self->work.solver, error);
    if (self->arguments.json) {
        cli_json_count(&self->out, "count", count);
    } else {
        pyr_text_integer(&self->out, count);
        pyr_text_put(&self->out, "\n");
    }
    mpz_clear(count);
    return status;
}

static pyr_status print_answer(program *self, const pyr_answer *answer, pyr_error *error) {
    const bool json = self->arguments.json;
    if (json) {
        cli_json_number(&self->out, "length", answer->length);
        cli_json_bool(&self->out, "shortest", !self->setup.fast);
        cli_json_string(&self->out, "source",
                        answer->staged         ? "fast"
                        : !answer->from_store  ? "search"
                        : answer->searched > 0 ? "table and search"
                                               : "table");
        cli_json_string(&self->out, "run", answer->from_store ? self->work.run.name : NULL);
    }
    if (self->count)
        PYR_TRY(print_count(self, error));
    self->printed = 0;
    if (json || !self->count)
        PYR_TRY(pyr_solver_list(self->work.solver,
                                &(pyr_path_visitor){.visit = print_solution, .context = self},
                                error));
    if (self->all)
        pyr_text_put(&self->out, json ? "]" : self->request.batch ? "--\n" : "");
    return PYR_OK;
}

static void explain(const program *self, const pyr_answer *answer, double seconds) {
    const char *run = self->work.run.name;
    if (answer->staged)
        cli_note(false, "found in stages, a few colours at a time, in %.3f s", seconds);
    else if (answer->from_store && answer->searched == 0)
        cli_note(false, "depth %zu, from the stored table of run %s", answer->length, run);
    else if (answer->from_store)
        cli_note(
            false,
            "depth %zu: searched %zu out to the stored table of run %s, which ends at depth %zu",
            answer->length, answer->searched, run, answer->table_depth);
    else
        cli_note(false,
                 "depth %zu, by meeting in the middle: searched %zu out to a table of depth %zu "
                 "built in memory",
                 answer->length, answer->searched, answer->table_depth);
    cli_note(!answer->fringed, "a filter of depth %zu saved the search a move",
             answer->table_depth + 1);
    if (answer->probes > 0)
        cli_note(false, "%" PRIu64 " probes in %.3f s (%.3g a second); %.3f s in all",
                 answer->probes, answer->probe_seconds,
                 (double)answer->probes / answer->probe_seconds, seconds);
}

/* Adds the re-paint and the proven bound to the message. A batch keeps its lines in step. */
static void print_refusal(program *self, pyr_status status, const pyr_answer *answer,
                          pyr_error *error) {
    const pyr_description *description = &self->work.description;
    const char *repaint =
        description->repaint_name != NULL ? description->repaint_name : description->repaint_cycles;
    const char *verdict = status == PYR_UNSOLVABLE ? "unsolvable" : "unknown";
    const pyr_error cause = *error;
    if (status != PYR_UNSOLVABLE && answer->length > 1)
        pyr_error_set(error, "%s; any solution has at least %zu moves", cause.message,
                      answer->length);
    if (repaint != NULL)
        pyr_error_wrap(error, "with the re-paint %s", repaint);
    if (status == PYR_UNSOLVABLE)
        pyr_error_wrap(error, "unsolvable");
    if (self->arguments.json) {
        cli_json_string(&self->out, "solution", NULL);
        cli_json_string(&self->out, "reason", error->message);
        if (status != PYR_UNSOLVABLE)
            cli_json_number(&self->out, "lower_bound", answer->length);
    } else if (self->request.batch) {
        pyr_text_printf(&self->out, "%s\n%s", verdict, self->all ? "--\n" : "");
    }
}

static bool is_refusal(pyr_status status) {
    return status == PYR_UNSOLVABLE || status == PYR_LIMIT || status == PYR_CANCELLED;
}

static pyr_status solve_one(program *self, const pyr_colour *colouring, pyr_error *error) {
    pyr_answer answer;
    PYR_TRY(prepare_bench(self, colouring + self->work.problem->stickers, error));
    const double began = pyr_machine_seconds();
    const pyr_status status = pyr_solver_solve(&answer, self->work.solver, colouring, error);
    (void)cli_progress_next(&self->progress);
    if (status != PYR_OK && !is_refusal(status))
        return status;
    if (self->arguments.json) {
        pyr_text_reset(&self->scratch);
        pyr_colouring_write(&self->scratch, &self->work.problem->puzzle, colouring);
        pyr_text_put(&self->out, "{");
        cli_json_string(&self->out, "state", pyr_text_string(&self->scratch));
        cli_json_string(&self->out, "status",
                        status == PYR_OK           ? "solved"
                        : status == PYR_UNSOLVABLE ? "unsolvable"
                                                   : "unknown");
    }
    if (status == PYR_OK)
        PYR_TRY(print_answer(self, &answer, error));
    else
        print_refusal(self, status, &answer, error);
    pyr_text_put(&self->out, self->arguments.json ? "}\n" : "");
    PYR_TRY(pyr_text_check(&self->scratch, error));
    PYR_TRY(cli_emit(&self->out, error));
    if (status != PYR_OK)
        return status;
    cli_note(!self->setup.fast, "%zu moves; not proven shortest", answer.length);
    if (self->verbose)
        explain(self, &answer, pyr_machine_seconds() - began);
    if (!answer.staged)
        keeper_offer(&self->deep, &self->work, colouring, answer.length, self->setup.every);
    cli_progress_share(&self->progress, self->store);
    return PYR_OK;
}

/* A limit outranks an unsolvable position, since it leaves a question open. */
static pyr_status solve_batch(program *self, pyr_error *error) {
    size_t unsolvable = 0;
    size_t unknown = 0;
    for (size_t i = 0; i < self->positions.count; i++) {
        pyr_status status = pyr_hooks_poll(&self->setup.resources.hooks, NULL, error);
        if (status == PYR_OK)
            status = solve_one(self, pyr_list_at(&self->positions, i), error);
        if (status == PYR_OK)
            continue;
        pyr_error_wrap(error, "instance %zu", i + 1);
        if (status != PYR_UNSOLVABLE && status != PYR_LIMIT)
            return status;
        cli_note(self->arguments.quiet, "%s", error->message);
        ++*(status == PYR_LIMIT ? &unknown : &unsolvable);
    }
    pyr_error_set(error, "of %zu instances, %zu unsolvable and %zu unknown", self->positions.count,
                  unsolvable, unknown);
    return unknown > 0 ? PYR_LIMIT : unsolvable > 0 ? PYR_UNSOLVABLE : PYR_OK;
}

static void announce_bound(void *context, size_t length) {
    program *self = context;
    const double seconds = cli_progress_next(&self->progress);
    cli_note(self->arguments.quiet || seconds < LONG_STEP_SECONDS,
             "no solution has fewer than %zu moves (%.1f s)", length, seconds);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(pyr_problem_open(&self->work.problem, &self->arguments.rules, error));
    PYR_TRY(read_positions(&self->positions, &self->request, &self->work.problem->puzzle, error));
    PYR_TRY(pyr_store_open(&self->store, self->arguments.database, PYR_READ, error));
    self->setup.resources.hooks =
        cli_progress_start(&self->progress, "trying length", self->arguments.quiet);
    self->setup.ruled_out = announce_bound;
    self->setup.context = self;
    cli_progress_share(&self->progress, self->store);
    self->deep = keeper_of(&self->arguments, &self->store);
    if (self->time_limit > 0)
        self->progress.deadline = pyr_machine_seconds() + (double)self->time_limit;
    const pyr_status status = self->request.batch ? solve_batch(self, error)
                                                  : solve_one(self, self->positions.items, error);
    keeper_flush(&self->deep);
    return status;
}

int main(int argc, char **argv) {
    program self = {0};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    clear_bench(&self.work);
    pyr_store_close(self.store);
    pyr_list_clear(&self.positions);
    pyr_text_clear(&self.out);
    pyr_text_clear(&self.scratch);
    cli_arguments_clear(&self.arguments);
    return cli_finish(NAME, status, &error);
}
