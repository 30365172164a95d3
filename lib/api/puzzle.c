/* What a handle says of its puzzle, and the pyramid's own words. */
#include <stdio.h>

#include "algebra/notation.h"
#include "api/handle.h"
#include "puzzle/builtin/tetrahedron.h"
#include "puzzle/colouring.h"
#include "puzzle/formats/formats.h"

pyr_puzzle_info pyr_handle_puzzle(const pyr_handle *handle) {
    const pyr_description *description = &handle->description;
    const pyr_problem *problem = handle->problem;
    PYR_INTEGER(class_size);
    pyr_class_size(class_size, &problem->action);
    return (pyr_puzzle_info){.name = description->name,
                             .rules = description->rules,
                             .repaint_name = description->repaint_name,
                             .repaint_cycles = description->repaint_cycles,
                             .stickers = problem->stickers,
                             .solved = problem->puzzle.solved,
                             .moves = problem->move_count,
                             .class_size = mpz_get_ui(class_size),
                             .has_picture = problem->puzzle.places != NULL,
                             .has_letters = problem->puzzle.letters};
}

pyr_move_info pyr_handle_move(const pyr_handle *handle, size_t number) {
    const pyr_problem *problem = handle->problem;
    const pyr_move *move = &problem->moves[number];
    return (pyr_move_info){.name = move->name,
                           .permutation = problem->forward ? move->away : move->toward,
                           .base = move->base,
                           .base_name = pyr_puzzle_move(&problem->puzzle, move->base)->name,
                           .power = move->power};
}

void pyr_handle_orbits(uint16_t *least, const pyr_handle *handle) {
    pyr_action_orbits(least, &handle->problem->action);
}

/* ---- Exports ---- */

/* The stickers of each colour at depth 0, which in a forward run is not the solved colouring. */
static void write_colouring(pyr_text *text, const pyr_problem *problem) {
    if (!problem->forward) {
        pyr_text_put(text, "ip");
        return;
    }
    pyr_text_printf(text, "List([0..%zu], c -> Positions([", problem->puzzle.colours - 1);
    for (size_t sticker = 0; sticker < problem->stickers; sticker++)
        pyr_text_number(text, sticker > 0 ? "," : "", problem->action.colouring[sticker]);
    pyr_text_put(text, "], c))");
}

static void end_check(pyr_text *text, const mpz_t count, const char *name) {
    pyr_text_put(text, " <> ");
    pyr_text_integer(text, count);
    pyr_text_printf(text, " then\n    Error(\"GAP disagrees about %s\");\n", name);
}

/* These statements follow an export, whose group is G and whose `ip` lists the stickers of each
 * colour. Each count is the index of a stabiliser: of every colour, or of the division into
 * colours. They assign nothing and print nothing to standard output, so a script may go on after
 * them. */
static void write_gap_checks(pyr_text *text, const pyr_analysis *analysis) {
    const pyr_problem *problem = analysis->problem;
    const pyr_counts *counts = &analysis->orbit.counts;
    pyr_text_put(text, "# These are pyramid's counts, which GAP works out again.\nif Size(G)");
    end_check(text, counts->order, "the order");

    pyr_text_put(text, "elif Index(G, Stabilizer(G, ");
    write_colouring(text, problem);
    pyr_text_put(text, ", OnTuplesSets))");
    end_check(text, counts->reachable, "the reachable colourings");

    if (problem->action.renaming) {
        pyr_text_put(text, "elif Index(G, Stabilizer(G, Set(ip), OnSetsDisjointSets))");
        end_check(text, counts->classes, "the classes, whose colours may be renamed");
    }
    pyr_text_put(text, "else\n    PrintTo(\"*errout*\", \"GAP confirms the counts.\\n\");\nfi;\n");
}

pyr_status pyr_handle_export(pyr_export **exported, pyr_handle *handle, const char *format,
                             pyr_error *error) {
    pyr_export made = {0};
    PYR_SCOPED(pyr_text) losses = {0};
    PYR_SCOPED(pyr_pool) pool = {0};
    pyr_text *text = pyr_handle_fresh_text(handle);
    error = PYR_OR_IGNORED(error);
    *exported = NULL;
    PYR_TRY(pyr_format_write(text, &losses, format, handle->problem, error));
    if (strcmp(format, "gap") == 0) {
        PYR_TRY(pyr_analyse_group(&handle->analysis, error));
        if (handle->analysis.counted)
            write_gap_checks(text, &handle->analysis);
        else
            pyr_text_put(&losses, "the group is too large to count, so there are no checks\n");
    }
    PYR_TRY(pyr_text_keep(&made.text, &pool, text, error));
    PYR_TRY(pyr_text_keep(&made.losses, &pool, &losses, error));
    return pyr_hand_over(exported, &made, sizeof made, &pool, error);
}

/* ---- The pyramid ---- */

/* Moves a short text into an array. */
static pyr_status copy_out(char *array, size_t size, pyr_text *text, pyr_error *error) {
    const pyr_status status = pyr_text_check(text, error);
    (void)snprintf(array, size, "%s", pyr_text_string(text));
    pyr_text_clear(text);
    return status;
}

pyr_status pyr_repaint_read(pyr_repaint *repaint, const char *text, pyr_error *error) {
    PYR_SCOPED(pyr_puzzle) pyramid = {0};
    error = PYR_OR_IGNORED(error);
    PYR_TRY(pyr_repaint_in_cell(repaint->permutation, text, error));
    const pyr_point *perm = repaint->permutation;
    bool moved[PYR_TRIANGLES];
    pyr_text written = {0};
    repaint->order = pyr_perm_small_order(perm, PYR_TRIANGLES);
    repaint->is_odd = pyr_perm_is_odd(perm, PYR_TRIANGLES);
    pyr_perm_write_cycles(&written, perm, PYR_TRIANGLES);
    PYR_TRY(copy_out(repaint->cycles, sizeof repaint->cycles, &written, error));

    PYR_TRY(pyr_tetrahedron_init(&pyramid, perm, error));
    for (size_t triangle = 0; triangle < PYR_TRIANGLES; triangle++)
        moved[triangle] = perm[triangle] != triangle;
    pyr_puzzle_write_pieces(&written, &pyramid, moved);
    return copy_out(repaint->moved, sizeof repaint->moved, &written, error);
}

pyr_status pyr_contest_instance_read(pyr_contest_instance *instance, const char *text,
                                     const char *file, pyr_error *error) {
    PYR_SCOPED(pyr_puzzle) pyramid = {0};
    pyr_cursor cursor = pyr_cursor_on(file, text);
    error = PYR_OR_IGNORED(error);
    bool has_repaint = false;
    PYR_TRY(pyr_catalogue_puzzle(&pyramid, &(pyr_rules){0}, NULL, error));
    pyramid.renamed_states = true;
    PYR_TRY(pyr_contest_read(instance->colours, instance->repaint, &has_repaint, &cursor, &pyramid,
                             error));
    if (!has_repaint)
        return PYR_REJECT(&cursor, cursor.at, error, "the re-paint must follow the colours");
    if (pyr_cursor_peek(&cursor) != '\0')
        return PYR_REJECT(&cursor, cursor.at, error, "a test is one instance, but there is more");
    return PYR_OK;
}
