#include "enumerate/command.h"

#include <inttypes.h>

#include "base/machine.h"
#include "base/number.h"
#include "base/resources.h"
#include "common/options.h"
#include "common/output.h"

/* ---- Printing ----
 *
 * The counts are NULL if the group is too large to analyse. */

static void write_line(pyr_text *text, const char *label, const char *value) {
    if (value != NULL)
        pyr_text_printf(text, "%-10s %s\n", label, value);
}

static void write_counts(pyr_text *text, const pyr_puzzle_info *puzzle, const char *name,
                         const pyr_counts *counts) {
    const pyr_rules *rules = &puzzle->rules;
    write_line(text, "run", name);
    write_line(text, "puzzle", rules->puzzle);
    write_line(text, "repaint", cli_repaint_label(puzzle));
    write_line(text, "omit", rules->omit);
    write_line(text, "solved", rules->solved);
    write_line(text, "moves", rules->moves);
    write_line(text, "metric", rules->metric);
    if (rules->from != NULL) {
        write_line(text, "start", rules->from);
        write_line(text, "direction", "forward: depth is the distance from the start");
    } else {
        write_line(text, "goal", rules->goal);
        write_line(text, "direction", "backward: depth is the distance to a goal");
    }
    if (counts == NULL) {
        write_line(text, "counts", "unknown: the group is too large to analyse");
        return;
    }
    for (size_t kind = 0; kind < PYR_COUNT_KINDS; kind++) {
        pyr_text_printf(text, "%-10s ", pyr_count_name(kind));
        pyr_text_integer(text, pyr_count_of(counts, kind));
        pyr_text_put(text, "\n");
    }
}

static void add_counts(json_t **object, const pyr_rules *rules, const char *name,
                       const pyr_counts *counts) {
    pyr_json_set(object, "run", pyr_json_string(name));
    pyr_json_set(object, "puzzle", pyr_json_string(rules->puzzle));
    pyr_json_set(object, "repaint", pyr_json_string(rules->repaint));
    pyr_json_set(object, "moves", pyr_json_string(rules->moves));
    pyr_json_set(object, "metric", pyr_json_string(rules->metric));
    pyr_json_set(object, "goal", pyr_json_string(rules->goal));
    if (rules->solved != NULL)
        pyr_json_set(object, "solved", pyr_json_string(rules->solved));
    if (rules->omit != NULL)
        pyr_json_set(object, "omit", pyr_json_string(rules->omit));
    pyr_json_set(object, "start", pyr_json_string(rules->from));
    pyr_json_set(object, "direction", json_string(rules->from != NULL ? "forward" : "backward"));
    for (size_t kind = 0; kind < PYR_COUNT_KINDS; kind++)
        pyr_json_set(object, pyr_count_name(kind),
                     pyr_json_digits(counts != NULL ? pyr_count_of(counts, kind) : NULL));
}

static void write_plan(pyr_text *text, const pyr_job_plan *plan) {
    pyr_text_printf(text, "%-10s %s, %s kernel, %zu thread%s\n%-10s at most ", "engine",
                    plan->engine, plan->kernel, plan->threads, plan->threads == 1 ? "" : "s",
                    "needs");
    pyr_cost_write(text, &plan->most);
    pyr_text_put(text, "\n");
    if (plan->reduced_by > 0)
        pyr_text_printf(text, "%-10s %zu symmetries%s\n", "reduced by", plan->reduced_by,
                        plan->has_every_symmetry ? "" : ", which may not be all");
}

static void add_plan(json_t **object, const pyr_job_plan *plan) {
    pyr_json_set(object, "engine", json_string(plan->engine));
    pyr_json_set(object, "reduced_by", pyr_json_number(PYR_MAX(plan->reduced_by, 1)));
    pyr_json_set(object, "kernel", json_string(plan->kernel));
    pyr_json_set(object, "threads", pyr_json_number(plan->threads));
    pyr_json_set(object, "memory_bytes", pyr_json_number((uint64_t)plan->most.memory));
    pyr_json_set(object, "table_bytes", pyr_json_number((uint64_t)plan->most.table));
    pyr_json_set(object, "scratch_bytes", pyr_json_number((uint64_t)plan->most.scratch));
    pyr_json_set(object, "expected", cli_json_forecast(&plan->expected));
}

static void write_forecast(pyr_text *text, const pyr_forecast *forecast) {
    pyr_text_printf(text, "%-10s ", "expect");
    cli_write_forecast(text, forecast);
    if (forecast->checkpoint >= PYR_MIB)
        pyr_text_printf(text, "\n%-10s up to %s each, if the disk has room", "checkpoint",
                        pyr_size_label(forecast->checkpoint).text);
    pyr_text_put(text, "\n");
}

static void count_states(mpz_t states, uint64_t classes, uint64_t class_size) {
    mpz_set_ui(states, classes);
    mpz_mul_ui(states, states, class_size);
}

static void write_layers(pyr_text *text, const pyr_run_info *run, uint64_t class_size,
                         size_t max_depth) {
    const size_t last = PYR_MIN(run->depth, max_depth);
    uint64_t sum = 0;
    PYR_INTEGER(states);
    pyr_text_printf(text, "\n%5s %15s %17s\n", "depth", "classes", "states");
    for (size_t depth = 0; depth <= last; depth++) {
        count_states(states, run->layers[depth], class_size);
        const int padding = PYR_MAX(0, 17 - gmp_snprintf(NULL, 0, "%Zd", states));
        pyr_text_printf(text, "%5zu %15" PRIu64 " %*s", depth, run->layers[depth], padding, "");
        pyr_text_integer(text, states);
        pyr_text_put(text, "\n");
        sum += run->layers[depth];
    }
    if (run->complete && last == run->depth)
        pyr_text_printf(text, "\ncomplete: all %" PRIu64 " classes; the greatest depth is %zu\n",
                        sum, last);
    else
        pyr_text_printf(text, "\npartial: %" PRIu64 " classes, to depth %zu only\n", sum, last);
}

static void add_layers(json_t **object, const pyr_run_info *run, uint64_t class_size,
                       size_t max_depth) {
    const size_t last = PYR_MIN(run->depth, max_depth);
    const bool complete = run->complete && last == run->depth;
    json_t *layers = json_array();
    PYR_INTEGER(number);
    for (size_t depth = 0; depth <= last; depth++) {
        json_t *layer = json_object();
        pyr_json_set(&layer, "depth", pyr_json_number(depth));
        mpz_set_ui(number, run->layers[depth]);
        pyr_json_set(&layer, "classes", pyr_json_digits(number));
        count_states(number, run->layers[depth], class_size);
        pyr_json_set(&layer, "states", pyr_json_digits(number));
        mpz_set_ui(number, run->up_to_symmetry[depth]);
        pyr_json_set(&layer, "up_to_symmetry",
                     pyr_json_digits(run->up_to_symmetry[depth] != 0 ? number : NULL));
        pyr_json_append(&layers, layer);
    }
    pyr_json_set(object, "depth_searched", pyr_json_number(last));
    pyr_json_set(object, "complete", json_boolean(complete));
    pyr_json_set(object, "diameter", complete ? pyr_json_number(last) : json_null());
    pyr_json_set(object, "has_table", json_boolean(run->has_table));
    pyr_json_set(object, "symmetries",
                 run->symmetries != 0 ? pyr_json_number(run->symmetries) : json_null());
    pyr_json_set(object, "taken_from", pyr_json_string(run->taken_from));
    pyr_json_set(object, "layers", layers);
}

static pyr_status print_repaints(bool json, pyr_error *error) {
    const pyr_named_repaint *repaint = NULL;
    size_t count = 0;
    for (size_t i = 0; (repaint = pyr_repaint_named(i)) != NULL; i++) {
        if (json)
            PYR_TRY(
                cli_emit_item(&count,
                              json_pack("{s:s, s:s, s:s?}", "name", repaint->name, "description",
                                        repaint->description, "repaint", repaint->definition),
                              error));
        else
            PYR_TRY(cli_print(error, "%-15s %s\n", repaint->name, repaint->description));
    }
    return json ? cli_end_items(count, error) : PYR_OK;
}

/* ---- The command ---- */

enum {
    MAX_INSTANCES = 1000000
};

typedef struct program {
    cli_arguments arguments;
    pyr_job job;
    bool no_table;
    bool dry_run;
    bool list;
    pyr_communicator cluster; /* for a plan only: it has a size, and no means to speak */

    pyr_handle *handle;
    pyr_job_plan plan; /* with its own copies of the names */
    double layer_began;
    json_t *result; /* with --json, all is printed at the end */
    pyr_text out;
    pyr_pool pool;
} program;

static pyr_status check_options(program *self, pyr_error *error) {
    pyr_job *job = &self->job;
    job->command = self->arguments.command_line;
    job->with_table = !self->no_table;
    if (self->list && self->arguments.options_given > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--list takes no rules, and makes no run");
    if (self->cluster.size > 0 && !self->dry_run)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "--ranks is for --dry-run; start a real job with mpirun");
    if (self->no_table && job->insists_on_samples && job->samples > 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--samples needs the table, to give their solutions");
    return PYR_OK;
}

static void announce(void *context, size_t depth, uint64_t classes) {
    program *self = context;
    const double seconds = pyr_machine_seconds() - self->layer_began;
    self->layer_began += seconds;
    cli_note(self->arguments.quiet, "depth %zu: %" PRIu64 " in %.2f s (%.3g a second)", depth,
             classes, seconds, (double)classes / seconds);
}

/* Shows the counts and the plan, before any work is done. The plan is a result only in a dry run.
 */
static pyr_status introduce(program *self, const pyr_counts *counts, pyr_error *error) {
    const pyr_job_plan *plan = &self->plan;
    const pyr_puzzle_info puzzle = pyr_handle_puzzle(self->handle);
    const bool plan_is_result = plan->fits && self->dry_run;
    write_counts(&self->out, &puzzle, plan->name, counts);
    if (self->arguments.json) {
        self->result = json_object();
        add_counts(&self->result, &puzzle.rules, plan->name, counts);
        if (plan_is_result)
            add_plan(&self->result, plan);
    } else {
        if (plan_is_result) {
            write_plan(&self->out, plan);
            write_forecast(&self->out, &plan->expected);
        }
        PYR_TRY(cli_emit(&self->out, error));
    }
    if (plan->fits && plan->taken_from == NULL && !self->dry_run)
        write_plan(&self->out, plan);
    pyr_text *lines = &self->out;
    if (lines->bytes.count > 0)
        cli_note(self->arguments.quiet, "%.*s", (int)lines->bytes.count - 1,
                 pyr_text_string(lines));
    pyr_text_reset(lines);
    return cli_flush(error);
}

static pyr_status count_and_introduce(program *self, pyr_error *error) {
    const char **names[] = {&self->plan.name, &self->plan.stored_as, &self->plan.taken_from};
    for (size_t i = 0; i < PYR_COUNT(names); i++)
        if (*names[i] != NULL)
            PYR_TRY(pyr_pool_copy(names[i], &self->pool, *names[i], error));
    PYR_SCOPED(pyr_counts) counts = {0};
    pyr_counts_init(&counts);
    const pyr_status status = pyr_handle_count(&counts, self->handle, error);
    if (status != PYR_OK && status != PYR_GAVE_UP)
        return status;
    return introduce(self, status == PYR_OK ? &counts : NULL, error);
}

static pyr_status print_result(program *self, pyr_error *error) {
    json_t *result = self->result;
    self->result = NULL;
    return self->arguments.json ? cli_emit_json(result, error) : cli_emit(&self->out, error);
}

/* Shows what is stored now. */
static pyr_status conclude(program *self, bool interrupted, pyr_error *error) {
    const uint64_t class_size = pyr_handle_puzzle(self->handle).class_size;
    pyr_run_info run;
    PYR_TRY(pyr_handle_run(&run, self->handle, error));
    if (run.name == NULL && interrupted)
        return PYR_FAIL(error, PYR_CANCELLED, "interrupted; nothing is stored");
    if (run.name == NULL)
        return PYR_FAIL(error, PYR_BUSY, "run %s has been removed meanwhile", self->plan.name);
    if (self->arguments.json)
        add_layers(&self->result, &run, class_size, self->job.max_depth);
    else
        write_layers(&self->out, &run, class_size, self->job.max_depth);
    PYR_TRY(print_result(self, error));
    if (interrupted)
        return PYR_FAIL(
            error, PYR_CANCELLED,
            "interrupted; run %s is stored to depth %zu, and the same command does the rest",
            self->plan.name, run.depth);
    return PYR_OK;
}

/* A job that does not fit still shows its counts. */
static pyr_status forecast(program *self, pyr_error *error) {
    const pyr_job_plan *plan = &self->plan;
    pyr_error refusal;
    const pyr_status status = pyr_handle_forecast(&self->plan, self->handle, &self->job, &refusal);
    if (status == PYR_OK || (status == PYR_LIMIT && plan->engine != NULL && !plan->fits)) {
        PYR_TRY(count_and_introduce(self, error));
        if (self->arguments.json)
            pyr_json_set(&self->result, "taken_from", pyr_json_string(plan->taken_from));
        PYR_TRY(print_result(self, error));
    }
    if (status != PYR_OK)
        return PYR_FAIL(error, status, "%s", refusal.message);
    if (plan->taken_from != NULL)
        cli_note(self->arguments.quiet,
                 "nothing would be computed: a symmetry carries the stored run %s to this one",
                 plan->taken_from);
    return PYR_OK;
}

static pyr_status enumerate(program *self, pyr_error *error) {
    const pyr_job_plan *plan = &self->plan;
    const pyr_job *job = &self->job;
    PYR_TRY(pyr_handle_plan(&self->plan, self->handle, job, error));
    PYR_TRY(count_and_introduce(self, error));
    if (plan->stored_as != NULL)
        cli_note(self->arguments.quiet, "already stored as %s", plan->stored_as);
    else if (plan->resumes && job->with_table && (job->insists_on_samples || job->insists_on_seed))
        cli_note(self->arguments.quiet, "the stored layers of %s keep the samples chosen then",
                 plan->name);

    self->job.on_layer = announce;
    self->job.context = self;
    self->layer_began = pyr_machine_seconds();
    const pyr_status status = pyr_handle_enumerate(self->handle, job, error);
    if (status != PYR_OK && status != PYR_CANCELLED)
        return status;
    return conclude(self, status == PYR_CANCELLED, error);
}

/* Only the leader speaks, and only it reads the rules and the database, which may be on its disk
 * alone. The other ranks take no more from the command line than their own resources. */
static pyr_status follow(program *self, pyr_error *error) {
    cli_arguments *arguments = &self->arguments;
    arguments->rules = (pyr_rules){0};
    arguments->options.run = NULL;
    arguments->options.hooks = pyr_hooks_silent(&arguments->options.hooks);
    PYR_TRY(cli_open(&self->handle, arguments, error));
    return pyr_handle_follow(self->handle, error);
}

static pyr_status act(void *context, pyr_error *error) {
    program *self = context;
    const pyr_communicator *communicator = self->arguments.options.communicator;
    PYR_TRY(check_options(self, error));
    if (self->list)
        return print_repaints(self->arguments.json, error);
    if (communicator != NULL && communicator->rank != PYR_LEADER)
        return follow(self, error);
    if (self->cluster.size > 0)
        self->arguments.options.communicator = &self->cluster;
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    return self->dry_run ? forecast(self, error) : enumerate(self, error);
}

int enumerate_command(int argc, char **argv, pyr_communicator *communicator) {
    const char *name = communicator != NULL ? "pyramid-enumerate-mpi" : "pyramid-enumerate";
    program self = {.arguments.options.communicator = communicator,
                    .job = pyr_job_default(),
                    .cluster.local_ranks = 1};
    pyr_job *job = &self.job;
    const cli_option options[] = {
        {"max-depth", .size_number = &job->max_depth},
        {"name", .text = &job->name},
        {"no-table", .flag = &self.no_table},
        {"hardest", .given = &job->insists_on_hardest, .size_number = &job->hardest,
         .most = MAX_INSTANCES},
        {"samples", .given = &job->insists_on_samples, .size_number = &job->samples,
         .most = MAX_INSTANCES},
        {"seed", .given = &job->insists_on_seed, .number = &job->seed},
        {"engine", .text = &job->engine},
        {"symmetry", .text = &job->symmetry},
        {"checkpoint-every", .seconds = &job->checkpoint_seconds},
        {"dry-run", .flag = &self.dry_run},
        {"ranks", .size_number = &self.cluster.size, .least = 1, .most = PYR_MAX_RANKS},
        {"list", .flag = &self.list},
        {0}};
    const cli_command command = {.act = act};
    const cli_tool tool = {name, &self, options, &command, 1};
    pyr_error error;
    const pyr_status status = cli_run(&self.arguments, &tool, argc, argv, &error);
    pyr_close(self.handle);
    json_decref(self.result);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return cli_finish(name, status, &error);
}
