#include "puzzle/effect.h"

/* The kinds of cycle, in the order that they are named. Longer cycles come before them. */
enum {
    TWIST,
    FLIP,
    FIRST_CYCLE /* then two for each length from 2: twisted, and plain */
};

size_t pyr_pieces_moved(const pyr_puzzle *puzzle, const pyr_point *perm, size_t most) {
    size_t moved = 0;
    for (size_t index = 0; index < puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        const pyr_point *sticker = set->stickers;
        for (size_t piece = 0; piece < set->pieces && moved <= most; piece++) {
            bool still = true;
            for (size_t side = 0; side < set->sides; side++, sticker++)
                still &= perm[*sticker] == *sticker;
            moved += !still;
        }
    }
    return moved;
}

/* Gives each sticker the first of its piece, and tells whether the pieces stay whole. */
static bool find_pieces(pyr_point *piece_of, const pyr_puzzle *puzzle, const pyr_point *perm) {
    for (size_t index = 0; index < puzzle->sets.count; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        for (size_t i = 0; i < set->pieces * set->sides; i++)
            piece_of[set->stickers[i]] = set->stickers[i - i % set->sides];
    }
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++)
        if (piece_of[perm[sticker]] != piece_of[perm[piece_of[sticker]]])
            return false;
    return true;
}

/* A cycle is twisted if its pieces come back turned, so that it holds more stickers than pieces. */
static size_t kind_of_cycle(size_t pieces, size_t stickers) {
    if (pieces == 1)
        return stickers == 2 ? FLIP : TWIST;
    const size_t twisted = FIRST_CYCLE + 2 * (pieces - 2);
    return stickers == pieces ? twisted + 1 : twisted;
}

static void write_kind(pyr_text *text, size_t kind) {
    if (kind < FIRST_CYCLE) {
        pyr_text_put(text, kind == TWIST ? "twist" : "flip");
        return;
    }
    const size_t pieces = 2 + (kind - FIRST_CYCLE) / 2;
    if ((kind - FIRST_CYCLE) % 2 == 0)
        pyr_text_put(text, "twisted-");
    if (pieces == 2)
        pyr_text_put(text, "swap");
    else
        pyr_text_printf(text, "%zu-cycle", pieces);
}

static void count_cycles(uint16_t *counts, const pyr_point *piece_of, const pyr_point *perm,
                         size_t degree) {
    bool seen[PYR_MAX_POINTS];
    PYR_ZERO(seen, degree);
    for (size_t sticker = 0; sticker < degree; sticker++) {
        size_t pieces = 0;
        size_t stickers = 1;
        if (perm[sticker] == sticker || seen[piece_of[sticker]])
            continue;
        for (size_t at = sticker; !seen[piece_of[at]]; at = perm[at], pieces++)
            seen[piece_of[at]] = true;
        for (size_t at = perm[sticker]; at != sticker; at = perm[at])
            stickers++;
        counts[kind_of_cycle(pieces, stickers)]++;
    }
}

void pyr_effect_write(pyr_text *text, const pyr_puzzle *puzzle, const pyr_point *perm) {
    static const char *const times[] = {"", "", "double-", "triple-"};
    pyr_point piece_of[PYR_MAX_POINTS];
    uint16_t counts[2 * PYR_MAX_POINTS];
    size_t written = 0;
    PYR_ZERO(piece_of, puzzle->stickers);
    PYR_ZERO(counts, 2 * puzzle->stickers);
    if (!find_pieces(piece_of, puzzle, perm)) {
        pyr_perm_identity(piece_of, puzzle->stickers);
        pyr_text_put(text, "sticker-");
    }
    count_cycles(counts, piece_of, perm, puzzle->stickers);
    for (size_t kind = 2 * puzzle->stickers; kind-- > 0;) {
        if (counts[kind] == 0)
            continue;
        pyr_text_put(text, written++ > 0 ? "+" : "");
        if (counts[kind] < PYR_COUNT(times))
            pyr_text_put(text, times[counts[kind]]);
        else
            pyr_text_printf(text, "%d-fold-", counts[kind]);
        write_kind(text, kind);
    }
    if (written == 0)
        pyr_text_put(text, "none");
}

void pyr_effect_canonical(pyr_point *least, const pyr_point *perm, const pyr_list *symmetries,
                          size_t degree) {
    pyr_copy(least, perm, degree);
    for (size_t i = 0; i < symmetries->count; i++) {
        pyr_point image[PYR_MAX_POINTS];
        pyr_perm_conjugate(image, perm, pyr_list_at(symmetries, i), degree);
        if (memcmp(image, least, degree * sizeof *image) < 0)
            pyr_copy(least, image, degree);
    }
}
