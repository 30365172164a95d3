#include "enumerate/plan.h"

#include "engine/dense/dense.h"
#include "engine/sparse/sparse.h"
#include "enumerate/sample.h"

enum {
    DEEPEST_GUESS = 4096, /* past this depth, a bound is taken to be the whole orbit */
    TYPICAL_DEPTHS = 20,
    BYTES_PER_INSTANCE = 600
};

static const double HOPELESS = 1e30;    /* states */
static const double STORE_SLACK = 1.03; /* the database's own pages */
static const double STORE_LOG = 40 * PYR_MIB;
static const uint64_t LARGEST_ASYNC_SINK = 64 * PYR_MIB;

const char *pyr_method_name(pyr_method method) {
    static const char *const names[] = {
        [PYR_AUTO] = "auto", [PYR_DENSE] = "dense", [PYR_SPARSE] = "sparse"};
    return names[method];
}

pyr_status pyr_analysis_init(pyr_analysis *analysis, const pyr_problem *problem, pyr_error *error) {
    *analysis = (pyr_analysis){.problem = problem, .total = UINT64_MAX};
    const pyr_status status = pyr_orbit_init(&analysis->orbit, &problem->action, error);
    if (status != PYR_OK && status != PYR_LIMIT)
        return status;
    const pyr_counts *counts = &analysis->orbit.counts;
    analysis->counted = status == PYR_OK;
    if (analysis->counted && mpz_fits_ulong_p(counts->classes)) {
        analysis->total = mpz_get_ui(counts->classes);
        PYR_TRY(pyr_split_find(&analysis->split, problem, &analysis->orbit, error));
    }
    PYR_TRY(pyr_codec_init(&analysis->codec, problem, error));
    return pyr_pairs_init(&analysis->pairs, problem, error);
}

void pyr_analysis_clear(pyr_analysis *analysis) {
    pyr_pairs_clear(&analysis->pairs);
    pyr_codec_clear(&analysis->codec);
    pyr_orbit_clear(&analysis->orbit);
}

static uint64_t instance_bytes(const pyr_job *job) {
    return (job->hardest + (job->tabled ? TYPICAL_DEPTHS * job->samples : 0)) * BYTES_PER_INSTANCE;
}

pyr_engine_setup pyr_job_setup(const pyr_job *job, const pyr_analysis *analysis) {
    const size_t samples = job->tabled ? job->samples : 0;
    pyr_resources resources = job->resources;
    resources.memory -= PYR_MIN(resources.memory, instance_bytes(job));
    return (pyr_engine_setup){.codec = &analysis->codec,
                              .resources = resources,
                              .total = analysis->total,
                              .tabled = job->tabled,
                              .picks = PYR_MAX(job->hardest, job->samples),
                              .least_picks = samples > 0 && job->hardest > 0
                                                 ? PYR_MIN(job->hardest, samples)
                                                 : job->hardest + samples,
                              .seed = job->seed};
}

bool pyr_job_keeps_last(const pyr_job *job, uint64_t total, double size) {
    return pyr_sample_draws(size, total, job->hardest) ||
           pyr_sample_draws(size, total, job->tabled ? job->samples : 0);
}

/* Bounds the layers by counting paths. Returns the depth that the search is expected to reach. */
static size_t bound_layers(pyr_sparse_load *load, const pyr_analysis *analysis,
                           const pyr_job *job) {
    const double exact = analysis->counted ? mpz_get_d(analysis->orbit.counts.classes) : HOPELESS;
    const double total = PYR_MIN(exact, HOPELESS);
    pyr_path_counter counter;
    pyr_path_counter_init(&counter, &analysis->pairs, PYR_NEEDED);
    *load = (pyr_sparse_load){.widest = 1, .kept = 1, .all = 1};
    double layer = 1;
    size_t depth = 0;
    for (; depth < job->max_depth && load->all < total && layer > 0 && depth < DEEPEST_GUESS;
         depth++) {
        load->widest = PYR_MAX(load->widest, layer);
        load->kept = load->all;
        layer = pyr_path_counter_next(&counter);
        load->all = PYR_MIN(load->all + layer, total);
    }
    if (depth < job->max_depth && layer > 0) {
        *load = (pyr_sparse_load){.widest = total, .kept = total, .all = total};
        return PYR_MIN(job->max_depth, 2 * depth);
    }
    if (pyr_job_keeps_last(job, analysis->total,
                           load->widest * (double)analysis->problem->move_count))
        load->kept = load->all;
    return depth;
}

static pyr_plan judge(pyr_method method, pyr_cost cost, const pyr_job *job) {
    const double instances = (double)instance_bytes(job);
    cost.memory += instances;
    const double stored = cost.table * STORE_SLACK + PYR_MIN(cost.table, STORE_LOG) + instances;
    const bool one_disk = job->store_disk.device == job->scratch_disk.device;
    return (pyr_plan){.method = method,
                      .cost = cost,
                      .fits_memory = cost.memory <= (double)job->resources.memory,
                      .fits_disk =
                          stored + (one_disk ? cost.scratch : 0) <= (double)job->store_disk.free &&
                          cost.scratch <= (double)job->scratch_disk.free};
}

/* The sparse engine stores as it goes, and a async sink lets it work on meanwhile. */
static pyr_plan plan_sparse(pyr_engine_setup setup, const pyr_sparse_load *load,
                            const pyr_job *job) {
    const double table = pyr_sparse_cost(&setup, load).table;
    const uint64_t most = PYR_MIN(setup.resources.memory / 16, LARGEST_ASYNC_SINK);
    const uint64_t wanted = (uint64_t)PYR_MIN(table / 8, (double)most);
    const uint64_t async_sink =
        job->resources.threads > 1 && job->resources.communicator == NULL && wanted >= 2 * PYR_MIB
            ? wanted
            : 0;
    setup.resources.memory -= async_sink;
    pyr_cost cost = pyr_sparse_cost(&setup, load);
    cost.memory += (double)async_sink;
    pyr_plan plan = judge(PYR_SPARSE, cost, job);
    plan.async_bytes = async_sink;
    return plan;
}

pyr_status pyr_plan_make(pyr_plan *plan, const pyr_analysis *analysis, const pyr_job *job,
                         pyr_error *error) {
    if (job->method == PYR_DENSE && job->resources.communicator != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "only the sparse engine runs on several ranks");
    if (job->method == PYR_DENSE && !analysis->split.exists)
        return PYR_FAIL(error, PYR_LIMIT,
                        "the dense engine needs two sets of stickers that the moves keep apart, or "
                        "colours that appear only once, and under 2^31 rows; try --engine sparse");
    const pyr_engine_setup setup = pyr_job_setup(job, analysis);
    pyr_sparse_load load;
    const size_t depth = bound_layers(&load, analysis, job);
    *plan = plan_sparse(setup, &load, job);
    if (job->method == PYR_SPARSE || job->resources.communicator != NULL || !analysis->split.exists)
        return PYR_OK;
    const pyr_plan dense = judge(PYR_DENSE, pyr_dense_cost(&setup, &analysis->split, depth), job);
    const bool better = pyr_plan_fits(&dense) == pyr_plan_fits(plan)
                            ? dense.cost.seconds < plan->cost.seconds
                            : pyr_plan_fits(&dense);
    if (job->method == PYR_DENSE || better)
        *plan = dense;
    plan->depth = depth;
    return PYR_OK;
}
