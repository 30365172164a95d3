/* libFuzzer's way in to every parser. The first byte chooses one, and the rest is its input. */
#include <stdlib.h>

#include "puzzle/builtin/tetrahedron.h"
#include "puzzle/catalogue/catalogue.h"
#include "puzzle/catalogue/restore.h"
#include "puzzle/colouring.h"
#include "puzzle/formats/formats.h"
#include "puzzle/formats/sheet.h"
#include "puzzle/sequence.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Whatever is read must be written as something that reads again, or else be refused. */
static void write_and_read_back(const pyr_problem *problem, const char *format) {
    pyr_text text = {0};
    pyr_text losses = {0};
    pyr_puzzle copy = {0};
    pyr_error error;
    const pyr_status written = pyr_format_write(&text, &losses, format, problem, &error);
    const pyr_cursor cursor = pyr_cursor_on("copy", pyr_text_string(&text));
    if (written != PYR_BAD_INPUT &&
        (written != PYR_OK ||
         pyr_format_read(&copy, "copy", NULL, cursor, NULL, &error) != PYR_OK ||
         copy.stickers != problem->stickers))
        abort();
    pyr_puzzle_clear(&copy);
    pyr_text_clear(&losses);
    pyr_text_clear(&text);
}

/* So must the name of each move. */
static void read_names_back(const pyr_problem *problem) {
    for (const pyr_move *move = problem->moves; move < problem->moves + problem->move_count;
         move++) {
        pyr_point perm[PYR_MAX_POINTS];
        pyr_error error;
        pyr_perm_identity(perm, problem->stickers);
        if (pyr_sequence_play(perm, move->name, &problem->puzzle, NULL, &error) != PYR_OK ||
            !pyr_equal(perm, move->toward, problem->stickers))
            abort();
    }
}

/* The lines are the sets to omit, the solved state, the moves, and a position. Rules that open must
 * open again in the spelling that a run stores. */
static void read_rules(char *text) {
    char *rest = NULL;
    pyr_rules rules = {.puzzle = "3x3x3", .goal = "rotations"};
    rules.omit = strtok_r(text, "\n", &rest);
    rules.solved = strtok_r(NULL, "\n", &rest);
    rules.moves = strtok_r(NULL, "\n", &rest);
    const char *state = strtok_r(NULL, "\n", &rest);
    pyr_problem *problem = NULL;
    pyr_error error;
    if (pyr_rules_name_a_file(&rules) ||
        pyr_catalogue_problem(&problem, &rules, NULL, &error) != PYR_OK)
        return;
    pyr_colour colouring[PYR_MAX_POINTS];
    pyr_description description;
    pyr_problem *again = NULL;
    if (state != NULL)
        (void)pyr_colouring_parse(colouring, state, &problem->puzzle, &error);
    read_names_back(problem);
    if (pyr_description_init(&description, problem, &error) != PYR_OK ||
        pyr_problem_restore(
            &again,
            &(pyr_stored_problem){.rules = description.rules, .definition = description.definition},
            NULL, &error) != PYR_OK)
        abort();
    pyr_description_clear(&description);
    pyr_problem_close(again);
    pyr_problem_close(problem);
}

static void read_puzzle(const char *text) {
    static const char *const formats[] = {"tws", "kpuzzle", "gap", "plain"};
    pyr_problem *problem = NULL;
    pyr_error error;
    const pyr_rules rules = {
        .puzzle = "fuzz", .metric = strlen(text) % 3 == 0 ? "half" : "forward", .source = text};
    if (pyr_catalogue_problem(&problem, &rules, NULL, &error) != PYR_OK)
        return;
    write_and_read_back(problem, formats[strlen(text) % PYR_COUNT(formats)]);
    read_names_back(problem);
    pyr_problem_close(problem);
}

static pyr_status ignore_position(void *context, const pyr_file_position *position,
                                  pyr_error *error) {
    (void)context;
    (void)position;
    (void)error;
    return PYR_OK;
}

static void read_for(const char *name, int parser, const char *text) {
    pyr_problem *problem = NULL;
    pyr_error error;
    if (pyr_catalogue_problem(&problem,
                              &(pyr_rules){.puzzle = name, .repaint = parser == 'r' ? text : NULL},
                              NULL, &error) != PYR_OK)
        return;
    const pyr_puzzle *puzzle = &problem->puzzle;
    pyr_cursor cursor = pyr_cursor_on("fuzz", text);
    pyr_list turns = pyr_list_of(sizeof(pyr_turn));
    uint16_t values[2][PYR_MAX_POINTS];
    bool has_repaint = false;
    size_t length = 0;
    if (parser == 'q')
        (void)pyr_sequence_expand(&turns, &length, text, puzzle, problem->metric, NULL, &error);
    else if (pyr_format_has_positions(cursor))
        (void)pyr_format_read_positions((pyr_position_visitor){.visit = ignore_position}, cursor,
                                        puzzle, NULL, &error);
    else
        (void)pyr_contest_read(values[0], values[1], &has_repaint, &cursor, puzzle, &error);
    pyr_list_clear(&turns);
    pyr_problem_close(problem);
}

static pyr_status read_cells(void *context, const pyr_cells *row, pyr_error *error) {
    pyr_point repaint[PYR_TRIANGLES];
    bool found = false;
    (void)context;
    for (size_t i = 0; i < row->count; i++)
        (void)pyr_repaint_notice(repaint, &found, row->texts[i], error);
    return PYR_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    pyr_text decoded = {0};
    pyr_error error;
    if (size > 0 && pyr_input_decode(&decoded, data + 1, size - 1, &error) == PYR_OK) {
        const char *text = pyr_text_string(&decoded);
        if (*data == 'p')
            read_puzzle(text);
        else if (*data == 'g' && *text != '\0')
            read_rules(decoded.bytes.items);
        else if (*data == 'c')
            read_for("3x3x3", 'q', text);
        else if (*data == 'v')
            (void)pyr_cells_visit(&(pyr_cursor){.start = text, .at = text}, read_cells, NULL,
                                  &error);
        else if (*data != 'r' || *text != '@') /* which would read a file */
            read_for(*data == 's' ? "pyraminx" : "pyramid", *data, text);
    }
    pyr_text_clear(&decoded);
    return 0;
}
