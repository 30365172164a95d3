/* One report, written as HTML and as Markdown at the same time. */
#ifndef TOOLS_REPORT_DOCUMENT_H
#define TOOLS_REPORT_DOCUMENT_H

#include "common/document.h"
#include "common/folder.h"

typedef struct document {
    pyr_handle *handle;  /* has the database, and is turned to each run whose positions are drawn */
    cli_folder *folder;  /* takes the finished files, and the Markdown's pictures */
    pyr_handle *pyramid; /* for pictures of re-paints, and charts */

    cli_document opening;  /* what comes before the contents */
    cli_document contents; /* an item for each chapter */
    cli_document body;
    cli_document *out; /* the one of those that is being written */
    pyr_text nets;     /* a <template> for each puzzle whose positions the page's script draws */
} document;

void begin_document(document *page, const char *title);

/* What follows comes after the contents. */
void end_opening(document *page);

/* Adds index.html and README.md to the folder. */
pyr_status end_document(document *page, pyr_error *error);

void clear_document(document *page);

void add_markup(document *page, const char *html, const char *markdown);

/* What is between the two is folded away until it is opened. The anchor may be NULL. */
void begin_fold(document *page, const char *summary, const char *anchor);
void end_fold(document *page);

/* The pictures that are added between the two stand side by side, as far as there is room. */
void begin_pictures(document *page);
void end_pictures(document *page);

typedef struct picture_file {
    const char *owner; /* these two name its file, and must be fit for that */
    const char *kind;
    const char *description;
    int width; /* in the Markdown; 0 for its own */
    bool is_markdown_only;
} picture_file;

pyr_status add_picture(document *page, const char *svg, const picture_file *file, pyr_error *error);

#endif
