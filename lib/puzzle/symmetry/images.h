/* What a group of symmetries does to one class at a time. A class and its images make up a symmetry
 * class. */
#ifndef PYR_PUZZLE_SYMMETRY_IMAGES_H
#define PYR_PUZZLE_SYMMETRY_IMAGES_H

#include "puzzle/symmetry/symmetries.h"

/* How many of the symmetries keep the colouring's class, the identity included. */
size_t pyr_self_symmetries(const pyr_symmetries *symmetries, const pyr_colour *colouring);

/* Lists, for each class among the images, the first member that gives it. Returns their number. */
size_t pyr_distinct_images(uint16_t *members, const pyr_symmetries *symmetries,
                           const pyr_colour *colouring);

/* Gives the image whose colours come first, sticker by sticker. It must not be `colouring`. */
void pyr_least_image(pyr_colour *least, const pyr_symmetries *symmetries,
                     const pyr_colour *colouring);

/* An estimate of the symmetry classes at a depth, as a share of the classes there. It errs high. */
double pyr_reduced_share(const pyr_symmetries *symmetries, size_t depth);

#endif
