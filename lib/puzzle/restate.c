#include "puzzle/restate.h"

#include <strings.h>

#include "puzzle/colouring.h"
#include "puzzle/pieces.h"

static const pyr_point OMITTED = UINT16_MAX;

/* ---- The sets that are omitted ---- */

static pyr_status refuse_set(const pyr_puzzle *puzzle, const char *name, size_t length,
                             pyr_error *error) {
    PYR_SCOPED(pyr_text) names = {0};
    for (size_t i = 0; i < puzzle->sets.count; i++)
        pyr_text_printf(&names, "%s%s", i > 0 ? "," : "", pyr_puzzle_set(puzzle, i)->name);
    pyr_error_set(error, "'%.*s' is not a set: they are %s", (int)PYR_MIN(length, 60), name,
                  pyr_text_string(&names));
    return PYR_BAD_INPUT;
}

/* The number of sets if there is none. An exact name beats one in another case, or with an s. */
static size_t set_named(const pyr_puzzle *puzzle, const char *name, size_t length) {
    size_t found = puzzle->sets.count;
    for (size_t i = 0; i < puzzle->sets.count; i++) {
        const char *known = pyr_puzzle_set(puzzle, i)->name;
        const size_t known_length = strlen(known);
        if (known_length == length && strncmp(known, name, length) == 0)
            return i;
        const bool is_plural =
            known_length + 1 == length && strchr("sS", name[known_length]) != NULL;
        if ((known_length == length || is_plural) && strncasecmp(known, name, known_length) == 0)
            found = i;
    }
    return found;
}

/* Gives each of the original's stickers its new number, or OMITTED. */
static pyr_status renumber(pyr_point *new_of, size_t *count, const pyr_puzzle *original,
                           const char *omit, pyr_error *error) {
    PYR_ZERO(new_of, original->stickers);
    for (const char *at = omit; *(at += strspn(at, ", ")) != '\0';) {
        size_t length = strcspn(at, ","); /* in JSON, a set's name may have blanks */
        if (set_named(original, at, length) == original->sets.count)
            length = strcspn(at, ", ");
        const size_t index = set_named(original, at, length);
        if (index == original->sets.count)
            return refuse_set(original, at, length, error);
        const pyr_set *set = pyr_puzzle_set(original, index);
        for (size_t i = 0; i < set->pieces * set->sides; i++)
            new_of[set->stickers[i]] = OMITTED;
        at += length;
    }
    *count = 0;
    for (size_t sticker = 0; sticker < original->stickers; sticker++)
        if (new_of[sticker] != OMITTED)
            new_of[sticker] = (pyr_point)(*count)++;
    return *count > 0 ? PYR_OK : PYR_FAIL(error, PYR_BAD_INPUT, "that leaves no pieces");
}

/* ---- The copy ---- */

typedef struct copier {
    pyr_puzzle *copy;
    const pyr_puzzle *original;
    pyr_point new_of[PYR_MAX_POINTS];
    pyr_error *error;
} copier;

static pyr_status copy_sets(const copier *self) {
    PYR_SCOPED(pyr_text) omitted = {0};
    for (size_t i = 0; i < self->original->sets.count; i++) {
        const pyr_set *set = pyr_puzzle_set(self->original, i);
        pyr_point stickers[PYR_MAX_POINTS];
        pyr_pull(stickers, self->new_of, set->stickers, set->pieces * set->sides);
        if (self->new_of[*set->stickers] == OMITTED)
            pyr_text_printf(&omitted, "%s%s", omitted.bytes.count > 0 ? "," : "", set->name);
        else
            PYR_TRY(pyr_puzzle_add_set(self->copy, set->name, set->pieces, set->sides, stickers,
                                       self->error));
    }
    if (self->copy->stickers < self->original->stickers)
        return pyr_text_keep(&self->copy->omit_rule, &self->copy->pool, &omitted, self->error);
    return PYR_OK;
}

/* The slots of the original's goal, for the sets that are kept. */
static void take_own_goal(pyr_slot *slots, const pyr_puzzle *puzzle) {
    const pyr_puzzle *original = puzzle->original;
    for (size_t i = 0; i < puzzle->sets.count; i++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, i);
        for (size_t piece = 0; piece < set->pieces; piece++) {
            const pyr_point sticker = puzzle->kept[*pyr_set_piece(set, piece)];
            *slots++ = pyr_slot_of(&original->facets[original->solved[sticker]]);
        }
    }
}

static pyr_status copy_colours(const copier *self) {
    pyr_puzzle *copy = self->copy;
    if (self->original->facets == NULL) {
        memcpy((void *)copy->colour_names, (const void *)self->original->colour_names,
               copy->colours * sizeof *copy->colour_names);
        pyr_pull(copy->solved, self->original->solved, copy->kept, copy->stickers);
        return PYR_OK;
    }
    pyr_slot slots[PYR_MAX_POINTS];
    PYR_TAKE(copy->facets, &copy->pool, copy->stickers, self->error);
    take_own_goal(slots, copy);
    return pyr_pieces_set_goal(copy, slots, self->error);
}

/* False if it brings an omitted sticker among the others. */
static bool restrict_to_kept(pyr_point *result, const copier *self, const pyr_point *perm) {
    for (size_t sticker = 0; sticker < self->copy->stickers; sticker++) {
        result[sticker] = self->new_of[perm[self->copy->kept[sticker]]];
        if (result[sticker] == OMITTED)
            return false;
    }
    return true;
}

static pyr_status copy_moves(const copier *self) {
    for (size_t base = 0; base < self->original->moves.count; base++) {
        const pyr_base_move *move = pyr_puzzle_move(self->original, base);
        pyr_point perm[PYR_MAX_POINTS];
        if (!restrict_to_kept(perm, self, move->perm))
            return PYR_FAIL(self->error, PYR_BAD_INPUT,
                            "%s%s exchanges stickers between those sets and the others",
                            move->repaints ? "the re-paint " : "", move->name);
        PYR_TRY(pyr_puzzle_add_move(self->copy, move->name, perm, move->role, self->error));
        pyr_puzzle_newest_move(self->copy)->repaints = move->repaints;
    }
    return PYR_OK;
}

static pyr_status copy_symmetries(pyr_list *copies, const copier *self,
                                  const pyr_list *symmetries) {
    for (size_t i = 0; i < symmetries->count; i++) {
        pyr_point perm[PYR_MAX_POINTS];
        if (restrict_to_kept(perm, self, pyr_list_at(symmetries, i)))
            PYR_TRY(pyr_list_append(copies, perm, 1, self->error));
    }
    return PYR_OK;
}

/* A net with holes in it is not drawn. */
static void copy_traits(pyr_puzzle *copy, const pyr_puzzle *original) {
    copy->from_zero = original->from_zero;
    copy->source = original->source;
    copy->places = copy->stickers == original->stickers ? original->places : NULL;
    copy->triangular = original->triangular;
    copy->letters = original->letters;
    copy->is_cube = original->is_cube;
    copy->has_fixed_centres = original->has_fixed_centres;
    copy->hinted_pieces = original->hinted_pieces;
    copy->doubt = original->doubt;
    copy->any_goal = original->any_goal;
    copy->metric = original->metric;
    copy->repaint = original->repaint;
}

/* Makes an empty copy, which takes the puzzle over only if this succeeds. */
static pyr_status start_copy(pyr_puzzle *copy, const pyr_puzzle *puzzle, const pyr_point *new_of,
                             size_t stickers, pyr_error *error) {
    pyr_point *kept = NULL;
    const size_t colours = puzzle->facets != NULL ? stickers : puzzle->colours;
    PYR_TRY(pyr_puzzle_init(copy, puzzle->name, stickers, colours, error));
    PYR_TAKE(kept, &copy->pool, stickers, error);
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++)
        if (new_of[sticker] != OMITTED)
            kept[new_of[sticker]] = (pyr_point)sticker;
    copy->kept = kept;
    PYR_TAKE(copy->original, &copy->pool, 1, error);
    *copy->original = *puzzle;
    copy_traits(copy, puzzle);
    return PYR_OK;
}

pyr_status pyr_restate_begin(pyr_puzzle *puzzle, const char *omit, pyr_error *error) {
    copier self = {.copy = puzzle, .error = error};
    pyr_puzzle copy = {0};
    size_t stickers = 0;
    PYR_TRY(renumber(self.new_of, &stickers, puzzle, omit, error));
    const pyr_status status = start_copy(&copy, puzzle, self.new_of, stickers, error);
    if (status != PYR_OK) {
        pyr_puzzle_clear(&copy);
        return status;
    }
    *puzzle = copy;
    self.original = puzzle->original;
    PYR_TRY(copy_sets(&self));
    PYR_TRY(copy_colours(&self));
    PYR_TRY(copy_moves(&self));
    PYR_TRY(copy_symmetries(&puzzle->symmetries, &self, &self.original->symmetries));
    return copy_symmetries(&puzzle->rotations, &self, &self.original->rotations);
}

/* ---- The solved colouring ---- */

pyr_status pyr_puzzle_set_solved(pyr_puzzle *puzzle, const pyr_colour *colouring,
                                 pyr_error *error) {
    if (puzzle->facets == NULL) {
        pyr_copy(puzzle->solved, colouring, puzzle->stickers);
        return PYR_OK;
    }
    pyr_slot slots[PYR_MAX_POINTS];
    pyr_slots_of_colouring(slots, puzzle, colouring);
    return pyr_pieces_set_goal(puzzle, slots, error);
}

static bool has_own_goal(const pyr_puzzle *puzzle) {
    const pyr_puzzle *original = puzzle->original;
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const pyr_colour ours = puzzle->solved[sticker];
        const pyr_colour theirs = original->solved[puzzle->kept[sticker]];
        if (puzzle->facets == NULL && ours != theirs)
            return false;
        if (puzzle->facets == NULL)
            continue;
        const pyr_slot one = pyr_slot_of(&puzzle->facets[ours]);
        const pyr_slot other = pyr_slot_of(&original->facets[theirs]);
        if (memcmp(&one, &other, sizeof one) != 0)
            return false;
    }
    return true;
}

/* The rule is written while the puzzle has all its colours, as it will when the rule is read. */
pyr_status pyr_restate_finish(pyr_puzzle *puzzle, pyr_error *error) {
    if (!has_own_goal(puzzle)) {
        pyr_text text = {0};
        if (puzzle->facets != NULL) {
            pyr_pieces_write_goal(&text, puzzle);
        } else {
            if (*puzzle->colour_names[*puzzle->solved] == '@')
                pyr_text_put(&text, " "); /* or it would name a file */
            pyr_colouring_write(&text, puzzle, puzzle->solved);
        }
        PYR_TRY(pyr_text_keep(&puzzle->solved_rule, &puzzle->pool, &text, error));
    }
    if (puzzle->facets == NULL)
        pyr_puzzle_drop_unused_colours(puzzle);
    return PYR_OK;
}
