/* Families of wrong solutions: one mistake, with any values of its parameters, in a program that
 * searches in any of several ways. */
#ifndef TOOLS_JUDGE_WRONG_FAMILY_H
#define TOOLS_JUDGE_WRONG_FAMILY_H

#include "base/random.h"
#include "judge/kit/mistake.h"

enum {
    FAMILIES = 6,
    SHALLOWEST_FAMILY = 3 /* under a lower bound, many members are never wrong */
};

typedef struct family {
    const char *name;
    const char *what; /* its members do */
    int mistake;
    int deepest; /* test that a member is run on */
    /* Sets the parameters. If the re-paint is free, the member is wrong on some instance. */
    void (*draw)(flaw *member, int max_moves, pyr_random *random);
} family;

const family *family_at(size_t index);

/* A random member, for a problem with this bound. */
flaw draw_member(const family *kind, int max_moves, pyr_random *random);

#endif
