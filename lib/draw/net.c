/* Pictures as SVG or PDF. Several of one puzzle make a sheet, and are laid out in rows. */
#include "draw/picture.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "puzzle/builtin/tetrahedron.h"

/* ---- The canvas ----
 *
 * Lines, shapes and text, written as SVG or as PDF. */

enum {
    TYPE_SIZE = 18,
    PDF_OBJECTS = 5
};

/* Set the first three members. A PDF's text must start empty. */
typedef struct pyr_canvas {
    pyr_text *text;
    bool pdf;
    pyr_spot extent;
    pyr_spot origin;                 /* is added to every spot, and may be moved between drawings */
    size_t offsets[PDF_OBJECTS + 1]; /* of the PDF's objects, by their numbers */
    size_t stream_start;
} pyr_canvas;

static pyr_spot placed(const pyr_canvas *canvas, pyr_spot spot) {
    return (pyr_spot){.x = canvas->origin.x + spot.x, .y = canvas->origin.y + spot.y};
}

/* ---- PDF, which counts upward from the foot of the page ---- */

/* Colours are 0xRRGGBB. */
typedef struct pyr_pen {
    unsigned colour;
    int width;
    bool dashed;
    bool curved; /* after the first spot, each three make a cubic Bezier curve */
    bool filled; /* and closed */
    unsigned fill;
} pyr_pen;

static void begin_object(pyr_canvas *canvas, size_t number) {
    pyr_text_put(canvas->text, number > 1 ? "\nendobj\n" : "%PDF-1.4\n");
    canvas->offsets[number] = canvas->text->bytes.count;
    pyr_text_printf(canvas->text, "%zu 0 obj\n", number);
}

static void begin_pdf(pyr_canvas *canvas) {
    pyr_text *text = canvas->text;
    begin_object(canvas, 1);
    pyr_text_put(text, "<</Type /Catalog /Pages 2 0 R>>");
    begin_object(canvas, 2);
    pyr_text_put(text, "<</Type /Pages /Kids [3 0 R] /Count 1>>");
    begin_object(canvas, 3);
    pyr_text_printf(text,
                    "<</Type /Page /Parent 2 0 R /MediaBox [0 0 %d %d] /Contents 4 0 R /Resources\n"
                    "<</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >>",
                    canvas->extent.x, canvas->extent.y);
    begin_object(canvas, 4);
    pyr_text_put(text, "<</Length 5 0 R>>\nstream\n");
    canvas->stream_start = text->bytes.count;
}

static void end_pdf(pyr_canvas *canvas) {
    pyr_text *text = canvas->text;
    const size_t length = text->bytes.count - canvas->stream_start;
    pyr_text_put(text, "\nendstream");
    begin_object(canvas, 5);
    pyr_text_printf(text, "%zu\nendobj\n", length);
    const size_t index = text->bytes.count;
    pyr_text_put(text, "xref\n0 6\n0000000000 65535 f \n");
    for (size_t number = 1; number <= PDF_OBJECTS; number++)
        pyr_text_printf(text, "%010zu 00000 n \n", canvas->offsets[number]);
    pyr_text_printf(text, "trailer\n<</Size 6 /Root 1 0 R>>\nstartxref\n%zu\n%%%%EOF\n", index);
}

static void set_pdf_colour(pyr_text *text, unsigned colour, const char *command) {
    for (int shift = 16; shift >= 0; shift -= 8)
        pyr_text_printf(text, "0.%03u ", (colour >> shift & 255) * 999 / 255);
    pyr_text_put(text, command);
}

static void write_pdf_path(pyr_canvas *canvas, const pyr_spot *spots, size_t count, pyr_pen pen) {
    pyr_text *text = canvas->text;
    set_pdf_colour(text, pen.fill, "rg ");
    set_pdf_colour(text, pen.colour, "RG ");
    pyr_text_printf(text, "1 j %d w [%s] 0 d ", pen.width, pen.dashed ? "6 4" : "");
    for (size_t i = 0; i < count; i++) {
        const pyr_spot spot = placed(canvas, spots[i]);
        pyr_text_printf(text, "%d %d ", spot.x, canvas->extent.y - spot.y);
        if (i == 0)
            pyr_text_put(text, "m ");
        else if (!pen.curved)
            pyr_text_put(text, "l ");
        else if (i % 3 == 0)
            pyr_text_put(text, "c ");
    }
    pyr_text_put(text, pen.filled ? "b\n" : "S\n");
}

/* In points, and near enough to centre a short line. Helvetica's digits are 5/9 of its size wide.
 */
static int text_width(const char *line) {
    int ninths = 0;
    for (; *line != '\0'; line++) {
        if (*line == 'W')
            ninths += 8;
        else if (*line >= 'A' && *line <= 'Z')
            ninths += 6;
        else
            ninths += strchr(" *fijlrt", *line) != NULL ? 3 : 5;
    }
    return ninths * TYPE_SIZE / 9;
}

static void write_pdf_text(pyr_canvas *canvas, pyr_spot middle, const char *line) {
    pyr_text_printf(canvas->text, "0 g BT /F %d Tf %d %d Td (", TYPE_SIZE,
                    middle.x - text_width(line) / 2, canvas->extent.y - middle.y);
    for (; *line != '\0'; line++)
        pyr_text_printf(canvas->text, "%s%c", strchr("()\\", *line) != NULL ? "\\" : "", *line);
    pyr_text_put(canvas->text, ") Tj ET\n");
}

/* ---- SVG ---- */

static void write_svg_spots(pyr_canvas *canvas, const pyr_spot *spots, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const pyr_spot spot = placed(canvas, spots[i]);
        pyr_text_printf(canvas->text, "%s%d,%d", i > 0 ? " " : "", spot.x, spot.y);
    }
}

static void write_svg_path(pyr_canvas *canvas, const pyr_spot *spots, size_t count, pyr_pen pen) {
    pyr_text *text = canvas->text;
    pyr_text_put(text, "<path d=\"M");
    write_svg_spots(canvas, spots, 1);
    pyr_text_put(text, pen.curved ? " C " : " L ");
    write_svg_spots(canvas, spots + 1, count - 1);
    if (pen.filled)
        pyr_text_printf(text, " Z\" fill=\"#%06x\"", pen.fill);
    else
        pyr_text_put(text, "\" fill=\"none\"");
    pyr_text_printf(text, " stroke=\"#%06x\" stroke-width=\"%d\"%s/>\n", pen.colour, pen.width,
                    pen.dashed ? " stroke-dasharray=\"6 4\"" : "");
}

/* ---- Either ---- */

static void canvas_begin(pyr_canvas *canvas) {
    if (canvas->pdf) {
        begin_pdf(canvas);
        return;
    }
    pyr_text_printf(
        canvas->text,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
        "role=\"img\" font-family=\"sans-serif\" font-size=\"%d\" "
        "text-anchor=\"middle\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        canvas->extent.x, canvas->extent.y, canvas->extent.x, TYPE_SIZE);
}

static void canvas_path(pyr_canvas *canvas, const pyr_spot *spots, size_t count, pyr_pen pen) {
    if (canvas->pdf)
        write_pdf_path(canvas, spots, count, pen);
    else
        write_svg_path(canvas, spots, count, pen);
}

/* With a thin black border. In SVG it is a <polygon>, which nothing else is. */
static void canvas_polygon(pyr_canvas *canvas, const pyr_spot *corners, size_t count,
                           unsigned fill) {
    if (canvas->pdf) {
        write_pdf_path(canvas, corners, count, (pyr_pen){.width = 1, .filled = true, .fill = fill});
        return;
    }
    pyr_text_put(canvas->text, "<polygon points=\"");
    write_svg_spots(canvas, corners, count);
    pyr_text_printf(canvas->text, "\" fill=\"#%06x\" stroke=\"#000\"/>", fill);
}

/* One line of ASCII, centred on the spot. */
static void canvas_text(pyr_canvas *canvas, pyr_spot centre, const char *line) {
    pyr_spot baseline = placed(canvas, centre);
    baseline.y += TYPE_SIZE / 3;
    if (canvas->pdf) {
        write_pdf_text(canvas, baseline, line);
        return;
    }
    pyr_text_printf(canvas->text, "<text x=\"%d\" y=\"%d\">", baseline.x, baseline.y);
    pyr_text_markup(canvas->text, line, false);
    pyr_text_put(canvas->text, "</text>\n");
}

/* ---- The shapes of stickers ---- */

/* In points. A triangle spans two columns, and overlaps its neighbours by one. */
enum {
    HALF_BASE = 30,
    SIDE = 52,
    MARGIN = 2,
    SWATCH = 20,
    KEY_ROW = 26,
    CAPTION_ROW = 30,
    GUTTER = 24, /* between the pictures of a sheet */
    SHEET_COLUMNS = 4,

    MOST_ARROWS = 3,   /* more would be a tangle */
    LABEL_RADIUS = 11, /* which an arrow keeps clear of */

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

static outline outline_of(const pyr_puzzle *puzzle, size_t sticker) {
    const pyr_place place = puzzle->places[sticker];
    const int x = MARGIN + place.column * (puzzle->triangular ? HALF_BASE : SIDE);
    const int y = MARGIN + place.row * SIDE;
    if (!puzzle->triangular)
        return (outline){.corners = {{x, y}, {x + SIDE, y}, {x + SIDE, y + SIDE}, {x, y + SIDE}},
                         .count = 4,
                         .centre = {.x = x + SIDE / 2, .y = y + SIDE / 2}};
    const bool points_down = pyr_points_down(place);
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

static void draw_folds(pyr_canvas *canvas, const pyr_puzzle *puzzle) {
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const outline one = outline_of(puzzle, sticker);
        for (size_t earlier = 0; earlier < sticker; earlier++) {
            const outline other = outline_of(puzzle, earlier);
            pyr_spot ends[2];
            if (pyr_face_of(puzzle, sticker) == pyr_face_of(puzzle, earlier) ||
                !find_common_side(ends, &one, &other))
                continue;
            canvas_path(canvas, ends, 2, (pyr_pen){.colour = WHITE, .width = 5});
            canvas_path(canvas, ends, 2, (pyr_pen){.width = 3, .dashed = true});
        }
    }
}

static pyr_spot centre_of_face(const pyr_puzzle *puzzle, size_t face) {
    pyr_spot sum = {.x = 0, .y = 0};
    int count = 0;
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++) {
        const pyr_spot centre = outline_of(puzzle, sticker).centre;
        if (pyr_face_of(puzzle, sticker) == face) {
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
static void draw_turn(pyr_canvas *canvas, pyr_spot centre, int sense) {
    const size_t count = CIRCLE_SPOTS - 3;
    pyr_spot arc[CIRCLE_SPOTS];
    make_circle(arc, centre, ARROW_RADIUS, ARROW_HANDLE, sense);
    const pyr_spot end = arc[count - 1];
    const pyr_spot head[] = {{end.x - ARROW_HEAD, end.y - 2},
                             {end.x + ARROW_HEAD, end.y - 2},
                             {end.x - sense, end.y + 2 * ARROW_HEAD}};
    canvas_path(canvas, arc, count, (pyr_pen){.width = 4, .curved = true});
    canvas_path(canvas, head, PYR_COUNT(head), (pyr_pen){.width = 1, .filled = true});
}

static void name_faces(pyr_canvas *canvas, const pyr_figure *picture) {
    for (size_t face = 0; face < PYR_FACES; face++) {
        const pyr_spot centre = centre_of_face(picture->puzzle, face);
        const char name[] = {pyr_face_letter(picture->puzzle, face), '\0'};
        pyr_spot badge[CIRCLE_SPOTS];
        make_circle(badge, centre, BADGE_RADIUS, BADGE_HANDLE, 1);
        canvas_path(canvas, badge, CIRCLE_SPOTS,
                    (pyr_pen){.width = 1, .curved = true, .filled = true, .fill = WHITE});
        canvas_text(canvas, centre, name);
        if (toupper((unsigned char)picture->turn) == *name)
            draw_turn(canvas, centre, picture->turn == *name ? -1 : 1);
    }
}

/* In the empty corner at the lower right. */
static void draw_key(pyr_canvas *canvas, const pyr_puzzle *puzzle) {
    const pyr_spot corner = extent_of(puzzle);
    const int left = corner.x - 4 * SWATCH;
    for (size_t colour = 0; colour < puzzle->colours; colour++) {
        const int top = corner.y - (int)(puzzle->colours - colour) * KEY_ROW;
        const pyr_spot swatch[] = {
            {left, top}, {left + SWATCH, top}, {left + SWATCH, top + SWATCH}, {left, top + SWATCH}};
        canvas_path(canvas, swatch, PYR_COUNT(swatch),
                    (pyr_pen){.width = 1, .filled = true, .fill = pyr_palette(colour)});
        canvas_text(canvas, (pyr_spot){.x = left + 7 * SWATCH / 4, .y = top + SWATCH / 2},
                    puzzle->colour_names[colour]);
    }
}

/* The spot that lies so far along the way from one spot to another, and so far to the side. */
static pyr_spot along(pyr_spot from, pyr_spot to, double forward, double sideways) {
    const double x = to.x - from.x;
    const double y = to.y - from.y;
    const double length = sqrt(x * x + y * y);
    return (pyr_spot){.x = from.x + (int)lround((x * forward - y * sideways) / length),
                      .y = from.y + (int)lround((y * forward + x * sideways) / length)};
}

static void draw_arrow(pyr_canvas *canvas, pyr_spot from, pyr_spot to) {
    const double neck = LABEL_RADIUS + ARROW_HEAD;
    if (abs(to.x - from.x) + abs(to.y - from.y) < SIDE)
        return; /* there is no room between neighbours */
    const pyr_spot shaft[] = {along(from, to, neck, 0), along(to, from, neck, 0)};
    const pyr_spot head[] = {along(to, from, LABEL_RADIUS, 0), along(to, from, neck + 1, 5),
                             along(to, from, neck + 1, -5)};
    canvas_path(canvas, shaft, PYR_COUNT(shaft), (pyr_pen){.width = 3});
    canvas_path(canvas, head, PYR_COUNT(head), (pyr_pen){.width = 1, .filled = true});
}

/* If only a few stickers have moved, an arrow leads to each from where it was. */
static void draw_arrows(pyr_canvas *canvas, const pyr_figure *picture) {
    const pyr_puzzle *puzzle = picture->puzzle;
    size_t moved = 0;
    for (size_t sticker = 0; sticker < puzzle->stickers; sticker++)
        moved += picture->numbers[sticker] != sticker;
    for (size_t sticker = 0; sticker < puzzle->stickers && moved <= MOST_ARROWS; sticker++)
        if (picture->numbers[sticker] != sticker)
            draw_arrow(canvas, outline_of(puzzle, picture->numbers[sticker]).centre,
                       outline_of(puzzle, sticker).centre);
}

/* ---- Whole pictures ---- */

/* One part of the colour to three of white. */
static unsigned pale(unsigned colour) {
    return (colour >> 2 & 0x3f3f3f) + 0xc0c0c0;
}

static void draw_stickers(pyr_canvas *canvas, const pyr_figure *picture) {
    for (size_t sticker = 0; sticker < picture->puzzle->stickers; sticker++) {
        const outline shape = outline_of(picture->puzzle, sticker);
        const unsigned fill = pyr_figure_fill(picture, sticker);
        const bool stands_out = picture->marked == NULL || picture->marked[sticker];
        canvas_polygon(canvas, shape.corners, shape.count, stands_out ? fill : pale(fill));
        if (stands_out)
            canvas_text(canvas, shape.centre, pyr_figure_label(picture, sticker).text);
    }
}

static void draw_picture(pyr_canvas *canvas, const pyr_figure *picture) {
    const pyr_puzzle *puzzle = picture->puzzle;
    const pyr_spot extent = extent_of(puzzle);
    draw_stickers(canvas, picture);
    if (puzzle->triangular) {
        draw_folds(canvas, puzzle);
        if (picture->numbers != NULL)
            draw_arrows(canvas, picture);
        name_faces(canvas, picture);
    }
    if (picture->key)
        draw_key(canvas, puzzle);
    if (picture->caption != NULL)
        canvas_text(canvas, (pyr_spot){.x = extent.x / 2, .y = extent.y + CAPTION_ROW / 2},
                    picture->caption);
}

/* The room that each picture of a sheet takes, even if its caption is set in a wide font. */
static pyr_spot frame_of(const pyr_figure *pictures, size_t count) {
    const pyr_spot drawing = extent_of(pictures->puzzle);
    pyr_spot frame = drawing;
    for (size_t i = 0; i < count; i++) {
        if (pictures[i].caption == NULL)
            continue;
        frame.x = PYR_MAX(frame.x, text_width(pictures[i].caption) * 5 / 4);
        frame.y = drawing.y + CAPTION_ROW;
    }
    return frame;
}

void pyr_draw_sheet(pyr_text *text, const pyr_figure *pictures, size_t count, bool pdf) {
    const pyr_spot frame = frame_of(pictures, count);
    const pyr_spot pitch = {.x = frame.x + GUTTER, .y = frame.y + GUTTER};
    size_t columns = PYR_MIN(count, SHEET_COLUMNS);
    while (2 * columns * columns < count)
        columns++;
    pyr_canvas canvas = {.text = text,
                         .pdf = pdf,
                         .extent = {.x = (int)columns * pitch.x - GUTTER,
                                    .y = (int)pyr_divide_up(count, columns) * pitch.y - GUTTER}};
    const int indent = (frame.x - extent_of(pictures->puzzle).x) / 2;
    canvas_begin(&canvas);
    for (size_t i = 0; i < count; i++) {
        canvas.origin = (pyr_spot){.x = (int)(i % columns) * pitch.x + indent,
                                   .y = (int)(i / columns) * pitch.y};
        draw_picture(&canvas, &pictures[i]);
    }
    if (canvas.pdf)
        end_pdf(&canvas);
    else
        pyr_text_put(canvas.text, "</svg>\n");
}
