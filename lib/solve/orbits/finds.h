/* What the matches of one sweep give: a better solution, and openings. Its tasks share this. */
#ifndef PYR_SOLVE_ORBITS_FINDS_H
#define PYR_SOLVE_ORBITS_FINDS_H

#include <pthread.h>
#include <stdatomic.h>

#include "solve/orbits/meeting.h"

typedef struct pyr_finds {
    const pyr_meeting *given;
    size_t length;         /* of the solutions whose openings are found */
    size_t opening_length; /* 0 if none are wanted */
    pthread_mutex_t lock;  /* of the next two, and of changes to the two after */
    pyr_best *best;
    pyr_list openings; /* each as a number, with its first step in the highest digit */
    /* The length of the best solution in the high half, and 1 + the task that found it in the low.
     * Only a lower rank replaces it, so the winner is the same however the tasks overlap. */
    atomic_uint_fast64_t best_rank;
    atomic_uint_fast64_t first_opening;
} pyr_finds;

void pyr_finds_init(pyr_finds *self, pyr_best *best, const pyr_meeting *meeting);
void pyr_finds_clear(pyr_finds *self);

/* Finds out whether turns join a member of the position's side to one of the table. */
pyr_status pyr_finds_examine(pyr_finds *self, size_t task, pyr_side_member near,
                             pyr_side_member far, pyr_error *error);

/* Whether a task, which is a bundle by its number, can no longer add anything that is wanted. */
bool pyr_finds_can_skip(const pyr_finds *self, size_t task);

/* 0 if no solution is known. */
size_t pyr_finds_best_length(const pyr_finds *self);

/* As pyr_meeting_run gives them. */
pyr_status pyr_finds_list_openings(pyr_list *openings, const pyr_finds *self, pyr_error *error);

#endif
