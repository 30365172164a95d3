/* pyramid-group: exact figures and structure, without enumerating. */
#include <string.h>

#include "base/hooks.h"
#include "common/options.h"
#include "common/output.h"
#include "common/progress.h"
#include "group/facts.h"

typedef struct program {
    cli_arguments arguments;
    const char *element;
    const char *format;
    uint64_t positions;
    uint64_t seed;
    bool gap;
    bool symmetries;
    pyr_handle *handle;
    group_facts facts;
    pyr_export *exported;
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
    bool member = false;
    const pyr_status status = pyr_handle_contains(&member, self->handle, self->element, error);
    if (status == PYR_BAD_INPUT)
        pyr_error_wrap(error, "--contains");
    PYR_TRY(status);
    if (self->arguments.json)
        PYR_TRY(cli_emit_json(json_pack("{s:b}", "member", member), error));
    else
        PYR_TRY(cli_print(error, "%s\n", member ? "yes" : "no"));
    return member ? PYR_OK
                  : PYR_FAIL(error, PYR_UNSOLVABLE, "no sequence of moves has that effect");
}

static pyr_status draw_positions(program *self, pyr_error *error) {
    const bool json = self->arguments.json;
    size_t printed = 0;
    pyr_handle_seed(self->handle, self->seed);
    if (json)
        PYR_TRY(cli_begin_strings(json_object(), "positions", error));
    for (uint64_t i = 0; i < self->positions; i++) {
        const pyr_progress progress = {.activity = "drawing positions",
                                       .fraction = (double)i / (double)self->positions};
        const char *state = NULL;
        PYR_TRY(pyr_hooks_poll(&self->arguments.options.hooks, &progress, error));
        PYR_TRY(pyr_handle_random_state(&state, self->handle, PYR_ANY_DEPTH, error));
        PYR_TRY(json ? cli_emit_string(&printed, state, error) : cli_print(error, "%s\n", state));
    }
    return json ? cli_end_strings(error) : PYR_OK;
}

/* The group does not need the database, so one that cannot be read is only worth a warning. */
static pyr_status find_least_diameter(program *self, pyr_error *error) {
    pyr_bounds bounds;
    const pyr_status status = pyr_handle_bounds(&bounds, self->handle, error);
    if (status == PYR_CANCELLED || status == PYR_NO_MEMORY)
        return status;
    cli_note(status == PYR_OK, "warning: the greatest depth takes no account of stored runs: %s",
             error->message);
    self->facts.least_diameter = bounds.at_least;
    return PYR_OK;
}

static pyr_status report(program *self, pyr_error *error) {
    group_facts *facts = &self->facts;
    facts->puzzle = pyr_handle_puzzle(self->handle);
    if (facts->puzzle.rules.repaint != NULL)
        PYR_TRY(pyr_repaint_read(&facts->repaint, facts->puzzle.rules.repaint, error));
    PYR_TRY(pyr_handle_group(&facts->group, self->handle, error));
    if (self->arguments.json || self->symmetries)
        PYR_TRY(pyr_handle_symmetries(&facts->symmetries, self->handle, error));
    PYR_TRY(find_least_diameter(self, error));
    if (self->arguments.json)
        return cli_emit_json(facts_as_json(facts), error);
    write_facts(&self->out, facts);
    return cli_emit(&self->out, error);
}

static pyr_status export(program *self, pyr_error *error) {
    PYR_TRY(pyr_handle_export(&self->exported, self->handle, self->format, error));
    const char *losses = self->exported->losses;
    cli_note(*losses == '\0', "%.*s", (int)strlen(losses) - 1, losses);
    return cli_print(error, "%s", self->exported->text);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    if (self->format != NULL)
        return export(self, error);
    PYR_TRY(pyr_handle_count(&self->facts.counts, self->handle, error));
    if (self->element != NULL)
        return test_membership(self, error);
    return self->positions > 0 ? draw_positions(self, error) : report(self, error);
}

int main(int argc, char **argv) {
    program self = {.seed = 1};
    pyr_error error;
    pyr_counts_init(&self.facts.counts);
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_counts_clear(&self.facts.counts);
    pyr_free(self.facts.group);
    pyr_free(self.facts.symmetries);
    pyr_free(self.exported);
    pyr_close(self.handle);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}
