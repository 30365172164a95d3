/* KPuzzle definitions and patterns, as cubing.js writes them. */
#include "base/json.h"
#include "puzzle/formats/reading.h"

#include <stdio.h>

static pyr_status need(const pyr_json **member, const pyr_json *object, const char *key,
                       pyr_json_kind kind, pyr_reading *in) {
    static const char *const kinds[] = {"an object", "an array", "a string", "a whole number"};
    *member = pyr_json_member(object, key);
    if (*member == NULL || (*member)->kind != kind)
        return PYR_REFUSE(in, (*member != NULL ? *member : object)->place,
                          "expected \"%.100s\" as %s", key, kinds[kind]);
    return PYR_OK;
}

/* Reads an array of one number below `bound` for each piece. */
static pyr_status read_numbers(uint16_t *numbers, const pyr_json *orbit, const char *key,
                               const pyr_set *set, size_t bound, pyr_reading *in) {
    const pyr_json *array = NULL;
    PYR_TRY(need(&array, orbit, key, PYR_JSON_ARRAY, in));
    if (array->number != set->pieces)
        return PYR_REFUSE(in, array->place, "\"%s\" of %s needs %zu numbers", key, set->name,
                          set->pieces);
    PYR_EACH_ITEM(item, array) {
        if (item->kind != PYR_JSON_NATURAL || item->number >= bound)
            return PYR_REFUSE(in, item->place, "\"%s\" of %s takes whole numbers below %zu", key,
                              set->name, bound);
        *numbers++ = (uint16_t)item->number;
    }
    return PYR_OK;
}

static pyr_status read_orbit(pyr_slot *slots, const pyr_json *orbit, const pyr_set *set,
                             bool is_move, pyr_reading *in) {
    uint16_t pieces[PYR_MAX_POINTS] = {0};
    uint16_t twists[PYR_MAX_POINTS] = {0};
    uint16_t periods[PYR_MAX_POINTS] = {0};
    PYR_TRY(read_numbers(pieces, orbit, is_move ? "permutation" : "pieces", set,
                         is_move ? set->pieces : PYR_MAX_POINTS, in));
    PYR_TRY(read_numbers(twists, orbit, is_move ? "orientationDelta" : "orientation", set,
                         set->sides, in));
    if (!is_move && pyr_json_member(orbit, "orientationMod") != NULL)
        PYR_TRY(read_numbers(periods, orbit, "orientationMod", set, set->sides + 1, in));
    for (size_t i = 0; i < set->pieces; i++) {
        slots[i] = (pyr_slot){.piece = (uint16_t)(pieces[i] + !is_move),
                              .twist = twists[i],
                              .period = periods[i] != 0 ? periods[i] : (uint16_t)set->sides};
        if (set->sides % slots[i].period != 0 || twists[i] >= slots[i].period)
            return PYR_REFUSE(in, orbit->place,
                              "an orientationMod of %s must divide %zu, and exceed its orientation",
                              set->name, set->sides);
    }
    return PYR_OK;
}

static pyr_status read_slots(pyr_slot *slots, const pyr_json *object, bool is_move,
                             pyr_reading *in) {
    for (const pyr_set *set = in->sets; set < in->sets + in->set_count; slots += set++->pieces) {
        const pyr_json *orbit = NULL;
        PYR_TRY(need(&orbit, object, set->name, PYR_JSON_OBJECT, in));
        PYR_TRY(read_orbit(slots, orbit, set, is_move, in));
    }
    return PYR_OK;
}

static pyr_status read_orbits(const pyr_json *root, pyr_reading *in) {
    const pyr_json *orbits = NULL;
    const pyr_json *goal = NULL;
    pyr_slot slots[PYR_MAX_POINTS];
    PYR_TRY(need(&orbits, root, "orbits", PYR_JSON_ARRAY, in));
    PYR_EACH_ITEM(orbit, orbits) {
        const pyr_json *fields[3];
        PYR_TRY(need(&fields[0], orbit, "orbitName", PYR_JSON_STRING, in));
        PYR_TRY(need(&fields[1], orbit, "numPieces", PYR_JSON_NATURAL, in));
        PYR_TRY(need(&fields[2], orbit, "numOrientations", PYR_JSON_NATURAL, in));
        PYR_TRY(pyr_declare_set(in, orbit->place, fields[0]->string, fields[1]->number,
                                fields[2]->number));
    }
    PYR_TRY(need(&goal, root, "defaultPattern", PYR_JSON_OBJECT, in));
    PYR_TRY(read_slots(slots, goal, false, in));
    PYR_TRY(
        PYR_AT(in, goal->place,
               pyr_pieces_init(in->puzzle, in->name, in->sets, in->set_count, slots, in->error)));
    in->puzzle->from_zero = true;
    return PYR_OK;
}

/* Pauses and comments do nothing. The string is the reader's own copy. */
static const char *plain_alg(char *alg) {
    for (char *at = alg; *at != '\0'; at++) {
        if (at[0] == '/' && at[1] == '/')
            memset(at, ' ', strcspn(at, "\n"));
        else if (*at == '.')
            *at = ' ';
    }
    return alg;
}

/* A move that is defined only as R' gives R too. */
static pyr_status add_inverses(pyr_reading *in, const char *place) {
    const pyr_puzzle *puzzle = in->puzzle;
    for (size_t base = 0, count = puzzle->moves.count; base < count; base++) {
        const char *name = pyr_puzzle_move(puzzle, base)->name;
        const size_t length = strlen(name) - 1;
        char *texts = NULL;
        if (name[length] != '\'' ||
            pyr_puzzle_find_move(puzzle, name, length) < puzzle->moves.count)
            continue;
        PYR_TAKE(texts, &in->pool, 2 * length + 4, in->error);
        /* Two strings: the name R, and its definition R''. */
        (void)snprintf(texts, 2 * length + 4, "%.*s%c%s'", (int)length, name, '\0', name);
        PYR_TRY(pyr_define_move(in, place, texts, NULL, texts + length + 1, PYR_SPARE));
    }
    return PYR_OK;
}

/* A file with derived moves may store only one turn and two rotations, so nothing says which moves
 * are the generators, and none is by default. */
static pyr_status read_moves(const pyr_json *root, pyr_reading *in) {
    const pyr_json *moves = NULL;
    const pyr_json *derived = pyr_json_member(root, "derivedMoves");
    PYR_TRY(need(&moves, root, "moves", PYR_JSON_OBJECT, in));
    if (derived != NULL && derived->kind != PYR_JSON_OTHER)
        PYR_TRY(need(&derived, root, "derivedMoves", PYR_JSON_OBJECT, in));
    const bool has_derived = derived != NULL && derived->extent > 1;
    PYR_EACH_ITEM(move, moves) {
        pyr_slot slots[PYR_MAX_POINTS];
        pyr_point perm[PYR_MAX_POINTS];
        PYR_TRY(read_slots(slots, move, true, in));
        PYR_TRY(PYR_AT(in, move->place, pyr_slots_to_move(perm, in->puzzle, slots, in->error)));
        PYR_TRY(pyr_define_move(in, move->place, move->key, perm, NULL,
                                has_derived || pyr_names_rotation(move->key) ? PYR_SPARE
                                                                             : PYR_TWO_WAY));
    }
    if (has_derived) {
        PYR_EACH_ITEM(move, derived) {
            if (move->kind != PYR_JSON_STRING)
                return PYR_REFUSE(in, move->place, "a derived move is a string of moves");
            PYR_TRY(pyr_define_move(in, move->place, move->key, NULL,
                                    plain_alg((char *)move->string), PYR_SPARE));
        }
    }
    return add_inverses(in, moves->place);
}

pyr_status pyr_read_kpuzzle(pyr_reading *in) {
    pyr_list values = pyr_list_of(sizeof(pyr_json));
    pyr_status status = pyr_json_read(&values, &in->pool, &in->cursor, in->error);
    if (status == PYR_OK)
        status = read_orbits(values.items, in);
    if (status == PYR_OK)
        status = read_moves(values.items, in);
    pyr_list_clear(&values);
    return status;
}

pyr_status pyr_read_pattern(pyr_list *positions, pyr_reading *in, const pyr_puzzle *puzzle) {
    pyr_list values = pyr_list_of(sizeof(pyr_json));
    pyr_slot slots[PYR_MAX_POINTS];
    const char *place = in->cursor.at;
    if (puzzle->facets == NULL)
        return PYR_REFUSE(in, place, "this puzzle has no orbits; give a colouring");
    pyr_status status = pyr_json_read(&values, &in->pool, &in->cursor, in->error);
    if (status == PYR_OK)
        status = read_slots(slots, values.items, false, in);
    pyr_list_clear(&values);
    PYR_TRY(status);
    PYR_TRY(pyr_list_reserve(positions, 1, in->error));
    return PYR_AT(in, place,
                  pyr_slots_to_colouring(pyr_list_at(positions, positions->count++), puzzle, slots,
                                         in->error));
}
