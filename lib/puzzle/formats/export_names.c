#include "puzzle/formats/export_names.h"

#include "base/number.h"
#include "puzzle/formats/reading.h"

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
    case PYR_TWS:
        return is_word && !pyr_names_rotation(name) && !is_name_of_a_power(problem, name);
    case PYR_KPUZZLE: /* cubing.js takes digits for layers and amounts */
        return is_made_of(name, LETTERS) && !pyr_names_kpuzzle_rotation(name);
    case PYR_GAP:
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
    else if (format == PYR_KPUZZLE)
        write_letters_only(text, own, base);
    else if (puzzle->letters && own[1] == '\0')
        pyr_text_printf(text, "%s_", own);
    else
        pyr_text_printf(text, "move%zu_", base + 1);
}

static bool is_taken(const char *const *names, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (names[i] != NULL && strcmp(names[i], name) == 0)
            return true;
    return false;
}

/* Lengthens the name until no other has it. */
static pyr_status keep_unique(const char **names, size_t count, size_t index, pyr_text *name,
                              pyr_pool *pool, pyr_error *error) {
    const size_t length = name->bytes.count;
    for (size_t tries = 1; !name->failed && is_taken(names, count, pyr_text_string(name));
         tries++) {
        name->bytes.count = length;
        write_in_letters(name, tries);
    }
    return pyr_text_keep(&names[index], pool, name, error);
}

pyr_status pyr_export_move_names(const char ***names, pyr_pool *pool, pyr_text *losses,
                                 pyr_format format, const pyr_problem *problem, pyr_error *error) {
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

pyr_status pyr_export_set_names(const pyr_set **sets, size_t count, pyr_pool *pool,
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
