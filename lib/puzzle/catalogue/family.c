#include "puzzle/catalogue/family.h"

#include <stdlib.h>

#include "base/number.h"
#include "puzzle/builtin/tetrahedron.h"
#include "puzzle/catalogue/catalogue.h"
#include "puzzle/effect.h"
#include "puzzle/formats/sheet.h"

enum {
    MOST_MEMBERS = 1000000,
    BYTES_PER_MEMBER = 700, /* at most, with its kind and while the map of those grows */
    KEY_WORDS = sizeof(pyr_point) * PYR_TRIANGLES / sizeof(uint64_t)
};

#define FILE_LIMIT (128 * PYR_MIB)

typedef struct census {
    pyr_list *kinds;
    pyr_list *members;
    const pyr_resources *resources;
    pyr_list from_file; /* of re-paints */
    pyr_list symmetries;
    pyr_map places; /* the least conjugate -> 1 + its kind */
} census;

static void census_clear(census *self) {
    pyr_list_clear(&self->from_file);
    pyr_list_clear(&self->symmetries);
    pyr_map_clear(&self->places);
}

static pyr_status check_room(const census *self, size_t members, pyr_error *error) {
    return pyr_check_room(self->resources, members * BYTES_PER_MEMBER, "the family", error);
}

static pyr_status count_member(census *self, const pyr_point *repaint, pyr_error *error) {
    pyr_point least[PYR_TRIANGLES];
    uint64_t key[KEY_WORDS];
    PYR_TRY(pyr_hooks_poll(&self->resources->hooks, NULL, error));
    PYR_TRY(check_room(self, self->members->count, error));
    pyr_effect_canonical(least, repaint, &self->symmetries, PYR_TRIANGLES);
    memcpy(key, least, sizeof key);
    if (pyr_map_get(&self->places, key) == 0) {
        PYR_TRY(pyr_list_append(self->kinds, &(pyr_kind){0}, 1, error));
        PYR_TRY(pyr_map_put(&self->places, key, self->kinds->count, error));
    }
    pyr_member member = {.kind = (uint32_t)(pyr_map_get(&self->places, key) - 1),
                         .place = (uint32_t)self->members->count};
    pyr_copy(member.repaint, repaint, PYR_TRIANGLES);
    ((pyr_kind *)pyr_list_at(self->kinds, member.kind))->members++;
    return pyr_list_append(self->members, &member, 1, error);
}

/* Each cycle is taken once, from its least point. */
static pyr_status count_cycles(census *self, size_t length, pyr_error *error) {
    const pyr_point end = PYR_TRIANGLES;
    pyr_point repaint[PYR_TRIANGLES];
    for (pyr_point a = 0; a < end; a++) {
        for (pyr_point b = a + 1; b < end; b++) {
            if (length == 2) {
                pyr_perm_cycle(repaint, (pyr_point[]){a, b}, 2, PYR_TRIANGLES);
                PYR_TRY(count_member(self, repaint, error));
            }
            for (pyr_point c = a + 1; length == 3 && c < end; c++) {
                if (c == b)
                    continue;
                pyr_perm_cycle(repaint, (pyr_point[]){a, b, c}, 3, PYR_TRIANGLES);
                PYR_TRY(count_member(self, repaint, error));
            }
        }
    }
    return PYR_OK;
}

static pyr_status count_random(census *self, const char *given, uint64_t seed, pyr_error *error) {
    uint64_t count = 0;
    PYR_TRY(pyr_blame(pyr_parse_number(&count, given, 1, MOST_MEMBERS, error), error,
                      "--family random:N"));
    for (uint64_t i = 0; i < count; i++) {
        pyr_point repaint[PYR_TRIANGLES];
        pyr_repaint_random(repaint, seed + i);
        PYR_TRY(count_member(self, repaint, error));
    }
    return PYR_OK;
}

static pyr_status add_from_file(census *self, const pyr_point *repaint, pyr_error *error) {
    if (self->from_file.count == MOST_MEMBERS)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a family has at most %d re-paints", MOST_MEMBERS);
    PYR_TRY(check_room(self, self->from_file.count, error));
    return pyr_list_append(&self->from_file, repaint, 1, error);
}

/* Steps over comments, but not over a cell that a spreadsheet has failed to work out. */
static char next_line(pyr_cursor *cursor) {
    while (pyr_cursor_peek(cursor) == '#' && !pyr_is_error_value(cursor->at))
        cursor->at += strcspn(cursor->at, "\n");
    return *cursor->at;
}

static pyr_status read_lines(void *self, pyr_cursor *cursor, pyr_error *error) {
    if (next_line(cursor) == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s holds no re-paints", cursor->name);
    while (next_line(cursor) != '\0') {
        pyr_point repaint[PYR_TRIANGLES];
        char line[1024] = {0};
        const size_t length = strcspn(cursor->at, "#\n");
        if (length >= sizeof line || strchr("@#", *cursor->at) != NULL)
            return PYR_REJECT(cursor, cursor->at, error,
                              "a line holds one re-paint, in under %zu bytes", sizeof line);
        memcpy(line, cursor->at, length);
        pyr_status status = pyr_repaint_parse(repaint, line, error);
        if (status == PYR_OK)
            status = add_from_file(self, repaint, error);
        PYR_TRY(pyr_cursor_locate(cursor, cursor->at, status, error));
        cursor->at += length;
    }
    return PYR_OK;
}

static pyr_status read_unnamed_cells(pyr_point *repaint, const pyr_cells *row, pyr_error *error) {
    bool found = false;
    for (size_t i = 0; i < row->count; i++)
        PYR_TRY(pyr_repaint_notice(repaint, &found, row->texts[i], error));
    return found ? PYR_OK : pyr_repaint_in_cell(repaint, pyr_likeliest_cell(row, SIZE_MAX), error);
}

static pyr_status read_row(void *self, const pyr_sheet_row *row, pyr_error *error) {
    pyr_point repaint[PYR_TRIANGLES];
    if (row->has_header && *row->wanted[0] == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "the row's re-paint is empty");
    if (row->has_header)
        PYR_TRY(pyr_repaint_in_cell(repaint, row->wanted[0], error));
    else
        PYR_TRY(read_unnamed_cells(repaint, row->cells, error));
    return add_from_file(self, repaint, error);
}

static pyr_status count_file(census *self, const char *path, pyr_error *error) {
    const pyr_sheet_reader reader = {.headings = {pyr_repaint_headings},
                                     .items = &self->from_file.count,
                                     .read_plain = read_lines,
                                     .read_row = read_row,
                                     .context = self};
    PYR_TRY(pyr_sheet_read(&reader, path, FILE_LIMIT, self->resources, error));
    for (size_t i = 0; i < self->from_file.count; i++)
        PYR_TRY(count_member(self, pyr_list_at(&self->from_file, i), error));
    return PYR_OK;
}

static pyr_status count_family(census *self, const char *family, uint64_t seed,
                               const pyr_list *solid, pyr_error *error) {
    if (strcmp(family, "swaps") == 0)
        return count_cycles(self, 2, error);
    if (strcmp(family, "3-cycles") == 0)
        return count_cycles(self, 3, error);
    if (strncmp(family, "random:", 7) == 0)
        return count_random(self, family + 7, seed, error);
    if (*family == '@')
        return count_file(self, family + 1, error);
    if (strcmp(family, "symmetries") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "give --family swaps, 3-cycles, symmetries, random:N or @FILE");
    for (size_t i = 0; i < solid->count; i++)
        PYR_TRY(count_member(self, pyr_list_at(solid, i), error));
    return PYR_OK;
}

static int by_kind_and_place(const void *one, const void *other) {
    const pyr_member *a = one;
    const pyr_member *b = other;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return a->place < b->place ? -1 : a->place > b->place;
}

static bool renames_goal(const pyr_problem *pyramid, const pyr_point *symmetry) {
    pyr_colour names[PYR_TRIANGLES];
    pyr_colour image[PYR_TRIANGLES];
    const pyr_action *action = &pyramid->action;
    pyr_pull(image, action->colouring, symmetry, action->degree);
    return pyr_action_find_renaming(names, action, image);
}

/* Whether a move's effect depends on the re-paint in a way that the identity does not show. */
static bool has_repaint_in_sequence(const pyr_problem *pyramid) {
    for (size_t base = 0; base < pyramid->puzzle.moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(&pyramid->puzzle, base);
        if (move->from_rules && move->repaints)
            return true;
    }
    return false;
}

/* Lists the symmetries that keep the moves and the goal, on all the triangles. The identity is the
 * first, and the only one that is sure if a sequence has the re-paint in it. */
static pyr_status list_symmetries(pyr_list *symmetries, const pyr_problem *pyramid,
                                  pyr_error *error) {
    const pyr_list *own = &pyramid->puzzle.symmetries;
    const pyr_list *whole = &pyr_as_defined(&pyramid->puzzle)->symmetries;
    const size_t count = has_repaint_in_sequence(pyramid) ? 1 : own->count;
    pyr_step images[PYR_MAX_MOVES];
    *symmetries = pyr_list_of(whole->size);
    for (size_t i = 0; i < count; i++)
        if (pyr_problem_carry_moves(images, pyramid, pyramid, pyr_list_at(own, i)) &&
            renames_goal(pyramid, pyr_list_at(own, i)))
            PYR_TRY(pyr_list_append(symmetries, pyr_list_at(whole, i), 1, error));
    return PYR_OK;
}

pyr_status pyr_family_init(pyr_family *family, const char *name, uint64_t seed,
                           const pyr_problem *pyramid, const pyr_resources *resources,
                           pyr_error *error) {
    *family = (pyr_family){.kinds = pyr_list_of(sizeof(pyr_kind)),
                           .members = pyr_list_of(sizeof(pyr_member))};
    PYR_SCOPED(census) self = {.kinds = &family->kinds,
                               .members = &family->members,
                               .resources = resources,
                               .from_file = pyr_list_of(PYR_TRIANGLES * sizeof(pyr_point)),
                               .places = pyr_map_of(KEY_WORDS)};
    PYR_TRY(list_symmetries(&self.symmetries, pyramid, error));
    PYR_TRY(count_family(&self, name, seed, &pyr_as_defined(&pyramid->puzzle)->symmetries, error));
    qsort(family->members.items, family->members.count, sizeof(pyr_member), by_kind_and_place);
    pyr_kind *kinds = family->kinds.items;
    for (size_t i = 1; i < family->kinds.count; i++)
        kinds[i].first = kinds[i - 1].first + kinds[i - 1].members;
    return PYR_OK;
}

void pyr_family_clear(pyr_family *family) {
    pyr_list_clear(&family->kinds);
    pyr_list_clear(&family->members);
}

static pyr_status add_if_new(pyr_list *repaints, const pyr_point *repaint, pyr_error *error) {
    for (size_t i = 0; i < repaints->count; i++)
        if (pyr_equal(pyr_list_at(repaints, i), repaint, PYR_TRIANGLES))
            return PYR_OK;
    return pyr_list_append(repaints, repaint, 1, error);
}

pyr_status pyr_kind_of(pyr_list *repaints, const pyr_rules *rules, pyr_error *error) {
    pyr_point repaint[PYR_TRIANGLES];
    PYR_OWNED(pyr_problem) *pyramid = NULL;
    PYR_SCOPED(pyr_list) symmetries = {0};
    PYR_TRY(pyr_repaint_parse(repaint, rules->repaint, error));
    PYR_TRY(pyr_list_append(repaints, repaint, 1, error));
    PYR_TRY(pyr_catalogue_problem(&pyramid, &(pyr_rules){.moves = rules->moves}, NULL, error));
    PYR_TRY(list_symmetries(&symmetries, pyramid, error));
    for (size_t i = 0; i < symmetries.count; i++) {
        pyr_point conjugate[PYR_TRIANGLES];
        pyr_perm_conjugate(conjugate, repaint, pyr_list_at(&symmetries, i), PYR_TRIANGLES);
        PYR_TRY(add_if_new(repaints, conjugate, error));
    }
    return PYR_OK;
}
