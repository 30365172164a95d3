#include "check.h"

enum {
    MOST_PATHS = 5,
    EXIT_JURY_FAULT = 3
};

static void close_file(FILE *file) {
    if (file != NULL && file != stdin)
        (void)fclose(file);
}

static verdict judge_paths(const contest *rules, dialect judge, const char **paths) {
    FILE *input = fopen(paths[0], "rb");
    FILE *answer = fopen(paths[judge == AS_TESTLIB ? 2 : 1], "rb");
    FILE *output = judge == AS_KATTIS ? stdin : fopen(paths[judge == AS_TESTLIB ? 1 : 2], "rb");
    const verdict said = judge_output(rules, input, answer, output);
    close_file(input);
    close_file(answer);
    close_file(output);
    return said;
}

static bool write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    const bool written = file != NULL && fprintf(file, "%s\n", text) >= 0;
    if (file != NULL && fclose(file) == 0 && written)
        return true;
    (void)fprintf(stderr, "FAIL cannot write %s\n", path);
    return false;
}

static int tell_testlib(const verdict *said, const char *report, const char *style) {
    static const char *const words[] = {"ok", "wrong answer", "wrong output format", "FAIL"};
    static const char *const tags[] = {"accepted", "wrong-answer", "presentation-error", "fail"};
    const bool xml =
        style != NULL && (strcmp(style, "-appes") == 0 || strcmp(style, "-APPES") == 0);
    char tagged[400];
    (void)snprintf(tagged, sizeof tagged,
                   "<?xml version=\"1.0\"?><result outcome = \"%s\">%s</result>",
                   tags[said->result], said->message);
    if (report != NULL && !write_file(report, xml ? tagged : said->message))
        return EXIT_JURY_FAULT;
    (void)fprintf(stderr, "%s %s\n", words[said->result], said->message);
    return (int)said->result;
}

static int tell_kattis(const verdict *said, const char *folder) {
    char path[4200];
    (void)snprintf(path, sizeof path, "%s/judgemessage.txt", folder);
    if (!write_file(path, said->message) || said->result == JURY_FAULT)
        return EXIT_JURY_FAULT;
    return said->result == ACCEPTED ? 42 : 43;
}

/* CMS shows the first line of standard error to the contestant, and complains of a second. */
static int tell_cms(const verdict *said) {
    const bool right = said->result == ACCEPTED;
    (void)fprintf(stderr, "translate:%s\n", right ? "success" : "wrong");
    return puts(right ? "1.0" : "0.0") >= 0 && fflush(stdout) == 0 ? 0 : (int)EXIT_JURY_FAULT;
}

int check(const contest *rules, dialect judge, int count, char **words) {
    const char *paths[MOST_PATHS] = {NULL};
    int found = 0;
    for (int i = 0; i < count && found < MOST_PATHS; i++) {
        if (strcmp(words[i], "--testset") == 0 || strcmp(words[i], "--group") == 0)
            i++;
        else
            paths[found++] = words[i];
    }
    if (found < 3) {
        (void)fprintf(stderr, "FAIL the checker takes %s\n",
                      judge == AS_TESTLIB  ? "IN OUT ANS"
                      : judge == AS_KATTIS ? "IN ANS FEEDBACK_DIR, and OUT on standard input"
                                           : "IN ANS OUT");
        return EXIT_JURY_FAULT;
    }
    const verdict said = judge_paths(rules, judge, paths);
    if (judge == AS_TESTLIB)
        return tell_testlib(&said, paths[3], paths[4]);
    if (judge == AS_CMS && said.result != JURY_FAULT)
        return tell_cms(&said);
    (void)fprintf(stderr, "%s\n", said.message);
    if (judge == AS_KATTIS)
        return tell_kattis(&said, paths[2]);
    return said.result == JURY_FAULT ? (int)EXIT_JURY_FAULT : (int)(said.result != ACCEPTED);
}
