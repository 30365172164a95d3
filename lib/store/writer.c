#include "store/writer.h"

#include <inttypes.h>

#include "puzzle/catalogue/catalogue.h"
#include "store/chunks.h"
#include "store/locks.h"
#include "store/positions.h"
#include "store/schema.h"

struct pyr_writer {
    pyr_store *store;
    const char *name;
    pyr_claim claim;
    pyr_drafter drafter;

    const pyr_analysis *analysis;
    pyr_description description;
    const char *model;
    pyr_origin origin;
    int64_t id;
    double clock; /* when time was last added to the run */

    pyr_run read_back; /* holds the parts that have been read back */

    pyr_run stored; /* as it was before the checkpoint that is being published */
    pyr_pool pool;
};

pyr_status pyr_check_name_is_free(pyr_store *store, const char *name, int64_t own_id,
                                  pyr_error *error) {
    int64_t holder = 0;
    PYR_TRY(pyr_run_id(&holder, store, name, error));
    if (holder != 0 && holder != own_id)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the name %s belongs to another run in %s; choose one with --name", name,
                        store->path);
    return PYR_OK;
}

pyr_status pyr_writer_open(pyr_writer **writer, pyr_store *store, const char *definition,
                           const char *name, pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*writer, &pool, 1, error);
    pyr_writer *self = *writer;
    *self = (pyr_writer){.store = store, .pool = pool};
    self->drafter = pyr_drafter_of(store, self->claim.owner.text);
    PYR_TRY(pyr_pool_copy(&self->name, &self->pool, name, error));
    return pyr_claim_take(&self->claim, store, pyr_definition_digest(definition), name, error);
}

pyr_status pyr_writer_settle_in(pyr_writer *writer, pyr_error *error) {
    PYR_TRY(pyr_start_logging(writer->store, writer->claim.file, error));
    PYR_TRY(pyr_parts_sweep(writer->store, error));
    return pyr_parts_discard(writer->store, &writer->claim, error);
}

/* ---- A new run ---- */

static pyr_status count_states(const char **digits, pyr_writer *self, uint64_t classes,
                               pyr_error *error) {
    PYR_INTEGER(states);
    pyr_class_size(states, &self->analysis->problem->action);
    mpz_mul_ui(states, states, classes);
    return pyr_keep_integer(digits, &self->pool, states, error);
}

static pyr_status insert_layer(pyr_writer *self, size_t depth, uint64_t classes,
                               uint64_t classes_so_far, pyr_error *error) {
    const char *states = NULL;
    const char *cumulative = NULL;
    PYR_TRY(count_states(&states, self, classes, error));
    PYR_TRY(count_states(&cumulative, self, classes_so_far, error));
    const pyr_value *row =
        PYR_ARGS(pyr_named("run_id", pyr_int(self->id)), pyr_named("depth", pyr_size(depth)),
                 pyr_named("classes", pyr_size(classes)), pyr_named("states", pyr_string(states)),
                 pyr_named("cumulative", pyr_string(cumulative)));
    return pyr_sql_insert(self->store, "INSERT INTO layer", row, NULL, error);
}

/* A table's keys depend on how its problem numbers the colours, so the two go together. */
static pyr_status write_problem(pyr_writer *self, pyr_error *error) {
    const pyr_description *description = &self->description;
    const pyr_rules *rules = &description->rules;
    const pyr_value *columns = PYR_ARGS(
        pyr_named("puzzle", pyr_string(rules->puzzle)),
        pyr_named("source", pyr_string(rules->source)), pyr_named("model", pyr_string(self->model)),
        pyr_named("repaint", pyr_string(rules->repaint)),
        pyr_named("repaint_name", pyr_string(description->repaint_name)),
        pyr_named("repaint_cycles", pyr_string(description->repaint_cycles)),
        pyr_named("goal", pyr_string(rules->goal)), pyr_named("metric", pyr_string(rules->metric)),
        pyr_named("moves", pyr_string(rules->moves)), pyr_named("start", pyr_string(rules->from)),
        pyr_named("solved", pyr_string(rules->solved)), pyr_named("omit", pyr_string(rules->omit)));
    return pyr_sql_update(self->store, "run", self->id, columns, error);
}

static pyr_status write_symmetries(pyr_writer *self, const char *taken_from, pyr_error *error) {
    const pyr_symmetries *symmetries = self->analysis->symmetries;
    const pyr_value count = symmetries->complete ? pyr_size(symmetries->count) : pyr_string(NULL);
    const pyr_value *columns =
        PYR_ARGS(pyr_named("symmetries", count),
                 pyr_named("fingerprint", pyr_size(self->analysis->fingerprint)),
                 pyr_named("taken_from", pyr_string(taken_from)));
    return pyr_sql_update(self->store, "run", self->id, columns, error);
}

/* The exact counts, and the bound that follows from them, if the group could be analysed. */
static pyr_status write_counts(pyr_writer *self, pyr_error *error) {
    const pyr_analysis *analysis = self->analysis;
    const char *counts[PYR_COUNT_KINDS] = {NULL};
    if (!analysis->counted)
        return PYR_OK;
    for (size_t i = 0; i < PYR_COUNT_KINDS; i++)
        PYR_TRY(pyr_keep_integer(&counts[i], &self->pool, pyr_count_of(&analysis->orbit.counts, i),
                                 error));
    const pyr_value *columns = PYR_ARGS(
        pyr_named("group_order", pyr_string(counts[0])),
        pyr_named("reachable", pyr_string(counts[1])), pyr_named("goals", pyr_string(counts[2])),
        pyr_named("classes", pyr_string(counts[3])), pyr_named("solvable", pyr_string(counts[4])));
    PYR_TRY(pyr_sql_update(self->store, "run", self->id, columns, error));
    pyr_stored_bound counting = {.method = PYR_BY_COUNTING};
    PYR_TRY(pyr_analysis_counting_bound(&counting.depth, analysis, error));
    return pyr_insert_bound(self->store, self->id, &counting, error);
}

static pyr_status insert_run(pyr_writer *self, pyr_error *error) {
    const pyr_rules *rules = &self->description.rules;
    const pyr_value *row = PYR_ARGS(
        pyr_named("definition", pyr_string(self->description.definition)),
        pyr_named("puzzle", pyr_string(rules->puzzle)), pyr_named("goal", pyr_string(rules->goal)),
        pyr_named("metric", pyr_string(rules->metric)),
        pyr_named("moves", pyr_string(rules->moves)), pyr_named("version", pyr_string(PYR_VERSION)),
        pyr_named("command", pyr_string(self->origin.command)));
    PYR_TRY(pyr_parts_withdraw(self->store, &self->claim, error));
    PYR_TRY(pyr_sql_insert(self->store, "INSERT INTO run", row, NULL, error));
    self->id = sqlite3_last_insert_rowid(self->store->db);
    PYR_TRY(write_problem(self, error));
    PYR_TRY(write_symmetries(self, NULL, error));
    PYR_TRY(write_counts(self, error));
    PYR_TRY(pyr_proofs_seal(self->store, self->id, error));
    const size_t goals = pyr_goal_classes(&self->analysis->problem->action);
    return insert_layer(self, 0, goals, goals, error);
}

pyr_status pyr_writer_enrol(pyr_writer *writer, const pyr_analysis *analysis,
                            const pyr_origin *origin, pyr_error *error) {
    const pyr_problem *problem = analysis->problem;
    writer->analysis = analysis;
    writer->origin = *origin;
    writer->clock = pyr_machine_seconds() - origin->seconds;
    PYR_TRY(pyr_description_init(&writer->description, problem, error));
    PYR_TRY(pyr_model_keep(&writer->model, &writer->pool, &problem->puzzle, error));
    pyr_store *store = writer->store;
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_store_begin(&transaction, store, error));
    PYR_TRY(pyr_schema_drop_orphans(store, error));
    PYR_TRY(pyr_run_id_defined_as(&writer->id, store, writer->description.definition, error));
    PYR_TRY(pyr_check_name_is_free(store, writer->name, writer->id, error));
    const bool is_new = writer->id == 0;
    if (is_new)
        PYR_TRY(insert_run(writer, error));
    else /* or a long search would find out only as it came to store its result */
        PYR_TRY(pyr_proofs_check(store, writer->id, error));
    const pyr_value *row = PYR_ARGS(pyr_named("name", pyr_string(writer->name)),
                                    pyr_named("run_id", pyr_int(writer->id)));
    PYR_TRY(pyr_sql_insert(store, "INSERT OR IGNORE INTO run_name", row, NULL, error));
    if (is_new)
        PYR_TRY(pyr_run_seal(store, writer->id, error));
    return pyr_commit(&transaction, error);
}

/* ---- A checkpoint ---- */

static pyr_status publish_layers(pyr_writer *self, const pyr_table *table, pyr_error *error) {
    const pyr_run *stored = &self->stored;
    uint64_t so_far = 0;
    for (size_t depth = 0; depth <= table->depth; depth++) {
        so_far += table->layers[depth];
        if (depth > stored->depth)
            PYR_TRY(insert_layer(self, depth, table->layers[depth], so_far, error));
        else if (stored->layers[depth] != table->layers[depth])
            return PYR_FAIL(error, PYR_DAMAGED,
                            "%s is damaged: run %s has %" PRIu64
                            " classes at depth %zu, and there are %" PRIu64,
                            self->store->path, stored->name, stored->layers[depth], depth,
                            table->layers[depth]);
    }
    const pyr_label seed = pyr_number_label(self->origin.seed);
    const pyr_value *columns =
        PYR_ARGS(pyr_named("depth_searched", pyr_size(PYR_MAX(stored->depth, table->depth))),
                 pyr_named("complete", pyr_int(stored->complete || table->complete)),
                 pyr_named("engine", pyr_string(self->origin.engine)),
                 pyr_named("seed", pyr_string(seed.text)),
                 pyr_named("command", pyr_string(self->origin.command)),
                 pyr_named("version", pyr_string(PYR_VERSION)));
    PYR_TRY(pyr_sql_update(self->store, "run", self->id, columns, error));
    const double before = self->clock;
    self->clock = pyr_machine_seconds();
    return pyr_sql_run(self->store, "UPDATE run SET seconds = seconds + ? WHERE id = ?",
                       PYR_ARGS(pyr_real(self->clock - before), pyr_int(self->id)), error);
}

/* Looking for a part to replace reads them all, so that is done only below *first_free. */
static pyr_status publish_draft(pyr_writer *self, const pyr_draft *draft, size_t *first_free,
                                pyr_error *error) {
    if (draft->number < *first_free)
        PYR_TRY(pyr_sql_run(
            self->store, "UPDATE part SET number = NULL WHERE owner = ? AND number = ?",
            PYR_ARGS(pyr_string(self->claim.owner.text), pyr_size(draft->number)), error));
    *first_free = PYR_MAX(*first_free, draft->number + 1);
    return pyr_sql_update(self->store, "part", draft->id,
                          PYR_ARGS(pyr_named("number", pyr_size(draft->number)),
                                   pyr_named("size", pyr_size(draft->size))),
                          error);
}

/* A draft past the table's last part belongs to a layer that was abandoned. */
static pyr_status publish_table(pyr_writer *self, const pyr_table *table, pyr_error *error) {
    PYR_TRY(pyr_sql_run(
        self->store, "UPDATE part SET number = NULL WHERE owner = ? AND number >= ?",
        PYR_ARGS(pyr_string(self->claim.owner.text), pyr_size(table->part_count)), error));
    size_t first_free = self->stored.table.part_count;
    for (size_t i = 0; i < self->drafter.drafts.count; i++) {
        const pyr_draft *draft = pyr_list_at(&self->drafter.drafts, i);
        if (draft->number < table->part_count)
            PYR_TRY(publish_draft(self, draft, &first_free, error));
    }
    pyr_text text = {0};
    const char *descriptor = NULL;
    pyr_descriptor_write(&text, &table->descriptor, table->depth, &self->analysis->codec);
    PYR_TRY(pyr_text_keep(&descriptor, &self->pool, &text, error));
    const pyr_value *columns =
        PYR_ARGS(pyr_named("table_depth", pyr_size(table->depth)),
                 pyr_named("encoding", pyr_string(pyr_encoding_name(table->descriptor.encoding))),
                 pyr_named("descriptor", pyr_string(descriptor)));
    PYR_TRY(pyr_sql_update(self->store, "run", self->id, columns, error));
    PYR_TRY(pyr_sql_run(self->store,
                        "UPDATE run SET table_bytes = (SELECT sum(size) FROM part"
                        " WHERE owner = ?2 AND number NOT NULL) WHERE id = ?1",
                        PYR_ARGS(pyr_int(self->id), pyr_string(self->claim.owner.text)), error));
    return write_problem(self, error);
}

/* Adds the counts up to symmetry that the table has and the stored run lacks. */
static pyr_status publish_symmetry(pyr_writer *self, const pyr_table *table, pyr_error *error) {
    const pyr_run *stored = &self->stored;
    PYR_TRY(write_symmetries(self, self->origin.taken_from, error));
    if (self->analysis->symmetries->count == 1 || table->up_to_symmetry == NULL)
        return PYR_OK;
    for (size_t depth = 0; depth <= table->depth; depth++) {
        const uint64_t count = table->up_to_symmetry[depth];
        const uint64_t known = depth <= stored->depth ? stored->up_to_symmetry[depth] : 0;
        if (count == 0 || count == known)
            continue;
        if (known != 0)
            return PYR_FAIL(error, PYR_DAMAGED,
                            "%s is damaged: run %s has %" PRIu64
                            " symmetry classes at depth %zu, and there are %" PRIu64,
                            self->store->path, stored->name, known, depth, count);
        PYR_TRY(pyr_sql_run(self->store,
                            "UPDATE layer SET up_to_symmetry = ? WHERE (run_id, depth) = (?, ?)",
                            PYR_ARGS(pyr_size(count), pyr_int(self->id), pyr_size(depth)), error));
    }
    return PYR_OK;
}

static pyr_status publish_all(pyr_writer *self, const pyr_checkpoint *checkpoint,
                              pyr_error *error) {
    const pyr_table *table = checkpoint->table;
    pyr_run *stored = &self->stored;
    PYR_TRY(pyr_run_defined_as(stored, self->store, self->description.definition, error));
    if (stored->id != self->id)
        return PYR_FAIL(error, PYR_IO, "the run was deleted from %s while it was being made",
                        self->store->path);
    PYR_TRY(publish_layers(self, table, error));
    if (checkpoint->tabled)
        PYR_TRY(publish_table(self, table, error));
    const bool has_solutions = stored->has_table && stored->table.depth == table->depth;
    const bool with_hardest = table->depth >= stored->depth && !has_solutions;
    PYR_TRY(pyr_proofs_check(self->store, self->id, error));
    if (stored->counts[0] == NULL) /* it may have been begun with less memory */
        PYR_TRY(write_counts(self, error));
    PYR_TRY(pyr_replace_positions(self->store, self->id, &checkpoint->instances->list, with_hardest,
                                  error));
    PYR_TRY(pyr_classify_positions(self->store, self->id, self->analysis->symmetries, error));
    PYR_TRY(pyr_proofs_seal(self->store, self->id, error));
    PYR_TRY(publish_symmetry(self, table, error));
    return pyr_run_seal(self->store, self->id, error);
}

/* In write-ahead mode a commit does not wait for the disk, and a power cut may take the latest ones
 * back. This one waits, which makes all the earlier ones safe too. EXTRA also syncs the folder,
 * where a commit is the removal of a journal. */
static pyr_status publish(void *context, const pyr_checkpoint *checkpoint, pyr_error *error) {
    pyr_writer *self = context;
    PYR_TRY(pyr_drafter_finish(&self->drafter, error));
    PYR_SCOPED(pyr_transaction) transaction = {0};
    PYR_TRY(pyr_sql_script(self->store, "PRAGMA synchronous = EXTRA", error));
    PYR_TRY(pyr_transaction_begin(&transaction, self->store, error));
    const pyr_status status = publish_all(self, checkpoint, error);
    pyr_run_clear(&self->stored);
    PYR_TRY(status);
    PYR_TRY(pyr_commit(&transaction, error));
    if (self->store->logging)
        PYR_TRY(pyr_sql_script(self->store, "PRAGMA synchronous = NORMAL", error));
    self->drafter.drafts.count = 0;
    return pyr_parts_discard(self->store, &self->claim, error);
}

static pyr_status append(void *context, size_t part, const void *bytes, size_t size,
                         pyr_error *error) {
    return pyr_drafter_append(&((pyr_writer *)context)->drafter, part, bytes, size, error);
}

/* A draft takes the place of the published part that has its number. */
static pyr_status read_back(void *context, const pyr_source **result, size_t count,
                            pyr_error *error) {
    pyr_writer *self = context;
    pyr_run *run = &self->read_back;
    pyr_source *parts = NULL;
    pyr_run_clear(run);
    PYR_TRY(pyr_drafter_finish(&self->drafter, error));
    PYR_TRY(pyr_run_defined_as(run, self->store, self->description.definition, error));
    PYR_TAKE(parts, &run->pool, count, error);
    for (size_t part = 0; part < PYR_MIN(count, run->table.part_count); part++)
        parts[part] = run->table.parts[part];
    for (size_t i = 0; i < self->drafter.drafts.count; i++) {
        const pyr_draft *draft = pyr_list_at(&self->drafter.drafts, i);
        if (draft->number < count)
            PYR_TRY(pyr_part_open(&parts[draft->number], &run->pool, self->store, draft->id,
                                  draft->size, error));
    }
    *result = parts;
    return PYR_OK;
}

pyr_sink pyr_writer_sink(pyr_writer *writer) {
    return (pyr_sink){.parts = {.append = append, .context = writer},
                      .publish = publish,
                      .read_back = read_back,
                      .context = writer};
}

void pyr_writer_close(pyr_writer *writer) {
    if (writer == NULL)
        return;
    pyr_error ignored; /* the next writer discards them too */
    if (writer->drafter.drafts.count > 0) {
        const double patience = pyr_store_set_patience(writer->store, 1);
        (void)pyr_parts_discard(writer->store, &writer->claim, &ignored);
        (void)pyr_store_set_patience(writer->store, patience);
    }
    pyr_run_clear(&writer->read_back);
    pyr_drafter_clear(&writer->drafter);
    pyr_claim_clear(&writer->claim);
    pyr_description_clear(&writer->description);
    pyr_pool_clear(&writer->pool);
}
