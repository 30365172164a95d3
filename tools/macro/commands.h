/* The commands of pyramid-macro. */
#ifndef MACRO_COMMANDS_H
#define MACRO_COMMANDS_H

#include "common/options.h"

typedef struct program {
    cli_arguments arguments;
    pyr_macro_filter filter;
    const char *state; /* the position to explain */
    const char *scramble;
    size_t max_depth;

    const char *operand;
    pyr_handle *handle;
    void *result; /* for pyr_free */
    pyr_text out;
} program;

/* The context of each is the program. */
pyr_status show(void *context, pyr_error *error);
pyr_status find(void *context, pyr_error *error);
pyr_status prove(void *context, pyr_error *error);
pyr_status explain(void *context, pyr_error *error);

#endif
