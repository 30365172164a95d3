/* What pyramid-group says of a group, as text or as JSON. */
#ifndef TOOLS_GROUP_REPORT_H
#define TOOLS_GROUP_REPORT_H

#include "puzzle/problem.h"

pyr_status write_report(pyr_text *text, const pyr_problem *problem, const pyr_orbit *orbit,
                        bool json, pyr_error *error);

#endif
