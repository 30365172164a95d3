/* A fault that depends on a coincidence seldom survives a small change to its instance. So beside
 * dropping moves and triangles, this also draws new and shorter instances of the same kind. */
#include "judge/run/shrink.h"

#include "base/machine.h"
#include "judge/suite/draft.h"

enum {
    PATIENCE_PER_MOVE = 300 /* steps with no gain, before it gives up */
};

static const double MOST_SECONDS = 8;

typedef enum change {
    DROP_A_MOVE,
    FIX_TRIANGLES,
    NEW_MOVES,
    NEW_DRAFT,
    CHANGES
} change;

static size_t triangles_moved(const instance *given) {
    size_t count = 0;
    for (size_t i = 0; i < TRIANGLES; i++)
        if (given->repaint[i] != i)
            count++;
    return count;
}

static bool is_simpler(const trial *one, const trial *other) {
    if (depth_of(one) != depth_of(other))
        return depth_of(one) < depth_of(other);
    return triangles_moved(&one->given) < triangles_moved(&other->given);
}

/* Takes some triangles out of their cycles. Mostly they are few, but they may be all. */
static void fix_triangles(instance *given, pyr_random *random) {
    unsigned char *repaint = given->repaint;
    const uint32_t most = 1 + pyr_random_below(random, (uint32_t)triangles_moved(given));
    for (uint32_t left = 1 + pyr_random_below(random, most);
         left > 0 && triangles_moved(given) > 0;) {
        const unsigned char triangle = (unsigned char)pyr_random_below(random, TRIANGLES);
        if (repaint[triangle] == triangle)
            continue;
        unsigned char *taker = memchr(repaint, triangle, TRIANGLES);
        *taker = repaint[triangle];
        repaint[triangle] = triangle;
        left--;
    }
}

/* *changed stays false if there is nothing to change in that way. */
static pyr_status change_trial(bool *changed, candidate *next, const shrinker *self,
                               pyr_error *error) {
    const change kind = (change)pyr_random_below(self->random, CHANGES);
    trial *made = &next->made;
    const size_t depth = depth_of(made);
    if (kind == FIX_TRIANGLES ? self->judge->repaint_fixed || triangles_moved(&made->given) == 0
                              : depth == 0)
        return PYR_OK;
    const size_t less = pyr_random_below(self->random, (uint32_t)PYR_MAX(depth, 1));
    if (kind == NEW_DRAFT) {
        const drafting request = {
            .kind = next->kind, .depth = less, .judge = self->judge, .random = self->random};
        return has_room_for(next->kind, less) ? try_draft(changed, made, &request, error) : PYR_OK;
    }
    if (kind == FIX_TRIANGLES) {
        fix_triangles(&made->given, self->random);
    } else if (kind == DROP_A_MOVE) {
        memmove(made->answer.text + less, made->answer.text + less + 1, depth - less);
    } else {
        made->answer = random_moves('.', less, self->random);
    }
    *changed = true;
    colour_for(&made->given, &self->judge->rules, &made->answer);
    return prove(made, self->judge, (proof){0}, error);
}

pyr_status shrink(candidate *best, const shrinker *self, pyr_error *error) {
    const double deadline = pyr_machine_seconds() + MOST_SECONDS;
    size_t idle_steps = 0;
    while (idle_steps++ < PATIENCE_PER_MOVE * PYR_MAX(1, depth_of(&best->made)) &&
           pyr_machine_seconds() < deadline) {
        candidate next = *best;
        bool changed = false;
        bool fails = false;
        PYR_TRY(change_trial(&changed, &next, self, error));
        if (!changed || !is_simpler(&next.made, &best->made))
            continue;
        aim_at_goal(&next.made, &self->judge->rules, next.goal);
        PYR_TRY(self->still_fails(self->context, &fails, &next.made, error));
        if (fails) {
            *best = next;
            idle_steps = 0;
        }
    }
    return PYR_OK;
}
