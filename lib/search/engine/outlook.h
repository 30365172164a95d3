/* How large a search's layers are expected to be. The first few are known, and the rest are guessed
 * from how those grow. Nothing that must be exact depends on it. */
#ifndef PYR_SEARCH_ENGINE_OUTLOOK_H
#define PYR_SEARCH_ENGINE_OUTLOOK_H

#include "pyramid.h"

enum {
    PYR_OUTLOOK_LAYERS = 256 /* the last stands for all that follow it */
};

typedef struct pyr_outlook {
    double layers[PYR_OUTLOOK_LAYERS];
    size_t count;
    size_t done;     /* the depth that the search starts from */
    bool keeps_last; /* its last layer is kept, and not only counted */
} pyr_outlook;

/* Adds guesses to the known layers, of which there is at least one, until they reach `last_depth`
 * or come to `total` classes. */
void pyr_outlook_extend(pyr_outlook *outlook, size_t last_depth, double total);

/* The classes at depths below this one. */
double pyr_outlook_before(const pyr_outlook *outlook, size_t depth);

#endif
