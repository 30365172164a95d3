/* An engine with a table in memory, for tests of what reads one. */
#ifndef TESTS_SUPPORT_GROWN_H
#define TESTS_SUPPORT_GROWN_H

#include "search/engine/engine.h"

/* Must not be moved. */
typedef struct grown {
    pyr_problem *problem;
    pyr_analysis analysis;
    pyr_resources resources;
    /* As in the engine's setup. They start at zero. */
    const pyr_symmetries *symmetries;
    bool reduced;
    size_t picks;
    uint64_t seed;
    pyr_engine *engine;
} grown;

/* Takes the problem over, and analyses it. There is no engine yet. */
void grown_init(grown *work, pyr_problem *problem);

/* Replaces the engine by one of this type with a table of that depth. False if it cannot take the
 * problem. */
bool grow_to(grown *work, const pyr_engine_type *type, size_t depth);

void grown_clear(grown *work);

#endif
