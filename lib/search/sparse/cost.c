/* What the sparse engine takes. */
#include "search/sparse/sparse.h"

#include <math.h>

#include "search/sparse/buckets.h"
#include "search/sparse/layers.h"

/* These are fitted to the runs under "Forecasts" in docs/speed.md. The first is for each bit of a
 * neighbour in each pass, and the others are for each word of a key. */
static const double WORK_TO_MAKE = 0.07;
static const double WORK_TO_SIEVE = 24;
static const double WORK_TO_READ = 13;
static const double WORK_TO_KEEP = 15;
static const double WORK_TO_SEND = 6;
/* For each bit and each symmetry: of a neighbour in each pass, and of a new key. */
static const double WORK_TO_COMPARE = 0.004;
static const double WORK_TO_COUNT = 0.004;
/* Past so many words of neighbours, the work of sieving each grows as this power of their number.
 */
static const double CACHED_WORDS = 4e6;
static const double CROWDING = 0.16;

/* The most of the memory that the circuit of a new search may take. */
static const double CIRCUIT_SHARE = 0.25;

/* Each thread needs two buffers for the symmetry circuit: one to make neighbours, and one to count
 * the symmetries that keep them. */
static double circuit_bytes(const pyr_engine_setup *setup) {
    return pyr_circuit_bytes(setup->codec, setup->symmetries, 2 * setup->resources.threads);
}

/* Stored work goes on as it began: with its own symmetries, or with every class. */
pyr_status pyr_sparse_prepare(pyr_engine_setup *setup, pyr_analysis *analysis,
                              const pyr_table *stored, pyr_error *error) {
    (void)analysis;
    (void)error;
    if (circuit_bytes(setup) > CIRCUIT_SHARE * (double)setup->resources.memory) {
        setup->symmetries = NULL;
        setup->reduced = false;
    }
    if (stored != NULL && stored->descriptor.symmetries == NULL) {
        pyr_keep_every_class(setup);
    } else if (stored != NULL) {
        setup->symmetries = stored->descriptor.symmetries;
        setup->reduced = true;
    }
    if (setup->reduced)
        setup->reduced_share = pyr_reduced_share(setup->symmetries, setup->extent.depth);
    return PYR_OK;
}

/* The keys that so many classes are expected to take. */
static double keys_for(const pyr_engine_setup *setup, double classes) {
    return setup->reduced ? PYR_MAX(1, classes * setup->reduced_share) : classes;
}

double pyr_sparse_working_memory(const pyr_engine_setup *setup, double neighbours) {
    const pyr_packing packing = pyr_packing_for(setup->codec, neighbours);
    const double bucket = neighbours / (double)((size_t)1 << pyr_bucket_bits(neighbours));
    const double each = 1.5 * pyr_sieve_bytes(packing.words, bucket) + 0.25 * PYR_MIB;
    return PYR_RESERVED_MEMORY + circuit_bytes(setup) + (double)pyr_packing_index_bytes(&packing) +
           (double)setup->resources.threads * each;
}

static double layer_bytes(const pyr_engine_setup *setup, double classes) {
    const double count = keys_for(setup, classes);
    const pyr_packing packing = pyr_packing_for(setup->codec, count);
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
    const double neighbours = keys_for(setup, extent->widest) * moves;
    const double share = pyr_ranks_share(setup->resources.communicator);
    const double kept =
        share * layer_bytes(setup, pyr_sparse_keeps_all(setup) ? extent->all : extent->kept);
    const bool spills = setup->resources.scratch != NULL && kept > pyr_room_for_layers(setup);
    const double in_memory = spills ? PYR_MAX(0, pyr_room_for_layers(setup)) : kept;
    const double fixed = pyr_sparse_working_memory(setup, neighbours) + in_memory;
    const double left = (double)setup->resources.memory - fixed;
    return (pyr_cost){.memory = fixed + pyr_buckets_memory_within(setup, neighbours, threads, left),
                      .scratch = spills ? kept : 0,
                      .table = setup->tabled ? layer_bytes(setup, extent->all) : 0};
}

/* ---- What is likely ---- */

/* The step to one depth. */
typedef struct step {
    double neighbours;
    double passes;
    double fresh; /* keys that are kept or stored */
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
        WORK_TO_READ * keys_for(setup, read) + WORK_TO_KEEP * at->fresh;
    double each_bit = WORK_TO_MAKE * at->passes * at->neighbours;
    if (setup->symmetries != NULL) {
        const double compared = setup->reduced ? at->passes * at->neighbours : 0;
        each_bit +=
            (double)setup->symmetries->count *
            (WORK_TO_COMPARE * compared + WORK_TO_COUNT * keys_for(setup, outlook->layers[depth]));
    }
    const double making = each_bit * (double)codec->shape.end;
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
        const double bytes = layer_bytes(setup, outlook->layers[depth]);
        step at = {.neighbours = keys_for(setup, outlook->layers[depth - 1]) *
                                 (double)setup->codec->problem->move_count,
                   .fresh = kept || setup->tabled ? keys_for(setup, outlook->layers[depth]) : 0};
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
        const double taken = pyr_buckets_memory_for(setup, at.neighbours, threads, at.passes);
        cost->memory = PYR_MAX(cost->memory, fixed + PYR_MIN(arena, taken));
        if (depth > outlook->done)
            expected.work += work_of(&at, setup, outlook, depth);
    }
    return expected;
}
