/* What the parts of a package are written from. */
#ifndef TOOLS_JUDGE_PACKAGE_PACKAGE_H
#define TOOLS_JUDGE_PACKAGE_PACKAGE_H

#include "common/files.h"
#include "common/folder.h"
#include "judge/kit/dialect.h"
#include "judge/suite/subtasks.h"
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

/* ---- contents.c ---- */

pyr_status add_package(cli_folder *folder, const layout *format, const suite *tests,
                       const judge_context *judge, pyr_error *error);

/* ---- layouts.c ---- */

extern const layout BARE_SUITE;

pyr_status layout_named(const layout **format, const char *name, pyr_error *error);

/* ---- sources.c ---- */

void write_solution(pyr_text *text, const contest *rules, int number);
void write_python_solution(pyr_text *text, const contest *rules);

/* With AS_TESTLIB, the macros DOMJUDGE, CMS and BOJ choose those dialects at compile time. */
void write_checker(pyr_text *text, const contest *rules, dialect judge);
void write_validator(pyr_text *text, const judge_context *problem, const subtask_list *subtasks,
                     dialect judge);

/* ---- statement.c ---- */

/* ---- Typesetting ----
 *
 * Setting a statement or an editorial. Each line of its source is a paragraph, with `code` in
 * backquotes, unless it begins with one of these:
 *
 *   #    a heading
 *   |    a line of a listing
 *   !    the names of one or two figures, which stand side by side
 *   { }  what lies between is left out when a judge sets the statement, and adds its own
 *
 * The figure "net" is the solved pyramid, and "before" and "after" show the move x. "step0" is the
 * sample's position, "step1" is that after one move, and so on. */

#define PROBLEM_TITLE "Magic Pyramid"

/* Appends lines, and breaks at blanks those that are too wide for a page. */
void write_wrapped(pyr_text *text, const char *wide, size_t length);

/* Adds the TeX with its pictures, the page if the layout has one, the PDF if it can be made,
 * and the editorial. */
pyr_status add_statement(package *self, pyr_error *error);

/* ---- archive.c ----
 *
 * A package as a zip file, beside its folder. Like the folder, a zip is replaced only if this tool
 * made it and it has not been edited since. */

typedef struct archive {
    cli_path path;
    cli_path root; /* the folder's own name */
} archive;

/* Names the zip of a folder, and checks that it may be written. */
pyr_status open_archive(archive *zip, const char *folder, pyr_error *error);

/* Holds the folder's new files, `at_root` or within a folder of the same name. Nothing is
 * compressed or dated, so that the same files give the same bytes on any machine. */
pyr_status write_archive(const archive *zip, const cli_folder *folder, bool at_root,
                         pyr_error *error);

#endif
