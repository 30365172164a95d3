/* Building strings. A failed append is remembered, so a writer checks once, at the end. */
#ifndef PYR_BASE_TEXT_H
#define PYR_BASE_TEXT_H

#include <stdarg.h>

#include "base/error.h"
#include "base/memory.h"

/* A zeroed text is empty. */
typedef struct pyr_text {
    pyr_list bytes;
    bool failed;
} pyr_text;

void pyr_text_add(pyr_text *text, const char *bytes, size_t count);
void pyr_text_put(pyr_text *text, const char *string);
void pyr_text_printf(pyr_text *text, const char *format, ...) PYR_PRINTF(2, 3);
void pyr_text_vprintf(pyr_text *text, const char *format, va_list arguments) PYR_PRINTF(2, 0);
void pyr_text_integer(pyr_text *text, const mpz_t value);

/* For long rows of numbers, where printf would take most of the time. */
void pyr_text_number(pyr_text *text, const char *before, size_t value);

/* Appends a string as plain text in HTML or SVG, or in a line of Markdown. */
void pyr_text_markup(pyr_text *text, const char *string, bool markdown);

/* The place of a name in a list, or `count` if it is not there. NULL equals no name. */
size_t pyr_find_name(const char *name, const char *const *names, size_t count);

/* The distance to the start of the next line, or else to the end of the text. */
size_t pyr_line_length(const char *line);

/* Gives the character that begins here, and steps past it. What is not UTF-8 gives U+FFFD. */
uint32_t pyr_next_character(const char **at);

/* The text so far, terminated. Valid until the next append. */
const char *pyr_text_string(const pyr_text *text);

pyr_status pyr_text_check(const pyr_text *text, pyr_error *error);

/* Moves the text into a pool, and clears it whether or not that works. */
pyr_status pyr_text_keep(const char **kept, pyr_pool *pool, pyr_text *text, pyr_error *error);

/* Prints into a pool. */
pyr_status pyr_keep_printed(const char **kept, pyr_pool *pool, pyr_error *error, const char *format,
                            ...) PYR_PRINTF(4, 5);

/* Keeps a number's digits in a pool. */
pyr_status pyr_keep_integer(const char **digits, pyr_pool *pool, const mpz_t value,
                            pyr_error *error);

/* Empties the text and keeps its room. */
void pyr_text_reset(pyr_text *text);
void pyr_text_clear(pyr_text *text);

/* Such as "2.1 GiB of memory, 900 MiB for the table". */
void pyr_cost_write(pyr_text *text, const pyr_cost *cost);

/* With raised digits, in UTF-8. */
void pyr_write_power_of_ten(pyr_text *text, int exponent);

#endif
