#include "search/dense/pile.h"

#include <xxhash.h>

#include "base/number.h"
#include "base/parallel.h"

enum {
    STRIPE_PAGES = 32 /* that lie together in one file, and are one thread's task */
};

pyr_status pyr_pager_open(pyr_pager *pager, pyr_error *error) {
    pager->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    pager->free_slots = pyr_list_of(sizeof(uint32_t));
    PYR_TAKE(pager->memory, &pager->pool, pager->frames * pager->page_words, error);
    PYR_TAKE(pager->free_frames, &pager->pool, pager->frames, error);
    for (size_t frame = 0; frame < pager->frames; frame++)
        pager->free_frames[frame] = (uint32_t)frame;
    return PYR_OK;
}

void pyr_pager_close(pyr_pager *pager) {
    for (size_t i = 0; i < PYR_PAGER_FILES; i++)
        pyr_spill_close(&pager->files[i]);
    pyr_list_clear(&pager->free_slots);
    pyr_pool_clear(&pager->pool);
}

bool pyr_pager_is_crowded(pyr_pager *pager) {
    (void)pthread_mutex_lock(&pager->lock);
    const bool crowded = pager->frames_in_use > pager->allowance;
    (void)pthread_mutex_unlock(&pager->lock);
    return crowded;
}

/* ---- Frames of memory, and slots of the file ----
 *
 * The one that was freed last is taken first. So no more memory is touched, and the file grows no
 * longer, than the most that was ever in use. */

static pyr_status take_frame(pyr_pager *pager, pyr_page *page, pyr_error *error) {
    (void)pthread_mutex_lock(&pager->lock);
    if (pager->frames_in_use < pager->frames)
        page->words =
            pager->memory + pager->free_frames[pager->frames_in_use++] * pager->page_words;
    (void)pthread_mutex_unlock(&pager->lock);
    if (page->words == NULL)
        return PYR_FAIL(error, PYR_INTERNAL, "a partition is larger than its proven bound");
    return PYR_OK;
}

static void free_frame(pyr_pager *pager, pyr_page *page) {
    (void)pthread_mutex_lock(&pager->lock);
    pager->free_frames[--pager->frames_in_use] =
        (uint32_t)((size_t)(page->words - pager->memory) / pager->page_words);
    (void)pthread_mutex_unlock(&pager->lock);
    page->words = NULL;
}

static size_t file_number(size_t slot) {
    return slot / STRIPE_PAGES % PYR_PAGER_FILES;
}

/* The list of free slots is given room for all of them, so that freeing one cannot fail. */
static pyr_status add_slot(pyr_pager *pager, pyr_error *error) {
    pyr_spill *file = &pager->files[file_number(pager->slots)];
    if (file->folder == NULL)
        PYR_TRY(pyr_spill_in_folder(file, pager->folder, error));
    PYR_TRY(pyr_list_reserve(&pager->free_slots, pager->slots + 1, error));
    return pyr_list_append(&pager->free_slots, &(uint32_t){(uint32_t)pager->slots++}, 1, error);
}

static pyr_status take_slot(pyr_pager *pager, pyr_page *page, pyr_error *error) {
    (void)pthread_mutex_lock(&pager->lock);
    const pyr_status status = pager->free_slots.count == 0 ? add_slot(pager, error) : PYR_OK;
    if (status == PYR_OK)
        page->slot = *(uint32_t *)pyr_list_at(&pager->free_slots, --pager->free_slots.count);
    (void)pthread_mutex_unlock(&pager->lock);
    return status;
}

static void free_slot(pyr_pager *pager, const pyr_page *page) {
    (void)pthread_mutex_lock(&pager->lock);
    *(uint32_t *)pyr_list_at(&pager->free_slots, pager->free_slots.count++) = page->slot;
    (void)pthread_mutex_unlock(&pager->lock);
}

/* ---- Reading and writing pages ---- */

static const pyr_spill *file_of(const pyr_pager *pager, const pyr_page *page) {
    return &pager->files[file_number(page->slot)];
}

static uint64_t offset_of(const pyr_pager *pager, const pyr_page *page) {
    const uint64_t stripe = page->slot / STRIPE_PAGES / PYR_PAGER_FILES;
    return (stripe * STRIPE_PAGES + page->slot % STRIPE_PAGES) * pager->page_words *
           sizeof *pager->memory;
}

static pyr_status write_page(const pyr_pager *pager, pyr_page *page, pyr_error *error) {
    const size_t words = pyr_divide_up(page->used, PYR_DISK_BLOCK_WORDS) * PYR_DISK_BLOCK_WORDS;
    page->checksum = XXH3_64bits(page->words, page->used * sizeof *page->words);
    const pyr_spill *file = file_of(pager, page);
    const size_t bytes = words * sizeof *page->words;
    PYR_TRY(pyr_spill_overwrite(file, offset_of(pager, page), page->words, bytes, error));
    pyr_file_send(file->file, offset_of(pager, page), bytes);
    return PYR_OK;
}

static pyr_status read_page(uint64_t *words, const pyr_pager *pager, const pyr_page *page,
                            pyr_error *error) {
    const size_t bytes = page->used * sizeof *words;
    PYR_TRY(pyr_spill_read(words, file_of(pager, page), offset_of(pager, page), bytes, error));
    return XXH3_64bits(words, bytes) == page->checksum
               ? PYR_OK
               : pyr_spill_damaged(file_of(pager, page), error);
}

pyr_status pyr_page_view(pyr_row_cursor *rows, uint64_t *buffer, const pyr_pager *pager,
                         const pyr_page *page, pyr_error *error) {
    *rows = pyr_rows_in(page->words != NULL ? page->words : buffer, page->used);
    return page->words != NULL ? PYR_OK : read_page(buffer, pager, page, error);
}

void pyr_pile_expect(const pyr_pager *pager, const pyr_pile *pile, size_t share, size_t shares) {
    const pyr_page *pages = pile->items;
    for (size_t i = pile->count * share / shares; i < pile->count * (share + 1) / shares; i++)
        if (pages[i].words == NULL)
            pyr_file_expect(file_of(pager, &pages[i])->file, offset_of(pager, &pages[i]),
                            pages[i].used * sizeof *pager->memory);
}

/* ---- Adding rows ---- */

pyr_status pyr_pile_add_page(pyr_pager *pager, pyr_pile *pile, pyr_error *error) {
    pyr_page page = {.least_row = UINT64_MAX};
    PYR_TRY(pyr_list_reserve(pile, 1, error));
    PYR_TRY(take_frame(pager, &page, error));
    return pyr_list_append(pile, &page, 1, error);
}

pyr_status pyr_pile_add(pyr_pager *pager, pyr_pile *pile, const pyr_packed_row *head,
                        const uint64_t *data, pyr_error *error) {
    const size_t words = pyr_row_words(head);
    const bool has_room = pyr_pile_has_room(pager, pile, words);
    if (pile->count > 0 && !has_room && pyr_pager_is_crowded(pager)) {
        PYR_TRY(pyr_list_reserve(pile, 1, error));
        PYR_TRY(take_slot(pager, pyr_last_page(pile), error));
        PYR_TRY(write_page(pager, pyr_last_page(pile), error));
        free_frame(pager, pyr_last_page(pile));
    }
    if (!has_room)
        PYR_TRY(pyr_pile_add_page(pager, pile, error));
    pyr_packed_row *row =
        (pyr_packed_row *)(pyr_last_page(pile)->words + pyr_last_page(pile)->used);
    *row = *head;
    memcpy(row + 1, data, (words - PYR_HEAD_WORDS) * sizeof *data);
    pyr_pile_commit(pile, row);
    return PYR_OK;
}

pyr_status pyr_pile_absorb(pyr_pile *pile, pyr_pile *other, pyr_error *error) {
    PYR_TRY(pyr_list_append(pile, other->items, other->count, error));
    other->count = 0;
    return PYR_OK;
}

/* ---- Moving whole piles ----
 *
 * Slots are freed from the last page to the first and taken from the first to the last, so that a
 * pile takes over another's stretch of the file, and is written and read in sequence. */

typedef struct move {
    pyr_pager *pager;
    bool to_memory;
    pyr_list pages; /* of pointers to those that move */
} move;

static pyr_page *moving_page(const move *self, size_t index) {
    return *(pyr_page **)pyr_list_at(&self->pages, index);
}

static pyr_status move_stripe(void *context, size_t thread, size_t task, pyr_error *error) {
    const move *self = context;
    const size_t end = PYR_MIN(self->pages.count, (task + 1) * STRIPE_PAGES);
    (void)thread;
    for (size_t i = task * STRIPE_PAGES; i < end; i++) {
        pyr_page *page = moving_page(self, i);
        PYR_TRY(self->to_memory ? read_page(page->words, self->pager, page, error)
                                : write_page(self->pager, page, error));
    }
    return PYR_OK;
}

static pyr_status move_pages(move *self, pyr_pile *pile, pyr_error *error) {
    pyr_pager *pager = self->pager;
    const bool to_memory = self->to_memory;
    for (size_t i = 0; i < pile->count; i++) {
        pyr_page *page = pyr_list_at(pile, i);
        if ((page->words != NULL) == to_memory)
            continue;
        PYR_TRY(pyr_list_append(&self->pages, &page, 1, error));
        PYR_TRY(to_memory ? take_frame(pager, page, error) : take_slot(pager, page, error));
    }
    const pyr_tasks tasks = {.count = pyr_divide_up(self->pages.count, STRIPE_PAGES),
                             .work = move_stripe,
                             .context = self};
    PYR_TRY(pyr_parallel(&tasks, pager->threads, error));
    for (size_t i = self->pages.count; i-- > 0;) {
        if (to_memory)
            free_slot(pager, moving_page(self, i));
        else
            free_frame(pager, moving_page(self, i));
    }
    return PYR_OK;
}

static pyr_status move_pile(pyr_pager *pager, pyr_pile *pile, bool to_memory, pyr_error *error) {
    move self = {.pager = pager, .to_memory = to_memory, .pages = pyr_list_of(sizeof(pyr_page *))};
    const pyr_status status = move_pages(&self, pile, error);
    pyr_list_clear(&self.pages);
    return status;
}

pyr_status pyr_pile_load(pyr_pager *pager, pyr_pile *pile, pyr_error *error) {
    return move_pile(pager, pile, true, error);
}

pyr_status pyr_pile_evict(pyr_pager *pager, pyr_pile *pile, pyr_error *error) {
    return move_pile(pager, pile, false, error);
}

void pyr_pile_release(pyr_pager *pager, pyr_pile *pile) {
    for (; pile->count > 0; pile->count--) {
        if (pyr_last_page(pile)->words != NULL)
            free_frame(pager, pyr_last_page(pile));
        else
            free_slot(pager, pyr_last_page(pile));
    }
}
