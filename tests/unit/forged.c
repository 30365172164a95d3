/* Files whose checksums have been made right again after a change, as only someone who meant harm
 * would send them. They are read as the extension reads them, through the caller's connection. */
#include "../support/check.h"

#include <stdatomic.h>
#include <stdio.h>
#include <xxhash.h>

#include "store/run.h"
#include "store/sql.h"

enum {
    PATIENCE = 3000, /* polls */
    ASKED = 40       /* enough for the table to be brought into memory */
};

static sqlite3 *store_run(const temporary *file, const pyr_rules *rules, const char *engine,
                          size_t depth) {
    pyr_handle *handle = NULL;
    sqlite3 *connection = NULL;
    const pyr_job job = {
        .max_depth = depth, .with_table = true, .engine = engine, .samples = 4, .name = "it"};
    OK(pyr_open(&handle, rules, &(pyr_options){.database = file->path}, &error));
    OK(pyr_handle_enumerate(handle, &job, &error));
    pyr_close(handle);
    assert_int_equal(sqlite3_open(file->path, &connection), SQLITE_OK);
    return connection;
}

static void execute(sqlite3 *connection, const char *sql) {
    assert_int_equal(sqlite3_exec(connection, sql, NULL, NULL, NULL), SQLITE_OK);
}

static void close_and_remove(sqlite3 *connection, const temporary *file) {
    assert_int_equal(sqlite3_close(connection), SQLITE_OK);
    assert_int_equal(remove(file->path), 0);
}

static void reseal(sqlite3 *connection) {
    pyr_store *store = NULL;
    OK(pyr_store_borrow(&store, connection, &error));
    (void)pyr_run_seal(store, 1, &error); /* a run that makes no sense is refused anyway */
    pyr_store_close(store);
}

static void give_checksum(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const void *data = sqlite3_value_blob(values[0]);
    sqlite3_result_int64(context,
                         (int64_t)XXH3_64bits_withSeed(data, (size_t)sqlite3_value_bytes(values[0]),
                                                       (uint64_t)sqlite3_value_int64(values[1])));
}

/* Changes a few bytes, or a great many. Text gets digits, so that it may still be read. */
static void give_scrambled(sqlite3_context *context, int count, sqlite3_value **values) {
    static uint8_t bytes[PYR_CHUNK_BYTES];
    pyr_random *random = sqlite3_user_data(context);
    const bool is_text = sqlite3_value_type(values[0]) == SQLITE_TEXT;
    const void *data = sqlite3_value_blob(values[0]);
    const uint32_t size = (uint32_t)sqlite3_value_bytes(values[0]);
    (void)count;
    if (size == 0 || size > sizeof bytes)
        return;
    memcpy(bytes, data, size);
    const uint32_t reach = pyr_random_below(random, 4) == 0 ? PYR_MIN(size, 64) : size;
    for (uint32_t left = 1U << pyr_random_below(random, is_text ? 2 : 9); left > 0; left--)
        bytes[pyr_random_below(random, reach)] =
            (uint8_t)(is_text ? '0' + pyr_random_below(random, 10) : pyr_random_below(random, 256));
    if (is_text)
        sqlite3_result_text(context, (const char *)bytes, (int)size, SQLITE_TRANSIENT);
    else
        sqlite3_result_blob(context, bytes, (int)size, SQLITE_TRANSIENT);
}

static void forge(sqlite3 *connection, pyr_random *random) {
    static const char chunk[] =
        "UPDATE chunk SET data = scrambled(data) WHERE id ="
        " (SELECT id FROM chunk LIMIT 1 OFFSET %u %% (SELECT count(*) FROM chunk));"
        " UPDATE chunk SET checksum = checksum(data, id)";
    static const char *const changes[] = {
        chunk,
        chunk,
        chunk,
        chunk,
        chunk,
        "UPDATE layer SET classes = 1 << %u %% 63 WHERE depth = (SELECT max(depth) FROM layer)",
        "UPDATE part SET size = size << %u %% 40 WHERE id = (SELECT max(id) FROM part)",
        "UPDATE part SET number = -number WHERE id %% 5 = %u %% 5",
        "UPDATE run SET complete = NOT complete, table_depth = table_depth - %u %% 2",
        "UPDATE run SET descriptor = scrambled(descriptor) -- %u",
        "UPDATE run SET descriptor = NULL, encoding = iif(%u %% 2, 'matrix-depth', 'keys')",
        "UPDATE run SET model = scrambled(model), repaint = scrambled(repaint) -- %u",
        "UPDATE run SET model = NULL, definition = scrambled(definition) -- %u"};
    char sql[300];
    const char *change = changes[pyr_random_below(random, PYR_COUNT(changes))];
    (void)snprintf(sql, sizeof sql, change, pyr_random_below(random, 1 << 20));
    execute(connection, sql);
    reseal(connection);
}

static bool has_run_out(void *context) {
    return atomic_fetch_sub((atomic_long *)context, 1) <= 0;
}

typedef struct inquirer {
    pyr_handle *handle;
    atomic_long patience;
    size_t refusals;
} inquirer;

static bool went_well(inquirer *self, pyr_status status) {
    self->refusals += status == PYR_DAMAGED || status == PYR_INCOMPATIBLE;
    return status == PYR_OK;
}

/* Whatever the table says, a solution that is given must solve its state. */
static void ask_about(inquirer *self, const char *sequence) {
    const pyr_query every = {.max_depth = 12, .every = true};
    char state[1024];
    char moves[1024];
    char solved[1024];
    const char *text = NULL;
    pyr_solution solution;
    mpz_t count;
    if (!went_well(self, pyr_handle_class(&text, self->handle, "solved", &error)))
        return;
    (void)snprintf(solved, sizeof solved, "%s", text);
    if (!went_well(self, pyr_handle_apply(&text, self->handle, "solved", sequence, &error)))
        return;
    (void)snprintf(state, sizeof state, "%s", text);
    if (!went_well(self, pyr_handle_solve(&solution, self->handle, state, &every, &error)))
        return;
    (void)snprintf(moves, sizeof moves, "%s", solution.moves);
    mpz_init(count);
    (void)went_well(self, pyr_handle_count_solutions(count, self->handle, &error));
    mpz_clear(count);
    OK(pyr_handle_apply(&text, self->handle, state, moves, &error));
    (void)snprintf(state, sizeof state, "%s", text);
    OK(pyr_handle_class(&text, self->handle, state, &error));
    assert_string_equal(text, solved);
}

static void list_all(inquirer *self) {
    pyr_listed_state state = {.text = ""};
    bool listing =
        went_well(self, pyr_handle_begin_listing(self->handle, 0, PYR_ANY_DEPTH, &error));
    while (listing && state.text != NULL)
        listing = went_well(self, pyr_handle_next_state(&state, self->handle, &error));
}

/* Returns how often the file was found out. */
static size_t ask_everything(sqlite3 *connection, const char *const *moves, pyr_random *random) {
    inquirer self = {.patience = PATIENCE};
    const pyr_options options = {.connection = connection,
                                 .run = "it",
                                 .memory = 64 * PYR_MIB,
                                 .hooks = {.should_stop = has_run_out, .context = &self.patience}};
    if (!went_well(&self, pyr_open(&self.handle, NULL, &options, &error)))
        return self.refusals;
    list_all(&self);
    for (size_t i = 0; i < ASKED; i++) {
        pyr_text sequence = {0};
        for (uint32_t length = pyr_random_below(random, 14); length > 0; length--)
            pyr_text_printf(&sequence, "%s ", moves[pyr_random_below(random, 3)]);
        self.patience = PATIENCE;
        ask_about(&self, pyr_text_string(&sequence));
        pyr_text_clear(&sequence);
    }
    pyr_close(self.handle);
    return self.refusals;
}

TEST(a_forged_run_gives_an_error_or_a_solution_that_works) {
    static const char one_way[] =
        "stickers 7\nmove A (1,2,3)\nmove B (3,4,5,6,7)\nmove C (1,4,7)\n";
    static const struct {
        pyr_rules rules;
        const char *engine;
        size_t depth;
        const char *moves[3];
    } runs[] = {
        {{.repaint = "shift"}, "sparse", 3, {"x", "u", "v"}},
        {{.puzzle = "pyraminx"}, "sparse", 2, {"U", "R", "L"}},
        {{.moves = "x,u"}, "dense", 99, {"x", "u", "X"}},
        {{.puzzle = "2x2x2", .moves = "U,R"}, "dense", 4, {"U", "R", "R'"}},
        {{.puzzle = "p", .source = one_way, .metric = "forward"}, "dense", 99, {"A", "B", "C"}}};
    pyr_random random = {.state = 5};
    for (size_t i = 0; i < PYR_COUNT(runs); i++) {
        const temporary file = temporary_file();
        sqlite3 *connection = store_run(&file, &runs[i].rules, runs[i].engine, runs[i].depth);
        size_t found_out = 0;
        assert_int_equal(sqlite3_create_function(connection, "checksum", 2, SQLITE_UTF8, NULL,
                                                 give_checksum, NULL, NULL),
                         SQLITE_OK);
        assert_int_equal(sqlite3_create_function(connection, "scrambled", 1, SQLITE_UTF8, &random,
                                                 give_scrambled, NULL, NULL),
                         SQLITE_OK);
        assert_int_equal(ask_everything(connection, runs[i].moves, &random), 0);
        for (size_t round = 0; round < rounds(16); round++) {
            execute(connection, "BEGIN");
            forge(connection, &random);
            found_out += ask_everything(connection, runs[i].moves, &random) > 0;
            execute(connection, "ROLLBACK");
        }
        assert_true(found_out > 0);
        close_and_remove(connection, &file);
    }
}

/* Each file holds just what the run has in its place, so opening it would succeed. */
TEST(a_file_that_a_run_names_is_not_opened) {
    static const char puzzle[] = "stickers 3\nmove A (1,2,3)\n";
    static const struct {
        pyr_rules rules;
        const char *content;
        const char *change;
    } cases[] = {{{.repaint = "shift"}, "shift", "UPDATE run SET repaint = '@%s'"},
                 {{.puzzle = "p", .source = puzzle},
                  puzzle,
                  "UPDATE run SET source = NULL, model = NULL, puzzle = '%s'"}};
    for (size_t i = 0; i < PYR_COUNT(cases); i++) {
        const temporary file = temporary_file();
        const temporary named = temporary_file();
        sqlite3 *connection = store_run(&file, &cases[i].rules, NULL, 1);
        pyr_handle *handle = NULL;
        char sql[sizeof named.path + 100];
        FILE *stream = fopen(named.path, "w");
        assert_true(stream != NULL && fputs(cases[i].content, stream) >= 0 && fclose(stream) == 0);
        (void)snprintf(sql, sizeof sql, cases[i].change, named.path);
        execute(connection, sql);
        reseal(connection);
        REFUSED(
            pyr_open(&handle, NULL, &(pyr_options){.connection = connection, .run = "it"}, &error),
            PYR_DAMAGED, "name a file");
        assert_int_equal(remove(named.path), 0);
        close_and_remove(connection, &file);
    }
}

TEST(a_handle_on_a_connection_cannot_write) {
    const temporary file = temporary_file();
    sqlite3 *connection = store_run(&file, NULL, NULL, 1);
    pyr_handle *handle = NULL;
    const pyr_job job = pyr_job_default();
    OK(pyr_open(&handle, NULL, &(pyr_options){.connection = connection}, &error));
    REFUSED(pyr_handle_enumerate(handle, &job, &error), PYR_BAD_INPUT, "only reads");
    pyr_close(handle);
    close_and_remove(connection, &file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forged_run_gives_an_error_or_a_solution_that_works),
        cmocka_unit_test(a_file_that_a_run_names_is_not_opened),
        cmocka_unit_test(a_handle_on_a_connection_cannot_write)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
