#include "store/verify.h"

#include <stdatomic.h>

#include "base/parallel.h"
#include "enumerate/enumerate.h"
#include "store/contents.h"
#include "store/positions.h"
#include "store/proofs.h"
#include "store/records.h"
#include "store/schema.h"
#include "store/symmetry.h"
#include "table/audit.h"
#include "table/resident.h"

enum {
    RECOUNTED_CLASSES = 100000,
    WATCH_MILLISECONDS = 5
};

#define MOST_BYTES_KEPT (1024 * PYR_MIB)

/* ---- The file ---- */

typedef struct page_check {
    pyr_store *store;
    atomic_bool finished;
} page_check;

/* SQLite's check is one long step, which only another thread can interrupt. */
static pyr_status check_or_watch(void *context, size_t thread, size_t task, pyr_error *error) {
    page_check *self = context;
    (void)thread;
    if (task == 0) {
        const pyr_status status = pyr_schema_check_file(self->store, error);
        atomic_store(&self->finished, true);
        return status;
    }
    while (!atomic_load(&self->finished)) {
        if (pyr_hooks_should_stop(&self->store->hooks))
            sqlite3_interrupt(self->store->db);
        (void)sqlite3_sleep(WATCH_MILLISECONDS);
    }
    return PYR_OK;
}

pyr_status pyr_verify_file(pyr_store *store, pyr_error *error) {
    page_check check = {.store = store};
    const pyr_status status =
        pyr_parallel(&(pyr_tasks){.count = 2, .work = check_or_watch, .context = &check}, 2, error);
    PYR_TRY(pyr_hooks_poll(&store->hooks, NULL, error));
    PYR_TRY(status);
    return pyr_schema_check(store, error);
}

/* ---- A run ---- */

typedef struct verifier {
    pyr_verified *verified;
    const pyr_verify_options *options;
    pyr_contents contents;
    pyr_resident resident;
    pyr_reader reader;
    mpz_t number;
} verifier;

static pyr_status check_counts(verifier *self, pyr_error *error) {
    const pyr_run *run = &self->contents.run;
    const pyr_counts *counts = &self->contents.analysis.orbit.counts;
    for (size_t kind = 0; kind < PYR_COUNT_KINDS; kind++) {
        if (run->counts[kind] == NULL)
            continue; /* the version that made the run gave up on its group */
        if (mpz_set_str(self->number, run->counts[kind], 10) != 0 ||
            mpz_cmp(self->number, pyr_count_of(counts, kind)) != 0)
            return PYR_FAIL(error, PYR_DAMAGED, "its %s is not the exact count",
                            pyr_count_name(kind));
    }
    mpz_set_ui(self->number, 0);
    for (size_t depth = 0; depth <= run->depth; depth++)
        mpz_add_ui(self->number, self->number, run->layers[depth]);
    const int excess = mpz_cmp(self->number, counts->classes);
    if (excess > 0 || (run->complete && excess < 0))
        return PYR_FAIL(error, PYR_DAMAGED, "its layers do not sum to the exact count");
    return PYR_OK;
}

static pyr_status compare_layers(void *context, const pyr_checkpoint *found, pyr_error *error) {
    verifier *self = context;
    const pyr_run *run = &self->contents.run;
    const pyr_table *table = found->table;
    self->verified->recounted = table->depth + 1;
    for (size_t depth = 0; depth <= table->depth; depth++) {
        const uint64_t up_to_symmetry = table->up_to_symmetry[depth];
        if (table->layers[depth] != run->layers[depth] ||
            (up_to_symmetry != 0 && run->up_to_symmetry[depth] != 0 &&
             up_to_symmetry != run->up_to_symmetry[depth]))
            return PYR_FAIL(error, PYR_DAMAGED,
                            "its layer %zu has another size when it is counted again", depth);
    }
    return PYR_OK;
}

/* Without a table there are no states to check, so the small layers are counted again. That is done
 * with every class, which checks a reduced search by another method. */
static pyr_status recount(verifier *self, pyr_error *error) {
    const pyr_run *run = &self->contents.run;
    pyr_plan plan = {.analysis = &self->contents.analysis,
                     .job = {.engine = "sparse", .symmetry = "off"},
                     .resources = self->options->resources};
    plan.resources.scratch = NULL;
    for (uint64_t sum = 1; plan.job.max_depth < run->depth; plan.job.max_depth++) {
        sum += run->layers[plan.job.max_depth + 1];
        if (sum > RECOUNTED_CLASSES)
            break;
    }
    PYR_TRY(pyr_plan_make(&plan, error));
    return pyr_enumerate(&plan, &(pyr_sink){.publish = compare_layers, .context = self}, error);
}

static pyr_status ignore_bytes(void *context, const void *bytes, size_t size, pyr_error *error) {
    (void)context;
    (void)bytes;
    (void)size;
    (void)error;
    return PYR_OK;
}

/* Reading a chunk checks it. Parts are kept as far as they fit in a quarter of the memory, since
 * the later checks would read their chunks thousands of times. */
static pyr_status check_chunks(verifier *self, pyr_error *error) {
    const pyr_resources *resources = &self->options->resources;
    const pyr_table *stored = &self->contents.run.table;
    PYR_TRY(pyr_resident_load(&self->resident, stored, self->contents.problem, NULL,
                              PYR_MIN(resources->memory / 4, MOST_BYTES_KEPT), resources, error));
    const pyr_table *table = &self->resident.table;
    for (size_t part = 0; part < table->part_count; part++)
        if (table->parts[part].data == NULL)
            PYR_TRY(
                pyr_source_copy(ignore_bytes, NULL, &table->parts[part], &resources->hooks, error));
    self->verified->table_bytes = pyr_table_bytes(stored);
    return PYR_OK;
}

/* Checking every state comes first, because it may need all the memory. */
static pyr_status check_table(verifier *self, pyr_error *error) {
    const pyr_verify_options *options = self->options;
    const pyr_analysis *analysis = &self->contents.analysis;
    const pyr_table *table = &self->contents.run.table;
    if (options->all) {
        for (size_t depth = 0; depth <= table->depth; depth++)
            self->verified->states += table->layers[depth];
        PYR_TRY(pyr_audit_all(table, &analysis->codec, pyr_analysis_orbit(analysis),
                              &options->resources, error));
        return check_chunks(self, error);
    }
    self->verified->states = options->samples;
    PYR_TRY(check_chunks(self, error));
    PYR_TRY(pyr_reader_init(&self->reader, &analysis->codec, &self->resident.table, error));
    return pyr_audit_sample(&self->reader, pyr_analysis_orbit(analysis), options->samples,
                            options->seed, &options->resources.hooks, error);
}

static size_t count_solved(const pyr_instances *instances) {
    size_t count = 0;
    for (size_t i = 0; i < instances->list.count; i++)
        if (((const pyr_instance *)pyr_list_at(&instances->list, i))->solution != NULL)
            count++;
    return count;
}

static pyr_status check_run(verifier *self, pyr_error *error) {
    pyr_contents *contents = &self->contents;
    const pyr_run *run = &contents->run;
    pyr_verified *verified = self->verified;
    verified->layers = run->depth + 1;
    verified->instances = contents->instances.list.count + contents->deep_positions.list.count;
    verified->solutions =
        count_solved(&contents->instances) + count_solved(&contents->deep_positions);
    if (contents->analysis.counted)
        PYR_TRY(check_counts(self, error));
    if (run->has_table)
        PYR_TRY(check_table(self, error));
    else if (self->options->samples > 0)
        PYR_TRY(recount(self, error));
    return pyr_check_positions(contents, run->has_table ? &self->resident.table : NULL,
                               &self->options->resources, error);
}

pyr_status pyr_verify_run(pyr_verified *verified, pyr_store *store, const char *name,
                          const pyr_verify_options *options, pyr_error *error) {
    *verified = (pyr_verified){0};
    verifier self = {.verified = verified, .options = options};
    mpz_init(self.number);
    pyr_status status = pyr_contents_read(&self.contents, store, name, error);
    if (status == PYR_OK)
        status = check_run(&self, error);
    if (status == PYR_OK)
        status = pyr_check_stored_symmetry(store, &self.contents.run,
                                           self.contents.analysis.symmetries, error);
    if (status == PYR_OK)
        status = pyr_check_stored_bounds(store, &self.contents.run, &self.contents.analysis,
                                         &options->resources, error);
    if (status == PYR_OK)
        status = pyr_proofs_check(store, self.contents.run.id, error);
    mpz_clear(self.number);
    pyr_reader_clear(&self.reader);
    pyr_resident_clear(&self.resident);
    pyr_contents_clear(&self.contents);
    return status;
}
