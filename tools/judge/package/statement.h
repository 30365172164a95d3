/* The problem's statement and its editorial. Their words are in kit/, in the form that statement.c
 * describes. There, @ also stands for the bound, and a line %NAME for a part that is written here.
 */
#ifndef TOOLS_JUDGE_PACKAGE_STATEMENT_H
#define TOOLS_JUDGE_PACKAGE_STATEMENT_H

#include "judge/package/package.h"

/* ---- Typesetting ----
 *
 * Setting a statement or an editorial. Each line of its source is a paragraph, with `code` in
 * backquotes, unless it begins with one of these:
 *
 *   #    a heading
 *   |    a line of a listing
 *   !    the names of one or two figures, which stand side by side
 *   { }  what lies between is left out when a judge sets the statement, and adds its own
 *
 * The figure "net" is the solved pyramid, and "before" and "after" show the move x. "step0" is the
 * sample's position, "step1" is that after one move, and so on. */

#define PROBLEM_TITLE "Magic Pyramid"

/* Appends lines, and breaks at blanks those that are too wide for a page. */
void write_wrapped(pyr_text *text, const char *wide, size_t length);

/* Adds the TeX with its pictures, the page if the layout has one, the PDF if it can be made,
 * and the editorial. */
pyr_status add_statement(package *self, pyr_error *error);

#endif
