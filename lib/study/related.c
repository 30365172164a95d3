#include "study/related.h"

#include "puzzle/colouring.h"
#include "puzzle/symmetry/match.h"
#include "store/checksums.h"

void pyr_related_clear(pyr_related *related) {
    pyr_contents_clear(&related->contents);
    pyr_pool_clear(&related->pool);
    *related = (pyr_related){0};
}

/* A job that ends before the run does has its samples for hardest positions. */
static bool is_wanted(const pyr_related *related, const pyr_instance *position) {
    const size_t depth = related->layers.depth;
    return position->depth == depth &&
           position->role == (depth == related->contents.run.depth ? PYR_HARDEST : PYR_SAMPLE);
}

/* They must be the whole layer, or as many as the job wants and drawn with its seed. */
static bool has_enough_positions(const pyr_related *related, const pyr_job *job) {
    const pyr_list *positions = &related->contents.positions.list;
    size_t count = 0;
    for (size_t i = 0; i < positions->count; i++)
        count += is_wanted(related, pyr_list_at(positions, i));
    if (job->hardest == 0 || count == related->layers.layers[related->layers.depth])
        return true;
    return count >= job->hardest && related->contents.run.seed == job->seed;
}

/* Given the contents, sets the name if there is a relabelling. */
static pyr_status match(pyr_related *related, pyr_store *store, const pyr_analysis *analysis,
                        pyr_error *error) {
    bool found = false;
    PYR_TRY(pyr_proofs_check(store, related->contents.run.id, error));
    PYR_TRY(pyr_match_problems(&found, &related->relabelling, &related->pool,
                               related->contents.problem, analysis->problem, &analysis->hooks,
                               error));
    related->name = found ? related->contents.run.name : NULL;
    return PYR_OK;
}

static pyr_status try_run(pyr_related *related, pyr_store *store, const char *name,
                          const pyr_analysis *analysis, const pyr_job *job, pyr_error *error) {
    const pyr_run *run = &related->contents.run;
    PYR_TRY(pyr_contents_read(&related->contents, store, name, error));
    related->layers = pyr_run_layers(run);
    if (run->depth > job->max_depth) {
        related->layers.depth = job->max_depth;
        related->layers.complete = false;
    }
    if (!pyr_run_covers(run, job) || !has_enough_positions(related, job))
        return PYR_OK;
    return match(related, store, analysis, error);
}

static pyr_status list_candidates(pyr_strings *names, pyr_pool *pool, pyr_store *store,
                                  const pyr_analysis *analysis, size_t depth, pyr_error *error) {
    const char *classes = NULL;
    if (analysis->counted)
        PYR_TRY(pyr_keep_integer(&classes, pool, analysis->orbit.counts.classes, error));
    return pyr_runs_like(names, pool, store, analysis->fingerprint, classes, depth, error);
}

bool pyr_may_take_layers(const pyr_job *job) {
    return !job->with_table && job->max_depth > 0 && pyr_job_uses_symmetry(job);
}

pyr_status pyr_related_find(pyr_related *related, pyr_store *store, pyr_analysis *analysis,
                            const pyr_job *job, pyr_error *error) {
    *related = (pyr_related){0};
    if (store == NULL || !pyr_may_take_layers(job))
        return PYR_OK;
    PYR_TRY(pyr_analyse_all(analysis, error));
    pyr_strings names = {0};
    PYR_SCOPED(pyr_pool) pool = {0};
    pyr_status status = list_candidates(&names, &pool, store, analysis, job->max_depth, error);
    for (size_t i = 0; i < names.count && status == PYR_OK && related->name == NULL; i++) {
        pyr_related_clear(related);
        status = try_run(related, store, names.items[i], analysis, job, error);
        if (status == PYR_OK || pyr_can_be_passed_over(status))
            status = pyr_hooks_poll(&analysis->hooks, NULL, error);
    }
    return status;
}

static pyr_status offer_images(pyr_picker *picker, const pyr_related *related,
                               const pyr_codec *codec, pyr_error *error) {
    const pyr_list *positions = &related->contents.positions.list;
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
        PYR_TRY(pyr_picker_offer(picker, key[0], key + 1, 1, 1, error));
    }
    return PYR_OK;
}

pyr_status pyr_related_publish(const pyr_related *related, const pyr_sink *sink,
                               const pyr_codec *codec, const pyr_job *job, pyr_error *error) {
    pyr_picker picker = pyr_picker_of(codec, job->hardest, job->seed);
    PYR_SCOPED(pyr_instances) hardest = pyr_instances_empty();
    const pyr_checkpoint checkpoint = {.table = &related->layers, .instances = &hardest};
    pyr_status status = offer_images(&picker, related, codec, error);
    if (status == PYR_OK)
        status = pyr_instances_add(&hardest, &picker, codec, related->layers.depth, true, error);
    if (status == PYR_OK)
        status = sink->publish(sink->context, &checkpoint, error);
    pyr_list_clear(&picker.heap);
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
    PYR_SCOPED(pyr_pool) pool = {0};
    const char *taker = label_or_name(&pool, store, name);
    const char *giver = label_or_name(&pool, store, source);
    pyr_hooks_notice(hooks, "run %s takes its %s from run %s, which a symmetry carries to it",
                     taker, what, giver);
}

/* ---- Records and upper bounds ---- */

typedef struct taker {
    pyr_store *store;
    const pyr_run *run;
    const pyr_analysis *analysis;
    size_t record; /* the run's own, so far */
    size_t at_most;
    pyr_list path;
    pyr_pool pool;
} taker;

static pyr_status carry_solution(pyr_instance *record, taker *self, const pyr_colour *image,
                                 const pyr_relabelling *relabelling, pyr_error *error) {
    pyr_text text = {0};
    PYR_TRY(pyr_problem_read_path(&self->path, relabelling->from, record->solution, error));
    pyr_step *steps = self->path.items;
    record->at_most = self->path.count;
    for (size_t i = 0; i < record->at_most; i++)
        steps[i] = relabelling->moves[steps[i]];
    if (record->at_most < record->depth ||
        !pyr_problem_is_solved_by(relabelling->to, image, steps, record->at_most))
        return PYR_FAIL(error, PYR_DAMAGED, "the solution of a record fails when replayed");
    pyr_problem_write_path(&text, relabelling->to, steps, record->at_most);
    return pyr_text_keep(&record->solution, &self->pool, &text, error);
}

static pyr_status store_image(taker *self, const pyr_instance *record,
                              const pyr_relabelling *relabelling, pyr_error *error) {
    pyr_instance image = {.role = PYR_OPEN, .depth = record->depth, .solution = record->solution};
    pyr_colour theirs[PYR_MAX_POINTS];
    pyr_colour ours[PYR_MAX_POINTS];
    PYR_TRY(pyr_parse_stored_state(theirs, record->state, relabelling->from, self->store, error));
    pyr_relabel(ours, relabelling, theirs);
    PYR_TRY(pyr_keep_colouring(&image.state, &self->pool, &relabelling->to->puzzle, ours, error));
    if (image.solution != NULL)
        PYR_TRY(carry_solution(&image, self, ours, relabelling, error));
    return pyr_store_positions(self->store, self->run->problem.definition, &image, 1, error);
}

static pyr_status take_from(taker *self, const char *name, pyr_error *error) {
    PYR_SCOPED(pyr_related) related = {0};
    const pyr_contents *theirs = &related.contents;
    const pyr_hooks *hooks = &self->analysis->hooks;
    const pyr_instance *record = NULL;
    const pyr_stored_bound *upper = NULL;
    PYR_TRY(pyr_contents_read(&related.contents, self->store, name, error));
    for (size_t i = 0; i < theirs->positions.list.count; i++) {
        const pyr_instance *position = pyr_contents_position(theirs, i);
        if (!pyr_is_of_layer(position) &&
            position->depth > (record != NULL ? record->depth : self->record))
            record = position;
    }
    for (size_t i = 0; i < theirs->bounds.count; i++) {
        const pyr_stored_bound *bound = pyr_list_at(&theirs->bounds, i);
        if (pyr_is_upper(bound) && bound->depth < (upper != NULL ? upper->depth : self->at_most))
            upper = bound;
    }
    if (record != NULL || upper != NULL)
        PYR_TRY(match(&related, self->store, self->analysis, error));
    if (record != NULL && related.name != NULL) {
        PYR_TRY(store_image(self, record, &related.relabelling, error));
        self->record = record->depth;
        pyr_related_announce(self->store, self->run->name, "record", name, hooks);
    }
    if (upper != NULL && related.name != NULL) {
        PYR_TRY(pyr_store_bound(self->store, self->run->problem.definition, upper, error));
        self->at_most = upper->depth;
        pyr_related_announce(self->store, self->run->name, "upper bound", name, hooks);
    }
    return PYR_OK;
}

static void taker_clear(taker *self) {
    pyr_list_clear(&self->path);
    pyr_pool_clear(&self->pool);
}

pyr_status pyr_related_take_bounds(pyr_store *store, const pyr_run *run,
                                   const pyr_analysis *analysis, pyr_error *error) {
    PYR_SCOPED(taker) self = {
        .store = store, .run = run, .analysis = analysis, .path = pyr_list_of(sizeof(pyr_step))};
    PYR_SCOPED(pyr_deepest) own = {0};
    pyr_strings names = {0};
    PYR_TRY(pyr_read_deepest(&own, store, run->id, error));
    self.record = own.depth;
    self.at_most = own.most_diameter;
    PYR_TRY(list_candidates(&names, &self.pool, store, analysis, 0, error));
    for (size_t i = 0; i < names.count; i++) {
        const pyr_status status = take_from(&self, names.items[i], error);
        if (!pyr_can_be_passed_over(status))
            PYR_TRY(status);
    }
    return PYR_OK;
}
