#include "puzzle/formats/cells.h"

#include <csv.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"

enum {
    SAMPLE_BYTES = 1 << 16,
    LONGEST_ROW = 1 << 20, /* in bytes */
    LONG_LIST = 24         /* numbers in a row; no view has as many */
};

/* Where two are as common, the earlier is taken. */
static const char DELIMITERS[] = "\t|;,";

typedef struct splitter {
    struct csv_parser parser;
    pyr_cells_visitor *visit;
    void *context;
    pyr_list bytes; /* of the row's cells, each with a NUL */
    size_t last;    /* where the latest begins */
    pyr_list texts;
    bool row_ended;
    bool may_hide_rows; /* one of its cells has both a line end and the delimiter */
    pyr_status status;  /* of keeping the cells */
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

/* They differ from language to language, but are in capitals. */
bool pyr_is_error_value(const char *text) {
    static const char *const unmarked[] = {"#N/A", "#N/D", "#N/B", "#NV", "#GETTING_DATA"};
    const size_t length = strcspn(text, "\t|;,\"\n abcdefghijklmnopqrstuvwxyz");
    const char *after = text + length + strspn(text + length, " ");
    if (*text != '#' || length < strlen("#NV") || strchr("\t|;,\"\n", *after) == NULL)
        return false;
    for (size_t i = 0; i < PYR_COUNT(unmarked); i++)
        if (length == strlen(unmarked[i]) && strncmp(text, unmarked[i], length) == 0)
            return true;
    return text[length - 1] == '!' || text[length - 1] == '?';
}

static bool begins_with_hash(const char *line) {
    line += strspn(line, " ");
    return *line == '#' && !pyr_is_error_value(line);
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return *line != '\0' ? line + 1 : line;
}

typedef struct usage {
    size_t lines;
    size_t times;
} usage;

/* Counts the delimiters of a line that are outside quotes and brackets. */
static void count_line(usage *usages, bool *quoted, const char *line) {
    size_t in_line[sizeof DELIMITERS] = {0};
    bool bracketed = false;
    for (const char *at = line; *at != '\0' && *at != '\n'; at++) {
        const char *delimiter = strchr(DELIMITERS, *at);
        const bool is_trailing_tab = *at == '\t' && at[1] == '\n';
        if (*at == '"')
            *quoted = !*quoted;
        else if (strchr("([)]", *at) != NULL)
            bracketed = *at == '(' || *at == '[';
        else if (delimiter != NULL && !*quoted && !bracketed && !is_trailing_tab)
            in_line[delimiter - DELIMITERS]++;
    }
    for (size_t i = 0; DELIMITERS[i] != '\0'; i++) {
        usages[i].lines += in_line[i] > 0;
        usages[i].times += in_line[i];
    }
}

/* The one that most lines have; and of those, the commonest. So a header settles it, even where the
 * cells hold more of another. */
static char commonest_delimiter(const char *text) {
    usage usages[sizeof DELIMITERS] = {{0}};
    bool quoted = false;
    for (const char *line = text; *line != '\0' && line - text < SAMPLE_BYTES;
         line = next_line(line))
        if (quoted || !begins_with_hash(line))
            count_line(usages, &quoted, line);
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
    if (length > 0 && memchr(text, '\n', length) != NULL &&
        memchr(text, csv_get_delim(&self->parser), length) != NULL)
        self->may_hide_rows = true;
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

/* A spreadsheet puts a comment in quotes if it has the delimiter in it. */
static bool is_comment(const char *first_cell) {
    return strncmp(first_cell, "# ", 2) == 0 || strncmp(first_cell, "```", 3) == 0;
}

static pyr_status visit_row(splitter *self, pyr_cells row) {
    bool has_content = false;
    self->texts.count = 0;
    join_long_lists(self->bytes.items, self->bytes.count);
    for (size_t done = 0; done < self->bytes.count;) {
        const char *text = pyr_list_at(&self->bytes, done);
        PYR_TRY(pyr_list_append(&self->texts, &text, 1, self->error));
        has_content = has_content || text[strspn(text, "-=+:# ")] != '\0';
        done += strlen(text) + 1;
    }
    self->bytes.count = 0;
    self->row_ended = false;
    row.texts = self->texts.items;
    row.count = self->texts.count;
    if (!has_content || is_comment(row.texts[0]))
        return PYR_OK;
    if (row.kind == PYR_ROW && begins_with_hash(row.texts[0]))
        row.kind = PYR_HASHED_LINE;
    return self->visit(self->context, &row, self->error);
}

static pyr_status parse_line(splitter *self, const char *line) {
    const size_t length = strcspn(line, "\n");
    if (length > LONGEST_ROW)
        return PYR_FAIL(self->error, PYR_BAD_INPUT, "a row is longer than the limit of 1 MiB");
    if (csv_parse(&self->parser, line, length, on_cell, on_row_end, self) != length ||
        csv_parse(&self->parser, "\n", 1, on_cell, on_row_end, self) != 1)
        return PYR_FAIL(self->error, PYR_NO_MEMORY, "out of memory while reading a row");
    return self->status;
}

/* Takes each line of a row by itself, as if a quote were any other character. */
static pyr_status visit_lines(splitter *self, pyr_cells row, pyr_row_kind kind) {
    csv_set_quote(&self->parser, '\0');
    for (const char *line = row.place; line < row.end; line = next_line(line)) {
        PYR_TRY(parse_line(self, line));
        PYR_TRY(visit_row(self, (pyr_cells){.kind = kind, .place = line, .end = next_line(line)}));
    }
    csv_set_quote(&self->parser, '"');
    return PYR_OK;
}

/* The parser is given a line at a time, so that each row's place is known. */
static pyr_status take_row(splitter *self, pyr_cells *row) {
    row->place = row->end;
    if (begins_with_hash(row->place)) {
        row->end = next_line(row->place);
        return visit_lines(self, *row, PYR_HASHED_LINE);
    }
    self->may_hide_rows = false;
    for (; !self->row_ended; row->end = next_line(row->end)) {
        if (*row->end == '\0' || row->end - row->place > LONGEST_ROW)
            return PYR_FAIL(self->error, PYR_BAD_INPUT,
                            "a cell opens with a quote and is not closed");
        PYR_TRY(parse_line(self, row->end));
    }
    PYR_TRY(visit_row(self, *row));
    return self->may_hide_rows ? visit_lines(self, *row, PYR_QUOTED_LINE) : PYR_OK;
}

pyr_status pyr_cells_visit(const pyr_cursor *cursor, pyr_cells_visitor *visit, void *context,
                           pyr_error *error) {
    splitter self = {.visit = visit,
                     .context = context,
                     .bytes = pyr_list_of(1),
                     .texts = pyr_list_of(sizeof(const char *)),
                     .error = error};
    const char *text = cursor->at;
    (void)csv_init(&self.parser, CSV_REPALL_NL); /* fails only for NULL */
    csv_set_delim(&self.parser, (unsigned char)choose_delimiter(&text));
    csv_set_space_func(&self.parser, is_blank);
    csv_set_blk_size(&self.parser, SAMPLE_BYTES);
    pyr_cells row = {.kind = PYR_ROW, .place = text, .end = text};
    pyr_status status = PYR_OK;
    while (status == PYR_OK && *row.end != '\0')
        status = take_row(&self, &row);
    csv_free(&self.parser);
    pyr_list_clear(&self.bytes);
    pyr_list_clear(&self.texts);
    return pyr_cursor_locate(cursor, row.place, status, error);
}
