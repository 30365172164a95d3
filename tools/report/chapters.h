/* The order of a report. */
#ifndef TOOLS_REPORT_CHAPTERS_H
#define TOOLS_REPORT_CHAPTERS_H

#include "report/document.h"

/* Adds all that comes after the title, for the runs with these names, or for every run if the list
 * is empty. It makes temporary tables, so it can be called once for a store. */
pyr_status add_chapters(document *page, const pyr_list *runs, pyr_error *error);

#endif
