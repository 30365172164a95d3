/* pyramid-judge: a problem setter's kit. */
#include <inttypes.h>

#include "common/options.h"
#include "common/output.h"
#include "common/progress.h"
#include "judge/conventions.h"
#include "judge/package.h"
#include "judge/stress.h"
#include "judge/worst.h"

typedef struct program {
    cli_arguments arguments;
    uint64_t max_depth;
    uint64_t count;
    uint64_t steps;
    uint64_t sample;
    const char *out_path;
    const char *format;
    const char *time_limit;
    suite_request wanted;
    stress_request stressed;
    cli_progress progress;
    workshop shop;
    suite tests;
    cli_folder folder;
    pyr_text out;
} program;

static const char NAME[] = "pyramid-judge";

static const char USAGE[] =
    "COMMAND [OPTION]...\n"
    "  gen --out DIR                 write a suite of tests, as NAME.in and NAME.ans\n"
    "  worst                         find and store the instances that cost solutions most\n"
    "  package --format F --out DIR  write a whole problem for a judge\n"
    "  stress DIR -- COMMAND         run a solution on a suite; exit 1 if it fails a test\n"
    "  validate [FILE]               check an input strictly\n"
    "  check FILE FILE FILE          judge an output\n"
    "The last two take their files and give their exit status as the judge named by\n"
    "--dialect does: testlib (the default: IN OUT ANS), kattis or domjudge\n"
    "(IN ANS FEEDBACK_DIR < OUT), cms or boj (IN ANS OUT).\n";

static const char EXAMPLES[] =
    "  pyramid-judge gen --seed 7 --count 10 --max-depth 6 --out suite\n"
    "  pyramid-judge stress suite -- pyramid-solve\n"
    "  pyramid-judge validate suite/01-sample.in\n"
    "  pyramid-judge check suite/01-sample.in suite/01-sample.ans suite/01-sample.ans\n"
    "  pyramid-judge worst --max-depth 5 --random 100 --steps 50\n"
    "  pyramid-judge package --format kattis --count 8 --max-depth 5 --out magicpyramid\n";

static const char CAVEAT[] =
    "The numbering of the triangles is the plain reading order of the net. No judge's verdict\n"
    "confirms that it is the original contest's; the package is consistent with itself.";

static pyr_status parse(program *self, int argc, char **argv, pyr_error *error) {
    const cli_option options[] = {
        {"out", "DIR", "the folder to write", .text = &self->out_path},
        {"format", "F", "kattis, kattis-2025, domjudge or plain", .text = &self->format},
        {"seed", "N", "the same seed gives the same files (default: 1)",
         .number = &self->shop.seed},
        {"count", "N", "how many tests (default: 60)", .number = &self->count, .least = 1,
         .most = 10000},
        {"max-depth", "N", "the problem's bound on moves (default: 9, or the run's depth)",
         .number = &self->max_depth, .most = LONGEST},
        {"repaint", "P", "give every test this re-paint", .text = &self->arguments.rules.repaint},
        {"run", "RUN", "take the deepest tests from a stored run", .text = &self->wanted.run},
        {"steps", "N", "of worst's search for each approach (default: 400)", .number = &self->steps,
         .most = 1000000000},
        {"random", "N", "instances that worst ranks its finds among (default: 1000)",
         .number = &self->sample, .least = 1, .most = 20000},
        {"time-limit", "SECONDS", "for stress (default: the suite's, else 2)",
         .text = &self->time_limit},
        {"memory-limit", "SIZE", "for stress (default: the suite's, else 128M)",
         .size = &self->stressed.allowed.bytes},
        {"stop-early", NULL, "end stress at the first failure",
         .flag = &self->stressed.stop_early}};
    const cli_tool tool = {
        NAME, USAGE, EXAMPLES, CLI_DATABASE | CLI_MEANS, options, PYR_COUNT(options)};
    return cli_parse(&self->arguments, &tool, argc, argv, error);
}

static pyr_status open_workshop(program *self, pyr_error *error) {
    workshop *shop = &self->shop;
    self->wanted.bound_given = self->max_depth != UINT64_MAX;
    self->wanted.count = self->count;
    shop->repaint_given = self->arguments.rules.repaint != NULL;
    shop->database = self->arguments.database;
    shop->quiet = self->arguments.quiet;
    shop->means = self->arguments.means;
    shop->means.watch = cli_progress_start(&self->progress, "at depth", shop->quiet);
    PYR_TRY(pyr_problem_open(&shop->pyramid, &self->arguments.rules, error));
    learn_rules(&shop->rules, &shop->pyramid->puzzle,
                self->wanted.bound_given ? (int)self->max_depth : CONTEST_MOVES);
    return PYR_OK;
}

static pyr_status summarise(program *self, pyr_error *error) {
    const workshop *shop = &self->shop;
    const suite *tests = &self->tests;
    const bool usual = shop->rules.max_moves == CONTEST_MOVES && !shop->repaint_given &&
                       self->count >= USUAL_TESTS;
    size_t survivors = 0;
    for (int number = 1; number < RIVALS; number++) {
        const rival one = rival_at(number);
        survivors += first_defeat(tests, number) == NULL;
        cli_note((shop->quiet && !usual) || first_defeat(tests, number) != NULL,
                 "no test defeats %s, which %s", one.name, one.what);
    }
    if (survivors > 0 && usual)
        return PYR_FAIL(error, PYR_LIMIT,
                        "the suite is too weak, so nothing was written; try another --seed");
    pyr_text_printf(&self->out,
                    self->arguments.json
                        ? "{\"tests\": %zu, \"max_moves\": %d, \"seconds\": %" PRIu64
                          ", \"megabytes\": %" PRIu64
                          ", \"defeated\": %zu, \"wrong_solutions\": %d}\n"
                        : "%zu tests of up to %d moves, for limits of %" PRIu64 " s and %" PRIu64
                          " MB; they defeat %zu of %d wrong solutions\n",
                    tests->tests.count, shop->rules.max_moves, tests->allowed.seconds,
                    tests->allowed.megabytes, RIVALS - 1 - survivors, RIVALS - 1);
    return PYR_OK;
}

static pyr_status write_suite(program *self, layout format, pyr_error *error) {
    workshop *shop = &self->shop;
    if (self->wanted.run == NULL && shop->rules.max_moves > DEEPEST_MEASURED + 2)
        return PYR_FAIL(error, PYR_LIMIT, "past %d moves, take the tests from a stored --run",
                        DEEPEST_MEASURED + 2);
    PYR_TRY(cli_folder_open(&self->folder, self->out_path, error));
    PYR_TRY(pyr_store_open(&shop->store, shop->database, PYR_READ, error));
    cli_progress_share(&self->progress, shop->store);
    PYR_TRY(make_suite(&self->tests, shop, &self->wanted, error));
    (void)cli_progress_next(&self->progress);
    PYR_TRY(summarise(self, error));
    PYR_TRY(add_package(&self->folder, format, &self->tests, shop, error));
    PYR_TRY(cli_folder_write(&self->folder, error));
    return cli_emit(&self->out, error);
}

static pyr_status gen(program *self, pyr_error *error) {
    return write_suite(self, BARE_SUITE, error);
}

static pyr_status package(program *self, pyr_error *error) {
    layout format = PLAIN;
    PYR_TRY(layout_named(&format, self->format, error));
    PYR_TRY(write_suite(self, format, error));
    cli_note(self->shop.quiet || format != DOMJUDGE,
             "DOMjudge takes a zip of the folder's contents, with problem.yaml at its root.");
    cli_note(self->shop.quiet || format > KATTIS_2025,
             "Kattis wants the folder's name to be lower-case letters and digits.");
    cli_note(false, "%s", CAVEAT);
    return PYR_OK;
}

static pyr_status worst(program *self, pyr_error *error) {
    workshop *shop = &self->shop;
    records found;
    PYR_TRY(pyr_store_open(&shop->store, shop->database, PYR_READ, error));
    PYR_TRY(find_worst(&found, shop, self->sample, self->steps, error));
    (void)cli_progress_next(&self->progress);
    pyr_store_close(shop->store);
    shop->store = NULL;
    show_records(&self->out, &found, shop->rules.max_moves, self->arguments.json);
    PYR_TRY(cli_emit(&self->out, error));
    PYR_TRY(pyr_store_open(&shop->store, shop->database, PYR_CREATE, error));
    return store_records(&found, shop, self->steps, error);
}

static pyr_status run_stress(program *self, pyr_error *error) {
    stress_request *request = &self->stressed;
    char *end = NULL;
    if (self->arguments.operand_count < 3)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give a folder and a command: stress DIR -- COMMAND");
    if (self->time_limit != NULL) {
        request->allowed.seconds = strtod(self->time_limit, &end);
        if (*end != '\0' || !(request->allowed.seconds > 0 && request->allowed.seconds < 1e9))
            return PYR_FAIL(error, PYR_BAD_INPUT, "--time-limit: '%.60s' is not a time in seconds",
                            self->time_limit);
    }
    request->folder = self->arguments.operands[1];
    request->command = self->arguments.operands + 2;
    request->json = self->arguments.json;
    return stress(request, &self->shop, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    static const struct {
        const char *name;
        pyr_status (*act)(program *self, pyr_error *error);
    } commands[] = {{"gen", gen}, {"worst", worst}, {"package", package}, {"stress", run_stress}};
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    for (size_t i = 0; self->arguments.operand_count > 0 && i < PYR_COUNT(commands); i++) {
        if (strcmp(self->arguments.operands[0], commands[i].name) != 0)
            continue;
        PYR_TRY(cli_expect_operands(&self->arguments, commands[i].act == run_stress ? SIZE_MAX : 1,
                                    error));
        PYR_TRY(open_workshop(self, error));
        return commands[i].act(self, error);
    }
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "begin with gen, worst, package, stress, validate or check; see --help");
}

int main(int argc, char **argv) {
    if (follows_a_judge(argc, argv))
        return act_for_a_judge(argc, argv);
    program self = {.max_depth = UINT64_MAX,
                    .count = USUAL_TESTS,
                    .steps = 400,
                    .sample = 1000,
                    .shop.seed = 1};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    cli_folder_clear(&self.folder);
    pyr_list_clear(&self.tests.tests);
    pyr_store_close(self.shop.store);
    pyr_problem_close(self.shop.pyramid);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}
