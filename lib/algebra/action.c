#include "algebra/action.h"

#include <math.h>

void pyr_action_orbits(pyr_point *roots, const pyr_action *action) {
    pyr_perm_identity(roots, action->degree);
    for (size_t g = 0; g < action->generator_count; g++)
        pyr_orbits_join(roots, pyr_action_generator(action, g), action->degree);
    for (size_t point = 0; point < action->degree; point++)
        roots[point] = pyr_orbit_root(roots, (pyr_point)point);
}

pyr_status pyr_action_restrict(pyr_action *part, pyr_pool *pool, const pyr_action *action,
                               const bool *keep, pyr_error *error) {
    pyr_point old_of[PYR_MAX_POINTS];
    pyr_point new_of[PYR_MAX_POINTS];
    size_t degree = 0;
    for (size_t point = 0; point < action->degree; point++) {
        new_of[point] = (pyr_point)degree;
        if (keep[point])
            old_of[degree++] = (pyr_point)point;
    }
    pyr_colour *colouring = NULL;
    pyr_point *generators = NULL;
    PYR_TAKE(colouring, pool, degree, error);
    PYR_TAKE(generators, pool, degree * action->generator_count, error);
    pyr_pull(colouring, action->colouring, old_of, degree);
    for (size_t g = 0; g < action->generator_count; g++)
        for (size_t i = 0; i < degree; i++)
            generators[g * degree + i] = new_of[pyr_action_generator(action, g)[old_of[i]]];
    *part = *action;
    part->degree = degree;
    part->colouring = colouring;
    part->rotated = (pyr_rotated_goals){0};
    part->generators = generators;
    return PYR_OK;
}

void pyr_action_join_blocks(pyr_point *forest, const pyr_action *action, pyr_point a, pyr_point b) {
    pyr_point joined[PYR_MAX_POINTS][2];
    joined[0][0] = a;
    joined[0][1] = b;
    size_t count = pyr_orbits_link(forest, a, b);
    for (size_t next = 0; next < count; next++) {
        for (size_t g = 0; g < action->generator_count; g++) {
            const pyr_point *generator = pyr_action_generator(action, g);
            joined[count][0] = generator[joined[next][0]];
            joined[count][1] = generator[joined[next][1]];
            count += pyr_orbits_link(forest, joined[count][0], joined[count][1]);
        }
    }
    for (size_t point = 0; point < action->degree; point++)
        forest[point] = pyr_orbit_root(forest, (pyr_point)point);
}

bool pyr_action_is_odd(const pyr_action *action) {
    for (size_t g = 0; g < action->generator_count; g++)
        if (pyr_perm_is_odd(pyr_action_generator(action, g), action->degree))
            return true;
    return false;
}

/* A multinomial coefficient for each orbit, built up one point at a time. */
double pyr_arrangements_in_orbits(const pyr_colour *colouring, const pyr_point *roots,
                                  size_t degree) {
    double arrangements = 1;
    for (size_t point = 0; point < degree && arrangements < HUGE_VAL; point++) {
        double in_orbit = 0;
        double alike = 0;
        for (size_t other = 0; other <= point; other++) {
            if (roots[other] != roots[point])
                continue;
            in_orbit++;
            if (colouring[other] == colouring[point])
                alike++;
        }
        arrangements = arrangements * in_orbit / alike;
    }
    return arrangements;
}

double pyr_action_arrangements(const pyr_action *action) {
    pyr_point roots[PYR_MAX_POINTS];
    double arrangements = 0;
    pyr_action_orbits(roots, action);
    for (size_t i = 0; i < pyr_goal_classes(action); i++)
        arrangements +=
            pyr_arrangements_in_orbits(pyr_action_goal(action, i), roots, action->degree);
    return arrangements;
}

void pyr_class_size(mpz_t size, const pyr_action *action) {
    if (action->renaming)
        mpz_fac_ui(size, action->colours);
    else
        mpz_set_ui(size, pyr_goal_count(action) / pyr_goal_classes(action));
}

/* The image has as many colours as the colouring, so names that are consistent are also distinct.
 */
bool pyr_action_find_renaming(pyr_colour *names, const pyr_action *action,
                              const pyr_colour *image) {
    for (size_t point = 0; point < action->degree; point++)
        names[action->colouring[point]] = image[point];
    for (size_t point = 0; point < action->degree; point++)
        if (names[action->colouring[point]] != image[point])
            return false;
    return true;
}

/* Whether the first renaming makes a lesser colouring than the second. */
static bool renames_to_less(const pyr_colour *one, const pyr_colour *other,
                            const pyr_colour *colouring, size_t degree) {
    for (size_t i = 0; i < degree; i++)
        if (one[colouring[i]] != other[colouring[i]])
            return one[colouring[i]] < other[colouring[i]];
    return false;
}

void pyr_action_normalise(pyr_colour *result, const pyr_action *action,
                          const pyr_colour *colouring) {
    if (action->renaming) {
        pyr_normalise(result, NULL, colouring, action->degree, action->colours);
        return;
    }
    const pyr_colour *least = action->rotated.renamings;
    for (size_t i = 1; i < action->rotated.count; i++) {
        const pyr_colour *names = action->rotated.renamings + i * action->colours;
        if (renames_to_less(names, least, colouring, action->degree))
            least = names;
    }
    for (size_t i = 0; i < action->degree; i++)
        result[i] = least[colouring[i]];
}

bool pyr_action_moves(const pyr_action *action, size_t point) {
    for (size_t g = 0; g < action->generator_count; g++)
        if (pyr_action_generator(action, g)[point] != point)
            return true;
    return false;
}
