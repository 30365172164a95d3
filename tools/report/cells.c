#include "report/cells.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "report/nets.h"

enum {
    LONGEST_UNBROKEN = 18 /* digits of a number, or letters of a word */
};

static bool has_kind(const pyr_field *cell, const char *kind) {
    const char *colon = strchr(cell->column, ':');
    return colon != NULL && strcmp(colon + 1, kind) == 0;
}

column_heading heading_of(const pyr_field *cell) {
    column_heading heading;
    (void)snprintf(heading.text, sizeof heading.text, "%.*s", (int)strcspn(cell->column, ":"),
                   cell->column);
    return heading;
}

bool is_numeric(const pyr_field *cell) {
    return has_kind(cell, "number") || has_kind(cell, "rounded");
}

/* A very long number may be broken after any comma, and a shorter one never is. */
static void add_number(document *page, const char *text) {
    const size_t digits = strspn(text, "0123456789");
    for (size_t i = 0; i < digits; i++) {
        if (i > 0 && (digits - i) % 3 == 0)
            add_markup(page, digits > LONGEST_UNBROKEN ? ",<wbr>" : ",", ",");
        cli_add_text(page->out, (char[]){text[i], '\0'});
    }
    cli_add_text(page->out, text + digits);
}

/* Adds a text that has just been built, and clears it. */
static pyr_status add_built(document *page, pyr_text *text, pyr_error *error) {
    const pyr_status status = pyr_text_check(text, error);
    cli_add_text(page->out, pyr_text_string(text));
    pyr_text_clear(text);
    return status;
}

static pyr_status add_rounded(document *page, double value, pyr_error *error) {
    char digits[32];
    if (value == 0 || !isfinite(value) || (value >= 0.001 && value < 999.5)) {
        (void)snprintf(digits, sizeof digits, "%.3g", value);
        cli_add_text(page->out, digits);
        return PYR_OK;
    }
    pyr_text text = {0};
    (void)snprintf(digits, sizeof digits, "%.2e", value);
    const char *exponent = strchr(digits, 'e');
    pyr_text_printf(&text, "%.*s\u00a0×\u00a0", (int)(exponent - digits), digits);
    pyr_write_power_of_ten(&text, (int)strtol(exponent + 1, NULL, 10));
    return add_built(page, &text, error);
}

/* The page's style lets a long word break anywhere, so that it cannot push others out of sight. */
static void add_words(document *page, const char *text) {
    size_t longest = 0;
    for (const char *word = text; *word != '\0'; word += strspn(word, " ")) {
        longest = PYR_MAX(longest, strcspn(word, " "));
        word += strcspn(word, " ");
    }
    add_markup(page, longest > LONGEST_UNBROKEN ? "<span class=long>" : "", "");
    cli_add_text(page->out, text);
    add_markup(page, longest > LONGEST_UNBROKEN ? "</span>" : "", "");
}

static void add_code(document *page, const char *text) {
    add_markup(page, "<code>", "<code>");
    add_words(page, text);
    add_markup(page, "</code>", "</code>");
}

/* The kit makes anchors of letters, digits, - and _ alone. */
static void add_run_link(document *page, const char *text) {
    const int length = (int)strcspn(text, "\t");
    const char *label = text[length] != '\0' ? text + length + 1 : "";
    char html[128];
    char markdown[128];
    if (length == 0) {
        add_words(page, label);
        return;
    }
    (void)snprintf(html, sizeof html, "<a href=\"#%.*s\">", length, text);
    (void)snprintf(markdown, sizeof markdown, "](#%.*s)", length, text);
    add_markup(page, html, "[");
    add_words(page, label);
    add_markup(page, "</a>", markdown);
}

/* The words that go with the name of a re-paint. */
static void add_meaning(document *page, const char *name) {
    for (size_t i = 0; pyr_repaint_named(i) != NULL; i++)
        if (strcmp(pyr_repaint_named(i)->name, name) == 0)
            cli_add_text(page->out, pyr_repaint_named(i)->description);
}

static pyr_status add_repaint(document *page, const pyr_field *cell, const pyr_row *row,
                              pyr_error *error) {
    pyr_repaint repaint;
    const pyr_status status = pyr_repaint_read(&repaint, cell->text, error);
    if (status != PYR_OK)
        return status == PYR_BAD_INPUT ? PYR_DAMAGED : status;
    if (has_kind(cell, "picture"))
        return add_repaint_picture(page, repaint.cycles, pyr_row_text(row, "_slug"), error);
    cli_add_text(page->out, *repaint.moved != '\0' ? repaint.moved : "nothing");
    return PYR_OK;
}

pyr_status add_cell(document *page, const pyr_field *cell, const pyr_row *row, pyr_error *error) {
    if (cell->text == NULL)
        return PYR_OK;
    if (has_kind(cell, "picture") || has_kind(cell, "effect"))
        return add_repaint(page, cell, row, error);
    if (has_kind(cell, "rounded"))
        return add_rounded(page, strtod(cell->text, NULL), error);
    if (has_kind(cell, "position")) {
        add_code(page, cell->text);
        return add_steps_button(page, pyr_row_text(row, "_run"), cell->text,
                                pyr_row_text(row, "solution:code"), error);
    }
    if (has_kind(cell, "number"))
        add_number(page, cell->text);
    else if (has_kind(cell, "code"))
        add_code(page, cell->text);
    else if (has_kind(cell, "meaning"))
        add_meaning(page, cell->text);
    else if (has_kind(cell, "run"))
        add_run_link(page, cell->text);
    else
        add_words(page, cell->text);
    return PYR_OK;
}
