/* Stabiliser chains, by the deterministic Schreier-Sims method (Sims, 1970), in the form of
 * Knuth's "Efficient representation of perm groups" (1991). Every Schreier generator is sifted, so
 * the order is proven and not merely probable. A large chain may be built more quickly where its
 * order can be proven in another way (large_groups.h). */
#ifndef PYR_ALGEBRA_CHAIN_H
#define PYR_ALGEBRA_CHAIN_H

#include "algebra/perm.h"
#include "base/memory.h"
#include "base/random.h"

/* ---- The budget ----
 *
 * A budget for work on a group. It counts points pulled, not time, so every machine gives up at the
 * same place. */

typedef struct pyr_effort {
    uint64_t whole;
    uint64_t left;
    uint64_t most_bytes;    /* that a chain may hold */
    const pyr_hooks *hooks; /* may be NULL */
} pyr_effort;

static inline pyr_effort pyr_effort_of(uint64_t budget, const pyr_hooks *hooks) {
    return (pyr_effort){.whole = budget, .left = budget, .most_bytes = UINT64_MAX, .hooks = hooks};
}

/* Some seconds' worth. */
pyr_effort pyr_effort_usual(const pyr_hooks *hooks);

/* Takes `work` from the budget, and polls the hooks now and then. PYR_GAVE_UP if it runs out. */
pyr_status pyr_spend(pyr_effort *effort, uint64_t work, pyr_error *error);

/* ---- The chain ---- */

/* The subgroup that fixes the base points of all earlier levels. */
typedef struct pyr_level {
    pyr_point base;
    pyr_list generators;
    /* For each point of the base point's orbit, an element t with t[base] = that point, and then
     * the inverse of t. The first is the identity. Until the level has a generator, the list is
     * empty and the next two are NULL, so that a level which is never reached takes no memory. */
    pyr_list cosets;
    uint16_t *coset_of; /* by point: 1 + its place in `cosets`, or 0 outside the orbit */
    pyr_point *scratch;
} pyr_level;

/* There is a level for every point, though many have an orbit of one. Each element of the group
 * is, in exactly one way, the product of one coset element from each level, in level order. */
typedef struct pyr_chain {
    size_t degree;
    pyr_level *levels;
    pyr_effort effort;
    uint64_t bytes; /* about, of the elements that it keeps */
    pyr_pool pool;
} pyr_chain;

/* Starts with the trivial group. */
pyr_status pyr_chain_init(pyr_chain *chain, size_t degree, pyr_effort effort, pyr_error *error);

/* Gives a trivial chain another base, which lists every point. */
void pyr_chain_set_base(pyr_chain *chain, const pyr_point *base);

/* Enlarges the group by one generator. */
pyr_status pyr_chain_add(pyr_chain *chain, const pyr_point *generator, pyr_error *error);

enum {
    PYR_SKETCH_ELEMENTS = 4
};

/* Enlarges each level by that many elements, which lie one after another and are used up. The next
 * level gets only as many random Schreier generators. So the result is some of the group's
 * elements, and is a chain only once their number is known to be the group's order. */
pyr_status pyr_chain_sketch(pyr_chain *chain, pyr_point *elements, pyr_random *random,
                            pyr_error *error);

/* Makes a trivial chain that of the symmetric group on `count` ascending points, or that of the
 * alternating group. */
pyr_status pyr_chain_make_giant(pyr_chain *chain, const pyr_point *points, size_t count,
                                bool symmetric, pyr_error *error);

/* Reorders the base so that each level works on a smallest orbit left. A block of points is then
 * finished before the next is begun, and a backtrack search meets its contradictions early. */
pyr_status pyr_chain_prefer_small_orbits(pyr_chain *chain, pyr_error *error);

void pyr_chain_clear(pyr_chain *chain);

static inline const pyr_point *pyr_level_coset(const pyr_level *level, size_t index) {
    return pyr_list_at(&level->cosets, index);
}

/* Gives each point the least point of its orbit under the subgroup at `depth`. */
void pyr_chain_orbits(pyr_point *roots, const pyr_chain *chain, size_t depth);

void pyr_chain_order(mpz_t order, const pyr_chain *chain);
bool pyr_chain_contains(const pyr_chain *chain, const pyr_point *perm);

/* Moves `values`, a colouring or a permutation, by a uniformly random element. */
void pyr_chain_apply_random(uint16_t *values, const pyr_chain *chain, pyr_random *random);

#endif
