/* The files of a package that another program makes: the PDF, and CMS's checker. */
#ifndef TOOLS_JUDGE_PACKAGE_BUILD_H
#define TOOLS_JUDGE_PACKAGE_BUILD_H

#include "judge/package/package.h"

typedef struct build_request {
    const char *program; /* that must be installed */
    /* For the shell. It runs in the source's folder, with the source's name as $1, and leaves its
     * result in a file called "built". */
    const char *command;
    const char *source; /* which the package already has */
    const char *product;
    bool executable;
    bool needed; /* by the judge, so that its absence deserves a warning */
} build_request;

/* If the program is missing or fails, it says so, and the package goes without the file. */
pyr_status add_built_file(package *self, const build_request *request, pyr_error *error);

#endif
