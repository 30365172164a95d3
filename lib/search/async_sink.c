#include "search/async_sink.h"

#include <pthread.h>

enum {
    MESSAGE_BYTES = 1 << 20
};

typedef struct message {
    size_t part;
    size_t size;
    uint8_t *bytes;
} message;

/* The messages are a ring. Those from `passed` up to `posted` belong to the thread, and the one at
 * `posted` is being filled. */
struct pyr_async_sink {
    pyr_part_sink onward;
    message *messages;
    size_t count;
    size_t posted;
    size_t passed;
    bool running;
    pyr_status status;
    pyr_error error;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    pthread_t thread;
    pyr_pool pool;
};

static void *pass_messages_on(void *context) {
    pyr_async_sink *self = context;
    (void)pthread_mutex_lock(&self->mutex);
    while (self->running && self->status == PYR_OK) {
        if (self->passed == self->posted) {
            (void)pthread_cond_wait(&self->changed, &self->mutex);
            continue;
        }
        message *next = &self->messages[self->passed % self->count];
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

/* Posts the message being filled, if it holds anything, and waits until at most `most` are left. */
static pyr_status post(pyr_async_sink *self, size_t most, pyr_error *error) {
    (void)pthread_mutex_lock(&self->mutex);
    if (self->status == PYR_OK && self->messages[self->posted % self->count].size > 0)
        self->posted++;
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
    pyr_async_sink *self = context;
    for (size_t done = 0; done < size;) {
        message *open = &self->messages[self->posted % self->count];
        if (open->size == MESSAGE_BYTES || (open->size > 0 && open->part != part)) {
            PYR_TRY(post(self, self->count - 1, error));
            continue;
        }
        const size_t count = PYR_MIN(size - done, MESSAGE_BYTES - open->size);
        memcpy(open->bytes + open->size, (const uint8_t *)bytes + done, count);
        open->part = part;
        open->size += count;
        done += count;
    }
    return PYR_OK;
}

pyr_status pyr_async_sink_open(pyr_async_sink **async_sink, pyr_part_sink onward, uint64_t bytes,
                               pyr_error *error) {
    pyr_pool pool = {0};
    PYR_TAKE(*async_sink, &pool, 1, error);
    pyr_async_sink *self = *async_sink;
    *self = (pyr_async_sink){.onward = onward,
                             .count = PYR_MAX(1, bytes / MESSAGE_BYTES),
                             .mutex = PTHREAD_MUTEX_INITIALIZER,
                             .changed = PTHREAD_COND_INITIALIZER,
                             .pool = pool};
    uint8_t *buffer = NULL;
    PYR_TAKE(self->messages, &self->pool, self->count, error);
    PYR_TAKE(buffer, &self->pool, self->count * MESSAGE_BYTES, error);
    for (size_t i = 0; i < self->count; i++)
        self->messages[i].bytes = buffer + i * MESSAGE_BYTES;
    self->running = true;
    const int cause = pthread_create(&self->thread, NULL, pass_messages_on, self);
    if (cause == 0)
        return PYR_OK;
    self->running = false;
    return PYR_FAIL(error, PYR_NO_MEMORY, "cannot start a thread: %s", strerror(cause));
}

pyr_part_sink pyr_async_sink_input(pyr_async_sink *async_sink) {
    return (pyr_part_sink){.append = append, .context = async_sink};
}

pyr_status pyr_async_sink_drain(pyr_async_sink *async_sink, pyr_error *error) {
    return async_sink != NULL ? post(async_sink, 0, error) : PYR_OK;
}

void pyr_async_sink_close(pyr_async_sink *async_sink) {
    if (async_sink == NULL)
        return;
    if (async_sink->running) {
        (void)pthread_mutex_lock(&async_sink->mutex);
        async_sink->running = false;
        (void)pthread_cond_broadcast(&async_sink->changed);
        (void)pthread_mutex_unlock(&async_sink->mutex);
        (void)pthread_join(async_sink->thread, NULL);
    }
    (void)pthread_cond_destroy(&async_sink->changed);
    (void)pthread_mutex_destroy(&async_sink->mutex);
    pyr_pool_clear(&async_sink->pool);
}
