/* The report's pictures of puzzles. */
#ifndef TOOLS_REPORT_NETS_H
#define TOOLS_REPORT_NETS_H

#include "report/document.h"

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
