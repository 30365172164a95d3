/* JSON as a tree, in which each value knows its place so that a fault can be given its line.
 * SQLite's parser cannot say where a fault is. */
#ifndef PYR_BASE_JSON_H
#define PYR_BASE_JSON_H

#include "base/input.h"

enum {
    PYR_MAX_JSON_NESTING = 32
};

typedef enum pyr_json_kind {
    PYR_JSON_OBJECT,
    PYR_JSON_ARRAY,
    PYR_JSON_STRING,
    PYR_JSON_NATURAL, /* digits alone */
    PYR_JSON_OTHER
} pyr_json_kind;

/* Values lie in the order of the text, so a container's first item follows it. */
typedef struct pyr_json {
    pyr_json_kind kind;
    const char *place;
    const char *key; /* of a member */
    const char *string;
    uint64_t number; /* saturated; or how many items */
    size_t extent;   /* values from this one to its next sibling */
} pyr_json;

/* Reads all that is left at the cursor into `values`, a list of pyr_json. */
pyr_status pyr_json_read(pyr_list *values, pyr_pool *pool, pyr_cursor *cursor, pyr_error *error);

/* NULL if there is no such member, or `object` is not an object. */
const pyr_json *pyr_json_member(const pyr_json *object, const char *key);

#define PYR_EACH_ITEM(item, container)                                                             \
    for (const pyr_json *(item) = (container) + 1; (item) < (container) + (container)->extent;     \
         (item) += (item)->extent)

#endif
