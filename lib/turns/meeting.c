/* A task takes one bundle of the position's side, a row of members at a time. A probe that matches
 * reads four places in memory, each known only from the one before. So the probes move through
 * those stages in crowds, and every stage fetches what the next will need. */
#include "turns/meeting.h"

#include <stdlib.h>

#include "base/parallel.h"
#include "base/prefetch.h"

enum {
    ROWS_PER_POLL = 1 << 10,
    CROWD = 64, /* of matches */
    LONGEST_SOLUTION = 2 * (PYR_MAX_RADIUS + 1) + PYR_MOST_TURNS,
    MEMBERS_PER_THREAD = 1 << 16,
    STEP_BITS = 4
};

/* An opening as a number, with its first step in the highest digit. */
typedef uint64_t opening_code;

typedef struct sweeper {
    const pyr_meeting *given;
    size_t length;         /* of the solutions whose openings are found */
    size_t opening_length; /* 0 if none are wanted */
    pthread_mutex_t lock;  /* of the next two, and of changes to the two after */
    pyr_best *best;
    pyr_list openings;
    /* The length of the best solution in the high half, and 1 + the task that found it in the low.
     * Only a lower rank replaces it, so the winner is the same however the tasks overlap. */
    atomic_uint_fast64_t best_rank;
    _Atomic opening_code first_opening;
    atomic_uint_fast64_t probes;
    atomic_uint_fast64_t matches;
} sweeper;

/* Probes whose cells are yet to be read. */
typedef struct row {
    const pyr_tail *tail; /* NULL if there are none */
    const void *cells[PYR_LANES];
    uint32_t tags[PYR_LANES];
} row;

typedef struct passed_probe {
    const pyr_orbit_cell *cell;
    const pyr_tail *tail;
    uint32_t lane;
    uint32_t tag;
} passed_probe;

typedef struct match {
    pyr_side_member near; /* of the position's side */
    pyr_side_member far;  /* of the table */
} match;

typedef struct task {
    sweeper *shared;
    const pyr_bundle *bundle;
    uint64_t rank; /* 1 + its number */
    pyr_meeting_tally tally;
    size_t passed_count;
    passed_probe passed[PYR_LANES];
    size_t match_count;
    match matches[CROWD];
} task;

/* ---- What a match gives ---- */

/* A match with the turns that join its members. */
typedef struct bridge {
    match ends;
    size_t turns;
    pyr_colour from[PYR_TRIANGLES];
    pyr_colour to[PYR_TRIANGLES];
} bridge;

static opening_code code_of(const pyr_step *path, size_t length) {
    opening_code code = 0;
    for (size_t i = 0; i < length; i++)
        code = code << STEP_BITS | path[i];
    return code;
}

static pyr_status keep_opening(sweeper *self, const pyr_step *path, pyr_error *error) {
    const opening_code code = code_of(path, self->opening_length);
    (void)pthread_mutex_lock(&self->lock);
    if (code < atomic_load(&self->first_opening))
        atomic_store(&self->first_opening, code);
    const pyr_status status = pyr_list_append(&self->openings, &code, 1, error);
    (void)pthread_mutex_unlock(&self->lock);
    return status;
}

/* Completes an opening of which `done` steps are made, in every way that keeps to a shortest run of
 * turns, or else in the first such way. */
static pyr_status complete_opening(sweeper *self, pyr_step *path, size_t done,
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
    size_t length = pyr_side_member_length(joined->ends.near);
    pyr_colour colouring[PYR_TRIANGLES];
    pyr_side_member_path(path, given->side, joined->ends.near);
    pyr_copy(colouring, joined->from, PYR_TRIANGLES);
    for (size_t left = joined->turns; left > 0; left--) {
        pyr_colour turned[PYR_TRIANGLES];
        pyr_step turn = 0;
        while (!pyr_turn_approaches(turned, given->group, colouring, turn, joined->to, left))
            turn++;
        path[length++] = turn;
        pyr_copy(colouring, turned, PYR_TRIANGLES);
    }
    pyr_step outward[PYR_MAX_RADIUS + 1];
    pyr_side_member_path(outward, &given->table->side, joined->ends.far);
    for (size_t i = pyr_side_member_length(joined->ends.far); i-- > 0;)
        path[length++] = outward[i];
    return length;
}

static pyr_status offer_solution(const task *worker, const bridge *joined, pyr_error *error) {
    sweeper *self = worker->shared;
    pyr_step path[LONGEST_SOLUTION];
    const size_t length = write_solution(path, self->given, joined);
    const uint64_t rank = length << 32 | worker->rank;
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

/* The least length with which this task would not replace the best solution. */
static size_t length_to_beat(const task *worker) {
    const uint64_t rank = atomic_load_explicit(&worker->shared->best_rank, memory_order_relaxed);
    return (rank >> 32) + (worker->rank < (uint32_t)rank);
}

static pyr_status examine(const task *worker, match ends, pyr_error *error) {
    sweeper *self = worker->shared;
    const size_t near_length = pyr_side_member_length(ends.near);
    const size_t outer_length = near_length + pyr_side_member_length(ends.far);
    const size_t to_beat = length_to_beat(worker);
    const size_t too_long = self->opening_length > 0 ? PYR_MAX(to_beat, self->length + 1) : to_beat;
    if (outer_length >= too_long)
        return PYR_OK;
    bridge joined;
    joined.ends = ends;
    pyr_side_member_colours(joined.from, ends.near);
    pyr_side_member_colours(joined.to, ends.far);
    joined.turns =
        pyr_turn_distance(self->given->group, joined.from, joined.to, too_long - 1 - outer_length);
    if (joined.turns == PYR_TOO_FAR)
        return PYR_OK;
    const size_t length = outer_length + joined.turns;
    if (length < to_beat)
        PYR_TRY(offer_solution(worker, &joined, error));
    if (self->opening_length == 0 || length != self->length)
        return PYR_OK;
    pyr_step path[PYR_MAX_RADIUS + 1];
    pyr_side_member_path(path, self->given->side, ends.near);
    return complete_opening(self, path, near_length, joined.from, joined.to, joined.turns, error);
}

/* ---- The stages of a probe ---- */

static pyr_status examine_matches(task *worker, pyr_error *error) {
    for (size_t i = 0; i < worker->match_count; i++)
        pyr_prefetch(worker->matches[i].far.stem);
    for (size_t i = 0; i < worker->match_count; i++)
        PYR_TRY(examine(worker, worker->matches[i], error));
    worker->tally.matches += worker->match_count;
    worker->match_count = 0;
    return PYR_OK;
}

static pyr_status find_matches(task *worker, const passed_probe *probe, pyr_error *error) {
    const pyr_meeting *given = worker->shared->given;
    const pyr_side_member near = {.stem = &worker->bundle->stems[probe->lane], .tail = probe->tail};
    size_t allowed = given->most_matches;
    for (size_t i = probe->cell->first_entry; i < probe->cell[1].first_entry && allowed > 0; i++) {
        const uint8_t *entry = pyr_orbit_entry(given->table, i);
        if (pyr_entry_tag(entry) != probe->tag)
            continue;
        allowed--;
        if (worker->match_count == CROWD) {
            PYR_TRY(examine_matches(worker, error));
            PYR_TRY(pyr_hooks_poll(&given->resources->hooks, NULL, error));
        }
        const pyr_side_member far = pyr_entry_member(given->table, entry);
        worker->matches[worker->match_count++] = (match){.near = near, .far = far};
    }
    return PYR_OK;
}

static pyr_status pursue_passed(task *worker, pyr_error *error) {
    for (size_t i = 0; i < worker->passed_count; i++)
        PYR_TRY(find_matches(worker, &worker->passed[i], error));
    worker->passed_count = 0;
    return PYR_OK;
}

static void test_row(task *worker, const row *probes) {
    const pyr_orbit_table *table = worker->shared->given->table;
    const size_t lanes = worker->bundle->count;
    size_t count = 0;
    for (uint32_t lane = 0; lane < lanes; lane++) {
        const pyr_orbit_cell *cell = probes->cells[lane];
        if (pyr_orbit_cell_may_hold(cell, probes->tags[lane]))
            worker->passed[count++] = (passed_probe){
                .cell = cell, .tail = probes->tail, .lane = lane, .tag = probes->tags[lane]};
    }
    for (size_t i = 0; i < count; i++) {
        const pyr_orbit_cell *cell = worker->passed[i].cell;
        pyr_prefetch_far(pyr_orbit_entry(table, cell[0].first_entry));
        pyr_prefetch_far(pyr_orbit_entry(table, cell[1].first_entry) - 1);
    }
    worker->passed_count = count;
    worker->tally.probes += lanes;
}

static void fill_row(row *probes, const task *worker, const uint64_t *hashes) {
    const pyr_orbit_table table = *worker->shared->given->table;
    const size_t lanes = worker->bundle->count;
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint64_t key = pyr_orbit_key(&table, hashes[lane]);
        probes->cells[lane] = pyr_orbit_cell_of(&table, key);
        probes->tags[lane] = pyr_orbit_tag(key);
    }
}

/* Takes the probes that have passed, and those of a row, one stage on. */
static pyr_status advance(task *worker, const row *probes, pyr_error *error) {
    PYR_TRY(pursue_passed(worker, error));
    if (probes->tail != NULL)
        test_row(worker, probes);
    return PYR_OK;
}

/* ---- Tasks ---- */

static pyr_status poll(task *worker, bool reports, pyr_error *error) {
    sweeper *self = worker->shared;
    atomic_fetch_add(&self->matches, worker->tally.matches);
    const uint64_t probes = atomic_fetch_add(&self->probes, worker->tally.probes);
    const uint64_t best_length = atomic_load(&self->best_rank) >> 32;
    worker->tally = (pyr_meeting_tally){0};
    const pyr_progress progress = {.activity = "trying length",
                                   .depth = self->length,
                                   .fraction = (double)probes / (double)self->given->side->members,
                                   .done = (double)probes,
                                   .best_length = best_length < UINT32_MAX ? best_length : 0};
    return pyr_hooks_poll(&self->given->resources->hooks, reports ? &progress : NULL, error);
}

static bool can_be_skipped(const task *worker) {
    const sweeper *self = worker->shared;
    const pyr_meeting *given = self->given;
    if (given->wanted == PYR_ANY_SOLUTION) {
        const uint64_t rank = atomic_load(&self->best_rank);
        return rank >> 32 <= given->enough && (uint32_t)rank < worker->rank;
    }
    /* The stems of the last layer are in the order of their moves. */
    const pyr_side_member first = {.stem = worker->bundle->stems,
                                   .tail = pyr_list_at(&given->side->tails, 0)};
    if (given->wanted == PYR_ALL_OPENINGS || worker->bundle->tail_end < given->side->tails.count)
        return false;
    pyr_step least[PYR_MAX_RADIUS + 1] = {0};
    pyr_side_member_path(least, given->side, first);
    return code_of(least, self->opening_length) > atomic_load(&self->first_opening);
}

static pyr_status sweep_bundle(void *context, size_t thread, size_t index, pyr_error *error) {
    sweeper *self = context;
    const pyr_meeting *given = self->given;
    const pyr_bundle *bundle = pyr_list_at(&given->side->bundles, index);
    task worker = {.shared = self, .bundle = bundle, .rank = 1 + index};
    if (can_be_skipped(&worker))
        return PYR_OK;
    pyr_colour_lanes lanes[PYR_TRIANGLES] = {0};
    row probes = {0};
    size_t rows = 0;
    pyr_bundle_load(lanes, bundle);
    for (size_t number = 0; number < bundle->tail_end; number++) {
        if (!pyr_bundle_takes(bundle, given->side, number))
            continue;
        const pyr_tail *tail = pyr_list_at(&given->side->tails, number);
        uint64_t hashes[PYR_LANES];
        given->resources->kernel->hash_orbits(hashes, lanes, bundle->count, tail->perm,
                                              given->hashes, rows > 0 ? probes.cells : NULL);
        PYR_TRY(advance(&worker, &probes, error));
        probes.tail = tail;
        fill_row(&probes, &worker, hashes);
        if (++rows % ROWS_PER_POLL == 0)
            PYR_TRY(poll(&worker, thread == 0, error));
    }
    PYR_TRY(advance(&worker, &probes, error));
    PYR_TRY(pursue_passed(&worker, error));
    PYR_TRY(examine_matches(&worker, error));
    return poll(&worker, thread == 0, error);
}

static int by_code(const void *a, const void *b) {
    const opening_code *one = a;
    const opening_code *other = b;
    return (*one > *other) - (*one < *other);
}

static pyr_status write_openings(pyr_list *openings, const sweeper *self, pyr_error *error) {
    const opening_code *codes = self->openings.items;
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

pyr_status pyr_meeting_run(pyr_list *openings, pyr_best *best, pyr_meeting_tally *tally,
                           const pyr_meeting *meeting, pyr_error *error) {
    const pyr_side *side = meeting->side;
    sweeper self = {.given = meeting,
                    .length = side->radius + meeting->table->side.radius + 2,
                    .opening_length = meeting->wanted != PYR_ANY_SOLUTION ? side->radius + 1 : 0,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .best = best,
                    .openings = pyr_list_of(sizeof(opening_code)),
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
        status = write_openings(openings, &self, error);
    pyr_list_clear(&self.openings);
    return status;
}
