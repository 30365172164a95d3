/* cc example.c $(pkg-config --cflags --libs pyramid) */
#include <inttypes.h>
#include <stdio.h>

#include <pyramid.h>

static pyr_status study(const pyr_problem *problem, pyr_counts *counts, pyr_error *error) {
    uint64_t layers[5];
    size_t count = 0;
    char solution[32];
    pyr_status status = pyr_count(counts, problem, error);
    if (status == PYR_OK)
        status = pyr_count_layers(layers, &count, problem, 4, error);
    if (status == PYR_OK)
        status = pyr_solve(solution, sizeof solution, problem,
                           "dcccaaddccbbcbbaaddbbabaacbaaccbdddd", 9, error);
    if (status != PYR_OK)
        return status;
    gmp_printf("%Zd colourings are reachable\n", counts->reachable);
    printf("%" PRIu64 " classes are at depth %zu\n", layers[count - 1], count - 1);
    printf("%s solves the example\n", solution);
    return PYR_OK;
}

int main(void) {
    const pyr_rules rules = {.repaint = "shift"};
    pyr_problem *problem = NULL;
    pyr_counts counts;
    pyr_error error;
    pyr_counts_init(&counts);
    pyr_status status = pyr_problem_open(&problem, &rules, &error);
    if (status == PYR_OK)
        status = study(problem, &counts, &error);
    if (status != PYR_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    pyr_problem_close(problem);
    pyr_counts_clear(&counts);
    return status != PYR_OK;
}
