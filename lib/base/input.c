#include "base/input.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "base/number.h"

enum {
    MAX_NAME_BYTES = 200
};

/* Ranges of characters that people do not mean to type, and what each becomes. */
static const struct replacement {
    const char *first;
    const char *last;
    const char *plain;
} REPLACEMENTS[] = {{"\r\n", "\r\n", "\n"},
                    {"\r", "\r", "\n"},
                    {u8"\u2028", u8"\u2029", "\n"},
                    {"\t", "\t", " "},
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

/* Without a byte-order mark, UTF-16 shows in the zero half of its first character. */
static const char *encoding_of(const uint8_t *bytes, size_t size) {
    if (size < 2)
        return "UTF-8";
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0))
        return "UTF-16LE";
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0))
        return "UTF-16BE";
    return "UTF-8";
}

/* Appends the bytes as UTF-8, up to the first that is not in the encoding, and steps past them. */
static pyr_status convert(pyr_list *utf8, const char *encoding, const char **bytes, size_t size,
                          pyr_error *error) {
    size_t space = 2 * size; /* the most that any of the encodings grows */
    PYR_TRY(pyr_list_reserve(utf8, space + 1, error));
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return PYR_FAIL(error, errno == ENOMEM ? PYR_NO_MEMORY : PYR_IO, "cannot read %s: %s",
                        encoding, strerror(errno));
    char *end = pyr_list_at(utf8, utf8->count);
    (void)iconv(converter, (char **)bytes, &size, &end, &space);
    (void)iconv_close(converter);
    *end = '\0';
    utf8->count = (size_t)(end - (char *)utf8->items);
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

/* Makes the replacements in place, from `first` on. None of them lengthens the text. */
static pyr_status tidy(pyr_list *utf8, size_t first, bool keep_tabs, pyr_error *error) {
    char *text = utf8->items;
    size_t kept = first;
    size_t line = 1;
    for (size_t next = first; next < utf8->count;) {
        const struct replacement *range = replacement_at(text + next);
        char byte = text[next];
        if (byte == '\0')
            return PYR_FAIL(error, PYR_BAD_INPUT, "line %zu holds a zero byte, so it is not text",
                            line);
        if (range != NULL && !(keep_tabs && byte == '\t'))
            byte = *range->plain;
        next += range != NULL ? strlen(range->first) : 1;
        if (byte != '\0')
            text[kept++] = byte;
        if (byte == '\n')
            line++;
    }
    text[kept] = '\0';
    utf8->count = kept;
    return PYR_OK;
}

static pyr_status decode(pyr_text *text, const void *bytes, size_t size, bool keep_tabs,
                         pyr_error *error) {
    const char *encoding = encoding_of(bytes, size);
    const bool wide = strcmp(encoding, "UTF-8") != 0;
    const size_t first = text->bytes.count;
    const char *at = bytes;
    const char *end = at + size;
    if (wide && size % 2 != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "it starts as UTF-16 but ends in half a character");
    text->bytes.size = 1;
    for (;;) {
        PYR_TRY(convert(&text->bytes, encoding, &at, (size_t)(end - at), error));
        if (at == end)
            return tidy(&text->bytes, first, keep_tabs, error);
        if (wide)
            at += 2; /* half of a surrogate pair, which is no character */
        else
            PYR_TRY(convert(&text->bytes, "ISO-8859-1", &at, 1, error));
    }
}

pyr_status pyr_input_decode(pyr_text *text, const void *bytes, size_t size, pyr_error *error) {
    return decode(text, bytes, size, false, error);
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

static pyr_status read_stream(pyr_text *raw, FILE *file, size_t limit, pyr_error *error) {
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
    } while (count == sizeof buffer);
    return PYR_OK;
}

pyr_status pyr_input_read_bytes(pyr_text *bytes, const char *path, size_t limit, pyr_error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (file == NULL)
        return PYR_FAIL(error, errno == EINTR ? PYR_CANCELLED : PYR_BAD_INPUT, "%s: %s", path,
                        strerror(errno));
    const pyr_status status = read_stream(bytes, file, limit, error);
    if (file != stdin)
        (void)fclose(file);
    if (status != PYR_OK)
        pyr_error_wrap(error, "%s", pyr_input_name(path));
    return status;
}

static pyr_status read_decoded(pyr_text *text, const char *path, size_t limit, bool keep_tabs,
                               pyr_error *error) {
    pyr_text raw = {0};
    pyr_status status = pyr_input_read_bytes(&raw, path, limit, error);
    if (status == PYR_OK) {
        status = decode(text, pyr_text_string(&raw), raw.bytes.count, keep_tabs, error);
        if (status != PYR_OK)
            pyr_error_wrap(error, "%s", pyr_input_name(path));
    }
    pyr_text_clear(&raw);
    return status;
}

pyr_status pyr_input_read(pyr_text *text, const char *path, size_t limit, pyr_error *error) {
    return read_decoded(text, path, limit, false, error);
}

pyr_status pyr_input_read_with_tabs(pyr_text *text, const char *path, size_t limit,
                                    pyr_error *error) {
    return read_decoded(text, path, limit, true, error);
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
    size_t line = 1;
    for (const char *at = cursor->start; at < place; at++)
        if (*at == '\n' && at[1] != '\0')
            line++;
    pyr_error_wrap(error, "%s, line %zu", cursor->name, line);
    return status;
}
