#include "search/engine/outlook.h"

#include <math.h>

#include "base/memory.h"

/* Growth slows from layer to layer. That slowing is taken to fade by this factor in each. */
static const double FADING = 0.7;
static const double LEAST_GROWTH = 1.2;

double pyr_outlook_before(const pyr_outlook *outlook, size_t depth) {
    double classes = 0;
    for (size_t earlier = 0; earlier < depth; earlier++)
        classes += outlook->layers[earlier];
    return classes;
}

/* Suppose that each class of a layer has so many neighbours, which fall anywhere in the orbit. The
 * next layer is then the share 1 - exp(-growth * layer / total) of what is left. This gives the
 * growth that explains a known layer. */
static double growth_to(const pyr_outlook *outlook, size_t depth, double total) {
    const double left = total - pyr_outlook_before(outlook, depth);
    const double share = PYR_MIN(outlook->layers[depth] / left, 0.99);
    return -log1p(-share) * total / outlook->layers[depth - 1];
}

void pyr_outlook_extend(pyr_outlook *outlook, size_t last_depth, double total) {
    const size_t known = outlook->count - 1;
    double left = total - pyr_outlook_before(outlook, outlook->count);
    double growth = known >= 1 && left >= 1 ? growth_to(outlook, known, total) : LEAST_GROWTH;
    double slowing = 1;
    if (known >= 4 && left >= 1)
        slowing = PYR_MIN(1, sqrt(growth / growth_to(outlook, known - 2, total)));
    while (outlook->count <= last_depth && outlook->count < PYR_OUTLOOK_LAYERS && left >= 1) {
        growth = PYR_MAX(LEAST_GROWTH, growth * slowing);
        slowing = pow(slowing, FADING);
        double layer = -left * expm1(-growth * outlook->layers[outlook->count - 1] / total);
        if (layer < 1 || outlook->count + 1 == PYR_OUTLOOK_LAYERS)
            layer = left;
        outlook->layers[outlook->count++] = layer;
        left -= layer;
    }
}
