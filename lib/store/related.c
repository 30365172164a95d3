#include "store/related.h"

#include "puzzle/colouring.h"
#include "store/schema.h"
#include "symmetry/match.h"

void pyr_related_clear(pyr_related *related) {
    pyr_contents_clear(&related->contents);
    pyr_pool_clear(&related->pool);
    *related = (pyr_related){0};
}

/* A job that ends before the run does has its samples for hardest positions. */
static bool is_wanted(const pyr_related *related, const pyr_instance *position) {
    const size_t depth = related->layers.depth;
    return position->depth == depth && position->hardest == (depth == related->contents.run.depth);
}

/* A job that has not said how many positions it wants makes do with any. */
static bool has_enough_positions(const pyr_related *related, const pyr_job *job) {
    const pyr_list *positions = &related->contents.instances.list;
    const size_t wanted = job->hardest == PYR_USUAL_HARDEST ? 1 : job->hardest;
    size_t count = 0;
    for (size_t i = 0; i < positions->count; i++)
        count += is_wanted(related, pyr_list_at(positions, i));
    return count >= PYR_MIN(wanted, related->layers.layers[related->layers.depth]);
}

static pyr_status try_run(pyr_related *related, pyr_store *store, const char *name,
                          const pyr_analysis *analysis, const pyr_job *job, pyr_error *error) {
    const pyr_run *run = &related->contents.run;
    bool found = false;
    PYR_TRY(pyr_contents_read_rows(&related->contents, store, name, error));
    related->layers = pyr_run_layers(run);
    if (run->depth > job->max_depth) {
        related->layers.depth = job->max_depth;
        related->layers.complete = false;
    }
    if (!pyr_run_covers(run, job) || !has_enough_positions(related, job))
        return PYR_OK;
    PYR_TRY(pyr_match_problems(&found, &related->relabelling, &related->pool,
                               related->contents.problem, analysis->problem, &analysis->hooks,
                               error));
    related->name = found ? run->name : NULL;
    return PYR_OK;
}

/* A run from before format 4 has no fingerprint, and is known by its count alone. */
static pyr_status list_candidates(pyr_list *names, pyr_pool *pool, pyr_store *store,
                                  const pyr_analysis *analysis, int64_t own_id, const pyr_job *job,
                                  pyr_error *error) {
    const char *classes = NULL;
    if (analysis->counted) {
        pyr_text digits = {0};
        pyr_text_integer(&digits, analysis->orbit.counts.classes);
        PYR_TRY(pyr_text_keep(&classes, pool, &digits, error));
    }
    PYR_TRY(pyr_schema_provide(store, error));
    return pyr_sql_strings(
        names, pool, store,
        "SELECT name, min(n.id) FROM run_name n LEFT JOIN run_symmetry s USING (run_id)"
        " WHERE coalesce(s.fingerprint, ?1) = ?1 AND run_id <> ?2 AND EXISTS (SELECT * FROM run"
        " WHERE id = n.run_id AND classes IS ?3 AND (complete OR depth_searched >= ?4))"
        " GROUP BY run_id ORDER BY 2",
        PYR_ARGS(pyr_size(analysis->fingerprint), pyr_int(own_id), pyr_string(classes),
                 pyr_size(PYR_MIN(job->max_depth, INT64_MAX))),
        error);
}

/* A run that is damaged, or has just been removed, is no reason to fail a job that can do without.
 */
static bool can_be_passed_over(pyr_status status) {
    return status == PYR_DAMAGED || status == PYR_INCOMPATIBLE || status == PYR_BAD_INPUT;
}

pyr_status pyr_related_find(pyr_related *related, pyr_store *store, pyr_analysis *analysis,
                            int64_t own_id, const pyr_job *job, pyr_error *error) {
    bool uses_symmetry = true;
    *related = (pyr_related){0};
    PYR_TRY(pyr_symmetry_is_used(&uses_symmetry, job->symmetry, error));
    if (store == NULL || job->with_table || job->max_depth == 0 || !uses_symmetry)
        return PYR_OK;
    PYR_TRY(pyr_analyse_all(analysis, error));
    pyr_list names = pyr_list_of(sizeof(const char *));
    pyr_pool pool = {0};
    pyr_status status = list_candidates(&names, &pool, store, analysis, own_id, job, error);
    for (size_t i = 0; i < names.count && status == PYR_OK && related->name == NULL; i++) {
        pyr_related_clear(related);
        status =
            try_run(related, store, *(const char **)pyr_list_at(&names, i), analysis, job, error);
        if (status == PYR_OK || can_be_passed_over(status))
            status = pyr_hooks_poll(&analysis->hooks, NULL, error);
    }
    pyr_list_clear(&names);
    pyr_pool_clear(&pool);
    return status;
}

static pyr_status offer_images(pyr_picker *picker, const pyr_related *related,
                               const pyr_codec *codec, pyr_error *error) {
    const pyr_list *positions = &related->contents.instances.list;
    for (size_t i = 0; i < positions->count; i++) {
        const pyr_instance *position = pyr_list_at(positions, i);
        pyr_colour theirs[PYR_MAX_POINTS];
        pyr_colour ours[PYR_MAX_POINTS];
        uint64_t key[PYR_MAX_KEY_WORDS];
        if (!is_wanted(related, position))
            continue;
        const pyr_status status =
            pyr_colouring_parse(theirs, position->state, &related->contents.problem->puzzle, error);
        if (status == PYR_OK)
            pyr_relabel(ours, &related->relabelling, theirs);
        if (status == PYR_BAD_INPUT || (status == PYR_OK && !pyr_key_encode(key, codec, ours)))
            return PYR_FAIL(error, PYR_DAMAGED, "run %s is damaged: %.200s is none of its states",
                            related->name, position->state);
        PYR_TRY(status);
        PYR_TRY(pyr_picker_offer(picker, key[0], key + 1, error));
    }
    return PYR_OK;
}

pyr_status pyr_related_publish(const pyr_related *related, const pyr_sink *sink,
                               const pyr_codec *codec, const pyr_job *job, pyr_error *error) {
    pyr_picker picker = pyr_picker_of(codec, job->hardest, job->seed);
    pyr_instances hardest = pyr_instances_empty();
    const pyr_checkpoint checkpoint = {.table = &related->layers, .instances = &hardest};
    pyr_status status = offer_images(&picker, related, codec, error);
    if (status == PYR_OK)
        status = pyr_instances_add(&hardest, &picker, codec, related->layers.depth, true, error);
    if (status == PYR_OK)
        status = sink->publish(sink->context, &checkpoint, error);
    pyr_instances_clear(&hardest);
    pyr_picker_clear(&picker);
    return status;
}
