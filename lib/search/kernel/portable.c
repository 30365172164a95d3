/* The kernel on the compiler's generic 128-bit vectors, which become SSE2, NEON or plain words. */
#include "search/kernel/kernel.h"

#define TARGET
#define KERNEL pyr_kernel_portable
#define KERNEL_NAME "portable"

typedef uint64_t vector __attribute__((vector_size(16), may_alias));
typedef uint8_t bytes16 __attribute__((vector_size(16)));

#ifdef __clang__
#define PICK(a, b, ...) (vector) __builtin_shufflevector((bytes16)(a), (bytes16)(b), __VA_ARGS__)
#else
#define PICK(a, b, ...)                                                                            \
    (vector) __builtin_shuffle((bytes16)(a), (bytes16)(b), (bytes16){__VA_ARGS__})
#endif

static inline vector zip_low(vector a, vector b) {
    return PICK(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

static inline vector zip_high(vector a, vector b) {
    return PICK(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

static inline vector load_apart(const char *low, const char *high) {
    (void)high;
    return *(const vector *)low;
}

static inline void store_apart(void *low, void *high, vector v) {
    (void)high;
    *(vector *)low = v;
}

/* Byte i keeps its bit i, and the product sums the bytes in its top one. */
static inline uint32_t top_bits(vector v) {
    const vector sums = (v & 0x8040201008040201U) * 0x0101010101010101U >> 56;
    return (uint32_t)(sums[0] | sums[1] << 8);
}

static inline vector count_in_bytes(vector v) {
    v -= v >> 1 & 0x5555555555555555U;
    v = (v & 0x3333333333333333U) + (v >> 2 & 0x3333333333333333U);
    return (v + (v >> 4)) & 0x0f0f0f0f0f0f0f0fU;
}

static inline uint64_t nonzero_words(vector v) {
    return (uint64_t)(v[0] != 0) | (uint64_t)(v[1] != 0) << 1;
}

static inline vector words_of_mask(uint64_t mask) {
    return (vector){-(mask & 1), -(mask >> 1 & 1)};
}

static inline vector pack_words(vector v, uint64_t mask) {
    return (vector){mask & 1 ? v[0] : v[1], v[1]};
}

static inline vector spread_words(const uint64_t *words, uint64_t mask) {
    return (vector){mask & 1 ? words[0] : 0, mask & 2 ? words[mask & 1] : 0};
}

#include "search/kernel/body.inc"
