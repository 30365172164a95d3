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
    bool sample_given;
    suite_request wanted;
    stress_request stressed;

    judge_context judge;
    suite tests;
    size_t defeated; /* of the wrong solutions */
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
        {.name = "out", .value = "DIR", .help = "the folder to write", .text = &self->out_path},
        {.name = "format",
         .value = "F",
         .help = "kattis, kattis-2025, domjudge or plain",
         .text = &self->format},
        {.name = "seed",
         .value = "N",
         .help = "the same seed gives the same files (default: 1)",
         .number = &self->judge.seed},
        {.name = "count",
         .value = "N",
         .help = "how many tests (default: 60)",
         .number = &self->count,
         .least = 1,
         .most = 10000},
        {.name = "max-depth",
         .value = "N",
         .help = "the problem's bound on moves (default: 9, or the run's depth)",
         .number = &self->max_depth,
         .most = LONGEST},
        {.name = "repaint",
         .value = "P",
         .help = "give every test this re-paint",
         .text = &self->arguments.rules.repaint},
        {.name = "run",
         .value = "RUN",
         .help = "take the deepest tests from a stored run",
         .text = &self->wanted.run},
        {.name = "steps",
         .value = "N",
         .help = "of worst's search for each approach (default: 400)",
         .number = &self->steps,
         .most = 1000000000},
        {.name = "random",
         .value = "N",
         .help = "random instances for worst (default: 1000) or stress (default: none)",
         .given = &self->sample_given,
         .number = &self->sample,
         .least = 1,
         .most = 20000},
        {.name = "time-limit",
         .value = "SECONDS",
         .help = "for stress (default: the suite's, else 2)",
         .seconds = &self->stressed.allowed.seconds},
        {.name = "memory-limit",
         .value = "SIZE",
         .help = "for stress (default: the suite's, else 128M)",
         .size = &self->stressed.allowed.bytes},
        {.name = "stop-early",
         .help = "end stress at the first failure",
         .flag = &self->stressed.stop_early}};
    const cli_tool tool = {.name = NAME,
                           .usage = USAGE,
                           .examples = EXAMPLES,
                           .options = options,
                           .option_count = PYR_COUNT(options)};
    return cli_parse(&self->arguments, &tool, argc, argv, error);
}

static pyr_status open_context(program *self, pyr_error *error) {
    judge_context *judge = &self->judge;
    self->wanted.bound_given = self->max_depth != UINT64_MAX;
    self->wanted.count = self->count;
    judge->repaint_given = self->arguments.rules.repaint != NULL;

    judge->quiet = self->arguments.quiet;
    PYR_TRY(cli_open(&judge->handle, &self->arguments, error));
    judge->resources = judge->handle->resources;
    judge->handle->resources.hooks.report =
        NULL; /* the progress is the suite's, and not a proof's */
    PYR_TRY(pyr_problem_open(&judge->pyramid, &self->arguments.rules, error));
    learn_rules(&judge->rules, &judge->pyramid->puzzle,
                self->wanted.bound_given ? (int)self->max_depth : CONTEST_MOVES);
    judge->rules.should_stop = self->arguments.options.hooks.should_stop;
    judge->rules.context = self->arguments.options.hooks.context;
    return PYR_OK;
}

static pyr_status count_defeats(program *self, pyr_error *error) {
    const judge_context *judge = &self->judge;
    const suite *tests = &self->tests;
    const bool usual = judge->rules.max_moves == CONTEST_MOVES && !judge->repaint_given &&
                       self->count >= USUAL_TESTS;
    size_t survivors = 0;
    for (int number = 1; number < SOLUTIONS; number++) {
        const wrong_solution one = wrong_solution_at(number);
        if (first_defeat(tests, number) != NULL)
            continue;
        survivors++;
        cli_note(judge->quiet && !usual, "no test defeats %s, which %s", one.name, one.what);
    }
    if (survivors > 0 && usual)
        return PYR_FAIL(error, PYR_GAVE_UP,
                        "the suite is too weak, so nothing was written; try another --seed");
    self->defeated = SOLUTIONS - 1 - survivors;
    return PYR_OK;
}

static pyr_status print_summary(program *self, pyr_error *error) {
    const suite *tests = &self->tests;
    const int max_moves = self->judge.rules.max_moves;
    if (!self->arguments.json) {
        pyr_text_printf(&self->out,
                        "%zu tests of up to %d moves, for limits of %" PRIu64 " s and %" PRIu64
                        " MB; they defeat %zu of %d wrong solutions\n",
                        tests->tests.count, max_moves, tests->allowed.seconds,
                        tests->allowed.megabytes, self->defeated, SOLUTIONS - 1);
        return cli_emit(&self->out, error);
    }
    json_t *object = json_object();
    pyr_json_set(&object, "tests", pyr_json_number(tests->tests.count));
    pyr_json_set(&object, "max_moves", json_integer(max_moves));
    pyr_json_set(&object, "seconds", pyr_json_number(tests->allowed.seconds));
    pyr_json_set(&object, "megabytes", pyr_json_number(tests->allowed.megabytes));
    pyr_json_set(&object, "defeated", pyr_json_number(self->defeated));
    pyr_json_set(&object, "wrong_solutions", json_integer(SOLUTIONS - 1));
    return cli_emit_json(object, error);
}

static pyr_status write_suite(program *self, layout format, pyr_error *error) {
    judge_context *judge = &self->judge;
    if (self->wanted.run == NULL && judge->rules.max_moves > DEEPEST_MEASURED + 2)
        return PYR_FAIL(error, PYR_LIMIT, "past %d moves, take the tests from a stored --run",
                        DEEPEST_MEASURED + 2);
    PYR_TRY(cli_folder_open(&self->folder, self->out_path, error));
    PYR_TRY(pyr_handle_open_store(judge->handle, PYR_OPTIONAL, error));
    PYR_TRY(make_suite(&self->tests, judge, &self->wanted, error));

    PYR_TRY(count_defeats(self, error));
    PYR_TRY(add_package(&self->folder, format, &self->tests, judge, error));
    PYR_TRY(cli_folder_write(&self->folder, error));
    return print_summary(self, error);
}

static pyr_status gen(program *self, pyr_error *error) {
    return write_suite(self, BARE_SUITE, error);
}

static pyr_status package(program *self, pyr_error *error) {
    layout format = PLAIN;
    PYR_TRY(layout_named(&format, self->format, error));
    PYR_TRY(write_suite(self, format, error));
    cli_note(self->judge.quiet || format != DOMJUDGE,
             "DOMjudge takes a zip of the folder's contents, with problem.yaml at its root.");
    cli_note(self->judge.quiet || format > KATTIS_2025,
             "Kattis wants the folder's name to be lower-case letters and digits.");
    cli_note(false, "%s", CAVEAT);
    return PYR_OK;
}

static pyr_status worst(program *self, pyr_error *error) {
    judge_context *judge = &self->judge;
    records found;
    PYR_TRY(pyr_handle_open_store(judge->handle, PYR_OPTIONAL, error));
    PYR_TRY(find_worst(&found, judge, self->sample, self->steps, error));
    PYR_TRY(print_records(&found, judge->rules.max_moves, self->arguments.json, error));
    PYR_TRY(cli_flush(error));
    return store_records(&found, judge, self->steps, error);
}

static pyr_status run_stress(program *self, pyr_error *error) {
    stress_request *request = &self->stressed;

    if (self->arguments.operand_count < 3)
        return PYR_FAIL(error, PYR_BAD_INPUT, "give a folder and a command: stress DIR -- COMMAND");
    request->random = self->sample_given ? self->sample : 0;
    request->bound_given = self->wanted.bound_given;
    request->folder = self->arguments.operands[1];
    request->command = self->arguments.operands + 2;
    request->json = self->arguments.json;
    return stress(request, &self->judge, error);
}

static pyr_status run(program *self, int argc, char **argv, pyr_error *error) {
    static const struct {
        const char *name;
        pyr_status (*act)(program *self, pyr_error *error);
    } commands[] = {{.name = "gen", .act = gen},
                    {.name = "worst", .act = worst},
                    {.name = "package", .act = package},
                    {.name = "stress", .act = run_stress}};
    PYR_TRY(parse(self, argc, argv, error));
    if (self->arguments.answered)
        return PYR_OK;
    for (size_t i = 0; self->arguments.operand_count > 0 && i < PYR_COUNT(commands); i++) {
        if (strcmp(self->arguments.operands[0], commands[i].name) != 0)
            continue;
        PYR_TRY(cli_expect_operands(&self->arguments, commands[i].act == run_stress ? SIZE_MAX : 1,
                                    error));
        PYR_TRY(open_context(self, error));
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
                    .judge.seed = 1};
    pyr_error error;
    const pyr_status status = run(&self, argc, argv, &error);
    cli_folder_clear(&self.folder);
    pyr_list_clear(&self.tests.tests);
    pyr_close(self.judge.handle);
    pyr_problem_close(self.judge.pyramid);
    pyr_text_clear(&self.out);
    return cli_finish(NAME, status, &error);
}
