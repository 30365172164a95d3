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
