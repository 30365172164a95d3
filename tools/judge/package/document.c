#include "judge/package/document.h"

enum {
    WIDEST_LISTING = 60
};

typedef struct pair {
    const char *open;
    const char *close;
} pair;

typedef struct markup {
    pair paragraph;
    pair heading;
    pair code;
    pair listing;
    pair pictures;
    pair alone;
    bool wraps; /* its listings */
} markup;

static const markup TEX = {
    .paragraph = {"", "\n\n"},
    .heading = {"\\section*{", "}\n\n"},
    .code = {"\\texttt{", "}"},
    .listing = {"\\medskip\\noindent\\begin{minipage}{\\textwidth}\n\\begin{verbatim}\n",
                "\\end{verbatim}\n\\end{minipage}\\medskip\n\n"},
    .pictures = {"\\begin{center}\n", "\\end{center}\n\n"},
    .alone = {"\\ifdefined\\compiledalone\n", "\\fi\n\n"},
    .wraps = true};

static const markup HTML = {.paragraph = {"<p>", "</p>\n"},
                            .heading = {"<h2>", "</h2>\n"},
                            .code = {"<code>", "</code>"},
                            .listing = {"<pre>\n", "</pre>\n"},
                            .pictures = {"<figure>\n", "</figure>\n"},
                            .alone = {"", ""}};

static const markup MARKDOWN = {.paragraph = {"\n", "\n"},
                                .heading = {"\n## ", "\n"},
                                .code = {"`", "`"},
                                .listing = {"\n```\n", "```\n"},
                                .pictures = {"", ""},
                                .alone = {"", ""}};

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

static const char HTML_HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<title>" PROBLEM_TITLE "</title>\n<style>\n"
    "body { max-width: 48em; margin: 2em auto; padding: 0 1em; font-family: sans-serif; "
    "line-height: 1.45; color: #000; background: #fff }\n"
    "pre { white-space: pre-wrap; padding: .6em; background: #f2f2f2 }\n"
    "figure { display: flex; flex-wrap: wrap; justify-content: center; gap: 1em; margin: 1em 0 }\n"
    "svg { max-width: 100% }\n"
    "</style>\n<h1>" PROBLEM_TITLE "</h1>\n";

void write_wrapped(pyr_text *text, const char *wide, size_t length) {
    size_t column = 0;
    for (size_t i = 0; i < length; i++) {
        const bool breaks =
            wide[i] == ' ' && column + 1 + strcspn(wide + i + 1, " \n") > WIDEST_LISTING;
        pyr_text_add(text, breaks ? "\n" : &wide[i], 1);
        column = breaks || wide[i] == '\n' ? 0 : column + 1;
    }
}

static const char *next_line(const char *line) {
    return line + strcspn(line, "\n") + 1;
}

static void set_prose(pyr_text *text, const char *line, pair around, const markup *style) {
    bool in_code = false;
    pyr_text_put(text, around.open);
    for (const char *at = line; *at != '\n'; at++) {
        if (*at == '`') {
            pyr_text_put(text, in_code ? style->code.close : style->code.open);
            in_code = !in_code;
        } else {
            pyr_text_add(text, at, 1);
        }
    }
    pyr_text_put(text, around.close);
}

/* Returns the listing's last line. */
static const char *set_listing(pyr_text *text, const char *line, const markup *style) {
    pyr_text_put(text, style->listing.open);
    for (;; line = next_line(line)) {
        const size_t length = strcspn(line, "\n");
        if (style->wraps)
            write_wrapped(text, line + 1, length);
        else
            pyr_text_add(text, line + 1, length);
        if (*next_line(line) != '|')
            break;
    }
    pyr_text_put(text, style->listing.close);
    return line;
}

/* With no figures, the pictures are files that TeX includes. */
static void set_pictures(pyr_text *text, const char *names, const markup *style,
                         const figure_list *figures) {
    pyr_text_put(text, style->pictures.open);
    for (const char *name = names; *name != '\n'; name += strspn(name, " ")) {
        const size_t length = strcspn(name, " \n");
        if (figures != NULL) {
            const pyr_picture picture = picture_of(figure_named(figures, name, length), figures);
            pyr_draw_svg(text, &picture, 1);
        } else {
            pyr_text_printf(text, "%s\\includegraphics[width=0.42\\textwidth]{%.*s.pdf}\n",
                            name > names ? "\\qquad\n" : "", (int)length, name);
        }
        name += length;
    }
    pyr_text_put(text, style->pictures.close);
}

static void set_body(pyr_text *text, const char *document, const markup *style,
                     const figure_list *figures) {
    for (const char *line = document; *line != '\0'; line = next_line(line)) {
        if (*line == '#')
            set_prose(text, line + 1, style->heading, style);
        else if (*line == '|')
            line = set_listing(text, line, style);
        else if (*line == '!')
            set_pictures(text, line + 1, style, figures);
        else if (*line == '{' || *line == '}')
            pyr_text_put(text, *line == '{' ? style->alone.open : style->alone.close);
        else
            set_prose(text, line, style->paragraph, style);
    }
}

void set_in_tex(pyr_text *text, const char *document) {
    pyr_text_put(text, TEX_HEAD);
    set_body(text, document, &TEX, NULL);
    pyr_text_printf(text, "%s\\end{document}\n\\fi\n", TEX.alone.open);
}

void set_in_html(pyr_text *text, const char *document, const figure_list *figures) {
    pyr_text_put(text, HTML_HEAD);
    set_body(text, document, &HTML, figures);
    pyr_text_put(text, "</html>\n");
}

void set_in_markdown(pyr_text *text, const char *title, const char *document) {
    pyr_text_printf(text, "# %s\n", title);
    set_body(text, document, &MARKDOWN, NULL);
}
