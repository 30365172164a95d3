/* The problem's statement, from kit/statement.txt. There a line is a paragraph, `code` is in
 * backquotes, @ is the bound, # begins a heading, and ! names something to insert. */
#ifndef TOOLS_JUDGE_STATEMENT_H
#define TOOLS_JUDGE_STATEMENT_H

#include "common/folder.h"
#include "judge/suite.h"

#define PROBLEM_TITLE "Magic Pyramid"

/* Adds problem.en.tex and its two pictures, in a subfolder. */
pyr_status add_tex_statement(cli_folder *folder, const char *subfolder, const judge_context *judge,
                             pyr_error *error);

/* Adds one page, with the pictures, the limits and the samples inside it. */
pyr_status add_html_statement(cli_folder *folder, const char *name, const suite *tests,
                              const judge_context *judge, pyr_error *error);

#endif
