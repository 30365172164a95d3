/* JSON, which Jansson reads and writes.
 *
 * A value that could not be allocated is NULL. Adding NULL to a container frees the container and
 * makes it NULL in turn, so a writer checks only once, at the end. */
#ifndef PYR_BASE_JSON_H
#define PYR_BASE_JSON_H

#include <jansson.h>

#include "base/text.h"

PYR_RELEASED_BY(json_t, json_decref)

/* `flags` are Jansson's. If the text is PYR_BAD_INPUT, `fault` says where. */
pyr_status pyr_json_read(json_t **value, const char *text, size_t flags, json_error_t *fault,
                         pyr_error *error);

/* The same for text that we wrote ourselves, in which a fault is PYR_DAMAGED. */
pyr_status pyr_json_read_stored(json_t **value, const char *text, pyr_error *error);

bool pyr_is_utf8(const char *string);

/* NULL gives null. A string that is not UTF-8, as a command line may be, loses its other bytes to
 * question marks. */
json_t *pyr_json_string(const char *string);

/* The text as a string. Empties the text. */
json_t *pyr_json_take(pyr_text *text);

json_t *pyr_json_number(uint64_t number);

/* A count as a string of digits, since it may pass 2^53. NULL gives null. */
json_t *pyr_json_digits(mpz_srcptr count);

/* An array of points or colours. */
json_t *pyr_json_numbers(const uint16_t *numbers, size_t count);

/* False unless `array` is `count` whole numbers below `bound`. */
bool pyr_json_get_numbers(uint16_t *numbers, const json_t *array, size_t count, size_t bound);

/* Each of these takes the value over. */
void pyr_json_set(json_t **object, const char *key, json_t *value);
void pyr_json_append(json_t **array, json_t *value);

/* Appends the value on one line. A NULL value makes the text fail. */
void pyr_json_write(pyr_text *text, json_t *value);

#endif
