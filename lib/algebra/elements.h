/* Listing a small group, by breadth-first search from the identity. An element is followed by each
 * generator in turn, and a product that is new takes the next number. */
#ifndef PYR_ALGEBRA_ELEMENTS_H
#define PYR_ALGEBRA_ELEMENTS_H

#include "algebra/action.h"
#include "base/map.h"

/* A zeroed list may be cleared. */
typedef struct pyr_elements {
    size_t generator_count;
    pyr_list perms;    /* the identity is first */
    pyr_list products; /* of uint16_t, by element and then by generator */
    pyr_list recipes;  /* of pyr_recipe, by element */
    pyr_map places;    /* a hash of 128 bits of a permutation -> 1 + its number */
} pyr_elements;

/* The product as which an element was first found. */
typedef struct pyr_recipe {
    uint16_t parent;
    uint16_t generator;
} pyr_recipe;

/* Of the action it takes only the degree and the generators. PYR_GAVE_UP if there are more than
 * `most` elements, which is below 2^16. Clear the list even if this fails. */
pyr_status pyr_elements_list(pyr_elements *elements, const pyr_action *action, size_t most,
                             pyr_error *error);
void pyr_elements_clear(pyr_elements *elements);

/* Returns the number of elements if the permutation is not among them. */
size_t pyr_elements_find(const pyr_elements *elements, const pyr_point *perm);

static inline size_t pyr_elements_product(const pyr_elements *elements, size_t element,
                                          size_t generator) {
    return ((const uint16_t *)
                elements->products.items)[element * elements->generator_count + generator];
}

static inline pyr_recipe pyr_elements_recipe(const pyr_elements *elements, size_t element) {
    return ((const pyr_recipe *)elements->recipes.items)[element];
}

#endif
