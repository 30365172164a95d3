#include "puzzle/paths.h"

#include <stdlib.h>

#include "base/number.h"
#include "puzzle/sequence.h"

pyr_paths pyr_paths_of(size_t degree) {
    const size_t bytes = sizeof(pyr_path) + degree * sizeof(pyr_point);
    return (pyr_paths){.degree = degree,
                       .entries =
                           pyr_list_of(pyr_divide_up(bytes, sizeof(size_t)) * sizeof(size_t)),
                       .steps = pyr_list_of(sizeof(pyr_step))};
}

static pyr_path *last_of(const pyr_paths *paths) {
    return pyr_list_at(&paths->entries, paths->entries.count - 1);
}

pyr_status pyr_paths_begin(pyr_paths *paths, const pyr_point *start, pyr_error *error) {
    PYR_TRY(pyr_list_reserve(&paths->entries, 1, error));
    PYR_TRY(pyr_list_reserve(&paths->steps, 1, error));
    pyr_path *path = pyr_list_at(&paths->entries, paths->entries.count++);
    path->first = paths->steps.count;
    path->length = 0;
    if (start != NULL)
        pyr_copy(path->perm, start, paths->degree);
    else
        pyr_perm_identity(path->perm, paths->degree);
    return PYR_OK;
}

pyr_status pyr_paths_extend(pyr_paths *paths, const pyr_paths *other, size_t index,
                            pyr_error *error) {
    const pyr_path *more = pyr_paths_at(other, index);
    pyr_path *path = last_of(paths);
    if (path->length + more->length > PYR_MAX_TURNS)
        return PYR_FAIL(error, PYR_GAVE_UP, "a sequence would have more than %d moves",
                        PYR_MAX_TURNS);
    PYR_TRY(pyr_list_append(&paths->steps, pyr_path_steps(other, more), more->length, error));
    path->length += more->length;
    pyr_apply(path->perm, more->perm, paths->degree);
    return PYR_OK;
}

pyr_status pyr_paths_copy(pyr_paths *paths, const pyr_paths *other, size_t index,
                          pyr_error *error) {
    PYR_TRY(pyr_paths_begin(paths, NULL, error));
    return pyr_paths_extend(paths, other, index, error);
}

pyr_status pyr_paths_add_moves(pyr_paths *paths, const pyr_problem *problem, pyr_error *error) {
    for (size_t move = 0; move < problem->move_count; move++) {
        PYR_TRY(pyr_paths_begin(paths, problem->moves[move].toward, error));
        PYR_TRY(pyr_list_append(&paths->steps, &(pyr_step){(pyr_step)move}, 1, error));
        last_of(paths)->length = 1;
    }
    return PYR_OK;
}

static int by_length(const void *a, const void *b) {
    const pyr_path *one = a;
    const pyr_path *other = b;
    if (one->length != other->length)
        return one->length < other->length ? -1 : 1;
    return (one->first > other->first) - (one->first < other->first);
}

void pyr_paths_sort(pyr_paths *paths) {
    if (paths->entries.count > 1)
        qsort(paths->entries.items, paths->entries.count, paths->entries.size, by_length);
}

void pyr_paths_reset(pyr_paths *paths) {
    paths->steps.count = 0;
    paths->entries.count = 0;
}

void pyr_paths_clear(pyr_paths *paths) {
    pyr_list_clear(&paths->entries);
    pyr_list_clear(&paths->steps);
}

size_t pyr_path_cancel(pyr_step *steps, size_t length, const pyr_problem *problem) {
    size_t kept = 0;
    for (size_t next = 0; next < length; next++) {
        steps[kept++] = steps[next];
        while (kept >= 2) {
            pyr_point product[PYR_MAX_POINTS];
            pyr_pull(product, problem->moves[steps[kept - 2]].toward,
                     problem->moves[steps[kept - 1]].toward, problem->stickers);
            if (pyr_perm_is_identity(product, problem->stickers)) {
                kept -= 2;
                break;
            }
            const size_t single = pyr_problem_find_move(problem, product);
            if (single == problem->move_count)
                break;
            kept--;
            steps[kept - 1] = (pyr_step)single;
        }
    }
    return kept;
}
