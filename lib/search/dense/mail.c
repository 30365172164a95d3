#include "search/dense/mail.h"

#include "base/parallel.h"
#include "base/prefetch.h"

enum {
    ROWS_AHEAD = 8,
    ROWS_PER_THREAD = 4096 /* in a partition; fewer are not worth starting one for */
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
    const uint32_t *rows = export->rows.items;
    for (size_t i = 0; i < export->rows.count; i++) {
        if (directory->offers[rows[i]] == 0)
            continue;
        if (i + ROWS_AHEAD < export->rows.count) {
            pyr_prefetch(directory->rows + rows[i + ROWS_AHEAD]);
            pyr_prefetch(directory->rows[rows[i + ROWS_AHEAD / 2]]);
        }
        const pyr_cell_set offer = pyr_row_offer(directory->rows[rows[i]]);
        const pyr_packed_row head = pyr_row_offering(rows[i], offer);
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
    const size_t rows = self->sender->end_row - self->sender->first_row;
    const pyr_tasks tasks = {
        .count = self->sender->exports.count, .work = deliver_export, .context = self};
    return pyr_parallel(&tasks, PYR_MIN(self->search->threads, 1 + rows / ROWS_PER_THREAD), error);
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

pyr_status pyr_post_ahead(pyr_search *search, const pyr_partition *sender, pyr_error *error) {
    posting self = {.search = search, .sender = sender, .directory = &search->now, .ahead = true};
    return post(&self, error);
}

pyr_status pyr_post_back(pyr_search *search, const pyr_partition *sender, pyr_error *error) {
    posting self = {.search = search, .sender = sender, .directory = &search->next, .ahead = false};
    return post(&self, error);
}
