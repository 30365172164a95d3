#include "search/table/audit.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "base/number.h"
#include "base/parallel.h"
#include "puzzle/colouring.h"
#include "search/matrix/build.h"
#include "search/table/resident.h"

static pyr_status blame(const pyr_problem *problem, const pyr_colour *state, const char *fault,
                        pyr_error *error) {
    PYR_SCOPED(pyr_text) text = {0};
    pyr_colouring_write(&text, &problem->puzzle, state);
    pyr_error_set(error, "the table is damaged: %.400s %s", pyr_text_string(&text), fault);
    return PYR_DAMAGED;
}

/* `nearest` is the least depth of a neighbour. Either may be PYR_NO_DEPTH. */
static pyr_status check_depth(const pyr_table *table, const pyr_problem *problem,
                              const pyr_colour *state, size_t depth, size_t nearest,
                              pyr_error *error) {
    size_t expected = PYR_NO_DEPTH;
    if (pyr_problem_is_solved_by(problem, state, NULL, 0))
        expected = 0;
    else if (nearest < table->depth)
        expected = nearest + 1;
    if (depth != expected)
        return blame(problem, state, "is not one layer above its nearest neighbour", error);
    return PYR_OK;
}

static pyr_status check_state(pyr_reader *reader, const pyr_colour *state, pyr_error *error) {
    const pyr_problem *problem = reader->codec->problem;
    size_t depth = 0;
    size_t nearest = PYR_NO_DEPTH;
    for (size_t move = 0; move < problem->move_count; move++) {
        pyr_colour next[PYR_MAX_POINTS];
        pyr_pull(next, state, problem->moves[move].toward, problem->stickers);
        PYR_TRY(pyr_reader_depth(&depth, reader, next, 0, error));
        nearest = PYR_MIN(nearest, depth);
    }
    PYR_TRY(pyr_reader_depth(&depth, reader, state, 0, error));
    if (depth == PYR_NO_DEPTH && reader->table->complete)
        return blame(problem, state, "is missing", error);
    return check_depth(reader->table, problem, state, depth, nearest, error);
}

pyr_status pyr_audit_sample(pyr_reader *reader, const pyr_orbit *orbit, size_t samples,
                            uint64_t seed, const pyr_hooks *hooks, pyr_error *error) {
    const pyr_problem *problem = reader->codec->problem;
    pyr_random random = pyr_random_stream(seed, 0);
    for (size_t i = 0; i < samples; i++) {
        const pyr_progress progress = {.activity = "checking states",
                                       .fraction = (double)i / (double)samples};
        pyr_colour state[PYR_MAX_POINTS];
        PYR_TRY(pyr_hooks_poll(hooks, &progress, error));
        pyr_problem_random_walk(state, problem, i / 2 % (reader->table->depth + 2), &random);
        if (i % 2 == 1 && reader->table->complete && orbit != NULL)
            pyr_problem_random_state(state, problem, orbit, &random);
        PYR_TRY(check_state(reader, state, error));
    }
    return PYR_OK;
}

typedef struct audit {
    const pyr_table *table;
    const pyr_codec *codec;
    const pyr_orbit *orbit;
    const pyr_resources *resources;
    size_t depth; /* being checked */
    atomic_uint_fast64_t found;
    pyr_map depths; /* of a table of keys: key -> 1 + depth */
    /* The rest is for a matrix. */
    pyr_resident resident;
    pyr_matrix own_matrix; /* if the table is not numbered as it would be today */
    const pyr_matrix *matrix;
    pyr_reader *readers; /* by thread */
    pyr_exit *exits;     /* by thread, for the links of a row */
    uint64_t *settled; /* a plane of the cells settled before this depth, and one of those by it */
    pyr_pool pool;
} audit;

static pyr_status check_size(audit *self, pyr_error *error) {
    const uint64_t found = atomic_exchange(&self->found, 0);
    if (found != self->table->layers[self->depth])
        return PYR_FAIL(error, PYR_DAMAGED,
                        "the table is damaged: it has %" PRIu64
                        " classes at depth %zu, not %" PRIu64,
                        found, self->depth, self->table->layers[self->depth]);
    return pyr_hooks_poll(&self->resources->hooks, NULL, error);
}

static pyr_status require_memory(const audit *self, double bytes, pyr_error *error) {
    if (bytes + PYR_RESERVED_MEMORY > (double)self->resources->memory)
        return PYR_FAIL(error, PYR_LIMIT,
                        "checking every state takes %s of memory; check a sample instead",
                        pyr_size_label(pyr_round_size_up(bytes + PYR_RESERVED_MEMORY)).text);
    return PYR_OK;
}

static size_t depth_in(const audit *self, const pyr_colour *state) {
    uint64_t key[PYR_MAX_KEY_WORDS];
    if (!pyr_key_of_representative(key, self->codec, self->table->descriptor.symmetries, state))
        return PYR_NO_DEPTH;
    return pyr_map_get(&self->depths, key) - 1;
}

/* Counts the classes that a key stands for. */
static pyr_status weigh_key(audit *self, const uint64_t *key, pyr_error *error) {
    const pyr_symmetries *symmetries = self->table->descriptor.symmetries;
    pyr_colour state[PYR_MAX_POINTS];
    uint64_t least[PYR_MAX_KEY_WORDS];
    if (symmetries == NULL) {
        atomic_fetch_add(&self->found, 1);
        return PYR_OK;
    }
    pyr_key_decode(state, self->codec, key);
    if (!pyr_key_of_representative(least, self->codec, symmetries, state) ||
        pyr_record_compare(least, key, 1 + self->codec->words) != 0)
        return blame(self->codec->problem, state, "is not the least of its images", error);
    atomic_fetch_add(&self->found, symmetries->count / pyr_stabiliser_order(symmetries, state));
    return PYR_OK;
}

static pyr_status note_keys(void *context, uint64_t top, const uint64_t *records, size_t count,
                            pyr_error *error) {
    audit *self = context;
    const size_t words = self->codec->words;
    uint64_t key[PYR_MAX_KEY_WORDS];
    key[0] = top;
    for (size_t i = 0; i < count; i++) {
        memcpy(key + 1, records + i * words, words * sizeof *key);
        if (pyr_map_get(&self->depths, key) == 0)
            PYR_TRY(weigh_key(self, key, error));
        PYR_TRY(pyr_map_put(&self->depths, key, 1 + self->depth, error));
    }
    return pyr_hooks_poll(&self->resources->hooks, NULL, error);
}

static pyr_status check_slots(void *context, size_t thread, size_t task, pyr_error *error) {
    const audit *self = context;
    const pyr_problem *problem = self->codec->problem;
    (void)thread;
    for (size_t i = task * PYR_LANES; i < PYR_MIN((task + 1) * PYR_LANES, self->depths.capacity);
         i++) {
        const uint64_t *slot = self->depths.slots + i * (self->depths.words + 1);
        pyr_colour state[PYR_MAX_POINTS];
        pyr_colour next[PYR_MAX_POINTS];
        size_t nearest = PYR_NO_DEPTH;
        if (slot[0] == 0)
            continue;
        pyr_key_decode(state, self->codec, slot + 1);
        for (size_t move = 0; move < problem->move_count; move++) {
            pyr_pull(next, state, problem->moves[move].toward, problem->stickers);
            const size_t depth = depth_in(self, next);
            nearest = PYR_MIN(nearest, depth);
            pyr_pull(next, state, problem->moves[move].away, problem->stickers);
            if (slot[0] <= self->table->depth && depth_in(self, next) == PYR_NO_DEPTH)
                return blame(problem, next, "is missing", error);
        }
        PYR_TRY(check_depth(self->table, problem, state, slot[0] - 1, nearest, error));
    }
    return PYR_OK;
}

static pyr_status note_layer(audit *self, pyr_keyset_buffers *buffers, pyr_error *error) {
    const size_t earlier = self->depths.count;
    pyr_keyset keys;
    PYR_TRY(pyr_table_layer(&keys, self->codec, self->table, self->depth, error));
    for (pyr_prefix piece = {.bits = pyr_keyset_task_bits(&keys)}; piece.number >> piece.bits == 0;
         piece.number++)
        PYR_TRY(pyr_keyset_scan(
            &keys, piece, &(pyr_key_visitor){.visit = note_keys, .context = self}, buffers, error));
    PYR_TRY(check_size(self, error));
    if (self->depths.count - earlier != pyr_table_entries(self->table)[self->depth])
        return PYR_FAIL(error, PYR_DAMAGED,
                        "the table is damaged: depth %zu has another number of representatives",
                        self->depth);
    return PYR_OK;
}

static pyr_status audit_keys(audit *self, pyr_error *error) {
    uint64_t states = 0;
    for (size_t depth = 0; depth <= self->table->depth; depth++)
        states += pyr_table_entries(self->table)[depth];
    PYR_TRY(require_memory(self, (double)pyr_map_bytes(self->depths.words, states), error));
    PYR_TRY(pyr_map_reserve(&self->depths, states, error));
    for (; self->depth <= self->table->depth; self->depth++) {
        PYR_SCOPED(pyr_keyset_buffers) buffers = pyr_keyset_buffers_empty();
        PYR_TRY(note_layer(self, &buffers, error));
    }
    return pyr_parallel(&(pyr_tasks){.count = pyr_divide_up(self->depths.capacity, PYR_LANES),
                                     .work = check_slots,
                                     .context = self,
                                     .hooks = &self->resources->hooks,
                                     .activity = "checking states"},
                        self->resources->threads, error);
}

static bool is_settled(const audit *self, uint64_t row_start, uint32_t column) {
    return self->settled[row_start + column / 64] >> column % 64 & 1;
}

/* Each exit has the start of its far row in place of the numeral. */
static bool is_due(const audit *self, const pyr_cell *cell, const pyr_exit *exits, size_t count) {
    if (self->depth == 0)
        return pyr_is_goal_cell(self->matrix, cell);
    for (const pyr_exit *far = exits; far < exits + count; far++) {
        uint32_t column = 0;
        if (pyr_pass_through(&column, pyr_list_at(&self->matrix->passages, far->passage),
                             cell->column) &&
            is_settled(self, far->to, column))
            return true;
    }
    return false;
}

static pyr_status check_code(const audit *self, pyr_reader *reader, const pyr_cell *cell,
                             uint64_t expected, pyr_error *error) {
    pyr_node node;
    uint64_t code = 0;
    node.cell = *cell;
    if (reader->table->matrix == NULL)
        pyr_matrix_colouring(node.colouring, self->matrix, cell);
    PYR_TRY(pyr_reader_code(&code, reader, &node, error));
    if (code == expected)
        return PYR_OK;
    pyr_matrix_colouring(node.colouring, self->matrix, cell);
    return blame(self->codec->problem, node.colouring,
                 "is not one layer above its nearest neighbour", error);
}

/* A residue does not give a depth, so the cells are settled one depth after another: a cell that
 * has a settled neighbour must bear this depth's code. Past the last depth, the rest must bear
 * none. */
static pyr_status settle_row(void *context, size_t thread, size_t row, pyr_error *error) {
    audit *self = context;
    const pyr_matrix *matrix = self->matrix;
    const bool is_past = self->depth > self->table->depth;
    const uint64_t code =
        is_past ? 0 : pyr_depth_code(self->table->descriptor.encoding, self->depth);
    pyr_cell cell = {
        .numeral = pyr_numeral_at(matrix, row), .row = row, .band = pyr_band_of(matrix, row)};
    const pyr_band_columns *columns = pyr_columns_of(matrix, cell.band);
    const uint64_t start = pyr_word_of_row(matrix, row);
    uint64_t *words = self->settled + matrix->words + start;
    pyr_exit *exits = self->exits + thread * matrix->most_links;
    const size_t count = pyr_list_exits(exits, matrix, row, NULL);
    for (size_t i = 0; i < count; i++)
        exits[i].to = pyr_word_of_row(matrix, pyr_row_of(matrix, exits[i].to));
    uint64_t found = 0;
    for (; cell.column < 64 * pyr_band_at(matrix, cell.band)->words; cell.column++) {
        const uint64_t bit = (uint64_t)1 << cell.column % 64;
        if ((columns->full[cell.column / 64] & bit) == 0 || is_settled(self, start, cell.column) ||
            (!is_past && !is_due(self, &cell, exits, count)))
            continue;
        PYR_TRY(check_code(self, &self->readers[thread], &cell, code, error));
        words[cell.column / 64] |= bit;
        found += columns->colourings;
    }
    atomic_fetch_add(&self->found, found);
    return PYR_OK;
}

static pyr_status load_matrix(audit *self, pyr_error *error) {
    const pyr_problem *problem = self->codec->problem;
    const pyr_resources *resources = self->resources;
    pyr_table table = *self->table;
    pyr_matrix_size size;
    if (self->orbit == NULL)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: these rules have no matrix");
    table.descriptor.layout.is_early = false;
    PYR_TRY(pyr_table_measure(&size, &table, problem, self->orbit, error));
    const double bytes = (double)pyr_table_bytes(&table) + size.bytes;
    PYR_TRY(require_memory(self, bytes + 2 * size.words * sizeof(uint64_t), error));
    PYR_TRY(pyr_resident_load(&self->resident, self->table, problem, self->orbit, resources->memory,
                              resources, error));
    self->matrix = self->resident.table.matrix;
    if (self->matrix != NULL)
        return PYR_OK;
    pyr_matrix_clear(&self->resident.matrix);
    self->matrix = &self->own_matrix;
    return pyr_matrix_init(&self->own_matrix, problem, &table.descriptor.layout, &size, resources,
                           error);
}

static pyr_status audit_matrix(audit *self, pyr_error *error) {
    PYR_TRY(load_matrix(self, error));
    const pyr_matrix *matrix = self->matrix;
    PYR_TAKE(self->settled, &self->pool, 2 * matrix->words, error);
    PYR_TAKE(self->exits, &self->pool, self->resources->threads * matrix->most_links, error);
    PYR_TAKE(self->readers, &self->pool, self->resources->threads, error);
    for (size_t thread = 0; thread < self->resources->threads; thread++)
        PYR_TRY(pyr_reader_init(&self->readers[thread], self->codec, &self->resident.table, error));
    for (; self->depth <= self->table->depth + 1; self->depth++) {
        PYR_TRY(pyr_parallel(&(pyr_tasks){.count = matrix->rows,
                                          .work = settle_row,
                                          .context = self,
                                          .hooks = &self->resources->hooks,
                                          .activity = "checking states"},
                             self->resources->threads, error));
        self->found = self->found / matrix->class_size;
        if (self->depth <= self->table->depth)
            PYR_TRY(check_size(self, error));
        memcpy(self->settled, self->settled + matrix->words, matrix->words * sizeof *self->settled);
    }
    return PYR_OK;
}

pyr_status pyr_audit_all(const pyr_table *table, const pyr_codec *codec, const pyr_orbit *orbit,
                         const pyr_resources *resources, pyr_error *error) {
    audit self = {.table = table,
                  .codec = codec,
                  .orbit = orbit,
                  .resources = resources,
                  .depths = pyr_map_of(1 + codec->words)};
    const pyr_status status =
        pyr_table_has_keys(table) ? audit_keys(&self, error) : audit_matrix(&self, error);
    pyr_map_clear(&self.depths);
    for (size_t thread = 0; self.readers != NULL && thread < resources->threads; thread++)
        pyr_reader_clear(&self.readers[thread]);
    pyr_matrix_clear(&self.own_matrix);
    pyr_resident_clear(&self.resident);
    pyr_pool_clear(&self.pool);
    return status;
}
