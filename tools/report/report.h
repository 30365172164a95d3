/* The parts that a report is made with. */
#ifndef TOOLS_REPORT_REPORT_H
#define TOOLS_REPORT_REPORT_H

#include "common/document.h"
#include "common/folder.h"

/* ---- document.c ---- */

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

/* ---- sections.c ---- */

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

/* ---- charts.c ---- */

/* One run's layers. The row has the columns of the section `runs-to-open`. */
pyr_status add_distribution(document *page, const pyr_row *run, pyr_error *error);

/* The runs of the section `compared`, a few to a plot. */
pyr_status add_comparisons(document *page, pyr_error *error);

/* Greatest depth against size, for the kinds of a survey. `anchor` names its file. */
pyr_status add_survey_chart(document *page, const char *survey, const char *anchor,
                            pyr_error *error);

/* ---- nets.c ---- */

/* The solved pyramid, a turn and a re-paint. */
pyr_status add_pyramid_pictures(document *page, pyr_error *error);

/* The solved board, and a move. */
pyr_status add_quadrant_pictures(document *page, pyr_error *error);

/* A small one, for a table. `owner` names its file. */
pyr_status add_repaint_picture(document *page, const char *repaint, const char *owner,
                               pyr_error *error);

/* These two add nothing if the run's puzzle has no picture. The first is for the page, whose script
 * draws the position; the solution may be empty. The second is for the Markdown. */
pyr_status add_steps_button(document *page, const char *run, const char *state,
                            const char *solution, pyr_error *error);
pyr_status add_position_picture(document *page, const char *run, const char *state,
                                const char *owner, pyr_error *error);

#endif
