#include "draw/picture.h"

#include <ctype.h>
#include <stdio.h>

#include "puzzle/builtin/tetrahedron.h"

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

/* ---- As text ---- */

typedef struct grid {
    pyr_text *text;
    const pyr_figure *picture;
    bool ansi;
    int cell;   /* the width of a label with a blank or a bracket on each side */
    int pitch;  /* and with room for a border, on the net */
    int column; /* that the next character goes in */
} grid;

static void move_to(grid *self, int column) {
    pyr_text_printf(self->text, "%*s", column - self->column, "");
    self->column = column;
}

static void put_at(grid *self, int column, char character) {
    move_to(self, column);
    pyr_text_add(self->text, &character, 1);
    self->column++;
}

static void end_line(grid *self) {
    pyr_text_put(self->text, "\n");
    self->column = 0;
}

static int left_of(const grid *self, size_t sticker) {
    return self->pitch * self->picture->puzzle->places[sticker].column;
}

static void draw_sticker(grid *self, size_t sticker) {
    const pyr_figure *picture = self->picture;
    const bool marked = picture->marked != NULL && picture->marked[sticker];
    const unsigned fill = pyr_figure_fill(picture, sticker);
    move_to(self, left_of(self, sticker));
    if (self->ansi)
        pyr_text_printf(self->text, "\033[30;48;2;%u;%u;%um", fill >> 16, fill >> 8 & 255,
                        fill & 255);
    pyr_text_printf(self->text, "%c%*s", marked ? '[' : ' ', self->cell - 2,
                    pyr_figure_label(picture, sticker).text);
    self->column += self->cell - 1;
    if (marked || self->ansi)
        put_at(self, self->column, marked ? ']' : ' ');
    if (self->ansi)
        pyr_text_put(self->text, "\033[0m");
}

/* Returns the first sticker of the next row. */
static size_t draw_row(grid *self, size_t first) {
    const pyr_puzzle *puzzle = self->picture->puzzle;
    const pyr_place *places = puzzle->places;
    size_t sticker = first;
    for (; sticker < puzzle->stickers && places[sticker].row == places[first].row; sticker++) {
        if (puzzle->triangular && sticker > first &&
            pyr_face_of(puzzle, sticker) != pyr_face_of(puzzle, sticker - 1))
            put_at(self, left_of(self, sticker) - 1, pyr_points_down(places[sticker]) ? '\\' : '/');
        draw_sticker(self, sticker);
    }
    end_line(self);
    return sticker;
}

static void draw_board(grid *self) {
    for (size_t sticker = 0; sticker < self->picture->puzzle->stickers;)
        sticker = draw_row(self, sticker);
}

/* Over or under the middle of the face, which has as many triangles on each side. */
static void put_face_letter(grid *self, size_t face) {
    const pyr_puzzle *pyramid = self->picture->puzzle;
    int sum = 0;
    for (size_t sticker = 0; sticker < PYR_TRIANGLES; sticker++)
        if (pyr_face_of(pyramid, sticker) == face)
            sum += left_of(self, sticker);
    put_at(self, sum * PYR_FACES / PYR_TRIANGLES + self->cell - 2, pyr_face_letter(pyramid, face));
}

/* The first three faces lie side by side, and the last lies under them. */
static void draw_net(grid *self) {
    const pyr_puzzle *pyramid = self->picture->puzzle;
    const size_t last_face = PYR_FACES - 1;
    size_t sticker = 0;
    for (size_t face = 0; face < last_face; face++)
        put_face_letter(self, face);
    end_line(self);
    while (pyr_face_of(pyramid, sticker) != last_face)
        sticker = draw_row(self, sticker);

    const int left = left_of(self, sticker);
    const int right = 2 * left_of(self, PYR_TRIANGLES - 1) - left + self->cell;
    for (int column = left; column < right; column++)
        put_at(self, column, '-');
    end_line(self);

    while (sticker < PYR_TRIANGLES)
        sticker = draw_row(self, sticker);
    put_face_letter(self, last_face);
    end_line(self);
}

void pyr_draw_text(pyr_text *text, const pyr_figure *picture, bool ansi) {
    const bool is_net = picture->puzzle->triangular;
    const int cell = picture->numbers != NULL ? 4 : 3;
    grid self = {.text = text,
                 .picture = picture,
                 .ansi = ansi,
                 .cell = cell,
                 .pitch = is_net ? cell + 1 : cell};
    if (picture->caption != NULL)
        pyr_text_printf(text, "%s\n", picture->caption);
    if (is_net)
        draw_net(&self);
    else
        draw_board(&self);
}
