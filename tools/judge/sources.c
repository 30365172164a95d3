#include "judge/sources.h"

#include "common/assets.h"

static bool has(const char *line, size_t length, const char *wanted) {
    return memmem(line, length, wanted, strlen(wanted)) != NULL;
}

static bool is_packaged(const char *line, size_t length) {
    if (has(line, length, "MISTAKE") || has(line, length, "TOOL_ONLY"))
        return false;
    return *line != '#' || has(line, length, "<");
}

/* Copies a file without its guards and its includes from the kit. A statement under MISTAKE()
 * runs on for as long as its lines are indented further, and is kept only if it is this one's. */
static void copy_source(pyr_text *text, cli_asset file, const char *mistake) {
    char own[64];
    size_t guarded_past = SIZE_MAX;
    bool keeping = true;
    (void)snprintf(own, sizeof own, "if (MISTAKE(%s))", mistake);
    for (const char *line = file.text; line < file.end; line += strcspn(line, "\n") + 1) {
        const size_t length = strcspn(line, "\n") + 1;
        const size_t indent = strspn(line, " ");
        if (guarded_past != SIZE_MAX && (indent > guarded_past || line[indent] == '}') &&
            indent >= guarded_past) {
            const size_t lifted = PYR_MIN(4, indent - guarded_past);
            if (keeping && lifted > 0)
                pyr_text_add(text, line + lifted, length - lifted);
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

static void write_row(pyr_text *text, const unsigned char *row) {
    pyr_text_printf(text, "{%d", row[0]);
    for (size_t i = 1; i < TRIANGLES; i++)
        pyr_text_printf(text, "%s%d", i == TRIANGLES / 2 ? ",\n      " : ", ", row[i]);
    pyr_text_put(text, "}");
}

static void write_kit(pyr_text *text, const contest *rules, const char *names,
                      const char *mistake) {
    for (const char *at = names; *at != '\0'; at += strspn(at, " ")) {
        for (const char *ending = "hc"; *ending != '\0'; ending++) {
            char name[32];
            (void)snprintf(name, sizeof name, "%.*s.%c", (int)strcspn(at, " "), at, *ending);
            copy_source(text, cli_asset_named(judge_assets, name), mistake);
        }
        at += strcspn(at, " ");
    }
    pyr_text_printf(text, "\nstatic const contest RULES = {\n    %d,\n    ", rules->max_moves);
    write_row(text, rules->face_of);
    for (size_t face = 0; face < FACES; face++) {
        pyr_text_put(text, face == 0 ? ",\n    {" : ",\n     ");
        write_row(text, rules->turns[face]);
    }
    pyr_text_put(text, "}};\n\n");
}

void write_solution(pyr_text *text, const contest *rules, int number) {
    const wrong_solution one = wrong_solution_at(number);
    pyr_text_printf(text, "/* Magic Pyramid, %s. It %s. */\n",
                    number == 0 ? "the reference solution" : "a solution that must fail", one.what);
    write_kit(text, rules, one.sources, one.macro);
    pyr_text_printf(text, "int main(void) {\n    return play(&RULES, %s);\n}\n", one.entry);
}

static void write_dialect(pyr_text *text, dialect judge) {
    pyr_text_put(text, judge == AS_KATTIS ? "#define DIALECT AS_KATTIS\n\n"
                                          : "#if defined(DOMJUDGE) || defined(KATTIS)\n"
                                            "#define DIALECT AS_KATTIS\n"
                                            "#elif defined(CMS)\n#define DIALECT AS_CMS\n"
                                            "#elif defined(BOJ)\n#define DIALECT AS_BOJ\n"
                                            "#else\n#define DIALECT AS_TESTLIB\n#endif\n\n");
}

void write_checker(pyr_text *text, const contest *rules, dialect judge) {
    pyr_text_put(text, "/* Magic Pyramid, the checker. */\n");
    write_kit(text, rules, "contest dialect verdict check", "");
    write_dialect(text, judge);
    pyr_text_put(text, "int main(int argc, char **argv) {\n"
                       "    return check(&RULES, DIALECT, argc - 1, argv + 1);\n}\n");
}

void write_validator(pyr_text *text, const contest *rules, dialect judge) {
    pyr_text_put(text, "/* Magic Pyramid, the input validator. It ignores its arguments. */\n");
    write_kit(text, rules, "contest dialect side meet validate", "");
    write_dialect(text, judge);
    pyr_text_put(text, "int main(void) {\n    return validate(&RULES, DIALECT, stdin);\n}\n");
}
