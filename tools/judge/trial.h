/* Instances of the contest: making them, and proving their answers with the library's solver. */
#ifndef TOOLS_JUDGE_TRIAL_H
#define TOOLS_JUDGE_TRIAL_H

#include "api/handle.h"
#include "judge/kit/contest.h"

enum {
    CONTEST_MOVES = 9
};

/* A sequence in the characters of MOVE_NAMES. */
typedef struct move_string {
    char text[LONGEST + 1];
} move_string;

extern const char MOVE_NAMES[];

typedef struct trial {
    instance given;
    move_string answer; /* the first shortest solution; its length is the depth */
    uint64_t solutions;
} trial;

/* What everything in the kit works from. */
typedef struct judge_context {
    contest rules;
    pyr_problem *pyramid; /* with the re-paint that was asked for, if any */
    bool repaint_given;
    uint64_t seed;
    pyr_resources resources;
    pyr_handle *handle; /* has the database, and is turned to each instance that is proved */
    bool quiet;
} judge_context;

/* Gives the kit the geometry's turns and faces. */
void learn_rules(contest *rules, const pyr_puzzle *pyramid, int max_moves);

static inline size_t depth_of(const trial *made) {
    return strlen(made->answer.text);
}

static inline int move_named(char name) {
    return (int)(strchr(MOVE_NAMES, name) - MOVE_NAMES);
}

/* Whether two moves in a row are turns of one face. */
static inline bool same_face(int first, int second) {
    return first < REPAINT && second < REPAINT && first % FACES == second % FACES;
}

void set_repaint(instance *given, const pyr_point *repaint);

/* Replaces each '.' of the string by any move and each 't' by a turn, so that no face is turned
 * twice running. */
void fill_moves(move_string *moves, pyr_random *random);

/* Colours the instance so that the moves solve it. */
void colour_for(instance *given, const contest *rules, const move_string *moves);

/* Renames the colours so that the answer ends in the goal with this number, from 0 to 23. */
void aim_at_goal(trial *made, const contest *rules, size_t goal);

typedef struct proof {
    const char *moves;             /* allowed; NULL for all */
    const pyr_path_visitor *every; /* hears of every solution; may be NULL */
    bool shared;                   /* other threads are proving too, so the database is not used */
} proof;

/* Fills in the answer and the number of solutions. */
pyr_status prove(trial *made, const judge_context *judge, proof how, pyr_error *error);

/* A random instance at the bound, with its answer. Where the re-paint allows few that are so deep,
 * it settles for less. Safe in several threads. */
pyr_status draw_instance(trial *made, const judge_context *judge, pyr_random *random,
                         pyr_error *error);

/* The re-paint that was asked for, or else a random one. */
void draw_repaint(instance *given, const judge_context *judge, pyr_random *random);

/* Opens a handle for one of several threads, with no database. */
pyr_status open_for_thread(pyr_handle **handle, const pyr_rules *rules, const judge_context *judge,
                           pyr_error *error);

/* The two lines of an input file, without their line ends. */
typedef struct lines {
    char state[TRIANGLES + 1];
    char repaint[3 * TRIANGLES];
} lines;

lines lines_of(const instance *given);
pyr_status parse_lines(instance *given, const char *state, const char *repaint,
                       const judge_context *judge, pyr_error *error);

#endif
