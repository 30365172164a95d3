#include "common/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "base/machine.h"
#include "base/number.h"
#include "common/files.h"
#include "common/output.h"

enum {
    MAX_OPTIONS = 64,
    FIRST_CODE = 256
};

/* An option as it is found on the command line, before it is known which command it is for. */
typedef struct found_option {
    const char *name;
    const char *value;
} found_option;

typedef struct parser {
    cli_arguments *arguments;
    const cli_tool *tool;
    const cli_command *command;      /* NULL if none is named */
    cli_option options[MAX_OPTIONS]; /* the tool's own come first */
    size_t count;
    size_t first_shared; /* after those and the rules */
    pyr_list found;
    pyr_text page;
    pyr_text command_line;
    bool help;
    bool version;
} parser;

/* ---- Help ---- */

static void expand_help(pyr_text *page, const char *text, const char *end) {
    for (const char *line = text; line < end; line += pyr_line_length(line)) {
        if (*line == '@') {
            const cli_asset part = cli_asset_named(line + 1);
            expand_help(page, part.text, part.end);
        } else {
            pyr_text_add(page, line, strcspn(line, "\n") + 1);
        }
    }
}

/* The page of a tool that has several commands gets the examples of them all. */
static pyr_status write_page(parser *self, pyr_error *error) {
    const cli_asset file = cli_asset_named("help.txt");
    const char *name = self->command != NULL ? self->command->name : NULL;
    for (const char *page = file.text, *end = NULL; page < file.end; page = end + 1) {
        const char *usage = strchr(page + strlen("Usage: "), ' ') + 1;
        end = memmem(page, (size_t)(file.end - page), "\nUsage: ", strlen("\nUsage: "));
        if (end == NULL)
            end = file.end;
        if (name == NULL ? page == file.text : strncmp(usage, name, strlen(name)) == 0)
            expand_help(&self->page, usage, end);
        else if (name == NULL)
            expand_help(&self->page, strstr(page, "Examples:\n") + strlen("Examples:\n"), end);
    }
    return pyr_text_check(&self->page, error);
}

/* ---- Options ---- */

static void add_options(parser *self, const cli_option *options) {
    for (; options->name != NULL && self->count < MAX_OPTIONS; options++)
        self->options[self->count++] = *options;
}

static void list_options(parser *self) {
    cli_arguments *arguments = self->arguments;
    pyr_options *options = &arguments->options;
    const cli_option rules[] = {{"puzzle", .text = &arguments->rules.puzzle},
                                {"repaint", .text = &arguments->rules.repaint},
                                {"goal", .text = &arguments->rules.goal},
                                {"solved", .text = &arguments->rules.solved},
                                {"omit", .text = &arguments->rules.omit},
                                {"moves", .text = &arguments->rules.moves},
                                {"metric", .text = &arguments->rules.metric},
                                {"from", .text = &arguments->rules.from},
                                {"run", .text = &options->run},
                                {"scratch", .text = &options->scratch},
                                {0}};
    const cli_option shared[] = {
        {"db", .text = &options->database},
        {"threads", .size_number = &options->threads, .least = 1, .most = PYR_MAX_THREADS},
        {"memory", .bytes = &options->memory},
        {"quiet", .flag = &arguments->quiet},
        {"json", .flag = &arguments->json},
        {"help", .flag = &self->help},
        {"version", .flag = &self->version},
        {0}};
    add_options(self, self->tool->options);
    add_options(self, rules);
    self->first_shared = self->count;
    add_options(self, shared);
}

static bool is_listed(const parser *self, const char *name) {
    char line[64];
    (void)snprintf(line, sizeof line, "\n  --%s ", name);
    return strstr(pyr_text_string(&self->page), line) != NULL;
}

static bool applies(const parser *self, const cli_option *option) {
    return option->only_for == NULL ||
           (self->command != NULL && strcmp(option->only_for, self->command->name) == 0);
}

/* The first entry with that name that applies. There must be one. */
static const cli_option *option_named(const parser *self, const char *name) {
    const cli_option *option = self->options;
    while (strcmp(option->name, name) != 0 || !applies(self, option))
        option++;
    return option;
}

static pyr_status set_number(const cli_option *option, const char *value, pyr_error *error) {
    uint64_t number = 0;
    PYR_TRY(pyr_parse_number(&number, value, option->least,
                             option->most != 0 ? option->most : UINT64_MAX, error));
    if (option->number != NULL)
        *option->number = number;
    else
        *option->size_number = number;
    return PYR_OK;
}

static pyr_status set(const cli_option *option, const char *value, pyr_error *error) {
    pyr_status status = PYR_OK;
    if (option->given != NULL)
        *option->given = true;
    if (option->flag != NULL)
        *option->flag = true;
    else if (option->text != NULL)
        *option->text = value;
    else if (option->texts != NULL)
        status = pyr_list_append(option->texts, &value, 1, error);
    else if (option->bytes != NULL)
        status = pyr_parse_size(option->bytes, value, error);
    else if (option->count != NULL)
        status = pyr_parse_count(option->count, value, error);
    else if (option->seconds != NULL)
        status = pyr_parse_seconds(option->seconds, value, error);
    else
        status = set_number(option, value, error);
    if (status != PYR_OK)
        pyr_error_wrap(error, "--%s", option->name);
    return status;
}

/* Options may come before the command, so those of every page are recognised. */
static pyr_status find_options(parser *self, int argc, char **argv, pyr_error *error) {
    const cli_asset help = cli_asset_named("help.txt");
    struct option table[MAX_OPTIONS + 1] = {{0}};
    int count = 0;
    expand_help(&self->page, help.text, help.end);
    PYR_TRY(pyr_text_check(&self->page, error));
    for (const cli_option *option = self->options; option < self->options + self->count; option++) {
        if (option == option_named(self, option->name) && is_listed(self, option->name)) {
            table[count] =
                (struct option){.name = option->name,
                                .has_arg = option->flag != NULL ? no_argument : required_argument,
                                .val = FIRST_CODE + count};
            count++;
        }
    }
    pyr_text_reset(&self->page);
    for (int code = 0; (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (code == 'h')
            self->help = true;
        else if (code == ':')
            return PYR_FAIL(error, PYR_BAD_INPUT, "%s needs a value", argv[optind - 1]);
        else if (code == '?' && optopt >= FIRST_CODE)
            return PYR_FAIL(error, PYR_BAD_INPUT, "--%s takes no value",
                            table[optopt - FIRST_CODE].name);
        else if (code == '?' && optopt != 0)
            return PYR_FAIL(error, PYR_BAD_INPUT, "unknown option -%c; see --help", optopt);
        else if (code == '?')
            return PYR_FAIL(error, PYR_BAD_INPUT, "unknown option %.80s; see --help",
                            argv[optind - 1]);
        else
            PYR_TRY(pyr_list_append(
                &self->found, &(found_option){table[code - FIRST_CODE].name, optarg}, 1, error));
    }
    self->arguments->operands = argv + optind;
    self->arguments->operand_count = (size_t)(argc - optind);
    return PYR_OK;
}

/* ---- Commands ---- */

/* Takes the command's name off the operands. */
static const cli_command *take_command(cli_arguments *arguments, const cli_tool *tool) {
    if (tool->command_count == 1)
        return tool->commands;
    for (size_t i = 0; i < tool->command_count && arguments->operand_count > 0; i++) {
        if (strcmp(arguments->operands[0], tool->commands[i].name) == 0) {
            arguments->operands++;
            arguments->operand_count--;
            return &tool->commands[i];
        }
    }
    return NULL;
}

static pyr_status ask_for_command(const cli_tool *tool, pyr_error *error) {
    PYR_SCOPED(pyr_text) names = {0};
    for (size_t i = 0; i < tool->command_count; i++) {
        if (i > 0)
            pyr_text_put(&names, i + 1 < tool->command_count ? ", " : " or ");
        pyr_text_put(&names, tool->commands[i].name);
    }
    pyr_error_set(error, "give a command: %s; see --help", pyr_text_string(&names));
    return PYR_BAD_INPUT;
}

static pyr_status obey_options(parser *self, pyr_error *error) {
    for (size_t i = 0; i < self->found.count; i++) {
        const found_option *found = pyr_list_at(&self->found, i);
        if (!is_listed(self, found->name) && self->command == NULL)
            return ask_for_command(self->tool, error);
        if (!is_listed(self, found->name))
            return PYR_FAIL(error, PYR_BAD_INPUT, "%s takes no --%s; see %s %s --help",
                            self->command->name, found->name, self->tool->name,
                            self->command->name);
        const cli_option *option = option_named(self, found->name);
        PYR_TRY(set(option, found->value, error));
        if (option < self->options + self->first_shared)
            self->arguments->options_given++;
    }
    return PYR_OK;
}

static void choose_database(cli_arguments *arguments) {
    const char *usual = getenv("PYRAMID_DB");
    const bool has_usual = usual != NULL && *usual != '\0';
    arguments->database_given = arguments->options.database != NULL;
    arguments->database_named = arguments->database_given || has_usual;
    if (!arguments->database_given)
        arguments->options.database = has_usual ? usual : "pyramid.db";
}

static void write_command_line(pyr_text *text, const char *name, int argc, char **argv) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:=,@+";
    pyr_text_put(text, name);
    for (int i = 1; i < argc; i++) {
        const char *quote =
            argv[i][0] == '\0' || argv[i][strspn(argv[i], plain)] != '\0' ? "'" : "";
        pyr_text_printf(text, " %s", quote);
        for (const char *at = argv[i]; *at != '\0'; at++) {
            if (*at == '\'')
                pyr_text_put(text, "'\\''");
            else
                pyr_text_add(text, at, 1);
        }
        pyr_text_put(text, quote);
    }
}

static pyr_status run(parser *self, int argc, char **argv, pyr_error *error) {
    cli_arguments *arguments = self->arguments;
    const cli_tool *tool = self->tool;
    write_command_line(&self->command_line, tool->name, argc, argv); /* before it is reordered */
    PYR_TRY(pyr_text_check(&self->command_line, error));
    arguments->command_line = pyr_text_string(&self->command_line);
    list_options(self);
    PYR_TRY(find_options(self, argc, argv, error));
    self->command = take_command(arguments, tool);
    PYR_TRY(write_page(self, error));
    PYR_TRY(obey_options(self, error));
    if (self->help)
        return cli_print(error, "Usage: %s %s", tool->name, pyr_text_string(&self->page));
    if (self->version)
        return cli_print(error, "%s %s\n", tool->name, PYR_VERSION);
    if (self->command == NULL)
        return ask_for_command(tool, error);
    if (arguments->operand_count > self->command->most_operands)
        return PYR_FAIL(error, PYR_BAD_INPUT, "unexpected argument '%.60s'; see --help",
                        arguments->operands[self->command->most_operands]);
    choose_database(arguments);
    arguments->options.hooks = cli_start_watching(arguments->quiet);
    return self->command->act(tool->program, error);
}

pyr_status cli_run(cli_arguments *arguments, const cli_tool *tool, int argc, char **argv,
                   pyr_error *error) {
    parser self = {
        .arguments = arguments, .tool = tool, .found = pyr_list_of(sizeof(found_option))};
    const pyr_status status = run(&self, argc, argv, error);
    pyr_list_clear(&self.found);
    pyr_text_clear(&self.page);
    pyr_text_clear(&self.command_line);
    return status;
}

/* Removes each "--NAME VALUE" or "--NAME=VALUE" from the words. */
static pyr_status extract_option(const cli_option *option, int *count, char **words,
                                 pyr_error *error) {
    const size_t length = strlen(option->name);
    for (int i = 0; i < *count;) {
        const char *word = words[i];
        if (strncmp(word, "--", 2) != 0 || strcspn(word + 2, "=") != length ||
            strncmp(word + 2, option->name, length) != 0) {
            i++;
            continue;
        }
        const char *equals = strchr(word, '=');
        const int taken = equals != NULL ? 1 : 2;
        if (i + taken > *count)
            return PYR_FAIL(error, PYR_BAD_INPUT, "%s needs a value", word);
        PYR_TRY(set(option, equals != NULL ? equals + 1 : words[i + 1], error));
        *count -= taken;
        memmove(words + i, words + i + taken, (size_t)(*count - i) * sizeof *words);
    }
    return PYR_OK;
}

pyr_status cli_extract_options(const cli_option *options, int *count, char **words,
                               pyr_error *error) {
    for (; options->name != NULL; options++)
        PYR_TRY(extract_option(options, count, words, error));
    return PYR_OK;
}

/* ---- What the arguments mean ---- */

void cli_note_sequence(cli_arguments *arguments, const char *sequence) {
    if (sequence != NULL && strchr(sequence, '*') != NULL)
        arguments->plays_repaint = true;
}

pyr_status cli_open(pyr_handle **handle, const cli_arguments *arguments, pyr_error *error) {
    const pyr_rules *rules = &arguments->rules;
    PYR_TRY(pyr_open(handle, rules, &arguments->options, error));
    const pyr_rules in_force = pyr_handle_puzzle(*handle).rules;
    if (rules->repaint != NULL && in_force.repaint == NULL && !arguments->plays_repaint)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "--repaint would have no effect, since the moves leave out *; add it to "
                        "--moves");
    if (rules->goal != NULL && in_force.from != NULL && strcasecmp(rules->goal, "fixed") != 0)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "--goal would have no effect, since a run with --from has no goal");
    return PYR_OK;
}

pyr_status cli_refuse_forward_run(const pyr_handle *handle, const cli_arguments *arguments,
                                  pyr_error *error) {
    if (pyr_handle_puzzle(handle).rules.from != NULL)
        return PYR_FAIL(error, PYR_BAD_INPUT,
                        "run %s goes forward from a start, and solves nothing",
                        arguments->options.run);
    return PYR_OK;
}
