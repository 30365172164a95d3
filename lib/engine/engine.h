/* An engine grows layers outward from a problem's target. This is all that its callers know of it:
 * whether it can take a problem and at what cost, how it is opened and resumed, and how it works on
 * several ranks. */
#ifndef PYR_ENGINE_ENGINE_H
#define PYR_ENGINE_ENGINE_H

#include "base/resources.h"
#include "engine/analysis.h"
#include "engine/picker.h"
#include "table/listing.h"
#include "table/table.h"

/* Upper bounds on what a search will take, in bytes, and a rough guess at one core's seconds. */
typedef struct pyr_cost {
    double memory;
    double scratch;
    double table;
    double seconds;
} pyr_cost;

/* How large a search may become. The sizes are upper bounds, in classes. */
typedef struct pyr_extent {
    size_t depth;  /* that it is expected to reach */
    double widest; /* the largest layer that is expanded */
    double kept;   /* all the layers that are kept */
    double all;
} pyr_extent;

typedef struct pyr_engine_setup {
    const pyr_codec *codec;
    pyr_resources resources;
    uint64_t total; /* as in pyr_analysis */
    pyr_extent extent;
    bool tabled;        /* the distances are wanted, and not only the counts */
    pyr_part_sink sink; /* `append` is NULL if the table is not to be stored */
    size_t picks;       /* the most keys that will be asked of a layer */
    size_t least_picks; /* and the fewest, unless that is none */
    uint64_t seed;
    pyr_split split; /* of an engine that makes a matrix; `prepare` sets it */
} pyr_engine_setup;

typedef struct pyr_engine pyr_engine;

typedef struct pyr_engine_type {
    const char *name;

    /* ---- Before a search ---- */

    /* Completes a setup, from a full analysis. `stored` is a table to resume, or NULL. PYR_LIMIT if
     * the engine cannot take this problem with any resources. NULL if there is nothing to do. */
    pyr_status (*prepare)(pyr_engine_setup *setup, pyr_analysis *analysis, const pyr_table *stored,
                          pyr_error *error);
    /* The memory is within the setup's if any arrangement is. */
    pyr_cost (*cost)(const pyr_engine_setup *setup);
    bool (*can_resume)(const pyr_table *stored);
    /* Makes layer 0. Close the engine even if this fails. */
    pyr_status (*open)(pyr_engine **engine, const pyr_engine_setup *setup, pyr_error *error);
    /* What every rank but the leader does, from PYR_BEGIN until it is dismissed. NULL for an engine
     * that works alone. */
    pyr_status (*follow)(const pyr_engine_setup *setup, pyr_error *error);

    /* ---- During it ---- */

    /* Takes over the layers of a stored table, in place of layer 0. */
    pyr_status (*restore)(pyr_engine *engine, const pyr_table *table, pyr_error *error);
    /* Finds the next layer. One that is not `kept` may only be counted, picked from and stored.
     * After PYR_CANCELLED the earlier layers are intact, unless the engine says it is spoiled. */
    pyr_status (*step)(pyr_engine *engine, uint64_t *size, bool kept, pyr_error *error);
    /* Sends the sink whatever parts it still lacks. NULL if each layer is sent as it is made. */
    pyr_status (*flush)(pyr_engine *engine, const pyr_hooks *hooks, pyr_error *error);
    void (*close)(pyr_engine *engine);

    /* ---- Questions about the newest layer ---- */

    pyr_status (*holds)(pyr_engine *engine, bool *held, const pyr_colour *colouring,
                        pyr_error *error);
    pyr_status (*list)(pyr_engine *engine, const pyr_state_visitor *visitor, const pyr_hooks *hooks,
                       pyr_error *error);
} pyr_engine_type;

struct pyr_engine {
    const pyr_engine_type *type;
    pyr_engine_setup setup;
    pyr_table table;    /* its depth and layers always; its parts if `tabled` */
    pyr_list layers;    /* of uint64_t */
    uint64_t found;     /* their sum */
    uint64_t unflushed; /* the bytes that `flush` would send */
    bool spoiled;       /* a step was abandoned, and the engine can only be closed */
    /* The setup's picks from the newest layer, if the engine chose them while it made that layer.
     * Otherwise NULL. */
    const pyr_picker *picked;
};

/* For the engines themselves: records a new layer, or those of a stored table. */
pyr_status pyr_engine_add_layers(pyr_engine *engine, const uint64_t *sizes, size_t count,
                                 pyr_error *error);

/* Grows the engine by one layer, or finds that its table is complete. Holds the layers to the
 * exact count, where there is one: too many or too few is PYR_INTERNAL. */
pyr_status pyr_engine_grow(pyr_engine *engine, bool kept, pyr_error *error);

pyr_status pyr_engine_restore(pyr_engine *engine, const pyr_table *table, pyr_error *error);

/* Offers at least those keys of the newest layer that the picker could keep. Its limit is at most
 * the setup's picks, and its seed is the setup's. */
pyr_status pyr_engine_pick(pyr_engine *engine, pyr_picker *picker, const pyr_hooks *hooks,
                           pyr_error *error);

/* Accepts NULL. */
void pyr_engine_close(pyr_engine *engine);

#endif
