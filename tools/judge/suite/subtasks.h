/* Groups of tests, each with a bound on the moves and points of its own. */
#ifndef TOOLS_JUDGE_SUITE_SUBTASKS_H
#define TOOLS_JUDGE_SUITE_SUBTASKS_H

#include "judge/wrong/wrong.h"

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

/* ---- Tests ---- */

typedef struct test {
    trial made;
    char name[48]; /* its kind, and in a finished suite its number before that */
    char why[200]; /* one line of UTF-8 */
    bool sample;
    size_t subtask; /* from 1; 0 for the sample, and where there are no subtasks */
    bool defeats[SOLUTIONS];
} test;

static inline test *test_in(const pyr_list *tests, size_t index) {
    return pyr_list_at(tests, index);
}

/* Whether no test in the list is this instance. */
static inline bool is_new_to(const pyr_list *tests, const instance *given) {
    for (size_t i = 0; i < tests->count; i++)
        if (memcmp(&test_in(tests, i)->made.given, given, sizeof *given) == 0)
            return false;
    return true;
}

#endif
