/* The ranks that work on one run together, through the communicator of pyramid.h.
 *
 * Every function here accepts NULL for the communicator, which stands for a process that works
 * alone. So code that is written for several ranks serves for one as well. */
#ifndef PYR_SEARCH_ENGINE_COMMUNICATOR_H
#define PYR_SEARCH_ENGINE_COMMUNICATOR_H

#include "base/source.h"

enum {
    PYR_MESSAGE_BYTES = 1 << 18 /* long data is cut into messages of this size */
};

static inline size_t pyr_own_rank(const pyr_communicator *communicator) {
    return communicator != NULL ? communicator->rank : PYR_LEADER;
}

static inline size_t pyr_rank_count(const pyr_communicator *communicator) {
    return communicator != NULL ? communicator->size : 1;
}

/* The most of a set of keys that a rank is expected to own. */
double pyr_ranks_share(const pyr_communicator *communicator);

/* ---- What every rank calls ---- */

/* What the leader tells the others to do next. engine/engine.h has a function for most kinds. */
typedef struct pyr_command {
    enum {
        PYR_DISMISS,
        PYR_BEGIN,
        PYR_RESTORE,
        PYR_GROW,
        PYR_POLL,
        PYR_FLUSH,
        PYR_LOOK_UP,
        PYR_PICK
    } kind;
    uint64_t number;
} pyr_command;

/* The leader gives a command, and the others hear it. Any but PYR_DISMISS engages the ranks. */
pyr_command pyr_ranks_command(pyr_communicator *communicator, pyr_command command);

/* Marks the end of a command if its status is PYR_OK, and returns that status. */
pyr_status pyr_ranks_finish(pyr_communicator *communicator, pyr_status status);

/* If the hooks of any rank ask to stop, ends the command with PYR_CANCELLED on all of them. */
pyr_status pyr_ranks_poll(pyr_communicator *communicator, const pyr_hooks *hooks, pyr_error *error);

uint64_t pyr_ranks_total(const pyr_communicator *communicator, uint64_t value);
uint64_t pyr_ranks_least(const pyr_communicator *communicator, uint64_t value);
void pyr_ranks_broadcast(const pyr_communicator *communicator, void *bytes, size_t size);

/* ---- What two ranks call, and what does nothing on any other ---- */

typedef struct pyr_route {
    size_t from;
    size_t to; /* may be the same rank */
} pyr_route;

/* Both give the same size, of any length. */
void pyr_ranks_pass(const pyr_communicator *communicator, pyr_route route, void *bytes,
                    size_t size);

/* Bytes on their way from a source on one rank to a consumer on another. */
typedef struct pyr_stream {
    pyr_route route;
    uint64_t size;            /* which both ranks know */
    const pyr_source *source; /* these two are the sender's */
    uint64_t offset;
    pyr_consumer *consume; /* and these the receiver's */
    void *context;
} pyr_stream;

pyr_status pyr_ranks_stream(const pyr_communicator *communicator, const pyr_stream *stream,
                            pyr_error *error);

#endif
