#include "search/dense/cost.h"

#include <math.h>

#include "base/number.h"
#include "search/dense/search.h"
#include "search/dense/work.h"

/* ---- Memory ---- */

enum {
    LEAST_PAGE_WORDS = 1 << 11,
    MOST_PAGE_WORDS = 1 << 15,
    PAGES_PER_PLANE = 1 << 12, /* between those two */
    LEAST_ROWS_PER_PAGE = 4,
    ROWS_PER_PAGE = 16,
    ROUNDS_IN_MEMORY = 16,
    BLOCKS_PER_THREAD = 4, /* in a partition, unless memory is short */
    MOST_ROUNDS = 1 << 12,
    FEW_FAR_LINKS = 2,
    MOST_BUNDLE_BYTES = 1 << 23
};

/* Two entries in the directories, and a number while the links between partitions are sought. */
static const double BYTES_PER_PLACE = 2 * (sizeof(void *) + sizeof(uint32_t)) + sizeof(uint32_t);
static const double BYTES_PER_FOREIGN_ROW = 48; /* in the map of places */

/* The rows that wait in inboxes, as a share of all rows, for each far link. Memory is set aside for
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
    return (size_t)setup->size.widest;
}

/* Of one rank's share. */
static double plane_bytes(const pyr_engine_setup *setup) {
    return setup->size.words * sizeof(uint64_t) / ranks_of(setup);
}

/* So many rows of the usual width. */
static pyr_bulk bulk_of(const pyr_engine_setup *setup, double rows) {
    return (pyr_bulk){.rows = rows, .words = rows * setup->size.words / setup->size.rows};
}

/* The links of a row that may leave its orbit. */
static double far_links(const pyr_engine_setup *setup) {
    return (double)(setup->far_moves - setup->size.crossing_moves) + setup->size.strips;
}

static size_t code_planes(const pyr_engine_setup *setup) {
    if (!setup->tabled)
        return 0;
    return pyr_code_planes(setup->encoding, setup->extent.depth);
}

static double page_bytes(const pyr_arrangement *arrangement) {
    return (double)(arrangement->page_words * sizeof(uint64_t));
}

static double block_rows(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    return arrangement->bundled ? (double)(PYR_GROUP * setup->local_order) : (double)PYR_LANES;
}

static double bundle_bytes(const pyr_engine_setup *setup) {
    return (double)(setup->local_order * 64 * row_words(setup));
}

/* A page may leave unused almost as much as it takes to pack a row. */
static double frames_for(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                         pyr_bulk bulk, bool with_newest) {
    const size_t room = pyr_row_room(row_words(setup), arrangement->with_newest);
    const double words = PYR_HEAD_WORDS * bulk.rows + (with_newest ? 2 : 1) * bulk.words;
    return ceil(words / (double)(arrangement->page_words - room));
}

size_t pyr_working_frames(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                          pyr_bulk own, pyr_bulk imports) {
    const double rounds = (double)arrangement->partitions / ranks_of(setup);
    return (size_t)(2 * frames_for(setup, arrangement, own, arrangement->with_newest) +
                    frames_for(setup, arrangement, imports, false) + 2 * rounds +
                    3 * (double)arrangement->threads);
}

/* The same before the partitions are known. A local move can leave only by the orbits at either
 * end.
 */
static double working_frames(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    const double all = setup->size.rows;
    const double block =
        block_rows(setup, arrangement) * setup->size.widest * all / setup->size.words;
    const double rows = PYR_MIN(all, all / (double)arrangement->partitions + block);
    double ends = 2 * (double)setup->local_order;
    if (!setup->layout.ordered && setup->local_order > 1)
        ends *= all / setup->size.values[PYR_LEAD];
    const double imports =
        arrangement->partitions > 1 ? PYR_MIN(far_links(setup) * rows + ends, all) : 0;
    return (double)pyr_working_frames(setup, arrangement, bulk_of(setup, rows),
                                      bulk_of(setup, imports));
}

/* The rows, and their copies, that a rank has to keep somewhere while it works on others. */
static double waiting_frames(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    const double rows = setup->size.rows / ranks_of(setup);
    const bool one_way = ranks_of(setup) == 1 && !arrangement->squeezed;
    const double copies = PYR_MIN(far_links(setup) * (one_way ? MAIL_AHEAD : MAIL_BOTH_WAYS),
                                  (double)arrangement->partitions);
    if ((double)arrangement->partitions == ranks_of(setup))
        return 0;
    return frames_for(setup, arrangement, bulk_of(setup, rows), arrangement->with_newest) +
           frames_for(setup, arrangement, bulk_of(setup, copies * rows), false);
}

/* What the matrix gives back before the first page is used. */
static double passing_bytes(const pyr_engine_setup *setup) {
    return setup->size.passing_bytes +
           (setup->layout.ordered && !setup->tabled ? setup->size.link_bytes : 0);
}

/* All but the pages and the planes of codes. */
static double fixed_bytes(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    const pyr_matrix_size *size = &setup->size;
    const double moves = (double)setup->codec->problem->move_count;
    const double own_rows = size->rows / ranks_of(setup);
    const double foreign_rows = PYR_MIN(far_links(setup) * own_rows, size->rows - own_rows);
    double each_thread = 64 * size->widest * 2 * sizeof(uint32_t) +
                         PYR_GROUP * (moves + size->strips) * sizeof(pyr_neighbour);
    double rest =
        BYTES_PER_PLACE * (own_rows + foreign_rows) + BYTES_PER_FOREIGN_ROW * foreign_rows;
    if (pyr_can_slice(size))
        each_thread += 64 * size->widest * 2 * sizeof(pyr_slice) + PYR_LANES * moves;
    if (arrangement->bundled)
        each_thread += bundle_bytes(setup);
    if (setup->tabled) {
        each_thread += PYR_SPAN_WORDS * sizeof(uint64_t);
        rest += (double)code_planes(setup) * plane_bytes(setup) / (2.0 * PYR_CHUNK_WORDS);
    }
    if (setup->layout.ordered)
        rest += moves * own_rows * sizeof(pyr_link);
    if (arrangement->partitions > 1)
        rest += far_links(setup) * own_rows * sizeof(uint32_t);
    return PYR_RESERVED_MEMORY + size->bytes - passing_bytes(setup) + rest +
           (double)arrangement->threads * each_thread + 2 * page_bytes(arrangement);
}

static double spare_bytes(const pyr_engine_setup *setup, const pyr_arrangement *arrangement) {
    return (double)setup->resources.memory - fixed_bytes(setup, arrangement);
}

/* ---- The arrangement ---- */

static size_t page_words_for(const pyr_engine_setup *setup, bool with_newest) {
    const double share = PYR_MIN(plane_bytes(setup), (double)setup->resources.memory);
    const size_t room = pyr_row_room(row_words(setup), with_newest);
    size_t words = (size_t)(share / sizeof(uint64_t) / (double)PAGES_PER_PLANE);
    words = PYR_MAX(LEAST_PAGE_WORDS, PYR_MIN(words, MOST_PAGE_WORDS));
    words =
        PYR_MAX(words, PYR_MIN(ROWS_PER_PAGE * room, setup->resources.memory / PAGES_PER_PLANE));
    words = PYR_MAX(words, LEAST_ROWS_PER_PAGE * room);
    return pyr_divide_up(words, PYR_DISK_BLOCK_WORDS) * PYR_DISK_BLOCK_WORDS;
}

static bool bundles_pay(const pyr_engine_setup *setup) {
    const double threads = (double)setup->resources.threads;
    const double bundles = setup->size.rows / (double)(PYR_GROUP * setup->local_order);
    return setup->layout.ordered && bundles >= 2 * threads * ranks_of(setup) &&
           bundle_bytes(setup) <= MOST_BUNDLE_BYTES &&
           (threads + 3) * bundle_bytes(setup) <= (double)setup->resources.memory / 4;
}

/* A row must know its newest cells if they are wanted, or if it cannot fill. Some cells are no
 * state at all if the digits are tied together, as by a parity. */
static bool needs_newest(const pyr_engine_setup *setup) {
    return setup->tabled || setup->listed ||
           setup->size.classes > (1 + 1e-12) * (double)setup->total;
}

/* It pays to know them wherever cells are carried one at a time in the fat layers too. */
static bool gains_by_newest(const pyr_engine_setup *setup) {
    return setup->size.crossing_moves > 0 || setup->size.lanes < 0.5 * PYR_LANES;
}

/* Where most moves are local, many partitions need little more than one copy of the rows. Where
 * they are not, the copies in the inboxes would outweigh a second copy of everything. */
static pyr_arrangement arrange_in_memory(const pyr_engine_setup *setup, bool with_newest) {
    const size_t ranks = pyr_rank_count(setup->resources.communicator);
    pyr_arrangement arrangement = {.partitions = ranks,
                                   .bundled = bundles_pay(setup),
                                   .with_newest = with_newest,
                                   .planes_in_memory = PYR_MAX_CODE_PLANES};
    const double blocks = ceil(setup->size.rows / block_rows(setup, &arrangement) / (double)ranks);
    arrangement.threads = (size_t)PYR_MIN((double)setup->resources.threads, blocks);
    arrangement.page_words = page_words_for(setup, arrangement.with_newest);
    const size_t rounds = (size_t)blocks / (BLOCKS_PER_THREAD * arrangement.threads);
    if (setup->resources.scratch != NULL && far_links(setup) <= FEW_FAR_LINKS && rounds > 2)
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
    pyr_arrangement arrangement =
        arrange_in_memory(setup, needs_newest(setup) || gains_by_newest(setup));
    if ((double)arrangement.frames * page_bytes(&arrangement) > spare_bytes(setup, &arrangement))
        arrangement = arrange_in_memory(setup, needs_newest(setup));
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

static pyr_cost cost_with(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                          double frames, double evicted) {
    const double planes = (double)code_planes(setup);
    const double in_memory = PYR_MIN(planes, (double)arrangement->planes_in_memory);
    pyr_cost cost = {.memory = fixed_bytes(setup, arrangement) +
                               PYR_MAX(passing_bytes(setup), in_memory * plane_bytes(setup) +
                                                                 frames * page_bytes(arrangement)),
                     .scratch = evicted + (planes - in_memory) * plane_bytes(setup)};
    if (setup->tabled)
        cost.table = planes * plane_bytes(setup) * ranks_of(setup) + setup->size.part_bytes;
    return cost;
}

/* What is likely to be in use, and what of the rows is then in the scratch file, at a depth where
 * the rows take this share of the room that they take at their fullest. Not all rows are plain at
 * once, and that leaves about enough room for the copies. */
static pyr_cost dense_cost_when(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                                double fullness) {
    const double rows = setup->size.rows / ranks_of(setup);
    double used = fullness * (double)arrangement->frames;
    if (waiting_frames(setup, arrangement) > 0)
        used = fullness *
               frames_for(setup, arrangement, bulk_of(setup, rows), arrangement->with_newest);
    return cost_with(setup, arrangement, PYR_MIN(used, (double)arrangement->frames),
                     evicted_bytes(setup, arrangement, SQUEEZED * fullness));
}

pyr_cost pyr_dense_cost(const pyr_engine_setup *setup) {
    const pyr_arrangement arrangement = pyr_dense_arrange(setup);
    return cost_with(setup, &arrangement, (double)arrangement.frames,
                     evicted_bytes(setup, &arrangement, SQUEEZED_POORLY));
}

/* ---- Forecasts ---- */

static const double WORK_PER_FAR_LINK = 60; /* which every rank goes through once */
static const double WORK_PER_MAILED_BYTE = 0.4;
static const double WORK_PER_EVICTED_BYTE = 2.5;
/* The share of a plane that a checkpoint takes at most, if its rows are squeezed. */
static const double SQUEEZED_CHECKPOINT = 0.7;

pyr_expectation pyr_dense_expect(const pyr_engine_setup *setup, const pyr_outlook *outlook) {
    const pyr_arrangement arrangement = pyr_dense_arrange(setup);
    const size_t moves = setup->codec->problem->move_count;
    const pyr_dense_job job = {.size = &setup->size,
                               .local_moves = arrangement.bundled ? moves - setup->far_moves : 0,
                               .with_codes = setup->tabled};
    const double ranks = ranks_of(setup);
    double work = pyr_searching_work(&job, outlook) / ranks;
    double setting_up = pyr_setting_up_work(&setup->size);
    double fullest = 0;
    for (size_t depth = outlook->done + 1; depth < outlook->count; depth++) {
        const double share = pyr_fullness(&job, outlook, depth);
        if (ranks > 1)
            work += WORK_PER_MAILED_BYTE * far_links(setup) * share * plane_bytes(setup);
        work += WORK_PER_EVICTED_BYTE * evicted_bytes(setup, &arrangement, SQUEEZED * share);
        fullest = PYR_MAX(fullest, share);
    }
    if (arrangement.partitions > 1)
        setting_up += WORK_PER_FAR_LINK * far_links(setup) * setup->size.rows;
    return (pyr_expectation){.cost = dense_cost_when(setup, &arrangement, fullest),
                             .checkpoint = fullest * plane_bytes(setup) * ranks *
                                           (arrangement.squeezed ? SQUEEZED_CHECKPOINT : 1),
                             .work = setting_up + work / (double)arrangement.threads};
}
