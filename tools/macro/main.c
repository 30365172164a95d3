/* pyramid-macro: commutators, conjugates, and what can be built from them. */
#include "common/output.h"
#include "macro/context.h"
#include "puzzle/sequence.h"

static const char NAME[] = "pyramid-macro";

static const char USAGE[] =
    "COMMAND [OPTION]...\n"
    "  show SEQUENCE  what a sequence does, and the shortest one that does the same\n"
    "  find           search for sequences that move few pieces, and store them\n"
    "  prove          derive every swap from one, or say what holds instead\n"
    "  explain STATE  solve a position one piece at a time\n";

static const char EXAMPLES[] =
    "  pyramid-macro show --puzzle quadrants '[a, d]'\n"
    "  pyramid-macro find --puzzle quadrants --effect 3-cycle --keep 1,2,3\n"
    "  pyramid-macro find --effect double-flip\n"
    "  pyramid-macro prove --puzzle quadrants\n"
    "  pyramid-macro explain --puzzle quadrants 987654321\n";

static pyr_status parse(macro_context *self, int argc, char **argv, pyr_error *error) {
    const cli_option options[] = {
        {.name = "effect",
         .value = "E",
         .help = "find only these: swap, 3-cycle, double-swap, double-flip ...",
         .text = &self->effect},
        {.name = "keep",
         .value = "LIST",
         .help = "find only what leaves these alone, such as 1,2,3 or tips",
         .text = &self->keep},
        {.name = "target",
         .value = "P",
         .help = "find exactly this effect, such as '(2,5,8)'",
         .text = &self->target},
        {.name = "pieces",
         .value = "N",
         .help = "find what moves at most this many pieces (default: 4)",
         .number = &self->pieces,
         .least = 1},
        {.name = "limit",
         .value = "N",
         .help = "the most macros to print and store (default: 100)",
         .number = &self->limit,
         .least = 1},
        {.name = "state", .value = "S", .help = "the position to explain", .text = &self->state},
        {.name = "scramble",
         .value = "SEQUENCE",
         .help = "explain the position that these moves make",
         .text = &self->scramble},
        {.name = "max-depth",
         .value = "N",
         .help = "how far to search for a shortest sequence",
         .number = &self->max_depth}};
    const cli_tool tool = {.name = NAME,
                           .usage = USAGE,
                           .examples = EXAMPLES,
                           .takes_rules = true,
                           .options = options,
                           .option_count = PYR_COUNT(options)};
    return cli_parse(&self->arguments, &tool, argc, argv, error);
}

static pyr_status run(macro_context *self, int argc, char **argv, pyr_error *error) {
    static const struct {
        const char *name;
        pyr_status (*act)(macro_context *self, pyr_error *error);
        size_t operands;
    } commands[] = {{.name = "show", .act = show, .operands = 2},
                    {.name = "find", .act = find, .operands = 1},
                    {.name = "prove", .act = prove, .operands = 1},
                    {.name = "explain", .act = explain, .operands = 2}};
    cli_arguments *arguments = &self->arguments;
    PYR_TRY(parse(self, argc, argv, error));
    if (arguments->answered)
        return PYR_OK;
    for (size_t i = 0; arguments->operand_count > 0 && i < PYR_COUNT(commands); i++) {
        if (strcmp(arguments->operands[0], commands[i].name) != 0)
            continue;
        PYR_TRY(cli_expect_operands(arguments, commands[i].operands, error));
        self->operand = arguments->operand_count > 1 ? arguments->operands[1] : NULL;
        /* Only find needs the database, and the others should not fail for its sake. */
        if (commands[i].act != find && arguments->options.run == NULL)
            arguments->options.database = NULL;
        PYR_TRY(cli_open(&self->handle, arguments, error));
        self->problem = self->handle->problem;
        PYR_TRY(pyr_problem_symmetries(&self->symmetries, self->problem, error));
        PYR_TRY(commands[i].act(self, error));
        PYR_TRY(pyr_text_check(&self->note, error));
        return cli_emit(&self->out, error);
    }
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "give a command: show, find, prove or explain; see --help");
}

int main(int argc, char **argv) {
    macro_context self = {
        .limit = 100, .max_depth = PYR_ANY_DEPTH, .last.turns = pyr_list_of(sizeof(pyr_turn))};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_close(self.labelled);
    pyr_close(self.handle);
    pyr_list_clear(&self.symmetries);
    pyr_list_clear(&self.last.turns);
    pyr_text_clear(&self.note);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}
