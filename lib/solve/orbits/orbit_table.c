/* The table is sorted in two steps, so that neither reads memory at random. The members are dealt
 * into partitions by the first bits of their hashes, and each partition is then sorted into its
 * cells within the cache. They are hashed twice: first only to count what each partition will get.
 *
 * Between the steps, an entry holds the bits of the hash that are kept, and the member's place in
 * the batch that dealt it. The batch is known from where the entry lies. */
#include "solve/orbits/orbit_table.h"

#include <math.h>

#include "base/number.h"
#include "base/parallel.h"

enum {
    PLACE_BITS = 8 * PYR_ENTRY_BYTES - PYR_KEPT_BITS,
    ROWS_PER_BATCH = (1 << PLACE_BITS) / PYR_LANES,
    MEMBERS_PER_CELL = 10,
    MEMBERS_PER_PARTITION = 1 << 17,
    MOST_PARTITION_BITS = 12,
    CACHE_LINE = 64
};

typedef struct builder {
    pyr_orbit_table *table;
    const pyr_piece_hashes *hashes;
    const pyr_resources *resources;
    size_t partitions;
    size_t batches;
    bool counting;
    /* By batch and then by partition: first the number of its members there, and then where they
     * go. One more row has the ends of the partitions. */
    uint32_t *starts;
    pyr_list *unsorted; /* for each thread, a copy of the partition in hand */
    pyr_pool pool;
} builder;

/* A row is a bundle with a tail, even one that it does not take. */
static uint64_t rows_of(const pyr_side *side) {
    return side->bundles.count * side->tails;
}

static unsigned partition_bits_for(uint64_t members) {
    const unsigned bits = pyr_bits_for(members / MEMBERS_PER_PARTITION);
    return PYR_MIN(bits, MOST_PARTITION_BITS);
}

double pyr_orbit_table_bytes(const pyr_side *side, size_t threads) {
    if (rows_of(side) > UINT32_MAX / PYR_LANES)
        return INFINITY;
    const double members = (double)side->members;
    const double partitions = ldexp(1, (int)partition_bits_for(side->members));
    const double batches = (double)pyr_divide_up(rows_of(side), ROWS_PER_BATCH);
    const double copies = PYR_MIN((double)threads, partitions) * 2 * members / partitions;
    return (double)side->tails * sizeof(pyr_tail) + (members + copies) * PYR_ENTRY_BYTES +
           members / MEMBERS_PER_CELL * sizeof(pyr_orbit_cell) +
           (batches + 1) * partitions * sizeof(uint32_t);
}

static void store_entry(const pyr_orbit_table *table, size_t index, uint64_t value) {
    memcpy(table->entries + index * PYR_ENTRY_BYTES, &value, PYR_ENTRY_BYTES);
}

/* ---- Dealing ---- */

static void count_row(uint32_t *counts, const pyr_orbit_table *table, const uint64_t *hashes,
                      size_t count) {
    for (size_t lane = 0; lane < count; lane++)
        counts[pyr_orbit_key(table, hashes[lane]) >> PYR_KEPT_BITS]++;
}

static void deal_row(uint32_t *next, const pyr_orbit_table *table, const uint64_t *hashes,
                     size_t count, size_t first_place) {
    for (size_t lane = 0; lane < count; lane++) {
        const uint64_t key = pyr_orbit_key(table, hashes[lane]);
        const size_t index = next[key >> PYR_KEPT_BITS]++;
        pyr_prefetch_far(pyr_orbit_entry(table, index) + CACHE_LINE);
        store_entry(table, index, key << PLACE_BITS | (first_place + lane));
    }
}

static pyr_status hash_batch(void *context, size_t thread, size_t batch, pyr_error *error) {
    const builder *self = context;
    const pyr_orbit_table table = *self->table;
    const pyr_side *side = &table.side;
    uint32_t *starts = self->starts + batch * self->partitions;
    uint32_t next[1 << MOST_PARTITION_BITS];
    pyr_colour_lanes lanes[PYR_TRIANGLES] = {0};
    uint64_t hashes[PYR_LANES];
    (void)thread;
    (void)error;
    memcpy(next, starts, self->partitions * sizeof *next);
    const size_t first_row = batch * ROWS_PER_BATCH;
    for (size_t row = first_row; row < PYR_MIN(first_row + ROWS_PER_BATCH, rows_of(side)); row++) {
        const pyr_bundle *bundle = pyr_list_at(&side->bundles, row / side->tails);
        const size_t index = row % side->tails;
        if (index == 0 || row == first_row)
            pyr_bundle_load(lanes, bundle);
        const pyr_tail *tail = pyr_list_at(&table.tails, index);
        if (!pyr_bundle_takes(bundle, side, tail))
            continue;
        self->resources->kernel->hash_orbits(hashes, lanes, bundle->count, tail->perm, self->hashes,
                                             NULL);
        if (self->counting)
            count_row(starts, &table, hashes, bundle->count);
        else
            deal_row(next, &table, hashes, bundle->count, (row - first_row) * PYR_LANES);
    }
    return PYR_OK;
}

static void turn_counts_into_starts(builder *self) {
    uint32_t total = 0;
    for (size_t partition = 0; partition < self->partitions; partition++) {
        for (size_t batch = 0; batch <= self->batches; batch++) {
            uint32_t *start = &self->starts[batch * self->partitions + partition];
            const uint32_t count = *start;
            *start = total;
            total += count;
        }
    }
}

/* ---- Sorting ---- */

/* The entries have a word of room after them, so any may be read as a whole word. */
static uint64_t read_dealt(const uint8_t *entries, size_t index) {
    uint64_t word;
    memcpy(&word, entries + index * PYR_ENTRY_BYTES, sizeof word);
    return word & (((uint64_t)1 << 8 * PYR_ENTRY_BYTES) - 1);
}

static uint64_t key_of_dealt(uint64_t dealt, size_t partition) {
    return (uint64_t)partition << PYR_KEPT_BITS | dealt >> PLACE_BITS;
}

/* Fills the filters of a partition's cells, and leaves in each cell where its entries end. */
static void fill_cells(const pyr_orbit_table *table, size_t partition, const uint8_t *dealt,
                       uint32_t first, uint32_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t key = key_of_dealt(read_dealt(dealt, i), partition);
        const uint32_t tag = pyr_orbit_tag(key);
        pyr_orbit_cell *cell = pyr_orbit_cell_of(table, key);
        cell->filter[0] |= (uint32_t)1 << (tag & 31);
        cell->filter[1] |= (uint32_t)1 << (tag >> 5 & 31);
        cell->filter[2] |= (uint32_t)1 << (tag >> 10 & 31);
        cell->first_entry++;
    }
    pyr_orbit_cell *cells = table->cells + partition * table->cells_per_partition;
    uint32_t end = first;
    for (size_t i = 0; i < table->cells_per_partition; i++) {
        end += cells[i].first_entry;
        cells[i].first_entry = end;
    }
}

/* Each cell is filled from its end, so its members keep their order, the shortest stems first. */
static pyr_status sort_partition(void *context, size_t thread, size_t partition, pyr_error *error) {
    const builder *self = context;
    const pyr_orbit_table table = *self->table;
    const uint32_t *starts = self->starts + partition;
    const uint32_t first = starts[0];
    uint32_t left = starts[self->batches * self->partitions] - first;
    pyr_list *copy = &self->unsorted[thread];
    PYR_TRY(pyr_list_reserve(copy, (size_t)left + 1, error));
    const uint8_t *dealt =
        memcpy(copy->items, pyr_orbit_entry(&table, first), (size_t)left * PYR_ENTRY_BYTES);
    fill_cells(&table, partition, dealt, first, left);
    for (size_t batch = self->batches; batch-- > 0;) {
        const uint32_t before = starts[batch * self->partitions] - first;
        while (left > before) {
            const uint64_t entry = read_dealt(dealt, --left);
            const uint64_t key = key_of_dealt(entry, partition);
            const uint64_t number = batch << PLACE_BITS | entry % (1 << PLACE_BITS);
            store_entry(&table, --pyr_orbit_cell_of(&table, key)->first_entry,
                        number << PYR_TAG_BITS | pyr_orbit_tag(key));
        }
    }
    return PYR_OK;
}

static pyr_status run(builder *self, pyr_task *work, size_t count, const char *activity,
                      pyr_error *error) {
    const pyr_tasks tasks = {.count = count,
                             .work = work,
                             .context = self,
                             .hooks = &self->resources->hooks,
                             .activity = activity};
    return pyr_parallel(&tasks, self->resources->threads, error);
}

static pyr_status keep_tail(void *context, const pyr_tail *tail, pyr_error *error) {
    return pyr_list_append(context, tail, 1, error);
}

static pyr_status build(builder *self, pyr_error *error) {
    pyr_orbit_table *table = self->table;
    const uint64_t members = table->side.members;
    const size_t cells = self->partitions * table->cells_per_partition;
    PYR_TRY(pyr_side_visit_tails(&table->side, PYR_NO_STEP, table->side.tail_moves,
                                 &(pyr_tail_visitor){.visit = keep_tail, .context = &table->tails},
                                 error));
    PYR_TAKE(table->cells, &table->pool, cells + 1, error);
    PYR_TAKE(table->entries, &table->pool, members * PYR_ENTRY_BYTES + CACHE_LINE, error);
    PYR_TAKE(self->starts, &self->pool, (self->batches + 1) * self->partitions, error);
    PYR_TAKE(self->unsorted, &self->pool, self->resources->threads, error);
    for (size_t thread = 0; thread < self->resources->threads; thread++)
        self->unsorted[thread] = pyr_list_of(PYR_ENTRY_BYTES);
    self->counting = true;
    PYR_TRY(run(self, hash_batch, self->batches, "sizing a table of orbits", error));
    turn_counts_into_starts(self);
    self->counting = false;
    PYR_TRY(run(self, hash_batch, self->batches, "filling a table of orbits", error));
    table->cells[cells].first_entry = (uint32_t)members;
    return run(self, sort_partition, self->partitions, "sorting a table of orbits", error);
}

pyr_status pyr_orbit_table_init(pyr_orbit_table *table, pyr_side *side,
                                const pyr_piece_hashes *hashes, const pyr_resources *resources,
                                pyr_error *error) {
    const unsigned bits = partition_bits_for(side->members);
    *table =
        (pyr_orbit_table){.side = *side,
                          .tails = pyr_list_of(sizeof(pyr_tail)),
                          .partition_bits = bits,
                          .cells_per_partition = 1 + (side->members >> bits) / MEMBERS_PER_CELL};
    *side = (pyr_side){0};
    builder self = {.table = table,
                    .hashes = hashes,
                    .resources = resources,
                    .partitions = (size_t)1 << bits,
                    .batches = pyr_divide_up(rows_of(&table->side), ROWS_PER_BATCH)};
    const pyr_status status = build(&self, error);
    for (size_t thread = 0; self.unsorted != NULL && thread < resources->threads; thread++)
        pyr_list_clear(&self.unsorted[thread]);
    pyr_pool_clear(&self.pool);
    return status;
}

void pyr_orbit_table_clear(pyr_orbit_table *table) {
    pyr_side_clear(&table->side);
    pyr_list_clear(&table->tails);
    pyr_pool_clear(&table->pool);
    *table = (pyr_orbit_table){0};
}
