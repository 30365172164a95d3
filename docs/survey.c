/* cc survey.c $(pkg-config --cflags --libs pyramid) */
#include <inttypes.h>
#include <stdio.h>

#include <pyramid.h>

static pyr_status print_kind(void *context, const pyr_survey_kind *kind, pyr_error *error) {
    (void)context;
    (void)error;
    printf("kind %zu of %zu has %zu members, and %" PRIu64 " classes at depth %zu\n", kind->number,
           kind->kinds, kind->members, kind->run.layers[kind->run.depth], kind->run.depth);
    return PYR_OK;
}

static pyr_status print_verdict(void *context, const pyr_verdict *verdict, pyr_error *error) {
    (void)context;
    (void)error;
    printf("%s: %s\n", verdict->run, verdict->fault != NULL ? verdict->fault : "verified");
    return PYR_OK;
}

int main(void) {
    pyr_survey survey = {.family = "swaps", .job = pyr_job_default(), .visit = print_kind};
    const pyr_verification verification = {.all = true, .visit = print_verdict};
    pyr_handle *handle = NULL;
    pyr_error error;
    survey.job.max_depth = 3;
    pyr_status status = pyr_open(&handle, NULL, &(pyr_options){.database = "survey.db"}, &error);
    if (status == PYR_OK)
        status = pyr_handle_survey(handle, &survey, &error);
    if (status == PYR_OK)
        status = pyr_db_verify(handle, &verification, &error);
    if (status != PYR_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    pyr_close(handle);
    return status != PYR_OK;
}
