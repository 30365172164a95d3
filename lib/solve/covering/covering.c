/* The work is passes over the ledger's slots, a stretch at a time. The slots are in the order of a
 * hash, so the part of a pass that is done is a fair sample of the rest. Doing a slot twice does no
 * harm, and so a stretch that is stopped is simply done again. */
#include "solve/covering/covering.h"

#include "base/machine.h"
#include "base/number.h"
#include "base/parallel.h"

enum {
    VERSION = 1,
    SPARE_SLOTS = 4096,   /* for each thread */
    TASKS_PER_THREAD = 8, /* in a stretch */
    COUNTED_AT_ONCE = 1 << 20,
    DEEPEST_FIRST = 1000, /* open orbits, which have a pass of their own */
    MOST_EXITS_TO_WIDEN = 20000,
    USUAL_ENTRANCES = 150 /* that growing tries from an orbit, if there are more */
};

static const double EASY_LOAD = 0.75;
static const double TIGHT_LOAD = 0.88;
static const double SHARE_FOR_THREADS = 0.125; /* of the memory */
static const double MOST_FOR_SOLVER = 4e9;
static const double STRETCH_SECONDS = 2;
static const double SECONDS_TO_WIDEN = 1e-7;  /* for each exit of each orbit, on one thread */
static const double SHARE_FOR_WIDENING = 0.7; /* of the room for lists */

/* ---- Opening ---- */

static pyr_status prepare_tables(pyr_covering *self, pyr_error *error) {
    pyr_piece_layout_init(&self->layout, self->analysis->problem);
    PYR_TRY(pyr_turn_group_init(&self->group, &self->layout, &self->silent, error));
    PYR_TAKE(self->turnings, &self->pool, 1, error);
    PYR_TAKE(self->namer, &self->pool, 1, error);
    pyr_turnings_init(self->turnings, &self->group);
    pyr_namer_init(self->namer, self->turnings);
    return pyr_crossings_init(&self->crossings, self->namer, error);
}

static double bytes_of_threads(const pyr_covering *self, size_t effort) {
    return (double)self->resources.threads * pyr_bytes_for_effort(&self->crossings, effort);
}

static pyr_status prepare_threads(pyr_covering *self, pyr_error *error) {
    while (self->resources.threads > 1 &&
           bytes_of_threads(self, 0) > (double)self->resources.memory / 2)
        self->resources.threads--;
    while (self->most_effort < PYR_MOST_EFFORT && self->crossings.count <= MOST_EXITS_TO_WIDEN &&
           bytes_of_threads(self, self->most_effort + 1) <=
               SHARE_FOR_THREADS * (double)self->resources.memory)
        self->most_effort++;
    PYR_TAKE(self->threads, &self->pool, self->resources.threads, error);
    for (size_t i = 0; i < self->resources.threads; i++) {
        pyr_coverer *thread = &self->threads[i];
        thread->gatherer = (pyr_gatherer){
            .ledger = &self->ledger, .crossings = &self->crossings, .hooks = &self->silent};
        thread->left = pyr_list_of(self->left.size);
        PYR_TRY(pyr_cover_init(&thread->cover, self->turnings, self->resources.kernel, error));
    }
    return PYR_OK;
}

/* Of all but the ledger. */
static double bytes_of_tables(const pyr_covering *self) {
    const size_t crossings = sizeof(pyr_entry) * (PYR_TURNINGS + 4 * self->crossings.count);
    return (double)(sizeof *self->turnings + sizeof *self->namer + PYR_TURNINGS + crossings) +
           bytes_of_threads(self, self->most_effort);
}

/* Lists and the solver share the memory that the slots leave. */
static pyr_status make_ledger(pyr_covering *self, double orbits, double slots, double blocks,
                              pyr_error *error) {
    const double needed =
        bytes_of_tables(self) + slots * PYR_BYTES_PER_SLOT + blocks * PYR_BYTES_PER_BLOCK;
    const double spare = (double)self->resources.memory - needed;
    if (spare < 0)
        return PYR_FAIL(error, PYR_LIMIT, "about %.2g turn orbits would take %s more memory",
                        orbits, pyr_size_label(-spare).text);
    self->state.capacity = (uint64_t)slots;
    self->state.expected = (uint64_t)orbits;
    /* The longest lists for every orbit are all that could be used, and a few for each solution. */
    const double most = (orbits + SPARE_SLOTS) * (PYR_BLOCK_ENTRIES << 2 * self->most_effort);
    const double for_solver = PYR_MIN(spare / 3, MOST_FOR_SOLVER);
    const double more = PYR_MIN((spare - for_solver) / PYR_BYTES_PER_BLOCK, most);
    self->spare_memory = (uint64_t)(spare - more * PYR_BYTES_PER_BLOCK);
    return pyr_ledger_init(&self->ledger, self->state.capacity, (uint64_t)(blocks + more), error);
}

static pyr_status start(pyr_covering *self, pyr_error *error) {
    const double orbits = pyr_estimate_orbits(self);
    const bool is_tight =
        orbits / EASY_LOAD * PYR_BYTES_PER_SLOT > (double)self->resources.memory / 2;
    const double slots = orbits / (is_tight ? TIGHT_LOAD : EASY_LOAD) +
                         (double)(SPARE_SLOTS * self->resources.threads);
    self->state = (pyr_covering_state){.version = VERSION, .pass = PYR_GROWING, .depth = 1};
    PYR_TRY(make_ledger(self, orbits, slots, SPARE_SLOTS, error));
    return pyr_add_goal_orbit(self, error);
}

/* ---- Counting ---- */

static pyr_status count_task(void *context, size_t thread, size_t task, pyr_error *error) {
    pyr_covering *self = context;
    const uint64_t first = task * COUNTED_AT_ONCE;
    (void)thread;
    return pyr_count_orbits(
        self, (pyr_slot_range){first, PYR_MIN(first + COUNTED_AT_ONCE, self->ledger.capacity)},
        error);
}

/* The proof needs every orbit, so once they seem to be all there, they are counted again. */
static pyr_status count_classes(pyr_covering *self, bool is_all, pyr_error *error) {
    const pyr_tasks tasks = {.count = pyr_divide_up(self->ledger.capacity, COUNTED_AT_ONCE),
                             .work = count_task,
                             .context = self};
    self->orbits = 0;
    self->classes = 0;
    PYR_TRY(pyr_parallel(&tasks, self->resources.threads, error));
    if (is_all && self->classes != self->analysis->total)
        return PYR_FAIL(error, PYR_INTERNAL,
                        "the turn orbits have %zu classes, and the group has %zu",
                        (size_t)self->classes, (size_t)self->analysis->total);
    return PYR_OK;
}

void pyr_covering_count(pyr_covering *covering) {
    const pyr_ledger *ledger = &covering->ledger;
    PYR_ZERO(covering->with_bound, PYR_COUNT(covering->with_bound));
    for (uint64_t i = 0; i < ledger->capacity; i++)
        covering->with_bound[ledger->bounds[i]]++;
    covering->bound = UINT8_MAX;
    while (covering->with_bound[covering->bound] == 0)
        covering->bound--;
}

/* ---- Passes ---- */

static void take_up_pass(pyr_covering *self) {
    self->first_cursor = self->state.cursor;
    self->began = pyr_machine_seconds();
    self->stretch = self->resources.threads * TASKS_PER_THREAD;
}

static void begin_pass(pyr_covering *self, pyr_pass_kind kind, size_t depth) {
    self->state.pass = kind;
    self->state.depth = depth;
    self->state.cursor = 0;
    take_up_pass(self);
}

/* The deepest orbits go first, since a position that needs the bound is likeliest to be there. */
static void begin_refining(pyr_covering *self) {
    uint64_t open[UINT8_MAX + 1] = {0};
    uint64_t taken = 0;
    size_t depth = self->state.deepest + 1;
    pyr_covering_count(self);
    for (uint64_t i = 0; i < self->ledger.capacity; i++)
        if (self->ledger.bounds[i] == self->bound)
            open[pyr_first_depth(&self->ledger.slots[i])]++;
    while (depth > 0 && (taken == 0 || taken + open[depth - 1] <= DEEPEST_FIRST))
        taken += open[--depth];
    begin_pass(self, PYR_REFINING, depth);
}

static pyr_status finish_growing(pyr_covering *self, pyr_error *error) {
    const pyr_ledger *ledger = &self->ledger;
    PYR_TRY(count_classes(self, true, error));
    for (uint64_t i = 0; i < ledger->capacity; i++) {
        const size_t depth = pyr_first_depth(&ledger->slots[i]);
        if (depth > PYR_DEEPEST_ENTRY)
            continue;
        ledger->bounds[i] = (uint8_t)(depth + PYR_MOST_TURNS);
        self->state.deepest = PYR_MAX(self->state.deepest, depth);
    }
    begin_refining(self);
    return PYR_OK;
}

static pyr_status end_pass(pyr_covering *self, pyr_error *error) {
    const size_t depth = self->state.depth;
    if (self->state.pass == PYR_GROWING && depth == PYR_DEEPEST_ENTRY)
        return PYR_FAIL(error, PYR_LIMIT, "some turn orbits are over %zu moves deep", depth);
    if (self->state.pass == PYR_GROWING)
        begin_pass(self, PYR_GROWING, depth + 1);
    else if (self->state.pass == PYR_WIDENING && depth < self->state.deepest)
        begin_pass(self, PYR_WIDENING, depth + 1);
    else if (self->state.pass == PYR_WIDENING || depth == 0)
        begin_refining(self);
    else
        begin_pass(self, PYR_REFINING, 0);
    return PYR_OK;
}

double pyr_covering_seconds_left(const pyr_covering *covering) {
    const uint64_t cursor = covering->state.cursor;
    if (covering->state.pass != PYR_REFINING || covering->state.depth > 0 ||
        cursor == covering->first_cursor)
        return 0;
    return (pyr_machine_seconds() - covering->began) *
           (double)(covering->ledger.capacity - cursor) / (double)(cursor - covering->first_cursor);
}

/* A first entry is a move or two from the best, and its faults are handed on. Lists that are made
 * from the goal outward have few, and pay once refining is slow. */
static bool should_widen(const pyr_covering *self) {
    const pyr_ledger *ledger = &self->ledger;
    const double seconds = SECONDS_TO_WIDEN * (double)self->orbits * (double)self->crossings.count /
                           (double)self->resources.threads;
    const double room = (double)(ledger->block_room - ledger->blocks_used);
    return self->state.pass == PYR_REFINING && !self->state.is_widened && self->most_effort > 0 &&
           (double)self->orbits < SHARE_FOR_WIDENING * room &&
           pyr_machine_seconds() - self->began > seconds / 20 &&
           pyr_covering_seconds_left(self) > seconds / 2;
}

/* ---- Stretches ---- */

static pyr_status widen_lists(pyr_covering *self, pyr_gatherer *gatherer, pyr_slot_range range,
                              pyr_error *error) {
    for (uint64_t i = range.first; i < range.end; i++)
        if (pyr_first_depth(&self->ledger.slots[i]) == self->state.depth)
            PYR_TRY(pyr_renew_list(gatherer, &self->ledger.slots[i], 1, error));
    return PYR_OK;
}

static pyr_status work(void *context, size_t thread, size_t task, pyr_error *error) {
    pyr_covering *self = context;
    const uint64_t tasks = self->resources.threads * TASKS_PER_THREAD;
    const pyr_slot_range range = {self->state.cursor + self->stretch * task / tasks,
                                  self->state.cursor + self->stretch * (task + 1) / tasks};
    if (self->state.pass == PYR_GROWING)
        return pyr_grow_orbits(self, range, error);
    if (self->state.pass == PYR_WIDENING)
        return widen_lists(self, &self->threads[thread].gatherer, range, error);
    return pyr_refine_orbits(self, &self->threads[thread], range, error);
}

static pyr_progress progress_of(const pyr_covering *self) {
    const pyr_covering_state *state = &self->state;
    const double crossings =
        (double)state->expected * (double)PYR_MIN(self->crossings.count, USUAL_ENTRANCES);
    const double fraction = (double)(state->cursor - self->first_cursor) /
                            (double)(self->ledger.capacity - self->first_cursor);
    if (state->pass == PYR_GROWING)
        return (pyr_progress){.activity = "finding turn orbits",
                              .fraction = PYR_MIN(1, (double)self->crossed / crossings)};
    if (state->pass == PYR_WIDENING)
        return (pyr_progress){
            .activity = "giving each orbit more entries",
            .fraction = PYR_MIN(1, (double)self->ledger.blocks_used / (double)self->orbits)};
    return (pyr_progress){.activity = state->depth > 0 ? "covering the deepest orbits within"
                                                       : "covering all orbits within",
                          .depth = self->bound - 1,
                          .fraction = fraction};
}

static pyr_status collect_left(pyr_covering *self, pyr_error *error) {
    self->left.count = 0;
    for (size_t i = 0; i < self->resources.threads; i++) {
        pyr_list *left = &self->threads[i].left;
        PYR_TRY(pyr_list_append(&self->left, left->items, left->count, error));
        left->count = 0;
    }
    return PYR_OK;
}

pyr_status pyr_covering_advance(pyr_covering *covering, pyr_error *error) {
    pyr_covering_state *state = &covering->state;
    const pyr_tasks tasks = {.count = covering->resources.threads * TASKS_PER_THREAD,
                             .work = work,
                             .context = covering,
                             .hooks = &covering->silent};
    const pyr_progress progress = progress_of(covering);
    const double start = pyr_machine_seconds();
    PYR_TRY(pyr_hooks_poll(&covering->resources.hooks, &progress, error));
    covering->stretch = PYR_MIN(covering->stretch, state->capacity - state->cursor);
    PYR_TRY(pyr_parallel(&tasks, covering->resources.threads, error));
    PYR_TRY(collect_left(covering, error));
    state->cursor += covering->stretch;
    if (pyr_machine_seconds() - start < STRETCH_SECONDS / 2)
        covering->stretch *= 2;
    else if (pyr_machine_seconds() - start > STRETCH_SECONDS * 2)
        covering->stretch = PYR_MAX(covering->stretch / 2, tasks.count);

    if (state->pass == PYR_GROWING && covering->classes >= covering->analysis->total)
        return finish_growing(covering, error);
    if (state->cursor == state->capacity)
        return end_pass(covering, error);
    if (should_widen(covering)) {
        state->is_widened = true;
        begin_pass(covering, PYR_WIDENING, 0);
    }
    return PYR_OK;
}

/* ---- The file ---- */

enum {
    SLOTS_PART,
    BOUNDS_PART,
    LISTS_PART,
    PARTS,
    NUMBERS = sizeof(pyr_covering_state) / sizeof(uint64_t)
};

static uint64_t list_bytes(const pyr_ledger *ledger) {
    return PYR_MIN(ledger->blocks_used, ledger->block_room) * PYR_BYTES_PER_BLOCK;
}

uint64_t pyr_covering_bytes(const pyr_covering *covering) {
    return covering->ledger.capacity * PYR_BYTES_PER_SLOT + list_bytes(&covering->ledger);
}

static pyr_status write_parts(void *context, const pyr_part_sink *sink, pyr_error *error) {
    const pyr_ledger *ledger = context;
    PYR_TRY(sink->append(sink->context, SLOTS_PART, ledger->slots,
                         ledger->capacity * sizeof *ledger->slots, error));
    PYR_TRY(sink->append(sink->context, BOUNDS_PART, ledger->bounds, ledger->capacity, error));
    return sink->append(sink->context, LISTS_PART, ledger->blocks, list_bytes(ledger), error);
}

pyr_status pyr_covering_save(int *fault, pyr_covering *covering, const pyr_checkpoint_file *file,
                             pyr_error *error) {
    uint64_t numbers[NUMBERS];
    covering->state.crossed = covering->crossed;
    memcpy(numbers, &covering->state, sizeof numbers);
    const pyr_file_contents contents = {.problem = covering->analysis->problem,
                                        .numbers = numbers,
                                        .count = NUMBERS,
                                        .text = "",
                                        .write_parts = write_parts,
                                        .context = &covering->ledger,
                                        .room = (double)pyr_covering_bytes(covering)};
    return pyr_checkpoint_file_replace(fault, file, &contents, error);
}

static pyr_status carry_on(pyr_covering *self, const pyr_table *saved, pyr_error *error) {
    const pyr_source *parts = saved->parts;
    pyr_ledger *ledger = &self->ledger;
    if (saved->depth + 1 != NUMBERS || saved->layers[0] != VERSION || saved->part_count != PARTS)
        return PYR_FAIL(error, PYR_INCOMPATIBLE, "it is from another version of pyramid");
    memcpy(&self->state, saved->layers, sizeof self->state);
    const uint64_t blocks = parts[LISTS_PART].size / PYR_BYTES_PER_BLOCK;
    PYR_TRY(make_ledger(self, (double)self->state.expected, (double)self->state.capacity,
                        (double)blocks, error));
    ledger->blocks_used = blocks;
    self->crossed = self->state.crossed;
    PYR_TRY(pyr_source_load(ledger->slots, &parts[SLOTS_PART],
                            ledger->capacity * sizeof *ledger->slots, &self->silent, error));
    PYR_TRY(pyr_source_load(ledger->bounds, &parts[BOUNDS_PART], ledger->capacity, &self->silent,
                            error));
    PYR_TRY(pyr_source_load(ledger->blocks, &parts[LISTS_PART], list_bytes(ledger), &self->silent,
                            error));
    pyr_covering_count(self);
    return count_classes(self, self->state.pass != PYR_GROWING, error);
}

pyr_status pyr_covering_open(pyr_covering **covering, const pyr_analysis *analysis,
                             const pyr_checkpoint_file *file, const pyr_resources *resources,
                             pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*covering, &pool, 1, error);
    pyr_covering *self = *covering;
    self->analysis = analysis;
    self->resources = *resources;
    self->silent = pyr_hooks_silent(&resources->hooks);
    self->left = pyr_list_of(PYR_TRIANGLES * sizeof(pyr_colour));
    self->pool = pool;
    PYR_TRY(prepare_tables(self, error));
    PYR_TRY(prepare_threads(self, error));
    if (file->is_open)
        PYR_TRY(pyr_checkpoint_file_blame(file, carry_on(self, &file->table, error), error));
    else
        PYR_TRY(start(self, error));
    take_up_pass(self);
    return PYR_OK;
}

void pyr_covering_close(pyr_covering *covering) {
    if (covering == NULL)
        return;
    for (size_t i = 0; covering->threads != NULL && i < covering->resources.threads; i++) {
        pyr_gatherer_clear(&covering->threads[i].gatherer);
        pyr_cover_clear(&covering->threads[i].cover);
        pyr_list_clear(&covering->threads[i].left);
    }
    pyr_list_clear(&covering->left);
    pyr_ledger_clear(&covering->ledger);
    pyr_crossings_clear(&covering->crossings);
    pyr_turn_group_clear(&covering->group);
    pyr_pool_clear(&covering->pool);
}
