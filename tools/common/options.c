#include "common/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/machine.h"
#include "base/number.h"
#include "common/progress.h"

enum {
    MAX_OPTIONS = 48,

    FIRST_CODE = 256
};

typedef struct option_list {
    cli_option items[MAX_OPTIONS];
    size_t count;
    bool help;
    bool version;
} option_list;

static void add(option_list *list, const cli_option *options, size_t count) {
    for (size_t i = 0; i < count && list->count < MAX_OPTIONS; i++)
        list->items[list->count++] = options[i];
}

static void list_options(option_list *list, cli_arguments *arguments, uint64_t *threads,
                         const cli_tool *tool) {
    pyr_rules *rules = &arguments->rules;
    const cli_option rule_options[] = {
        {.name = "puzzle",
         .value = "NAME",
         .help = "pyramid (the default), quadrants, pancake:N, 2x2x2 ... or a file",
         .text = &rules->puzzle},
        {.name = "repaint",
         .value = "P",
         .help = "a name, 36 integers, cycles, random:SEED or @FILE (default: identity)",
         .text = &rules->repaint},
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
         .text = &rules->metric},
        {.name = "run",
         .value = "RUN",
         .help = "take the rules not given from a stored run, by its name or re-paint",
         .text = &arguments->options.run}};
    const cli_option database[] = {
        {.name = "db",
         .value = "FILE",
         .help = "the database (default: $PYRAMID_DB, else ./pyramid.db)",
         .text = &arguments->options.database}};
    const cli_option resources[] = {
        {.name = "threads",
         .value = "N",
         .help = "default: the cores that this process may use",
         .number = threads,
         .least = 1,
         .most = PYR_MAX_THREADS},
        {.name = "memory",
         .value = "SIZE",
         .help = "such as 512M (default: $PYRAMID_MEMORY, else 3/4 of what it may use)",
         .size = &arguments->options.memory}};
    const cli_option always[] = {
        {.name = "json", .help = "print the result as JSON", .flag = &arguments->json},
        {.name = "quiet", .help = "print only results and errors", .flag = &arguments->quiet},
        {.name = "help", .help = "print this text", .flag = &list->help},
        {.name = "version", .help = "print the version", .flag = &list->version}};
    add(list, tool->options, tool->option_count);
    if (tool->takes_rules)
        add(list, rule_options, PYR_COUNT(rule_options));
    add(list, database, PYR_COUNT(database));
    add(list, resources, PYR_COUNT(resources));
    add(list, always, PYR_COUNT(always));
}

static void print_help(const cli_tool *tool, const option_list *list) {
    printf("Usage: %s %s\nOptions:\n", tool->name, tool->usage);
    for (const cli_option *option = list->items; option < list->items + list->count; option++) {
        const int width =
            printf("  --%s %s", option->name, option->value != NULL ? option->value : "");
        printf("%*s %s\n", PYR_MAX(0, 22 - width), "", option->help);
    }
    printf("\nExit status: 0 done, 1 unsolvable, 2 bad usage or input, 3 a limit was reached,\n"
           "4 I/O failure or damaged data.\n\nExamples:\n%s",
           tool->examples);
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
    else if (option->size != NULL)
        status = pyr_parse_size(option->size, value, error);
    else if (option->count != NULL)
        status = pyr_parse_count(option->count, value, error);
    else if (option->seconds != NULL)
        status = pyr_parse_seconds(option->seconds, value, error);
    else if (option->number != NULL)
        status = pyr_parse_number(option->number, value, option->least,
                                  option->most != 0 ? option->most : UINT64_MAX, error);
    if (status != PYR_OK)
        pyr_error_wrap(error, "--%s", option->name);
    return status;
}

static pyr_status read_options(option_list *list, int argc, char **argv, pyr_error *error) {
    struct option table[MAX_OPTIONS + 1] = {{0}};
    for (size_t i = 0; i < list->count; i++)
        table[i] = (struct option){.name = list->items[i].name,
                                   .has_arg = list->items[i].flag != NULL ? no_argument
                                                                          : required_argument,
                                   .val = FIRST_CODE + (int)i};
    for (int code = 0; (code = getopt_long(argc, argv, ":h", table, NULL)) != -1;) {
        if (code == 'h')
            list->help = true;
        else if (code == ':')
            return PYR_FAIL(error, PYR_BAD_INPUT, "%s needs a value", argv[optind - 1]);
        else if (code == '?' && optopt >= FIRST_CODE)
            return PYR_FAIL(error, PYR_BAD_INPUT, "--%s takes no value",
                            list->items[optopt - FIRST_CODE].name);
        else if (code == '?' && optopt != 0)
            return PYR_FAIL(error, PYR_BAD_INPUT, "unknown option -%c; see --help", optopt);
        else if (code == '?')
            return PYR_FAIL(error, PYR_BAD_INPUT, "unknown option %.80s; see --help",
                            argv[optind - 1]);
        else
            PYR_TRY(set(&list->items[code - FIRST_CODE], optarg, error));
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

static pyr_status choose_resources(pyr_options *options, const pyr_communicator *communicator,
                                   pyr_error *error) {
    const size_t sharers = communicator != NULL ? communicator->local_ranks : 1;
    if (communicator != NULL && communicator->size > PYR_MAX_RANKS)
        return PYR_FAIL(error, PYR_BAD_INPUT, "the limit is %d ranks; use threads within each",
                        PYR_MAX_RANKS);
    if (options->threads == 0) {
        options->threads = pyr_machine_threads();
        if (sharers > 1) {
            const size_t share = PYR_MAX(1, (size_t)sysconf(_SC_NPROCESSORS_ONLN) / sharers);
            options->threads = PYR_MIN(options->threads, share);
        }
    }
    if (options->memory == 0)
        PYR_TRY(pyr_usual_memory(&options->memory, sharers, error));
    const pyr_kernel *kernel = NULL;
    options->kernel = getenv("PYRAMID_KERNEL");
    const pyr_status status = pyr_kernel_choose(&kernel, options->kernel, error);
    if (status != PYR_OK)
        pyr_error_wrap(error, "PYRAMID_KERNEL");
    return status;
}

pyr_status cli_open(pyr_handle **handle, const cli_arguments *arguments, pyr_error *error) {
    PYR_TRY(pyr_open(handle, &arguments->rules, &arguments->options, error));
    if (pyr_rank_count(arguments->communicator) > 1)
        (*handle)->resources.communicator = arguments->communicator;
    return PYR_OK;
}

pyr_status cli_parse(cli_arguments *arguments, const cli_tool *tool, int argc, char **argv,
                     pyr_error *error) {
    *arguments = (cli_arguments){0};
    option_list list = {0};
    uint64_t threads = 0;
    list_options(&list, arguments, &threads, tool);
    PYR_TRY(read_options(&list, argc, argv, error));
    arguments->operands = argv + optind;
    arguments->operand_count = (size_t)(argc - optind);
    arguments->answered = list.help || list.version;
    if (list.help)
        print_help(tool, &list);
    else if (list.version)
        printf("%s %s\n", tool->name, PYR_VERSION);
    choose_database(arguments);
    arguments->communicator = tool->communicator;
    arguments->options.threads = threads;
    arguments->options.hooks = cli_start_watching(arguments->quiet);
    return choose_resources(&arguments->options, tool->communicator, error);
}

pyr_status cli_expect_operands(const cli_arguments *arguments, size_t most, pyr_error *error) {
    if (arguments->operand_count > most)
        return PYR_FAIL(error, PYR_BAD_INPUT, "unexpected argument '%.60s'; see --help",
                        arguments->operands[most]);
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
