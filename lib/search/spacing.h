/* How long to work between checkpoint files, going by what the last ones cost. */
#ifndef PYR_SEARCH_SPACING_H
#define PYR_SEARCH_SPACING_H

#include "pyramid.h"

typedef struct pyr_spacing {
    double overhead; /* seconds, whatever the size */
    double bytes_per_second;
} pyr_spacing;

/* A guess, for before any has been written. */
pyr_spacing pyr_spacing_default(void);

void pyr_spacing_learn(pyr_spacing *spacing, double bytes, double seconds);

/* In seconds, before a file of this size. */
double pyr_spacing_interval(const pyr_spacing *spacing, double bytes);

#endif
