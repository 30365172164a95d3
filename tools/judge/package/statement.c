/* The problem's statement and its editorial. Their words are in kit/, in the form that package.h
 * describes. There, @ also stands for the bound, and a line %NAME for a part that is written here.
 */
#include "judge/package/package.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/input.h"
#include "base/number.h"
#include "common/document.h"
#include "common/output.h"

/* ---- Typesetting ---- */

enum {
    WIDEST_LISTING = 60
};

static const char IF_ALONE[] = "\\ifdefined\\compiledalone\n";

void write_wrapped(pyr_text *text, const char *wide, size_t length) {
    size_t column = 0;
    for (size_t i = 0; i < length; i++) {
        const bool breaks =
            wide[i] == ' ' && column + 1 + strcspn(wide + i + 1, " \n") > WIDEST_LISTING;
        pyr_text_add(text, breaks ? "\n" : &wide[i], 1);
        column = breaks || wide[i] == '\n' ? 0 : column + 1;
    }
}

/* Returns the listing's last line. */
static const char *set_listing(cli_document *document, const char *line) {
    cli_begin_element(document, CLI_LISTING);
    for (;; line += pyr_line_length(line)) {
        const size_t length = strcspn(line, "\n");
        pyr_text_add(&document->text[CLI_HTML], line + 1, length);
        pyr_text_add(&document->text[CLI_MARKDOWN], line + 1, length);
        write_wrapped(&document->text[CLI_TEX], line + 1, length);
        if (line[pyr_line_length(line)] != '|')
            break;
    }
    cli_end_element(document, CLI_LISTING);
    return line;
}

static pyr_status add_figure(cli_document *document, package *self, const char *name,
                             const pyr_picture *picture, pyr_error *error) {
    const char *tex = self->format->tex;
    const char *drawing = NULL;
    PYR_TRY(pyr_handle_draw(&drawing, self->judge->handle, picture, 1, PYR_SVG, error));
    cli_add_markup(document, CLI_HTML, "%s", drawing);
    cli_add_markup(document, CLI_TEX, "\\includegraphics[width=0.42\\textwidth]{%s.pdf}\n", name);
    PYR_TRY(pyr_handle_draw(&drawing, self->judge->handle, picture, 1, PYR_PDF, error));
    pyr_text_put(&self->folder->text, drawing);
    return cli_folder_add(self->folder, error, "%.*s%s.pdf", (int)(pyr_last_name(tex) - tex), tex,
                          name);
}

static pyr_status add_step_figure(cli_document *document, package *self, const char *name,
                                  pyr_error *error) {
    const trial *sample = &sample_of(self->tests)->made;
    const char *digits = name + strlen("step");
    const size_t step = pyr_scan_digits(&digits);
    const char arrow[] = {sample->answer.text[step], '\0'};
    char caption[16] = "at first";
    move_string played = sample->answer;
    instance reached = sample->given;
    played.text[step] = '\0';
    play_moves(&reached, &self->judge->rules, &played);
    if (step > 0)
        (void)snprintf(caption, sizeof caption, "after %.9s", played.text);
    const lines text = lines_of(&reached);
    return add_figure(document, self, name,
                      &(pyr_picture){.state = text.state, .caption = caption, .arrow = arrow},
                      error);
}

static pyr_status add_named_figure(cli_document *document, package *self, const char *name,
                                   pyr_error *error) {
    const cli_triangle_list turn =
        cli_list_triangles(pyr_handle_move(self->judge->handle, 0).permutation);
    pyr_picture picture = {.permutation = "()", .has_key = true};
    if (strncmp(name, "step", strlen("step")) == 0)
        return add_step_figure(document, self, name, error);
    if (strcmp(name, "before") == 0)
        picture = (pyr_picture){.permutation = "()", .caption = "before x", .arrow = "x"};
    if (strcmp(name, "after") == 0)
        picture = (pyr_picture){.permutation = turn.text, .caption = "after x"};
    return add_figure(document, self, name, &picture, error);
}

static pyr_status set_figures(cli_document *document, package *self, const char *names,
                              pyr_error *error) {
    cli_add_markup(document, CLI_HTML, "<figure>\n");
    cli_add_markup(document, CLI_TEX, "\\begin{center}\n");
    for (const char *at = names; *at != '\n'; at += strspn(at, " ")) {
        pyr_label name;
        (void)snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(at, " \n"), at);
        if (at > names)
            cli_add_markup(document, CLI_TEX, "\\qquad\n");
        PYR_TRY(add_named_figure(document, self, name.text, error));
        at += strlen(name.text);
    }
    cli_add_markup(document, CLI_HTML, "</figure>\n");
    cli_add_markup(document, CLI_TEX, "\\end{center}\n\n");
    return PYR_OK;
}

static void set_prose(cli_document *document, const char *line, cli_element element) {
    cli_begin_element(document, element);
    (void)cli_add_words(document, line, "\n");
    cli_end_element(document, element);
}

/* The TeX compiles alone, and also inside Kattis's templates. Its figures are added to the package
 * beside it, as NAME.pdf. The HTML has them inside. Clear the document even if this fails. */
static pyr_status typeset(cli_document *document, package *self, const char *title,
                          const char *source, pyr_error *error) {
    cli_begin_document(document, title, "statement.css");
    cli_add_asset(&document->text[CLI_TEX], "statement.tex");
    cli_add_markup(document, CLI_TEX, "\n\\problemname{" PROBLEM_TITLE "}\n\n");
    for (const char *line = source; *line != '\0'; line += pyr_line_length(line)) {
        if (*line == '#')
            set_prose(document, line + 1, CLI_HEADING);
        else if (*line == '|')
            line = set_listing(document, line);
        else if (*line == '!')
            PYR_TRY(set_figures(document, self, line + 1, error));
        else if (*line == '{' || *line == '}')
            cli_add_markup(document, CLI_TEX, "%s", *line == '{' ? IF_ALONE : "\\fi\n\n");
        else
            set_prose(document, line, CLI_PARAGRAPH);
    }
    cli_add_markup(document, CLI_HTML, "</html>\n");
    cli_add_markup(document, CLI_TEX, "%s\\end{document}\n\\fi\n", IF_ALONE);
    return PYR_OK;
}

/* ---- The parts that depend on the problem ---- */

static void write_limits(pyr_text *text, const package *self) {
    if (!self->format->sets_own_time_limit)
        pyr_text_printf(text, "Time limit: %" PRIu64 " s. ", self->tests->allowed.seconds);
    pyr_text_printf(text, "Memory limit: %" PRIu64 " MB.\n", self->tests->allowed.megabytes);
}

static void write_tables(pyr_text *text, const package *self) {
    for (size_t face = 0; face < FACES; face++) {
        pyr_text_printf(text, "|%c:", MOVE_NAMES[face]);
        for (size_t i = 0; i < TRIANGLES; i++)
            pyr_text_printf(text, "%s%3d", i == TRIANGLES / 2 ? "\n|  " : "",
                            self->judge->rules.turns[face][i] + 1);
        pyr_text_put(text, "\n");
    }
}

static void write_repaint(pyr_text *text, const package *self) {
    if (self->judge->repaint_fixed)
        pyr_text_printf(text,
                        "In every test the re-paint is the same, and the second line is:\n|%s\n",
                        lines_of(&test_at(self->tests, 0)->made.given).repaint);
}

static void write_scoring(pyr_text *text, const package *self) {
    const subtask_list *subtasks = &self->tests->subtasks;
    if (!is_scored(self))
        return;
    pyr_text_put(text, "#Scoring\nThe tests are in subtasks. To get the points of a subtask, pass "
                       "all of its tests.\n");
    for (size_t number = 1; number <= subtasks->count; number++) {
        const subtask *one = &subtasks->numbered[number];
        pyr_text_printf(text,
                        "Subtask %zu (%d point%s): the toy can be solved in at most %d move%s.\n",
                        number, one->points, one->points == 1 ? "" : "s", one->max_moves,
                        one->max_moves == 1 ? "" : "s");
    }
}

/* A re-paint is shown by the first triangle whose colour it changes. */
static void explain_move(pyr_text *text, char name, const instance *before) {
    if (name != '*') {
        pyr_text_printf(text, "The move `%c` turns face %c %s.", name, toupper((unsigned char)name),
                        move_named(name) < FACES ? "clockwise" : "anticlockwise");
        return;
    }
    int i = 0;
    while (i < TRIANGLES - 1 && before->colours[i] == before->colours[before->repaint[i]])
        i++;
    const int source = before->repaint[i];
    pyr_text_printf(
        text,
        "The move `*` re-paints the toy. For instance, p(%d) is %d, so triangle %d takes "
        "the colour `%c` from triangle %d.",
        i + 1, source + 1, i + 1, 'a' + before->colours[source], source + 1);
}

static void explain_sample(pyr_text *text, const trial *sample, const contest *rules) {
    instance reached = sample->given;
    const size_t depth = depth_of(sample);
    pyr_text_put(
        text,
        "#The sample, step by step\n"
        "The 36 numbers of the sample are one line, even if they are wrapped to fit the page.\n");
    for (size_t step = 0; step < depth; step++) {
        const move_string move = {.text = {sample->answer.text[step]}};
        pyr_text_printf(text, "Step %zu. ", step + 1);
        explain_move(text, *move.text, &reached);
        play_moves(&reached, rules, &move);
        pyr_text_printf(text, " The colours become\n|%s\n", lines_of(&reached).state);
    }
    pyr_text_put(text, "Each face has a single colour, and no shorter sequence does that.\n");
    for (size_t step = 0; step <= depth; step++)
        pyr_text_printf(text, "%sstep%zu%s", step % 2 == 0 ? "!" : " ", step,
                        step % 2 == 1 || step == depth ? "\n" : "");
}

static void write_sample(pyr_text *text, const package *self) {
    const test *sample = sample_of(self->tests);
    if (sample == NULL)
        return;
    const lines input = lines_of(&sample->made.given);
    pyr_text_printf(text, "{\n#Sample input\n|%s\n|%s\n#Sample output\n|%s\n}\n", input.state,
                    input.repaint, sample->made.answer.text);
    explain_sample(text, &sample->made, &self->judge->rules);
}

static void write_part(pyr_text *text, const char *name, const package *self) {
    static const struct {
        const char *line;
        void (*write)(pyr_text *text, const package *self);
    } parts[] = {{"limits\n", write_limits},
                 {"tables\n", write_tables},
                 {"repaint\n", write_repaint},
                 {"scoring\n", write_scoring},
                 {"sample\n", write_sample}};
    for (size_t i = 0; i < PYR_COUNT(parts); i++)
        if (strncmp(name, parts[i].line, strlen(parts[i].line)) == 0)
            parts[i].write(text, self);
}

static pyr_status compose(cli_document *document, package *self, const char *title,
                          const char *asset, pyr_error *error) {
    const cli_asset file = cli_asset_named(asset);
    pyr_text text = {0};
    for (const char *at = file.text; at < file.end; at++) {
        if (*at == '%') {
            write_part(&text, at + 1, self);
            at += strcspn(at, "\n");
        } else if (*at == '@') {
            pyr_text_printf(&text, "%d", self->judge->rules.max_moves);
        } else {
            pyr_text_add(&text, at, 1);
        }
    }
    const char *source = NULL;
    PYR_TRY(pyr_text_keep(&source, &self->folder->pool, &text, error));
    return typeset(document, self, title, source, error);
}

/* ---- The files ---- */

static pyr_status add_form(package *self, const cli_document *document, cli_form form,
                           const char *path, pyr_error *error) {
    cli_take_form(&self->folder->text, document, form);
    return cli_folder_add(self->folder, error, "%s", path);
}

pyr_status add_statement(package *self, pyr_error *error) {
    PYR_SCOPED(cli_document) statement = {0};
    PYR_SCOPED(cli_document) editorial = {0};
    PYR_TRY(compose(&statement, self, PROBLEM_TITLE, "statement.txt", error));
    PYR_TRY(add_form(self, &statement, CLI_TEX, self->format->tex, error));
    if (self->format->page != NULL)
        PYR_TRY(add_form(self, &statement, CLI_HTML, self->format->page, error));
    const layout *format = self->format;
    const build_request request = {.program = "pdflatex",
                                   .command = "pdflatex -interaction=batchmode -halt-on-error "
                                              "-jobname=built \"$1\" && mv built.pdf built",
                                   .source = format->tex,
                                   .product = format->pdf,
                                   .needed = format->needs_pdf};
    PYR_TRY(add_built_file(self, &request, error));
    PYR_TRY(compose(&editorial, self, PROBLEM_TITLE ": editorial", "editorial.txt", error));
    return add_form(self, &editorial, CLI_MARKDOWN, "editorial.md", error);
}
