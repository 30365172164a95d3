#include "puzzle/catalogue/family.h"

#include "base/input.h"
#include "base/map.h"
#include "base/number.h"
#include "puzzle/builtin/repaint.h"
#include "puzzle/effect.h"

enum {
    MOST_MEMBERS = 1000000,
    KEY_WORDS = sizeof(pyr_point) * PYR_TRIANGLES / sizeof(uint64_t)
};

#define FILE_LIMIT (128 * PYR_MIB)

typedef struct census {
    pyr_list *kinds;
    const pyr_hooks *hooks;
    pyr_list symmetries;
    pyr_map places; /* the least conjugate -> 1 + its kind */
    pyr_text text;
} census;

static pyr_status count_member(census *self, const pyr_point *repaint, pyr_error *error) {
    pyr_point least[PYR_TRIANGLES];
    uint64_t key[KEY_WORDS];
    PYR_TRY(pyr_hooks_poll(self->hooks, NULL, error));
    pyr_effect_canonical(least, repaint, &self->symmetries, PYR_TRIANGLES);
    memcpy(key, least, sizeof key);
    if (pyr_map_get(&self->places, key) == 0) {
        pyr_kind fresh = {0};
        pyr_copy(fresh.repaint, repaint, PYR_TRIANGLES);
        PYR_TRY(pyr_list_append(self->kinds, &fresh, 1, error));
        PYR_TRY(pyr_map_put(&self->places, key, self->kinds->count, error));
    }
    ((pyr_kind *)pyr_list_at(self->kinds, pyr_map_get(&self->places, key) - 1))->members++;
    return PYR_OK;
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
    if (pyr_parse_number(&count, given, 1, MOST_MEMBERS, error) != PYR_OK) {
        pyr_error_wrap(error, "--family random:N");
        return PYR_BAD_INPUT;
    }
    for (uint64_t i = 0; i < count; i++) {
        pyr_point repaint[PYR_TRIANGLES];
        pyr_repaint_random(repaint, seed + i);
        PYR_TRY(count_member(self, repaint, error));
    }
    return PYR_OK;
}

static pyr_status count_file(census *self, const char *path, pyr_error *error) {
    PYR_TRY(pyr_input_read(&self->text, path, FILE_LIMIT, error));
    pyr_cursor cursor = pyr_cursor_on(pyr_input_name(path), pyr_text_string(&self->text));
    while (pyr_next_line(&cursor) != '\0') {
        pyr_point repaint[PYR_TRIANGLES];
        char line[1024] = {0};
        const size_t length = strcspn(cursor.at, "#\n");
        if (length >= sizeof line || *cursor.at == '@')
            return PYR_REJECT(&cursor, cursor.at, error,
                              "a line holds one re-paint, in under %zu bytes", sizeof line);
        memcpy(line, cursor.at, length);
        PYR_TRY(
            pyr_cursor_locate(&cursor, cursor.at, pyr_repaint_parse(repaint, line, error), error));
        PYR_TRY(count_member(self, repaint, error));
        cursor.at += length;
    }
    if (self->kinds->count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s holds no re-paints", cursor.name);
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

pyr_status pyr_family_kinds(pyr_list *kinds, const char *family, uint64_t seed,
                            const pyr_problem *pyramid, const pyr_hooks *hooks, pyr_error *error) {
    census self = {.kinds = kinds, .hooks = hooks, .places = pyr_map_of(KEY_WORDS)};
    pyr_status status = pyr_problem_symmetries(&self.symmetries, pyramid, error);
    if (status == PYR_OK)
        status = count_family(&self, family, seed, &pyramid->puzzle.symmetries, error);
    pyr_list_clear(&self.symmetries);
    pyr_map_clear(&self.places);
    pyr_text_clear(&self.text);
    return status;
}
