/* Groups of tests, each with a bound on the moves and points of its own. */
#ifndef TOOLS_JUDGE_SUITE_SUBTASKS_H
#define TOOLS_JUDGE_SUITE_SUBTASKS_H

#include "judge/kit/contest.h"
#include "pyramid.h"

typedef struct subtask {
    int max_moves;
    int points;
} subtask;

/* Users count subtasks from 1, and so does this. A problem with none is passed or failed whole. */
typedef struct subtask_list {
    subtask numbered[LONGEST + 2]; /* by rising bound */
    size_t count;
} subtask_list;

/* Reads "3:20,6:30,9:50". */
pyr_status parse_subtasks(subtask_list *subtasks, const char *text, pyr_error *error);

int total_points(const subtask_list *subtasks);

/* The first whose bound allows so many moves, or 0 if there are no subtasks. */
size_t subtask_allowing(const subtask_list *subtasks, size_t moves);

#endif
