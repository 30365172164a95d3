#include "puzzle/catalogue/catalogue.h"

#include <stdio.h>
#include <unistd.h>

#include "puzzle/builtin/classics.h"
#include "puzzle/builtin/families.h"
#include "puzzle/builtin/quadrants.h"
#include "puzzle/builtin/repaint.h"
#include "puzzle/formats/formats.h"

static const struct family {
    const char *name;
    pyr_status (*init)(pyr_puzzle *puzzle, const char *sizes, pyr_error *error);
} FAMILIES[] = {{"quadrants", pyr_quadrants_init},
                {"pancake", pyr_pancake_init},
                {"lrx", pyr_lrx_init},
                {"lx", pyr_lx_init},
                {"topspin", pyr_topspin_init},
                {"m24", pyr_m24_init}};

static pyr_status open_pyramid(pyr_puzzle *puzzle, const char *given, pyr_error *error) {
    pyr_point repaint[PYR_TRIANGLES];
    const pyr_status status = pyr_repaint_parse(repaint, given != NULL ? given : "identity", error);
    if (status != PYR_OK) {
        pyr_error_wrap(error, "re-paint");
        return status;
    }
    return pyr_tetrahedron_init(puzzle, repaint, error);
}

/* The puzzle is named after its file, as one line of UTF-8. */
static pyr_status open_file(pyr_puzzle *puzzle, const char *path, pyr_error *error) {
    const char *base = pyr_last_name(path);
    pyr_text text = {0};
    pyr_text name = {0};
    pyr_status status = pyr_input_read(&text, path, PYR_MAX_PUZZLE_BYTES, error);
    if (status == PYR_OK)
        status = pyr_input_decode(&name, base, strcspn(base, "\r\n"), error);
    if (status == PYR_OK)
        status =
            pyr_format_read(puzzle, pyr_text_string(&name),
                            pyr_cursor_on(pyr_input_name(path), pyr_text_string(&text)), error);
    pyr_text_clear(&text);
    pyr_text_clear(&name);
    return status;
}

/* NULL if the name is not that of a family, with or without its sizes. */
static const struct family *family_named(const char *name) {
    const size_t length = strcspn(name, ":");
    for (size_t i = 0; i < PYR_COUNT(FAMILIES); i++)
        if (strlen(FAMILIES[i].name) == length && strncmp(name, FAMILIES[i].name, length) == 0)
            return &FAMILIES[i];
    return NULL;
}

static const char *puzzle_name(const pyr_rules *rules) {
    return rules->puzzle != NULL ? rules->puzzle : "pyramid";
}

bool pyr_rules_name_a_file(const pyr_rules *rules) {
    const char *name = puzzle_name(rules);
    const bool is_built_in =
        strcmp(name, "pyramid") == 0 || pyr_is_classic(name) || family_named(name) != NULL;
    return (rules->source == NULL && !is_built_in) ||
           (rules->repaint != NULL && rules->repaint[0] == '@');
}

pyr_status pyr_catalogue_puzzle(pyr_puzzle *puzzle, const pyr_rules *rules, pyr_error *error) {
    const char *name = puzzle_name(rules);
    const char *colon = strchr(name, ':');
    if (rules->source == NULL && strcmp(name, "pyramid") == 0)
        return open_pyramid(puzzle, rules->repaint, error);
    if (rules->repaint != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT, "only the pyramid has a re-paint");
    if (rules->source != NULL)
        return pyr_format_read(puzzle, name, pyr_cursor_on(name, rules->source), error);
    if (pyr_is_classic(name))
        return pyr_classic_init(puzzle, name, error);
    const struct family *family = family_named(name);
    if (family != NULL)
        return family->init(puzzle, colon != NULL ? colon + 1 : NULL, error);
    if (strcmp(name, "-") == 0 || access(name, F_OK) == 0)
        return open_file(puzzle, name, error);
    return PYR_FAIL(
        error, PYR_BAD_INPUT,
        "no puzzle is named '%.200s', and there is no such file; the names are pyramid, "
        "quadrants[:WxH:K], pancake:N, lrx:N, lx:N, topspin:N:K, m24, 2x2x2, 3x3x3, "
        "pyraminx[:faces] and skewb",
        name);
}

pyr_status pyr_catalogue_problem(pyr_problem **problem, const pyr_rules *rules, pyr_error *error) {
    pyr_puzzle puzzle = {0};
    *problem = NULL;
    const pyr_status status = pyr_catalogue_puzzle(&puzzle, rules, error);
    if (status == PYR_OK)
        return pyr_problem_adopt(problem, &puzzle, rules, error);
    pyr_puzzle_clear(&puzzle);
    return status;
}
