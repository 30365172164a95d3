/* One report, written as HTML and as Markdown at the same time. */
#ifndef TOOLS_REPORT_DOCUMENT_H
#define TOOLS_REPORT_DOCUMENT_H

#include "common/folder.h"
#include "store/views.h"

/* The files of kit/, as common/assets.h reads them. */
extern const char report_assets[];

typedef struct document {
    pyr_store *store;
    cli_folder *folder; /* takes the Markdown's pictures */
    pyr_text html;
    pyr_text markdown;
    pyr_text picture; /* an SVG that is about to be added */
} document;

void begin_document(document *page, const char *title);

/* Adds index.html and README.md to the folder. */
pyr_status end_document(document *page, pyr_error *error);

/* In all of these the text is plain, whatever it holds. */
void add_heading(document *page, int level, const char *text);
void add_paragraph(document *page, const char *text);

/* What is between the two is folded away until it is opened. */
void begin_fold(document *page, const char *summary);
void end_fold(document *page);

/* Adds page->picture. Its file is named after `owner` and `kind`. */
pyr_status add_picture(document *page, const char *owner, const char *kind, pyr_error *error);

/* Adds the query of that name in kit/sections.sql under its heading and its introduction, unless
 * it has no rows. One column makes a list, and more make a table. `run` is its parameter. */
pyr_status add_section(document *page, const char *name, const char *run, pyr_error *error);

/* Runs such a query for its rows alone. */
pyr_status visit_section(const document *page, const char *name, const char *run,
                         const pyr_row_visitor *visitor, pyr_error *error);

#endif
