#include "search/relay.h"

#include <pthread.h>
#include <string.h>

enum {
    PARCEL_BYTES = 1 << 20
};

typedef struct parcel {
    size_t part;
    size_t size;
    uint8_t *bytes;
} parcel;

/* The parcels are a ring. Those from `passed` up to `posted` belong to the courier, and the one at
 * `posted` is being filled. */
struct pyr_relay {
    pyr_part_sink onward;
    parcel *parcels;
    size_t count;
    size_t posted;
    size_t passed;
    bool running;
    pyr_status status;
    pyr_error error;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    pthread_t courier;
    pyr_pool pool;
};

static void *carry(void *context) {
    pyr_relay *self = context;
    (void)pthread_mutex_lock(&self->mutex);
    while (self->running && self->status == PYR_OK) {
        if (self->passed == self->posted) {
            (void)pthread_cond_wait(&self->changed, &self->mutex);
            continue;
        }
        parcel *next = &self->parcels[self->passed % self->count];
        (void)pthread_mutex_unlock(&self->mutex);
        const pyr_status status = self->onward.append(self->onward.context, next->part, next->bytes,
                                                      next->size, &self->error);
        next->size = 0;
        (void)pthread_mutex_lock(&self->mutex);
        self->status = status;
        self->passed++;
        (void)pthread_cond_broadcast(&self->changed);
    }
    (void)pthread_mutex_unlock(&self->mutex);
    return NULL;
}

/* Posts the parcel being filled, if it holds anything, and waits until at most `most` are left. */
static pyr_status post(pyr_relay *self, size_t most, pyr_error *error) {
    (void)pthread_mutex_lock(&self->mutex);
    self->posted += self->status == PYR_OK && self->parcels[self->posted % self->count].size > 0;
    (void)pthread_cond_broadcast(&self->changed);
    while (self->posted - self->passed > most && self->status == PYR_OK)
        (void)pthread_cond_wait(&self->changed, &self->mutex);
    const pyr_status status = self->status;
    (void)pthread_mutex_unlock(&self->mutex);
    if (status != PYR_OK)
        *error = self->error;
    return status;
}

static pyr_status append(void *context, size_t part, const void *bytes, size_t size,
                         pyr_error *error) {
    pyr_relay *self = context;
    for (size_t done = 0; done < size;) {
        parcel *open = &self->parcels[self->posted % self->count];
        if (open->size == PARCEL_BYTES || (open->size > 0 && open->part != part)) {
            PYR_TRY(post(self, self->count - 1, error));
            continue;
        }
        const size_t count = PYR_MIN(size - done, PARCEL_BYTES - open->size);
        memcpy(open->bytes + open->size, (const uint8_t *)bytes + done, count);
        open->part = part;
        open->size += count;
        done += count;
    }
    return PYR_OK;
}

pyr_status pyr_relay_open(pyr_relay **relay, pyr_part_sink onward, uint64_t bytes,
                          pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*relay, &pool, 1, error);
    pyr_relay *self = *relay;
    *self = (pyr_relay){.onward = onward,
                        .count = PYR_MAX(1, bytes / PARCEL_BYTES),
                        .mutex = PTHREAD_MUTEX_INITIALIZER,
                        .changed = PTHREAD_COND_INITIALIZER,
                        .pool = pool};
    uint8_t *room = NULL;
    PYR_TAKE(self->parcels, &self->pool, self->count, error);
    PYR_TAKE(room, &self->pool, self->count * PARCEL_BYTES, error);
    for (size_t i = 0; i < self->count; i++)
        self->parcels[i].bytes = room + i * PARCEL_BYTES;
    self->running = true;
    const int cause = pthread_create(&self->courier, NULL, carry, self);
    if (cause == 0)
        return PYR_OK;
    self->running = false;
    return PYR_FAIL(error, PYR_NO_MEMORY, "cannot start a thread: %s", strerror(cause));
}

pyr_part_sink pyr_relay_sink(pyr_relay *relay) {
    return (pyr_part_sink){append, relay};
}

pyr_status pyr_relay_drain(pyr_relay *relay, pyr_error *error) {
    return relay != NULL ? post(relay, 0, error) : PYR_OK;
}

void pyr_relay_close(pyr_relay *relay) {
    if (relay == NULL)
        return;
    if (relay->running) {
        (void)pthread_mutex_lock(&relay->mutex);
        relay->running = false;
        (void)pthread_cond_broadcast(&relay->changed);
        (void)pthread_mutex_unlock(&relay->mutex);
        (void)pthread_join(relay->courier, NULL);
    }
    (void)pthread_cond_destroy(&relay->changed);
    (void)pthread_mutex_destroy(&relay->mutex);
    pyr_pool_clear(&relay->pool);
}
