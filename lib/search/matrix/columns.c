#include "search/matrix/columns.h"

#include "base/number.h"

enum {
    MOST_BLOCK_POINTS = 64, /* of the columns, for blocks to be sought */
    MOST_PIECE_POINTS = 4
};

static const uint32_t NONE = UINT32_MAX;

typedef struct placer {
    pyr_matrix *matrix;
    const pyr_digit *digit;
    size_t block_size;   /* 1 if there are no blocks */
    uint32_t *block_of;  /* by value: the least value of its block */
    uint32_t *next;      /* by value: the next in its block, or NONE */
    uint32_t *column_of; /* by value */
    size_t panel_cells;
    pyr_pool pool;
} placer;

static void placer_clear(placer *self) {
    pyr_pool_clear(&self->pool);
}

static uint32_t renamed(const placer *self, size_t panel, size_t value) {
    return panel == 0 ? (uint32_t)value : self->digit->renamed[panel * self->digit->size + value];
}

/* ---- Blocks ----
 *
 * Suppose that the local moves keep some pieces whole. Then they also keep together the values that
 * differ only within those pieces, and that lie in one orbit. On the pyramid, such a block is the
 * 32 flips of one arrangement of the edges. */

/* Gives each value the least of its orbit. */
static void find_local_orbits(uint32_t *orbit_of, uint32_t *queue, const placer *self) {
    const pyr_digit *digit = self->digit;
    memset(orbit_of, 0xff, digit->size * sizeof *orbit_of);
    for (uint32_t start = 0; start < digit->size; start++) {
        size_t count = 0;
        if (orbit_of[start] == NONE)
            orbit_of[start] = queue[count++] = start;
        for (size_t i = 0; i < count; i++) {
            for (size_t move = 0; move < self->matrix->problem->move_count; move++) {
                const uint32_t image =
                    digit->moved[digit->transform_of[move] * digit->size + queue[i]];
                if (self->matrix->local.is_local[move] && orbit_of[image] == NONE) {
                    orbit_of[image] = start;
                    queue[count++] = image;
                }
            }
        }
    }
}

/* Sorts the colours within each piece. `roots` gives each point the first of its piece. */
static void sort_pieces(pyr_colour *value, const pyr_point *roots, size_t degree) {
    for (size_t a = 0; a < degree; a++) {
        for (size_t b = a + 1; b < degree; b++) {
            const pyr_colour held = value[a];
            if (roots[a] == roots[b] && value[b] < held) {
                value[a] = value[b];
                value[b] = held;
            }
        }
    }
}

/* Whether every block fills a vector, and its renamings are other blocks. */
static bool blocks_suit(const placer *self) {
    for (uint32_t value = 0; value < self->digit->size; value++) {
        size_t size = 0;
        if (self->block_of[value] != value)
            continue;
        for (uint32_t member = value; member != NONE; member = self->next[member])
            size++;
        for (size_t panel = 1; panel < self->matrix->panels; panel++)
            if (self->block_of[renamed(self, panel, value)] == value)
                return false;
        if (size != PYR_PLACES)
            return false;
    }
    return true;
}

static pyr_status try_pieces(placer *self, const pyr_point *roots, const uint32_t *orbit_of,
                             pyr_error *error) {
    const pyr_view *view = &self->digit->view;
    PYR_SCOPED(pyr_map) last_members = pyr_map_of(view->words + 1);
    for (uint32_t value = 0; value < self->digit->size; value++) {
        pyr_colour sorted[MOST_BLOCK_POINTS];
        uint64_t key[MOST_BLOCK_POINTS] = {orbit_of[value]};
        pyr_copy(sorted, pyr_value_at(self->digit, value), view->degree);
        sort_pieces(sorted, roots, view->degree);
        pyr_view_pack(key + 1, view, sorted);
        const uint64_t last = pyr_map_get(&last_members, key);
        self->block_of[value] = last != 0 ? self->block_of[last - 1] : value;
        self->next[value] = NONE;
        if (last != 0)
            self->next[last - 1] = value;
        PYR_TRY(pyr_map_put(&last_members, key, value + 1, error));
    }
    if (blocks_suit(self))
        self->block_size = PYR_PLACES;
    return PYR_OK;
}

static bool has_small_pieces(const pyr_point *roots, size_t degree) {
    size_t sizes[MOST_BLOCK_POINTS] = {0};
    for (size_t point = 0; point < degree; point++)
        if (++sizes[roots[point]] > MOST_PIECE_POINTS)
            return false;
    return true;
}

/* Tries the pieces that arise from joining any two points, each such system once. */
static pyr_status find_blocks(placer *self, pyr_error *error) {
    const pyr_matrix *matrix = self->matrix;
    const size_t degree = self->digit->view.degree;
    if (!matrix->layout.ordered || degree > MOST_BLOCK_POINTS ||
        self->digit->size % (PYR_PLACES * matrix->panels) != 0)
        return PYR_OK;
    pyr_point *moves = NULL;
    uint32_t *orbit_of = NULL;
    pyr_action local = {.degree = degree};
    bool is_joined[MOST_BLOCK_POINTS][MOST_BLOCK_POINTS] = {{false}};
    PYR_TAKE(moves, &self->pool, matrix->problem->move_count * degree, error);
    PYR_TAKE(orbit_of, &self->pool, self->digit->size, error);
    for (size_t move = 0; move < matrix->problem->move_count; move++)
        if (matrix->local.is_local[move])
            pyr_copy(moves + degree * local.generator_count++,
                     pyr_transform_at(self->digit, self->digit->transform_of[move])->perm, degree);
    local.generators = moves;
    find_local_orbits(orbit_of, self->next, self);
    for (size_t pair = 0; pair < sizeof is_joined && self->block_size == 1; pair++) {
        const pyr_point first = (pyr_point)(pair / MOST_BLOCK_POINTS);
        const pyr_point second = (pyr_point)(pair % MOST_BLOCK_POINTS);
        pyr_point roots[MOST_BLOCK_POINTS];
        if (first >= second || second >= degree || is_joined[first][second])
            continue;
        pyr_perm_identity(roots, degree);
        pyr_action_join_blocks(roots, &local, first, second);
        if (!has_small_pieces(roots, degree))
            continue;
        for (size_t a = 0; a < degree; a++)
            for (size_t b = 0; b < degree; b++)
                is_joined[a][b] |= roots[a] == roots[b];
        PYR_TRY(try_pieces(self, roots, orbit_of, error));
    }
    return PYR_OK;
}

/* ---- Places ---- */

/* The first block that is not yet placed goes to panel 0, and its renamings to the others. */
static void place_values(placer *self) {
    const size_t size = self->digit->size;
    size_t placed = 0; /* blocks in each panel */
    memset(self->column_of, 0xff, size * sizeof *self->column_of);
    for (uint32_t first = 0; first < size; first++) {
        size_t lane = 0;
        if (self->column_of[first] != NONE)
            continue;
        for (uint32_t value = first; value != NONE; lane++) {
            const size_t place = self->block_size > 1 ? pyr_column_in_group(placed, lane) : placed;
            for (size_t panel = 0; panel < self->matrix->panels; panel++)
                self->column_of[renamed(self, panel, value)] =
                    (uint32_t)(panel * self->panel_cells + place);
            value = self->block_size > 1 ? self->next[value] : NONE;
        }
        placed++;
    }
}

static pyr_status add_band(const placer *self, pyr_error *error) {
    pyr_matrix *matrix = self->matrix;
    pyr_map *numbers = &matrix->digits[PYR_COLUMN_DIGIT].numbers;
    const size_t cells = matrix->panels * self->panel_cells;
    uint64_t *full = NULL;
    uint64_t rows = 1;
    PYR_TAKE(full, &matrix->pool, cells / 64, error);
    PYR_TAKE(matrix->column_values, &matrix->pool, cells, error);
    for (uint32_t value = 0; value < self->digit->size; value++) {
        const uint32_t column = self->column_of[value];
        uint64_t key[PYR_MAX_VALUE_WORDS];
        full[column / 64] |= (uint64_t)1 << column % 64;
        matrix->column_values[column] = value;
        pyr_view_pack(key, &self->digit->view, pyr_value_at(self->digit, value));
        PYR_TRY(pyr_map_put(numbers, key, pyr_entry_of(column, 0), error));
    }
    for (size_t digit = 0; digit < matrix->layout.row_digits; digit++)
        rows *= matrix->digits[digit].size;
    const pyr_band_columns columns = {.count = (uint32_t)self->digit->size,
                                      .colourings = (uint32_t)matrix->renamings_used,
                                      .full = full};
    return pyr_matrix_add_band(matrix, rows, cells, columns, error);
}

/* ---- Passages ---- */

/* Gives a table for each transform. Padding stays where it is. */
static pyr_status tabulate_transforms(const uint32_t **tables, const placer *self,
                                      pyr_error *error) {
    const pyr_digit *digit = self->digit;
    const size_t cells = self->matrix->panels * self->panel_cells;
    uint32_t *images = NULL;
    PYR_TAKE(images, &self->matrix->pool, (digit->transforms.count - 1) * cells, error);
    tables[0] = self->matrix->unmoved;
    for (size_t transform = 1; transform < digit->transforms.count; transform++, images += cells) {
        const uint32_t *moved = digit->moved + transform * digit->size;
        memcpy(images, self->matrix->unmoved, cells * sizeof *images);
        for (size_t value = 0; value < digit->size; value++)
            images[self->column_of[value]] = self->column_of[moved[value]];
        tables[transform] = images;
    }
    return PYR_OK;
}

/* Gives a table for each renaming, one after another. */
static pyr_status tabulate_tiles(uint32_t **tiles, const placer *self, pyr_error *error) {
    pyr_matrix *matrix = self->matrix;
    const size_t each = self->panel_cells / PYR_LANES;
    PYR_TAKE(*tiles, &matrix->pool, matrix->panels * matrix->panels * each, error);
    for (size_t pair = 0; pair < matrix->panels * matrix->panels; pair++) {
        const size_t panel =
            pyr_compose(&matrix->renamings, pair / matrix->panels, pair % matrix->panels);
        for (size_t tile = 0; tile < each; tile++)
            (*tiles)[pair * each + tile] = (uint32_t)(panel * each + tile);
    }
    return PYR_OK;
}

/* Leaves the passage as it is if its map does not take blocks to blocks. */
static pyr_status make_shuffle(pyr_passage *passage, const placer *self, pyr_error *error) {
    const size_t slices = self->matrix->panels * self->panel_cells / PYR_PLACES;
    uint32_t *sources = NULL;
    uint8_t *picks = NULL;
    PYR_TAKE(sources, &self->matrix->pool, slices, error);
    PYR_TAKE(picks, &self->matrix->pool, slices * PYR_PLACES, error);
    for (size_t slice = 0; slice < slices; slice++) {
        for (size_t place = 0; place < PYR_PLACES; place++) {
            const uint32_t image = passage->near.map.images[pyr_column_in_group(slice, place)];
            if (place > 0 && sources[slice] != pyr_slice_of_column(image))
                return PYR_OK;
            sources[slice] = (uint32_t)pyr_slice_of_column(image);
            picks[slice * PYR_PLACES + place] = pyr_pick(place, pyr_place_of_column(image));
        }
    }
    passage->shuffle = (pyr_byte_shuffle){.sources = sources, .picks = picks};
    return PYR_OK;
}

static pyr_status make_passages(placer *self, pyr_error *error) {
    pyr_matrix *matrix = self->matrix;
    const size_t transforms = self->digit->transforms.count;
    const size_t row_tiles = matrix->panels * self->panel_cells / PYR_LANES;
    const uint32_t **tables = pyr_pool_take(&self->pool, transforms, sizeof(uint32_t *), error);
    uint32_t *tiles = NULL;
    if (tables == NULL)
        return PYR_NO_MEMORY;
    PYR_TRY(tabulate_transforms(tables, self, error));
    PYR_TRY(tabulate_tiles(&tiles, self, error));
    for (size_t transform = 0; transform < transforms; transform++) {
        pyr_passage passage = {
            .near.map = {tables[transform],
                         tables[pyr_transform_at(self->digit, transform)->inverse]},
            .end_column = (uint32_t)(row_tiles * PYR_LANES)};
        if (self->block_size > 1)
            PYR_TRY(make_shuffle(&passage, self, error));
        for (; passage.renaming < matrix->renamings_used; passage.renaming++) {
            if (matrix->panels > 1 && passage.renaming > 0) {
                passage.tiles = tiles + passage.renaming * row_tiles;
                passage.tiles_back =
                    tiles + matrix->renamings.inverses[passage.renaming] * row_tiles;
            }
            PYR_TRY(pyr_list_append(&matrix->passages, &passage, 1, error));
        }
    }
    return PYR_OK;
}

pyr_status pyr_make_columns(pyr_matrix *matrix, pyr_error *error) {
    pyr_digit *digit = &matrix->digits[PYR_COLUMN_DIGIT];
    PYR_SCOPED(placer) self = {
        .matrix = matrix,
        .digit = digit,
        .block_size = 1,
        .panel_cells = pyr_divide_up(digit->size / matrix->panels, PYR_LANES) * PYR_LANES};
    PYR_TAKE(self.block_of, &self.pool, digit->size, error);
    PYR_TAKE(self.next, &self.pool, digit->size, error);
    PYR_TAKE(self.column_of, &self.pool, digit->size, error);
    PYR_TRY(find_blocks(&self, error));
    place_values(&self);
    PYR_TRY(add_band(&self, error));
    PYR_TRY(make_passages(&self, error));
    pyr_pool_clear(&digit->moved_pool);
    return PYR_OK;
}
