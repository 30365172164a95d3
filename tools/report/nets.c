/* The report's pictures of puzzles. */
#include "report/report.h"

#include <stdio.h>
#include <string.h>

#include "common/output.h"

enum {
    THUMBNAIL_WIDTH = 150,
    OPENING_WIDTH = 270
};

static pyr_status add_net(document *page, pyr_handle *handle, const pyr_picture *picture,
                          const picture_file *file, pyr_error *error) {
    const char *svg = NULL;
    PYR_TRY(pyr_handle_draw(&svg, handle, picture, 1, PYR_SVG, error));
    return add_picture(page, svg, file, error);
}

/* ---- Pictures that explain a puzzle ---- */

static pyr_status add_captioned(document *page, pyr_handle *handle, const pyr_picture *picture,
                                const char *kind, pyr_error *error) {
    const picture_file file = {.owner = pyr_handle_puzzle(handle).rules.puzzle,
                               .kind = kind,
                               .description = picture->caption,
                               .width = handle == page->pyramid ? OPENING_WIDTH : 0};
    return add_net(page, handle, picture, &file, error);
}

pyr_status add_pyramid_pictures(document *page, pyr_error *error) {
    const cli_triangle_list turn =
        cli_list_triangles(pyr_handle_move(page->pyramid, 0).permutation);
    const pyr_picture solved = {
        .permutation = "()", .caption = "solved, and about to turn", .arrow = "x"};
    const pyr_picture turned = {.permutation = turn.text, .caption = "after the turn x"};
    const pyr_picture repainted = {
        .permutation = "(1,10)", .marked = "(1,10)", .caption = "or after the re-paint (1,10)"};
    add_markup(page, "<div class=\"pictures opening\">\n", "");
    PYR_TRY(add_captioned(page, page->pyramid, &solved, "solved", error));
    PYR_TRY(add_captioned(page, page->pyramid, &turned, "turn", error));
    PYR_TRY(add_captioned(page, page->pyramid, &repainted, "repaint", error));
    end_pictures(page);
    return PYR_OK;
}

pyr_status add_quadrant_pictures(document *page, pyr_error *error) {
    pyr_picture turned = {.caption = "after the move a"};
    PYR_TRY(pyr_handle_set_rules(page->handle, &(pyr_rules){.puzzle = "quadrants"}, NULL, error));
    begin_pictures(page);
    PYR_TRY(
        add_captioned(page, page->handle, &(pyr_picture){.caption = "solved"}, "solved", error));
    PYR_TRY(pyr_handle_apply(&turned.state, page->handle, "solved", "a", error));
    PYR_TRY(add_captioned(page, page->handle, &turned, "turn", error));
    end_pictures(page);
    return PYR_OK;
}

pyr_status add_repaint_picture(document *page, const char *repaint, const char *owner,
                               pyr_error *error) {
    const picture_file file = {.owner = owner,
                               .kind = "repaint",
                               .description = "The solved pyramid after the re-paint",
                               .width = THUMBNAIL_WIDTH};
    return add_net(page, page->pyramid, &(pyr_picture){.permutation = repaint, .marked = repaint},
                   &file, error);
}

/* ---- Stored positions ---- */

/* Nothing here was typed by a user, so what cannot be read is damaged. */
static pyr_status blame_run(pyr_status status, const char *run, pyr_error *error) {
    if (status != PYR_BAD_INPUT)
        return status;
    pyr_error_wrap(error, "a position of run %s is damaged", run);
    return PYR_DAMAGED;
}

/* The page has one drawing of each puzzle, which its script copies and colours. */
static pyr_status provide_net(document *page, const char *puzzle, pyr_error *error) {
    char tag[100];
    PYR_OWNED(pyr_handle) *handle = NULL;
    const char *svg = NULL;
    (void)snprintf(tag, sizeof tag, "<template id=\"net-%.60s\">", puzzle);
    if (strstr(pyr_text_string(&page->nets), tag) != NULL)
        return PYR_OK;
    PYR_TRY(pyr_open(&handle, &(pyr_rules){.puzzle = puzzle}, NULL, error));
    PYR_TRY(pyr_handle_draw(&svg, handle, &(pyr_picture){0}, 1, PYR_SVG, error));
    pyr_text_printf(&page->nets, "%s%s</template>\n", tag, svg);
    return PYR_OK;
}

/* The button has a state, and then each move with the state that it leads to. */
pyr_status add_steps_button(document *page, const char *run, const char *state,
                            const char *solution, pyr_error *error) {
    PYR_OWNED(pyr_trace) *trace = NULL;
    PYR_TRY(pyr_handle_set_rules(page->handle, NULL, run, error));
    const pyr_puzzle_info puzzle = pyr_handle_puzzle(page->handle);
    if (!puzzle.has_picture)
        return PYR_OK;
    PYR_TRY(provide_net(page, puzzle.rules.puzzle, error));
    if (puzzle.rules.from != NULL && *solution != '\0')
        state = puzzle.rules.from;
    PYR_TRY(blame_run(
        pyr_handle_trace(&trace, page->handle, state, solution, PYR_TRACE_SOLUTION, error), run,
        error));
    cli_add_markup(page->out, CLI_HTML, " <button data-net=\"net-%.60s\" data-steps=\"%s",
                   puzzle.rules.puzzle, trace->states[0]);
    for (size_t i = 0; i < trace->length; i++)
        cli_add_markup(page->out, CLI_HTML, "|%s|%s", trace->moves[i], trace->states[i + 1]);
    cli_add_markup(page->out, CLI_HTML, "\">Show</button>");
    return PYR_OK;
}

pyr_status add_position_picture(document *page, const char *run, const char *state,
                                const char *owner, pyr_error *error) {
    const picture_file file = {.owner = owner,
                               .kind = "hardest",
                               .description = "The first of those positions",
                               .is_markdown_only = true};
    PYR_TRY(pyr_handle_set_rules(page->handle, NULL, run, error));
    if (!pyr_handle_puzzle(page->handle).has_picture)
        return PYR_OK;
    PYR_TRY(blame_run(add_net(page, page->handle, &(pyr_picture){.state = state}, &file, error),
                      run, error));
    add_markup(page, "", "\n\n");
    return PYR_OK;
}
