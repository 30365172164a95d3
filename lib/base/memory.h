/* Every allocation in the library goes through a pool or a list. */
#ifndef PYR_BASE_MEMORY_H
#define PYR_BASE_MEMORY_H

#include "pyramid.h"

#define PYR_COUNT(array) (sizeof(array) / sizeof *(array))
#define PYR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define PYR_MAX(a, b) ((a) > (b) ? (a) : (b))
#define PYR_MIB ((uint64_t)1 << 20)

/* A variable that is declared as `PYR_SCOPED(pyr_pool) pool = {0}` is passed to pyr_pool_clear on
 * every way out of its block. So it must always be fit to clear. The last declared goes first. */
#define PYR_SCOPED(type) __attribute__((cleanup(type##_clear))) type

/* The same for a pointer, as in `PYR_OWNED(pyr_handle) *handle = NULL`. PYR_RELEASED_BY says how
 * such an object is freed, with a function that accepts NULL. */
#define PYR_OWNED(type) __attribute__((cleanup(type##_release))) type
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in brackets */
#define PYR_RELEASED_BY(type, function)                                                            \
    static inline void type##_release(type **object) {                                             \
        (void)function(*object);                                                                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

PYR_RELEASED_BY(pyr_handle, pyr_close)
PYR_RELEASED_BY(pyr_trace, pyr_free)

static inline void pyr_integer_clear(mpz_t *number) {
    mpz_clear(*number);
}

/* Declares one of GMP's integers, which starts as 0 and is cleared in the same way. */
#define PYR_INTEGER(name)                                                                          \
    __attribute__((cleanup(pyr_integer_clear))) mpz_t name;                                        \
    mpz_init(name)

/* Blocks that are freed together. A zeroed pool is empty. */
typedef struct pyr_pool {
    struct pyr_block *newest;
} pyr_pool;

/* Returns count * size zeroed bytes that start on a cache line, or NULL with `error` set.
 * A large block costs memory only as it is touched. */
void *pyr_pool_take(pyr_pool *pool, size_t count, size_t size, pyr_error *error);
void pyr_pool_clear(pyr_pool *pool);

/* Points `pointer` at `count` new elements, or returns from the calling function. */
#define PYR_TAKE(pointer, pool, count, error)                                                      \
    do {                                                                                           \
        (pointer) = pyr_pool_take((pool), (count), sizeof *(pointer), (error));                    \
        if ((pointer) == NULL)                                                                     \
            return PYR_NO_MEMORY;                                                                  \
    } while (0)

pyr_status pyr_pool_copy(const char **copy, pyr_pool *pool, const char *text, pyr_error *error);

/* A growing array of items of `size` bytes. Growing moves the items. */
typedef struct pyr_list {
    void *items;
    size_t size;
    size_t count;
    size_t capacity;
} pyr_list;

static inline pyr_list pyr_list_of(size_t size) {
    return (pyr_list){.size = size};
}

static inline void *pyr_list_at(const pyr_list *list, size_t index) {
    return (char *)list->items + index * list->size;
}

static inline const char *pyr_string_at(const pyr_list *strings, size_t index) {
    return *(const char **)pyr_list_at(strings, index);
}

/* Makes room for `more` items past the last. */
pyr_status pyr_list_reserve(pyr_list *list, size_t more, pyr_error *error);

/* Appends copies of `count` items, which must lie outside the list. */
pyr_status pyr_list_append(pyr_list *list, const void *items, size_t count, pyr_error *error);

/* Puts a copy of one such item before the one at `place`, which may be the list's count. */
pyr_status pyr_list_insert(pyr_list *list, size_t place, const void *item, pyr_error *error);

/* Frees the items and leaves the list empty and usable. */
void pyr_list_clear(pyr_list *list);

/* Returns a copy of a list's items in a pool, or NULL with `error` set. */
void *pyr_list_keep(const pyr_list *list, pyr_pool *pool, pyr_error *error);

/* Points `pointer` at such a copy, or returns from the calling function. */
#define PYR_KEEP(pointer, pool, list, error)                                                       \
    do {                                                                                           \
        (pointer) = pyr_list_keep((list), (pool), (error));                                        \
        if ((pointer) == NULL)                                                                     \
            return PYR_NO_MEMORY;                                                                  \
    } while (0)

/* ---- Prefetching ----
 *
 * Asking the processor for memory ahead of its use.
 *
 * GCC takes a function that only prefetches to have no effect, and drops the calls to it. The empty
 * statement in each of these is an effect that it has to keep. */

static inline void pyr_prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}

/* Into the second level of the cache, for what would crowd the first. */
static inline void pyr_prefetch_far(const void *address) {
    __builtin_prefetch(address, 0, 2);
    __asm__ volatile("");
}

#endif
