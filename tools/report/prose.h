/* Setting the comment lines of a section as text, with the figures of a row filled in. sections.h
 * describes their form. */
#ifndef TOOLS_REPORT_PROSE_H
#define TOOLS_REPORT_PROSE_H

#include "report/document.h"

/* As headings and paragraphs. A chapter gets the anchor, and an item in the contents. */
pyr_status add_comment_as_prose(document *page, const char *comment, const pyr_row *row,
                                const char *anchor, pyr_error *error);

/* As one item of a list. */
pyr_status add_comment_as_item(document *page, const char *comment, const pyr_row *row,
                               pyr_error *error);

#endif
