#include "meet.h"

typedef struct meeting {
    const game *moves;
    side sides[2]; /* from the position, and from the goal */
    char *answer;
    bool found;
    effort *spent;
} meeting;

/* Turning one face twice running is never shortest. */
static bool may_follow(const game *moves, const side *own, const node *last, int move) {
    const node *before = &own->nodes[last->parent];
    const bool both_turns = last->move < REPAINT && move < REPAINT;
    if (MISTAKE(FORBIDS_A_PAIR))
        if (last->depth > 0 && last->move == FLAW(first) && move == FLAW(second))
            return false;
    if (MISTAKE(CAPS_REPAINTS)) {
        int repaints = move == REPAINT;
        for (const node *step = last; step->depth > 0; step = &own->nodes[step->parent])
            repaints += step->move == REPAINT;
        if (repaints > FLAW(most_repaints))
            return false;
    }
    if (MISTAKE(PRUNES_ACROSS_REPAINT))
        if (last->depth > 1 && last->move == REPAINT && before->move < REPAINT && move < REPAINT &&
            before->move % FACES == move % FACES)
            return false;
    if (MISTAKE(CANCELS_ACROSS_REPAINT))
        if (last->depth > 1 && last->move == REPAINT && (before->move ^ move) == FACES)
            return false;
    if (MISTAKE(FACES_COMMUTE))
        if (both_turns && last->move % FACES == 3 && move % FACES == 1)
            return false;
    (void)moves, (void)before;
    return last->depth == 0 || !both_turns || last->move % FACES != move % FACES;
}

static void join(meeting *self, const node *state) {
    const game *moves = self->moves;
    const node *first = find(&self->sides[0], moves, state);
    const node *second = find(&self->sides[1], moves, state);
    bool wanted = !self->found;
    if (MISTAKE(ANY_MEETING))
        wanted = true;
    if (first == NULL || second == NULL || !wanted)
        return;
    self->found = true;
    write_moves(self->answer, &self->sides[0], moves, first, true);
    write_moves(self->answer + first->depth, &self->sides[1], moves, second, false);
    if (MISTAKE(SECOND_HALF_REVERSED))
        write_moves(self->answer + first->depth, &self->sides[1], moves, second, true);
}

static void expand(meeting *self, int backward) {
    const game *moves = self->moves;
    side *own = &self->sides[backward];
    const uint32_t parent = own->expanded++;
    unsigned char colours[TRIANGLES];
    unpack(colours, &own->nodes[parent]);
    for (int place = 0; place < moves->move_count; place++) {
        int move = place;
        move = MOVE_IN_PLACE(move); /* TOOL_ONLY */
        if (MISTAKE(NO_LAST_REPAINT))
            if (backward && parent == 0 && move == REPAINT)
                continue;
        if (!may_follow(moves, own, &own->nodes[parent], move))
            continue;
        const node *child =
            grow(own, moves, backward ? moves->backward : moves->forward, parent, colours, move);
        self->spent->nodes++;
        if (child != NULL && find(&self->sides[!backward], moves, child) != NULL)
            join(self, child);
    }
}

static bool goes_on(const meeting *self) {
    const game *moves = self->moves;
    const side *sides = self->sides;
    bool done = self->found;
    if (MISTAKE(ANY_MEETING))
        done = false;
    done = done || ASKED_TO_STOP(moves->rules); /* TOOL_ONLY */
    (void)moves;
    return !done && !sides[0].full && !sides[1].full && sides[0].expanded < sides[0].count &&
           sides[1].expanded < sides[1].count;
}

static int depth_reached(const side *own) {
    return own->nodes[own->expanded].depth;
}

/* Each round adds a whole layer to one side, so the first meeting is a shortest solution. */
static bool search(char *answer, effort *spent, const game *moves, const instance *given) {
    meeting self;
    side *sides = self.sides;
    int bound = moves->rules->max_moves;
    self.moves = moves;
    self.answer = answer;
    self.found = false;
    self.spent = spent;
    start_side(&sides[0], moves, given->colours);
    start_side(&sides[1], moves, moves->rules->face_of);
    if (goes_on(&self))
        join(&self, sides[0].nodes);
    if (MISTAKE(NO_ZERO_MOVES))
        self.found = false;
    if (MISTAKE(STOPS_SHORT))
        bound--;
    while (goes_on(&self) && depth_reached(&sides[0]) + depth_reached(&sides[1]) < bound) {
        int backward = sides[1].count - sides[1].expanded < sides[0].count - sides[0].expanded;
        if (FLAW(table_depth) > 0)                                   /* TOOL_ONLY */
            backward = depth_reached(&sides[1]) < FLAW(table_depth); /* TOOL_ONLY */
        uint32_t end = sides[backward].count;
        if (MISTAKE(FIRST_MEETING))
            backward = sides[1].expanded < sides[0].expanded, end = sides[backward].expanded + 1;
        while (sides[backward].expanded < end && goes_on(&self))
            expand(&self, backward);
    }
    spent->bytes = ((uint64_t)sides[0].capacity + sides[1].capacity) * BYTES_PER_STATE;
    spent->full = !self.found && (sides[0].full || sides[1].full);
    free_side(&sides[0]);
    free_side(&sides[1]);
    return self.found;
}

bool meet_with_effort(char *answer, effort *spent, const contest *rules, const instance *given) {
    game own;
    game *moves = &own;
    memset(spent, 0, sizeof *spent);
    start_game(moves, rules, given);
    if (MISTAKE(REVERSIBLE)) {
        memcpy(moves->forward[MOVES], moves->backward[REPAINT], TRIANGLES);
        memcpy(moves->backward[MOVES], moves->forward[REPAINT], TRIANGLES);
        moves->names = "xuvwXUVW**";
        moves->move_count++;
    }
    if (MISTAKE(WRONG_WAY_ROUND)) {
        memcpy(moves->forward[REPAINT], moves->backward[REPAINT], TRIANGLES);
        memcpy(moves->backward[REPAINT], given->repaint, TRIANGLES);
    }
    if (MISTAKE(BACKWARD_WITH_P))
        memcpy(moves->backward[REPAINT], given->repaint, TRIANGLES);
    if (MISTAKE(ANTICLOCKWISE))
        moves->names = "XUVWxuvw*";
    if (MISTAKE(ONE_FACE_BACKWARDS))
        moves->names = "xuvWXUVw*";
    if (MISTAKE(IGNORES_HARMLESS_REPAINT)) {
        unsigned char painted[TRIANGLES];
        pull(painted, rules->face_of, given->repaint);
        moves->move_count -= is_solved(rules, painted);
    }
    if (MISTAKE(TURNS_FIRST)) {
        moves->move_count = REPAINT;
        if (search(answer, spent, moves, given))
            return true;
        moves->move_count = MOVES;
    }
    return search(answer, spent, moves, given);
}

bool meet(char *answer, const contest *rules, const instance *given) {
    effort spent;
    return meet_with_effort(answer, &spent, rules, given);
}
