/* Reading and showing numbers and sizes. */
#ifndef PYR_BASE_NUMBER_H
#define PYR_BASE_NUMBER_H

#include "pyramid.h"

_Static_assert(sizeof(unsigned long) == 8 && sizeof(size_t) == 8,
               "64-bit counts pass through size_t and through GMP's unsigned long");

/* Reads the digits at *cursor and steps past them. Saturates at UINT64_MAX. */
uint64_t pyr_scan_digits(const char **cursor);

/* Reads all of `text` as a whole number from `least` to `most`. */
pyr_status pyr_parse_number(uint64_t *value, const char *text, uint64_t least, uint64_t most,
                            pyr_error *error);

/* Reads a whole number below 2^64, which may be written as 4e9 or 3.5e11. */
pyr_status pyr_parse_count(uint64_t *count, const char *text, pyr_error *error);

/* Reads a size such as 512M, 1.5G or 2GiB. Units are powers of 1024. */
pyr_status pyr_parse_size(uint64_t *bytes, const char *text, pyr_error *error);

/* Reads a time in seconds, such as 2 or 0.25, which is more than 0. */
pyr_status pyr_parse_seconds(double *seconds, const char *text, pyr_error *error);

/* A short string returned by value, for use as a printf argument. */
typedef struct pyr_label {
    char text[32];
} pyr_label;

/* The least size from this one on that pyr_size_label shows exactly. */
double pyr_round_size_up(double bytes);

pyr_label pyr_size_label(double bytes);
pyr_label pyr_time_label(double seconds);

/* A byte as a message shows it: 'x', or byte 0x1b. */
pyr_label pyr_byte_label(char byte);

static inline bool pyr_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* The fewest bits that tell `count` things apart. */
static inline unsigned pyr_bits_for(uint64_t count) {
    return count <= 1 ? 0 : 64 - (unsigned)__builtin_clzll(count - 1);
}

static inline uint64_t pyr_divide_up(uint64_t value, uint64_t unit) {
    return value / unit + (value % unit != 0);
}

/* The counts in the order that they are declared, for code that treats them all alike. */
enum {
    PYR_COUNT_KINDS = 5
};

const char *pyr_count_name(size_t kind);
mpz_srcptr pyr_count_of(const pyr_counts *counts, size_t kind);

#endif
