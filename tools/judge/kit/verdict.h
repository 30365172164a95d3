/* Judging an answer. The contestant's and the jury's are replayed by the same code. */
#ifndef KIT_VERDICT_H
#define KIT_VERDICT_H

#include "contest.h"

typedef enum outcome {
    ACCEPTED,
    WRONG,
    BAD_FORMAT, /* a right answer, and then something else */
    JURY_FAULT
} outcome;

enum {
    OUTPUT_LIMIT = 1 << 20 /* bytes; nothing past it is read */
};

/* The message is plain ASCII with no markup, and never gives the jury's moves away. */
typedef struct verdict {
    outcome result;
    char message[200];
} verdict;

/* A file that is NULL could not be opened. */
verdict judge_output(const contest *rules, FILE *input, FILE *answer, FILE *output);

#endif
