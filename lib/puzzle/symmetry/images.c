#include "puzzle/symmetry/images.h"

enum {
    WALKS = 128,
    LONGEST_WALK = 40
};

static const double MARGIN = 1.1;

/* Reads the colouring that stands for an image's class a sticker at a time, since the first few
 * settle most comparisons. */
typedef struct image_reader {
    const pyr_relabelling *symmetry;
    const pyr_colour *colouring;
    uint8_t names[PYR_MAX_RENAMED]; /* by colour: 1 + its name, or 0 until it appears */
    uint8_t named;
} image_reader;

/* The stickers must be asked for in order. */
static inline pyr_colour read_sticker(image_reader *self, size_t sticker, bool renaming) {
    const pyr_colour colour = self->colouring[self->symmetry->stickers[sticker]];
    if (!renaming)
        return self->symmetry->colours[colour];
    if (self->names[colour] == 0)
        self->names[colour] = ++self->named;
    return (pyr_colour)(self->names[colour] - 1);
}

/* Compares an image with a colouring that stands for its class, as strcmp does. */
static int compare_image(const pyr_relabelling *symmetry, const pyr_colour *colouring,
                         const pyr_colour *other) {
    const pyr_problem *problem = symmetry->to;
    image_reader reader = {.symmetry = symmetry, .colouring = colouring};
    for (size_t sticker = 0; sticker < problem->stickers; sticker++) {
        const pyr_colour colour = read_sticker(&reader, sticker, problem->action.renaming);
        if (colour != other[sticker])
            return colour - other[sticker];
    }
    return 0;
}

size_t pyr_self_symmetries(const pyr_symmetries *symmetries, const pyr_colour *colouring) {
    pyr_colour own[PYR_MAX_POINTS];
    size_t count = 1;
    pyr_relabel(own, &symmetries->members[0], colouring);
    for (size_t member = 1; member < symmetries->count; member++)
        count += compare_image(&symmetries->members[member], colouring, own) == 0;
    return count;
}

size_t pyr_distinct_images(uint16_t *members, const pyr_symmetries *symmetries,
                           const pyr_colour *colouring) {
    const size_t count = symmetries->count / pyr_self_symmetries(symmetries, colouring);
    pyr_perm_identity(members, count);
    if (count == symmetries->count)
        return count;
    for (size_t member = 1, found = 1; found < count && member < symmetries->count; member++) {
        pyr_colour image[PYR_MAX_POINTS];
        size_t earlier = 0;
        pyr_relabel(image, &symmetries->members[member], colouring);
        while (earlier < found &&
               compare_image(&symmetries->members[members[earlier]], colouring, image) != 0)
            earlier++;
        if (earlier == found)
            members[found++] = (uint16_t)member;
    }
    return count;
}

void pyr_least_image(pyr_colour *least, const pyr_symmetries *symmetries,
                     const pyr_colour *colouring) {
    pyr_relabel(least, &symmetries->members[0], colouring);
    for (size_t member = 1; member < symmetries->count; member++)
        if (compare_image(&symmetries->members[member], colouring, least) < 0)
            pyr_relabel(least, &symmetries->members[member], colouring);
}

/* By Burnside's lemma the share is the mean of self-symmetries / symmetries. Random walks end
 * nearer the target than their length, where self-symmetric classes are more common. */
double pyr_reduced_share(const pyr_symmetries *symmetries, size_t depth) {
    pyr_random random = pyr_random_stream(0, 0);
    size_t sum = 0;
    for (size_t walk = 0; walk < WALKS; walk++) {
        pyr_colour end[PYR_MAX_POINTS];
        pyr_problem_random_walk(end, symmetries->problem, PYR_MIN(depth, LONGEST_WALK), &random);
        sum += pyr_self_symmetries(symmetries, end);
    }
    return PYR_MIN(1, MARGIN * (double)sum / (double)(WALKS * symmetries->count));
}
