#include "base/random.h"

static const uint64_t GOLDEN = 0x9e3779b97f4a7c15U;

pyr_random pyr_random_stream(uint64_t seed, uint64_t stream) {
    return (pyr_random){.state = pyr_scramble(pyr_scramble(seed + GOLDEN) + stream)};
}

uint64_t pyr_random_next(pyr_random *random) {
    random->state += GOLDEN;
    return pyr_scramble(random->state);
}

uint32_t pyr_random_below(pyr_random *random, uint32_t bound) {
    for (;;) {
        const uint64_t scaled = (pyr_random_next(random) >> 32) * bound;
        /* Rejecting 2^32 mod bound of the fractions leaves every result equally many. */
        if ((uint32_t)scaled >= bound || (uint32_t)scaled >= (0U - bound) % bound)
            return (uint32_t)(scaled >> 32);
    }
}

void pyr_shuffle(uint16_t *values, size_t count, pyr_random *random) {
    for (size_t left = count; left > 1; left--) {
        const size_t chosen = pyr_random_below(random, (uint32_t)left);
        const uint16_t value = values[chosen];
        values[chosen] = values[left - 1];
        values[left - 1] = value;
    }
}

void pyr_perm_numbered(uint16_t *result, size_t number, size_t count) {
    for (size_t i = 0; i < count; i++)
        result[i] = (uint16_t)i;
    for (size_t i = 0; i < count; number /= count - i, i++) {
        const size_t other = i + number % (count - i);
        const uint16_t value = result[other];
        result[other] = result[i];
        result[i] = value;
    }
}
