/* Enumerating through a handle: what the rest of this folder needs besides pyramid.h. */
#include "study/study.h"

#include <unistd.h>

#include "api/handle.h"
#include "base/input.h"
#include "search/engine/communicator.h"
#include "search/follow.h"
#include "search/plan.h"
#include "search/sparse/sparse.h"
#include "store/checksums.h"
#include "store/writer.h"
#include "study/related.h"

pyr_job pyr_job_default(void) {
    return (pyr_job){
        .max_depth = PYR_ANY_DEPTH, .with_table = true, .hardest = 1000, .samples = 10, .seed = 1};
}

static const char *name_for(const pyr_handle *handle, const pyr_job *job) {
    if (job->name != NULL)
        return job->name;
    return handle->run.id != 0 ? handle->run.name : handle->description.name;
}

/* Checks the job, reads the run, and gives the name that the job would know it by. */
static pyr_status name_run(const char **name, pyr_handle *handle, const pyr_job *job,
                           pyr_error *error) {
    PYR_TRY(pyr_job_check(job, error));
    if (job->name != NULL)
        PYR_TRY(pyr_check_name(job->name, error));
    PYR_TRY(pyr_handle_open_store(handle, PYR_OPTIONAL, error));
    PYR_TRY(pyr_handle_read_run(handle, error));
    *name = name_for(handle, job);
    return pyr_check_name_is_free(handle->store, *name, handle->run.id, error);
}

/* ---- A job that is done already ---- */

static size_t count_positions(const pyr_contents *stored, size_t depth, pyr_instance_role role) {
    size_t count = 0;
    for (size_t i = 0; i < stored->positions.list.count; i++) {
        const pyr_instance *position = pyr_contents_position(stored, i);
        if (position->depth == depth && position->role == role)
            count++;
    }
    return count;
}

/* The deepest layer that is not stored whole shows how many samples were asked for last. */
static bool has_samples(const pyr_contents *stored, size_t wanted) {
    for (size_t depth = stored->run.table.depth + 1; depth-- > 0;) {
        const size_t count = count_positions(stored, depth, PYR_SAMPLE);
        if (count < stored->run.layers[depth] || count > wanted)
            return count == wanted;
    }
    return true;
}

/* NULL if the run has all that the job insists on. */
static const char *unmet_option(const pyr_contents *stored, const pyr_job *job) {
    const size_t last = stored->run.depth;
    if (job->insists_on_hardest && count_positions(stored, last, PYR_HARDEST) !=
                                       PYR_MIN(job->hardest, stored->run.layers[last]))
        return "--hardest";
    if (job->insists_on_samples && job->with_table && !has_samples(stored, job->samples))
        return "--samples";
    return job->insists_on_seed && stored->run.seed != job->seed ? "--seed" : NULL;
}

static pyr_status require_stored_choices(pyr_handle *handle, const pyr_job *job, pyr_error *error) {
    if (!job->insists_on_hardest && !job->insists_on_samples && !job->insists_on_seed)
        return PYR_OK;
    PYR_SCOPED(pyr_contents) stored = {0};
    PYR_TRY(pyr_contents_read(&stored, handle->store, handle->run.name, error));
    const char *option = unmet_option(&stored, job);
    if (option != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "run %s is already stored, with positions that another %s chose; leave "
                        "that out, or pyramid-db remove the run to choose again",
                        handle->run.name, option);
    return PYR_OK;
}

/* ---- Planning ---- */

static pyr_status find_checkpoint_file(pyr_handle *handle, const char *kind, pyr_error *error) {
    pyr_checkpoint_file_clear(&handle->checkpoint_file);
    return pyr_checkpoint_file_find(&handle->checkpoint_file, pyr_store_file(handle->store), kind,
                                    pyr_definition_digest(handle->description.definition).text,
                                    handle->resources.scratch, error);
}

/* A file that is as deep as the job would leave it no layer to choose its positions from. */
static pyr_status find_stored_work(pyr_plan *plan, pyr_handle *handle, pyr_error *error) {
    const pyr_table *saved = NULL;
    if (plan->job.with_table) {
        plan->stored = pyr_run_table(&handle->run);
        return PYR_OK;
    }
    if (handle->store == NULL)
        return PYR_OK;
    PYR_TRY(pyr_analyse_moves(&handle->analysis, error));
    PYR_TRY(find_checkpoint_file(handle, PYR_LAYERS_FILE, error));
    PYR_TRY(
        pyr_checkpoint_file_read(&saved, &handle->checkpoint_file, &handle->analysis.codec, error));
    if (saved != NULL && saved->depth < plan->job.max_depth)
        plan->stored = saved;
    return PYR_OK;
}

/* With nowhere to store them, a table and positions would be made for nothing. */
static pyr_status make_plan(pyr_plan *plan, pyr_handle *handle, const pyr_job *job,
                            pyr_error *error) {
    PYR_TRY(pyr_handle_read_run(handle, error));
    *plan = (pyr_plan){.analysis = &handle->analysis,
                       .job = *job,
                       .resources = handle->resources,
                       .store_folder = handle->folder};
    if (handle->database == NULL) {
        plan->job.with_table = false;
        plan->job.hardest = 0;
    }
    PYR_TRY(find_stored_work(plan, handle, error));
    return pyr_plan_make(plan, error);
}

static pyr_status require_fit(const pyr_handle *handle, const pyr_plan *plan, pyr_error *error) {
    if (pyr_plan_fits(plan))
        return PYR_OK;
    const char *name = name_for(handle, &plan->job);
    const char *repaint = pyr_repaint_label(&handle->description);
    pyr_error subject;
    if (repaint != NULL)
        pyr_error_set(&subject, "run %s (re-paint %s)", name, repaint);
    else
        pyr_error_set(&subject, "run %s", name);
    return pyr_plan_refuse(plan, subject.message, error);
}

/* Gives the name of the stored run that the job would take its layers from, or NULL. */
static pyr_status find_related(const char **name, pyr_handle *handle, const pyr_job *job,
                               pyr_error *error) {
    *name = NULL;
    if (pyr_run_covers(&handle->run, job))
        return PYR_OK;
    PYR_SCOPED(pyr_related) related = {0};
    PYR_TRY(pyr_related_find(&related, handle->store, &handle->analysis, job, error));
    if (related.name != NULL) {
        pyr_text_put(pyr_handle_fresh_text(handle), related.name);
        PYR_TRY(pyr_handle_lend_text(name, handle, error));
    }
    return PYR_OK;
}

pyr_status pyr_handle_fit_job(pyr_job *job, pyr_handle *handle, pyr_error *error) {
    pyr_plan plan;
    size_t misfit = 0;
    const char *related = NULL;
    PYR_TRY(make_plan(&plan, handle, job, error));
    if (pyr_plan_fits(&plan) || pyr_run_covers(&handle->run, job))
        return PYR_OK;
    PYR_TRY(find_related(&related, handle, job, error));
    if (related != NULL)
        return PYR_OK;
    PYR_TRY(pyr_plan_first_misfit(&misfit, &plan, error));
    if (misfit <= 1)
        return require_fit(handle, &plan, error);
    job->max_depth = misfit - 1;
    return PYR_OK;
}

static pyr_status describe_plan(pyr_job_plan *shown, pyr_plan *plan, pyr_handle *handle,
                                const pyr_job *job, pyr_error *error) {
    PYR_TRY(make_plan(plan, handle, job, error));
    PYR_TRY(find_related(&shown->taken_from, handle, job, error));
    shown->name = name_for(handle, job);
    shown->stored_as = pyr_run_covers(&handle->run, job) ? handle->run.name : NULL;
    shown->engine = plan->engine->name;
    shown->kernel = plan->resources.kernel->name;
    shown->threads = plan->resources.threads;
    shown->fits = pyr_plan_fits(plan);
    shown->resumes = plan->resumes;
    shown->most = plan->cost;
    if (plan->setup.reduced) {
        shown->reduced_by = plan->setup.symmetries->count;
        shown->has_every_symmetry = plan->setup.symmetries->complete;
    }
    return PYR_OK;
}

pyr_status pyr_handle_plan(pyr_job_plan *plan, pyr_handle *handle, const pyr_job *job,
                           pyr_error *error) {
    pyr_plan made;
    error = PYR_OR_IGNORED(error);
    *plan = (pyr_job_plan){0};
    PYR_TRY(name_run(&plan->name, handle, job, error));
    if (!pyr_run_covers(&handle->run, job))
        return describe_plan(plan, &made, handle, job, error);
    plan->stored_as = handle->run.name;
    return require_stored_choices(handle, job, error);
}

pyr_status pyr_handle_forecast(pyr_job_plan *plan, pyr_handle *handle, const pyr_job *job,
                               pyr_error *error) {
    pyr_plan made;
    error = PYR_OR_IGNORED(error);
    *plan = (pyr_job_plan){0};
    PYR_TRY(name_run(&plan->name, handle, job, error));
    PYR_TRY(describe_plan(plan, &made, handle, job, error));
    if (plan->fits)
        return pyr_forecast_make(&plan->expected, &made, error);
    return plan->taken_from != NULL ? PYR_OK : require_fit(handle, &made, error);
}

/* ---- Enumerating ---- */

/* A checkpoint replaces what is stored, so it must go further. */
static size_t first_checkpoint(const pyr_run *run, const pyr_job *job) {
    if (job->with_table)
        return run->has_table ? run->table.depth + 1 : 0;
    return run->has_table || run->depth > 0 ? run->depth + 1 : 0;
}

/* A file may lie past the end of a shorter job, and is then kept for the longer one. */
static pyr_status remove_spent_checkpoint_file(pyr_handle *handle, const pyr_plan *plan,
                                               pyr_error *error) {
    const bool was_passed = plan != NULL && !plan->job.with_table &&
                            (plan->stored != NULL || handle->checkpoint_file.table.layers == NULL);
    PYR_TRY(pyr_handle_read_run(handle, error));
    if (!was_passed && !handle->run.complete)
        return PYR_OK;
    PYR_TRY(find_checkpoint_file(handle, PYR_LAYERS_FILE, error));
    PYR_TRY(pyr_checkpoint_file_remove(&handle->checkpoint_file, error));
    if (!handle->run.complete)
        return PYR_OK;
    PYR_TRY(find_checkpoint_file(handle, PYR_ENTRIES_FILE, error));
    return pyr_checkpoint_file_remove(&handle->checkpoint_file, error);
}

static pyr_status compute_layers(pyr_handle *handle, pyr_writer *writer, const pyr_plan *plan,
                                 pyr_error *error) {
    const pyr_job *job = &plan->job;
    const pyr_origin origin = {
        .command = job->command, .engine = plan->engine->name, .seed = job->seed};
    PYR_TRY(require_fit(handle, plan, error));
    if (handle->analysis.lacked_memory)
        pyr_hooks_notice(
            &handle->resources.hooks,
            "the group is too large to count in this memory, so the run has no totals");
    PYR_TRY(pyr_writer_enrol(writer, &handle->analysis, &origin, error));
    pyr_sink sink = pyr_writer_sink(writer);
    sink.first_checkpoint = first_checkpoint(&handle->run, job);
    sink.file = job->with_table ? NULL : &handle->checkpoint_file;
    return pyr_enumerate(plan, &sink, error);
}

static pyr_status take_layers(pyr_handle *handle, pyr_writer *writer, const pyr_related *related,
                              const pyr_job *job, pyr_error *error) {
    const pyr_origin origin = {.command = job->command,
                               .engine = related->contents.run.engine,
                               .seed = job->seed,
                               .taken_from = related->name};
    PYR_TRY(pyr_writer_enrol(writer, &handle->analysis, &origin, error));
    const pyr_sink sink = pyr_writer_sink(writer);
    PYR_TRY(pyr_related_publish(related, &sink, &handle->analysis.codec, job, error));
    pyr_related_announce(handle->store, name_for(handle, job), "layers and positions",
                         related->name, &handle->resources.hooks);
    return PYR_OK;
}

/* Only now that the run is claimed can it no longer change, so it is planned again. */
static pyr_status write_run(pyr_handle *handle, pyr_writer *writer, const pyr_job *job,
                            pyr_error *error) {
    pyr_plan plan;
    PYR_SCOPED(pyr_related) related = {0};
    PYR_TRY(pyr_writer_settle_in(writer, error));
    PYR_TRY(make_plan(&plan, handle, job, error));
    if (pyr_run_covers(&handle->run, job))
        return pyr_writer_enrol(writer, &handle->analysis, &(pyr_origin){0}, error);
    PYR_TRY(pyr_related_find(&related, handle->store, &handle->analysis, job, error));
    if (related.name != NULL)
        PYR_TRY(take_layers(handle, writer, &related, job, error));
    else
        PYR_TRY(compute_layers(handle, writer, &plan, error));
    return remove_spent_checkpoint_file(handle, &plan, error);
}

static pyr_status write_name(pyr_handle *handle, pyr_writer *writer, const pyr_job *job,
                             pyr_error *error) {
    PYR_TRY(pyr_analyse_all(&handle->analysis, error));
    return pyr_writer_enrol(writer, &handle->analysis, &(pyr_origin){.command = job->command},
                            error);
}

/* A run that was killed just after its end has left its file. */
static pyr_status write_name_and_tidy(pyr_handle *handle, pyr_writer *writer, const pyr_job *job,
                                      pyr_error *error) {
    PYR_TRY(write_name(handle, writer, job, error));
    return remove_spent_checkpoint_file(handle, NULL, error);
}

typedef pyr_status writing(pyr_handle *handle, pyr_writer *writer, const pyr_job *job,
                           pyr_error *error);

static pyr_status claim_and(writing *write, pyr_handle *handle, const pyr_job *job,
                            pyr_error *error) {
    pyr_writer *writer = NULL;
    PYR_TRY(pyr_handle_open_store(handle, PYR_CREATE, error));
    pyr_status status = pyr_writer_open(&writer, handle->store, handle->description.definition,
                                        name_for(handle, job), error);
    if (status == PYR_OK)
        status = write(handle, writer, job, error);
    pyr_writer_close(writer);
    pyr_checkpoint_file_clear(&handle->checkpoint_file);
    handle->has_read_run = false;
    return status;
}

static pyr_status enumerate(pyr_handle *handle, const pyr_job *job, pyr_error *error) {
    const char *name = NULL;

    PYR_TRY(name_run(&name, handle, job, error));
    if (pyr_run_covers(&handle->run, job)) {
        int64_t named = 0;
        PYR_TRY(require_stored_choices(handle, job, error));
        PYR_TRY(pyr_run_id(&named, handle->store, name, error));
        PYR_TRY(find_checkpoint_file(handle, PYR_LAYERS_FILE, error));
        const bool is_untidy = handle->run.complete && handle->checkpoint_file.exists;
        return named != 0 && !is_untidy ? PYR_OK
                                        : claim_and(write_name_and_tidy, handle, job, error);
    }
    pyr_plan plan;
    pyr_handle_drop_tables(handle); /* the plan counts on all the memory */
    PYR_TRY(make_plan(&plan, handle, job, error));
    const char *related = NULL;
    if (!pyr_plan_fits(&plan))
        PYR_TRY(find_related(&related, handle, job, error));
    if (related == NULL)
        PYR_TRY(require_fit(handle, &plan, error));
    if (handle->database == NULL)
        return pyr_enumerate(&plan, &(pyr_sink){0}, error);
    PYR_TRY(claim_and(write_run, handle, job, error));
    return pyr_share_quotient_depths(handle->store, handle->description.definition,
                                     &handle->resources.hooks, error);
}

pyr_status pyr_handle_enumerate(pyr_handle *handle, const pyr_job *job, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    PYR_TRY(enumerate(handle, job, error));
    return job->with_table ? pyr_handle_finish_positions(handle, error) : PYR_OK;
}

pyr_status pyr_handle_add_run(pyr_handle *handle, const char *command, pyr_error *error) {
    PYR_TRY(pyr_handle_read_run(handle, error));
    if (handle->run.id != 0)
        return PYR_OK;
    PYR_TRY(claim_and(write_name, handle, &(pyr_job){.command = command}, error));
    return pyr_handle_read_run(handle, error);
}

pyr_status pyr_handle_follow(pyr_handle *handle, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    if (pyr_own_rank(handle->resources.communicator) == PYR_LEADER)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the leader follows nobody");
    return pyr_follow(&handle->resources, error);
}

/* ---- Counting a few layers ---- */

pyr_status pyr_handle_count_layers(uint64_t *layers, size_t *count, pyr_handle *handle,
                                   size_t max_depth, uint64_t enough, pyr_error *error) {
    pyr_engine_setup setup = {
        .codec = &handle->analysis.codec, .resources = handle->resources, .total = UINT64_MAX};
    PYR_OWNED(pyr_engine) *engine = NULL;
    error = PYR_OR_IGNORED(error);
    *count = 0;
    setup.resources.scratch = NULL;
    setup.resources.communicator = NULL;
    pyr_handle_drop_tables(handle);
    PYR_TRY(pyr_analyse_moves(&handle->analysis, error));
    PYR_TRY(pyr_engine_open(&engine, &pyr_sparse_engine, &setup, error));
    const pyr_table *found = &engine->table;
    while (found->depth < max_depth && !found->complete && engine->found <= enough)
        PYR_TRY(pyr_engine_grow(engine, found->depth + 1 < max_depth, error));
    *count = found->depth + 1;
    memcpy(layers, found->layers, *count * sizeof *layers);
    return PYR_OK;
}
