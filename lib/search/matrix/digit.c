#include "search/matrix/digit.h"

#include "base/number.h"
#include "base/parallel.h"

enum {
    IMAGES_PER_TASK = 512,
    TASKS_PER_THREAD = 8, /* fewer are not worth starting one for */
    MOST_THREADS = 4      /* more would only wait for their turn */
};

pyr_status pyr_digit_init(pyr_digit *digit, const pyr_view *view, size_t size,
                          const pyr_renamings *renamings, pyr_error *error) {
    pyr_point identity[PYR_MAX_POINTS];
    uint32_t number = 0;
    *digit = (pyr_digit){.view = *view,
                         .renamings = renamings,
                         .size = size,
                         .numbers = pyr_map_of(view->words),
                         .transforms = pyr_list_of(sizeof(pyr_transform)),
                         .transform_numbers = pyr_map_of_names()};
    PYR_TAKE(digit->values, &digit->pool, size * view->degree, error);
    PYR_TAKE(digit->onward, &digit->pool, renamings != NULL ? size : 0, error);
    PYR_TRY(pyr_map_reserve(&digit->numbers, size, error));
    pyr_perm_identity(identity, view->degree);
    return pyr_digit_add_transform(&number, digit, identity, error);
}

void pyr_digit_clear(pyr_digit *digit) {
    pyr_map_clear(&digit->numbers);
    pyr_list_clear(&digit->transforms);
    pyr_map_clear(&digit->transform_numbers);
    pyr_pool_clear(&digit->moved_pool);
    pyr_pool_clear(&digit->pool);
}

/* ---- Transforms ---- */

static pyr_status number_transform(uint32_t *number, pyr_digit *digit, const pyr_point *perm,
                                   pyr_error *error) {
    const size_t degree = digit->view.degree;
    const pyr_name_key key = pyr_key_of_name((const char *)perm, degree * sizeof *perm);
    const uint64_t entry = pyr_map_get(&digit->transform_numbers, key.words);
    *number = (uint32_t)(entry != 0 ? entry - 1 : digit->transforms.count);
    if (entry != 0)
        return PYR_OK;
    pyr_point *copy = NULL;
    PYR_TAKE(copy, &digit->pool, degree, error);
    pyr_copy(copy, perm, degree);
    PYR_TRY(pyr_list_append(&digit->transforms, &(pyr_transform){.perm = copy}, 1, error));
    return pyr_map_put(&digit->transform_numbers, key.words, digit->transforms.count, error);
}

pyr_status pyr_digit_add_transform(uint32_t *number, pyr_digit *digit, const pyr_point *perm,
                                   pyr_error *error) {
    const size_t known = digit->transforms.count;
    PYR_TRY(number_transform(number, digit, perm, error));
    if (*number < known)
        return PYR_OK;
    pyr_point inverse[PYR_MAX_POINTS];
    uint32_t other = 0;
    pyr_perm_invert(inverse, perm, digit->view.degree);
    PYR_TRY(number_transform(&other, digit, inverse, error));
    pyr_transform *transforms = digit->transforms.items;
    transforms[*number].inverse = other;
    transforms[other].inverse = *number;
    return PYR_OK;
}

/* ---- Values ---- */

/* Returns the renaming that makes the key. */
static uint32_t make_key(uint64_t *key, const pyr_digit *digit, const pyr_colour *value) {
    if (digit->renamings == NULL) {
        pyr_view_pack(key, &digit->view, value);
        return 0;
    }
    pyr_colour least[PYR_MAX_POINTS];
    const size_t renaming = pyr_least_renaming(digit->renamings, &digit->view, value);
    pyr_view_rename(least, &digit->view, pyr_names_of(digit->renamings, renaming), value);
    pyr_view_pack(key, &digit->view, least);
    return (uint32_t)renaming;
}

static pyr_status miscounted(pyr_error *error) {
    return PYR_FAIL(error, PYR_INTERNAL, "the values of a digit contradict their exact count");
}

/* `found` comes with the renaming that made the key. */
static pyr_status find_key(pyr_found_value *found, pyr_digit *digit, const pyr_colour *value,
                           const uint64_t *key, pyr_error *error) {
    const pyr_renamings *group = digit->renamings;
    const uint64_t entry = pyr_map_get(&digit->numbers, key);
    if (entry != 0) {
        found->number = pyr_entry_number(entry);
        if (group != NULL)
            found->renaming = pyr_compose(group, digit->onward[found->number], found->renaming);
        return PYR_OK;
    }
    if (digit->count == digit->size)
        return miscounted(error);
    uint32_t extra = 0;
    if (group != NULL) {
        digit->onward[digit->count] = group->inverses[found->renaming];
        extra = pyr_renaming_code(group, digit->onward[digit->count], &digit->view.problem->action);
    }
    *found = (pyr_found_value){.number = (uint32_t)digit->count++, .renaming = 0};
    pyr_copy(digit->values + found->number * digit->view.degree, value, digit->view.degree);
    return pyr_map_put(&digit->numbers, key, pyr_entry_of(found->number, extra), error);
}

pyr_status pyr_digit_find(pyr_found_value *found, pyr_digit *digit, const pyr_colour *value,
                          pyr_error *error) {
    uint64_t key[PYR_MAX_VALUE_WORDS];
    found->renaming = make_key(key, digit, value);
    return find_key(found, digit, value, key, error);
}

pyr_status pyr_digit_check(const pyr_digit *digit, pyr_error *error) {
    return digit->count == digit->size ? PYR_OK : miscounted(error);
}

pyr_status pyr_digit_rename_all(pyr_digit *digit, const pyr_renamings *group, size_t count,
                                pyr_error *error) {
    PYR_TAKE(digit->renamed, &digit->pool, count * digit->size, error);
    for (size_t i = 0; i < count * digit->size; i++) {
        pyr_colour value[PYR_MAX_POINTS];
        pyr_found_value found = {.number = (uint32_t)i};
        if (i >= digit->size) {
            pyr_view_rename(value, &digit->view, pyr_names_of(group, i / digit->size),
                            pyr_value_at(digit, i % digit->size));
            PYR_TRY(pyr_digit_find(&found, digit, value, error));
        }
        digit->renamed[i] = found.number;
    }
    return PYR_OK;
}

/* ---- Closing ----
 *
 * A wave is the values that the last one found. Their images are cut into tasks, whose keys are
 * made on any thread and are then numbered in order. Of a transform and its inverse only one is
 * tried. */

typedef struct image {
    uint32_t from;
    uint32_t transform;
    uint32_t renaming;
} image;

typedef struct closer {
    pyr_digit *digit;
    pyr_map slots;  /* a copy for prefetching; the map has its full size from the start */
    pyr_list tried; /* of the transforms' numbers */
    size_t wave_images;
    /* A task's worth for each thread. */
    image *images;
    pyr_colour *values;
    uint64_t *keys;
    pyr_pool pool;
} closer;

static void closer_clear(closer *self) {
    pyr_list_clear(&self->tried);
    pyr_pool_clear(&self->pool);
}

static size_t images_in_task(const closer *self, size_t task) {
    return PYR_MIN(IMAGES_PER_TASK, self->wave_images - task * IMAGES_PER_TASK);
}

static pyr_status make_images(void *context, size_t thread, size_t task, pyr_error *error) {
    const closer *self = context;
    const pyr_digit *digit = self->digit;
    const uint32_t *tried = self->tried.items;
    size_t from = digit->closed + task * IMAGES_PER_TASK / self->tried.count;
    size_t next = task * IMAGES_PER_TASK % self->tried.count;
    (void)error;
    for (size_t i = 0; i < images_in_task(self, task); i++) {
        const size_t place = thread * IMAGES_PER_TASK + i;
        pyr_colour *value = self->values + place * digit->view.degree;
        uint64_t *key = self->keys + place * digit->view.words;
        pyr_pull(value, pyr_value_at(digit, from), pyr_transform_at(digit, tried[next])->perm,
                 digit->view.degree);
        self->images[place] = (image){.from = (uint32_t)from,
                                      .transform = tried[next],
                                      .renaming = make_key(key, digit, value)};
        pyr_map_prefetch(&self->slots, key);
        if (++next == self->tried.count) {
            next = 0;
            from++;
        }
    }
    return PYR_OK;
}

static pyr_status number_images(void *context, size_t thread, size_t task, pyr_error *error) {
    const closer *self = context;
    pyr_digit *digit = self->digit;
    for (size_t i = 0; i < images_in_task(self, task); i++) {
        const size_t place = thread * IMAGES_PER_TASK + i;
        const image *made = &self->images[place];
        pyr_found_value found = {.renaming = made->renaming};
        PYR_TRY(find_key(&found, digit, self->values + place * digit->view.degree,
                         self->keys + place * digit->view.words, error));
        const size_t there = made->transform * digit->size + made->from;
        const size_t back =
            pyr_transform_at(digit, made->transform)->inverse * digit->size + found.number;
        digit->moved[there] = found.number;
        digit->moved[back] = made->from;
        if (digit->renamings != NULL) {
            digit->renamed_by[there] = (uint16_t)found.renaming;
            digit->renamed_by[back] = digit->renamings->inverses[found.renaming];
        }
    }
    return PYR_OK;
}

static pyr_status make_tables(pyr_digit *digit, pyr_error *error) {
    const size_t entries = digit->transforms.count * digit->size;
    PYR_TAKE(digit->moved, &digit->moved_pool, entries, error);
    PYR_TAKE(digit->renamed_by, &digit->moved_pool, digit->renamings != NULL ? entries : 0, error);
    for (size_t value = 0; value < digit->size; value++)
        digit->moved[value] = (uint32_t)value;
    return PYR_OK;
}

pyr_status pyr_digit_close(pyr_digit *digit, const pyr_resources *resources, pyr_error *error) {
    const size_t most_threads = PYR_MIN(resources->threads, MOST_THREADS);
    const size_t room = most_threads * IMAGES_PER_TASK;
    PYR_SCOPED(closer) self = {
        .digit = digit, .slots = digit->numbers, .tried = pyr_list_of(sizeof(uint32_t))};
    if (digit->moved == NULL)
        PYR_TRY(make_tables(digit, error));
    for (uint32_t transform = 1; transform < digit->transforms.count; transform++)
        if (transform <= pyr_transform_at(digit, transform)->inverse)
            PYR_TRY(pyr_list_append(&self.tried, &transform, 1, error));
    PYR_TAKE(self.images, &self.pool, room, error);
    PYR_TAKE(self.values, &self.pool, room * digit->view.degree, error);
    PYR_TAKE(self.keys, &self.pool, room * digit->view.words, error);
    while (digit->closed < digit->count) {
        const size_t end = digit->count;
        self.wave_images = (end - digit->closed) * self.tried.count;
        const pyr_tasks tasks = {.count = pyr_divide_up(self.wave_images, IMAGES_PER_TASK),
                                 .work = make_images,
                                 .commit = number_images,
                                 .context = &self,
                                 .hooks = &resources->hooks};
        PYR_TRY(
            pyr_parallel(&tasks, PYR_MIN(most_threads, 1 + tasks.count / TASKS_PER_THREAD), error));
        digit->closed = end;
    }
    return PYR_OK;
}
