/* pyramid-db: look after a database. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/number.h"
#include "common/output.h"
#include "db/commands.h"

static const char NAME[] = "pyramid-db";

static const double USUAL_TIME_LIMIT = 60;
static const uint64_t MOST_SAMPLES = 100000000;

static void write_remark(pyr_text *out, const pyr_row *row) {
    const char *alias = pyr_row_text(row, "alias_of");
    const char *cycles = pyr_row_text(row, "repaint_cycles");
    const char *repaint = pyr_row_text(row, "repaint_name");
    if (*alias != '\0')
        pyr_text_printf(out, "  alias of %s", alias);
    else if (*repaint == '\0' && *cycles != '\0')
        pyr_text_printf(out, "  re-paint %s", cycles);
    else if (*repaint != '\0' && strcmp(repaint, pyr_row_text(row, "run")) != 0)
        pyr_text_printf(out, "  re-paint %s", repaint);
}

static pyr_status list_run(void *context, const pyr_row *row, pyr_error *error) {
    static const char format[] = "%-24s %-9s %5s  %-8s %-11s %s";
    program *self = context;
    const char *table = pyr_row_text(row, "table_depth");
    if (self->visited++ == 0)
        pyr_text_printf(&self->out, format, "run", "direction", "depth", "extent", "table depth",
                        "classes in all\n");
    pyr_text_printf(&self->out, format, pyr_row_text(row, "run"), pyr_row_text(row, "direction"),
                    pyr_row_text(row, "depth_searched"),
                    *pyr_row_text(row, "complete") == '1' ? "complete" : "partial",
                    *table != '\0' ? table : "none", pyr_row_text(row, "classes"));
    write_remark(&self->out, row);
    pyr_text_put(&self->out, "\n");
    return cli_emit(&self->out, error);
}

static pyr_status list(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    if (self->arguments.json)
        return export_json(self->handle, "runs", self->found.name, error);
    PYR_TRY(pyr_db_view(self->handle, "runs", self->found.name,
                        &(pyr_row_visitor){.visit = list_run, .context = self}, error));
    cli_note(self->arguments.quiet || self->visited > 0, "%s holds no runs",
             self->arguments.options.database);
    return PYR_OK;
}

static pyr_strings operands_of(const program *self) {
    return (pyr_strings){.items = (const char *const *)self->arguments.operands,
                         .count = self->arguments.operand_count};
}

/* The result of a command that has nothing else to say. */
static pyr_status print_operands(const program *self, const char *key, pyr_error *error) {
    if (!self->arguments.json)
        return PYR_OK;
    json_t *object = json_object();
    json_t *operands = json_array();
    for (size_t i = 0; i < self->arguments.operand_count; i++)
        pyr_json_append(&operands, pyr_json_string(self->arguments.operands[i]));
    pyr_json_set(&object, key, operands);
    return cli_emit_json(object, error);
}

static pyr_status remove_runs(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    if (self->arguments.operand_count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "name the runs to remove, as in: pyramid-db remove RUN");
    PYR_TRY(pyr_db_remove(self->handle, operands_of(self), error));
    return print_operands(self, "removed", error);
}

static pyr_status merge(void *context, pyr_error *error) {
    program *self = context;
    if (self->arguments.operand_count == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "name the files, as in: pyramid-db merge --db all.db a.db b.db");
    PYR_TRY(cli_open(&self->handle, &self->arguments, error));
    PYR_TRY(pyr_db_merge(self->handle, operands_of(self), error));
    return print_operands(self, "merged", error);
}

static pyr_status export(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    static const struct {
        const char *name;
        view_writer *write;
    } formats[] = {
        {"csv", export_csv}, {"json", export_json}, {"latex", export_latex}, {"oeis", export_oeis}};
    const char *format = NULL;
    PYR_TRY(choose_format(&format, self, "csv", error));
    const char *view =
        self->arguments.operand_count > 0 ? self->arguments.operands[0] : "depth_distribution";
    PYR_TRY(pyr_db_check(self->handle, self->found.name, error));
    PYR_TRY(let_view_use_extension(self->handle, view, error));
    for (size_t i = 0; i < PYR_COUNT(formats); i++)
        if (strcmp(format, formats[i].name) == 0)
            return formats[i].write(self->handle, view, self->found.name, error);
    return PYR_FAIL(error, PYR_BAD_INPUT, "the format is csv, json, latex or oeis, not '%.60s'",
                    format);
}

static pyr_status slim(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    struct stat copy;
    if (self->arguments.operand_count == 0 || *self->arguments.operands[0] == '\0')
        return PYR_FAIL(error, PYR_BAD_INPUT, "name the copy, as in: pyramid-db slim small.db");
    const char *path = self->arguments.operands[0];
    PYR_TRY(pyr_db_slim(self->handle, path, error));
    if (stat(path, &copy) != 0)
        return PYR_FAIL(error, PYR_IO, "%s: %s", path, strerror(errno));
    cli_note(self->arguments.quiet, "wrote %s, of %s", path,
             pyr_size_label((double)copy.st_size).text);
    if (!self->arguments.json)
        return PYR_OK;
    json_t *object = json_object();
    pyr_json_set(&object, "file", pyr_json_string(path));
    pyr_json_set(&object, "bytes", pyr_json_number((uint64_t)copy.st_size));
    return cli_emit_json(object, error);
}

static pyr_status shell(void *context, pyr_error *error) {
    program *self = context;
    PYR_TRY(open_database(self, error));
    pyr_close(self->handle);
    self->handle = NULL;
    return become_shell(&self->arguments, self->arguments.operands, self->arguments.operand_count,
                        error);
}

int main(int argc, char **argv) {
    program self = {.depth = PYR_ANY_DEPTH,
                    .time_limit = USUAL_TIME_LIMIT,
                    .wanted.limit = UINT64_MAX,
                    .sampling = {.samples = 100, .max_depth = SIZE_MAX, .seed = 1}};
    const cli_option options[] = {
        {"seed", .given = &self.seed_given, .number = &self.sampling.seed},
        {"all", .flag = &self.all},
        {"limit", .number = &self.wanted.limit, .least = 1},
        {"any", .flag = &self.wanted.any},
        {"time-limit", .seconds = &self.time_limit},
        {"depth", .size_number = &self.depth, .most = UINT32_MAX},
        {"run", .text = &self.run},
        {"format", .text = &self.format},
        {"max-depth", .size_number = &self.sampling.max_depth},
        {"samples", .only_for = "hunt", .size_number = &self.sampling.samples, .least = 1,
         .most = MOST_SAMPLES, .given = &self.samples_given},
        {"samples", .size_number = &self.sampling.samples, .least = 10, .most = MOST_SAMPLES,
         .given = &self.samples_given},
        {0}};
    const cli_command commands[] = {{"list", .act = list},
                                    {"verify", verify_runs, .most_operands = SIZE_MAX},
                                    {"solve", solve_hardest, .most_operands = 1},
                                    {"estimate", estimate_layers, .most_operands = 1},
                                    {"hunt", hunt_positions, .most_operands = 1},
                                    {"bound", bound_depth, .most_operands = 1},
                                    {"quotients", store_quotients, .most_operands = 1},
                                    {"export", export, .most_operands = 1},
                                    {"states", print_states, .most_operands = 1},
                                    {"shell", shell, .most_operands = SIZE_MAX},
                                    {"slim", slim, .most_operands = 1},
                                    {"merge", merge, .most_operands = SIZE_MAX},
                                    {"remove", remove_runs, .most_operands = SIZE_MAX}};
    const cli_tool tool = {NAME, &self, options, commands, PYR_COUNT(commands)};
    pyr_error error;
    const pyr_status status = cli_run(&self.arguments, &tool, argc, argv, &error);
    pyr_close(self.handle);
    pyr_text_clear(&self.out);
    pyr_pool_clear(&self.pool);
    return cli_finish(NAME, status, &error);
}
