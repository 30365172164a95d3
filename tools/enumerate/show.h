/* What pyramid-enumerate prints, as text or as the members of a JSON object. The counts are NULL
 * if the group is too large to analyse. */
#ifndef TOOLS_ENUMERATE_SHOW_H
#define TOOLS_ENUMERATE_SHOW_H

#include "base/json.h"

void write_counts(pyr_text *text, const pyr_puzzle_info *puzzle, const char *name,
                  const pyr_counts *counts);
void write_plan(pyr_text *text, const pyr_job_plan *plan);
void write_forecast(pyr_text *text, const pyr_forecast *forecast);
void write_layers(pyr_text *text, const pyr_run_info *run, uint64_t class_size, size_t max_depth);

void add_counts(json_t **object, const pyr_rules *rules, const char *name,
                const pyr_counts *counts);
void add_plan(json_t **object, const pyr_job_plan *plan);
void add_layers(json_t **object, const pyr_run_info *run, uint64_t class_size, size_t max_depth);

pyr_status print_repaints(bool json, pyr_error *error);

#endif
