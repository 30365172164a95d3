#include "db/estimate.h"

#include <inttypes.h>

#include "common/output.h"
#include "common/progress.h"
#include "db/export.h"
#include "solve/estimate.h"
#include "store/findings.h"
#include "store/run.h"

static const double NOTE_SECONDS = 5;

typedef struct job {
    const estimate_request *request;
    const cli_arguments *arguments;
    pyr_run run;
    pyr_problem *problem;
    pyr_analysis analysis;
    pyr_solver *solver;
    cli_progress progress;
    double last_note;
    pyr_list estimates;
    pyr_text out;
} job;

static void announce(void *context, size_t depth, size_t done) {
    job *self = context;
    if (pyr_machine_seconds() - self->last_note < NOTE_SECONDS)
        return;
    (void)cli_progress_next(&self->progress);
    cli_note(self->arguments->quiet,
             depth == 0 ? "%zu of %" PRIu64 " random positions solved"
                        : "%zu of %" PRIu64 " paths of %zu moves solved",
             done, self->request->samples, depth);
    self->last_note = pyr_machine_seconds();
}

static pyr_status keep_and_show(job *self, pyr_store *store, pyr_error *error) {
    pyr_findings rows = {.kind = PYR_ESTIMATE};
    pyr_text_printf(&self->out,
                    "Estimates, not counts; with 95%% intervals.\n%6s %10s %10s %10s  %s\n",
                    "depth", "classes", "low", "high", "from");
    for (size_t i = 0; i < self->estimates.count; i++) {
        const pyr_estimate *layer = pyr_list_at(&self->estimates, i);
        const char *method = layer->by_paths ? "paths" : "positions";
        pyr_findings_add(&rows, "%" PRId64, self->run.id);
        pyr_findings_add(&rows, "%zu", layer->depth);
        pyr_findings_add(&rows, "%d", layer->or_deeper);
        pyr_findings_add(&rows, "%.6g", layer->classes);
        pyr_findings_add(&rows, "%.6g", layer->low);
        pyr_findings_add(&rows, "%.6g", layer->high);
        pyr_findings_add(&rows, "%s", method);
        pyr_findings_add(&rows, "%" PRIu64, self->request->samples);
        pyr_findings_add(&rows, "%" PRIu64, self->request->seed);
        pyr_text_printf(&self->out, "%5zu%c %10.3g %10.3g %10.3g  %s\n", layer->depth,
                        layer->or_deeper ? '+' : ' ', layer->classes, layer->low, layer->high,
                        method);
    }
    PYR_TRY(pyr_findings_store(&rows, store, error));
    return self->arguments->json
               ? export_view(store, "depth_estimates", self->run.name, true, error)
               : cli_emit(&self->out, error);
}

static pyr_status sample(job *self, pyr_store *store, pyr_error *error) {
    const pyr_run *run = &self->run;
    const estimate_request *request = self->request;
    pyr_solver_setup setup = {.problem = self->problem,
                              .resources = self->arguments->resources,
                              .stored = run->has_table ? &run->table : NULL};
    if (!self->analysis.counted)
        return PYR_FAIL(error, PYR_LIMIT, "the group is too large to draw positions from");
    setup.resources.hooks =
        cli_progress_start(&self->progress, "trying length", self->arguments->quiet);
    cli_progress_share(&self->progress, store);
    PYR_TRY(pyr_solver_open(&self->solver, &setup, error));
    const pyr_estimate_plan plan = {.analysis = &self->analysis,
                                    .solver = self->solver,
                                    .layers = run->layers,
                                    .depth = run->depth,
                                    .max_depth = PYR_MAX(request->max_depth, run->depth),
                                    .samples = request->samples,
                                    .seed = request->seed,
                                    .announce = announce,
                                    .context = self};
    const pyr_status status = pyr_estimate_layers(&self->estimates, &plan, error);
    (void)cli_progress_next(&self->progress);
    return status == PYR_OK ? keep_and_show(self, store, error) : status;
}

pyr_status estimate_run(pyr_store *store, const char *name, const estimate_request *request,
                        const cli_arguments *arguments, pyr_error *error) {
    job self = {.request = request,
                .arguments = arguments,
                .last_note = pyr_machine_seconds(),
                .estimates = pyr_list_of(sizeof(pyr_estimate))};
    pyr_status status = pyr_run_named(&self.run, store, name, error);
    if (status == PYR_OK && self.run.complete)
        status = PYR_FAIL(error, PYR_BAD_INPUT,
                          "run %s is complete, so there is nothing to estimate", name);
    if (status == PYR_OK)
        status = pyr_problem_open(&self.problem, &self.run.rules, error);
    if (status == PYR_OK) {
        status = pyr_analysis_init(&self.analysis, self.problem, error);
        if (status == PYR_OK)
            status = sample(&self, store, error);
        pyr_solver_close(self.solver);
        pyr_analysis_clear(&self.analysis);
    }
    pyr_list_clear(&self.estimates);
    pyr_text_clear(&self.out);
    pyr_problem_close(self.problem);
    pyr_run_clear(&self.run);
    return status;
}
