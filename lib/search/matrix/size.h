/* The size of a layout's matrix, from the group alone. The numbers of values are exact. */
#ifndef PYR_SEARCH_MATRIX_SIZE_H
#define PYR_SEARCH_MATRIX_SIZE_H

#include "search/matrix/locator.h"

typedef struct pyr_matrix_size {
    double rows; /* 0 if the layout gives no matrix */
    double values[PYR_DIGITS];
    bool is_used[PYR_MAX_RENAMINGS]; /* by place in pyr_renamings_list */
    size_t panels;
    double classes;      /* that the cells would be if each were a state */
    double cells;        /* without padding */
    double words;        /* of a plane */
    double widest;       /* the most words in a row */
    double sliced_words; /* that a plane would have if every block had 256 rows */
    double lanes;        /* consecutive rows that have the same passages, as a rule */

    /* The moves, by what they do to the columns. */
    size_t keeping_moves;
    size_t mapping_moves;
    size_t crossing_moves;
    double strips; /* at most so many links does a row have for all the moves that cross */

    /* What making it takes, at most. */
    double lookups;
    double bytes;
    double passing_bytes; /* of those, the ones that are given back once it is made */
    double link_bytes;    /* and those in its pool of links */
    double part_bytes;    /* of those, the ones that a table stores */
} pyr_matrix_size;

/* Whether enough rows share their passages to be worked on side by side. */
static inline bool pyr_can_slice(const pyr_matrix_size *size) {
    return size->lanes >= 16;
}

/* Remembers what it has counted, for the sake of other layouts with the same digits. */
typedef struct pyr_measurer {
    const pyr_problem *problem;
    const pyr_orbit *orbit; /* of the problem's action */
    pyr_map places;
    pyr_list counts;
} pyr_measurer;

pyr_measurer pyr_measurer_of(const pyr_problem *problem, const pyr_orbit *orbit);
void pyr_measurer_clear(pyr_measurer *measurer);

pyr_status pyr_measure_layout(pyr_matrix_size *size, pyr_measurer *measurer,
                              const pyr_layout *layout, pyr_error *error);

#endif
