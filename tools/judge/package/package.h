/* Laying a suite out in a folder, alone or as a judge's package. */
#ifndef TOOLS_JUDGE_PACKAGE_PACKAGE_H
#define TOOLS_JUDGE_PACKAGE_PACKAGE_H

#include "common/folder.h"
#include "judge/kit/dialect.h"
#include "judge/suite/suite.h"

/* Holds the constraints and the limits, for `stress`. */
#define LIMITS_FILE "limits.txt"

/* Where a judge wants a short name for the problem. */
#define PROBLEM_ID "magicpyramid"

typedef struct package package;

/* What a judge expects. The strings are paths within the package. */
typedef struct layout {
    const char *name;
    pyr_status (*add_test)(package *self, size_t index, pyr_error *error);
    pyr_status (*finish)(package *self, pyr_error *error); /* adds the settings; may be NULL */
    dialect judge;
    const char *checker; /* NULL for a bare suite, which has no programs and no statement */
    const char *validator;
    const char *solutions; /* which has a folder for each verdict */
    const char *tex;
    const char *pdf;
    const char *page;   /* in HTML; or NULL */
    const char *advice; /* for the setter; or NULL */
    bool cannot_score;
    bool accepts_partly; /* a solution that passes any subtask is "partially_accepted" */
    bool sets_own_time_limit;
    bool needs_pdf;
    bool zipped_at_root; /* and not within a folder */
} layout;

/* A solution that the package has. */
typedef struct packaged_solution {
    char path[160];
    const char *verdict;
    const char *language;
} packaged_solution;

struct package {
    cli_folder *folder;
    const layout *format;
    const suite *tests;
    const judge_context *judge;
    pyr_list solutions; /* the reference solution first */
};

extern const layout BARE_SUITE;

pyr_status layout_named(const layout **format, const char *name, pyr_error *error);

pyr_status add_package(cli_folder *folder, const layout *format, const suite *tests,
                       const judge_context *judge, pyr_error *error);

static inline bool is_scored(const package *self) {
    return self->tests->subtasks.count > 0 && !self->format->cannot_score;
}

#endif
