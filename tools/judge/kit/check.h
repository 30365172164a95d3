/* The checker, as each judge calls it.
 *
 *   testlib  IN OUT ANS [REPORT [-appes]]   exit 0, 1 wrong, 2 bad format, 3 jury fault
 *   Kattis   IN ANS FEEDBACK_DIR < OUT      exit 42, 43 wrong, 3 jury fault
 *   CMS      IN ANS OUT                     prints 1.0 or 0.0; exit 3 on a jury fault
 *   BOJ      IN ANS OUT ...                 exit 0, 1 wrong, 3 jury fault
 *
 * Exchanging OUT and ANS goes unnoticed on right answers, so the dialect is never guessed. */
#ifndef KIT_CHECK_H
#define KIT_CHECK_H

#include "dialect.h"
#include "verdict.h"

/* `words` are the arguments after the program's name. Returns the exit status. */
int check(const contest *rules, dialect judge, int count, char **words);

#endif
