#include "algebra/orbit.h"

#include "algebra/large_groups.h"
#include "base/error.h"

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

/* Gives a trivial chain this base, but with the points that nothing moves at its end. There they
 * cost nothing, whereas an earlier level keeps a copy of every generator that passes through it. */
static void put_fixed_points_last(pyr_chain *chain, const pyr_point *base,
                                  const pyr_action *action) {
    pyr_point sorted[PYR_MAX_POINTS];
    size_t moved = 0;
    size_t fixed = action->degree;
    for (size_t i = 0; i < action->degree; i++)
        sorted[pyr_action_moves(action, base[i]) ? moved++ : --fixed] = base[i];
    pyr_chain_set_base(chain, sorted);
}

static pyr_status start_chain(pyr_chain *chain, const pyr_action *action, pyr_effort effort,
                              pyr_error *error) {
    pyr_point base[PYR_MAX_POINTS];
    PYR_TRY(pyr_chain_init(chain, action->degree, effort, error));
    pyr_perm_identity(base, action->degree);
    put_fixed_points_last(chain, base, action);
    return PYR_OK;
}

/* If the bound is not reached, the chain is made trivial again. But if its sketch outgrows the
 * budget then so would Schreier-Sims, which needs as many cosets and far more work. */
static pyr_status try_for_bound(bool *reached, pyr_chain *chain, const pyr_action *action,
                                pyr_error *error) {
    const pyr_effort effort = chain->effort;
    pyr_point base[PYR_MAX_POINTS];
    PYR_INTEGER(bound);
    PYR_TRY(pyr_bound_order(bound, base, action, effort, error));
    if (mpz_sgn(bound) != 0) {
        put_fixed_points_last(chain, base, action);
        PYR_TRY(pyr_chain_reach_bound(reached, chain, action, bound, error));
    }
    if (*reached)
        return PYR_OK;
    pyr_chain_clear(chain);
    return start_chain(chain, action, effort, error);
}

/* *by_orbits tells whether the base already goes through small orbits and blocks first. */
static pyr_status build_chain(pyr_chain *chain, bool *by_orbits, const pyr_action *action,
                              pyr_effort effort, pyr_error *error) {
    pyr_point points[PYR_MAX_POINTS];
    size_t count = 0;
    *by_orbits = false;
    PYR_TRY(start_chain(chain, action, effort, error));
    if (action->degree >= LEAST_SLOW_DEGREE && action->generator_count > 0) {
        if (pyr_is_proven_giant(points, &count, action))
            return pyr_chain_make_giant(chain, points, count, pyr_action_is_odd(action), error);
        PYR_TRY(try_for_bound(by_orbits, chain, action, error));
    }
    for (size_t g = 0; !*by_orbits && g < action->generator_count; g++)
        PYR_TRY(pyr_chain_add(chain, pyr_action_generator(action, g), error));
    return PYR_OK;
}

pyr_status pyr_action_order(mpz_t order, const pyr_action *action, const pyr_hooks *hooks,
                            pyr_error *error) {
    PYR_SCOPED(pyr_chain) chain = {0};
    bool by_orbits = false;
    PYR_TRY(build_chain(&chain, &by_orbits, action, pyr_effort_usual(hooks), error));
    pyr_chain_order(order, &chain);
    return PYR_OK;
}

/* When no two points share a colour, the search never has a choice, and any base will do. */
static bool has_choices(const pyr_action *action) {
    return action->renaming || action->colours < action->degree;
}

static pyr_status measure(mpz_t size, pyr_component *component, const pyr_orbit *orbit,
                          const pyr_action *action, bool renaming, pyr_error *error) {
    pyr_stabiliser_clear(&component->stabiliser);
    PYR_TRY(pyr_stabiliser_init(&component->stabiliser, &orbit->chain, component->goal,
                                action->colours, renaming, error));
    pyr_stabiliser_index(size, &component->stabiliser);
    return PYR_OK;
}

static pyr_status count_renamed(pyr_orbit *orbit, const pyr_action *action, pyr_error *error) {
    pyr_counts *counts = &orbit->counts;
    PYR_TRY(measure(counts->classes, orbit->components, orbit, action, true, error));
    mpz_divexact(counts->goals, counts->reachable, counts->classes);
    pyr_class_size(counts->solvable, action);
    mpz_mul(counts->solvable, counts->solvable, counts->classes);
    return PYR_OK;
}

static void find_shares(pyr_orbit *orbit) {
    mpq_t share;
    mpq_init(share);
    mpq_set_den(share, orbit->counts.solvable);
    for (size_t i = 0; i < orbit->component_count; i++) {
        pyr_stabiliser_index(mpq_numref(share), &orbit->components[i].stabiliser);
        orbit->components[i].share = mpq_get_d(share);
    }
    mpq_clear(share);
}

static pyr_status add_component(pyr_orbit *orbit, const pyr_action *action, const pyr_colour *goal,
                                pyr_error *error) {
    if (orbit->components == NULL)
        PYR_TAKE(orbit->components, &orbit->pool, pyr_goal_count(action), error);
    pyr_component *component = &orbit->components[orbit->component_count++];
    PYR_INTEGER(size);
    component->goal = goal;
    const pyr_status status = measure(size, component, orbit, action, false, error);
    mpz_add(orbit->counts.solvable, orbit->counts.solvable, size);
    return status;
}

/* Each further goal lies in a component that is known, or else begins one. */
static pyr_status count_goals(pyr_orbit *orbit, const pyr_action *action, pyr_error *error) {
    pyr_counts *counts = &orbit->counts;
    mpz_set_ui(counts->goals, 1);
    for (size_t i = 1; i < pyr_goal_count(action); i++) {
        pyr_component *component = NULL;
        PYR_TRY(pyr_orbit_locate(&component, NULL, orbit, pyr_action_goal(action, i), error));
        if (component == NULL)
            PYR_TRY(add_component(orbit, action, pyr_action_goal(action, i), error));
        else if (component == orbit->components)
            mpz_add_ui(counts->goals, counts->goals, 1);
    }
    mpz_divexact_ui(counts->classes, counts->solvable,
                    pyr_goal_count(action) / pyr_goal_classes(action));
    find_shares(orbit);
    return PYR_OK;
}

pyr_status pyr_orbit_init(pyr_orbit *orbit, const pyr_action *action, pyr_effort effort,
                          pyr_error *error) {
    *orbit = (pyr_orbit){0};
    pyr_counts *counts = &orbit->counts;
    pyr_counts_init(counts);
    bool by_orbits = false;
    PYR_TRY(build_chain(&orbit->chain, &by_orbits, action, effort, error));
    if (has_choices(action) && !by_orbits)
        PYR_TRY(pyr_chain_prefer_small_orbits(&orbit->chain, error));
    pyr_chain_order(counts->order, &orbit->chain);
    PYR_TRY(add_component(orbit, action, action->colouring, error));
    mpz_set(counts->reachable, counts->solvable);
    return action->renaming ? count_renamed(orbit, action, error)
                            : count_goals(orbit, action, error);
}

void pyr_orbit_clear(pyr_orbit *orbit) {
    for (size_t i = 0; i < orbit->component_count; i++)
        pyr_stabiliser_clear(&orbit->components[i].stabiliser);
    pyr_pool_clear(&orbit->pool);
    pyr_chain_clear(&orbit->chain);
    pyr_counts_clear(&orbit->counts);
}

pyr_status pyr_orbit_locate(pyr_component **component, pyr_point *element, pyr_orbit *orbit,
                            const pyr_colour *colouring, pyr_error *error) {
    *component = NULL;
    for (size_t i = 0; i < orbit->component_count; i++) {
        pyr_component *each = &orbit->components[i];
        bool found = false;
        PYR_TRY(pyr_stabiliser_transport(&found, element, &each->stabiliser, colouring, error));
        if (found) {
            *component = each;
            break;
        }
    }
    return PYR_OK;
}

pyr_status pyr_orbit_holds(bool *solvable, pyr_orbit *orbit, const pyr_colour *colouring,
                           pyr_error *error) {
    pyr_component *component = NULL;
    const pyr_status status = pyr_orbit_locate(&component, NULL, orbit, colouring, error);
    *solvable = component != NULL;
    return status;
}

const pyr_colour *pyr_orbit_random_goal(const pyr_orbit *orbit, pyr_random *random) {
    const pyr_component *component = orbit->components;
    const pyr_component *last = component + orbit->component_count - 1;
    double place = component < last ? pyr_random_below(random, UINT32_MAX) / (double)UINT32_MAX : 0;
    for (; component < last && place >= component->share; component++)
        place -= component->share;
    return component->goal;
}
