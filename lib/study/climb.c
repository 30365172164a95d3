#include "study/climb.h"

#include <math.h>

enum {
    DRAWN = 4000, /* elements, of which the steps are powers */
    LARGEST_PRIME = 7,
    TRIES = 4000
};

/* A position's height is its mean bound, and a share of its greatest. That share makes it no
 * easier, and the search that proves it deep a hundred times shorter. */
static const double WEIGHT_OF_GREATEST = 0.25;
static const double FIRST_HEAT = 0.12; /* in height. It falls steadily to none */

/* ---- Steps ---- */

static size_t count_moved(const pyr_point *perm, size_t degree) {
    size_t moved = 0;
    for (size_t i = 0; i < degree; i++)
        moved += perm[i] != i;
    return moved;
}

/* A power of a random element often has just a few short cycles. Of those that move some sticker,
 * the steps are the ones that move nearly the fewest in all. */
static pyr_status list_steps(pyr_list *steps, const pyr_chain *chain, pyr_error *error) {
    const size_t degree = chain->degree;
    pyr_random random = pyr_random_stream(0, 0);
    PYR_SCOPED(pyr_list) powers = pyr_list_of(degree * sizeof(pyr_point));
    pyr_point fewest[PYR_MAX_POINTS]; /* by sticker */
    *steps = pyr_list_of(powers.size);
    memset(fewest, 0xff, degree * sizeof *fewest);
    for (size_t i = 0; i < DRAWN; i++) {
        pyr_point element[PYR_MAX_POINTS];
        pyr_point power[PYR_MAX_POINTS];
        pyr_perm_identity(element, degree);
        pyr_chain_apply_random(element, chain, &random);
        const uint64_t order = pyr_perm_small_order(element, degree);
        for (uint64_t factor = 2; factor <= LARGEST_PRIME && order < INT64_MAX; factor++) {
            if (order % factor != 0)
                continue;
            pyr_perm_power(power, element, (int64_t)(order / factor), degree);
            const size_t moved = count_moved(power, degree);
            for (size_t point = 0; point < degree; point++)
                if (power[point] != point)
                    fewest[point] = (pyr_point)PYR_MIN(fewest[point], moved);
            PYR_TRY(pyr_list_append(&powers, power, 1, error));
        }
    }
    for (size_t i = 0; i < powers.count; i++) {
        const pyr_point *power = pyr_list_at(&powers, i);
        const size_t moved = count_moved(power, degree);
        size_t point = 0;
        while (point < degree && (power[point] == point || moved > (size_t)fewest[point] * 3 / 2))
            point++;
        if (point < degree)
            PYR_TRY(pyr_list_append(steps, power, 1, error));
    }
    return PYR_OK;
}

/* ---- Annealing ---- */

static pyr_status measure(double *height, const pyr_choice *tables, const pyr_colour *position,
                          pyr_error *error) {
    pyr_guide guide;
    PYR_TRY(pyr_choice_guide(&guide, tables, position, error));
    *height = WEIGHT_OF_GREATEST * (double)guide.bound;
    for (size_t i = 0; i < guide.count; i++)
        *height += (double)guide.images[i].bound / (double)guide.count;
    return PYR_OK;
}

pyr_status pyr_climb(pyr_colour *position, pyr_list *steps, const pyr_choice *tables,
                     pyr_random *random, pyr_error *error) {
    const pyr_chain *chain = &tables->whole->orbit.chain;
    const size_t degree = chain->degree;
    pyr_colour current[PYR_MAX_POINTS];
    double height = 0;
    if (pyr_choice_bytes(tables) == 0)
        return PYR_OK;
    if (steps->size == 0)
        PYR_TRY(list_steps(steps, chain, error));
    PYR_TRY(measure(&height, tables, position, error));
    pyr_copy(current, position, degree);
    double highest = height;
    for (size_t left = TRIES; left > 0 && steps->count > 0; left--) {
        pyr_point by[PYR_MAX_POINTS];
        pyr_point step[PYR_MAX_POINTS];
        pyr_colour next[PYR_MAX_POINTS];
        double next_height = 0;
        pyr_perm_identity(by, degree);
        pyr_chain_apply_random(by, chain, random);
        pyr_perm_conjugate(
            step, pyr_list_at(steps, pyr_random_below(random, (uint32_t)steps->count)), by, degree);
        pyr_pull(next, current, step, degree);
        if (pyr_equal(next, current, degree))
            continue;
        PYR_TRY(pyr_hooks_poll(&tables->resources.hooks, NULL, error));
        PYR_TRY(measure(&next_height, tables, next, error));
        const double heat = FIRST_HEAT * (double)left / TRIES;
        const double luck = (double)(pyr_random_below(random, UINT32_MAX) + 1) / UINT32_MAX;
        if (next_height < height + heat * log(luck))
            continue;
        height = next_height;
        pyr_copy(current, next, degree);
        if (height >= highest)
            pyr_copy(position, current, degree);
        highest = PYR_MAX(highest, height);
    }
    return PYR_OK;
}
