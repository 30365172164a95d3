#include "draw/net.h"

#include <ctype.h>
#include <stdio.h>

#include "base/number.h"
#include "draw/canvas.h"

/* In points. A triangle spans two columns, and overlaps its neighbours by one. */
enum {
    HALF_BASE = 30,
    SIDE = 52,
    MARGIN = 2,
    SWATCH = 20,
    KEY_ROW = 26,

    /* A quarter of a circle is a curve whose handles are 0.55 of the radius long. */
    BADGE_RADIUS = 11,
    BADGE_HANDLE = 6,
    ARROW_RADIUS = 18,
    ARROW_HANDLE = 10,
    ARROW_HEAD = 6,
    CIRCLE_SPOTS = 13
};

static const unsigned WHITE = 0xffffff;

typedef struct outline {
    pyr_spot corners[4];
    size_t count;
    pyr_spot centre;
} outline;

/* The colours are those of Okabe and Ito, with grey for their black. */
unsigned pyr_palette(size_t index) {
    static const unsigned colours[] = {0xe69f00, 0x56b4e9, 0xf0e442, 0x009e73,
                                       0xcc79a7, 0xd55e00, 0x0072b2, 0x999999};
    return colours[index % PYR_COUNT(colours)];
}

/* A board with a colour for each tile is coloured by the row that the tile belongs in. */
static unsigned fill_of(const pyr_picture *picture, size_t sticker) {
    const pyr_puzzle *puzzle = picture->puzzle;
    const size_t colour = picture->colouring[sticker];
    return pyr_palette(puzzle->colours == puzzle->stickers ? puzzle->places[colour].row : colour);
}

static pyr_label label_of(const pyr_picture *picture, size_t sticker) {
    pyr_label label;
    if (picture->numbers != NULL)
        (void)snprintf(label.text, sizeof label.text, "%d", picture->numbers[sticker] + 1);
    else
        (void)snprintf(label.text, sizeof label.text, "%s",
                       picture->puzzle->colour_names[picture->colouring[sticker]]);
    return label;
}

void pyr_draw_text(pyr_text *text, const pyr_picture *picture, bool ansi) {
    const pyr_puzzle *puzzle = picture->puzzle;
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const pyr_place place = puzzle->places[sticker];
        const bool marked = picture->marked != NULL && picture->marked[sticker];
        const bool last =
            sticker + 1 == puzzle->stickers || puzzle->places[sticker + 1].row != place.row;
        const unsigned fill = fill_of(picture, sticker);
        if (sticker == 0 || puzzle->places[sticker - 1].row != place.row)
            pyr_text_printf(text, "%*s", 3 * place.column, "");
        if (ansi)
            pyr_text_printf(text, "\033[30;48;2;%u;%u;%um", fill >> 16, fill >> 8 & 255,
                            fill & 255);
        if (marked)
            pyr_text_printf(text, "[%s]", label_of(picture, sticker).text);
        else
            pyr_text_printf(text, " %s%s", label_of(picture, sticker).text,
                            last && !ansi ? "" : " ");
        pyr_text_printf(text, "%s%s", ansi ? "\033[0m" : "", last ? "\n" : "");
    }
}

static outline outline_of(const pyr_puzzle *puzzle, size_t sticker) {
    const pyr_place place = puzzle->places[sticker];
    const int x = MARGIN + place.column * (puzzle->triangular ? HALF_BASE : SIDE);
    const int y = MARGIN + place.row * SIDE;
    if (!puzzle->triangular)
        return (outline){.corners = {{x, y}, {x + SIDE, y}, {x + SIDE, y + SIDE}, {x, y + SIDE}},
                         .count = 4,
                         .centre = {.x = x + SIDE / 2, .y = y + SIDE / 2}};
    const bool points_down = (place.column - place.row) % 2 == 0;
    const int base = points_down ? y : y + SIDE;
    const int apex = points_down ? y + SIDE : y;
    return (outline){.corners = {{x, base}, {x + 2 * HALF_BASE, base}, {x + HALF_BASE, apex}},
                     .count = 3,
                     .centre = {.x = x + HALF_BASE, .y = (2 * base + apex) / 3}};
}

static pyr_spot extent_of(const pyr_puzzle *puzzle) {
    pyr_spot extent = {.x = 0, .y = 0};
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const outline shape = outline_of(puzzle, sticker);
        for (size_t i = 0; i < shape.count; i++)
            extent = (pyr_spot){.x = PYR_MAX(extent.x, shape.corners[i].x + MARGIN),
                                .y = PYR_MAX(extent.y, shape.corners[i].y + MARGIN)};
    }
    return extent;
}

/* ---- What explains a net ---- */

/* False unless the two have a side in common. */
static bool find_common_side(pyr_spot *ends, const outline *one, const outline *other) {
    size_t found = 0;
    for (size_t i = 0; i < one->count; i++)
        for (size_t j = 0; j < other->count && found < 2; j++)
            if (one->corners[i].x == other->corners[j].x &&
                one->corners[i].y == other->corners[j].y)
                ends[found++] = one->corners[i];
    return found == 2;
}

static size_t face_of(const pyr_puzzle *puzzle, size_t sticker) {
    return pyr_as_defined(puzzle)->solved[sticker];
}

static void draw_folds(pyr_canvas *canvas, const pyr_puzzle *puzzle) {
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const outline one = outline_of(puzzle, sticker);
        for (size_t earlier = 0; earlier < sticker; earlier++) {
            const outline other = outline_of(puzzle, earlier);
            pyr_spot ends[2];
            if (face_of(puzzle, sticker) == face_of(puzzle, earlier) ||
                !find_common_side(ends, &one, &other))
                continue;
            pyr_canvas_path(canvas, ends, 2, (pyr_pen){.colour = WHITE, .width = 5});
            pyr_canvas_path(canvas, ends, 2, (pyr_pen){.width = 3, .dashed = true});
        }
    }
}

static pyr_spot centre_of_face(const pyr_puzzle *puzzle, size_t face) {
    pyr_spot sum = {.x = 0, .y = 0};
    int count = 0;
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const pyr_spot centre = outline_of(puzzle, sticker).centre;
        if (face_of(puzzle, sticker) == face) {
            sum = (pyr_spot){.x = sum.x + centre.x, .y = sum.y + centre.y};
            count++;
        }
    }
    return count > 0 ? (pyr_spot){.x = sum.x / count, .y = (sum.y + count / 2) / count} : sum;
}

/* Four curves, from the bottom round to it again. `sense` is 1 for clockwise, or else -1. */
static void make_circle(pyr_spot *spots, pyr_spot centre, int radius, int handle, int sense) {
    pyr_spot quarter[] = {{-handle, radius}, {-radius, handle}, {-radius, 0}};
    spots[0] = (pyr_spot){.x = centre.x, .y = centre.y + radius};
    for (size_t i = 1; i < CIRCLE_SPOTS; i++) {
        pyr_spot *offset = &quarter[(i - 1) % 3];
        spots[i] = (pyr_spot){.x = centre.x + sense * offset->x, .y = centre.y + offset->y};
        *offset = (pyr_spot){.x = -offset->y, .y = offset->x};
    }
}

/* Three quarters of a circle, which end pointing down. */
static void draw_arrow(pyr_canvas *canvas, pyr_spot centre, int sense) {
    const size_t count = CIRCLE_SPOTS - 3;
    pyr_spot arc[CIRCLE_SPOTS];
    make_circle(arc, centre, ARROW_RADIUS, ARROW_HANDLE, sense);
    const pyr_spot end = arc[count - 1];
    const pyr_spot head[] = {{end.x - ARROW_HEAD, end.y - 2},
                             {end.x + ARROW_HEAD, end.y - 2},
                             {end.x - sense, end.y + 2 * ARROW_HEAD}};
    pyr_canvas_path(canvas, arc, count, (pyr_pen){.width = 4, .curved = true});
    pyr_canvas_path(canvas, head, PYR_COUNT(head), (pyr_pen){.width = 1, .filled = true});
}

/* Each face is named by the capital of the move that turns it. */
static void name_faces(pyr_canvas *canvas, const pyr_puzzle *puzzle, const pyr_legend *legend) {
    for (size_t face = 0; face < puzzle->colours; face++) {
        const pyr_spot centre = centre_of_face(puzzle, face);
        const char clockwise = *pyr_puzzle_move(puzzle, face)->name;
        const char name[] = {(char)toupper((unsigned char)clockwise), '\0'};
        pyr_spot badge[CIRCLE_SPOTS];
        make_circle(badge, centre, BADGE_RADIUS, BADGE_HANDLE, 1);
        pyr_canvas_path(canvas, badge, CIRCLE_SPOTS,
                        (pyr_pen){.width = 1, .curved = true, .filled = true, .fill = WHITE});
        pyr_canvas_text(canvas, centre, name);
        if (legend->turn == clockwise || legend->turn == *name)
            draw_arrow(canvas, centre, legend->turn == clockwise ? 1 : -1);
    }
}

/* In the empty corner at the lower right. */
static void draw_key(pyr_canvas *canvas, const pyr_puzzle *puzzle) {
    const int left = canvas->extent.x - 4 * SWATCH;
    for (size_t colour = 0; colour < puzzle->colours; colour++) {
        const int top = canvas->extent.y - (int)(puzzle->colours - colour) * KEY_ROW;
        const pyr_spot swatch[] = {
            {left, top}, {left + SWATCH, top}, {left + SWATCH, top + SWATCH}, {left, top + SWATCH}};
        pyr_canvas_path(canvas, swatch, PYR_COUNT(swatch),
                        (pyr_pen){.width = 1, .filled = true, .fill = pyr_palette(colour)});
        pyr_canvas_text(canvas, (pyr_spot){.x = left + 7 * SWATCH / 4, .y = top + SWATCH / 2},
                        puzzle->colour_names[colour]);
    }
}

static void draw_legend(pyr_canvas *canvas, const pyr_puzzle *puzzle, const pyr_legend *legend) {
    const pyr_spot lower_left = {.x = canvas->extent.x / 5, .y = canvas->extent.y - KEY_ROW};
    draw_folds(canvas, puzzle);
    name_faces(canvas, puzzle, legend);
    if (legend->key)
        draw_key(canvas, puzzle);
    if (legend->caption != NULL)
        pyr_canvas_text(canvas, lower_left, legend->caption);
}

/* ---- The whole picture ---- */

static void draw(pyr_text *text, const pyr_picture *picture, bool pdf) {
    const pyr_puzzle *puzzle = picture->puzzle;
    pyr_canvas canvas = {.text = text, .pdf = pdf, .extent = extent_of(puzzle)};
    pyr_canvas_begin(&canvas);
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const outline shape = outline_of(puzzle, sticker);
        pyr_canvas_polygon(&canvas, shape.corners, shape.count, fill_of(picture, sticker));
        pyr_canvas_text(&canvas, shape.centre, label_of(picture, sticker).text);
    }
    if (picture->legend != NULL)
        draw_legend(&canvas, puzzle, picture->legend);
    pyr_canvas_end(&canvas);
}

void pyr_draw_svg(pyr_text *text, const pyr_picture *picture) {
    draw(text, picture, false);
}

void pyr_draw_pdf(pyr_text *text, const pyr_picture *picture) {
    draw(text, picture, true);
}
