#include "report/document.h"

#include <stdio.h>

#include "common/assets.h"

static void add_asset(pyr_text *text, const char *name) {
    const cli_asset file = cli_asset_named(report_assets, name);
    pyr_text_add(text, file.text, (size_t)(file.end - file.text));
}

void add_markup(document *page, const char *html, const char *markdown) {
    pyr_text_put(&page->out->html, html);
    if (!page->is_html_only)
        pyr_text_put(&page->out->markdown, markdown);
}

void add_text(document *page, const char *text) {
    pyr_text_markup(&page->out->html, text, false);
    if (!page->is_html_only)
        pyr_text_markup(&page->out->markdown, text, true);
}

/* For the inside of a tag, where Markdown takes only HTML's escapes. */
static void add_text_in_tag(document *page, const char *text) {
    pyr_text_markup(&page->out->html, text, false);
    if (!page->is_html_only)
        pyr_text_markup(&page->out->markdown, text, false);
}

void begin_document(document *page, const char *title) {
    pyr_text *html = &page->opening.html;
    page->out = &page->opening;
    pyr_text_put(html, "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                       "<link rel=\"icon\" href=\"data:,\">\n<title>");
    pyr_text_markup(html, title, false);
    pyr_text_put(html, "</title>\n<style>\n");
    add_asset(html, "page.css");
    add_markup(page, "</style>\n<h1>", "# ");
    add_text(page, title);
    add_markup(page, "</h1>\n", "\n\n");
}

void end_opening(document *page) {
    add_markup(page, "<h2 id=\"contents\">Contents</h2>\n<ol>\n",
               "## Contents\n\nIn a browser, [index.html](index.html) has all this and more: every "
               "run, tables that sort, and solutions to step through.\n\n");
    page->out = &page->body;
    add_markup(page, "</ol>\n", "\n");
}

static pyr_status join(pyr_text *whole, const pyr_text *part, pyr_error *error) {
    pyr_text_put(whole, pyr_text_string(part));
    return pyr_text_check(part, error);
}

pyr_status end_document(document *page, pyr_error *error) {
    pyr_text *file = &page->folder->text;
    add_markup(page, "<footer>Written by pyramid-report.</footer>\n",
               "---\n\nWritten by pyramid-report.\n");
    PYR_TRY(join(file, &page->opening.html, error));
    PYR_TRY(join(file, &page->contents.html, error));
    PYR_TRY(join(file, &page->body.html, error));
    PYR_TRY(join(file, &page->nets, error));
    pyr_text_put(file, "<script>\n");
    add_asset(file, "page.js");
    pyr_text_put(file, "</script>\n</html>\n");
    PYR_TRY(cli_folder_add(page->folder, error, "index.html"));
    PYR_TRY(join(file, &page->opening.markdown, error));
    PYR_TRY(join(file, &page->contents.markdown, error));
    PYR_TRY(join(file, &page->body.markdown, error));
    return cli_folder_add(page->folder, error, "README.md");
}

static void clear_twin(twin_text *text) {
    pyr_text_clear(&text->html);
    pyr_text_clear(&text->markdown);
}

void clear_document(document *page) {
    clear_twin(&page->opening);
    clear_twin(&page->contents);
    clear_twin(&page->body);
    pyr_text_clear(&page->picture);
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

static pyr_status add_picture_to_markdown(document *page, const picture_file *file,
                                          pyr_error *error) {
    pyr_text *markdown = &page->out->markdown;
    char name[128];
    (void)snprintf(name, sizeof name, "plots/%.80s.%.20s.svg", file->owner, file->kind);
    pyr_text_printf(markdown, "<img src=\"%s\" alt=\"%s\"", name, file->description);
    if (file->width > 0)
        pyr_text_printf(markdown, " width=\"%d\"", file->width);
    pyr_text_put(markdown, "> ");
    if (cli_folder_has(page->folder, name))
        return PYR_OK;
    pyr_text_put(&page->folder->text, pyr_text_string(&page->picture));
    return cli_folder_add(page->folder, error, "%s", name);
}

pyr_status add_picture(document *page, const picture_file *file, pyr_error *error) {
    PYR_TRY(pyr_text_check(&page->picture, error));
    if (!file->is_markdown_only)
        pyr_text_printf(&page->out->html, "<svg aria-label=\"%s\"%s", file->description,
                        pyr_text_string(&page->picture) + strlen("<svg"));
    if (!page->is_html_only)
        PYR_TRY(add_picture_to_markdown(page, file, error));
    pyr_text_reset(&page->picture);
    return PYR_OK;
}
