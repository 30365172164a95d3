/* Running someone's solution on one instance, and judging what it does. */
#include "judge/run/run.h"

#include <math.h>
#include <stdio.h>
#include <sys/wait.h>

#include "base/number.h"

enum {
    FILES = 3, /* the input, the answer and the output */
    QUOTED_BYTES = 160
};

/* A stream in memory may not be empty, so the text gains a line end. */
static FILE *open_text(pyr_text *text) {
    pyr_text_put(text, "\n");
    return text->failed ? NULL : fmemopen(text->bytes.items, text->bytes.count, "rb");
}

static pyr_status judge_texts(attempt *run, const contest *rules, pyr_error *error) {
    FILE *files[FILES] = {open_text(&run->input), open_text(&run->answer),
                          open_text(&run->result.output)};
    pyr_status status = PYR_OK;
    run->said = judge_output(rules, files[0], files[1], files[2]);
    run->code = has_failed(run) ? "WA" : "AC";
    if (run->said.result == JURY_FAULT)
        status = PYR_FAIL(error, PYR_DAMAGED, "%s", run->said.message);
    for (size_t i = 0; i < FILES; i++) {
        if (files[i] != NULL)
            (void)fclose(files[i]);
        else
            status = PYR_FAIL(error, PYR_NO_MEMORY, "out of memory while judging an output");
    }
    return status;
}

/* Describes a program that did not end well, and returns the verdict's short name. */
static const char *name_fault(verdict *said, const child_result *result,
                              const child_limits *allowed) {
    const int status = result->wait_status;
    char *message = said->message;
    *said = (verdict){.result = WRONG, .message = "it wrote more than 1 MiB"};
    switch (result->end) {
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
        return "OLE";
    }
}

pyr_status make_attempt(attempt *run, const contestant *who, const instance *given,
                        const char *answer, const judge_context *judge, pyr_error *error) {
    child_limits allowed = who->allowed;
    allowed.output_bytes = OUTPUT_LIMIT;
    pyr_text_reset(&run->input);
    pyr_text_reset(&run->answer);
    write_input(&run->input, given);
    pyr_text_put(&run->answer, answer);
    PYR_TRY(pyr_text_check(&run->input, error));
    PYR_TRY(run_child(&run->result, who->command, pyr_text_string(&run->input), &allowed,
                      &judge->hooks, error));
    if (run->result.end == EXITED)
        return judge_texts(run, &judge->rules, error);
    run->code = name_fault(&run->said, &run->result, &allowed);
    return PYR_OK;
}

static void quote(pyr_text *text, const char *label, const char *bytes, size_t count) {
    count = PYR_MIN(count, QUOTED_BYTES);
    while (count > 0 && bytes[count - 1] == '\n')
        count--;
    if (count > 0)
        pyr_text_printf(text, "\n  %-8s ", label);
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] >= ' ' && bytes[i] < 0x7f)
            pyr_text_add(text, &bytes[i], 1);
        else if (bytes[i] == '\n')
            pyr_text_put(text, "\\n");
        else
            pyr_text_printf(text, "\\x%02x", (unsigned char)bytes[i]);
    }
}

static void quote_text(pyr_text *text, const char *label, const pyr_text *quoted) {
    quote(text, label, pyr_text_string(quoted), quoted->bytes.count);
}

void describe_attempt(pyr_text *text, const attempt *run, const char *purpose) {
    quote(text, "purpose", purpose, strcspn(purpose, "\n"));
    quote_text(text, "input", &run->input);
    quote_text(text, "answer", &run->answer);
    quote_text(text, "output", &run->result.output);
    quote_text(text, "stderr", &run->result.errors);
}

void add_attempt_to_json(json_t **object, const attempt *run) {
    pyr_json_set(object, "verdict", json_string(run->code));
    pyr_json_set(object, "seconds", json_real(round(1000 * run->result.seconds) / 1000));
    pyr_json_set(object, "bytes", pyr_json_number(run->result.bytes));
    pyr_json_set(object, "message", pyr_json_string(run->said.message));
}

void clear_attempt(attempt *run) {
    clear_child_result(&run->result);
    pyr_text_clear(&run->input);
    pyr_text_clear(&run->answer);
}
