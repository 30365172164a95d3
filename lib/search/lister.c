#include "search/lister.h"

#include <inttypes.h>

#include "base/number.h"
#include "search/plan.h"
#include "search/table/reader.h"
#include "search/table/resident.h"

enum {
    LAYERS_PLANNED_AHEAD = 32 /* besides as many again as have gone before */
};

typedef enum origin {
    NOT_BEGUN,
    FROM_KEYS,
    FROM_ENGINE,
    FROM_WALK
} origin;

struct pyr_lister {
    pyr_list_request request;
    bool finished;

    /* The layer in hand. */
    size_t depth;
    origin origin;
    uint64_t bookmark;
    uint64_t listed;
    pyr_list colourings; /* its latest few classes */
    size_t given;        /* of those */

    pyr_keyset keys;
    pyr_keyset_buffers buffers;
    pyr_engine *engine;    /* NULL unless layers are being computed */
    pyr_resident resident; /* as much of a matrix as fits, once it has to be walked */
    pyr_reader reader;
    pyr_walk walk;
    pyr_pool pool;
};

pyr_status pyr_lister_open(pyr_lister **lister, const pyr_list_request *request, pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*lister, &pool, 1, error);
    **lister = (pyr_lister){.request = *request,
                            .finished = request->first_depth > request->last_depth,
                            .depth = request->first_depth,
                            .colourings = pyr_colouring_list(request->analysis->problem),
                            .buffers = pyr_keyset_buffers_empty(),
                            .pool = pool};
    return pyr_analyse_moves(request->analysis, error);
}

static void drop_engine(pyr_lister *self) {
    pyr_engine_close(self->engine);
    self->engine = NULL;
}

static void drop_matrix(pyr_lister *self) {
    pyr_walk_clear(&self->walk);
    pyr_reader_clear(&self->reader);
    pyr_resident_clear(&self->resident);
}

void pyr_lister_close(pyr_lister *lister) {
    if (lister == NULL)
        return;
    drop_engine(lister);
    drop_matrix(lister);
    pyr_keyset_buffers_clear(&lister->buffers);
    pyr_list_clear(&lister->colourings);
    pyr_pool_clear(&lister->pool);
}

static bool is_stored(const pyr_lister *self, size_t depth) {
    return self->request.stored != NULL && depth <= self->request.stored->depth;
}

/* ---- Computing layers again ---- */

static pyr_status plan_layers(pyr_plan *plan, const pyr_lister *self, size_t first, size_t last,
                              pyr_error *error) {
    *plan = (pyr_plan){.analysis = self->request.analysis,
                       .job = {.max_depth = last},
                       .resources = self->request.resources,
                       .lists_last_layer = true,
                       .lists_earlier_layers = first < last};
    return pyr_plan_make(plan, error);
}

static pyr_status refuse(const pyr_plan *plan, pyr_error *error) {
    PYR_SCOPED(pyr_text) need = {0};
    pyr_cost cost;
    PYR_TRY(pyr_plan_ask_for_memory(&cost, plan, error));
    pyr_cost_write(&need, &cost);
    pyr_error_set(error,
                  "no table holds depth %zu, and computing it again does not fit %s: it may need "
                  "%s, and it has %s of memory",
                  plan->job.max_depth, plan->fits_memory ? "on the disk" : "in memory",
                  pyr_text_string(&need), pyr_size_label((double)plan->resources.memory).text);
    return PYR_LIMIT;
}

pyr_status pyr_lister_require_fit(const pyr_lister *lister, pyr_error *error) {
    const size_t last = lister->request.last_depth;
    if (lister->finished || is_stored(lister, last))
        return PYR_OK;
    pyr_plan plan;
    PYR_TRY(plan_layers(&plan, lister, last, last, error));
    return pyr_plan_fits(&plan) ? PYR_OK : refuse(&plan, error);
}

/* Takes a plan for the layer in hand on through the later ones, while they suit its engine. So the
 * first rows of a whole run do not wait for the engine that its widest layers need. */
static pyr_status extend_plan(pyr_plan *plan, const pyr_lister *self, pyr_error *error) {
    const size_t furthest =
        PYR_MIN(self->request.last_depth, 2 * self->depth + LAYERS_PLANNED_AHEAD);
    for (size_t last = self->depth + 1; last <= furthest; last++) {
        pyr_plan longer;
        PYR_TRY(pyr_hooks_poll(&self->request.resources.hooks, NULL, error));
        PYR_TRY(plan_layers(&longer, self, self->depth, last, error));
        if (!pyr_plan_fits(&longer) || longer.engine != plan->engine)
            break;
        *plan = longer;
    }
    return PYR_OK;
}

static pyr_status compute_layer(pyr_lister *self, pyr_error *error) {
    pyr_engine *engine = self->engine;
    while (engine->table.depth < self->depth && !engine->table.complete) {
        PYR_TRY(pyr_engine_poll(engine, error));
        PYR_TRY(pyr_engine_grow(engine, true, error));
    }
    self->origin = FROM_ENGINE;
    return PYR_OK;
}

/* ---- Walking a matrix ---- */

static pyr_status load_matrix(pyr_lister *self, const pyr_plan *misfit, pyr_error *error) {
    const pyr_list_request *request = &self->request;
    const uint64_t memory = request->resources.memory;
    pyr_cost quick;
    PYR_TRY(pyr_plan_ask_for_memory(&quick, misfit, error));
    pyr_hooks_notice(
        &request->resources.hooks,
        "listing depth %zu slowly, from the table; with %s of memory it would be quick",
        self->depth, pyr_size_label(quick.memory).text);
    PYR_TRY(pyr_resident_load(&self->resident, request->stored, request->analysis->problem,
                              pyr_analysis_orbit(request->analysis),
                              memory - PYR_MIN(memory, PYR_RESERVED_MEMORY), &request->resources,
                              error));
    return pyr_reader_init(&self->reader, &request->analysis->codec, &self->resident.table, error);
}

static pyr_status begin_walk(pyr_lister *self, const pyr_plan *misfit, pyr_error *error) {
    if (self->resident.table.parts == NULL)
        PYR_TRY(load_matrix(self, misfit, error));
    pyr_walk_clear(&self->walk);
    self->origin = FROM_WALK;
    return pyr_walk_init(&self->walk, &self->reader, self->depth, &self->request.resources.hooks,
                         error);
}

/* ---- A layer ---- */

static pyr_status begin_layer(pyr_lister *self, pyr_error *error) {
    const pyr_list_request *request = &self->request;
    self->bookmark = 0;
    self->listed = 0;
    if (is_stored(self, self->depth) && pyr_table_has_keys(request->stored)) {
        self->origin = FROM_KEYS;
        return pyr_table_layer(&self->keys, &request->analysis->codec, request->stored, self->depth,
                               error);
    }
    if (self->engine != NULL && self->depth <= self->engine->setup.last_depth)
        return compute_layer(self, error);

    pyr_plan plan;
    drop_engine(self);
    PYR_TRY(plan_layers(&plan, self, self->depth, self->depth, error));
    if (!pyr_plan_fits(&plan))
        return is_stored(self, self->depth) ? begin_walk(self, &plan, error) : refuse(&plan, error);
    drop_matrix(self);
    PYR_TRY(extend_plan(&plan, self, error));
    PYR_TRY(pyr_engine_open(&self->engine, plan.engine, &plan.setup, error));
    return compute_layer(self, error);
}

static pyr_status fetch_classes(pyr_lister *self, pyr_error *error) {
    self->given = 0;
    self->colourings.count = 0;
    if (self->origin == FROM_KEYS)
        return pyr_keyset_list(&self->colourings, &self->bookmark, &self->keys,
                               &self->request.analysis->codec,
                               self->request.stored->descriptor.symmetries, &self->buffers, error);
    if (self->origin == FROM_WALK)
        return pyr_walk_list(&self->colourings, &self->walk, error);
    if (self->engine->table.depth < self->depth) /* the orbit has ended before it */
        return PYR_OK;
    return self->engine->type->list(self->engine, &self->colourings, &self->bookmark, error);
}

/* A computed layer stands in for the table's, so the two are compared at one class. */
static pyr_status compare_with_table(const pyr_lister *self, pyr_error *error) {
    PYR_SCOPED(pyr_reader) reader = {0};
    size_t depth = 0;
    pyr_status status =
        pyr_reader_init(&reader, &self->request.analysis->codec, self->request.stored, error);
    if (status == PYR_OK)
        status = pyr_reader_depth(&depth, &reader, self->colourings.items, 0, error);
    if (status == PYR_OK && depth != self->depth)
        return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: it lacks a class of depth %zu",
                        self->depth);
    return status == PYR_BUSY ? PYR_OK : status; /* a table that has been replaced is no loss */
}

static pyr_status count_classes(pyr_lister *self, pyr_error *error) {
    const uint64_t *layers = self->request.layers;
    const size_t fetched = self->colourings.count;
    if (self->origin == FROM_ENGINE && self->listed == 0 && fetched > 0 &&
        is_stored(self, self->depth))
        PYR_TRY(compare_with_table(self, error));
    self->listed += fetched;
    if (layers == NULL)
        return pyr_hooks_poll(&self->request.resources.hooks, NULL, error);
    const uint64_t size = layers[self->depth];
    if (self->listed > size || (fetched == 0 && self->listed < size))
        return PYR_FAIL(error, PYR_DAMAGED,
                        "the run is damaged: depth %zu does not have the %" PRIu64
                        " classes that it records",
                        self->depth, size);
    const pyr_progress progress = {.activity = "listing classes",
                                   .fraction = (double)self->listed / (double)PYR_MAX(size, 1),
                                   .done = (double)self->listed};
    return pyr_hooks_poll(&self->request.resources.hooks, &progress, error);
}

static void end_layer(pyr_lister *self) {
    self->finished = self->depth == self->request.last_depth || self->listed == 0;
    self->origin = NOT_BEGUN;
    self->depth++;
}

pyr_status pyr_lister_next(const pyr_colour **colouring, size_t *depth, pyr_lister *lister,
                           pyr_error *error) {
    const pyr_problem *problem = lister->request.analysis->problem;
    *colouring = NULL;
    while (lister->given == lister->colourings.count) {
        if (lister->finished)
            return PYR_OK;
        if (lister->origin == NOT_BEGUN)
            PYR_TRY(begin_layer(lister, error));
        PYR_TRY(fetch_classes(lister, error));
        PYR_TRY(count_classes(lister, error));
        for (size_t i = 0; i < lister->colourings.count; i++)
            pyr_problem_normalise(pyr_list_at(&lister->colourings, i), problem);
        if (lister->colourings.count == 0)
            end_layer(lister);
    }
    *colouring = pyr_list_at(&lister->colourings, lister->given++);
    *depth = lister->depth;
    return PYR_OK;
}
