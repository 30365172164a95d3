#include "search/dense/choice.h"

#include <math.h>

#include "search/dense/work.h"
#include "search/matrix/candidates.h"
#include "search/matrix/orbits.h"

/* Choosing stops when it has taken this share of the best search, or else a moment. */
static const double PLANNING_SHARE = 0.08;
static const double LEAST_PLANNING = 3e6;
static const double WORK_PER_TRIAL = 1e3; /* for each sticker, as is the next */
static const double WORK_PER_COUNT = 3e3;
static const double TRIALS_PER_GROUP = 10;
static const double WORK_PER_BASE_VALUE = 100; /* at least */
/* The layout is the same with a table and without. This is a part of what storing one takes. */
static const double WORK_PER_WORD = 20;
/* Local moves save about so much, in the cache and in the mail. They are sought if the search is
 * long. */
static const double LOCAL_SHARE = 0.7;
static const double LONG_SEARCH = 2e7;

typedef struct chooser {
    pyr_measurer measurer;
    pyr_outlook outlook;
    double total; /* classes */
    double trials;
    pyr_layout *best;
    pyr_matrix_size *best_size;
    double least_work;
} chooser;

static void chooser_clear(chooser *self) {
    pyr_measurer_clear(&self->measurer);
}

static pyr_status try_layout(pyr_layout_visitor *visitor, const pyr_layout *layout,
                             pyr_error *error) {
    chooser *self = visitor->context;
    pyr_matrix_size size;
    PYR_TRY(pyr_measure_layout(&size, &self->measurer, layout, error));
    const double spent =
        (double)self->measurer.problem->stickers *
        (WORK_PER_TRIAL * ++self->trials + WORK_PER_COUNT * (double)self->measurer.counts.count);
    if (layout->form == PYR_BASED && layout->kept == layout->split)
        visitor->has_largest_base =
            WORK_PER_BASE_VALUE * size.values[PYR_LEAD] > self->least_work ||
            size.values[PYR_LEAD] >= self->total;
    visitor->wants_more = spent < PYR_MAX(LEAST_PLANNING, PLANNING_SHARE * self->least_work);
    if (size.rows == 0)
        return PYR_OK;
    double work = pyr_setting_up_work(&size) + WORK_PER_WORD * size.words +
                  pyr_searching_work(&(pyr_dense_job){.size = &size}, &self->outlook);
    if (work > LONG_SEARCH && LOCAL_SHARE * work < self->least_work) {
        pyr_local_group group;
        PYR_TRY(pyr_local_group_find(&group, self->measurer.problem, layout, error));
        work *= group.order > 1 ? LOCAL_SHARE : 1;
        self->trials += TRIALS_PER_GROUP;
    }
    if (work < self->least_work) {
        self->least_work = work;
        *self->best = *layout;
        *self->best_size = size;
    }
    return PYR_OK;
}

pyr_status pyr_layout_choose(pyr_layout *layout, pyr_matrix_size *size, const pyr_problem *problem,
                             const pyr_orbit *orbit, pyr_error *error) {
    PYR_SCOPED(chooser) self = {
        .measurer = pyr_measurer_of(problem, orbit),
        .outlook = {.layers = {1, 1 + (double)problem->move_count / 2}, .count = 2},
        .total = mpz_get_d(orbit->counts.classes),
        .best = layout,
        .best_size = size,
        .least_work = HUGE_VAL};
    pyr_layout_visitor visitor = {.visit = try_layout, .context = &self, .wants_more = true};
    pyr_local_group group;
    *layout = (pyr_layout){0};
    *size = (pyr_matrix_size){0};
    pyr_outlook_extend(&self.outlook, PYR_ANY_DEPTH, self.total);
    PYR_TRY(pyr_visit_layouts(&visitor, problem, orbit, error));
    if (layout->form != PYR_PRODUCT || size->rows >= UINT32_MAX)
        return PYR_OK;
    PYR_TRY(pyr_local_group_find(&group, problem, layout, error));
    layout->ordered = group.order > 1;
    return pyr_measure_layout(size, &self.measurer, layout, error);
}
