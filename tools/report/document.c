/* One report, written as HTML and as Markdown at the same time. */
#include "report/report.h"

#include <stdio.h>

#include "common/files.h"

void add_markup(document *page, const char *html, const char *markdown) {
    cli_add_markup(page->out, CLI_HTML, "%s", html);
    cli_add_markup(page->out, CLI_MARKDOWN, "%s", markdown);
}

/* For the inside of a tag, where Markdown takes only HTML's escapes. */
static void add_text_in_tag(document *page, const char *text) {
    pyr_text_markup(&page->out->text[CLI_HTML], text, false);
    if (!page->body.skips[CLI_MARKDOWN])
        pyr_text_markup(&page->out->text[CLI_MARKDOWN], text, false);
}

void begin_document(document *page, const char *title) {
    page->opening.skips[CLI_TEX] = page->contents.skips[CLI_TEX] = page->body.skips[CLI_TEX] = true;
    page->out = &page->opening;
    cli_begin_document(page->out, title, "page.css");
}

void end_opening(document *page) {
    add_markup(page, "<h2 id=\"contents\">Contents</h2>\n<ol>\n",
               "## Contents\n\nIn a browser, `index.html` has all this and more: every "
               "run, tables that sort, and solutions to step through.\n\n");
    page->out = &page->body;
    add_markup(page, "</ol>\n", "\n");
}

static void take_form(document *page, cli_form form) {
    cli_take_form(&page->folder->text, &page->opening, form);
    cli_take_form(&page->folder->text, &page->contents, form);
    cli_take_form(&page->folder->text, &page->body, form);
}

pyr_status end_document(document *page, pyr_error *error) {
    const cli_asset script = cli_asset_named("page.js");
    add_markup(page, "<footer>Written by pyramid-report.</footer>\n",
               "---\n\nWritten by pyramid-report.\n");
    take_form(page, CLI_HTML);
    PYR_TRY(pyr_text_check(&page->nets, error));
    pyr_text_printf(&page->folder->text, "%s<script>\n%.*s</script>\n</html>\n",
                    pyr_text_string(&page->nets), (int)(script.end - script.text), script.text);
    PYR_TRY(cli_folder_add(page->folder, error, "index.html"));
    take_form(page, CLI_MARKDOWN);
    return cli_folder_add(page->folder, error, "README.md");
}

void clear_document(document *page) {
    cli_document_clear(&page->opening);
    cli_document_clear(&page->contents);
    cli_document_clear(&page->body);

    pyr_text_clear(&page->nets);
}

void begin_fold(document *page, const char *summary, const char *anchor) {
    if (anchor != NULL) {
        add_markup(page, "<details id=\"", "<a id=\"");
        add_text_in_tag(page, anchor);
        add_markup(page, "\"><summary>", "\"></a>\n<details><summary>");
    } else {
        add_markup(page, "<details><summary>", "<details><summary>");
    }
    add_text_in_tag(page, summary);
    add_markup(page, "</summary>\n", "</summary>\n\n");
}

void end_fold(document *page) {
    add_markup(page, "</details>\n", "</details>\n\n");
}

void begin_pictures(document *page) {
    add_markup(page, "<div class=\"pictures\">\n", "");
}

void end_pictures(document *page) {
    add_markup(page, "</div>\n", "\n\n");
}

static pyr_status add_picture_to_markdown(document *page, const char *svg, const picture_file *file,
                                          pyr_error *error) {
    pyr_text *markdown = &page->out->text[CLI_MARKDOWN];
    char name[128];
    (void)snprintf(name, sizeof name, "plots/%.80s.%.20s.svg", file->owner, file->kind);
    pyr_text_printf(markdown, "<img src=\"%s\" alt=\"%s\"", name, file->description);
    if (file->width > 0)
        pyr_text_printf(markdown, " width=\"%d\"", file->width);
    pyr_text_put(markdown, "> ");
    if (cli_folder_has(page->folder, name))
        return PYR_OK;
    pyr_text_put(&page->folder->text, svg);
    return cli_folder_add(page->folder, error, "%s", name);
}

pyr_status add_picture(document *page, const char *svg, const picture_file *file,
                       pyr_error *error) {
    if (!file->is_markdown_only)
        pyr_text_printf(&page->out->text[CLI_HTML], "<svg aria-label=\"%s\"%s", file->description,
                        svg + strlen("<svg"));
    if (!page->body.skips[CLI_MARKDOWN])
        PYR_TRY(add_picture_to_markdown(page, svg, file, error));

    return PYR_OK;
}
