/* The kernel on 256-bit vectors. Only these functions are compiled for AVX2. */
#include "search/kernel/kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET __attribute__((target("avx2")))
#define KERNEL pyr_kernel_avx2
#define KERNEL_NAME "avx2"

typedef uint64_t vector __attribute__((vector_size(32), may_alias));

TARGET static inline vector zip_low(vector a, vector b) {
    return (vector)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
}

TARGET static inline vector zip_high(vector a, vector b) {
    return (vector)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}

TARGET static inline vector load_apart(const char *low, const char *high) {
    return (vector)_mm256_loadu2_m128i((const __m128i *)high, (const __m128i *)low);
}

TARGET static inline void store_apart(void *low, void *high, vector v) {
    _mm256_storeu2_m128i(high, low, (__m256i)v);
}

TARGET static inline uint32_t top_bits(vector v) {
    return (uint32_t)_mm256_movemask_epi8((__m256i)v);
}

#include "search/kernel/body.inc"

#endif
