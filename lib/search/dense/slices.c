/* Reaching the cells of 256 rows side by side, each in a lane.
 *
 * For a move whose passages have one map, take the rows that the lanes go to, turn them on their
 * side so that a column is one slice, and OR each slice into the column that it came from; then
 * turn the result back. There is no work for a single cell. Any other link is left to cells.c.
 *
 * Turning rows on their side has two steps, of which the first makes eight rows into a group of
 * bytes (kernel.h). In a bundle, a group is what one element of the local group makes of eight
 * orbits. A local move then takes whole groups to groups, so the first step is done just once for
 * all of them. If the move has a shuffle, the second is not done at all. */
#include "search/dense/search.h"

/* For each slice of a row. */
static const double SHUFFLED_MOVE_EFFORT = 0.3;
static const double LOCAL_MOVE_EFFORT = 0.75;
static const double FAR_MOVE_EFFORT = 1.5;
static const double BLOCK_EFFORT = 1.5;

/* What a lane is to be filled with. */
typedef struct source {
    const pyr_packed_row *row; /* NULL if it offers nothing */
    uint32_t offered;
    uint32_t renaming;
} source;

typedef struct slicer {
    const pyr_block_task *task;
    const pyr_matrix *matrix;
    const pyr_kernel *kernel;
    size_t tiles;
    size_t first_element; /* in a bundle: that of the first group */
    size_t shuffled_count;
    pyr_step shuffled_moves[PYR_MAX_MOVES];
    pyr_shuffled_group shuffled[PYR_MAX_MOVES];
    bool has_columns; /* something has been ORed into them */
    pyr_lane lanes[PYR_LANES];
    pyr_moves left[PYR_LANES]; /* the moves that cells.c is to follow */
} slicer;

static bool is_local(const pyr_block_task *task, size_t move) {
    return task->block->orbits > 0 && task->search->matrix.local.is_local[move];
}

/* The passage of the first link that a move gives the block's first row. The local moves have the
 * same maps in all its rows. */
static const pyr_passage *first_passage(const pyr_block_task *task, pyr_step move) {
    pyr_neighbour *links = task->worker->neighbours;
    (void)pyr_list_links(links, task, task->block->first_row,
                         &(pyr_moves){.items = &move, .count = 1});
    return links->passage;
}

static bool is_shuffled(const pyr_block_task *task, pyr_step move) {
    return is_local(task, move) && first_passage(task, move)->shuffle.sources != NULL &&
           pyr_search_kernel(task->search)->shuffle != NULL;
}

double pyr_slices_effort(const pyr_block_task *task) {
    const pyr_matrix *matrix = &task->search->matrix;
    const double sharing = PYR_MIN(task->search->engine.setup.size.lanes, task->block->rows);
    double effort = BLOCK_EFFORT;
    for (pyr_step move = 0; move < matrix->problem->move_count; move++) {
        if (is_local(task, move))
            effort += is_shuffled(task, move) ? SHUFFLED_MOVE_EFFORT : LOCAL_MOVE_EFFORT;
        else if (pyr_maps_columns(matrix, first_passage(task, move)))
            effort += FAR_MOVE_EFFORT;
    }
    if (task->block->orbits > 0)
        return effort * (double)(PYR_GROUP * matrix->local.order * task->shape->tiles);
    return effort * (double)(PYR_LANES * task->shape->tiles) * task->block->rows / sharing;
}

static pyr_slice *group_at(const slicer *self, pyr_slice *groups, size_t index) {
    return groups + index * pyr_group_stride(self->tiles);
}

/* ---- From rows to columns ---- */

static source source_at(const slicer *self, size_t place, uint32_t renaming) {
    const pyr_directory *now = &self->task->search->now;
    return (source){.row = now->offers[place] > 0 ? now->rows[place] : NULL,
                    .offered = now->offers[place],
                    .renaming = renaming};
}

static void leave_move(slicer *self, size_t lane, pyr_step move) {
    self->left[lane].items[self->left[lane].count++] = move;
}

/* Makes a group of what eight sources offer, and fetches the rows of eight more. */
static void make_group(pyr_slice *bytes, const slicer *self, const source *group,
                       const source *coming) {
    const pyr_row_shape *shape = self->task->shape;
    pyr_tiled_row rows[PYR_GROUP];
    const uint64_t *ahead[PYR_GROUP];
    for (size_t i = 0; i < PYR_GROUP; i++) {
        rows[i] = (pyr_tiled_row){.words = shape->empty,
                                  .order = pyr_tiles_of(self->matrix, group[i].renaming)};
        if (group[i].row != NULL)
            rows[i].words = pyr_set_plain(self->task->worker->unpacked + i * shape->words, shape,
                                          pyr_row_offer(group[i].row));
        ahead[i] = coming[i].row != NULL ? (const uint64_t *)coming[i].row : shape->empty;
    }
    self->kernel->rows_to_bytes(bytes, rows, ahead, self->tiles);
}

static void add_groups(slicer *self, const pyr_slice *const *groups, const uint32_t *origins) {
    self->kernel->bytes_to_columns(self->task->worker->columns, origins, groups, self->tiles);
    self->has_columns = true;
}

static bool offers_anything(const source *group) {
    for (size_t i = 0; i < PYR_GROUP; i++)
        if (group[i].row != NULL)
            return true;
    return false;
}

/* Groups that are empty share the first of them. */
static void add_sources(slicer *self, const source *sources, const uint32_t *origins) {
    const pyr_slice *groups[PYR_GROUPS];
    const pyr_slice *empty = NULL;
    for (size_t group = 0; group < PYR_GROUPS; group++) {
        const source *own = sources + group * PYR_GROUP;
        pyr_slice *bytes = group_at(self, self->task->worker->bytes, group);
        const bool is_empty = !offers_anything(own);
        groups[group] = is_empty && empty != NULL ? empty : bytes;
        if (groups[group] == bytes)
            make_group(bytes, self, own, sources + PYR_MIN(group + 1, PYR_GROUPS - 1) * PYR_GROUP);
        if (is_empty)
            empty = groups[group];
    }
    add_groups(self, groups, origins);
}

/* Takes the lanes whose links have a map, if they are enough to pay for it. `origins` has the map
 * of each lane, and NULL for those that have been considered. */
static void add_map(slicer *self, pyr_step move, const source *sources, const uint32_t **origins,
                    const uint32_t *map) {
    source chosen[PYR_LANES];
    uint64_t offered = 0;
    for (size_t i = 0; i < PYR_LANES; i++) {
        chosen[i] = origins[i] == map ? sources[i] : (source){0};
        offered += chosen[i].offered;
        if (origins[i] == map)
            origins[i] = NULL;
    }
    if (map != self->matrix->unmoved &&
        (double)offered >= FAR_MOVE_EFFORT * (double)(PYR_LANES * self->tiles)) {
        add_sources(self, chosen, map);
        return;
    }
    for (size_t i = 0; i < PYR_LANES; i++)
        if (chosen[i].row != NULL)
            leave_move(self, i, move);
}

/* A move that does not map the columns of the first row seldom maps those of another. If its links
 * are kept they are looked up all the same, since many at once wait less for memory. */
static void add_far_move(slicer *self, pyr_step move) {
    const pyr_matrix *matrix = self->matrix;
    const bool is_left =
        !pyr_maps_columns(matrix, first_passage(self->task, move)) && !matrix->layout.ordered;
    source sources[PYR_LANES];
    const uint32_t *origins[PYR_LANES] = {NULL};
    for (size_t i = 0; i < PYR_LANES; i++) {
        const pyr_lane *lane = &self->lanes[i];
        pyr_neighbour far;
        if (lane->row == PYR_NO_ROW || is_left) {
            leave_move(self, i, move);
            continue;
        }
        (void)pyr_list_links(&far, self->task, lane->row, &(pyr_moves){.items = &move, .count = 1});
        sources[i] =
            source_at(self, far.place,
                      pyr_compose(&matrix->renamings, far.passage->renaming, lane->renaming));
        if (sources[i].row != NULL)
            origins[i] = far.passage->near.map.origins;
    }
    for (size_t i = 0; i < PYR_LANES; i++)
        if (origins[i] != NULL)
            add_map(self, move, sources, origins, origins[i]);
}

/* The lanes past the last element are never read, so any group will do for them. */
static const pyr_slice *local_group(const slicer *self, size_t group, size_t move) {
    const size_t element = PYR_MIN(self->first_element + group, self->matrix->local.order - 1);
    return group_at(self, self->task->worker->bundle,
                    pyr_elements_product(&self->matrix->local_elements, element, move));
}

static void add_local_move(slicer *self, pyr_step move) {
    const pyr_slice *groups[PYR_GROUPS];
    for (size_t group = 0; group < PYR_GROUPS; group++)
        groups[group] = local_group(self, group, move);
    add_groups(self, groups, first_passage(self->task, move)->near.map.origins);
}

/* ---- From columns to rows ---- */

/* Gives the group that holds all that its lanes have reached, or NULL if that is nothing. */
static const pyr_slice *shuffle_group(slicer *self, size_t group, const uint64_t *const *ahead) {
    pyr_slice *bytes = group_at(self, self->task->worker->bytes, self->has_columns ? group : 0);
    pyr_shuffled_group *inputs = self->shuffled;
    const size_t count = self->shuffled_count;
    if (count == 0)
        return self->has_columns ? bytes : NULL;
    for (size_t i = 0; i < count; i++)
        inputs[i].bytes = local_group(self, group, self->shuffled_moves[i]);
    self->kernel->shuffle(bytes, !self->has_columns, inputs, count, ahead, self->tiles);
    return bytes;
}

/* Fills the worker's group of rows. */
static void gather_group(slicer *self, size_t group, const uint64_t *const *ahead) {
    const pyr_slice *bytes = shuffle_group(self, group, ahead);
    const pyr_lane *lanes = self->lanes + group * PYR_GROUP;
    pyr_slice *reached = self->task->worker->reached;
    const uint32_t *orders[PYR_GROUP];
    for (size_t i = 0; i < PYR_GROUP; i++)
        orders[i] = pyr_tiles_of(self->matrix, lanes[i].renaming);
    if (bytes != NULL)
        self->kernel->bytes_to_rows(reached, orders, bytes, self->tiles);
    else
        memset(reached, 0, PYR_GROUP * self->tiles * sizeof *reached);
}

static void fetch_row(const slicer *self, const pyr_packed_row *row) {
    const size_t words = PYR_MIN(self->task->shape->words, 256);
    for (size_t word = 0; row != NULL && word < words; word += 8)
        pyr_prefetch_far((const uint64_t *)row + word);
}

static pyr_status finish_group(slicer *self, size_t group, pyr_error *error) {
    const pyr_block_task *task = self->task;
    const pyr_lane *lanes = self->lanes + group * PYR_GROUP;
    pyr_row_group rows;
    pyr_neighbours left[PYR_GROUP];
    const uint64_t *ahead[PYR_GROUP];
    bool has_rows = false;
    for (size_t i = 0; i < PYR_GROUP; i++) {
        rows.rows[i] = lanes[i].row;
        rows.moves[i] = self->left[group * PYR_GROUP + i];
        has_rows |= lanes[i].row != PYR_NO_ROW;
    }
    if (!has_rows)
        return PYR_OK;
    pyr_find_neighbours(left, task, &rows);
    for (size_t i = 0; i < PYR_GROUP; i++)
        ahead[i] = left[i].count > 0 ? (const uint64_t *)left[i].items->row : task->shape->empty;
    gather_group(self, group, ahead);
    for (size_t i = 0; i < PYR_GROUP; i++) {
        pyr_slice *reached = task->worker->reached + i * self->tiles;
        if (group * PYR_GROUP + i + 2 < PYR_LANES && lanes[i + 2].row != PYR_NO_ROW)
            fetch_row(self, pyr_old_row(task, lanes[i + 2].row));
        if (lanes[i].row == PYR_NO_ROW)
            continue;
        pyr_reach_neighbours(reached, task, lanes[i].row, left[i]);
        PYR_TRY(pyr_advance_row(task, lanes[i].row, reached, error));
    }
    return PYR_OK;
}

static pyr_status reach_lanes(slicer *self, pyr_error *error) {
    const pyr_block_task *task = self->task;
    pyr_slice *groups[PYR_GROUPS];
    self->has_columns = false;
    for (size_t i = 0; i < PYR_LANES; i++)
        self->left[i] =
            (pyr_moves){.items = task->worker->moves_left + i * task->search->all_moves.count};
    for (size_t index = 0; index < task->search->all_moves.count; index++) {
        const pyr_step move = task->search->all_moves.items[index];
        if (!is_local(task, move))
            add_far_move(self, move);
        else if (!is_shuffled(task, move))
            add_local_move(self, move);
    }
    for (size_t group = 0; group < PYR_GROUPS; group++)
        groups[group] = group_at(self, task->worker->bytes, group);
    if (self->has_columns)
        self->kernel->columns_to_bytes(groups, task->worker->columns, self->tiles);
    for (size_t group = 0; group < PYR_GROUPS; group++)
        PYR_TRY(finish_group(self, group, error));
    return PYR_OK;
}

/* ---- Bundles ---- */

/* Gives the row that each element takes an orbit's first row to, with the renaming on the way. An
 * orbit that is smaller than the group has its rows several times. */
static void unfold_orbit(const slicer *self, size_t orbit) {
    const pyr_block_task *task = self->task;
    const pyr_matrix *matrix = self->matrix;
    const uint32_t *starts = pyr_list_at(&matrix->orbit_starts, task->block->first_orbit);
    pyr_lane *images = task->worker->images + orbit * matrix->local.order;
    images[0] = (pyr_lane){.row = starts[orbit]};
    for (size_t element = 1; element < matrix->local.order; element++) {
        pyr_recipe recipe = pyr_elements_recipe(&matrix->local_elements, element);
        const pyr_lane *from = &images[recipe.parent];
        pyr_neighbour to;
        (void)pyr_list_links(&to, task, from->row,
                             &(pyr_moves){.items = &recipe.generator, .count = 1});
        images[element] = (pyr_lane){
            .row = task->partition->first_row + (to.place - task->partition->first_place),
            .renaming = pyr_compose(&matrix->renamings, to.passage->renaming, from->renaming)};
    }
}

static pyr_lane image_at(const slicer *self, size_t orbit, size_t element) {
    const size_t order = self->matrix->local.order;
    if (orbit >= self->task->block->orbits || element >= order)
        return (pyr_lane){.row = PYR_NO_ROW};
    return self->task->worker->images[orbit * order + element];
}

static void find_element_sources(source *group, const slicer *self, size_t element) {
    for (size_t orbit = 0; orbit < PYR_GROUP; orbit++) {
        const pyr_lane image = image_at(self, orbit, element);
        group[orbit] = (source){0};
        if (image.row != PYR_NO_ROW)
            group[orbit] =
                source_at(self, pyr_place_in(self->task->partition, image.row), image.renaming);
    }
}

static void make_bundle(const slicer *self) {
    source groups[2][PYR_GROUP];
    for (size_t orbit = 0; orbit < self->task->block->orbits; orbit++)
        unfold_orbit(self, orbit);
    find_element_sources(groups[0], self, 0);
    for (size_t element = 0; element < self->matrix->local.order; element++) {
        source *coming = groups[(element + 1) % 2];
        find_element_sources(coming, self, element + 1);
        make_group(group_at(self, self->task->worker->bundle, element), self, groups[element % 2],
                   coming);
    }
}

/* A row that is in a bundle several times needs only the first of its lanes. */
static pyr_lane bundle_lane(const slicer *self, size_t index) {
    const pyr_lane image =
        image_at(self, index % PYR_GROUP, self->first_element + index / PYR_GROUP);
    if (image.row == PYR_NO_ROW)
        return image;
    bool *done = &self->task->worker->done[image.row - self->task->block->first_row];
    if (*done)
        return (pyr_lane){.row = PYR_NO_ROW};
    *done = true;
    return image;
}

static pyr_status reach_bundle(slicer *self, pyr_error *error) {
    make_bundle(self);
    memset(self->task->worker->done, false, self->task->block->rows);
    for (; self->first_element < self->matrix->local.order; self->first_element += PYR_GROUPS) {
        for (size_t i = 0; i < PYR_LANES; i++)
            self->lanes[i] = bundle_lane(self, i);
        PYR_TRY(reach_lanes(self, error));
    }
    return PYR_OK;
}

pyr_status pyr_reach_by_slices(const pyr_block_task *task, pyr_error *error) {
    const pyr_matrix *matrix = &task->search->matrix;
    slicer self = {.task = task,
                   .matrix = matrix,
                   .kernel = pyr_search_kernel(task->search),
                   .tiles = task->shape->tiles};
    for (size_t index = 0; index < task->search->all_moves.count; index++) {
        const pyr_step move = task->search->all_moves.items[index];
        if (!is_shuffled(task, move))
            continue;
        self.shuffled[self.shuffled_count].shuffle = first_passage(task, move)->shuffle;
        self.shuffled_moves[self.shuffled_count++] = move;
    }
    if (task->block->orbits > 0)
        return reach_bundle(&self, error);
    for (size_t i = 0; i < PYR_LANES; i++)
        self.lanes[i].row = i < task->block->rows ? task->block->first_row + i : PYR_NO_ROW;
    return reach_lanes(&self, error);
}
