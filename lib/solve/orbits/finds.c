#include "solve/orbits/finds.h"

#include <stdlib.h>

enum {
    LONGEST_SOLUTION = 2 * (PYR_MAX_RADIUS + 1) + PYR_MOST_TURNS,
    STEP_BITS = 4
};

void pyr_finds_init(pyr_finds *self, pyr_best *best, const pyr_meeting *meeting) {
    const size_t radius = meeting->side->radius;
    *self = (pyr_finds){.given = meeting,
                        .length = radius + meeting->table->side.radius + 2,
                        .opening_length = meeting->wanted != PYR_ANY_SOLUTION ? radius + 1 : 0,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .best = best,
                        .openings = pyr_list_of(sizeof(uint64_t)),
                        .best_rank = PYR_MIN(best->length, UINT32_MAX) << 32,
                        .first_opening = UINT64_MAX};
}

void pyr_finds_clear(pyr_finds *self) {
    pyr_list_clear(&self->openings);
}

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
    for (size_t left = joined->turns; left > 0; left--) {
        pyr_colour turned[PYR_TRIANGLES];
        pyr_step turn = 0;
        while (!pyr_turn_approaches(turned, given->group, colouring, turn, joined->to, left))
            turn++;
        path[length++] = turn;
        pyr_copy(colouring, turned, PYR_TRIANGLES);
    }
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

pyr_status pyr_finds_examine(pyr_finds *self, size_t task, pyr_side_member near,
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

bool pyr_finds_can_skip(const pyr_finds *self, size_t task) {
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

size_t pyr_finds_best_length(const pyr_finds *self) {
    const uint64_t length = atomic_load(&self->best_rank) >> 32;
    return length < UINT32_MAX ? length : 0;
}

static int by_code(const void *a, const void *b) {
    const uint64_t *one = a;
    const uint64_t *other = b;
    return (*one > *other) - (*one < *other);
}

pyr_status pyr_finds_list_openings(pyr_list *openings, const pyr_finds *self, pyr_error *error) {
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
