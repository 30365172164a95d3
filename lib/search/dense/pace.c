#include "search/dense/pace.h"

#include "base/machine.h"
#include "base/parallel.h"
#include "search/dense/search.h"

/* The rows are as long as the pyramid's. */
enum {
    TILES = 45,
    COLUMNS = TILES * PYR_LANES,
    MOVES_PER_TASK = 100,
    TASKS_PER_THREAD = 40,
    MOST_THREADS = 64
};

static const double WORK_PER_COLUMN = 10.5;

typedef struct trial {
    const pyr_kernel *kernel;
    uint32_t *targets;
    pyr_slice *slices; /* for each thread, the columns and then the groups */
    pyr_pool pool;
} trial;

static size_t slices_per_thread(void) {
    return COLUMNS + PYR_GROUPS * pyr_group_stride(TILES);
}

static pyr_status move_columns(void *context, size_t thread, size_t task, pyr_error *error) {
    const trial *self = context;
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

static pyr_status time_tasks(double *seconds, trial *self, size_t threads, pyr_error *error) {
    pyr_random random = {.state = 1};
    PYR_TAKE(self->targets, &self->pool, COLUMNS, error);
    PYR_TAKE(self->slices, &self->pool, threads * slices_per_thread(), error);
    memset(self->slices, 1, threads * slices_per_thread() * sizeof *self->slices);
    for (size_t column = 0; column < COLUMNS; column++)
        self->targets[column] = pyr_random_below(&random, COLUMNS);
    const pyr_tasks tasks = {
        .count = TASKS_PER_THREAD * threads, .work = move_columns, .context = self};
    const double start = pyr_machine_seconds();
    PYR_TRY(pyr_parallel(&tasks, threads, error));
    *seconds = pyr_machine_seconds() - start;
    return PYR_OK;
}

pyr_status pyr_dense_pace(double *seconds_per_work, const pyr_resources *resources,
                          pyr_error *error) {
    trial self = {.kernel = resources->kernel};
    double seconds = 0;
    const pyr_status status =
        time_tasks(&seconds, &self, PYR_MIN(resources->threads, MOST_THREADS), error);
    pyr_pool_clear(&self.pool);
    *seconds_per_work =
        seconds / (WORK_PER_COLUMN * (double)(TASKS_PER_THREAD * MOVES_PER_TASK * COLUMNS));
    return status;
}
