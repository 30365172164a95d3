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

#include "search/kernel/body.inc"
