/* Describing sequences, for the macros of pyramid.h and for Singmaster's method. */
#ifndef PYR_STUDY_MACROS_H
#define PYR_STUDY_MACROS_H

#include "puzzle/problem.h"

typedef struct pyr_macro_writer {
    pyr_handle *handle;
    const pyr_problem *problem;
    size_t max_depth; /* of a search for a shortest sequence, or PYR_ANY_DEPTH for a quick one */
    /* The same moves with every sticker told apart. NULL until it is needed. */
    pyr_handle *labelled;
    pyr_list turns; /* of the sequence that was described last, as is the next */
    pyr_point perm[PYR_MAX_POINTS];
    pyr_pool pool; /* of the result */
} pyr_macro_writer;

pyr_macro_writer pyr_macro_writer_of(pyr_handle *handle, size_t max_depth);
void pyr_macro_writer_clear(pyr_macro_writer *writer);

/* Plays a sequence, and fills in all but the shortest. */
pyr_status pyr_describe_macro(pyr_macro *macro, pyr_macro_writer *writer, const char *brackets,
                              pyr_error *error);

/* Seeks the shortest sequence that does what the last one did. */
pyr_status pyr_shorten_macro(pyr_shortest *shortest, pyr_macro_writer *writer, pyr_error *error);

/* Seeks a shortest solution. It is no failure if that is too long, or needs too much memory. */
pyr_status pyr_seek_shortest(pyr_shortest *shortest, pyr_macro_writer *writer, pyr_handle *handle,
                             const pyr_colour *position, pyr_error *error);

#endif
