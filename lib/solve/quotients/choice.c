/* The choice is greedy. It takes the table that most lowers the sum of its own cost and the
 * search's, then the next, and then gives back any that the later ones have made idle.
 *
 * Looking at a proposal takes some milliseconds. So only those of about the size that can be
 * afforded are looked at, and only for a small share of what the search would cost. */
#include "solve/quotients/choice.h"

#include <math.h>

#include "puzzle/catalogue/restore.h"
#include "solve/quotients/proposals.h"

static const double LOOKING_SHARE = 0.04;
static const double LOOKING_COST = 1e6;
static const double LOOKING_COST_PER_ENTRY = 30; /* of a move's permutation */
static const double LOOKING_COST_OF_GROUP = 0.1; /* for the fourth power of the stickers */
/* A proposal is looked at if its states are between these multiples of the classes afforded. */
static const double LEAST_SIZE = 1e-3;
static const double MOST_SIZE = 30;
static const double AFFORDED_CLASSES_PER_BYTE = 1;
static const double LOADING_COST_PER_BYTE = 0.2;
/* Lookups agree more than chance would have it, so each counts for this share of the one before. */
static const double INDEPENDENCE = 0.75;
static const double LEAST_SAVING = 0.1; /* of the search, for a table to be worth its lookups */

void pyr_choice_init(pyr_choice *choice, pyr_analysis *whole, const pyr_shelf *shelf,
                     const pyr_resources *resources) {
    *choice = (pyr_choice){
        .whole = whole, .resources = *resources, .quotients = pyr_list_of(sizeof(pyr_quotient *))};
    if (shelf != NULL)
        choice->shelf = *shelf;
}

void pyr_choice_clear(pyr_choice *choice) {
    for (size_t i = 0; i < choice->quotients.count; i++)
        pyr_quotient_close(pyr_quotient_at(choice, i));
    pyr_list_clear(&choice->quotients);
    pyr_list_clear(&choice->proposals);
    pyr_pool_clear(&choice->pool);
}

/* ---- Looking at quotients ---- */

/* Takes the quotient over, and keeps it unless it is NULL or an earlier one is the same. The list
 * is in order of size, with the largest first. */
static pyr_status keep_if_new(pyr_choice *self, pyr_quotient *quotient, pyr_error *error) {
    PYR_OWNED(pyr_quotient) *owned = quotient;
    size_t place = 0;
    if (quotient == NULL)
        return PYR_OK;
    for (size_t i = 0; i < self->quotients.count; i++) {
        const pyr_quotient *other = pyr_quotient_at(self, i);
        if (pyr_quotient_covers(other, quotient, self->whole->problem))
            return PYR_OK;
        place += other->analysis.total >= quotient->analysis.total;
    }
    PYR_TRY(pyr_list_insert(&self->quotients, place, (const void *)&quotient, error));
    owned = NULL;
    return PYR_OK;
}

static pyr_status look_at_run(pyr_choice *self, const pyr_shelved_run *run, pyr_error *error) {
    pyr_quotient *quotient = NULL;
    PYR_TRY(pyr_quotient_open(&quotient, run->problem, self->whole, error));
    if (quotient != NULL)
        quotient->outlook = run->outlook;
    if (quotient != NULL && run->has_matrix) {
        quotient->is_stored = true;
        quotient->cost = LOADING_COST_PER_BYTE * quotient->bytes;
    }
    return keep_if_new(self, quotient, error);
}

static pyr_status begin(pyr_choice *self, pyr_error *error) {
    PYR_SCOPED(pyr_list) runs = pyr_list_of(sizeof(pyr_shelved_run));
    pyr_status status = PYR_OK;
    self->has_begun = true;
    if (self->shelf.list != NULL)
        status = self->shelf.list(self->shelf.context, &runs, error);
    for (size_t i = 0; i < runs.count; i++) {
        const pyr_shelved_run *run = pyr_list_at(&runs, i);
        if (status == PYR_OK)
            status = look_at_run(self, run, error);
        else
            pyr_problem_close(run->problem);
    }
    PYR_TRY(status);
    return pyr_propose_quotients(&self->proposals, &self->pool, self->whole->problem, error);
}

/* Leaves *quotient NULL if the puzzle cannot take these rules. */
static pyr_status open_by_rules(pyr_quotient **quotient, pyr_choice *self, const pyr_rules *changes,
                                pyr_error *error) {
    pyr_problem *problem = NULL;
    const pyr_status status = pyr_problem_vary(&problem, self->whole->problem, changes, error);
    if (status != PYR_OK)
        return status == PYR_BAD_INPUT || status == PYR_DAMAGED ? PYR_OK : status;
    return pyr_quotient_open(quotient, problem, self->whole, error);
}

/* Where any renaming is a goal, merging colours makes goals that are no longer renamings of each
 * other. The rotations of the puzzle may give them all. */
static pyr_status look_at_proposal(pyr_choice *self, pyr_rules changes, pyr_error *error) {
    pyr_quotient *quotient = NULL;
    PYR_TRY(open_by_rules(&quotient, self, &changes, error));
    changes.goal = "rotations";
    if (quotient == NULL && self->whole->problem->action.renaming)
        PYR_TRY(open_by_rules(&quotient, self, &changes, error));
    return keep_if_new(self, quotient, error);
}

/* Opening the puzzle again grows with its moves, and counting its group with the stickers kept. */
static double cost_of_look(const pyr_problem *problem, size_t stickers) {
    return LOOKING_COST +
           LOOKING_COST_PER_ENTRY * (double)(problem->stickers * problem->move_count) +
           LOOKING_COST_OF_GROUP * pow((double)stickers, 4);
}

/* Of the proposals that cost no more to look at, the one whose size is nearest to so many classes.
 * NULL if none is near. */
static pyr_proposal *nearest_proposal(const pyr_choice *self, double classes, double most_cost) {
    pyr_proposal *nearest = NULL;
    for (size_t i = 0; i < self->proposals.count; i++) {
        pyr_proposal *proposal = pyr_list_at(&self->proposals, i);
        const double size = proposal->states / classes;
        if (size >= LEAST_SIZE && size <= MOST_SIZE &&
            cost_of_look(self->whole->problem, proposal->stickers) <= most_cost &&
            (nearest == NULL || fabs(log(size)) < fabs(log(nearest->states / classes))))
            nearest = proposal;
    }
    return nearest;
}

static pyr_status look_around(pyr_choice *self, double afforded, pyr_error *error) {
    const pyr_problem *problem = self->whole->problem;
    const double allowed = LOOKING_SHARE * afforded;
    const double classes = PYR_MIN(afforded / pyr_cost_per_class(problem),
                                   AFFORDED_CLASSES_PER_BYTE * (double)self->resources.memory);
    if (!self->has_begun && cost_of_look(problem, 0) <= allowed)
        PYR_TRY(begin(self, error));
    pyr_proposal *proposal = NULL;
    while ((proposal = nearest_proposal(self, classes, allowed - self->looking_cost)) != NULL) {
        self->looking_cost += cost_of_look(problem, proposal->stickers);
        proposal->states = 0; /* so that it is never near again */
        PYR_TRY(look_at_proposal(self, proposal->changes, error));
    }
    return PYR_OK;
}

/* ---- Weighing them ---- */

static bool is_taken(const pyr_quotient *quotient) {
    return quotient->stage == PYR_WANTED || quotient->stage == PYR_BUILT;
}

/* Whether a finer quotient is taken. */
static bool is_outdone(const pyr_choice *self, const pyr_quotient *quotient) {
    for (size_t i = 0; i < self->quotients.count; i++) {
        const pyr_quotient *other = pyr_quotient_at(self, i);
        if (is_taken(other) && other->analysis.total > quotient->analysis.total &&
            pyr_is_coarser(quotient->problem, other->problem))
            return true;
    }
    return false;
}

/* The table that prunes best at some depth counts in full there, and the others for less. */
static void foresee_pruning(pyr_choice *self) {
    double strongest[PYR_OUTLOOK_LAYERS] = {0}; /* logarithms of the shares that pass */
    double all[PYR_OUTLOOK_LAYERS] = {0};
    self->pruning.lookups = 0;
    for (size_t i = 0; i < self->quotients.count; i++) {
        const pyr_quotient *quotient = pyr_quotient_at(self, i);
        if (!is_taken(quotient) || self->pruning.lookups >= PYR_MAX_GUIDE_LOOKUPS ||
            is_outdone(self, quotient))
            continue;
        const pyr_outlook *outlook = &quotient->outlook;
        const double lookups =
            (1 - pow(INDEPENDENCE, (double)quotient->lookups)) / (1 - INDEPENDENCE);
        const double classes = pyr_outlook_before(outlook, outlook->count);
        double within = 0;
        self->pruning.lookups += quotient->lookups;
        for (size_t depth = 0; depth < outlook->count; depth++) {
            within += outlook->layers[depth];
            const double passing = lookups * log(within / classes);
            strongest[depth] = PYR_MIN(strongest[depth], passing);
            all[depth] += passing;
        }
    }
    for (size_t depth = 0; depth < PYR_OUTLOOK_LAYERS; depth++)
        self->pruning.passing[depth] =
            exp(strongest[depth] + INDEPENDENCE * INDEPENDENCE * (all[depth] - strongest[depth]));
}

static double wanted_cost(const pyr_choice *self) {
    double cost = 0;
    for (size_t i = 0; i < self->quotients.count; i++)
        if (pyr_quotient_at(self, i)->stage == PYR_WANTED)
            cost += pyr_quotient_at(self, i)->cost;
    return cost;
}

static double search_cost(pyr_choice *self, const pyr_need *need) {
    foresee_pruning(self);
    return need->weight * need->cost(need->context, &self->pruning);
}

/* The same if a quotient were at another stage. Infinite if the tables would then be too many. */
static double search_cost_if(pyr_choice *self, const pyr_need *need, pyr_quotient *quotient,
                             pyr_quotient_stage stage) {
    const pyr_quotient_stage actual = quotient->stage;
    quotient->stage = stage;
    const bool fits = pyr_choice_peak_bytes(self) <= (double)self->resources.memory &&
                      wanted_cost(self) <= need->most_cost;
    const double cost = fits ? search_cost(self, need) : INFINITY;
    quotient->stage = actual;
    return cost;
}

/* Gives NULL if no further table pays. */
static pyr_status find_best(pyr_quotient **best, pyr_choice *self, const pyr_need *need,
                            pyr_error *error) {
    const double without = search_cost(self, need);
    double least = (1 - LEAST_SAVING) * without;
    pyr_resources spare = self->resources;
    spare.memory = need->spare_memory;
    *best = NULL;
    for (size_t i = 0; i < self->quotients.count; i++) {
        pyr_quotient *quotient = pyr_quotient_at(self, i);
        if (quotient->stage > PYR_PLANNED || quotient->cost >= PYR_MIN(least, need->most_cost) ||
            quotient->peak_bytes > (double)self->resources.memory)
            continue;
        if (quotient->outlook.count == 0)
            PYR_TRY(pyr_sample_outlook(&quotient->outlook, &quotient->analysis, &spare, error));
        if (quotient->outlook.count == 0)
            continue;
        const double with = quotient->cost + search_cost_if(self, need, quotient, PYR_WANTED);
        if (with < least) {
            least = with;
            *best = quotient;
        }
    }
    return PYR_OK;
}

static pyr_status want_what_pays(pyr_choice *self, const pyr_need *need, pyr_error *error) {
    pyr_quotient *best = NULL;
    PYR_TRY(find_best(&best, self, need, error));
    while (best != NULL) {
        if (best->stage == PYR_PLANNED || best->is_stored) {
            best->stage = PYR_WANTED;
        } else {
            const pyr_status status = pyr_quotient_plan(best, &self->resources, error);
            if (status != PYR_LIMIT)
                PYR_TRY(status);
            best->stage = status == PYR_OK ? PYR_PLANNED : PYR_DISCARDED;
        }
        PYR_TRY(find_best(&best, self, need, error));
    }
    return PYR_OK;
}

/* Of the tables at one stage. */
static void give_back_idle(pyr_choice *self, const pyr_need *need, pyr_quotient_stage stage) {
    for (size_t i = 0; i < self->quotients.count; i++) {
        pyr_quotient *quotient = pyr_quotient_at(self, i);
        if (quotient->stage != stage)
            continue;
        const double with = search_cost(self, need) + (stage == PYR_WANTED ? quotient->cost : 0);
        if ((1 - LEAST_SAVING) * search_cost_if(self, need, quotient, PYR_PLANNED) < with) {
            quotient->stage = PYR_PLANNED;
            pyr_pruning_table_clear(&quotient->table);
        }
    }
}

pyr_status pyr_choose_tables(bool *wants_any, pyr_choice *choice, const pyr_need *need,
                             pyr_error *error) {
    const double to_beat = PYR_MIN(search_cost(choice, need), need->weight * need->rival);
    pyr_need within = *need;
    within.most_cost = PYR_MIN(need->most_cost, to_beat);
    PYR_TRY(look_around(choice, within.most_cost, error));
    PYR_TRY(want_what_pays(choice, &within, error));
    give_back_idle(choice, &within, PYR_WANTED);
    const double cost = wanted_cost(choice);
    *wants_any = cost > 0 && cost + search_cost(choice, need) < to_beat;
    if (*wants_any)
        give_back_idle(choice, &within, PYR_BUILT);
    else
        pyr_forgo_wanted_tables(choice);
    foresee_pruning(choice);
    return PYR_OK;
}

/* ---- Making the tables ---- */

void pyr_forgo_wanted_tables(pyr_choice *choice) {
    for (size_t i = 0; i < choice->quotients.count; i++)
        if (pyr_quotient_at(choice, i)->stage == PYR_WANTED)
            pyr_quotient_at(choice, i)->stage = PYR_PLANNED;
    foresee_pruning(choice);
}

/* A stored table that cannot be used leaves its quotient as if it were only proposed. */
static pyr_status make_table(pyr_choice *self, pyr_quotient *quotient, pyr_error *error) {
    pyr_resources resources = self->resources;
    resources.memory -= PYR_MIN(resources.memory, pyr_choice_bytes(self));
    const pyr_status status =
        quotient->is_stored ? self->shelf.load(self->shelf.context, quotient, &resources, error)
                            : pyr_quotient_build(quotient, &resources, error);
    if (status == PYR_LIMIT) {
        quotient->stage = quotient->is_stored ? PYR_SIZED : PYR_DISCARDED;
        quotient->is_stored = false;
        return PYR_OK;
    }
    PYR_TRY(status);
    quotient->stage = PYR_BUILT;
    return pyr_quotient_drop_twins(quotient, self->whole->problem, error);
}

pyr_status pyr_make_wanted_tables(pyr_choice *choice, pyr_error *error) {
    for (size_t i = 0; i < choice->quotients.count; i++)
        if (pyr_quotient_at(choice, i)->stage == PYR_WANTED)
            PYR_TRY(make_table(choice, pyr_quotient_at(choice, i), error));
    foresee_pruning(choice);
    return PYR_OK;
}

uint64_t pyr_choice_bytes(const pyr_choice *choice) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < choice->quotients.count; i++)
        bytes += pyr_quotient_at(choice, i)->table.bytes;
    return bytes;
}

double pyr_choice_peak_bytes(const pyr_choice *choice) {
    double held = (double)pyr_choice_bytes(choice);
    double peak = held;
    for (size_t i = 0; i < choice->quotients.count; i++) {
        const pyr_quotient *quotient = pyr_quotient_at(choice, i);
        if (quotient->stage == PYR_WANTED) {
            peak = PYR_MAX(peak, held + quotient->peak_bytes);
            held += quotient->bytes;
        }
    }
    return peak;
}

/* The largest tables come first, since the guide may not have room for all. */
pyr_status pyr_choice_guide(pyr_guide *guide, const pyr_choice *choice, const pyr_colour *position,
                            pyr_error *error) {
    *guide = (pyr_guide){0};
    for (size_t i = 0; i < choice->quotients.count; i++)
        if (pyr_quotient_at(choice, i)->stage == PYR_BUILT)
            PYR_TRY(pyr_quotient_guide(guide, pyr_quotient_at(choice, i), choice->whole->problem,
                                       position, error));
    return PYR_OK;
}
