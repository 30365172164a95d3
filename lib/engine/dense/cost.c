#include "engine/dense/cost.h"

#include <math.h>

#include "base/number.h"
#include "engine/dense/search.h"

enum {
    LEAST_PAGE_WORDS = 1 << 11,
    MOST_PAGE_WORDS = 1 << 15,
    PAGES_PER_PLANE = 1 << 12, /* between those two */
    ROWS_PER_PAGE = 4,         /* at least */
    ROUNDS_IN_MEMORY = 16,
    BLOCKS_PER_THREAD = 4, /* in a partition, unless memory is short */
    MOST_ROUNDS = 1 << 12,
    FEW_FAR_MOVES = 2,
    LEAST_BUNDLED_ORDER = 24,
    MOST_BUNDLE_BYTES = 1 << 23
};

/* Two entries in the directories, and a number while the rows are being arranged or read. */
static const double BYTES_PER_ROW = 2 * (sizeof(void *) + sizeof(uint16_t)) + sizeof(uint32_t);

/* The rows that wait in inboxes, as a share of all rows, for each far move. Memory is set aside for
 * these shares, and any more go to the scratch file. */
static const double MAIL_AHEAD = 0.3;
static const double MAIL_BOTH_WAYS = 0.6;

/* What squeezing typically leaves of the fullest layer. */
static const double SQUEEZED = 0.7;

/* The layers that go by slices. Thin ones cost little beside them. */
static const double FAT_LAYERS = 8;

/* In units of work (pace.h). */
static const double WORK_PER_LINK = 90;     /* to number it */
static const double WORK_PER_LINK_PASS = 2; /* to look at it, at each depth */
static const double WORK_PER_SLICE = 18;    /* at each fat depth, as are the next two */
static const double WORK_PER_LOCAL_SLICE = 4;
static const double WORK_PER_FAR_SLICE = 8;
static const double WORK_PER_COSET_MOVE = 2; /* of a cell, in all */
static const double WORK_PER_SCRATCH_BYTE = 1;

static double ranks_of(const pyr_engine_setup *setup) {
    return (double)pyr_rank_count(setup->resources.communicator);
}

static size_t row_words(const pyr_engine_setup *setup) {
    return (size_t)pyr_split_row_cells(&setup->split) / 64;
}

/* Of one rank's share. */
static double plane_bytes(const pyr_engine_setup *setup) {
    return setup->split.rows * pyr_split_row_cells(&setup->split) / 8 / ranks_of(setup);
}

static size_t code_planes(const pyr_engine_setup *setup) {
    if (!setup->tabled)
        return 0;
    return pyr_code_planes(pyr_matrix_encoding(setup->codec->problem), setup->extent.depth);
}

static double page_bytes(const pyr_arrangement *arrangement) {
    return (double)(arrangement->page_words * sizeof(uint64_t));
}

static double block_rows(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    return arrangement->bundled ? (double)(PYR_GROUP * setup->local_order) : (double)PYR_LANES;
}

static double bundle_bytes(const pyr_engine_setup *setup) {
    return (double)setup->local_order * pyr_split_row_cells(&setup->split);
}

/* ---- Memory ---- */

/* A page may leave unused almost as much as it takes to pack a row. */
static double frames_for(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                         double rows, bool with_newest) {
    const size_t words = row_words(setup);
    const size_t room = pyr_row_room(words, arrangement->with_newest);
    const size_t longest = PYR_HEAD_WORDS + (with_newest ? 2 * words : words);
    const size_t rows_per_page = 1 + (arrangement->page_words - room) / longest;
    return ceil(rows / (double)rows_per_page);
}

size_t pyr_working_frames(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                          double rows, double imports) {
    const double rounds = (double)arrangement->partitions / ranks_of(setup);
    return (size_t)(2 * frames_for(setup, arrangement, rows, arrangement->with_newest) +
                    frames_for(setup, arrangement, imports, false) + 2 * rounds +
                    3 * (double)arrangement->threads);
}

/* The same before the partitions are known. A local move can leave only by the orbit at either end.
 */
static double working_frames(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    const double all = setup->split.rows;
    const double rows =
        PYR_MIN(all, all / (double)arrangement->partitions + block_rows(setup, arrangement));
    double imports = (double)setup->far_moves * rows + 2 * (double)setup->local_order;
    imports = arrangement->partitions > 1 ? PYR_MIN(imports, all) : 0;
    return (double)pyr_working_frames(setup, arrangement, rows, imports);
}

/* The rows, and their copies, that a rank has to keep somewhere while it works on others. */
static double waiting_frames(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    const double rows = setup->split.rows / ranks_of(setup);
    const bool one_way = ranks_of(setup) == 1 && !arrangement->squeezed;
    const double copies =
        PYR_MIN((double)setup->far_moves * (one_way ? MAIL_AHEAD : MAIL_BOTH_WAYS),
                (double)arrangement->partitions);
    if ((double)arrangement->partitions == ranks_of(setup))
        return 0;
    return frames_for(setup, arrangement, rows, arrangement->with_newest) +
           frames_for(setup, arrangement, copies * rows, false);
}

/* All but the pages and the planes of codes. */
static double fixed_bytes(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    const pyr_split *split = &setup->split;
    const double row_cells = pyr_split_row_cells(split);
    double each_thread = row_cells * (2 * sizeof(pyr_slice) + 2 * sizeof(uint32_t));
    double each_row = BYTES_PER_ROW;
    if (arrangement->bundled)
        each_thread += bundle_bytes(setup);
    if (setup->tabled) {
        each_thread += PYR_STRIP_WORDS * sizeof(uint64_t);
        each_row += (double)(code_planes(setup) * sizeof(uint32_t));
    }
    if (arrangement->partitions > 1)
        each_row += (double)(setup->far_moves * sizeof(uint32_t)) / ranks_of(setup);
    return PYR_RESERVED_MEMORY + pyr_matrix_bytes(setup->codec->problem, split) +
           each_row * split->rows + (double)arrangement->threads * each_thread +
           2 * page_bytes(arrangement);
}

static double spare_bytes(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    return (double)setup->resources.memory - fixed_bytes(setup, arrangement);
}

/* ---- The arrangement ---- */

static size_t page_words_for(const pyr_engine_setup *setup, bool with_newest) {
    const double share = PYR_MIN(plane_bytes(setup), (double)setup->resources.memory);
    size_t words = (size_t)(share / sizeof(uint64_t) / (double)PAGES_PER_PLANE);
    words = PYR_MAX(LEAST_PAGE_WORDS, PYR_MIN(words, MOST_PAGE_WORDS));
    words = PYR_MAX(words, ROWS_PER_PAGE * pyr_row_room(row_words(setup), with_newest));
    return pyr_divide_up(words, PYR_DISK_BLOCK_WORDS) * PYR_DISK_BLOCK_WORDS;
}

static bool bundles_pay(const pyr_engine_setup *setup) {
    const double threads = (double)setup->resources.threads;
    const double bundles = setup->split.rows / (double)(PYR_GROUP * setup->local_order);
    return setup->local_order >= LEAST_BUNDLED_ORDER && bundles >= 2 * threads * ranks_of(setup) &&
           bundle_bytes(setup) <= MOST_BUNDLE_BYTES &&
           (threads + 3) * bundle_bytes(setup) <= (double)setup->resources.memory / 4;
}

/* Where most moves are local, many partitions need little more than one copy of the rows. Where
 * they are not, the copies in the inboxes would outweigh a second copy of everything. */
static pyr_arrangement arrange_in_memory(const pyr_engine_setup *setup) {
    const size_t ranks = pyr_rank_count(setup->resources.communicator);
    pyr_arrangement arrangement = {.partitions = ranks,
                                   .bundled = bundles_pay(setup),
                                   .with_newest =
                                       setup->tabled || setup->split.kind == PYR_BY_COSETS,
                                   .planes_in_memory = PYR_MAX_CODE_PLANES};
    const double blocks = ceil(setup->split.rows / block_rows(setup, &arrangement) / (double)ranks);
    arrangement.threads = (size_t)PYR_MIN((double)setup->resources.threads, blocks);
    arrangement.page_words = page_words_for(setup, arrangement.with_newest);
    const size_t rounds = (size_t)blocks / (BLOCKS_PER_THREAD * arrangement.threads);
    if (setup->resources.scratch != NULL && setup->far_moves <= FEW_FAR_MOVES && rounds > 2)
        arrangement.partitions *= PYR_MIN(rounds, ROUNDS_IN_MEMORY);
    arrangement.frames =
        (size_t)(working_frames(setup, &arrangement) + waiting_frames(setup, &arrangement));
    return arrangement;
}

/* The fewer the partitions, the fewer rows cross between them. So take the fewest that leave two
 * thirds of the memory to waiting rows, or else those that need the least. */
static size_t partitions_within(const pyr_engine_setup *setup, pyr_arrangement trial) {
    const size_t ranks = pyr_rank_count(setup->resources.communicator);
    size_t best = trial.partitions;
    double least = INFINITY;
    for (size_t rounds = 2; rounds <= MOST_ROUNDS; rounds += 1 + rounds / 16) {
        trial.partitions = rounds * ranks;
        const double bytes = working_frames(setup, &trial) * page_bytes(&trial);
        if (bytes <= spare_bytes(setup, &trial) / 3)
            return trial.partitions;
        if (bytes < least) {
            least = bytes;
            best = trial.partitions;
        }
    }
    return best;
}

/* The rows come before the codes, since a pass reads and writes all of them. */
pyr_arrangement pyr_dense_arrange(const pyr_engine_setup *setup) {
    pyr_arrangement arrangement = arrange_in_memory(setup);
    const double wanted = (double)arrangement.frames * page_bytes(&arrangement);
    if (setup->resources.scratch == NULL)
        return arrangement;
    if (wanted <= spare_bytes(setup, &arrangement)) {
        const double planes = (spare_bytes(setup, &arrangement) - wanted) / plane_bytes(setup);
        arrangement.planes_in_memory = (size_t)PYR_MIN(planes, (double)PYR_MAX_CODE_PLANES);
        return arrangement;
    }
    arrangement.squeezed = true;
    arrangement.planes_in_memory = 0;
    arrangement.partitions = partitions_within(setup, arrangement);
    arrangement.frames =
        (size_t)PYR_MAX(working_frames(setup, &arrangement),
                        spare_bytes(setup, &arrangement) / page_bytes(&arrangement));
    return arrangement;
}

/* ---- The cost ---- */

/* The bytes of the rows that do not stay in memory, at the fullest layer. */
static double evicted_bytes(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    if (!arrangement->squeezed)
        return 0;
    const double kept = (double)arrangement->frames - working_frames(setup, arrangement);
    return PYR_MAX(0, SQUEEZED * waiting_frames(setup, arrangement) - kept) *
           page_bytes(arrangement);
}

/* Layers grow fat at about the depth where there are as many paths as classes. */
static double fat_layers(const pyr_engine_setup *setup) {
    if (setup->extent.all < (double)setup->total)
        return setup->extent.all > (double)setup->total / 100 ? 1 : 0;
    return PYR_MIN(FAT_LAYERS, (double)(setup->extent.depth - setup->extent.filling_depth + 2));
}

static double work_of(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    const pyr_split *split = &setup->split;
    const double moves = (double)setup->codec->problem->move_count;
    const double far_moves = arrangement->bundled ? (double)setup->far_moves : moves;
    const double cells = 8 * plane_bytes(setup);
    const double links = moves * (split->rows + split->panel_columns);
    double work = links * WORK_PER_LINK_PASS * (double)setup->extent.depth / ranks_of(setup);
    if (split->kind == PYR_BY_COSETS)
        work += WORK_PER_COSET_MOVE * moves * setup->extent.all / ranks_of(setup);
    else
        work += fat_layers(setup) * cells / (double)PYR_LANES *
                (WORK_PER_SLICE + WORK_PER_FAR_SLICE * far_moves +
                 WORK_PER_LOCAL_SLICE * (moves - far_moves));
    work += WORK_PER_SCRATCH_BYTE * fat_layers(setup) * evicted_bytes(setup, arrangement);
    return WORK_PER_LINK * links + work / (double)arrangement->threads;
}

pyr_cost pyr_dense_cost(const pyr_engine_setup *setup) {
    const pyr_arrangement arrangement = pyr_dense_arrange(setup);
    const double planes = (double)code_planes(setup);
    const double in_memory = PYR_MIN(planes, (double)arrangement.planes_in_memory);
    pyr_cost cost = {.memory = fixed_bytes(setup, &arrangement) + in_memory * plane_bytes(setup) +
                               (double)arrangement.frames * page_bytes(&arrangement),
                     .scratch = evicted_bytes(setup, &arrangement) +
                                (planes - in_memory) * plane_bytes(setup),
                     .work = work_of(setup, &arrangement)};
    if (setup->tabled)
        cost.table = planes * plane_bytes(setup) * ranks_of(setup) +
                     pyr_matrix_part_bytes(setup->codec->problem, &setup->split);
    return cost;
}
