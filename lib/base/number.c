#include "base/number.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/memory.h"

uint64_t pyr_scan_digits(const char **cursor) {
    uint64_t value = 0;
    for (; pyr_is_digit(**cursor); ++*cursor) {
        const uint64_t digit = (uint64_t)(**cursor - '0');
        value = value > (UINT64_MAX - digit) / 10 ? UINT64_MAX : value * 10 + digit;
    }
    return value;
}

pyr_status pyr_parse_number(uint64_t *value, const char *text, uint64_t least, uint64_t most,
                            pyr_error *error) {
    const char *end = text;
    *value = pyr_scan_digits(&end);
    most = PYR_MIN(most, UINT64_MAX - 1);
    if (end == text || *end != '\0' || *value < least || *value > most)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "'%.60s' is not a whole number from %" PRIu64 " to %" PRIu64, text, least,
                        most);
    return PYR_OK;
}

pyr_status pyr_parse_count(uint64_t *count, const char *text, pyr_error *error) {
    char *end = NULL;
    const double value = strtod(text, &end);
    if (text[strspn(text, "0123456789")] == '\0')
        return pyr_parse_number(count, text, 0, UINT64_MAX, error);
    if (!pyr_is_digit(*text) || *end != '\0' || strpbrk(text, "xX") != NULL || !(value < 0x1p64) ||
        value > (double)(uint64_t)value)
        return PYR_FAIL(error, PYR_BAD_INPUT, "'%.60s' is not a count such as 5000 or 4e9", text);
    *count = (uint64_t)value;
    return PYR_OK;
}

pyr_status pyr_parse_size(uint64_t *bytes, const char *text, pyr_error *error) {
    static const char units[] = "KMGT";
    const char *at = text;
    double size = (double)pyr_scan_digits(&at);
    if (*at == '.' && at > text) {
        double place = 1;
        for (at++; pyr_is_digit(*at); at++) {
            place /= 10;
            size += place * (*at - '0');
        }
    }
    if (*at == ' ')
        at++;
    const char *unit = *at == '\0' ? NULL : strchr(units, toupper((unsigned char)*at));
    if (unit != NULL) {
        size *= (double)((uint64_t)1024 << (10 * (unit - units)));
        at += strcasecmp(at + 1, "iB") == 0 ? 2 : 1;
    }
    if ((*at != '\0' && strcasecmp(at, "B") != 0) || size < 1 || size > 0x1p62)
        return PYR_FAIL(error, PYR_BAD_INPUT, "'%.60s' is not a size such as 512M or 8G", text);
    *bytes = (uint64_t)size;
    return PYR_OK;
}

pyr_status pyr_parse_seconds(double *seconds, const char *text, pyr_error *error) {
    char *end = NULL;
    *seconds = strtod(text, &end);
    if (*end != '\0' || !(*seconds > 0 && *seconds < 0x1p64))
        return PYR_FAIL(error, PYR_BAD_INPUT, "'%.60s' is not a time in seconds", text);
    return PYR_OK;
}

double pyr_round_size_up(double bytes) {
    double unit = 1;
    while (bytes >= 1024 * unit)
        unit *= 1024;
    if (bytes < 10 * unit)
        unit /= 100;
    else if (bytes < 100 * unit)
        unit /= 10;
    return ceil(bytes / unit) * unit;
}

pyr_label pyr_size_label(double bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < PYR_COUNT(units); unit++)
        bytes /= 1024;
    pyr_label label;
    const int digits = bytes >= 999.5 || unit == 0 ? 4 : 3;
    (void)snprintf(label.text, sizeof label.text, "%.*g %s", digits, bytes, units[unit]);
    return label;
}

pyr_label pyr_time_label(double seconds) {
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"s", 1}, {"minutes", 60}, {"hours", 3600}, {"days", 86400}};
    size_t unit = 0;
    while (unit + 1 < PYR_COUNT(units) && seconds >= 2 * units[unit + 1].seconds)
        unit++;
    const double amount = seconds / units[unit].seconds;
    pyr_label label;
    (void)snprintf(label.text, sizeof label.text, "%.*g %s", amount < 99.5 ? 2 : 3, amount,
                   units[unit].name);
    return label;
}

pyr_label pyr_byte_label(char byte) {
    pyr_label label;
    if (byte >= ' ' && byte <= '~')
        (void)snprintf(label.text, sizeof label.text, "'%c'", byte);
    else
        (void)snprintf(label.text, sizeof label.text, "byte 0x%02x", (unsigned char)byte);
    return label;
}

const char *pyr_count_name(size_t kind) {
    static const char *const names[PYR_COUNT_KINDS] = {"order", "reachable", "goals", "classes",
                                                       "solvable"};
    return names[kind];
}

mpz_srcptr pyr_count_of(const pyr_counts *counts, size_t kind) {
    const mpz_srcptr numbers[PYR_COUNT_KINDS] = {counts->order, counts->reachable, counts->goals,
                                                 counts->classes, counts->solvable};
    return numbers[kind];
}
