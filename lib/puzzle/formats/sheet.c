#include "puzzle/formats/sheet.h"

#include <csv.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"

/* ---- Cells ---- */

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
         line += pyr_line_length(line))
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
    for (const char *line = row.place; line < row.end; line += pyr_line_length(line)) {
        PYR_TRY(parse_line(self, line));
        PYR_TRY(visit_row(
            self, (pyr_cells){.kind = kind, .place = line, .end = line + pyr_line_length(line)}));
    }
    csv_set_quote(&self->parser, '"');
    return PYR_OK;
}

/* The parser is given a line at a time, so that each row's place is known. */
static pyr_status take_row(splitter *self, pyr_cells *row) {
    row->place = row->end;
    if (begins_with_hash(row->place)) {
        row->end = row->place + pyr_line_length(row->place);
        return visit_lines(self, *row, PYR_HASHED_LINE);
    }
    self->may_hide_rows = false;
    for (; !self->row_ended; row->end += pyr_line_length(row->end)) {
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

/* ---- Sheets ---- */

enum {
    MOST_TITLES = 20,
    LONGEST_HEADING = 24,
    NO_COLUMN = -1
};

typedef struct sheet {
    const pyr_sheet_reader *reader;
    size_t rows;
    bool has_columns; /* the header, or a row that has been read, has several cells */
    int columns[PYR_SHEET_COLUMNS];
    const char *body;    /* what follows the latest header; NULL until one is seen */
    bool is_joined;      /* something was read before that header */
    bool is_ambiguous;   /* so no other reading may be tried */
    size_t quoted_items; /* how many lines of the latest row would be items by themselves */

    /* A row that cannot be read is a title, but only if a header comes before any row that can. */
    const char *title;
    pyr_error title_fault;
    bool title_is_header; /* by its looks, though it lacks the wanted column */
} sheet;

static bool is_heading(const char *text, const char *heading) {
    for (; *text != '\0'; text++) {
        const char small = (char)(*text | 0x20);
        if (pyr_is_digit(*text) || (small >= 'a' && small <= 'z' && *heading++ != small))
            return false;
    }
    return *heading == '\0';
}

static int find_column(const pyr_cells *row, const char *const *headings) {
    for (; headings != NULL && *headings != NULL; headings++)
        for (size_t i = 0; i < row->count; i++)
            if (is_heading(row->texts[i], *headings))
                return (int)i;
    return NO_COLUMN;
}

static bool looks_like_header(const pyr_cells *row) {
    for (size_t i = 0; i < row->count; i++)
        if (strlen(row->texts[i]) > LONGEST_HEADING ||
            strpbrk(row->texts[i], "0123456789") != NULL || strlen(row->texts[i]) == 1)
            return false;
    return row->count > 1;
}

/* Files that have been joined have a header each. But a faulty row is none, just because it has a
 * note that happens to be a heading. */
static bool take_header(sheet *self, const pyr_cells *row) {
    const bool is_first = self->body == NULL && *self->reader->items == 0;
    if (!is_first && row->count > 1 && !looks_like_header(row))
        return false;
    if (find_column(row, self->reader->headings[0]) == NO_COLUMN)
        return false;
    for (size_t i = 0; i < PYR_SHEET_COLUMNS; i++)
        self->columns[i] = find_column(row, self->reader->headings[i]);
    if (is_first)
        self->title = NULL;
    self->is_joined = !is_first;
    self->body = row->end;
    self->has_columns = row->count > 1;
    return true;
}

static pyr_status read_row(const sheet *self, const pyr_cells *cells, pyr_error *error) {
    pyr_sheet_row row = {.cells = cells, .has_header = self->body != NULL};
    for (size_t i = 0; i < PYR_SHEET_COLUMNS; i++) {
        const bool is_there = row.has_header && (size_t)self->columns[i] < cells->count;
        row.wanted[i] = is_there ? cells->texts[self->columns[i]] : "";
    }
    return self->reader->read_row(self->reader->context, &row, error);
}

/* A line that may or may not be meant as a row matters only if it holds an item. Then nobody can
 * tell whether that is wanted. */
static pyr_status take_doubtful_line(sheet *self, const pyr_cells *cells, pyr_error *error) {
    const size_t before = *self->reader->items;
    const pyr_status status = read_row(self, cells, error);
    *self->reader->items = before;
    if (status == PYR_BAD_INPUT) {
        if (strcmp(cells->texts[0], "#") == 0) /* the heading of a column of numbers */
            (void)take_header(self, cells);
        return PYR_OK;
    }
    PYR_TRY(status);
    if (cells->kind == PYR_QUOTED_LINE && ++self->quoted_items == 1)
        return PYR_OK;
    self->is_ambiguous = true;
    if (cells->kind == PYR_QUOTED_LINE)
        return PYR_FAIL(error, PYR_BAD_INPUT, "a quote in this row takes in the rows after it");
    return PYR_FAIL(error, PYR_BAD_INPUT,
                    "this may be a row or a comment; take the # away, or put a blank after it");
}

static pyr_status take_sheet_row(void *context, const pyr_cells *cells, pyr_error *error) {
    sheet *self = context;
    if (cells->kind != PYR_ROW)
        return take_doubtful_line(self, cells, error);
    const size_t before = *self->reader->items;
    const pyr_status status = read_row(self, cells, error);
    self->quoted_items = 0;
    if (status == PYR_OK && cells->count > 1)
        self->has_columns = true;
    if (status == PYR_BAD_INPUT && take_header(self, cells))
        return PYR_OK;
    if (status != PYR_BAD_INPUT || self->body != NULL || before > 0 || ++self->rows > MOST_TITLES)
        return status;
    if (self->title == NULL) {
        self->title = cells->place;
        self->title_fault = *error;
        self->title_is_header = looks_like_header(cells);
    }
    return PYR_OK;
}

static pyr_status read_rows(sheet *self, const pyr_cursor *cursor, pyr_error *error) {
    const pyr_status status = pyr_cells_visit(cursor, take_sheet_row, self, error);
    if (self->title != NULL && (status == PYR_OK || status == PYR_BAD_INPUT)) {
        *self->reader->items = 0;
        *error = self->title_fault;
        if (self->title_is_header)
            pyr_error_set(error, "the header has no column `%s`", self->reader->headings[0][0]);
        return pyr_cursor_locate(cursor, self->title, PYR_BAD_INPUT, error);
    }
    if (status == PYR_OK && *self->reader->items == 0)
        return PYR_FAIL(error, PYR_BAD_INPUT, "%s has no rows", cursor->name);
    return status;
}

static pyr_status read_plain(const pyr_sheet_reader *reader, pyr_cursor cursor, size_t offset,
                             pyr_error *error) {
    *reader->items = 0;
    cursor.at = cursor.start + offset;
    return reader->read_plain(reader->context, &cursor, error);
}

/* JSON has quotes too. */
static bool begins_like_a_sheet(pyr_cursor cursor) {
    return pyr_next_line(&cursor) != '{' && strcspn(cursor.at, "\"|") < strcspn(cursor.at, "\n");
}

/* The two texts are the same but for their tabs. */
static pyr_status read_either(const pyr_sheet_reader *reader, pyr_cursor plain, pyr_cursor tabbed,
                              pyr_error *error) {
    pyr_status status = read_plain(reader, plain, 0, error);
    if (status != PYR_BAD_INPUT)
        return status;
    const pyr_error plain_fault = *error;
    const size_t plain_items = *reader->items;
    sheet self = {.reader = reader};
    *reader->items = 0;
    status = read_rows(&self, &tabbed, error);
    if (status != PYR_BAD_INPUT || self.is_ambiguous)
        return status;
    if (self.body == NULL) {
        const bool went_further = self.has_columns && *reader->items > plain_items;
        if (!went_further && !self.title_is_header && !begins_like_a_sheet(plain))
            *error = plain_fault;
        return status;
    }
    /* Under a header there may be the plain form, as the sqlite3 shell writes it without quotes. */
    const size_t sheet_items = *reader->items;
    if (self.is_joined)
        return status;
    pyr_error fault;
    status = read_plain(reader, plain, (size_t)(self.body - tabbed.start), &fault);
    const bool went_further = !self.has_columns && *reader->items > sheet_items;
    if (status != PYR_OK && (status != PYR_BAD_INPUT || went_further))
        *error = fault;
    return status;
}

pyr_status pyr_sheet_read(const pyr_sheet_reader *reader, const char *path, size_t limit,
                          const pyr_resources *resources, pyr_error *error) {
    const char *name = pyr_input_name(path);
    PYR_SCOPED(pyr_text) plain = {0};
    PYR_SCOPED(pyr_text) tabbed = {0};
    PYR_TRY(pyr_input_read_large(&plain, &tabbed, path, limit, resources, error));
    const pyr_text *cells = tabbed.bytes.count > 0 ? &tabbed : &plain;
    return read_either(reader, pyr_cursor_on(name, pyr_text_string(&plain)),
                       pyr_cursor_on(name, pyr_text_string(cells)), error);
}
