/* Numbering the arrangements of some colours in lexicographic order, by arithmetic.
 *
 * A content says how many there are of each colour, out of a whole supply. It is a number with a
 * digit for each colour, so taking one colour away is a subtraction. */
#ifndef PYR_SEARCH_MATRIX_RANKING_H
#define PYR_SEARCH_MATRIX_RANKING_H

#include "search/matrix/layout.h"

enum {
    PYR_MAX_CONTENTS = 1 << 16,
    PYR_MAX_CUT_POINTS = 64 /* on both sides together */
};

typedef struct pyr_ranking {
    size_t contents;   /* 0 if there would be too many */
    uint32_t whole;    /* the content of the supply */
    uint32_t *supply;  /* by colour */
    uint32_t *units;   /* by colour: the content that has just one of it */
    uint8_t *places;   /* by colour: its place among those that have a supply */
    size_t used;       /* colours that have a supply */
    pyr_colour *names; /* of those */
    /* By content, and then by place from 0 to `used`: the arrangements that begin with an earlier
     * colour. So the last is the number of all of them. They saturate at 2^62. */
    uint64_t *before;
} pyr_ranking;

/* The supply is what the target has on both sides of a cut. */
pyr_status pyr_ranking_init(pyr_ranking *ranking, pyr_pool *pool, const pyr_view *lead,
                            const pyr_view *columns, pyr_error *error);

static inline uint64_t pyr_arrangements(const pyr_ranking *ranking, uint32_t content) {
    return ranking->before[content * (ranking->used + 1) + ranking->used];
}

static inline uint32_t pyr_times_in(const pyr_ranking *ranking, uint32_t content, size_t colour) {
    return content / ranking->units[colour] % (ranking->supply[colour] + 1);
}

size_t pyr_content_size(const pyr_ranking *ranking, uint32_t content);

/* The colours must be within the supply. */
uint32_t pyr_content_of(const pyr_ranking *ranking, const pyr_colour *colours, size_t count);

/* Whether the two sides of a cut have just the supply between them. */
bool pyr_is_whole_supply(const pyr_ranking *ranking, const pyr_colour *lead, size_t lead_count,
                         const pyr_colour *columns, size_t column_count);

/* UINT32_MAX if the renaming does not keep the supply. */
uint32_t pyr_rename_content(const pyr_ranking *ranking, uint32_t content, const pyr_colour *names);

/* The number of the first arrangement of a content that begins with these colours. */
static inline uint64_t pyr_rank(const pyr_ranking *ranking, uint32_t content,
                                const pyr_colour *colours, size_t count) {
    uint64_t rank = 0;
    for (size_t i = 0; i < count; i++) {
        rank += ranking->before[content * (ranking->used + 1) + ranking->places[colours[i]]];
        content -= ranking->units[colours[i]];
    }
    return rank;
}

/* Writes the first `count` colours of the arrangement that has this number. */
void pyr_unrank(pyr_colour *colours, size_t count, const pyr_ranking *ranking, uint32_t content,
                uint64_t rank);

/* Steps to the next arrangement of the same colours. False after the last. */
bool pyr_next_arrangement(pyr_colour *colours, size_t count);

#endif
