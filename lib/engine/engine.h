/* What the two engines have in common: each grows layers outward from a problem's target. */
#ifndef PYR_ENGINE_ENGINE_H
#define PYR_ENGINE_ENGINE_H

#include "base/communicator.h"
#include "base/hooks.h"
#include "engine/picker.h"
#include "table/table.h"

/* What a search may use. */
typedef struct pyr_resources {
    const pyr_kernel *kernel;
    size_t threads;
    uint64_t memory;     /* for the whole process */
    const char *scratch; /* a folder for what does not fit in memory; NULL for none */
    pyr_hooks hooks;
    pyr_communicator *communicator; /* NULL for a process that works alone */
} pyr_resources;

/* The memory of the program, SQLite's cache and the like, which no engine may count on. */
#define PYR_RESERVED_MEMORY (10 * PYR_MIB)

/* Upper bounds on what a search will take, in bytes, and a rough guess at one core's seconds. */
typedef struct pyr_cost {
    double memory;
    double scratch;
    double table;
    double seconds;
} pyr_cost;

typedef struct pyr_engine_setup {
    const pyr_codec *codec;
    pyr_resources resources;
    uint64_t total;     /* classes in the orbit; UINT64_MAX if that many or more, or unknown */
    bool tabled;        /* the distances are wanted, and not only the counts */
    pyr_part_sink sink; /* `append` is NULL if the table is not to be stored */
    size_t picks;       /* the most keys that will be asked of a layer */
    size_t least_picks; /* and the fewest, unless that is none */
    uint64_t seed;
} pyr_engine_setup;

typedef struct pyr_engine pyr_engine;

typedef struct pyr_engine_type {
    /* Takes over the layers of a stored table, in place of layer 0. */
    pyr_status (*restore)(pyr_engine *engine, const pyr_table *table, pyr_error *error);
    /* Finds the next layer. If that fails with PYR_CANCELLED, the earlier ones are intact.
     * A layer that is not `kept` may only be counted, picked from and stored. */
    pyr_status (*step)(pyr_engine *engine, uint64_t *size, bool kept, pyr_error *error);
    /* Offers at least the keys of the newest layer that the picker could keep. */
    pyr_status (*pick)(pyr_engine *engine, pyr_picker *picker, pyr_error *error);
    /* Whether the newest layer holds a colouring. */
    pyr_status (*holds)(pyr_engine *engine, bool *held, const pyr_colour *colouring,
                        pyr_error *error);
    /* Sends the sink whatever parts it still lacks. */
    pyr_status (*flush)(pyr_engine *engine, pyr_error *error);
    void (*close)(pyr_engine *engine);
} pyr_engine_type;

struct pyr_engine {
    const pyr_engine_type *type;
    pyr_engine_setup setup;
    pyr_table table;    /* its depth and layers always; its parts if `tabled` */
    pyr_list layers;    /* of uint64_t */
    uint64_t found;     /* their sum */
    uint64_t unflushed; /* the bytes that `flush` would send */
};

/* For the engines themselves: records a new layer, or those of a stored table. */
pyr_status pyr_engine_add_layers(pyr_engine *engine, const uint64_t *sizes, size_t count,
                                 pyr_error *error);

/* Grows the engine by one layer, or finds that its table is complete. Holds the layers to the
 * exact count, where there is one: too many or too few is PYR_DAMAGED. */
pyr_status pyr_engine_grow(pyr_engine *engine, bool kept, pyr_error *error);

pyr_status pyr_engine_restore(pyr_engine *engine, const pyr_table *table, pyr_error *error);

/* Accepts NULL. */
void pyr_engine_close(pyr_engine *engine);

#endif
