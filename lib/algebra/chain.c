#include "algebra/chain.h"

#include "base/resources.h"

/* ---- The budget ---- */

static const uint64_t USUAL_EFFORT = 20000000000U;
static const uint64_t EFFORT_PER_POLL = 1 << 24;

pyr_effort pyr_effort_usual(const pyr_hooks *hooks) {
    return pyr_effort_of(USUAL_EFFORT, hooks);
}

pyr_status pyr_spend(pyr_effort *effort, uint64_t work, pyr_error *error) {
    const uint64_t before = effort->left;
    if (work > before)
        return PYR_FAIL(error, PYR_GAVE_UP, "the group is too large to analyse in reasonable time");
    effort->left -= work;
    if (before / EFFORT_PER_POLL == effort->left / EFFORT_PER_POLL)
        return PYR_OK;
    const pyr_progress progress = {.activity = "analysing the group",
                                   .fraction = 1 - (double)effort->left / (double)effort->whole};
    return pyr_hooks_poll(effort->hooks, &progress, error);
}

/* ---- The chain ---- */

/* For each point of an element that is kept. The rates are high, so that effort bounds memory. */
enum {
    COSET_EFFORT = 256,
    GENERATOR_EFFORT = 128
};

enum {
    SKETCH_STIRS = 2
};

static pyr_status take_room(pyr_chain *chain, size_t elements, pyr_error *error) {
    chain->bytes += elements * chain->degree * sizeof(pyr_point);
    if (chain->bytes > chain->effort.most_bytes)
        return PYR_FAIL(error, PYR_GAVE_UP, "the group is too large to analyse in this memory");
    return PYR_OK;
}

static pyr_status add_coset(pyr_chain *chain, pyr_level *level, const pyr_point *element,
                            pyr_error *error) {
    PYR_TRY(pyr_spend(&chain->effort, COSET_EFFORT * chain->degree, error));
    PYR_TRY(take_room(chain, 2, error));
    PYR_TRY(pyr_list_reserve(&level->cosets, 1, error));
    pyr_point *coset = pyr_list_at(&level->cosets, level->cosets.count++);
    pyr_copy(coset, element, chain->degree);
    pyr_perm_invert(coset + chain->degree, element, chain->degree);
    level->coset_of[element[level->base]] = (uint16_t)level->cosets.count;
    return PYR_OK;
}

/* A level's first generator gives it its arrays, and the identity as a coset element. */
static pyr_status add_generator(pyr_chain *chain, pyr_level *level, const pyr_point *generator,
                                pyr_error *error) {
    PYR_TRY(take_room(chain, level->cosets.count > 0 ? 1 : 3, error));
    PYR_TRY(pyr_list_append(&level->generators, generator, 1, error));
    if (level->cosets.count > 0)
        return PYR_OK;
    if (level->coset_of == NULL)
        PYR_TAKE(level->coset_of, &chain->pool, 2 * chain->degree, error);
    level->scratch = level->coset_of + chain->degree;
    PYR_ZERO(level->coset_of, chain->degree);
    pyr_perm_identity(level->scratch, chain->degree);
    return add_coset(chain, level, level->scratch, error);
}

/* Makes the subgroup at `depth`, and so all below it, trivial. */
static void empty_levels(pyr_chain *chain, size_t depth) {
    for (; depth < chain->degree; depth++) {
        pyr_level *level = &chain->levels[depth];
        chain->bytes -= level->generators.count * level->generators.size +
                        level->cosets.count * level->cosets.size;
        pyr_list_clear(&level->generators);
        pyr_list_clear(&level->cosets);
    }
}

pyr_status pyr_chain_init(pyr_chain *chain, size_t degree, pyr_effort effort, pyr_error *error) {
    *chain = (pyr_chain){.degree = degree, .effort = effort};
    PYR_TAKE(chain->levels, &chain->pool, degree, error);
    for (size_t depth = 0; depth < degree; depth++)
        chain->levels[depth] = (pyr_level){.base = (pyr_point)depth,
                                           .generators = pyr_list_of(degree * sizeof(pyr_point)),
                                           .cosets = pyr_list_of(2 * degree * sizeof(pyr_point))};
    return PYR_OK;
}

void pyr_chain_set_base(pyr_chain *chain, const pyr_point *base) {
    for (size_t depth = 0; depth < chain->degree; depth++)
        chain->levels[depth].base = base[depth];
}

/* Divides `element` by the coset element that agrees with it on the level's base point. */
static void divide(pyr_point *result, const pyr_point *element, const pyr_level *level,
                   size_t degree) {
    const pyr_point *coset = pyr_level_coset(level, level->coset_of[element[level->base]] - 1U);
#pragma GCC unroll 8
    for (size_t i = 0; i < degree; i++)
        result[i] = coset[degree + element[i]];
}

/* Whether the subgroup at `depth` holds `element`, which fixes the earlier base points. If this
 * were inlined, every level of the recursion below would have a residue on the stack. */
__attribute__((noinline)) static bool sifts(const pyr_chain *chain, size_t depth,
                                            const pyr_point *element, uint64_t *work) {
    pyr_point residue[PYR_MAX_POINTS];
    for (; depth < chain->degree; depth++) {
        const pyr_level *level = &chain->levels[depth];
        if (element[level->base] == level->base)
            continue;
        if (level->cosets.count == 0 || level->coset_of[element[level->base]] == 0)
            return false;
        divide(residue, element, level, chain->degree);
        element = residue;
        *work += chain->degree;
    }
    return true;
}

/* Enlarges the subgroup at `depth`. Every product of a generator and a coset element is visited
 * once: it either reaches a new point or gives a Schreier generator for the next level. */
static pyr_status extend(pyr_chain *chain, size_t depth, const pyr_point *generator,
                         pyr_error *error) {
    uint64_t work = 3 * chain->degree;
    const bool known = sifts(chain, depth, generator, &work);
    PYR_TRY(
        pyr_spend(&chain->effort, known ? work : work + GENERATOR_EFFORT * chain->degree, error));
    if (known)
        return PYR_OK;
    pyr_level *level = &chain->levels[depth];
    const size_t old_cosets = level->cosets.count;
    const size_t old_generators = level->generators.count;
    PYR_TRY(add_generator(chain, level, generator, error));
    pyr_point *product = level->scratch;
    for (size_t c = 0; c < level->cosets.count; c++) {
        for (size_t g = c < old_cosets ? old_generators : 0; g <= old_generators; g++) {
            pyr_pull(product, pyr_list_at(&level->generators, g), pyr_level_coset(level, c),
                     chain->degree);
            if (level->coset_of[product[level->base]] == 0) {
                PYR_TRY(add_coset(chain, level, product, error));
            } else {
                divide(product, product, level, chain->degree);
                PYR_TRY(extend(chain, depth + 1, product, error));
            }
        }
    }
    return PYR_OK;
}

pyr_status pyr_chain_add(pyr_chain *chain, const pyr_point *generator, pyr_error *error) {
    return extend(chain, 0, generator, error);
}

/* Adds a coset for each new point that the level's generators take its base point to. */
static pyr_status close_orbit(pyr_chain *chain, pyr_level *level, pyr_error *error) {
    for (size_t c = 0; c < level->cosets.count; c++) {
        for (size_t g = 0; g < level->generators.count; g++) {
            const pyr_point *generator = pyr_list_at(&level->generators, g);
            if (level->coset_of[generator[pyr_level_coset(level, c)[level->base]]] != 0)
                continue;
            pyr_pull(level->scratch, generator, pyr_level_coset(level, c), chain->degree);
            PYR_TRY(add_coset(chain, level, level->scratch, error));
        }
    }
    return PYR_OK;
}

static void multiply_at_random(pyr_point *element, const pyr_list *factors, size_t degree,
                               pyr_random *random) {
    pyr_apply(element, pyr_list_at(factors, pyr_random_below(random, (uint32_t)factors->count)),
              degree);
}

/* An element that has just become a coset element would be divided down to nothing, so after the
 * orbit has grown the elements are stirred. */
static pyr_status sketch_level(pyr_chain *chain, pyr_level *level, pyr_point *elements,
                               pyr_random *random, pyr_error *error) {
    const size_t degree = chain->degree;
    const size_t old_cosets = PYR_MAX(level->cosets.count, 1);
    pyr_point *end = elements + PYR_SKETCH_ELEMENTS * degree;
    for (const pyr_point *element = elements; element < end; element += degree) {
        if (pyr_perm_is_identity(element, degree))
            continue;
        PYR_TRY(pyr_spend(&chain->effort, GENERATOR_EFFORT * degree, error));
        PYR_TRY(add_generator(chain, level, element, error));
    }
    if (level->cosets.count == 0)
        return PYR_OK;
    PYR_TRY(close_orbit(chain, level, error));
    for (pyr_point *element = elements; element < end; element += degree) {
        for (size_t i = 0; level->cosets.count > old_cosets && i < SKETCH_STIRS; i++) {
            multiply_at_random(element, &level->cosets, degree, random);
            multiply_at_random(element, &level->generators, degree, random);
        }
        divide(element, element, level, degree);
    }
    return PYR_OK;
}

pyr_status pyr_chain_sketch(pyr_chain *chain, pyr_point *elements, pyr_random *random,
                            pyr_error *error) {
    for (size_t depth = 0; depth < chain->degree; depth++)
        PYR_TRY(sketch_level(chain, &chain->levels[depth], elements, random, error));
    return PYR_OK;
}

/* Two cycles generate a giant: the shortest that it has, and the longest. */
static pyr_status add_giant_generators(pyr_chain *chain, pyr_level *level, const pyr_point *points,
                                       size_t count, bool symmetric, pyr_error *error) {
    const size_t skipped = symmetric || count % 2 == 1 ? 0 : 1;
    pyr_point cycle[PYR_MAX_POINTS];
    pyr_perm_cycle(cycle, points, symmetric ? 2 : 3, chain->degree);
    PYR_TRY(add_generator(chain, level, cycle, error));
    pyr_perm_cycle(cycle, points + skipped, count - skipped, chain->degree);
    return add_generator(chain, level, cycle, error);
}

/* A swap takes the base point, points[0], to each of the others; or a 3-cycle does. */
static pyr_status add_giant_cosets(pyr_chain *chain, pyr_level *level, const pyr_point *points,
                                   size_t count, bool symmetric, pyr_error *error) {
    for (size_t other = 1; other < count; other++) {
        const size_t third = other == count - 1 ? count - 2 : count - 1;
        const pyr_point cycle[] = {points[other], points[0], points[third]};
        pyr_perm_cycle(level->scratch, cycle, symmetric ? 2 : 3, chain->degree);
        PYR_TRY(add_coset(chain, level, level->scratch, error));
    }
    return PYR_OK;
}

pyr_status pyr_chain_make_giant(pyr_chain *chain, const pyr_point *points, size_t count,
                                bool symmetric, pyr_error *error) {
    /* If the budget cannot pay for all the cosets, give up before any memory is taken. */
    pyr_effort trial = pyr_effort_of(chain->effort.left, NULL);
    PYR_TRY(pyr_spend(&trial, COSET_EFFORT * chain->degree * count * (count - 1) / 2, error));
    for (pyr_level *level = chain->levels; count >= (symmetric ? 2 : 3); level++) {
        PYR_TRY(add_giant_generators(chain, level, points, count, symmetric, error));
        if (level->base == points[0]) {
            PYR_TRY(add_giant_cosets(chain, level, points, count, symmetric, error));
            points++;
            count--;
        }
    }
    return PYR_OK;
}

void pyr_chain_orbits(pyr_point *roots, const pyr_chain *chain, size_t depth) {
    pyr_perm_identity(roots, chain->degree);
    if (depth == chain->degree)
        return;
    const pyr_list *generators = &chain->levels[depth].generators;
    for (size_t g = 0; g < generators->count; g++)
        pyr_orbits_join(roots, pyr_list_at(generators, g), chain->degree);
    for (size_t point = 0; point < chain->degree; point++)
        roots[point] = pyr_orbit_root(roots, (pyr_point)point);
}

/* The first level from `depth` whose base point lies in a smallest orbit of two or more. */
static size_t level_of_smallest_orbit(const pyr_chain *chain, size_t depth) {
    pyr_point roots[PYR_MAX_POINTS];
    uint16_t sizes[PYR_MAX_POINTS];
    PYR_ZERO(sizes, chain->degree);
    pyr_chain_orbits(roots, chain, depth);
    for (size_t point = 0; point < chain->degree; point++)
        sizes[roots[point]]++;
    size_t best = depth;
    for (size_t other = depth + 1; other < chain->degree; other++) {
        const size_t size = sizes[roots[chain->levels[other].base]];
        if (size > 1 && size < sizes[roots[chain->levels[best].base]])
            best = other;
    }
    return best;
}

/* Brings the base point of level `from` up to `depth`, and builds those levels again. */
static pyr_status promote(pyr_chain *chain, size_t depth, size_t from, pyr_error *error) {
    pyr_level *levels = chain->levels;
    const pyr_point base = levels[from].base;
    for (; from > depth; from--)
        levels[from].base = levels[from - 1].base;
    levels[depth].base = base;
    PYR_SCOPED(pyr_list) generators = levels[depth].generators;
    levels[depth].generators = pyr_list_of(generators.size);
    empty_levels(chain, depth);
    for (size_t g = 0; g < generators.count; g++)
        PYR_TRY(extend(chain, depth, pyr_list_at(&generators, g), error));
    return PYR_OK;
}

pyr_status pyr_chain_prefer_small_orbits(pyr_chain *chain, pyr_error *error) {
    for (size_t depth = 0; depth < chain->degree && chain->levels[depth].cosets.count > 0;
         depth++) {
        const size_t best = level_of_smallest_orbit(chain, depth);
        if (best != depth)
            PYR_TRY(promote(chain, depth, best, error));
    }
    return PYR_OK;
}

void pyr_chain_clear(pyr_chain *chain) {
    if (chain->levels != NULL)
        empty_levels(chain, 0);
    pyr_pool_clear(&chain->pool);
    *chain = (pyr_chain){0};
}

void pyr_chain_order(mpz_t order, const pyr_chain *chain) {
    mpz_set_ui(order, 1);
    for (size_t depth = 0; depth < chain->degree; depth++)
        if (chain->levels[depth].cosets.count > 1)
            mpz_mul_ui(order, order, chain->levels[depth].cosets.count);
}

bool pyr_chain_contains(const pyr_chain *chain, const pyr_point *perm) {
    uint64_t work = 0;
    return sifts(chain, 0, perm, &work);
}

void pyr_chain_apply_random(uint16_t *values, const pyr_chain *chain, pyr_random *random) {
    for (size_t depth = 0; depth < chain->degree; depth++) {
        const pyr_level *level = &chain->levels[depth];
        if (level->cosets.count > 1) {
            const size_t coset = pyr_random_below(random, (uint32_t)level->cosets.count);
            pyr_apply(values, pyr_level_coset(level, coset), chain->degree);
        }
    }
}
