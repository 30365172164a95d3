/* Text as people save it, brought to one form. */
#ifndef PYR_BASE_INPUT_H
#define PYR_BASE_INPUT_H

#include "base/resources.h"
#include "base/text.h"

/* Fills an empty text with UTF-8 that has LF line ends. The bytes are all UTF-8, all UTF-16 or all
 * Windows-1252. Byte-order marks and other invisible characters are dropped, and every kind of
 * space, tabs included, becomes a blank. */
pyr_status pyr_input_decode(pyr_text *text, const void *bytes, size_t size, pyr_error *error);

/* Fails unless a name is one line of plain UTF-8, so that it stays text in every output. */
pyr_status pyr_check_name(const char *name, pyr_error *error);

/* Reads a file, or standard input if `path` is "-". Stops reading past `limit`. */
pyr_status pyr_input_read_bytes(pyr_text *bytes, const char *path, size_t limit, pyr_error *error);

/* The same, decoded. */
pyr_status pyr_input_read(pyr_text *text, const char *path, size_t limit, pyr_error *error);

/* The same for a file that may be large, and must fit in the room for input. If there is a
 * `tabbed`, and the file has tabs, it gets a copy in which they stay tabs. */
pyr_status pyr_input_read_large(pyr_text *text, pyr_text *tabbed, const char *path, size_t limit,
                                const pyr_resources *resources, pyr_error *error);

/* What a message calls the file at `path`. */
const char *pyr_input_name(const char *path);

/* The part of a path after its last slash. */
const char *pyr_last_name(const char *path);

/* A place in decoded text. */
typedef struct pyr_cursor {
    const char *name; /* of the file; NULL for text that is not from one */
    const char *start;
    const char *at;
} pyr_cursor;

static inline pyr_cursor pyr_cursor_on(const char *name, const char *text) {
    return (pyr_cursor){.name = name, .start = text, .at = text};
}

/* Steps over blanks and line ends, and returns the character that follows them. */
char pyr_cursor_peek(pyr_cursor *cursor);

/* Steps over blank lines and # comments, and returns the character that follows them. */
char pyr_next_line(pyr_cursor *cursor);

/* Describes a fault at `place`, with its file and line. */
void pyr_cursor_blame(const pyr_cursor *cursor, const char *place, pyr_error *error,
                      const char *format, ...) PYR_PRINTF(4, 5);

/* Returns `status`. If it is PYR_BAD_INPUT, the message gets the file and line of `place`. */
pyr_status pyr_cursor_locate(const pyr_cursor *cursor, const char *place, pyr_status status,
                             pyr_error *error);

#define PYR_REJECT(cursor, place, error, ...)                                                      \
    (pyr_cursor_blame((cursor), (place), (error), __VA_ARGS__), PYR_BAD_INPUT)

#endif
