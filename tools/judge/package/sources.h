/* Programs for a package: each is one file, joined from the kit that the tool itself runs. */
#ifndef TOOLS_JUDGE_PACKAGE_SOURCES_H
#define TOOLS_JUDGE_PACKAGE_SOURCES_H

#include "judge/kit/dialect.h"
#include "judge/suite/subtasks.h"

void write_solution(pyr_text *text, const contest *rules, int number);
void write_python_solution(pyr_text *text, const contest *rules);

/* With AS_TESTLIB, the macros DOMJUDGE, CMS and BOJ choose those dialects at compile time. */
void write_checker(pyr_text *text, const contest *rules, dialect judge);
void write_validator(pyr_text *text, const judge_context *problem, const subtask_list *subtasks,
                     dialect judge);

#endif
