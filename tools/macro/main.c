/* pyramid-macro: commutators, conjugates, and what can be built from them. */
#include "common/output.h"
#include "macro/commands.h"

static const char NAME[] = "pyramid-macro";

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option max_depth = {.name = "max-depth",
                                  .value = "N",
                                  .help = "how far to search for a shortest sequence",
                                  .size_number = &self->max_depth};
    const cli_option for_search[] = {max_depth};
    const cli_option for_find[] = {
        {.name = "effect",
         .value = "E",
         .help = "find only these: swap, 3-cycle, double-swap, double-flip ...",
         .text = &self->filter.effect},
        {.name = "keep",
         .value = "LIST",
         .help = "find only what leaves these alone, such as 1,2,3 or tips",
         .text = &self->filter.keep},
        {.name = "target",
         .value = "P",
         .help = "find exactly this effect, such as '(2,5,8)'",
         .text = &self->filter.target},
        {.name = "pieces",
         .value = "N",
         .help = "find what moves at most this many pieces (default: 4)",
         .size_number = &self->filter.pieces,
         .least = 1},
        {.name = "limit",
         .value = "N",
         .help = "the most macros to print and store (default: 100)",
         .size_number = &self->filter.limit,
         .least = 1}};
    const cli_option for_explain[] = {
        {.name = "state", .value = "S", .help = "the position to explain", .text = &self->state},
        {.name = "scramble",
         .value = "SEQUENCE",
         .help = "explain the position that these moves make",
         .text = &self->scramble},
        max_depth};
    const cli_command commands[] = {
        {.name = "show",
         .usage = "SEQUENCE",
         .summary = "say what a sequence does, and the shortest one that does the same",
         .examples = "  pyramid-macro show --puzzle quadrants '[a, d]'\n",
         CLI_OPTIONS(for_search),
         .most_operands = 1,
         .takes_rules = true,
         .act = show},
        {.name = "find",
         .usage = "",
         .summary = "search for sequences that move few pieces, and store them",
         .examples = "  pyramid-macro find --puzzle quadrants --effect 3-cycle --keep 1,2,3\n"
                     "  pyramid-macro find --effect double-flip\n",
         CLI_OPTIONS(for_find),
         .takes_rules = true,
         .act = find},
        {.name = "prove",
         .usage = "",
         .summary = "derive every swap from one, or say what holds instead",
         .examples = "  pyramid-macro prove --puzzle quadrants\n",
         CLI_OPTIONS(for_search),
         .takes_rules = true,
         .act = prove},
        {.name = "explain",
         .usage = "STATE",
         .summary = "solve a position one piece at a time",
         .examples = "  pyramid-macro explain --puzzle quadrants 987654321\n",
         CLI_OPTIONS(for_explain),
         .most_operands = 1,
         .takes_rules = true,
         .act = explain}};
    const cli_command tool = {.name = NAME,
                              .usage = "COMMAND [OPTION]...\n",
                              .commands = commands,
                              .command_count = PYR_COUNT(commands)};
    return cli_parse(&self->arguments, &tool, argc, argv, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    PYR_TRY(parse(self, argc, argv, error));
    return self->arguments.answered ? PYR_OK : self->arguments.act(self, error);
}

int main(int argc, char **argv) {
    program self = {.filter.limit = 100, .max_depth = PYR_ANY_DEPTH};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    pyr_free(self.result);
    pyr_close(self.handle);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}
