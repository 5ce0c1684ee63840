/* Holding each row of a table against its certificate, and saying what the rows cover. */
#include "table.h"
#include "state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NUMBER_SIZE = 24, SPREADSHEET_DIGITS = 15 };

const char *const check_wrap_words[] = {"", "length", "height", "both"};

typedef struct {
    check_request request; /* First, so that the checker's request leads here. */
    const check_table_files *files;
} table_request;

const char *check_method_of(const char *proof) {
    static const char *const methods[][2] = {{"trivial", "trivial"}, {"sat", "sat"},
                                             {"ilp", "ilp"},         {"dp", "dp"},
                                             {"profile", "dp"},      {"parts", "dp"}};
    for (size_t k = 0; k < sizeof methods / sizeof *methods; k++)
        if (strcmp(proof, methods[k][0]) == 0) return methods[k][1];
    return "theorem";
}

/* Rejects unless the cell is the number `digits`, in a form such as 4, +4, 04 or 4.0. */
static void require_digits(checker *self, const check_row *row, check_column column,
                           const char *digits) {
    const char *cell = row->cells[column], *at = cell + (*cell == '+');
    while (at[0] == '0' && at[1] >= '0' && at[1] <= '9') at++;
    size_t size = strlen(digits);
    bool starts_right = strncmp(at, digits, size) == 0;
    if (starts_right) at += size;
    if (*at == '.') at += 1 + strspn(at + 1, "0");

    const char *cause = strpbrk(cell, ",.' ") ? "; save numbers as plain digits" : "";
    if (size > SPREADSHEET_DIGITS || strstr(cell, "E+") || strstr(cell, "e+"))
        cause = "; a spreadsheet rounds long values unless their columns are imported as text";
    REQUIRE(self, starts_right && !*at, "%s is `%.40s`, but the certificate has %.40s%s",
            check_column_titles[column], cell, digits, cause);
}

static void require_number(checker *self, const check_row *row, check_column column,
                           int64_t value) {
    char digits[NUMBER_SIZE];
    (void)snprintf(digits, sizeof digits, "%" PRId64, value);
    require_digits(self, row, column, digits);
}

static int64_t read_size(checker *self, const check_row *row, check_column column) {
    const char *cell = row->cells[column];
    char *end = NULL;
    long long size = strtoll(cell, &end, 10);
    if (*end == '.') end += 1 + strspn(end + 1, "0");
    REQUIRE(self, !*end && size >= 1 && size <= INT32_MAX,
            "%s is `%.40s`, not plain digits from 1 to %d", check_column_titles[column], cell,
            INT32_MAX);
    return size;
}

/* A row states its run and its wrap, but cannot state other patterns. So that the table means one
 * thing, its rows have one wrap, and either all state a run or none does. */
static void read_board(checker *self, check_row *row, const check_row *first) {
    self->line = row->line;
    row->length = read_size(self, row, COLUMN_LENGTH);
    row->height = read_size(self, row, COLUMN_HEIGHT);
    row->run = *row->cells[COLUMN_RUN] ? read_size(self, row, COLUMN_RUN) : 0;
    REQUIRE(self, !row->run == !first->run, "some rows have a run, and some have none");
    REQUIRE(self, strcasecmp(row->cells[COLUMN_WRAP], first->cells[COLUMN_WRAP]) == 0,
            "wrap is `%.40s`, unlike that of the first row", row->cells[COLUMN_WRAP]);
}

static int compare_numbers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int by_board(const void *left, const void *right) {
    const check_row *a = left, *b = right;
    if (a->run != b->run) return compare_numbers(a->run, b->run);
    if (a->length != b->length) return compare_numbers(a->length, b->length);
    return compare_numbers(a->height, b->height);
}

static int by_certificate(const void *left, const void *right) {
    const check_row *a = left, *b = right;
    int order = strcmp(a->cells[COLUMN_CERTIFICATE], b->cells[COLUMN_CERTIFICATE]);
    return order ? order : compare_numbers((int64_t)a->line, (int64_t)b->line);
}

/* Says what some rows of one run cover. They are in order of their boards, and no two alike. */
static void say_cover(checker *self, const check_row *rows, int64_t count) {
    int64_t least = rows[0].height, most = least;
    bool are_squares = count > 1;
    for (const check_row *row = rows; row < rows + count; row++) {
        if (row->height < least) least = row->height;
        if (row->height > most) most = row->height;
        if (row->length != row->height) are_squares = false;
    }
    int64_t first = rows[0].length, last = rows[count - 1].length, boards = last - first + 1;
    check_say(self, "c covers %s %" PRId64 "..%" PRId64, are_squares ? "the squares" : "l", first,
              last);
    if (!are_squares) {
        check_say(self, " and h %" PRId64 "..%" PRId64, least, most);
        boards *= most - least + 1;
    }
    if (count == boards)
        check_say(self, " fully");
    else
        check_say(self, " in part (%" PRId64 " of %" PRId64 " boards)", count, boards);
    if (rows->run)
        check_say(self, ", for run %" PRId64 "\n", rows->run);
    else
        check_say(self, ", for the rule below\n");
}

static void check_cover(checker *self, const check_rows *rows) {
    qsort(rows->items, (size_t)rows->count, sizeof *rows->items, by_board);
    const check_row *start = rows->items, *end = start + rows->count;
    for (const check_row *row = start; row < end; row++) {
        const check_row *next = row + 1;
        self->line = row->line;
        REQUIRE(self, next == end || by_board(row, next) != 0,
                "line %zu has the board %" PRId64 "x%" PRId64 " too", next->line, row->length,
                row->height);
        if (next < end && next->run == row->run) continue;
        say_cover(self, start, next - start);
        start = next;
    }
}

static const check_report *check_file(checker *self, const char *name) {
    const table_request *table = (const table_request *)self->request;
    REQUIRE(self, *name != '/' && !strstr(name, ".."),
            "certificate is `%.80s`, not a path inside the table's folder", name);
    const check_report *file = NULL;
    check_outcome outcome = table->files->check(table->request.context, name, &file);
    char why[CHECK_TEXT_SIZE];
    (void)snprintf(why, sizeof why, "%.60s: %.190s", name, file->text);
    if (outcome == OUTCOME_STOPPED) check_leave(self, CHECK_STOPPED, why);
    if (outcome == OUTCOME_FAILED) check_leave(self, CHECK_NO_MEMORY, why);
    REQUIRE(self, outcome == OUTCOME_VERIFIED, "%s", why);
    return file;
}

/* The first certificate fixes the table's patterns, which are empty for a run. */
static void require_patterns(checker *self, const check_report *file, check_text *patterns) {
    const char *text = file->rule ? file->rule : "";
    if (!patterns->data) {
        check_append(self, patterns, "%s", text);
        for (const char *line = text; *line; line = strchr(line, '\n') + 1)
            check_say(self, "c %.*s\n", (int)strcspn(line, "\n"), line);
        if (file->wrap) check_say(self, "c wrap %s\n", check_wrap_words[file->wrap]);
    }
    REQUIRE(self, strcmp(patterns->data, text) == 0,
            "the certificate is about another rule than those before it");
}

/* What a verified file proves of the row's board, or else of its own. */
static check_report claim_for(checker *self, const check_row *row, const check_report *file) {
    const table_request *table = (const table_request *)self->request;
    REQUIRE(self, file->outline == CHECK_RECTANGLE, "the certificate is not about a rectangle");
    REQUIRE(self, row->run == file->run, "run is `%.40s`, but the certificate is about %.120s",
            row->cells[COLUMN_RUN], file->text);
    REQUIRE(self, strcasecmp(row->cells[COLUMN_WRAP], check_wrap_words[file->wrap]) == 0,
            "wrap is `%.40s`, but the certificate is about %.120s", row->cells[COLUMN_WRAP],
            file->text);
    check_report claim = *file;
    if (!file->proof) {
        claim.lower = table->files->value(table->request.context, file, row->length, row->height);
        REQUIRE(self, claim.lower >= 0, "the theorem does not cover this board");
        claim.upper = claim.lower;
        claim.proof = "theorem";
        return claim;
    }
    bool is_turned = row->length != file->length && row->length == file->height;
    REQUIRE(self, !is_turned || file->is_transposable,
            "l and h may not be swapped for this rule and wrap");
    require_number(self, row, COLUMN_LENGTH, is_turned ? file->height : file->length);
    require_number(self, row, COLUMN_HEIGHT, is_turned ? file->length : file->height);
    return claim;
}

static void compare_row(checker *self, const check_row *row, const check_report *claim) {
    bool is_optimal = claim->lower == claim->upper;
    const char *status = is_optimal ? "optimal" : "bounds";
    REQUIRE(self, strcasecmp(row->cells[COLUMN_STATUS], status) == 0,
            "status is `%.40s`, but the certificate makes it `%s`", row->cells[COLUMN_STATUS],
            status);
    REQUIRE(self, is_optimal || !*row->cells[COLUMN_VALUE], "an undecided row must have no value");
    if (is_optimal) require_number(self, row, COLUMN_VALUE, claim->lower);
    require_number(self, row, COLUMN_LOWER, claim->lower);
    require_number(self, row, COLUMN_UPPER, claim->upper);

    /* Counting cells is part of every method. */
    const char *stated = row->cells[COLUMN_METHOD], *method = check_method_of(claim->proof);
    REQUIRE(self,
            !strcasecmp(stated, method) || !strcasecmp(stated, "all") || !strcmp(method, "trivial"),
            "method is `%.40s`, but the certificate's is `%s`", stated, method);

    if (!*row->cells[COLUMN_COUNT]) return;
    REQUIRE(self, claim->count, "the row has a count, and the certificate has none");
    require_digits(self, row, COLUMN_COUNT, claim->count);
}

/* The bounds of a row with no certificate hold only if its size has a legal board, as it does under
 * any run. Those rows come first. `patterns` and `wrap` are the other rows'. */
static void check_bare_rows(checker *self, const check_rows *rows, const check_text *patterns,
                            check_wrap wrap) {
    REQUIRE(self, patterns->data, "no row has a run or a certificate, so the rule is unknown");
    if (!patterns->size) return;
    int64_t count = 0;
    for (const char *at = patterns->data; *at; at++) count += *at == '\n';
    check_text text = {0};
    check_append(self, &text, "rule %" PRId64 "\n%s", count, patterns->data);
    self->next = text.data;
    self->end = text.data + text.size;
    self->version = 2;
    const check_rule *rule = check_read_rule(self, INT32_MAX);
    for (const check_row *row = rows->items; !*row->cells[COLUMN_CERTIFICATE]; row++) {
        self->line = row->line;
        check_required_count(self, &(check_board){row->length, row->height, rule, NULL, wrap});
    }
}

/* Returns the number of settled rows. */
static int64_t check_values(checker *self, const check_rows *rows) {
    /* In this order each file is checked once. */
    qsort(rows->items, (size_t)rows->count, sizeof *rows->items, by_certificate);
    check_text patterns = {0};
    const check_report *file = NULL;
    const char *checked = "";
    int64_t settled = 0;
    for (const check_row *row = rows->items; row < rows->items + rows->count; row++) {
        self->line = row->line;
        const char *name = row->cells[COLUMN_CERTIFICATE];
        if (strcmp(name, checked) != 0) {
            file = check_file(self, name);
            require_patterns(self, file, &patterns);
            checked = name;
        }
        /* A row with no certificate may say only that a cell holds at most one X. */
        check_report claim = {.upper = row->length * row->height, .proof = "trivial"};
        if (file) claim = claim_for(self, row, file);
        compare_row(self, row, &claim);
        bool lacks_count = rows->has_counts && !*row->cells[COLUMN_COUNT];
        settled += claim.lower == claim.upper && !lacks_count;
    }
    if (!rows->items->run && !*rows->items->cells[COLUMN_CERTIFICATE])
        check_bare_rows(self, rows, &patterns, file ? file->wrap : CHECK_WRAP_NONE);
    return settled;
}

static void check_whole_table(checker *self) {
    const check_rows rows = check_read_csv(self);
    for (int64_t k = 0; k < rows.count; k++) read_board(self, &rows.items[k], &rows.items[0]);
    int64_t settled = 0;
    if (rows.count) {
        check_cover(self, &rows);
        settled = check_values(self, &rows);
    } else {
        check_say(self, "c covers no board\n");
    }
    self->report->lower = settled;
    self->report->upper = rows.count;
    (void)snprintf(self->report->text, CHECK_TEXT_SIZE,
                   "table of %" PRId64 " rows: %" PRId64 " optimal, %" PRId64 " undecided",
                   rows.count, settled, rows.count - settled);
}

check_verdict check_table_rows(const check_request *request, const check_table_files *files,
                               check_report *report) {
    table_request table = {*request, files};
    return check_run(&table.request, report, check_whole_table);
}
