/* One report, written as HTML and as Markdown at the same time. */
#ifndef TOOLS_REPORT_DOCUMENT_H
#define TOOLS_REPORT_DOCUMENT_H

#include "common/folder.h"
#include "puzzle/problem.h"
#include "store/views.h"

/* The files of kit/, as common/assets.h reads them. */
extern const char report_assets[];

/* The same content in both forms. */
typedef struct twin_text {
    pyr_text html;
    pyr_text markdown;
} twin_text;

typedef struct document {
    pyr_store *store;
    cli_folder *folder;        /* takes the finished files, and the Markdown's pictures */
    const pyr_puzzle *pyramid; /* for pictures of re-paints */

    twin_text opening;  /* what comes before the contents */
    twin_text contents; /* an item for each chapter */
    twin_text body;
    twin_text *out;    /* the one of those that is being written */
    bool is_html_only; /* for now, nothing is added to the Markdown */

    pyr_text picture; /* an SVG that is about to be added */
    pyr_text nets;    /* a <template> for each puzzle whose positions the page's script draws */
} document;

void begin_document(document *page, const char *title);

/* What follows comes after the contents. */
void end_opening(document *page);

/* Adds index.html and README.md to the folder. */
pyr_status end_document(document *page, pyr_error *error);

void clear_document(document *page);

void add_markup(document *page, const char *html, const char *markdown);

/* The text is plain, whatever it holds. */
void add_text(document *page, const char *text);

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

/* Adds page->picture, and empties it. */
pyr_status add_picture(document *page, const picture_file *file, pyr_error *error);

#endif
