#include "base/cells.h"

#include <csv.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"

enum {
    SAMPLE_BYTES = 1 << 16,
    LONG_LIST = 24 /* numbers in a row; no view has as many */
};

/* Where two are as common, the earlier is taken. */
static const char DELIMITERS[] = "\t|;,";

typedef struct splitter {
    pyr_list bytes; /* of the row's cells, each with a NUL */
    size_t last;    /* where the latest begins */
    pyr_list texts;
    bool row_ended;
    pyr_status status; /* of keeping the cells */
    pyr_error *error;
} splitter;

static size_t distance(size_t a, size_t b) {
    return a > b ? a - b : b - a;
}

const char *pyr_likeliest_cell(const pyr_cells *row, size_t length) {
    const char *best = "";
    for (size_t i = 0; i < row->count; i++) {
        const char *text = row->texts[i];
        const bool is_nearer = distance(strlen(text), length) < distance(strlen(best), length);
        if (*text != '\0' && (*best == '\0' || is_nearer))
            best = text;
    }
    return best;
}

typedef struct usage {
    size_t lines;
    size_t times;
    size_t in_line; /* that is being counted */
} usage;

static void end_line(usage *usages) {
    for (size_t i = 0; DELIMITERS[i] != '\0'; i++) {
        usages[i].lines += usages[i].in_line > 0;
        usages[i].times += usages[i].in_line;
        usages[i].in_line = 0;
    }
}

/* The one that most lines have, outside quotes and brackets; and of those, the commonest. So a
 * header settles it, even where the cells hold more of another. */
static char commonest_delimiter(const char *text) {
    usage usages[sizeof DELIMITERS] = {{0}};
    bool quoted = false;
    bool bracketed = false;
    for (size_t i = 0; text[i] != '\0' && (i < SAMPLE_BYTES || text[i] != '\n'); i++) {
        const char *delimiter = strchr(DELIMITERS, text[i]);
        const bool is_trailing_tab = text[i] == '\t' && text[i + 1] == '\n';
        if (text[i] == '"')
            quoted = !quoted;
        else if (strchr("([)]\n", text[i]) != NULL)
            bracketed = text[i] == '(' || text[i] == '[';
        else if (delimiter != NULL && !quoted && !bracketed && !is_trailing_tab)
            usages[delimiter - DELIMITERS].in_line++;
        if (text[i] == '\n')
            end_line(usages);
    }
    end_line(usages);
    const usage *best = usages;
    for (const usage *each = usages + 1; each < usages + strlen(DELIMITERS); each++)
        if (each->lines > best->lines || (each->lines == best->lines && each->times > best->times))
            best = each;
    return DELIMITERS[best - usages];
}

/* Steps over a line that names the delimiter. */
static char choose_delimiter(const char **text) {
    const char *at = *text + (**text == '"');
    if (strncasecmp(at, "sep=", 4) != 0 || at[4] == '\0' || strchr(DELIMITERS, at[4]) == NULL)
        return commonest_delimiter(*text);
    *text += strcspn(*text, "\n");
    return at[4];
}

static bool ends_inside_brackets(const splitter *self) {
    if (self->bytes.count == 0)
        return false;
    const char *first = pyr_list_at(&self->bytes, self->last);
    const char *last = pyr_list_at(&self->bytes, self->bytes.count - 1);
    return (*first == '(' || *first == '[') && pyr_is_digit(last[-1]);
}

/* A spreadsheet, like our own export, puts a ' before text that looks like a formula. */
static pyr_status keep_cell(splitter *self, char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (text[i] == '\t' || text[i] == '\n')
            text[i] = ' ';
    while (length > 0 && text[length - 1] == ' ')
        length--;
    for (; length > 0 && *text == ' '; length--)
        text++;
    if (length > 1 && *text == '\'' && strchr("=+-@(", text[1]) != NULL) {
        text++;
        length--;
    }
    if (length > 0 && pyr_is_digit(*text) && ends_inside_brackets(self))
        *(char *)pyr_list_at(&self->bytes, self->bytes.count - 1) = ',';
    else
        self->last = self->bytes.count;
    if (length > 0)
        PYR_TRY(pyr_list_append(&self->bytes, text, length, self->error));
    return pyr_list_append(&self->bytes, "", 1, self->error);
}

static void on_cell(void *text, size_t length, void *context) {
    splitter *self = context;
    if (self->status == PYR_OK)
        self->status = keep_cell(self, text, length);
}

static void on_row_end(int ending, void *context) {
    (void)ending;
    ((splitter *)context)->row_ended = true;
}

static int is_blank(unsigned char byte) {
    return byte == ' ';
}

/* Puts the commas back between the cells of a long list of numbers. */
static void join_long_lists(char *cells, size_t size) {
    for (size_t first = 0, end = 0; first < size; first = end + 1) {
        size_t numbers = 0;
        size_t next = first;
        for (; next < size && pyr_is_digit(cells[next]); numbers++) {
            const size_t digits = strspn(cells + next, "0123456789");
            if (cells[next + digits] != '\0')
                break;
            next += digits + 1;
        }
        end = numbers > 0 ? next - 1 : first + strlen(cells + first);
        for (size_t i = first; numbers >= LONG_LIST && i < end; i++)
            if (cells[i] == '\0')
                cells[i] = ',';
    }
}

static pyr_status visit_row(splitter *self, pyr_cells *row, pyr_cells_visitor *visit,
                            void *context) {
    bool has_content = false;
    self->texts.count = 0;
    join_long_lists(self->bytes.items, self->bytes.count);
    for (size_t done = 0; done < self->bytes.count;) {
        const char *text = pyr_list_at(&self->bytes, done);
        PYR_TRY(pyr_list_append(&self->texts, &text, 1, self->error));
        has_content = has_content || text[strspn(text, "-=+: ")] != '\0';
        done += strlen(text) + 1;
    }
    self->bytes.count = 0;
    self->row_ended = false;
    row->texts = self->texts.items;
    row->count = self->texts.count;
    if (!has_content || row->texts[0][0] == '#' || strncmp(row->texts[0], "```", 3) == 0)
        return PYR_OK;
    return visit(context, row, self->error);
}

/* The parser is given a line at a time, so that each row's place is known. */
static pyr_status split(splitter *self, struct csv_parser *parser, pyr_cells *row,
                        pyr_cells_visitor *visit, void *context) {
    while (*row->end != '\0') {
        const size_t length = strcspn(row->end, "\n");
        if (csv_parse(parser, row->end, length, on_cell, on_row_end, self) != length ||
            csv_parse(parser, "\n", 1, on_cell, on_row_end, self) != 1)
            return PYR_FAIL(self->error, PYR_NO_MEMORY, "out of memory while reading a row");
        PYR_TRY(self->status);
        row->end += length + (row->end[length] == '\n');
        if (!self->row_ended)
            continue;
        PYR_TRY(visit_row(self, row, visit, context));
        row->place = row->end;
    }
    if (row->place != row->end)
        return PYR_FAIL(self->error, PYR_BAD_INPUT, "a cell opens with a quote and is not closed");
    return PYR_OK;
}

pyr_status pyr_cells_visit(const pyr_cursor *cursor, pyr_cells_visitor *visit, void *context,
                           pyr_error *error) {
    splitter self = {
        .bytes = pyr_list_of(1), .texts = pyr_list_of(sizeof(const char *)), .error = error};
    struct csv_parser parser;
    const char *text = cursor->at;
    (void)csv_init(&parser, CSV_REPALL_NL); /* fails only for NULL */
    csv_set_delim(&parser, (unsigned char)choose_delimiter(&text));
    csv_set_space_func(&parser, is_blank);
    csv_set_blk_size(&parser, SAMPLE_BYTES);
    pyr_cells row = {.place = text, .end = text};
    const pyr_status status = split(&self, &parser, &row, visit, context);
    csv_free(&parser);
    pyr_list_clear(&self.bytes);
    pyr_list_clear(&self.texts);
    return pyr_cursor_locate(cursor, row.place, status, error);
}
