#include "judge/suite/additions.h"

#include <stdio.h>

#include "base/input.h"
#include "common/output.h"

enum {
    LARGEST_SOURCE = 1 << 20,
    LONGEST_TEST_NAME = 24
};

static const struct {
    const char *ending;
    const char *language;
} LANGUAGES[] = {{".c", "c.gcc"},        {".cc", "cpp.g++17"}, {".cpp", "cpp.g++17"},
                 {".cxx", "cpp.g++17"},  {".py", "python.3"},  {".java", "java11"},
                 {".kt", "kotlin"},      {".rs", "rust"},      {".go", "go"},
                 {".cs", "csharp.mono"}, {".pas", "pas.fpc"},  {".hs", "haskell.ghc"},
                 {".js", "js"},          {".rb", "ruby"}};

static const char *const VERDICTS[] = {"accepted", "partially_accepted", "wrong_answer",
                                       "time_limit_exceeded", "run_time_error"};

/* Judges take few characters in the name of a file, so any other becomes an underscore. */
static void copy_plain_name(char *name, size_t size, const char *given) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    size_t length = 0;
    for (; given[length] != '\0' && length + 1 < size; length++) {
        name[length] = given[length];
        if (strchr(plain, given[length]) == NULL && (length == 0 || given[length] != '-'))
            name[length] = '_';
    }
    name[length] = '\0';
}

/* ---- Solutions ---- */

/* NULL unless the file lies directly in a folder that is named for a verdict. */
static const char *verdict_of_folder(const char *path) {
    const size_t end = (size_t)(pyr_last_name(path) - path);
    for (size_t i = 0; i < PYR_COUNT(VERDICTS); i++) {
        const size_t length = strlen(VERDICTS[i]) + 1;
        if (end >= length && strncmp(path + end - length, VERDICTS[i], length - 1) == 0 &&
            (end == length || path[end - length - 1] == '/'))
            return VERDICTS[i];
    }
    return NULL;
}

static bool is_taken(const additions *added, const char *name) {
    for (size_t i = 0; i < added->solutions.count; i++)
        if (strcmp(((const added_solution *)pyr_list_at(&added->solutions, i))->name, name) == 0)
            return true;
    return is_shipped_name(name);
}

/* A name that another solution has gets a number. */
static void name_solution(added_solution *own, const additions *added, const char *given) {
    const char *ending = strrchr(given, '.');
    char stem[40];
    copy_plain_name(stem, PYR_MIN(sizeof stem, (size_t)(ending - given) + 1), given);
    (void)snprintf(own->name, sizeof own->name, "%s%.8s", stem, ending);
    for (unsigned copy = 2; is_taken(added, own->name); copy++)
        (void)snprintf(own->name, sizeof own->name, "%s_%u%.8s", stem, copy, ending);
}

static pyr_status read_solution(additions *added, const char *name, const char *language,
                                bool quiet, pyr_error *error) {
    const cli_path path = cli_join(added->files.folder, name);
    added_solution own = {.verdict = verdict_of_folder(path.text), .language = language};
    name_solution(&own, added, pyr_last_name(name));
    if (own.verdict == NULL) {
        own.verdict = "accepted";
        cli_note(quiet, "%s is taken to be right; if it is not, put it in wrong_answer/",
                 path.text);
    }
    PYR_TRY(pyr_list_append(&added->solutions, &own, 1, error));
    added_solution *kept = pyr_list_at(&added->solutions, added->solutions.count - 1);
    return pyr_input_read_bytes(&kept->source, path.text, LARGEST_SOURCE, error);
}

static const char *language_of(const char *ending) {
    for (size_t i = 0; i < PYR_COUNT(LANGUAGES); i++)
        if (strcmp(ending, LANGUAGES[i].ending) == 0)
            return LANGUAGES[i].language;
    return NULL;
}

pyr_status open_additions(additions *added, const char *folder, const judge_context *judge,
                          pyr_error *error) {
    size_t tests = 0;
    added->solutions = pyr_list_of(sizeof(added_solution));
    PYR_TRY(list_folder(&added->files, folder, error));
    for (size_t i = 0; i < added->files.names.count; i++) {
        const char *name = name_at(&added->files, i);
        const char *dot = strrchr(pyr_last_name(name), '.');
        const char *ending = dot != NULL ? dot : "";
        test_files files;
        instance given;
        if (find_test_files(&files, &added->files, i)) {
            PYR_TRY(read_input(&given, files.input.text, error));
            tests++;
        } else if (language_of(ending) != NULL) {
            PYR_TRY(read_solution(added, name, language_of(ending), judge->quiet, error));
        } else if (strcmp(ending, ".ans") != 0 && strcmp(ending, ".desc") != 0) {
            cli_note(false, "%s/%s is neither a NAME.in nor a program, and is left out", folder,
                     name);
        }
    }
    if (tests + added->solutions.count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s holds no NAME.in files and no programs", folder);
    return PYR_OK;
}

void clear_additions(additions *added) {
    for (size_t i = 0; i < added->solutions.count; i++)
        pyr_text_clear(&((added_solution *)pyr_list_at(&added->solutions, i))->source);
    pyr_list_clear(&added->solutions);
    clear_listing(&added->files);
}

/* ---- Tests ---- */

/* Reads a file's first line that is not blank, without the blanks around it. One that is too long
 * is cut between two characters. */
static pyr_status read_first_line(char *line, size_t size, const char *path, pyr_error *error) {
    PYR_SCOPED(pyr_text) text = {0};
    const pyr_status status = pyr_input_read(&text, path, PYR_MIB, error);
    const char *start = pyr_text_string(&text);
    start += strspn(start, " \n");
    size_t length = PYR_MIN(strcspn(start, "\n"), size - 1);
    while (length > 0 && (start[length - 1] == ' ' || (start[length] & 0xc0) == 0x80))
        length--;
    memcpy(line, start, length);
    line[length] = '\0';
    return status;
}

/* The setter's answer stays, if it is a shortest solution. */
static pyr_status take_answer(trial *made, const char *path, const contest *rules,
                              pyr_error *error) {
    char line[2 * LONGEST];
    move_string theirs = {0};
    PYR_TRY(read_first_line(line, sizeof line, path, error));
    memcpy(theirs.text, line, PYR_MIN(strlen(line), LONGEST));
    if (strlen(line) != depth_of(made) || !solves(&theirs, &made->given, rules))
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "%s is not a shortest solution, as '%s' is; mend it or remove it", path,
                        made->answer.text);
    made->answer = theirs;
    return PYR_OK;
}

static pyr_status validate_test(trial *made, const judge_context *judge, pyr_error *error) {
    if (!has_allowed_repaint(&made->given, judge))
        return PYR_FAIL(error, PYR_BAD_INPUT, "its re-paint is not the problem's");
    return prove(made, judge, (proof){.within_bound = true}, error);
}

static pyr_status read_test(test *own, const test_files *files, const judge_context *judge,
                            pyr_error *error) {
    PYR_TRY(read_input(&own->made.given, files->input.text, error));
    PYR_TRY(pyr_blame(validate_test(&own->made, judge, error), error, "%s", files->input.text));
    if (cli_exists(files->answer.text))
        PYR_TRY(take_answer(&own->made, files->answer.text, &judge->rules, error));
    if (cli_exists(files->description.text))
        PYR_TRY(read_first_line(own->why, sizeof own->why, files->description.text, error));
    if (*own->why == '\0')
        (void)snprintf(own->why, sizeof own->why, "the setter's own");
    copy_plain_name(own->name, LONGEST_TEST_NAME + 1, pyr_last_name(files->name.text));
    return PYR_OK;
}

pyr_status take_added_tests(pyr_list *tests, const additions *added, const subtask_list *subtasks,
                            const judge_context *judge, pyr_error *error) {
    for (size_t i = 0; i < added->files.names.count; i++) {
        const pyr_progress progress = {.activity = "validating the added tests",
                                       .fraction = (double)i / (double)added->files.names.count};
        test_files files;
        test own = {0};
        if (!find_test_files(&files, &added->files, i))
            continue;
        PYR_TRY(pyr_hooks_poll(&judge->hooks, &progress, error));
        PYR_TRY(read_test(&own, &files, judge, error));
        own.subtask = subtask_allowing(subtasks, depth_of(&own.made));
        if (is_new_to(tests, &own.made.given))
            PYR_TRY(pyr_list_append(tests, &own, 1, error));
        else
            cli_note(false, "%s repeats another test, and is left out", files.input.text);
    }
    return PYR_OK;
}
