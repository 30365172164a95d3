#include "solve/states/routes.h"

#include <stdlib.h>

static pyr_list *level_at(const pyr_routes *routes, size_t level) {
    return pyr_list_at(&routes->levels, level);
}

void pyr_routes_clear(pyr_routes *routes) {
    for (size_t level = 0; level < routes->levels.count; level++)
        pyr_list_clear(level_at(routes, level));
    pyr_list_clear(&routes->levels);
}

uint64_t pyr_routes_bytes(const pyr_routes *routes) {
    uint64_t edges = 0;
    for (size_t level = 0; level < routes->levels.count; level++)
        edges += level_at(routes, level)->count;
    return edges * sizeof(pyr_edge);
}

pyr_status pyr_routes_add_level(pyr_routes *routes, pyr_error *error) {
    const pyr_list level = pyr_list_of(sizeof(pyr_edge));
    routes->levels.size = sizeof level;
    return pyr_list_append(&routes->levels, &level, 1, error);
}

pyr_status pyr_routes_add_paths(pyr_routes *routes, const uint32_t *starts, const pyr_list *paths,
                                pyr_error *error) {
    for (size_t step = 0; step < paths->size / sizeof(pyr_step); step++) {
        PYR_TRY(pyr_routes_add_level(routes, error));
        for (uint32_t i = 0; i < paths->count; i++) {
            const pyr_step *path = pyr_list_at(paths, i);
            pyr_edge edge = {.from = i, .to = i, .move = path[step]};
            if (step == 0)
                edge.from = starts != NULL ? starts[i] : 0;
            PYR_TRY(pyr_list_append(pyr_last_level(routes), &edge, 1, error));
        }
    }
    return PYR_OK;
}

/* ---- Trimming ---- */

static int compare_edges(const void *a, const void *b) {
    const pyr_edge *one = a;
    const pyr_edge *other = b;
    if (one->from != other->from)
        return one->from < other->from ? -1 : 1;
    if (one->move != other->move)
        return one->move < other->move ? -1 : 1;
    return (one->to > other->to) - (one->to < other->to);
}

/* The next level is sorted. */
static pyr_status keep_edges_to(pyr_list *level, const pyr_list *next, pyr_error *error) {
    const pyr_edge *onward = next->items;
    const size_t nodes = next->count > 0 ? (size_t)onward[next->count - 1].from + 1 : 0;
    PYR_SCOPED(pyr_pool) pool = {0};
    PYR_SCOPED(pyr_list) all = *level;
    bool *goes_on = NULL;
    *level = pyr_list_of(all.size);
    PYR_TAKE(goes_on, &pool, nodes, error);
    for (size_t i = 0; i < next->count; i++)
        goes_on[onward[i].from] = true;
    for (size_t i = 0; nodes > 0 && i < all.count; i++) {
        const pyr_edge *edge = pyr_list_at(&all, i);
        if (edge->to < nodes && goes_on[edge->to])
            PYR_TRY(pyr_list_append(level, edge, 1, error));
    }
    return PYR_OK;
}

pyr_status pyr_routes_trim(pyr_routes *routes, pyr_error *error) {
    for (size_t index = routes->levels.count; index-- > 0;) {
        pyr_list *level = level_at(routes, index);
        if (level != pyr_last_level(routes))
            PYR_TRY(keep_edges_to(level, level + 1, error));
        if (level->count > 1)
            qsort(level->items, level->count, level->size, compare_edges);
    }
    return PYR_OK;
}

/* ---- Walking ---- */

typedef struct walker {
    const pyr_routes *routes;
    pyr_step *path;
    const pyr_path_visitor *visitor;
    bool more;
    pyr_path_weigher *weigh;
    void *context;
    pyr_map known;   /* a level and a node -> 1 + a place in the next list */
    pyr_list worths; /* of mpz_t: that of all the paths onward from a node */
} walker;

static void walker_clear(walker *self) {
    for (size_t i = 0; i < self->worths.count; i++)
        mpz_clear(pyr_list_at(&self->worths, i));
    pyr_list_clear(&self->worths);
    pyr_map_clear(&self->known);
}

/* The first edge of a level that leaves this node or a later one. */
static const pyr_edge *first_edge_from(const pyr_routes *routes, size_t level, uint64_t node) {
    const pyr_edge *first = level_at(routes, level)->items;
    for (size_t count = level_at(routes, level)->count; count > 0; count /= 2) {
        if (first[count / 2].from < node) {
            first += count / 2 + 1;
            count--;
        }
    }
    return first;
}

static pyr_status list_from(walker *self, size_t level, uint64_t node, pyr_error *error) {
    if (level == pyr_routes_length(self->routes))
        return self->visitor->visit(self->visitor->context, &self->more, self->path, level, error);
    const pyr_edge *end = first_edge_from(self->routes, level, node + 1);
    for (const pyr_edge *edge = first_edge_from(self->routes, level, node);
         self->more && edge < end; edge++) {
        self->path[level] = edge->move;
        PYR_TRY(list_from(self, level + 1, edge->to, error));
    }
    return PYR_OK;
}

pyr_status pyr_routes_list(const pyr_routes *routes, pyr_step *path,
                           const pyr_path_visitor *visitor, pyr_error *error) {
    walker self = {.routes = routes, .visitor = visitor, .more = true};
    self.path = path;
    return list_from(&self, 0, 0, error);
}

static pyr_status weigh_from(mpz_t total, walker *self, size_t level, uint64_t node,
                             pyr_error *error) {
    const uint64_t key = (uint64_t)level << 32 | node;
    if (pyr_map_get(&self->known, &key) == 0) {
        PYR_INTEGER(worth);
        if (level == pyr_routes_length(self->routes)) {
            PYR_TRY(self->weigh(self->context, worth, self->path, error));
        } else {
            const pyr_edge *end = first_edge_from(self->routes, level, node + 1);
            for (const pyr_edge *edge = first_edge_from(self->routes, level, node); edge < end;
                 edge++) {
                self->path[level] = edge->move;
                PYR_TRY(weigh_from(worth, self, level + 1, edge->to, error));
            }
        }
        PYR_TRY(pyr_list_reserve(&self->worths, 1, error));
        mpz_init_set(pyr_list_at(&self->worths, self->worths.count++), worth);
        PYR_TRY(pyr_map_put(&self->known, &key, self->worths.count, error));
    }
    mpz_add(total, total, pyr_list_at(&self->worths, pyr_map_get(&self->known, &key) - 1));
    return PYR_OK;
}

pyr_status pyr_routes_weigh(mpz_t total, const pyr_routes *routes, pyr_step *path,
                            pyr_path_weigher *weigh, void *context, pyr_error *error) {
    PYR_SCOPED(walker) self = {.routes = routes,
                               .weigh = weigh,
                               .context = context,
                               .known = pyr_map_of(1),
                               .worths = pyr_list_of(sizeof(mpz_t))};
    self.path = path;
    return weigh_from(total, &self, 0, 0, error);
}
