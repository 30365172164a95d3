/* Numbering the values of one digit by breadth-first search, and tabulating what moves do to them.
 * The numbering does not depend on the threads. */
#ifndef PYR_SEARCH_MATRIX_DIGIT_H
#define PYR_SEARCH_MATRIX_DIGIT_H

#include "base/resources.h"
#include "search/matrix/locator.h"

/* A transform is a permutation of a digit's points. Transform 0 does nothing. */
typedef struct pyr_transform {
    uint32_t inverse;
    const pyr_point *perm;
} pyr_transform;

/* A zeroed digit may be cleared. */
typedef struct pyr_digit {
    pyr_view view;
    const pyr_renamings *renamings; /* NULL unless a value stands for all its renamings */
    size_t size;                    /* the number of values, which is known beforehand */
    size_t count;                   /* that have been found */
    size_t closed;                  /* of those, the ones whose images have been found */
    pyr_colour *values;
    pyr_map numbers;  /* as in locator.h */
    uint16_t *onward; /* by value: the renaming in its entry */
    pyr_list transforms;
    pyr_map transform_numbers;
    uint32_t *transform_of; /* by move; if the digit is carried, by link of the base */
    /* By transform and then value: its image, and the renaming that takes the image to the value
     * that stands for it. These are dropped once other tables have been made from them. */
    uint32_t *moved;
    uint16_t *renamed_by;
    pyr_pool moved_pool;
    uint32_t *renamed; /* by renaming and then value; not for the lead digit */
    pyr_pool pool;
} pyr_digit;

/* Clear the digit even if this fails. */
pyr_status pyr_digit_init(pyr_digit *digit, const pyr_view *view, size_t size,
                          const pyr_renamings *renamings, pyr_error *error);
void pyr_digit_clear(pyr_digit *digit);

static inline const pyr_colour *pyr_value_at(const pyr_digit *digit, size_t number) {
    return digit->values + number * digit->view.degree;
}

static inline const pyr_transform *pyr_transform_at(const pyr_digit *digit, size_t number) {
    return pyr_list_at(&digit->transforms, number);
}

/* Gives a transform's number, and adds it and its inverse if they are new. All must be added before
 * the digit is first closed. */
pyr_status pyr_digit_add_transform(uint32_t *number, pyr_digit *digit, const pyr_point *perm,
                                   pyr_error *error);

typedef struct pyr_found_value {
    uint32_t number;
    uint32_t renaming; /* that takes it to the value of that number */
} pyr_found_value;

/* Adds the value if it is new. */
pyr_status pyr_digit_find(pyr_found_value *found, pyr_digit *digit, const pyr_colour *value,
                          pyr_error *error);

/* Adds all that the transforms make of the values so far, and fills in `moved`. */
pyr_status pyr_digit_close(pyr_digit *digit, const pyr_resources *resources, pyr_error *error);

/* PYR_INTERNAL unless all the values have been found. */
pyr_status pyr_digit_check(const pyr_digit *digit, pyr_error *error);

/* Fills in `renamed`, for the first so many of a group. */
pyr_status pyr_digit_rename_all(pyr_digit *digit, const pyr_renamings *group, size_t count,
                                pyr_error *error);

#endif
