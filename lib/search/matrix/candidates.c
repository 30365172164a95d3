/* An atom is something that a digit can see by itself: the pieces of an orbit, or their sides. Each
 * form of layout has a few ways to share the atoms among its digits. */
#include "search/matrix/candidates.h"

#include "search/matrix/ranking.h"

enum {
    MOST_ORBITS = 4,
    MOST_ATOMS = 5,
    MOST_CARRIED_COLOURS = 9, /* of pieces, in each of a base's two sets */
    MOST_OMITTED_MOVES = 16,
    MOST_SUBORBITS = 4,
    SETTLED = UINT8_MAX /* in place of an atom: the layout has its digit already */
};

typedef struct atoms {
    bool keeps_sides; /* in the atom of their pieces */
    size_t count;
    uint8_t of_piece[PYR_MAX_POINTS]; /* by sticker */
    uint8_t of_side[PYR_MAX_POINTS];
    bool is_carried[MOST_ATOMS + 1];
} atoms;

typedef struct generator {
    const pyr_problem *problem;
    const pyr_orbit *orbit;
    const pyr_facet *facets;
    pyr_layout_visitor *visitor;
    /* By sticker: the first of its piece, and the first of its orbit. An orbit has whole pieces
     * here, the stickers that never change are one more, and small ones may be joined. */
    pyr_point firsts[PYR_MAX_POINTS];
    pyr_point orbits[PYR_MAX_POINTS];
} generator;

/* ---- Atoms ---- */

/* Takes a forest (perm.h). False if it has few enough orbits already, and each point is then left
 * with its root. */
static bool join_smallest(pyr_point *forest, size_t count) {
    size_t sizes[PYR_MAX_POINTS] = {0};
    pyr_point smallest[2] = {0};
    size_t orbits = 0;
    for (size_t i = 0; i < count; i++) {
        forest[i] = pyr_orbit_root(forest, (pyr_point)i);
        orbits += sizes[forest[i]]++ == 0;
    }
    if (orbits <= MOST_ORBITS)
        return false;
    for (size_t taken = 0; taken < 2; taken++) {
        for (size_t i = 0; i < count; i++)
            if (sizes[forest[i]] < sizes[smallest[taken]])
                smallest[taken] = forest[i];
        sizes[smallest[taken]] = SIZE_MAX;
    }
    (void)pyr_orbits_link(forest, smallest[0], smallest[1]);
    return true;
}

static void find_orbits(generator *self) {
    const pyr_action *action = &self->problem->action;
    bool changes[PYR_MAX_POINTS] = {false};
    size_t constant = SIZE_MAX;
    pyr_first_stickers(self->firsts, self->problem);
    pyr_action_orbits(self->orbits, action);
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        changes[self->firsts[sticker]] |=
            action->colouring[sticker] != action->colouring[self->orbits[sticker]];
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        (void)pyr_orbits_link(self->orbits, (pyr_point)sticker, self->firsts[sticker]);
    for (size_t sticker = 0; sticker < action->degree; sticker++)
        changes[pyr_orbit_root(self->orbits, (pyr_point)sticker)] |= changes[sticker];
    for (size_t sticker = 0; sticker < action->degree; sticker++) {
        if (self->orbits[sticker] != sticker || changes[sticker])
            continue;
        constant = PYR_MIN(constant, sticker);
        (void)pyr_orbits_link(self->orbits, (pyr_point)sticker, (pyr_point)constant);
    }
    while (join_smallest(self->orbits, action->degree))
        continue;
}

/* Atoms past the most are added to earlier ones that are carried, or not, as they are. */
static uint8_t new_atom(atoms *found, bool is_carried) {
    if (found->count >= MOST_ATOMS && found->is_carried[found->count - 1] == is_carried)
        return (uint8_t)(found->count - 1);
    found->is_carried[found->count] = is_carried;
    return (uint8_t)found->count++;
}

static bool has_sides(const generator *self, const bool *marked) {
    for (size_t sticker = 0; self->facets != NULL && sticker < self->problem->stickers; sticker++)
        if (marked[sticker] && self->facets[self->problem->action.colouring[sticker]].period > 1)
            return true;
    return false;
}

/* Makes atoms of the marked stickers. Their pieces get none if the layout has a digit for them. */
static void add_atoms(atoms *found, const generator *self, const pyr_layout *layout,
                      const bool *marked, bool is_carried) {
    const bool with_sides = has_sides(self, marked);
    uint8_t piece = SETTLED;
    uint8_t side = SETTLED;
    for (size_t sticker = 0; sticker < self->problem->stickers; sticker++) {
        if (!marked[sticker])
            continue;
        if (piece == SETTLED && layout->piece_in[sticker] == PYR_NO_DIGIT)
            piece = new_atom(found, is_carried);
        if (side == SETTLED && with_sides)
            side = found->keeps_sides && piece != SETTLED ? piece : new_atom(found, is_carried);
        found->of_piece[sticker] = piece;
        found->of_side[sticker] = side;
    }
}

static void mark_orbit(bool *marked, const generator *self, size_t orbit) {
    for (size_t sticker = 0; sticker < self->problem->stickers; sticker++)
        marked[sticker] = self->orbits[sticker] == orbit;
}

/* Adds those of every orbit but one, which may be SIZE_MAX. */
static void add_orbits(atoms *found, const generator *self, const pyr_layout *layout,
                       size_t skipped) {
    bool marked[PYR_MAX_POINTS] = {false};
    for (size_t orbit = 0; orbit < self->problem->stickers; orbit++) {
        if (self->orbits[orbit] != orbit || orbit == skipped)
            continue;
        mark_orbit(marked, self, orbit);
        add_atoms(found, self, layout, marked, false);
    }
}

static void begin_layout(pyr_layout *layout, atoms *found, pyr_form form) {
    *layout = (pyr_layout){.form = form, .row_digits = 1};
    *found = (atoms){0};
    memset(layout->piece_in, PYR_NO_DIGIT, sizeof layout->piece_in);
    memset(layout->side_in, PYR_NO_DIGIT, sizeof layout->side_in);
    memset(found->of_piece, SETTLED, sizeof found->of_piece);
    memset(found->of_side, SETTLED, sizeof found->of_side);
}

/* ---- Sharing the atoms out ---- */

typedef enum home {
    ALONE, /* in a digit of the row, while there are enough */
    IN_COLUMNS,
    IN_LEAD,
    HOMES
} home;

/* `way` has a home for each atom, as a number in base `homes`. False if a digit would be carried
 * only in part, or if one that matters would be empty. */
static bool share_out(pyr_layout *layout, const atoms *found, size_t stickers, size_t way,
                      size_t homes) {
    uint8_t digits[PYR_COUNT(found->is_carried)] = {0};
    bool is_used[PYR_DIGITS] = {false};
    for (size_t atom = 0; atom < found->count; atom++, way /= homes) {
        size_t digit = way % homes == IN_LEAD ? PYR_LEAD : PYR_COLUMN_DIGIT;
        if (way % homes == ALONE) {
            layout->row_digits = PYR_MIN(layout->row_digits + 1, PYR_MAX_ROW_DIGITS);
            digit = layout->row_digits - 1;
        }
        if (is_used[digit] && layout->carried[digit] != found->is_carried[atom])
            return false;
        is_used[digit] = true;
        layout->carried[digit] = found->is_carried[atom];
        digits[atom] = (uint8_t)digit;
    }
    for (size_t sticker = 0; sticker < stickers; sticker++) {
        if (found->of_piece[sticker] != SETTLED)
            layout->piece_in[sticker] = digits[found->of_piece[sticker]];
        if (found->of_side[sticker] != SETTLED)
            layout->side_in[sticker] = digits[found->of_side[sticker]];
    }
    if (layout->form == PYR_PRODUCT)
        return is_used[PYR_LEAD] || layout->row_digits == 1;
    return layout->form == PYR_CUT || is_used[PYR_COLUMN_DIGIT];
}

/* Tries each of the first so many homes for each atom. */
static pyr_status try_ways(generator *self, const pyr_layout *begun, const atoms *found,
                           size_t homes, pyr_error *error) {
    size_t ways = 1;
    for (size_t atom = 0; atom < found->count; atom++)
        ways *= homes;
    while (ways-- > 0 && self->visitor->wants_more) {
        pyr_layout layout = *begun;
        if (share_out(&layout, found, self->problem->stickers, ways, homes))
            PYR_TRY(self->visitor->visit(self->visitor, &layout, error));
    }
    return PYR_OK;
}

static pyr_status try_products(generator *self, bool keeps_sides, pyr_error *error) {
    pyr_layout layout;
    atoms found;
    begin_layout(&layout, &found, PYR_PRODUCT);
    found.keeps_sides = keeps_sides;
    add_orbits(&found, self, &layout, SIZE_MAX);
    return try_ways(self, &layout, &found, HOMES, error);
}

/* ---- Bases ---- */

static pyr_status try_base(generator *self, size_t orbit, size_t kept, size_t split,
                           pyr_error *error) {
    const pyr_action *action = &self->problem->action;
    bool below[PYR_MAX_POINTS] = {false};
    bool above[PYR_MAX_POINTS] = {false};
    pyr_layout layout;
    atoms found;
    begin_layout(&layout, &found, PYR_BASED);
    layout.kept = kept;
    layout.split = split;
    for (size_t sticker = 0; sticker < action->degree; sticker++) {
        const bool is_in_base = self->orbits[sticker] == orbit;
        const size_t colour = action->colouring[sticker];
        if (is_in_base && colour < kept)
            layout.piece_in[sticker] = PYR_LEAD;
        below[sticker] = is_in_base && colour >= kept && colour < split;
        above[sticker] = is_in_base && colour >= split;
    }
    add_atoms(&found, self, &layout, below, true);
    add_atoms(&found, self, &layout, above, true);
    add_orbits(&found, self, &layout, orbit);
    return try_ways(self, &layout, &found, IN_LEAD, error);
}

/* Lists the colours of an orbit's pieces in order, and returns how many there are. */
static size_t list_colours(pyr_colour *colours, const generator *self, size_t orbit) {
    const pyr_action *action = &self->problem->action;
    bool is_used[PYR_MAX_POINTS] = {false};
    size_t count = 0;
    for (size_t sticker = 0; sticker < action->degree; sticker++) {
        const size_t colour = action->colouring[sticker];
        if (self->orbits[sticker] == orbit)
            is_used[colour - (self->facets != NULL ? self->facets[colour].side : 0)] = true;
    }
    for (size_t colour = 0; colour < action->colours; colour++)
        if (is_used[colour])
            colours[count++] = (pyr_colour)colour;
    return count;
}

/* The last colours are merged into one set, or a few of them into two. */
static pyr_status try_bases(generator *self, size_t orbit, pyr_error *error) {
    pyr_colour colours[PYR_MAX_POINTS];
    const size_t count = list_colours(colours, self, orbit);
    if (self->orbit->component_count > 1)
        return PYR_OK;
    self->visitor->has_largest_base = false;
    for (size_t kept = 0;
         kept < count && self->visitor->wants_more && !self->visitor->has_largest_base; kept++) {
        if (kept > 0)
            PYR_TRY(try_base(self, orbit, colours[kept], colours[kept], error));
        for (size_t split = count - 1; split > kept; split--)
            if (split - kept <= MOST_CARRIED_COLOURS && count - split <= MOST_CARRIED_COLOURS)
                PYR_TRY(try_base(self, orbit, colours[kept], colours[split], error));
    }
    return PYR_OK;
}

/* ---- Cuts ----
 *
 * A set of an orbit's pieces is a mask, by their order in it. */

typedef struct pieces {
    size_t orbit;
    size_t count;
    uint64_t all;
    uint8_t place_of[PYR_MAX_POINTS]; /* by first sticker */
    pyr_point firsts[PYR_MAX_CUT_POINTS];
} pieces;

static uint64_t bit_of(const generator *self, const pieces *own, size_t sticker) {
    return (uint64_t)1 << own->place_of[self->firsts[sticker]];
}

static uint64_t moved_set(const generator *self, const pieces *own, const pyr_point *move,
                          uint64_t set) {
    uint64_t moved = 0;
    for (; set != 0; set &= set - 1)
        moved |= bit_of(self, own, move[own->firsts[__builtin_ctzll(set)]]);
    return moved;
}

static pyr_status try_cut(generator *self, const pieces *own, uint64_t columns, pyr_error *error) {
    bool marked[PYR_MAX_POINTS] = {false};
    pyr_layout layout;
    atoms found;
    begin_layout(&layout, &found, PYR_CUT);
    mark_orbit(marked, self, own->orbit);
    for (size_t sticker = 0; sticker < self->problem->stickers; sticker++)
        if (marked[sticker])
            layout.piece_in[sticker] =
                columns & bit_of(self, own, sticker) ? PYR_COLUMN_DIGIT : PYR_LEAD;
    add_atoms(&found, self, &layout, marked, false);
    add_orbits(&found, self, &layout, own->orbit);
    return try_ways(self, &layout, &found, IN_COLUMNS, error);
}

/* Only one base move crosses a cut between the orbits of all the others. */
static pyr_status try_cuts_for_move(generator *self, const pieces *own, size_t omitted,
                                    pyr_error *error) {
    const pyr_action *action = &self->problem->action;
    uint64_t suborbits[MOST_SUBORBITS];
    uint64_t left = own->all;
    size_t count = 0;
    for (; left != 0 && count < MOST_SUBORBITS; left &= ~suborbits[count++]) {
        suborbits[count] = left & -left;
        for (uint64_t before = 0; before != suborbits[count];) {
            before = suborbits[count];
            for (size_t g = 0; g < action->generator_count; g++)
                if (g != omitted)
                    suborbits[count] |=
                        moved_set(self, own, pyr_action_generator(action, g), before);
        }
    }
    for (size_t chosen = 1; chosen + (left == 0) < (size_t)1 << count; chosen++) {
        uint64_t columns = 0;
        for (size_t i = 0; i < count; i++)
            columns |= chosen >> i & 1 ? suborbits[i] : 0;
        PYR_TRY(try_cut(self, own, columns, error));
    }
    return PYR_OK;
}

/* The set with one more piece that the fewest pieces leave, in all the base moves. */
static uint64_t grow_set(const generator *self, const pieces *own, uint64_t set) {
    const pyr_action *action = &self->problem->action;
    uint64_t best = 0;
    size_t fewest = SIZE_MAX;
    for (size_t piece = 0; piece < own->count; piece++) {
        const uint64_t trial = set | (uint64_t)1 << piece;
        size_t leaving = 0;
        for (size_t g = 0; trial != set && g < action->generator_count; g++)
            leaving += (size_t)__builtin_popcountll(
                moved_set(self, own, pyr_action_generator(action, g), trial) & ~trial);
        if (trial != set && leaving < fewest) {
            fewest = leaving;
            best = trial;
        }
    }
    return best;
}

static pyr_status try_cuts(generator *self, size_t orbit, pyr_error *error) {
    pieces own = {.orbit = orbit};
    for (size_t sticker = 0; sticker < self->problem->stickers; sticker++) {
        if (self->orbits[sticker] != orbit || self->firsts[sticker] != sticker)
            continue;
        if (own.count == PYR_MAX_CUT_POINTS)
            return PYR_OK;
        own.all |= (uint64_t)1 << own.count;
        own.place_of[sticker] = (uint8_t)own.count;
        own.firsts[own.count++] = (pyr_point)sticker;
    }
    const size_t generators = self->problem->action.generator_count;
    for (size_t i = 1; i <= PYR_MIN(generators, MOST_OMITTED_MOVES) && self->visitor->wants_more;
         i++)
        PYR_TRY(try_cuts_for_move(self, &own, generators - i, error));
    uint64_t set = 0;
    for (size_t size = 1; size < own.count && self->visitor->wants_more; size++) {
        set = grow_set(self, &own, set);
        PYR_TRY(try_cut(self, &own, set, error));
        PYR_TRY(try_cut(self, &own, ~set, error));
    }
    return PYR_OK;
}

/* ---- All the forms ---- */

pyr_status pyr_visit_layouts(pyr_layout_visitor *visitor, const pyr_problem *problem,
                             const pyr_orbit *orbit, pyr_error *error) {
    generator self = {
        .problem = problem, .orbit = orbit, .facets = pyr_facets_of(problem), .visitor = visitor};
    find_orbits(&self);
    PYR_TRY(try_products(&self, true, error));
    if (self.facets != NULL)
        PYR_TRY(try_products(&self, false, error));
    for (size_t first = 0; first < problem->stickers && visitor->wants_more; first++) {
        if (self.orbits[first] != first)
            continue;
        PYR_TRY(try_bases(&self, first, error));
        PYR_TRY(try_cuts(&self, first, error));
    }
    return PYR_OK;
}
