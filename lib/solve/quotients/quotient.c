#include "solve/quotients/quotient.h"

#include "search/plan.h"
#include "search/sparse/sparse.h"

enum {
    TWIN_SAMPLES = 40,
    SAMPLE_WALK = 200,
    RARE_ANTIPODES = 1000000 /* more than this are met by chance, and are slow to pick from */
};

static const double SAMPLED_CHILDREN = 3e5; /* of the last layer that is counted */
static const double WORK_PER_PROBE = 20;    /* on one thread */
static const double COST_PER_LINK = 0.015; /* a class and a move, in the dense engine at its best */
static const double COST_PER_BYTE = 0.05;  /* of a table that is copied */
static const double BYTES_PER_CLASS = 0.25;

/* ---- The first look ---- */

static const pyr_projection *projection_at(const pyr_quotient *quotient, size_t index) {
    return pyr_list_at(&quotient->projections, index);
}

static bool reaches_a_goal(const pyr_quotient *quotient, size_t index, const pyr_problem *whole) {
    pyr_colour image[PYR_MAX_POINTS];
    pyr_project(image, projection_at(quotient, index), quotient->problem, whole->action.colouring);
    return pyr_problem_is_solved_by(quotient->problem, image, NULL, 0);
}

/* The first projection with this signature that the target can use, or the number of them all. */
static size_t find_projection(const pyr_quotient *quotient, uint64_t signature,
                              const pyr_problem *whole) {
    size_t index = 0;
    while (index < quotient->projections.count &&
           (projection_at(quotient, index)->signature != signature ||
            !reaches_a_goal(quotient, index, whole)))
        index++;
    return index;
}

static void count_lookups(pyr_quotient *quotient, const pyr_problem *whole) {
    quotient->lookups = 0;
    for (size_t i = 0; i < quotient->projections.count; i++)
        if (quotient->lookups < PYR_MAX_TABLE_LOOKUPS &&
            find_projection(quotient, projection_at(quotient, i)->signature, whole) == i)
            quotient->lookups++;
}

bool pyr_quotient_covers(const pyr_quotient *one, const pyr_quotient *other,
                         const pyr_problem *whole) {
    return find_projection(one, projection_at(other, 0)->signature, whole) < one->projections.count;
}

double pyr_cost_per_class(const pyr_problem *problem) {
    return COST_PER_LINK * (double)problem->move_count;
}

pyr_status pyr_quotient_open(pyr_quotient **quotient, pyr_problem *problem, pyr_analysis *whole,
                             pyr_error *error) {
    PYR_OWNED(pyr_problem) *owned = problem;
    PYR_OWNED(pyr_quotient) *made = NULL;
    pyr_pool pool = {0};
    *quotient = NULL;
    PYR_TAKE(made, &pool, 1, error);
    made->pool = pool;
    made->problem = owned;
    made->antipodes = pyr_list_of(problem->stickers * sizeof(pyr_colour));
    owned = NULL;
    pyr_analysis_init(&made->analysis, problem, &whole->hooks);
    made->analysis.group_bytes = whole->group_bytes;
    const pyr_status status =
        pyr_list_projections(&made->projections, &made->pool, whole, &made->analysis, error);
    if (status != PYR_OK || made->projections.count == 0)
        return status == PYR_GAVE_UP ? PYR_OK : status;
    PYR_TRY(pyr_analyse_moves(&made->analysis, error));
    count_lookups(made, whole->problem);
    const double classes = mpz_get_d(made->analysis.orbit.counts.classes);
    made->cost = classes * pyr_cost_per_class(problem);
    made->bytes = classes * BYTES_PER_CLASS;
    made->peak_bytes = made->bytes;
    *quotient = made;
    made = NULL;
    return PYR_OK;
}

void pyr_quotient_close(pyr_quotient *quotient) {
    if (quotient == NULL)
        return;
    pyr_pruning_table_clear(&quotient->table);
    pyr_list_clear(&quotient->projections);
    pyr_list_clear(&quotient->antipodes);
    pyr_analysis_clear(&quotient->analysis);
    pyr_problem_close(quotient->problem);
    pyr_pool_clear(&quotient->pool);
}

/* A table in memory uses no scratch folder, and its progress is not the solver's. */
static pyr_resources in_memory(const pyr_resources *resources) {
    pyr_resources own = *resources;
    own.scratch = NULL;
    own.communicator = NULL;
    own.hooks = pyr_hooks_silent(&resources->hooks);
    return own;
}

static pyr_status count_first_layers(pyr_outlook *outlook, pyr_analysis *analysis,
                                     const pyr_resources *resources, pyr_error *error) {
    const pyr_engine_setup setup = {
        .codec = &analysis->codec, .resources = in_memory(resources), .total = analysis->total};
    const double moves = (double)analysis->problem->move_count;
    PYR_OWNED(pyr_engine) *engine = NULL;
    PYR_TRY(pyr_engine_open(&engine, &pyr_sparse_engine, &setup, error));
    const pyr_table *table = &engine->table;
    while (!table->complete && table->depth + 2 < PYR_OUTLOOK_LAYERS &&
           (double)table->layers[table->depth] * moves <=
               SAMPLED_CHILDREN / (double)analysis->codec.words)
        PYR_TRY(pyr_engine_grow(engine, true, error));
    *outlook = pyr_outlook_of(table);
    pyr_outlook_extend(outlook, PYR_ANY_DEPTH,
                       pyr_plan_most_classes(&(pyr_plan){.analysis = analysis}));
    return PYR_OK;
}

pyr_status pyr_sample_outlook(pyr_outlook *outlook, pyr_analysis *analysis,
                              const pyr_resources *resources, pyr_error *error) {
    const pyr_status status = count_first_layers(outlook, analysis, resources, error);
    return status == PYR_LIMIT ? PYR_OK : status;
}

/* ---- Its table ---- */

pyr_job pyr_quotient_job(void) {
    return (pyr_job){.max_depth = PYR_ANY_DEPTH,
                     .with_table = true,
                     .engine = "dense",
                     .hardest = PYR_ANTIPODES_KEPT,
                     .seed = 1,
                     .symmetry = "off",
                     .whole_depths = true};
}

static pyr_status make_plan(pyr_plan *plan, pyr_quotient *quotient, const pyr_resources *resources,
                            pyr_error *error) {
    *plan = (pyr_plan){.analysis = &quotient->analysis,
                       .job = pyr_quotient_job(),
                       .resources = in_memory(resources)};
    PYR_TRY(pyr_plan_make(plan, error));
    plan->setup.symmetries = NULL;
    return PYR_OK;
}

pyr_status pyr_quotient_plan(pyr_quotient *quotient, const pyr_resources *resources,
                             pyr_error *error) {
    pyr_plan plan;
    PYR_TRY(make_plan(&plan, quotient, resources, error));
    const bool has_residues = plan.setup.encoding == PYR_MATRIX_MOD3;
    const double work = plan.engine->expect(&plan.setup, &quotient->outlook).work;
    quotient->bytes = plan.setup.size.bytes + plan.setup.size.words * sizeof(uint64_t) *
                                                  (has_residues ? 2 : PYR_MOST_BOUND_PLANES);
    quotient->peak_bytes = plan.cost.memory + quotient->bytes;
    quotient->cost =
        work * (double)resources->threads / WORK_PER_PROBE + COST_PER_BYTE * quotient->bytes;
    return PYR_OK;
}

pyr_status pyr_quotient_load(pyr_quotient *quotient, const pyr_table *stored,
                             const pyr_resources *resources, pyr_error *error) {
    const pyr_resources own = in_memory(resources);
    const pyr_status status =
        pyr_pruning_table_init(&quotient->table, stored, &quotient->analysis, &own, error);
    if (status != PYR_OK) {
        pyr_pruning_table_clear(&quotient->table);
        return status;
    }
    quotient->outlook = pyr_outlook_of(stored);
    quotient->bytes = (double)quotient->table.bytes;
    return PYR_OK;
}

static pyr_status pick_antipodes(pyr_quotient *quotient, pyr_engine *engine, pyr_error *error) {
    const pyr_codec *codec = &quotient->analysis.codec;
    pyr_picker picker = pyr_picker_of(codec, PYR_ANTIPODES_KEPT, engine->setup.seed);
    pyr_status status = pyr_engine_pick(engine, &picker, &engine->setup.resources.hooks, error);
    quotient->antipodes.count = 0;
    for (size_t i = 0; i < picker.heap.count && status == PYR_OK; i++) {
        pyr_colour antipode[PYR_MAX_POINTS];
        pyr_key_decode(antipode, codec, pyr_picked_key(&picker.heap, i));
        status = pyr_list_append(&quotient->antipodes, antipode, 1, error);
    }
    pyr_list_clear(&picker.heap);
    return status;
}

pyr_status pyr_quotient_build(pyr_quotient *quotient, const pyr_resources *resources,
                              pyr_error *error) {
    pyr_plan plan;
    PYR_OWNED(pyr_engine) *engine = NULL;
    PYR_TRY(make_plan(&plan, quotient, resources, error));
    PYR_TRY(pyr_engine_open(&engine, plan.engine, &plan.setup, error));
    while (!engine->table.complete) {
        const pyr_progress progress = {.activity = "building a pruning table",
                                       .fraction =
                                           (double)engine->found / (double)plan.setup.total};
        if (engine->table.depth == PYR_MAX_BOUND)
            return PYR_FAIL(error, PYR_LIMIT, "the quotient is too deep for a pruning table");
        PYR_TRY(pyr_hooks_poll(&resources->hooks, &progress, error));
        PYR_TRY(pyr_engine_grow(engine, true, error));
    }
    if (engine->table.layers[engine->table.depth] <= RARE_ANTIPODES)
        PYR_TRY(pick_antipodes(quotient, engine, error));
    return pyr_quotient_load(quotient, &engine->table, resources, error);
}

/* ---- Its lookups ---- */

static pyr_status hash_codes(uint64_t *hashes, pyr_quotient *quotient, const pyr_colour *state,
                             pyr_error *error) {
    for (size_t i = 0; i < quotient->projections.count; i++) {
        pyr_colour image[PYR_MAX_POINTS];
        pyr_node node;
        uint64_t code = 0;
        pyr_project(image, projection_at(quotient, i), quotient->problem, state);
        PYR_TRY(pyr_reader_enter(&node, &quotient->table.reader, image, error));
        PYR_TRY(pyr_reader_code(&code, &quotient->table.reader, &node, error));
        hashes[i] = pyr_scramble(hashes[i] + code + 1);
    }
    return PYR_OK;
}

pyr_status pyr_quotient_drop_twins(pyr_quotient *quotient, const pyr_problem *whole,
                                   pyr_error *error) {
    pyr_projection *projections = quotient->projections.items;
    pyr_random random = pyr_random_stream(1, 0);
    uint64_t *hashes = NULL;
    PYR_TAKE(hashes, &quotient->pool, quotient->projections.count, error);
    for (size_t sample = 0; sample < TWIN_SAMPLES; sample++) {
        pyr_colour names[PYR_MAX_POINTS];
        pyr_colour state[PYR_MAX_POINTS];
        pyr_perm_identity(names, whole->action.colours);
        if (whole->action.renaming)
            pyr_shuffle(names, whole->action.colours, &random);
        pyr_problem_random_walk(state, whole, SAMPLE_WALK + sample, &random);
        for (size_t sticker = 0; sticker < whole->stickers; sticker++)
            state[sticker] = names[state[sticker]];
        PYR_TRY(hash_codes(hashes, quotient, state, error));
    }
    size_t kept = 0;
    for (size_t i = 0; i < quotient->projections.count; i++) {
        size_t twin = 0;
        while (hashes[twin] != hashes[i])
            twin++;
        if (twin == i)
            projections[kept++] = projections[i];
    }
    quotient->projections.count = kept;
    count_lookups(quotient, whole);
    return PYR_OK;
}

/* Whether each state that is one move from the only goal has a solved image under some of the
 * projections. */
static bool spare_last_move(const pyr_projection *const *projections, size_t count,
                            const pyr_problem *quotient, const pyr_problem *whole) {
    if (whole->action.renaming || pyr_goal_count(&whole->action) > 1)
        return false;
    for (size_t move = 0; move < whole->move_count; move++) {
        pyr_colour state[PYR_MAX_POINTS];
        pyr_colour image[PYR_MAX_POINTS];
        bool is_solved = false;
        pyr_pull(state, whole->action.colouring, whole->moves[move].away, whole->stickers);
        for (size_t i = 0; i < count && !is_solved; i++) {
            pyr_project(image, projections[i], quotient, state);
            is_solved = pyr_problem_is_solved_by(quotient, image, NULL, 0);
        }
        if (!is_solved)
            return false;
    }
    return true;
}

pyr_status pyr_quotient_guide(pyr_guide *guide, pyr_quotient *quotient, const pyr_problem *whole,
                              const pyr_colour *position, pyr_error *error) {
    const pyr_projection *used[PYR_MAX_GUIDE_LOOKUPS] = {0};
    const bool is_first = guide->count == 0;
    const size_t end = PYR_MIN(guide->count + PYR_MAX_TABLE_LOOKUPS, (size_t)PYR_MAX_GUIDE_LOOKUPS);
    for (size_t i = 0; i < quotient->projections.count && guide->count < end; i++) {
        const pyr_projection *projection = projection_at(quotient, i);
        pyr_image *image = &guide->images[guide->count];
        pyr_colour colouring[PYR_MAX_POINTS];
        bool found = false;
        pyr_project(colouring, projection, quotient->problem, position);
        PYR_TRY(pyr_pruning_table_find(&found, image, &quotient->table, colouring, error));
        if (!found)
            continue;
        used[guide->count] = projection;
        guide->lookups[guide->count++] =
            (pyr_lookup){.table = &quotient->table, .moves = projection->moves};
        guide->bound = PYR_MAX(guide->bound, (size_t)image->bound);
    }
    if (is_first && spare_last_move(used, guide->count, quotient->problem, whole))
        guide->tied = guide->count;
    return PYR_OK;
}
