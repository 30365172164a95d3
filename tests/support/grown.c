#include "grown.h"

#include "check.h"

void grown_init(grown *work, pyr_problem *problem) {
    *work = (grown){.problem = problem, .resources = {.threads = 2, .memory = 200 * PYR_MIB}};
    OK(pyr_kernel_choose(&work->resources.kernel, NULL, &error));
    pyr_analysis_init(&work->analysis, problem, NULL);
    OK(pyr_analyse_all(&work->analysis, &error));
}

bool grow_to(grown *work, const pyr_engine_type *type, size_t depth) {
    pyr_engine_setup setup = {.codec = &work->analysis.codec,
                              .resources = work->resources,
                              .total = work->analysis.total,
                              .extent.depth = depth,
                              .tabled = true,
                              .picks = work->picks,
                              .seed = work->seed,
                              .symmetries = work->symmetries,
                              .reduced = work->reduced};
    pyr_engine_close(work->engine);
    work->engine = NULL;
    if (type->prepare(&setup, &work->analysis, NULL, &error) == PYR_LIMIT)
        return false;
    OK(pyr_engine_open(&work->engine, type, &setup, &error));
    while (work->engine->table.depth < depth && !work->engine->table.complete)
        OK(pyr_engine_grow(work->engine, true, &error));
    return true;
}

void grown_clear(grown *work) {
    pyr_engine_close(work->engine);
    pyr_analysis_clear(&work->analysis);
    pyr_problem_close(work->problem);
}
