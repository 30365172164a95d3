#include "algebra/perm.h"

#include "base/memory.h"

void pyr_apply(uint16_t *values, const pyr_point *perm, size_t degree) {
    uint16_t before[PYR_MAX_POINTS];
    pyr_copy(before, values, degree);
    pyr_pull(values, before, perm, degree);
}

void pyr_perm_identity(pyr_point *result, size_t degree) {
    for (size_t i = 0; i < degree; i++)
        result[i] = (pyr_point)i;
}

bool pyr_is_permutation(const uint16_t *values, size_t count) {
    bool seen[PYR_MAX_POINTS];
    PYR_ZERO(seen, count);
    for (size_t i = 0; i < count; i++) {
        if (values[i] >= count || seen[values[i]])
            return false;
        seen[values[i]] = true;
    }
    return true;
}

bool pyr_perm_is_identity(const pyr_point *perm, size_t degree) {
    for (size_t i = 0; i < degree; i++)
        if (perm[i] != i)
            return false;
    return true;
}

void pyr_perm_invert(pyr_point *result, const pyr_point *perm, size_t degree) {
    for (size_t i = 0; i < degree; i++)
        result[perm[i]] = (pyr_point)i;
}

/* Lists and marks the cycle through `first`. Returns its length, or 0 if it was marked before. */
static size_t take_cycle(pyr_point *cycle, bool *marked, const pyr_point *perm, size_t first) {
    size_t length = 0;
    for (size_t point = first; !marked[point]; point = perm[point]) {
        marked[point] = true;
        cycle[length++] = (pyr_point)point;
    }
    return length;
}

void pyr_perm_power(pyr_point *result, const pyr_point *perm, int64_t exponent, size_t degree) {
    bool marked[PYR_MAX_POINTS];
    PYR_ZERO(marked, degree);
    pyr_point cycle[PYR_MAX_POINTS];
    for (size_t first = 0; first < degree; first++) {
        const int64_t length = (int64_t)take_cycle(cycle, marked, perm, first);
        for (int64_t i = 0; i < length; i++)
            result[cycle[i]] = cycle[(i + exponent % length + length) % length];
    }
}

void pyr_perm_order(mpz_t order, const pyr_point *perm, size_t degree) {
    bool marked[PYR_MAX_POINTS];
    PYR_ZERO(marked, degree);
    pyr_point cycle[PYR_MAX_POINTS];
    mpz_set_ui(order, 1);
    for (size_t first = 0; first < degree; first++)
        if (!marked[first])
            mpz_lcm_ui(order, order, take_cycle(cycle, marked, perm, first));
}

bool pyr_perm_is_odd(const pyr_point *perm, size_t degree) {
    bool marked[PYR_MAX_POINTS];
    PYR_ZERO(marked, degree);
    pyr_point cycle[PYR_MAX_POINTS];
    size_t swaps = degree;
    for (size_t first = 0; first < degree; first++)
        if (take_cycle(cycle, marked, perm, first) > 0)
            swaps--; /* a cycle of n points is n - 1 swaps */
    return swaps % 2 != 0;
}

void pyr_perm_conjugate(pyr_point *result, const pyr_point *perm, const pyr_point *by,
                        size_t degree) {
    for (size_t i = 0; i < degree; i++)
        result[by[i]] = by[perm[i]];
}

void pyr_perm_cycle(pyr_point *result, const pyr_point *points, size_t length, size_t degree) {
    pyr_perm_identity(result, degree);
    for (size_t i = 0; i < length; i++)
        result[points[(i + 1) % length]] = points[i];
}

uint64_t pyr_perm_small_order(const pyr_point *perm, size_t degree) {
    PYR_INTEGER(order);
    pyr_perm_order(order, perm, degree);
    return mpz_fits_ulong_p(order) ? mpz_get_ui(order) : UINT64_MAX;
}

void pyr_normalise(pyr_colour *result, pyr_colour *names, const pyr_colour *colouring,
                   size_t degree, size_t colours) {
    /* A colour's name is the number of colours that appear before it. Finding the first places
     * from the far end takes no branch, and this is the inner loop of every scalar search. */
    uint16_t first[PYR_MAX_POINTS];
    pyr_colour own_names[PYR_MAX_POINTS];
    if (names == NULL)
        names = own_names;
    for (size_t colour = 0; colour < colours; colour++)
        first[colour] = (uint16_t)(degree + colour);
    for (size_t i = degree; i-- > 0;)
        first[colouring[i]] = (uint16_t)i;
    for (size_t colour = 0; colour < colours; colour++) {
        unsigned earlier = 0;
        for (size_t other = 0; other < colours; other++)
            earlier += first[other] < first[colour];
        names[colour] = (pyr_colour)earlier;
    }
    for (size_t i = 0; i < degree; i++)
        result[i] = names[colouring[i]];
}

pyr_point pyr_orbit_root(pyr_point *forest, pyr_point point) {
    while (forest[point] != point) {
        forest[point] = forest[forest[point]];
        point = forest[point];
    }
    return point;
}

bool pyr_orbits_link(pyr_point *forest, pyr_point a, pyr_point b) {
    a = pyr_orbit_root(forest, a);
    b = pyr_orbit_root(forest, b);
    forest[PYR_MAX(a, b)] = PYR_MIN(a, b);
    return a != b;
}

void pyr_orbits_join(pyr_point *forest, const pyr_point *perm, size_t degree) {
    for (size_t i = 0; i < degree; i++)
        (void)pyr_orbits_link(forest, (pyr_point)i, perm[i]);
}

void pyr_reverse(uint16_t *values, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        const uint16_t first = values[i];
        values[i] = values[count - 1 - i];
        values[count - 1 - i] = first;
    }
}
