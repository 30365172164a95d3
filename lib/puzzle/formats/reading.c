#include "puzzle/formats/reading.h"

#include <unistd.h>

#include "base/number.h"
#include "puzzle/sequence.h"

pyr_status pyr_reading_locate(const pyr_reading *in, const char *place, pyr_status status) {
    if (!in->in_json)
        return pyr_cursor_locate(&in->cursor, place, status, in->error);
    if (status == PYR_BAD_INPUT)
        pyr_error_wrap(in->error, "%s%s%s", in->cursor.name, *place != '\0' ? ", at " : "", place);
    return status;
}

const pyr_hooks *pyr_reading_hooks(const pyr_reading *in) {
    return in->resources != NULL ? &in->resources->hooks : NULL;
}

pyr_status pyr_reading_take(pyr_reading *in, uint64_t bytes) {
    in->bytes += bytes;
    return pyr_check_room(in->resources, in->bytes, in->cursor.name, in->error);
}

pyr_status pyr_read_token(pyr_token *token, pyr_reading *in) {
    const char **at = &in->cursor.at;
    *at += strspn(*at, " ");
    if (**at == '#')
        *at += strcspn(*at, "\n");
    const size_t length = strcspn(*at, " \n");
    if (length > PYR_MAX_NAME)
        return PYR_REFUSE(in, *at, "a word has more than %d bytes", PYR_MAX_NAME);
    token->place = *at;
    token->text[length] = '\0';
    memcpy(token->text, *at, length);
    *at += length;
    return PYR_OK;
}

pyr_status pyr_need_token(pyr_token *token, pyr_reading *in, const char *what) {
    PYR_TRY(pyr_read_token(token, in));
    return *token->text != '\0' ? PYR_OK : PYR_REFUSE(in, token->place, "expected %s", what);
}

pyr_status pyr_need_line_end(pyr_reading *in) {
    pyr_token extra;
    PYR_TRY(pyr_read_token(&extra, in));
    if (*extra.text != '\0')
        return PYR_REFUSE(in, extra.place, "found '%s' where the line should end", extra.text);
    return PYR_OK;
}

pyr_status pyr_token_number(uint64_t *number, const pyr_token *token, uint64_t least, uint64_t most,
                            pyr_reading *in) {
    return pyr_reading_locate(in, token->place,
                              pyr_parse_number(number, token->text, least, most, in->error));
}

pyr_status pyr_take_line(char **copy, pyr_reading *in) {
    const size_t length = strcspn(in->cursor.at, "#\n");
    PYR_TRY(pyr_reading_take(in, length));
    PYR_TAKE(*copy, &in->pool, length + 1, in->error);
    memcpy(*copy, in->cursor.at, length);
    in->cursor.at += strcspn(in->cursor.at, "\n");
    return PYR_OK;
}

const pyr_set *pyr_declared_set(const pyr_reading *in, const char *name) {
    const uint64_t found = pyr_map_get(&in->set_names, pyr_key_of_name(name, strlen(name)).words);
    return found != 0 ? pyr_list_at(&in->sets, found - 1) : NULL;
}

pyr_status pyr_reading_add_set(pyr_reading *in, const pyr_set *set) {
    PYR_TRY(pyr_list_append(&in->sets, set, 1, in->error));
    in->stickers += set->pieces * set->sides;
    return pyr_map_put(&in->set_names, pyr_key_of_name(set->name, strlen(set->name)).words,
                       in->sets.count, in->error);
}

pyr_status pyr_declare_set(pyr_reading *in, const char *place, const char *name, uint64_t pieces,
                           uint64_t sides) {
    if (*name == '\0' || pyr_is_digit(*name) || strlen(name) > PYR_MAX_NAME ||
        strchr(name, '\n') != NULL)
        return PYR_REFUSE(in, place, "a set needs a short name that does not start with a digit");
    if (pyr_declared_set(in, name) != NULL)
        return PYR_REFUSE(in, place, "there are two sets named %s", name);
    if (pieces == 0 || sides == 0)
        return PYR_REFUSE(in, place, "set %s needs at least one piece and one orientation", name);
    if (pieces > (PYR_MAX_POINTS - in->stickers) / sides)
        return PYR_REFUSE(in, place, "the limit is %d stickers (pieces times orientations)",
                          PYR_MAX_POINTS);
    pyr_set set = {.pieces = pieces, .sides = sides};
    if (in->sets.count > 0) {
        const pyr_set *before = pyr_list_at(&in->sets, in->sets.count - 1);
        set.first_piece = before->first_piece + before->pieces;
    }
    PYR_TRY(pyr_pool_copy(&set.name, &in->pool, name, in->error));
    return pyr_reading_add_set(in, &set);
}

bool pyr_is_listed(const char *word, size_t length, const char *list) {
    for (const char *each = list; *each != '\0'; each = strchr(each, ' ') + 1)
        if (*each == *word && strncmp(each, word, length) == 0 && each[length] == ' ')
            return true;
    return false;
}

pyr_status pyr_take_colouring(pyr_reading *in, const char *place, const pyr_colour *colouring) {
    pyr_file_position scramble = in->scramble;
    scramble.colouring = colouring;
    in->positions++;
    return pyr_reading_locate(in, place,
                              in->visitor.visit(in->visitor.context, &scramble, in->error));
}

pyr_status pyr_take_slots(pyr_reading *in, const char *place, const pyr_puzzle *puzzle,
                          const pyr_slot *slots) {
    pyr_colour colouring[PYR_MAX_POINTS];
    if (in->puzzle != NULL)
        PYR_TRY(pyr_reading_locate(in, place, pyr_pieces_set_goal(in->puzzle, slots, in->error)));
    PYR_TRY(
        pyr_reading_locate(in, place, pyr_slots_to_colouring(colouring, puzzle, slots, in->error)));
    return pyr_take_colouring(in, place, colouring);
}

/* ---- Moves ----
 *
 * The moves of a puzzle that is being read: their names, those defined by others, and rotations. */

enum {
    SEQUENCE_EFFORT = 200000000 /* stickers moved in working out all the sequences */
};

typedef struct origin {
    const char *place;
    const char *sequence; /* NULL once the move is known */
    bool entered;
    bool is_rotation_by_name; /* and would otherwise be a generator */
} origin;

bool pyr_names_rotation(const char *name) {
    const size_t capitals = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    if (*name >= 'x' && *name <= 'z')
        return name[1] == '\0' || strcmp(name + 1, "2") == 0 || strcmp(name + 1, "'") == 0;
    return capitals > 0 && strcmp(name + capitals, "v") == 0;
}

bool pyr_names_kpuzzle_rotation(const char *name) {
    return pyr_names_rotation(name) || (*name >= 'a' && *name <= 'z' && strcmp(name + 1, "v") == 0);
}

/* Such a name can be told from what stands around it, in a sequence and in a list of moves. */
static bool is_fit_name(const char *name) {
    size_t depth = 0;
    for (const char *at = name; *at != '\0'; at++) {
        if ((unsigned char)*at <= ' ' || (depth == 0 && strchr(")],:", *at) != NULL))
            return false;
        if (*at == '(' || *at == '[')
            depth++;
        else if (*at == ')' || *at == ']')
            depth--;
    }
    return depth == 0 && *name != '\0' && *name != '\'' && strlen(name) <= PYR_MAX_NAME;
}

pyr_status pyr_define_move(pyr_reading *in, const char *place, const char *name,
                           const pyr_point *perm, const char *sequence, pyr_role role) {
    pyr_puzzle *puzzle = in->puzzle;
    pyr_point unknown[PYR_MAX_POINTS];
    if (!is_fit_name(name))
        return PYR_REFUSE(
            in, place,
            "a move's name must be short, with no blank, no unmatched bracket, and no "
            "comma or colon outside brackets");
    if (pyr_puzzle_find_move(puzzle, name, strlen(name)) < puzzle->moves.count)
        return PYR_REFUSE(in, place, "there are two moves named %s", name);
    if (puzzle->moves.count == PYR_MAX_DEFINITIONS)
        return PYR_REFUSE(in, place, "the limit is %d moves", PYR_MAX_DEFINITIONS);
    PYR_TRY(pyr_reading_take(in, puzzle->stickers * sizeof *perm));
    pyr_perm_identity(unknown, puzzle->stickers);
    in->origins.size = sizeof(origin);
    PYR_TRY(pyr_list_append(&in->origins, &(origin){.place = place, .sequence = sequence}, 1,
                            in->error));
    return pyr_puzzle_add_move(puzzle, name, perm != NULL ? perm : unknown, role, in->error);
}

pyr_status pyr_define_generator(pyr_reading *in, const char *place, const char *name,
                                const pyr_point *perm, const char *sequence, bool names_rotation) {
    PYR_TRY(
        pyr_define_move(in, place, name, perm, sequence, names_rotation ? PYR_SPARE : PYR_TWO_WAY));
    origin *own = pyr_list_at(&in->origins, in->origins.count - 1);
    own->is_rotation_by_name = names_rotation;
    return PYR_OK;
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
    PYR_SCOPED(pyr_list) turns = pyr_list_of(sizeof(pyr_turn));
    const pyr_status status = pyr_sequence_parse(&turns, own->sequence, in->puzzle, in->error);
    PYR_TRY(pyr_reading_locate(in, own->place,
                               pyr_blame(status, in->error, "the sequence of %s", move->name)));
    *effort += (turns.count + strlen(own->sequence)) *
               (in->puzzle->stickers + in->puzzle->moves.count + 10);
    if (*effort > SEQUENCE_EFFORT)
        return PYR_REFUSE(in, own->place, "the sequences are too long");
    for (size_t i = 0; i < turns.count; i++)
        PYR_TRY(resolve(in, ((const pyr_turn *)pyr_list_at(&turns, i))->base, nesting + 1, effort));
    PYR_TRY(pyr_sequence_apply((pyr_point *)move->perm, in->puzzle, &turns, pyr_reading_hooks(in),
                               in->error));
    move->order = pyr_perm_small_order(move->perm, in->puzzle->stickers);
    own->sequence = NULL;
    return PYR_OK;
}

/* The rotations are the only symmetries that a file tells of. */
static pyr_status find_rotations(pyr_puzzle *puzzle, pyr_error *error) {
    PYR_SCOPED(pyr_list) named = pyr_list_of(puzzle->rotations.size);
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
        if (move->role == PYR_SPARE && pyr_names_kpuzzle_rotation(move->name))
            PYR_TRY(pyr_list_append(&named, move->perm, 1, error));
    }
    PYR_TRY(pyr_puzzle_set_rotations(puzzle, &named, error));
    return pyr_list_append(&puzzle->symmetries, puzzle->rotations.items, puzzle->rotations.count,
                           error);
}

/* A move and its inverse have the same key. */
static pyr_name_key key_of_move(const pyr_point *perm, size_t stickers) {
    pyr_point inverse[PYR_MAX_POINTS];
    const size_t bytes = stickers * sizeof *perm;
    pyr_perm_invert(inverse, perm, stickers);
    return pyr_key_of_name((const char *)(memcmp(perm, inverse, bytes) < 0 ? perm : inverse),
                           bytes);
}

/* Whether it carries each generator to one, or to the inverse of one. `generators` has their keys.
 */
static bool is_symmetry(const pyr_point *perm, const pyr_puzzle *puzzle,
                        const pyr_map *generators) {
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
        pyr_point image[PYR_MAX_POINTS];
        if (move->role == PYR_SPARE)
            continue;
        pyr_perm_conjugate(image, move->perm, perm, puzzle->stickers);
        if (pyr_map_get(generators, key_of_move(image, puzzle->stickers).words) == 0)
            return false;
    }
    return true;
}

/* A move that has only the name of a rotation may well be meant as a generator. */
static pyr_status doubt_rotations(pyr_reading *in) {
    PYR_SCOPED(pyr_map) generators = pyr_map_of_names();
    pyr_puzzle *puzzle = in->puzzle;
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
        if (move->role != PYR_SPARE)
            PYR_TRY(pyr_map_put(&generators, key_of_move(move->perm, puzzle->stickers).words, 1,
                                in->error));
    }
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
        const origin *own = pyr_list_at(&in->origins, base);
        PYR_TRY(pyr_hooks_poll(pyr_reading_hooks(in), NULL, in->error));
        if (!own->is_rotation_by_name || is_symmetry(move->perm, puzzle, &generators))
            continue;
        (void)PYR_REFUSE(in, own->place,
                         "%s is named like a rotation, but is no symmetry of the other moves",
                         move->name);
        return pyr_pool_copy(&puzzle->doubt, &puzzle->pool, in->error->message, in->error);
    }
    return PYR_OK;
}

pyr_status pyr_finish_moves(pyr_reading *in) {
    uint64_t effort = 0;
    if (in->puzzle->moves.count == 0)
        return PYR_REFUSE(in, in->in_json ? "moves" : in->cursor.at, "the puzzle has no moves");
    for (size_t base = 0; base < in->puzzle->moves.count; base++)
        PYR_TRY(resolve(in, base, 0, &effort));
    PYR_TRY(doubt_rotations(in));
    return find_rotations(in->puzzle, in->error);
}
