/* Files that the Makefile compiles into a tool. */
#ifndef TOOLS_COMMON_ASSETS_H
#define TOOLS_COMMON_ASSETS_H

#include "pyramid.h"

typedef struct cli_asset {
    const char *text;
    const char *end; /* the text is not terminated there */
} cli_asset;

/* In a bundle, each file follows a form feed and a line with its name. The file must be there. */
cli_asset cli_asset_named(const char *bundle, const char *name);

#endif
