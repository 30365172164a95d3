#include "store/writer.h"

#include <inttypes.h>
#include <stdio.h>

#include "store/chunks.h"
#include "store/claim.h"

struct pyr_writer {
    pyr_store *store;
    pyr_record record;
    pyr_claim claim;
    pyr_drafter drafter;
    pyr_run run;
    int64_t id;
    double clock; /* when time was last added to the run */
    pyr_pool pool;
};

static pyr_status digits_of(pyr_value *value, pyr_writer *self, const mpz_t number,
                            pyr_error *error) {
    pyr_text text = {0};
    *value = pyr_string(NULL);
    pyr_text_integer(&text, number);
    return pyr_text_keep(&value->text, &self->pool, &text, error);
}

static pyr_status insert_layer(pyr_writer *self, const uint64_t *layers, size_t depth,
                               pyr_error *error) {
    uint64_t sum = 0;
    for (size_t i = 0; i <= depth; i++)
        sum += layers[i];
    const uint64_t classes[] = {layers[depth], sum};
    pyr_value states[2];
    pyr_status status = PYR_OK;
    mpz_t number;
    mpz_init(number);
    for (size_t i = 0; i < 2 && status == PYR_OK; i++) {
        pyr_class_size(number, &self->record.analysis->problem->action);
        mpz_mul_ui(number, number, classes[i]);
        status = digits_of(&states[i], self, number, error);
    }
    mpz_clear(number);
    PYR_TRY(status);
    return pyr_sql_run(
        self->store, "INSERT INTO layer VALUES (?, ?, ?, ?, ?)",
        PYR_ARGS(pyr_int(self->id), pyr_size(depth), pyr_size(layers[depth]), states[0], states[1]),
        error);
}

static pyr_status insert_run(pyr_writer *self, pyr_error *error) {
    const pyr_description *description = self->record.description;
    const pyr_rules *rules = &description->rules;
    const pyr_counts *counts = &self->record.analysis->orbit.counts;
    pyr_value digits[PYR_COUNT_KINDS];
    for (size_t i = 0; i < PYR_COUNT_KINDS; i++) {
        digits[i] = pyr_string(NULL);
        if (self->record.analysis->counted)
            PYR_TRY(digits_of(&digits[i], self, pyr_count_of(counts, i), error));
    }
    PYR_TRY(pyr_sql_run(
        self->store,
        "INSERT INTO run (definition, puzzle, repaint, repaint_name, repaint_cycles, goal, metric,"
        " moves, start, group_order, reachable, goals, classes, solvable, version, command, source)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '" PYR_VERSION "', ?, ?)",
        PYR_ARGS(pyr_string(description->definition), pyr_string(rules->puzzle),
                 pyr_string(rules->repaint), pyr_string(description->repaint_name),
                 pyr_string(description->repaint_cycles), pyr_string(rules->goal),
                 pyr_string(rules->metric), pyr_string(rules->moves), pyr_string(rules->from),
                 digits[0], digits[1], digits[2], digits[3], digits[4],
                 pyr_string(self->record.command), pyr_string(rules->source)),
        error));
    self->id = sqlite3_last_insert_rowid(self->store->db);
    return insert_layer(self, &(uint64_t){1}, 0, error);
}

/* Records the checksum of the run as it now stands. */
static pyr_status seal(pyr_writer *self, pyr_error *error) {
    pyr_run run;
    const pyr_status status = pyr_run_load(&run, self->store, self->id, error);
    const int64_t checksum = run.checksum;
    pyr_run_clear(&run);
    PYR_TRY(status);
    return pyr_sql_run(self->store, "UPDATE run SET checksum = ? WHERE id = ?",
                       PYR_ARGS(pyr_int(checksum), pyr_int(self->id)), error);
}

const char *pyr_record_name(const pyr_record *record, const pyr_run *run) {
    if (record->name != NULL)
        return record->name;
    return run->id != 0 ? run->name : record->description->name;
}

pyr_status pyr_record_check_name(const pyr_record *record, pyr_store *store, const pyr_run *run,
                                 pyr_error *error) {
    int64_t holder = 0;
    PYR_TRY(pyr_run_id(&holder, store, pyr_record_name(record, run), error));
    if (holder != 0 && holder != run->id)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the name %s belongs to another run in %s; choose one with --name",
                        pyr_record_name(record, run), store->path);
    return PYR_OK;
}

static pyr_status enrol(pyr_writer *self, pyr_error *error) {
    PYR_TRY(
        pyr_run_defined_as(&self->run, self->store, self->record.description->definition, error));
    PYR_TRY(pyr_record_check_name(&self->record, self->store, &self->run, error));
    self->id = self->run.id;
    if (self->run.id == 0)
        PYR_TRY(insert_run(self, error));
    PYR_TRY(pyr_sql_run(
        self->store, "INSERT OR IGNORE INTO run_name (name, run_id) VALUES (?, ?)",
        PYR_ARGS(pyr_string(pyr_record_name(&self->record, &self->run)), pyr_int(self->id)),
        error));
    return self->run.id == 0 ? seal(self, error) : PYR_OK;
}

pyr_status pyr_writer_open(pyr_writer **writer, pyr_store *store, const pyr_record *record,
                           pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*writer, &pool, 1, error);
    pyr_writer *self = *writer;
    *self = (pyr_writer){.store = store,
                         .record = *record,
                         .clock = pyr_machine_seconds() - record->seconds,
                         .pool = pool};
    self->drafter = pyr_drafter_of(store, self->claim.owner.text);
    PYR_TRY(pyr_claim_take(&self->claim, store, record->description->definition,
                           pyr_record_name(record, &self->run), error));
    PYR_TRY(pyr_sql_begin(store, error));
    PYR_TRY(pyr_sql_end(store, enrol(self, error), error));
    return pyr_parts_discard(store, self->claim.owner.text, error); /* those of a killed run */
}

const pyr_run *pyr_writer_run(const pyr_writer *writer) {
    return &writer->run;
}

static pyr_status publish_layers(pyr_writer *self, const pyr_run *stored, const pyr_table *table,
                                 pyr_error *error) {
    for (size_t depth = 0; depth <= table->depth; depth++) {
        if (depth > stored->depth)
            PYR_TRY(insert_layer(self, table->layers, depth, error));
        else if (stored->layers[depth] != table->layers[depth])
            return PYR_FAIL(error, PYR_DAMAGED,
                            "%s is damaged: run %s has %" PRIu64
                            " classes at depth %zu, and there are %" PRIu64,
                            self->store->path, stored->name, stored->layers[depth], depth,
                            table->layers[depth]);
    }
    const double before = self->clock;
    char seed[24];
    self->clock = pyr_machine_seconds();
    (void)snprintf(seed, sizeof seed, "%" PRIu64, self->record.seed);
    return pyr_sql_run(
        self->store,
        "UPDATE run SET depth_searched = max(depth_searched, ?), complete = max(complete, ?),"
        " seconds = seconds + ?, engine = ?, seed = ?, command = ?,"
        " version = '" PYR_VERSION "' WHERE id = ?",
        PYR_ARGS(pyr_size(table->depth), pyr_int(table->complete), pyr_real(self->clock - before),
                 pyr_string(self->record.engine), pyr_string(seed),
                 pyr_string(self->record.command), pyr_int(self->id)),
        error);
}

/* A draft past the table's last part belongs to a layer that was abandoned. */
static pyr_status publish_table(pyr_writer *self, const pyr_table *table, pyr_error *error) {
    const pyr_value owner = pyr_string(self->claim.owner.text);
    PYR_TRY(pyr_sql_run(self->store,
                        "UPDATE part SET number = NULL WHERE owner = ? AND number >= ?",
                        PYR_ARGS(owner, pyr_size(table->part_count)), error));
    for (size_t i = 0; i < self->drafter.drafts.count; i++) {
        const pyr_draft *draft = pyr_list_at(&self->drafter.drafts, i);
        if (draft->number < table->part_count)
            PYR_TRY(pyr_sql_run(
                self->store,
                "UPDATE part SET number = CASE id WHEN ?1 THEN ?2 END, size = ?3"
                " WHERE id = ?1 OR (owner = ?4 AND number = ?2)",
                PYR_ARGS(pyr_int(draft->id), pyr_size(draft->number), pyr_size(draft->size), owner),
                error));
    }
    return pyr_sql_run(self->store, "UPDATE run SET table_depth = ?, encoding = ? WHERE id = ?",
                       PYR_ARGS(pyr_size(table->depth),
                                pyr_string(pyr_encoding_name(table->encoding)), pyr_int(self->id)),
                       error);
}

/* New instances replace the old of their kind: all the hardest, or the samples of a depth. */
static pyr_status insert_instances(pyr_writer *self, sqlite3_stmt *insert,
                                   const pyr_list *instances, bool hardest, pyr_error *error) {
    size_t cleared = SIZE_MAX;
    for (size_t i = 0; i < instances->count; i++) {
        const pyr_instance *instance = pyr_list_at(instances, i);
        if (instance->hardest != hardest)
            continue;
        if (!hardest && instance->depth != cleared)
            PYR_TRY(pyr_sql_run(
                self->store, "DELETE FROM instance WHERE run_id = ? AND depth = ? AND NOT hardest",
                PYR_ARGS(pyr_int(self->id), pyr_size(instance->depth)), error));
        cleared = instance->depth;
        PYR_TRY(
            pyr_sql_repeat(self->store, insert,
                           PYR_ARGS(pyr_int(self->id), pyr_size(instance->depth), pyr_int(hardest),
                                    pyr_string(instance->state), pyr_string(instance->solution),
                                    pyr_string(instance->solutions)),
                           NULL, NULL, error));
    }
    return PYR_OK;
}

static pyr_status publish_instances(pyr_writer *self, const pyr_list *instances, bool deepest,
                                    pyr_error *error) {
    if (deepest)
        PYR_TRY(pyr_sql_run(self->store, "DELETE FROM instance WHERE run_id = ? AND hardest",
                            PYR_ARGS(pyr_int(self->id)), error));
    sqlite3_stmt *insert = NULL;
    PYR_TRY(pyr_sql_prepare(&insert, self->store, "INSERT INTO instance VALUES (?, ?, ?, ?, ?, ?)",
                            error));
    pyr_status status = insert_instances(self, insert, instances, false, error);
    if (status == PYR_OK && deepest)
        status = insert_instances(self, insert, instances, true, error);
    (void)sqlite3_finalize(insert);
    return status;
}

static pyr_status publish_all(pyr_writer *self, pyr_run *stored, const pyr_checkpoint *checkpoint,
                              pyr_error *error) {
    const pyr_table *table = checkpoint->table;
    PYR_TRY(pyr_run_defined_as(stored, self->store, self->record.description->definition, error));
    if (stored->id != self->id)
        return PYR_FAIL(error, PYR_IO, "the run was deleted from %s while it was being made",
                        self->store->path);
    PYR_TRY(publish_layers(self, stored, table, error));
    if (checkpoint->tabled)
        PYR_TRY(publish_table(self, table, error));
    const bool has_solutions = stored->has_table && stored->table.depth == table->depth;
    const bool deepest = table->depth >= stored->depth && !has_solutions;
    PYR_TRY(publish_instances(self, &checkpoint->instances->list, deepest, error));
    return seal(self, error);
}

static pyr_status publish(void *context, const pyr_checkpoint *checkpoint, pyr_error *error) {
    pyr_writer *self = context;
    pyr_run stored = {0};
    PYR_TRY(pyr_drafter_finish(&self->drafter, error));
    PYR_TRY(pyr_sql_begin(self->store, error));
    const pyr_status status =
        pyr_sql_end(self->store, publish_all(self, &stored, checkpoint, error), error);
    pyr_run_clear(&stored);
    self->drafter.drafts.count = 0;
    PYR_TRY(status);
    return pyr_parts_discard(self->store, self->claim.owner.text, error);
}

static pyr_status append(void *context, size_t part, const void *bytes, size_t size,
                         pyr_error *error) {
    return pyr_drafter_append(&((pyr_writer *)context)->drafter, part, bytes, size, error);
}

pyr_sink pyr_writer_sink(pyr_writer *writer) {
    return (pyr_sink){
        .parts = {.append = append, .context = writer}, .publish = publish, .context = writer};
}

void pyr_writer_close(pyr_writer *writer) {
    if (writer == NULL)
        return;
    pyr_error ignored; /* the next writer of this run discards them too */
    if (writer->drafter.drafts.count > 0)
        (void)pyr_parts_discard(writer->store, writer->claim.owner.text, &ignored);
    pyr_drafter_clear(&writer->drafter);
    pyr_claim_release(&writer->claim);
    pyr_run_clear(&writer->run);
    pyr_pool_clear(&writer->pool);
}
