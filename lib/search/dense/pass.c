/* A pass takes every partition in turn, and replaces its rows with those of the next depth. Every
 * rank calls these functions together. Each gives what the rows of all the ranks add up to, in
 * classes. */
#include "search/dense/search.h"

#include <stdatomic.h>

#include "base/parallel.h"

/* ---- Mail between partitions ----
 *
 * Sending partitions the rows of others that they have moves to. Only what a row offers is sent,
 * and nothing if it has not changed. The copy waits in the partition's inbox until its turn comes.
 */

enum {
    ROWS_AHEAD = 8,
    WORDS_PER_THREAD = 1 << 19 /* in a partition; fewer are not worth starting one for */
};

typedef struct posting {
    pyr_search *search;
    const pyr_partition *sender;
    const pyr_directory *directory;
    bool ahead;
} posting;

static pyr_partition *addressee(const posting *self, const pyr_wanted_rows *export) {
    return &self->search->partitions.items[export->to];
}

static bool is_due(const posting *self, const pyr_wanted_rows *export, size_t rank) {
    const pyr_partition *to = addressee(self, export);
    return to->rank == rank && (to->round > self->sender->round) == self->ahead;
}

/* Is given the copy of a row for a partition. */
typedef pyr_status carrier(void *context, size_t to, const pyr_packed_row *head,
                           const uint64_t *data, pyr_error *error);

static pyr_status send_export(carrier *carry, void *context, const pyr_directory *directory,
                              const pyr_wanted_rows *export, pyr_error *error) {
    const uint32_t *places = export->places.items;
    for (size_t i = 0; i < export->places.count; i++) {
        if (directory->offers[places[i]] == 0)
            continue;
        if (i + ROWS_AHEAD < export->places.count) {
            pyr_prefetch(directory->rows + places[i + ROWS_AHEAD]);
            pyr_prefetch(directory->rows[places[i + ROWS_AHEAD / 2]]);
        }
        const pyr_packed_row *row = directory->rows[places[i]];
        const pyr_cell_set offer = pyr_row_offer(row);
        const pyr_packed_row head = pyr_row_offering(row->number, offer);
        PYR_TRY(carry(context, export->to, &head, offer.data, error));
    }
    return PYR_OK;
}

/* ---- On one rank ---- */

static pyr_status put_in_inbox(void *context, size_t to, const pyr_packed_row *head,
                               const uint64_t *data, pyr_error *error) {
    pyr_search *search = context;
    return pyr_pile_add(&search->pager, &search->partitions.items[to].inbox, head, data, error);
}

static pyr_status deliver_export(void *context, size_t thread, size_t task, pyr_error *error) {
    const posting *self = context;
    const pyr_wanted_rows *export = pyr_list_at(&self->sender->exports, task);
    (void)thread;
    if (!is_due(self, export, self->sender->rank))
        return PYR_OK;
    return send_export(put_in_inbox, self->search, self->directory, export, error);
}

static pyr_status deliver(posting *self, pyr_error *error) {
    const pyr_tasks tasks = {
        .count = self->sender->exports.count, .work = deliver_export, .context = self};
    return pyr_parallel(
        &tasks, PYR_MIN(self->search->threads, 1 + self->sender->words / WORDS_PER_THREAD), error);
}

/* ---- Between ranks ----
 *
 * Every rank sends to the one so many places on, and hears from as many places back. Each send is
 * paired with a receive, so no ring of ranks can wait for ever. */

/* A message is as long as a page at most. Rows for one partition follow this head. */
typedef struct message {
    uint64_t words; /* of the rows */
    uint64_t to;
    uint64_t is_last;
    uint64_t rows[];
} message;

typedef struct exchange {
    pyr_search *search;
    pyr_route route; /* each end is PYR_NOBODY once it is finished */
    message *out;
    message *in;
} exchange;

static pyr_status swap_messages(exchange *self, bool is_last, pyr_error *error) {
    pyr_search *search = self->search;
    self->out->is_last = is_last;
    search->partitions.communicator->exchange(
        self->route.to, self->out, sizeof *self->out + self->out->words * sizeof(uint64_t),
        self->route.from, self->in, search->pager.page_words * sizeof(uint64_t));
    self->out->words = 0;
    if (is_last)
        self->route.to = PYR_NOBODY;
    if (self->route.from == PYR_NOBODY)
        return PYR_OK;
    if (self->in->is_last)
        self->route.from = PYR_NOBODY;
    pyr_row_cursor rows = pyr_rows_in(self->in->rows, self->in->words);
    for (const pyr_packed_row *row = NULL; (row = pyr_next_row(&rows)) != NULL;)
        PYR_TRY(put_in_inbox(search, self->in->to, row, pyr_row_data(row), error));
    return PYR_OK;
}

static pyr_status put_in_message(void *context, size_t to, const pyr_packed_row *head,
                                 const uint64_t *data, pyr_error *error) {
    exchange *self = context;
    message *out = self->out;
    const size_t room = self->search->pager.page_words - sizeof *out / sizeof(uint64_t);
    if (out->words > 0 && (out->to != to || out->words + pyr_row_words(head) > room))
        PYR_TRY(swap_messages(self, false, error));
    memcpy(out->rows + out->words, head, sizeof *head);
    if (head->seen_words > 0)
        memcpy(out->rows + out->words + PYR_HEAD_WORDS, data, head->seen_words * sizeof *data);
    out->words += pyr_row_words(head);
    out->to = to;
    return PYR_OK;
}

static pyr_status exchange_with(const posting *self, pyr_route route, pyr_error *error) {
    pyr_search *search = self->search;
    exchange pair = {.search = search,
                     .route = route,
                     .out = (message *)search->messages,
                     .in = (message *)(search->messages + search->pager.page_words)};
    pair.out->words = 0;
    for (size_t i = 0; i < self->sender->exports.count; i++) {
        const pyr_wanted_rows *export = pyr_list_at(&self->sender->exports, i);
        if (is_due(self, export, route.to))
            PYR_TRY(send_export(put_in_message, &pair, self->directory, export, error));
    }
    while (pair.route.to != PYR_NOBODY || pair.route.from != PYR_NOBODY)
        PYR_TRY(swap_messages(&pair, true, error));
    return PYR_OK;
}

static pyr_status post(posting *self, pyr_error *error) {
    const size_t rank = self->sender->rank;
    const size_t ranks = pyr_rank_count(self->search->partitions.communicator);
    if (self->ahead || !self->sender->resident)
        PYR_TRY(deliver(self, error));
    for (size_t shift = 1; shift < ranks; shift++) {
        const pyr_route route = {.from = (rank + ranks - shift) % ranks,
                                 .to = (rank + shift) % ranks};
        PYR_TRY(exchange_with(self, route, error));
    }
    return PYR_OK;
}

/* Every rank calls these together, each for its partition of one round.
 *
 * The first is for the partitions of later rounds, which have yet to find the next depth, and so
 * need the rows of this one. The second is for all the others, and sends the rows that they will
 * need in the next pass. Those on this rank are sent none if the sender is resident. */
static pyr_status post_ahead(pyr_search *search, const pyr_partition *sender, pyr_error *error) {
    posting self = {.search = search, .sender = sender, .directory = &search->now, .ahead = true};
    return post(&self, error);
}

static pyr_status post_back(pyr_search *search, const pyr_partition *sender, pyr_error *error) {
    posting self = {.search = search, .sender = sender, .directory = &search->next, .ahead = false};
    return post(&self, error);
}

/* ---- The pass ---- */

enum {
    PAGES_PER_THREAD = 16 /* fewer are not worth starting one for */
};

/* For a pass that would save nothing by being finished. */
static const double GRACE_SECONDS = 0.5;

typedef struct pass {
    pyr_search *search;
    pyr_partition *partition;    /* in hand */
    const pyr_partition *coming; /* this rank's next; NULL if there is none */
    pyr_hooks hooks;             /* which say when to abandon the pass */
    atomic_uint_fast64_t gained;
    bool said_finishing;
} pass;

/* ---- Bringing rows into memory ---- */

typedef struct entering {
    const pyr_partitions *partitions;
    const pyr_partition *partition;
    const pyr_directory *directory;
    const pyr_pile *pile;
} entering;

static pyr_row_cursor rows_of_page(const pyr_pile *pile, size_t index) {
    const pyr_page *page = pyr_list_at(pile, index);
    return pyr_rows_in(page->words, page->used);
}

static pyr_status enter_page(void *context, size_t thread, size_t task, pyr_error *error) {
    const entering *self = context;
    pyr_row_cursor rows = rows_of_page(self->pile, task);
    (void)thread;
    (void)error;
    for (const pyr_packed_row *row = NULL; (row = pyr_next_row(&rows)) != NULL;)
        pyr_directory_enter(self->directory,
                            pyr_place_of(self->partitions, self->partition, row->number), row);
    return PYR_OK;
}

/* The pile is one of the partition's. */
static pyr_status bring_in(pyr_search *search, const pyr_partition *partition, pyr_pile *pile,
                           const pyr_directory *directory, pyr_error *error) {
    PYR_TRY(pyr_pile_load(&search->pager, pile, error));
    entering self = {.partitions = &search->partitions,
                     .partition = partition,
                     .directory = directory,
                     .pile = pile};
    const pyr_tasks tasks = {.count = pile->count, .work = enter_page, .context = &self};
    return pyr_parallel(&tasks, PYR_MIN(search->threads, 1 + pile->count / PAGES_PER_THREAD),
                        error);
}

/* ---- Finding a partition's next rows ---- */

static void report(pass *self, size_t block) {
    const pyr_engine *engine = &self->search->engine;
    const pyr_partitions *partitions = &self->search->partitions;
    const pyr_hooks *hooks = &engine->setup.resources.hooks;
    const double rounds = (double)self->partition->round +
                          (double)(block + 1) / (double)self->partition->blocks.count;
    const pyr_progress progress = {
        .activity = "depth",
        .depth = engine->table.depth + 1,
        .fraction = rounds / (double)pyr_round_count(partitions),
        .done = (double)(atomic_load(&self->gained) * pyr_rank_count(partitions->communicator))};
    if (hooks->report != NULL)
        hooks->report(hooks->context, &progress);
    if (engine->setup.resumable && !self->said_finishing &&
        pyr_hooks_should_stop(&engine->setup.stop_request)) {
        pyr_hooks_notice(hooks, "stopping once depth %zu is finished and stored", progress.depth);
        self->said_finishing = true;
    }
}

static pyr_status advance_block(void *context, size_t thread, size_t task, pyr_error *error) {
    pass *self = context;
    pyr_search *search = self->search;
    pyr_worker *worker = &search->workers[thread];
    const pyr_row_block *block = pyr_list_at(&self->partition->blocks, task);
    const pyr_block_task work = {.search = search,
                                 .worker = worker,
                                 .partition = self->partition,
                                 .block = block,
                                 .shape = &search->shapes[block->band]};
    const uint64_t before = worker->tally.newest;
    if (self->coming != NULL) {
        pyr_pile_expect(&search->pager, &self->coming->rows, task, self->partition->blocks.count);
        pyr_pile_expect(&search->pager, &self->coming->inbox, task, self->partition->blocks.count);
    }
    if (pyr_can_slice(&search->engine.setup.size) &&
        pyr_slices_effort(&work) <= pyr_cells_effort(&work))
        PYR_TRY(pyr_reach_by_slices(&work, error));
    else
        PYR_TRY(pyr_reach_by_cells(&work, error));
    atomic_fetch_add(&self->gained, (worker->tally.newest - before) / search->matrix.class_size);
    if (thread == 0)
        report(self, task);
    return PYR_OK;
}

/* ---- Putting a partition away ---- */

static pyr_status put_away(pyr_search *search, pyr_partition *partition, pyr_error *error) {
    if (search->engine.setup.tabled)
        PYR_TRY(pyr_codes_record(&search->codes, partition,
                                 search->next.rows + partition->first_place, error));
    pyr_look_for_watched(search, partition);
    partition->resident = !pyr_pager_is_crowded(&search->pager);
    if (search->contents != PYR_NEWEST)
        PYR_TRY(post_back(search, partition, error));
    return partition->resident ? PYR_OK : pyr_pile_evict(&search->pager, &partition->rows, error);
}

static pyr_status advance_partition(pass *self, pyr_error *error) {
    pyr_search *search = self->search;
    pyr_partition *partition = self->partition;
    const pyr_tasks tasks = {.count = partition->blocks.count,
                             .work = advance_block,
                             .context = self,
                             .hooks = &self->hooks};
    if (!partition->resident)
        PYR_TRY(bring_in(search, partition, &partition->rows, &search->now, error));
    PYR_TRY(bring_in(search, partition, &partition->inbox, &search->now, error));
    PYR_TRY(pyr_parallel(&tasks, search->threads, error));
    pyr_pile_release(&search->pager, &partition->inbox);
    PYR_TRY(post_ahead(search, partition, error));
    pyr_pile_release(&search->pager, &partition->rows);
    for (size_t thread = 0; thread < search->threads; thread++)
        PYR_TRY(pyr_pile_absorb(&partition->rows, &search->workers[thread].written, error));
    return put_away(search, partition, error);
}

/* ---- All the partitions ---- */

static void begin(pyr_search *search) {
    memset(search->next.offers, 0,
           pyr_place_count(&search->partitions) * sizeof *search->next.offers);
    for (size_t thread = 0; thread < search->threads; thread++)
        search->workers[thread].tally = (pyr_tally){0};
}

static pyr_tally end(pyr_search *search) {
    const pyr_communicator *communicator = search->partitions.communicator;
    const pyr_directory old = search->now;
    pyr_tally own = {0};
    search->now = search->next;
    search->next = old;
    for (size_t thread = 0; thread < search->threads; thread++) {
        const pyr_tally *tally = &search->workers[thread].tally;
        own.seen += tally->seen;
        own.newest += tally->newest;
        own.words += tally->words;
        own.rows_with_unknown_newest += tally->rows_with_unknown_newest;
    }
    pyr_tally all = {0};
    all.seen = pyr_ranks_total(communicator, own.seen) / search->matrix.class_size;
    all.newest = pyr_ranks_total(communicator, own.newest) / search->matrix.class_size;
    all.words = pyr_ranks_total(communicator, own.words);
    all.rows_with_unknown_newest = pyr_ranks_total(communicator, own.rows_with_unknown_newest);
    return all;
}

/* To abandon a pass loses all since the last checkpoint, so one that can be saved is finished. */
pyr_status pyr_pass(pyr_tally *tally, pyr_search *search, pyr_error *error) {
    const pyr_engine_setup *setup = &search->engine.setup;
    const size_t rounds = pyr_round_count(&search->partitions);
    pyr_grace grace = {.hooks = &setup->resources.hooks, .seconds = GRACE_SECONDS};
    pass self = {.search = search};
    if (!setup->resumable)
        self.hooks = pyr_hooks_with_grace(&grace);
    begin(search);
    for (size_t round = 0; round < rounds; round++) {
        self.partition = pyr_own_partition(&search->partitions, round);
        self.coming = round + 1 < rounds ? pyr_own_partition(&search->partitions, round + 1) : NULL;
        PYR_TRY(advance_partition(&self, error));
    }
    *tally = end(search);
    return PYR_OK;
}

void pyr_forget_rows(pyr_search *search) {
    for (size_t round = 0; round < pyr_round_count(&search->partitions); round++) {
        pyr_partition *partition = pyr_own_partition(&search->partitions, round);
        pyr_pile_release(&search->pager, &partition->rows);
        pyr_pile_release(&search->pager, &partition->inbox);
    }
}

static pyr_status settle_partition(pyr_search *search, pyr_partition *partition, pyr_error *error) {
    PYR_TRY(pyr_hooks_poll(&search->engine.setup.resources.hooks, NULL, error));
    const pyr_packed_row **rows = search->next.rows + partition->first_place;
    const size_t count = partition->end_row - partition->first_row;
    for (size_t i = 0; i < count; i++)
        rows[i] = NULL;
    PYR_TRY(bring_in(search, partition, &partition->rows, &search->next, error));
    for (size_t i = 0; i < count; i++)
        if (rows[i] != NULL)
            pyr_tally_row(&search->workers->tally, pyr_shape_of(search, rows[i]->number), rows[i]);
    return put_away(search, partition, error);
}

pyr_status pyr_settle(pyr_tally *tally, pyr_search *search, pyr_error *error) {
    begin(search);
    for (size_t round = 0; round < pyr_round_count(&search->partitions); round++)
        PYR_TRY(settle_partition(search, pyr_own_partition(&search->partitions, round), error));
    *tally = end(search);
    return PYR_OK;
}
