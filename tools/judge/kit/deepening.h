/* Iterative deepening that tries every move at every step. */
#ifndef KIT_DEEPENING_H
#define KIT_DEEPENING_H

#include "contest.h"

bool deepen(char *answer, const contest *rules, const instance *given);

#endif
