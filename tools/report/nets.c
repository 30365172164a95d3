#include "report/nets.h"

#include <stdio.h>

#include "draw/net.h"
#include "puzzle/builtin/repaint.h"
#include "puzzle/colouring.h"
#include "store/run.h"

enum {
    THUMBNAIL_WIDTH = 150,
    OPENING_WIDTH = 270,
    QUADRANT_TILES = 9
};

static pyr_status add_net(document *page, const pyr_picture *picture, const picture_file *file,
                          pyr_error *error) {
    pyr_draw_svg(&page->picture, picture, 1);
    return add_picture(page, file, error);
}

/* ---- Pictures that explain a puzzle ---- */

static pyr_status add_captioned(document *page, const pyr_picture *picture, const char *kind,
                                pyr_error *error) {
    const picture_file file = {.owner = picture->puzzle->triangular ? "pyramid" : "quadrants",
                               .kind = kind,
                               .description = picture->caption,
                               .width = picture->puzzle->triangular ? OPENING_WIDTH : 0};
    return add_net(page, picture, &file, error);
}

pyr_status add_pyramid_pictures(document *page, pyr_error *error) {
    const pyr_puzzle *pyramid = page->pyramid;
    pyr_point perm[PYR_TRIANGLES];
    pyr_repaint_picture shown;
    add_markup(page, "<div class=\"pictures opening\">\n", "");

    pyr_perm_identity(perm, PYR_TRIANGLES);
    pyr_repaint_picture_init(&shown, pyramid, perm);
    shown.picture.caption = "solved, and about to turn";
    shown.picture.turn = 'x';
    PYR_TRY(add_captioned(page, &shown.picture, "solved", error));

    pyr_repaint_picture_init(&shown, pyramid, pyr_puzzle_move(pyramid, 0)->perm);
    shown.picture.caption = "after the turn x";
    shown.picture.marked = NULL;
    PYR_TRY(add_captioned(page, &shown.picture, "turn", error));

    PYR_TRY(pyr_repaint_parse(perm, "(1,10)", error));
    pyr_repaint_picture_init(&shown, pyramid, perm);
    shown.picture.caption = "or after the re-paint (1,10)";
    PYR_TRY(add_captioned(page, &shown.picture, "repaint", error));
    end_pictures(page);
    return PYR_OK;
}

pyr_status add_quadrant_pictures(document *page, pyr_error *error) {
    pyr_problem *problem = NULL;
    pyr_colour turned[QUADRANT_TILES];
    PYR_TRY(pyr_problem_open(&problem, &(pyr_rules){.puzzle = "quadrants"}, error));
    const pyr_puzzle *board = &problem->puzzle;
    const pyr_picture before = {.puzzle = board, .colouring = board->solved, .caption = "solved"};
    const pyr_picture after = {.puzzle = board, .colouring = turned, .caption = "after the move a"};
    pyr_pull(turned, board->solved, pyr_puzzle_move(board, 0)->perm, QUADRANT_TILES);
    begin_pictures(page);
    pyr_status status = add_captioned(page, &before, "solved", error);
    if (status == PYR_OK)
        status = add_captioned(page, &after, "turn", error);
    end_pictures(page);
    pyr_problem_close(problem);
    return status;
}

pyr_status add_repaint_picture(document *page, const pyr_point *repaint, const char *owner,
                               pyr_error *error) {
    const picture_file file = {.owner = owner,
                               .kind = "repaint",
                               .description = "The solved pyramid after the re-paint",
                               .width = THUMBNAIL_WIDTH};
    pyr_repaint_picture shown;
    pyr_repaint_picture_init(&shown, page->pyramid, repaint);
    return add_net(page, &shown.picture, &file, error);
}

/* ---- Stored positions ---- */

typedef struct position {
    pyr_run run;
    pyr_problem *problem;
    pyr_colour colouring[PYR_MAX_POINTS];
    pyr_list path;
} position;

/* The colouring is read only if it can be drawn. Clear the position even if this fails. */
static pyr_status read_position(position *self, pyr_store *store, const char *run,
                                const char *state, pyr_error *error) {
    *self = (position){.path = pyr_list_of(sizeof(pyr_step))};
    PYR_TRY(pyr_run_named(&self->run, store, run, error));
    PYR_TRY(pyr_run_restore(&self->problem, &self->run, NULL, error));
    if (self->problem->puzzle.places == NULL)
        return PYR_OK;
    return pyr_parse_stored_state(self->colouring, state, self->problem, store, error);
}

static void clear_position(position *self) {
    pyr_list_clear(&self->path);
    pyr_problem_close(self->problem);
    pyr_run_clear(&self->run);
}

/* The page has one drawing of each puzzle, which its script copies and colours. */
static void provide_net(document *page, const pyr_puzzle *puzzle) {
    char tag[100];
    (void)snprintf(tag, sizeof tag, "<template id=\"net-%.60s\">", puzzle->name);
    if (strstr(pyr_text_string(&page->nets), tag) != NULL)
        return;
    pyr_text_put(&page->nets, tag);
    pyr_draw_svg(&page->nets, &(pyr_picture){.puzzle = puzzle, .colouring = puzzle->solved}, 1);
    pyr_text_put(&page->nets, "</template>\n");
}

/* A state, and then each move with the state that it leads to. The path leads from the position to
 * the target, so that of a forward run is shown from its end. */
static void write_steps(pyr_text *text, const position *self) {
    const pyr_problem *problem = self->problem;
    const pyr_step *path = self->path.items;
    const size_t length = self->path.count;
    for (size_t played = 0; played <= length; played++) {
        const size_t followed = problem->forward ? length - played : played;
        pyr_colour state[PYR_MAX_POINTS];
        if (played > 0) {
            const pyr_step step = path[problem->forward ? followed : followed - 1];
            pyr_text_printf(text, "|%s|", problem->moves[step].name);
        }
        pyr_problem_follow(state, problem, self->colouring, path, followed);
        pyr_colouring_write(text, &problem->puzzle, state);
    }
}

static pyr_status write_button(document *page, position *self, const char *solution,
                               pyr_error *error) {
    const pyr_puzzle *puzzle = pyr_as_defined(&self->problem->puzzle);
    pyr_text *html = &page->out->html;
    PYR_TRY(pyr_problem_read_path(&self->path, self->problem, solution, error));
    provide_net(page, puzzle);
    pyr_text_printf(html, " <button data-net=\"net-%.60s\" data-steps=\"", puzzle->name);
    write_steps(html, self);
    pyr_text_put(html, "\">Show</button>");
    return PYR_OK;
}

pyr_status add_steps_button(document *page, const char *run, const char *state,
                            const char *solution, pyr_error *error) {
    position self;
    pyr_status status = read_position(&self, page->store, run, state, error);
    if (status == PYR_OK && self.problem->puzzle.places != NULL)
        status = write_button(page, &self, solution, error);
    clear_position(&self);
    return status;
}

pyr_status add_position_picture(document *page, const char *run, const char *state,
                                const char *owner, pyr_error *error) {
    const picture_file file = {.owner = owner,
                               .kind = "hardest",
                               .description = "The first of those positions",
                               .is_markdown_only = true};
    position self;
    pyr_status status = read_position(&self, page->store, run, state, error);
    if (status == PYR_OK && self.problem->puzzle.places != NULL) {
        const pyr_picture picture = {.puzzle = &self.problem->puzzle, .colouring = self.colouring};
        status = add_net(page, &picture, &file, error);
        add_markup(page, "", "\n\n");
    }
    clear_position(&self);
    return status;
}
