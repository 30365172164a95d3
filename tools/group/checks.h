/* Statements with which GAP confirms the counts. */
#ifndef TOOLS_GROUP_CHECKS_H
#define TOOLS_GROUP_CHECKS_H

#include "engine/analysis.h"

/* They follow an export, whose group is G and whose `ip` lists the stickers of each colour. They
 * assign nothing and print nothing to standard output, so a script may go on after them. The
 * analysis must have the counts. */
void write_gap_checks(pyr_text *text, const pyr_analysis *analysis);

#endif
