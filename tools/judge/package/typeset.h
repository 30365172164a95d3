/* Setting a statement or an editorial. Each line of its source is a paragraph, with `code` in
 * backquotes, unless it begins with one of these:
 *
 *   #    a heading
 *   |    a line of a listing
 *   !    the names of one or two figures, which stand side by side
 *   { }  what lies between is left out when a judge sets the statement, and adds its own
 *
 * The figure "net" is the solved pyramid, and "before" and "after" show the move x. "step0" is the
 * sample's position, "step1" is that after one move, and so on. */
#ifndef JUDGE_PACKAGE_TYPESET_H
#define JUDGE_PACKAGE_TYPESET_H

#include "common/document.h"
#include "judge/package/package.h"

#define PROBLEM_TITLE "Magic Pyramid"

/* The TeX compiles alone, and also inside Kattis's templates. Its figures are added to the package
 * beside it, as NAME.pdf. The HTML has them inside. Clear the document even if this fails. */
pyr_status typeset(cli_document *document, package *self, const char *title, const char *source,
                   pyr_error *error);

/* Appends lines, and breaks at blanks those that are too wide for a page. */
void write_wrapped(pyr_text *text, const char *wide, size_t length);

#endif
