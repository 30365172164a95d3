/* One bit for each cell of the matrix says whether it has been seen. A cell is seen at the next
 * depth if some move takes it to a seen cell, so a block of 256 rows is advanced like this: for
 * each move, gather the rows that these rows go to, transpose them so that a column is one slice,
 * and OR each slice into the column that it came from; then transpose back.
 *
 * There is no work for a single state, and a thread writes only to its own block. Pulling from all
 * that is seen, rather than from the last layer, leaves just two bit matrices to keep. */
#include "search/dense.h"

#include "base/number.h"
#include "base/parallel.h"
#include "search/matrix.h"

enum {
    MAX_PLANES = 32
};

static const double SECONDS_PER_CELL_MOVE = 1.2e-11;
static const double SECONDS_PER_LISTED_MOVE = 5e-8;

typedef struct worker {
    pyr_slice *columns; /* the block's reached cells, a slice for each column */
    pyr_slice *rows;    /* the same, row by row */
    pyr_slice *scratch;

} worker;

/* The matrix at one depth. */
typedef struct snapshot {
    pyr_slice *seen;
    bool *changed; /* by row: it has cells at exactly that depth */
} snapshot;

typedef struct dense {
    pyr_engine engine;
    pyr_matrix matrix;
    pyr_grid grid;
    size_t segment_tiles; /* slices in a segment of a row */
    size_t row_tiles;
    size_t blocks;
    snapshot now;
    snapshot other; /* the depth before, until a step makes it the depth after */
    pyr_slice *planes[MAX_PLANES];
    pyr_source parts[PYR_MATRIX_PARTS + MAX_PLANES];
    size_t first_unflushed;
    uint32_t *schedule; /* the rows, block by block */
    uint64_t *block_seen;
    pyr_slice *blank;      /* a row with nothing seen */
    uint32_t *row_offsets; /* of each row of a block, in slices */
    worker *workers;
    uint64_t code; /* of the depth being found */
    atomic_uint_fast64_t gained;
    pyr_pool pool;
} dense;

pyr_encoding pyr_dense_encoding(const pyr_problem *problem) {
    return pyr_problem_one_way_moves(problem) <= 1 ? PYR_MATRIX_MOD3 : PYR_MATRIX_DEPTH;
}

static size_t planes_for(pyr_encoding encoding, size_t depth) {
    return encoding == PYR_MATRIX_MOD3 ? 2 : pyr_bits_for(pyr_depth_code(encoding, depth) + 1);
}

pyr_cost pyr_dense_cost(const pyr_setup *setup, const pyr_split *split, size_t depth) {
    const pyr_problem *problem = setup->codec->problem;
    const double columns = pyr_split_row_cells(split);
    const double plane = split->rows * columns / 8;
    const double planes =
        setup->tabled ? (double)planes_for(pyr_dense_encoding(problem), depth) : 0;
    const double each_thread = (2 * columns + PYR_PIECE_SCRATCH) * sizeof(pyr_slice);
    return (pyr_cost){
        .memory = PYR_RESERVED_MEMORY + pyr_matrix_bytes(problem, split) + (2 + planes) * plane +
                  (double)setup->means.threads * each_thread,
        .table = setup->tabled ? planes * plane + pyr_matrix_part_bytes(problem, split) : 0,
        .seconds = (double)problem->move_count *
                   (SECONDS_PER_CELL_MOVE * 8 * plane * (double)depth +
                    SECONDS_PER_LISTED_MOVE * (split->rows + split->segment_columns))};
}

static size_t plane_slices(const dense *self) {
    return self->grid.rows * self->row_tiles;
}

static size_t rows_in_block(const dense *self, size_t block) {
    return PYR_MIN(PYR_LANES, self->grid.rows - block * PYR_LANES);
}

static size_t row_at(const dense *self, size_t block, size_t index) {
    return self->schedule[block * PYR_LANES + index];
}

/* The rows that a move takes a block to. One that did not change has nothing new to give. */
typedef struct gathering {
    size_t move;
    const pyr_slice *rows[PYR_LANES];
    const uint16_t *segments[PYR_LANES];
} gathering;

static bool gather(gathering *sources, const dense *self, size_t block, size_t move) {
    const size_t moves = self->engine.setup.codec->problem->move_count;
    const size_t count = rows_in_block(self, block);

    bool any = false;
    sources->move = move;
    for (size_t i = 0; i < PYR_LANES; i++) {
        const pyr_link link = i < count
                                  ? self->matrix.row_moves[row_at(self, block, i) * moves + move]
                                  : (pyr_link){0};
        const bool changed = i < count && self->now.changed[link.to];
        sources->rows[i] = changed ? self->now.seen + link.to * self->row_tiles : self->blank;
        sources->segments[i] = self->matrix.products + link.renaming * self->grid.segments;
        any |= changed;
    }
    return any;
}

/* Gathers for the first move from `move` on that has anything to give. */
static bool gather_next(gathering *sources, const dense *self, size_t block, size_t move) {
    for (; move < self->engine.setup.codec->problem->move_count; move++)
        if (gather(sources, self, block, move))
            return true;
    return false;
}

static pyr_lookahead look_ahead_to(const dense *self, const pyr_slice *const *rows, size_t count) {
    const size_t bytes = self->row_tiles * sizeof(pyr_slice);
    return (pyr_lookahead){.rows = rows, .count = count, .row_bytes = bytes, .fetched = bytes};
}

static void pull(const worker *hand, const dense *self, const gathering *sources,
                 pyr_lookahead ahead) {
    const uint32_t *origins =
        self->matrix.column_origins + sources->move * self->row_tiles * PYR_LANES;
    const size_t tiles = self->segment_tiles;
    for (size_t segment = 0; segment < self->grid.segments; segment++) {
        for (size_t tile = 0; tile < tiles; tile += PYR_PIECE) {
            pyr_band band;
            band.tiles = PYR_MIN(PYR_PIECE, tiles - tile);
            for (size_t i = 0; i < PYR_LANES; i++)
                band.rows[i] = sources->rows[i] + sources->segments[i][segment] * tiles + tile;
            self->engine.setup.means.kernel->transpose_or(
                hand->columns, origins + (segment * tiles + tile) * PYR_LANES, &band, &ahead,
                hand->scratch);
        }
    }
}

/* Transposes hand->columns into hand->rows, and fetches the block's own rows for the merge. */
static void turn_back(const worker *hand, const dense *self, size_t block) {
    const pyr_slice *own[PYR_LANES];
    for (size_t i = 0; i < rows_in_block(self, block); i++)
        own[i] = self->now.seen + row_at(self, block, i) * self->row_tiles;
    pyr_lookahead ahead = look_ahead_to(self, own, rows_in_block(self, block));
    memset(hand->rows, 0, PYR_LANES * self->row_tiles * sizeof *hand->rows);
    pyr_band band = {.tiles = 1};
    for (size_t tile = 0; tile < self->row_tiles; tile++) {
        for (size_t i = 0; i < PYR_LANES; i++)
            band.rows[i] = hand->columns + tile * PYR_LANES + i;
        self->engine.setup.means.kernel->transpose_or(hand->rows + tile, self->row_offsets, &band,
                                                      &ahead, hand->scratch);
    }
}

/* Leaves the cells that reach a seen cell in hand->rows. False if there can be no new ones. */
static bool reach(const worker *hand, const dense *self, size_t block) {
    const size_t cells =
        rows_in_block(self, block) * self->grid.segments * self->matrix.segment_columns;
    gathering sources[2];
    if (self->block_seen[block] == cells || !gather_next(&sources[0], self, block, 0))
        return false;
    memset(hand->columns, 0, PYR_LANES * self->row_tiles * sizeof *hand->columns);
    for (size_t turn = 0, more = 1; more; turn ^= 1) {
        gathering *next = &sources[turn ^ 1];
        more = gather_next(next, self, block, sources[turn].move + 1);
        pull(hand, self, &sources[turn], look_ahead_to(self, next->rows, more ? PYR_LANES : 0));
    }
    turn_back(hand, self, block);
    return true;
}

static void include(pyr_slice *restrict into, const pyr_slice *restrict cells, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t word = 0; word < PYR_COUNT(into->word); word++)
            into[i].word[word] |= cells[i].word[word];
}

static pyr_status advance_block(void *context, size_t thread, size_t block, pyr_error *error) {
    dense *self = context;
    const pyr_means *means = &self->engine.setup.means;
    const worker *hand = &self->workers[thread];
    const bool reached = reach(hand, self, block);
    uint64_t gained = 0;
    for (size_t i = 0; i < rows_in_block(self, block); i++) {
        const size_t row = row_at(self, block, i);
        const size_t at = row * self->row_tiles;
        pyr_slice *fresh = hand->rows + self->row_offsets[i];
        uint64_t count = 0;
        if (reached)
            count = means->kernel->merge(self->other.seen + at, self->now.seen + at, fresh,
                                         self->row_tiles);
        else if (self->now.changed[row])
            memcpy(self->other.seen + at, self->now.seen + at, self->row_tiles * sizeof *fresh);
        for (size_t plane = 0; count > 0 && self->code >> plane != 0; plane++)
            if (self->code >> plane & 1)
                include(self->planes[plane] + at, fresh, self->row_tiles);
        self->other.changed[row] = count > 0;
        gained += count;
    }
    self->block_seen[block] += gained;
    atomic_fetch_add(&self->gained, gained);
    if (thread == 0 && means->watch.report != NULL) {
        const double fraction = (double)(block + 1) / (double)self->blocks;
        const pyr_progress progress = {self->engine.table.depth + 1, fraction,
                                       (double)atomic_load(&self->gained)};
        means->watch.report(means->watch.context, &progress);
    }
    (void)error;
    return PYR_OK;
}

static pyr_status ensure_planes(dense *self, size_t depth, pyr_error *error) {
    pyr_engine *engine = &self->engine;
    pyr_table *table = &engine->table;
    const size_t bytes = plane_slices(self) * sizeof(pyr_slice);
    if (!engine->setup.tabled)
        return PYR_OK;
    for (size_t plane = table->part_count - PYR_MATRIX_PARTS;
         plane < planes_for(table->encoding, depth); plane++) {
        PYR_TAKE(self->planes[plane], &self->pool, plane_slices(self), error);
        self->parts[table->part_count++] = pyr_source_on(self->planes[plane], bytes);
    }
    self->code = pyr_depth_code(table->encoding, depth);
    engine->unflushed = bytes * (table->part_count - PYR_MATRIX_PARTS);
    return PYR_OK;
}

/* A step overwrites the depth before, so once begun it is finished. */
static pyr_status step(pyr_engine *engine, uint64_t *size, bool kept, pyr_error *error) {
    dense *self = (dense *)engine;
    (void)kept;
    PYR_TRY(pyr_watch_poll(&engine->setup.means.watch, NULL, error));
    PYR_TRY(ensure_planes(self, engine->table.depth + 1, error));
    atomic_store(&self->gained, 0);
    PYR_TRY(pyr_parallel(&(pyr_tasks){self->blocks, advance_block, NULL, self},
                         engine->setup.means.threads, error));
    const snapshot before = self->now;
    self->now = self->other;
    self->other = before;
    *size = atomic_load(&self->gained);
    return PYR_OK;
}

static uint64_t newest_cells(const dense *self, uint64_t word) {
    return self->now.seen[word / 4].word[word % 4] & ~self->other.seen[word / 4].word[word % 4];
}

static pyr_status pick(pyr_engine *engine, pyr_picker *picker, pyr_error *error) {
    const dense *self = (dense *)engine;
    const size_t row_words = 4 * self->row_tiles;
    pyr_colour colouring[PYR_MAX_POINTS];
    uint64_t key[PYR_MAX_KEY_WORDS];
    for (size_t row = 0; row < self->grid.rows; row++) {
        for (size_t word = 0; self->now.changed[row] && word < row_words; word++) {
            for (uint64_t cells = newest_cells(self, row * row_words + word); cells != 0;
                 cells &= cells - 1) {
                pyr_matrix_colouring(colouring, &self->matrix, row,
                                     64 * word + (size_t)__builtin_ctzll(cells));
                (void)pyr_key_encode(key, engine->setup.codec, colouring);
                PYR_TRY(pyr_picker_offer(picker, key[0], key + 1, error));
            }
        }
    }
    return PYR_OK;
}

static pyr_status holds(pyr_engine *engine, bool *held, const pyr_colour *colouring,
                        pyr_error *error) {
    dense *self = (dense *)engine;
    pyr_cell cell;
    PYR_TRY(pyr_locate(&cell, &self->matrix.locator, colouring, error));
    const uint64_t number = pyr_cell_number(&self->grid, cell);
    *held = cell.row != PYR_NO_ROW && (newest_cells(self, number / 64) >> number % 64 & 1);
    return PYR_OK;
}

static pyr_status flush(pyr_engine *engine, pyr_error *error) {
    dense *self = (dense *)engine;
    const pyr_part_sink *sink = &engine->setup.sink;
    for (size_t part = self->first_unflushed; part < engine->table.part_count; part++)
        PYR_TRY(sink->append(sink->context, part, self->parts[part].data, self->parts[part].size,
                             error));
    self->first_unflushed = PYR_MATRIX_PARTS;
    return PYR_OK;
}

static pyr_status check_same_part(const pyr_source *stored, const pyr_source *own,
                                  pyr_error *error) {
    uint8_t bytes[4096];
    bool same = stored->size == own->size;
    for (uint64_t offset = 0; same && offset < own->size; offset += sizeof bytes) {
        const size_t size = PYR_MIN(sizeof bytes, own->size - offset);
        PYR_TRY(pyr_source_read(bytes, stored, offset, size, error));
        same = memcmp(bytes, (const uint8_t *)own->data + offset, size) == 0;
    }
    return same ? PYR_OK
                : PYR_FAIL(error, PYR_DAMAGED, "the stored table numbers its states differently");
}

static pyr_status restore(pyr_engine *engine, const pyr_table *table, pyr_error *error) {
    dense *self = (dense *)engine;
    for (size_t part = 0; part < PYR_MATRIX_PARTS; part++)
        PYR_TRY(check_same_part(&table->parts[part], &self->parts[part], error));
    PYR_TRY(ensure_planes(self, table->depth, error));
    if (table->part_count != engine->table.part_count)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: a part is missing");
    for (size_t part = PYR_MATRIX_PARTS; part < table->part_count; part++) {
        pyr_slice *plane = self->planes[part - PYR_MATRIX_PARTS];
        PYR_TRY(pyr_source_read(plane, &table->parts[part], 0, self->parts[part].size, error));
        include(self->now.seen, plane, plane_slices(self));
    }
    self->block_seen[0] = 0;
    for (size_t i = 0; i < self->grid.rows; i++) {
        const size_t row = self->schedule[i];
        pyr_slice *copy = self->workers->rows;
        memcpy(copy, self->now.seen + row * self->row_tiles, self->row_tiles * sizeof *copy);
        self->block_seen[i / PYR_LANES] += engine->setup.means.kernel->merge(
            self->other.seen + row * self->row_tiles, self->blank, copy, self->row_tiles);
        self->now.changed[row] = true;
    }
    self->first_unflushed = PYR_MATRIX_PARTS;
    return PYR_OK;
}

static void close_dense(pyr_engine *engine) {
    dense *self = (dense *)engine;
    pyr_matrix_clear(&self->matrix);
    pyr_pool_clear(&self->pool);
}

static pyr_status take_snapshot(snapshot *fresh, dense *self, pyr_error *error) {
    PYR_TAKE(fresh->seen, &self->pool, plane_slices(self), error);
    PYR_TAKE(fresh->changed, &self->pool, self->grid.rows, error);
    return PYR_OK;
}

static pyr_status take_workers(dense *self, pyr_error *error) {
    const size_t threads = PYR_MIN(self->engine.setup.means.threads, self->blocks);
    const size_t block_slices = PYR_LANES * self->row_tiles;
    PYR_TAKE(self->workers, &self->pool, threads, error);
    for (worker *hand = self->workers; hand < self->workers + threads; hand++) {
        PYR_TAKE(hand->columns, &self->pool, 2 * block_slices + PYR_PIECE_SCRATCH, error);

        hand->rows = hand->columns + block_slices;
        hand->scratch = hand->rows + block_slices;
    }
    PYR_TAKE(self->row_offsets, &self->pool, PYR_LANES, error);
    for (size_t i = 0; i < PYR_LANES; i++)
        self->row_offsets[i] = (uint32_t)(i * self->row_tiles);
    return PYR_OK;
}

/* Takes the rows orbit by orbit of all the base moves but the last. Where those orbits are small,
 * as they are when the last move is what makes the puzzle large, every other move then finds its
 * rows in the cache. Row 0 comes first. */
static pyr_status make_schedule(dense *self, pyr_error *error) {
    const pyr_problem *problem = self->engine.setup.codec->problem;
    const size_t moves = problem->move_count;
    size_t last = 0;
    bool *placed = NULL;
    for (size_t move = 0; move < moves; move++)
        last = PYR_MAX(last, problem->moves[move].base);
    PYR_TAKE(self->schedule, &self->pool, self->grid.rows, error);
    PYR_TAKE(placed, &self->pool, self->grid.rows, error);
    for (size_t next = 0, count = 0, unplaced = 0; next < self->grid.rows; next++) {
        for (; count == next; unplaced++) {
            self->schedule[count] = (uint32_t)unplaced;
            count += !placed[unplaced];
            placed[unplaced] = true;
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

pyr_status pyr_dense_open(pyr_engine **engine, const pyr_setup *setup, const pyr_split *split,
                          pyr_error *error) {
    static const pyr_engine_type type = {restore, step, pick, holds, flush, close_dense};
    const pyr_problem *problem = setup->codec->problem;
    pyr_pool pool = {0};
    dense *self = NULL;
    PYR_TAKE(self, &pool, 1, error);
    self->pool = pool;
    self->engine = (pyr_engine){.type = &type,
                                .setup = *setup,
                                .table = {.encoding = pyr_dense_encoding(problem),
                                          .parts = self->parts,
                                          .matrix = &self->matrix,
                                          .part_count = PYR_MATRIX_PARTS}};
    *engine = &self->engine;
    PYR_TRY(pyr_matrix_init(&self->matrix, problem, split, setup->means.threads, error));
    memcpy(self->parts, self->matrix.parts, sizeof self->matrix.parts);
    self->grid = self->matrix.locator.grid;
    self->segment_tiles = self->grid.segment_cells / PYR_LANES;
    self->row_tiles = self->grid.segments * self->segment_tiles;
    self->blocks = pyr_divide_up(self->grid.rows, PYR_LANES);
    PYR_TAKE(self->block_seen, &self->pool, self->blocks, error);
    PYR_TAKE(self->blank, &self->pool, self->row_tiles, error);
    PYR_TRY(take_snapshot(&self->now, self, error));
    PYR_TRY(take_snapshot(&self->other, self, error));
    PYR_TRY(take_workers(self, error));
    PYR_TRY(make_schedule(self, error));
    PYR_TRY(ensure_planes(self, 0, error));
    self->now.seen->word[0] = 1;
    self->now.changed[0] = true;
    self->block_seen[0] = 1;
    if (setup->tabled)
        self->planes[0]->word[0] = 1;
    return pyr_engine_add_layers(*engine, self->block_seen, 1, error);
}
