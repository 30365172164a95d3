/* A new file is built under another name first. Private to this folder. */
#ifndef PYR_STORE_DRAFT_H
#define PYR_STORE_DRAFT_H

#include "base/memory.h"

/* Gives a name beside `path` that no other process or thread has. */
pyr_status pyr_name_draft(const char **draft, pyr_pool *pool, const char *path, pyr_error *error);

/* Removes the drafts of `path` whose processes are gone, with their side files, as far as it can.
 */
void pyr_remove_dead_drafts(const char *path);

#endif
