#include "common/document.h"

#include "common/files.h"

typedef struct tags {
    const char *begin;
    const char *end;
} tags;

static const tags TAGS[][CLI_FORMS] = {
    [CLI_PARAGRAPH] = {{"<p>", "</p>\n"}, {"", "\n\n"}, {"", "\n\n"}},
    [CLI_HEADING] = {{"<h2>", "</h2>\n"}, {"## ", "\n\n"}, {"\\section*{", "}\n\n"}},
    [CLI_SUBHEADING] = {{"<h3>", "</h3>\n"}, {"### ", "\n\n"}, {"\\subsection*{", "}\n\n"}},
    [CLI_ITEM] = {{"<li>", "\n"}, {"- ", "\n"}, {"\\item ", "\n"}},
    [CLI_CODE] = {{"<code>", "</code>"}, {"`", "`"}, {"\\texttt{", "}"}},
    [CLI_STRONG] = {{"<strong>", "</strong>"}, {"**", "**"}, {"\\textbf{", "}"}},
    [CLI_LISTING] = {{"<pre>\n", "</pre>\n"},
                     {"```\n", "```\n\n"},
                     {"\\medskip\\noindent\\begin{minipage}{\\textwidth}\n\\begin{verbatim}\n",
                      "\\end{verbatim}\n\\end{minipage}\\medskip\n\n"}}};

void cli_add_markup(cli_document *document, cli_form form, const char *format, ...) {
    if (document->skips[form])
        return;
    va_list arguments;
    va_start(arguments, format);
    pyr_text_vprintf(&document->text[form], format, arguments);
    va_end(arguments);
}

void cli_add_text(cli_document *document, const char *text) {
    for (cli_form form = CLI_HTML; form <= CLI_MARKDOWN; form++)
        if (!document->skips[form])
            pyr_text_markup(&document->text[form], text, form == CLI_MARKDOWN);
}

void cli_begin_document(cli_document *document, const char *title, const char *style) {
    pyr_text *html = &document->text[CLI_HTML];
    pyr_text_put(html, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                       "<link rel=\"icon\" href=\"data:,\">\n<title>");
    pyr_text_markup(html, title, false);
    pyr_text_put(html, "</title>\n<style>\n");
    cli_add_asset(html, style);
    pyr_text_put(html, "</style>\n<h1>");
    cli_add_markup(document, CLI_MARKDOWN, "# ");
    cli_add_text(document, title);
    cli_add_markup(document, CLI_HTML, "</h1>\n");
    cli_add_markup(document, CLI_MARKDOWN, "\n\n");
}

void cli_begin_element(cli_document *document, cli_element element) {
    for (cli_form form = 0; form < CLI_FORMS; form++)
        cli_add_markup(document, form, "%s", TAGS[element][form].begin);
}

void cli_end_element(cli_document *document, cli_element element) {
    for (cli_form form = 0; form < CLI_FORMS; form++)
        cli_add_markup(document, form, "%s", TAGS[element][form].end);
}

static void toggle(cli_document *document, bool *is_inside, cli_element element) {
    if (*is_inside)
        cli_end_element(document, element);
    else
        cli_begin_element(document, element);
    *is_inside = !*is_inside;
}

/* Returns what follows [words](target). */
static const char *add_link(cli_document *document, const char *link) {
    const int words = (int)strcspn(link + 1, "]");
    const char *target = link + words + strlen("[](");
    const int length = (int)strcspn(target, ")");
    cli_add_markup(document, CLI_HTML, "<a href=\"%.*s\">%.*s</a>", length, target, words,
                   link + 1);
    cli_add_markup(document, CLI_MARKDOWN, "[%.*s](%.*s)", words, link + 1, length, target);
    cli_add_markup(document, CLI_TEX, "%.*s", words, link + 1);
    return target + length + 1;
}

const char *cli_add_words(cli_document *document, const char *words, const char *stops) {
    const char *at = words;
    while (strchr(stops, *at) == NULL) {
        if (*at == '`') {
            toggle(document, &document->in_code, CLI_CODE);
            at++;
        } else if (!document->in_code && strncmp(at, "**", 2) == 0) {
            toggle(document, &document->in_strong, CLI_STRONG);
            at += 2;
        } else if (!document->in_code && *at == '[') {
            at = add_link(document, at);
        } else {
            for (cli_form form = 0; form < CLI_FORMS; form++)
                if (!document->skips[form])
                    pyr_text_add(&document->text[form], at, 1);
            at++;
        }
    }
    return at;
}

void cli_take_form(pyr_text *text, const cli_document *document, cli_form form) {
    pyr_text_put(text, pyr_text_string(&document->text[form]));
    text->failed = text->failed || document->text[form].failed;
}

void cli_document_clear(cli_document *document) {
    for (cli_form form = 0; form < CLI_FORMS; form++)
        pyr_text_clear(&document->text[form]);
}
