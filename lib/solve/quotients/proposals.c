/* In a puzzle that is not given as pieces, each sticker is a piece here, its colour is its label,
 * and all the sets share those labels. */
#include "solve/quotients/proposals.h"

#include "puzzle/pieces.h"

enum {
    FEW_SETS = 3,   /* of which every choice is tried. Of more, one of each shape is tried alone */
    MOST_SETS = 64, /* any later ones are always omitted */
    FEW_LABELS = 4, /* of which every partition is tried */
    MOST_PIECES = 256
};

static const double MOST_STATES = 1e13;

typedef enum pattern {
    FIRST,  /* the first n labels stay. The rest are one, whose twist is forgotten */
    LAST,   /* likewise */
    BLOCKS, /* the labels are merged into n runs, and keep their twists */
    HINTED, /* the first set's last n labels are one, the others of each set are one, twists stay */
    PARTITION /* digit i of n, in base FEW_LABELS, is what label i becomes */
} pattern;

typedef struct piece {
    size_t set;
    pyr_point orbit;
    size_t label;  /* from 0, in order of appearance */
    size_t labels; /* in its set */
    pyr_slot slot; /* in the target. A sticker's has its colour for a label */
} piece;

typedef struct proposer {
    const pyr_problem *problem;
    pyr_list *proposals;
    pyr_pool *pool;
    pyr_point orbits[PYR_MAX_POINTS];
    /* Of the sets in hand. */
    const char *omit;
    piece pieces[MOST_PIECES];
    size_t count;
    size_t most_labels;
    size_t stickers;
} proposer;

/* ---- Merging labels ---- */

static size_t merged_label(const piece *given, pattern shape, size_t n) {
    const size_t from_last = given->labels - 1 - given->label;
    if (shape == FIRST)
        return PYR_MIN(given->label, n);
    if (shape == LAST)
        return PYR_MIN(from_last, n);
    if (shape == BLOCKS)
        return given->label * PYR_MIN(n, given->labels) / given->labels;
    if (shape == HINTED)
        return given->set == 0 && from_last < n;
    for (size_t i = 0; i < given->label; i++)
        n /= FEW_LABELS;
    return n % FEW_LABELS;
}

static bool share_labels(const proposer *self, const piece *one, const piece *other) {
    return self->problem->puzzle.facets == NULL || one->set == other->set;
}

/* Each piece takes the label of the first that it is merged with. */
static void merge(pyr_slot *slots, const proposer *self, pattern shape, size_t n) {
    for (size_t i = 0; i < self->count; i++) {
        const piece *own = &self->pieces[i];
        const size_t label = merged_label(own, shape, n);
        slots[i] = own->slot;
        if ((shape == FIRST || shape == LAST) && label == n)
            slots[i].period = 1;
        for (const piece *other = self->pieces + self->count; other-- > self->pieces;) {
            if (!share_labels(self, own, other) || merged_label(other, shape, n) != label)
                continue;
            slots[i].piece = other->slot.piece;
            if (other->slot.period != own->slot.period)
                slots[i].period = 1;
        }
    }
}

/* The ways to place the labels, times all the twists. */
static double count_arrangements(const proposer *self, const pyr_slot *slots) {
    pyr_colour labels[MOST_PIECES] = {0};
    pyr_point orbits[MOST_PIECES] = {0};
    double twists = 1;
    for (size_t i = 0; i < self->count; i++) {
        labels[i] = slots[i].piece;
        orbits[i] = self->pieces[i].orbit;
        twists *= slots[i].period;
    }
    return twists * pyr_arrangements_in_orbits(labels, orbits, self->count);
}

/* ---- Writing the rules ---- */

static void write_set(pyr_text *text, const pyr_puzzle *puzzle, const pyr_set *set,
                      const pyr_slot *slots) {
    pyr_text_printf(text, "%s%s", text->bytes.count > 0 ? "; " : "", set->name);
    for (size_t i = 0; i < set->pieces; i++)
        pyr_text_number(text, " ", (size_t)(slots[i].piece - puzzle->from_zero));
    pyr_text_put(text, " /");
    for (size_t i = 0; i < set->pieces; i++) {
        if (slots[i].period == 1)
            pyr_text_put(text, " ?");
        else
            pyr_text_printf(text, " %d%%%d", slots[i].twist, slots[i].period);
    }
}

static void write_solved(pyr_text *text, const proposer *self, const pyr_slot *slots) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    for (size_t i = 0; i < self->count; i++) {
        if (puzzle->facets == NULL)
            pyr_text_printf(text, " %s", puzzle->colour_names[slots[i].piece]);
        else if (i == 0 || self->pieces[i].set != self->pieces[i - 1].set)
            write_set(text, puzzle, pyr_puzzle_set(puzzle, self->pieces[i].set), slots + i);
    }
}

/* A forward run's target is its start, which becomes the quotient's solved state. */
static pyr_status propose(bool *is_small, proposer *self, pattern shape, size_t n,
                          pyr_error *error) {
    pyr_slot slots[MOST_PIECES];
    pyr_text text = {0};
    merge(slots, self, shape, n);
    pyr_proposal proposal = {
        .changes = {.omit = self->omit, .from = self->problem->forward ? "solved" : NULL},
        .stickers = self->stickers,
        .states = count_arrangements(self, slots)};
    *is_small = proposal.states <= MOST_STATES;
    if (!*is_small || proposal.states == 1)
        return PYR_OK;
    write_solved(&text, self, slots);
    PYR_TRY(pyr_text_keep(&proposal.changes.solved, self->pool, &text, error));
    return pyr_list_append(self->proposals, &proposal, 1, error);
}

/* Whether each label joins an earlier one or takes the next number, so that no partition comes
 * twice. */
static bool is_partition(size_t n, size_t labels) {
    size_t parts = 0;
    for (size_t i = 0; i < labels && n % FEW_LABELS <= parts; i++, n /= FEW_LABELS)
        parts += n % FEW_LABELS == parts;
    return n == 0;
}

static pyr_status try_patterns(proposer *self, pyr_error *error) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    bool is_small = true;
    if (puzzle->facets == NULL && self->most_labels <= FEW_LABELS) {
        for (size_t n = 0; n < 1 << 2 * FEW_LABELS; n++)
            if (is_partition(n, self->most_labels))
                PYR_TRY(propose(&is_small, self, PARTITION, n, error));
        return PYR_OK;
    }
    for (pattern shape = FIRST; shape <= BLOCKS; shape++) {
        is_small = true;
        for (size_t n = 1; is_small && n <= self->most_labels; n++)
            PYR_TRY(propose(&is_small, self, shape, n, error));
    }
    if (puzzle->hinted_pieces > 0 && self->omit[0] == '\0')
        PYR_TRY(propose(&is_small, self, HINTED, puzzle->hinted_pieces, error));
    return PYR_OK;
}

/* ---- Choosing the sets ---- */

static void add_piece(proposer *self, size_t set, const pyr_point *stickers, size_t sides) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    const pyr_colour colour = self->problem->action.colouring[*stickers];
    piece *added = &self->pieces[self->count++];
    *added = (piece){.set = set, .orbit = UINT16_MAX, .slot = {.piece = colour, .period = 1}};
    if (puzzle->facets != NULL)
        added->slot = pyr_slot_of(&puzzle->facets[colour]);
    for (size_t side = 0; side < sides; side++)
        added->orbit = PYR_MIN(added->orbit, self->orbits[stickers[side]]);
    added->label = SIZE_MAX;
    for (piece *other = self->pieces; other < added; other++) {
        if (share_labels(self, added, other))
            added->labels = other->labels;
        if (share_labels(self, added, other) && other->slot.piece == added->slot.piece)
            added->label = other->label;
    }
    if (added->label == SIZE_MAX)
        added->label = added->labels++;
    for (piece *other = self->pieces; other < added; other++)
        if (share_labels(self, added, other))
            other->labels = added->labels;
    self->stickers += sides;
    self->most_labels = PYR_MAX(self->most_labels, added->labels);
}

/* False if the kept stickers are too many, or if moves exchange them with the others. */
static bool list_pieces(proposer *self, const size_t *set_of, uint64_t kept) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    self->count = 0;
    self->most_labels = 0;
    self->stickers = 0;
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, set_of[sticker]);
        const size_t sides = puzzle->facets != NULL ? set->sides : 1;
        const size_t root_set = set_of[self->orbits[sticker]];
        const bool is_kept = set_of[sticker] < MOST_SETS && (kept >> set_of[sticker] & 1);
        if (is_kept != (root_set < MOST_SETS && (kept >> root_set & 1)))
            return false;
        if (!is_kept || (sides > 1 && (sticker - *set->stickers) % sides != 0))
            continue;
        if (self->count == MOST_PIECES)
            return false;
        const pyr_point alone = (pyr_point)sticker;
        add_piece(self, set_of[sticker],
                  sides > 1 ? set->stickers + (sticker - *set->stickers) : &alone, sides);
    }
    return true;
}

static pyr_status try_sets(proposer *self, const size_t *set_of, uint64_t kept, pyr_error *error) {
    const pyr_puzzle *puzzle = &self->problem->puzzle;
    pyr_text omit = {0};
    if (!list_pieces(self, set_of, kept))
        return PYR_OK;
    pyr_text_put(&omit, puzzle->omit_rule != NULL ? puzzle->omit_rule : "");
    for (size_t set = 0; set < puzzle->sets.count; set++)
        if (set >= MOST_SETS || !(kept >> set & 1))
            pyr_text_printf(&omit, "%s%s", omit.bytes.count > 0 ? "," : "",
                            pyr_puzzle_set(puzzle, set)->name);
    PYR_TRY(pyr_text_keep(&self->omit, self->pool, &omit, error));
    return try_patterns(self, error);
}

static bool is_first_of_its_shape(const pyr_puzzle *puzzle, size_t index) {
    const pyr_set *set = pyr_puzzle_set(puzzle, index);
    for (const pyr_set *other = pyr_puzzle_set(puzzle, 0); other < set; other++)
        if (other->pieces == set->pieces && other->sides == set->sides)
            return false;
    return true;
}

pyr_status pyr_propose_quotients(pyr_list *proposals, pyr_pool *pool, const pyr_problem *problem,
                                 pyr_error *error) {
    const pyr_puzzle *puzzle = &problem->puzzle;
    const size_t sets = puzzle->sets.count;
    proposer self = {.problem = problem, .proposals = proposals, .pool = pool};
    size_t *set_of = NULL;
    *proposals = pyr_list_of(sizeof(pyr_proposal));
    PYR_TAKE(set_of, pool, puzzle->stickers, error);
    for (size_t index = 0; index < sets; index++) {
        const pyr_set *set = pyr_puzzle_set(puzzle, index);
        for (size_t i = 0; i < set->pieces * set->sides; i++)
            set_of[set->stickers[i]] = index;
    }
    pyr_action_orbits(self.orbits, &problem->action);
    for (uint64_t kept = 1; sets <= FEW_SETS && kept < 1U << sets; kept++)
        PYR_TRY(try_sets(&self, set_of, kept, error));
    for (size_t set = 0; sets > FEW_SETS && set < PYR_MIN(sets, (size_t)MOST_SETS); set++)
        if (is_first_of_its_shape(puzzle, set))
            PYR_TRY(try_sets(&self, set_of, (uint64_t)1 << set, error));
    return PYR_OK;
}
