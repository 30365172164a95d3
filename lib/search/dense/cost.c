#include "search/dense/cost.h"

#include <math.h>

#include "base/machine.h"
#include "base/number.h"
#include "base/parallel.h"
#include "search/dense/search.h"

/* ---- The split ---- */

enum {
    MAX_GROUPS = 5
};

static const double LANES = PYR_LANES;
static const double MAX_SIDE = 0x1p31;
static const double MOST_COSET_COLUMNS =
    1536; /* their table of products should stay in the cache */
static const double LEAST_COSET_COLUMNS = 24;
static const double CACHED_COLUMNS = 1 << 15;

/* Efforts, in the time of one cell of a split by stickers. */
static const double COSET_CELL_EFFORT = 8;
static const double NUMBERING_EFFORT = 1000; /* for each row or column */
static const double ROW_EFFORT = 600;        /* to pack and to find a row, at all its depths */

/* A cell costs more as a block of rows outgrows the cache. */
static double effort_of(const pyr_split *split) {
    const double columns = pyr_split_row_cells(split);
    const double cells = ceil(split->rows / LANES) * LANES * columns;
    if (split->kind == PYR_BY_COSETS)
        return COSET_CELL_EFFORT * cells + NUMBERING_EFFORT * split->rows;
    return cells * PYR_MIN(1 + columns / CACHED_COLUMNS, 4) + ROW_EFFORT * split->rows +
           NUMBERING_EFFORT * (split->rows + split->panel_columns);
}

static bool is_indexable(const pyr_split *split) {
    return split->rows < MAX_SIDE && pyr_split_row_cells(split) < MAX_SIDE / LANES;
}

static void keep_better(pyr_split *best, const pyr_split *trial) {
    if (trial->kind == PYR_NO_SPLIT || !is_indexable(trial))
        return;
    if (best->kind == PYR_NO_SPLIT || effort_of(trial) < effort_of(best))
        *best = *trial;
}

/* Puts each orbit in one of at most MAX_GROUPS groups, so that trying every union is quick.
 * Stickers that never move go with the first. Returns the number of groups. */
static size_t group_orbits(uint8_t *group, const pyr_action *action) {
    pyr_point roots[PYR_MAX_POINTS];
    bool moves[PYR_MAX_POINTS] = {0};
    pyr_action_orbits(roots, action);
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        if (roots[sticker] != sticker)
            moves[roots[sticker]] = true;
    size_t orbits = 0;
    for (size_t sticker = 0; sticker < action->degree; sticker++) {
        if (roots[sticker] != sticker)
            group[sticker] = group[roots[sticker]];
        else
            group[sticker] = moves[sticker] ? (uint8_t)(orbits++ % MAX_GROUPS) : 0;
    }
    return PYR_MIN(orbits, MAX_GROUPS);
}

static void mark_union(bool *marked, const uint8_t *group, size_t groups_in, size_t stickers) {
    for (size_t sticker = 0; sticker < stickers; sticker++)
        marked[sticker] = groups_in >> group[sticker] & 1;
}

static pyr_status try_stickers(pyr_split *best, const pyr_action *action, const pyr_orbit *orbit,
                               pyr_error *error) {
    if (action->renaming && action->colours > PYR_MAX_MATRIX_RENAMED)
        return PYR_OK;
    uint8_t group[PYR_MAX_POINTS];
    const size_t everything = ((size_t)1 << group_orbits(group, action)) - 1;
    pyr_half_size halves[1 << MAX_GROUPS] = {{0}};
    pyr_split trial = {0};
    for (size_t chosen = 1; chosen < everything; chosen++) {
        mark_union(trial.in_rows, group, chosen, action->degree);
        PYR_TRY(pyr_half_measure(&halves[chosen], action, trial.in_rows, orbit->chain.effort.hooks,
                                 error));
    }
    for (size_t chosen = 1; chosen < everything; chosen++) {
        trial.kind = PYR_BY_STICKERS;
        mark_union(trial.in_rows, group, chosen, action->degree);
        pyr_split_set_halves(&trial, halves[chosen], halves[everything - chosen], orbit);
        keep_better(best, &trial);
    }
    return PYR_OK;
}

static pyr_status measure_whole(pyr_split *trial, pyr_split_kind kind, size_t merged,
                                const pyr_problem *problem, const pyr_orbit *orbit,
                                pyr_error *error) {
    *trial = (pyr_split){.kind = kind, .merged = merged};
    memset(trial->in_rows, true, problem->stickers);
    return pyr_split_measure(trial, problem, orbit, error);
}

/* How many of the last colours appear just once each. */
static size_t last_single_colours(const pyr_action *action) {
    uint16_t times[PYR_MAX_POINTS] = {0};
    size_t count = 0;
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        times[action->colouring[sticker]]++;
    while (count < action->colours && times[action->colours - 1 - count] == 1)
        count++;
    return count;
}

/* Merges as many colours as keeps the rows short, found by bisection. */
static pyr_status try_cosets(pyr_split *best, const pyr_problem *problem, const pyr_orbit *orbit,
                             pyr_error *error) {
    pyr_split widest = {0};
    for (size_t least = 2, most = last_single_colours(&problem->action); least <= most;) {
        const size_t merged = (least + most) / 2;
        pyr_split trial;
        PYR_TRY(measure_whole(&trial, PYR_BY_COSETS, merged, problem, orbit, error));
        if (trial.kind == PYR_NO_SPLIT)
            return PYR_OK;
        if (trial.panel_columns > MOST_COSET_COLUMNS) {
            most = merged - 1;
        } else {
            least = merged + 1;
            widest = trial;
        }
    }
    if (widest.panel_columns >= LEAST_COSET_COLUMNS)
        keep_better(best, &widest);
    return PYR_OK;
}

pyr_status pyr_split_choose(pyr_split *split, const pyr_problem *problem, const pyr_orbit *orbit,
                            pyr_error *error) {
    pyr_split twists;
    *split = (pyr_split){0};
    PYR_TRY(try_stickers(split, &problem->action, orbit, error));
    PYR_TRY(measure_whole(&twists, PYR_BY_TWISTS, 0, problem, orbit, error));
    keep_better(split, &twists);
    return try_cosets(split, problem, orbit, error);
}

/* ---- Memory ---- */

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

/* What is likely to be in use, and what of the rows is then in the scratch file, at a depth where
 * the rows take this share of the room that they take at their fullest. Not all rows are plain at
 * once, and that leaves about enough room for the copies. */
static pyr_cost dense_cost_when(const pyr_engine_setup *setup, const pyr_arrangement *arrangement,
                                double fullness) {
    const double rows = setup->split.rows / ranks_of(setup);
    double used = fullness * (double)arrangement->frames;
    if (waiting_frames(setup, arrangement) > 0)
        used = fullness * frames_for(setup, arrangement, rows, arrangement->with_newest);
    return cost_with(setup, arrangement, PYR_MIN(used, (double)arrangement->frames),
                     evicted_bytes(setup, arrangement, SQUEEZED * fullness));
}

pyr_cost pyr_dense_cost(const pyr_engine_setup *setup) {
    const pyr_arrangement arrangement = pyr_dense_arrange(setup);
    return cost_with(setup, &arrangement, (double)arrangement.frames,
                     evicted_bytes(setup, &arrangement, SQUEEZED_POORLY));
}

/* ---- Forecasts ----
 *
 * The constants are fitted to the runs under "Forecasts" in docs/speed.md. */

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
        work +=
            WORK_PER_EVICTED_BYTE * ranks * evicted_bytes(setup, &arrangement, SQUEEZED * share);
        fullest = PYR_MAX(fullest, share);
    }
    return (pyr_expectation){
        .cost = dense_cost_when(setup, &arrangement, fullest),
        .checkpoint = fullest * at.cells / 8 * (arrangement.squeezed ? SQUEEZED_CHECKPOINT : 1),
        .work = links * (WORK_PER_LINK_ALONE +
                         WORK_PER_LINK_SHARED / PYR_MIN(threads, (double)PYR_NUMBERING_THREADS)) +
                work / threads / ranks};
}

/* ---- The machine's speed ---- */

/* The rows are as long as the pyramid's. */
enum {
    TILES = 45,
    COLUMNS = TILES * PYR_LANES,
    MOVES_PER_TASK = 100,
    TASKS_PER_THREAD = 40,
    MOST_THREADS = 64
};

static const double WORK_PER_COLUMN = 10.5;

typedef struct pacing {
    const pyr_kernel *kernel;
    uint32_t *targets;
    pyr_slice *slices; /* for each thread, the columns and then the groups */
} pacing;

static size_t slices_per_thread(void) {
    return COLUMNS + PYR_GROUPS * pyr_group_stride(TILES);
}

static pyr_status move_columns(void *context, size_t thread, size_t task, pyr_error *error) {
    const pacing *self = context;
    pyr_slice *columns = self->slices + thread * slices_per_thread();
    const pyr_slice *groups[PYR_GROUPS];
    (void)task;
    (void)error;
    for (size_t group = 0; group < PYR_GROUPS; group++)
        groups[group] = columns + COLUMNS + group * pyr_group_stride(TILES);
    for (size_t move = 0; move < MOVES_PER_TASK; move++)
        self->kernel->bytes_to_columns(columns, self->targets, groups, TILES);
    return PYR_OK;
}

pyr_status pyr_dense_pace(double *seconds_per_work, const pyr_resources *resources,
                          pyr_error *error) {
    const size_t threads = PYR_MIN(resources->threads, MOST_THREADS);
    pacing self = {.kernel = resources->kernel};
    pyr_random random = {.state = 1};
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_TAKE(self.targets, &pool, COLUMNS, error);
    PYR_TAKE(self.slices, &pool, threads * slices_per_thread(), error);
    memset(self.slices, 1, threads * slices_per_thread() * sizeof *self.slices);
    for (size_t column = 0; column < COLUMNS; column++)
        self.targets[column] = pyr_random_below(&random, COLUMNS);
    const pyr_tasks tasks = {
        .count = TASKS_PER_THREAD * threads, .work = move_columns, .context = &self};
    const double start = pyr_machine_seconds();
    PYR_TRY(pyr_parallel(&tasks, threads, error));
    *seconds_per_work = (pyr_machine_seconds() - start) /
                        (WORK_PER_COLUMN * (double)(TASKS_PER_THREAD * MOVES_PER_TASK * COLUMNS));
    return PYR_OK;
}
