#include "draw/canvas.h"

#include <string.h>

static pyr_spot placed(const pyr_canvas *canvas, pyr_spot spot) {
    return (pyr_spot){.x = canvas->origin.x + spot.x, .y = canvas->origin.y + spot.y};
}

/* ---- PDF, which counts upward from the foot of the page ---- */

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
    for (size_t number = 1; number <= PYR_PDF_OBJECTS; number++)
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

/* Helvetica's digits are 5/9 of its size wide. */
int pyr_text_width(const char *line) {
    int ninths = 0;
    for (; *line != '\0'; line++) {
        if (*line == 'W')
            ninths += 8;
        else if (*line >= 'A' && *line <= 'Z')
            ninths += 6;
        else
            ninths += strchr(" *fijlrt", *line) != NULL ? 3 : 5;
    }
    return ninths * PYR_TYPE_SIZE / 9;
}

static void write_pdf_text(pyr_canvas *canvas, pyr_spot middle, const char *line) {
    pyr_text_printf(canvas->text, "0 g BT /F %d Tf %d %d Td (", PYR_TYPE_SIZE,
                    middle.x - pyr_text_width(line) / 2, canvas->extent.y - middle.y);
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

void pyr_canvas_begin(pyr_canvas *canvas) {
    if (canvas->pdf) {
        begin_pdf(canvas);
        return;
    }
    pyr_text_printf(
        canvas->text,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\" "
        "role=\"img\" font-family=\"sans-serif\" font-size=\"%d\" "
        "text-anchor=\"middle\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
        canvas->extent.x, canvas->extent.y, canvas->extent.x, PYR_TYPE_SIZE);
}

void pyr_canvas_end(pyr_canvas *canvas) {
    if (canvas->pdf)
        end_pdf(canvas);
    else
        pyr_text_put(canvas->text, "</svg>\n");
}

void pyr_canvas_path(pyr_canvas *canvas, const pyr_spot *spots, size_t count, pyr_pen pen) {
    if (canvas->pdf)
        write_pdf_path(canvas, spots, count, pen);
    else
        write_svg_path(canvas, spots, count, pen);
}

void pyr_canvas_polygon(pyr_canvas *canvas, const pyr_spot *corners, size_t count, unsigned fill) {
    if (canvas->pdf) {
        write_pdf_path(canvas, corners, count, (pyr_pen){.width = 1, .filled = true, .fill = fill});
        return;
    }
    pyr_text_put(canvas->text, "<polygon points=\"");
    write_svg_spots(canvas, corners, count);
    pyr_text_printf(canvas->text, "\" fill=\"#%06x\" stroke=\"#000\"/>", fill);
}

void pyr_canvas_text(pyr_canvas *canvas, pyr_spot centre, const char *line) {
    pyr_spot baseline = placed(canvas, centre);
    baseline.y += PYR_TYPE_SIZE / 3;
    if (canvas->pdf) {
        write_pdf_text(canvas, baseline, line);
        return;
    }
    pyr_text_printf(canvas->text, "<text x=\"%d\" y=\"%d\">", baseline.x, baseline.y);
    pyr_text_markup(canvas->text, line, false);
    pyr_text_put(canvas->text, "</text>\n");
}
