#include "judge/package/typeset.h"

#include <stdio.h>

#include "base/input.h"
#include "base/number.h"
#include "common/output.h"

enum {
    WIDEST_LISTING = 60
};

/* The three \pdf settings keep the date and the paths out of the PDF. */
static const char TEX_HEAD[] =
    "% This compiles alone with pdflatex. A judge's template may also include it.\n"
    "\\ifdefined\\problemname\n"
    "  \\ifdefined\\lstset \\lstset{breaklines=true,linewidth=0.92\\textwidth} \\fi\n"
    "\\else\n"
    "  \\documentclass[11pt,a4paper]{article}\n"
    "  \\usepackage[margin=22mm]{geometry}\n"
    "  \\usepackage{graphicx}\n"
    "  \\ifdefined\\pdftrailerid \\pdfinfoomitdate=1 \\pdftrailerid{} \\pdfsuppressptexinfo=-1 "
    "\\fi\n"
    "  \\setlength{\\parindent}{0pt}\n"
    "  \\setlength{\\parskip}{1ex}\n"
    "  \\def\\compiledalone{}\n"
    "  \\def\\problemname#1{\\begin{center}\\LARGE #1\\end{center}}\n"
    "  \\begin{document}\n"
    "\\fi\n\n"
    "\\problemname{" PROBLEM_TITLE "}\n\n";

static const char STYLE[] =
    "body { max-width: 48em; margin: 2em auto; padding: 0 1em; font-family: sans-serif; "
    "line-height: 1.45; color: #000; background: #fff }\n"
    "pre { white-space: pre-wrap; padding: .6em; background: #f2f2f2 }\n"
    "figure { display: flex; flex-wrap: wrap; justify-content: center; gap: 1em; margin: 1em 0 }\n"
    "svg { max-width: 100% }\n";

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
    for (;; line = cli_next_line(line)) {
        const size_t length = strcspn(line, "\n");
        pyr_text_add(&document->text[CLI_HTML], line + 1, length);
        pyr_text_add(&document->text[CLI_MARKDOWN], line + 1, length);
        write_wrapped(&document->text[CLI_TEX], line + 1, length);
        if (*cli_next_line(line) != '|')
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

pyr_status typeset(cli_document *document, package *self, const char *title, const char *source,
                   pyr_error *error) {
    cli_begin_document(document, title, STYLE, strlen(STYLE));
    cli_add_markup(document, CLI_TEX, "%s", TEX_HEAD);
    for (const char *line = source; *line != '\0'; line = cli_next_line(line)) {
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
