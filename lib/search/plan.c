#include "search/plan.h"

#include "search/dense/dense.h"
#include "search/sample.h"
#include "search/sparse/sparse.h"

enum {
    DEEPEST_GUESS = 4096, /* past this depth, a bound is taken to be the whole orbit */
    TYPICAL_DEPTHS = 20,
    BYTES_PER_INSTANCE = 600
};

static const double HOPELESS = 1e30;    /* states */
static const double STORE_SLACK = 1.03; /* the database's own pages */
static const double STORE_LOG = 40 * PYR_MIB;
static const uint64_t LARGEST_RELAY = 64 * PYR_MIB;

const char *pyr_method_name(pyr_method method) {
    static const char *const names[] = {
        [PYR_AUTO] = "auto", [PYR_DENSE] = "dense", [PYR_SPARSE] = "sparse"};
    return names[method];
}

pyr_status pyr_study_init(pyr_study *study, const pyr_problem *problem, pyr_error *error) {
    *study = (pyr_study){.problem = problem, .total = UINT64_MAX};
    const pyr_status status = pyr_orbit_init(&study->orbit, &problem->action, error);
    if (status != PYR_OK && status != PYR_LIMIT)
        return status;
    const pyr_counts *counts = &study->orbit.counts;
    study->counted = status == PYR_OK;
    if (study->counted && mpz_fits_ulong_p(counts->classes)) {
        study->total = mpz_get_ui(counts->classes);
        PYR_TRY(pyr_split_find(&study->split, problem, &study->orbit, error));
    }
    PYR_TRY(pyr_codec_init(&study->codec, problem, error));
    return pyr_pairs_init(&study->pairs, problem, error);
}

void pyr_study_clear(pyr_study *study) {
    pyr_pairs_clear(&study->pairs);
    pyr_codec_clear(&study->codec);
    pyr_orbit_clear(&study->orbit);
}

static uint64_t instance_bytes(const pyr_job *job) {
    return (job->hardest + (job->tabled ? TYPICAL_DEPTHS * job->samples : 0)) * BYTES_PER_INSTANCE;
}

pyr_setup pyr_job_setup(const pyr_job *job, const pyr_study *study) {
    const size_t samples = job->tabled ? job->samples : 0;
    pyr_means means = job->means;
    means.memory -= PYR_MIN(means.memory, instance_bytes(job));
    return (pyr_setup){.codec = &study->codec,
                       .means = means,
                       .total = study->total,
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
static size_t bound_layers(pyr_sparse_load *load, const pyr_study *study, const pyr_job *job) {
    const double exact = study->counted ? mpz_get_d(study->orbit.counts.classes) : HOPELESS;
    const double total = PYR_MIN(exact, HOPELESS);
    pyr_path_counter counter;
    pyr_path_counter_init(&counter, &study->pairs, PYR_NEEDED);
    *load = (pyr_sparse_load){1, 1, 1};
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
        *load = (pyr_sparse_load){total, total, total};
        return PYR_MIN(job->max_depth, 2 * depth);
    }
    if (pyr_job_keeps_last(job, study->total, load->widest * (double)study->problem->move_count))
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
                      .fits_memory = cost.memory <= (double)job->means.memory,
                      .fits_disk =
                          stored + (one_disk ? cost.scratch : 0) <= (double)job->store_disk.free &&
                          cost.scratch <= (double)job->scratch_disk.free};
}

/* The sparse engine stores as it goes, and a relay lets it work on meanwhile. */
static pyr_plan plan_sparse(pyr_setup setup, const pyr_sparse_load *load, const pyr_job *job) {
    const double table = pyr_sparse_cost(&setup, load).table;
    const uint64_t most = PYR_MIN(setup.means.memory / 16, LARGEST_RELAY);
    const uint64_t wanted = (uint64_t)PYR_MIN(table / 8, (double)most);
    const uint64_t relay =
        job->means.threads > 1 && job->means.team == NULL && wanted >= 2 * PYR_MIB ? wanted : 0;
    setup.means.memory -= relay;
    pyr_cost cost = pyr_sparse_cost(&setup, load);
    cost.memory += (double)relay;
    pyr_plan plan = judge(PYR_SPARSE, cost, job);
    plan.relay_bytes = relay;
    return plan;
}

pyr_status pyr_plan_make(pyr_plan *plan, const pyr_study *study, const pyr_job *job,
                         pyr_error *error) {
    if (job->method == PYR_DENSE && job->means.team != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "only the sparse engine runs on several ranks");
    if (job->method == PYR_DENSE && !study->split.exists)
        return PYR_FAIL(error, PYR_LIMIT,
                        "the dense engine needs two sets of stickers that the moves keep apart, or "
                        "colours that appear only once, and under 2^31 rows; try --engine sparse");
    const pyr_setup setup = pyr_job_setup(job, study);
    pyr_sparse_load load;
    const size_t depth = bound_layers(&load, study, job);
    *plan = plan_sparse(setup, &load, job);
    if (job->method == PYR_SPARSE || job->means.team != NULL || !study->split.exists)
        return PYR_OK;
    const pyr_plan dense = judge(PYR_DENSE, pyr_dense_cost(&setup, &study->split, depth), job);
    const bool better = pyr_plan_fits(&dense) == pyr_plan_fits(plan)
                            ? dense.cost.seconds < plan->cost.seconds
                            : pyr_plan_fits(&dense);
    if (job->method == PYR_DENSE || better)
        *plan = dense;
    plan->depth = depth;
    return PYR_OK;
}
