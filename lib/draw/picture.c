#include "draw/picture.h"

#include <ctype.h>
#include <stdio.h>

/* The colours are those of Okabe and Ito, with grey for their black. */
unsigned pyr_palette(size_t index) {
    static const unsigned colours[] = {0xe69f00, 0x56b4e9, 0xf0e442, 0x009e73,
                                       0xcc79a7, 0xd55e00, 0x0072b2, 0x999999};
    return colours[index % PYR_COUNT(colours)];
}

/* A board with a colour for each tile is coloured by the row that the tile belongs in. */
unsigned pyr_figure_fill(const pyr_figure *picture, size_t sticker) {
    const pyr_puzzle *puzzle = picture->puzzle;
    const size_t colour = picture->colouring[sticker];
    return pyr_palette(puzzle->colours == puzzle->stickers ? puzzle->places[colour].row : colour);
}

pyr_label pyr_figure_label(const pyr_figure *picture, size_t sticker) {
    pyr_label label;
    if (picture->numbers != NULL)
        (void)snprintf(label.text, sizeof label.text, "%d", picture->numbers[sticker] + 1);
    else
        (void)snprintf(label.text, sizeof label.text, "%s",
                       picture->puzzle->colour_names[picture->colouring[sticker]]);
    return label;
}

char pyr_face_letter(const pyr_puzzle *pyramid, size_t face) {
    return (char)toupper((unsigned char)*pyr_puzzle_move(pyr_as_defined(pyramid), face)->name);
}
