/* Listing the states of a layer. */
#ifndef PYR_TABLE_LISTING_H
#define PYR_TABLE_LISTING_H

#include "table/keyset.h"

/* Is given one colouring of each class in turn. Setting *more to false ends the listing. */
typedef struct pyr_state_visitor {
    pyr_status (*visit)(void *context, bool *more, const pyr_colour *colouring, pyr_error *error);
    void *context;
} pyr_state_visitor;

/* Decodes each key of a set, in order. */
pyr_status pyr_keyset_list(const pyr_keyset *keys, const pyr_codec *codec,
                           const pyr_state_visitor *visitor, const pyr_hooks *hooks,
                           pyr_error *error);

#endif
