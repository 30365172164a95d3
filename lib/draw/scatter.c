#include "draw/scatter.h"

#include "draw/axes.h"
#include "draw/picture.h"

enum {
    BOTTOM = 350,
    MOST_SIZE_TICKS = 8,
    MOST_DEPTH_TICKS = 12,

    RADIUS = 4,
    ARROW = 13, /* from the middle of a mark to its tip */
    GAP = 7,    /* from there to a label */
    LETTER_WIDTH = 6,
    LINE_HEIGHT = 12
};

typedef struct box {
    int left, top, right, bottom;
} box;

/* Each mark takes a box, and each label another. */
typedef struct layout {
    box taken[2 * PYR_MAX_MARKS];
    size_t count;
} layout;

static pyr_axes axes_for(pyr_text *text, const pyr_mark *marks, size_t count) {
    pyr_mark least = *marks;
    pyr_mark most = *marks;
    for (const pyr_mark *mark = marks; mark < marks + count; mark++) {
        least.classes = PYR_MIN(least.classes, mark->classes);
        least.depth = PYR_MIN(least.depth, mark->depth);
        most.classes = PYR_MAX(most.classes, mark->classes);
        most.depth = PYR_MAX(most.depth, mark->depth);
    }
    return (pyr_axes){
        .text = text,
        .title = "Greatest depth, in moves",
        .across = "size, in classes of colourings",
        .x = pyr_scale_for(least.classes / 2, most.classes * 2, true, MOST_SIZE_TICKS),
        .y = pyr_scale_for(PYR_MAX(least.depth - 1, 0), most.depth + 1, false, MOST_DEPTH_TICKS),
        .bottom = BOTTOM,
        .legend_rows = 2};
}

static void draw_mark(pyr_text *text, pyr_spot spot, bool is_bound) {
    const unsigned ink = pyr_palette(is_bound ? 5 : 6);
    if (is_bound)
        pyr_text_printf(text, "<path stroke=\"#%06x\" fill=\"#%06x\" d=\"M%d %dv-%dl2 4h-4l2-4\"/>",
                        ink, ink, spot.x, spot.y, ARROW);
    pyr_text_printf(text,
                    "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" stroke=\"#%06x\" stroke-width=\"1.5\" "
                    "fill=\"#%06x\"/>\n",
                    spot.x, spot.y, RADIUS, ink, is_bound ? 0xffffff : ink);
}

static bool has_room(const layout *self, box wanted) {
    if (wanted.left < PYR_CHART_LEFT || wanted.right > PYR_CHART_WIDTH)
        return false;
    for (const box *other = self->taken; other < self->taken + self->count; other++)
        if (wanted.left < other->right && other->left < wanted.right &&
            wanted.top < other->bottom && other->top < wanted.bottom)
            return false;
    return true;
}

/* It goes to the right of the mark, to its left, under it or over it. */
static void draw_label(pyr_text *text, layout *self, pyr_spot spot, const char *label) {
    const int width = LETTER_WIDTH * (int)PYR_MIN(strlen(label), PYR_CHART_WIDTH);
    const pyr_spot corners[] = {{spot.x + GAP, spot.y - LINE_HEIGHT / 2},
                                {spot.x - GAP - width, spot.y - LINE_HEIGHT / 2},
                                {spot.x - width / 2, spot.y + RADIUS + 1},
                                {spot.x - width / 2, spot.y - ARROW - LINE_HEIGHT}};
    for (const pyr_spot *corner = corners; corner < corners + PYR_COUNT(corners); corner++) {
        const box wanted = {corner->x, corner->y, corner->x + width, corner->y + LINE_HEIGHT};
        if (!has_room(self, wanted))
            continue;
        self->taken[self->count++] = wanted;
        pyr_text_printf(text, "<text x=\"%d\" y=\"%d\" font-size=\"11\" text-anchor=\"middle\">",
                        wanted.left + width / 2, wanted.bottom - 2);
        pyr_text_markup(text, label, false);
        pyr_text_put(text, "</text>\n");
        return;
    }
}

void pyr_draw_scatter(pyr_text *text, const pyr_mark *marks, size_t count) {
    const pyr_axes axes = axes_for(text, marks, count);
    layout room = {.count = 0};
    pyr_axes_begin(&axes);
    for (const pyr_mark *mark = marks; mark < marks + count; mark++) {
        const pyr_spot spot = pyr_axes_spot(&axes, mark->classes, mark->depth);
        draw_mark(text, spot, mark->is_bound);
        room.taken[room.count++] = (box){.left = spot.x - RADIUS,
                                         .top = spot.y - (mark->is_bound ? ARROW : RADIUS),
                                         .right = spot.x + RADIUS,
                                         .bottom = spot.y + RADIUS};
    }
    for (const pyr_mark *mark = marks; mark < marks + count; mark++)
        draw_label(text, &room, pyr_axes_spot(&axes, mark->classes, mark->depth), mark->label);
    draw_mark(text, pyr_axes_legend(&axes, 0, "exact: every position has been visited"), false);
    draw_mark(text, pyr_axes_legend(&axes, 1, "only a lower bound: it may be greater"), true);
    pyr_axes_end(&axes);
}
