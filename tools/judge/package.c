#include "judge/package.h"

#include <inttypes.h>
#include <xxhash.h>

#include "judge/sources.h"
#include "judge/statement.h"

static const struct places {
    const char *name;
    const char *checker;
    const char *validator;
    const char *statement; /* the folder of the TeX */
    const char *page;      /* the HTML, or NULL */
} PLACES[] = {[KATTIS_LEGACY] = {.name = "kattis",
                                 .checker = "output_validators/checker/checker.c",
                                 .validator = "input_validators/validator.c",
                                 .statement = "problem_statement"},
              [KATTIS_2025] = {.name = "kattis-2025",
                               .checker = "output_validator/checker.c",
                               .validator = "input_validators/validator.c",
                               .statement = "statement"},
              [DOMJUDGE] = {.name = "domjudge",
                            .checker = "output_validators/checker/checker.c",
                            .validator = "input_validators/validator.c",
                            .statement = "problem_statement",
                            .page = "problem.html"},
              [PLAIN] = {.name = "plain",
                         .checker = "checker.c",
                         .validator = "validator.c",
                         .statement = "statement",
                         .page = "statement/problem.html"}};

pyr_status layout_named(layout *format, const char *name, pyr_error *error) {
    for (*format = KATTIS_LEGACY; name != NULL && *format <= PLAIN; ++*format)
        if (strcmp(name, PLACES[*format].name) == 0)
            return PYR_OK;
    return PYR_FAIL(error, PYR_BAD_INPUT, "give --format kattis, kattis-2025, domjudge or plain");
}

static const char *folder_of_test(layout format, const test *one) {
    if (format == BARE_SUITE)
        return "";
    if (format == PLAIN)
        return "tests/";
    return one->sample ? "data/sample/" : "data/secret/";
}

static pyr_status add_test(cli_folder *folder, layout format, const test *one, pyr_error *error) {
    const char *group = folder_of_test(format, one);
    const int length = (int)strcspn(one->name, format == PLAIN ? "-" : "");
    const lines input = lines_of(&one->made.given);
    pyr_text_printf(&folder->text, "%s\n%s\n", input.state, input.repaint);
    PYR_TRY(cli_folder_add(folder, error, "%s%.*s.in", group, length, one->name));
    pyr_text_printf(&folder->text, "%s\n", one->made.answer.text);
    PYR_TRY(cli_folder_add(folder, error, "%s%.*s.ans", group, length, one->name));
    if (format == PLAIN)
        return PYR_OK;
    pyr_text_printf(&folder->text, format == KATTIS_2025 ? "description: \"%s\"\n" : "%s\n",
                    one->why);
    return cli_folder_add(folder, error, "%s%s.%s", group, one->name,
                          format == KATTIS_2025 ? "yaml" : "desc");
}

static pyr_status add_tables(cli_folder *folder, const suite *tests, const contest *rules,
                             pyr_error *error) {
    pyr_text *text = &folder->text;
    pyr_text_put(text, "test\tdepth\tshortest_solutions\twhy\n");
    for (size_t i = 0; i < tests->tests.count; i++) {
        const test *one = test_at(tests, i);
        pyr_text_printf(text, "%s\t%zu\t%" PRIu64 "\t%s\n", one->name, depth_of(&one->made),
                        one->made.solutions, one->why);
    }
    PYR_TRY(cli_folder_add(folder, error, "tests.tsv"));
    pyr_text_put(text, "solution\tverdict\tfault\tdefeated_by\n");
    for (int number = 1; number < SOLUTIONS; number++) {
        const wrong_solution one = wrong_solution_at(number);
        const char *separator = "";
        pyr_text_printf(text, "%s\t%s\t%s\t", one.name, one.verdict, one.what);
        for (size_t i = 0; i < tests->tests.count; i++) {
            if (test_at(tests, i)->defeats[number]) {
                pyr_text_printf(text, "%s%s", separator, test_at(tests, i)->name);
                separator = " ";
            }
        }
        pyr_text_put(text, "\n");
    }
    PYR_TRY(cli_folder_add(folder, error, "defeats.tsv"));
    pyr_text_printf(text, "moves %d\nseconds %" PRIu64 "\nmegabytes %" PRIu64 "\n",
                    rules->max_moves, tests->allowed.seconds, tests->allowed.megabytes);
    return cli_folder_add(folder, error, LIMITS_FILE);
}

/* A version 4 UUID, made from the tests so that the same package has the same one. */
static void write_uuid(pyr_text *text, const suite *tests) {
    XXH128_hash_t hash = {0};
    for (size_t i = 0; i < tests->tests.count; i++)
        hash = XXH3_128bits_withSeed(&test_at(tests, i)->made.given, sizeof(instance), hash.low64);
    pyr_text_printf(
        text, "uuid: %08" PRIx64 "-%04" PRIx64 "-4%03" PRIx64 "-8%03" PRIx64 "-%012" PRIx64 "\n",
        hash.high64 >> 32, hash.high64 >> 16 & 0xffff, hash.high64 & 0xfff, hash.low64 >> 52,
        hash.low64 & 0xffffffffffff);
}

static pyr_status add_settings(cli_folder *folder, layout format, const suite *tests,
                               pyr_error *error) {
    pyr_text *text = &folder->text;
    const uint64_t seconds = tests->allowed.seconds;
    pyr_text_put(text, format == KATTIS_2025 ? "problem_format_version: 2025-09\n"
                                             : "validation: custom\n");
    pyr_text_put(text, "name: " PROBLEM_TITLE "\n");
    write_uuid(text, tests);
    pyr_text_printf(text,
                    "source: pyramid-judge, after POJ 3564\nlicense: educational\n"
                    "limits:\n  memory: %" PRIu64 "\n",
                    tests->allowed.megabytes);
    if (format == KATTIS_2025)
        pyr_text_printf(text, "  time_limit: %" PRIu64 "\n", seconds);
    PYR_TRY(cli_folder_add(folder, error, "problem.yaml"));
    if (format == KATTIS_2025)
        return PYR_OK;
    if (format == DOMJUDGE)
        pyr_text_printf(text, "name = \"" PROBLEM_TITLE "\"\ntimelimit = %" PRIu64 "\n", seconds);
    else
        pyr_text_printf(text, "%" PRIu64 "\n", seconds);
    return cli_folder_add(folder, error,
                          format == DOMJUDGE ? "domjudge-problem.ini" : ".timelimit");
}

/* A wrong solution that these tests do not defeat is left out. */
static pyr_status add_programs(cli_folder *folder, layout format, const suite *tests,
                               const contest *rules, pyr_error *error) {
    const dialect judge = format == PLAIN ? AS_TESTLIB : AS_KATTIS;
    write_checker(&folder->text, rules, judge);
    PYR_TRY(cli_folder_add(folder, error, "%s", PLACES[format].checker));
    write_validator(&folder->text, rules, judge);
    PYR_TRY(cli_folder_add(folder, error, "%s", PLACES[format].validator));
    for (int number = 0; number < SOLUTIONS; number++) {
        const wrong_solution one = wrong_solution_at(number);
        if (number > 0 && first_defeat(tests, number) == NULL)
            continue;
        write_solution(&folder->text, rules, number);
        PYR_TRY(cli_folder_add(folder, error, "submissions/%s/%s.c", one.verdict, one.name));
    }
    return PYR_OK;
}

pyr_status add_package(cli_folder *folder, layout format, const suite *tests,
                       const judge_context *judge, pyr_error *error) {
    for (size_t i = 0; i < tests->tests.count; i++)
        PYR_TRY(add_test(folder, format, test_at(tests, i), error));
    PYR_TRY(add_tables(folder, tests, &judge->rules, error));
    if (format == BARE_SUITE)
        return PYR_OK;
    if (format != PLAIN)
        PYR_TRY(add_settings(folder, format, tests, error));
    if (PLACES[format].page != NULL)
        PYR_TRY(add_html_statement(folder, PLACES[format].page, tests, judge, error));
    PYR_TRY(add_tex_statement(folder, PLACES[format].statement, judge, error));
    return add_programs(folder, format, tests, &judge->rules, error);
}
