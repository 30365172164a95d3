#include "judge/statement.h"

#include <inttypes.h>

#include "common/assets.h"
#include "draw/net.h"
#include "judge/sources.h"
#include "perm/notation.h"

/* What opens and what closes each element. */
typedef struct markup {
    const char *paragraph[2];
    const char *heading[2];
    const char *code[2];
    const char *listing[2];
} markup;

static const markup TEX = {.paragraph = {"", "\n\n"},
                           .heading = {"\\section*{", "}\n\n"},
                           .code = {"\\texttt{", "}"},
                           .listing = {"\\begin{verbatim}\n", "\\end{verbatim}\n\n"}};
static const markup HTML = {.paragraph = {"<p>", "</p>\n"},
                            .heading = {"<h2>", "</h2>\n"},
                            .code = {"<code>", "</code>"},
                            .listing = {"<pre>\n", "</pre>\n"}};

/* "net" is the solved pyramid, and "turn" is that after the first move. */
static void draw(pyr_text *text, const judge_context *judge, const char *name,
                 void (*format)(pyr_text *, const pyr_picture *)) {
    const pyr_puzzle *puzzle = &judge->pyramid->puzzle;
    pyr_point numbers[TRIANGLES];
    pyr_colour colouring[TRIANGLES];
    pyr_perm_identity(numbers, TRIANGLES);
    if (*name == 't')
        pyr_apply(numbers, pyr_puzzle_move(puzzle, 0)->perm, TRIANGLES);
    pyr_pull(colouring, puzzle->solved, numbers, TRIANGLES);
    format(text, &(pyr_picture){.puzzle = puzzle, .colouring = colouring, .numbers = numbers});
}

static void write_tables(pyr_text *text, const contest *rules, const markup *style) {
    pyr_text_put(text, style->listing[0]);
    for (size_t face = 0; face < FACES; face++) {
        pyr_text_printf(text, "%c:", MOVE_NAMES[face]);
        for (size_t i = 0; i < TRIANGLES; i++)
            pyr_text_printf(text, "%s%3d", i == TRIANGLES / 2 ? "\n  " : "",
                            rules->turns[face][i] + 1);
        pyr_text_put(text, "\n");
    }
    pyr_text_put(text, style->listing[1]);
}

static void write_prose(pyr_text *text, const char *line, int max_moves, const markup *style) {
    const char *const *around = *line == '#' ? style->heading : style->paragraph;
    size_t quotes = 0;
    pyr_text_put(text, around[0]);
    for (const char *at = line + (*line == '#'); *at != '\n'; at++) {
        if (*at == '`')
            pyr_text_put(text, style->code[quotes++ % 2]);
        else if (*at == '@')
            pyr_text_printf(text, "%d", max_moves);
        else
            pyr_text_add(text, at, 1);
    }
    pyr_text_put(text, around[1]);
}

static void write_body(pyr_text *text, const judge_context *judge, const markup *style) {
    const cli_asset file = cli_asset_named(judge_assets, "statement.txt");
    for (const char *line = file.text; line < file.end; line += strcspn(line, "\n") + 1) {
        if (*line != '!')
            write_prose(text, line, judge->rules.max_moves, style);
        else if (strncmp(line, "!tables", 7) == 0)
            write_tables(text, &judge->rules, style);
        else if (style == &HTML)
            draw(text, judge, line + 1, pyr_draw_svg);
        else
            pyr_text_printf(text,
                            "\\begin{center}\n\\includegraphics[width=0.45\\textwidth]{%.*s.pdf}\n"
                            "\\end{center}\n\n",
                            (int)strcspn(line + 1, "\n"), line + 1);
    }
}

pyr_status add_tex_statement(cli_folder *folder, const char *subfolder, const judge_context *judge,
                             pyr_error *error) {
    static const char *const pictures[] = {"net", "turn"};
    for (size_t i = 0; i < PYR_COUNT(pictures); i++) {
        draw(&folder->text, judge, pictures[i], pyr_draw_pdf);
        PYR_TRY(cli_folder_add(folder, error, "%s/%s.pdf", subfolder, pictures[i]));
    }
    pyr_text_put(&folder->text, "\\problemname{" PROBLEM_TITLE "}\n\n");
    write_body(&folder->text, judge, &TEX);
    return cli_folder_add(folder, error, "%s/problem.en.tex", subfolder);
}

pyr_status add_html_statement(cli_folder *folder, const char *name, const suite *tests,
                              const judge_context *judge, pyr_error *error) {
    pyr_text *text = &folder->text;
    pyr_text_printf(text,
                    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                    "<title>" PROBLEM_TITLE "</title>\n<h1>" PROBLEM_TITLE "</h1>\n"
                    "<p>Time limit: %" PRIu64 " s. Memory limit: %" PRIu64 " MB.</p>\n",
                    tests->allowed.seconds, tests->allowed.megabytes);
    write_body(text, judge, &HTML);
    for (size_t i = 0; i < tests->tests.count && test_at(tests, i)->sample; i++) {
        const trial *made = &test_at(tests, i)->made;
        const lines input = lines_of(&made->given);
        pyr_text_printf(text,
                        "<h2>Sample input %zu</h2>\n<pre>\n%s\n%s\n</pre>\n"
                        "<h2>Sample output %zu</h2>\n<pre>\n%s\n</pre>\n",
                        i + 1, input.state, input.repaint, i + 1, made->answer.text);
    }
    pyr_text_put(text, "</html>\n");
    return cli_folder_add(folder, error, "%s", name);
}
