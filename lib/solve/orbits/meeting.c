/* A task takes one bundle of the position's side, a row of members at a time. A probe that matches
 * reads four places in memory, each known only from the one before. So the probes move through
 * those stages in crowds, and every stage fetches what the next will need. */
#include "solve/orbits/meeting.h"

#include "base/parallel.h"
#include "base/prefetch.h"
#include "solve/orbits/finds.h"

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

typedef struct task {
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
} task;

/* ---- The stages of a probe ---- */

static pyr_status examine_matches(task *worker, pyr_error *error) {
    for (size_t i = 0; i < worker->match_count; i++)
        pyr_prefetch(worker->matches[i].far.stem);
    for (size_t i = 0; i < worker->match_count; i++) {
        const match *one = &worker->matches[i];
        PYR_TRY(pyr_finds_examine(&worker->shared->finds, worker->number,
                                  (pyr_side_member){.stem = one->stem, .tail = &one->tail},
                                  one->far, error));
    }
    worker->tally.matches += worker->match_count;
    worker->match_count = 0;
    return pyr_hooks_poll(&worker->shared->given->resources->hooks, NULL, error);
}

static pyr_status find_matches(task *worker, const struct passed_probe *probe, pyr_error *error) {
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
static void filter_row(task *worker) {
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
static pyr_status advance(task *worker, pyr_error *error) {
    for (size_t i = 0; i < worker->passed.count; i++)
        PYR_TRY(find_matches(worker, &worker->passed.probes[i], error));
    filter_row(worker);
    return PYR_OK;
}

static void begin_row(task *worker, const pyr_tail *tail, const uint64_t *hashes) {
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

static pyr_status poll(task *worker, pyr_error *error) {
    sweeper *self = worker->shared;
    atomic_fetch_add(&self->matches, worker->tally.matches);
    const uint64_t probes = atomic_fetch_add(&self->probes, worker->tally.probes);
    worker->tally = (pyr_meeting_tally){0};
    const pyr_progress progress = {.activity = "trying length",
                                   .depth = self->finds.length,
                                   .fraction = (double)probes / (double)self->given->side->members,
                                   .done = (double)probes,
                                   .best_length = pyr_finds_best_length(&self->finds)};
    return pyr_hooks_poll(&self->given->resources->hooks, worker->reports ? &progress : NULL,
                          error);
}

static pyr_status probe_row(void *context, const pyr_tail *tail, pyr_error *error) {
    task *worker = context;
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
    if (pyr_finds_can_skip(&self->finds, index))
        return PYR_OK;
    task worker = {.shared = self, .bundle = bundle, .number = index, .reports = thread == 0};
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
    pyr_finds_init(&self.finds, best, meeting);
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
        status = pyr_finds_list_openings(openings, &self.finds, error);
    pyr_finds_clear(&self.finds);
    return status;
}
