#include "search/advice.h"

#include "base/number.h"

enum {
    DEPTHS_OFFERED = 3,
    DEEPEST_OFFER = 1000
};

pyr_status pyr_plan_first_misfit(size_t *depth, const pyr_plan *plan, pyr_error *error) {
    pyr_plan trial = *plan;
    for (*depth = 0; *depth < DEEPEST_OFFER && *depth <= plan->job.max_depth; ++*depth) {
        trial.job.max_depth = *depth;
        PYR_TRY(pyr_hooks_poll(&plan->resources.hooks, NULL, error));
        PYR_TRY(pyr_plan_make(&trial, error));
        if (!pyr_plan_fits(&trial))
            break;
    }
    return PYR_OK;
}

static pyr_status offer(pyr_text *text, pyr_plan plan, size_t depth, pyr_error *error) {
    plan.job.max_depth = depth;
    PYR_TRY(pyr_plan_make(&plan, error));
    if (!pyr_plan_fits(&plan))
        return PYR_OK;
    pyr_text_put(text, "\n ");
    if (depth != PYR_ANY_DEPTH)
        pyr_text_printf(text, " --max-depth %zu", depth);
    if (!plan.job.with_table)
        pyr_text_put(text, " --no-table");
    pyr_text_put(text, " fits: at most ");
    pyr_cost_write(text, &plan.cost);
    return PYR_OK;
}

static pyr_status write_offers(pyr_text *text, const pyr_plan *plan, pyr_error *error) {
    pyr_plan bare = *plan;
    size_t limit = 0;
    size_t bare_limit = 0;
    bare.job.with_table = false;
    PYR_TRY(pyr_plan_first_misfit(&limit, plan, error));
    PYR_TRY(pyr_plan_first_misfit(&bare_limit, &bare, error));
    for (size_t depth = limit - PYR_MIN(limit, DEPTHS_OFFERED); depth < limit; depth++)
        PYR_TRY(offer(text, *plan, depth, error));
    if (bare_limit == 0)
        pyr_text_put(text, "\n  no depth fits");
    if (bare_limit <= limit)
        return PYR_OK;
    return offer(text, bare, bare_limit == DEEPEST_OFFER ? plan->job.max_depth : bare_limit - 1,
                 error);
}

pyr_status pyr_plan_refuse(const pyr_plan *plan, const char *subject, pyr_error *error) {
    pyr_text text = {0};
    pyr_cost cost;
    PYR_TRY(pyr_plan_ask_for_memory(&cost, plan, error));
    pyr_text_printf(&text, "%s does not fit %s: it may need ", subject,
                    plan->fits_memory ? "on the disk" : "in memory");
    pyr_cost_write(&text, &cost);
    pyr_text_printf(&text, ", and it has %s of memory",
                    pyr_size_label((double)plan->resources.memory).text);
    if (plan->store_folder != NULL)
        pyr_text_printf(&text, " and %s of disk",
                        pyr_size_label((double)plan->store_disk.free).text);
    if (plan->store_disk.in_memory || (plan->scratch_disk.in_memory && plan->cost.scratch > 0))
        pyr_text_put(&text, "; its files would lie on a file system that is kept in memory");
    pyr_status status = write_offers(&text, plan, error);
    if (status == PYR_OK)
        status = PYR_FAIL(error, PYR_LIMIT, "%s", pyr_text_string(&text));
    pyr_text_clear(&text);
    return status;
}
