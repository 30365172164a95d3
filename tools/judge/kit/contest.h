/* The contest's puzzle. Everything in this folder goes into packages, so it needs nothing but the
 * standard library and compiles as C and as C++. */
#ifndef KIT_CONTEST_H
#define KIT_CONTEST_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mistake.h" /* TOOL_ONLY */

enum {
    TRIANGLES = 36,
    FACES = 4,
    REPAINT = 8, /* moves 0-3 are the turns, and 4-7 undo them */
    MOVES = 9,
    LONGEST = 30 /* no version of the problem allows more moves */
};

typedef struct contest {
    int max_moves;
    unsigned char face_of[TRIANGLES];
    unsigned char turns[FACES][TRIANGLES]; /* triangle i takes the colour of turns[face][i] */
    flaw flaw;                             /* TOOL_ONLY */
    bool (*should_stop)(void *context);    /* TOOL_ONLY */
    void *context;                         /* TOOL_ONLY */
} contest;

/* Colours and triangles are numbered from 0. */
typedef struct instance {
    unsigned char colours[TRIANGLES];
    unsigned char repaint[TRIANGLES];
} instance;

/* An instance's moves. */
typedef struct game {
    const contest *rules;
    int move_count;
    const char *names;
    unsigned char forward[MOVES + 1][TRIANGLES];
    unsigned char backward[MOVES + 1][TRIANGLES];
} game;

void start_game(game *moves, const contest *rules, const instance *given);
void pull(unsigned char *after, const unsigned char *before, const unsigned char *from);
bool is_solved(const contest *rules, const unsigned char *colours);

/* Takes any white space between the tokens. */
bool read_instance(instance *given, FILE *file);

/* Writes a solution of at most rules->max_moves, and tells whether it found one. */
typedef bool solver(char *answer, const contest *rules, const instance *given);

/* A contestant's main(). It prints a question mark if it finds no solution. */
int play(const contest *rules, solver *solve);

#endif
