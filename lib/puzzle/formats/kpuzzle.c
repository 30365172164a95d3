/* KPuzzle definitions and patterns, as cubing.js writes them. */
#include <math.h>
#include <stdio.h>

#include "base/json.h"
#include "puzzle/formats/reading.h"

enum {
    BYTES_PER_VALUE = 64,
    BYTES_PER_CONTAINER = 320 /* or for a member of an object */
};

/* A value, and the keys that lead to it, such as moves.R.EDGES. Jansson keeps no lines. */
typedef struct value {
    json_t *json; /* NULL if it is missing */
    const char *path;
} value;

static pyr_status member(value *found, value object, const char *key, pyr_reading *in) {
    found->json = json_object_get(object.json, key);
    return pyr_keep_printed(&found->path, &in->pool, in->error, "%s%s%.100s", object.path,
                            *object.path != '\0' ? "." : "", key);
}

/* Every number is read as a real, so that none is too large to be passed over. */
static pyr_status need(value *found, value object, const char *key, json_type type,
                       pyr_reading *in) {
    static const char *const types[] = {[JSON_OBJECT] = "an object",
                                        [JSON_ARRAY] = "an array",
                                        [JSON_STRING] = "a string",
                                        [JSON_REAL] = "a number"};
    PYR_TRY(member(found, object, key, in));
    if (found->json == NULL || json_typeof(found->json) != type)
        return PYR_REFUSE(in, found->path, "expected %s", types[type]);
    return PYR_OK;
}

static pyr_status read_size(uint64_t *size, value object, const char *key, pyr_reading *in) {
    value found;
    PYR_TRY(need(&found, object, key, JSON_REAL, in));
    const double number = PYR_MIN(json_real_value(found.json), UINT32_MAX);
    if (number < 0 || number != (double)(uint64_t)number)
        return PYR_REFUSE(in, found.path, "expected a whole number");
    *size = (uint64_t)number;
    return PYR_OK;
}

/* Reads an array of one number below `bound` for each piece. */
static pyr_status read_numbers(uint16_t *numbers, value orbit, const char *key, const pyr_set *set,
                               size_t bound, pyr_reading *in) {
    value array;
    PYR_TRY(need(&array, orbit, key, JSON_ARRAY, in));
    if (!pyr_json_get_numbers(numbers, array.json, set->pieces, bound))
        return PYR_REFUSE(in, array.path, "expected %zu whole numbers below %zu", set->pieces,
                          bound);
    return PYR_OK;
}

/* A move's twist counts modulo the sides, so -1 is one step back. */
static pyr_status read_deltas(uint16_t *twists, value orbit, const pyr_set *set, pyr_reading *in) {
    value array;
    PYR_TRY(need(&array, orbit, "orientationDelta", JSON_ARRAY, in));
    bool is_right = json_array_size(array.json) == set->pieces;
    for (size_t i = 0; i < set->pieces && is_right; i++) {
        const json_t *item = json_array_get(array.json, i);
        const double rest = fmod(json_number_value(item), (double)set->sides);
        is_right = json_is_number(item) && rest == floor(rest);
        twists[i] = (uint16_t)(rest < 0 ? rest + (double)set->sides : rest);
    }
    return is_right ? PYR_OK
                    : PYR_REFUSE(in, array.path, "expected %zu whole numbers", set->pieces);
}

static pyr_status read_move_orbit(pyr_slot *slots, value orbit, const pyr_set *set,
                                  pyr_reading *in) {
    uint16_t origins[PYR_MAX_POINTS];
    uint16_t twists[PYR_MAX_POINTS];
    PYR_TRY(read_numbers(origins, orbit, "permutation", set, set->pieces, in));
    PYR_TRY(read_deltas(twists, orbit, set, in));
    for (size_t i = 0; i < set->pieces; i++)
        slots[i] = (pyr_slot){.piece = origins[i], .twist = twists[i]};
    return PYR_OK;
}

static pyr_status read_pattern_orbit(pyr_slot *slots, value orbit, const pyr_set *set,
                                     pyr_reading *in) {
    uint16_t pieces[PYR_MAX_POINTS];
    uint16_t twists[PYR_MAX_POINTS];
    uint16_t periods[PYR_MAX_POINTS];
    PYR_ZERO(periods, set->pieces);
    PYR_TRY(read_numbers(pieces, orbit, "pieces", set, PYR_MAX_POINTS, in));
    PYR_TRY(read_numbers(twists, orbit, "orientation", set, set->sides, in));
    if (json_object_get(orbit.json, "orientationMod") != NULL)
        PYR_TRY(read_numbers(periods, orbit, "orientationMod", set, set->sides + 1, in));
    for (size_t i = 0; i < set->pieces; i++) {
        slots[i] = (pyr_slot){.piece = (uint16_t)(pieces[i] + 1),
                              .twist = twists[i],
                              .period = periods[i] != 0 ? periods[i] : (uint16_t)set->sides};
        if (set->sides % slots[i].period != 0 || twists[i] >= slots[i].period)
            return PYR_REFUSE(in, orbit.path,
                              "an orientationMod must divide %zu, and exceed its orientation",
                              set->sides);
    }
    return PYR_OK;
}

static pyr_status read_slots(pyr_slot *slots, value object, bool is_move, pyr_reading *in) {
    for (size_t i = 0; i < in->sets.count; i++) {
        const pyr_set *set = pyr_list_at(&in->sets, i);
        value orbit;
        PYR_TRY(need(&orbit, object, set->name, JSON_OBJECT, in));
        if (is_move)
            PYR_TRY(read_move_orbit(slots, orbit, set, in));
        else
            PYR_TRY(read_pattern_orbit(slots, orbit, set, in));
        slots += set->pieces;
    }
    return PYR_OK;
}

static pyr_status declare_orbit(value orbit, pyr_reading *in) {
    value name;
    uint64_t pieces = 0;
    uint64_t sides = 0;
    PYR_TRY(need(&name, orbit, "orbitName", JSON_STRING, in));
    PYR_TRY(read_size(&pieces, orbit, "numPieces", in));
    PYR_TRY(read_size(&sides, orbit, "numOrientations", in));
    return pyr_declare_set(in, orbit.path, json_string_value(name.json), pieces, sides);
}

static pyr_status read_orbits(value root, pyr_reading *in) {
    value orbits;
    value goal;
    pyr_slot slots[PYR_MAX_POINTS];
    PYR_TRY(need(&orbits, root, "orbits", JSON_ARRAY, in));
    for (size_t i = 0; i < json_array_size(orbits.json); i++) {
        char path[32];
        (void)snprintf(path, sizeof path, "orbits[%zu]", i);
        PYR_TRY(declare_orbit((value){.json = json_array_get(orbits.json, i), .path = path}, in));
    }
    PYR_TRY(need(&goal, root, "defaultPattern", JSON_OBJECT, in));
    PYR_TRY(read_slots(slots, goal, false, in));
    PYR_TRY(pyr_reading_locate(
        in, goal.path,
        pyr_pieces_init(in->puzzle, in->name, in->sets.items, in->sets.count, slots, in->error)));
    in->puzzle->from_zero = true;
    return PYR_OK;
}

/* Pauses and comments do nothing. */
static pyr_status define_derived_move(value derived, const char *name, pyr_reading *in) {
    value move;
    const char *sequence = NULL;
    PYR_TRY(need(&move, derived, name, JSON_STRING, in));
    PYR_TRY(pyr_pool_copy(&sequence, &in->pool, json_string_value(move.json), in->error));
    for (char *at = (char *)sequence; *at != '\0'; at++) {
        if (at[0] == '/' && at[1] == '/')
            memset(at, ' ', strcspn(at, "\n"));
        else if (*at == '.')
            *at = ' ';
    }
    return pyr_define_move(in, move.path, name, NULL, sequence, PYR_SPARE);
}

static pyr_status define_move(value moves, const char *name, bool spare, pyr_reading *in) {
    value move;
    pyr_slot slots[PYR_MAX_POINTS];
    pyr_point perm[PYR_MAX_POINTS];
    PYR_TRY(need(&move, moves, name, JSON_OBJECT, in));
    PYR_TRY(read_slots(slots, move, true, in));
    PYR_TRY(
        pyr_reading_locate(in, move.path, pyr_slots_to_move(perm, in->puzzle, slots, in->error)));
    if (spare)
        return pyr_define_move(in, move.path, name, perm, NULL, PYR_SPARE);
    return pyr_define_generator(in, move.path, name, perm, NULL, pyr_names_kpuzzle_rotation(name));
}

/* A move that is defined only as R' gives R too, as the sequence R''. */
static pyr_status add_inverses(pyr_reading *in, const char *place) {
    const pyr_puzzle *puzzle = in->puzzle;
    for (size_t base = 0, count = puzzle->moves.count; base < count; base++) {
        const char *primed = pyr_puzzle_move(puzzle, base)->name;
        const size_t length = strlen(primed) - 1;
        if (primed[length] != '\'' ||
            pyr_puzzle_find_move(puzzle, primed, length) < puzzle->moves.count)
            continue;
        char name[PYR_MAX_NAME + 1];
        const char *sequence = NULL;
        memcpy(name, primed, length);
        name[length] = '\0';
        PYR_TRY(pyr_keep_printed(&sequence, &in->pool, in->error, "%s'", primed));
        PYR_TRY(pyr_define_move(in, place, name, NULL, sequence, PYR_SPARE));
    }
    return PYR_OK;
}

/* A file with derived moves may store only one turn and two rotations, so nothing says which moves
 * are the generators, and none is by default. */
static pyr_status read_moves(value root, pyr_reading *in) {
    value moves;
    value derived;
    const char *name = NULL;
    json_t *unused = NULL;
    PYR_TRY(need(&moves, root, "moves", JSON_OBJECT, in));
    PYR_TRY(member(&derived, root, "derivedMoves", in));
    if (json_is_array(derived.json) || json_is_string(derived.json))
        return PYR_REFUSE(in, derived.path, "expected an object");
    json_object_foreach (moves.json, name, unused) {
        PYR_TRY(define_move(moves, name, json_object_size(derived.json) > 0, in));
    }
    json_object_foreach (derived.json, name, unused) {
        if (json_object_get(moves.json, name) == NULL) /* as in cubing.js, a move comes first */
            PYR_TRY(define_derived_move(derived, name, in));
    }
    return add_inverses(in, moves.path);
}

/* Jansson ends its message with the key in quotes. A repeated key is harmless if it is one that
 * only describes the puzzle. */
static bool is_harmless(const json_error_t *fault) {
    static const char *const keys[] = {"'\"name\"'", "'\"comment\"'", "'\"_comment\"'",
                                       "'\"$comment\"'", "'\"//\"'"};
    for (size_t i = 0; i < PYR_COUNT(keys); i++)
        if (json_error_code(fault) == json_error_duplicate_key &&
            strstr(fault->text, keys[i]) != NULL)
            return true;
    return false;
}

/* About how much memory Jansson takes for the text, with our paths to its members. */
static uint64_t bytes_as_values(const char *text) {
    uint64_t bytes = 0;
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == ',')
            bytes += BYTES_PER_VALUE;
        else if (*at == '{' || *at == '[' || *at == ':')
            bytes += BYTES_PER_CONTAINER;
        else
            bytes++;
    }
    return bytes;
}

static pyr_status parse(json_t **root, pyr_reading *in) {
    const char *text = in->cursor.at;
    json_error_t fault;
    PYR_TRY(pyr_reading_take(in, bytes_as_values(text)));
    pyr_status status = pyr_json_read(root, text, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES,
                                      &fault, in->error);
    if (status == PYR_BAD_INPUT && is_harmless(&fault))
        status = pyr_json_read(root, text, JSON_DECODE_INT_AS_REAL, &fault, in->error);
    if (status != PYR_OK)
        return pyr_reading_locate(in, text + PYR_MAX(fault.position - 1, 0), status);
    in->in_json = true;
    return PYR_OK;
}

/* JSON.stringify writes one of cubing.js's objects with its data under a key. */
static value unwrap(json_t *root, const char *key, const pyr_reading *in) {
    json_t *inner = json_object_get(root, key);
    if (!json_is_object(inner) || pyr_declared_set(in, key) != NULL)
        return (value){.json = root, .path = ""};
    return (value){.json = inner, .path = key};
}

pyr_status pyr_read_kpuzzle(pyr_reading *in) {
    PYR_OWNED(json_t) *root = NULL;
    PYR_TRY(parse(&root, in));
    value definition = {.json = root, .path = ""};
    if (json_object_get(root, "orbits") == NULL)
        definition = unwrap(root, "definition", in);
    PYR_TRY(read_orbits(definition, in));
    return read_moves(definition, in);
}

pyr_status pyr_read_pattern(pyr_reading *in, const pyr_puzzle *puzzle) {
    PYR_OWNED(json_t) *root = NULL;
    pyr_slot slots[PYR_MAX_POINTS];
    if (puzzle->facets == NULL)
        return PYR_REFUSE(in, in->cursor.at, "this puzzle has no orbits; give a colouring");
    PYR_TRY(parse(&root, in));
    const value pattern = unwrap(root, "patternData", in);
    PYR_TRY(read_slots(slots, pattern, false, in));
    return pyr_take_slots(in, pattern.path, puzzle, slots);
}
