/* cc example.c $(pkg-config --cflags --libs pyramid) */
#include <inttypes.h>
#include <stdio.h>

#include <pyramid.h>

static const char STATE[] = "dcccaaddccbbcbbaaddbbabaacbaaccbdddd";

static pyr_status print_count(pyr_handle *handle, pyr_error *error) {
    pyr_counts counts;
    pyr_counts_init(&counts);
    const pyr_status status = pyr_handle_count(&counts, handle, error);
    if (status == PYR_OK)
        gmp_printf("%Zd colourings are reachable\n", counts.reachable);
    pyr_counts_clear(&counts);
    return status;
}

static pyr_status store_layers(pyr_handle *handle, pyr_error *error) {
    pyr_job job = pyr_job_default();
    pyr_run_info run;
    job.max_depth = 4;
    pyr_status status = pyr_handle_enumerate(handle, &job, error);
    if (status == PYR_OK)
        status = pyr_handle_run(&run, handle, error);
    if (status == PYR_OK)
        printf("%" PRIu64 " classes are at depth %zu\n", run.layers[run.depth], run.depth);
    return status;
}

static pyr_status solve(pyr_handle *handle, pyr_error *error) {
    size_t depth = 0;
    pyr_solution solution;
    pyr_status status = pyr_handle_look_up(&depth, handle, STATE, error);
    if (status == PYR_OK)
        status = pyr_handle_solve(&solution, handle, STATE, NULL, error);
    if (status == PYR_OK)
        printf("%s solves the example, whose stored depth is %zu\n", solution.moves, depth);
    return status;
}

int main(void) {
    const pyr_rules rules = {.repaint = "shift"};
    const pyr_options options = {.database = "example.db"};
    pyr_handle *handle = NULL;
    pyr_error error;
    pyr_status status = pyr_open(&handle, &rules, &options, &error);
    if (status == PYR_OK)
        status = print_count(handle, &error);
    if (status == PYR_OK)
        status = store_layers(handle, &error);
    if (status == PYR_OK)
        status = solve(handle, &error);
    if (status != PYR_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    pyr_close(handle);
    return status != PYR_OK;
}
