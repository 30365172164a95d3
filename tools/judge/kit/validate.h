/* The input validator: strict about every byte, and it proves that the instance is in bounds. */
#ifndef KIT_VALIDATE_H
#define KIT_VALIDATE_H

#include "dialect.h"
#include "meet.h"

/* The subtask that "--group N" names among the words, from 1 to `subtasks`; otherwise 0. */
int subtask_named(int subtasks, int count, char **words);

/* `repaint` is the one that every instance must have, or NULL. Gives any fault on standard error,
 * and returns the exit status that the judge expects. */
int validate(const contest *rules, const unsigned char *repaint, dialect judge, FILE *file);

#endif
