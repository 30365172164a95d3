/* Each link permutes a row's columns in its own way, so cells are taken one at a time, through a
 * table of products that stays in the cache. A row goes whichever way is cheaper: it carries over
 * the newest cells of its neighbours, or asks of each of its own unseen cells whether some move
 * leads to a seen one, and stops at the first that does. */
#include "engine/dense/reach.h"

enum {
    ROWS_AHEAD = 2
};

typedef struct row_job {
    const pyr_reach_buffers *worker;
    const pyr_frontier *front;
    const pyr_link *links;
    size_t moves;
    size_t columns;
    size_t words;
} row_job;

static const uint64_t *words_of(const pyr_slice *row) {
    return (const uint64_t *)(const void *)row;
}

static bool asking_is_cheaper(bool *idle, const row_job *job, size_t unseen) {
    float waiting = (float)unseen;
    float asked = waiting;
    size_t carried = 0;
    for (size_t move = 0; move < job->moves; move++) {
        const size_t newest = job->front->newest[job->links[move].to];
        carried += newest;
        asked += newest > 0 ? waiting / 2 : 0;
        waiting -= waiting * (float)newest / (float)job->columns;
    }
    *idle = carried == 0;
    return asked < (float)carried;
}

static pyr_status carry(uint8_t *reached, const row_job *job, pyr_link link, pyr_error *error) {
    const pyr_frontier *front = job->front;
    const uint16_t *origin =
        front->matrix->products + front->matrix->inverses[link.renaming] * job->columns;
    pyr_slice *seen = NULL;
    pyr_slice *before = NULL;
    PYR_TRY(pyr_plane_fetch(&seen, front->seen, link.to, job->worker->buffer, error));
    PYR_TRY(pyr_plane_fetch(&before, front->before, link.to,
                            job->worker->buffer + front->seen->tiles + 1, error));
    for (size_t word = 0; word < job->words; word++, origin += 64) {
        for (uint64_t cells = words_of(seen)[word] & ~words_of(before)[word]; cells != 0;
             cells &= cells - 1) {
            const size_t column = origin[__builtin_ctzll(cells)];
            reached[column / 8] |= (uint8_t)(1U << column % 8);
        }
    }
    return PYR_OK;
}

static pyr_status ask(uint64_t *reached, const row_job *job, size_t row, pyr_error *error) {
    const pyr_frontier *front = job->front;
    uint16_t *waiting = (uint16_t *)(void *)job->worker->scratch;
    size_t count = 0;
    pyr_slice *seen = NULL;
    PYR_TRY(pyr_plane_fetch(&seen, front->seen, row, job->worker->buffer, error));
    for (size_t word = 0; word < job->words; word++) {
        reached[word] = UINT64_MAX >> (64 - PYR_MIN(64, job->columns - 64 * word));
        for (uint64_t cells = reached[word] & ~words_of(seen)[word]; cells != 0; cells &= cells - 1)
            waiting[count++] = (uint16_t)(64 * word + (size_t)__builtin_ctzll(cells));
    }
    for (const pyr_link *link = job->links; link < job->links + job->moves && count > 0; link++) {
        const uint16_t *image = front->matrix->products + link->renaming * job->columns;
        size_t kept = 0;
        if (front->newest[link->to] == 0)
            continue;
        PYR_TRY(pyr_plane_fetch(&seen, front->seen, link->to, job->worker->buffer, error));
        for (size_t i = 0; i < count; i++) {
            const size_t column = image[waiting[kept] = waiting[i]];
            kept += ~words_of(seen)[column / 64] >> column % 64 & 1;
        }
        count = kept;
    }
    for (size_t i = 0; i < count; i++)
        reached[waiting[i] / 64] &= ~((uint64_t)1 << waiting[i] % 64);
    return PYR_OK;
}

static void look_ahead(const row_job *job, size_t row) {
    const pyr_frontier *front = job->front;
    const size_t tiles = front->seen->tiles;
    if (front->totals[row] == job->columns || front->seen->memory == NULL ||
        front->before->memory == NULL)
        return;
    for (size_t move = 0; move < job->moves; move++) {
        const size_t next = front->matrix->row_moves[row * job->moves + move].to;
        for (size_t tile = 0; front->newest[next] > 0 && tile <= tiles; tile += 2) {
            __builtin_prefetch(front->seen->memory + next * tiles + PYR_MIN(tile, tiles - 1));
            __builtin_prefetch(front->before->memory + next * tiles + PYR_MIN(tile, tiles - 1));
        }
    }
}

pyr_status pyr_reach_by_cosets(bool *any, const pyr_reach_buffers *worker,
                               const pyr_frontier *front, const uint32_t *rows, size_t count,
                               pyr_error *error) {
    const size_t columns = front->matrix->panel_columns;
    row_job job = {.worker = worker,
                   .front = front,
                   .links = NULL,
                   .moves = front->matrix->locator.problem->move_count,
                   .columns = columns,
                   .words = (columns + 63) / 64};
    memset(worker->reached, 0, count * front->seen->tiles * sizeof *worker->reached);
    *any = false;
    for (size_t i = 0; i < count; i++) {
        void *reached = worker->reached + front->row_offsets[i];
        bool idle = front->totals[rows[i]] == columns;
        if (i + ROWS_AHEAD < count)
            look_ahead(&job, rows[i + ROWS_AHEAD]);
        job.links = front->matrix->row_moves + rows[i] * job.moves;
        const bool asks = !idle && asking_is_cheaper(&idle, &job, columns - front->totals[rows[i]]);
        *any |= !idle;
        if (asks)
            PYR_TRY(ask(reached, &job, rows[i], error));
        for (size_t move = 0; !idle && !asks && move < job.moves; move++)
            if (front->newest[job.links[move].to] > 0)
                PYR_TRY(carry(reached, &job, job.links[move], error));
    }
    return PYR_OK;
}
