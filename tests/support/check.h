/* What every unit test needs. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "puzzle/problem.h"

extern pyr_error error;

#define TEST(name) static void name(void **unused __attribute__((unused)))

#define OK(call) check_ok((call), __FILE__, __LINE__)
#define REFUSED(call, status, text) check_refused((call), (status), (text), __FILE__, __LINE__)

void check_ok(pyr_status status, const char *file, int line);
void check_refused(pyr_status status, pyr_status wanted, const char *text, const char *file,
                   int line);

pyr_problem *open_problem(pyr_rules rules);

/* An empty file, which the test removes. */
typedef struct temporary {
    char path[32];
} temporary;

temporary temporary_file(void);

/* The rounds of a property test: `usual` times the environment's TEST_EFFORT. */
size_t rounds(size_t usual);

/* A pyramid with a seeded re-paint of a structured kind, or a plain random one. */
pyr_problem *seeded_pyramid(uint64_t seed, pyr_rules rules);

/* A seeded puzzle whose moves keep `orbits` blocks of `size` stickers apart. */
typedef struct made_up {
    size_t orbits;
    size_t size;
    size_t colours;
    size_t two_way;
    size_t one_way;
} made_up;

pyr_problem *seeded_puzzle(uint64_t seed, made_up shape, pyr_rules rules);

/* A seeded puzzle whose moves are kept by a permutation with so many cycles of `order` stickers,
 * and so many fixed ones. The stickers are numbered at random. */
typedef struct planted {
    size_t order;
    size_t cycles;
    size_t fixed;
    size_t one_way; /* of the two moves whose conjugates are the others */
    enum {
        OWN_COLOURS,
        COLOUR_BY_CYCLE,
        COLOUR_BY_PLACE, /* in the cycle, so that the symmetry renames them */
        ANY_COLOURS      /* which may spoil it */
    } goal;
} planted;

pyr_problem *planted_puzzle(uint64_t seed, planted shape, pyr_rules rules);

#endif
