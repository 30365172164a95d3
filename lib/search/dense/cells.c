/* Reaching the cells of one row.
 *
 * A passage that leaves the columns in their order is crossed a word at a time. For the others, a
 * row goes whichever way is cheaper. It carries back the cells that its neighbours offer, or it
 * asks of each of its own unseen cells whether some link leads to one, and stops at the first that
 * does. */
#include "search/dense/search.h"

#include "base/number.h"

enum {
    LINES_AHEAD = 4, /* of each neighbour of the next row */
    MOST_ROWS_PER_SAMPLE = 100,
    MOST_MARKED_WORDS = 256
};

static const float LINK_EFFORT = 10;
static const float QUESTION_EFFORT = 0.7F;
static const float STRIP_QUESTION_EFFORT = 1.4F;
static const float SWEEP_EFFORT = 1;      /* for each column of a strip */
static const float SIFTING_EFFORT = 1.5F; /* for each offered cell that may lie outside a strip */
static const float WORD_EFFORT = 0.25F;   /* to go over a plain row */

/* ---- Neighbours ---- */

static uint32_t unseen_cells(const pyr_block_task *task, uint64_t row) {
    return task->shape->cells - pyr_row_seen(pyr_old_row(task, row)).count;
}

size_t pyr_list_links(pyr_neighbour *room, const pyr_block_task *task, uint64_t row,
                      const pyr_moves *moves) {
    const pyr_partitions *partitions = &task->search->partitions;
    const pyr_matrix *matrix = partitions->matrix;
    const pyr_passage *passages = matrix->passages.items;
    pyr_neighbour *next = room;
    if (partitions->links != NULL) {
        const pyr_link *links =
            partitions->links + pyr_place_in(task->partition, row) * matrix->problem->move_count;
        for (const pyr_step *move = moves->items; move < moves->items + moves->count; move++)
            *next++ = (pyr_neighbour){.passage = passages + links[*move].passage,
                                      .place = links[*move].to};
        return moves->count;
    }
    pyr_numeral from;
    pyr_find_digits(&from, matrix, row);
    for (const pyr_step *move = moves->items; move < moves->items + moves->count; move++) {
        const size_t end = pyr_first_link(matrix, &from, *move + 1);
        for (size_t link = pyr_first_link(matrix, &from, *move); link < end; link++, next++) {
            next->passage = pyr_passage_of(matrix, link);
            next->place = pyr_place_of(partitions, task->partition,
                                       pyr_follow_link(matrix, &from, *move, link));
        }
    }
    return (size_t)(next - room);
}

/* Each step is taken for all the links before the next, so that their misses in the cache overlap.
 */
void pyr_find_neighbours(pyr_neighbours *found, const pyr_block_task *task,
                         const pyr_row_group *group) {
    const pyr_search *search = task->search;
    pyr_neighbour *end = task->worker->neighbours;
    for (size_t i = 0; i < PYR_GROUP; i++) {
        found[i] = (pyr_neighbours){.items = end};
        if (group->rows[i] != PYR_NO_ROW && unseen_cells(task, group->rows[i]) > 0)
            found[i].count = pyr_list_links(end, task, group->rows[i], &group->moves[i]);
        end += found[i].count;
    }
    for (size_t i = 0; i < PYR_GROUP; i++) {
        pyr_neighbour *kept = found[i].items;
        for (size_t j = 0; j < found[i].count; j++) {
            const uint32_t offered = search->now.offers[found[i].items[j].place];
            *kept = found[i].items[j];
            kept->offered = offered;
            kept += offered > 0;
        }
        found[i].count = (size_t)(kept - found[i].items);
    }
    for (size_t i = 0; i < PYR_GROUP; i++) {
        for (pyr_neighbour *next = found[i].items; next < found[i].items + found[i].count; next++) {
            next->row = search->now.rows[next->place];
            pyr_prefetch(next->row);
        }
    }
}

static const pyr_row_shape *shape_of(const pyr_block_task *task, const pyr_neighbour *neighbour) {
    return &task->search->shapes[neighbour->passage->band];
}

static const uint64_t *plain_offer(const pyr_block_task *task, const pyr_neighbour *neighbour) {
    return pyr_set_plain(task->worker->unpacked, shape_of(task, neighbour),
                         pyr_row_offer(neighbour->row));
}

static bool offers_a_list(const pyr_block_task *task, const pyr_neighbour *neighbour) {
    return pyr_set_is_list(shape_of(task, neighbour), (pyr_cell_set){.count = neighbour->offered});
}

/* Whether the columns at the far end of a passage are a range. */
static bool ends_in_range(const pyr_block_task *task, const pyr_passage *passage) {
    return passage->strip_columns == 0 || passage->far.map.images == task->search->matrix.unmoved;
}

/* ---- Copying ---- */

static bool can_be_copied(const pyr_block_task *task, const pyr_neighbour *neighbour) {
    return neighbour->passage->near.map.images == task->search->matrix.unmoved &&
           ends_in_range(task, neighbour->passage) && !offers_a_list(task, neighbour);
}

/* So many bits, at most 64, from some place on. */
static uint64_t bits_at(const uint64_t *plain, size_t first, size_t count) {
    uint64_t bits = plain[first / 64] >> first % 64;
    if (first % 64 + count > 64)
        bits |= plain[first / 64 + 1] << (64 - first % 64);
    return bits & UINT64_MAX >> (64 - count);
}

static void copy(uint64_t *reached, const pyr_block_task *task, const pyr_neighbour *neighbour) {
    const pyr_passage *passage = neighbour->passage;
    const uint64_t *offered = plain_offer(task, neighbour);
    const pyr_tiled_row row = {.words = offered,
                               .order = pyr_tiles_of(&task->search->matrix, passage->renaming)};
    if (passage->strip_columns == 0)
        pyr_search_kernel(task->search)
            ->include_tiled((pyr_slice *)reached, row, task->shape->tiles);
    for (size_t done = 0; done < passage->strip_columns;) {
        const size_t column = passage->near.first + done;
        const size_t count = PYR_MIN(64 - column % 64, passage->strip_columns - done);
        reached[column / 64] |= bits_at(offered, passage->far.first + done, count) << column % 64;
        done += count;
    }
}

/* ---- Carrying ---- */

/* Where the cells that are reached are noted. A byte for each column takes a mere store, where a
 * bit would have to be read first. */
typedef struct notes {
    uint64_t *bits;
    uint8_t *marks; /* NULL if they are not worth gathering afterwards */
} notes;

static inline void note(notes reached, uint32_t column) {
    if (reached.marks != NULL)
        reached.marks[column] = UINT8_MAX;
    else
        pyr_add_cell(reached.bits, column);
}

static void carry_list(notes reached, const pyr_passage *passage, const pyr_listed_column *columns,
                       size_t count) {
    const uint32_t *origins = passage->near.map.origins + passage->near.first;
    if (passage->strip_columns > 0) {
        for (size_t i = 0; i < count; i++) {
            const uint32_t place = passage->far.map.images[columns[i]] - passage->far.first;
            if (place < passage->strip_columns)
                note(reached, origins[place]);
        }
    } else if (passage->tiles_back != NULL) {
        const uint32_t *tiles = passage->tiles_back;
        for (size_t i = 0; i < count; i++)
            note(reached, origins[pyr_retile(tiles, columns[i])]);
    } else {
        for (size_t i = 0; i < count; i++)
            note(reached, origins[columns[i]]);
    }
}

/* For a passage that ends in a range. */
static void carry_range(notes reached, const pyr_passage *passage, const uint64_t *offered) {
    const uint32_t *origins = passage->near.map.origins + passage->near.first;
    const uint32_t *tiles = passage->tiles_back;
    const uint32_t least = passage->least_column;
    const uint32_t count = passage->end_column - least;
    for (uint32_t first = 0; first < count; first += 64) {
        const uint32_t *origin = origins + (tiles != NULL ? pyr_retile(tiles, first) : first);
        for (uint64_t cells = bits_at(offered, least + first, PYR_MIN(64, count - first));
             cells != 0; cells &= cells - 1)
            note(reached, origin[(unsigned)__builtin_ctzll(cells)]);
    }
}

static void sweep_strip(notes reached, const pyr_passage *passage, const uint64_t *offered) {
    const uint32_t *near = passage->near.map.origins + passage->near.first;
    const uint32_t *far = passage->far.map.origins + passage->far.first;
    for (uint32_t first = 0; first < passage->strip_columns; first += 64) {
        uint64_t hits = 0;
        for (size_t i = PYR_MIN(first + 64, passage->strip_columns); i-- > first;)
            hits = 2 * hits + pyr_has_cell(offered, far[i]);
        for (; hits != 0; hits &= hits - 1)
            note(reached, near[first + (unsigned)__builtin_ctzll(hits)]);
    }
}

static bool is_worth_sifting(const pyr_block_task *task, const pyr_neighbour *neighbour) {
    return offers_a_list(task, neighbour) &&
           SIFTING_EFFORT * (float)neighbour->offered <
               SWEEP_EFFORT * (float)neighbour->passage->strip_columns +
                   WORD_EFFORT * (float)shape_of(task, neighbour)->words;
}

static float carrying_effort(const pyr_block_task *task, const pyr_neighbour *neighbour) {
    const pyr_passage *passage = neighbour->passage;
    if (passage->strip_columns == 0)
        return (float)neighbour->offered;
    if (is_worth_sifting(task, neighbour))
        return SIFTING_EFFORT * (float)neighbour->offered;
    const float share = (float)neighbour->offered / (float)shape_of(task, neighbour)->cells;
    return (float)passage->strip_columns *
           (share + (ends_in_range(task, passage) ? 0 : SWEEP_EFFORT));
}

static void carry(notes reached, const pyr_block_task *task, const pyr_neighbour *neighbour) {
    const pyr_passage *passage = neighbour->passage;
    const bool is_range = ends_in_range(task, passage);
    if (is_range ? offers_a_list(task, neighbour) : is_worth_sifting(task, neighbour)) {
        pyr_cell_set offer = pyr_row_offer(neighbour->row);
        const pyr_listed_column *columns = (const pyr_listed_column *)offer.data;
        if (offer.count == 0)
            return;
        if (passage->strip_columns > 0 && is_range) {
            const size_t skipped = pyr_count_below(columns, offer.count, passage->least_column);
            offer.count =
                (uint32_t)(pyr_count_below(columns, offer.count, passage->end_column) - skipped);
            columns += skipped;
        }
        carry_list(reached, passage, columns, offer.count);
    } else if (is_range) {
        carry_range(reached, passage, plain_offer(task, neighbour));
    } else {
        sweep_strip(reached, passage, plain_offer(task, neighbour));
    }
}

static void carry_all(pyr_slice *reached, const pyr_block_task *task, pyr_neighbours neighbours,
                      float effort) {
    const size_t words = task->shape->words;
    notes taken = {.bits = (uint64_t *)reached};
    if (words <= MOST_MARKED_WORDS && effort > (float)(8 * words))
        taken.marks = task->worker->marks;
    for (size_t i = 0; i < neighbours.count; i++)
        carry(taken, task, &neighbours.items[i]);
    if (taken.marks != NULL)
        pyr_search_kernel(task->search)
            ->take_marks(reached, (pyr_slice *)taken.marks, task->shape->tiles);
}

/* ---- Asking ---- */

/* Gives a bit for each of at most 64 columns, which is set if it leads to an offered cell.
 * `offered` is the plain form, or NULL if there are too few questions to pay for that. */
static uint64_t answer(const uint32_t *columns, size_t count, const pyr_block_task *task,
                       const pyr_neighbour *neighbour, const uint64_t *offered) {
    const pyr_passage *passage = neighbour->passage;
    uint64_t hits = 0;
    if (offered != NULL && passage->strip_columns == 0 && passage->tiles == NULL) {
        const uint32_t *images = passage->near.map.images;
        for (size_t i = count; i-- > 0;)
            hits = 2 * hits + pyr_has_cell(offered, images[columns[i]]);
        return hits;
    }
    const pyr_cell_set offer = pyr_row_offer(neighbour->row);
    for (size_t i = count; i-- > 0;) {
        uint32_t image = 0;
        hits *= 2;
        if (pyr_pass_through(&image, passage, columns[i]))
            hits += offered != NULL ? pyr_has_cell(offered, image)
                                    : pyr_set_holds(shape_of(task, neighbour), offer, image);
    }
    return hits;
}

/* Drops the waiting cells that lead to an offered one, and returns how many are left. The answers
 * are gathered before any cell is moved. Otherwise each store would wait for an answer, and might
 * hold up the next question. */
static size_t ask(uint32_t *waiting, size_t count, const pyr_block_task *task,
                  const pyr_neighbour *neighbour) {
    const uint64_t *offered = NULL;
    size_t kept = 0;
    if (pyr_row_offer(neighbour->row).words == shape_of(task, neighbour)->words ||
        16 * count >= shape_of(task, neighbour)->words)
        offered = plain_offer(task, neighbour);
    for (size_t first = 0; first < count; first += 64) {
        const uint32_t *batch = waiting + first;
        const size_t size = PYR_MIN(64, count - first);
        const uint64_t hits = answer(batch, size, task, neighbour, offered);
        for (uint64_t misses = hits ^ UINT64_MAX >> (64 - size); misses != 0; misses &= misses - 1)
            waiting[kept++] = batch[(unsigned)__builtin_ctzll(misses)];
    }
    return kept;
}

static void ask_all(uint64_t *reached, const pyr_block_task *task, uint64_t row,
                    pyr_neighbours neighbours) {
    const pyr_row_shape *shape = task->shape;
    uint32_t *waiting = task->worker->listed;
    const size_t unseen =
        pyr_set_holes(waiting, task->worker->unpacked, shape, pyr_row_seen(pyr_old_row(task, row)));
    size_t count = 0;
    for (size_t i = 0; i < unseen; i++) {
        waiting[count] = waiting[i];
        count += !pyr_has_cell(reached, waiting[i]);
    }
    for (size_t i = 0; i < neighbours.count && count > 0; i++)
        count = ask(waiting, count, task, &neighbours.items[i]);
    memcpy(reached, shape->full, shape->words * sizeof *reached);
    for (size_t i = 0; i < count; i++)
        pyr_drop_cell(reached, waiting[i]);
}

/* ---- A row ---- */

typedef struct efforts {
    float carrying;
    float asking;
} efforts;

static efforts weigh(const pyr_block_task *task, uint64_t row, pyr_neighbours neighbours) {
    float waiting = (float)unseen_cells(task, row);
    efforts total = {.asking = 2 * waiting};
    for (const pyr_neighbour *next = neighbours.items; next < neighbours.items + neighbours.count;
         next++) {
        const uint32_t strip_columns = next->passage->strip_columns;
        float chance = (float)next->offered / (float)shape_of(task, next)->cells;
        if (strip_columns > 0)
            chance *= (float)strip_columns / (float)task->shape->cells;
        total.carrying += carrying_effort(task, next);
        total.asking += (strip_columns > 0 ? STRIP_QUESTION_EFFORT : QUESTION_EFFORT) * waiting;
        waiting *= 1 - chance;
    }
    return total;
}

void pyr_reach_neighbours(pyr_slice *reached, const pyr_block_task *task, uint64_t row,
                          pyr_neighbours neighbours) {
    pyr_neighbours rest = {.items = neighbours.items};
    for (size_t i = 0; i < neighbours.count; i++) {
        if (can_be_copied(task, &neighbours.items[i]))
            copy((uint64_t *)reached, task, &neighbours.items[i]);
        else
            rest.items[rest.count++] = neighbours.items[i];
    }
    if (rest.count == 0)
        return;
    const efforts effort = weigh(task, row, rest);
    if (effort.asking < effort.carrying)
        ask_all((uint64_t *)reached, task, row, rest);
    else
        carry_all(reached, task, rest, effort.carrying);
}

/* ---- A block ---- */

/* The local moves stay within a bundle, so they lead to nothing unless its own rows offer
 * something. */
static pyr_moves live_moves(const pyr_block_task *task) {
    const uint32_t *offers =
        task->search->now.offers + pyr_place_in(task->partition, task->block->first_row);
    for (size_t i = 0; i < task->block->rows; i++)
        if (task->block->orbits == 0 || offers[i] > 0)
            return task->search->all_moves;
    return task->search->far_moves;
}

/* Every so many of the block's rows, from some place on. */
static pyr_row_group group_of(const pyr_block_task *task, size_t first, size_t step,
                              pyr_moves moves) {
    pyr_row_group group;
    for (size_t i = 0, place = first; i < PYR_GROUP; i++, place += step) {
        group.rows[i] = place < task->block->rows ? task->block->first_row + place : PYR_NO_ROW;
        group.moves[i] = moves;
    }
    return group;
}

static float mapping_effort(const pyr_block_task *task, uint64_t row, pyr_neighbours all) {
    pyr_neighbours mapped = {.items = all.items};
    for (size_t i = 0; i < all.count; i++)
        if (pyr_maps_columns(&task->search->matrix, all.items[i].passage))
            mapped.items[mapped.count++] = all.items[i];
    const efforts both = weigh(task, row, mapped);
    return PYR_MIN(both.carrying, both.asking) + LINK_EFFORT * (float)mapped.count;
}

double pyr_cells_effort(const pyr_block_task *task) {
    const size_t rows = task->block->rows;
    const size_t step = PYR_MIN(pyr_divide_up(rows, PYR_GROUP), MOST_ROWS_PER_SAMPLE) | 1;
    double effort = 0;
    for (size_t first = 0; first < rows; first += PYR_GROUP * step) {
        const pyr_row_group group = group_of(task, first, step, task->search->all_moves);
        pyr_neighbours found[PYR_GROUP];
        pyr_find_neighbours(found, task, &group);
        for (size_t i = 0; i < PYR_GROUP && group.rows[i] != PYR_NO_ROW; i++)
            effort += mapping_effort(task, group.rows[i], found[i]);
    }
    return effort * (double)rows / (double)pyr_divide_up(rows, step);
}

static void fetch_neighbours(pyr_neighbours neighbours) {
    for (size_t i = 0; i < neighbours.count; i++)
        for (size_t line = 1; line < LINES_AHEAD; line++)
            pyr_prefetch((const char *)neighbours.items[i].row + 64 * line);
}

pyr_status pyr_reach_by_cells(const pyr_block_task *task, pyr_error *error) {
    pyr_slice *reached = task->worker->reached;
    const pyr_moves moves = live_moves(task);
    for (size_t first = 0; first < task->block->rows; first += PYR_GROUP) {
        const pyr_row_group group = group_of(task, first, 1, moves);
        pyr_neighbours found[PYR_GROUP];
        pyr_find_neighbours(found, task, &group);
        for (size_t i = 0; i < PYR_GROUP && group.rows[i] != PYR_NO_ROW; i++) {
            if (i + 1 < PYR_GROUP)
                fetch_neighbours(found[i + 1]);
            if (found[i].count > 0) {
                memset(reached, 0, task->shape->tiles * sizeof *reached);
                pyr_reach_neighbours(reached, task, group.rows[i], found[i]);
            }
            PYR_TRY(
                pyr_advance_row(task, group.rows[i], found[i].count > 0 ? reached : NULL, error));
        }
    }
    return PYR_OK;
}
