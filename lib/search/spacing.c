#include "search/spacing.h"

#include "base/memory.h"

/* A file is written when this many times its cost has gone by, and more sparingly while little work
 * is at stake. */
static const double USUAL_RATIO = 20;
static const double SPARING_RATIO = 100;
static const double SMALL_STAKE = 60; /* seconds */

/* The time of a smaller file says nothing of the disk's speed. */
static const double LARGE_FILE = 2e8;

pyr_spacing pyr_spacing_default(void) {
    return (pyr_spacing){.overhead = 0.02, .bytes_per_second = 6e8};
}

void pyr_spacing_learn(pyr_spacing *spacing, double bytes, double seconds) {
    if (bytes < LARGE_FILE)
        spacing->overhead = seconds;
    else if (seconds > 0)
        spacing->bytes_per_second = bytes / PYR_MAX(seconds - spacing->overhead, seconds / 2);
}

double pyr_spacing_interval(const pyr_spacing *spacing, double bytes) {
    const double cost = spacing->overhead + bytes / spacing->bytes_per_second;
    return PYR_MAX(USUAL_RATIO * cost, PYR_MIN(SPARING_RATIO * cost, SMALL_STAKE));
}
