/* A run's positions are drawn only once. So a command that finds its run stored cannot be obeyed if
 * it asks for other positions. */
#ifndef TOOLS_ENUMERATE_CHOICES_H
#define TOOLS_ENUMERATE_CHOICES_H

#include "api/handle.h"

/* Which of these options were given. */
typedef struct position_choices {
    bool hardest;
    bool samples;
    bool seed;
} position_choices;

/* PYR_BAD_INPUT unless the handle's stored run has what those options ask for. */
pyr_status require_stored_choices(pyr_handle *handle, const pyr_job *job, position_choices given,
                                  pyr_error *error);

#endif
