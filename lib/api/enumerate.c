/* Enumerating through a handle. */
#include "enumerate/enumerate.h"

#include "api/handle.h"
#include "base/input.h"
#include "enumerate/advice.h"
#include "store/related.h"
#include "store/writer.h"

pyr_job pyr_job_default(void) {
    return (pyr_job){
        .max_depth = PYR_ANY_DEPTH, .with_table = true, .hardest = 1000, .samples = 10, .seed = 1};
}

static const char *name_for(const pyr_handle *handle, const pyr_job *job) {
    if (job->name != NULL)
        return job->name;
    return handle->run.id != 0 ? handle->run.name : handle->description.name;
}

pyr_status pyr_handle_name_run(const char **name, pyr_handle *handle, const pyr_job *job,
                               pyr_error *error) {
    if (job->name != NULL)
        PYR_TRY(pyr_check_name(job->name, error));
    PYR_TRY(pyr_handle_read_run(handle, error));
    *name = name_for(handle, job);
    return pyr_check_name_is_free(handle->store, *name, handle->run.id, error);
}

/* ---- Planning ---- */

static pyr_status find_checkpoint_file(pyr_handle *handle, pyr_error *error) {
    pyr_checkpoint_file_clear(&handle->checkpoint_file);
    return pyr_checkpoint_file_find(&handle->checkpoint_file, pyr_store_file(handle->store),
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
    PYR_TRY(find_checkpoint_file(handle, error));
    PYR_TRY(
        pyr_checkpoint_file_read(&saved, &handle->checkpoint_file, &handle->analysis.codec, error));
    if (saved != NULL && saved->depth < plan->job.max_depth)
        plan->stored = saved;
    return PYR_OK;
}

/* With nowhere to store them, a table and positions would be made for nothing. */
pyr_status pyr_handle_plan(pyr_plan *plan, pyr_handle *handle, const pyr_job *job,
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

pyr_status pyr_handle_require_fit(const pyr_handle *handle, const pyr_plan *plan,
                                  pyr_error *error) {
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

pyr_status pyr_handle_find_related(const char **name, pyr_handle *handle, const pyr_job *job,
                                   pyr_error *error) {
    *name = NULL;
    if (pyr_run_covers(&handle->run, job))
        return PYR_OK;
    pyr_related related;
    pyr_status status =
        pyr_related_find(&related, handle->store, &handle->analysis, handle->run.id, job, error);
    if (status == PYR_OK && related.name != NULL) {
        pyr_text_put(pyr_handle_fresh_text(handle), related.name);
        status = pyr_text_check(&handle->text, error);
        *name = pyr_text_string(&handle->text);
    }
    pyr_related_clear(&related);
    return status;
}

pyr_status pyr_handle_fit_job(pyr_job *job, pyr_handle *handle, pyr_error *error) {
    pyr_plan plan;
    size_t misfit = 0;
    const char *related = NULL;
    PYR_TRY(pyr_handle_plan(&plan, handle, job, error));
    if (pyr_plan_fits(&plan) || pyr_run_covers(&handle->run, job))
        return PYR_OK;
    PYR_TRY(pyr_handle_find_related(&related, handle, job, error));
    if (related != NULL)
        return PYR_OK;
    PYR_TRY(pyr_plan_first_misfit(&misfit, &plan, error));
    if (misfit <= 1)
        return pyr_handle_require_fit(handle, &plan, error);
    job->max_depth = misfit - 1;
    return PYR_OK;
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
    PYR_TRY(find_checkpoint_file(handle, error));
    return pyr_checkpoint_file_remove(&handle->checkpoint_file, error);
}

static pyr_status compute_layers(pyr_handle *handle, pyr_writer *writer, const pyr_plan *plan,
                                 pyr_error *error) {
    const pyr_job *job = &plan->job;
    const pyr_origin origin = {
        .command = job->command, .engine = plan->engine->name, .seed = job->seed};
    PYR_TRY(pyr_handle_require_fit(handle, plan, error));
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
                               .engine = related->contents.engine,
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
    pyr_related related;
    PYR_TRY(pyr_writer_settle_in(writer, error));
    PYR_TRY(pyr_handle_plan(&plan, handle, job, error));
    if (pyr_run_covers(&handle->run, job))
        return pyr_writer_enrol(writer, &handle->analysis, &(pyr_origin){0}, error);
    pyr_status status =
        pyr_related_find(&related, handle->store, &handle->analysis, handle->run.id, job, error);
    if (status == PYR_OK)
        status = related.name != NULL ? take_layers(handle, writer, &related, job, error)
                                      : compute_layers(handle, writer, &plan, error);
    pyr_related_clear(&related);
    PYR_TRY(status);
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
    if (handle->reads_only)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a handle on a connection only reads");
    PYR_TRY(pyr_job_check(job, error));
    PYR_TRY(pyr_handle_name_run(&name, handle, job, error));
    if (pyr_run_covers(&handle->run, job)) {
        int64_t named = 0;
        PYR_TRY(pyr_run_id(&named, handle->store, name, error));
        PYR_TRY(find_checkpoint_file(handle, error));
        const bool is_untidy = handle->run.complete && handle->checkpoint_file.exists;
        return named != 0 && !is_untidy ? PYR_OK
                                        : claim_and(write_name_and_tidy, handle, job, error);
    }
    pyr_plan plan;
    pyr_handle_drop_tables(handle); /* the plan counts on all the memory */
    PYR_TRY(pyr_handle_plan(&plan, handle, job, error));
    const char *related = NULL;
    if (!pyr_plan_fits(&plan))
        PYR_TRY(pyr_handle_find_related(&related, handle, job, error));
    if (related == NULL)
        PYR_TRY(pyr_handle_require_fit(handle, &plan, error));
    if (handle->database == NULL)
        return pyr_enumerate(&plan, &(pyr_sink){0}, error);
    return claim_and(write_run, handle, job, error);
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
