/* pyramid-judge: a problem setter's kit. */
#include <stdio.h>

#include "base/machine.h"
#include "common/output.h"
#include "common/progress.h"
#include "judge/conventions.h"
#include "judge/package/archive.h"
#include "judge/package/contents.h"
#include "judge/package/layouts.h"
#include "judge/run/hack.h"
#include "judge/run/stress.h"
#include "judge/summary.h"
#include "judge/wrong/worst.h"

enum {
    USUAL_HACK_SECONDS = 60,
    MOST_RANDOM = 20000 /* instances */
};

/* An option that was not given is 0 or NULL, unless main() says otherwise. */
typedef struct program {
    cli_arguments arguments;
    uint64_t max_depth;
    uint64_t count;
    uint64_t steps;
    uint64_t sample;
    uint64_t memory_limit;
    double time_limit;
    double run_limit;
    const char *out_path;
    const char *format;
    const char *subtasks;
    bool sample_given;
    bool seed_given;
    bool zip;
    bool stop_early;
    bool keep_dearest;
    suite_request wanted;

    judge_context judge;
    suite tests;
    cli_folder folder;
    cli_path folder_path;
} program;

static const char NAME[] = "pyramid-judge";

/* The last subtask's bound is the problem's. */
static pyr_status take_subtasks(program *self, pyr_error *error) {
    subtask_list *subtasks = &self->wanted.subtasks;
    PYR_TRY(parse_subtasks(subtasks, self->subtasks, error));
    const uint64_t bound = (uint64_t)subtasks->numbered[subtasks->count].max_moves;
    if (self->max_depth != UINT64_MAX && self->max_depth != bound)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--max-depth is not the bound of the last subtask");
    self->max_depth = bound;
    return PYR_OK;
}

static pyr_status open_context(program *self, pyr_error *error) {
    judge_context *judge = &self->judge;
    if (self->subtasks != NULL)
        PYR_TRY(take_subtasks(self, error));
    self->wanted.bound_given = self->max_depth != UINT64_MAX;
    self->wanted.count = self->count > 0 ? self->count : usual_count(&self->wanted.subtasks);
    judge->quiet = self->arguments.quiet;
    PYR_TRY(cli_open(&judge->handle, &self->arguments, error));
    const pyr_options *options = &self->arguments.options;
    judge->threads = options->threads != 0 ? options->threads : pyr_machine_threads(1);
    judge->memory = pyr_handle_memory(judge->handle).allowed;
    judge->hooks = options->hooks;
    pyr_hooks for_proofs = options->hooks;
    for_proofs.report = NULL; /* the progress is the suite's, not a proof's */
    pyr_handle_set_hooks(judge->handle, &for_proofs);
    if (self->arguments.rules.repaint != NULL)
        PYR_TRY(fix_repaint(judge, pyr_handle_puzzle(judge->handle).rules.repaint, error));
    learn_rules(&judge->rules, judge->handle,
                self->wanted.bound_given ? (int)self->max_depth : CONTEST_MOVES);
    judge->rules.should_stop = options->hooks.should_stop;
    judge->rules.context = options->hooks.context;
    return PYR_OK;
}

static pyr_status find_database(program *self, pyr_error *error) {
    bool exists = false;
    PYR_TRY(pyr_db_exists(&exists, self->judge.handle, error));
    self->judge.database = exists ? self->arguments.options.database : NULL;
    return PYR_OK;
}

/* With --zip, someone may well give the zip's name as --out. */
static const char *folder_to_write(program *self) {
    const char *ending = self->out_path != NULL ? strrchr(self->out_path, '.') : NULL;
    if (!self->zip || ending == NULL || strcmp(ending, ".zip") != 0)
        return self->out_path;
    (void)snprintf(self->folder_path.text, sizeof self->folder_path.text, "%.*s",
                   (int)(ending - self->out_path), self->out_path);
    return self->folder_path.text;
}

static pyr_status write_suite(program *self, const layout *format, pyr_error *error) {
    judge_context *judge = &self->judge;
    archive zip;
    PYR_TRY(cli_folder_open(&self->folder, folder_to_write(self), error));
    if (self->zip)
        PYR_TRY(open_archive(&zip, self->folder.path, error));
    PYR_TRY(find_database(self, error));
    PYR_TRY(make_suite(&self->tests, judge, &self->wanted, error));
    const bool usual = judge->rules.max_moves == CONTEST_MOVES && !judge->repaint_fixed &&
                       self->wanted.count >= usual_count(&self->wanted.subtasks);
    PYR_TRY(name_survivors(&self->tests, usual, judge->quiet, error));
    PYR_TRY(add_package(&self->folder, format, &self->tests, judge, error));
    PYR_TRY(cli_folder_write(&self->folder, error));
    if (self->zip)
        PYR_TRY(write_archive(&zip, &self->folder, format->zipped_at_root, error));
    return print_summary(&self->tests, judge, self->arguments.json, error);
}

static pyr_status gen(void *self, pyr_error *error) {
    PYR_TRY(open_context(self, error));
    return write_suite(self, &BARE_SUITE, error);
}

static pyr_status write_package(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_context(self, error));
    const layout *format = NULL;
    PYR_TRY(layout_named(&format, self->format, error));
    cli_note(self->subtasks == NULL || !format->cannot_score,
             "warning: the judge for %s gives no points, so a solution must pass every subtask",
             format->name);
    PYR_TRY(write_suite(self, format, error));
    if (format->advice != NULL)
        cli_note(self->judge.quiet, "%s", format->advice);
    return PYR_OK;
}

static pyr_status worst(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_context(self, error));
    judge_context *judge = &self->judge;
    records found;
    PYR_TRY(find_database(self, error));
    PYR_TRY(find_worst(&found, judge, self->sample, self->steps, error));
    PYR_TRY(print_records(&found, judge->rules.max_moves, self->arguments.json, error));
    PYR_TRY(cli_flush(error));
    return store_records(&found, judge, self->steps, error);
}

static pyr_status run_stress(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_context(self, error));
    if (self->arguments.operand_count < 2)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give a folder and a command: stress DIR -- COMMAND");
    if (!self->sample_given && (self->seed_given || self->arguments.rules.repaint != NULL))
        return PYR_FAIL(error, PYR_BAD_INPUT, "--seed and --repaint go only with --random");
    const stress_request request = {
        .folder = self->arguments.operands[0],
        .who = {.command = self->arguments.operands + 1,
                .allowed = {.seconds = self->run_limit, .bytes = self->memory_limit}},
        .random = self->sample_given ? self->sample : 0,
        .bound_given = self->wanted.bound_given,
        .stop_early = self->stop_early,
        .json = self->arguments.json};
    return stress(&request, &self->judge, error);
}

static pyr_status run_hack(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_context(self, error));
    if (self->arguments.operand_count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give a command: hack -- COMMAND");
    if (self->judge.rules.max_moves > DEEPEST_DRAFTED)
        return PYR_FAIL(error, PYR_LIMIT, "hack makes instances of at most %d moves",
                        DEEPEST_DRAFTED);
    const child_limits allowed = {
        .seconds = self->run_limit > 0 ? self->run_limit : (double)CONTEST_LIMITS.seconds,
        .bytes = self->memory_limit > 0 ? self->memory_limit : CONTEST_LIMITS.megabytes * PYR_MIB};
    const hack_request request = {.folder = self->out_path != NULL ? self->out_path : "hacks",
                                  .who = {.command = self->arguments.operands, .allowed = allowed},
                                  .seconds =
                                      self->time_limit > 0 ? self->time_limit : USUAL_HACK_SECONDS,
                                  .keep_dearest = self->keep_dearest,
                                  .json = self->arguments.json};
    return hack(&request, &self->judge, error);
}

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option seed = {.name = "seed",
                             .value = "N",
                             .help = "the same seed gives the same instances (default: 1)",
                             .given = &self->seed_given,
                             .number = &self->judge.seed};
    const cli_option max_depth = {
        .name = "max-depth",
        .value = "N",
        .help = "the problem's bound on moves (default: 9, or that of the run or the suite)",
        .number = &self->max_depth,
        .most = LONGEST};
    const cli_option repaint = {.name = "repaint",
                                .value = "P",
                                .help = "give every instance this re-paint",
                                .text = &self->arguments.rules.repaint};
    const cli_option memory_limit = {
        .name = "memory-limit",
        .value = "SIZE",
        .help = "for a run of the solution (default: the suite's, else 128M)",
        .bytes = &self->memory_limit};
    /* All but the first are gen's too. */
    const cli_option for_package[] = {
        {.name = "format",
         .value = "F",
         .help = "kattis, kattis-2025, domjudge, cms, polygon or plain",
         .text = &self->format},
        {.name = "out", .value = "DIR", .help = "the folder to write", .text = &self->out_path},
        {.name = "zip", .help = "also write DIR.zip, as the judge imports it", .flag = &self->zip},
        {.name = "subtasks",
         .value = "M:P,...",
         .help = "groups of at most M moves for P points, as in 3:20,6:30,9:50",
         .text = &self->subtasks},
        {.name = "add",
         .value = "DIR",
         .help = "also take the tests and solutions in this folder",
         .text = &self->wanted.added},
        {.name = "count",
         .value = "N",
         .help = "how many tests (default: 99, and 20 more for each further subtask)",
         .number = &self->count,
         .least = 1,
         .most = 10000},
        {.name = "run",
         .value = "RUN",
         .help = "take the deepest tests from a stored run",
         .text = &self->wanted.run},
        max_depth,
        repaint,
        seed};
    const cli_option for_worst[] = {{.name = "steps",
                                     .value = "N",
                                     .help = "of the search for each approach (default: 400)",
                                     .number = &self->steps,
                                     .most = 1000000000},
                                    {.name = "random",
                                     .value = "N",
                                     .help = "random instances to compare with (default: 1000)",
                                     .number = &self->sample,
                                     .least = 1,
                                     .most = MOST_RANDOM},
                                    max_depth,
                                    repaint,
                                    seed};
    const cli_option for_stress[] = {
        {.name = "random",
         .value = "N",
         .help = "also run it on so many random instances",
         .given = &self->sample_given,
         .number = &self->sample,
         .least = 1,
         .most = MOST_RANDOM},
        {.name = "time-limit",
         .value = "SECONDS",
         .help = "for a run of the solution (default: the suite's, else 2)",
         .seconds = &self->run_limit},
        {.name = "run-limit", .value = "SECONDS", .help = "the same", .seconds = &self->run_limit},
        memory_limit,
        {.name = "stop-early", .help = "end at the first failure", .flag = &self->stop_early},
        max_depth,
        repaint,
        seed};
    const cli_option for_hack[] = {
        {.name = "out",
         .value = "DIR",
         .help = "the folder to write to (default: hacks)",
         .text = &self->out_path},
        {.name = "time-limit",
         .value = "SECONDS",
         .help = "for the whole search (default: 60)",
         .seconds = &self->time_limit},
        {.name = "run-limit",
         .value = "SECONDS",
         .help = "for a run of the solution (default: 2)",
         .seconds = &self->run_limit},
        memory_limit,
        {.name = "keep-slowest",
         .help = "if nothing fails, write the slowest and hungriest instances",
         .flag = &self->keep_dearest},
        max_depth,
        repaint,
        seed};
    judge_call call;
    const cli_command commands[] = {
        {.name = "gen",
         .usage = "--out DIR",
         .summary = "write a suite of tests, as NAME.in and NAME.ans",
         .examples = "  pyramid-judge gen --seed 7 --count 10 --max-depth 6 --out suite\n",
         .options = for_package + 1,
         .option_count = PYR_COUNT(for_package) - 1,
         .act = gen},
        {.name = "stress",
         .usage = "DIR -- COMMAND",
         .summary = "run a solution on a suite; exit 1 if it fails a test",
         .examples = "  pyramid-judge stress suite -- pyramid-solve\n",
         CLI_OPTIONS(for_stress),
         .most_operands = SIZE_MAX,
         .act = run_stress},
        {.name = "hack",
         .usage = "-- COMMAND",
         .summary = "find an instance that a solution fails; exit 1 if found",
         .examples = "  pyramid-judge hack --time-limit 1 --max-depth 6 -- pyramid-solve\n",
         CLI_OPTIONS(for_hack),
         .most_operands = SIZE_MAX,
         .act = run_hack},
        validate_command(&call),
        check_command(&call),
        {.name = "worst",
         .usage = "",
         .summary = "find and store the instances that cost solutions most",
         .examples = "  pyramid-judge worst --max-depth 5 --random 100 --steps 50\n",
         CLI_OPTIONS(for_worst),
         .act = worst},
        {.name = "package",
         .usage = "--out DIR",
         .summary = "write a whole problem for the judge that --format names",
         .examples =
             "  pyramid-judge package --format kattis --count 8 --max-depth 5 --out magicpyramid\n"
             "  pyramid-judge package --format cms --count 8 --subtasks 2:40,5:60 --zip --out "
             "task\n",
         CLI_OPTIONS(for_package),
         .act = write_package}};
    const cli_command tool = {.name = NAME,
                              .usage = "COMMAND [OPTION]...\n",
                              .commands = commands,
                              .command_count = PYR_COUNT(commands)};
    return cli_parse(&self->arguments, &tool, argc, argv, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    return self->arguments.answered ? PYR_OK : self->arguments.act(self, error);
}

int main(int argc, char **argv) {
    if (follows_a_judge(argc, argv))
        return act_for_a_judge(argc, argv);
    program self = {.max_depth = UINT64_MAX, .steps = 400, .sample = 1000, .judge.seed = 1};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    cli_folder_clear(&self.folder);
    clear_suite(&self.tests);
    pyr_close(self.judge.handle);

    return cli_finish(NAME, status, &error);
}
