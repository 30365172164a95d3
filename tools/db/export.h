/* Writing a view for other programs, and for papers. */
#ifndef TOOLS_DB_EXPORT_H
#define TOOLS_DB_EXPORT_H

#include "base/text.h"

/* Writes the rows of the run with this name, or of all if `run` is NULL. */
typedef pyr_status view_writer(pyr_handle *handle, const char *view, const char *run,
                               pyr_error *error);

view_writer export_csv;  /* with a header: RFC 4180, with LF line ends */
view_writer export_json; /* an array of objects */
view_writer export_latex;
view_writer export_oeis;

void write_csv_field(pyr_text *text, const char *field, bool is_text);

#endif
