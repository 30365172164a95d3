/* A view as a LaTeX tabular, which needs no package. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/output.h"
#include "db/commands.h"

typedef struct tabular {
    pyr_handle *handle;
    bool has_one_run;
    size_t columns;
    size_t rows;
    pyr_text headings;
    pyr_text run;   /* of the last row */
    pyr_text label; /* of that run */
    pyr_text notes; /* the rows that say which runs are partial */
    pyr_text out;
} tabular;

static const char *const ESCAPES[128] = {['\\'] = "\\textbackslash{}",
                                         ['{'] = "\\{",
                                         ['}'] = "\\}",
                                         ['$'] = "\\$",
                                         ['&'] = "\\&",
                                         ['#'] = "\\#",
                                         ['%'] = "\\%",
                                         ['_'] = "\\_",
                                         ['^'] = "\\textasciicircum{}",
                                         ['~'] = "\\textasciitilde{}",
                                         ['`'] = "\\textasciigrave{}",
                                         ['<'] = "\\textless{}",
                                         ['>'] = "\\textgreater{}",
                                         ['|'] = "\\textbar{}",
                                         ['"'] = "\\texttt{\"}"};

/* From U+0391 and from U+03B1. Some are written as the Latin letters that they look like. */
static const char *const GREEK[2][25] = {
    {"\\mathrm{A}", "\\mathrm{B}", "\\Gamma",     "\\Delta",     "\\mathrm{E}",
     "\\mathrm{Z}", "\\mathrm{H}", "\\Theta",     "\\mathrm{I}", "\\mathrm{K}",
     "\\Lambda",    "\\mathrm{M}", "\\mathrm{N}", "\\Xi",        "\\mathrm{O}",
     "\\Pi",        "\\mathrm{P}", "\\Sigma",     "\\Sigma",     "\\mathrm{T}",
     "\\Upsilon",   "\\Phi",       "\\mathrm{X}", "\\Psi",       "\\Omega"},
    {"\\alpha",  "\\beta", "\\gamma", "\\delta",    "\\varepsilon", "\\zeta", "\\eta",
     "\\theta",  "\\iota", "\\kappa", "\\lambda",   "\\mu",         "\\nu",   "\\xi",
     "o",        "\\pi",   "\\rho",   "\\varsigma", "\\sigma",      "\\tau",  "\\upsilon",
     "\\varphi", "\\chi",  "\\psi",   "\\omega"}};

/* LaTeX's own fonts have the Latin letters up to U+017E but these, and a few marks. */
static const char LATIN_IT_LACKS[] = u8"«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";
static const char MARKS_IT_HAS[] = u8"–—‘’“”…";

static bool is_among(const char *characters, uint32_t character) {
    while (*characters != '\0')
        if (pyr_next_character(&characters) == character)
            return true;
    return false;
}

/* A character that would stop pdflatex is shown by its number. */
static void write_character(pyr_text *out, uint32_t character, const char *bytes, size_t length) {
    if (character < PYR_COUNT(ESCAPES) && ESCAPES[character] != NULL)
        pyr_text_put(out, ESCAPES[character]);
    else if (character < ' ' || (character >= 0x7f && character <= 0xa0))
        pyr_text_put(out, " ");
    else if (character - 0x391 < PYR_COUNT(GREEK[0]))
        pyr_text_printf(out, "$%s$", GREEK[0][character - 0x391]);
    else if (character - 0x3b1 < PYR_COUNT(GREEK[1]))
        pyr_text_printf(out, "$%s$", GREEK[1][character - 0x3b1]);
    else if ((character <= 0x17e && !is_among(LATIN_IT_LACKS, character)) ||
             is_among(MARKS_IT_HAS, character))
        pyr_text_add(out, bytes, length);
    else
        pyr_text_printf(out, "{}[U+%04X]", (unsigned)character);
}

static void write_text(pyr_text *out, const char *text) {
    if (*text == '[' || *text == '*') /* the end of the row before would take it as its own */
        pyr_text_put(out, "{}");
    for (const char *at = text; *at != '\0';) {
        const char *start = at;
        const uint32_t character = pyr_next_character(&at);
        write_character(out, character, start, (size_t)(at - start));
        if (strchr("-',", *start) != NULL && *at == *start) /* two of them would make one sign */
            pyr_text_put(out, "{}");
    }
}

static void write_real(pyr_text *out, double value) {
    char digits[32];
    (void)snprintf(digits, sizeof digits, "%.4g", value);
    const int mantissa = (int)strcspn(digits, "e");
    if (digits[mantissa] == '\0')
        pyr_text_put(out, digits);
    else
        pyr_text_printf(out, "$%.*s \\times 10^{%ld}$", mantissa, digits,
                        strtol(digits + mantissa + 1, NULL, 10));
}

/* A count comes in its exact digits already, and what is the same in every row is left out. */
static bool is_shown(const tabular *self, const pyr_row *row, size_t index) {
    static const char *const of_the_run[] = {"run", "direction", "complete"};
    const char *column = row->cells[index].column;
    const size_t count = PYR_COUNT(of_the_run);
    if (self->has_one_run && pyr_find_name(column, of_the_run, count) < count)
        return false;
    return !row->cells[index].is_exact_twin;
}

static pyr_status keep_headings(void *context, const pyr_row *row, pyr_error *error) {
    tabular *self = context;
    for (size_t i = 0; i < row->count; i++) {
        if (!is_shown(self, row, i))
            continue;
        pyr_text_put(&self->headings, self->columns++ > 0 ? " & " : "");
        write_text(&self->headings, row->cells[i].column);
    }
    return pyr_text_check(&self->headings, error);
}

static bool is_number(const pyr_field *cell) {
    return cell->type != PYR_TEXT_FIELD ||
           (cell->text != NULL && cell->text[strspn(cell->text, "0123456789")] == '\0');
}

/* The first row, if there is one, tells which columns are of numbers. */
static void begin_table(tabular *self, const pyr_row *first) {
    pyr_text_put(&self->out, "\\begin{tabular}{");
    for (size_t i = 0; first != NULL && i < first->count; i++)
        if (is_shown(self, first, i))
            pyr_text_put(&self->out, is_number(&first->cells[i]) ? "r" : "l");
    for (size_t i = 0; first == NULL && i < self->columns; i++)
        pyr_text_put(&self->out, "l");
    pyr_text_printf(&self->out, "}\n\\hline\n%s \\\\\n\\hline\n", pyr_text_string(&self->headings));
}

static pyr_status take_run(void *context, const pyr_row *row, pyr_error *error) {
    tabular *self = context;
    pyr_text_reset(&self->label);
    write_text(&self->label, pyr_row_text(row, "label"));
    if (*pyr_row_text(row, "complete") != '1') {
        pyr_text_printf(&self->notes, "\\multicolumn{%zu}{l}{Run %s is partial: counted to depth ",
                        self->columns, pyr_text_string(&self->label));
        write_text(&self->notes, pyr_row_text(row, "depth_searched"));
        pyr_text_put(&self->notes, ".} \\\\\n");
    }
    return pyr_text_check(self->label.failed ? &self->label : &self->notes, error);
}

static pyr_status follow_run(tabular *self, const char *run, pyr_error *error) {
    if (strcmp(run, pyr_text_string(&self->run)) == 0)
        return PYR_OK;
    pyr_text_reset(&self->run);
    pyr_text_put(&self->run, run);
    PYR_TRY(pyr_text_check(&self->run, error));
    pyr_text_reset(&self->label);
    write_text(&self->label, run); /* in a view of the user's, it may not be one of ours */
    return pyr_db_query(self->handle, "SELECT * FROM runs WHERE run = ?", run,
                        &(pyr_row_visitor){.visit = take_run, .context = self}, error);
}

static void write_cell(tabular *self, const pyr_field *cell) {
    if (cell->text == NULL)
        return;
    if (strcmp(cell->column, "run") == 0)
        pyr_text_put(&self->out, pyr_text_string(&self->label));
    else if (cell->type == PYR_REAL_FIELD)
        write_real(&self->out, strtod(cell->text, NULL));
    else
        write_text(&self->out, cell->text);
}

static pyr_status write_row(void *context, const pyr_row *row, pyr_error *error) {
    tabular *self = context;
    const char *separator = "";
    if (self->rows++ == 0)
        begin_table(self, row);
    PYR_TRY(follow_run(self, pyr_row_text(row, "run"), error));
    for (size_t i = 0; i < row->count; i++) {
        if (!is_shown(self, row, i))
            continue;
        pyr_text_put(&self->out, separator);
        write_cell(self, &row->cells[i]);
        separator = " & ";
    }
    pyr_text_put(&self->out, " \\\\\n");
    return cli_emit(&self->out, error);
}

pyr_status export_latex(pyr_handle *handle, const char *view, const char *run, pyr_error *error) {
    tabular self = {.handle = handle, .has_one_run = run != NULL};
    const pyr_row_visitor visitor = {.head = keep_headings, .visit = write_row, .context = &self};
    pyr_status status = pyr_db_view(handle, view, run, &visitor, error);
    if (self.rows == 0)
        begin_table(&self, NULL);
    pyr_text_printf(&self.out, "\\hline\n%s\\end{tabular}\n", pyr_text_string(&self.notes));
    if (status == PYR_OK)
        status = cli_emit(&self.out, error);
    pyr_text_clear(&self.headings);
    pyr_text_clear(&self.run);
    pyr_text_clear(&self.label);
    pyr_text_clear(&self.notes);
    pyr_text_clear(&self.out);
    return status;
}
