#include "search/table/reader.h"

#include "base/number.h"

enum {
    MAX_RECENT = 1 << 14,
    KNOWN_DEPTH_BITS = 15
};

/* What a matrix says of a node. */
typedef struct reading {
    uint64_t cell; /* 1 + its number */
    uint64_t code; /* if `ruled_out`, a code that the node does not have */
    bool ruled_out;
} reading;

struct pyr_known_depth {
    uint64_t cell; /* as in a reading; 0 for none */
    uint64_t depth;
};

pyr_status pyr_no_way_down(pyr_error *error) {
    return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: a position has no way down");
}

pyr_status pyr_reader_init(pyr_reader *reader, const pyr_codec *codec, const pyr_table *table,
                           pyr_error *error) {
    *reader = (pyr_reader){.codec = codec,
                           .table = table,
                           .buffers = pyr_keyset_buffers_empty(),
                           .recent = pyr_map_of(1 + codec->words),
                           .readings = pyr_list_of(sizeof(reading)),
                           .walk = pyr_list_of(sizeof(uint64_t))};
    PYR_TRY(pyr_table_check_parts(table, error));
    if (pyr_table_has_keys(table))
        return PYR_OK;
    return pyr_locator_init(&reader->locator, codec->problem, &table->descriptor.layout,
                            table->parts, error);
}

void pyr_reader_clear(pyr_reader *reader) {
    pyr_locator_clear(&reader->locator);
    pyr_keyset_buffers_clear(&reader->buffers);
    pyr_map_clear(&reader->recent);
    pyr_list_clear(&reader->readings);
    pyr_list_clear(&reader->walk);
    pyr_list_clear(&reader->neighbours);
    pyr_pool_clear(&reader->pool);
    reader->known = NULL;
}

/* Searches the layers of keys from `first` to `last`. The deepest is the likeliest, so it goes
 * first. */
static pyr_status find_key(size_t *depth, pyr_reader *reader, const pyr_colour *colouring,
                           size_t first, size_t last, pyr_error *error) {
    uint64_t key[PYR_MAX_KEY_WORDS];
    *depth = PYR_NO_DEPTH;
    if (!pyr_key_of_representative(key, reader->codec, reader->table->descriptor.symmetries,
                                   colouring))
        return PYR_OK;
    for (size_t layer = last + 1; *depth == PYR_NO_DEPTH && layer-- > first;) {
        pyr_keyset keys;
        bool found = false;
        PYR_TRY(pyr_table_layer(&keys, reader->codec, reader->table, layer, error));
        PYR_TRY(pyr_keyset_contains(&found, &keys, key, &reader->buffers, error));
        if (found)
            *depth = layer;
    }
    return PYR_OK;
}

size_t pyr_node_bytes(const pyr_codec *codec, const pyr_table *table) {
    if (table->matrix != NULL)
        return sizeof(pyr_cell);
    return pyr_divide_up(codec->problem->stickers * sizeof(pyr_colour), _Alignof(pyr_node)) *
           _Alignof(pyr_node);
}

pyr_status pyr_reader_enter(pyr_node *node, pyr_reader *reader, const pyr_colour *colouring,
                            pyr_error *error) {
    if (reader->table->matrix != NULL)
        return pyr_locate(&node->cell, &reader->locator, colouring, error);
    pyr_copy(node->colouring, colouring, reader->codec->problem->stickers);
    return PYR_OK;
}

void pyr_reader_move(pyr_node *next, const pyr_reader *reader, const pyr_node *node, size_t move) {
    const pyr_problem *problem = reader->codec->problem;
    if (reader->table->matrix != NULL)
        pyr_matrix_move(&next->cell, reader->table->matrix, &node->cell, move);
    else
        pyr_pull(next->colouring, node->colouring, problem->moves[move].toward, problem->stickers);
}

/* The last node is a whole one, as its type promises. */
pyr_status pyr_neighbour_list(pyr_list *neighbours, const pyr_reader *reader, pyr_error *error) {
    *neighbours = pyr_list_of(pyr_node_bytes(reader->codec, reader->table));
    return pyr_list_reserve(neighbours,
                            reader->codec->problem->move_count +
                                sizeof(pyr_node) / PYR_MAX(neighbours->size, sizeof(pyr_colour)),
                            error);
}

void pyr_reader_expand(pyr_list *neighbours, const pyr_reader *reader, const pyr_node *node) {
    const pyr_table *table = reader->table;
    neighbours->count = reader->codec->problem->move_count;
    if (table->matrix == NULL) {
        for (size_t move = 0; move < neighbours->count; move++)
            pyr_reader_move(pyr_list_at(neighbours, move), reader, node, move);
        return;
    }
    pyr_cell *cells = neighbours->items;
    pyr_matrix_neighbours(cells, table->matrix, &node->cell);
    for (size_t move = 0; move < neighbours->count; move++) {
        const uint64_t byte = pyr_cell_number(&reader->locator, &cells[move]) / 8;
        for (size_t part = pyr_first_plane(table); part < table->part_count; part++)
            if (table->parts[part].data != NULL)
                pyr_prefetch((const uint8_t *)table->parts[part].data + byte);
    }
    for (size_t move = 0; move < neighbours->count; move++)
        pyr_fetch_links(table->matrix, &cells[move]);
}

size_t pyr_name_words(const pyr_codec *codec, const pyr_table *table) {
    return table->matrix != NULL ? 1 : 1 + codec->words;
}

void pyr_reader_name(uint64_t *name, const pyr_reader *reader, const pyr_node *node) {
    if (reader->table->matrix != NULL)
        name[0] = pyr_cell_number(&reader->locator, &node->cell);
    else if (!pyr_key_encode(name, reader->codec, node->colouring))
        PYR_ZERO(name, 1 + reader->codec->words);
}

static bool has_code(reading found, uint64_t code) {
    return !found.ruled_out && found.code == code;
}

/* Given a code that is `wanted`, it stops at the first bit that rules that code out. */
static pyr_status read_planes(reading *found, pyr_reader *reader, const pyr_node *node,
                              uint64_t wanted, pyr_error *error) {
    const pyr_table *table = reader->table;
    pyr_cell cell = {0};
    if (table->matrix != NULL)
        cell = node->cell;
    else
        PYR_TRY(pyr_locate(&cell, &reader->locator, node->colouring, error));
    const uint64_t number = pyr_cell_number(&reader->locator, &cell);
    *found = (reading){.cell = 1 + number, .code = 0};
    for (size_t part = table->part_count;
         cell.row != PYR_NO_ROW && part-- > pyr_first_plane(table);) {
        const pyr_source *plane = &table->parts[part];
        const uint8_t *byte = NULL;
        if (plane->data != NULL && number / 8 < plane->size)
            byte = (const uint8_t *)plane->data + number / 8;
        else
            PYR_TRY(pyr_source_view(&byte, &reader->buffers.index, plane, number / 8, 1, error));
        found->code = found->code << 1 | (*byte >> number % 8 & 1U);
        if (wanted != 0 && found->code != wanted >> (part - pyr_first_plane(table))) {
            found->code = wanted;
            found->ruled_out = true;
            break;
        }
    }
    return PYR_OK;
}

/* Finding a depth and then a path asks the same questions twice, at four chunks each. */
static pyr_status read_code(reading *found, pyr_reader *reader, const pyr_node *node,
                            uint64_t wanted, pyr_error *error) {
    if (reader->table->matrix != NULL)
        return read_planes(found, reader, node, wanted, error);
    uint64_t key[PYR_MAX_KEY_WORDS];
    if (!pyr_key_encode(key, reader->codec, node->colouring))
        return read_planes(found, reader, node, wanted, error);
    const uint64_t place = pyr_map_get(&reader->recent, key);
    if (place != 0) {
        *found = *(const reading *)pyr_list_at(&reader->readings, place - 1);
        if (!found->ruled_out || found->code == wanted)
            return PYR_OK;
    }
    if (reader->readings.count == MAX_RECENT) {
        pyr_map_clear(&reader->recent);
        reader->readings.count = 0;
    }
    PYR_TRY(read_planes(found, reader, node, wanted, error));
    PYR_TRY(pyr_list_append(&reader->readings, found, 1, error));
    return pyr_map_put(&reader->recent, key, reader->readings.count, error);
}

/* A move that can be undone changes the depth by at most one, so the residue tells whether it
 * leads down. If none of those does, the one remaining move must. */
static pyr_status step_down(pyr_node *next, reading *found, size_t *taken, pyr_reader *reader,
                            const pyr_node *node, pyr_error *error) {
    const pyr_problem *problem = reader->codec->problem;
    const uint64_t wanted = found->code == 1 ? 3 : found->code - 1;
    if (reader->neighbours.items == NULL)
        PYR_TRY(pyr_neighbour_list(&reader->neighbours, reader, error));
    pyr_reader_expand(&reader->neighbours, reader, node);
    for (int reversible = 1; reversible >= 0; reversible--) {
        for (*taken = 0; *taken < problem->move_count; ++*taken) {
            if (problem->moves[*taken].reversible != reversible)
                continue;
            const pyr_node *neighbour = pyr_list_at(&reader->neighbours, *taken);
            PYR_TRY(read_code(found, reader, neighbour, wanted, error));
            if (has_code(*found, wanted)) {
                memcpy(next, neighbour, reader->neighbours.size);
                return PYR_OK;
            }
        }
    }
    return pyr_no_way_down(error);
}

/* A cell has one place, which it takes from any other. */
static struct pyr_known_depth *place_of(const pyr_reader *reader, uint64_t cell) {
    return &reader->known[cell * 0x9e3779b97f4a7c15 >> (64 - KNOWN_DEPTH_BITS)];
}

static void remember_depth(pyr_reader *reader, uint64_t cell, size_t depth) {
    *place_of(reader, cell) = (struct pyr_known_depth){.cell = cell, .depth = depth};
}

static bool is_goal(const pyr_reader *reader, const pyr_node *node, reading found) {
    if (found.code != pyr_depth_code(reader->table->descriptor.encoding, 0))
        return false;
    if (reader->table->matrix != NULL)
        return pyr_is_goal_cell(reader->table->matrix, &node->cell);
    return pyr_problem_is_solved_by(reader->codec->problem, node->colouring, NULL, 0);
}

/* Counts the steps down from a node of a table of residues. */
static pyr_status descend(size_t *depth, pyr_reader *reader, const pyr_node *node, reading found,
                          pyr_error *error) {
    pyr_list *walk = &reader->walk;
    pyr_node steps[2];
    size_t move = 0;
    if (reader->known == NULL)
        PYR_TAKE(reader->known, &reader->pool, (size_t)1 << KNOWN_DEPTH_BITS, error);
    for (walk->count = 0; place_of(reader, found.cell)->cell != found.cell;) {
        if (is_goal(reader, node, found)) {
            remember_depth(reader, found.cell, 0);
            break;
        }
        pyr_node *next = &steps[walk->count % 2];
        if (walk->count == reader->table->depth)
            return pyr_no_way_down(error);
        PYR_TRY(pyr_list_append(walk, &found.cell, 1, error));
        PYR_TRY(step_down(next, &found, &move, reader, node, error));
        node = next;
    }
    *depth = place_of(reader, found.cell)->depth;
    while (walk->count > 0)
        remember_depth(reader, *(const uint64_t *)pyr_list_at(walk, --walk->count), ++*depth);
    return *depth <= reader->table->depth ? PYR_OK : pyr_no_way_down(error);
}

pyr_status pyr_reader_depth(size_t *depth, pyr_reader *reader, const pyr_colour *colouring,
                            size_t least, pyr_error *error) {
    const pyr_table *table = reader->table;
    if (pyr_table_has_keys(table))
        return find_key(depth, reader, colouring, least, table->depth, error);
    pyr_node node;
    reading found;
    PYR_TRY(pyr_reader_enter(&node, reader, colouring, error));
    PYR_TRY(read_code(&found, reader, &node, 0, error));
    *depth = found.code == 0 ? PYR_NO_DEPTH : found.code - 1;
    if (found.code == 0 || table->descriptor.encoding == PYR_MATRIX_DEPTH)
        return PYR_OK;
    return descend(depth, reader, &node, found, error);
}

pyr_status pyr_reader_code(uint64_t *code, pyr_reader *reader, const pyr_node *node,
                           pyr_error *error) {
    reading found;
    PYR_TRY(read_planes(&found, reader, node, 0, error));
    *code = found.code;
    return PYR_OK;
}

pyr_status pyr_reader_is_at(bool *there, pyr_reader *reader, const pyr_node *node, size_t depth,
                            bool close, pyr_error *error) {
    const pyr_table *table = reader->table;
    size_t at = PYR_NO_DEPTH;
    if (pyr_table_has_keys(table)) {
        PYR_TRY(find_key(&at, reader, node->colouring, depth, depth, error));
    } else {
        reading found;
        PYR_TRY(read_code(&found, reader, node, pyr_depth_code(table->descriptor.encoding, depth),
                          error));
        if (has_code(found, pyr_depth_code(table->descriptor.encoding, depth)))
            at = depth;
        /* The same residue may lie three layers up, if the table goes that far. */
        if (at == depth && table->descriptor.encoding == PYR_MATRIX_MOD3 && !close &&
            depth + 3 <= table->depth)
            PYR_TRY(descend(&at, reader, node, found, error));
        else if (at == depth && reader->known != NULL)
            remember_depth(reader, found.cell, depth);
    }
    *there = at == depth;
    return PYR_OK;
}

/* For a matrix, and a colouring that `move` takes to `depth` - 1. Tells whether it is at `depth`,
 * and that is also the move by which pyr_reader_depth would leave it. */
static pyr_status reader_leaves_by(bool *leaves, pyr_reader *reader, const pyr_colour *colouring,
                                   size_t move, size_t depth, pyr_error *error) {
    const uint64_t code = pyr_depth_code(reader->table->descriptor.encoding, depth);
    pyr_node node;
    pyr_node next;
    reading found;
    size_t taken = 0;
    *leaves = false;
    PYR_TRY(pyr_reader_enter(&node, reader, colouring, error));
    PYR_TRY(read_code(&found, reader, &node, code, error));
    if (!has_code(found, code) || is_goal(reader, &node, found))
        return PYR_OK;
    PYR_TRY(step_down(&next, &found, &taken, reader, &node, error));
    *leaves = taken == move;
    return PYR_OK;
}

/* ---- Walking a layer ---- */

pyr_status pyr_walk_init(pyr_walk *walk, pyr_reader *reader, size_t depth, const pyr_hooks *hooks,
                         pyr_error *error) {
    const pyr_problem *problem = reader->codec->problem;
    *walk = (pyr_walk){.reader = reader, .hooks = hooks, .wanted = depth};
    PYR_TAKE(walk->path, &walk->pool, (depth + 1) * problem->stickers, error);
    PYR_TAKE(walk->tried, &walk->pool, depth + 1, error);
    return PYR_OK;
}

/* Goes on to the next child of the last class on the path, or back if it has no more. */
static pyr_status walk_on(pyr_walk *walk, pyr_error *error) {
    const pyr_problem *problem = walk->reader->codec->problem;
    const size_t depth = walk->height - 1;
    const pyr_colour *parent = walk->path + depth * problem->stickers;
    pyr_colour *child = walk->path + (depth + 1) * problem->stickers;
    PYR_TRY(pyr_hooks_poll(walk->hooks, NULL, error));
    while (walk->tried[depth] < problem->move_count) {
        const size_t move = walk->tried[depth]++;
        bool is_child = false;
        pyr_pull(child, parent, problem->moves[move].away, problem->stickers);
        PYR_TRY(reader_leaves_by(&is_child, walk->reader, child, move, depth + 1, error));
        if (is_child) {
            walk->tried[walk->height++] = 0;
            return PYR_OK;
        }
    }
    walk->height--;
    return PYR_OK;
}

pyr_status pyr_walk_list(pyr_list *colourings, pyr_walk *walk, pyr_error *error) {
    const pyr_action *action = &walk->reader->codec->problem->action;
    const size_t stickers = action->degree;
    colourings->count = 0;
    while (walk->height <= walk->wanted) {
        if (walk->height > 0) {
            PYR_TRY(walk_on(walk, error));
        } else if (walk->roots < pyr_goal_classes(action)) {
            pyr_copy(walk->path, pyr_action_goal(action, walk->roots++), stickers);
            walk->tried[walk->height++] = 0;
        } else {
            return PYR_OK;
        }
    }
    walk->height--;
    return pyr_list_append(colourings, walk->path + walk->wanted * stickers, 1, error);
}

void pyr_walk_clear(pyr_walk *walk) {
    pyr_pool_clear(&walk->pool);
}
