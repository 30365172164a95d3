/* The pictures of the statement. */
#ifndef TOOLS_JUDGE_PACKAGE_FIGURES_H
#define TOOLS_JUDGE_PACKAGE_FIGURES_H

#include "draw/net.h"
#include "judge/trial.h"

enum {
    MOST_FIGURES = 3 + LONGEST + 1
};

typedef struct figure {
    char name[16];
    char caption[16];
    pyr_colour colouring[TRIANGLES];
    pyr_point numbers[TRIANGLES];
    bool numbered; /* otherwise each triangle shows the letter of its colour */
    bool has_key;
    char turn; /* as pyr_picture takes it */
} figure;

typedef struct figure_list {
    const pyr_puzzle *pyramid;
    figure all[MOST_FIGURES];
    size_t count;
} figure_list;

/* "net" is the solved pyramid, and "before" and "after" show the move x. If there is a sample,
 * "step0" is its position, "step1" is that after one move, and so on. */
void list_figures(figure_list *figures, const trial *sample, const judge_context *judge);

/* The name need not be terminated, and must be in the list. */
const figure *figure_named(const figure_list *figures, const char *name, size_t length);

pyr_picture picture_of(const figure *one, const figure_list *figures);

#endif
