#include "base/text.h"

#include <stdio.h>
#include <string.h>

#include "base/number.h"

/* Returns room for `count` bytes and a terminator at the end of the text, or NULL. */
static char *space_for(pyr_text *text, size_t count) {
    pyr_error ignored;
    text->bytes.size = 1;
    text->failed = text->failed || pyr_list_reserve(&text->bytes, count + 1, &ignored) != PYR_OK;
    return text->failed ? NULL : pyr_list_at(&text->bytes, text->bytes.count);
}

void pyr_text_add(pyr_text *text, const char *bytes, size_t count) {
    char *end = space_for(text, count);
    if (end == NULL)
        return;
    memcpy(end, bytes, count);
    end[count] = '\0';
    text->bytes.count += count;
}

void pyr_text_put(pyr_text *text, const char *string) {
    pyr_text_add(text, string, strlen(string));
}

void pyr_text_vprintf(pyr_text *text, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const int count = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    text->failed = text->failed || count < 0;
    char *end = space_for(text, (size_t)count);
    if (end == NULL)
        return;
    (void)vsnprintf(end, (size_t)count + 1, format, arguments);
    text->bytes.count += (size_t)count;
}

void pyr_text_printf(pyr_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pyr_text_vprintf(text, format, arguments);
    va_end(arguments);
}

void pyr_text_number(pyr_text *text, const char *before, size_t value) {
    char digits[3 * sizeof value];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    pyr_text_put(text, before);
    pyr_text_add(text, digits + first, sizeof digits - first);
}

void pyr_text_integer(pyr_text *text, const mpz_t value) {
    char *end = space_for(text, mpz_sizeinbase(value, 10) + 1);
    if (end != NULL)
        text->bytes.count += strlen(mpz_get_str(end, 10, value));
}

void pyr_text_markup(pyr_text *text, const char *string, bool markdown) {
    for (const char *at = string; *at != '\0'; at++) {
        if (strchr("&<>\"", *at) != NULL)
            pyr_text_printf(text, "&#%d;", *at);
        else if (markdown && strchr("\\`*_[]|~$#", *at) != NULL)
            pyr_text_printf(text, "\\%c", *at);
        else
            pyr_text_add(text, (unsigned char)*at < ' ' ? " " : at, 1);
    }
}

uint32_t pyr_next_character(const char **at) {
    static const uint32_t replacement = 0xfffd;
    const uint8_t first = (uint8_t) * (*at)++;
    if (first < 0x80)
        return first;
    size_t left = (size_t)(first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
    if (left == 0)
        return replacement;
    uint32_t character = first & 0x3fU >> left;
    for (; left > 0 && (**at & 0xc0) == 0x80; left--)
        character = character << 6 | ((uint8_t) * (*at)++ & 0x3fU);
    return left == 0 ? character : replacement;
}

const char *pyr_text_string(const pyr_text *text) {
    return text->bytes.count > 0 ? text->bytes.items : "";
}

pyr_status pyr_text_check(const pyr_text *text, pyr_error *error) {
    return text->failed ? PYR_FAIL(error, PYR_NO_MEMORY, "out of memory while writing text")
                        : PYR_OK;
}

pyr_status pyr_text_keep(const char **kept, pyr_pool *pool, pyr_text *text, pyr_error *error) {
    pyr_status status = pyr_text_check(text, error);
    if (status == PYR_OK)
        status = pyr_pool_copy(kept, pool, pyr_text_string(text), error);
    pyr_text_clear(text);
    return status;
}

void pyr_text_reset(pyr_text *text) {
    text->bytes.count = 0;
}

void pyr_text_clear(pyr_text *text) {
    pyr_list_clear(&text->bytes);
    text->failed = false;
}

void pyr_cost_write(pyr_text *text, const pyr_cost *cost) {
    pyr_text_printf(text, "%s of memory", pyr_size_label(cost->memory).text);
    if (cost->table > 0)
        pyr_text_printf(text, ", %s for the table", pyr_size_label(cost->table).text);
    if (cost->scratch > 0)
        pyr_text_printf(text, ", %s of scratch files", pyr_size_label(cost->scratch).text);
}

void pyr_write_power_of_ten(pyr_text *text, int exponent) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    char digits[16];
    (void)snprintf(digits, sizeof digits, "%d", exponent);
    pyr_text_put(text, exponent == 0 ? "1" : "10");
    if (exponent == 0 || exponent == 1)
        return;
    for (const char *digit = digits; *digit != '\0'; digit++)
        pyr_text_put(text, *digit == '-' ? "⁻" : raised[*digit - '0']);
}

pyr_status pyr_keep_printed(const char **kept, pyr_pool *pool, pyr_error *error, const char *format,
                            ...) {
    pyr_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    pyr_text_vprintf(&text, format, arguments);
    va_end(arguments);
    return pyr_text_keep(kept, pool, &text, error);
}

pyr_status pyr_keep_integer(const char **digits, pyr_pool *pool, const mpz_t value,
                            pyr_error *error) {
    pyr_text text = {0};
    pyr_text_integer(&text, value);
    return pyr_text_keep(digits, pool, &text, error);
}

size_t pyr_find_name(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; name != NULL && i < count; i++)
        if (names[i] != NULL && strcmp(name, names[i]) == 0)
            return i;
    return count;
}

size_t pyr_line_length(const char *line) {
    const size_t length = strcspn(line, "\n");
    return line[length] == '\n' ? length + 1 : length;
}
