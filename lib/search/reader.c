#include "search/reader.h"

pyr_status pyr_no_way_down(pyr_error *error) {
    return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: a position has no way down");
}

pyr_status pyr_reader_init(pyr_reader *reader, const pyr_codec *codec, const pyr_table *table,
                           pyr_error *error) {
    *reader = (pyr_reader){.codec = codec, .table = table, .room = pyr_keyset_room_empty()};
    const bool keyed = table->encoding == PYR_KEYS;
    if (keyed ? table->part_count != 2 * (table->depth + 1) : table->part_count <= PYR_MATRIX_PARTS)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: a part is missing");
    return keyed ? PYR_OK : pyr_locator_init(&reader->locator, codec->problem, table->parts, error);
}

void pyr_reader_clear(pyr_reader *reader) {
    pyr_locator_clear(&reader->locator);
    pyr_keyset_room_clear(&reader->room);
}

pyr_status pyr_table_layer(pyr_keyset *keys, const pyr_codec *codec, const pyr_table *table,
                           size_t depth, pyr_error *error) {
    return pyr_keyset_open(keys, codec, &table->parts[2 * depth], &table->parts[2 * depth + 1],
                           error);
}

/* Searches the layers of keys from `first` to `last`. */
static pyr_status find_key(size_t *depth, pyr_reader *reader, const pyr_colour *colouring,
                           size_t first, size_t last, pyr_error *error) {
    uint64_t key[PYR_MAX_KEY_WORDS];
    *depth = PYR_NO_DEPTH;
    if (!pyr_key_encode(key, reader->codec, colouring))
        return PYR_OK;
    for (size_t layer = first; layer <= last && *depth == PYR_NO_DEPTH; layer++) {
        pyr_keyset keys;
        bool found = false;
        PYR_TRY(pyr_table_layer(&keys, reader->codec, reader->table, layer, error));
        PYR_TRY(pyr_keyset_contains(&found, &keys, key, &reader->room, error));
        *depth = found ? layer : PYR_NO_DEPTH;
    }
    return PYR_OK;
}

static pyr_status read_code(uint64_t *code, uint64_t *cell, pyr_reader *reader,
                            const pyr_colour *colouring, pyr_error *error) {
    const pyr_table *table = reader->table;
    PYR_TRY(pyr_locate(cell, &reader->locator, colouring, error));
    *code = 0;
    for (size_t part = table->part_count; *cell != PYR_NO_CELL && part-- > PYR_MATRIX_PARTS;) {
        uint8_t byte = 0;
        PYR_TRY(pyr_source_read(&byte, &table->parts[part], *cell / 8, 1, error));
        *code = *code << 1 | (byte >> *cell % 8 & 1U);
    }
    return PYR_OK;
}

/* A move that can be undone changes the depth by at most one, so the residue tells whether it
 * leads down. If none of those does, the one remaining move must. */
static pyr_status step_down(pyr_colour *state, uint64_t *code, uint64_t *cell, pyr_reader *reader,
                            pyr_error *error) {
    const pyr_problem *problem = reader->codec->problem;
    const uint64_t wanted = *code == 1 ? 3 : *code - 1;
    pyr_colour next[PYR_MAX_POINTS];
    for (int reversible = 1; reversible >= 0; reversible--) {
        for (const pyr_move *move = problem->moves; move < problem->moves + problem->move_count;
             move++) {
            if (move->reversible != reversible)
                continue;
            pyr_pull(next, state, move->toward, problem->stickers);
            PYR_TRY(read_code(code, cell, reader, next, error));
            if (*code == wanted) {
                pyr_copy(state, next, problem->stickers);
                return PYR_OK;
            }
        }
    }
    return pyr_no_way_down(error);
}

pyr_status pyr_reader_depth(size_t *depth, pyr_reader *reader, const pyr_colour *colouring,
                            pyr_error *error) {
    const pyr_table *table = reader->table;
    if (table->encoding == PYR_KEYS)
        return find_key(depth, reader, colouring, 0, table->depth, error);
    uint64_t code = 0;
    uint64_t cell = 0;
    PYR_TRY(read_code(&code, &cell, reader, colouring, error));
    *depth = code == 0 ? PYR_NO_DEPTH : code - 1;
    if (code == 0 || table->encoding == PYR_MATRIX_DEPTH)
        return PYR_OK;
    pyr_colour state[PYR_MAX_POINTS];
    pyr_copy(state, colouring, reader->codec->problem->stickers);
    for (*depth = 0; cell != 0; ++*depth)
        PYR_TRY(*depth < table->depth ? step_down(state, &code, &cell, reader, error)
                                      : pyr_no_way_down(error));
    return PYR_OK;
}

pyr_status pyr_reader_is_at(bool *there, pyr_reader *reader, const pyr_colour *colouring,
                            size_t depth, bool close, pyr_error *error) {
    const pyr_encoding encoding = reader->table->encoding;
    size_t found = PYR_NO_DEPTH;
    if (encoding == PYR_KEYS) {
        PYR_TRY(find_key(&found, reader, colouring, depth, depth, error));
    } else {
        uint64_t code = 0;
        uint64_t cell = 0;
        PYR_TRY(read_code(&code, &cell, reader, colouring, error));
        found = code == pyr_depth_code(encoding, depth) ? depth : PYR_NO_DEPTH;
        /* The same residue may lie three layers up, if the table goes that far. */
        if (found == depth && encoding == PYR_MATRIX_MOD3 && !close &&
            depth + 3 <= reader->table->depth)
            PYR_TRY(pyr_reader_depth(&found, reader, colouring, error));
    }
    *there = found == depth;
    return PYR_OK;
}
