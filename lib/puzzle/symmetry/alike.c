/* A few states tell most moves apart. What they cannot tell apart is settled by a proof.
 *
 * A probe is a sticker, whose reading is its colour. If colours are renamed it is a pair of
 * stickers, and its reading is whether they match. Two probes read the same in every state if they
 * do in the target, and the same is true of the probes that each generator takes them to. That is
 * the equivalence of two automata, which Hopcroft and Karp test by merging sets. */
#include "puzzle/symmetry/alike.h"

#include <xxhash.h>

enum {
    TEST_STATES = 16,
    WALK_LENGTH = 25
};

static const uint64_t BUDGET = 20000000; /* it bounds the memory too */

typedef struct claim {
    uint32_t probes[2]; /* that are said to read the same */
} claim;

typedef struct proof {
    const pyr_action *action;
    size_t partners; /* that each sticker has in a probe */
    uint32_t *forest;
    pyr_list claims; /* still to be examined */
    pyr_pool pool;
} proof;

static size_t reading_of(const proof *self, size_t probe) {
    const pyr_colour *target = self->action->colouring;
    if (!self->action->renaming)
        return target[probe];
    return target[probe / self->partners] == target[probe % self->partners];
}

static uint32_t move_probe(const proof *self, const pyr_point *perm, size_t probe) {
    if (!self->action->renaming)
        return perm[probe];
    return (uint32_t)(perm[probe / self->partners] * self->partners + perm[probe % self->partners]);
}

static uint32_t root_of(uint32_t *forest, uint32_t probe) {
    while (forest[probe] != probe)
        probe = forest[probe] = forest[forest[probe]];
    return probe;
}

/* Examines a claim, and all that follow from it. */
static pyr_status examine(bool *holds, proof *self, claim first, pyr_error *error) {
    PYR_TRY(pyr_list_append(&self->claims, &first, 1, error));
    while (*holds && self->claims.count > 0) {
        const claim next = *(const claim *)pyr_list_at(&self->claims, --self->claims.count);
        const uint32_t one = root_of(self->forest, next.probes[0]);
        const uint32_t other = root_of(self->forest, next.probes[1]);
        if (one == other)
            continue;
        *holds = reading_of(self, one) == reading_of(self, other);
        self->forest[one] = other;
        for (size_t g = 0; g < self->action->generator_count; g++) {
            const pyr_point *perm = pyr_action_generator(self->action, g);
            const claim moved = {{move_probe(self, perm, one), move_probe(self, perm, other)}};
            PYR_TRY(pyr_list_append(&self->claims, &moved, 1, error));
        }
    }
    return PYR_OK;
}

static pyr_status prove_alike(bool *alike, const pyr_action *action, const pyr_point *one,
                              const pyr_point *other, pyr_effort *effort, pyr_error *error) {
    proof self = {.action = action,
                  .partners = action->renaming ? action->degree : 1,
                  .claims = pyr_list_of(sizeof(claim))};
    const size_t probes = action->degree * self.partners;
    PYR_TRY(pyr_spend(effort, probes * (1 + action->generator_count), error));
    PYR_TAKE(self.forest, &self.pool, probes, error);
    for (size_t probe = 0; probe < probes; probe++)
        self.forest[probe] = (uint32_t)probe;
    pyr_status status = PYR_OK;
    *alike = true;
    for (size_t probe = 0; probe < probes && *alike && status == PYR_OK; probe++) {
        const claim same = {{move_probe(&self, one, probe), move_probe(&self, other, probe)}};
        status = examine(alike, &self, same, error);
    }
    pyr_list_clear(&self.claims);
    pyr_pool_clear(&self.pool);
    return status;
}

/* Gives each move a hash of where it takes the test states. */
static void hash_effects(uint64_t *effects, const pyr_problem *problem) {
    pyr_random random = pyr_random_stream(0, 0);
    for (size_t test = 1; test <= TEST_STATES; test++) {
        pyr_colour state[PYR_MAX_POINTS];
        pyr_problem_random_walk(state, problem, WALK_LENGTH + test, &random);
        for (size_t move = 0; move < problem->move_count; move++) {
            pyr_colour next[PYR_MAX_POINTS];
            pyr_pull(next, state, problem->moves[move].toward, problem->stickers);
            pyr_problem_normalise(next, problem);
            effects[move] =
                XXH3_64bits_withSeed(next, problem->stickers * sizeof *next, effects[move]);
        }
    }
}

pyr_status pyr_find_alike_moves(pyr_step *firsts, const pyr_problem *problem, pyr_error *error) {
    pyr_effort effort = pyr_effort_of(BUDGET, NULL);
    uint64_t effects[PYR_MAX_MOVES] = {0};
    hash_effects(effects, problem);
    for (size_t move = 0; move < problem->move_count; move++) {
        firsts[move] = (pyr_step)move;
        for (size_t earlier = 0; earlier < move && firsts[move] == move; earlier++) {
            bool alike = false;
            if (firsts[earlier] == earlier && effects[earlier] == effects[move])
                PYR_TRY(prove_alike(&alike, &problem->action, problem->moves[earlier].toward,
                                    problem->moves[move].toward, &effort, error));
            if (alike)
                firsts[move] = (pyr_step)earlier;
        }
    }
    return PYR_OK;
}
