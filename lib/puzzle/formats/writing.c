/* Writing each of the formats. A puzzle without sets is written as one set of stickers. */
#include <ctype.h>
#include <unistd.h>

#include "algebra/notation.h"
#include "base/json.h"
#include "base/number.h"
#include "puzzle/formats/formats.h"

/* ---- Names ----
 *
 * Names that the program which a file is written for can read. `losses` gets a line for each name
 * that changes. */

typedef enum pyr_format {
    TWS,
    KPUZZLE,
    GAP,
    PLAIN
} pyr_format;

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

enum {
    ALPHABET = 26,
    LONGEST_STEM = 20 /* that is kept of a name that must change */
};

static bool is_made_of(const char *name, const char *characters) {
    return name[strspn(name, characters)] == '\0';
}

/* twsearch makes a name for each power of a move, and takes the first that it finds. */
static bool is_name_of_a_power(const pyr_problem *problem, const char *name) {
    const pyr_puzzle *puzzle = &problem->puzzle;
    for (size_t stem = strlen(name); stem > 1 && pyr_is_digit(name[stem - 1]);) {
        const size_t base = pyr_puzzle_find_move(puzzle, name, --stem);
        const char *digits = name + stem;
        const uint64_t times = pyr_scan_digits(&digits);
        if (base < puzzle->moves.count && problem->allowed[base] && times >= 2 &&
            times <= pyr_puzzle_move(puzzle, base)->order / 2)
            return true;
    }
    return false;
}

static bool suits(const char *name, pyr_format format, const pyr_problem *problem) {
    const bool is_word = is_made_of(name, LETTERS "0123456789_");
    if (strlen(name) > PYR_MAX_NAME)
        return false;
    switch (format) {
    case TWS:
        return is_word && !pyr_names_rotation(name) && !is_name_of_a_power(problem, name);
    case KPUZZLE: /* cubing.js takes digits for layers and amounts */
        return is_made_of(name, LETTERS) && !pyr_names_kpuzzle_rotation(name);
    case GAP:
        return is_word;
    default:
        return strpbrk(name, " #") == NULL;
    }
}

/* As a spreadsheet names its columns: 1 is A, 26 is Z, and 27 is AA. */
static void write_in_letters(pyr_text *text, size_t number) {
    if (number > ALPHABET)
        write_in_letters(text, (number - 1) / ALPHABET);
    pyr_text_add(text, &LETTERS[(number - 1) % ALPHABET], 1);
}

/* The name's letters, and then its own number or else that of the move: g12 is gL. */
static void write_letters_only(pyr_text *text, const char *own, size_t base) {
    const char *digits = own + strspn(own, LETTERS);
    const uint64_t number = pyr_scan_digits(&digits);
    for (const char *at = own; *at != '\0' && text->bytes.count < LONGEST_STEM; at++)
        if (strchr(LETTERS, *at) != NULL)
            pyr_text_add(text, at, 1);
    write_in_letters(text, number > 0 && *digits == '\0' ? number : base + 1);
}

static void write_substitute(pyr_text *text, pyr_format format, const pyr_puzzle *puzzle,
                             size_t base) {
    const char *own = pyr_puzzle_move(puzzle, base)->name;
    if (puzzle->letters && strcmp(own, "*") == 0)
        pyr_text_put(text, "P");
    else if (format == KPUZZLE)
        write_letters_only(text, own, base);
    else if (puzzle->letters && own[1] == '\0')
        pyr_text_printf(text, "%s_", own);
    else
        pyr_text_printf(text, "move%zu_", base + 1);
}

/* Lengthens the name until no other has it. */
static pyr_status keep_unique(const char **names, size_t count, size_t index, pyr_text *name,
                              pyr_pool *pool, pyr_error *error) {
    const size_t length = name->bytes.count;
    for (size_t tries = 1;
         !name->failed && pyr_find_name(pyr_text_string(name), names, count) < count; tries++) {
        name->bytes.count = length;
        write_in_letters(name, tries);
    }
    return pyr_text_keep(&names[index], pool, name, error);
}

/* Gives a name for each base move that is allowed, and NULL for the others. */
static pyr_status export_move_names(const char ***names, pyr_pool *pool, pyr_text *losses,
                                    pyr_format format, const pyr_problem *problem,
                                    pyr_error *error) {
    const pyr_puzzle *puzzle = &problem->puzzle;
    const size_t count = puzzle->moves.count;
    PYR_TAKE(*names, pool, count, error);
    for (size_t base = 0; base < count; base++)
        if (problem->allowed[base] && suits(pyr_puzzle_move(puzzle, base)->name, format, problem))
            (*names)[base] = pyr_puzzle_move(puzzle, base)->name;
    for (size_t base = 0; base < count; base++) {
        if (!problem->allowed[base] || (*names)[base] != NULL)
            continue;
        pyr_text name = {0};
        write_substitute(&name, format, puzzle, base);
        PYR_TRY(keep_unique(*names, count, base, &name, pool, error));
        pyr_text_printf(losses, "the move %s is named %s\n", pyr_puzzle_move(puzzle, base)->name,
                        (*names)[base]);
    }
    return PYR_OK;
}

static bool suits_a_set(const char *name) {
    for (const char *at = name; *at != '\0'; at++)
        if ((unsigned char)*at <= ' ')
            return false;
    return strchr("#?-", *name) == NULL && strcmp(name, "End") != 0;
}

/* Replaces the sets by copies whose names can stand on a line of a .tws file. */
static pyr_status export_set_names(const pyr_set **sets, size_t count, pyr_pool *pool,
                                   pyr_text *losses, pyr_error *error) {
    const char **names = NULL;
    pyr_set *copies = NULL;
    PYR_TAKE(names, pool, count, error);
    PYR_TAKE(copies, pool, count, error);
    memcpy(copies, *sets, count * sizeof *copies);
    *sets = copies;
    for (size_t i = 0; i < count; i++)
        names[i] = suits_a_set(copies[i].name) ? copies[i].name : NULL;
    for (size_t i = 0; i < count; i++) {
        if (names[i] != NULL)
            continue;
        pyr_text name = {0};
        pyr_text_printf(&name, "set%zu_", i + 1);
        PYR_TRY(keep_unique(names, count, i, &name, pool, error));
        pyr_text_printf(losses, "the set %s is named %s\n", copies[i].name, names[i]);
        copies[i].name = names[i];
    }
    return PYR_OK;
}

/* ---- The formats ---- */

enum {
    TWS_MOST_PIECES = 255,
    TWS_MOST_SIDES = 127
};

typedef struct writing {
    pyr_text *text;
    pyr_text *losses;
    const pyr_problem *problem;
    const pyr_puzzle *puzzle;
    const pyr_set *sets;
    size_t set_count;
    const char **names; /* by base move, for those that are allowed */
    pyr_slot slots[PYR_MAX_POINTS];
} writing;

static void take_goal(writing *self) {
    for (size_t sticker = 0; sticker < self->puzzle->stickers; sticker++)
        self->slots[sticker] = (pyr_slot){
            .piece = (uint16_t)(self->puzzle->solved[sticker] + 1), .twist = 0, .period = 1};
    if (self->puzzle->facets != NULL)
        pyr_slots_of_colouring(self->slots, self->puzzle, self->puzzle->solved);
}

static void take_move(writing *self, size_t base) {
    const pyr_point *perm = pyr_puzzle_move(self->puzzle, base)->perm;
    for (size_t sticker = 0; sticker < self->puzzle->stickers; sticker++)
        self->slots[sticker] = (pyr_slot){.piece = perm[sticker]};
    if (self->puzzle->facets != NULL)
        pyr_slots_of_move(self->slots, self->puzzle, perm);
}

/* Readers of the other formats give every move its inverse, so they have no forward metric. */
static pyr_metric metric_to_read_with(const pyr_problem *problem) {
    return problem->metric == PYR_FORWARD ? PYR_QUARTER : problem->metric;
}

/* The first allowed move of which such a reader would add a power to the moves, or NULL. */
static const pyr_base_move *find_one_way_move(const pyr_problem *problem) {
    for (size_t base = 0; base < problem->puzzle.moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(&problem->puzzle, base);
        if (!problem->allowed[base] ||
            (move->role != PYR_ONE_WAY && problem->metric != PYR_FORWARD))
            continue;
        const uint64_t inverse_powers = problem->metric == PYR_HALF ? move->order - 1 : 1;
        for (uint64_t exponent = 1; exponent <= inverse_powers; exponent++) {
            pyr_point power[PYR_MAX_POINTS];
            /* A forward problem lists each move by its inverse. */
            pyr_perm_power(power, move->perm,
                           problem->forward ? (int64_t)exponent : -(int64_t)exponent,
                           problem->stickers);
            if (pyr_problem_find_move(problem, power) == problem->move_count)
                return move;
        }
    }
    return NULL;
}

static bool ignores_part_of_a_twist(const pyr_puzzle *puzzle) {
    for (size_t sticker = 0; puzzle->facets != NULL && sticker < puzzle->stickers; sticker++) {
        const pyr_facet *facet = &puzzle->facets[puzzle->solved[sticker]];
        if (facet->period != 1 && facet->period != pyr_puzzle_set(puzzle, facet->set)->sides)
            return true;
    }
    return false;
}

/* A file for GAP stands for the group, which a one-way move does not change. */
static pyr_status require_same_puzzle(pyr_format format, const pyr_problem *problem,
                                      pyr_error *error) {
    const pyr_base_move *one_way = find_one_way_move(problem);
    if (one_way != NULL && (format == TWS || format == KPUZZLE))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the format has no one-way moves, so %s would gain an inverse and the "
                        "depths would change; --export plain keeps it",
                        one_way->name);
    if (format == TWS && ignores_part_of_a_twist(&problem->puzzle))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "the format cannot ignore part of an orientation, so the depths would "
                        "change; --export kpuzzle can");
    return PYR_OK;
}

/* Whether the problem has the moves that a reader with this metric would give it. */
static bool has_moves_of(const pyr_problem *problem, pyr_metric metric) {
    for (size_t base = 0; base < problem->puzzle.moves.count; base++)
        if (problem->allowed[base] && pyr_puzzle_move(&problem->puzzle, base)->order > 3)
            return metric_to_read_with(problem) == metric;
    return true;
}

/* `usual` is the metric that the format's readers assume. */
static void list_losses(const writing *self, pyr_metric usual) {
    const pyr_problem *problem = self->problem;
    const pyr_base_move *one_way = find_one_way_move(problem);
    if (problem->action.renaming || problem->action.rotated.count > 0)
        pyr_text_put(self->losses,
                     "the format has one goal, so this is the puzzle with --goal fixed\n");
    if (one_way != NULL)
        pyr_text_printf(self->losses, "the format has no one-way moves, so %s gains an inverse\n",
                        one_way->name);
    else if (!has_moves_of(problem, usual))
        pyr_text_printf(self->losses, "the format has no metric: its readers assume %s, not %s\n",
                        pyr_metric_name(usual), pyr_metric_name(metric_to_read_with(problem)));
}

/* The rules that the file itself cannot hold. */
static void write_comment(const writing *self) {
    const pyr_problem *problem = self->problem;
    pyr_text_printf(self->text, "# Written by pyramid for the goal %s, in the metric %s.\n",
                    pyr_goal_name(problem), pyr_metric_name(problem->metric));
    for (size_t base = 0; base < self->puzzle->moves.count; base++)
        if (problem->allowed[base] && pyr_puzzle_move(self->puzzle, base)->role == PYR_ONE_WAY &&
            pyr_puzzle_move(self->puzzle, base)->order > 2)
            pyr_text_printf(self->text, "# The move %s is one-way.\n", self->names[base]);
}

static void write_tws_body(const writing *self, bool is_move) {
    const pyr_slot *slots = self->slots;
    for (const pyr_set *set = self->sets; set < self->sets + self->set_count;
         slots += set++->pieces) {
        pyr_text_printf(self->text, "%s\n", set->name);
        for (size_t i = 0; i < set->pieces; i++)
            pyr_text_printf(self->text, "%d%c", slots[i].piece, i + 1 < set->pieces ? ' ' : '\n');
        for (size_t i = 0; i < set->pieces && set->sides > 1; i++) {
            pyr_text_printf(self->text, !is_move && slots[i].period == 1 ? "?" : "%d",
                            slots[i].twist);
            pyr_text_put(self->text, i + 1 < set->pieces ? " " : "\n");
        }
    }
    pyr_text_put(self->text, "End\n");
}

static void write_tws(writing *self) {
    list_losses(self, PYR_HALF);
    write_comment(self);
    pyr_text_put(self->text, "Name ");
    for (const char *at = self->puzzle->name; *at != '\0'; at++)
        pyr_text_add(self->text, isalnum((unsigned char)*at) ? at : "_", 1);
    pyr_text_put(self->text, "\n\n");
    for (const pyr_set *set = self->sets; set < self->sets + self->set_count; set++) {
        pyr_text_printf(self->text, "Set %s %zu %zu\n", set->name, set->pieces, set->sides);
        if (set->pieces > TWS_MOST_PIECES || set->sides > TWS_MOST_SIDES)
            pyr_text_printf(self->losses, "%s is larger than twsearch allows a set to be\n",
                            set->name);
    }
    pyr_text_put(self->text, "\nSolved\n");
    take_goal(self);
    write_tws_body(self, false);
    for (size_t base = 0; base < self->puzzle->moves.count; base++) {
        if (!self->problem->allowed[base])
            continue;
        pyr_text_printf(self->text, "\nMoveTransformation %s\n", self->names[base]);
        take_move(self, base);
        write_tws_body(self, true);
    }
}

/* The orbits of the move or the pattern that is in self->slots. */
static json_t *json_orbits(const writing *self, bool is_move) {
    const pyr_slot *slots = self->slots;
    json_t *orbits = json_object();
    for (const pyr_set *set = self->sets; set < self->sets + self->set_count; set++) {
        uint16_t pieces[PYR_MAX_POINTS];
        uint16_t twists[PYR_MAX_POINTS];
        uint16_t periods[PYR_MAX_POINTS];
        bool ignores_twists = false;
        for (size_t i = 0; i < set->pieces; i++, slots++) {
            pieces[i] = (uint16_t)(is_move ? slots->piece : slots->piece - 1);
            twists[i] = slots->twist;
            periods[i] = (uint16_t)(slots->period % set->sides);
            if (!is_move && slots->period != set->sides)
                ignores_twists = true;
        }
        json_t *orbit = json_object();
        pyr_json_set(&orbit, is_move ? "permutation" : "pieces",
                     pyr_json_numbers(pieces, set->pieces));
        pyr_json_set(&orbit, is_move ? "orientationDelta" : "orientation",
                     pyr_json_numbers(twists, set->pieces));
        if (ignores_twists)
            pyr_json_set(&orbit, "orientationMod", pyr_json_numbers(periods, set->pieces));
        pyr_json_set(&orbits, set->name, orbit);
    }
    return orbits;
}

static void write_kpuzzle(writing *self) {
    json_t *root = json_object();
    json_t *orbits = json_array();
    json_t *moves = json_object();
    list_losses(self, PYR_HALF);
    for (const pyr_set *set = self->sets; set < self->sets + self->set_count; set++)
        pyr_json_append(&orbits, json_pack("{s:o, s:i, s:i}", "orbitName",
                                           pyr_json_string(set->name), "numPieces",
                                           (int)set->pieces, "numOrientations", (int)set->sides));
    pyr_json_set(&root, "name", pyr_json_string(self->puzzle->name));
    pyr_json_set(&root, "orbits", orbits);
    take_goal(self);
    pyr_json_set(&root, "defaultPattern", json_orbits(self, false));
    for (size_t base = 0; base < self->puzzle->moves.count; base++) {
        if (!self->problem->allowed[base])
            continue;
        take_move(self, base);
        pyr_json_set(&moves, self->names[base], json_orbits(self, true));
    }
    pyr_json_set(&root, "moves", moves);
    pyr_json_write(self->text, root);
    pyr_text_put(self->text, "\n");
}

static void write_gap(writing *self) {
    const pyr_puzzle *puzzle = self->puzzle;
    PYR_SCOPED(pyr_text) names = {0};
    list_losses(self, PYR_QUARTER);
    write_comment(self);
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        if (!self->problem->allowed[base])
            continue;
        const char *name = self->names[base];
        pyr_text_printf(&names, "%sM_%s", names.bytes.count > 0 ? ", " : "", name);
        pyr_text_printf(self->text, "M_%s:=", name);
        pyr_perm_write_cycles(self->text, pyr_puzzle_move(puzzle, base)->perm, puzzle->stickers);
        pyr_text_put(self->text, ";;\n");
    }
    for (size_t colour = 0; colour < puzzle->colours; colour++) {
        const char *separator = colour > 0 ? "],[" : "ip:=[[";
        for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
            if (puzzle->solved[sticker] == colour) {
                pyr_text_printf(self->text, "%s%zu", separator, sticker + 1);
                separator = ",";
            }
        }
    }
    pyr_text_printf(self->text, "]];;\nG:=Group(%s);;\n", pyr_text_string(&names));
    self->text->failed |= names.failed;
}

static void write_plain(writing *self) {
    const pyr_puzzle *puzzle = self->puzzle;
    if (self->problem->action.rotated.count > 0) {
        pyr_text_put(self->losses,
                     "the format has no rotations, so this is the puzzle with --goal fixed\n");
        write_comment(self);
    }
    pyr_text_put(self->text, "colours");
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++)
        pyr_text_printf(self->text, " %s", puzzle->colour_names[puzzle->solved[sticker]]);
    pyr_text_printf(self->text, "\ngoal %s\nmetric %s\n",
                    self->problem->action.renaming ? "any" : "fixed",
                    pyr_metric_name(self->problem->metric));
    for (size_t base = 0; base < puzzle->moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(puzzle, base);
        if (!self->problem->allowed[base])
            continue;
        pyr_text_printf(self->text, "%s %s ", move->role == PYR_ONE_WAY ? "one-way" : "move",
                        self->names[base]);
        pyr_perm_write_cycles(self->text, move->perm, puzzle->stickers);
        pyr_text_put(self->text, "\n");
    }
}

pyr_status pyr_format_write(pyr_text *text, pyr_text *losses, const char *format,
                            const pyr_problem *problem, pyr_error *error) {
    static const struct {
        const char *name;
        void (*write)(writing *self);
    } formats[] = {[TWS] = {"tws", write_tws},
                   [KPUZZLE] = {"kpuzzle", write_kpuzzle},
                   [GAP] = {"gap", write_gap},
                   [PLAIN] = {"plain", write_plain}};
    const pyr_puzzle *puzzle = &problem->puzzle;
    const pyr_set stickers = {.name = "STICKERS", .pieces = puzzle->stickers, .sides = 1};
    writing self = {.text = text,
                    .losses = losses,
                    .problem = problem,
                    .puzzle = puzzle,
                    .sets = puzzle->facets != NULL ? puzzle->sets.items : &stickers,
                    .set_count = puzzle->facets != NULL ? puzzle->sets.count : 1};
    for (size_t i = 0; i < PYR_COUNT(formats); i++) {
        if (strcmp(format, formats[i].name) != 0)
            continue;
        PYR_TRY(require_same_puzzle((pyr_format)i, problem, error));
        PYR_SCOPED(pyr_pool) pool = {0};
        PYR_TRY(export_move_names(&self.names, &pool, losses, (pyr_format)i, problem, error));
        if (i == TWS)
            PYR_TRY(export_set_names(&self.sets, self.set_count, &pool, losses, error));
        formats[i].write(&self);
        return pyr_text_check(losses, error);
    }
    return PYR_FAIL(error, PYR_BAD_INPUT, "the format is tws, kpuzzle, gap or plain, not '%.60s'",
                    format);
}
