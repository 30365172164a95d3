#include "common/quick.h"

#include "puzzle/pairs.h"

enum {
    SMALL_PUZZLE = 10000000, /* classes */
    LONGEST_REACH = 1000
};

static pyr_status find_reach(cli_quick *quick, double paths, pyr_error *error) {
    pyr_counts counts;
    pyr_pairs pairs;
    pyr_path_counter counter;
    pyr_counts_init(&counts);
    const bool small = pyr_count(&counts, quick->problem, error) == PYR_OK &&
                       mpz_cmp_ui(counts.classes, SMALL_PUZZLE) <= 0;
    pyr_counts_clear(&counts);
    const pyr_status status = pyr_pairs_init(&pairs, quick->problem, error);
    pyr_path_counter_init(&counter, &pairs, PYR_NEEDED);
    while (status == PYR_OK && quick->reach < LONGEST_REACH &&
           pyr_path_counter_next(&counter) <= paths)
        quick->reach++;
    quick->reach = small ? SIZE_MAX : quick->reach;
    pyr_pairs_clear(&pairs);
    return status;
}

pyr_status cli_quick_open(cli_quick *quick, const pyr_problem *problem, const pyr_table *stored,
                          double paths, const pyr_resources *resources, pyr_error *error) {
    *quick = (cli_quick){.problem = problem, .path = pyr_list_of(sizeof(pyr_step))};
    PYR_TRY(find_reach(quick, paths, error));
    if (stored != NULL)
        quick->reach = PYR_MAX(quick->reach, stored->depth);
    return pyr_solver_open(
        &quick->solver,
        &(pyr_solver_setup){.problem = problem, .resources = *resources, .stored = stored}, error);
}

pyr_status cli_quick_solve(cli_quick *quick, const pyr_colour *position, size_t most,
                           pyr_error *error) {
    pyr_answer answer;
    pyr_solver_adjust(quick->solver, PYR_MIN(most, quick->reach), false);
    const pyr_status status = pyr_solver_solve(&answer, quick->solver, position, error);
    quick->found = status == PYR_OK;
    quick->length = answer.length;
    quick->path.count = 0;
    pyr_text_reset(&quick->text);
    if (!quick->found)
        return status == PYR_LIMIT ? PYR_OK : status;
    return pyr_solver_first(&quick->text, &quick->path, quick->solver, error);
}

void cli_quick_close(cli_quick *quick) {
    pyr_solver_close(quick->solver);
    pyr_list_clear(&quick->path);
    pyr_text_clear(&quick->text);
}
