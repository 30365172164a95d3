/* The constants are fitted to the runs that docs/scale.md lists. */
#include "search/dense/expect.h"

#include <math.h>

#include "search/dense/cost.h"
#include "search/engine/communicator.h"

/* To number a link: the part that one thread does, and the part that several can. */
static const double WORK_PER_LINK_ALONE = 150;
static const double WORK_PER_LINK_SHARED = 250;
/* The rest are for each depth. */
static const double WORK_PER_LINK = 9;
static const double WORK_PER_BUSY_ROW = 200; /* that has anything to do */
static const double WORK_PER_BUSY_SLICE = 8;
static const double WORK_PER_CARRIED_CELL = 9;
static const double WORK_PER_ASKED_CELL = 55;
static const double WORK_PER_COSET_CELL = 8;
static const double WORK_PER_SLICE = 40;
static const double WORK_PER_LOCAL_SLICE = 11;
static const double WORK_PER_FAR_SLICE = 18;
static const double WORK_PER_MAILED_BYTE = 0.8;
static const double WORK_PER_EVICTED_BYTE = 6;

/* The classes of a layer fall in clumps. So they reach fewer rows than they would at random, and
 * take less room than one long list of them would. */
static const double CLUMP = 10;
static const double BITS_PER_LISTED_CELL = 11;
/* The share of a plane that a checkpoint takes at most, if its rows are squeezed. */
static const double SQUEEZED_CHECKPOINT = 0.7;

/* One depth of a search, on all the ranks together. */
typedef struct step {
    double offered;
    double unseen;
    double cells; /* of the matrix, with its padding */
} step;

/* Rows that are nearly empty or nearly full are lists. This is the share of the plane's size that
 * the rows take. */
static double fullness(const step *at, const pyr_engine_setup *setup) {
    const double seen = (double)setup->total - at->unseen;
    const double listed = PYR_MIN(seen, at->unseen) * BITS_PER_LISTED_CELL;
    return -expm1(-listed / at->cells);
}

static double reaching_work(const step *at, const pyr_engine_setup *setup,
                            const pyr_arrangement *arrangement) {
    const double moves = (double)setup->codec->problem->move_count;
    const double slices = at->cells / (double)PYR_LANES;
    const double carried = moves * at->offered;
    const double busy_share = -expm1(-PYR_MIN(carried, at->unseen) / CLUMP / setup->split.rows);
    const double by_rows =
        busy_share * (WORK_PER_BUSY_ROW * setup->split.rows + WORK_PER_BUSY_SLICE * slices);
    if (setup->split.kind == PYR_BY_COSETS) {
        const double questions = at->unseen * PYR_MIN(moves, (double)setup->total / at->offered);
        return by_rows + WORK_PER_COSET_CELL * PYR_MIN(carried, at->unseen + questions / 2);
    }
    const double far_moves = arrangement->bundled ? (double)setup->far_moves : moves;
    const double by_slices = slices * (WORK_PER_SLICE + WORK_PER_FAR_SLICE * far_moves +
                                       WORK_PER_LOCAL_SLICE * (moves - far_moves));
    const double by_cells =
        by_rows + PYR_MIN(WORK_PER_CARRIED_CELL * carried, WORK_PER_ASKED_CELL * at->unseen);
    return PYR_MIN(by_slices, by_cells);
}

pyr_expectation pyr_dense_expect(const pyr_engine_setup *setup, const pyr_outlook *outlook) {
    const pyr_arrangement arrangement = pyr_dense_arrange(setup);
    const pyr_split *split = &setup->split;
    const double ranks = (double)pyr_rank_count(setup->resources.communicator);
    const double threads = (double)arrangement.threads;
    const double links =
        (double)setup->codec->problem->move_count * (split->rows + split->panel_columns);
    step at = {.cells = split->rows * pyr_split_row_cells(split)};
    double work = 0;
    double fullest = 0;
    for (size_t depth = outlook->done + 1; depth < outlook->count; depth++) {
        at.offered = outlook->layers[depth - 1];
        at.unseen = (double)setup->total - pyr_outlook_before(outlook, depth);
        work += WORK_PER_LINK * links + reaching_work(&at, setup, &arrangement);
        at.unseen = PYR_MAX(0, at.unseen - outlook->layers[depth]);
        const double share = fullness(&at, setup);
        if (ranks > 1)
            work += WORK_PER_MAILED_BYTE * (double)setup->far_moves * share * at.cells / 8;
        work += WORK_PER_EVICTED_BYTE * ranks * pyr_dense_evicted_bytes(setup, &arrangement, share);
        fullest = PYR_MAX(fullest, share);
    }
    return (pyr_expectation){
        .cost = pyr_dense_cost_when(setup, &arrangement, fullest),
        .checkpoint = fullest * at.cells / 8 * (arrangement.squeezed ? SQUEEZED_CHECKPOINT : 1),
        .work = links * (WORK_PER_LINK_ALONE +
                         WORK_PER_LINK_SHARED / PYR_MIN(threads, (double)PYR_NUMBERING_THREADS)) +
                work / threads / ranks};
}
