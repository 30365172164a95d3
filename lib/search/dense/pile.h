/* A pile: packed rows in no particular order, on pages that each lie in memory or in a scratch
 * file. All of a search's piles draw on one pager, which owns that memory and those files. */
#ifndef PYR_SEARCH_DENSE_PILE_H
#define PYR_SEARCH_DENSE_PILE_H

#include <pthread.h>

#include "base/file.h"
#include "search/dense/row.h"

enum {
    PYR_PAGER_FILES = 8, /* since a file system lets only one thread at a time write to a file */
    PYR_DISK_BLOCK_WORDS = 512 /* a write of less would make the system read the rest first */
};

typedef struct pyr_page {
    uint64_t *words; /* NULL while the page is in the file */
    uint32_t used;   /* words */
    uint32_t slot;   /* its place in the file */
    uint64_t least_row;
    uint64_t greatest_row;
    uint64_t checksum; /* while it is in the file */
} pyr_page;

/* A list of pages. */
typedef pyr_list pyr_pile;

static inline pyr_pile pyr_pile_empty(void) {
    return pyr_list_of(sizeof(pyr_page));
}

/* Set the first five members, and then open it. Different piles may be used from different threads.
 * A zeroed pager may be closed. */
typedef struct pyr_pager {
    size_t page_words; /* a multiple of PYR_DISK_BLOCK_WORDS */
    size_t frames;     /* pages that memory has room for */
    size_t allowance;  /* past this many frames in use, a page that can go to the file does */
    const char *folder;
    size_t threads;

    pthread_mutex_t lock;
    uint64_t *memory;
    uint32_t *free_frames;
    size_t frames_in_use;
    pyr_spill files[PYR_PAGER_FILES]; /* each is made when it is first needed */
    size_t slots;
    pyr_list free_slots;
    pyr_pool pool;
} pyr_pager;

pyr_status pyr_pager_open(pyr_pager *pager, pyr_error *error);
void pyr_pager_close(pyr_pager *pager);

bool pyr_pager_is_crowded(pyr_pager *pager);

static inline pyr_page *pyr_last_page(const pyr_pile *pile) {
    return (pyr_page *)pile->items + (pile->count - 1);
}

static inline bool pyr_pile_has_room(const pyr_pager *pager, const pyr_pile *pile, size_t words) {
    return pile->count > 0 && pyr_last_page(pile)->used + words <= pager->page_words;
}

pyr_status pyr_pile_add_page(pyr_pager *pager, pyr_pile *pile, pyr_error *error);

/* Gives room for a row of at most so many words, on a page that stays in memory. The row counts
 * once it is committed. */
static inline pyr_status pyr_pile_reserve(pyr_packed_row **room, pyr_pager *pager, pyr_pile *pile,
                                          size_t words, pyr_error *error) {
    if (!pyr_pile_has_room(pager, pile, words))
        PYR_TRY(pyr_pile_add_page(pager, pile, error));
    *room = (pyr_packed_row *)(pyr_last_page(pile)->words + pyr_last_page(pile)->used);
    return PYR_OK;
}

static inline void pyr_pile_commit(pyr_pile *pile, const pyr_packed_row *row) {
    pyr_page *page = pyr_last_page(pile);
    page->used += (uint32_t)pyr_row_words(row);
    page->least_row = PYR_MIN(page->least_row, row->number);
    page->greatest_row = PYR_MAX(page->greatest_row, row->number);
}

/* Adds a copy of a row. If that starts a page and memory is crowded, the one before goes to the
 * file. */
pyr_status pyr_pile_add(pyr_pager *pager, pyr_pile *pile, const pyr_packed_row *head,
                        const uint64_t *data, pyr_error *error);

/* Moves all the pages of `other` to `pile`. */
pyr_status pyr_pile_absorb(pyr_pile *pile, pyr_pile *other, pyr_error *error);

/* These move every page to memory, or to the file. */
pyr_status pyr_pile_load(pyr_pager *pager, pyr_pile *pile, pyr_error *error);
pyr_status pyr_pile_evict(pyr_pager *pager, pyr_pile *pile, pyr_error *error);

/* Tells the system that one of so many shares of the pile will soon be loaded. */
void pyr_pile_expect(const pyr_pager *pager, const pyr_pile *pile, size_t share, size_t shares);

/* Gives a page's rows and leaves it where it is. `buffer` has room for a page. */
pyr_status pyr_page_view(pyr_row_cursor *rows, uint64_t *buffer, const pyr_pager *pager,
                         const pyr_page *page, pyr_error *error);

/* Gives every page back to the pager, and leaves the pile empty and usable. */
void pyr_pile_release(pyr_pager *pager, pyr_pile *pile);

#endif
