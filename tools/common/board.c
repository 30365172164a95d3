#include "common/board.h"

#include <stdlib.h>
#include <unistd.h>

#include "draw/terminal.h"
#include "puzzle/colouring.h"

static bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(STDOUT_FILENO) && (refusal == NULL || *refusal == '\0') &&
           (terminal == NULL || strcmp(terminal, "dumb") != 0);
}

void cli_draw_picture(pyr_text *text, const pyr_picture *picture) {
    if (picture->puzzle->places != NULL) {
        pyr_draw_text(text, picture, wants_colour());
        return;
    }
    if (picture->caption != NULL)
        pyr_text_printf(text, "%s\n", picture->caption);
    pyr_colouring_write(text, picture->puzzle, picture->colouring);
    pyr_text_put(text, "\n");
}

void cli_draw_board(pyr_text *text, const pyr_puzzle *puzzle, const pyr_colour *colouring,
                    const pyr_point *moved) {
    bool marked[PYR_MAX_POINTS];
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++)
        marked[sticker] = moved != NULL && moved[sticker] != sticker;
    cli_draw_picture(text,
                     &(pyr_picture){.puzzle = puzzle, .colouring = colouring, .marked = marked});
}
