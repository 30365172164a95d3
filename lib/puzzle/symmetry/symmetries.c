#include "puzzle/symmetry/symmetries.h"

#include <xxhash.h>

#include "algebra/elements.h"
#include "puzzle/symmetry/match.h"

/* ---- Moves that are alike ----
 *
 * Two moves are alike if they take each of a problem's classes to the same class. They may differ
 * as permutations, for instance in how they shuffle stickers that always share a colour.
 *
 * A few states tell most moves apart. What they cannot tell apart is settled by a proof.
 *
 * A probe is a sticker, whose reading is its colour. If colours are renamed it is a pair of
 * stickers, and its reading is whether they match. Two probes read the same in every state if they
 * do in the target, and the same is true of the probes that each generator takes them to. That is
 * the equivalence of two automata, which Hopcroft and Karp test by merging sets. */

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

/* Gives each move the first that it is alike to. PYR_GAVE_UP if the proofs take too long. */
static pyr_status find_alike_moves(pyr_step *firsts, const pyr_problem *problem, pyr_error *error) {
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

/* ---- Building the group ---- */

enum {
    MAX_GENERATORS = 11, /* each at least doubles the group */
    /* For choosing a subgroup. */
    CANDIDATES = 64,
    LARGEST_SUBGROUP = 256
};

_Static_assert(1 << MAX_GENERATORS == PYR_MAX_SYMMETRIES, "there is room for every generator");

/* A large puzzle may have fewer symmetries, so that verifying them takes no more steps than this.
 */
static const size_t MOST_VERIFYING = (size_t)1 << 28;
/* Sieving a representative takes about as long as comparing this many of its images. */
static const double SIEVING_COST = 100;

typedef struct builder {
    const pyr_problem *problem;
    size_t most;    /* members */
    pyr_list found; /* of pyr_relabelling: they generate all the symmetries that are known */
    pyr_relabelling chosen[MAX_GENERATORS + 1];
    size_t chosen_count;
    pyr_step alike[PYR_MAX_MOVES]; /* by move: the first that it is alike to */
    pyr_point *on_moves;           /* room for what each of the chosen does to the moves */
    pyr_elements group;            /* that those generate; empty if no symmetry was found */
    pyr_pool pool;
} builder;

static builder builder_for(const pyr_problem *problem) {
    const size_t affordable = 1 + MOST_VERIFYING / (problem->stickers * problem->move_count);
    return (builder){.problem = problem,
                     .most = PYR_MIN(affordable, PYR_MAX_SYMMETRIES),
                     .found = pyr_list_of(sizeof(pyr_relabelling))};
}

static void builder_clear(builder *self) {
    pyr_list_clear(&self->found);
    pyr_elements_clear(&self->group);
    pyr_pool_clear(&self->pool);
}

/* Makes a relabelling do what `next` does afterwards. */
static void follow_with(pyr_relabelling *relabelling, const pyr_relabelling *next) {
    const pyr_problem *problem = next->to;
    pyr_apply(relabelling->stickers, next->stickers, problem->stickers);
    for (size_t colour = 0; colour < problem->action.colours; colour++)
        relabelling->colours[colour] = next->colours[relabelling->colours[colour]];
    for (size_t move = 0; move < problem->move_count; move++)
        relabelling->moves[move] = next->moves[relabelling->moves[move]];
}

static pyr_status make_copy(pyr_relabelling *copy, pyr_pool *pool, const pyr_relabelling *given,
                            pyr_error *error) {
    PYR_TRY(pyr_relabelling_identity(copy, pool, given->to, error));
    follow_with(copy, given);
    return PYR_OK;
}

static pyr_status keep_found(void *context, const pyr_relabelling *generator, pyr_error *error) {
    builder *self = context;
    pyr_relabelling copy;
    PYR_TRY(make_copy(&copy, &self->pool, generator, error));
    return pyr_list_append(&self->found, &copy, 1, error);
}

/* ---- Choosing generators ---- */

static pyr_status tell_moves_apart(builder *self, pyr_error *error) {
    PYR_TAKE(self->on_moves, &self->pool, (MAX_GENERATORS + 1) * self->problem->move_count, error);
    return find_alike_moves(self->alike, self->problem, error);
}

/* A symmetry as a permutation that pulls the moves, where alike moves count as their first. That is
 * far smaller to work with than the stickers, and tells symmetries apart just as the classes do. */
static void act_on_moves(pyr_point *perm, const builder *self, const pyr_relabelling *symmetry) {
    pyr_perm_identity(perm, self->problem->move_count);
    for (size_t move = 0; move < self->problem->move_count; move++)
        if (self->alike[move] == move)
            perm[self->alike[symmetry->moves[move]]] = (pyr_point)move;
}

/* Lists the group of the first `count` that are chosen. PYR_GAVE_UP if it has more than `most`. */
static pyr_status generate(builder *self, size_t count, size_t most, pyr_error *error) {
    const pyr_action action = {.degree = self->problem->move_count,
                               .generator_count = count,
                               .generators = self->on_moves};
    for (size_t g = 0; g < count; g++)
        act_on_moves(self->on_moves + g * action.degree, self, &self->chosen[g]);
    pyr_elements_clear(&self->group);
    return pyr_elements_list(&self->group, &action, most, error);
}

/* The time that a reduced search takes, in comparisons of an image for each path. By Burnside's
 * lemma: a member keeps the paths whose every move it keeps. */
static double cost_of_group(const builder *self) {
    const size_t moves = self->problem->move_count;
    const size_t order = self->group.perms.count;
    double kept_paths = 0;
    for (size_t member = 0; member < order; member++) {
        const pyr_point *perm = pyr_list_at(&self->group.perms, member);
        size_t kept = 0;
        for (size_t move = 0; move < moves; move++)
            kept += perm[self->alike[move]] == self->alike[move];
        const double share = (double)kept / (double)moves;
        kept_paths += share * share * share; /* a typical path has three moves */
    }
    return kept_paths / (double)order * (SIEVING_COST + (double)order);
}

/* Chooses each that is found, unless the earlier ones give it. PYR_GAVE_UP if they give too many.
 */
static pyr_status choose_all(builder *self, pyr_error *error) {
    PYR_TRY(generate(self, self->chosen_count, self->most, error));
    for (size_t i = 0; i < self->found.count; i++) {
        const pyr_relabelling *generator = pyr_list_at(&self->found, i);
        pyr_point perm[PYR_MAX_MOVES];
        act_on_moves(perm, self, generator);
        if (pyr_elements_find(&self->group, perm) < self->group.perms.count)
            continue;
        self->chosen[self->chosen_count++] = *generator;
        PYR_TRY(generate(self, self->chosen_count, self->most, error));
    }
    return PYR_OK;
}

/* The candidates are random products of those that were found, and the first few are short. */
static pyr_status make_candidates(pyr_relabelling *candidates, builder *self, pyr_error *error) {
    pyr_random random = pyr_random_stream(0, 0);
    for (size_t i = 0; i < CANDIDATES; i++) {
        PYR_TRY(pyr_relabelling_identity(&candidates[i], &self->pool, self->problem, error));
        for (size_t factors = 1 + i * self->found.count / 8; factors > 0; factors--)
            follow_with(
                &candidates[i],
                pyr_list_at(&self->found, pyr_random_below(&random, (uint32_t)self->found.count)));
    }
    return PYR_OK;
}

/* A symmetry that keeps most moves costs as much as any other, and saves little. So the subgroup
 * grows by whichever candidate saves most, for as long as one does. */
static pyr_status choose_subgroup(builder *self, pyr_error *error) {
    pyr_relabelling candidates[CANDIDATES];
    double least_cost = SIEVING_COST + 1;
    PYR_TRY(make_candidates(candidates, self, error));
    for (self->chosen_count = 0;; self->chosen_count++) {
        const pyr_relabelling *best = NULL;
        for (const pyr_relabelling *each = candidates; each < candidates + CANDIDATES; each++) {
            self->chosen[self->chosen_count] = *each;
            const pyr_status status = generate(self, self->chosen_count + 1,
                                               PYR_MIN(self->most, LARGEST_SUBGROUP), error);
            if (status == PYR_GAVE_UP)
                continue;
            PYR_TRY(status);
            const double cost = cost_of_group(self);
            if (cost < 0.99 * least_cost) {
                least_cost = cost;
                best = each;
            }
        }
        if (best == NULL)
            return generate(self, self->chosen_count, self->most, error);
        self->chosen[self->chosen_count] = *best;
    }
}

/* ---- The group ---- */

/* The products ab and ba are conjugate, and with b a generator such pairs join every class. */
static void count_conjugates(uint16_t *conjugates, const pyr_elements *group, size_t count) {
    pyr_point forest[PYR_MAX_SYMMETRIES];
    pyr_point product[PYR_MAX_MOVES];
    pyr_perm_identity(forest, count);
    for (size_t member = 0; member < group->perms.count; member++) {
        for (size_t g = 0; g < group->generator_count; g++) {
            pyr_pull(product, pyr_list_at(&group->perms, pyr_elements_product(group, 0, g)),
                     pyr_list_at(&group->perms, member), group->perms.size / sizeof *product);
            (void)pyr_orbits_link(forest, (pyr_point)pyr_elements_product(group, member, g),
                                  (pyr_point)pyr_elements_find(group, product));
        }
    }
    for (size_t member = 0; member < count; member++)
        conjugates[pyr_orbit_root(forest, (pyr_point)member)]++;
}

/* Multiplies out the stickers and colours of the group's members, and verifies each. */
static pyr_status make_group(const pyr_symmetries **symmetries, pyr_pool *pool, const builder *self,
                             bool complete, pyr_error *error) {
    const size_t count = PYR_MAX(1, self->group.perms.count);
    pyr_symmetries *group = NULL;
    pyr_relabelling *members = NULL;
    uint16_t *conjugates = NULL;
    PYR_TAKE(group, pool, 1, error);
    PYR_TAKE(members, pool, count + self->chosen_count, error);
    PYR_TAKE(conjugates, pool, count, error);
    pyr_relabelling *generators = members + count;
    for (size_t g = 0; g < self->chosen_count; g++)
        PYR_TRY(make_copy(&generators[g], pool, &self->chosen[g], error));
    PYR_TRY(pyr_relabelling_identity(&members[0], pool, self->problem, error));
    for (size_t place = 1; place < count; place++) {
        const pyr_recipe recipe = pyr_elements_recipe(&self->group, place);
        PYR_TRY(make_copy(&members[place], pool, &members[recipe.parent], error));
        follow_with(&members[place], &generators[recipe.generator]);
        if (!pyr_relabelling_is_valid(&members[place]))
            return PYR_FAIL(error, PYR_INTERNAL, "a symmetry fails its check");
    }
    *group = (pyr_symmetries){.problem = self->problem,
                              .complete = complete,
                              .count = count,
                              .members = members,
                              .conjugates = conjugates,
                              .generator_count = self->chosen_count,
                              .generators = generators};
    count_conjugates(conjugates, &self->group, count);
    *symmetries = group;
    return PYR_OK;
}

/* Running out of a budget is no failure here, but leaves the group incomplete. */
static pyr_status allow_giving_up(bool *complete, pyr_status status) {
    *complete = *complete && status != PYR_GAVE_UP;
    return status == PYR_GAVE_UP ? PYR_OK : status;
}

static pyr_status find_generators(bool *complete, builder *self, const pyr_hooks *hooks,
                                  pyr_error *error) {
    PYR_TRY(allow_giving_up(complete, pyr_match_with_itself(self->problem, PYR_MOVING_MOVES,
                                                            keep_found, self, hooks, error)));
    if (self->found.count == 0)
        return PYR_OK;
    const pyr_status status = tell_moves_apart(self, error);
    if (status != PYR_OK)
        return allow_giving_up(complete, status);
    PYR_TRY(allow_giving_up(complete, choose_all(self, error)));
    return *complete ? PYR_OK : choose_subgroup(self, error);
}

pyr_status pyr_symmetries_find(const pyr_symmetries **symmetries, pyr_pool *pool,
                               const pyr_problem *problem, const pyr_hooks *hooks,
                               pyr_error *error) {
    PYR_SCOPED(builder) self = builder_for(problem);
    bool complete = true;
    PYR_TRY(find_generators(&complete, &self, hooks, error));
    return make_group(symmetries, pool, &self, complete, error);
}

/* ---- As JSON ---- */

json_t *pyr_symmetries_json(const pyr_symmetries *symmetries) {
    json_t *generators = json_array();
    for (size_t g = 0; g < symmetries->generator_count; g++)
        pyr_json_append(&generators, pyr_json_numbers(symmetries->generators[g].stickers,
                                                      symmetries->problem->stickers));
    return json_pack("{s:b, s:o}", "complete", symmetries->complete, "generators", generators);
}

/* PYR_GAVE_UP if they are not generators that could have been chosen. */
static pyr_status read_generators(builder *self, const json_t *generators, pyr_error *error) {
    const pyr_problem *problem = self->problem;
    self->chosen_count = json_array_size(generators);
    if (self->chosen_count > MAX_GENERATORS)
        return PYR_GAVE_UP;
    for (size_t g = 0; g < self->chosen_count; g++) {
        PYR_TRY(pyr_relabelling_init(&self->chosen[g], &self->pool, problem, problem, error));
        if (!pyr_json_get_numbers(self->chosen[g].stickers, json_array_get(generators, g),
                                  problem->stickers, problem->stickers) ||
            !pyr_relabelling_complete(&self->chosen[g]))
            return PYR_GAVE_UP;
    }
    PYR_TRY(tell_moves_apart(self, error));
    return generate(self, self->chosen_count, self->most, error);
}

pyr_status pyr_symmetries_read(const pyr_symmetries **symmetries, pyr_pool *pool,
                               const pyr_problem *problem, const json_t *json, pyr_error *error) {
    PYR_SCOPED(builder) self = builder_for(problem);
    const bool complete = json_is_true(json_object_get(json, "complete"));
    pyr_status status = read_generators(&self, json_object_get(json, "generators"), error);
    if (status == PYR_OK)
        status = make_group(symmetries, pool, &self, complete, error);
    if (status == PYR_GAVE_UP)
        return PYR_FAIL(error, PYR_DAMAGED,
                        "the table is damaged: its symmetries are not those of its rules");
    return status;
}

/* ---- The images of a class ---- */

enum {
    WALKS = 128,
    LONGEST_WALK = 40
};

static const double MARGIN = 1.1;

/* Reads the colouring that stands for an image's class a sticker at a time, since the first few
 * settle most comparisons. */
typedef struct image_reader {
    const pyr_relabelling *symmetry;
    const pyr_colour *colouring;
    uint8_t names[PYR_MAX_RENAMED]; /* by colour: 1 + its name, or 0 until it appears */
    uint8_t named;
} image_reader;

/* The stickers must be asked for in order. */
static inline pyr_colour read_sticker(image_reader *self, size_t sticker, bool renaming) {
    const pyr_colour colour = self->colouring[self->symmetry->stickers[sticker]];
    if (!renaming)
        return self->symmetry->colours[colour];
    if (self->names[colour] == 0)
        self->names[colour] = ++self->named;
    return (pyr_colour)(self->names[colour] - 1);
}

/* Compares an image with a colouring that stands for its class, as strcmp does. */
static int compare_image(const pyr_relabelling *symmetry, const pyr_colour *colouring,
                         const pyr_colour *other) {
    const pyr_problem *problem = symmetry->to;
    image_reader reader = {.symmetry = symmetry, .colouring = colouring};
    for (size_t sticker = 0; sticker < problem->stickers; sticker++) {
        const pyr_colour colour = read_sticker(&reader, sticker, problem->action.renaming);
        if (colour != other[sticker])
            return colour - other[sticker];
    }
    return 0;
}

size_t pyr_stabiliser_order(const pyr_symmetries *symmetries, const pyr_colour *colouring) {
    pyr_colour own[PYR_MAX_POINTS];
    size_t count = 1;
    pyr_relabel(own, &symmetries->members[0], colouring);
    for (size_t member = 1; member < symmetries->count; member++)
        count += compare_image(&symmetries->members[member], colouring, own) == 0;
    return count;
}

size_t pyr_distinct_images(uint16_t *members, const pyr_symmetries *symmetries,
                           const pyr_colour *colouring) {
    const size_t count = symmetries->count / pyr_stabiliser_order(symmetries, colouring);
    pyr_perm_identity(members, count);
    if (count == symmetries->count)
        return count;
    for (size_t member = 1, found = 1; found < count && member < symmetries->count; member++) {
        pyr_colour image[PYR_MAX_POINTS];
        size_t earlier = 0;
        pyr_relabel(image, &symmetries->members[member], colouring);
        while (earlier < found &&
               compare_image(&symmetries->members[members[earlier]], colouring, image) != 0)
            earlier++;
        if (earlier == found)
            members[found++] = (uint16_t)member;
    }
    return count;
}

void pyr_canonical_form(pyr_colour *least, const pyr_symmetries *symmetries,
                        const pyr_colour *colouring) {
    pyr_relabel(least, &symmetries->members[0], colouring);
    for (size_t member = 1; member < symmetries->count; member++)
        if (compare_image(&symmetries->members[member], colouring, least) < 0)
            pyr_relabel(least, &symmetries->members[member], colouring);
}

/* By Burnside's lemma the share is the mean of self-symmetries / symmetries. Random walks end
 * nearer the target than their length, where self-symmetric classes are more common. */
double pyr_reduced_share(const pyr_symmetries *symmetries, size_t depth) {
    pyr_random random = pyr_random_stream(0, 0);
    size_t sum = 0;
    for (size_t walk = 0; walk < WALKS; walk++) {
        pyr_colour end[PYR_MAX_POINTS];
        pyr_problem_random_walk(end, symmetries->problem, PYR_MIN(depth, LONGEST_WALK), &random);
        sum += pyr_stabiliser_order(symmetries, end);
    }
    return PYR_MIN(1, MARGIN * (double)sum / (double)(WALKS * symmetries->count));
}
