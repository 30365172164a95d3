/* Single keys, from a terminal or from a pipe. */
#ifndef TOOLS_PLAY_KEYBOARD_H
#define TOOLS_PLAY_KEYBOARD_H

#include "pyramid.h"

enum {
    KEY_QUIT = -1,  /* Esc, Ctrl-D, or the end of the input */
    KEY_REDRAW = -2 /* the process has been continued */
};

/* A terminal stops echoing and sends each key at once. It is put back by keyboard_close, and by any
 * signal that ends or stops the process. */
pyr_status keyboard_open(pyr_error *error);
void keyboard_close(void);

/* Arrow keys and other escape sequences are skipped whole. */
int keyboard_read(void);

#endif
