/* An engine grows layers outward from a problem's target. This is all that its callers know of it:
 * whether it can take a problem and at what cost, and how it is opened, saved and resumed.
 *
 * On several ranks, each has an engine that holds its share of the layers. The leader calls the
 * functions at the end of this file, which have the others do the same (search/follow.h). */
#ifndef PYR_SEARCH_ENGINE_ENGINE_H
#define PYR_SEARCH_ENGINE_ENGINE_H

#include "search/engine/analysis.h"
#include "search/engine/picker.h"
#include "search/table/table.h"

/* ---- Outlooks ----
 *
 * How large a search's layers are expected to be. The first few are known, and the rest are guessed
 * from how those grow. Nothing that must be exact depends on it. */

enum {
    PYR_OUTLOOK_LAYERS = 256 /* the last stands for all that follow it */
};

typedef struct pyr_outlook {
    double layers[PYR_OUTLOOK_LAYERS];
    size_t count;
    size_t done;     /* the depth that the search starts from */
    bool keeps_last; /* its last layer is kept, and not only counted */
} pyr_outlook;

/* The layers of a table, as far as an outlook has room for them and for one more. */
pyr_outlook pyr_outlook_of(const pyr_table *table);

/* Adds guesses to the known layers, of which there is at least one, until they reach `last_depth`
 * or come to `total` classes. */
void pyr_outlook_extend(pyr_outlook *outlook, size_t last_depth, double total);

/* The classes at depths below this one. */
double pyr_outlook_before(const pyr_outlook *outlook, size_t depth);

/* ---- The engine ---- */

/* Work is time on the machine of docs/speed.md, in this unit. */
#define PYR_SECONDS_PER_WORK 1e-9

/* What a search is likely to take. */
typedef struct pyr_expectation {
    pyr_cost cost;
    double checkpoint; /* the most bytes that a flush would send, without a table */
    double work;
} pyr_expectation;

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
    size_t last_depth; /* past which it will not be grown; 0 if that is not known */
    bool tabled;       /* the distances are wanted, and not only the counts */
    bool
        listed; /* every layer will be listed, so the engine must never be `newest_layer_unknown` */
    bool whole_depths;  /* as in pyr_job */
    bool resumable;     /* its layers will be saved if it is stopped */
    pyr_part_sink sink; /* for an engine that `streams`; `append` is NULL if there is none */
    size_t picks;       /* the most keys that will be asked of a layer */
    uint64_t seed;
    /* The caller's hooks. On several ranks those in the resources never stop, because the ranks
     * have to stop together (pyr_ranks_poll). */
    pyr_hooks stop_request;
    /* NULL if there are none to use. An engine that is `reduced` keeps only the representative of
     * each symmetry class, which is expected to be that share of the classes. Any other needs all
     * of the problem's symmetries, and counts by them if it can. */
    const pyr_symmetries *symmetries;
    bool reduced;
    double reduced_share;
    /* Of an engine that makes a matrix; `prepare` sets them. */
    pyr_encoding encoding;
    pyr_layout layout;
    pyr_matrix_size size;
    size_t local_order;
    size_t far_moves;
} pyr_engine_setup;

static inline const pyr_symmetries *pyr_reducing_symmetries(const pyr_engine_setup *setup) {
    return setup->reduced ? setup->symmetries : NULL;
}

/* Turns reduction off. */
void pyr_keep_every_class(pyr_engine_setup *setup);

typedef struct pyr_layer_size {
    uint64_t classes;
    uint64_t entries;        /* that the engine keeps for them */
    uint64_t up_to_symmetry; /* 0 if the engine has not counted that */
} pyr_layer_size;

typedef struct pyr_engine pyr_engine;

typedef struct pyr_engine_type {
    const char *name;
    bool streams; /* on one rank, it sends each layer of a table to the setup's sink as it goes */

    /* ---- Before a search ---- */

    /* Completes a setup, from a full analysis. `stored` is work to resume, or NULL. PYR_LIMIT if
     * the engine cannot take this problem with any resources. */
    pyr_status (*prepare)(pyr_engine_setup *setup, pyr_analysis *analysis, const pyr_table *stored,
                          pyr_error *error);
    /* The most that it will take. The memory is within the setup's if any arrangement is. */
    pyr_cost (*cost)(const pyr_engine_setup *setup);
    pyr_expectation (*expect)(const pyr_engine_setup *setup, const pyr_outlook *outlook);
    /* Measures this machine. NULL for the sparse engine, whose own first layers do that. */
    pyr_status (*pace)(double *seconds_per_work, const pyr_resources *resources, pyr_error *error);
    bool (*can_resume)(const pyr_table *stored);
    /* Makes layer 0. Close the engine even if this fails. */
    pyr_status (*open)(pyr_engine **engine, const pyr_engine_setup *setup, pyr_error *error);

    /* ---- During it ---- */

    /* Takes over what `flush` has stored, in place of layer 0. Ranks other than the leader know the
     * sizes of its parts, and cannot read them. */
    pyr_status (*restore)(pyr_engine *engine, const pyr_table *table, pyr_error *error);
    /* Finds the next layer. One that is not `kept` may only be counted, picked from and flushed.
     * After PYR_CANCELLED the earlier layers are intact, unless the engine says it is spoiled. */
    pyr_status (*step)(pyr_engine *engine, pyr_layer_size *size, bool kept, pyr_error *error);
    /* Sends the leader's sink the parts of the table that it still lacks. Without a table, sends
     * all that it takes to carry on. */
    pyr_status (*flush)(pyr_engine *engine, const pyr_part_sink *sink, const pyr_hooks *hooks,
                        pyr_error *error);
    void (*close)(pyr_engine *engine);

    /* ---- Questions about this rank's share of the newest layer ---- */

    pyr_status (*holds)(pyr_engine *engine, bool *held, const pyr_colour *colouring,
                        pyr_error *error);
    /* Gives its next few classes, as pyr_keyset_list does. *bookmark starts at 0,
     * and the engine must be asked nothing else until the listing is over or given up. */
    pyr_status (*list)(pyr_engine *engine, pyr_list *colourings, uint64_t *bookmark,
                       pyr_error *error);
} pyr_engine_type;

struct pyr_engine {
    const pyr_engine_type *type;
    pyr_engine_setup setup;
    pyr_table table; /* its depth and layers always; its parts if `tabled`, on one rank */
    pyr_list layers; /* of uint64_t, as are the next two: the members of each layer's size */
    pyr_list entries;
    pyr_list up_to_symmetry;
    uint64_t found;      /* the classes in all of them */
    uint64_t unflushed;  /* the bytes that `flush` would send */
    uint64_t in_scratch; /* the bytes of this rank's scratch files, without a table */
    bool spoiled;        /* a step was abandoned, and the engine can only be closed */
    /* It cannot tell the newest layer from the earlier ones, and so answers no questions about it.
     * That is never so of a run's last layer, or with a table. */
    bool newest_layer_unknown;
    /* The heap of the setup's picks from the newest layer, if the engine chose them while it made
     * that layer. Otherwise NULL. */
    const pyr_list *picked;
};

/* For the engines themselves: records a new layer. */
pyr_status pyr_engine_add_layer(pyr_engine *engine, pyr_layer_size size, pyr_error *error);

/* Close the engine even if this fails. */
pyr_status pyr_engine_open(pyr_engine **engine, const pyr_engine_type *type,
                           const pyr_engine_setup *setup, pyr_error *error);

/* Grows the engine by one layer, or finds that its table is complete. Holds the layers to the
 * exact count, where there is one: too many or too few is PYR_INTERNAL. */
pyr_status pyr_engine_grow(pyr_engine *engine, bool kept, pyr_error *error);

/* PYR_CANCELLED if any rank has been asked to stop. */
pyr_status pyr_engine_poll(pyr_engine *engine, pyr_error *error);

pyr_status pyr_engine_restore(pyr_engine *engine, const pyr_table *stored, pyr_error *error);

/* On several ranks the hooks are not asked, here or in pyr_engine_pick. */
pyr_status pyr_engine_flush(pyr_engine *engine, const pyr_part_sink *sink, const pyr_hooks *hooks,
                            pyr_error *error);

enum {
    PYR_MAX_LOOKUPS = 64
};

/* Sets held[i] to 1 if the newest layer holds colouring i, and otherwise to 0. */
pyr_status pyr_engine_look_up(uint64_t *held, pyr_engine *engine, pyr_colour *colourings,
                              size_t count, pyr_error *error);

/* Offers at least those keys of the newest layer that the picker could keep. Its limit is at most
 * the setup's picks, and its seed is the setup's. */
pyr_status pyr_engine_pick(pyr_engine *engine, pyr_picker *picker, const pyr_hooks *hooks,
                           pyr_error *error);

/* Accepts NULL. */
void pyr_engine_close(pyr_engine *engine);
PYR_RELEASED_BY(pyr_engine, pyr_engine_close)

#endif
