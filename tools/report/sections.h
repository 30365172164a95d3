/* The words and the queries of a report, which are the .sql files of kit/. Every figure in a report
 * comes from one of those queries. A section of a file looks like this:
 *
 *     -- :name
 *     -- # The heading of a chapter, or with ## of a part of one
 *     -- Paragraphs, with a bare "--" between them. They may have `code`, **strong words**,
 *     -- [a link](#name) and a {column} of the query's row.
 *     SELECT ..., classes_exact AS "column:number" FROM ... WHERE run = ?1;
 *
 * sections.c explains what follows the colon. A column whose name begins with _ is left out of
 * tables. A chapter's anchor is the column `_anchor`, or else the section's name. A section whose
 * query has no rows adds nothing. In each function, `parameter` is the value of ?1, and may be
 * NULL. */
#ifndef TOOLS_REPORT_SECTIONS_H
#define TOOLS_REPORT_SECTIONS_H

#include "report/document.h"

typedef pyr_status row_action(void *context, const pyr_row *row, pyr_error *error);

/* Runs the query alone. `act` may be NULL. */
pyr_status visit_section(const document *page, const char *name, const char *parameter,
                         row_action *act, void *context, pyr_error *error);

/* Adds the words once for each row. */
pyr_status add_prose(document *page, const char *name, const char *parameter, pyr_error *error);

/* The same, with each as an item of a list. */
pyr_status add_items(document *page, const char *name, pyr_error *error);

/* Adds the words for the first row, and then all the rows, without the columns that are empty. */
pyr_status add_table(document *page, const char *name, const char *parameter, pyr_error *error);

#endif
