#include "common/queue.h"

#include <string.h>

#include "common/files.h"

cli_queue cli_queue_of(size_t item_size, uint64_t memory) {
    return (cli_queue){.most_held = PYR_MAX(1, memory / item_size), .held = pyr_list_of(item_size)};
}

static uint64_t offset_in_file(const cli_queue *queue, size_t index) {
    return (index - queue->most_held) * queue->held.size;
}

pyr_status cli_queue_add(cli_queue *queue, const void *item, pyr_error *error) {
    const size_t index = queue->count++;
    if (index < queue->most_held) {
        queue->held.count = index;
        return pyr_list_append(&queue->held, item, 1, error);
    }
    if (queue->rest.folder == NULL)
        PYR_TRY(pyr_spill_in_folder(&queue->rest, cli_temporary_folder(), error));
    return pyr_spill_overwrite(&queue->rest, offset_in_file(queue, index), item, queue->held.size,
                               error);
}

pyr_status cli_queue_get(void *item, const cli_queue *queue, size_t index, pyr_error *error) {
    if (index >= queue->most_held)
        return pyr_spill_read(item, &queue->rest, offset_in_file(queue, index), queue->held.size,
                              error);
    memcpy(item, pyr_list_at(&queue->held, index), queue->held.size);
    return PYR_OK;
}

uint64_t cli_queue_bytes(const cli_queue *queue) {
    return queue->held.count * queue->held.size;
}

void cli_queue_clear(cli_queue *queue) {
    pyr_list_clear(&queue->held);
    pyr_spill_close(&queue->rest);
}
