#include "base/map.h"

#include <string.h>
#include <xxhash.h>

#include "base/error.h"
#include "base/number.h"
#include "base/random.h"

static size_t home_of(const uint64_t *key, size_t words, size_t capacity) {
    uint64_t hash = 0;
    for (size_t i = 0; i < words; i++)
        hash = pyr_scramble(hash + key[i]);
    return hash & (capacity - 1);
}

/* True if the slot is empty or holds the key. */
static bool ends_probe(const uint64_t *slot, const uint64_t *key, size_t words) {
    uint64_t difference = 0;
    for (size_t i = 0; i < words; i++)
        difference |= slot[1 + i] ^ key[i];
    return slot[0] == 0 || difference == 0;
}

static uint64_t *slot_for(const pyr_map *map, const uint64_t *key) {
    size_t index = home_of(key, map->words, map->capacity);
    while (!ends_probe(map->slots + index * (map->words + 1), key, map->words))
        index = (index + 1) & (map->capacity - 1);
    return map->slots + index * (map->words + 1);
}

pyr_name_key pyr_key_of_name(const char *name, size_t length) {
    const XXH128_hash_t hash = XXH3_128bits(name, length);
    return (pyr_name_key){{hash.low64, hash.high64}};
}

/* At most three slots in four are used. */
static uint64_t capacity_for(uint64_t count) {
    return (uint64_t)1 << pyr_bits_for(count + count / 3 + 2);
}

uint64_t pyr_map_bytes(size_t words, uint64_t count) {
    return capacity_for(count) * (words + 1) * sizeof(uint64_t);
}

pyr_status pyr_map_reserve(pyr_map *map, size_t count, pyr_error *error) {
    pyr_map larger = {.words = map->words, .count = map->count, .capacity = capacity_for(count)};
    if (larger.capacity <= map->capacity)
        return PYR_OK;
    const size_t slot_bytes = (map->words + 1) * sizeof *map->slots;
    larger.slots = pyr_pool_take(&larger.pool, larger.capacity, slot_bytes, error);
    if (larger.slots == NULL)
        return PYR_NO_MEMORY;
    for (size_t i = 0; i < map->capacity; i++) {
        const uint64_t *slot = map->slots + i * (map->words + 1);
        if (slot[0] != 0)
            memcpy(slot_for(&larger, slot + 1), slot, slot_bytes);
    }
    pyr_pool_clear(&map->pool);
    *map = larger;
    return PYR_OK;
}

void pyr_map_prefetch(const pyr_map *map, const uint64_t *key) {
    pyr_prefetch(map->slots + home_of(key, map->words, map->capacity) * (map->words + 1));
}

uint64_t pyr_map_get(const pyr_map *map, const uint64_t *key) {
    return map->capacity == 0 ? 0 : slot_for(map, key)[0];
}

pyr_status pyr_map_put(pyr_map *map, const uint64_t *key, uint64_t value, pyr_error *error) {
    PYR_TRY(pyr_map_reserve(map, map->count + 1, error));
    uint64_t *slot = slot_for(map, key);
    if (slot[0] == 0)
        map->count++;
    slot[0] = value;
    memcpy(slot + 1, key, map->words * sizeof *key);
    return PYR_OK;
}

pyr_source pyr_map_source(const pyr_map *map) {
    return pyr_source_on(map->slots, map->capacity * (map->words + 1) * sizeof *map->slots);
}

pyr_status pyr_map_get_stored(uint64_t *value, pyr_list *buffer, const pyr_source *slots,
                              const uint64_t *key, size_t words, pyr_error *error) {
    const size_t slot_bytes = (words + 1) * sizeof *key;
    const size_t capacity = slots->size / slot_bytes;
    size_t index = home_of(key, words, capacity);
    for (size_t probes = 0; probes < capacity; probes++, index = (index + 1) & (capacity - 1)) {
        const uint8_t *bytes = NULL;
        PYR_TRY(pyr_source_view(&bytes, buffer, slots, index * slot_bytes, slot_bytes, error));
        const uint64_t *slot = (const void *)bytes;
        if (ends_probe(slot, key, words)) {
            *value = slot[0];
            return PYR_OK;
        }
    }
    return PYR_FAIL(error, PYR_DAMAGED, "the table is damaged: an index has no empty slot");
}

void pyr_map_clear(pyr_map *map) {
    pyr_pool_clear(&map->pool);
    *map = pyr_map_of(map->words);
}
