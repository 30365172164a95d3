/* For each move, gather the rows that these rows go to, transpose them so that a column is one
 * slice, and OR each slice into the column that it came from; then transpose back. There is no work
 * for a single state. Pulling from all that is seen, and not from the last layer, saves a plane. */
#include "engine/dense/reach.h"

typedef struct block {
    const pyr_reach_buffers *worker;
    const pyr_frontier *front;
    const uint32_t *rows;
    size_t count;
    size_t tiles; /* in a row */
    size_t moves;
} block;

/* The rows that a move takes a block to. One that did not change has nothing new to give. */
typedef struct gathering {
    size_t move; /* past the last if there is nothing more */
    pyr_slice *buffer;
    const pyr_slice *rows[PYR_LANES];
    const uint16_t *panels[PYR_LANES];
} gathering;

static pyr_status gather(bool *any, gathering *sources, const block *self, pyr_error *error) {
    const pyr_frontier *front = self->front;
    const pyr_matrix *matrix = front->matrix;
    for (size_t i = 0; i < PYR_LANES; i++) {
        const pyr_link link = i < self->count
                                  ? matrix->row_moves[self->rows[i] * self->moves + sources->move]
                                  : (pyr_link){0};
        const bool changed = i < self->count && front->newest[link.to] > 0;
        pyr_slice *row = NULL;
        if (changed)
            PYR_TRY(pyr_plane_fetch(&row, front->seen, link.to,
                                    sources->buffer + i * (self->tiles + 1), error));
        sources->rows[i] = changed ? row : front->blank;
        sources->panels[i] = matrix->products + link.renaming * matrix->locator.grid.panels;
        *any |= changed;
    }
    return PYR_OK;
}

/* Gathers for the first move from `move` on that has anything to give. */
static pyr_status gather_next(gathering *sources, const block *self, size_t move,
                              pyr_error *error) {
    bool any = false;
    for (sources->move = move; sources->move < self->moves; sources->move++) {
        PYR_TRY(gather(&any, sources, self, error));
        if (any)
            break;
    }
    return PYR_OK;
}

static pyr_lookahead look_ahead_to(const block *self, const pyr_slice *const *rows, size_t count) {
    const size_t bytes = self->tiles * sizeof(pyr_slice);
    return (pyr_lookahead){.rows = rows, .count = count, .row_bytes = bytes, .fetched = bytes};
}

static void pull(const block *self, const gathering *sources, pyr_lookahead ahead) {
    const pyr_matrix *matrix = self->front->matrix;
    const uint32_t *origins = matrix->column_origins + sources->move * self->tiles * PYR_LANES;
    const size_t tiles = matrix->locator.grid.panel_cells / PYR_LANES;
    for (size_t panel = 0; panel < matrix->locator.grid.panels; panel++) {
        for (size_t tile = 0; tile < tiles; tile += PYR_PIECE) {
            pyr_band band;
            band.tiles = PYR_MIN(PYR_PIECE, tiles - tile);
            for (size_t i = 0; i < PYR_LANES; i++)
                band.rows[i] = sources->rows[i] + sources->panels[i][panel] * tiles + tile;
            self->front->kernel->transpose_or(self->worker->columns,
                                              origins + (panel * tiles + tile) * PYR_LANES, &band,
                                              &ahead, self->worker->scratch);
        }
    }
}

/* Transposes the columns into rows, and fetches the block's own rows for the merge. */
static void turn_back(const block *self) {
    const pyr_reach_buffers *worker = self->worker;
    const pyr_slice *own[PYR_LANES];
    for (size_t i = 0; i < self->count; i++)
        own[i] = pyr_plane_place(self->front->seen, self->rows[i], worker->buffer);
    pyr_lookahead ahead = look_ahead_to(self, own, self->count);
    memset(worker->reached, 0, PYR_LANES * self->tiles * sizeof *worker->reached);
    pyr_band band = {.tiles = 1};
    for (size_t tile = 0; tile < self->tiles; tile++) {
        for (size_t i = 0; i < PYR_LANES; i++)
            band.rows[i] = worker->columns + tile * PYR_LANES + i;
        self->front->kernel->transpose_or(worker->reached + tile, self->front->row_offsets, &band,
                                          &ahead, worker->scratch);
    }
}

pyr_status pyr_reach_by_halves(bool *any, const pyr_reach_buffers *worker,
                               const pyr_frontier *front, const uint32_t *rows, size_t count,
                               pyr_error *error) {
    const block self = {.worker = worker,
                        .front = front,
                        .rows = rows,
                        .count = count,
                        .tiles = front->seen->tiles,
                        .moves = front->matrix->locator.problem->move_count};
    gathering sources[2];
    sources[0].buffer = worker->buffer;
    sources[1].buffer = worker->buffer + PYR_LANES * (self.tiles + 1);
    PYR_TRY(gather_next(&sources[0], &self, 0, error));
    *any = sources[0].move < self.moves;
    if (!*any)
        return PYR_OK;
    memset(worker->columns, 0, PYR_LANES * self.tiles * sizeof *worker->columns);
    for (size_t turn = 0; sources[turn].move < self.moves; turn ^= 1) {
        gathering *next = &sources[turn ^ 1];
        PYR_TRY(gather_next(next, &self, sources[turn].move + 1, error));
        pull(&self, &sources[turn],
             look_ahead_to(&self, next->rows, next->move < self.moves ? PYR_LANES : 0));
    }
    turn_back(&self);
    return PYR_OK;
}
