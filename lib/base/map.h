/* A hash map from keys of a fixed number of words to nonzero words.
 *
 * The slots are one flat array, which can be stored as it is and searched where it lies: a slot
 * is a value followed by its key, value 0 marks an empty slot, and probing is linear. */
#ifndef PYR_BASE_MAP_H
#define PYR_BASE_MAP_H

#include "base/source.h"

typedef struct pyr_map {
    size_t words; /* in a key */
    size_t count;
    size_t capacity; /* slots; a power of two, or 0 */
    uint64_t *slots;
    pyr_pool pool;
} pyr_map;

static inline pyr_map pyr_map_of(size_t words) {
    return (pyr_map){.words = words};
}

/* A key that stands for a name. It is a hash, but of 128 bits. */
typedef struct pyr_name_key {
    uint64_t words[2];
} pyr_name_key;

pyr_name_key pyr_key_of_name(const char *name, size_t length);

static inline pyr_map pyr_map_of_names(void) {
    return pyr_map_of(2);
}

/* The bytes of a map that has room for `count` keys. */
uint64_t pyr_map_bytes(size_t words, uint64_t count);

/* Makes room for `count` keys in all. */
pyr_status pyr_map_reserve(pyr_map *map, size_t count, pyr_error *error);

/* Starts to fetch the key's slot into the cache. The map must have room. */
void pyr_map_prefetch(const pyr_map *map, const uint64_t *key);

/* Returns 0 for a key that is absent. */
uint64_t pyr_map_get(const pyr_map *map, const uint64_t *key);

/* Sets or replaces a key's value. */
pyr_status pyr_map_put(pyr_map *map, const uint64_t *key, uint64_t value, pyr_error *error);

pyr_source pyr_map_source(const pyr_map *map);

/* pyr_map_get, on slots that have been stored. `buffer` is a list of bytes to read into. */
pyr_status pyr_map_get_stored(uint64_t *value, pyr_list *buffer, const pyr_source *slots,
                              const uint64_t *key, size_t words, pyr_error *error);

/* Frees the slots and leaves the map empty and usable. */
void pyr_map_clear(pyr_map *map);

#endif
