#include "group/orbit.h"

#include "group/bound.h"
#include "group/jordan.h"
#include "group/random_elements.h"

enum {
    LEAST_SLOW_DEGREE = 100 /* on fewer points, Schreier-Sims is quick for any group */
};

void pyr_counts_init(pyr_counts *counts) {
    mpz_inits(counts->order, counts->reachable, counts->goals, counts->classes, counts->solvable,
              NULL);
}

void pyr_counts_clear(pyr_counts *counts) {
    mpz_clears(counts->order, counts->reachable, counts->goals, counts->classes, counts->solvable,
               NULL);
}

void pyr_counts_copy(pyr_counts *copy, const pyr_counts *counts) {
    mpz_set(copy->order, counts->order);
    mpz_set(copy->reachable, counts->reachable);
    mpz_set(copy->goals, counts->goals);
    mpz_set(copy->classes, counts->classes);
    mpz_set(copy->solvable, counts->solvable);
}

const char *pyr_count_name(size_t kind) {
    static const char *const names[PYR_COUNT_KINDS] = {"order", "reachable", "goals", "classes",
                                                       "solvable"};
    return names[kind];
}

mpz_srcptr pyr_count_of(const pyr_counts *counts, size_t kind) {
    const mpz_srcptr numbers[PYR_COUNT_KINDS] = {counts->order, counts->reachable, counts->goals,
                                                 counts->classes, counts->solvable};
    return numbers[kind];
}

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
    part->generators = generators;
    return PYR_OK;
}

void pyr_action_join_blocks(pyr_point *forest, const pyr_action *action, pyr_point a, pyr_point b) {
    pyr_point joined[PYR_MAX_POINTS][2] = {{a, b}};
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

/* If the bound is not reached, the chain is made trivial again. */
static pyr_status try_for_bound(bool *reached, pyr_chain *chain, const pyr_action *action,
                                pyr_error *error) {
    const pyr_effort effort = chain->effort;
    pyr_point base[PYR_MAX_POINTS];
    mpz_t bound;
    mpz_init(bound);
    pyr_status status = pyr_bound_order(bound, base, action, effort.hooks, error);
    if (status == PYR_OK && mpz_sgn(bound) != 0) {
        status = pyr_chain_set_base(chain, base, error);
        if (status == PYR_OK)
            status = pyr_chain_reach_bound(reached, chain, action, bound, error);
    }
    mpz_clear(bound);
    if (*reached || (status != PYR_OK && status != PYR_GAVE_UP))
        return status;
    pyr_chain_clear(chain);
    return pyr_chain_init(chain, action->degree, effort, error);
}

/* *by_orbits tells whether the base already goes through small orbits and blocks first. */
static pyr_status build_chain(pyr_chain *chain, bool *by_orbits, const pyr_action *action,
                              const pyr_hooks *hooks, pyr_error *error) {
    pyr_point points[PYR_MAX_POINTS];
    size_t count = 0;
    *by_orbits = false;
    PYR_TRY(pyr_chain_init(chain, action->degree, pyr_effort_usual(hooks), error));
    if (action->degree >= LEAST_SLOW_DEGREE && action->generator_count > 0) {
        if (pyr_is_proven_giant(points, &count, action))
            return pyr_chain_make_giant(chain, points, count, pyr_action_is_odd(action), error);
        PYR_TRY(try_for_bound(by_orbits, chain, action, error));
    }
    for (size_t g = 0; !*by_orbits && g < action->generator_count; g++)
        PYR_TRY(pyr_chain_add(chain, pyr_action_generator(action, g), error));
    return PYR_OK;
}

pyr_status pyr_action_chain(pyr_chain *chain, const pyr_action *action, const pyr_hooks *hooks,
                            pyr_error *error) {
    bool by_orbits = false;
    return build_chain(chain, &by_orbits, action, hooks, error);
}

/* A multinomial coefficient for each orbit, built up one point at a time. */
double pyr_action_arrangements(const pyr_action *action) {
    pyr_point roots[PYR_MAX_POINTS];
    double arrangements = 1;
    pyr_action_orbits(roots, action);
    for (size_t point = 0; point < action->degree; point++) {
        double in_orbit = 0;
        double alike = 0;
        for (size_t other = 0; other <= point; other++) {
            if (roots[other] != roots[point])
                continue;
            in_orbit++;
            if (action->colouring[other] == action->colouring[point])
                alike++;
        }
        arrangements = arrangements * in_orbit / alike;
    }
    return arrangements;
}

void pyr_class_size(mpz_t size, const pyr_action *action) {
    mpz_fac_ui(size, action->renaming ? action->colours : 1);
}

/* When no two points share a colour, the search never has a choice, and any base will do. */
static bool has_choices(const pyr_action *action) {
    return action->renaming || action->colours < action->degree;
}

static pyr_status measure(mpz_t size, pyr_orbit *orbit, const pyr_action *action, bool renaming,
                          pyr_error *error) {
    pyr_stabiliser_clear(&orbit->stabiliser);
    PYR_TRY(pyr_stabiliser_init(&orbit->stabiliser, &orbit->chain, action->colouring,
                                action->colours, renaming, error));
    pyr_stabiliser_index(size, &orbit->stabiliser);
    return PYR_OK;
}

pyr_status pyr_orbit_init(pyr_orbit *orbit, const pyr_action *action, const pyr_hooks *hooks,
                          pyr_error *error) {
    *orbit = (pyr_orbit){0};
    pyr_counts *counts = &orbit->counts;
    pyr_counts_init(counts);
    bool by_orbits = false;
    PYR_TRY(build_chain(&orbit->chain, &by_orbits, action, hooks, error));
    if (has_choices(action) && !by_orbits)
        PYR_TRY(pyr_chain_prefer_small_orbits(&orbit->chain, error));
    pyr_chain_order(counts->order, &orbit->chain);
    PYR_TRY(measure(counts->reachable, orbit, action, false, error));
    mpz_set(counts->classes, counts->reachable);
    if (action->renaming)
        PYR_TRY(measure(counts->classes, orbit, action, true, error));
    mpz_divexact(counts->goals, counts->reachable, counts->classes);
    pyr_class_size(counts->solvable, action);
    mpz_mul(counts->solvable, counts->solvable, counts->classes);
    return PYR_OK;
}

void pyr_orbit_clear(pyr_orbit *orbit) {
    pyr_stabiliser_clear(&orbit->stabiliser);
    pyr_chain_clear(&orbit->chain);
    pyr_counts_clear(&orbit->counts);
}

pyr_status pyr_action_count(pyr_counts *counts, const pyr_action *action, const pyr_hooks *hooks,
                            pyr_error *error) {
    pyr_orbit orbit;
    const pyr_status status = pyr_orbit_init(&orbit, action, hooks, error);
    if (status == PYR_OK)
        pyr_counts_copy(counts, &orbit.counts);
    pyr_orbit_clear(&orbit);
    return status;
}
