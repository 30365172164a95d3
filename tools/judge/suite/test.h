/* A test of a suite. */
#ifndef TOOLS_JUDGE_SUITE_TEST_H
#define TOOLS_JUDGE_SUITE_TEST_H

#include "judge/wrong/wrong.h"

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
