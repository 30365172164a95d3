#include "algebra/structure.h"

#include "algebra/orbit.h"
#include "base/resources.h"

pyr_giant pyr_giant_of(const mpz_t order, size_t degree) {
    PYR_INTEGER(index);
    mpz_fac_ui(index, degree);
    mpz_divexact(index, index, order);
    if (mpz_cmp_ui(index, 1) == 0)
        return PYR_SYMMETRIC;
    return mpz_cmp_ui(index, 2) == 0 && degree > 2 ? PYR_ALTERNATING : PYR_NO_GIANT;
}

const char *pyr_giant_name(pyr_giant giant) {
    return giant == PYR_SYMMETRIC ? "symmetric" : giant == PYR_ALTERNATING ? "alternating" : NULL;
}

/* The 3-cycles through two fixed points of a set generate its alternating group. */
static pyr_giant giant_within(const pyr_chain *chain, const pyr_point *roots, pyr_point first) {
    pyr_point points[3] = {first};
    pyr_point cycle[PYR_MAX_POINTS];
    size_t size = 1;
    for (size_t point = first + 1U; point < chain->degree; point++) {
        if (roots[point] != first)
            continue;
        points[PYR_MIN(size, 2)] = (pyr_point)point;
        pyr_perm_cycle(cycle, points, PYR_MIN(size + 1, 3), chain->degree);
        if (++size > 2 && !pyr_chain_contains(chain, cycle))
            return PYR_NO_GIANT;
    }
    pyr_perm_cycle(cycle, points, 2, chain->degree);
    if (pyr_chain_contains(chain, cycle))
        return PYR_SYMMETRIC;
    return size > 2 ? PYR_ALTERNATING : PYR_NO_GIANT;
}

/* The last place is kept for the whole orbit. */
static pyr_status add_system(pyr_constituent *part, const pyr_point *roots, const pyr_chain *chain,
                             pyr_point first, pyr_error *error) {
    pyr_system fresh = {0};
    for (size_t i = 0; i < part->system_count; i++)
        if (pyr_equal(part->systems[i].roots, roots, chain->degree))
            return PYR_OK;
    if (part->system_count == PYR_MAX_SYSTEMS) {
        part->partial = true;
        return PYR_OK;
    }
    PYR_TAKE(fresh.roots, &part->pool, chain->degree, error);
    pyr_copy(fresh.roots, roots, chain->degree);
    for (size_t point = 0; point < chain->degree; point++)
        if (roots[point] == first)
            fresh.block_size++;
    fresh.contains = giant_within(chain, roots, first);
    part->systems[part->system_count++] = fresh;
    return PYR_OK;
}

/* Every system comes from single points by joining one more point to the first block at a time. */
static pyr_status find_systems(pyr_constituent *part, const pyr_action *action,
                               const pyr_chain *chain, pyr_point first, pyr_error *error) {
    pyr_point start[PYR_MAX_POINTS];
    pyr_point forest[PYR_MAX_POINTS] = {0};
    for (size_t point = 0; point < action->degree; point++)
        forest[point] = part->members[point] ? first : (pyr_point)point;
    PYR_TRY(add_system(part, forest, chain, first, error));
    pyr_perm_identity(start, action->degree);
    for (size_t next = 0; next < part->system_count && !part->partial; next++) {
        const pyr_point *finer = next == 0 ? start : part->systems[next].roots;
        for (size_t point = 0; point < action->degree; point++) {
            if (!part->members[point] || finer[point] != point || point == first)
                continue;
            PYR_TRY(pyr_hooks_poll(chain->effort.hooks, NULL, error));
            pyr_copy(forest, finer, action->degree);
            pyr_action_join_blocks(forest, action, first, (pyr_point)point);
            PYR_TRY(add_system(part, forest, chain, first, error));
        }
    }
    for (size_t i = 1; i < part->system_count; i++) {
        for (pyr_system *at = part->systems + i;
             at > part->systems && at->block_size < at[-1].block_size; at--) {
            const pyr_system larger = at[-1];
            at[-1] = *at;
            *at = larger;
        }
    }
    return PYR_OK;
}

pyr_status pyr_constituent_init(pyr_constituent *part, const pyr_action *action,
                                const pyr_chain *chain, pyr_point point, pyr_error *error) {
    pyr_point roots[PYR_MAX_POINTS];
    pyr_action restricted;
    *part = (pyr_constituent){0};
    mpz_init(part->order);
    PYR_TAKE(part->members, &part->pool, action->degree, error);
    pyr_action_orbits(roots, action);
    for (size_t other = 0; other < action->degree; other++) {
        part->members[other] = roots[other] == point;
        part->size += part->members[other];
    }
    pyr_chain_order(part->order, chain);
    if (part->size < action->degree) {
        PYR_TRY(pyr_action_restrict(&restricted, &part->pool, action, part->members, error));
        PYR_TRY(pyr_action_order(part->order, &restricted, chain->effort.hooks, error));
    }
    part->is = pyr_giant_of(part->order, part->size);
    return find_systems(part, action, chain, point, error);
}

void pyr_constituent_clear(pyr_constituent *part) {
    mpz_clear(part->order);
    pyr_pool_clear(&part->pool);
}
