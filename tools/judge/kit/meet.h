/* Meeting in the middle: one search forward from the position, and one backward from the goal. */
#ifndef KIT_MEET_H
#define KIT_MEET_H

#include "side.h"

typedef struct effort {
    uint64_t nodes; /* generated */
    uint64_t bytes;
    bool full; /* it ran out of memory, and so proved nothing */
} effort;

bool meet_with_effort(char *answer, effort *spent, const contest *rules, const instance *given);
bool meet(char *answer, const contest *rules, const instance *given);

#endif
