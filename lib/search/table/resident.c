/* Parts are taken in order, and a part from its start. That takes the most useful bytes first:
 * every path ends in the shallow layers, and every lookup begins with a matrix's numbering. */
#include "search/table/resident.h"

#include "search/matrix/build.h"

/* A part of which only the first bytes are in memory. */
typedef struct partial {
    const pyr_source *whole;
    uint8_t *bytes;
    uint64_t size;
} partial;

static pyr_status read_partial(void *context, void *buffer, uint64_t offset, size_t size,
                               pyr_error *error) {
    const partial *part = context;
    if (offset + size > part->size)
        return pyr_source_read(buffer, part->whole, offset, size, error);
    memcpy(buffer, part->bytes + offset, size);
    return PYR_OK;
}

/* Replaces a source by one that has its first `size` bytes in memory. */
static pyr_status load_part(pyr_source *source, pyr_resident *self, const pyr_source *stored,
                            uint64_t size, const pyr_hooks *hooks, pyr_error *error) {
    partial *part = NULL;

    PYR_TAKE(part, &self->pool, 1, error);
    PYR_TAKE(part->bytes, &self->pool, size, error);
    part->whole = stored;
    part->size = size;
    PYR_TRY(pyr_source_load(part->bytes, stored, size, hooks, error));
    self->bytes += size;
    if (size == stored->size)
        *source = pyr_source_on(part->bytes, size);
    else
        *source = (pyr_source){.size = stored->size,
                               .read = read_partial,
                               .context = part,
                               .checked = stored->checked,
                               .caller_only = stored->caller_only};
    return PYR_OK;
}

static pyr_status load_matrix(pyr_resident *self, const pyr_table *stored,
                              const pyr_problem *problem, const pyr_orbit *orbit, uint64_t memory,
                              const pyr_resources *resources, pyr_error *error) {
    pyr_matrix_size size;
    bool same = false;
    PYR_TRY(pyr_table_check_parts(stored, error));
    PYR_TRY(pyr_table_measure(&size, stored, problem, orbit, error));
    if (size.bytes + (double)pyr_table_bytes(stored) > (double)memory)
        return PYR_OK;
    PYR_TRY(pyr_matrix_init(&self->matrix, problem, &stored->descriptor.layout, &size, resources,
                            error));
    PYR_TRY(pyr_matrix_matches(&same, &self->matrix, stored->parts, error));
    self->table.matrix = same ? &self->matrix : NULL;
    self->bytes += (uint64_t)size.bytes;
    return PYR_OK;
}

pyr_status pyr_resident_load(pyr_resident *resident, const pyr_table *stored,
                             const pyr_problem *problem, const pyr_orbit *orbit, uint64_t memory,
                             const pyr_resources *resources, pyr_error *error) {
    pyr_source *parts = NULL;
    *resident = (pyr_resident){.table = *stored};
    PYR_TAKE(parts, &resident->pool, stored->part_count, error);
    resident->table.parts = parts;
    if (!pyr_table_has_keys(stored) && !stored->descriptor.layout.is_early &&
        stored->matrix == NULL && orbit != NULL)
        PYR_TRY(load_matrix(resident, stored, problem, orbit, memory, resources, error));
    for (size_t i = 0; i < stored->part_count; i++) {
        const uint64_t size = PYR_MIN(stored->parts[i].size, memory - resident->bytes);
        parts[i] = stored->parts[i];
        if (resident->table.matrix != NULL && i < pyr_first_plane(stored))
            parts[i] = resident->table.matrix->parts[i];
        else if (parts[i].data == NULL && size > 0)
            PYR_TRY(
                load_part(&parts[i], resident, &stored->parts[i], size, &resources->hooks, error));
    }
    return PYR_OK;
}

void pyr_resident_clear(pyr_resident *resident) {
    pyr_matrix_clear(&resident->matrix);
    pyr_pool_clear(&resident->pool);
    *resident = (pyr_resident){0};
}
