/* pyramid-enumerate-mpi: pyramid-enumerate, on several ranks. This is the only code that knows
 * MPI. */
#include <mpi.h>
#include <stdio.h>

#include "common/output.h"
#include "enumerate/command.h"

static int rank_of(size_t rank) {
    return rank == PYR_NOBODY ? MPI_PROC_NULL : (int)rank;
}

static void exchange(size_t to, const void *out, size_t out_bytes, size_t from, void *in,
                     size_t in_bytes) {
    MPI_Sendrecv(out, (int)out_bytes, MPI_BYTE, rank_of(to), 0, in, (int)in_bytes, MPI_BYTE,
                 rank_of(from), 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void sum(uint64_t *values, size_t count) {
    MPI_Allreduce(MPI_IN_PLACE, values, (int)count, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
}

static void broadcast(void *bytes, size_t size) {
    MPI_Bcast(bytes, (int)size, MPI_BYTE, PYR_LEADER, MPI_COMM_WORLD);
}

static pyr_communicator meet(void) {
    int numbers[3] = {0};
    MPI_Comm machine;
    MPI_Comm_rank(MPI_COMM_WORLD, &numbers[0]);
    MPI_Comm_size(MPI_COMM_WORLD, &numbers[1]);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &numbers[2]);
    MPI_Comm_free(&machine);
    return (pyr_communicator){.rank = (size_t)numbers[0],
                              .size = (size_t)numbers[1],
                              .local_ranks = (size_t)numbers[2],
                              .engaged = false,
                              .exchange = exchange,
                              .sum = sum,
                              .broadcast = broadcast};
}

/* The other ranks wait until there is work, so that a mistake in the command is reported once. */
static int take_part(int argc, char **argv, pyr_communicator *communicator) {
    const bool leads = communicator->rank == PYR_LEADER;
    int status = 0;
    (void)cli_start_watching(true); /* a signal must not end a rank while it waits */
    if (leads || pyr_ranks_await(communicator))
        status = enumerate_command(argc, argv, communicator);
    if (status != 0 && communicator->engaged) {
        (void)fprintf(stderr,
                      "rank %zu failed, so the job ends; the same command carries on from the last "
                      "checkpoint\n",
                      communicator->rank);
        MPI_Abort(MPI_COMM_WORLD, status);
    }
    if (leads)
        pyr_ranks_dismiss(communicator);
    return status;
}

static int refuse_library(const pyr_communicator *communicator) {
    pyr_error error;
    if (communicator->rank != PYR_LEADER)
        return 0;
    pyr_error_set(&error,
                  "this MPI library allows no threads in a rank; MPI_THREAD_FUNNELED is needed");
    return cli_finish("pyramid-enumerate-mpi", PYR_BAD_INPUT, &error);
}

/* Only the main thread calls MPI, but others are always started. */
int main(int argc, char **argv) {
    int threading = MPI_THREAD_SINGLE;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    pyr_communicator communicator = meet();
    uint64_t without_threads = threading < MPI_THREAD_FUNNELED;
    sum(&without_threads, 1);
    const int status =
        without_threads == 0 ? take_part(argc, argv, &communicator) : refuse_library(&communicator);
    MPI_Finalize();
    return status;
}
