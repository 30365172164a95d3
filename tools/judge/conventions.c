#include "judge/conventions.h"

#include <errno.h>

#include "base/number.h"
#include "common/output.h"
#include "judge/kit/check.h"
#include "judge/kit/validate.h"
#include "judge/trial.h"

enum {
    EXIT_FAULT = 3 /* no judge takes this for a verdict on the contestant */
};

typedef struct call {
    dialect judge;
    judge_context problem; /* of which only the rules and the re-paint are set */
    char **words;          /* that are not our own options */
    int count;
} call;

bool follows_a_judge(int argc, char **argv) {
    for (int i = 2; i < argc; i++)
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "--version") == 0)
            return false;
    return argc > 1 && (strcmp(argv[1], "check") == 0 || strcmp(argv[1], "validate") == 0);
}

/* Removes "NAME VALUE" or "NAME=VALUE" from the words, and returns the value. */
static const char *take_option(call *self, const char *name, const char *otherwise) {
    const size_t length = strlen(name);
    for (int i = 0; i < self->count; i++) {
        char **at = self->words + i;
        if (strncmp(*at, name, length) != 0 || ((*at)[length] != '\0' && (*at)[length] != '='))
            continue;
        const int taken = (*at)[length] == '\0' && i + 1 < self->count ? 2 : 1;
        const char *value = taken == 2 ? at[1] : *at + length + ((*at)[length] == '=');
        self->count -= taken;
        memmove(at, at + taken, (size_t)(self->count - i) * sizeof *at);
        return value;
    }
    return otherwise;
}

static pyr_status prepare(call *self, pyr_error *error) {
    static const struct {
        const char *name;
        dialect judge;
    } dialects[] = {{"testlib", AS_TESTLIB},
                    {"kattis", AS_KATTIS},
                    {"domjudge", AS_KATTIS},
                    {"cms", AS_CMS},
                    {"boj", AS_BOJ}};
    const char *name = take_option(self, "--dialect", "testlib");
    uint64_t max_moves = 0;
    pyr_problem *pyramid = NULL;
    PYR_TRY(pyr_parse_number(&max_moves, take_option(self, "--max-depth", "9"), 0, LONGEST, error));
    const pyr_rules rules = {.repaint = take_option(self, "--repaint", NULL)};
    PYR_TRY(pyr_problem_open(&pyramid, &rules, error));
    learn_rules(&self->problem.rules, &pyramid->puzzle, (int)max_moves);
    if (rules.repaint != NULL)
        fix_repaint(&self->problem, pyramid->puzzle.repaint);
    pyr_problem_close(pyramid);
    for (size_t i = 0; i < PYR_COUNT(dialects); i++) {
        self->judge = dialects[i].judge;
        if (strcmp(name, dialects[i].name) == 0)
            return PYR_OK;
    }
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "the dialect is testlib, kattis, domjudge, cms or boj, not '%.60s'", name);
}

/* testlib's options each have a value, and mean nothing here. */
static int validate_file(const call *self) {
    const char *path = NULL;
    for (int i = 0; i < self->count; i++) {
        const char *given = self->words[i];
        if (strncmp(given, "--", 2) != 0)
            path = strcmp(given, "-") != 0 ? given : NULL;
        else if (strncmp(given, "--test", 6) == 0 || strcmp(given, "--group") == 0)
            i++;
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
    call self = {.words = argv + 2, .count = argc - 2};
    pyr_error error;
    if (prepare(&self, &error) != PYR_OK) {
        cli_note(false, "FAIL %s", error.message);
        return EXIT_FAULT;
    }
    return strcmp(argv[1], "check") == 0
               ? check(&self.problem.rules, self.judge, self.count, self.words)
               : validate_file(&self);
}
