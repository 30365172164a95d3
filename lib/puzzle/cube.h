/* The words that cubers write besides the six faces: rotations, wide moves and slices.
 *
 * The built-in cubes have no centres, so a position is always seen from the centres' own frame.
 * Turning the whole cube then only changes which face each later letter means.
 * A wide move or a slice is such a rotation, with the outer layers that stay behind turned back. */
#ifndef PYR_PUZZLE_CUBE_H
#define PYR_PUZZLE_CUBE_H

#include "puzzle/puzzle.h"

/* A cube's first moves are its faces, in this order. Opposite faces are three apart. */
enum {
    PYR_FACE_U,
    PYR_FACE_R,
    PYR_FACE_F,
    PYR_FACE_D,
    PYR_FACE_L,
    PYR_FACE_B,
    PYR_CUBE_FACES
};

/* Gives the number of the word that the text begins with, and returns its length, or else 0. */
size_t pyr_cube_word_at(size_t *word, const char *text);

/* Rewrites the turns from `first` on as turns of faces. On entry a base may also be PYR_CUBE_FACES
 * plus the number of a word. `meanings` gets the face that each letter means at the end. */
pyr_status pyr_cube_resolve(pyr_list *turns, uint16_t *meanings, size_t first, pyr_error *error);

/* Rewrites a position, and the turns that are about to be made in it, as they look when the cube is
 * held with those meanings. */
pyr_status pyr_cube_hold(pyr_colour *colouring, pyr_list *turns, const uint16_t *meanings,
                         const pyr_puzzle *cube, pyr_error *error);

#endif
