/* The constants are fitted to the runs under "Forecasts" in docs/speed.md. */
#include "search/dense/work.h"

#include <math.h>

#include "base/machine.h"
#include "base/parallel.h"
#include "search/dense/search.h"

static const double WORK_PER_LOOKUP = 50;
static const double WORK_PER_TABLE_BYTE = 0.4;
/* The rest are for each depth. */
static const double WORK_PER_ROW = 15;
static const double WORK_PER_LINK = 5;
static const double WORK_PER_BUSY_LINK = 12; /* of a row that has anything to do */
static const double WORK_PER_BUSY_ROW = 60;
static const double WORK_PER_BUSY_SLICE = 10;
static const double WORK_PER_CODED_SLICE = 8;
static const double WORK_PER_COPIED_SLICE = 2;
static const double WORK_PER_CELL = 1.2; /* that is carried, swept or asked about */
static const double WORK_PER_SLICED_MOVE = 6;
static const double WORK_PER_LOCAL_MOVE = 1.5;
/* Both of those cost more as the columns outgrow the cache. */
static const double CACHED_COLUMNS = 1 << 15;
static const double MOST_SLOWING = 3;

/* The classes of a layer fall in clumps. So they reach fewer rows than they would at random, and
 * take less room than one long list of them would. */
static const double CLUMP = 10;
static const double BITS_PER_LISTED_CELL = 11;

double pyr_setting_up_work(const pyr_matrix_size *size) {
    return WORK_PER_LOOKUP * size->lookups + WORK_PER_TABLE_BYTE * size->bytes;
}

/* One depth of a search, in cells. */
typedef struct step {
    double offered;
    double unseen; /* with those that are no state */
} step;

static step step_to(const pyr_dense_job *job, const pyr_outlook *outlook, size_t depth) {
    const double copies = job->size->cells / job->size->classes;
    return (step){.offered = copies * outlook->layers[depth - 1],
                  .unseen =
                      PYR_MAX(0, job->size->cells - copies * pyr_outlook_before(outlook, depth))};
}

/* Rows that are nearly empty or nearly full are lists. */
double pyr_fullness(const pyr_dense_job *job, const pyr_outlook *outlook, size_t depth) {
    const double unseen = step_to(job, outlook, depth + 1).unseen;
    const double listed = PYR_MIN(job->size->cells - unseen, unseen) * BITS_PER_LISTED_CELL;
    return -expm1(-listed / (64 * job->size->words));
}

/* Carrying or asking, for so many moves. */
static double cells_work(const step *at, const pyr_matrix_size *size, double moves) {
    const double questions = at->unseen * (2 + PYR_MIN(moves, size->cells / at->offered));
    return WORK_PER_CELL * PYR_MIN(moves * at->offered, questions);
}

static double mapping_work(const step *at, const pyr_dense_job *job) {
    const pyr_matrix_size *size = job->size;
    const double moves = (double)size->mapping_moves;
    const double local = PYR_MIN((double)job->local_moves, moves);
    const double slowing = PYR_MIN(1 + 64 * size->widest / CACHED_COLUMNS, MOST_SLOWING);
    const double by_cells = cells_work(at, size, moves);
    const double by_slices =
        size->sliced_words / PYR_SLICE_WORDS *
        (WORK_PER_SLICED_MOVE * (1 + moves - local) + WORK_PER_LOCAL_MOVE * local);
    return sqrt(slowing) *
           (pyr_can_slice(size) ? PYR_MIN(by_cells, sqrt(slowing) * by_slices) : by_cells);
}

/* The strips of only one move are ranges at the far end, and any others are sifted or swept. */
static double crossing_work(const step *at, const pyr_matrix_size *size) {
    const double moves = (double)size->crossing_moves;
    if (moves == 0)
        return 0;
    const double sifted = PYR_MIN(at->offered * size->strips / moves, size->cells);
    const double asked = at->unseen * size->strips;
    return WORK_PER_CELL * PYR_MIN(moves * at->offered + (moves - 1) * sifted, asked);
}

static double step_work(const step *at, const pyr_dense_job *job) {
    const pyr_matrix_size *size = job->size;
    const double links =
        (double)(size->keeping_moves + size->mapping_moves - job->local_moves) + size->strips;
    const double moves = (double)(size->keeping_moves + size->mapping_moves + size->crossing_moves);
    const double busy = -expm1(-PYR_MIN(moves * at->offered, at->unseen) / CLUMP / size->rows);
    const double each_slice = WORK_PER_BUSY_SLICE + (job->with_codes ? WORK_PER_CODED_SLICE : 0) +
                              WORK_PER_COPIED_SLICE * (double)size->keeping_moves;
    return size->rows * (WORK_PER_ROW + WORK_PER_LINK * links +
                         busy * (WORK_PER_BUSY_ROW + WORK_PER_BUSY_LINK * links)) +
           busy * each_slice * size->words / PYR_SLICE_WORDS + mapping_work(at, job) +
           crossing_work(at, size);
}

double pyr_searching_work(const pyr_dense_job *job, const pyr_outlook *outlook) {
    double work = 0;
    for (size_t depth = outlook->done + 1; depth < outlook->count; depth++) {
        const step at = step_to(job, outlook, depth);
        work += step_work(&at, job);
    }
    return work;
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

static const double WORK_PER_COLUMN = 2.4;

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
