/* A task takes one bundle of the position's side, a row of members at a time. A probe that matches
 * reads four places in memory, each known only from the one before. So the probes move through
 * those stages in crowds, and every stage fetches what the next will need. */
#include "solve/orbits/meeting.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/parallel.h"

/* ---- What the matches give ----
 *
 * What the matches of one sweep give: a better solution, and openings. Its tasks share this. */

typedef struct pyr_finds {
    const pyr_meeting *given;
    size_t length;         /* of the solutions whose openings are found */
    size_t opening_length; /* 0 if none are wanted */
    pthread_mutex_t lock;  /* of the next two, and of changes to the two after */
    pyr_best *best;
    pyr_list openings; /* each as a number, with its first step in the highest digit */
    /* The length of the best solution in the high half, and 1 + the task that found it in the low.
     * Only a lower rank replaces it, so the winner is the same however the tasks overlap. */
    atomic_uint_fast64_t best_rank;
    atomic_uint_fast64_t first_opening;
} pyr_finds;

enum {
    LONGEST_SOLUTION = 2 * (PYR_MAX_RADIUS + 1) + PYR_MOST_TURNS,
    STEP_BITS = 4
};

/* A match with the turns that join its members. */
typedef struct bridge {
    pyr_side_member near;
    pyr_side_member far;
    size_t turns;
    pyr_colour from[PYR_TRIANGLES];
    pyr_colour to[PYR_TRIANGLES];
} bridge;

static uint64_t code_of(const pyr_step *path, size_t length) {
    uint64_t code = 0;
    for (size_t i = 0; i < length; i++)
        code = code << STEP_BITS | path[i];
    return code;
}

static pyr_status keep_opening(pyr_finds *self, const pyr_step *path, pyr_error *error) {
    const uint64_t code = code_of(path, self->opening_length);
    (void)pthread_mutex_lock(&self->lock);
    if (code < atomic_load(&self->first_opening))
        atomic_store(&self->first_opening, code);
    const pyr_status status = pyr_list_append(&self->openings, &code, 1, error);
    (void)pthread_mutex_unlock(&self->lock);
    return status;
}

/* Completes an opening of which `done` steps are made, in every way that keeps to a shortest run of
 * turns, or else in the first such way. */
static pyr_status complete_opening(pyr_finds *self, pyr_step *path, size_t done,
                                   const pyr_colour *from, const pyr_colour *to, size_t turns,
                                   pyr_error *error) {
    if (done == self->opening_length)
        return keep_opening(self, path, error);
    for (size_t turn = 0; turn < PYR_TURNS; turn++) {
        pyr_colour turned[PYR_TRIANGLES];
        if (!pyr_turn_approaches(turned, self->given->group, from, turn, to, turns))
            continue;
        path[done] = (pyr_step)turn;
        PYR_TRY(complete_opening(self, path, done + 1, turned, to, turns - 1, error));
        if (self->given->wanted == PYR_FIRST_OPENING)
            break;
    }
    return PYR_OK;
}

/* Returns the length. */
static size_t write_solution(pyr_step *path, const pyr_meeting *given, const bridge *joined) {
    size_t length = pyr_side_member_length(joined->near);
    pyr_colour colouring[PYR_TRIANGLES];
    pyr_side_member_path(path, given->side, joined->near);
    pyr_copy(colouring, joined->from, PYR_TRIANGLES);
    pyr_turn_walk(path + length, colouring, given->group, joined->to, joined->turns);
    length += joined->turns;
    pyr_step outward[PYR_MAX_RADIUS + 1];
    pyr_side_member_path(outward, &given->table->side, joined->far);
    for (size_t i = pyr_side_member_length(joined->far); i-- > 0;)
        path[length++] = outward[i];
    return length;
}

static pyr_status offer_solution(pyr_finds *self, size_t task, const bridge *joined,
                                 pyr_error *error) {
    pyr_step path[LONGEST_SOLUTION];
    const size_t length = write_solution(path, self->given, joined);
    const uint64_t rank = length << 32 | (1 + task);
    pyr_status status = PYR_OK;
    (void)pthread_mutex_lock(&self->lock);
    if (rank < atomic_load(&self->best_rank)) {
        atomic_store(&self->best_rank, rank);
        self->best->steps.count = 0;
        status = pyr_list_append(&self->best->steps, path, length, error);
        self->best->length = status == PYR_OK ? length : PYR_ANY_DEPTH;
    }
    (void)pthread_mutex_unlock(&self->lock);
    return status;
}

/* The least length with which a task would not replace the best solution. */
static size_t length_to_beat(const pyr_finds *self, size_t task) {
    const uint64_t rank = atomic_load_explicit(&self->best_rank, memory_order_relaxed);
    return (rank >> 32) + (1 + task < (uint32_t)rank);
}

/* Finds out whether turns join a member of the position's side to one of the table. */
static pyr_status finds_examine(pyr_finds *self, size_t task, pyr_side_member near,
                                pyr_side_member far, pyr_error *error) {
    const size_t near_length = pyr_side_member_length(near);
    const size_t outer_length = near_length + pyr_side_member_length(far);
    const size_t to_beat = length_to_beat(self, task);
    const size_t too_long = self->opening_length > 0 ? PYR_MAX(to_beat, self->length + 1) : to_beat;
    if (outer_length >= too_long)
        return PYR_OK;
    bridge joined = {.near = near, .far = far};
    pyr_side_member_colours(joined.from, near);
    pyr_side_member_colours(joined.to, far);
    joined.turns =
        pyr_turn_distance(self->given->group, joined.from, joined.to, too_long - 1 - outer_length);
    if (joined.turns == PYR_TOO_FAR)
        return PYR_OK;
    const size_t length = outer_length + joined.turns;
    if (length < to_beat)
        PYR_TRY(offer_solution(self, task, &joined, error));
    if (self->opening_length == 0 || length != self->length)
        return PYR_OK;
    pyr_step path[PYR_MAX_RADIUS + 1];
    pyr_side_member_path(path, self->given->side, near);
    return complete_opening(self, path, near_length, joined.from, joined.to, joined.turns, error);
}

/* Whether a task, which is a bundle by its number, can no longer add anything that is wanted. */
static bool finds_can_skip(const pyr_finds *self, size_t task) {
    const pyr_bundle *bundle = pyr_list_at(&self->given->side->bundles, task);
    const pyr_meeting *given = self->given;
    if (given->wanted == PYR_ANY_SOLUTION) {
        const uint64_t rank = atomic_load(&self->best_rank);
        return rank >> 32 <= given->enough && (uint32_t)rank < 1 + task;
    }
    if (given->wanted == PYR_ALL_OPENINGS || bundle->tail_moves < given->side->tail_moves)
        return false;
    /* The deepest stems are in the order of their moves. */
    const pyr_side_member first = {.stem = bundle->stems, .tail = &(pyr_tail){.length = 0}};
    pyr_step least[PYR_MAX_RADIUS + 1] = {0};
    pyr_side_member_path(least, given->side, first);
    return code_of(least, self->opening_length) > atomic_load(&self->first_opening);
}

/* 0 if no solution is known. */
static size_t finds_best_length(const pyr_finds *self) {
    const uint64_t length = atomic_load(&self->best_rank) >> 32;
    return length < UINT32_MAX ? length : 0;
}

static int by_code(const void *a, const void *b) {
    const uint64_t *one = a;
    const uint64_t *other = b;
    return (*one > *other) - (*one < *other);
}

/* As pyr_meeting_run gives them. */
static pyr_status finds_list_openings(pyr_list *openings, const pyr_finds *self, pyr_error *error) {
    const uint64_t *codes = self->openings.items;
    if (self->openings.count == 0)
        return PYR_OK;
    qsort(self->openings.items, self->openings.count, sizeof *codes, by_code);
    const size_t count = self->given->wanted == PYR_ALL_OPENINGS ? self->openings.count : 1;
    for (size_t i = 0; i < count; i++) {
        pyr_step path[PYR_MAX_RADIUS + 1];
        if (i > 0 && codes[i] == codes[i - 1])
            continue;
        for (size_t step = 0; step < self->opening_length; step++)
            path[self->opening_length - 1 - step] =
                (codes[i] >> STEP_BITS * step) % (1 << STEP_BITS);
        PYR_TRY(pyr_list_append(openings, path, 1, error));
    }
    return PYR_OK;
}

/* ---- The sweep ---- */

enum {
    ROWS_PER_POLL = 1 << 10,
    CROWD = 64, /* of matches */
    MEMBERS_PER_THREAD = 1 << 16
};

typedef struct sweeper {
    const pyr_meeting *given;
    pyr_finds finds;
    atomic_uint_fast64_t probes;
    atomic_uint_fast64_t matches;
} sweeper;

/* Probes whose cells are being fetched. */
typedef struct row {
    pyr_tail tail;
    size_t count;
    const void *cells[PYR_LANES];
    uint32_t tags[PYR_LANES];
} row;

/* Those of a row that have passed their filters, whose entries are being fetched. */
typedef struct passed_row {
    pyr_tail tail;
    size_t count;
    struct passed_probe {
        const pyr_orbit_cell *cell;
        uint32_t lane;
        uint32_t tag;
    } probes[PYR_LANES];
} passed_row;

typedef struct match {
    const pyr_stem *stem; /* these two are of the position's side */
    pyr_tail tail;
    pyr_side_member far; /* of the table */
} match;

typedef struct prober {
    pyr_colour_lanes lanes[PYR_TRIANGLES]; /* of the bundle's stems */
    sweeper *shared;
    const pyr_bundle *bundle;
    size_t number;
    bool reports;
    size_t rows;
    pyr_meeting_tally tally;
    row hashed;
    passed_row passed;
    size_t match_count;
    match matches[CROWD];
} prober;

/* ---- The stages of a probe ---- */

static pyr_status examine_matches(prober *worker, pyr_error *error) {
    for (size_t i = 0; i < worker->match_count; i++)
        pyr_prefetch(worker->matches[i].far.stem);
    for (size_t i = 0; i < worker->match_count; i++) {
        const match *one = &worker->matches[i];
        PYR_TRY(finds_examine(&worker->shared->finds, worker->number,
                              (pyr_side_member){.stem = one->stem, .tail = &one->tail}, one->far,
                              error));
    }
    worker->tally.matches += worker->match_count;
    worker->match_count = 0;
    return pyr_hooks_poll(&worker->shared->given->resources->hooks, NULL, error);
}

static pyr_status find_matches(prober *worker, const struct passed_probe *probe, pyr_error *error) {
    const pyr_meeting *given = worker->shared->given;
    size_t allowed = given->most_matches;
    for (size_t i = probe->cell->first_entry; i < probe->cell[1].first_entry && allowed > 0; i++) {
        const uint8_t *entry = pyr_orbit_entry(given->table, i);
        if (pyr_entry_tag(entry) != probe->tag)
            continue;
        allowed--;
        worker->matches[worker->match_count++] =
            (match){.stem = &worker->bundle->stems[probe->lane],
                    .tail = worker->passed.tail,
                    .far = pyr_entry_member(given->table, entry)};
        if (worker->match_count == CROWD)
            PYR_TRY(examine_matches(worker, error));
    }
    return PYR_OK;
}

/* The fetches have a loop of their own. After a branch that was mispredicted, each would wait for
 * its address to be translated before the next could start. */
static void filter_row(prober *worker) {
    const pyr_orbit_table *table = worker->shared->given->table;
    const row *hashed = &worker->hashed;
    passed_row *passed = &worker->passed;
    size_t count = 0;
    for (uint32_t lane = 0; lane < hashed->count; lane++) {
        const pyr_orbit_cell *cell = hashed->cells[lane];
        if (pyr_orbit_cell_may_hold(cell, hashed->tags[lane]))
            passed->probes[count++] =
                (struct passed_probe){.cell = cell, .lane = lane, .tag = hashed->tags[lane]};
    }
    for (size_t i = 0; i < count; i++) {
        const pyr_orbit_cell *cell = passed->probes[i].cell;
        pyr_prefetch_far(pyr_orbit_entry(table, cell[0].first_entry));
        pyr_prefetch_far(pyr_orbit_entry(table, cell[1].first_entry) - 1);
    }
    passed->tail = hashed->tail;
    passed->count = count;
    worker->tally.probes += hashed->count;
    worker->hashed.count = 0;
}

/* Takes both rows one stage on. */
static pyr_status advance(prober *worker, pyr_error *error) {
    for (size_t i = 0; i < worker->passed.count; i++)
        PYR_TRY(find_matches(worker, &worker->passed.probes[i], error));
    filter_row(worker);
    return PYR_OK;
}

static void begin_row(prober *worker, const pyr_tail *tail, const uint64_t *hashes) {
    const pyr_orbit_table table = *worker->shared->given->table;
    const size_t count = worker->bundle->count;
    row *hashed = &worker->hashed;
    for (size_t lane = 0; lane < count; lane++) {
        const uint64_t key = pyr_orbit_key(&table, hashes[lane]);
        hashed->cells[lane] = pyr_orbit_cell_of(&table, key);
        hashed->tags[lane] = pyr_orbit_tag(key);
    }
    hashed->tail = *tail;
    hashed->count = count;
}

/* ---- Tasks ---- */

static pyr_status poll(prober *worker, pyr_error *error) {
    sweeper *self = worker->shared;
    atomic_fetch_add(&self->matches, worker->tally.matches);
    const uint64_t probes = atomic_fetch_add(&self->probes, worker->tally.probes);
    worker->tally = (pyr_meeting_tally){0};
    const pyr_progress progress = {.activity = "trying length",
                                   .depth = self->finds.length,
                                   .fraction = (double)probes / (double)self->given->side->members,
                                   .done = (double)probes,
                                   .best_length = finds_best_length(&self->finds)};
    return pyr_hooks_poll(&self->given->resources->hooks, worker->reports ? &progress : NULL,
                          error);
}

static pyr_status probe_row(void *context, const pyr_tail *tail, pyr_error *error) {
    prober *worker = context;
    const pyr_meeting *given = worker->shared->given;
    const void *const *ahead = worker->hashed.count > 0 ? worker->hashed.cells : NULL;
    uint64_t hashes[PYR_LANES];
    given->resources->kernel->hash_orbits(hashes, worker->lanes, worker->bundle->count, tail->perm,
                                          given->hashes, ahead);
    PYR_TRY(advance(worker, error));
    begin_row(worker, tail, hashes);
    return ++worker->rows % ROWS_PER_POLL == 0 ? poll(worker, error) : PYR_OK;
}

static pyr_status sweep_bundle(void *context, size_t thread, size_t index, pyr_error *error) {
    sweeper *self = context;
    const pyr_side *side = self->given->side;
    const pyr_bundle *bundle = pyr_list_at(&side->bundles, index);
    if (finds_can_skip(&self->finds, index))
        return PYR_OK;
    prober worker = {.shared = self, .bundle = bundle, .number = index, .reports = thread == 0};
    pyr_bundle_load(worker.lanes, bundle);
    PYR_TRY(pyr_side_visit_tails(side, bundle->last, bundle->tail_moves,
                                 &(pyr_tail_visitor){.visit = probe_row, .context = &worker},
                                 error));
    PYR_TRY(advance(&worker, error));
    PYR_TRY(advance(&worker, error));
    PYR_TRY(examine_matches(&worker, error));
    return poll(&worker, error);
}

pyr_status pyr_meeting_run(pyr_list *openings, pyr_best *best, pyr_meeting_tally *tally,
                           const pyr_meeting *meeting, pyr_error *error) {
    const pyr_side *side = meeting->side;
    sweeper self = {.given = meeting};
    const size_t radius = meeting->side->radius;
    self.finds = (pyr_finds){.given = meeting,
                             .length = radius + meeting->table->side.radius + 2,
                             .opening_length = meeting->wanted != PYR_ANY_SOLUTION ? radius + 1 : 0,
                             .lock = PTHREAD_MUTEX_INITIALIZER,
                             .best = best,
                             .openings = pyr_list_of(sizeof(uint64_t)),
                             .best_rank = PYR_MIN(best->length, UINT32_MAX) << 32,
                             .first_opening = UINT64_MAX};
    const pyr_tasks tasks = {.count = side->bundles.count,
                             .work = sweep_bundle,
                             .context = &self,
                             .hooks = &meeting->resources->hooks};
    pyr_status status = pyr_parallel(
        &tasks, PYR_MIN(meeting->resources->threads, 1 + side->members / MEMBERS_PER_THREAD),
        error);
    *tally = (pyr_meeting_tally){.probes = atomic_load(&self.probes),
                                 .matches = atomic_load(&self.matches)};
    if (status == PYR_OK)
        status = finds_list_openings(openings, &self.finds, error);
    pyr_list_clear(&self.finds.openings);
    return status;
}
