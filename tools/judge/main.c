/* pyramid-judge: a problem setter's kit. */
#include <stdio.h>

#include "base/machine.h"
#include "common/options.h"
#include "common/output.h"
#include "judge/conventions.h"
#include "judge/package/package.h"
#include "judge/run/run.h"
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
    const char *dialect;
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
    worst_cases found;
    PYR_TRY(find_database(self, error));
    PYR_TRY(find_worst(&found, judge, self->sample, self->steps, error));
    PYR_TRY(print_worst_cases(&found, judge->rules.max_moves, self->arguments.json, error));
    PYR_TRY(cli_flush(error));
    return store_worst_cases(&found, judge, self->steps, error);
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

/* Those two are done before the command line is parsed, if they come first. */
static pyr_status refuse_order(void *context, pyr_error *error) {
    (void)context;
    return PYR_FAIL(error, PYR_BAD_INPUT, "check and validate must come before their options");
}

int main(int argc, char **argv) {
    if (follows_a_judge(argc, argv))
        return act_for_a_judge(argc, argv);
    program self = {.max_depth = UINT64_MAX, .steps = 400, .sample = 1000, .judge.seed = 1};
    const cli_option options[] = {{"seed", .given = &self.seed_given, .number = &self.judge.seed},
                                  {"max-depth", .number = &self.max_depth, .most = LONGEST},
                                  {"memory-limit", .bytes = &self.memory_limit},
                                  {"format", .text = &self.format},
                                  {"out", .text = &self.out_path},
                                  {"zip", .flag = &self.zip},
                                  {"subtasks", .text = &self.subtasks},
                                  {"add", .text = &self.wanted.added},
                                  {"count", .number = &self.count, .least = 1, .most = 10000},
                                  {"run", .text = &self.wanted.run},
                                  {"steps", .number = &self.steps, .most = 1000000000},
                                  {"random", .given = &self.sample_given, .number = &self.sample,
                                   .least = 1, .most = MOST_RANDOM},
                                  {"run-limit", .seconds = &self.run_limit},
                                  {"stop-early", .flag = &self.stop_early},
                                  {"time-limit", .only_for = "stress", .seconds = &self.run_limit},
                                  {"time-limit", .seconds = &self.time_limit},
                                  {"keep-slowest", .flag = &self.keep_dearest},
                                  {"dialect", .text = &self.dialect},
                                  {0}};
    const cli_command commands[] = {{"gen", .act = gen},
                                    {"stress", run_stress, .most_operands = SIZE_MAX},
                                    {"hack", run_hack, .most_operands = SIZE_MAX},
                                    {"validate", refuse_order, .most_operands = SIZE_MAX},
                                    {"check", refuse_order, .most_operands = SIZE_MAX},
                                    {"worst", .act = worst},
                                    {"package", .act = write_package}};
    const cli_tool tool = {NAME, &self, options, commands, PYR_COUNT(commands)};
    pyr_error error;
    const pyr_status status = cli_run(&self.arguments, &tool, argc, argv, &error);
    cli_folder_clear(&self.folder);
    clear_suite(&self.tests);
    pyr_close(self.judge.handle);

    return cli_finish(NAME, status, &error);
}
