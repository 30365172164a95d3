/* The searches of pyramid.h, on all the cores and memory that the process may use. */
#include <stdio.h>

#include "enumerate/enumerate.h"
#include "puzzle/colouring.h"
#include "solve/solver.h"

static pyr_status usual_resources(pyr_resources *resources, pyr_error *error) {
    *resources = (pyr_resources){
        .kernel = NULL, .threads = pyr_machine_threads(), .memory = pyr_machine_memory()};
    return pyr_kernel_choose(&resources->kernel, NULL, error);
}

typedef struct tally {
    uint64_t *layers;
    size_t count;
} tally;

static void take_layer(void *context, size_t depth, uint64_t size, bool stored) {
    tally *self = context;
    self->layers[depth] = size;
    self->count = depth + 1;
    (void)stored;
}

static pyr_status count_layers(tally *found, const pyr_analysis *analysis, size_t max_depth,
                               pyr_error *error) {
    pyr_job job = {.max_depth = max_depth};
    pyr_plan plan;
    PYR_TRY(usual_resources(&job.resources, error));
    PYR_TRY(pyr_plan_make(&plan, analysis, &job, error));
    if (!pyr_plan_fits(&plan))
        return PYR_FAIL(error, PYR_LIMIT, "depth %zu does not fit in memory", max_depth);
    return pyr_enumerate(&(pyr_enumeration){.analysis = analysis,
                                            .job = &job,
                                            .plan = &plan,
                                            .announce = take_layer,
                                            .context = found},
                         error);
}

pyr_status pyr_count_layers(uint64_t *layers, size_t *count, const pyr_problem *problem,
                            size_t max_depth, pyr_error *error) {
    pyr_analysis analysis;
    tally found = {.layers = layers};
    pyr_status status = pyr_analysis_init(&analysis, problem, error);
    if (status == PYR_OK)
        status = count_layers(&found, &analysis, max_depth, error);
    pyr_analysis_clear(&analysis);
    *count = found.count;
    return status;
}

pyr_status pyr_solve(char *solution, size_t room, const pyr_problem *problem, const char *state,
                     size_t max_depth, pyr_error *error) {
    pyr_solver_setup setup = {.problem = problem, .max_depth = max_depth};
    pyr_colour position[PYR_MAX_POINTS];
    pyr_solver *solver = NULL;
    pyr_answer answer;
    pyr_text text = {0};
    PYR_TRY(pyr_colouring_parse(position, state, &problem->puzzle, error));
    PYR_TRY(usual_resources(&setup.resources, error));
    pyr_status status = pyr_solver_open(&solver, &setup, error);
    if (status == PYR_OK)
        status = pyr_solver_solve(&answer, solver, position, error);
    if (status == PYR_OK)
        status = pyr_solver_first(&text, NULL, solver, error);
    if (status == PYR_OK && (size_t)snprintf(solution, room, "%s", pyr_text_string(&text)) >= room)
        status = PYR_FAIL(error, PYR_LIMIT, "the solution takes %zu bytes", text.bytes.count + 1);
    pyr_text_clear(&text);
    pyr_solver_close(solver);
    return status;
}
