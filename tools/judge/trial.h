/* Instances of the contest: making them, and proving their answers with the library's solver. */
#ifndef TOOLS_JUDGE_TRIAL_H
#define TOOLS_JUDGE_TRIAL_H

#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "judge/kit/contest.h"

enum {
    CONTEST_MOVES = 9,
    DEEPEST_DRAFTED = 14, /* deeper instances must come from a stored run */
    GOALS = 24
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

    bool repaint_fixed; /* every instance has the next */
    unsigned char repaint[TRIANGLES];
    uint64_t seed;
    size_t threads;
    uint64_t memory;
    pyr_hooks hooks;
    const char *database; /* NULL if the file is not there */
    pyr_handle *handle;   /* has the database, and is turned to each instance that is proved */
    bool quiet;
} judge_context;

/* Gives the kit the turns and the faces of a pyramid with the usual moves. */
void learn_rules(contest *rules, const pyr_handle *pyramid, int max_moves);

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

/* Takes a re-paint in any spelling but a file. */
pyr_status read_repaint(unsigned char *repaint, const char *text, pyr_error *error);

/* Makes it the re-paint of every instance. */
pyr_status fix_repaint(judge_context *judge, const char *text, pyr_error *error);

/* As random:SEED would give it, for a seed from the stream. */
void shuffle_triangles(unsigned char *order, pyr_random *random);

/* Pulls a row, in place. */
void apply_move(unsigned char *colours, const unsigned char *from);

/* False if the problem has a fixed re-paint, and this instance has another. */
bool has_allowed_repaint(const instance *given, const judge_context *judge);

/* Changes the instance's colours. */
void play_moves(instance *given, const contest *rules, const move_string *moves);

/* Whether the string is moves that solve the instance. */
bool solves(const move_string *moves, const instance *given, const contest *rules);

/* Replaces each '.' of the string by any move and each 't' by a turn, so that no face is turned
 * twice running. */
void fill_moves(move_string *moves, pyr_random *random);

/* So many of '.' or of 't', filled in. */
move_string random_moves(char kind, size_t count, pyr_random *random);

/* Colours the instance so that the moves solve it. */
void colour_for(instance *given, const contest *rules, const move_string *moves);

/* The same for the trial's answer, which then ends in the goal with this number, below GOALS. */
void aim_at_goal(trial *made, const contest *rules, size_t goal);

typedef struct proof {
    const char *moves;       /* allowed; NULL for all */
    pyr_text_visitor *every; /* hears of every solution; may be NULL */
    void *context;
    bool shared;       /* other threads are proving too, so the database is not used */
    bool within_bound; /* the instance is a user's, and must be checked against the bound */
} proof;

/* Fills in the answer and the number of solutions. */
pyr_status prove(trial *made, const judge_context *judge, proof how, pyr_error *error);

/* A random instance at the bound, with its answer. Where the re-paint allows few that are so deep,
 * it settles for less. Safe in several threads. */
pyr_status draw_instance(trial *made, const judge_context *judge, pyr_random *random,
                         pyr_error *error);

/* The fixed re-paint, or else a random one. */
void draw_repaint(instance *given, const judge_context *judge, pyr_random *random);

/* A step for a climb: changes one of the moves, or the re-paint, and colours the instance anew.
 * The move is any, or `mostly_late`. */
void mutate(instance *given, move_string *moves, bool mostly_late, const judge_context *judge,
            pyr_random *random);

/* Opens a handle for one of several threads, with no database. */
pyr_status open_for_thread(pyr_handle **handle, const pyr_rules *rules, const judge_context *judge,
                           pyr_error *error);

/* The two lines of an input file, without their line ends. */
typedef struct lines {
    char state[TRIANGLES + 1];
    char repaint[3 * TRIANGLES];
} lines;

lines lines_of(const instance *given);

/* Appends the input file. */
void write_input(pyr_text *text, const instance *given);

/* Takes the columns `state` and `repaint`. */
pyr_status parse_row(instance *given, const pyr_row *row, pyr_error *error);

/* Reads an input file, however it was saved. */
pyr_status read_input(instance *given, const char *path, pyr_error *error);

#endif
