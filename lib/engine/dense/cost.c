#include "engine/dense/cost.h"

#include "kernel/kernel.h"

/* A row's place in the schedule, its total, its count in each snapshot, and a mark. */
static const double BYTES_PER_ROW =
    2 * sizeof(uint32_t) + PYR_MAX_SNAPSHOTS * sizeof(uint16_t) + sizeof(bool);

static const double SECONDS_PER_CELL_MOVE = 1.2e-11; /* at each depth, by halves */
static const double SECONDS_PER_COSET_MOVE = 6e-10;  /* in all */
static const double SECONDS_PER_LISTED_MOVE = 5e-8;
static const double SECONDS_PER_FILED_ROW = 1e-6;

size_t pyr_dense_snapshots(const pyr_split *split) {
    return split->kind == PYR_BY_COSETS ? PYR_MAX_SNAPSHOTS : 2;
}

static size_t code_planes(const pyr_engine_setup *setup) {
    if (!setup->tabled)
        return 0;
    return pyr_code_planes(pyr_matrix_encoding(setup->codec->problem), setup->extent.depth);
}

static double cells_of(const pyr_split *split) {
    return split->rows * pyr_split_row_cells(split);
}

/* The buffers for rows from a file cost nothing until they are used. */
static double working_bytes(const pyr_engine_setup *setup, bool uses_files) {
    const pyr_split *split = &setup->split;
    const double row_cells = pyr_split_row_cells(split);
    double slices = 2 * row_cells + (double)PYR_PIECE_SCRATCH;
    if (uses_files)
        slices += 2 * (row_cells + (double)PYR_LANES);
    return PYR_RESERVED_MEMORY + pyr_matrix_bytes(setup->codec->problem, split) +
           BYTES_PER_ROW * split->rows +
           (double)setup->resources.threads * slices * sizeof(pyr_slice);
}

size_t pyr_dense_planes_in_memory(const pyr_engine_setup *setup) {
    const size_t wanted = pyr_dense_snapshots(&setup->split) + code_planes(setup);
    const double memory = (double)setup->resources.memory;
    const double plane_bytes = cells_of(&setup->split) / 8;
    if (setup->resources.scratch == NULL ||
        working_bytes(setup, false) + (double)wanted * plane_bytes <= memory)
        return wanted;
    return (size_t)PYR_MAX(0, (memory - working_bytes(setup, true)) / plane_bytes);
}

static double seconds_per_move(const pyr_engine_setup *setup, bool snapshots_in_files) {
    const pyr_split *split = &setup->split;
    const double depths = (double)setup->extent.depth;
    double seconds = SECONDS_PER_LISTED_MOVE * (split->rows + split->panel_columns);
    if (split->kind == PYR_BY_COSETS)
        seconds += SECONDS_PER_COSET_MOVE * cells_of(split);
    else
        seconds += SECONDS_PER_CELL_MOVE * cells_of(split) * depths;
    if (snapshots_in_files)
        seconds += SECONDS_PER_FILED_ROW * split->rows * depths;
    return seconds;
}

pyr_cost pyr_dense_cost(const pyr_engine_setup *setup) {
    const pyr_problem *problem = setup->codec->problem;
    const pyr_split *split = &setup->split;
    const double plane_bytes = cells_of(split) / 8;
    const size_t snapshots = pyr_dense_snapshots(split);
    const size_t in_memory = pyr_dense_planes_in_memory(setup);
    const size_t in_files = snapshots + code_planes(setup) - in_memory;
    pyr_cost cost = {.memory = working_bytes(setup, in_files > 0) + (double)in_memory * plane_bytes,
                     .scratch = (double)in_files * (plane_bytes + split->rows * sizeof(uint64_t)),
                     .seconds = (double)problem->move_count *
                                seconds_per_move(setup, in_memory < snapshots)};
    if (setup->tabled)
        cost.table =
            (double)code_planes(setup) * plane_bytes + pyr_matrix_part_bytes(problem, split);
    return cost;
}
