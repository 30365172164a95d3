/* The problem's statement and its editorial. Their words are in kit/, in the form that typeset.h
 * describes. There, @ also stands for the bound, and a line %NAME for a part that is written here.
 */
#ifndef TOOLS_JUDGE_PACKAGE_STATEMENT_H
#define TOOLS_JUDGE_PACKAGE_STATEMENT_H

#include "judge/package/package.h"

/* Adds the TeX with its pictures, the page if the layout has one, and the PDF if it can be made. */
pyr_status add_statement(package *self, pyr_error *error);

pyr_status add_editorial(package *self, pyr_error *error);

#endif
