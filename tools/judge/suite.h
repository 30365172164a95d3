/* Choosing the tests of a suite, and trying the wrong solutions on them. */
#ifndef TOOLS_JUDGE_SUITE_H
#define TOOLS_JUDGE_SUITE_H

#include "judge/wrong.h"

enum {
    USUAL_TESTS = 60
};

typedef struct test {
    trial made;
    char name[48]; /* its number, and then its kind */
    char why[160];
    bool sample;
    bool defeats[SOLUTIONS];
} test;

typedef struct suite {
    pyr_list tests; /* the samples first, and then by depth */
    limits allowed;
} suite;

typedef struct suite_request {
    size_t count;
    const char *run; /* to take the deepest tests from; or NULL */
    bool bound_given;
} suite_request;

static inline test *test_at(const suite *made, size_t index) {
    return pyr_list_at(&made->tests, index);
}

/* A run sets the context's re-paint, and its bound unless one was given. Clear `made->tests` even
 * if this fails. */
pyr_status make_suite(suite *made, judge_context *judge, const suite_request *request,
                      pyr_error *error);

/* The first test that defeats a wrong solution, or NULL. */
const test *first_defeat(const suite *made, int number);

#endif
