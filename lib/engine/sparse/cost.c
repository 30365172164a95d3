#include "engine/sparse/cost.h"

#include <math.h>

#include "engine/sparse/buckets.h"
#include "engine/sparse/layers.h"

/* These are fitted to the runs that docs/scale.md lists. The first is for each bit of a neighbour
 * in each pass, and the others are for each word of a key. */
static const double WORK_TO_MAKE = 0.07;
static const double WORK_TO_SIEVE = 24;
static const double WORK_TO_READ = 13;
static const double WORK_TO_KEEP = 15;
static const double WORK_TO_SEND = 6;
/* Past so many words of neighbours, the work of sieving each grows as this power of their number.
 */
static const double CACHED_WORDS = 4e6;
static const double CROWDING = 0.16;

double pyr_sparse_working_memory(const pyr_engine_setup *setup, double neighbours) {
    const pyr_packing packing = pyr_packing_for(setup->codec, neighbours);
    const double bucket = neighbours / (double)((size_t)1 << pyr_bucket_bits(neighbours));
    const double each = 1.5 * pyr_sieve_bytes(packing.words, bucket) + 0.25 * PYR_MIB;
    return PYR_RESERVED_MEMORY + (double)pyr_packing_index_bytes(&packing) +
           (double)setup->resources.threads * each;
}

static double layer_bytes(const pyr_codec *codec, double count) {
    const pyr_packing packing = pyr_packing_for(codec, count);
    return pyr_packing_bytes(&packing, count) + (double)pyr_packing_index_bytes(&packing);
}

bool pyr_sparse_keeps_all(const pyr_engine_setup *setup) {
    return setup->tabled && setup->resources.communicator != NULL;
}

pyr_cost pyr_sparse_cost(const pyr_engine_setup *setup) {
    const pyr_codec *codec = setup->codec;
    const pyr_extent *extent = &setup->extent;
    const size_t threads = setup->resources.threads;
    const double moves = (double)codec->problem->move_count;
    const double neighbours = extent->widest * moves;
    const double share = pyr_ranks_share(setup->resources.communicator);
    const double kept =
        share * layer_bytes(codec, pyr_sparse_keeps_all(setup) ? extent->all : extent->kept);
    const bool spills = setup->resources.scratch != NULL && kept > pyr_room_for_layers(setup);
    const double in_memory = spills ? PYR_MAX(0, pyr_room_for_layers(setup)) : kept;
    const double fixed = pyr_sparse_working_memory(setup, neighbours) + in_memory;
    const double left = (double)setup->resources.memory - fixed;
    return (pyr_cost){.memory = fixed + pyr_buckets_memory_within(setup, neighbours, threads, left),
                      .scratch = spills ? kept : 0,
                      .table = setup->tabled ? layer_bytes(codec, extent->all) : 0};
}

/* ---- What is likely ---- */

/* The step to one depth. */
typedef struct step {
    double neighbours;
    double passes;
    double fresh; /* classes that are kept or stored */
} step;

static double work_of(const step *at, const pyr_engine_setup *setup, const pyr_outlook *outlook,
                      size_t depth) {
    const pyr_codec *codec = setup->codec;
    const double share = pyr_ranks_share(setup->resources.communicator);
    const double words = at->neighbours * (double)codec->words;
    const double crowding = pow(PYR_MAX(1, words / CACHED_WORDS), CROWDING);
    double read = pyr_outlook_before(outlook, depth) + at->passes * outlook->layers[depth - 1];
    if (depth > 2 && pyr_problem_one_way_moves(codec->problem) == 0)
        read -= pyr_outlook_before(outlook, depth - 2);
    const double each_word =
        (WORK_TO_SIEVE * crowding + WORK_TO_SEND * (1 - share)) * at->neighbours +
        WORK_TO_READ * read + WORK_TO_KEEP * at->fresh;
    const double making = WORK_TO_MAKE * at->passes * at->neighbours * (double)codec->shape.end;
    return share * (making + (double)codec->words * each_word) / (double)setup->resources.threads;
}

/* Places layers and sizes the buckets as the engine will. */
pyr_expectation pyr_sparse_expect(const pyr_engine_setup *setup, const pyr_outlook *outlook) {
    const size_t threads = setup->resources.threads;
    const double share = pyr_ranks_share(setup->resources.communicator);
    pyr_expectation expected = {.cost.memory = PYR_RESERVED_MEMORY};
    pyr_cost *cost = &expected.cost;
    double resident = 0;
    for (size_t depth = 1; depth < outlook->count; depth++) {
        const bool kept =
            depth + 1 < outlook->count || outlook->keeps_last || pyr_sparse_keeps_all(setup);
        const double bytes = layer_bytes(setup->codec, outlook->layers[depth]);
        step at = {.neighbours =
                       outlook->layers[depth - 1] * (double)setup->codec->problem->move_count,
                   .fresh = kept || setup->tabled ? outlook->layers[depth] : 0};
        const bool spills = setup->resources.scratch != NULL &&
                            resident + share * bytes > pyr_room_for_layers(setup);
        if (kept && spills)
            cost->scratch += share * bytes;
        else if (kept)
            resident += share * bytes;
        if (setup->tabled)
            cost->table += bytes;
        if (depth + 1 < outlook->count)
            expected.checkpoint += bytes;
        const double fixed = pyr_sparse_working_memory(setup, at.neighbours) + resident;
        const double arena = pyr_buckets_memory_within(setup, at.neighbours, threads,
                                                       (double)setup->resources.memory - fixed);
        at.passes = pyr_buckets_passes(setup, at.neighbours, threads, arena);
        cost->memory = PYR_MAX(cost->memory, fixed + arena);
        if (depth > outlook->done)
            expected.work += work_of(&at, setup, outlook, depth);
    }
    return expected;
}
