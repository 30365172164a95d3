#include "search/plan.h"

#include "base/number.h"
#include "search/dense/dense.h"
#include "search/sparse/sparse.h"
#include "search/table/descent.h"

enum {
    DEEPEST_GUESS = 4096, /* past this depth, a bound is taken to be the whole orbit */
    TYPICAL_DEPTHS = 20,
    COUNTED_DEPTHS = 3, /* at which paths stand for classes, in a rough outlook */
    BYTES_PER_INSTANCE = 400,
    BYTES_PER_STICKER = 5, /* of an instance: its colouring and its text */
    MOST_REQUESTS = 50     /* for more memory, before one is enough */
};

static const double HOPELESS = 1e30; /* states */
/* No engine that numbers the whole orbit takes less, so a quicker search need not plan one. */
static const double LEAST_WORK_PER_CLASS = 2e-3;
static const double STORE_SLACK = 1.03; /* the database's own pages */
static const double STORE_LOG = 40 * PYR_MIB;
static const double MOST_COUNTING_BYTES = 16 * PYR_MIB; /* for a thread */
static const double TIGHT_MEMORY = 32 * PYR_MIB;        /* none of which is kept for counting */
static const uint64_t SMALLEST_ASYNC_SINK = 2 * PYR_MIB;
static const uint64_t LARGEST_ASYNC_SINK = 64 * PYR_MIB;

/* Of two that are equally good, the earlier is chosen. */
static const pyr_engine_type *const ENGINES[] = {&pyr_sparse_engine, &pyr_dense_engine, NULL};

pyr_status pyr_engine_named(const pyr_engine_type **engine, const char *name, pyr_error *error) {
    *engine = NULL;
    if (name == NULL || strcmp(name, "auto") == 0)
        return PYR_OK;
    for (size_t i = 0; ENGINES[i] != NULL; i++) {
        if (strcmp(name, ENGINES[i]->name) == 0) {
            *engine = ENGINES[i];
            return PYR_OK;
        }
    }
    return PYR_FAIL(error, PYR_BAD_INPUT, "the engine is auto, dense or sparse, not '%.60s'", name);
}

bool pyr_job_uses_symmetry(const pyr_job *job) {
    return job->symmetry == NULL || strcmp(job->symmetry, "auto") == 0;
}

pyr_status pyr_job_check(const pyr_job *job, pyr_error *error) {
    const pyr_engine_type *engine = NULL;
    if (!pyr_job_uses_symmetry(job) && strcmp(job->symmetry, "off") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the symmetry is auto or off, not '%.60s'",
                        job->symmetry);
    return pyr_engine_named(&engine, job->engine, error);
}

/* Samples come with their solutions, so they need a table. */
static size_t samples_of(const pyr_job *job) {
    return job->with_table ? job->samples : 0;
}

bool pyr_plan_keeps_last(const pyr_plan *plan, double size) {
    const uint64_t total = plan->analysis->total;
    return plan->lists_last_layer || pyr_is_sampled_by_drawing(size, total, plan->job.hardest) ||
           pyr_is_sampled_by_drawing(size, total, samples_of(&plan->job));
}

double pyr_plan_most_classes(const pyr_plan *plan) {
    const pyr_analysis *analysis = plan->analysis;
    const double classes = analysis->counted ? mpz_get_d(analysis->orbit.counts.classes)
                                             : pyr_action_arrangements(&analysis->problem->action);
    return PYR_MIN(classes, HOPELESS);
}

/* Bounds the layers by counting paths. */
static pyr_extent bound_extent(const pyr_plan *plan) {
    const pyr_analysis *analysis = plan->analysis;
    const size_t max_depth = plan->job.max_depth;
    const double total = pyr_plan_most_classes(plan);
    pyr_path_counter counter;
    pyr_path_counter_init(&counter, &analysis->pairs, PYR_NEEDED);
    const double goals = (double)analysis->pairs.goals;
    pyr_extent extent = {.widest = goals, .kept = goals, .all = goals};
    double layer = goals;
    while (extent.depth < PYR_MIN(max_depth, DEEPEST_GUESS) && extent.all < total && layer > 0) {
        extent.widest = PYR_MAX(extent.widest, layer);
        extent.kept = extent.all;
        layer = goals * pyr_path_counter_next(&counter);
        extent.all = PYR_MIN(extent.all + layer, total);
        extent.depth++;
    }
    if (extent.depth < max_depth && layer > 0)
        return (pyr_extent){.depth = PYR_MIN(max_depth, 2 * extent.depth),
                            .widest = total,
                            .kept = total,
                            .all = total};
    if (pyr_plan_keeps_last(plan, extent.widest * (double)analysis->problem->move_count))
        extent.kept = extent.all;
    return extent;
}

void pyr_plan_complete_outlook(pyr_outlook *outlook, const pyr_plan *plan) {
    const pyr_table *stored = plan->resumes ? plan->stored : NULL;
    if (stored != NULL) {
        outlook->done = PYR_MIN(stored->depth, PYR_OUTLOOK_LAYERS - 2);
        outlook->count = PYR_MAX(outlook->count, outlook->done + 1);
        for (size_t depth = 0; depth <= outlook->done; depth++)
            outlook->layers[depth] = (double)stored->layers[depth];
    }
    pyr_outlook_extend(outlook, plan->job.max_depth, pyr_plan_most_classes(plan));
    const size_t last = outlook->count - 1;
    const double moves = (double)plan->analysis->problem->move_count;
    outlook->keeps_last = last == 0 || last < plan->job.max_depth ||
                          pyr_plan_keeps_last(plan, outlook->layers[last - 1] * moves);
}

/* It is good enough for comparing the engines, and takes no time. */
static pyr_outlook rough_outlook(const pyr_plan *plan) {
    const double goals = (double)plan->analysis->pairs.goals;
    pyr_outlook outlook = {.layers = {goals}, .count = 1};
    pyr_path_counter counter;
    pyr_path_counter_init(&counter, &plan->analysis->pairs, PYR_NEEDED);
    while (outlook.count <= PYR_MIN(plan->job.max_depth, COUNTED_DEPTHS)) {
        const double left =
            pyr_plan_most_classes(plan) - pyr_outlook_before(&outlook, outlook.count);
        const double paths = goals * pyr_path_counter_next(&counter);
        if (left < 1 || paths < 1)
            break;
        outlook.layers[outlook.count++] = PYR_MIN(paths, left);
    }
    pyr_plan_complete_outlook(&outlook, plan);
    return outlook;
}

static double instance_bytes(const pyr_plan *plan, const pyr_extent *extent) {
    const pyr_job *job = &plan->job;
    const double hardest = PYR_MIN((double)job->hardest, extent->all);
    const double samples = PYR_MIN((double)samples_of(job) * (double)TYPICAL_DEPTHS, extent->all);
    const size_t each = BYTES_PER_INSTANCE + BYTES_PER_STICKER * plan->analysis->problem->stickers;
    return (hardest + samples) * (double)each;
}

static double counting_bytes(const pyr_plan *plan, const pyr_extent *extent) {
    if (!plan->job.with_table)
        return 0;
    const double spare = PYR_MAX(0, (double)plan->resources.memory - TIGHT_MEMORY);
    const double most = PYR_MIN(MOST_COUNTING_BYTES * (double)plan->resources.threads, spare / 16);
    return PYR_MIN(most, extent->all * pyr_bytes_per_count(&plan->analysis->codec));
}

/* The chain of a small group lies within the memory that is reserved. */
static double group_bytes(const pyr_plan *plan) {
    const pyr_orbit *orbit = pyr_analysis_orbit(plan->analysis);
    return orbit != NULL && orbit->chain.bytes > PYR_MIB ? (double)orbit->chain.bytes : 0;
}

/* The memory that is not the engine's. */
static double other_bytes(const pyr_plan *plan, const pyr_extent *extent) {
    return instance_bytes(plan, extent) + counting_bytes(plan, extent) + group_bytes(plan);
}

static pyr_engine_setup common_setup(const pyr_plan *plan) {
    const pyr_job *job = &plan->job;
    const size_t samples = samples_of(job);
    pyr_engine_setup setup = {.codec = &plan->analysis->codec,
                              .resources = plan->resources,
                              .total = plan->analysis->total,
                              .extent = bound_extent(plan),
                              .last_depth = job->max_depth,
                              .tabled = job->with_table,
                              .whole_depths = job->whole_depths,
                              .listed = plan->lists_earlier_layers,
                              .resumable = plan->store_folder != NULL,
                              .picks = PYR_MAX(job->hardest, samples),
                              .seed = job->seed};
    const double left = (double)plan->resources.memory - other_bytes(plan, &setup.extent);
    setup.resources.memory = (uint64_t)PYR_MAX(0, PYR_MIN(left, 0x1p63));
    return setup;
}

/* An engine that stores as it goes can work on meanwhile, if it is given an async sink. */
static uint64_t async_sink_bytes(const pyr_plan *plan) {
    if (!plan->engine->streams || plan->resources.threads == 1 ||
        plan->resources.communicator != NULL)
        return 0;
    const uint64_t most = PYR_MIN(plan->setup.resources.memory / 16, LARGEST_ASYNC_SINK);
    const double table = plan->engine->cost(&plan->setup).table;
    const uint64_t wanted = (uint64_t)PYR_MIN(table / 8, (double)most);
    return wanted >= SMALLEST_ASYNC_SINK ? wanted : 0;
}

/* Files on a disk that is really memory are not charged to the process, but the machine must hold
 * them. */
static void check_fit(pyr_plan *plan, double instances) {
    const pyr_cost *cost = &plan->cost;
    const pyr_disk *store = &plan->store_disk;
    const pyr_disk *scratch = &plan->scratch_disk;
    const double stored = cost->table * STORE_SLACK + PYR_MIN(cost->table, STORE_LOG) + instances;
    double on_store_disk = stored;
    if (store->device == scratch->device)
        on_store_disk += cost->scratch;
    plan->fits_disk =
        on_store_disk <= (double)store->free && cost->scratch <= (double)scratch->free;
    plan->fits_memory = cost->memory <= (double)plan->resources.memory;

    double files_in_memory = 0;
    if (store->in_memory)
        files_in_memory += stored;
    if (scratch->in_memory)
        files_in_memory += cost->scratch;
    if (files_in_memory > 0 && cost->memory + files_in_memory >
                                   (double)PYR_MAX(pyr_machine_memory(), plan->resources.memory))
        plan->fits_memory = false;
}

/* A search that is told to keep every class cannot carry on from representatives. */
static pyr_status set_up_engine(pyr_plan *plan, pyr_error *error) {
    const pyr_symmetries *symmetries = plan->analysis->symmetries;
    const pyr_table *stored = plan->stored;
    pyr_engine_setup *setup = &plan->setup;
    const bool may_reduce = pyr_job_uses_symmetry(&plan->job);
    *setup = common_setup(plan);
    setup->reduced = symmetries->count > 1;
    setup->symmetries = setup->reduced ? symmetries : NULL;
    if (!may_reduce)
        pyr_keep_every_class(setup);
    plan->resumes = stored != NULL && plan->engine->can_resume(stored) &&
                    (may_reduce || stored->descriptor.symmetries == NULL);
    PYR_TRY(plan->engine->prepare(setup, plan->analysis, plan->resumes ? stored : NULL, error));
    if (plan->lists_last_layer && !setup->reduced)
        setup->symmetries = NULL; /* a listing has no use for counts up to symmetry */
    return PYR_OK;
}

static pyr_status plan_engine(pyr_plan *plan, const pyr_engine_type *engine, pyr_error *error) {
    plan->engine = engine;
    PYR_TRY(set_up_engine(plan, error));
    plan->async_bytes = async_sink_bytes(plan);
    plan->setup.resources.memory -= plan->async_bytes;
    plan->counting_bytes = counting_bytes(plan, &plan->setup.extent);
    plan->cost = engine->cost(&plan->setup);
    plan->cost.memory += (double)plan->async_bytes + other_bytes(plan, &plan->setup.extent);
    check_fit(plan, instance_bytes(plan, &plan->setup.extent));
    const pyr_outlook outlook = rough_outlook(plan);
    plan->work = engine->expect(&plan->setup, &outlook).work;
    return PYR_OK;
}

static bool is_better(const pyr_plan *trial, const pyr_plan *best) {
    if (pyr_plan_fits(trial) != pyr_plan_fits(best))
        return pyr_plan_fits(trial);
    /* A table that one engine began is of use by itself, but a checkpoint is only good for this. */
    if (!trial->job.with_table && trial->resumes != best->resumes)
        return trial->resumes;
    return trial->work < best->work;
}

static pyr_status choose_engine(pyr_plan *plan, pyr_error *error) {
    const pyr_engine_type *wanted = NULL;
    PYR_TRY(pyr_engine_named(&wanted, plan->job.engine, error));
    PYR_TRY(pyr_analyse_all(plan->analysis, error));
    if (wanted != NULL)
        return plan_engine(plan, wanted, error);
    PYR_TRY(plan_engine(plan, ENGINES[0], error));
    if (plan->stored == NULL && pyr_plan_fits(plan) &&
        plan->work < LEAST_WORK_PER_CLASS * (double)plan->analysis->total)
        return PYR_OK;
    for (size_t i = 1; ENGINES[i] != NULL; i++) {
        pyr_plan trial = *plan;
        const pyr_status status = plan_engine(&trial, ENGINES[i], error);
        if (status != PYR_OK && status != PYR_LIMIT)
            return status;
        if (status == PYR_OK && is_better(&trial, plan))
            *plan = trial;
    }
    return PYR_OK;
}

static pyr_status measure_disk(pyr_disk *disk, const char *folder, pyr_error *error) {
    *disk = (pyr_disk){.free = UINT64_MAX};
    return folder != NULL ? pyr_machine_disk(disk, folder, error) : PYR_OK;
}

/* Stored keys of every class may have no room to go on, where representatives would. */
static pyr_status start_afresh_if_that_fits(pyr_plan *plan, pyr_error *error) {
    pyr_plan afresh = *plan;
    afresh.stored = NULL;
    PYR_TRY(choose_engine(&afresh, error));
    afresh.stored = plan->stored;
    if (afresh.setup.reduced && pyr_plan_fits(&afresh))
        *plan = afresh;
    return PYR_OK;
}

pyr_status pyr_plan_make(pyr_plan *plan, pyr_error *error) {
    PYR_TRY(measure_disk(&plan->store_disk, plan->store_folder, error));
    PYR_TRY(measure_disk(&plan->scratch_disk, plan->resources.scratch, error));
    PYR_TRY(choose_engine(plan, error));
    return plan->resumes && !pyr_plan_fits(plan) ? start_afresh_if_that_fits(plan, error) : PYR_OK;
}

pyr_status pyr_plan_ask_for_memory(pyr_cost *cost, const pyr_plan *plan, pyr_error *error) {
    pyr_plan trial = *plan;
    *cost = plan->cost;
    for (int requests = 0; requests < MOST_REQUESTS && trial.cost.memory < 0x1p62 &&
                           trial.cost.memory > (double)trial.resources.memory;
         requests++) {
        const double asked = pyr_round_size_up(trial.cost.memory);
        trial.resources.memory = (uint64_t)asked;
        PYR_TRY(pyr_plan_make(&trial, error));
        *cost = trial.cost;
        cost->memory = asked;
    }
    return PYR_OK;
}

/* ---- Advice ---- */

enum {
    DEPTHS_OFFERED = 3,
    DEEPEST_OFFER = 1000
};

pyr_status pyr_plan_first_misfit(size_t *depth, const pyr_plan *plan, pyr_error *error) {
    pyr_plan trial = *plan;
    for (*depth = 0; *depth < DEEPEST_OFFER && *depth <= plan->job.max_depth; ++*depth) {
        trial.job.max_depth = *depth;
        PYR_TRY(pyr_hooks_poll(&plan->resources.hooks, NULL, error));
        PYR_TRY(pyr_plan_make(&trial, error));
        if (!pyr_plan_fits(&trial))
            break;
    }
    return PYR_OK;
}

static pyr_status offer(pyr_text *text, pyr_plan plan, size_t depth, pyr_error *error) {
    plan.job.max_depth = depth;
    PYR_TRY(pyr_plan_make(&plan, error));
    if (!pyr_plan_fits(&plan))
        return PYR_OK;
    pyr_text_put(text, "\n ");
    if (depth != PYR_ANY_DEPTH)
        pyr_text_printf(text, " --max-depth %zu", depth);
    if (!plan.job.with_table)
        pyr_text_put(text, " --no-table");
    pyr_text_put(text, " fits: at most ");
    pyr_cost_write(text, &plan.cost);
    return PYR_OK;
}

static pyr_status write_offers(pyr_text *text, const pyr_plan *plan, pyr_error *error) {
    pyr_plan bare = *plan;
    size_t limit = 0;
    size_t bare_limit = 0;
    bare.job.with_table = false;
    PYR_TRY(pyr_plan_first_misfit(&limit, plan, error));
    PYR_TRY(pyr_plan_first_misfit(&bare_limit, &bare, error));
    for (size_t depth = limit - PYR_MIN(limit, DEPTHS_OFFERED); depth < limit; depth++)
        PYR_TRY(offer(text, *plan, depth, error));
    if (bare_limit == 0)
        pyr_text_put(text, "\n  no depth fits");
    if (bare_limit <= limit)
        return PYR_OK;
    return offer(text, bare, bare_limit == DEEPEST_OFFER ? plan->job.max_depth : bare_limit - 1,
                 error);
}

pyr_status pyr_plan_refuse(const pyr_plan *plan, const char *subject, pyr_error *error) {
    PYR_SCOPED(pyr_text) text = {0};
    pyr_cost cost;
    PYR_TRY(pyr_plan_ask_for_memory(&cost, plan, error));
    pyr_text_printf(&text, "%s does not fit %s: it may need ", subject,
                    plan->fits_memory ? "on the disk" : "in memory");
    pyr_cost_write(&text, &cost);
    pyr_text_printf(&text, ", and it has %s of memory",
                    pyr_size_label((double)plan->resources.memory).text);
    if (plan->store_folder != NULL)
        pyr_text_printf(&text, " and %s of disk",
                        pyr_size_label((double)plan->store_disk.free).text);
    if (plan->store_disk.in_memory || (plan->scratch_disk.in_memory && plan->cost.scratch > 0))
        pyr_text_put(&text, "; its files would lie on a file system that is kept in memory");
    PYR_TRY(write_offers(&text, plan, error));
    return PYR_FAIL(error, PYR_LIMIT, "%s", pyr_text_string(&text));
}
