#include "judge/stress.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "base/input.h"
#include "base/number.h"
#include "common/output.h"
#include "judge/kit/verdict.h"
#include "judge/package.h"

enum {
    DEEPEST_FOLDER = 4
};

typedef struct session {
    stress_request request;
    const judge_context *judge;
    pyr_list stems; /* paths without ".in" */
    child_result result;
    size_t failures;
    pyr_error first_failure;
    pyr_text path;
    pyr_text out;
    pyr_pool pool;
} session;

static pyr_status list_tests(session *self, const char *folder, size_t depth, pyr_error *error);

static pyr_status consider(session *self, const char *folder, const char *name, size_t depth,
                           pyr_error *error) {
    const char *path = NULL;
    struct stat entry;
    pyr_text_printf(&self->path, "%s/%s", folder, name);
    PYR_TRY(pyr_text_keep(&path, &self->pool, &self->path, error));
    if (stat(path, &entry) == 0 && S_ISDIR(entry.st_mode))
        return depth < DEEPEST_FOLDER && strncmp(name, "invalid", 7) != 0
                   ? list_tests(self, path, depth + 1, error)
                   : PYR_OK;
    char *dot = strrchr(path, '.');
    if (dot == NULL || strcmp(dot, ".in") != 0)
        return PYR_OK;
    *dot = '\0';
    return pyr_list_append(&self->stems, &path, 1, error);
}

static pyr_status list_tests(session *self, const char *folder, size_t depth, pyr_error *error) {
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

static const char *path_of(session *self, const char *stem, const char *suffix) {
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

static void settle_limits(session *self) {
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
    pyr_text_clear(&file);
}

static verdict judge_result(session *self, const char *stem) {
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
    size_t count = PYR_MIN(bytes->bytes.count, 160);
    while (count > 0 && at[count - 1] == '\n')
        count--;
    if (count > 0)
        pyr_text_printf(text, "\n  %-8s ", label);
    for (size_t i = 0; i < count; i++)
        pyr_text_printf(text,
                        at[i] >= ' ' && at[i] < 0x7f ? "%c"
                        : at[i] == '\n'              ? "\\n"
                                                     : "\\x%02x",
                        (unsigned char)at[i]);
}

static void explain(session *self, const char *stem, const char *cause) {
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
static const char *decide(verdict *said, session *self, const char *stem) {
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

static pyr_status run_test(session *self, const char *stem, pyr_error *error) {
    const char *name = stem + strlen(self->request.folder) + 1;
    const child_result *result = &self->result;
    verdict said;
    PYR_TRY(run_child(&self->result, self->request.command, path_of(self, stem, ".in"),
                      &self->request.allowed, &self->judge->resources.hooks, error));
    const char *code = decide(&said, self, stem);
    PYR_TRY(pyr_text_check(&self->path, error));
    if (said.result == JURY_FAULT)
        return PYR_FAIL(error, PYR_DAMAGED, "%s.in: %s", stem, said.message);
    if (said.result != ACCEPTED && self->failures++ == 0)
        explain(self, stem, said.message);
    if (self->request.json) {
        pyr_text_put(&self->out, "{");
        cli_json_string(&self->out, "test", name);
        cli_json_string(&self->out, "verdict", code);
        pyr_text_printf(&self->out, ", \"seconds\": %.3f", result->seconds);
        cli_json_number(&self->out, "bytes", result->bytes);
        cli_json_string(&self->out, "message", said.message);
        pyr_text_put(&self->out, "}\n");
    } else {
        pyr_text_printf(&self->out, "%-32s %-7s %7.3f %8.1f\n", name, code, result->seconds,
                        (double)result->bytes / (double)PYR_MIB);
    }
    PYR_TRY(cli_emit(&self->out, error));
    (void)fflush(stdout);
    return PYR_OK;
}

static pyr_status run_all(session *self, pyr_error *error) {
    size_t done = 0;
    PYR_TRY(list_tests(self, self->request.folder, 0, error));
    if (self->stems.count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s holds no NAME.in files", self->request.folder);
    qsort(self->stems.items, self->stems.count, self->stems.size, compare_names);
    settle_limits(self);
    if (!self->request.json)
        pyr_text_printf(&self->out, "%-32s %-7s %7s %8s\n", "test", "verdict", "seconds", "MiB");
    while (done < self->stems.count && (self->failures == 0 || !self->request.stop_early))
        PYR_TRY(run_test(self, *(const char **)pyr_list_at(&self->stems, done++), error));
    if (self->failures > 0)
        return PYR_FAIL(error, PYR_UNSOLVABLE, "%zu of %zu tests failed. The first is %s",
                        self->failures, done, self->first_failure.message);
    cli_note(self->judge->quiet, "all %zu tests accepted", done);
    return PYR_OK;
}

pyr_status stress(const stress_request *request, const judge_context *judge, pyr_error *error) {
    session self = {
        .request = *request, .judge = judge, .stems = pyr_list_of(sizeof(const char *))};
    const pyr_status status = run_all(&self, error);
    pyr_list_clear(&self.stems);
    pyr_text_clear(&self.result.output);
    pyr_text_clear(&self.result.errors);
    pyr_text_clear(&self.path);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return status;
}
