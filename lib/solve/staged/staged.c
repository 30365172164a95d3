/* Thistlethwaite's method (1981), with the chain of subgroups found from the puzzle itself.
 *
 * The colours are put in place in stages, a few at a time. Each stage meets in the middle, and its
 * moves are paths that leave the earlier colours where they belong.
 *
 * Those paths come from the stage before: its paths from the target back to the target. They are
 * found with the same two balls, so they hold only legal moves, and a one-way move is never undone.
 * The shortest are kept, and then as many more as it takes to generate the whole subgroup, which a
 * stabiliser chain confirms. So every stage can finish.
 *
 * A stage hands on thousands of ways to finish it, and the next starts from all of them at once.
 * That is most of why the solutions are short. Effort is counted and not timed, so they are also
 * the same on every machine. */
#include "solve/staged/staged.h"

#include <xxhash.h>

#include "solve/staged/ball.h"

enum {
    WIDEST_STAGE = 20000000, /* places for its colours, unless one colour alone has more */
    EFFORT = 6000000,        /* for a list of paths, in moves tried */
    NODE_EFFORT = 4,         /* what a new node adds to that */
    PATHS_KEPT = 12000,
    WAYS_WANTED = 5 * PATHS_KEPT, /* a path meets the other ball at several of its nodes */
    FEW_WAYS =
        100, /* a later stage, whose nodes fit in the cache, works harder to find this many */
    RESTARTS = 3,
    SHORT_PATHS = 16,
    SLACK = 4,
    MOST_RENAMINGS = 24,
    SHORT_ENOUGH = 200, /* a longer solution is tried again after a detour */
    ATTEMPTS = 4,
    DETOUR = 16
};

typedef struct stage {
    pyr_paths moves;
    pyr_quotient space;
    pyr_ball goal;
    double places; /* that its colours can have */
    bool *settled; /* by sticker, once this stage is over */
    struct stage *next;
} stage;

struct pyr_staged_solver {
    const pyr_problem *problem;
    pyr_orbit *orbit;
    pyr_component *component;
    pyr_action action; /* with that component's goal as its colouring */
    uint64_t widest;
    pyr_resources resources;
    stage *first;
    pyr_stabiliser exact; /* of the target without renaming, if the problem allows renaming */
    pyr_random random;
    pyr_list contacts;
    pyr_pool pool;
};

static double bytes_of(const pyr_ball *ball, uint64_t more) {
    return (double)(ball->nodes.count + more) * (1.5 * (double)ball->nodes.size + 64);
}

/* Grows whichever ball is cheaper, until there are enough contacts or the effort is spent. If
 * `patient`, it goes on until there is at least one. */
static pyr_status meet(pyr_staged_solver *self, stage *step, pyr_ball *ahead, size_t wanted,
                       bool patient, pyr_error *error) {
    self->contacts.count = 0;
    for (uint64_t spent = 0; self->contacts.count < wanted;) {
        const uint64_t ahead_cost = pyr_ball_next_effort(ahead);
        const uint64_t goal_cost = pyr_ball_next_effort(&step->goal);
        const bool bounded = self->contacts.count > 0 || !patient;
        const uint64_t allowed =
            self->contacts.count < FEW_WAYS && step != self->first ? 2 * EFFORT : EFFORT;
        const uint64_t left = bounded ? (allowed - PYR_MIN(spent, allowed)) / 2 : UINT64_MAX;
        /* The goal's ball is used again, so none of its shells may be cut short. */
        const bool grows_goal =
            goal_cost != 0 && goal_cost <= left && (ahead_cost == 0 || goal_cost < ahead_cost);
        pyr_ball *growing = grows_goal ? &step->goal : ahead;
        const pyr_ball *other = grows_goal ? ahead : &step->goal;
        const uint64_t cost = grows_goal ? goal_cost : ahead_cost;
        const uint64_t effort = PYR_MIN(cost, left);
        const size_t before = growing->nodes.count;
        if (effort == 0)
            break;
        if (bytes_of(ahead, effort) + bytes_of(&step->goal, 0) > (double)self->resources.memory ||
            before + effort >= UINT32_MAX)
            return PYR_FAIL(error, PYR_LIMIT, "a fast solution needs more memory");
        PYR_TRY(
            pyr_ball_grow(growing, &self->contacts, other, effort, &self->resources.hooks, error));
        spent += effort + NODE_EFFORT * (growing->nodes.count - before);
        if (effort < cost)
            break;
    }
    return PYR_OK;
}

/* Adds paths that take the sources to where the stage ends, in order of length. Where the moves mix
 * slowly the balls may be too far apart, and it starts again from the nodes that look nearest. */
static pyr_status advance(pyr_paths *finished, pyr_staged_solver *self, stage *step,
                          const pyr_paths *sources, size_t wanted, size_t restarts,
                          pyr_error *error) {
    PYR_SCOPED(pyr_ball) ahead = pyr_ball_of(&step->space, sources);
    PYR_SCOPED(pyr_paths) nearer = pyr_paths_of(sources->degree);
    PYR_TRY(meet(self, step, &ahead, wanted, restarts == 0, error));
    const pyr_contact *contacts = self->contacts.items;
    const size_t count = PYR_MIN(self->contacts.count, 2 * wanted);
    for (size_t i = 0; i < count; i++)
        PYR_TRY(pyr_ball_join(finished, &ahead, &step->goal, contacts[i], error));
    pyr_paths_sort(finished);
    if (count > 0)
        return PYR_OK;
    if (restarts == 0)
        return PYR_FAIL(error, PYR_INTERNAL, "a stage of the fast solver has no way to finish");
    PYR_TRY(pyr_ball_nearest(&nearer, &ahead, FEW_WAYS, error));
    pyr_ball_clear(&ahead); /* the next one may need all the memory */
    return advance(finished, self, step, &nearer, wanted, restarts - 1, error);
}

/* The next stage's moves, in the making. */
typedef struct generator_set {
    pyr_paths found;
    pyr_paths essential; /* each enlarged the group of those before it */
    pyr_chain chain;
    pyr_map effects; /* on the stickers that are not settled */
    mpz_t order;     /* that the group should have */
    mpz_t reached;
} generator_set;

static uint64_t effect_of(const pyr_point *perm, const bool *settled, size_t degree) {
    pyr_point rest[PYR_MAX_POINTS];
    for (size_t i = 0; i < degree; i++)
        rest[i] = settled[i] ? 0 : perm[i];
    return XXH3_64bits(rest, degree * sizeof *rest);
}

/* Whether an earlier path and a very short one do the same in hardly more moves. Such paths would
 * crowd out those that do something new. */
static bool is_redundant(const pyr_path *path, const pyr_paths *moves, const generator_set *set,
                         const bool *settled) {
    for (size_t i = 0; i < PYR_MIN(moves->entries.count, SHORT_PATHS); i++) {
        const pyr_path *other = pyr_paths_at(moves, i);
        pyr_point inverse[PYR_MAX_POINTS];
        pyr_point rest[PYR_MAX_POINTS];
        pyr_perm_invert(inverse, other->perm, moves->degree);
        for (int before = 0; before < 2; before++) {
            pyr_pull(rest, before ? inverse : path->perm, before ? path->perm : inverse,
                     moves->degree);
            const uint64_t effect = effect_of(rest, settled, moves->degree);
            const uint64_t length = pyr_map_get(&set->effects, &effect);
            if (length > 1 && length - 1 + other->length <= path->length + SLACK)
                return true;
        }
    }
    return false;
}

static pyr_status select_generators(pyr_paths *moves, generator_set *set, const bool *settled,
                                    pyr_error *error) {
    for (size_t i = 0; i < set->found.entries.count; i++) {
        const pyr_path *path = pyr_paths_at(&set->found, i);
        const uint64_t effect = effect_of(path->perm, settled, moves->degree);
        const bool essential =
            mpz_cmp(set->reached, set->order) < 0 && !pyr_chain_contains(&set->chain, path->perm);
        if (essential) {
            PYR_TRY(pyr_paths_copy(&set->essential, &set->found, i, error));
            PYR_TRY(pyr_chain_add(&set->chain, path->perm, error));
            pyr_chain_order(set->reached, &set->chain);
        }
        if (pyr_map_get(&set->effects, &effect) != 0 ||
            (!essential && moves->entries.count >= PATHS_KEPT))
            continue;
        const bool wanted = essential || !is_redundant(path, moves, set, settled);

        PYR_TRY(pyr_map_put(&set->effects, &effect, 1 + path->length, error));
        if (path->length > 0 && wanted)
            PYR_TRY(pyr_paths_copy(moves, &set->found, i, error));
    }
    pyr_paths_clear(&set->found);
    return PYR_OK;
}

/* The balls see only places, and so miss paths that differ in nothing else. Finishing a random
 * product gives those too; a long one gives a uniformly random element of the subgroup. */
static pyr_status finish_random(generator_set *set, pyr_staged_solver *self, stage *step,
                                const pyr_paths *generators, size_t factors, pyr_error *error) {
    PYR_SCOPED(pyr_paths) start = pyr_paths_of(generators->degree);
    PYR_TRY(pyr_paths_begin(&start, NULL, error));
    for (size_t i = 0; i < factors; i++)
        PYR_TRY(pyr_paths_extend(
            &start, generators,
            pyr_random_below(&self->random, (uint32_t)generators->entries.count), error));
    return advance(&set->found, self, step, &start, factors == 0 ? WAYS_WANTED : 1, RESTARTS,
                   error);
}

static void show_colour(pyr_colour *shown, const pyr_action *action, size_t colour, size_t as) {
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        if (action->colouring[sticker] == colour)
            shown[sticker] = (pyr_colour)as;
}

/* Takes colours from *colour on. One that comes into place with the others is not followed. */
static pyr_status choose_colours(pyr_colour *shown, mpz_t places, size_t *colour,
                                 const pyr_staged_solver *self, const pyr_chain *chain,
                                 pyr_error *error) {
    const pyr_action *action = &self->action;
    pyr_status status = PYR_OK;
    PYR_INTEGER(more);
    mpz_set_ui(places, 1);
    for (size_t taken = 0; *colour < action->colours && status == PYR_OK; ++*colour) {
        show_colour(shown, action, *colour, taken + 1);
        status = pyr_count_images(more, chain, shown, taken + 2, error);
        const bool too_many = taken > 0 && mpz_cmp_ui(more, self->widest) > 0;
        if (too_many || mpz_cmp(more, places) == 0) {
            show_colour(shown, action, *colour, 0);
        } else {
            taken++;
            mpz_set(places, more);
        }
        if (too_many && mpz_cmp(more, places) != 0)
            break;
    }
    return status;
}

static pyr_status lay_out_stage(stage *step, pyr_staged_solver *self, const pyr_colour *shown,
                                size_t next_colour, pyr_error *error) {
    const size_t degree = self->problem->stickers;
    pyr_point *pushes = NULL;
    pyr_point *homes = NULL;
    uint64_t *hashes = NULL;
    size_t followed = 0;
    PYR_TAKE(homes, &self->pool, degree, error);
    PYR_TAKE(step->settled, &self->pool, degree, error);
    PYR_TAKE(pushes, &self->pool, step->moves.entries.count * degree, error);
    for (size_t i = 0; i < step->moves.entries.count; i++)
        pyr_perm_invert(pushes + i * degree, pyr_paths_at(&step->moves, i)->perm, degree);
    for (size_t sticker = 0; sticker < degree; sticker++) {
        step->settled[sticker] = self->action.colouring[sticker] < next_colour;
        if (shown[sticker] != 0)
            homes[followed++] = (pyr_point)sticker;
    }
    PYR_TAKE(hashes, &self->pool, followed * degree, error);
    for (size_t i = 0; i < followed * degree; i++)
        hashes[i] = pyr_scramble(shown[homes[i / degree]] * degree + i % degree);
    step->space = (pyr_quotient){.moves = &step->moves,
                                 .pushes = pushes,
                                 .shown = shown,
                                 .homes = homes,
                                 .followed = followed,
                                 .hashes = hashes};
    step->goal = pyr_ball_of(&step->space, NULL);
    return PYR_OK;
}

static pyr_status add_stage(stage **link, pyr_staged_solver *self, pyr_error *error) {
    PYR_TAKE(*link, &self->pool, 1, error);
    (*link)->moves = pyr_paths_of(self->problem->stickers);

    return PYR_OK;
}

/* On entry the set holds the generators and the chain of this stage's group, and on return those
 * of the next one's. */
static pyr_status build_stage(stage *step, generator_set *set, size_t *colour,
                              pyr_staged_solver *self, pyr_error *error) {
    const pyr_action *action = &self->action;
    pyr_colour *shown = NULL;
    PYR_TAKE(shown, &self->pool, action->degree, error);
    if (step != self->first && action->colours < action->degree)
        PYR_TRY(pyr_chain_prefer_small_orbits(&set->chain, error));
    PYR_TRY(choose_colours(shown, set->reached, colour, self,
                           step == self->first ? &self->orbit->chain : &set->chain, error));
    PYR_TRY(lay_out_stage(step, self, shown, *colour, error));
    step->places = mpz_get_d(set->reached);
    if (*colour == action->colours)
        return PYR_OK;
    PYR_TRY(add_stage(&step->next, self, error));
    mpz_divexact(set->order, set->order, set->reached);
    mpz_set_ui(set->reached, 1);
    pyr_chain_clear(&set->chain);
    pyr_map_clear(&set->effects);
    PYR_SCOPED(pyr_paths) generators = set->essential;
    set->essential = pyr_paths_of(action->degree);
    pyr_paths *moves = &step->next->moves;
    PYR_TRY(pyr_chain_init(&set->chain, moves->degree, self->orbit->chain.effort, error));
    for (size_t i = 0; i < step->moves.entries.count; i++) {
        const pyr_point *perm = pyr_paths_at(&step->moves, i)->perm;
        size_t sticker = 0;
        while (sticker < moves->degree &&
               step->space.shown[perm[sticker]] == step->space.shown[sticker])
            sticker++;
        if (sticker == moves->degree)
            PYR_TRY(pyr_paths_copy(&set->found, &step->moves, i, error));
    }
    for (size_t round = 0; round == 0 || mpz_cmp(set->reached, set->order) < 0; round++) {
        PYR_TRY(finish_random(set, self, step, &generators, (round + 7) / 8, error));
        PYR_TRY(select_generators(moves, set, step->settled, error));
    }
    pyr_paths_sort(moves);
    return PYR_OK;
}

/* Splits every colour but the last into parts that have few enough places. Whatever solves the new
 * colouring solves the old. */
static pyr_status split_colours(pyr_staged_solver *self, pyr_error *error) {
    pyr_action *action = &self->action;
    pyr_colour *parts = NULL;
    size_t count = 0;
    size_t left = action->degree; /* stickers that are in no part yet */
    PYR_TAKE(parts, &self->pool, action->degree, error);
    for (size_t colour = 0; colour < action->colours; colour++) {
        double places = 1;
        for (size_t sticker = 0, size = 0; sticker < action->degree; sticker++) {
            if (action->colouring[sticker] != colour)
                continue;
            places *= (double)left / (double)(size + 1);
            if (size == 0 || (places > (double)self->widest && colour + 1 < action->colours)) {
                count++;
                size = 0;
                places = (double)left;
            }
            parts[sticker] = (pyr_colour)(count - 1);
            size++;
            left--;
        }
    }
    action->colouring = parts;
    action->colours = count;
    action->renaming = false;
    return PYR_OK;
}

static pyr_status build_stages(pyr_staged_solver *self, generator_set *set, pyr_error *error) {
    const pyr_action *action = &self->action;
    size_t colour = 0;
    if (action->renaming)
        PYR_TRY(pyr_stabiliser_init(&self->exact, &self->orbit->chain, action->colouring,
                                    action->colours, false, error));
    PYR_TRY(add_stage(&self->first, self, error));
    PYR_TRY(pyr_paths_add_moves(&self->first->moves, self->problem, error));
    PYR_TRY(pyr_paths_add_moves(&set->essential, self->problem, error));
    for (stage *step = self->first; step != NULL; step = step->next)
        PYR_TRY(build_stage(step, set, &colour, self, error));
    return PYR_OK;
}

pyr_status pyr_staged_open(pyr_staged_solver **staged, const pyr_problem *problem, pyr_orbit *orbit,
                           pyr_component *component, uint64_t widest,
                           const pyr_resources *resources, pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*staged, &pool, 1, error);
    **staged = (pyr_staged_solver){.problem = problem,
                                   .orbit = orbit,
                                   .component = component,
                                   .action = problem->action,
                                   .widest = widest > 0 ? widest : WIDEST_STAGE,
                                   .resources = *resources,
                                   .contacts = pyr_list_of(sizeof(pyr_contact)),
                                   .pool = pool};
    (*staged)->action.colouring = component->goal;
    if (widest > 0)
        PYR_TRY(split_colours(*staged, error));
    generator_set set = {.found = pyr_paths_of(problem->stickers),
                         .essential = pyr_paths_of(problem->stickers),
                         .effects = pyr_map_of(1)};
    mpz_init_set(set.order, orbit->counts.order);
    mpz_init(set.reached);
    const pyr_status status = build_stages(*staged, &set, error);
    mpz_clears(set.order, set.reached, NULL);
    pyr_paths_clear(&set.found);
    pyr_paths_clear(&set.essential);
    pyr_chain_clear(&set.chain);
    pyr_map_clear(&set.effects);
    return status;
}

bool pyr_staged_is_for(const pyr_staged_solver *staged, const pyr_component *component) {
    return staged != NULL && staged->component == component;
}

void pyr_staged_close(pyr_staged_solver *staged) {
    if (staged == NULL)
        return;
    for (stage *step = staged->first; step != NULL; step = step->next) {
        pyr_paths_clear(&step->moves);
        pyr_ball_clear(&step->goal);
    }
    pyr_stabiliser_clear(&staged->exact);
    pyr_list_clear(&staged->contacts);
    pyr_pool_clear(&staged->pool);
}

/* A position is the target moved by some element, and that element is where a search starts. */
static pyr_status add_start(pyr_paths *ways, pyr_stabiliser *stabiliser, const pyr_colour *position,
                            pyr_error *error) {
    pyr_point home[PYR_MAX_POINTS];
    pyr_point away[PYR_MAX_POINTS];
    bool solvable = false;
    PYR_TRY(pyr_stabiliser_transport(&solvable, home, stabiliser, position, error));
    if (!solvable)
        return PYR_OK;
    pyr_perm_invert(away, home, ways->degree);
    return pyr_paths_begin(ways, away, error);
}

/* With renaming, whichever colour is easiest may go first. */
static pyr_status solve_stages(pyr_paths *ways, pyr_staged_solver *self, const pyr_colour *position,
                               pyr_error *error) {
    const pyr_action *action = &self->action;
    PYR_TRY(add_start(ways, &self->component->stabiliser, position, error));
    if (ways->entries.count == 0)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "no sequence of moves solves this position");
    for (size_t number = 0; action->renaming && number < MOST_RENAMINGS; number++) {
        pyr_colour names[PYR_MAX_RENAMED];
        pyr_colour renamed[PYR_MAX_POINTS];
        pyr_perm_numbered(names, number, action->colours);
        pyr_pull(renamed, names, position, action->degree);
        PYR_TRY(add_start(ways, &self->exact, renamed, error));
    }
    for (stage *step = self->first; step != NULL; step = step->next) {
        PYR_SCOPED(pyr_paths) before = *ways;
        *ways = pyr_paths_of(before.degree);
        PYR_TRY(advance(ways, self, step, &before, step->next != NULL ? WAYS_WANTED : FEW_WAYS,
                        RESTARTS, error));
    }
    return PYR_OK;
}

/* Keeps the shorter of `steps` and a solution that begins with some random moves. */
static pyr_status attempt(pyr_list *steps, pyr_list *trial, pyr_staged_solver *self,
                          const pyr_colour *position, size_t number, pyr_error *error) {
    const pyr_problem *problem = self->problem;
    pyr_random random = pyr_random_stream(0, number);
    pyr_colour start[PYR_MAX_POINTS];
    PYR_SCOPED(pyr_paths) ways = pyr_paths_of(problem->stickers);
    trial->count = 0;
    while (number > 0 && trial->count < DETOUR)
        PYR_TRY(pyr_list_append(
            trial, &(pyr_step){(pyr_step)pyr_random_below(&random, (uint32_t)problem->move_count)},
            1, error));
    pyr_problem_follow(start, problem, position, trial->items, trial->count);
    PYR_TRY(solve_stages(&ways, self, start, error));
    const pyr_path *shortest = pyr_paths_at(&ways, 0);
    PYR_TRY(pyr_list_append(trial, pyr_path_steps(&ways, shortest), shortest->length, error));
    trial->count = pyr_path_cancel(trial->items, trial->count, problem);
    if (number > 0 && trial->count >= steps->count)
        return PYR_OK;
    steps->count = 0;
    return pyr_list_append(steps, trial->items, trial->count, error);
}

pyr_status pyr_staged_solve(pyr_list *steps, pyr_staged_solver *staged, const pyr_colour *position,
                            pyr_error *error) {
    PYR_SCOPED(pyr_list) trial = pyr_list_of(sizeof(pyr_step));
    PYR_TRY(attempt(steps, &trial, staged, position, 0, error));
    for (size_t number = 1; number < ATTEMPTS && steps->count > SHORT_ENOUGH; number++)
        PYR_TRY(attempt(steps, &trial, staged, position, number, error));
    return PYR_OK;
}

/* ---- The guarantee ---- */

/* Nodes with different hashes are different, so a ball with as many as there are places has all. */
static pyr_status fill_ball(size_t *radius, pyr_staged_solver *self, stage *step, double *bytes,
                            pyr_error *error) {
    pyr_ball *ball = &step->goal;
    const pyr_ball nothing = pyr_ball_of(&step->space, NULL);
    *bytes += bytes_of(ball, (uint64_t)step->places - ball->nodes.count);
    if (*bytes > (double)self->resources.memory)
        return PYR_FAIL(error, PYR_LIMIT, "a bound from stages needs more memory");
    while ((double)ball->nodes.count < step->places) {
        const uint64_t effort = pyr_ball_next_effort(ball);
        const pyr_progress progress = {.activity = "searching a stage",
                                       .fraction = (double)ball->nodes.count / step->places};
        if (effort == 0)
            return PYR_FAIL(error, PYR_INTERNAL, "a stage does not reach all of its places");
        PYR_TRY(pyr_hooks_poll(&self->resources.hooks, &progress, error));
        PYR_TRY(
            pyr_ball_grow(ball, &self->contacts, &nothing, effort, &self->resources.hooks, error));
    }
    const size_t *within = ball->shells.items;
    for (*radius = 0; within[*radius] < ball->nodes.count;)
        ++*radius;
    return PYR_OK;
}

pyr_status pyr_staged_guarantee(size_t *moves, pyr_staged_solver *staged, pyr_error *error) {
    double bytes = 0;
    *moves = 0;
    for (stage *step = staged->first; step != NULL; step = step->next) {
        size_t radius = 0;
        PYR_TRY(fill_ball(&radius, staged, step, &bytes, error));
        *moves += radius;
    }
    return PYR_OK;
}
