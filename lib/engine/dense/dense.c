/* One bit for each cell of the matrix says whether it has been seen. A cell is seen at the next
 * depth if some move takes it to a seen cell (reach.h). A step reads one snapshot of those bits and
 * writes another, a block of 256 rows at a time, so a thread writes only to its own block.
 *
 * Planes that do not fit in memory lie in scratch files, and only the rows in use are held. */
#include "engine/dense/dense.h"

#include <stdatomic.h>

#include "base/number.h"
#include "base/parallel.h"
#include "engine/dense/choice.h"
#include "engine/dense/cost.h"
#include "engine/dense/reach.h"

enum {
    MAX_CODE_PLANES = 32
};

static const double GRACE_SECONDS = 0.5;

/* The matrix at one depth. */
typedef struct snapshot {
    pyr_plane seen;
    uint16_t *newest; /* as in pyr_frontier */
} snapshot;

typedef struct dense {
    pyr_engine engine;
    pyr_matrix matrix;
    pyr_grid grid;
    size_t tiles; /* slices in a row */
    size_t blocks;
    size_t room_for_planes; /* how many more fit in memory */
    /* A ring, in which the oldest is overwritten. With two, that is the one before `now`. */
    snapshot ring[PYR_MAX_SNAPSHOTS];
    size_t ring_size;
    size_t now;
    pyr_plane codes[MAX_CODE_PLANES];
    pyr_source parts[PYR_MATRIX_PARTS + MAX_CODE_PLANES];
    size_t first_unflushed;
    uint32_t *schedule; /* the rows, block by block */
    uint32_t *totals;
    pyr_frontier front;
    pyr_reach_buffers *workers;
    uint64_t code; /* of the depth being found */
    atomic_uint_fast64_t gained;
    bool said_finishing;
    pyr_pool pool;
} dense;

static pyr_status open_plane(pyr_plane *plane, dense *self, pyr_error *error) {
    const char *folder = NULL;
    if (self->room_for_planes > 0)
        self->room_for_planes--;
    else
        folder = self->engine.setup.resources.scratch;
    return pyr_plane_open(plane, self->grid.rows, self->tiles, folder, error);
}

static const snapshot *snapshot_at(const dense *self, size_t ahead) {
    return &self->ring[(self->now + ahead) % self->ring_size];
}

static const snapshot *previous(const dense *self) {
    return snapshot_at(self, self->ring_size - 1);
}

static void include(pyr_slice *restrict into, const pyr_slice *restrict cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t word = 0; word < PYR_COUNT(into->word); word++)
            into[i].word[word] |= cells[i].word[word];
}

static pyr_status write_codes(const dense *self, const pyr_reach_buffers *worker, size_t row,
                              const pyr_slice *fresh, pyr_error *error) {
    for (size_t plane = 0; self->code >> plane != 0; plane++) {
        pyr_slice *bits = NULL;
        if ((self->code >> plane & 1) == 0)
            continue;
        PYR_TRY(pyr_plane_fetch(&bits, &self->codes[plane], row, worker->buffer, error));
        include(bits, fresh, self->tiles);
        PYR_TRY(pyr_plane_write_back(&self->codes[plane], row, bits, error));
    }
    return PYR_OK;
}

/* Writes a row of the next snapshot. `reached` is NULL if the row gains nothing, and then the old
 * row there will do unless it has changed since. */
static pyr_status advance_row(uint64_t *gained, dense *self, const pyr_reach_buffers *worker,
                              size_t row, pyr_slice *reached, pyr_error *error) {
    const snapshot *now = snapshot_at(self, 0);
    const snapshot *next = snapshot_at(self, 1);
    const bool stale =
        now->newest[row] > 0 || (self->ring_size > 2 && previous(self)->newest[row] > 0);
    uint64_t count = 0;
    if (reached != NULL || stale) {
        pyr_slice *seen = NULL;
        pyr_slice *after = pyr_plane_place(&next->seen, row, worker->buffer + self->tiles + 1);
        PYR_TRY(pyr_plane_fetch(&seen, &now->seen, row, worker->buffer, error));
        if (reached != NULL)
            count = self->front.kernel->merge(after, seen, reached, self->tiles);
        else
            memcpy(after, seen, self->tiles * sizeof *after);
        if (count > 0 || stale)
            PYR_TRY(pyr_plane_write_back(&next->seen, row, after, error));
    }
    next->newest[row] = (uint16_t)PYR_MIN(count, UINT16_MAX);
    self->totals[row] += (uint32_t)count;
    *gained += count;
    return count > 0 ? write_codes(self, worker, row, reached, error) : PYR_OK;
}

static void report(dense *self, size_t block) {
    const pyr_hooks *hooks = &self->engine.setup.resources.hooks;
    const pyr_progress progress = {.activity = "depth",
                                   .depth = self->engine.table.depth + 1,
                                   .fraction = (double)(block + 1) / (double)self->blocks,
                                   .done = (double)atomic_load(&self->gained)};
    if (hooks->report != NULL)
        hooks->report(hooks->context, &progress);
    if (self->engine.setup.tabled && !self->said_finishing && pyr_hooks_should_stop(hooks)) {
        pyr_hooks_notice(hooks, "stopping once depth %zu is finished and stored", progress.depth);
        self->said_finishing = true;
    }
}

static pyr_status advance_block(void *context, size_t thread, size_t block, pyr_error *error) {
    dense *self = context;
    const pyr_reach_buffers *worker = &self->workers[thread];
    const uint32_t *rows = self->schedule + block * PYR_LANES;
    const size_t count = PYR_MIN(PYR_LANES, self->grid.rows - block * PYR_LANES);
    pyr_reach *reach = self->grid.merged > 0 ? pyr_reach_by_cosets : pyr_reach_by_halves;
    uint64_t gained = 0;
    bool any = false;
    for (size_t i = 0; i < count && !any; i++)
        any = self->totals[rows[i]] < self->grid.panels * self->matrix.panel_columns;
    if (any)
        PYR_TRY(reach(&any, worker, &self->front, rows, count, error));
    for (size_t i = 0; i < count; i++)
        PYR_TRY(advance_row(&gained, self, worker, rows[i],
                            any ? worker->reached + i * self->tiles : NULL, error));
    atomic_fetch_add(&self->gained, gained);
    if (thread == 0)
        report(self, block);
    return PYR_OK;
}

static pyr_status ensure_codes(dense *self, size_t depth, pyr_error *error) {
    pyr_engine *engine = &self->engine;
    pyr_table *table = &engine->table;
    if (!engine->setup.tabled)
        return PYR_OK;
    for (size_t plane = table->part_count - PYR_MATRIX_PARTS;
         plane < pyr_code_planes(table->descriptor.encoding, depth); plane++) {
        PYR_TRY(open_plane(&self->codes[plane], self, error));
        self->parts[table->part_count++] = self->codes[plane].source;
    }
    self->code = pyr_depth_code(table->descriptor.encoding, depth);
    engine->unflushed = self->codes->source.size * (table->part_count - PYR_MATRIX_PARTS);
    return PYR_OK;
}

/* A step overwrites an earlier depth, so to abandon one loses all since the last checkpoint. With a
 * table that is work from which the run could carry on, and the step is finished to save it. */
static pyr_status step(pyr_engine *engine, uint64_t *size, bool kept, pyr_error *error) {
    dense *self = (dense *)engine;
    (void)kept;
    PYR_TRY(pyr_hooks_poll(&engine->setup.resources.hooks, NULL, error));
    PYR_TRY(ensure_codes(self, engine->table.depth + 1, error));
    atomic_store(&self->gained, 0);
    self->front.seen = &snapshot_at(self, 0)->seen;
    self->front.before = &previous(self)->seen;
    self->front.newest = snapshot_at(self, 0)->newest;
    pyr_grace grace = {.hooks = &engine->setup.resources.hooks, .seconds = GRACE_SECONDS};
    const pyr_hooks patient = pyr_hooks_with_grace(&grace);
    const pyr_tasks tasks = {.count = self->blocks,
                             .work = advance_block,
                             .context = self,
                             .hooks = engine->setup.tabled ? NULL : &patient};
    const pyr_status status = pyr_parallel(&tasks, engine->setup.resources.threads, error);
    engine->spoiled = status != PYR_OK;
    PYR_TRY(status);
    self->now++;
    *size = atomic_load(&self->gained);
    return PYR_OK;
}

/* A row in the last two snapshots. What only the first has is in the newest layer. */
static pyr_status fetch_pair(pyr_slice **rows, const dense *self, size_t row, pyr_error *error) {
    pyr_slice *buffer = self->workers->buffer;
    PYR_TRY(pyr_plane_fetch(&rows[0], &snapshot_at(self, 0)->seen, row, buffer, error));
    return pyr_plane_fetch(&rows[1], &previous(self)->seen, row, buffer + self->tiles + 1, error);
}

static uint64_t newest_cells(pyr_slice *const *rows, size_t word) {
    return rows[0][word / 4].word[word % 4] & ~rows[1][word / 4].word[word % 4];
}

static pyr_status list(pyr_engine *engine, const pyr_state_visitor *visitor, const pyr_hooks *hooks,
                       pyr_error *error) {
    const dense *self = (dense *)engine;
    pyr_colour colouring[PYR_MAX_POINTS];
    bool more = true;
    for (size_t row = 0; row < self->grid.rows; row++) {
        pyr_slice *pair[2];
        if (snapshot_at(self, 0)->newest[row] == 0)
            continue;
        PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        PYR_TRY(fetch_pair(pair, self, row, error));
        for (size_t word = 0; word < 4 * self->tiles; word++) {
            for (uint64_t cells = newest_cells(pair, word); cells != 0; cells &= cells - 1) {
                pyr_matrix_colouring(colouring, &self->matrix, row,
                                     64 * word + (size_t)__builtin_ctzll(cells));
                PYR_TRY(visitor->visit(visitor->context, &more, colouring, error));
                if (!more)
                    return PYR_OK;
            }
        }
    }
    return PYR_OK;
}

static pyr_status holds(pyr_engine *engine, bool *held, const pyr_colour *colouring,
                        pyr_error *error) {
    dense *self = (dense *)engine;
    pyr_cell cell;
    pyr_slice *pair[2];
    PYR_TRY(pyr_locate(&cell, &self->matrix.locator, colouring, error));
    *held = cell.row != PYR_NO_ROW && snapshot_at(self, 0)->newest[cell.row] > 0;
    if (!*held)
        return PYR_OK;
    const size_t column = cell.panel * self->grid.panel_cells + cell.place;
    PYR_TRY(fetch_pair(pair, self, cell.row, error));
    *held = newest_cells(pair, column / 64) >> column % 64 & 1;
    return PYR_OK;
}

static pyr_status flush(pyr_engine *engine, const pyr_hooks *hooks, pyr_error *error) {
    dense *self = (dense *)engine;
    for (size_t part = self->first_unflushed; part < engine->table.part_count; part++)
        PYR_TRY(pyr_table_send_part(&engine->setup.sink, &engine->table, part, hooks, error));
    self->first_unflushed = PYR_MATRIX_PARTS;
    return PYR_OK;
}

/* Sets a row of the first snapshot, all of which then counts as the newest layer. */
static pyr_status start_row(dense *self, size_t row, pyr_slice *cells, pyr_error *error) {
    const snapshot *now = snapshot_at(self, 0);
    pyr_slice *seen = pyr_plane_place(&now->seen, row, self->workers->buffer);
    self->totals[row] =
        (uint32_t)self->front.kernel->merge(seen, self->front.blank, cells, self->tiles);
    now->newest[row] = (uint16_t)PYR_MIN(self->totals[row], UINT16_MAX);
    return pyr_plane_write_back(&now->seen, row, seen, error);
}

static pyr_status restore_codes(const dense *self, const pyr_source *stored, const pyr_plane *codes,
                                pyr_error *error) {
    const size_t bytes = self->tiles * sizeof(pyr_slice);
    for (size_t row = 0; row < self->grid.rows; row++) {
        PYR_TRY(pyr_hooks_poll(&self->engine.setup.resources.hooks, NULL, error));
        pyr_slice *bits = pyr_plane_place(codes, row, self->workers->buffer);
        PYR_TRY(pyr_source_read(bits, stored, row * bytes, bytes, error));
        PYR_TRY(pyr_plane_write_back(codes, row, bits, error));
    }
    return PYR_OK;
}

static pyr_status restore(pyr_engine *engine, const pyr_table *table, pyr_error *error) {
    dense *self = (dense *)engine;
    PYR_TRY(pyr_matrix_check_stored(&self->matrix, table->parts, error));
    PYR_TRY(ensure_codes(self, table->depth, error));
    PYR_TRY(pyr_table_check_parts(table, error));
    const size_t planes = table->part_count - PYR_MATRIX_PARTS;
    for (size_t plane = 0; plane < planes; plane++)
        PYR_TRY(restore_codes(self, &table->parts[PYR_MATRIX_PARTS + plane], &self->codes[plane],
                              error));
    for (size_t row = 0; row < self->grid.rows; row++) {
        PYR_TRY(pyr_hooks_poll(&engine->setup.resources.hooks, NULL, error));
        pyr_slice *cells = memset(self->workers->reached, 0, self->tiles * sizeof *cells);
        for (size_t plane = 0; plane < planes; plane++) {
            pyr_slice *bits = NULL;
            PYR_TRY(pyr_plane_fetch(&bits, &self->codes[plane], row, self->workers->buffer, error));
            include(cells, bits, self->tiles);
        }
        PYR_TRY(start_row(self, row, cells, error));
    }
    self->first_unflushed = PYR_MATRIX_PARTS;
    return PYR_OK;
}

static void close_dense(pyr_engine *engine) {
    dense *self = (dense *)engine;
    for (size_t i = 0; i < PYR_MAX_SNAPSHOTS; i++)
        pyr_plane_close(&self->ring[i].seen);
    for (size_t i = 0; i < MAX_CODE_PLANES; i++)
        pyr_plane_close(&self->codes[i]);
    pyr_matrix_clear(&self->matrix);
    pyr_pool_clear(&self->pool);
}

static pyr_status allocate(dense *self, pyr_error *error) {
    const size_t threads = PYR_MIN(self->engine.setup.resources.threads, self->blocks);
    const size_t block_slices = PYR_LANES * self->tiles;
    uint32_t *row_offsets = NULL;
    pyr_slice *blank = NULL;
    PYR_TAKE(self->workers, &self->pool, threads, error);
    for (pyr_reach_buffers *worker = self->workers; worker < self->workers + threads; worker++) {
        PYR_TAKE(worker->columns, &self->pool, 2 * block_slices + PYR_PIECE_SCRATCH, error);
        PYR_TAKE(worker->buffer, &self->pool, PYR_BUFFER_ROWS * (self->tiles + 1), error);
        worker->reached = worker->columns + block_slices;
        worker->scratch = worker->reached + block_slices;
    }
    for (size_t i = 0; i < self->ring_size; i++) {
        PYR_TRY(open_plane(&self->ring[i].seen, self, error));
        PYR_TAKE(self->ring[i].newest, &self->pool, self->grid.rows, error);
    }
    PYR_TAKE(self->totals, &self->pool, self->grid.rows, error);
    PYR_TAKE(blank, &self->pool, self->tiles, error);
    PYR_TAKE(row_offsets, &self->pool, PYR_LANES, error);
    for (size_t i = 0; i < PYR_LANES; i++)
        row_offsets[i] = (uint32_t)(i * self->tiles);
    self->front = (pyr_frontier){.matrix = &self->matrix,
                                 .kernel = self->engine.setup.resources.kernel,
                                 .totals = self->totals,
                                 .blank = blank,
                                 .row_offsets = row_offsets};
    return PYR_OK;
}

/* Takes the rows orbit by orbit of all the base moves but the last. Where those orbits are small,
 * as they are when the last move is what makes the puzzle large, every other move then finds its
 * rows in the cache. Cosets have many short rows, and are best taken in order. */
static pyr_status make_schedule(dense *self, pyr_error *error) {
    const pyr_problem *problem = self->engine.setup.codec->problem;
    const size_t moves = self->grid.merged > 0 ? 0 : problem->move_count;
    size_t last = 0;
    bool *placed = NULL;
    for (size_t move = 0; move < moves; move++)
        last = PYR_MAX(last, problem->moves[move].base);
    PYR_TAKE(self->schedule, &self->pool, self->grid.rows, error);
    PYR_TAKE(placed, &self->pool, self->grid.rows, error);
    size_t count = 0;
    uint32_t unplaced = 0;
    for (size_t next = 0; next < self->grid.rows; next++) {
        if (next == count) { /* an orbit is finished, so start another */
            while (placed[unplaced])
                unplaced++;
            placed[unplaced] = true;
            self->schedule[count++] = unplaced;
        }
        for (size_t move = 0; move < moves; move++) {
            const uint32_t row = self->matrix.row_moves[self->schedule[next] * moves + move].to;
            if (problem->moves[move].base != last && !placed[row]) {
                placed[row] = true;
                self->schedule[count++] = row;
            }
        }
    }
    return PYR_OK;
}

static pyr_status open_dense(pyr_engine **engine, const pyr_engine_setup *setup, pyr_error *error) {
    const pyr_problem *problem = setup->codec->problem;
    pyr_pool pool = {0};
    dense *self = NULL;
    PYR_TAKE(self, &pool, 1, error);
    self->pool = pool;
    self->engine = (pyr_engine){
        .type = &pyr_dense_engine,
        .setup = *setup,
        .table = {.descriptor = {.encoding = pyr_matrix_encoding(problem), .split = setup->split},
                  .parts = self->parts,
                  .matrix = &self->matrix,
                  .part_count = PYR_MATRIX_PARTS}};
    *engine = &self->engine;
    PYR_TRY(pyr_matrix_init(&self->matrix, problem, &setup->split, &setup->resources, error));
    memcpy(self->parts, self->matrix.parts, sizeof self->matrix.parts);
    self->grid = self->matrix.locator.grid;
    self->tiles = self->grid.panels * self->grid.panel_cells / PYR_LANES;
    self->blocks = pyr_divide_up(self->grid.rows, PYR_LANES);
    self->ring_size = pyr_dense_snapshots(&setup->split);
    self->room_for_planes = pyr_dense_planes_in_memory(setup);
    PYR_TRY(allocate(self, error));
    PYR_TRY(make_schedule(self, error));
    PYR_TRY(ensure_codes(self, 0, error));
    self->workers->reached->word[0] = 1; /* the target is cell 0 */
    PYR_TRY(write_codes(self, self->workers, 0, self->workers->reached, error));
    PYR_TRY(start_row(self, 0, self->workers->reached, error));
    return pyr_engine_add_layers(*engine, &(uint64_t){1}, 1, error);
}

static bool can_resume(const pyr_table *stored) {
    return !pyr_table_has_keys(stored);
}

/* A stored table goes on with its own split, whichever would be chosen today. */
static pyr_status prepare(pyr_engine_setup *setup, pyr_analysis *analysis, const pyr_table *stored,
                          pyr_error *error) {
    const bool small_enough = analysis->total != UINT64_MAX;
    if (small_enough && stored != NULL)
        return pyr_table_measure_split(&setup->split, stored, analysis->problem, &analysis->orbit,
                                       error);
    if (small_enough && !analysis->has_split) {
        PYR_TRY(pyr_split_choose(&analysis->split, analysis->problem, &analysis->orbit, error));
        analysis->has_split = true;
    }
    setup->split = analysis->split;
    if (setup->split.kind == PYR_NO_SPLIT)
        return PYR_FAIL(error, PYR_LIMIT,
                        "the dense engine needs two sets of stickers that the moves keep apart, or "
                        "colours that appear only once, and under 2^31 rows; try --engine sparse");
    return PYR_OK;
}

const pyr_engine_type pyr_dense_engine = {.name = "dense",
                                          .prepare = prepare,
                                          .cost = pyr_dense_cost,
                                          .can_resume = can_resume,
                                          .open = open_dense,
                                          .restore = restore,
                                          .step = step,
                                          .flush = flush,
                                          .close = close_dense,
                                          .holds = holds,
                                          .list = list};
