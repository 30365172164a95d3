#include "draw/net.h"

#include <stdio.h>

#include "base/number.h"

/* In points. A triangle spans two columns, and overlaps its neighbours by one. */
enum {
    HALF_BASE = 30,
    SIDE = 52,
    MARGIN = 2,
    TYPE_SIZE = 18
};

typedef struct spot {
    int x, y;
} spot;

typedef struct outline {
    spot corners[4];
    size_t count;
    spot centre;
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

static spot extent_of(const pyr_puzzle *puzzle) {
    spot extent = {.x = 0, .y = 0};
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const outline shape = outline_of(puzzle, sticker);
        for (size_t i = 0; i < shape.count; i++)
            extent = (spot){.x = PYR_MAX(extent.x, shape.corners[i].x + MARGIN),
                            .y = PYR_MAX(extent.y, shape.corners[i].y + MARGIN)};
    }
    return extent;
}

void pyr_draw_svg(pyr_text *text, const pyr_picture *picture) {
    const spot extent = extent_of(picture->puzzle);
    pyr_text_printf(text,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
                    "role=\"img\" font-family=\"sans-serif\" font-size=\"%d\" "
                    "text-anchor=\"middle\">\n",
                    extent.x, extent.y, extent.x, TYPE_SIZE);
    for (size_t sticker = 0; sticker < picture->puzzle->stickers; sticker++) {
        const outline shape = outline_of(picture->puzzle, sticker);
        pyr_text_put(text, "<polygon points=\"");
        for (size_t i = 0; i < shape.count; i++)
            pyr_text_printf(text, "%s%d,%d", i > 0 ? " " : "", shape.corners[i].x,
                            shape.corners[i].y);
        pyr_text_printf(text,
                        "\" fill=\"#%06x\" stroke=\"#000\"/><text x=\"%d\" y=\"%d\">%s</text>\n",
                        fill_of(picture, sticker), shape.centre.x, shape.centre.y + TYPE_SIZE / 3,
                        label_of(picture, sticker).text);
    }
    pyr_text_put(text, "</svg>\n");
}

/* PDF counts upward from the foot of the page, and Helvetica's digits are 5/9 of its size wide. */
static void write_strokes(pyr_text *text, const pyr_picture *picture, int height) {
    for (size_t sticker = 0; sticker < picture->puzzle->stickers; sticker++) {
        const outline shape = outline_of(picture->puzzle, sticker);
        const pyr_label label = label_of(picture, sticker);
        for (int shift = 16; shift >= 0; shift -= 8)
            pyr_text_printf(text, "0.%03u ",
                            (fill_of(picture, sticker) >> shift & 255) * 999 / 255);
        pyr_text_put(text, "rg ");
        for (size_t i = 0; i < shape.count; i++)
            pyr_text_printf(text, "%d %d %s ", shape.corners[i].x, height - shape.corners[i].y,
                            i == 0 ? "m" : "l");
        pyr_text_printf(text, "1 j b 0 g BT /F %d Tf %d %d Td (%s) Tj ET\n", TYPE_SIZE,
                        shape.centre.x - (int)strlen(label.text) * TYPE_SIZE * 5 / 18,
                        height - shape.centre.y - TYPE_SIZE / 3, label.text);
    }
}

static void begin_object(pyr_text *text, size_t *offsets, size_t number) {
    pyr_text_put(text, number > 1 ? "\nendobj\n" : "%PDF-1.4\n");
    offsets[number] = text->bytes.count;
    pyr_text_printf(text, "%zu 0 obj\n", number);
}

void pyr_draw_pdf(pyr_text *text, const pyr_picture *picture) {
    const spot extent = extent_of(picture->puzzle);
    size_t offsets[6];
    begin_object(text, offsets, 1);
    pyr_text_put(text, "<</Type /Catalog /Pages 2 0 R>>");
    begin_object(text, offsets, 2);
    pyr_text_put(text, "<</Type /Pages /Kids [3 0 R] /Count 1>>");
    begin_object(text, offsets, 3);
    pyr_text_printf(text,
                    "<</Type /Page /Parent 2 0 R /MediaBox [0 0 %d %d] /Contents 4 0 R /Resources\n"
                    "<</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >>",
                    extent.x, extent.y);
    begin_object(text, offsets, 4);
    pyr_text_put(text, "<</Length 5 0 R>>\nstream\n");
    const size_t start = text->bytes.count;
    write_strokes(text, picture, extent.y);
    const size_t length = text->bytes.count - start;
    pyr_text_put(text, "\nendstream");
    begin_object(text, offsets, 5);
    pyr_text_printf(text, "%zu\nendobj\n", length);
    const size_t index = text->bytes.count;
    pyr_text_put(text, "xref\n0 6\n0000000000 65535 f \n");
    for (size_t number = 1; number < PYR_COUNT(offsets); number++)
        pyr_text_printf(text, "%010zu 00000 n \n", offsets[number]);
    pyr_text_printf(text, "trailer\n<</Size 6 /Root 1 0 R>>\nstartxref\n%zu\n%%%%EOF\n", index);
}
