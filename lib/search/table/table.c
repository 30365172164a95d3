#include "search/table/table.h"

#include "base/number.h"

/* ---- The descriptor ---- */

enum {
    VERSION = 2,
    REDUCED_VERSION = 3,
    LAYOUT_VERSION = 4
};

static const char *const ENCODINGS[] = {
    [PYR_KEYS] = "keys", [PYR_MATRIX_MOD3] = "matrix-mod3", [PYR_MATRIX_DEPTH] = "matrix-depth"};

const char *pyr_encoding_name(pyr_encoding encoding) {
    return ENCODINGS[encoding];
}

static json_t *describe_key(const pyr_codec *codec) {
    return json_pack("{s:s, s:i, s:b}", "fields", codec->facets != NULL ? "pieces" : "stickers",
                     "bits", (int)(codec->shape.end - codec->shape.first), "renamed",
                     codec->problem->action.renaming);
}

static json_t *describe_reduction(const pyr_descriptor *descriptor, size_t depth) {
    json_t *counts = json_array();
    for (size_t layer = 0; layer <= depth; layer++)
        pyr_json_append(&counts, pyr_json_number(descriptor->representatives[layer]));
    return json_pack("{s:o, s:o}", "symmetries", pyr_symmetries_json(descriptor->symmetries),
                     "representatives", counts);
}

void pyr_descriptor_write(pyr_text *text, const pyr_descriptor *descriptor, size_t depth,
                          const pyr_codec *codec) {
    const bool is_reduced = descriptor->symmetries != NULL;
    int version = is_reduced ? REDUCED_VERSION : VERSION;
    if (descriptor->encoding != PYR_KEYS)
        version = LAYOUT_VERSION;
    json_t *json =
        json_pack("{s:i, s:s}", "version", version, "encoding", ENCODINGS[descriptor->encoding]);
    if (is_reduced)
        pyr_json_set(&json, "reduced", describe_reduction(descriptor, depth));
    if (descriptor->encoding == PYR_KEYS)
        pyr_json_set(&json, "key", describe_key(codec));
    else
        pyr_json_set(&json, "layout",
                     pyr_layout_json(&descriptor->layout, codec->problem->stickers));
    pyr_json_write(text, json);
}

static pyr_status unknown(const char *what, pyr_error *error) {
    return PYR_FAIL(error, PYR_INCOMPATIBLE,
                    "its table has %s that this version of pyramid does not know", what);
}

static pyr_status read_encoding(pyr_descriptor *descriptor, const char *name, pyr_error *error) {
    const size_t index = pyr_find_name(name, ENCODINGS, PYR_COUNT(ENCODINGS));
    if (index == PYR_COUNT(ENCODINGS))
        return unknown("an encoding", error);
    descriptor->encoding = (pyr_encoding)index;
    return PYR_OK;
}

static pyr_status check_key(const json_t *stored, const pyr_codec *codec, pyr_error *error) {
    json_t *own = describe_key(codec);
    if (own == NULL)
        return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory while reading a descriptor");
    const bool same = json_equal(stored, own);
    json_decref(own);
    return same ? PYR_OK : unknown("keys", error);
}

static bool read_layout(pyr_layout *layout, const json_t *root, const pyr_problem *problem) {
    const json_t *split = json_object_get(root, "split");
    if (split == NULL)
        return pyr_layout_read(layout, json_object_get(root, "layout"), problem);
    return pyr_layout_read_early(layout, json_string_value(json_object_get(split, "kind")),
                                 json_string_value(json_object_get(split, "in_rows")),
                                 (size_t)json_integer_value(json_object_get(split, "merged")),
                                 problem);
}

static pyr_status read_reduction(pyr_descriptor *descriptor, pyr_pool *pool, const json_t *json,
                                 size_t depth, const pyr_problem *problem, pyr_error *error) {
    uint64_t *counts = NULL;
    PYR_TAKE(counts, pool, depth + 1, error);
    for (size_t layer = 0; layer <= depth; layer++) {
        const json_int_t count =
            json_integer_value(json_array_get(json_object_get(json, "representatives"), layer));
        if (count <= 0)
            return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: a layer has no size");
        counts[layer] = (uint64_t)count;
    }
    descriptor->representatives = counts;
    return pyr_symmetries_read(&descriptor->symmetries, pool, problem,
                               json_object_get(json, "symmetries"), error);
}

pyr_status pyr_descriptor_read(pyr_descriptor *descriptor, pyr_pool *pool,
                               const pyr_stored_descriptor *stored, const pyr_codec *codec,
                               pyr_error *error) {
    *descriptor = (pyr_descriptor){0};
    if (stored->json == NULL) {
        PYR_TRY(read_encoding(descriptor, stored->encoding, error));
        if (descriptor->encoding == PYR_KEYS)
            return PYR_OK;
        return pyr_read_early_header(&descriptor->layout, stored->first_part, codec->problem,
                                     error);
    }
    PYR_OWNED(json_t) *root = NULL;
    PYR_TRY(pyr_json_read_stored(&root, stored->json, error));
    const json_int_t version = json_integer_value(json_object_get(root, "version"));
    if (version < VERSION || version > LAYOUT_VERSION)
        return unknown("a descriptor", error);
    PYR_TRY(read_encoding(descriptor, json_string_value(json_object_get(root, "encoding")), error));
    if (descriptor->encoding != PYR_KEYS)
        return read_layout(&descriptor->layout, root, codec->problem) ? PYR_OK
                                                                      : unknown("a layout", error);
    PYR_TRY(check_key(json_object_get(root, "key"), codec, error));
    if (version == VERSION)
        return PYR_OK;
    return read_reduction(descriptor, pool, json_object_get(root, "reduced"), stored->depth,
                          codec->problem, error);
}

/* ---- The table ---- */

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
            : pyr_first_plane(table) + pyr_code_planes(table->descriptor.encoding, table->depth);
    if (table->part_count != wanted)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: a part is missing");
    return PYR_OK;
}

pyr_status pyr_table_layer(pyr_keyset *keys, const pyr_codec *codec, const pyr_table *table,
                           size_t depth, pyr_error *error) {
    return pyr_keyset_open(keys, codec, &table->parts[pyr_index_part(depth)],
                           &table->parts[pyr_segments_part(depth)], error);
}

pyr_status pyr_table_measure(pyr_matrix_size *size, const pyr_table *table,
                             const pyr_problem *problem, const pyr_orbit *orbit, pyr_error *error) {
    PYR_SCOPED(pyr_measurer) measurer = pyr_measurer_of(problem, orbit);
    PYR_TRY(pyr_measure_layout(size, &measurer, &table->descriptor.layout, error));
    if (size->rows == 0)
        return PYR_FAIL(error, PYR_DAMAGED,
                        "the table is damaged: these rules have no such matrix");
    return PYR_OK;
}

size_t pyr_code_planes(pyr_encoding encoding, size_t depth) {
    return encoding == PYR_MATRIX_MOD3 ? 2 : pyr_bits_for(pyr_depth_code(encoding, depth) + 1);
}
