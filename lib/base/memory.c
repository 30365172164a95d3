#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/error.h"

enum {
    CACHE_LINE = 64,
    HUGE_PAGE = 2 << 20
};

struct pyr_block {
    struct pyr_block *older;
    size_t mapped; /* 0 for a block from calloc */
};

static pyr_status out_of_memory(size_t count, size_t size, pyr_error *error) {
    return PYR_FAIL(error, PYR_NO_MEMORY, "out of memory: could not get %.0f more bytes",
                    (double)count * (double)size);
}

static bool wants_mapping(size_t bytes) {
#ifdef __SANITIZE_ADDRESS__
    (void)bytes;
    return false; /* the sanitizer guards only what comes from malloc */
#else
    return bytes >= (size_t)2 * HUGE_PAGE;
#endif
}

static struct pyr_block *map_block(size_t bytes) {
    struct pyr_block *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
    block->mapped = bytes;
#ifdef MADV_HUGEPAGE
    (void)madvise(block, bytes, MADV_HUGEPAGE); /* only a hint */
#endif
    return block;
}

void *pyr_pool_take(pyr_pool *pool, size_t count, size_t size, pyr_error *error) {
    struct pyr_block *block = NULL;
    size_t bytes = 0;
    size_t alignment = CACHE_LINE;
    if (!__builtin_mul_overflow(count, size, &bytes) && bytes < SIZE_MAX / 2) {
        const bool mapped = wants_mapping(bytes);
        alignment = mapped ? HUGE_PAGE : CACHE_LINE;
        bytes += sizeof *block + alignment;
        block = mapped ? map_block(bytes) : calloc(1, bytes);
    }
    if (block == NULL) {
        (void)out_of_memory(count, size, error);
        return NULL;
    }
    block->older = pool->newest;
    pool->newest = block;
    char *start = (char *)(block + 1);
    return start + (alignment - (uintptr_t)start % alignment) % alignment;
}

void pyr_pool_clear(pyr_pool *pool) {
    /* The pool may itself live in one of its blocks. */
    struct pyr_block *block = pool->newest;
    pool->newest = NULL;
    while (block != NULL) {
        struct pyr_block *older = block->older;
        if (block->mapped > 0)
            (void)munmap(block, block->mapped);
        else
            free(block);
        block = older;
    }
}

pyr_status pyr_pool_copy(const char **copy, pyr_pool *pool, const char *text, pyr_error *error) {
    const size_t size = strlen(text) + 1;
    char *buffer = NULL;
    PYR_TAKE(buffer, pool, size, error);
    *copy = memcpy(buffer, text, size);
    return PYR_OK;
}

pyr_status pyr_list_reserve(pyr_list *list, size_t more, pyr_error *error) {
    if (list->items != NULL && more <= list->capacity - list->count)
        return PYR_OK;
    if (more > SIZE_MAX / 4 / list->size - list->count)
        return out_of_memory(more, list->size, error);
    const size_t capacity = PYR_MAX(list->count + more, list->capacity + list->capacity / 2 + 8);
    void *items = realloc(list->items, capacity * list->size);
    if (items == NULL)
        return out_of_memory(capacity, list->size, error);
    list->items = items;
    list->capacity = capacity;
    return PYR_OK;
}

pyr_status pyr_list_append(pyr_list *list, const void *items, size_t count, pyr_error *error) {
    if (count == 0)
        return PYR_OK;
    PYR_TRY(pyr_list_reserve(list, count, error));
    memcpy(pyr_list_at(list, list->count), items, count * list->size);
    list->count += count;
    return PYR_OK;
}

pyr_status pyr_list_insert(pyr_list *list, size_t place, const void *item, pyr_error *error) {
    PYR_TRY(pyr_list_reserve(list, 1, error));
    memmove(pyr_list_at(list, place + 1), pyr_list_at(list, place),
            (list->count - place) * list->size);
    memcpy(pyr_list_at(list, place), item, list->size);
    list->count++;
    return PYR_OK;
}

void pyr_list_clear(pyr_list *list) {
    free(list->items);
    *list = pyr_list_of(list->size);
}

void *pyr_list_keep(const pyr_list *list, pyr_pool *pool, pyr_error *error) {
    void *copy = pyr_pool_take(pool, list->count, list->size, error);
    if (copy != NULL && list->count > 0)
        memcpy(copy, list->items, list->count * list->size);
    return copy;
}
