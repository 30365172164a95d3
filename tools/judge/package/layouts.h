/* The layouts of the judges. */
#ifndef TOOLS_JUDGE_PACKAGE_LAYOUTS_H
#define TOOLS_JUDGE_PACKAGE_LAYOUTS_H

#include "judge/package/package.h"

/* In kattis.c. */
extern const layout KATTIS_LEGACY;
extern const layout KATTIS_2025;
extern const layout DOMJUDGE;

extern const layout CMS;
extern const layout POLYGON;

/* Each of these makes the folder's text a file of a test. */
void write_test_input(const package *self, size_t index);
void write_test_answer(const package *self, size_t index);

/* Adds STEM.in and STEM.ans. */
pyr_status add_test_files(package *self, size_t index, const char *stem, pyr_error *error);

/* Adds those, and STEM.desc. */
pyr_status add_described_test(package *self, size_t index, const char *stem, pyr_error *error);

/* The points and the number of tests of each group, as CMS's GroupMin takes them. */
void write_group_scores(pyr_text *text, const suite *tests);

#endif
