#include "base/input.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/number.h"

typedef enum encoding {
    UTF8,
    UTF16_LITTLE,
    UTF16_BIG
} encoding;

/* Without a byte-order mark, UTF-16 shows in the zero half of its first character. */
static encoding detect(const uint8_t *bytes, size_t size) {
    if (size < 2)
        return UTF8;
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0))
        return UTF16_LITTLE;
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0))
        return UTF16_BIG;
    return UTF8;
}

/* A byte that starts no UTF-8 sequence stands for itself, which reads Latin-1. */
static uint32_t next_utf8(const uint8_t **at, const uint8_t *end) {
    const uint8_t lead = *(*at)++;
    const int more = (lead >= 0xc2) + (lead >= 0xe0) + (lead >= 0xf0);
    if (more == 0 || lead > 0xf4 || end - *at < more)
        return lead;
    uint32_t code = lead & (0x3fU >> more);
    for (int i = 0; i < more; i++) {
        if (((*at)[i] & 0xc0) != 0x80)
            return lead;
        code = code << 6 | ((*at)[i] & 0x3fU);
    }
    *at += more;
    return code;
}

static uint32_t next_unit(const uint8_t **at, encoding order) {
    const uint32_t first = *(*at)++;
    const uint32_t second = *(*at)++;
    return order == UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static uint32_t next_utf16(const uint8_t **at, const uint8_t *end, encoding order) {
    const uint32_t code = next_unit(at, order);
    if (code >> 10 != 0xd800 >> 10 || *at == end)
        return code;
    return 0x10000 + ((code & 0x3ff) << 10 | (next_unit(at, order) & 0x3ff));
}

size_t pyr_utf8_encode(char *bytes, uint32_t code) {
    const unsigned more = (code >= 0x80 ? 1U : 0) + (code >= 0x800) + (code >= 0x10000);
    bytes[0] = (char)(more == 0 ? code : 0xff80U >> more | code >> (6 * more));
    for (unsigned i = 1; i <= more; i++)
        bytes[i] = (char)(0x80 | (code >> (6 * (more - i)) & 0x3f));
    return more + 1;
}

static void add_utf8(pyr_text *text, uint32_t code) {
    char bytes[4];
    pyr_text_add(text, bytes, pyr_utf8_encode(bytes, code));
}

static bool is_space(uint32_t code) {
    return code == '\t' || code == '\v' || code == '\f' || code == 0xa0 || code == 0x202f ||
           code == 0x205f || code == 0x3000 || (code >= 0x2000 && code <= 0x200a);
}

/* Byte-order marks, zero-width characters, and the end-of-file mark of DOS. */
static bool is_invisible(uint32_t code) {
    return code == 0xfeff || code == 0x2060 || code == 0x1a || (code >= 0x200b && code <= 0x200f);
}

static bool is_line_end(uint32_t code) {
    return code == '\r' || code == '\n' || code == 0x2028 || code == 0x2029;
}

pyr_status pyr_input_decode(pyr_text *text, const void *bytes, size_t size, pyr_error *error) {
    const encoding kind = detect(bytes, size);
    if (kind != UTF8 && size % 2 != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "it starts as UTF-16 but ends in half a character");
    const uint8_t *at = bytes;
    const uint8_t *end = at + size;
    size_t line = 1;
    for (uint32_t previous = 0, code = 0; at < end; previous = code) {
        code = kind == UTF8 ? next_utf8(&at, end) : next_utf16(&at, end, kind);
        if (code == 0)
            return PYR_FAIL(error, PYR_BAD_INPUT, "line %zu holds a zero byte, so it is not text",
                            line);
        if (is_invisible(code) || (code == '\n' && previous == '\r'))
            continue;
        line += is_line_end(code);
        add_utf8(text, is_line_end(code) ? '\n' : is_space(code) ? ' ' : code);
    }
    return pyr_text_check(text, error);
}

static pyr_status read_stream(pyr_text *raw, FILE *file, size_t limit, pyr_error *error) {
    char buffer[4096];
    size_t count = 0;
    do {
        count = fread(buffer, 1, sizeof buffer, file);
        if (ferror(file))
            return PYR_FAIL(error, errno == EISDIR ? PYR_BAD_INPUT : PYR_IO, "%s", strerror(errno));
        pyr_text_add(raw, buffer, count);
        PYR_TRY(pyr_text_check(raw, error));
        if (raw->bytes.count > limit)
            return PYR_FAIL(error, PYR_BAD_INPUT, "larger than the limit of %s",
                            pyr_size_label((double)limit).text);
    } while (count == sizeof buffer);
    return PYR_OK;
}

pyr_status pyr_input_read(pyr_text *text, const char *path, size_t limit, pyr_error *error) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (file == NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s: %s", path, strerror(errno));
    pyr_text raw = {0};
    pyr_status status = read_stream(&raw, file, limit, error);
    if (file != stdin)
        (void)fclose(file);
    if (status == PYR_OK)
        status = pyr_input_decode(text, pyr_text_string(&raw), raw.bytes.count, error);
    if (status != PYR_OK)
        pyr_error_wrap(error, "%s", pyr_input_name(path));
    pyr_text_clear(&raw);
    return status;
}

const char *pyr_input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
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
        line += *at == '\n' && at[1] != '\0';
    pyr_error_wrap(error, "%s, line %zu", cursor->name, line);
    return status;
}
