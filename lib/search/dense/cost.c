#include "search/dense/cost.h"

#include <math.h>

#include "base/number.h"
#include "search/dense/codes.h"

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

/* What squeezed rows and their copies come to at the fullest layer, as a share of their plain size.
 * The first is typical, and the second is what the disk must have room for. */
static const double SQUEEZED = 0.55;
static const double SQUEEZED_POORLY = 0.62;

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

/* Some cells are no state at all if the two halves are tied together, as by a parity. */
static bool rows_can_fill(const pyr_engine_setup *setup) {
    const pyr_split *split = &setup->split;
    return split->rows * split->panels * split->panel_columns <= (double)setup->total;
}

/* Where most moves are local, many partitions need little more than one copy of the rows. Where
 * they are not, the copies in the inboxes would outweigh a second copy of everything. */
static pyr_arrangement arrange_in_memory(const pyr_engine_setup *setup) {
    const size_t ranks = pyr_rank_count(setup->resources.communicator);
    pyr_arrangement arrangement = {.partitions = ranks,
                                   .bundled = bundles_pay(setup),
                                   .with_newest = setup->tabled || setup->listed ||
                                                  setup->split.kind == PYR_BY_COSETS ||
                                                  !rows_can_fill(setup),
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

static double evicted_bytes(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                            double share) {
    if (!arrangement->squeezed)
        return 0;
    const double kept = (double)arrangement->frames - working_frames(setup, arrangement);
    return PYR_MAX(0, share * waiting_frames(setup, arrangement) - kept) * page_bytes(arrangement);
}

double pyr_dense_evicted_bytes(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                               double fullness) {
    return evicted_bytes(setup, arrangement, SQUEEZED * fullness);
}

static pyr_cost cost_with(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                          double frames, double evicted) {
    const double planes = (double)code_planes(setup);
    const double in_memory = PYR_MIN(planes, (double)arrangement->planes_in_memory);
    pyr_cost cost = {.memory = fixed_bytes(setup, arrangement) + in_memory * plane_bytes(setup) +
                               frames * page_bytes(arrangement),
                     .scratch = evicted + (planes - in_memory) * plane_bytes(setup)};
    if (setup->tabled)
        cost.table = planes * plane_bytes(setup) * ranks_of(setup) +
                     pyr_matrix_part_bytes(setup->codec->problem, &setup->split);
    return cost;
}

/* Not all rows are plain at once, and that leaves about enough room for the copies. */
pyr_cost pyr_dense_cost_when(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                             double fullness) {
    const double rows = setup->split.rows / ranks_of(setup);
    double used = fullness * (double)arrangement->frames;
    if (waiting_frames(setup, arrangement) > 0)
        used = fullness * frames_for(setup, arrangement, rows, arrangement->with_newest);
    return cost_with(setup, arrangement, PYR_MIN(used, (double)arrangement->frames),
                     pyr_dense_evicted_bytes(setup, arrangement, fullness));
}

pyr_cost pyr_dense_cost(const pyr_engine_setup *setup) {
    const pyr_arrangement arrangement = pyr_dense_arrange(setup);
    return cost_with(setup, &arrangement, (double)arrangement.frames,
                     evicted_bytes(setup, &arrangement, SQUEEZED_POORLY));
}
