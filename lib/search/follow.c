#include "search/follow.h"

#include "puzzle/catalogue/catalogue.h"
#include "puzzle/catalogue/restore.h"
#include "search/engine/communicator.h"

/* What the leader tells the others. Its setup's pointers mean nothing to them. */
typedef struct summons {
    pyr_stored_problem problem;
    const char *engine;
    const char *symmetries; /* of the setup, as JSON; NULL if it has none */
    pyr_engine_setup setup;
    pyr_pool pool;
} summons;

static void summons_clear(summons *self) {
    pyr_pool_clear(&self->pool);
}

/* The text may be NULL. */
static pyr_status share_text(const char **text, pyr_pool *pool,
                             const pyr_communicator *communicator, pyr_error *error) {
    size_t size = *text != NULL ? strlen(*text) + 1 : 0;
    char *copy = NULL;
    pyr_ranks_broadcast(communicator, &size, sizeof size);
    if (size == 0)
        return PYR_OK;
    PYR_TAKE(copy, pool, size, error);
    if (*text != NULL)
        memcpy(copy, *text, size);
    pyr_ranks_broadcast(communicator, copy, size);
    *text = copy;
    return PYR_OK;
}

static pyr_status share_summons(summons *self, const pyr_communicator *communicator,
                                pyr_error *error) {
    pyr_rules *rules = &self->problem.rules;
    const char **texts[] = {
        &rules->puzzle,       &rules->repaint, &rules->goal,      &rules->metric,
        &rules->moves,        &rules->from,    &rules->source,    &self->problem.definition,
        &self->problem.model, &self->engine,   &self->symmetries, &rules->solved,
        &rules->omit};
    for (size_t i = 0; i < PYR_COUNT(texts); i++)
        PYR_TRY(share_text(texts[i], &self->pool, communicator, error));
    pyr_ranks_broadcast(communicator, &self->setup, sizeof self->setup);
    return PYR_OK;
}

pyr_status pyr_summon_followers(const pyr_plan *plan, pyr_error *error) {
    PYR_SCOPED(summons) self = {.engine = plan->engine->name, .setup = plan->setup};
    PYR_SCOPED(pyr_description) description = {0};
    const pyr_problem *problem = plan->analysis->problem;
    PYR_TRY(pyr_description_init(&description, problem, error));
    self.problem.rules = description.rules;
    self.problem.definition = description.definition;
    PYR_TRY(pyr_model_keep(&self.problem.model, &self.pool, &problem->puzzle, error));
    if (plan->setup.symmetries != NULL) {
        pyr_text json = {0};
        pyr_json_write(&json, pyr_symmetries_json(plan->setup.symmetries));
        PYR_TRY(pyr_text_keep(&self.symmetries, &self.pool, &json, error));
    }
    (void)pyr_ranks_command(plan->resources.communicator, (pyr_command){.kind = PYR_BEGIN});
    return share_summons(&self, plan->resources.communicator, error);
}

typedef struct follower {
    summons summons;
    pyr_problem *problem;
    pyr_codec codec;
    pyr_engine *engine;
    pyr_colour *colourings; /* to be looked up */
} follower;

static pyr_status pick(pyr_engine *engine, size_t limit, pyr_error *error) {
    pyr_picker picker = pyr_picker_of(engine->setup.codec, limit, engine->setup.seed);
    const pyr_status status = pyr_engine_pick(engine, &picker, NULL, error);
    pyr_list_clear(&picker.heap);
    return status;
}

static pyr_status obey(const follower *self, pyr_command command, pyr_error *error) {
    pyr_engine *engine = self->engine;
    uint64_t held[PYR_MAX_LOOKUPS];
    switch (command.kind) {
    case PYR_RESTORE:
        return pyr_engine_restore(engine, &(pyr_table){.descriptor = engine->table.descriptor},
                                  error);
    case PYR_GROW:
        return pyr_engine_grow(engine, command.number != 0, error);
    case PYR_POLL:
        return pyr_engine_poll(engine, error);
    case PYR_FLUSH:
        return pyr_engine_flush(engine, NULL, NULL, error);
    case PYR_LOOK_UP:
        return pyr_engine_look_up(held, engine, self->colourings, command.number, error);
    case PYR_PICK:
        return pick(engine, command.number, error);
    default:
        return PYR_FAIL(error, PYR_INTERNAL, "the leader has begun a second run");
    }
}

static pyr_status read_symmetries(summons *self, const pyr_problem *problem, pyr_error *error) {
    PYR_OWNED(json_t) *json = NULL;
    if (self->symmetries == NULL)
        return PYR_OK;
    PYR_TRY(pyr_json_read_stored(&json, self->symmetries, error));
    return pyr_symmetries_read(&self->setup.symmetries, &self->pool, problem, json, error);
}

static pyr_status begin(follower *self, const pyr_resources *resources, pyr_error *error) {
    pyr_engine_setup *setup = &self->summons.setup;
    const pyr_engine_type *type = NULL;
    PYR_TRY(share_summons(&self->summons, resources->communicator, error));
    PYR_TRY(pyr_engine_named(&type, self->summons.engine, error));
    PYR_TRY(pyr_problem_restore(&self->problem, &self->summons.problem, NULL, error));
    PYR_TRY(read_symmetries(&self->summons, self->problem, error));
    PYR_TRY(pyr_codec_init(&self->codec, self->problem, error));
    PYR_TAKE(self->colourings, &self->summons.pool, PYR_MAX_LOOKUPS * self->problem->stickers,
             error);
    setup->codec = &self->codec;
    setup->resources = *resources;
    return pyr_engine_open(&self->engine, type, setup, error);
}

/* When the ranks agree to stop, it is the leader who decides what is still to be done. */
pyr_status pyr_follow(const pyr_resources *resources, pyr_error *error) {
    follower self = {0};
    pyr_status status = begin(&self, resources, error);
    while (status == PYR_OK || (status == PYR_CANCELLED && !resources->communicator->engaged)) {
        const pyr_command command = pyr_ranks_command(resources->communicator, (pyr_command){0});
        status = PYR_OK;
        if (command.kind == PYR_DISMISS)
            break;
        status = obey(&self, command, error);
    }
    pyr_engine_close(self.engine);
    pyr_codec_clear(&self.codec);
    pyr_problem_close(self.problem);
    pyr_pool_clear(&self.summons.pool);
    return status;
}
