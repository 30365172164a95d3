/* Products of the words that are known are sifted down the levels, and kept wherever they are the
 * shortest yet. One that grows too long is dropped, and that limit is raised only while words are
 * missing and few are found. No word is ever inverted, so one-way moves are fine. */
#include "solve/staged/words.h"

#include "puzzle/paths.h"

enum {
    FACTORS = 3,         /* of a product that is tried */
    TRIES_PER_WORD = 30, /* in a round */
    LEAST_TRIES = 20000,
    LAST_ROUNDS = 20,     /* that only shorten the words */
    WORDS_PER_GAIN = 100, /* a round that keeps no more has done what it can within the limit */
    TRIES_PER_POLL = 1024
};

typedef struct pyr_word {
    pyr_point *perm;
    pyr_list steps;
    size_t level;
    bool is_known;
} word;

typedef struct pyr_word_level {
    const pyr_level *cosets;
    word *words; /* each takes the base point's sticker from the point of its coset */
} level;

/* ---- Sifting ---- */

/* A product of words, which are listed in the chain's `factors`. */
typedef struct product {
    pyr_point perm[PYR_MAX_POINTS];
    size_t length;
} product;

static void begin_product(product *made, pyr_word_chain *self) {
    pyr_perm_identity(made->perm, self->problem->stickers);
    made->length = 0;
    self->factors.count = 0;
}

static pyr_status multiply(product *made, pyr_word_chain *self, const word *factor,
                           pyr_error *error) {
    pyr_apply(made->perm, factor->perm, self->problem->stickers);
    made->length += factor->steps.count;
    return pyr_list_append(&self->factors, (const void *)&factor, 1, error);
}

static pyr_status spell_product(pyr_list *steps, const pyr_word_chain *self, pyr_error *error) {
    for (size_t i = 0; i < self->factors.count; i++) {
        const word *factor = *(const word **)pyr_list_at(&self->factors, i);
        PYR_TRY(pyr_list_append(steps, factor->steps.items, factor->steps.count, error));
    }
    steps->count = pyr_path_cancel(steps->items, steps->count, self->problem);
    return PYR_OK;
}

static word *word_for(const level *at, size_t point) {
    return &at->words[at->cosets->coset_of[point] - 1];
}

/* The word that takes the product on to the next level. */
static const word *remedy(const level *at, const product *made) {
    size_t point = 0;
    while (made->perm[point] != at->cosets->base)
        point++;
    return word_for(at, point);
}

static pyr_status keep(word *kept, pyr_word_chain *self, const product *made, pyr_error *error) {
    PYR_SCOPED(pyr_list) steps = pyr_list_of(sizeof(pyr_step));
    PYR_TRY(spell_product(&steps, self, error));
    kept->steps.count = 0;
    PYR_TRY(pyr_list_append(&kept->steps, steps.items, steps.count, error));
    pyr_copy(kept->perm, made->perm, self->problem->stickers);
    self->kept++;
    self->missing -= !kept->is_known;
    kept->is_known = true;
    return PYR_OK;
}

static pyr_status sift(pyr_word_chain *self, product *made, pyr_error *error) {
    for (size_t i = 0; i < self->level_count && made->length <= self->longest; i++) {
        const level *at = &self->levels[i];
        if (made->perm[at->cosets->base] == at->cosets->base)
            continue;
        word *rival = word_for(at, made->perm[at->cosets->base]);
        if (!rival->is_known || made->length < rival->steps.count)
            return keep(rival, self, made, error);
        const word *next = remedy(at, made);
        if (!next->is_known)
            break;
        PYR_TRY(multiply(made, self, next, error));
    }
    return PYR_OK;
}

/* ---- Making the chain ---- */

/* One of so many words, or the empty one if that is not known. */
static const word *draw(const pyr_word_chain *self, const word *words, size_t count,
                        pyr_random *random) {
    const word *drawn = &words[pyr_random_below(random, (uint32_t)count)];
    return drawn->is_known ? drawn : self->words;
}

/* A word between two moves, either of which may be none; or a word and one from its level or a
 * later one, in either order. */
static pyr_status try_product(pyr_word_chain *self, pyr_random *random, pyr_error *error) {
    const word *end = self->words + self->word_count;
    const word *first = draw(self, self->words, self->word_count, random);
    const level *at = &self->levels[first->level];
    const uint32_t style = pyr_random_below(random, 4);
    const word *factors[FACTORS] = {self->words, first, self->words};
    product made;
    if (style == 0) {
        factors[0] = draw(self, end, self->problem->move_count + 1, random);
        factors[2] = draw(self, end, self->problem->move_count + 1, random);
    } else if (style == 1) {
        factors[2] = draw(self, at->words, at->cosets->cosets.count, random);
    } else {
        factors[style == 2 ? 0 : 2] = draw(self, at->words, (size_t)(end - at->words), random);
    }
    begin_product(&made, self);
    for (size_t i = 0; i < FACTORS; i++)
        if (factors[i]->steps.count > 0)
            PYR_TRY(multiply(&made, self, factors[i], error));
    return sift(self, &made, error);
}

static pyr_status fill(pyr_word_chain *self, const pyr_hooks *hooks, pyr_error *error) {
    pyr_random random = pyr_random_stream(0, 0);
    for (size_t rounds_left = LAST_ROUNDS; rounds_left > 0; rounds_left -= self->missing == 0) {
        const pyr_progress progress = {.activity = "finding short words",
                                       .fraction =
                                           1 - (double)self->missing / (double)self->word_count};
        self->kept = 0;
        for (size_t i = 0; i < PYR_MAX(TRIES_PER_WORD * self->word_count, LEAST_TRIES); i++) {
            if (i % TRIES_PER_POLL == 0)
                PYR_TRY(pyr_hooks_poll(hooks, &progress, error));
            PYR_TRY(try_product(self, &random, error));
        }
        if (self->missing > 0 && self->kept <= self->word_count / WORDS_PER_GAIN)
            self->longest += self->longest / 4 + 1;
        if (self->longest * self->word_count > self->most_steps)
            return PYR_FAIL(error, PYR_LIMIT, "the words of the stages need more memory");
    }
    return PYR_OK;
}

static pyr_status start_word(word *made, pyr_word_chain *self, pyr_error *error) {
    made->steps = pyr_list_of(sizeof(pyr_step));
    PYR_TAKE(made->perm, &self->pool, self->problem->stickers, error);
    pyr_perm_identity(made->perm, self->problem->stickers);
    return PYR_OK;
}

pyr_status pyr_word_chain_init(pyr_word_chain *chain, const pyr_problem *problem, pyr_orbit *orbit,
                               const pyr_resources *resources, pyr_error *error) {
    size_t count = 0;
    *chain = (pyr_word_chain){.problem = problem,
                              .orbit = orbit,
                              .longest = 1,
                              .most_steps = resources->memory / 2 / sizeof(pyr_step),
                              .factors = pyr_list_of(sizeof(word *))};
    for (size_t i = 0; i < problem->stickers; i++)
        count += orbit->chain.levels[i].cosets.count;
    PYR_TAKE(chain->levels, &chain->pool, problem->stickers, error);
    PYR_TAKE(chain->words, &chain->pool, count + problem->move_count + 1, error);
    for (const pyr_level *cosets = orbit->chain.levels;
         cosets < orbit->chain.levels + problem->stickers; cosets++) {
        word *words = chain->words + chain->word_count;
        if (cosets->cosets.count < 2)
            continue;
        for (size_t i = 0; i < cosets->cosets.count; i++, chain->word_count++) {
            PYR_TRY(start_word(&words[i], chain, error));
            words[i].level = chain->level_count;
            words[i].is_known = i == 0;
        }
        chain->missing += cosets->cosets.count - 1;
        chain->levels[chain->level_count++] = (level){.cosets = cosets, .words = words};
    }
    word *moves = chain->words + chain->word_count;
    pyr_step *steps = NULL;
    PYR_TAKE(steps, &chain->pool, problem->move_count, error);
    for (size_t move = 0; move < problem->move_count; move++) {
        steps[move] = (pyr_step)move;
        moves[move] = (word){.perm = (pyr_point *)problem->moves[move].toward,
                             .steps = {.items = &steps[move], .size = sizeof *steps, .count = 1},
                             .is_known = true};
    }
    return chain->missing > 0 ? fill(chain, &resources->hooks, error) : PYR_OK;
}

void pyr_word_chain_clear(pyr_word_chain *chain) {
    for (size_t i = 0; i < chain->word_count; i++)
        pyr_list_clear(&chain->words[i].steps);
    pyr_list_clear(&chain->factors);
    pyr_pool_clear(&chain->pool);
}

/* ---- Using it ---- */

size_t pyr_word_chain_guarantee(const pyr_word_chain *chain) {
    size_t sum = 0;
    for (const level *at = chain->levels; at < chain->levels + chain->level_count; at++) {
        size_t longest = 0;
        for (size_t i = 0; i < at->cosets->cosets.count; i++)
            longest = PYR_MAX(longest, at->words[i].steps.count);
        sum += longest;
    }
    return sum;
}

pyr_status pyr_word_chain_solve(pyr_list *steps, pyr_word_chain *chain, const pyr_colour *position,
                                pyr_error *error) {
    pyr_component *component = NULL;
    pyr_point home[PYR_MAX_POINTS];
    product made;
    PYR_TRY(pyr_orbit_locate(&component, home, chain->orbit, position, error));
    if (component == NULL)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "no sequence of moves solves this position");
    begin_product(&made, chain);
    pyr_perm_invert(made.perm, home, chain->problem->stickers);
    for (size_t i = 0; i < chain->level_count; i++)
        PYR_TRY(multiply(&made, chain, remedy(&chain->levels[i], &made), error));
    steps->count = 0;
    return spell_product(steps, chain, error);
}
