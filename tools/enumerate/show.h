/* What pyramid-enumerate prints, as text or as the members of a JSON object. */
#ifndef TOOLS_ENUMERATE_SHOW_H
#define TOOLS_ENUMERATE_SHOW_H

#include "api/handle.h"
#include "enumerate/forecast.h"

void write_counts(pyr_text *text, const pyr_handle *handle, const char *name);
void write_plan(pyr_text *text, const pyr_plan *plan);
void write_forecast(pyr_text *text, const pyr_forecast *forecast);
void write_layers(pyr_text *text, const pyr_handle *handle, size_t max_depth);

void add_counts(json_t **object, const pyr_handle *handle, const char *name);
void add_plan(json_t **object, const pyr_plan *plan);
void add_layers(json_t **object, const pyr_handle *handle, size_t max_depth);

pyr_status print_repaints(bool json, pyr_error *error);

#endif
