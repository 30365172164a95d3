/* A task makes the children of 256 states. The tasks then take turns to add them to the next layer,
 * unless they are there already.
 *
 * A state of an earlier layer may come again. That is rare, since it needs moves to spare, and it
 * does no harm: any path of the right length to the goal is a shortest solution. */
#include "solve/states/frontier.h"

#include "base/number.h"
#include "base/parallel.h"

enum {
    FETCHED_AHEAD = 16,
    CHILDREN_PER_THREAD = 1 << 14,
    SLOTS_PER_STATE = 3 /* in a new hash table, which grows when it is two thirds full */
};

typedef struct pyr_grower {
    pyr_brood brood;
    pyr_list children;
    pyr_list order; /* of uint32_t: the children, by parent and then by move */
} pyr_grower;

/* The next layer, while it is made. */
typedef struct growth {
    pyr_frontier *frontier;
    pyr_list visits;
    pyr_pool layer_pool;
    /* A hash table with linear probing. A slot has 32 bits of a key's hash, and then 1 + the number
     * of its visit. */
    uint64_t *slots;
    size_t slot_count;
    pyr_pool slots_pool;
    pyr_list repeats; /* of edges, if the sweep wants every solution */
    size_t children;
    bool is_full;
} growth;

static void growth_clear(growth *self) {
    pyr_pool_clear(&self->layer_pool);
    pyr_pool_clear(&self->slots_pool);
    pyr_list_clear(&self->repeats);
}

static pyr_status take_layer(pyr_list *visits, pyr_pool *pool, const pyr_sweep *sweep,
                             size_t capacity, pyr_error *error) {
    *visits = (pyr_list){.size = pyr_visit_bytes(sweep), .capacity = capacity};
    visits->items = pyr_pool_take(pool, capacity, visits->size, error);
    return visits->items != NULL ? PYR_OK : PYR_NO_MEMORY;
}

/* ---- The hash table ---- */

static uint64_t *first_slot(const growth *self, uint64_t hash) {
    return self->slots + ((hash >> 32) * self->slot_count >> 32);
}

static uint64_t *next_slot(const growth *self, uint64_t *slot) {
    return slot + 1 < self->slots + self->slot_count ? slot + 1 : self->slots;
}

/* The slot that has a state, or else the empty one where it belongs. */
static uint64_t *find_slot(const growth *self, const pyr_visit *wanted, size_t words) {
    const uint64_t hash = pyr_visit_hash(wanted);
    uint64_t *slot = first_slot(self, hash);
    for (; *slot != 0; slot = next_slot(self, slot)) {
        if (*slot >> 32 != hash >> 32)
            continue;
        const pyr_visit *held = pyr_list_at(&self->visits, (uint32_t)*slot - 1);
        if (pyr_is_same_state(held, wanted, words))
            break;
    }
    return slot;
}

static pyr_status make_room_for(growth *self, size_t states, pyr_error *error) {
    if (3 * states < 2 * self->slot_count)
        return PYR_OK;
    const uint64_t *old = self->slots;
    const size_t old_count = self->slot_count;
    pyr_pool pool = {0};
    self->slot_count = SLOTS_PER_STATE * states + 1;
    PYR_TAKE(self->slots, &pool, self->slot_count, error);
    for (size_t i = 0; i < old_count; i++) {
        if (old[i] == 0)
            continue;
        uint64_t *slot = first_slot(self, old[i]);
        while (*slot != 0)
            slot = next_slot(self, slot);
        *slot = old[i];
    }
    pyr_pool_clear(&self->slots_pool);
    self->slots_pool = pool;
    return PYR_OK;
}

/* ---- Growing ---- */

static const pyr_visit *child_at(const pyr_grower *grower, size_t place) {
    return pyr_list_at(&grower->children, ((const uint32_t *)grower->order.items)[place]);
}

static void fetch_ahead(const growth *self, const pyr_grower *grower, size_t place) {
    if (place + FETCHED_AHEAD < grower->order.count)
        pyr_prefetch(first_slot(self, pyr_visit_hash(child_at(grower, place + FETCHED_AHEAD))));
}

/* A counting sort, which keeps each parent's children in the order of their moves. */
static pyr_status sort_by_parent(pyr_grower *grower, pyr_error *error) {
    const pyr_list *children = &grower->children;
    uint32_t starts[PYR_LANES + 1] = {0};
    grower->order.count = 0;
    PYR_TRY(pyr_list_reserve(&grower->order, children->count, error));
    uint32_t *order = grower->order.items;
    for (size_t i = 0; i < children->count; i++)
        starts[((const pyr_visit *)pyr_list_at(children, i))->parent + 1]++;
    for (size_t lane = 0; lane < PYR_LANES; lane++)
        starts[lane + 1] += starts[lane];
    for (uint32_t i = 0; i < children->count; i++)
        order[starts[((const pyr_visit *)pyr_list_at(children, i))->parent]++] = i;
    grower->order.count = children->count;
    return PYR_OK;
}

static pyr_status make_children(void *context, size_t thread, size_t task, pyr_error *error) {
    const pyr_frontier *frontier = ((const growth *)context)->frontier;
    pyr_sweep *sweep = frontier->sweep;
    pyr_grower *grower = &frontier->growers[thread];
    pyr_brood_take(&grower->brood, &frontier->visits, task * PYR_LANES, pyr_moves_left(frontier));
    grower->children.count = 0;
    for (size_t move = 0; move < sweep->goal->analysis->pairs.moves; move++) {
        PYR_TRY(pyr_list_reserve(&grower->children, grower->brood.parents.count, error));
        pyr_brood_make(&grower->children, &grower->brood, move);
    }
    PYR_TRY(sort_by_parent(grower, error));
    return pyr_sweep_poll(sweep, thread, error);
}

static pyr_status add_children(void *context, size_t thread, size_t task, pyr_error *error) {
    growth *self = context;
    const pyr_sweep *sweep = self->frontier->sweep;
    const pyr_grower *grower = &self->frontier->growers[thread];
    const size_t words = pyr_key_words(sweep);
    pyr_list *visits = &self->visits;
    self->is_full =
        visits->count + self->repeats.count / 2 + grower->order.count > visits->capacity;
    if (self->is_full)
        return PYR_FAIL(error, PYR_LIMIT, "a layer of the search does not fit in memory");
    self->children += grower->children.count;
    PYR_TRY(make_room_for(self, visits->count + grower->order.count, error));
    for (size_t place = 0; place < grower->order.count; place++) {
        const pyr_visit *child = child_at(grower, place);
        const uint32_t parent = (uint32_t)(task * PYR_LANES) + child->parent;
        fetch_ahead(self, grower, place);
        uint64_t *slot = find_slot(self, child, words);
        if (*slot == 0) {
            pyr_visit *added = memcpy(pyr_list_at(visits, visits->count++), child, visits->size);
            added->parent = parent;
            *slot = (pyr_visit_hash(child) >> 32 << 32) | visits->count;
        } else if (sweep->every) {
            const pyr_edge edge = {.from = parent, .to = (uint32_t)*slot - 1, .move = child->move};
            PYR_TRY(pyr_list_append(&self->repeats, &edge, 1, error));
        }
    }
    return PYR_OK;
}

static pyr_status add_routes(growth *self, pyr_error *error) {
    pyr_routes *routes = self->frontier->routes;
    const pyr_list *visits = &self->visits;
    PYR_TRY(pyr_routes_add_level(routes, error));
    pyr_list *level = pyr_last_level(routes);
    PYR_TRY(pyr_list_reserve(level, visits->count + self->repeats.count, error));
    pyr_edge *edges = level->items;
    for (uint32_t i = 0; i < visits->count; i++) {
        const pyr_visit *visit = pyr_list_at(visits, i);
        edges[level->count++] = (pyr_edge){.from = visit->parent, .to = i, .move = visit->move};
    }
    return pyr_list_append(level, self->repeats.items, self->repeats.count, error);
}

/* The most states that the next layer has room for. While its hash table grows, there are two. */
static size_t room_for_states(const pyr_frontier *frontier, size_t threads) {
    const pyr_list *visits = &frontier->visits;
    const size_t children = threads * PYR_MIN(visits->count, (size_t)PYR_LANES) *
                            frontier->sweep->goal->analysis->pairs.moves;
    const uint64_t held =
        pyr_routes_bytes(frontier->routes) + (visits->count + children) * visits->size;
    const uint64_t memory = frontier->sweep->memory - PYR_MIN(held, frontier->sweep->memory);
    const size_t each = visits->size + sizeof(pyr_edge) + (SLOTS_PER_STATE + 1) * sizeof(uint64_t);
    return PYR_MIN(memory / each, UINT32_MAX / (SLOTS_PER_STATE + 1));
}

static pyr_status equip_threads(pyr_frontier *frontier, size_t threads, pyr_error *error) {
    for (pyr_grower *grower = frontier->growers; grower < frontier->growers + threads; grower++) {
        if (grower->brood.sweep != NULL)
            continue;
        grower->children = pyr_list_of(pyr_visit_bytes(frontier->sweep));
        grower->order = pyr_list_of(sizeof(uint32_t));
        PYR_TRY(pyr_brood_init(&grower->brood, &frontier->pool, frontier->sweep, false, error));
    }
    return PYR_OK;
}

pyr_status pyr_frontier_grow(bool *fits, pyr_frontier *frontier, pyr_error *error) {
    const pyr_goal *goal = frontier->sweep->goal;
    const size_t parents = frontier->visits.count;
    const size_t children = parents * goal->analysis->pairs.moves;
    const size_t threads = PYR_MIN(goal->resources.threads, 1 + children / CHILDREN_PER_THREAD);
    const size_t capacity = PYR_MIN(children, room_for_states(frontier, threads));
    const size_t likely = (size_t)((double)parents * frontier->growth);
    PYR_SCOPED(growth) self = {.frontier = frontier, .repeats = pyr_list_of(sizeof(pyr_edge))};
    *fits = capacity > 0;
    if (!*fits)
        return PYR_OK;
    PYR_TRY(equip_threads(frontier, threads, error));
    PYR_TRY(take_layer(&self.visits, &self.layer_pool, frontier->sweep, capacity, error));
    PYR_TRY(make_room_for(&self, PYR_MIN(likely, capacity) * 2 / 3, error));
    const pyr_tasks tasks = {.count = pyr_divide_up(parents, PYR_LANES),
                             .work = make_children,
                             .commit = add_children,
                             .context = &self,
                             .hooks = &goal->resources.hooks};
    const pyr_status status = pyr_parallel(&tasks, threads, error);
    *fits = !self.is_full;
    if (status != PYR_OK)
        return status == PYR_LIMIT && self.is_full ? PYR_OK : status;
    PYR_TRY(add_routes(&self, error));
    const double found = (double)self.visits.count;
    frontier->growth = found / (double)PYR_MAX(parents, 1U);
    frontier->repeats = 1 - found / (double)PYR_MAX(self.children, 1U);
    const pyr_pool old = frontier->layer_pool;
    frontier->visits = self.visits;
    frontier->layer_pool = self.layer_pool;
    self.layer_pool = old;
    return PYR_OK;
}

/* ---- The frontier ---- */

/* No move can mend a colouring that has no key, so the layer is then empty. */
pyr_status pyr_frontier_init(pyr_frontier *frontier, pyr_routes *routes, pyr_sweep *sweep,
                             const pyr_colour *position, const pyr_list *openings,
                             pyr_error *error) {
    const pyr_codec *codec = &sweep->goal->analysis->codec;
    const size_t starts = openings != NULL ? openings->count : 1;
    *frontier = (pyr_frontier){.sweep = sweep, .routes = routes, .growth = 1};
    PYR_TAKE(frontier->growers, &frontier->pool, sweep->goal->resources.threads, error);
    PYR_TRY(take_layer(&frontier->visits, &frontier->layer_pool, sweep, starts, error));
    if (openings != NULL)
        PYR_TRY(pyr_routes_add_paths(routes, NULL, openings, error));
    for (size_t i = 0; i < starts; i++) {
        pyr_colour start[PYR_MAX_POINTS];
        uint64_t key[PYR_MAX_KEY_WORDS];
        pyr_problem_follow(start, codec->problem, position,
                           openings != NULL ? pyr_list_at(openings, i) : NULL,
                           pyr_routes_length(routes));
        if (!pyr_key_encode(key, codec, start))
            break;
        pyr_visit *visit = pyr_list_at(&frontier->visits, frontier->visits.count++);
        *visit = (pyr_visit){.move = (pyr_step)codec->problem->move_count, .top = (uint8_t)key[0]};
        memcpy(visit->words, key + 1, codec->words * sizeof *key);
        memcpy(pyr_images_of(visit, codec->words), sweep->guide->images,
               sweep->guide->count * sizeof(pyr_image));
    }
    return PYR_OK;
}

void pyr_frontier_clear(pyr_frontier *frontier) {
    for (size_t i = 0; frontier->growers != NULL && i < frontier->sweep->goal->resources.threads;
         i++) {
        atomic_fetch_add(&frontier->sweep->children, frontier->growers[i].brood.tried);
        pyr_list_clear(&frontier->growers[i].children);
        pyr_list_clear(&frontier->growers[i].order);
    }
    pyr_pool_clear(&frontier->layer_pool);
    pyr_pool_clear(&frontier->pool);
}

void pyr_frontier_thin(pyr_frontier *frontier, const bool *kept) {
    pyr_list *visits = &frontier->visits;
    pyr_list *level = pyr_last_level(frontier->routes);
    pyr_edge *edges = level->items;
    uint32_t count = 0;
    for (size_t i = 0; i < visits->count; i++) {
        if (!kept[i])
            continue;
        memmove(pyr_list_at(visits, count), pyr_list_at(visits, i), visits->size);
        edges[count] = (pyr_edge){.from = edges[i].from, .to = count, .move = edges[i].move};
        count++;
    }
    visits->count = count;
    level->count = count;
}
