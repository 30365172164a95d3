#include "base/json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

typedef struct parser {
    pyr_list *values;
    pyr_cursor *cursor;
    char *strings; /* no string is longer than its text, so one block holds them all */
    pyr_error *error;
} parser;

static pyr_status unexpected(const parser *self, const char *wanted) {
    const char found = *self->cursor->at;
    return PYR_REJECT(self->cursor, self->cursor->at, self->error, "expected %s, found %s", wanted,
                      found == '\0' ? "the end of the file" : pyr_byte_label(found).text);
}

static unsigned scan_escape(const char **at) {
    char digits[5] = {0};
    if ((*at)[0] != '\\' || (*at)[1] != 'u' || strspn(*at + 2, "0123456789abcdefABCDEF") < 4)
        return 0;
    memcpy(digits, *at + 2, 4);
    *at += 6;
    return (unsigned)strtoul(digits, NULL, 16);
}

static pyr_status read_escape(parser *self) {
    static const char names[] = "\"\\/bfnrt";
    const char **at = &self->cursor->at;
    const char *simple = (*at)[1] != '\0' ? strchr(names, (*at)[1]) : NULL;
    if (simple != NULL) {
        *self->strings++ = "\"\\/\b\f\n\r\t"[simple - names];
        *at += 2;
        return PYR_OK;
    }
    unsigned code = scan_escape(at);
    const unsigned low = code >> 10 == 0x36 ? scan_escape(at) : 0;
    code = low >> 10 == 0x37 ? 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff)) : code;
    if (code == 0 || code >> 11 == 0x1b)
        return PYR_REJECT(self->cursor, *at, self->error,
                          "a string has an escape that is not text");
    self->strings += pyr_utf8_encode(self->strings, code);
    return PYR_OK;
}

static pyr_status read_string(const char **string, parser *self) {
    const char **at = &self->cursor->at;
    if (pyr_cursor_peek(self->cursor) != '"')
        return unexpected(self, "a string");
    *string = self->strings;
    for (++*at; **at != '"';) {
        if (**at == '\0' || **at == '\n')
            return unexpected(self, "the end of a string");
        if (**at == '\\')
            PYR_TRY(read_escape(self));
        else
            *self->strings++ = *(*at)++;
    }
    ++*at;
    *self->strings++ = '\0';
    return PYR_OK;
}

static pyr_status read_scalar(pyr_json *value, parser *self) {
    const char *start = self->cursor->at;
    const size_t length = strspn(start, "+-.0123456789Eaeflnrstu");
    const char *digits_end = start;
    value->number = pyr_scan_digits(&digits_end);
    value->kind = length > 0 && digits_end == start + length ? PYR_JSON_NATURAL : PYR_JSON_OTHER;
    const bool is_word =
        (length == 4 && (strncmp(start, "true", 4) == 0 || strncmp(start, "null", 4) == 0)) ||
        (length == 5 && strncmp(start, "false", 5) == 0);
    if (!is_word &&
        (!pyr_is_digit(start[*start == '-']) || strspn(start, "+-.0123456789Ee") != length))
        return unexpected(self, "a value");
    self->cursor->at += length;
    return PYR_OK;
}

static pyr_status read_value(parser *self, const char *key, size_t nesting);

static pyr_status read_items(uint64_t *count, parser *self, char closing, size_t nesting) {
    pyr_cursor *cursor = self->cursor;
    if (nesting == PYR_MAX_JSON_NESTING)
        return PYR_REJECT(cursor, cursor->at, self->error, "values nest more than %d deep",
                          PYR_MAX_JSON_NESTING);
    for (cursor->at++; pyr_cursor_peek(cursor) != closing; ++*count) {
        const char *key = NULL;
        if (*count > 0 && *cursor->at != ',')
            return unexpected(self, closing == '}' ? "',' or '}'" : "',' or ']'");
        cursor->at += *count > 0;
        if (closing == '}') {
            PYR_TRY(read_string(&key, self));
            if (pyr_cursor_peek(cursor) != ':')
                return unexpected(self, "':'");
            cursor->at++;
        }
        PYR_TRY(read_value(self, key, nesting + 1));
    }
    cursor->at++;
    return PYR_OK;
}

static pyr_status read_value(parser *self, const char *key, size_t nesting) {
    const char first = pyr_cursor_peek(self->cursor);
    const size_t index = self->values->count;
    pyr_json value = {.kind = first == '{'   ? PYR_JSON_OBJECT
                              : first == '[' ? PYR_JSON_ARRAY
                                             : PYR_JSON_STRING,
                      .place = self->cursor->at,
                      .key = key};
    PYR_TRY(pyr_list_append(self->values, &value, 1, self->error));
    if (first == '{' || first == '[')
        PYR_TRY(read_items(&value.number, self, first == '{' ? '}' : ']', nesting));
    else
        PYR_TRY(first == '"' ? read_string(&value.string, self) : read_scalar(&value, self));
    value.extent = self->values->count - index;
    *(pyr_json *)pyr_list_at(self->values, index) = value;
    return PYR_OK;
}

pyr_status pyr_json_read(pyr_list *values, pyr_pool *pool, pyr_cursor *cursor, pyr_error *error) {
    parser self = {.values = values, .cursor = cursor, .strings = NULL, .error = error};
    PYR_TAKE(self.strings, pool, strlen(cursor->at) + 1, error);
    PYR_TRY(read_value(&self, NULL, 0));
    return pyr_cursor_peek(cursor) == '\0' ? PYR_OK : unexpected(&self, "the end of the file");
}

const pyr_json *pyr_json_member(const pyr_json *object, const char *key) {
    if (object->kind != PYR_JSON_OBJECT)
        return NULL;
    PYR_EACH_ITEM(member, object) {
        if (strcmp(member->key, key) == 0)
            return member;
    }
    return NULL;
}
