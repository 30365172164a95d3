/* The report's charts. */
#ifndef TOOLS_REPORT_CHARTS_H
#define TOOLS_REPORT_CHARTS_H

#include "report/document.h"

/* One run's layers. The row has the columns of the section `runs-to-open`. */
pyr_status add_distribution(document *page, const pyr_row *run, pyr_error *error);

/* The runs of the section `compared`, a few to a plot. */
pyr_status add_comparisons(document *page, pyr_error *error);

/* Greatest depth against size, for the kinds of a survey. `anchor` names its file. */
pyr_status add_survey_chart(document *page, const char *survey, const char *anchor,
                            pyr_error *error);

#endif
