#include "enumerate/show.h"

#include <inttypes.h>

#include "base/number.h"
#include "common/output.h"
#include "puzzle/builtin/repaint.h"

enum {
    DEPTHS_OFFERED = 3,
    DEEPEST_OFFER = 1000
};

static void show_line(pyr_text *text, bool json, const char *key, const char *value) {
    if (json)
        cli_json_string(text, key, value);
    else if (value != NULL)
        pyr_text_printf(text, "%-10s %s\n", key, value);
}

static const char *repaint_label(const pyr_description *description) {
    return description->repaint_name != NULL ? description->repaint_name
                                             : description->repaint_cycles;
}

void show_counts(pyr_text *text, const run_summary *run, bool json) {
    const pyr_rules *rules = &run->description->rules;
    const pyr_counts *counts = &run->analysis->orbit.counts;
    const char *forward = json ? "forward" : "forward: depth is the distance from the start";
    const char *backward = json ? "backward" : "backward: depth is the distance to a goal";
    show_line(text, json, "run", run->name);
    show_line(text, json, "puzzle", rules->puzzle);
    show_line(text, json, "repaint", json ? rules->repaint : repaint_label(run->description));
    show_line(text, json, "moves", rules->moves);
    show_line(text, json, "metric", rules->metric);
    show_line(text, json, "goal", json || rules->from == NULL ? rules->goal : NULL);
    show_line(text, json, "start", rules->from);
    show_line(text, json, "direction", rules->from != NULL ? forward : backward);
    for (size_t i = 0; i < PYR_COUNT_KINDS; i++) {
        if (json) {
            cli_json_count(text, pyr_count_name(i),
                           run->analysis->counted ? pyr_count_of(counts, i) : NULL);
        } else if (run->analysis->counted) {
            pyr_text_printf(text, "%-10s ", pyr_count_name(i));
            pyr_text_integer(text, pyr_count_of(counts, i));
            pyr_text_put(text, "\n");
        }
    }
    if (!json && !run->analysis->counted)
        show_line(text, false, "counts", "unknown: the group is too large to analyse");
}

static void show_cost(pyr_text *text, const pyr_cost *cost) {
    pyr_text_printf(text, "%s of memory", pyr_size_label(cost->memory).text);
    if (cost->table > 0)
        pyr_text_printf(text, ", %s for the table", pyr_size_label(cost->table).text);
    if (cost->scratch > 0)
        pyr_text_printf(text, ", %s of scratch files", pyr_size_label(cost->scratch).text);
}

void show_plan(pyr_text *text, const run_summary *run, const pyr_plan *plan, bool json) {
    const pyr_resources *resources = &run->job->resources;
    if (json) {
        cli_json_string(text, "engine", pyr_method_name(plan->method));
        cli_json_string(text, "kernel", resources->kernel->name);
        cli_json_number(text, "threads", resources->threads);
        cli_json_number(text, "memory_bytes", (uint64_t)plan->cost.memory);
        cli_json_number(text, "table_bytes", (uint64_t)plan->cost.table);
        cli_json_number(text, "scratch_bytes", (uint64_t)plan->cost.scratch);
        return;
    }
    pyr_text_printf(text, "%-10s %s, %s kernel, %zu thread%s\n%-10s at most ", "engine",
                    pyr_method_name(plan->method), resources->kernel->name, resources->threads,
                    resources->threads == 1 ? "" : "s", "needs");
    show_cost(text, &plan->cost);
    pyr_text_put(text, "\n");
}

static void show_layer(pyr_text *text, const run_summary *run, size_t depth, uint64_t classes,
                       bool json) {
    mpz_t size;
    mpz_t states;
    mpz_init_set_ui(size, classes);
    mpz_init(states);
    pyr_class_size(states, &run->analysis->problem->action);
    mpz_mul(states, states, size);
    if (json) {
        pyr_text_put(text, depth > 0 ? ", {" : "{");
        cli_json_number(text, "depth", depth);
        cli_json_count(text, "classes", size);
        cli_json_count(text, "states", states);
    } else {
        const int width = gmp_snprintf(NULL, 0, "%Zd", states);
        pyr_text_printf(text, "%5zu %15" PRIu64 " %*s", depth, classes, PYR_MAX(0, 17 - width), "");
        pyr_text_integer(text, states);
    }
    pyr_text_put(text, json ? "}" : "\n");
    mpz_clears(size, states, NULL);
}

void show_layers(pyr_text *text, const run_summary *run, const pyr_run *stored, bool json) {
    const size_t last = PYR_MIN(stored->depth, run->job->max_depth);
    const bool complete = stored->complete && last == stored->depth;
    uint64_t sum = 0;
    if (json) {
        cli_json_number(text, "depth_searched", last);
        cli_json_bool(text, "complete", complete);
        cli_json_key(text, "diameter");
        if (complete)
            pyr_text_printf(text, "%zu", last);
        else
            pyr_text_put(text, "null");
        cli_json_bool(text, "has_table", stored->has_table);
        cli_json_key(text, "layers");
        pyr_text_put(text, "[");
    } else {
        pyr_text_printf(text, "\n%5s %15s %17s\n", "depth", "classes", "states");
    }
    for (size_t depth = 0; depth <= last; depth++) {
        show_layer(text, run, depth, stored->layers[depth], json);
        sum += stored->layers[depth];
    }
    if (json)
        pyr_text_put(text, "]");
    else if (complete)
        pyr_text_printf(text, "\ncomplete: all %" PRIu64 " classes; the greatest depth is %zu\n",
                        sum, last);
    else
        pyr_text_printf(text, "\npartial: %" PRIu64 " classes, to depth %zu only\n", sum, last);
}

static bool would_fit(pyr_plan *plan, const run_summary *run, size_t depth, bool tabled) {
    pyr_job job = *run->job;
    pyr_error ignored;
    job.max_depth = depth;
    job.tabled = tabled;
    return pyr_plan_make(plan, run->analysis, &job, &ignored) == PYR_OK && pyr_plan_fits(plan);
}

static void offer(pyr_text *text, const run_summary *run, size_t depth, bool tabled) {
    pyr_plan plan;
    if (!would_fit(&plan, run, depth, tabled))
        return;
    pyr_text_put(text, "\n ");
    if (depth != PYR_TO_THE_END)
        pyr_text_printf(text, " --max-depth %zu", depth);
    pyr_text_printf(text, "%s fits: at most ", tabled ? "" : " --no-table");
    show_cost(text, &plan.cost);
}

/* The least depth that does not fit. */
static size_t first_misfit(const run_summary *run, bool tabled) {
    pyr_plan plan;
    size_t depth = 0;
    while (depth < DEEPEST_OFFER && depth <= run->job->max_depth &&
           would_fit(&plan, run, depth, tabled))
        depth++;
    return depth;
}

pyr_status refuse_job(const run_summary *run, const pyr_plan *plan, pyr_error *error) {
    const pyr_job *job = run->job;
    pyr_text text = {0};
    pyr_text_printf(&text, "run %s", run->name);
    if (repaint_label(run->description) != NULL)
        pyr_text_printf(&text, " (re-paint %s)", repaint_label(run->description));
    pyr_text_printf(&text, " does not fit %s: it may need ",
                    plan->fits_memory ? "on the disk" : "in memory");
    show_cost(&text, &plan->cost);
    pyr_text_printf(&text, ", and it has %s of memory and %s of disk",
                    pyr_size_label((double)job->resources.memory).text,
                    pyr_size_label((double)job->store_disk.free).text);
    const size_t limit = first_misfit(run, job->tabled);
    const size_t bare_limit = first_misfit(run, false);
    for (size_t depth = limit - PYR_MIN(limit, DEPTHS_OFFERED); depth < limit; depth++)
        offer(&text, run, depth, job->tabled);
    if (bare_limit > limit)
        offer(&text, run, bare_limit == DEEPEST_OFFER ? job->max_depth : bare_limit - 1, false);
    if (bare_limit == 0)
        pyr_text_put(&text, "\n  no depth fits");
    pyr_error_set(error, "%s", pyr_text_string(&text));
    pyr_text_clear(&text);
    return PYR_LIMIT;
}

void show_repaints(pyr_text *text, bool json) {
    const pyr_named_repaint *repaint = NULL;
    pyr_text_put(text, json ? "[" : "");
    for (size_t i = 0; (repaint = pyr_repaint_named(i)) != NULL; i++) {
        if (!json) {
            pyr_text_printf(text, "%-15s %s\n", repaint->name, repaint->description);
            continue;
        }
        pyr_text_put(text, i > 0 ? ",\n {" : "{");
        cli_json_string(text, "name", repaint->name);
        cli_json_string(text, "description", repaint->description);
        cli_json_string(text, "repaint", repaint->definition);
        pyr_text_put(text, "}");
    }
    pyr_text_put(text, json ? "]\n" : "");
}
