/* The kernel on 256-bit vectors. Only these functions are compiled for AVX2. */
#include "search/kernel/kernel.h"

#ifdef __x86_64__

#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,popcnt")))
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

/* An instruction picks within each half, and gives 0 where the top bit of the pick is set. */
TARGET static inline vector shuffle(const pyr_slice *bytes, const uint8_t *order) {
    const __m256i picks = _mm256_load_si256((const __m256i *)order);
    const __m256i given = _mm256_load_si256((const __m256i *)bytes);
    const __m256i swapped = _mm256_permute4x64_epi64(given, 0x4e);
    return (vector)_mm256_shuffle_epi8(given, picks) |
           (vector)_mm256_shuffle_epi8(swapped, picks ^ _mm256_set1_epi8(INT8_MIN));
}

TARGET static inline vector count_in_bytes(vector v) {
    const __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return (vector)_mm256_shuffle_epi8(counts, (__m256i)(v & 0x0f0f0f0f0f0f0f0fU)) +
           (vector)_mm256_shuffle_epi8(counts, (__m256i)(v >> 4 & 0x0f0f0f0f0f0f0f0fU));
}

TARGET static inline uint64_t nonzero_words(vector v) {
    return 15U ^ (unsigned)_mm256_movemask_pd((__m256d)(v == 0));
}

/* By mask of words: the order that brings those to the front, and the one that takes them back. A
 * word is two lanes of a permutation. */
#define W(word) (0x100000000U + (word)*0x200000002U)
static const vector PACKING[16] = {
    {W(0), W(0), W(0), W(0)}, {W(0), W(0), W(0), W(0)}, {W(1), W(0), W(0), W(0)},
    {W(0), W(1), W(0), W(0)}, {W(2), W(0), W(0), W(0)}, {W(0), W(2), W(0), W(0)},
    {W(1), W(2), W(0), W(0)}, {W(0), W(1), W(2), W(0)}, {W(3), W(0), W(0), W(0)},
    {W(0), W(3), W(0), W(0)}, {W(1), W(3), W(0), W(0)}, {W(0), W(1), W(3), W(0)},
    {W(2), W(3), W(0), W(0)}, {W(0), W(2), W(3), W(0)}, {W(1), W(2), W(3), W(0)},
    {W(0), W(1), W(2), W(3)},
};
static const vector SPREADING[16] = {
    {W(0), W(0), W(0), W(0)}, {W(0), W(1), W(1), W(1)}, {W(0), W(0), W(1), W(1)},
    {W(0), W(1), W(2), W(2)}, {W(0), W(0), W(0), W(1)}, {W(0), W(1), W(1), W(2)},
    {W(0), W(0), W(1), W(2)}, {W(0), W(1), W(2), W(3)}, {W(0), W(0), W(0), W(0)},
    {W(0), W(1), W(1), W(1)}, {W(0), W(0), W(1), W(1)}, {W(0), W(1), W(2), W(2)},
    {W(0), W(0), W(0), W(1)}, {W(0), W(1), W(1), W(2)}, {W(0), W(0), W(1), W(2)},
    {W(0), W(1), W(2), W(3)},
};

TARGET static inline vector words_of_mask(uint64_t mask) {
    return (vector)(((vector){1, 2, 4, 8} & mask) != 0);
}

TARGET static inline vector pack_words(vector v, uint64_t mask) {
    return (vector)_mm256_permutevar8x32_epi32((__m256i)v, (__m256i)PACKING[mask]);
}

TARGET static inline vector spread_words(const uint64_t *words, uint64_t mask) {
    const vector first = words_of_mask(((uint64_t)1 << __builtin_popcountll(mask)) - 1);
    const __m256i given = _mm256_maskload_epi64((const long long *)words, (__m256i)first);
    return (vector)_mm256_permutevar8x32_epi32(given, (__m256i)SPREADING[mask]) &
           words_of_mask(mask);
}

#define SHUFFLE shuffle

#include "search/kernel/body.inc"

#endif
