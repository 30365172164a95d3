/* pyramid-group: exact figures and structure, without enumerating. */
#include "common/options.h"
#include "common/output.h"
#include "group/checks.h"
#include "group/facts.h"
#include "perm/notation.h"
#include "puzzle/colouring.h"
#include "puzzle/formats/formats.h"

typedef struct program {
    cli_arguments arguments;
    const char *element;
    const char *format;
    uint64_t positions;
    uint64_t seed;
    bool gap;
    bool symmetries;
    pyr_handle *handle;
    pyr_text warnings;
    pyr_text out;
} program;

static const char NAME[] = "pyramid-group";

static const char USAGE[] =
    "[OPTION]...\n"
    "Prints the exact counts of the group that the moves generate, and its structure.\n";

static const char EXAMPLES[] = "  pyramid-group --repaint tip-swap\n"
                               "  pyramid-group --repaint '(1,3)' --json\n"
                               "  pyramid-group --repaint edge-flip --contains '(12,33)'\n"
                               "  pyramid-group --repaint scatter --random 3 --seed 7\n"
                               "  pyramid-group --puzzle quadrants --gap\n";

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    bool has_seed = false;
    const cli_option options[] = {
        {.name = "contains",
         .value = "P",
         .help = "test a permutation, in cycles or as a list; exit 1 if it is not a member",
         .text = &self->element},
        {.name = "random",
         .value = "N",
         .help = "print N uniformly random solvable positions",
         .number = &self->positions,
         .least = 1},
        {.name = "seed",
         .value = "N",
         .help = "chooses those positions (default: 1)",
         .given = &has_seed,
         .number = &self->seed},
        {.name = "symmetries",
         .help = "also list the symmetries of the moves and the goal, as --json does",
         .flag = &self->symmetries},
        {.name = "export",
         .value = "FORMAT",
         .help = "write the puzzle as gap, tws, kpuzzle or plain",
         .text = &self->format},
        {.name = "gap", .help = "the same as --export gap", .flag = &self->gap}};
    const cli_command tool = {.name = NAME,
                              .usage = USAGE,
                              .examples = EXAMPLES,
                              .takes_rules = true,
                              CLI_OPTIONS(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    if (self->gap && self->format != NULL && strcmp(self->format, "gap") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give only one of --gap and --export");
    if (self->gap)
        self->format = "gap";
    if ((self->element != NULL) + (self->positions > 0) + (self->format != NULL) +
            self->symmetries >
        1)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "give only one of --contains, --random, --symmetries and --export");
    if (has_seed && self->positions == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "--seed goes only with --random");
    if (self->arguments.json && self->format != NULL && strcmp(self->format, "kpuzzle") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the only export that is JSON is kpuzzle");
    return PYR_OK;
}

static pyr_status test_membership(program *self, pyr_error *error) {
    pyr_point element[PYR_MAX_POINTS];
    const pyr_status status =
        pyr_perm_parse(element, self->element, self->handle->problem->stickers, error);
    if (status != PYR_OK) {
        pyr_error_wrap(error, "--contains");
        return status;
    }
    const bool member = pyr_chain_contains(&self->handle->analysis.orbit.chain, element);
    if (self->arguments.json) {
        PYR_TRY(cli_emit_json(json_pack("{s:b}", "member", member), error));
    } else {
        pyr_text_put(&self->out, member ? "yes\n" : "no\n");
        PYR_TRY(cli_emit(&self->out, error));
    }
    return member ? PYR_OK
                  : PYR_FAIL(error, PYR_UNSOLVABLE, "no sequence of moves has that effect");
}

static pyr_status draw_positions(program *self, pyr_error *error) {
    const bool json = self->arguments.json;
    pyr_random random = pyr_random_stream(self->seed, 0);
    size_t printed = 0;
    if (json)
        PYR_TRY(cli_begin_strings(json_object(), "positions", error));
    for (uint64_t i = 0; i < self->positions; i++) {
        pyr_colour colouring[PYR_MAX_POINTS];
        const pyr_progress progress = {.activity = "drawing positions",
                                       .fraction = (double)i / (double)self->positions};
        PYR_TRY(pyr_hooks_poll(&self->handle->resources.hooks, &progress, error));
        pyr_problem_random_state(colouring, self->handle->problem, &self->handle->analysis.orbit,
                                 &random);
        pyr_text_reset(&self->out);
        pyr_colouring_write(&self->out, &self->handle->problem->puzzle, colouring);
        if (json) {
            PYR_TRY(pyr_text_check(&self->out, error));
            PYR_TRY(cli_emit_string(&printed, pyr_text_string(&self->out), error));
        } else {
            pyr_text_put(&self->out, "\n");
            PYR_TRY(cli_emit(&self->out, error));
        }
    }
    return json ? cli_end_strings(error) : PYR_OK;
}

static pyr_status report(program *self, pyr_error *error) {
    group_facts facts;
    pyr_status status = find_facts(&facts, self->handle, error);
    if (status == PYR_OK && (self->arguments.json || self->symmetries))
        status = find_run_symmetries(&facts, &self->handle->analysis, error);
    if (status == PYR_OK && self->arguments.json) {
        status = cli_emit_json(facts_as_json(&facts), error);
    } else if (status == PYR_OK) {
        write_facts(&self->out, &facts);
        if (self->symmetries)
            write_run_symmetries(&self->out, &facts);
        status = cli_emit(&self->out, error);
    }
    clear_facts(&facts);
    return status;
}

static pyr_status add_gap_checks(program *self, pyr_error *error) {
    pyr_analysis *analysis = &self->handle->analysis;
    PYR_TRY(pyr_analyse_group(analysis, error));
    if (analysis->counted)
        write_gap_checks(&self->out, analysis);
    else
        pyr_text_put(&self->warnings, "the group is too large to count, so there are no checks\n");
    return pyr_text_check(&self->warnings, error);
}

static pyr_status export(program *self, pyr_error *error) {
    PYR_TRY(
        pyr_format_write(&self->out, &self->warnings, self->format, self->handle->problem, error));
    if (strcmp(self->format, "gap") == 0)
        PYR_TRY(add_gap_checks(self, error));
    const size_t length = self->warnings.bytes.count;
    cli_note(length == 0, "%.*s", (int)length - 1, pyr_text_string(&self->warnings));
    return cli_emit(&self->out, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    if (self->format != NULL)
        return export(self, error);
    PYR_TRY(pyr_analysis_require_group(&self->handle->analysis, error));
    if (self->element != NULL)
        return test_membership(self, error);
    return self->positions > 0 ? draw_positions(self, error) : report(self, error);
}

int main(int argc, char **argv) {
    program self = {.seed = 1};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_close(self.handle);
    pyr_text_clear(&self.warnings);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}
