#include "solve/staged/ball.h"

#include "base/resources.h"

enum {
    QUEUE = 16, /* nodes whose slots are fetched together */
    FIRST_CAPACITY = 1024,
    NODES_PER_POLL = 1 << 16
};

#define NO_PARENT UINT32_MAX

typedef struct node {
    uint64_t hash;
    uint32_t parent;
    uint32_t path; /* the move from the parent; or the source, if there is no parent */
    pyr_point places[];
} node;

pyr_ball pyr_ball_of(const pyr_quotient *space, const pyr_paths *sources) {
    const size_t bytes = sizeof(node) + (space->followed + 3) / 4 * 4 * sizeof(pyr_point);
    return (pyr_ball){.space = space,
                      .sources = sources,
                      .next_source = 0,
                      .nodes = pyr_list_of(bytes),
                      .shells = pyr_list_of(sizeof(size_t))};
}

void pyr_ball_clear(pyr_ball *ball) {
    pyr_list_clear(&ball->nodes);
    pyr_list_clear(&ball->shells);
    pyr_pool_clear(&ball->pool);
}

static node *node_at(const pyr_ball *ball, size_t index) {
    return pyr_list_at(&ball->nodes, index);
}

static size_t nodes_before(const pyr_ball *ball, size_t radius) {
    return radius == 0 ? 0 : *(const size_t *)pyr_list_at(&ball->shells, radius - 1);
}

static uint64_t *slot_of(const pyr_ball *ball, uint64_t hash) {
    for (size_t place = hash;; place++) {
        uint64_t *slot = &ball->slots[place & (ball->capacity - 1)];
        if (*slot == 0 ||
            (*slot >> 32 == hash >> 32 && node_at(ball, (uint32_t)*slot - 1)->hash == hash))
            return slot;
    }
}

static void fill_slot(uint64_t *slot, uint64_t hash, size_t index) {
    *slot = hash >> 32 << 32 | (index + 1);
}

static void prefetch(const pyr_ball *ball, uint64_t hash) {
    pyr_prefetch(&ball->slots[hash & (ball->capacity - 1)]);
}

/* Makes room for a queue of nodes past the last. */
static pyr_status make_room(pyr_ball *ball, pyr_error *error) {
    const size_t count = ball->nodes.count;
    PYR_TRY(pyr_list_reserve(&ball->nodes, QUEUE, error));
    if (2 * (count + QUEUE) <= ball->capacity)
        return PYR_OK;
    pyr_pool_clear(&ball->pool);
    ball->capacity = PYR_MAX(FIRST_CAPACITY, 4 * ball->capacity);
    PYR_TAKE(ball->slots, &ball->pool, ball->capacity, error);
    for (size_t i = 0; i < count; i++) {
        prefetch(ball, node_at(ball, PYR_MIN(i + QUEUE, count - 1))->hash);
        fill_slot(slot_of(ball, node_at(ball, i)->hash), node_at(ball, i)->hash, i);
    }
    return PYR_OK;
}

/* Keeps the new ones among the `queued` nodes that have been written past the last. */
static void admit(pyr_ball *ball, size_t queued) {
    for (size_t next = ball->nodes.count, end = next + queued; next < end; next++) {
        const node *fresh = node_at(ball, next);
        uint64_t *slot = slot_of(ball, fresh->hash);
        if (*slot != 0)
            continue;
        fill_slot(slot, fresh->hash, ball->nodes.count);
        memmove(node_at(ball, ball->nodes.count++), fresh, ball->nodes.size);
    }
}

static void place(node *fresh, const pyr_ball *ball, const pyr_point *before, const pyr_point *to) {
    const pyr_quotient *space = ball->space;
    const uint64_t *hashes = space->hashes;
    uint64_t hash = 0;
    for (size_t i = 0; i < space->followed; i++, hashes += space->moves->degree)
        hash ^= hashes[fresh->places[i] = to[before[i]]];
    fresh->hash = hash;
    prefetch(ball, hash);
}

static pyr_status add_source(pyr_ball *ball, const pyr_point *perm, pyr_error *error) {
    const size_t degree = ball->space->moves->degree;

    pyr_point push[PYR_MAX_POINTS];
    pyr_perm_identity(push, degree);
    if (perm != NULL)
        pyr_perm_invert(push, perm, degree);

    PYR_TRY(make_room(ball, error));
    node *fresh = node_at(ball, ball->nodes.count);
    fresh->parent = NO_PARENT;
    fresh->path = (uint32_t)ball->next_source++;
    place(fresh, ball, ball->space->homes, push);
    admit(ball, 1);
    return PYR_OK;
}

static size_t sources_left(const pyr_ball *ball) {
    return (ball->sources != NULL ? ball->sources->entries.count : 1) - ball->next_source;
}

uint64_t pyr_ball_next_effort(const pyr_ball *ball) {
    const pyr_paths *moves = ball->space->moves;
    const size_t radius = ball->shells.count;
    uint64_t effort = sources_left(ball) > 0;
    size_t length = 0;
    for (size_t path = 0; path < moves->entries.count; path++) {
        length = pyr_paths_at(moves, path)->length;
        if (length <= radius)
            effort += nodes_before(ball, radius - length + 1) - nodes_before(ball, radius - length);
    }
    const bool waiting = nodes_before(ball, radius - PYR_MIN(radius, length)) < ball->nodes.count;
    return PYR_MAX(effort, waiting);
}

static pyr_status apply_path(pyr_ball *ball, size_t path, size_t first, size_t end,
                             pyr_error *error) {
    const pyr_quotient *space = ball->space;
    const pyr_point *to = ball->sources != NULL ? space->pushes + path * space->moves->degree
                                                : pyr_paths_at(space->moves, path)->perm;
    while (first < end) {
        const size_t queued = PYR_MIN(QUEUE, end - first);
        PYR_TRY(make_room(ball, error));
        for (size_t i = 0; i < queued; i++, first++) {
            node *fresh = node_at(ball, ball->nodes.count + i);
            fresh->parent = (uint32_t)first;
            fresh->path = (uint32_t)path;
            place(fresh, ball, node_at(ball, first)->places, to);
        }
        admit(ball, queued);
    }
    return PYR_OK;
}

pyr_status pyr_ball_grow(pyr_ball *ball, pyr_list *contacts, const pyr_ball *other, uint64_t effort,
                         const pyr_hooks *hooks, pyr_error *error) {
    const pyr_paths *moves = ball->space->moves;
    const size_t radius = ball->shells.count;
    const size_t old = ball->nodes.count;
    const bool forward = ball->sources != NULL;
    while (sources_left(ball) > 0 &&
           (!forward || pyr_paths_at(ball->sources, ball->next_source)->length <= radius))
        PYR_TRY(add_source(
            ball, forward ? pyr_paths_at(ball->sources, ball->next_source)->perm : NULL, error));
    for (size_t path = 0; path < moves->entries.count && effort > 0; path++) {
        const size_t length = pyr_paths_at(moves, path)->length;
        if (length > radius)
            break;
        const size_t first = nodes_before(ball, radius - length);
        const size_t count = PYR_MIN(effort, nodes_before(ball, radius - length + 1) - first);
        for (size_t done = 0; done < count; done += NODES_PER_POLL) {
            PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
            PYR_TRY(apply_path(ball, path, first + done,
                               first + PYR_MIN(count, done + NODES_PER_POLL), error));
        }
        effort -= count;
    }
    for (size_t i = old; i < ball->nodes.count && other->capacity > 0; i++) {
        prefetch(other, node_at(ball, PYR_MIN(i + QUEUE, ball->nodes.count - 1))->hash);
        const uint32_t found = (uint32_t)*slot_of(other, node_at(ball, i)->hash);
        if (found == 0)
            continue;
        const pyr_contact contact = {.forward = forward ? (uint32_t)i : found - 1,
                                     .backward = forward ? found - 1 : (uint32_t)i};
        PYR_TRY(pyr_list_append(contacts, &contact, 1, error));
    }
    return pyr_list_append(&ball->shells, &ball->nodes.count, 1, error);
}

static pyr_status add_way_from_source(pyr_paths *paths, const pyr_ball *forward, const node *end,
                                      pyr_error *error) {
    if (end->parent == NO_PARENT)
        return pyr_paths_copy(paths, forward->sources, end->path, error);
    PYR_TRY(add_way_from_source(paths, forward, node_at(forward, end->parent), error));
    return pyr_paths_extend(paths, forward->space->moves, end->path, error);
}

pyr_status pyr_ball_join(pyr_paths *paths, const pyr_ball *forward, const pyr_ball *backward,
                         pyr_contact contact, pyr_error *error) {
    PYR_TRY(add_way_from_source(paths, forward, node_at(forward, contact.forward), error));
    for (const node *at = node_at(backward, contact.backward); at->parent != NO_PARENT;
         at = node_at(backward, at->parent))
        PYR_TRY(pyr_paths_extend(paths, backward->space->moves, at->path, error));
    return PYR_OK;
}

static size_t in_place(const pyr_quotient *space, const node *state) {
    size_t count = 0;
    for (size_t i = 0; i < space->followed; i++)
        if (space->shown[state->places[i]] == space->shown[space->homes[i]])
            count++;
    return count;
}

pyr_status pyr_ball_nearest(pyr_paths *paths, const pyr_ball *forward, size_t count,
                            pyr_error *error) {
    size_t most = 0;
    for (size_t i = 0; i < forward->nodes.count; i++)
        most = PYR_MAX(most, in_place(forward->space, node_at(forward, i)));
    for (size_t i = 0; i < forward->nodes.count && paths->entries.count < count; i++)
        if (in_place(forward->space, node_at(forward, i)) == most)
            PYR_TRY(add_way_from_source(paths, forward, node_at(forward, i), error));
    return PYR_OK;
}
