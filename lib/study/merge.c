/* Joining databases. Every file is checked before anything is written, and each run is merged whole
 * or not at all. */
#include <inttypes.h>
#include <sys/stat.h>

#include "api/handle.h"
#include "store/checksums.h"
#include "store/findings.h"
#include "store/positions.h"
#include "store/schema.h"
#include "store/writer.h"
#include "study/study.h"

typedef struct merger {
    const pyr_resources *resources;
    pyr_store *into; /* NULL while checking against a file that is not there yet */
    pyr_store *from;
    size_t added;
    size_t deepened;
    size_t known;
} merger;

typedef pyr_status name_action(merger *self, const char *name, pyr_error *error);

static pyr_status for_each_name(merger *self, bool with_aliases, name_action *act,
                                pyr_error *error) {
    pyr_strings names = {0};
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_TRY(pyr_run_names(&names, &pool, self->from, with_aliases, error));
    for (size_t i = 0; i < names.count; i++) {
        PYR_TRY(pyr_hooks_poll(&self->resources->hooks, NULL, error));
        PYR_TRY(act(self, names.items[i], error));
    }
    return PYR_OK;
}

/* ---- Checking ---- */

static pyr_status verify_name(merger *self, const char *name, pyr_error *error) {
    pyr_verdict verdict;
    const pyr_status status =
        pyr_verify_run(&verdict, self->from, name, &(pyr_verification){0}, self->resources, error);
    if (status == PYR_DAMAGED)
        pyr_error_wrap(error, "run %s of %s is damaged", name, pyr_store_path(self->from));
    return status;
}

/* False if the run does not say. */
static bool layer_size(uint64_t *size, const pyr_run *run, size_t depth) {
    *size = depth <= run->depth ? run->layers[depth] : 0;
    return depth <= run->depth || run->complete;
}

static pyr_status compare_layers(const merger *self, const pyr_run *ours, const pyr_run *theirs,
                                 const char *name, pyr_error *error) {
    for (size_t depth = 0; depth <= PYR_MIN(ours->depth, theirs->depth) + 1; depth++) {
        uint64_t our_size = 0;
        uint64_t their_size = 0;
        if (layer_size(&our_size, ours, depth) && layer_size(&their_size, theirs, depth) &&
            our_size != their_size)
            return PYR_FAIL(error, PYR_DAMAGED,
                            "the runs %s disagree: depth %zu has %" PRIu64
                            " classes in %s and %" PRIu64 " in %s",
                            name, depth, our_size, pyr_store_path(self->into), their_size,
                            pyr_store_path(self->from));
    }
    return PYR_OK;
}

static pyr_status compare_bounds(const merger *self, const pyr_run *ours, const pyr_run *theirs,
                                 const char *name, pyr_error *error) {
    PYR_SCOPED(pyr_deepest) our = {0};
    PYR_SCOPED(pyr_deepest) their = {0};
    PYR_TRY(pyr_read_deepest(&our, self->into, ours->id, error));
    PYR_TRY(pyr_read_deepest(&their, self->from, theirs->id, error));
    if (our.least_diameter > their.most_diameter || their.least_diameter > our.most_diameter)
        return PYR_FAIL(error, PYR_DAMAGED,
                        "the runs %s disagree: %s and %s allow no greatest depth in common", name,
                        pyr_store_path(self->into), pyr_store_path(self->from));
    return PYR_OK;
}

static pyr_status compare_name(merger *self, const char *name, pyr_error *error) {
    PYR_SCOPED(pyr_run) ours = {0};
    PYR_SCOPED(pyr_run) theirs = {0};
    int64_t holder = 0;
    PYR_TRY(pyr_run_named(&theirs, self->from, name, error));
    PYR_TRY(pyr_run_defined_as(&ours, self->into, theirs.problem.definition, error));
    PYR_TRY(pyr_run_id(&holder, self->into, name, error));
    if (holder != 0 && holder != ours.id)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the name %s belongs to different runs in %s and %s",
                        name, pyr_store_path(self->into), pyr_store_path(self->from));
    if (ours.id == 0)
        return PYR_OK;
    PYR_TRY(compare_layers(self, &ours, &theirs, name, error));
    return compare_bounds(self, &ours, &theirs, name, error);
}

static bool is_same_file(const char *one, const char *other) {
    struct stat a;
    struct stat b;
    return stat(one, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static pyr_status compare_with(merger *self, const char *path, pyr_error *error) {
    if (is_same_file(path, pyr_store_path(self->from)))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "%s cannot be merged with itself; --db names the file to merge into",
                        pyr_store_path(self->from));
    PYR_OWNED(pyr_store) *into = NULL;
    PYR_TRY(pyr_store_open(&into, path, PYR_OPTIONAL, &self->resources->hooks, error));
    merger against = {.resources = self->resources, .into = into, .from = self->from};
    return for_each_name(&against, true, compare_name, error);
}

/* Holds one file to the target, to the files before it, and to itself. */
static pyr_status check_file(const char *into, const char *const *paths, size_t index,
                             const pyr_resources *resources, pyr_error *error) {
    PYR_OWNED(pyr_store) *from = NULL;
    PYR_TRY(pyr_store_open(&from, paths[index], PYR_REQUIRED, &resources->hooks, error));
    merger self = {.resources = resources, .from = from};
    PYR_TRY(compare_with(&self, into, error));
    for (size_t earlier = 0; earlier < index; earlier++)
        PYR_TRY(compare_with(&self, paths[earlier], error));
    PYR_TRY(for_each_name(&self, false, verify_name, error));
    PYR_TRY(pyr_schema_provide(from, error));
    return pyr_findings_check(from, error);
}

/* ---- Copying ---- */

/* The hardest positions go with the deepest layer, and samples with the table, unless the file is a
 * slim copy that has lost it. */
static pyr_status publish(const pyr_sink *sink, const pyr_contents *theirs, const pyr_table *table,
                          bool tabled, pyr_error *error) {
    PYR_SCOPED(pyr_instances) chosen = pyr_instances_empty();
    for (size_t i = 0; i < theirs->positions.list.count; i++) {
        const pyr_instance *instance = pyr_list_at(&theirs->positions.list, i);
        if ((instance->role == PYR_HARDEST && instance->depth == table->depth) ||
            (instance->role == PYR_SAMPLE && (tabled || !theirs->run.has_table)))
            PYR_TRY(pyr_list_append(&chosen.list, instance, 1, error));
    }
    const pyr_checkpoint checkpoint = {.table = table, .tabled = tabled, .instances = &chosen};
    return sink->publish(sink->context, &checkpoint, error);
}

static pyr_status take_deeper(bool *taken, const merger *self, const pyr_sink *sink,
                              const pyr_run *ours, const pyr_contents *contents, pyr_error *error) {
    const pyr_run *theirs = &contents->run;
    const bool table =
        theirs->has_table && (!ours->has_table || theirs->table.depth > ours->table.depth);
    const bool layers =
        ours->id == 0 || theirs->depth > ours->depth || (theirs->complete && !ours->complete);
    *taken = table || layers;
    if (table) {
        pyr_part_target target = {.sink = &sink->parts};
        for (; target.part < theirs->table.part_count; target.part++)
            PYR_TRY(pyr_source_copy(pyr_append_to_part, &target, &theirs->table.parts[target.part],
                                    &self->resources->hooks, error));
        PYR_TRY(publish(sink, contents, &theirs->table, true, error));
    }
    if (!layers || (table && theirs->table.depth == theirs->depth))
        return PYR_OK;
    const pyr_table bare = pyr_run_layers(theirs);
    return publish(sink, contents, &bare, false, error);
}

/* A deep position from an early format has no symmetry class yet. */
static pyr_status copy_positions(const merger *self, pyr_contents *theirs, pyr_error *error) {
    pyr_instances *positions = &theirs->positions;
    for (size_t i = 0; i < positions->list.count; i++) {
        pyr_instance *position = pyr_list_at(&positions->list, i);
        pyr_colour colouring[PYR_MAX_POINTS];
        if (position->role != PYR_DEEP)
            continue;
        PYR_TRY(
            pyr_parse_stored_state(colouring, position->state, theirs->problem, self->from, error));
        PYR_TRY(pyr_classify_position(position, &positions->pool, theirs->analysis.symmetries,
                                      colouring, error));
    }
    return pyr_store_positions(self->into, theirs->run.problem.definition, positions->list.items,
                               positions->list.count, error);
}

static pyr_status merge_name(merger *self, const char *name, pyr_error *error) {
    PYR_SCOPED(pyr_contents) theirs = {0};
    PYR_SCOPED(pyr_run) ours = {0};
    PYR_OWNED(pyr_writer) *writer = NULL;
    PYR_TRY(pyr_contents_read(&theirs, self->from, name, error));
    PYR_TRY(pyr_contents_analyse(&theirs, &self->resources->hooks, error));
    const pyr_origin origin = {.command = theirs.run.command,
                               .engine = theirs.run.engine,
                               .seed = theirs.run.seed,
                               .seconds = theirs.run.seconds,
                               .taken_from = theirs.run.taken_from};
    const char *definition = theirs.run.problem.definition;
    PYR_TRY(pyr_writer_open(&writer, self->into, definition, name, error));
    PYR_TRY(pyr_writer_settle_in(writer, error));
    PYR_TRY(pyr_run_defined_as(&ours, self->into, definition, error));
    PYR_TRY(pyr_writer_enrol(writer, &theirs.analysis, &origin, error));
    if (strcmp(name, theirs.run.name) != 0) /* it is a further name of the run */
        return PYR_OK;
    const pyr_sink sink = pyr_writer_sink(writer);
    bool taken = false;
    PYR_TRY(take_deeper(&taken, self, &sink, &ours, &theirs, error));
    if (ours.id == 0)
        self->added++;
    else if (taken)
        self->deepened++;
    else
        self->known++;
    PYR_TRY(pyr_findings_copy(self->into, self->from, definition, error));
    PYR_TRY(copy_positions(self, &theirs, error));
    for (size_t i = 0; i < theirs.bounds.count; i++) {
        const pyr_stored_bound *bound = pyr_list_at(&theirs.bounds, i);
        if (bound->method != PYR_BY_COUNTING) /* each file counts for itself */
            PYR_TRY(pyr_store_bound(self->into, definition, bound, error));
    }
    return PYR_OK;
}

static pyr_status merge_file(pyr_store *into, const char *path, const pyr_resources *resources,
                             pyr_error *error) {
    PYR_OWNED(pyr_store) *from = NULL;
    PYR_TRY(pyr_store_open(&from, path, PYR_REQUIRED, &resources->hooks, error));
    merger self = {.resources = resources, .into = into, .from = from};
    PYR_TRY(for_each_name(&self, true, merge_name, error));
    PYR_TRY(pyr_findings_copy(into, from, NULL, error));
    pyr_hooks_notice(&resources->hooks, "%s: %zu runs added, %zu deepened, %zu known already", path,
                     self.added, self.deepened, self.known);
    return PYR_OK;
}

pyr_status pyr_db_merge(pyr_handle *handle, pyr_strings paths, pyr_error *error) {
    error = PYR_OR_IGNORED(error);
    if (handle->database == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "there is no database to merge into");
    for (size_t i = 0; i < paths.count; i++)
        PYR_TRY(check_file(handle->database, paths.items, i, &handle->resources, error));
    PYR_TRY(pyr_handle_open_store(handle, PYR_CREATE, error));
    handle->has_read_run = false;
    for (size_t i = 0; i < paths.count; i++)
        PYR_TRY(merge_file(handle->store, paths.items[i], &handle->resources, error));
    return pyr_share_quotient_depths(handle->store, NULL, &handle->resources.hooks, error);
}
