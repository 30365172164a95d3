#include "common/options.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/machine.h"
#include "base/number.h"
#include "common/progress.h"

enum {
    MAX_OPTIONS = 48,
    HELP_COLUMN = 24,
    FIRST_CODE = 256
};

typedef struct option_list {
    cli_option items[MAX_OPTIONS];
    size_t count;
    size_t first_shared; /* after the command's own and the rules */
} option_list;

/* An option as it is found on the command line, before it is known which command it is for. */
typedef struct found_option {
    const char *name;
    const char *value;
} found_option;

typedef struct parser {
    cli_arguments *arguments;
    const cli_command *tool;
    pyr_list found;
    bool help;
    bool version;
} parser;

static const cli_option *option_named(const option_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0)
            return &list->items[i];
    return NULL;
}

static void add(option_list *list, const cli_option *options, size_t count) {
    for (size_t i = 0; i < count && list->count < MAX_OPTIONS; i++)
        if (option_named(list, options[i].name) == NULL)
            list->items[list->count++] = options[i];
}

static void list_options(option_list *list, parser *self, const cli_command *command) {
    cli_arguments *arguments = self->arguments;
    pyr_rules *rules = &arguments->rules;
    const cli_option puzzle_options[] = {
        {.name = "puzzle",
         .value = "NAME",
         .help = "pyramid (the default), quadrants, pancake:N, 2x2x2 ... or a file",
         .text = &rules->puzzle},
        {.name = "repaint",
         .value = "P",
         .help = "a name, 36 integers, cycles, random:SEED or @FILE (default: identity)",
         .text = &rules->repaint}};
    const cli_option rule_options[] = {
        {.name = "goal",
         .value = "G",
         .help = "any (renaming of the solved colours), fixed, or rotations",
         .text = &rules->goal},
        {.name = "solved",
         .value = "S",
         .help = "another solved colouring, or @FILE with one or with a pattern",
         .text = &rules->solved},
        {.name = "omit",
         .value = "SETS",
         .help = "ignore these sets of pieces, such as edge,tip",
         .text = &rules->omit},
        {.name = "moves",
         .value = "LIST",
         .help = "the moves allowed, such as x,u,* or, with sequences, 'U L,F R B'",
         .text = &rules->moves},
        {.name = "metric",
         .value = "M",
         .help = "forward, quarter (with inverses) or half (every power)",
         .text = &rules->metric}};
    const cli_option run = {
        .name = "run",
        .value = "RUN",
        .help = "take the rules not given from a stored run, by its name or re-paint",
        .text = &arguments->options.run};
    const cli_option shared[] = {
        {.name = "db",
         .value = "FILE",
         .help = "the database (default: $PYRAMID_DB, else ./pyramid.db)",
         .text = &arguments->options.database},
        {.name = "threads",
         .value = "N",
         .help = "default: the cores that this process may use",
         .size_number = &arguments->options.threads,
         .least = 1,
         .most = PYR_MAX_THREADS},
        {.name = "memory",
         .value = "SIZE",
         .help = "such as 512M (default: $PYRAMID_MEMORY, else 3/4 of what it may use)",
         .bytes = &arguments->options.memory},
        {.name = "quiet", .help = "print only results and errors", .flag = &arguments->quiet}};
    const cli_option json = {
        .name = "json", .help = "print the result as JSON", .flag = &arguments->json};
    const cli_option always[] = {
        {.name = "help", .help = "print this text", .flag = &self->help},
        {.name = "version", .help = "print the version", .flag = &self->version}};
    add(list, command->options, command->option_count);
    if (command->takes_rules)
        add(list, puzzle_options, PYR_COUNT(puzzle_options));
    if (command->takes_rules || command->takes_some_rules)
        add(list, rule_options, PYR_COUNT(rule_options));
    if (command->takes_rules)
        add(list, &run, 1);
    list->first_shared = list->count;
    if (!command->is_for_judges)
        add(list, shared, PYR_COUNT(shared));
    if (!command->is_for_judges && !command->has_no_json)
        add(list, &json, 1);
    add(list, always, PYR_COUNT(always));
}

static void print_usage(const cli_command *tool, const cli_command *command) {
    if (command != tool) {
        printf("Usage: %s %s %s%s[OPTION]...\n%c%s.\n", tool->name, command->name, command->usage,
               *command->usage != '\0' ? " " : "", toupper((unsigned char)*command->summary),
               command->summary + 1);
        return;
    }
    printf("Usage: %s %s", tool->name, tool->usage);
    for (size_t i = 0; i < tool->command_count; i++) {
        const int width = printf("  %s %s", tool->commands[i].name, tool->commands[i].usage);
        printf("%*s %s\n", PYR_MAX(0, HELP_COLUMN - width), "", tool->commands[i].summary);
    }
    if (tool->command_count > 0)
        printf("Each has options of its own: see %s COMMAND --help.\n", tool->name);
}

static void print_help(const cli_command *tool, const cli_command *command,
                       const option_list *list) {
    print_usage(tool, command);
    printf("\nOptions:\n");
    for (const cli_option *option = list->items; option < list->items + list->count; option++) {
        const int width =
            printf("  --%s %s", option->name, option->value != NULL ? option->value : "");
        printf("%*s %s\n", PYR_MAX(0, HELP_COLUMN - width), "", option->help);
    }
    if (!command->is_for_judges)
        printf("\nExit status: 0 done, 1 unsolvable, 2 bad usage or input, 3 a limit was reached,\n"
               "4 I/O failure or damaged data.\n");
    printf("\nExamples:\n%s", command->examples != NULL ? command->examples : "");
    for (size_t i = 0; i < command->command_count; i++)
        printf("%s", command->commands[i].examples);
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

/* Options may come before the command, so those of every command are recognised. */
static pyr_status find_options(parser *self, int argc, char **argv, pyr_error *error) {
    struct option table[MAX_OPTIONS + 1] = {{0}};
    option_list list = {0};
    list_options(&list, self, self->tool);
    for (size_t i = 0; i < self->tool->command_count; i++)
        list_options(&list, self, &self->tool->commands[i]);
    for (size_t i = 0; i < list.count; i++)
        table[i] =
            (struct option){.name = list.items[i].name,
                            .has_arg = list.items[i].flag != NULL ? no_argument : required_argument,
                            .val = FIRST_CODE + (int)i};
    for (int code = 0; (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (code == 'h')
            self->help = true;
        else if (code == ':')
            return PYR_FAIL(error, PYR_BAD_INPUT, "%s needs a value", argv[optind - 1]);
        else if (code == '?' && optopt >= FIRST_CODE)
            return PYR_FAIL(error, PYR_BAD_INPUT, "--%s takes no value",
                            list.items[optopt - FIRST_CODE].name);
        else if (code == '?' && optopt != 0)
            return PYR_FAIL(error, PYR_BAD_INPUT, "unknown option -%c; see --help", optopt);
        else if (code == '?')
            return PYR_FAIL(error, PYR_BAD_INPUT, "unknown option %.80s; see --help",
                            argv[optind - 1]);
        else
            PYR_TRY(pyr_list_append(
                &self->found,
                &(found_option){.name = list.items[code - FIRST_CODE].name, .value = optarg}, 1,
                error));
    }
    self->arguments->operands = argv + optind;
    self->arguments->operand_count = (size_t)(argc - optind);
    return PYR_OK;
}

/* Takes the command's name off the operands. It is the tool itself if there is no such name. */
static const cli_command *take_command(cli_arguments *arguments, const cli_command *tool) {
    for (size_t i = 0; i < tool->command_count && arguments->operand_count > 0; i++) {
        if (strcmp(arguments->operands[0], tool->commands[i].name) == 0) {
            arguments->operands++;
            arguments->operand_count--;
            return &tool->commands[i];
        }
    }
    return tool;
}

static pyr_status ask_for_command(const cli_command *tool, pyr_error *error) {
    pyr_text names = {0};
    for (size_t i = 0; i < tool->command_count; i++) {
        if (i > 0)
            pyr_text_put(&names, i + 1 < tool->command_count ? ", " : " or ");
        pyr_text_put(&names, tool->commands[i].name);
    }
    pyr_error_set(error, "give a command: %s; see --help", pyr_text_string(&names));
    pyr_text_clear(&names);
    return PYR_BAD_INPUT;
}

static pyr_status obey_options(parser *self, const cli_command *command, const option_list *list,
                               pyr_error *error) {
    for (size_t i = 0; i < self->found.count; i++) {
        const found_option *found = pyr_list_at(&self->found, i);
        const cli_option *option = option_named(list, found->name);
        if (option == NULL && command == self->tool)
            return ask_for_command(command, error);
        if (option == NULL)
            return PYR_FAIL(error, PYR_BAD_INPUT, "%s takes no --%s; see %s %s --help",
                            command->name, found->name, self->tool->name, command->name);
        PYR_TRY(set(option, found->value, error));
        if (option < list->items + list->first_shared)
            self->arguments->options_given++;
    }
    return PYR_OK;
}

static pyr_status read_words(parser *self, int argc, char **argv, pyr_error *error) {
    cli_arguments *arguments = self->arguments;
    option_list list = {0};
    PYR_TRY(find_options(self, argc, argv, error));
    const cli_command *command = take_command(arguments, self->tool);
    list_options(&list, self, command);
    PYR_TRY(obey_options(self, command, &list, error));
    arguments->act = command->act;
    arguments->answered = self->help || self->version;
    if (self->help)
        print_help(self->tool, command, &list);
    else if (self->version)
        printf("%s %s\n", self->tool->name, PYR_VERSION);
    else if (command->command_count > 0)
        return ask_for_command(command, error);
    else if (arguments->operand_count > command->most_operands)
        return PYR_FAIL(error, PYR_BAD_INPUT, "unexpected argument '%.60s'; see --help",
                        arguments->operands[command->most_operands]);
    return PYR_OK;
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

pyr_status cli_extract_options(const cli_command *command, int *count, char **words,
                               pyr_error *error) {
    for (size_t i = 0; i < command->option_count; i++)
        PYR_TRY(extract_option(&command->options[i], count, words, error));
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

pyr_status cli_parse(cli_arguments *arguments, const cli_command *tool, int argc, char **argv,
                     pyr_error *error) {
    *arguments = (cli_arguments){0};
    parser self = {
        .arguments = arguments, .tool = tool, .found = pyr_list_of(sizeof(found_option))};
    const pyr_status status = read_words(&self, argc, argv, error);
    pyr_list_clear(&self.found);
    PYR_TRY(status);
    choose_database(arguments);
    arguments->options.hooks = cli_start_watching(arguments->quiet);
    return PYR_OK;
}

void cli_write_command(pyr_text *text, const char *name, int argc, char **argv) {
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
