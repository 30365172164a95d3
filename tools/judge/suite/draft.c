#include "judge/suite/draft.h"

#include "base/number.h"
#include "judge/kit/meet.h"
#include "judge/wrong/wrong.h"

enum {
    NEARLY_SOLVED_DRAFTS = 30 /* of which the one that covers most is taken */
};

size_t depth_wanted(const recipe *kind, size_t top) {
    if (strchr(kind->pattern, '+') == NULL)
        return strlen(kind->pattern);
    return kind->depth > 0 ? (size_t)kind->depth : top;
}

static size_t least_length(const recipe *kind) {
    return strlen(kind->pattern) - (strchr(kind->pattern, '+') != NULL ? 2 : 0);
}

bool has_room_for(const recipe *kind, size_t depth) {
    if (strchr(kind->pattern, '+') == NULL)
        return least_length(kind) == depth;
    if (kind->wants == EARLY_MEETING)
        return depth >= CONTEST_MOVES; /* smaller searches hold too few states */
    return least_length(kind) <= depth && (kind->built != NEARLY_SOLVED || depth > 0);
}

static move_string stretched_pattern(const recipe *kind, size_t depth) {
    const char *plus = strchr(kind->pattern, '+');
    const size_t fixed = least_length(kind);
    const size_t head = plus != NULL ? (size_t)(plus - 1 - kind->pattern) : fixed;
    move_string moves = {0};
    memcpy(moves.text, kind->pattern, head);
    if (plus != NULL) {
        memset(moves.text + head, plus[-1], depth - fixed);
        memcpy(moves.text + head + depth - fixed, plus + 1, fixed - head);
    }
    return moves;
}

/* ---- Re-paints that do not depend on the moves ---- */

static void make_identity(unsigned char *repaint) {
    for (size_t i = 0; i < TRIANGLES; i++)
        repaint[i] = (unsigned char)i;
}

/* A turn has order 3, so its inverse is the turn twice. */
static void apply_turn(unsigned char *row, int move, const contest *rules) {
    apply_move(row, rules->turns[move % FACES]);
    if (move >= FACES)
        apply_move(row, rules->turns[move % FACES]);
}

static void make_cycles(unsigned char *repaint, const char *lengths, pyr_random *random) {
    unsigned char order[TRIANGLES];
    shuffle_triangles(order, random);
    for (size_t first = 0; *lengths++ != '\0';) {
        const size_t length = pyr_scan_digits(&lengths);
        for (size_t i = 0; i < length; i++)
            repaint[order[first + i]] = order[first + (i + 1) % length];
        first += length;
    }
}

static void make_turns(unsigned char *repaint, const char *count, const contest *rules,
                       pyr_random *random) {
    const move_string turns = random_moves('t', pyr_scan_digits(&count), random);
    for (const char *name = turns.text; *name != '\0'; name++)
        apply_turn(repaint, move_named(*name), rules);
}

/* A random permutation that turns one colouring into another with as many of each colour. */
static void make_match(unsigned char *repaint, const unsigned char *before,
                       const unsigned char *after, pyr_random *random) {
    unsigned char order[TRIANGLES];
    bool used[TRIANGLES] = {false};
    shuffle_triangles(order, random);
    for (size_t i = 0; i < TRIANGLES; i++) {
        size_t next = 0;
        while (used[next] || before[order[next]] != after[i])
            next++;
        used[next] = true;
        repaint[i] = order[next];
    }
}

static void shuffle_within_orbits(unsigned char *repaint, const contest *rules,
                                  pyr_random *random) {
    unsigned char orbits[TRIANGLES];
    make_identity(orbits);
    for (size_t round = 0; round < TRIANGLES;
         round++) /* each triangle learns the least of its orbit */
        for (size_t face = 0; face < FACES; face++)
            for (size_t i = 0; i < TRIANGLES; i++)
                orbits[i] = PYR_MIN(orbits[i], orbits[rules->turns[face][i]]);
    make_match(repaint, orbits, orbits, random);
}

static pyr_status make_repaint(instance *given, const drafting *request, pyr_error *error) {
    const contest *rules = &request->judge->rules;
    const char *how = request->kind->repaint;
    pyr_random *random = request->random;
    unsigned char *repaint = given->repaint;
    if (how == NULL || request->judge->repaint_fixed) {
        draw_repaint(given, request->judge, random);
        return PYR_OK;
    }
    make_identity(repaint);
    if (strncmp(how, "cycles:", 7) == 0)
        make_cycles(repaint, how + 6, random);
    else if (strncmp(how, "turns:", 6) == 0)
        make_turns(repaint, how + 6, rules, random);
    else if (strcmp(how, "faces") == 0)
        make_match(repaint, rules->face_of, rules->face_of, random);
    else if (strcmp(how, "orbits") == 0)
        shuffle_within_orbits(repaint, rules, random);
    else
        return read_repaint(repaint, how, error);
    return PYR_OK;
}

/* ---- Re-paints that do ---- */

/* The colouring that these turns solve. */
static void unturn(unsigned char *colours, const move_string *turns, const contest *rules) {
    memcpy(colours, rules->face_of, TRIANGLES);
    for (size_t i = strlen(turns->text); i-- > 0;)
        apply_turn(colours, move_named(turns->text[i]) ^ FACES, rules);
}

/* The re-paint is as good as random, but where the moves use it for the last time it only swaps the
 * colours of two triangles. So from there on, each state that the search from the goal needs has a
 * twin that it has met one move sooner. A key that confuses the two loses the solution, even if the
 * program checks every meeting. */
static void make_swap_at_last_use(instance *given, const move_string *moves,
                                  const drafting *request) {
    move_string turns = {0};
    unsigned char after[TRIANGLES];
    unsigned char before[TRIANGLES];

    const char *last = strrchr(moves->text, '*');
    memcpy(turns.text, last + 1, strlen(last + 1));
    unturn(after, &turns, &request->judge->rules);
    const size_t one = pyr_random_below(request->random, TRIANGLES);
    size_t other = one;
    while (after[other] == after[one])
        other = pyr_random_below(request->random, TRIANGLES);
    memcpy(before, after, TRIANGLES);
    before[one] = after[other];
    before[other] = after[one];
    make_match(given->repaint, before, after, request->random);
}

/* Its own inverse. It swaps the colours of two triangles, and pairs off the others by colour. */
static void make_hidden_swap(unsigned char *repaint, const unsigned char *colours,
                             pyr_random *random) {
    unsigned char order[TRIANGLES];
    shuffle_triangles(order, random);
    make_identity(repaint);
    for (size_t i = 0; i < TRIANGLES; i++) {
        const unsigned char one = order[i];
        for (size_t j = i + 1; j < TRIANGLES && repaint[one] == one; j++) {
            const unsigned char other = order[j];
            const bool alike = colours[one] == colours[other];
            if (repaint[other] == other && alike == (i > 0)) {
                repaint[one] = other;
                repaint[other] = one;
            }
        }
    }
}

/* The position is the solved pyramid with two triangles swapped, and yet it takes the whole bound:
 * some turns, the re-paint, and the same turns undone. Every move has an inverse that is a move. So
 * whatever a search does to the position, it also does to the goal, and the two results again
 * differ in two triangles. One such test confuses hundreds of pairs of triangles. */
static void draft_nearly_solved(trial *made, const drafting *request) {
    const size_t half = (request->depth - 1) / 2;
    const move_string turns = random_moves('t', half, request->random);
    unsigned char colours[TRIANGLES];

    unturn(colours, &turns, &request->judge->rules);
    make_hidden_swap(made->given.repaint, colours, request->random);

    made->answer = (move_string){0};
    made->answer.text[half] = '*';
    for (size_t i = 0; i < half; i++) {
        made->answer.text[half + 1 + i] = turns.text[i];
        made->answer.text[half - 1 - i] = MOVE_NAMES[move_named(turns.text[i]) ^ FACES];
    }
    colour_for(&made->given, &request->judge->rules, &made->answer);
}

static void draft_best_nearly_solved(trial *made, const drafting *request) {
    size_t most = 0;
    draft_nearly_solved(made, request);
    for (size_t i = 0; request->covered != NULL && i < NEARLY_SOLVED_DRAFTS; i++) {
        trial other;
        coverage covered = *request->covered;
        draft_nearly_solved(&other, request);
        const size_t gain = cover_triangles(&covered, &other, &request->judge->rules);
        if (gain > most)
            *made = other;
        most = PYR_MAX(most, gain);
    }
}

/* Turns alone solve the position in one move more than the pattern has. The re-paint, which is the
 * pattern's last move, is made to solve whatever the moves before it lead to. */
static void draft_shortcut(trial *made, const drafting *request) {
    const contest *rules = &request->judge->rules;
    move_string longer = {0};
    unsigned char colours[TRIANGLES];

    memset(longer.text, 't', request->depth + 1);
    longer.text[0] = request->kind->defeats.order[0];
    fill_moves(&longer, request->random);
    fill_moves(&made->answer, request->random);
    unturn(colours, &longer, rules);
    for (const char *name = made->answer.text; *name != '*'; name++)
        apply_turn(colours, move_named(*name), rules);
    make_match(made->given.repaint, colours, rules->face_of, request->random);

    colour_for(&made->given, &request->judge->rules, &made->answer);
}

/* ---- Drafts, and what is asked of them ---- */

/* The trial's answer comes as a pattern, and leaves as moves that solve the instance. */
static pyr_status draft(trial *made, const drafting *request, pyr_error *error) {
    if (request->kind->built == NEARLY_SOLVED) {
        draft_best_nearly_solved(made, request);
        return PYR_OK;
    }
    if (request->kind->built == SHORTCUT) {
        draft_shortcut(made, request);
        return PYR_OK;
    }
    if (request->covered != NULL && request->kind->wants == ONE_SOLUTION)
        fill_with_fresh_moves(&made->answer, request->covered, request->random);
    else
        fill_moves(&made->answer, request->random);
    if (request->kind->built == LAST_REPAINT_SWAPS && !request->judge->repaint_fixed &&
        strchr(made->answer.text, '*') != NULL)
        make_swap_at_last_use(&made->given, &made->answer, request);
    else
        PYR_TRY(make_repaint(&made->given, request, error));
    colour_for(&made->given, &request->judge->rules, &made->answer);
    return PYR_OK;
}

/* This is far quicker than a proof, and so comes first. */
static pyr_status defeats_its_flaw(bool *defeats, const trial *drafted, const drafting *request,
                                   pyr_error *error) {
    contest rules = request->judge->rules;
    rules.flaw = request->kind->defeats;
    if (request->kind->wants != EARLY_MEETING)
        return exposes_flaw(defeats, drafted, &rules, error);
    move_string answer;
    rules.flaw.table_depth = (int)request->depth / 2;
    rules.max_moves = (int)request->depth - 2;
    *defeats =
        meet(answer.text, &rules, &drafted->given) && !solves(&answer, &drafted->given, &rules);
    return PYR_OK;
}

/* The first shortest solution may not be the drafted one, and must still have turns where the
 * pattern asks for them. */
static bool fits_pattern(const move_string *moves, const move_string *pattern) {
    for (size_t i = 0; moves->text[i] != '\0'; i++)
        if (pattern->text[i] == 't' && moves->text[i] == '*')
            return false;
    return true;
}

static pyr_status is_quicker_than_turns(bool *quicker, const trial *made,
                                        const judge_context *judge, pyr_error *error) {
    trial turned = *made;
    PYR_TRY(prove(&turned, judge, (proof){.moves = "x,u,v,w"}, error));
    *quicker =
        depth_of(&turned) > depth_of(made) && depth_of(&turned) <= (size_t)judge->rules.max_moves;
    return PYR_OK;
}

pyr_status try_draft(bool *passes, trial *made, const drafting *request, pyr_error *error) {
    const recipe *kind = request->kind;
    const move_string pattern = stretched_pattern(kind, request->depth);
    *made = (trial){.answer = pattern};
    *passes = true;
    PYR_TRY(draft(made, request, error));
    if (kind->defeats.mistake != NO_MISTAKE)
        PYR_TRY(defeats_its_flaw(passes, made, request, error));
    if (!*passes)
        return PYR_OK;
    const size_t drafted = depth_of(made);
    PYR_TRY(prove(made, request->judge, (proof){0}, error));
    *passes = depth_of(made) == drafted && fits_pattern(&made->answer, &pattern) &&
              (kind->wants != ONE_SOLUTION || made->solutions == 1);
    if (*passes && kind->wants == QUICKER_THAN_TURNS)
        return is_quicker_than_turns(passes, made, request->judge, error);
    return PYR_OK;
}
