/* The moves of a puzzle that is being read: their names, those defined by others, and rotations. */
#include <xxhash.h>

#include "base/map.h"
#include "base/number.h"
#include "puzzle/formats/reading.h"
#include "puzzle/sequence.h"

enum {
    MOST_DEFINITIONS = 1024,
    MOST_SYMMETRIES = 240,
    SEQUENCE_EFFORT = 200000000 /* stickers moved in working out all the sequences */
};

typedef struct origin {
    const char *place;
    const char *sequence; /* NULL once the move is known */
    bool entered;
} origin;

bool pyr_names_rotation(const char *name) {
    const size_t capitals = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    if (*name >= 'x' && *name <= 'z')
        return name[1] == '\0' || strcmp(name + 1, "2") == 0 || strcmp(name + 1, "'") == 0;
    return capitals > 0 && strcmp(name + capitals, "v") == 0;
}

pyr_status pyr_define_move(pyr_reading *in, const char *place, const char *name,
                           const pyr_point *perm, const char *sequence, pyr_role role) {
    pyr_puzzle *puzzle = in->puzzle;
    pyr_point unknown[PYR_MAX_POINTS];
    bool plain = *name != '\0' && *name != '\'' && strlen(name) <= PYR_MAX_NAME;
    for (const char *at = name; *at != '\0'; at++)
        plain = plain && (unsigned char)*at > ' ' && strchr("()[],:", *at) == NULL;
    if (!plain)
        return PYR_REFUSE(in, place,
                          "a move's name must be short, with no blank, bracket, comma or colon");
    if (pyr_puzzle_find_move(puzzle, name, strlen(name)) < puzzle->moves.count)
        return PYR_REFUSE(in, place, "there are two moves named %s", name);
    if (puzzle->moves.count == MOST_DEFINITIONS)
        return PYR_REFUSE(in, place, "the limit is %d moves", MOST_DEFINITIONS);
    pyr_perm_identity(unknown, puzzle->stickers);
    in->origins.size = sizeof(origin);
    PYR_TRY(pyr_list_append(&in->origins, &(origin){.place = place, .sequence = sequence}, 1,
                            in->error));
    return pyr_puzzle_add_move(puzzle, name, perm != NULL ? perm : unknown, role, in->error);
}

static pyr_status resolve(pyr_reading *in, size_t base, size_t nesting, uint64_t *effort) {
    origin *own = pyr_list_at(&in->origins, base);
    pyr_base_move *move = pyr_list_at(&in->puzzle->moves, base);
    if (own->sequence == NULL)
        return PYR_OK;
    if (own->entered)
        return PYR_REFUSE(in, own->place, "%s is defined in terms of itself", move->name);
    if (nesting == PYR_MAX_NESTING)
        return PYR_REFUSE(in, own->place, "definitions nest more than %d deep", PYR_MAX_NESTING);
    own->entered = true;
    pyr_list turns = pyr_list_of(sizeof(pyr_turn));
    pyr_status status = pyr_sequence_parse(&turns, own->sequence, in->puzzle, in->error);
    if (status != PYR_OK)
        pyr_error_wrap(in->error, "the sequence of %s", move->name);
    status = pyr_reading_locate(in, own->place, status);
    *effort += (turns.count + strlen(own->sequence)) *
               (in->puzzle->stickers + in->puzzle->moves.count + 10);
    if (status == PYR_OK && *effort > SEQUENCE_EFFORT)
        status = PYR_REFUSE(in, own->place, "the sequences are too long");
    for (size_t i = 0; i < turns.count && status == PYR_OK; i++)
        status = resolve(in, ((const pyr_turn *)pyr_list_at(&turns, i))->base, nesting + 1, effort);
    if (status == PYR_OK) {
        pyr_sequence_apply((pyr_point *)move->perm, in->puzzle, &turns);
        move->order = pyr_perm_small_order(move->perm, in->puzzle->stickers);
        own->sequence = NULL;
    }
    pyr_list_clear(&turns);
    return status;
}

/* A name such as R2 is also how a power of R is written, so it may not mean anything else. */
static pyr_status check_name(pyr_reading *in, size_t base) {
    const pyr_puzzle *puzzle = in->puzzle;
    const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
    for (size_t length = strlen(move->name); length-- > 1;) {
        const size_t other = pyr_puzzle_find_move(puzzle, move->name, length);
        const char *suffix = move->name + length;
        const uint64_t times = pyr_is_digit(*suffix) ? pyr_scan_digits(&suffix) : 1;
        const bool inverse = *suffix == '\'';
        if (other == puzzle->moves.count || suffix[inverse] != '\0' || (times < 2 && !inverse) ||
            times > PYR_MIN(pyr_puzzle_move(puzzle, other)->order, PYR_MAX_TURNS) / 2 ||
            pyr_puzzle_move(puzzle, other)->role != PYR_TWO_WAY)
            continue;
        pyr_point power[PYR_MAX_POINTS];
        pyr_perm_power(power, pyr_puzzle_move(puzzle, other)->perm,
                       inverse ? -(int64_t)times : (int64_t)times, puzzle->stickers);
        if (!pyr_equal(power, move->perm, puzzle->stickers))
            return PYR_REFUSE(in, ((origin *)pyr_list_at(&in->origins, base))->place,
                              "%s is also the name of a power of %s", move->name,
                              pyr_puzzle_move(puzzle, other)->name);
    }
    return PYR_OK;
}

static pyr_status add_symmetry(pyr_puzzle *puzzle, pyr_map *seen, const pyr_point *perm,
                               pyr_error *error) {
    const uint64_t hash = XXH3_64bits(perm, puzzle->symmetries.size);
    if (pyr_map_get(seen, &hash) != 0)
        return PYR_OK;
    PYR_TRY(pyr_map_put(seen, &hash, 1, error));
    return pyr_list_append(&puzzle->symmetries, perm, 1, error);
}

/* Rotations that make too large a group are taken to be no symmetries at all. */
static pyr_status close_rotations(pyr_puzzle *puzzle, pyr_map *seen, pyr_error *error) {
    pyr_list *all = &puzzle->symmetries;
    pyr_point perm[PYR_MAX_POINTS];
    pyr_perm_identity(perm, puzzle->stickers);
    PYR_TRY(add_symmetry(puzzle, seen, perm, error));
    for (size_t next = 0; next < all->count && all->count <= MOST_SYMMETRIES; next++) {
        for (size_t base = 0; base < puzzle->moves.count; base++) {
            const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
            if (move->role != PYR_SPARE || !pyr_names_rotation(move->name))
                continue;
            pyr_pull(perm, pyr_list_at(all, next), move->perm, puzzle->stickers);
            PYR_TRY(add_symmetry(puzzle, seen, perm, error));
        }
    }
    if (all->count == 1 || all->count > MOST_SYMMETRIES)
        all->count = 0;
    return PYR_OK;
}

pyr_status pyr_finish_moves(pyr_reading *in) {
    uint64_t effort = 0;
    if (in->puzzle->moves.count == 0)
        return PYR_REFUSE(in, in->in_json ? "moves" : in->cursor.at, "the puzzle has no moves");
    for (size_t base = 0; base < in->puzzle->moves.count; base++)
        PYR_TRY(resolve(in, base, 0, &effort));
    for (size_t base = 0; base < in->puzzle->moves.count; base++)
        PYR_TRY(check_name(in, base));
    pyr_map seen = pyr_map_of(1);
    const pyr_status status = close_rotations(in->puzzle, &seen, in->error);
    pyr_map_clear(&seen);
    return status;
}
