/* Deciding whether the entries of a turn orbit prove a bound. An entry of d moves covers the ball
 * of bound - d turns around it, and the balls must cover every turning. */
#ifndef PYR_SOLVE_COVERING_COVER_H
#define PYR_SOLVE_COVERING_COVER_H

#include "solve/covering/crossings.h"

enum {
    PYR_LEAST_GLANCE = 10, /* turns */
    PYR_COVER_LANES = PYR_GROUP,
    PYR_MOST_LEFT = 32
};

/* A bound that is at least that many turns more than the first of these entries, found by trying
 * only the states that are further from it. */
size_t pyr_glance_at_entries(const pyr_turnings *turnings, const pyr_entry *entries, size_t count);

/* One orbit of those that are tried together. */
typedef struct pyr_cover_lane {
    bool is_used;
    pyr_list entries;  /* in order of depth, and none past the bound */
    size_t left_count; /* of states that they do not cover, up to PYR_MOST_LEFT */
    pyr_turning left[PYR_MOST_LEFT];
} pyr_cover_lane;

/* For one thread. A zeroed one may be cleared. */
typedef struct pyr_cover {
    const pyr_turnings *turnings;
    const pyr_kernel *kernel;
    pyr_cover_lane lanes[PYR_COVER_LANES];
    pyr_slice *covered; /* a byte for each turning, with a bit for each lane */
    pyr_slice *spare;
    uint16_t arrangements[PYR_TURNS][PYR_EDGE_ARRANGEMENTS]; /* that each turn makes of each */
    pyr_pool pool;
} pyr_cover;

/* Clear the cover even if this fails. */
pyr_status pyr_cover_init(pyr_cover *cover, const pyr_turnings *turnings, const pyr_kernel *kernel,
                          pyr_error *error);
void pyr_cover_clear(pyr_cover *cover);

/* Finds what each lane's entries leave. */
void pyr_cover_lanes(pyr_cover *cover, size_t bound);

#endif
