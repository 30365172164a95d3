#include "search/matrix/build.h"

#include <stdlib.h>

#include "search/matrix/columns.h"
#include "search/matrix/cut.h"
#include "search/matrix/orbits.h"

/* ---- Digits ---- */

static pyr_status open_digit(pyr_matrix *matrix, size_t index, const pyr_matrix_size *size,
                             pyr_error *error) {
    const pyr_layout *layout = &matrix->layout;
    pyr_digit *digit = &matrix->digits[index];
    const bool is_renamed = index == PYR_LEAD && matrix->renamings.count > 1;
    size_t links = matrix->problem->move_count;
    pyr_view view;
    PYR_TRY(pyr_view_init(&view, &matrix->pool, layout, index, matrix->problem, error));
    PYR_TRY(pyr_digit_init(digit, &view, (size_t)size->values[index],
                           is_renamed ? &matrix->renamings : NULL, error));
    if (layout->carried[index]) {
        links *= matrix->digits[PYR_LEAD].size;
        matrix->place_count += view.degree;
    }
    PYR_TAKE(digit->transform_of, &digit->pool, links, error);
    return PYR_OK;
}

static pyr_status add_moves(pyr_digit *digit, const pyr_problem *problem, pyr_error *error) {
    for (size_t move = 0; move < problem->move_count; move++) {
        pyr_point perm[PYR_MAX_POINTS];
        pyr_view_restrict(perm, &digit->view, problem->moves[move].toward);
        PYR_TRY(pyr_digit_add_transform(&digit->transform_of[move], digit, perm, error));
    }
    return PYR_OK;
}

/* A base reaches every goal from the first, and so do the digits that it carries. */
static pyr_status add_goals(pyr_digit *digit, const pyr_matrix *matrix, pyr_error *error) {
    const pyr_action *action = &matrix->problem->action;
    const size_t goals = matrix->layout.form == PYR_BASED ? 1 : pyr_goal_count(action);
    for (size_t pair = 0; pair < goals * matrix->renamings_used; pair++) {
        pyr_colour value[PYR_MAX_POINTS];
        pyr_found_value found;
        pyr_view_look(value, &digit->view, pyr_action_goal(action, pair % goals),
                      digit->view.stickers);
        pyr_view_rename(value, &digit->view, pyr_names_of(&matrix->renamings, pair / goals), value);
        PYR_TRY(pyr_digit_find(&found, digit, value, error));
    }
    return PYR_OK;
}

/* ---- Carried digits ---- */

/* The value of the base that a move takes another to. */
static size_t base_after(const pyr_matrix *matrix, size_t value, size_t move) {
    const pyr_digit *base = &matrix->digits[PYR_LEAD];
    return base->moved[base->transform_of[move] * base->size + value];
}

/* A value of the base gets its carrier from the first link that leads to it, breadth first. */
static pyr_status find_carriers(pyr_matrix *matrix, pyr_error *error) {
    const pyr_layout *layout = &matrix->layout;
    const size_t values = matrix->digits[PYR_LEAD].size;
    const size_t count = matrix->place_count;
    PYR_SCOPED(pyr_pool) pool = {0};
    uint32_t *queue = NULL;
    bool *is_placed = NULL;
    pyr_point *next = matrix->places;
    PYR_TAKE(queue, &pool, values, error);
    PYR_TAKE(is_placed, &pool, values, error);
    for (size_t digit = PYR_LEAD; digit < PYR_DIGITS; digit = pyr_next_digit(layout, digit)) {
        const pyr_view *view = &matrix->digits[digit].view;
        if (layout->carried[digit]) {
            pyr_copy(next, view->stickers, view->degree);
            next += view->degree;
        }
    }
    is_placed[0] = true;
    for (size_t taken = 0, queued = 1; taken < queued; taken++) {
        for (size_t move = 0; move < matrix->problem->move_count; move++) {
            const size_t to = base_after(matrix, queue[taken], move);
            if (is_placed[to])
                continue;
            pyr_pull(matrix->places + to * count, matrix->problem->moves[move].away,
                     matrix->places + queue[taken] * count, count);
            is_placed[to] = true;
            queue[queued++] = (uint32_t)to;
        }
    }
    return PYR_OK;
}

/* A point is known by its place, or by the first sticker there if it stands for a whole piece. */
static void find_landmarks(pyr_point *landmarks, const pyr_matrix *matrix, size_t digit,
                           const pyr_point *places) {
    const pyr_view *view = &matrix->digits[digit].view;
    pyr_copy(landmarks, places, view->degree);
    for (size_t i = 0; pyr_facets_of(matrix->problem) != NULL && i < view->degree; i++)
        if (matrix->layout.side_in[view->stickers[i]] != digit)
            landmarks[i] = matrix->firsts[places[i]];
}

/* The transform of a link undoes one carrier, makes the move, and does the other carrier. These are
 * Schreier's generators of the base's stabiliser. `places` are this digit's, for the first value.
 */
static pyr_status add_carried_moves(pyr_matrix *matrix, size_t index, const pyr_point *places,
                                    const pyr_hooks *hooks, pyr_error *error) {
    const pyr_problem *problem = matrix->problem;
    pyr_digit *digit = &matrix->digits[index];
    const size_t degree = digit->view.degree;
    uint32_t *transform = digit->transform_of;
    pyr_point landmarks[PYR_MAX_POINTS];
    pyr_point point_at[PYR_MAX_POINTS];
    pyr_point perm[PYR_MAX_POINTS] = {0};
    for (size_t value = 0; value < matrix->digits[PYR_LEAD].size; value++) {
        const pyr_point *before = places + value * matrix->place_count;
        PYR_TRY(pyr_hooks_poll(hooks, NULL, error));
        find_landmarks(landmarks, matrix, index, before);
        for (size_t i = 0; i < degree; i++)
            point_at[landmarks[i]] = (pyr_point)i;
        for (size_t move = 0; move < problem->move_count; move++) {
            const pyr_point *after = places + base_after(matrix, value, move) * matrix->place_count;
            pyr_pull(perm, problem->moves[move].toward, after, degree);
            find_landmarks(landmarks, matrix, index, perm);
            pyr_pull(perm, point_at, landmarks, degree);
            PYR_TRY(pyr_digit_add_transform(transform++, digit, perm, error));
        }
    }
    return PYR_OK;
}

/* ---- The whole ---- */

static pyr_status number_digits(pyr_matrix *matrix, const pyr_resources *resources,
                                pyr_error *error) {
    const pyr_layout *layout = &matrix->layout;
    const pyr_point *places = matrix->places;
    for (size_t index = PYR_LEAD; index < PYR_DIGITS; index = pyr_next_digit(layout, index)) {
        pyr_digit *digit = &matrix->digits[index];
        if (layout->form == PYR_CUT && (index == PYR_LEAD || index == PYR_COLUMN_DIGIT))
            continue;
        if (layout->carried[index]) {
            PYR_TRY(add_carried_moves(matrix, index, places, &resources->hooks, error));
            places += digit->view.degree;
        } else {
            PYR_TRY(add_moves(digit, matrix->problem, error));
        }
        PYR_TRY(add_goals(digit, matrix, error));
        PYR_TRY(pyr_digit_close(digit, resources, error));
        PYR_TRY(pyr_digit_check(digit, error));
        if (index != PYR_LEAD)
            PYR_TRY(pyr_digit_rename_all(digit, &matrix->renamings, matrix->renamings_used, error));
        else if (layout->form == PYR_BASED)
            PYR_TRY(find_carriers(matrix, error));
    }
    return PYR_OK;
}

static pyr_status make_links(pyr_matrix *matrix, pyr_error *error) {
    const size_t moves = matrix->problem->move_count;
    const pyr_digit *lead = &matrix->digits[PYR_LEAD];
    const uint32_t *transforms = matrix->digits[PYR_COLUMN_DIGIT].transform_of;
    const bool is_carried = matrix->layout.carried[PYR_COLUMN_DIGIT];
    PYR_TAKE(matrix->links, &matrix->links_pool, lead->size * moves, error);
    for (size_t value = 0, link = 0; value < lead->size; value++) {
        for (size_t move = 0; move < moves; move++, link++) {
            const size_t entry = lead->transform_of[move] * lead->size + value;
            const size_t first = transforms[is_carried ? link : move] * matrix->renamings_used;
            const size_t renaming = lead->renamings != NULL ? lead->renamed_by[entry] : 0;
            matrix->links[link] =
                (pyr_link){.to = lead->moved[entry], .passage = (uint32_t)(first + renaming)};
        }
    }
    matrix->most_links = moves;
    return PYR_OK;
}

/* The places lie just after the header. */
static pyr_status make_header(pyr_matrix_header **header, pyr_matrix *matrix, pyr_error *error) {
    size_t places = matrix->digits[PYR_LEAD].size * matrix->place_count;
    if (matrix->layout.form == PYR_CUT)
        places = matrix->digits[PYR_COLUMN_DIGIT].view.degree;
    const size_t bytes = sizeof **header + places * sizeof *matrix->places;
    *header = pyr_pool_take(&matrix->pool, 1, bytes, error);
    if (*header == NULL)
        return PYR_NO_MEMORY;
    for (size_t digit = 0; digit < matrix->layout.row_digits; digit++)
        (*header)->values[digit] = matrix->digits[digit].size;
    matrix->places = (pyr_point *)(*header + 1);
    matrix->parts[PYR_HEADER_PART] = pyr_source_on(*header, bytes);
    return PYR_OK;
}

static void gather_parts(pyr_matrix *matrix) {
    const pyr_layout *layout = &matrix->layout;
    for (size_t digit = PYR_LEAD; digit < PYR_DIGITS; digit = pyr_next_digit(layout, digit))
        matrix->parts[pyr_part_of_digit(digit)] = pyr_map_source(&matrix->digits[digit].numbers);
    if (layout->form == PYR_CUT)
        matrix->parts[PYR_COLUMNS_PART] =
            pyr_source_on(matrix->bands.items, matrix->bands.count * matrix->bands.size);
    if (layout->ordered)
        matrix->parts[pyr_numbering_parts(layout) - 1] =
            pyr_source_on(matrix->row_numbers, matrix->rows * sizeof *matrix->row_numbers);
}

static int compare_cells(const void *first, const void *second) {
    const pyr_cell *a = first;
    const pyr_cell *b = second;
    if (a->row != b->row)
        return a->row < b->row ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

/* The renamings of a goal lead to all its copies. */
static pyr_status find_goals(pyr_matrix *matrix, pyr_error *error) {
    const pyr_action *action = &matrix->problem->action;
    const size_t renamings = action->renaming ? matrix->renamings_used : 1;
    for (size_t pair = 0; pair < pyr_goal_count(action) * renamings; pair++) {
        pyr_colour goal[PYR_MAX_POINTS];
        pyr_cell cell;
        pyr_pull(goal, pyr_names_of(&matrix->renamings, pair % renamings),
                 pyr_action_goal(action, pair / renamings), action->degree);
        PYR_TRY(pyr_locate(&cell, &matrix->locator, goal, error));
        if (cell.row == PYR_NO_ROW)
            return PYR_FAIL(error, PYR_INTERNAL, "a goal is missing from the matrix");
        if (!pyr_is_goal_cell(matrix, &cell))
            PYR_TRY(pyr_list_append(&matrix->goals, &cell, 1, error));
    }
    qsort(matrix->goals.items, matrix->goals.count, sizeof(pyr_cell), compare_cells);
    return PYR_OK;
}

static pyr_status prepare(pyr_matrix *matrix, const pyr_matrix_size *size, pyr_error *error) {
    const pyr_problem *problem = matrix->problem;
    const pyr_layout *layout = &matrix->layout;
    const size_t cells = 64 * (size_t)size->widest;
    uint32_t *unmoved = NULL;
    PYR_TRY(pyr_renamings_list(&matrix->renamings, &matrix->pool, layout, problem, error));
    PYR_TRY(pyr_renamings_tabulate(&matrix->renamings, &matrix->pool, size->is_used, error));
    for (size_t i = 0; i < matrix->renamings.count; i++)
        matrix->renamings_used += size->is_used[i];
    matrix->class_size = matrix->renamings_used;
    if (problem->action.rotated.renamings != NULL)
        matrix->class_size = problem->action.rotated.count;
    PYR_TAKE(matrix->firsts, &matrix->pool, problem->stickers, error);
    pyr_first_stickers(matrix->firsts, problem);
    PYR_TAKE(unmoved, &matrix->pool, cells, error);
    for (size_t column = 0; column < cells; column++)
        unmoved[column] = (uint32_t)column;
    matrix->unmoved = unmoved;
    for (size_t digit = PYR_LEAD; digit < PYR_DIGITS; digit = pyr_next_digit(layout, digit))
        PYR_TRY(open_digit(matrix, digit, size, error));
    matrix->local = (pyr_local_group){.order = 1, .far_moves = problem->move_count};
    return layout->ordered ? pyr_local_group_find(&matrix->local, problem, layout, error) : PYR_OK;
}

pyr_status pyr_matrix_init(pyr_matrix *matrix, const pyr_problem *problem, const pyr_layout *layout,
                           const pyr_matrix_size *size, const pyr_resources *resources,
                           pyr_error *error) {
    pyr_matrix_header *header = NULL;
    *matrix = (pyr_matrix){.problem = problem,
                           .layout = *layout,
                           .panels = size->panels,
                           .passages = pyr_list_of(sizeof(pyr_passage)),
                           .bands = pyr_list_of(sizeof(pyr_band)),
                           .band_columns = pyr_list_of(sizeof(pyr_band_columns)),
                           .orbit_starts = pyr_list_of(sizeof(uint32_t)),
                           .goals = pyr_list_of(sizeof(pyr_cell))};
    PYR_TRY(prepare(matrix, size, error));
    PYR_TRY(make_header(&header, matrix, error));
    PYR_TRY(number_digits(matrix, resources, error));
    if (layout->form == PYR_CUT) {
        PYR_TRY(pyr_make_cut(matrix, (size_t)size->strips, resources, error));
    } else {
        PYR_TRY(pyr_make_columns(matrix, error));
        PYR_TRY(make_links(matrix, error));
        header->row_cells = 64 * matrix->widest;
    }
    pyr_pool_clear(&matrix->digits[PYR_LEAD].moved_pool);
    if (layout->ordered)
        PYR_TRY(pyr_order_rows(matrix, &resources->hooks, error));
    gather_parts(matrix);
    PYR_TRY(pyr_locator_init(&matrix->locator, problem, &matrix->layout, matrix->parts, error));
    return find_goals(matrix, error);
}
