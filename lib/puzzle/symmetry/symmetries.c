#include "puzzle/symmetry/symmetries.h"

#include "puzzle/symmetry/closure.h"
#include "puzzle/symmetry/match.h"

enum {
    MAX_GENERATORS = 11, /* each at least doubles the group */
    /* For choosing a subgroup. */
    CANDIDATES = 64,
    LARGEST_SUBGROUP = 256,
    TYPICAL_LENGTH = 3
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
    pyr_closure
        closure; /* of the chosen, or of the last that were tried; empty if none was found */
    pyr_pool pool;
} builder;

static builder builder_for(const pyr_problem *problem) {
    const size_t affordable = 1 + MOST_VERIFYING / (problem->stickers * problem->move_count);
    return (builder){.problem = problem,
                     .most = PYR_MIN(affordable, PYR_MAX_SYMMETRIES),
                     .found = pyr_list_of(sizeof(pyr_relabelling))};
}

static void clear_builder(builder *self) {
    pyr_list_clear(&self->found);
    pyr_closure_clear(&self->closure);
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

static pyr_status close_chosen(builder *self, pyr_error *error) {
    return pyr_closure_generate(&self->closure, self->chosen, self->chosen_count, self->most,
                                error);
}

/* Chooses each that is found, unless the earlier ones give it. PYR_GAVE_UP if they give too many.
 */
static pyr_status choose_all(builder *self, pyr_error *error) {
    PYR_TRY(close_chosen(self, error));
    for (size_t i = 0; i < self->found.count; i++) {
        const pyr_relabelling *generator = pyr_list_at(&self->found, i);
        const pyr_step *unmoved = pyr_closure_at(&self->closure, 0)->moves;
        if (pyr_closure_find(&self->closure, unmoved, generator->moves) != 0)
            continue;
        self->chosen[self->chosen_count++] = *generator;
        PYR_TRY(close_chosen(self, error));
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
            const pyr_status status =
                pyr_closure_generate(&self->closure, self->chosen, self->chosen_count + 1,
                                     PYR_MIN(self->most, LARGEST_SUBGROUP), error);
            if (status == PYR_GAVE_UP)
                continue;
            PYR_TRY(status);
            const double cost = pyr_closure_share(&self->closure, TYPICAL_LENGTH) *
                                (SIEVING_COST + (double)self->closure.members.count);
            if (cost < 0.99 * least_cost) {
                least_cost = cost;
                best = each;
            }
        }
        if (best == NULL)
            return close_chosen(self, error);
        self->chosen[self->chosen_count] = *best;
    }
}

/* ---- The group ---- */

/* The products ab and ba are conjugate, and with b a generator such pairs join every class. */
static void count_conjugates(uint16_t *conjugates, const pyr_symmetries *group,
                             const pyr_closure *closure) {
    pyr_point forest[PYR_MAX_SYMMETRIES];
    pyr_perm_identity(forest, group->count);
    for (size_t place = 0; place < group->count; place++) {
        const pyr_step *member = group->members[place].moves;
        for (size_t g = 0; g < group->generator_count; g++) {
            const size_t one = pyr_closure_find(closure, member, group->generators[g].moves);
            const size_t other = pyr_closure_find(closure, group->generators[g].moves, member);
            (void)pyr_orbits_link(forest, (pyr_point)(one - 1), (pyr_point)(other - 1));
        }
    }
    for (size_t place = 0; place < group->count; place++)
        conjugates[pyr_orbit_root(forest, (pyr_point)place)]++;
}

/* Multiplies out the stickers and colours of the closure's members, and verifies each. */
static pyr_status make_group(const pyr_symmetries **symmetries, pyr_pool *pool, const builder *self,
                             bool complete, pyr_error *error) {
    const size_t count = PYR_MAX(1, self->closure.members.count);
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
        const pyr_closure_member *recipe = pyr_closure_at(&self->closure, place);
        PYR_TRY(make_copy(&members[place], pool, &members[recipe->parent], error));
        follow_with(&members[place], &generators[recipe->generator]);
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
    count_conjugates(conjugates, group, &self->closure);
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
    const pyr_status status = pyr_closure_init(&self->closure, self->problem, error);
    if (status != PYR_OK)
        return allow_giving_up(complete, status);
    PYR_TRY(allow_giving_up(complete, choose_all(self, error)));
    return *complete ? PYR_OK : choose_subgroup(self, error);
}

pyr_status pyr_symmetries_find(const pyr_symmetries **symmetries, pyr_pool *pool,
                               const pyr_problem *problem, const pyr_hooks *hooks,
                               pyr_error *error) {
    builder self = builder_for(problem);
    bool complete = true;
    pyr_status status = find_generators(&complete, &self, hooks, error);
    if (status == PYR_OK)
        status = make_group(symmetries, pool, &self, complete, error);
    clear_builder(&self);
    return status;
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
    PYR_TRY(pyr_closure_init(&self->closure, problem, error));
    return close_chosen(self, error);
}

pyr_status pyr_symmetries_read(const pyr_symmetries **symmetries, pyr_pool *pool,
                               const pyr_problem *problem, const json_t *json, pyr_error *error) {
    builder self = builder_for(problem);
    const bool complete = json_is_true(json_object_get(json, "complete"));
    pyr_status status = read_generators(&self, json_object_get(json, "generators"), error);
    if (status == PYR_OK)
        status = make_group(symmetries, pool, &self, complete, error);
    clear_builder(&self);
    if (status == PYR_GAVE_UP)
        return PYR_FAIL(error, PYR_DAMAGED,
                        "the table is damaged: its symmetries are not those of its rules");
    return status;
}
