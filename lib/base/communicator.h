/* A communicator: the processes, or ranks, that work on one run together. This is all that the
 * library knows of MPI. */
#ifndef PYR_BASE_COMMUNICATOR_H
#define PYR_BASE_COMMUNICATOR_H

#include <stdbool.h>

#include "base/error.h"

#define PYR_NOBODY SIZE_MAX

enum {
    PYR_MESSAGE_BYTES = 1 << 18, /* no message or sum is larger */
    PYR_MAX_RANKS = 512
};

/* Rank 0 leads. A failure to communicate ends the whole job, so neither function returns one. */
typedef struct pyr_communicator {
    size_t rank;
    size_t size;
    size_t local_ranks; /* on this machine, this one included */
    bool engaged;       /* the others have been given work, so only ending the job can stop them */
    /* Sends to one rank while it receives from another; either may be PYR_NOBODY. */
    void (*exchange)(size_t to, const void *out, size_t out_bytes, size_t from, void *in,
                     size_t in_bytes);
    /* Every rank calls it, and gets the sums over all of them. */
    void (*sum)(uint64_t *values, size_t count);
} pyr_communicator;

/* What the leader tells the others to do next. */
typedef struct pyr_command {
    enum {
        PYR_DISMISS,
        PYR_BEGIN,
        PYR_GROW,
        PYR_TAKE_LAYER
    } kind;
    /* Of PYR_GROW. */
    bool kept;     /* the layer will be expanded or read */
    bool gathered; /* the leader is to have all of it */
    /* Of PYR_TAKE_LAYER: the sizes of a stored layer. */
    uint64_t index_bytes;
    uint64_t segment_bytes;
    uint64_t classes;
} pyr_command;

/* The leader gives a command, and the others call this to hear it. */
pyr_command pyr_broadcast(pyr_communicator *communicator, pyr_command command);

/* These three accept NULL, for a process that works alone. The first is the most that a rank is
 * expected to own. */
double pyr_ranks_share(const pyr_communicator *communicator);
uint64_t pyr_ranks_total(const pyr_communicator *communicator, uint64_t value);
uint64_t pyr_ranks_least(const pyr_communicator *communicator, uint64_t value);

/* Both ranks call it with the same size, of any length. Does nothing if they are one rank. */
void pyr_ranks_pass(const pyr_communicator *communicator, size_t from, size_t to, void *bytes,
                    size_t size);

#endif
