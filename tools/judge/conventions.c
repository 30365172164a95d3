#include "judge/conventions.h"

#include <errno.h>
#include <stdio.h>

#include "common/options.h"
#include "common/output.h"
#include "judge/kit/check.h"
#include "judge/kit/validate.h"
#include "judge/trial.h"

enum {
    EXIT_FAULT = 3 /* no judge takes this for a verdict on the contestant */
};

typedef struct invocation {
    const char *dialect_name;
    const char *repaint;
    uint64_t max_moves;
    dialect judge;
    judge_context problem; /* of which only the rules and the re-paint are set */
    char **words;          /* that are not our own options */
    int count;
} invocation;

bool follows_a_judge(int argc, char **argv) {
    for (int i = 2; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "--version") == 0)
            return false;
    return argc > 1 && (strcmp(argv[1], "check") == 0 || strcmp(argv[1], "validate") == 0);
}

/* testlib passes such options, each with a value, to every checker and validator. */
static bool is_testlib_option(const char *word) {
    return strncmp(word, "--test", strlen("--test")) == 0 || strcmp(word, "--group") == 0;
}

static pyr_status read_options(invocation *self, pyr_error *error) {
    const cli_option options[] = {{"dialect", .text = &self->dialect_name},
                                  {"max-depth", .number = &self->max_moves, .most = LONGEST},
                                  {"repaint", .text = &self->repaint},
                                  {0}};
    PYR_TRY(cli_extract_options(options, &self->count, self->words, error));
    for (int i = 0; i < self->count; i++)
        if (strncmp(self->words[i], "--", 2) == 0 && !is_testlib_option(self->words[i]))
            return PYR_FAIL(error, PYR_BAD_INPUT, "unknown option %.80s; see --help",
                            self->words[i]);
    return PYR_OK;
}

static pyr_status prepare(invocation *self, pyr_error *error) {
    static const struct {
        const char *name;
        dialect judge;
    } dialects[] = {{"testlib", AS_TESTLIB},
                    {"kattis", AS_KATTIS},
                    {"domjudge", AS_KATTIS},
                    {"cms", AS_CMS},
                    {"boj", AS_BOJ}};

    PYR_OWNED(pyr_handle) *pyramid = NULL;
    PYR_TRY(read_options(self, error));
    const pyr_rules rules = {.repaint = self->repaint};
    PYR_TRY(
        pyr_open(&pyramid, &rules, &(pyr_options){.threads = 1, .memory = 64 * PYR_MIB}, error));
    learn_rules(&self->problem.rules, pyramid, (int)self->max_moves);
    if (rules.repaint != NULL)
        PYR_TRY(fix_repaint(&self->problem, pyr_handle_puzzle(pyramid).rules.repaint, error));
    for (size_t i = 0; i < PYR_COUNT(dialects); i++) {
        self->judge = dialects[i].judge;
        if (strcmp(self->dialect_name, dialects[i].name) == 0)
            return PYR_OK;
    }
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "the dialect is testlib, kattis, domjudge, cms or boj, not '%.60s'",
                    self->dialect_name);
}

static int validate_file(const invocation *self) {
    const char *path = NULL;
    for (int i = 0; i < self->count; i++) {
        const char *given = self->words[i];
        if (is_testlib_option(given))
            i++;
        else
            path = strcmp(given, "-") != 0 ? given : NULL;
    }
    FILE *file = path != NULL ? fopen(path, "rb") : stdin;
    if (file == NULL) {
        cli_note(false, "FAIL %s: %s", path, strerror(errno));
        return EXIT_FAULT;
    }
    const judge_context *problem = &self->problem;
    const int status = validate(&problem->rules, problem->repaint_fixed ? problem->repaint : NULL,
                                self->judge, file);
    (void)fclose(file);
    return status;
}

int act_for_a_judge(int argc, char **argv) {
    invocation self = {.dialect_name = "testlib",
                       .max_moves = CONTEST_MOVES,
                       .words = argv + 2,
                       .count = argc - 2};
    pyr_error error;
    if (prepare(&self, &error) != PYR_OK) {
        cli_note(false, "FAIL %s", error.message);
        return EXIT_FAULT;
    }
    return strcmp(argv[1], "check") == 0
               ? check(&self.problem.rules, self.judge, self.count, self.words)
               : validate_file(&self);
}
