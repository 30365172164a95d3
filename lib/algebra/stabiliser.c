/* Sims's backtrack search (1971), down a stabiliser chain. At each stage it picks the coset
 * element, which settles one more position for good. Three things prune it, and none can lose a
 * solution:
 *
 *  - The rest of the chain cannot move colours between its orbits. So a signature of how many
 *    stickers of each colour lie in each orbit must equal the target's.
 *  - If a colouring can become the target, the choices open to it match those open to the target
 *    one to one. So the signatures of all its children must add up to the target's.
 *  - The solutions form a coset of the target's stabiliser. If that moves the base point to k
 *    places, then either exactly k children succeed or none does, and the last k - 1 need no trial.
 *
 * The last rule is what tames alternating and symmetric groups, where every plausible child is as
 * good as any other and the search runs straight down. It needs the stabiliser below the current
 * stage, so the stabiliser is built from the bottom up.
 *
 * Signatures are hashes, but they only ever reject: a success is always compared in full. */
#include "algebra/stabiliser.h"

#include "base/error.h"

typedef struct pyr_stage {
    const pyr_level *level;
    pyr_point *orbits_below; /* roots of the orbits once this stage has chosen */
    pyr_point *watched;      /* the points that a signature looks at */
    size_t watched_count;
    uint64_t signature;    /* of the target, on those orbits */
    uint64_t children_sum; /* the sum over the target's children */
    size_t successes;      /* the size of the base point's orbit under the stabiliser */
    size_t chosen;         /* the coset element on the current path */
    uint16_t *candidates;
    pyr_colour *child;
} pyr_stage;

static uint64_t signature_of(const pyr_stabiliser *self, const pyr_stage *stage,
                             const pyr_colour *colouring, size_t coset) {
    const pyr_point *element = pyr_level_coset(stage->level, coset);
    uint64_t signature = 0;
    if (!self->renaming) {
        for (const pyr_point *at = stage->watched; at < stage->watched + stage->watched_count; at++)
            signature +=
                pyr_scramble((stage->orbits_below[*at] + 1U) << 16 | colouring[element[*at]]);
        return signature;
    }
    memset(self->sums, 0, self->colours * sizeof *self->sums);
    for (size_t i = 0; i < self->chain->degree; i++)
        self->sums[colouring[element[i]]] += pyr_scramble(stage->orbits_below[i] + 1U);
    for (size_t colour = 0; colour < self->colours; colour++)
        signature += pyr_scramble(self->sums[colour]);
    return signature;
}

/* Lists the children that have the target's signature, and adds up the signatures of all. */
static pyr_status list_candidates(size_t *count, uint64_t *children_sum, pyr_stabiliser *self,
                                  pyr_stage *stage, const pyr_colour *colouring, pyr_error *error) {
    const size_t children = stage->level->cosets.count;
    PYR_TRY(
        pyr_spend(&self->effort, 4 * children * stage->watched_count + self->chain->degree, error));
    *count = 0;
    *children_sum = 0;
    for (size_t coset = 0; coset < children; coset++) {
        const uint64_t signature = signature_of(self, stage, colouring, coset);
        *children_sum += pyr_scramble(signature);
        if (signature == stage->signature)
            stage->candidates[(*count)++] = (uint16_t)coset;
    }
    return PYR_OK;
}

static bool is_target(const pyr_stabiliser *self, pyr_colour *colouring) {
    if (self->renaming)
        pyr_normalise(colouring, NULL, colouring, self->chain->degree, self->colours);
    return pyr_equal(colouring, self->target, self->chain->degree);
}

static const pyr_point *choose(pyr_stage *stage, size_t coset) {
    stage->chosen = coset;
    return pyr_level_coset(stage->level, coset);
}

/* Searches the subgroup at `depth`. On success the stages from there on hold the path.
 * `colouring` may be renamed. */
static pyr_status descend(bool *found, pyr_stabiliser *self, size_t depth, pyr_colour *colouring,
                          pyr_error *error) {
    *found = is_target(self, colouring);
    if (*found || depth == self->stage_count) {
        for (; depth < self->stage_count; depth++)
            self->stages[depth].chosen = 0;
        return PYR_OK;
    }
    pyr_stage *stage = &self->stages[depth];
    size_t count = 0;
    uint64_t children_sum = 0;
    PYR_TRY(list_candidates(&count, &children_sum, self, stage, colouring, error));
    for (size_t i = 0;
         children_sum == stage->children_sum && i + stage->successes <= count && !*found; i++) {
        pyr_pull(stage->child, colouring, choose(stage, stage->candidates[i]), self->chain->degree);
        PYR_TRY(descend(found, self, depth + 1, stage->child, error));
    }
    return PYR_OK;
}

static void multiply_path(pyr_point *element, const pyr_stabiliser *self, size_t depth) {
    pyr_perm_identity(element, self->chain->degree);
    for (; depth < self->stage_count; depth++) {
        const pyr_stage *stage = &self->stages[depth];
        if (stage->chosen != 0)
            pyr_apply(element, pyr_level_coset(stage->level, stage->chosen), self->chain->degree);
    }
}

/* Finds the orbit of a stage's base point under the stabiliser. `forest` holds the orbits of the
 * stabiliser's elements found so far, and one trial settles a whole orbit. */
static pyr_status settle(pyr_stabiliser *self, size_t depth, pyr_point *forest, pyr_error *error) {
    pyr_stage *stage = &self->stages[depth];
    const pyr_point base = stage->level->base;
    const size_t degree = self->chain->degree;
    bool refuted[PYR_MAX_POINTS];
    PYR_ZERO(refuted, degree);
    size_t count = 0;
    stage->signature = signature_of(self, stage, self->target, 0);
    PYR_TRY(list_candidates(&count, &stage->children_sum, self, stage, self->target, error));
    for (size_t i = 0; i < count; i++) {
        const pyr_point *coset = choose(stage, stage->candidates[i]);
        const pyr_point root = pyr_orbit_root(forest, coset[base]);
        bool found = root == pyr_orbit_root(forest, base);
        if (!found && !refuted[root]) {
            pyr_pull(stage->child, self->target, coset, degree);
            PYR_TRY(descend(&found, self, depth + 1, stage->child, error));
            refuted[root] = !found;
            if (found) {
                multiply_path(stage->child, self, depth);
                pyr_orbits_join(forest, stage->child, degree);
            }
        }
        if (found)
            stage->successes++;
    }
    return PYR_OK;
}

/* Unless colours are renamed, an orbit that a stage leaves whole has been checked by an earlier
 * one. */
static void choose_watched(pyr_stage *stage, const pyr_stabiliser *self) {
    const size_t degree = self->chain->degree;
    const bool watches_all = self->renaming || stage == self->stages;
    bool is_split[PYR_MAX_POINTS];
    PYR_ZERO(is_split, degree);
    for (size_t point = 0; !watches_all && point < degree; point++)
        if (stage->orbits_below[point] != stage[-1].orbits_below[point])
            is_split[stage[-1].orbits_below[point]] = true;
    for (size_t point = 0; point < degree; point++)
        if (watches_all || is_split[stage[-1].orbits_below[point]])
            stage->watched[stage->watched_count++] = (pyr_point)point;
}

static pyr_status add_stage(pyr_stabiliser *self, size_t level, pyr_error *error) {
    const pyr_chain *chain = self->chain;
    pyr_stage *stage = &self->stages[self->stage_count++];
    stage->level = &chain->levels[level];
    PYR_TAKE(stage->orbits_below, &self->pool, chain->degree, error);
    PYR_TAKE(stage->child, &self->pool, chain->degree, error);
    PYR_TAKE(stage->candidates, &self->pool, stage->level->cosets.count, error);
    PYR_TAKE(stage->watched, &self->pool, chain->degree, error);
    pyr_chain_orbits(stage->orbits_below, chain, level + 1);
    choose_watched(stage, self);
    return PYR_OK;
}

pyr_status pyr_stabiliser_init(pyr_stabiliser *stabiliser, const pyr_chain *chain,
                               const pyr_colour *target, size_t colours, bool renaming,
                               pyr_error *error) {
    pyr_stabiliser *self = stabiliser;
    *self = (pyr_stabiliser){
        .chain = chain, .colours = colours, .renaming = renaming, .effort = chain->effort};
    PYR_TAKE(self->target, &self->pool, chain->degree, error);
    PYR_TAKE(self->stages, &self->pool, chain->degree, error);
    PYR_TAKE(self->sums, &self->pool, colours, error);
    pyr_copy(self->target, target, chain->degree);
    if (renaming)
        pyr_normalise(self->target, NULL, target, chain->degree, colours);
    for (size_t level = 0; level < chain->degree; level++)
        if (chain->levels[level].cosets.count > 1)
            PYR_TRY(add_stage(self, level, error));
    pyr_point forest[PYR_MAX_POINTS];
    pyr_perm_identity(forest, chain->degree);
    for (size_t depth = self->stage_count; depth-- > 0;)
        PYR_TRY(settle(self, depth, forest, error));
    return PYR_OK;
}

void pyr_stabiliser_clear(pyr_stabiliser *stabiliser) {
    pyr_pool_clear(&stabiliser->pool);
}

void pyr_stabiliser_index(mpz_t index, const pyr_stabiliser *stabiliser) {
    pyr_chain_order(index, stabiliser->chain);
    for (size_t depth = 0; depth < stabiliser->stage_count; depth++)
        mpz_divexact_ui(index, index, stabiliser->stages[depth].successes);
}

pyr_status pyr_count_images(mpz_t count, const pyr_chain *chain, const pyr_colour *colouring,
                            size_t colours, pyr_error *error) {
    PYR_SCOPED(pyr_stabiliser) stabiliser = {0};
    PYR_TRY(pyr_stabiliser_init(&stabiliser, chain, colouring, colours, false, error));
    pyr_stabiliser_index(count, &stabiliser);
    return PYR_OK;
}

pyr_status pyr_stabiliser_transport(bool *found, pyr_point *element, pyr_stabiliser *stabiliser,
                                    const pyr_colour *colouring, pyr_error *error) {
    pyr_colour copy[PYR_MAX_POINTS];
    pyr_copy(copy, colouring, stabiliser->chain->degree);
    stabiliser->effort = stabiliser->chain->effort;
    PYR_TRY(descend(found, stabiliser, 0, copy, error));
    if (*found && element != NULL)
        multiply_path(element, stabiliser, 0);
    return PYR_OK;
}
