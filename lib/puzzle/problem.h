/* A problem is a puzzle with its rules applied: a list of moves and a target.
 *
 * Every search measures the distance to the target, so its layers grow by inverse moves. A run
 * that goes forward from a start is put in the same form by inverting the moves: the distance
 * from the start is the distance to it in the reversed graph. */
#ifndef PYR_PUZZLE_PROBLEM_H
#define PYR_PUZZLE_PROBLEM_H

#include "algebra/orbit.h"
#include "puzzle/puzzle.h"

enum {
    PYR_MAX_MOVES = 1024,
    PYR_MAX_RENAMED = 16 /* colours, when any renaming is a goal */
};

/* Moves of a problem, by their place in its list. */
typedef uint16_t pyr_step;

typedef struct pyr_move {
    size_t base;
    int64_t power;
    const char *name;
    const pyr_point *toward; /* what a path to the target applies */
    const pyr_point *away;   /* its inverse */
    bool reversible;         /* its inverse is a move too */
} pyr_move;

typedef struct pyr_problem {
    pyr_puzzle puzzle;
    size_t stickers;
    pyr_metric metric;
    bool forward;
    bool *allowed;     /* by base move */
    bool usual_moves;  /* those are the default ones */
    pyr_action action; /* the target, and the allowed base moves as generators of the group */
    /* By power and then by base move, with one-way moves last: xuvwXUVW*. */
    pyr_move *moves;
    size_t move_count;
    pyr_pool pool;
} pyr_problem;

/* Accepts NULL. */
void pyr_problem_close(pyr_problem *problem);
PYR_RELEASED_BY(pyr_problem, pyr_problem_close)

/* Applies rules to a puzzle. The problem takes the puzzle over, and leaves it zeroed. Clear the
 * puzzle if this fails. Of `rules`, it uses the goal, the metric, the moves and the start. */
pyr_status pyr_problem_adopt(pyr_problem **problem, pyr_puzzle *puzzle, const pyr_rules *rules,
                             pyr_error *error);

/* The same moves with a colour for each sticker, so that a state is a permutation. */
pyr_status pyr_problem_label(pyr_problem **labelled, const pyr_problem *problem, pyr_error *error);

const char *pyr_metric_name(pyr_metric metric);
pyr_status pyr_metric_parse(pyr_metric *metric, const char *given, pyr_error *error);
const char *pyr_goal_name(const pyr_problem *problem);
pyr_status pyr_goal_parse(bool *any, const char *given, pyr_error *error);

/* The puzzle's re-paint if some move makes it, and otherwise NULL. */
const pyr_point *pyr_problem_repaint(const pyr_problem *problem);

/* The number of moves that no move undoes. */
size_t pyr_problem_one_way_moves(const pyr_problem *problem);

/* Two files may number the same colours differently. Gives each of our colours its number in the
 * other problem; false if the two targets differ by more than such numbers. */
bool pyr_problem_match_colours(pyr_colour *their_colour, const pyr_problem *ours,
                               const pyr_problem *theirs);

/* The first move that applies this permutation, or the number of moves if none does. */
size_t pyr_problem_find_move(const pyr_problem *problem, const pyr_point *toward);

/* Gives each move of one problem the move of the other that it becomes when the stickers are pulled
 * by `stickers`. False if one of them becomes no move. */
bool pyr_problem_carry_moves(pyr_step *images, const pyr_problem *from, const pyr_problem *to,
                             const pyr_point *stickers);

/* Lists those symmetries of the puzzle's solid or board that carry each move to a move. The goal
 * plays no part, as it does in symmetry/symmetries.h. Clear the list even if this fails. */
pyr_status pyr_problem_symmetries(pyr_list *symmetries, const pyr_problem *problem,
                                  pyr_error *error);

/* A uniformly random colouring of those that the problem covers. `orbit` is that of its action. */
void pyr_problem_random_state(pyr_colour *colouring, const pyr_problem *problem,
                              const pyr_orbit *orbit, pyr_random *random);

/* A colouring that is at most `length` moves from the target. */
void pyr_problem_random_walk(pyr_colour *colouring, const pyr_problem *problem, size_t length,
                             pyr_random *random);

/* Replaces a colouring by the one that stands for its class. */
void pyr_problem_normalise(pyr_colour *colouring, const pyr_problem *problem);

/* The colouring that a path takes `start` to. */
void pyr_problem_follow(pyr_colour *end, const pyr_problem *problem, const pyr_colour *start,
                        const pyr_step *path, size_t length);

/* Replays a path, and tells whether it takes `colouring` to the target. */
bool pyr_problem_is_solved_by(const pyr_problem *problem, const pyr_colour *colouring,
                              const pyr_step *path, size_t length);

/* Writes a path to the target as a user plays it, which for a forward run is from the start. */
void pyr_problem_write_path(pyr_text *text, const pyr_problem *problem, const pyr_step *path,
                            size_t length);

/* Reads what that function wrote, into a list of steps. PYR_DAMAGED if it is anything else. */
pyr_status pyr_problem_read_path(pyr_list *path, const pyr_problem *problem, const char *written,
                                 pyr_error *error);

#endif
