#include "judge/stress.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/input.h"
#include "base/number.h"
#include "common/files.h"
#include "common/output.h"
#include "judge/kit/verdict.h"
#include "judge/package.h"

enum {
    DEEPEST_FOLDER = 4,
    QUOTED_BYTES = 160
};

typedef struct stress_run {
    stress_request request;
    const judge_context *judge;
    pyr_list stems; /* paths without ".in" */
    int random_depth;
    child_result result;
    size_t done;
    size_t failures;
    pyr_error first_failure;
    pyr_text path;
    pyr_text out;
    pyr_pool pool;
} stress_run;

static pyr_status list_tests(stress_run *self, const char *folder, size_t depth, pyr_error *error);

static pyr_status consider(stress_run *self, const char *folder, const char *name, size_t depth,
                           pyr_error *error) {
    const char *path = NULL;
    struct stat entry;
    pyr_text_printf(&self->path, "%s/%s", folder, name);
    PYR_TRY(pyr_text_keep(&path, &self->pool, &self->path, error));
    if (stat(path, &entry) == 0 && S_ISDIR(entry.st_mode)) {
        if (depth == DEEPEST_FOLDER || strncmp(name, "invalid", strlen("invalid")) == 0)
            return PYR_OK;
        return list_tests(self, path, depth + 1, error);
    }
    char *dot = strrchr(path, '.');
    if (dot == NULL || strcmp(dot, ".in") != 0)
        return PYR_OK;
    *dot = '\0';
    return pyr_list_append(&self->stems, &path, 1, error);
}

static pyr_status list_tests(stress_run *self, const char *folder, size_t depth, pyr_error *error) {
    DIR *listing = opendir(folder);
    if (listing == NULL)
        return PYR_FAIL(error, PYR_IO, "%s: %s", folder, strerror(errno));
    pyr_status status = PYR_OK;
    for (const struct dirent *item = NULL; status == PYR_OK && (item = readdir(listing)) != NULL;)
        if (*item->d_name != '.')
            status = consider(self, folder, item->d_name, depth, error);
    (void)closedir(listing);
    return status;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *path_of(stress_run *self, const char *stem, const char *suffix) {
    pyr_text_reset(&self->path);
    pyr_text_printf(&self->path, "%s%s", stem, suffix);
    return pyr_text_string(&self->path);
}

static uint64_t setting(const pyr_text *file, const char *key, uint64_t otherwise) {
    const char *at = strstr(pyr_text_string(file), key);
    if (at == NULL)
        return otherwise;
    at += strlen(key) + strspn(at + strlen(key), " ");
    const uint64_t value = pyr_scan_digits(&at);
    return value > 0 && value <= UINT32_MAX ? value : otherwise;
}

static void settle_limits(stress_run *self) {
    child_limits *allowed = &self->request.allowed;
    pyr_text file = {0};
    pyr_error absent;
    (void)pyr_input_read(&file, path_of(self, self->request.folder, "/" LIMITS_FILE), PYR_MIB,
                         &absent);
    if (allowed->seconds == 0)
        allowed->seconds = (double)setting(&file, "seconds", 2);
    if (allowed->bytes == 0)
        allowed->bytes = setting(&file, "megabytes", 128) * PYR_MIB;
    allowed->output_bytes = OUTPUT_LIMIT;
    if (!self->request.bound_given) {
        const uint64_t moves = setting(&file, "moves", CONTEST_MOVES);
        self->random_depth = (int)PYR_MIN(moves, CONTEST_MOVES);
    }
    pyr_text_clear(&file);
}

static verdict judge_result(stress_run *self, const char *stem) {
    pyr_text_put(&self->result.output, "\n"); /* a stream in memory may not be empty */
    FILE *files[3] = {
        fopen(path_of(self, stem, ".in"), "rb"), fopen(path_of(self, stem, ".ans"), "rb"),
        fmemopen(self->result.output.bytes.items, self->result.output.bytes.count, "rb")};
    const verdict said = judge_output(&self->judge->rules, files[0], files[1], files[2]);
    for (size_t i = 0; i < 3; i++)
        if (files[i] != NULL)
            (void)fclose(files[i]);
    return said;
}

static void quote(pyr_text *text, const char *label, const pyr_text *bytes) {
    const char *at = pyr_text_string(bytes);
    size_t count = PYR_MIN(bytes->bytes.count, QUOTED_BYTES);
    while (count > 0 && at[count - 1] == '\n')
        count--;
    if (count > 0)
        pyr_text_printf(text, "\n  %-8s ", label);
    for (size_t i = 0; i < count; i++) {
        if (at[i] >= ' ' && at[i] < 0x7f)
            pyr_text_add(text, &at[i], 1);
        else if (at[i] == '\n')
            pyr_text_put(text, "\\n");
        else
            pyr_text_printf(text, "\\x%02x", (unsigned char)at[i]);
    }
}

static void explain(stress_run *self, const char *stem, const char *cause) {
    static const char *const files[][2] = {
        {".desc", "purpose"}, {".in", "input"}, {".ans", "answer"}};
    pyr_text text = {0};
    pyr_text_printf(&text, "%s.in: %s", stem, cause);
    for (size_t i = 0; i < PYR_COUNT(files); i++) {
        pyr_text file = {0};
        pyr_error absent;
        (void)pyr_input_read(&file, path_of(self, stem, files[i][0]), PYR_MIB, &absent);
        quote(&text, files[i][1], &file);
        pyr_text_clear(&file);
    }
    quote(&text, "output", &self->result.output);
    quote(&text, "stderr", &self->result.errors);
    pyr_error_set(&self->first_failure, "%s", pyr_text_string(&text));
    pyr_text_clear(&text);
}

/* Returns the verdict's short name, and describes it. */
static const char *decide(verdict *said, stress_run *self, const char *stem) {
    const int status = self->result.wait_status;
    const child_limits *allowed = &self->request.allowed;
    char *message = said->message;
    *said = (verdict){.result = WRONG, .message = "it wrote more than 1 MiB"};
    switch (self->result.end) {
    case FLOODED:
        return "OLE";
    case OUT_OF_TIME:
        (void)snprintf(message, sizeof said->message, "it did not end within %g s",
                       allowed->seconds);
        return "TLE";
    case OUT_OF_MEMORY:
        (void)snprintf(message, sizeof said->message, "it used more than %s",
                       pyr_size_label((double)allowed->bytes).text);
        return "MLE";
    case CRASHED:
        (void)snprintf(message, sizeof said->message,
                       WIFEXITED(status) ? "it exited with status %d" : "it was ended by signal %d",
                       WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
        return "RTE";
    default:
        *said = judge_result(self, stem);
        return said->result == ACCEPTED ? "AC" : "WA";
    }
}

static pyr_status run_test(stress_run *self, const char *folder, const char *stem,
                           pyr_error *error) {
    const char *name = stem + strlen(folder) + 1;
    const child_result *result = &self->result;
    verdict said;
    PYR_TRY(run_child(&self->result, self->request.command, path_of(self, stem, ".in"),
                      &self->request.allowed, &self->judge->resources.hooks, error));
    self->done++;
    const char *code = decide(&said, self, stem);
    PYR_TRY(pyr_text_check(&self->path, error));
    if (said.result == JURY_FAULT)
        return PYR_FAIL(error, PYR_DAMAGED, "%s.in: %s", stem, said.message);
    if (said.result != ACCEPTED && self->failures++ == 0)
        explain(self, stem, said.message);
    if (self->request.json) {
        json_t *object = json_object();
        pyr_json_set(&object, "test", pyr_json_string(name));
        pyr_json_set(&object, "verdict", json_string(code));
        pyr_json_set(&object, "seconds", json_real(round(1000 * result->seconds) / 1000));
        pyr_json_set(&object, "bytes", pyr_json_number(result->bytes));
        pyr_json_set(&object, "message", pyr_json_string(said.message));
        PYR_TRY(cli_emit_json(object, error));
    } else {
        pyr_text_printf(&self->out, "%-32s %-7s %7.3f %8.1f\n", name, code, result->seconds,
                        (double)result->bytes / (double)PYR_MIB);
    }
    PYR_TRY(cli_emit(&self->out, error));
    return cli_flush(error);
}

static bool goes_on(const stress_run *self) {
    return self->failures == 0 || !self->request.stop_early;
}

static pyr_status run_random_test(stress_run *self, const char *folder, size_t number,
                                  pyr_error *error) {
    judge_context drawer = *self->judge;
    pyr_random random = pyr_random_stream(drawer.seed, number);
    trial made;
    char text[sizeof(lines) + 1];
    drawer.rules.max_moves = self->random_depth;
    PYR_TRY(draw_instance(&made, &drawer, &random, error));
    (void)snprintf(text, sizeof text, "random-%zu", number);
    const cli_path stem = cli_join(folder, text);
    const lines input = lines_of(&made.given);
    (void)snprintf(text, sizeof text, "%s\n%s\n", input.state, input.repaint);
    PYR_TRY(cli_write_file(path_of(self, stem.text, ".in"), text, error));
    (void)snprintf(text, sizeof text, "%s\n", made.answer.text);
    PYR_TRY(cli_write_file(path_of(self, stem.text, ".ans"), text, error));
    return run_test(self, folder, stem.text, error);
}

static pyr_status run_random_tests(stress_run *self, pyr_error *error) {
    const char *temporary = getenv("TMPDIR");
    cli_path folder = cli_join(temporary != NULL ? temporary : "/tmp", "pyramid-stress-XXXXXX");
    if (mkdtemp(folder.text) == NULL)
        return cli_file_fault(folder.text, error);
    pyr_status status = PYR_OK;
    for (size_t i = 1; i <= self->request.random && goes_on(self) && status == PYR_OK; i++)
        status = run_random_test(self, folder.text, i, error);
    cli_remove_tree(folder.text);
    return status;
}

static pyr_status run_all(stress_run *self, pyr_error *error) {
    PYR_TRY(list_tests(self, self->request.folder, 0, error));
    if (self->stems.count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s holds no NAME.in files", self->request.folder);
    qsort(self->stems.items, self->stems.count, self->stems.size, compare_names);
    settle_limits(self);
    if (!self->request.json)
        pyr_text_printf(&self->out, "%-32s %-7s %7s %8s\n", "test", "verdict", "seconds", "MiB");
    for (size_t i = 0; i < self->stems.count && goes_on(self); i++)
        PYR_TRY(run_test(self, self->request.folder, *(const char **)pyr_list_at(&self->stems, i),
                         error));
    if (self->request.random > 0)
        PYR_TRY(run_random_tests(self, error));
    if (self->failures > 0)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "%zu of %zu tests failed. The first is %s",
                        self->failures, self->done, self->first_failure.message);
    cli_note(self->judge->quiet, "all %zu tests accepted", self->done);
    return PYR_OK;
}

pyr_status stress(const stress_request *request, const judge_context *judge, pyr_error *error) {
    stress_run self = {.request = *request,
                       .judge = judge,
                       .random_depth = judge->rules.max_moves,
                       .stems = pyr_list_of(sizeof(const char *))};
    const pyr_status status = run_all(&self, error);
    pyr_list_clear(&self.stems);
    pyr_text_clear(&self.result.output);
    pyr_text_clear(&self.result.errors);
    pyr_text_clear(&self.path);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return status;
}
