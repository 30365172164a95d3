/* pyramid-group: exact figures and structure, without enumerating. */
#include "common/options.h"
#include "common/output.h"
#include "group/report.h"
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
    pyr_problem *problem;
    pyr_orbit orbit;
    pyr_text scratch;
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
         .number = &self->seed},
        {.name = "export",
         .value = "FORMAT",
         .help = "write the puzzle as gap, tws, kpuzzle or plain",
         .text = &self->format},
        {.name = "gap", .value = NULL, .help = "the same as --export gap", .flag = &self->gap}};
    const cli_tool tool = {.name = NAME,
                           .usage = USAGE,
                           .examples = EXAMPLES,
                           .groups = CLI_RULES,
                           .options = options,
                           .option_count = PYR_COUNT(options)};
    PYR_TRY(cli_parse(&self->arguments, &tool, argc, argv, error));
    self->format = self->gap ? "gap" : self->format;
    if ((self->element != NULL) + (self->positions > 0) + (self->format != NULL) > 1)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give only one of --contains, --random and --export");
    return cli_expect_operands(&self->arguments, 0, error);
}

static pyr_status test_membership(program *self, pyr_error *error) {
    pyr_point element[PYR_MAX_POINTS];
    const pyr_status status =
        pyr_perm_parse(element, self->element, self->problem->stickers, error);
    if (status != PYR_OK) {
        pyr_error_wrap(error, "--contains");
        return status;
    }
    const bool member = pyr_chain_contains(&self->orbit.chain, element);
    pyr_text_printf(&self->out, self->arguments.json ? "{\"member\": %s}\n" : "%s\n",
                    self->arguments.json ? (member ? "true" : "false") : (member ? "yes" : "no"));
    PYR_TRY(cli_emit(&self->out, error));
    return member ? PYR_OK
                  : PYR_FAIL(error, PYR_UNSOLVABLE, "no sequence of moves has that effect");
}

static pyr_status draw_positions(program *self, pyr_error *error) {
    const bool json = self->arguments.json;
    pyr_random random = pyr_random_stream(self->seed, 0);
    for (uint64_t i = 0; i < self->positions; i++) {
        pyr_colour colouring[PYR_MAX_POINTS];
        pyr_problem_random_state(colouring, self->problem, &self->orbit.chain, &random);
        pyr_text_reset(&self->scratch);
        pyr_colouring_write(json ? &self->scratch : &self->out, &self->problem->puzzle, colouring);
        PYR_TRY(pyr_text_check(&self->scratch, error));
        pyr_text_put(&self->out, !json ? "\n" : i == 0 ? "{\"positions\": [" : ", ");
        if (json)
            pyr_text_json(&self->out, pyr_text_string(&self->scratch));
        PYR_TRY(cli_emit(&self->out, error));
    }
    pyr_text_put(&self->out, json ? "]}\n" : "");
    return cli_emit(&self->out, error);
}

static pyr_status answer(program *self, pyr_error *error) {
    if (self->element != NULL)
        return test_membership(self, error);
    if (self->positions > 0)
        return draw_positions(self, error);
    PYR_TRY(write_report(&self->out, self->problem, &self->orbit, self->arguments.json, error));
    return cli_emit(&self->out, error);
}

static pyr_status export(program *self, pyr_error *error) {
    PYR_TRY(pyr_format_write(&self->out, &self->scratch, self->format, self->problem, error));
    const size_t length = self->scratch.bytes.count;
    cli_note(length == 0, "%.*s", (int)length - 1, pyr_text_string(&self->scratch));
    return cli_emit(&self->out, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(pyr_problem_open(&self->problem, &self->arguments.rules, error));
    if (self->format != NULL)
        return export(self, error);
    pyr_status status = pyr_orbit_init(&self->orbit, &self->problem->action, error);
    if (status == PYR_OK)
        status = answer(self, error);
    pyr_orbit_clear(&self->orbit);
    return status;
}

int main(int argc, char **argv) {
    program self = {.seed = 1};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_problem_close(self.problem);
    pyr_text_clear(&self.scratch);
    pyr_text_clear(&self.out);
    cli_arguments_clear(&self.arguments);
    return cli_finish(NAME, status, &error);
}
