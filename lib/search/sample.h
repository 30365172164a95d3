/* Choosing positions from a layer, and solving them. The choice depends on the problem, the layer
 * and the seed, and on whether the layer is reduced, but never on the engine as such. */
#ifndef PYR_SEARCH_SAMPLE_H
#define PYR_SEARCH_SAMPLE_H

#include "search/engine/engine.h"

/* Why a position is kept with a run; sql/schema.sql explains them. */
typedef enum pyr_instance_role {
    PYR_SAMPLE,
    PYR_HARDEST,
    PYR_DEEP,
    PYR_OPEN
} pyr_instance_role;

typedef struct pyr_instance {
    pyr_instance_role role;
    size_t depth;   /* of an open position, a lower bound on it */
    size_t at_most; /* of an open position that has a solution, its length */
    const char *state;
    const char *solution;       /* NULL until solved, as is the next */
    const char *solutions;      /* how many shortest ones there are, in decimal */
    const char *symmetry_class; /* NULL unless it is known, and then the next is 0 */
    size_t self_symmetries;
    const pyr_colour *colouring; /* NULL if it was read from a database */
} pyr_instance;

static inline bool pyr_is_of_layer(const pyr_instance *position) {
    return position->role == PYR_SAMPLE || position->role == PYR_HARDEST;
}

typedef struct pyr_instances {
    pyr_list list; /* of pyr_instance */
    pyr_pool pool;
} pyr_instances;

static inline pyr_instances pyr_instances_empty(void) {
    return (pyr_instances){.list = pyr_list_of(sizeof(pyr_instance))};
}

/* Leaves the instances empty and usable. */
void pyr_instances_clear(pyr_instances *instances);

/* Adds the classes that a picker holds. */
pyr_status pyr_instances_add(pyr_instances *instances, const pyr_picker *picker,
                             const pyr_codec *codec, size_t depth, bool hardest, pyr_error *error);

/* Adds `count` classes of the engine's newest layer, or all of it if it has no more, uniformly at
 * random. `orbit` is that of the problem's action, if the total is known. */
pyr_status pyr_sample_layer(pyr_instances *instances, pyr_engine *engine, const pyr_orbit *orbit,
                            size_t count, bool hardest, const pyr_hooks *hooks, pyr_error *error);

typedef struct pyr_solving {
    pyr_engine *engine;
    const pyr_table *table; /* the engine's, or a copy */
    /* If there is a sink, one of the threads flushes the engine to it meanwhile, since that is
     * mostly a wait for the disk. */
    const pyr_part_sink *sink;
    const pyr_hooks *hooks; /* a stop is no failure, but leaves the rest unsolved */
    double memory;          /* for counting, and for long solutions */
} pyr_solving;

/* Gives each instance its first shortest solution, replayed, and the number of them. Those whose
 * solutions there is no room for are left unsolved. */
pyr_status pyr_instances_solve(pyr_instances *instances, const pyr_solving *how, pyr_error *error);

#endif
