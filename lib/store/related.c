#include "store/related.h"

#include "puzzle/colouring.h"
#include "store/findings.h"
#include "store/naming.h"
#include "store/proofs.h"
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

/* They must be the whole layer, or as many as the job wants and drawn with its seed. */
static bool has_enough_positions(const pyr_related *related, const pyr_job *job) {
    const pyr_list *positions = &related->contents.instances.list;
    size_t count = 0;
    for (size_t i = 0; i < positions->count; i++)
        count += is_wanted(related, pyr_list_at(positions, i));
    if (job->hardest == 0 || count == related->layers.layers[related->layers.depth])
        return true;
    return count >= job->hardest && related->contents.seed == job->seed;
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
    PYR_TRY(pyr_proofs_check(store, run->id, error));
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

/* The work is stored by now, so a label that cannot be read gives way to the name. */
static const char *label_or_name(pyr_pool *pool, pyr_store *store, const char *name) {
    const char *label = NULL;
    pyr_error ignored;
    return pyr_label_of_name(&label, pool, store, name, &ignored) == PYR_OK ? label : name;
}

void pyr_related_announce(pyr_store *store, const char *name, const char *what, const char *source,
                          const pyr_hooks *hooks) {
    pyr_pool pool = {0};
    const char *taker = label_or_name(&pool, store, name);
    const char *giver = label_or_name(&pool, store, source);
    pyr_hooks_notice(hooks, "run %s takes its %s from run %s, which a symmetry carries to it",
                     taker, what, giver);
    pyr_pool_clear(&pool);
}

/* ---- Records ---- */

/* A record of a run that may be related. */
typedef struct offer {
    const char *run;
    pyr_open_position position;
} offer;

typedef struct taker {
    pyr_store *store;
    const pyr_run *run;
    const pyr_analysis *analysis;
    pyr_list offers; /* the best first */
    pyr_list path;
    pyr_text text;
    pyr_pool pool;
} taker;

/* The records of the runs with the fingerprint ?1, which beat all those of the run ?2. */
static const char OFFERS[] =
    "WITH record (run_id, state, at_least, solution) AS ("
    " SELECT run_id, state, depth, solution FROM deep_position"
    " UNION ALL SELECT run_id, state, at_least, solution FROM open_position)"
    " SELECT (SELECT name FROM run_name WHERE run_id = record.run_id), state, at_least, solution"
    " FROM record JOIN run_symmetry USING (run_id) WHERE fingerprint = ?1"
    " AND at_least > (SELECT depth_searched FROM run WHERE id = ?2)"
    " AND at_least > (SELECT coalesce(max(at_least), 0) FROM record WHERE run_id = ?2)"
    " ORDER BY at_least DESC, run_id, state LIMIT 100";

static pyr_status read_offer(void *context, sqlite3_stmt *row, pyr_error *error) {
    taker *self = context;
    offer one = {.position.at_least = (size_t)sqlite3_column_int64(row, 2)};
    PYR_TRY(pyr_column_keep(&one.run, &self->pool, row, 0, error));
    PYR_TRY(pyr_column_keep(&one.position.state, &self->pool, row, 1, error));
    PYR_TRY(pyr_column_keep(&one.position.solution, &self->pool, row, 3, error));
    if (one.run == NULL || one.position.state == NULL)
        return PYR_OK;
    return pyr_list_append(&self->offers, &one, 1, error);
}

static pyr_status carry_solution(pyr_open_position *record, taker *self, const pyr_colour *image,
                                 const pyr_relabelling *relabelling, pyr_error *error) {
    PYR_TRY(pyr_problem_read_path(&self->path, relabelling->from, record->solution, error));
    pyr_step *steps = self->path.items;
    record->at_most = self->path.count;
    for (size_t i = 0; i < record->at_most; i++)
        steps[i] = relabelling->moves[steps[i]];
    if (record->at_most < record->at_least ||
        !pyr_problem_is_solved_by(relabelling->to, image, steps, record->at_most))
        return PYR_FAIL(error, PYR_DAMAGED, "the solution of a record fails when replayed");
    pyr_problem_write_path(&self->text, relabelling->to, steps, record->at_most);
    return pyr_text_keep(&record->solution, &self->pool, &self->text, error);
}

static pyr_status store_image(taker *self, pyr_open_position record,
                              const pyr_relabelling *relabelling, pyr_error *error) {
    pyr_colour theirs[PYR_MAX_POINTS];
    pyr_colour ours[PYR_MAX_POINTS];
    PYR_TRY(pyr_parse_stored_state(theirs, record.state, relabelling->from, self->store, error));
    pyr_relabel(ours, relabelling, theirs);
    pyr_colouring_write(&self->text, &relabelling->to->puzzle, ours);
    PYR_TRY(pyr_text_keep(&record.state, &self->pool, &self->text, error));
    if (record.solution != NULL)
        PYR_TRY(carry_solution(&record, self, ours, relabelling, error));
    return pyr_store_open_position(self->store, self->run->problem.definition, &record, error);
}

static pyr_status try_offer(bool *taken, taker *self, const offer *one, pyr_error *error) {
    const pyr_analysis *analysis = self->analysis;
    pyr_related related = {0};
    bool found = false;
    pyr_status status = pyr_contents_read_rows(&related.contents, self->store, one->run, error);
    if (status == PYR_OK)
        status = pyr_proofs_check(self->store, related.contents.run.id, error);
    if (status == PYR_OK)
        status = pyr_match_problems(&found, &related.relabelling, &related.pool,
                                    related.contents.problem, analysis->problem, &analysis->hooks,
                                    error);
    if (status == PYR_OK && found)
        status = store_image(self, one->position, &related.relabelling, error);
    *taken = status == PYR_OK && found;
    if (*taken)
        pyr_related_announce(self->store, self->run->name, "record", one->run, &analysis->hooks);
    pyr_related_clear(&related);
    return can_be_passed_over(status) ? PYR_OK : status;
}

pyr_status pyr_related_take_record(pyr_store *store, const pyr_run *run,
                                   const pyr_analysis *analysis, pyr_error *error) {
    taker self = {.store = store,
                  .run = run,
                  .analysis = analysis,
                  .offers = pyr_list_of(sizeof(offer)),
                  .path = pyr_list_of(sizeof(pyr_step))};
    bool taken = false;
    PYR_TRY(pyr_schema_provide(store, error));
    pyr_status status =
        pyr_sql_rows(store, OFFERS, PYR_ARGS(pyr_size(analysis->fingerprint), pyr_int(run->id)),
                     read_offer, &self, error);
    for (size_t i = 0; i < self.offers.count && status == PYR_OK && !taken; i++)
        status = try_offer(&taken, &self, pyr_list_at(&self.offers, i), error);
    pyr_list_clear(&self.offers);
    pyr_list_clear(&self.path);
    pyr_text_clear(&self.text);
    pyr_pool_clear(&self.pool);
    return status;
}
