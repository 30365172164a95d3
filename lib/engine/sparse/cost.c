#include "engine/sparse/cost.h"

#include "engine/sparse/buckets.h"
#include "engine/sparse/layers.h"

static const double WORK_PER_NEIGHBOUR = 20;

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
    const double best = fixed + pyr_buckets_best_memory(setup, neighbours, threads);
    const double least = fixed + pyr_buckets_least_memory(setup, neighbours, threads);
    return (pyr_cost){.memory = PYR_MAX(least, PYR_MIN(best, (double)setup->resources.memory)),
                      .scratch = spills ? kept : 0,
                      .table = setup->tabled ? layer_bytes(codec, extent->all) : 0,
                      .work = WORK_PER_NEIGHBOUR * share * moves *
                              PYR_MAX(extent->kept, extent->widest) / (double)threads};
}
