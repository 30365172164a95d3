#include "enumerate/show.h"

#include <inttypes.h>

#include "base/number.h"
#include "common/output.h"

static void write_line(pyr_text *text, const char *label, const char *value) {
    if (value != NULL)
        pyr_text_printf(text, "%-10s %s\n", label, value);
}

void write_counts(pyr_text *text, const pyr_puzzle_info *puzzle, const char *name,
                  const pyr_counts *counts) {
    const pyr_rules *rules = &puzzle->rules;
    write_line(text, "run", name);
    write_line(text, "puzzle", rules->puzzle);
    write_line(text, "repaint", cli_repaint_label(puzzle));
    write_line(text, "omit", rules->omit);
    write_line(text, "solved", rules->solved);
    write_line(text, "moves", rules->moves);
    write_line(text, "metric", rules->metric);
    if (rules->from != NULL) {
        write_line(text, "start", rules->from);
        write_line(text, "direction", "forward: depth is the distance from the start");
    } else {
        write_line(text, "goal", rules->goal);
        write_line(text, "direction", "backward: depth is the distance to a goal");
    }
    if (counts == NULL) {
        write_line(text, "counts", "unknown: the group is too large to analyse");
        return;
    }
    for (size_t kind = 0; kind < PYR_COUNT_KINDS; kind++) {
        pyr_text_printf(text, "%-10s ", pyr_count_name(kind));
        pyr_text_integer(text, pyr_count_of(counts, kind));
        pyr_text_put(text, "\n");
    }
}

void add_counts(json_t **object, const pyr_rules *rules, const char *name,
                const pyr_counts *counts) {

    pyr_json_set(object, "run", pyr_json_string(name));
    pyr_json_set(object, "puzzle", pyr_json_string(rules->puzzle));
    pyr_json_set(object, "repaint", pyr_json_string(rules->repaint));
    pyr_json_set(object, "moves", pyr_json_string(rules->moves));
    pyr_json_set(object, "metric", pyr_json_string(rules->metric));
    pyr_json_set(object, "goal", pyr_json_string(rules->goal));
    if (rules->solved != NULL)
        pyr_json_set(object, "solved", pyr_json_string(rules->solved));
    if (rules->omit != NULL)
        pyr_json_set(object, "omit", pyr_json_string(rules->omit));
    pyr_json_set(object, "start", pyr_json_string(rules->from));
    pyr_json_set(object, "direction", json_string(rules->from != NULL ? "forward" : "backward"));
    for (size_t kind = 0; kind < PYR_COUNT_KINDS; kind++)
        pyr_json_set(object, pyr_count_name(kind),
                     pyr_json_digits(counts != NULL ? pyr_count_of(counts, kind) : NULL));
}

void write_plan(pyr_text *text, const pyr_job_plan *plan) {
    pyr_text_printf(text, "%-10s %s, %s kernel, %zu thread%s\n%-10s at most ", "engine",
                    plan->engine, plan->kernel, plan->threads, plan->threads == 1 ? "" : "s",
                    "needs");
    pyr_cost_write(text, &plan->most);
    pyr_text_put(text, "\n");
    if (plan->reduced_by > 0)
        pyr_text_printf(text, "%-10s %zu symmetries%s\n", "reduced by", plan->reduced_by,
                        plan->has_every_symmetry ? "" : ", which may not be all");
}

void add_plan(json_t **object, const pyr_job_plan *plan) {
    pyr_json_set(object, "engine", json_string(plan->engine));
    pyr_json_set(object, "reduced_by", pyr_json_number(PYR_MAX(plan->reduced_by, 1)));
    pyr_json_set(object, "kernel", json_string(plan->kernel));
    pyr_json_set(object, "threads", pyr_json_number(plan->threads));
    pyr_json_set(object, "memory_bytes", pyr_json_number((uint64_t)plan->most.memory));
    pyr_json_set(object, "table_bytes", pyr_json_number((uint64_t)plan->most.table));
    pyr_json_set(object, "scratch_bytes", pyr_json_number((uint64_t)plan->most.scratch));
    pyr_json_set(object, "expected", cli_json_forecast(&plan->expected));
}

void write_forecast(pyr_text *text, const pyr_forecast *forecast) {
    pyr_text_printf(text, "%-10s ", "expect");
    cli_write_forecast(text, forecast);
    if (forecast->checkpoint >= PYR_MIB)
        pyr_text_printf(text, "\n%-10s up to %s each, if the disk has room", "checkpoint",
                        pyr_size_label(forecast->checkpoint).text);
    pyr_text_put(text, "\n");
}

static void count_states(mpz_t states, uint64_t classes, uint64_t class_size) {
    mpz_set_ui(states, classes);
    mpz_mul_ui(states, states, class_size);
}

void write_layers(pyr_text *text, const pyr_run_info *run, uint64_t class_size, size_t max_depth) {
    const size_t last = PYR_MIN(run->depth, max_depth);
    uint64_t sum = 0;
    mpz_t states;
    mpz_init(states);
    pyr_text_printf(text, "\n%5s %15s %17s\n", "depth", "classes", "states");
    for (size_t depth = 0; depth <= last; depth++) {
        count_states(states, run->layers[depth], class_size);
        const int padding = PYR_MAX(0, 17 - gmp_snprintf(NULL, 0, "%Zd", states));
        pyr_text_printf(text, "%5zu %15" PRIu64 " %*s", depth, run->layers[depth], padding, "");
        pyr_text_integer(text, states);
        pyr_text_put(text, "\n");
        sum += run->layers[depth];
    }
    mpz_clear(states);
    if (run->complete && last == run->depth)
        pyr_text_printf(text, "\ncomplete: all %" PRIu64 " classes; the greatest depth is %zu\n",
                        sum, last);
    else
        pyr_text_printf(text, "\npartial: %" PRIu64 " classes, to depth %zu only\n", sum, last);
}

void add_layers(json_t **object, const pyr_run_info *run, uint64_t class_size, size_t max_depth) {
    const size_t last = PYR_MIN(run->depth, max_depth);
    const bool complete = run->complete && last == run->depth;
    json_t *layers = json_array();
    mpz_t number;
    mpz_init(number);
    for (size_t depth = 0; depth <= last; depth++) {
        json_t *layer = json_object();
        pyr_json_set(&layer, "depth", pyr_json_number(depth));
        mpz_set_ui(number, run->layers[depth]);
        pyr_json_set(&layer, "classes", pyr_json_digits(number));
        count_states(number, run->layers[depth], class_size);
        pyr_json_set(&layer, "states", pyr_json_digits(number));
        mpz_set_ui(number, run->up_to_symmetry[depth]);
        pyr_json_set(&layer, "up_to_symmetry",
                     pyr_json_digits(run->up_to_symmetry[depth] != 0 ? number : NULL));
        pyr_json_append(&layers, layer);
    }
    mpz_clear(number);
    pyr_json_set(object, "depth_searched", pyr_json_number(last));
    pyr_json_set(object, "complete", json_boolean(complete));
    pyr_json_set(object, "diameter", complete ? pyr_json_number(last) : json_null());
    pyr_json_set(object, "has_table", json_boolean(run->has_table));
    pyr_json_set(object, "symmetries",
                 run->symmetries != 0 ? pyr_json_number(run->symmetries) : json_null());
    pyr_json_set(object, "taken_from", pyr_json_string(run->taken_from));
    pyr_json_set(object, "layers", layers);
}

pyr_status print_repaints(bool json, pyr_error *error) {
    const pyr_named_repaint *repaint = NULL;
    size_t count = 0;
    for (size_t i = 0; (repaint = pyr_repaint_named(i)) != NULL; i++) {
        if (json)
            PYR_TRY(
                cli_emit_item(&count,
                              json_pack("{s:s, s:s, s:s?}", "name", repaint->name, "description",
                                        repaint->description, "repaint", repaint->definition),
                              error));
        else
            PYR_TRY(cli_print(error, "%-15s %s\n", repaint->name, repaint->description));
    }
    return json ? cli_end_items(count, error) : PYR_OK;
}
