/* Programs for a package: each is one file, joined from the kit that the tool itself runs. */
#include "judge/package/package.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/files.h"

static bool has(const char *line, size_t length, const char *wanted) {
    return memmem(line, length, wanted, strlen(wanted)) != NULL;
}

static bool is_packaged(const char *line, size_t length) {
    if (has(line, length, "MISTAKE") || has(line, length, "TOOL_ONLY"))
        return false;
    return *line != '#' || has(line, length, "<");
}

/* `name` runs on past its closing bracket. */
static void write_parameter(pyr_text *text, const char *name, const flaw *own) {
    const struct {
        const char *name;
        int64_t value;
        const char *format;
    } parameters[] = {{"lost)", own->lost, "0x%09" PRIx64},
                      {"onto)", own->onto, "0x%09" PRIx64},
                      {"base)", own->base, "%" PRId64},
                      {"first)", own->first, "%" PRId64},
                      {"second)", own->second, "%" PRId64},
                      {"most_repaints)", own->most_repaints, "%" PRId64},
                      {"mended_by_move)", own->mended_by_move, "%" PRId64}};
    for (size_t i = 0; i < PYR_COUNT(parameters); i++)
        if (strncmp(name, parameters[i].name, strlen(parameters[i].name)) == 0)
            pyr_text_printf(text, parameters[i].format, parameters[i].value);
}

/* Copies a line of a mistake, with a number for each FLAW(name). */
static void copy_mistake(pyr_text *text, const char *line, const char *end, const flaw *own) {
    static const char macro[] = "FLAW(";
    for (const char *use = NULL;
         (use = memmem(line, (size_t)(end - line), macro, strlen(macro))) != NULL;
         line = strchr(use, ')') + 1) {
        pyr_text_add(text, line, (size_t)(use - line));
        write_parameter(text, use + strlen(macro), own);
    }
    pyr_text_add(text, line, (size_t)(end - line));
}

/* Copies a file without its guards and its includes from the kit. A statement under MISTAKE()
 * runs on for as long as its lines are indented further, and is kept only if it is this one's. */
static void copy_source(pyr_text *text, cli_asset file, const solution *program) {
    char own[64];
    size_t guarded_past = SIZE_MAX;
    bool keeping = true;
    (void)snprintf(own, sizeof own, "if (MISTAKE(%s))",
                   program->macro != NULL ? program->macro : "");
    for (const char *line = file.text; line < file.end; line += pyr_line_length(line)) {
        const size_t length = strcspn(line, "\n") + 1;
        const size_t indent = strspn(line, " ");
        if (guarded_past != SIZE_MAX && (indent > guarded_past || line[indent] == '}') &&
            indent >= guarded_past) {
            const size_t lifted = PYR_MIN(4, indent - guarded_past);
            if (keeping && lifted > 0)
                copy_mistake(text, line + lifted, line + length, &program->flaw);
            if (lifted == 0)
                guarded_past = SIZE_MAX;
            continue;
        }
        guarded_past = has(line, length, "if (MISTAKE(") ? indent : SIZE_MAX;
        keeping = has(line, length, own);
        if (keeping)
            pyr_text_printf(text, "%*s/* The mistake: */\n", (int)indent, "");
        else if (is_packaged(line, length))
            pyr_text_add(text, line, length);
    }
}

static void write_row(pyr_text *text, const unsigned char *row, const char *brackets) {
    pyr_text_printf(text, "%c%d", brackets[0], row[0]);
    for (size_t i = 1; i < TRIANGLES; i++)
        pyr_text_printf(text, "%s%d", i == TRIANGLES / 2 ? ",\n      " : ", ", row[i]);
    pyr_text_add(text, &brackets[1], 1);
}

/* The faces and the turns, as arguments or as members. */
static void write_tables(pyr_text *text, const contest *rules, const char *brackets) {
    write_row(text, rules->face_of, brackets);
    pyr_text_printf(text, ",\n    %c", brackets[0]);
    for (size_t face = 0; face < FACES; face++) {
        pyr_text_put(text, face > 0 ? ",\n     " : "");
        write_row(text, rules->turns[face], brackets);
    }
    pyr_text_add(text, &brackets[1], 1);
}

static void write_kit(pyr_text *text, const contest *rules, const solution *program) {
    for (const char *at = program->sources; *at != '\0'; at += strspn(at, " ")) {
        for (const char *ending = "hc"; *ending != '\0'; ending++) {
            char name[32];
            (void)snprintf(name, sizeof name, "%.*s.%c", (int)strcspn(at, " "), at, *ending);
            copy_source(text, cli_asset_named(name), program);
        }
        at += strcspn(at, " ");
    }
    pyr_text_printf(text, "\nstatic const contest RULES = {\n    %d,\n    ", rules->max_moves);
    write_tables(text, rules, "{}");
    pyr_text_put(text, "};\n\n");
}

void write_solution(pyr_text *text, const contest *rules, int number) {
    const solution *one = solution_at(number);
    pyr_text_printf(text, "/* Magic Pyramid, %s. It %s. */\n",
                    number == REFERENCE ? "the reference solution" : "a solution that must fail",
                    one->what);
    write_kit(text, rules, one);
    pyr_text_printf(text, "int main(void) {\n    return play(&RULES, %s);\n}\n", one->entry);
}

void write_python_solution(pyr_text *text, const contest *rules) {
    cli_add_asset(text, "reference.py");
    pyr_text_put(text, "\n\nmain(\n    ");
    write_tables(text, rules, "[]");
    pyr_text_put(text, ")\n");
}

static void write_dialect(pyr_text *text, dialect judge) {
    if (judge == AS_KATTIS)
        pyr_text_put(text, "#define DIALECT AS_KATTIS\n\n");
    else if (judge == AS_CMS)
        pyr_text_put(text, "#define DIALECT AS_CMS\n\n");
    else
        pyr_text_put(text, "#if defined(DOMJUDGE) || defined(KATTIS)\n"
                           "#define DIALECT AS_KATTIS\n"
                           "#elif defined(CMS)\n#define DIALECT AS_CMS\n"
                           "#elif defined(BOJ)\n#define DIALECT AS_BOJ\n"
                           "#else\n#define DIALECT AS_TESTLIB\n#endif\n\n");
}

void write_checker(pyr_text *text, const contest *rules, dialect judge) {
    pyr_text_put(text, "/* Magic Pyramid, the checker. */\n");
    write_kit(text, rules, &(solution){.sources = "contest dialect verdict check"});
    write_dialect(text, judge);
    pyr_text_put(text, "int main(int argc, char **argv) {\n"
                       "    return check(&RULES, DIALECT, argc - 1, argv + 1);\n}\n");
}

static void write_constraints(pyr_text *text, const judge_context *problem,
                              const subtask_list *subtasks) {
    pyr_text_printf(text, "enum { SUBTASKS = %zu };\n\n", subtasks->count);
    pyr_text_printf(text,
                    "/* The most moves: in the whole problem, and then in each subtask. */\n"
                    "static const int BOUNDS[] = {%d",
                    problem->rules.max_moves);
    for (size_t number = 1; number <= subtasks->count; number++)
        pyr_text_printf(text, ", %d", subtasks->numbered[number].max_moves);
    pyr_text_put(text, "};\n\n");
    if (problem->repaint_fixed) {
        pyr_text_put(text, "static const unsigned char ONLY_REPAINT[TRIANGLES] =\n     ");
        write_row(text, problem->repaint, "{}");
        pyr_text_put(text, ";\n\n");
    }
}

void write_validator(pyr_text *text, const judge_context *problem, const subtask_list *subtasks,
                     dialect judge) {
    pyr_text_put(text,
                 "/* Magic Pyramid, the input validator. With --group N, the bound is that of "
                 "subtask N. */\n");
    write_kit(text, &problem->rules, &(solution){.sources = "contest dialect side meet validate"});
    write_dialect(text, judge);
    write_constraints(text, problem, subtasks);
    pyr_text_printf(text,
                    "int main(int argc, char **argv) {\n"
                    "    contest rules = RULES;\n"
                    "    rules.max_moves = BOUNDS[subtask_named(SUBTASKS, argc, argv)];\n"
                    "    return validate(&rules, %s, DIALECT, stdin);\n}\n",
                    problem->repaint_fixed ? "ONLY_REPAINT" : "NULL");
}
