/* A model of the time that a dense search takes, in the units of engine.h. It serves both to choose
 * a layout and for forecasts. */
#ifndef PYR_SEARCH_DENSE_WORK_H
#define PYR_SEARCH_DENSE_WORK_H

#include "search/engine/engine.h"

typedef struct pyr_dense_job {
    const pyr_matrix_size *size;
    size_t local_moves; /* that are made in bundles */
    bool with_codes;
} pyr_dense_job;

/* Making the matrix. Little of that is shared among threads, and none among ranks. */
double pyr_setting_up_work(const pyr_matrix_size *size);

/* The depths of an outlook that are still to do, on one thread. */
double pyr_searching_work(const pyr_dense_job *job, const pyr_outlook *outlook);

/* The share of their plain size that the rows take after one of those depths. */
double pyr_fullness(const pyr_dense_job *job, const pyr_outlook *outlook, size_t depth);

/* Times the main kernel on all the threads at once, for a fraction of a second. */
pyr_status pyr_dense_pace(double *seconds_per_work, const pyr_resources *resources,
                          pyr_error *error);

#endif
