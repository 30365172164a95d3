/* The input validator: strict about every byte, and it proves that the instance is in bounds. */
#ifndef KIT_VALIDATE_H
#define KIT_VALIDATE_H

#include "dialect.h"
#include "meet.h"

/* Gives any fault on standard error, and returns the exit status that the judge expects. */
int validate(const contest *rules, dialect judge, FILE *file);

#endif
