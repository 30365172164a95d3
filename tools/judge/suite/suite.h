/* A whole suite of tests, and what it is known to defeat. */
#ifndef TOOLS_JUDGE_SUITE_SUITE_H
#define TOOLS_JUDGE_SUITE_SUITE_H

#include "judge/suite/additions.h"
#include "judge/wrong/wrong.h"

/* Of a random sample of a family. */
typedef struct share {
    size_t members; /* that are wrong on some instance of the problem */
    size_t defeated;
} share;

typedef struct suite {
    pyr_list tests; /* the sample first, then by subtask, and then by depth */
    subtask_list subtasks;
    additions added;
    limits allowed;
    bool harmless[SOLUTIONS]; /* with the problem's fixed re-paint, as far as could be found */
    share shares[FAMILIES];
} suite;

typedef struct suite_request {
    size_t count; /* besides the added tests */
    subtask_list subtasks;
    const char *run;   /* to take the deepest tests from; or NULL */
    const char *added; /* a folder; or NULL */
    bool bound_given;
} suite_request;

/* How many tests a problem gets unless the setter says otherwise. */
size_t usual_count(const subtask_list *subtasks);

/* A run sets the context's re-paint, and its bound unless one was given. Clear the suite even if
 * this fails. */
pyr_status make_suite(suite *made, judge_context *judge, const suite_request *request,
                      pyr_error *error);
void clear_suite(suite *made);

static inline test *test_at(const suite *made, size_t index) {
    return test_in(&made->tests, index);
}

/* The sample, or NULL. */
const test *sample_of(const suite *made);

/* The number of tests in a subtask. Subtask 0 is all that are in no other. */
size_t tests_in_subtask(const suite *made, size_t number);

bool suite_defeats(const suite *made, int solution_number);
bool subtask_defeats(const suite *made, size_t number, int solution_number);

#endif
