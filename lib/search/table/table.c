#include "search/table/table.h"

#include "base/number.h"
#include "search/table/renumber.h"

pyr_status pyr_append_to_part(void *target, const void *bytes, size_t size, pyr_error *error) {
    const pyr_part_target *self = target;
    PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
    return self->sink->append(self->sink->context, self->part, bytes, size, error);
}

uint64_t pyr_table_bytes(const pyr_table *table) {
    uint64_t bytes = 0;
    for (size_t part = 0; part < table->part_count; part++)
        bytes += table->parts[part].size;
    return bytes;
}

bool pyr_table_can_be_shared(const pyr_table *table) {
    for (size_t part = 0; part < table->part_count; part++)
        if (table->parts[part].caller_only)
            return false;
    return true;
}

pyr_status pyr_table_check_parts(const pyr_table *table, pyr_error *error) {
    const size_t wanted =
        pyr_table_has_keys(table)
            ? pyr_index_part(table->depth + 1)
            : PYR_MATRIX_PARTS + pyr_code_planes(table->descriptor.encoding, table->depth);
    if (table->part_count != wanted)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: a part is missing");
    return PYR_OK;
}

pyr_status pyr_table_layer(pyr_keyset *keys, const pyr_codec *codec, const pyr_table *table,
                           size_t depth, pyr_error *error) {
    return pyr_keyset_open(keys, codec, &table->parts[pyr_index_part(depth)],
                           &table->parts[pyr_segments_part(depth)], error);
}

pyr_encoding pyr_matrix_encoding(const pyr_problem *problem) {
    return pyr_problem_one_way_moves(problem) <= 1 ? PYR_MATRIX_MOD3 : PYR_MATRIX_DEPTH;
}

size_t pyr_code_planes(pyr_encoding encoding, size_t depth) {
    return encoding == PYR_MATRIX_MOD3 ? 2 : pyr_bits_for(pyr_depth_code(encoding, depth) + 1);
}

pyr_status pyr_table_rebuild_matrix(pyr_matrix *matrix, const pyr_table *table,
                                    const pyr_problem *problem, const pyr_split *split,
                                    const pyr_resources *resources, pyr_error *error) {
    PYR_TRY(pyr_matrix_init(matrix, problem, split, resources, error));
    return pyr_matrix_renumber_as_stored(matrix, table->parts, &resources->hooks, error);
}

pyr_status pyr_table_measure_split(pyr_split *split, const pyr_table *table,
                                   const pyr_problem *problem, const pyr_orbit *orbit,
                                   pyr_error *error) {
    *split = table->descriptor.split;
    PYR_TRY(pyr_split_measure(split, problem, orbit, error));
    if (split->kind == PYR_NO_SPLIT)
        return PYR_FAIL(error, PYR_DAMAGED,
                        "the table is damaged: these rules have no such matrix");
    return PYR_OK;
}
