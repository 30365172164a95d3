/* Items of one size that wait their turn. The first are held in memory, and the rest in a temporary
 * file. */
#ifndef TOOLS_COMMON_QUEUE_H
#define TOOLS_COMMON_QUEUE_H

#include "base/spill.h"

/* A zeroed queue may be cleared. */
typedef struct cli_queue {
    size_t count; /* lowering it takes the latest items back */
    size_t most_held;
    pyr_list held;
    pyr_spill rest;
} cli_queue;

cli_queue cli_queue_of(size_t item_size, uint64_t memory);

pyr_status cli_queue_add(cli_queue *queue, const void *item, pyr_error *error);
pyr_status cli_queue_get(void *item, const cli_queue *queue, size_t index, pyr_error *error);

/* The memory that it takes. */
uint64_t cli_queue_bytes(const cli_queue *queue);

void cli_queue_clear(cli_queue *queue);

#endif
