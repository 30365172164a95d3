/* A statement or an editorial, written once and set in TeX, HTML or Markdown.
 *
 * Each line is a paragraph, with `code` in backquotes, unless it begins with one of these:
 *
 *   #     a heading
 *   |     a line of a listing
 *   !     the names of one or two pictures, which stand side by side
 *   { }   what lies between is left out when a judge sets the statement, and adds its own
 *
 * The text is all the tool's own, and has no character that would need an escape. */
#ifndef TOOLS_JUDGE_PACKAGE_DOCUMENT_H
#define TOOLS_JUDGE_PACKAGE_DOCUMENT_H

#include "judge/package/figures.h"

#define PROBLEM_TITLE "Magic Pyramid"

/* It compiles alone, and also inside Kattis's templates. The pictures are NAME.pdf beside it. */
void set_in_tex(pyr_text *text, const char *document);

/* One page, with the pictures inside it. */
void set_in_html(pyr_text *text, const char *document, const figure_list *figures);

void set_in_markdown(pyr_text *text, const char *title, const char *document);

/* Appends lines, and breaks at blanks those that are too wide for a page. */
void write_wrapped(pyr_text *text, const char *wide, size_t length);

#endif
