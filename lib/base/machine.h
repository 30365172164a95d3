/* What this process may really use. */
#ifndef PYR_BASE_MACHINE_H
#define PYR_BASE_MACHINE_H

#include "pyramid.h"

enum {
    PYR_MAX_THREADS = 1024
};

/* $OMP_NUM_THREADS, or else the cores left by affinity and control groups. Several processes on one
 * machine each get no more than their share of its cores. */
size_t pyr_machine_threads(size_t processes);

/* Three quarters of the memory left by the machine, control groups and resource limits. */
uint64_t pyr_machine_memory(void);

/* $PYRAMID_MEMORY, or else that memory divided among so many processes. */
pyr_status pyr_usual_memory(uint64_t *memory, size_t processes, pyr_error *error);

typedef struct pyr_disk {
    uint64_t device;
    uint64_t free;
    bool in_memory; /* as on tmpfs, so that what is written there takes memory */
} pyr_disk;

pyr_status pyr_machine_disk(pyr_disk *disk, const char *folder, pyr_error *error);

/* Seconds since some fixed moment. */
double pyr_machine_seconds(void);

/* $TMPDIR, or else /tmp. */
const char *pyr_temporary_folder(void);

#endif
