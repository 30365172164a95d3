/* What the parts of a package are written from. */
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

static inline bool is_scored(const package *self) {
    return self->tests->subtasks.count > 0 && !self->format->cannot_score;
}

/* ---- Built files ----
 *
 * The files of a package that another program makes: the PDF, and CMS's checker. */

typedef struct build_request {
    const char *program; /* that must be installed */
    /* For the shell. It runs in the source's folder, with the source's name as $1, and leaves its
     * result in a file called "built". */
    const char *command;
    const char *source; /* which the package already has */
    const char *product;
    bool executable;
    bool needed; /* by the judge, so that its absence deserves a warning */
} build_request;

/* If the program is missing or fails, it says so, and the package goes without the file. */
pyr_status add_built_file(package *self, const build_request *request, pyr_error *error);

#endif
