/* Lists of paths, each with the permutation that it makes. */
#ifndef PYR_PUZZLE_PATHS_H
#define PYR_PUZZLE_PATHS_H

#include "puzzle/problem.h"

typedef struct pyr_path {
    size_t first; /* among the list's steps */
    size_t length;
    pyr_point perm[];
} pyr_path;

typedef struct pyr_paths {
    size_t degree;
    pyr_list entries;
    pyr_list steps;
} pyr_paths;

pyr_paths pyr_paths_of(size_t degree);

static inline const pyr_path *pyr_paths_at(const pyr_paths *paths, size_t index) {
    return pyr_list_at(&paths->entries, index);
}

static inline const pyr_step *pyr_path_steps(const pyr_paths *paths, const pyr_path *path) {
    return pyr_list_at(&paths->steps, path->first);
}

/* Adds a path with no steps, whose permutation is `start`, or the identity if that is NULL. */
pyr_status pyr_paths_begin(pyr_paths *paths, const pyr_point *start, pyr_error *error);

/* Lengthens the last path by a path of another list. */
pyr_status pyr_paths_extend(pyr_paths *paths, const pyr_paths *other, size_t index,
                            pyr_error *error);

pyr_status pyr_paths_copy(pyr_paths *paths, const pyr_paths *other, size_t index, pyr_error *error);

/* Adds each of the problem's moves. */
pyr_status pyr_paths_add_moves(pyr_paths *paths, const pyr_problem *problem, pyr_error *error);

/* Shortest first, and otherwise in the order that they were added. */
void pyr_paths_sort(pyr_paths *paths);

/* Empties the list and keeps its room. */
void pyr_paths_reset(pyr_paths *paths);

/* Leaves the list empty and usable. */
void pyr_paths_clear(pyr_paths *paths);

/* Replaces neighbouring moves by one or none, wherever that does the same. Returns the length. */
size_t pyr_path_cancel(pyr_step *steps, size_t length, const pyr_problem *problem);

#endif
