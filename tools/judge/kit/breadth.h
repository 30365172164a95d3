/* Plain breadth-first search from the position. */
#ifndef KIT_BREADTH_H
#define KIT_BREADTH_H

#include "side.h"

/* Ends the program if memory runs out. */
bool breadth_first(char *answer, const contest *rules, const instance *given);

#endif
