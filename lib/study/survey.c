/* Surveys: a run for each kind of re-paint in a family, or a forecast of each. */
#include <inttypes.h>

#include "api/handle.h"
#include "base/input.h"
#include "puzzle/symmetry/match.h"
#include "store/findings.h"
#include "study/related.h"
#include "study/study.h"

/* In a dry run: a kind that would be computed, and could then give its layers to a later one. */
typedef struct source {
    size_t kind;
    size_t max_depth;
    uint64_t fingerprint;
    const char *repaint;
} source;

typedef struct surveyor {
    pyr_handle *handle;
    const pyr_survey *survey;
    const char *name;
    const char *scratch; /* the handle's own */
    pyr_family family;
    pyr_list sources;
    pyr_pool pool;
} surveyor;

/* The family, and then whatever a run's name says of rules that are not the defaults. */
static pyr_status choose_name(surveyor *self, pyr_error *error) {
    const pyr_survey *survey = self->survey;
    self->name = survey->name;
    if (self->name == NULL) {
        pyr_text text = {0};
        pyr_text_put(&text, survey->family);
        if (strncmp(survey->family, "random:", strlen("random:")) == 0 && survey->job.seed != 1)
            pyr_text_printf(&text, "-seed-%" PRIu64, survey->job.seed);
        pyr_text_put(&text, self->handle->description.name + strlen("identity"));
        PYR_TRY(pyr_text_keep(&self->name, &self->pool, &text, error));
    }
    return pyr_check_name(self->name, error);
}

/* Only a kind that is to be finished may use the disk. The others stop where memory runs out. */
static pyr_status choose_job(pyr_job *job, const surveyor *self, size_t kind, pyr_error *error) {
    pyr_handle *handle = self->handle;
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    const bool finishes =
        mpz_cmp_ui(handle->analysis.orbit.counts.classes, self->survey->finish) <= 0;
    const size_t wanted = finishes ? PYR_ANY_DEPTH : self->survey->job.max_depth;
    *job = self->survey->job;
    job->max_depth = wanted;
    handle->resources.scratch = finishes ? self->scratch : NULL;
    PYR_TRY(pyr_handle_fit_job(job, handle, error));
    if (job->max_depth < wanted)
        pyr_hooks_notice(&handle->resources.hooks, "kind %zu fits only to depth %zu", kind,
                         job->max_depth);
    return PYR_OK;
}

/* The two kinds have the same rules, but for the re-paint. */
static pyr_status is_related(bool *related, const source *earlier, pyr_handle *handle,
                             pyr_error *error) {
    pyr_rules rules = handle->description.rules;
    PYR_OWNED(pyr_problem) *problem = NULL;
    pyr_relabelling relabelling;
    PYR_SCOPED(pyr_pool) pool = {0};
    rules.repaint = earlier->repaint;
    PYR_TRY(pyr_catalogue_problem(&problem, &rules, NULL, error));
    return pyr_match_problems(related, &relabelling, &pool, problem, handle->problem,
                              &handle->resources.hooks, error);
}

/* Finds the earlier kind that this one would be taken from, or else lists it as a source. */
static pyr_status find_source(pyr_survey_kind *kind, surveyor *self, pyr_error *error) {
    pyr_handle *handle = self->handle;
    PYR_TRY(pyr_analyse_symmetries(&handle->analysis, error));
    source own = {.kind = kind->number,
                  .max_depth = kind->max_depth,
                  .fingerprint = handle->analysis.fingerprint};
    for (size_t i = 0; i < self->sources.count; i++) {
        const source *earlier = pyr_list_at(&self->sources, i);
        bool related = false;
        if (earlier->fingerprint == own.fingerprint && earlier->max_depth >= own.max_depth)
            PYR_TRY(is_related(&related, earlier, handle, error));
        if (related) {
            kind->taken_from_kind = earlier->kind;
            return PYR_OK;
        }
    }
    PYR_TRY(pyr_pool_copy(&own.repaint, &self->pool, handle->description.rules.repaint, error));
    return pyr_list_append(&self->sources, &own, 1, error);
}

static pyr_status forecast_kind(pyr_survey_kind *kind, surveyor *self, const pyr_job *job,
                                pyr_error *error) {
    pyr_job_plan plan;
    PYR_TRY(pyr_handle_plan(&plan, self->handle, job, error));
    kind->is_stored = plan.stored_as != NULL || plan.taken_from != NULL;
    if (!kind->is_stored && pyr_may_take_layers(job))
        PYR_TRY(find_source(kind, self, error));
    if (!kind->is_stored && kind->taken_from_kind == 0)
        PYR_TRY(pyr_handle_forecast(&plan, self->handle, job, error));
    kind->expected = plan.expected;
    return PYR_OK;
}

static pyr_status enumerate_kind(pyr_survey_kind *kind, surveyor *self, const pyr_job *job,
                                 const pyr_member *members, pyr_error *error) {
    pyr_handle *handle = self->handle;
    const pyr_surveyed row = {.definition = handle->description.definition,
                              .survey = self->name,
                              .kind = kind->number,
                              .kinds = kind->kinds,
                              .members = kind->members,
                              .listed = members};
    PYR_TRY(pyr_handle_enumerate(handle, job, error));
    PYR_TRY(pyr_handle_run(&kind->run, handle, error));
    return pyr_store_surveyed(handle->store, &row, error);
}

static pyr_status survey_kind(surveyor *self, size_t index, pyr_error *error) {
    const pyr_survey *survey = self->survey;
    const pyr_kind *stretch = pyr_list_at(&self->family.kinds, index);
    const pyr_member *members = pyr_list_at(&self->family.members, stretch->first);
    pyr_handle *handle = self->handle;
    pyr_job job;
    PYR_TRY(pyr_hooks_poll(&handle->resources.hooks, NULL, error));
    PYR_TRY(pyr_handle_vary(handle, members[0].repaint, NULL, error));
    PYR_TRY(choose_job(&job, self, index + 1, error));

    pyr_survey_kind kind = {.number = index + 1,
                            .kinds = self->family.kinds.count,
                            .members = stretch->members,
                            .repaint = handle->description.repaint_cycles,
                            .counts = &handle->analysis.orbit.counts,
                            .max_depth = job.max_depth};
    if (survey->dry_run)
        PYR_TRY(forecast_kind(&kind, self, &job, error));
    else
        PYR_TRY(enumerate_kind(&kind, self, &job, members, error));
    PYR_TRY(pyr_analysis_require_group(&handle->analysis, error));
    return survey->visit != NULL ? survey->visit(survey->context, &kind, error) : PYR_OK;
}

static pyr_status survey_kinds(surveyor *self, pyr_error *error) {
    const pyr_survey *survey = self->survey;
    const pyr_list *kinds = &self->family.kinds;
    pyr_handle *handle = self->handle;
    pyr_point identity[PYR_TRIANGLES];
    PYR_TRY(pyr_job_check(&survey->job, error));
    if (survey->family == NULL || survey->shard >= PYR_MAX(1, survey->shards))
        return PYR_FAIL(error, PYR_BAD_INPUT, "a survey needs a family, and one of its shards");
    if (pyr_problem_repaint(handle->problem) == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a survey of re-paints needs * among its --moves");
    pyr_perm_identity(identity, PYR_TRIANGLES);
    PYR_TRY(pyr_handle_vary(handle, identity, NULL, error));
    PYR_TRY(pyr_family_init(&self->family, survey->family, survey->job.seed, handle->problem,
                            &handle->resources, error));
    PYR_TRY(choose_name(self, error));
    pyr_hooks_notice(&handle->resources.hooks, "survey %s has %zu kinds", self->name, kinds->count);
    if (!survey->dry_run) /* an empty shard can be merged too */
        PYR_TRY(pyr_handle_open_store(handle, PYR_CREATE, error));

    for (size_t index = survey->shard; index < kinds->count;
         index += PYR_MAX(1, PYR_MIN(survey->shards, kinds->count))) {
        const pyr_status status = survey_kind(self, index, error);
        if (status != PYR_OK) {
            pyr_error_wrap(error, "the survey is partial; at kind %zu of %zu", index + 1,
                           kinds->count);
            return status;
        }
    }
    return PYR_OK;
}

pyr_status pyr_handle_survey(pyr_handle *handle, const pyr_survey *survey, pyr_error *error) {
    surveyor self = {.handle = handle,
                     .survey = survey,
                     .scratch = handle->resources.scratch,
                     .sources = pyr_list_of(sizeof(source))};
    const pyr_status status = survey_kinds(&self, PYR_OR_IGNORED(error));
    handle->resources.scratch = self.scratch;
    pyr_family_clear(&self.family);
    pyr_list_clear(&self.sources);
    pyr_pool_clear(&self.pool);
    return status;
}
