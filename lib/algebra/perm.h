/* Permutations, and the colourings that they act on.
 *
 * A permutation is an array that pulls: new[i] = old[p[i]]. So {1, 2, 0} turns the colouring
 * "abc" into "bca". Pulling one permutation by another composes them: a, then b, is a[b[i]].
 * Points are numbered from 0 here, and from 1 wherever a user sees them. */
#ifndef PYR_ALGEBRA_PERM_H
#define PYR_ALGEBRA_PERM_H

#include <string.h>

#include "pyramid.h"

typedef uint16_t pyr_point;
typedef uint16_t pyr_colour;

/* Arrays of this length lie on stacks. So that small puzzles do not pay for it, a function clears
 * only as much of one as it uses. One that calls itself has none. */
enum {
    PYR_POINT_BITS = 14,
    PYR_MAX_POINTS = 1 << PYR_POINT_BITS
};

/* `result` must be neither of the inputs. */
static inline void pyr_pull(uint16_t *restrict result, const uint16_t *values,
                            const pyr_point *perm, size_t degree) {
    for (size_t i = 0; i < degree; i++)
        result[i] = values[perm[i]];
}

static inline void pyr_copy(uint16_t *result, const uint16_t *values, size_t degree) {
    memcpy(result, values, degree * sizeof *values);
}

/* Clears the first `count` elements of an array. */
#define PYR_ZERO(array, count) memset((array), 0, (count) * sizeof *(array))

static inline bool pyr_equal(const uint16_t *a, const uint16_t *b, size_t degree) {
    return memcmp(a, b, degree * sizeof *a) == 0;
}

/* pyr_pull, in place. */
void pyr_apply(uint16_t *values, const pyr_point *perm, size_t degree);

void pyr_perm_identity(pyr_point *result, size_t degree);

bool pyr_is_permutation(const uint16_t *values, size_t count);
bool pyr_perm_is_identity(const pyr_point *perm, size_t degree);
void pyr_perm_invert(pyr_point *result, const pyr_point *perm, size_t degree);
void pyr_perm_power(pyr_point *result, const pyr_point *perm, int64_t exponent, size_t degree);
void pyr_perm_order(mpz_t order, const pyr_point *perm, size_t degree);

bool pyr_perm_is_odd(const pyr_point *perm, size_t degree);

/* The permutation that does `by`, then `perm`, then the inverse of `by`. */
void pyr_perm_conjugate(pyr_point *result, const pyr_point *perm, const pyr_point *by,
                        size_t degree);

/* The permutation that sends what is at each of these points to the next. */
void pyr_perm_cycle(pyr_point *result, const pyr_point *points, size_t length, size_t degree);

/* The order, or UINT64_MAX if it is that large. */
uint64_t pyr_perm_small_order(const pyr_point *perm, size_t degree);

/* Renames the colours 0, 1, 2 ... in order of first appearance, which picks one colouring from
 * each class. `result` may be `colouring`. If `names` is given, it gets the new name of each old
 * colour; absent colours take the last names. */
void pyr_normalise(pyr_colour *result, pyr_colour *names, const pyr_colour *colouring,
                   size_t degree, size_t colours);

/* Orbits are kept as a forest in which each orbit's root is its least point. The identity
 * permutation is the forest of single points. */
void pyr_orbits_join(pyr_point *forest, const pyr_point *perm, size_t degree);
/* False if they were in one orbit already. */
bool pyr_orbits_link(pyr_point *forest, pyr_point a, pyr_point b);
pyr_point pyr_orbit_root(pyr_point *forest, pyr_point point);

void pyr_reverse(uint16_t *values, size_t count);

#endif
