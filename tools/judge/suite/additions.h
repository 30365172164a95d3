/* A setter's own tests and solutions, from the folder of --add. */
#ifndef TOOLS_JUDGE_SUITE_ADDITIONS_H
#define TOOLS_JUDGE_SUITE_ADDITIONS_H

#include "judge/listing.h"
#include "judge/suite/subtasks.h"

/* A program, which is copied and never run. */
typedef struct added_solution {
    char name[64];        /* fit for a package, with its ending */
    const char *verdict;  /* as Kattis names it */
    const char *language; /* as Polygon names it */
    pyr_text source;
} added_solution;

typedef struct additions {
    listing files;
    pyr_list solutions;
} additions;

/* Reads the solutions, and checks the form of the tests. Clear it even if this fails. */
pyr_status open_additions(additions *added, const char *folder, const judge_context *judge,
                          pyr_error *error);

/* Holds each test to the problem's constraints, proves its answer, and appends it to the first
 * subtask that allows it. */
pyr_status take_added_tests(pyr_list *tests, const additions *added, const subtask_list *subtasks,
                            const judge_context *judge, pyr_error *error);

void clear_additions(additions *added);

#endif
