#include "base/input.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "base/number.h"

enum {
    MAX_NAME_BYTES = 200,
    MOST_GROWTH = 3 /* bytes of UTF-8, for a byte of another encoding */
};

/* Ranges of characters that people do not mean to type, and what each becomes. */
static const struct replacement {
    const char *first;
    const char *last;
    const char *plain;
} REPLACEMENTS[] = {{"\r\n", "\r\n", "\n"},
                    {"\r", "\r", "\n"},
                    {u8"\u2028", u8"\u2029", "\n"},
                    {"\v", "\f", " "},
                    {u8"\u00a0", u8"\u00a0", " "},
                    {u8"\u2000", u8"\u200a", " "},
                    {u8"\u202f", u8"\u202f", " "},
                    {u8"\u205f", u8"\u205f", " "},
                    {u8"\u3000", u8"\u3000", " "},
                    /* Byte-order marks, zero-width characters, and the end-of-file mark of DOS. */
                    {u8"\ufeff", u8"\ufeff", ""},
                    {u8"\u200b", u8"\u200f", ""},
                    {u8"\u2060", u8"\u2060", ""},
                    {"\x1a", "\x1a", ""}};

static size_t line_at(const char *start, const char *place) {
    size_t line = 1;
    for (const char *at = start; at < place; at++)
        if (*at == '\n' && at[1] != '\0')
            line++;
    return line;
}

/* NULL for UTF-8. Without a byte-order mark, UTF-16 shows in the zero half of its first character.
 */
static const char *encoding_of(const pyr_text *raw) {
    const uint8_t *bytes = (const uint8_t *)pyr_text_string(raw);
    if (raw->bytes.count >= 2 && (bytes[1] == 0 || (bytes[0] == 0xff && bytes[1] == 0xfe)))
        return "UTF-16LE";
    if (raw->bytes.count >= 2 && (bytes[0] == 0 || (bytes[0] == 0xfe && bytes[1] == 0xff)))
        return "UTF-16BE";
    return pyr_is_utf8(pyr_text_string(raw)) ? NULL : "WINDOWS-1252";
}

static pyr_status convert(pyr_list *utf8, const pyr_list *raw, const char *encoding,
                          pyr_error *error) {
    char *from = raw->items;
    size_t left = raw->count;
    size_t space = MOST_GROWTH * raw->count;
    PYR_TRY(pyr_list_reserve(utf8, space + 1, error));
    char *end = utf8->items;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return PYR_FAIL(error, errno == ENOMEM ? PYR_NO_MEMORY : PYR_IO, "cannot read %s: %s",
                        encoding, strerror(errno));
    (void)iconv(converter, &from, &left, &end, &space);
    (void)iconv_close(converter);
    *end = '\0';
    utf8->count = (size_t)(end - (char *)utf8->items);
    if (left > 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "line %zu is neither UTF-8 nor %s; save it as UTF-8",
                        line_at(utf8->items, end), encoding);
    return PYR_OK;
}

static const struct replacement *replacement_at(const char *at) {
    if (*at == '\n' || (*at >= ' ' && *at <= '~'))
        return NULL;
    for (size_t i = 0; i < PYR_COUNT(REPLACEMENTS); i++) {
        const struct replacement *range = &REPLACEMENTS[i];
        const size_t length = strlen(range->first);
        if (strncmp(at, range->first, length) >= 0 && strncmp(at, range->last, length) <= 0)
            return range;
    }
    return NULL;
}

/* Makes the replacements in place. None of them lengthens the text. */
static pyr_status tidy(pyr_list *utf8, pyr_error *error) {
    char *text = utf8->items;
    size_t kept = 0;
    for (size_t next = 0; next < utf8->count;) {
        if (text[next] == '\0')
            return PYR_FAIL(error, PYR_BAD_INPUT, "line %zu holds a zero byte, so it is not text",
                            line_at(text, text + kept));
        const struct replacement *range = replacement_at(text + next);
        if (range == NULL) {
            text[kept++] = text[next++];
            continue;
        }
        if (*range->plain != '\0')
            text[kept++] = *range->plain;
        next += strlen(range->first);
    }
    text[kept] = '\0';
    utf8->count = kept;
    return PYR_OK;
}

/* Replaces the bytes by their text, which still has its tabs. */
static pyr_status decode(pyr_text *text, const pyr_resources *resources, pyr_error *error) {
    const char *encoding = encoding_of(text);
    if (encoding != NULL) {
        const size_t bytes = (1 + MOST_GROWTH) * text->bytes.count;
        PYR_TRY(pyr_check_room(resources, bytes, "its UTF-8 form", error));
        PYR_SCOPED(pyr_list) raw = text->bytes;
        text->bytes = pyr_list_of(1);
        PYR_TRY(convert(&text->bytes, &raw, encoding, error));
    }
    return tidy(&text->bytes, error);
}

static void blank_tabs(pyr_text *text) {
    for (char *tab = text->bytes.items; (tab = strchr(tab, '\t')) != NULL;)
        *tab = ' ';
}

pyr_status pyr_input_decode(pyr_text *text, const void *bytes, size_t size, pyr_error *error) {
    pyr_text_add(text, bytes, size);
    PYR_TRY(pyr_text_check(text, error));
    PYR_TRY(decode(text, NULL, error));
    blank_tabs(text);
    return PYR_OK;
}

pyr_status pyr_check_name(const char *name, pyr_error *error) {
    const size_t length = strlen(name);
    bool plain = length > 0 && length <= MAX_NAME_BYTES;
    for (size_t i = 0; plain && i < length; i++)
        plain = (unsigned char)name[i] >= ' ' && replacement_at(name + i) == NULL;
    if (!plain || !pyr_is_utf8(name))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "a name is 1 to %d bytes of visible UTF-8 and plain blanks",
                        MAX_NAME_BYTES);
    return PYR_OK;
}

static pyr_status read_fault(pyr_error *error) {
    if (errno == EINTR)
        return PYR_FAIL(error, PYR_CANCELLED, "stopped on request");
    return PYR_FAIL(error, errno == EISDIR ? PYR_BAD_INPUT : PYR_IO, "%s", strerror(errno));
}

static pyr_status read_stream(pyr_text *raw, FILE *file, size_t limit,
                              const pyr_resources *resources, pyr_error *error) {
    char buffer[4096];
    size_t count = 0;
    do {
        count = fread(buffer, 1, sizeof buffer, file);
        if (ferror(file))
            return read_fault(error);
        pyr_text_add(raw, buffer, count);
        PYR_TRY(pyr_text_check(raw, error));
        if (raw->bytes.count > limit)
            return PYR_FAIL(error, PYR_BAD_INPUT, "larger than the limit of %s",
                            pyr_size_label((double)limit).text);
        PYR_TRY(pyr_check_room(resources, raw->bytes.count, "it", error));
    } while (count == sizeof buffer);
    return PYR_OK;
}

static pyr_status read_file(pyr_text *raw, const char *path, size_t limit,
                            const pyr_resources *resources, pyr_error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (file == NULL)
        return PYR_FAIL(error, errno == EINTR ? PYR_CANCELLED : PYR_BAD_INPUT, "%s",
                        strerror(errno));
    const pyr_status status = read_stream(raw, file, limit, resources, error);
    if (file != stdin)
        (void)fclose(file);
    return status;
}

static pyr_status name_the_file(const char *path, pyr_status status, pyr_error *error) {
    if (status != PYR_OK)
        pyr_error_wrap(error, "%s", pyr_input_name(path));
    return status;
}

pyr_status pyr_input_read_bytes(pyr_text *bytes, const char *path, size_t limit, pyr_error *error) {
    return name_the_file(path, read_file(bytes, path, limit, NULL, error), error);
}

static pyr_status read_text(pyr_text *text, pyr_text *tabbed, const char *path, size_t limit,
                            const pyr_resources *resources, pyr_error *error) {
    PYR_TRY(read_file(text, path, limit, resources, error));
    PYR_TRY(decode(text, resources, error));
    if (tabbed != NULL && strchr(pyr_text_string(text), '\t') != NULL) {
        PYR_TRY(pyr_check_room(resources, 2 * text->bytes.count, "it", error));
        pyr_text_put(tabbed, pyr_text_string(text));
        PYR_TRY(pyr_text_check(tabbed, error));
    }
    blank_tabs(text);
    return PYR_OK;
}

pyr_status pyr_input_read_large(pyr_text *text, pyr_text *tabbed, const char *path, size_t limit,
                                const pyr_resources *resources, pyr_error *error) {
    return name_the_file(path, read_text(text, tabbed, path, limit, resources, error), error);
}

pyr_status pyr_input_read(pyr_text *text, const char *path, size_t limit, pyr_error *error) {
    return pyr_input_read_large(text, NULL, path, limit, NULL, error);
}

const char *pyr_input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

const char *pyr_last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

char pyr_cursor_peek(pyr_cursor *cursor) {
    cursor->at += strspn(cursor->at, " \n");
    return *cursor->at;
}

char pyr_next_line(pyr_cursor *cursor) {
    while (pyr_cursor_peek(cursor) == '#')
        cursor->at += strcspn(cursor->at, "\n");
    return *cursor->at;
}

void pyr_cursor_blame(const pyr_cursor *cursor, const char *place, pyr_error *error,
                      const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    (void)pyr_cursor_locate(cursor, place, PYR_BAD_INPUT, error);
}

pyr_status pyr_cursor_locate(const pyr_cursor *cursor, const char *place, pyr_status status,
                             pyr_error *error) {
    if (status != PYR_BAD_INPUT || cursor->name == NULL)
        return status;
    pyr_error_wrap(error, "%s, line %zu", cursor->name, line_at(cursor->start, place));
    return status;
}
