#include "algebra/jordan.h"

#include "base/random.h"

enum {
    WALK_STEPS = 2000
};

static bool is_prime(size_t number) {
    for (size_t divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return number > 1;
}

static size_t cycle_length(const pyr_point *perm, pyr_point point) {
    size_t length = 1;
    for (pyr_point at = perm[point]; at != point; at = perm[at])
        length++;
    return length;
}

/* Lists the points that are moved. False unless they are one orbit. */
static bool list_only_orbit(pyr_point *points, size_t *count, const pyr_action *action) {
    pyr_point roots[PYR_MAX_POINTS];
    pyr_action_orbits(roots, action);
    *count = 0;
    for (size_t point = 0; point < action->degree; point++) {
        if (roots[point] == point)
            continue;
        if (*count == 0)
            points[(*count)++] = roots[point];
        if (roots[point] != points[0])
            return false;
        points[(*count)++] = (pyr_point)point;
    }
    return *count > 0;
}

/* A cycle of over half of the points holds a random one more often than not, so each step of the
 * walk looks at just one cycle. */
bool pyr_is_proven_giant(pyr_point *points, size_t *count, const pyr_action *action) {
    pyr_random random = pyr_random_stream(0, 0);
    pyr_point element[PYR_MAX_POINTS];
    if (!list_only_orbit(points, count, action))
        return false;
    pyr_perm_identity(element, action->degree);
    for (size_t step = 0; step < WALK_STEPS; step++) {
        const size_t generator = pyr_random_below(&random, (uint32_t)action->generator_count);
        pyr_apply(element, pyr_action_generator(action, generator), action->degree);
        const pyr_point point = points[pyr_random_below(&random, (uint32_t)*count)];
        const size_t length = cycle_length(element, point);
        if (2 * length > *count && length + 2 < *count && is_prime(length))
            return true;
    }
    return false;
}
