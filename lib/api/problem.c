/* The single questions of pyramid.h, which need no handle. */
#include <stdio.h>

#include "api/handle.h"
#include "enumerate/enumerate.h"
#include "puzzle/catalogue/catalogue.h"
#include "puzzle/colouring.h"

/* These functions are older than the later statuses, and keep to those that they document. */
static pyr_status documented(pyr_status status) {
    if (status == PYR_GAVE_UP || status == PYR_TOO_DEEP)
        return PYR_LIMIT;
    return status == PYR_INTERNAL ? PYR_DAMAGED : status;
}

static pyr_status usual_resources(pyr_resources *resources, pyr_error *error) {
    *resources = (pyr_resources){.threads = pyr_machine_threads(), .memory = pyr_machine_memory()};
    return pyr_kernel_choose(&resources->kernel, NULL, error);
}

pyr_status pyr_problem_open(pyr_problem **problem, const pyr_rules *rules, pyr_error *error) {
    static const pyr_rules defaults = {0};
    return documented(pyr_catalogue_problem(problem, rules != NULL ? rules : &defaults, NULL,
                                            PYR_OR_IGNORED(error)));
}

pyr_status pyr_count(pyr_counts *counts, const pyr_problem *problem, pyr_error *error) {
    return documented(pyr_action_count(counts, &problem->action, NULL, PYR_OR_IGNORED(error)));
}

typedef struct tally {
    uint64_t *layers;
    size_t count;
} tally;

static void take_layer(void *context, size_t depth, uint64_t classes) {
    tally *self = context;
    self->layers[depth] = classes;
    self->count = depth + 1;
}

static pyr_status count_layers(tally *found, pyr_analysis *analysis, size_t max_depth,
                               pyr_error *error) {
    pyr_plan plan = {.analysis = analysis,
                     .job = {.max_depth = max_depth, .on_layer = take_layer, .context = found}};
    PYR_TRY(usual_resources(&plan.resources, error));
    PYR_TRY(pyr_plan_make(&plan, error));
    if (!pyr_plan_fits(&plan))
        return PYR_FAIL(error, PYR_LIMIT, "depth %zu does not fit in memory", max_depth);
    return pyr_enumerate(&plan, &(pyr_sink){0}, error);
}

pyr_status pyr_count_layers(uint64_t *layers, size_t *count, const pyr_problem *problem,
                            size_t max_depth, pyr_error *error) {
    pyr_analysis analysis;
    tally found = {.layers = layers};
    pyr_analysis_init(&analysis, problem, NULL);
    const pyr_status status = count_layers(&found, &analysis, max_depth, PYR_OR_IGNORED(error));
    pyr_analysis_clear(&analysis);
    *count = found.count;
    return documented(status);
}

static pyr_status solve(pyr_list *path, pyr_analysis *analysis, const char *state, size_t max_depth,
                        pyr_error *error) {
    pyr_colour position[PYR_MAX_POINTS];
    pyr_resources resources;
    pyr_solver *solver = NULL;
    pyr_answer answer;
    PYR_TRY(pyr_colouring_parse(position, state, &analysis->problem->puzzle, error));
    PYR_TRY(usual_resources(&resources, error));
    pyr_status status = pyr_solver_open(&solver, analysis, NULL, &resources, error);
    if (status == PYR_OK)
        status = pyr_solver_solve(&answer, solver, position, &(pyr_query){.max_depth = max_depth},
                                  error);
    if (status == PYR_OK)
        status = pyr_solver_first(path, solver, error);
    pyr_solver_close(solver);
    return status;
}

pyr_status pyr_solve(char *solution, size_t room, const pyr_problem *problem, const char *state,
                     size_t max_depth, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    pyr_analysis analysis;
    pyr_list path = pyr_list_of(sizeof(pyr_step));
    pyr_text text = {0};
    pyr_analysis_init(&analysis, problem, NULL);
    pyr_status status = solve(&path, &analysis, state, max_depth, error);
    if (status == PYR_OK) {
        pyr_problem_write_path(&text, problem, path.items, path.count);
        status = pyr_text_check(&text, error);
    }
    if (status == PYR_OK && (size_t)snprintf(solution, room, "%s", pyr_text_string(&text)) >= room)
        status = PYR_FAIL(error, PYR_LIMIT, "the solution takes %zu bytes", text.bytes.count + 1);
    pyr_text_clear(&text);
    pyr_list_clear(&path);
    pyr_analysis_clear(&analysis);
    return documented(status);
}
