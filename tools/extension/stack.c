#ifdef __APPLE__
#define _XOPEN_SOURCE 700 /* for ucontext.h */
#define _DARWIN_C_SOURCE
#endif

#include "extension/stack.h"

#include <pthread.h>
#include <stdlib.h>
#include <ucontext.h>

#include "extension/results.h"

enum {
    NEEDED_BYTES = 3 << 19, /* for the library, and for SQLite beneath it */
    SPARE_BYTES = 8 << 20
};

typedef struct extent {
    uintptr_t lowest;
    size_t size; /* 0 if it is not known */
} extent;

static extent stack_of_this_thread(void) {
#ifdef __APPLE__
    const size_t size = pthread_get_stacksize_np(pthread_self());
    return (extent){(uintptr_t)pthread_get_stackaddr_np(pthread_self()) - size, size};
#else
    pthread_attr_t attributes;
    void *lowest = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        (void)pthread_attr_getstack(&attributes, &lowest, &size);
        (void)pthread_attr_destroy(&attributes);
    }
    return (extent){(uintptr_t)lowest, size};
#endif
}

/* A host's coroutine lies outside its thread's stack, and may have any room. */
static bool has_room(void) {
    static _Thread_local extent stack;
    if (stack.size == 0)
        stack = stack_of_this_thread();
    const uintptr_t room = (uintptr_t)__builtin_frame_address(0) - stack.lowest;
    return room >= NEEDED_BYTES && room <= stack.size;
}

/* makecontext cannot pass a pointer, so the task is handed over here. */
static _Thread_local struct handover {
    task *work;
    void *context;
    pyr_error *error;
    pyr_status status;
} handover;

static void run_handed_task(void) {
    handover.status = handover.work(handover.context, handover.error);
}

static pyr_status run_on(void *stack, task *work, void *context, pyr_error *error) {
    ucontext_t caller;
    ucontext_t callee;
    if (getcontext(&callee) != 0)
        return refuse(PYR_LIMIT, "this thread has too little stack", error);
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = SPARE_BYTES};
    callee.uc_link = &caller;
    makecontext(&callee, run_handed_task, 0);
    handover = (struct handover){.work = work, .context = context, .error = error};
    if (swapcontext(&caller, &callee) != 0)
        return refuse(PYR_LIMIT, "this thread has too little stack", error);
    return handover.status;
}

pyr_status run_with_enough_stack(void **spare, task *work, void *context, pyr_error *error) {
    if (has_room())
        return work(context, error);
    if (*spare == NULL)
        *spare = malloc(SPARE_BYTES);
    if (*spare == NULL)
        return refuse(PYR_NO_MEMORY, "out of memory", error);
    return run_on(*spare, work, context, error);
}
