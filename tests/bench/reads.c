/* reads THREADS BYTES: prints how many independent random reads of that much memory these threads
 * make in a second, each fetched well ahead. It is the yardstick for the solver's probes. */
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/parallel.h"
#include "base/random.h"

enum {
    READS = 1 << 27, /* by each thread */
    AHEAD = 64
};

typedef struct trial {
    uint64_t *words;
    uint64_t mask;
    atomic_uint_fast64_t sum;
} trial;

static pyr_status read_at_random(void *context, size_t thread, size_t task, pyr_error *error) {
    trial *self = context;
    uint64_t places[AHEAD] = {0};
    uint64_t sum = 0;
    (void)thread;
    (void)error;
    for (uint64_t i = task * READS; i < (task + 1) * READS; i++) {
        sum += self->words[places[i % AHEAD]];
        places[i % AHEAD] = pyr_scramble(i) & self->mask;
        __builtin_prefetch(&self->words[places[i % AHEAD]], 0, 2);
    }
    atomic_fetch_add(&self->sum, sum);
    return PYR_OK;
}

static pyr_status run(pyr_pool *pool, char **argv, pyr_error *error) {
    uint64_t threads = 0;
    uint64_t bytes = 0;
    PYR_TRY(pyr_parse_number(&threads, argv[1], 1, PYR_MAX_THREADS, error));
    PYR_TRY(pyr_parse_size(&bytes, argv[2], error));
    trial self = {.words = NULL,
                  .mask = ((uint64_t)1 << pyr_bits_for(bytes / sizeof *self.words)) - 1};
    PYR_TAKE(self.words, pool, self.mask + 1, error);
    memset(self.words, 1, (self.mask + 1) * sizeof *self.words);
    const double began = pyr_machine_seconds();
    PYR_TRY(pyr_parallel(&(pyr_tasks){.count = threads, .work = read_at_random, .context = &self},
                         threads, error));
    printf("%.0f\n", (double)(threads * READS) / (pyr_machine_seconds() - began));
    return PYR_OK;
}

int main(int argc, char **argv) {
    pyr_pool pool = {0};
    pyr_error error = {.message = "usage: reads THREADS BYTES"};
    const bool done = argc == 3 && run(&pool, argv, &error) == PYR_OK;
    pyr_pool_clear(&pool);
    return done ? 0 : fprintf(stderr, "%s\n", error.message) != 0;
}
