/* The report's plots and nets. */
#ifndef TOOLS_REPORT_FIGURES_H
#define TOOLS_REPORT_FIGURES_H

#include "report/document.h"

/* The runs of the query `compared`, a few to a plot. */
pyr_status add_comparisons(document *page, pyr_error *error);

/* One run's layers, on both scales. */
pyr_status add_distribution(document *page, const char *run, const char *label, pyr_error *error);

/* Some of its hardest positions, if its puzzle has a picture. */
pyr_status add_nets(document *page, const char *run, pyr_error *error);

#endif
