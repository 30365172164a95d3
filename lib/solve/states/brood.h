/* One step of any search from a position: the children of up to 256 states, a move at a time. For
 * one thread.
 *
 * The guide is asked first, since most children fail there. Each round looks all the children that
 * are left up in one more table, so that the reads from memory overlap. Only the survivors need
 * keys, which the kernel makes for all the lanes at once. */
#ifndef PYR_SOLVE_STATES_BROOD_H
#define PYR_SOLVE_STATES_BROOD_H

#include <stdatomic.h>

#include "search/table/batch.h"
#include "solve/quotients/guide.h"
#include "solve/states/goal.h"

/* What all the parts of a sweep share. */
typedef struct pyr_sweep {
    pyr_goal *goal;
    const pyr_guide *guide;
    size_t length;      /* of the solutions. There must be none shorter */
    bool every;         /* all of them are wanted, and not only the first */
    uint64_t memory;    /* for its layers */
    double expected;    /* children, for its progress */
    size_t best_length; /* likewise */
    atomic_uint_fast64_t children;
} pyr_sweep;

/* A state on the way. The rest of its key follows it, and then an image for each lookup. */
typedef struct pyr_visit {
    uint32_t parent;
    pyr_step move; /* from the parent; the number of moves if it has none */
    uint8_t top;   /* of its key */
    uint64_t words[];
} pyr_visit;

static inline size_t pyr_key_words(const pyr_sweep *sweep) {
    return sweep->goal->analysis->codec.words;
}

static inline size_t pyr_visit_bytes(const pyr_sweep *sweep) {
    return sizeof(pyr_visit) + pyr_key_words(sweep) * sizeof(uint64_t) +
           sweep->guide->count * sizeof(pyr_image);
}

static inline pyr_image *pyr_images_of(const pyr_visit *visit, size_t key_words) {
    return (pyr_image *)(visit->words + key_words);
}

static inline bool pyr_is_same_state(const pyr_visit *one, const pyr_visit *other,
                                     size_t key_words) {
    return pyr_record_compare(one->words, other->words, key_words) == 0 && one->top == other->top;
}

/* Tells the hooks how far the sweep has got, if this is thread 0, and asks whether to stop. */
pyr_status pyr_sweep_poll(const pyr_sweep *sweep, size_t thread, pyr_error *error);

typedef struct pyr_brood {
    pyr_sweep *sweep;
    pyr_batch batch;
    pyr_expander expander;
    pyr_slice *states;
    pyr_image *images; /* of the children, by lane and then by lookup */
    uint64_t tried;    /* children that the sweep has not been told of */

    pyr_list parents; /* of visits, which it does not own */
    size_t moves_left;
    bool is_sliced;
    pyr_step last_moves[PYR_LANES];
    /* By lane: the lookups, with those first that are likeliest to stop a child. */
    uint8_t order[PYR_LANES][PYR_MAX_GUIDE_LOOKUPS];

    uint8_t lanes[PYR_LANES]; /* whose children are left */
    size_t count;
} pyr_brood;

/* A brood that `arrives` is for the last move before the goal's table. */
pyr_status pyr_brood_init(pyr_brood *brood, pyr_pool *pool, pyr_sweep *sweep, bool arrives,
                          pyr_error *error);

/* Takes the next 256 visits of a list, or all that are left. They must stay as they are. */
void pyr_brood_take(pyr_brood *brood, const pyr_list *visits, size_t first, size_t moves_left);

/* Appends the children by one move that the guide lets through. The list must have room for as many
 * as there are parents. A child's parent is given as its lane. */
void pyr_brood_make(pyr_list *children, pyr_brood *brood, size_t move);

/* Leaves the lanes whose child by this move passes the filter of the goal's table. */
void pyr_brood_arrive(pyr_brood *brood, size_t move);

#endif
