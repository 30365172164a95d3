#include "store/merge.h"

#include <inttypes.h>
#include <stdlib.h>

#include "store/findings.h"
#include "store/sql.h"
#include "store/writer.h"

enum {
    COPY_BYTES = 1 << 20
};

typedef struct merger {
    pyr_store *into;
    pyr_store *from;
    pyr_merged *merged;
    pyr_run theirs;
    pyr_run ours;
    pyr_record record;
    pyr_instances instances;
    pyr_list buffer;
} merger;

static pyr_status load_pair(merger *self, const char *name, pyr_error *error) {
    pyr_run_clear(&self->theirs);
    pyr_run_clear(&self->ours);
    PYR_TRY(pyr_run_named(&self->theirs, self->from, name, error));
    return pyr_run_defined_as(&self->ours, self->into, self->theirs.definition, error);
}

static pyr_status check_name(void *context, sqlite3_stmt *row, pyr_error *error) {
    merger *self = context;
    const pyr_run *ours = &self->ours;
    const pyr_run *theirs = &self->theirs;
    const char *name = pyr_column(row, 0);
    int64_t holder = 0;
    PYR_TRY(load_pair(self, name, error));
    PYR_TRY(pyr_run_id(&holder, self->into, name, error));
    if (holder != 0 && holder != ours->id)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the name %s belongs to different runs in %s and %s",
                        name, self->into->path, self->from->path);
    for (size_t depth = 0; ours->id != 0 && depth <= PYR_MIN(ours->depth, theirs->depth) + 1;
         depth++) {
        const uint64_t sizes[] = {depth <= ours->depth ? ours->layers[depth] : 0,
                                  depth <= theirs->depth ? theirs->layers[depth] : 0};
        if (sizes[0] != sizes[1] && (sizes[0] > 0 || ours->complete) &&
            (sizes[1] > 0 || theirs->complete))
            return PYR_FAIL(error, PYR_DAMAGED,
                            "the runs %s disagree: depth %zu has %" PRIu64
                            " classes in %s and %" PRIu64 " in %s",
                            name, depth, sizes[0], self->into->path, sizes[1], self->from->path);
    }
    return PYR_OK;
}

static pyr_status for_each_name(merger *self, pyr_row_reader *act, pyr_error *error) {
    const pyr_status status =
        pyr_sql_rows(self->from,
                     "SELECT name, command, engine, seed, seconds FROM run_name n"
                     " JOIN run r ON r.id = run_id ORDER BY n.id",
                     NULL, act, self, error);
    pyr_run_clear(&self->theirs);
    pyr_run_clear(&self->ours);
    return status;
}

pyr_status pyr_merge_check(pyr_store *into, pyr_store *from, pyr_error *error) {
    return for_each_name(&(merger){.into = into, .from = from}, check_name, error);
}

static pyr_status take_instance(void *context, sqlite3_stmt *row, pyr_error *error) {
    pyr_instances *instances = context;
    pyr_instance instance = {.depth = (size_t)sqlite3_column_int64(row, 0),
                             .hardest = sqlite3_column_int(row, 1)};
    const char **texts[] = {&instance.state, &instance.solution, &instance.solutions};
    for (int i = 0; i < (int)PYR_COUNT(texts); i++)
        if (pyr_column(row, 2 + i) != NULL)
            PYR_TRY(pyr_pool_copy(texts[i], &instances->pool, pyr_column(row, 2 + i), error));
    return pyr_list_append(&instances->list, &instance, 1, error);
}

static pyr_status copy_parts(merger *self, const pyr_sink *sink, pyr_error *error) {
    const pyr_table *table = &self->theirs.table;
    for (size_t part = 0; part < table->part_count; part++) {
        for (uint64_t offset = 0; offset < table->parts[part].size; offset += COPY_BYTES) {
            const size_t size = PYR_MIN(COPY_BYTES, table->parts[part].size - offset);
            const uint8_t *bytes = NULL;
            PYR_TRY(
                pyr_source_view(&bytes, &self->buffer, &table->parts[part], offset, size, error));
            PYR_TRY(sink->parts.append(sink->parts.context, part, bytes, size, error));
        }
    }
    return PYR_OK;
}

/* Samples go with the table, and the hardest positions with the deepest layer. */
static pyr_status publish(merger *self, const pyr_sink *sink, const pyr_table *table, bool tabled,
                          pyr_error *error) {
    pyr_instances_clear(&self->instances);
    PYR_TRY(pyr_sql_rows(
        self->from,
        "SELECT depth, hardest, state, solution, solutions FROM instance"
        " WHERE run_id = ? AND CASE WHEN hardest THEN depth = ? ELSE ? END ORDER BY depth",
        PYR_ARGS(pyr_int(self->theirs.id), pyr_size(table->depth), pyr_int(tabled)), take_instance,
        &self->instances, error));
    return sink->publish(
        sink->context,
        &(pyr_checkpoint){.table = table, .tabled = tabled, .instances = &self->instances}, error);
}

static pyr_status take_deeper(merger *self, pyr_writer *writer, bool first_name, pyr_error *error) {
    const pyr_run *theirs = &self->theirs;
    const pyr_run *ours = pyr_writer_run(writer);
    const pyr_sink sink = pyr_writer_sink(writer);
    const bool table =
        theirs->has_table && (!ours->has_table || theirs->table.depth > ours->table.depth);
    const bool layers =
        ours->id == 0 || theirs->depth > ours->depth || theirs->complete > ours->complete;
    if (table) {
        PYR_TRY(copy_parts(self, &sink, error));
        PYR_TRY(publish(self, &sink, &theirs->table, true, error));
    }
    if (layers && !(table && theirs->table.depth == theirs->depth))
        PYR_TRY(publish(self, &sink,
                        &(pyr_table){.depth = theirs->depth,
                                     .complete = theirs->complete,
                                     .layers = theirs->layers},
                        false, error));
    *(ours->id == 0     ? &self->merged->added
      : table || layers ? &self->merged->deepened
                        : &self->merged->known) += first_name;
    return PYR_OK;
}

/* The counts are worked out afresh, and the definition is held to the rules. */
static pyr_status write_run(merger *self, const pyr_problem *problem, pyr_error *error) {
    pyr_analysis analysis;
    pyr_description description = {0};
    pyr_writer *writer = NULL;
    self->record.analysis = &analysis;
    self->record.description = &description;
    pyr_status status = pyr_analysis_init(&analysis, problem, error);
    if (status == PYR_OK)
        status = pyr_description_init(&description, problem, error);
    if (status == PYR_OK && strcmp(description.definition, self->theirs.definition) != 0)
        status = PYR_FAIL(error, PYR_DAMAGED,
                          "%s is damaged: the moves of run %s are not those that its rules give",
                          self->from->path, self->record.name);
    if (status == PYR_OK)
        status = pyr_writer_open(&writer, self->into, &self->record, error);
    if (status == PYR_OK)
        status =
            take_deeper(self, writer, strcmp(self->record.name, self->theirs.name) == 0, error);
    pyr_writer_close(writer);
    pyr_description_clear(&description);
    pyr_analysis_clear(&analysis);
    self->record = (pyr_record){.name = self->record.name};
    return status;
}

static pyr_status merge_name(void *context, sqlite3_stmt *row, pyr_error *error) {
    merger *self = context;
    pyr_problem *problem = NULL;
    const char *seed = pyr_column(row, 3);
    self->record = (pyr_record){.analysis = NULL,
                                .description = NULL,
                                .name = pyr_column(row, 0),
                                .command = pyr_column(row, 1),
                                .engine = pyr_column(row, 2),
                                .seed = seed != NULL ? strtoull(seed, NULL, 10) : 0,
                                .seconds = sqlite3_column_double(row, 4)};
    PYR_TRY(load_pair(self, self->record.name, error));
    PYR_TRY(pyr_problem_open(&problem, &self->theirs.rules, error));
    const pyr_status status = write_run(self, problem, error);
    pyr_problem_close(problem);
    PYR_TRY(status);
    PYR_TRY(load_pair(self, self->record.name, error));
    return pyr_findings_copy(self->into, self->ours.id, self->from, self->theirs.id, error);
}

pyr_status pyr_merge(pyr_merged *merged, pyr_store *into, pyr_store *from, pyr_error *error) {
    merger self = {.into = into,
                   .from = from,
                   .merged = merged,
                   .instances = pyr_instances_empty(),
                   .buffer = pyr_list_of(1)};
    *merged = (pyr_merged){0};
    pyr_status status = pyr_merge_check(into, from, error);
    if (status == PYR_OK)
        status = for_each_name(&self, merge_name, error);
    pyr_instances_clear(&self.instances);
    pyr_list_clear(&self.buffer);
    return status == PYR_OK ? pyr_findings_copy(into, 0, from, 0, error) : status;
}
