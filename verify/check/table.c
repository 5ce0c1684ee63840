/* Holding each row of a table against its certificate, and saying what the rows cover. */
#include "table.h"
#include "state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NUMBER_SIZE = 24, GOAL_SIZE = 400, SPREADSHEET_DIGITS = 15 };

const char *const check_wrap_words[] = {"", "length", "height", "both"};

typedef enum { ROW_OPTIMAL, ROW_INFEASIBLE, ROW_BOUNDS, ROW_STATUSES } row_status;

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
    const char *cell = row->cells[column], *at = cell + (*cell == '+' && *digits != '-');
    while (at[0] == '0' && at[1] >= '0' && at[1] <= '9') at++;
    size_t size = strlen(digits);
    bool starts_right = strncmp(at, digits, size) == 0;
    if (starts_right) at += size;
    if (*at == '.') at += 1 + strspn(at + 1, "0");

    const char *cause = cell[strspn(cell, "+-0123456789")] ? "; save numbers as plain digits" : "";
    if (size > SPREADSHEET_DIGITS || strstr(cell, "E+") || strstr(cell, "e+"))
        cause = "; a spreadsheet rounds long values unless their columns are imported as text";
    REQUIRE(self, starts_right && !*at, "%s is `%.40s`, but the certificate has %.40s%s",
            check_column_titles[column], cell, digits, cause);
}

static void require_number(checker *self, const check_row *row, check_column column,
                           int64_t value) {
    if (value == CHECK_NO_VALUE) {
        REQUIRE(self, !*row->cells[column], "%s is `%.40s`, but the row must have no value there",
                check_column_titles[column], row->cells[column]);
        return;
    }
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

/* A row cannot state a rule that is no run. So that the table means one thing, its rows have one
 * wrap, goal, grid and outline, and either all state a run or none does. */
static void read_board(checker *self, check_row *row, const check_row *first) {
    static const check_column shared[] = {COLUMN_WRAP, COLUMN_GOAL, COLUMN_GRID, COLUMN_OUTLINE};
    self->line = row->line;
    row->length = read_size(self, row, COLUMN_LENGTH);
    row->height = read_size(self, row, COLUMN_HEIGHT);
    row->run = *row->cells[COLUMN_RUN] ? read_size(self, row, COLUMN_RUN) : 0;
    REQUIRE(self, !row->run == !first->run, "some rows have a run, and some have none");
    for (const check_column *at = shared; at < shared + sizeof shared / sizeof *shared; at++)
        REQUIRE(self, strcasecmp(row->cells[*at], first->cells[*at]) == 0,
                "%s is `%.40s`, unlike that of the first row, `%.40s`", check_column_titles[*at],
                row->cells[*at], first->cells[*at]);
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
    const bool are_triangles = strcasecmp(rows->cells[COLUMN_OUTLINE], "triangle") == 0;
    bool are_squares = count > 1 || are_triangles;
    for (const check_row *row = rows; row < rows + count; row++) {
        if (row->height < least) least = row->height;
        if (row->height > most) most = row->height;
        if (row->length != row->height) are_squares = false;
    }
    int64_t first = rows[0].length, last = rows[count - 1].length, boards = last - first + 1;
    const char *list = are_triangles ? "the triangles" : "the squares";
    check_say(self, "c covers %s %" PRId64 "..%" PRId64, are_squares ? list : "l", first, last);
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

/* The first certificate fixes the table's rule, which is empty for a run. A `puzzle` that states
 * the default lattice and goal has the same rule as a claim that leaves them out. */
static void require_rule(checker *self, const check_report *file, check_text *rule) {
    static const char defaults[] = "grid square\nmost X\n";
    const char *text = file->rule ? file->rule : "";
    const size_t skipped = strncmp(text, defaults, strlen(defaults)) ? 0 : strlen(defaults);
    if (!rule->data) {
        check_append(self, rule, "%s", text + skipped);
        for (const char *line = text; *line; line = strchr(line, '\n') + 1)
            check_say(self, "c %.*s\n", (int)strcspn(line, "\n"), line);
        if (file->wrap) check_say(self, "c wrap %s\n", check_wrap_words[file->wrap]);
    }
    REQUIRE(self, strcmp(rule->data, text + skipped) == 0,
            "the certificate is about another rule than those before it");
}

/* The lines of the patterns that a theorem is proven under, as a report has them. */
static char *word_patterns(checker *self, const check_theorem *theorem) {
    const check_rule_mark *mark = check_theorem_at(theorem, theorem->marks.offset);
    const check_rule_mark *end = mark + theorem->marks.count;
    check_text text = {0};
    while (mark < end) {
        const check_rule_mark *next = mark;
        int rows = 0, columns = 0;
        for (; next < end && next->pattern == mark->pattern; next++) {
            if (next->row >= rows) rows = next->row + 1;
            if (next->column >= columns) columns = next->column + 1;
        }
        check_append(self, &text, "pattern %d %d", columns, rows);
        for (int k = 0; k < rows * columns; k++) {
            const bool is_mark = mark < next && mark->row * columns + mark->column == k;
            check_append(self, &text, "%s%c", k % columns ? "" : " ", is_mark ? mark++->kind : '.');
        }
        check_append(self, &text, "\n");
        mark = next;
    }
    return text.data;
}

/* A puzzle's theorem holds for the patterns that it is proven under too. Rows are about those
 * if they name no goal. */
static check_report read_as(checker *self, const check_row *row, const check_report *file) {
    check_report read = *file;
    if (!file->theorem || !check_theorem_serves_patterns(file->theorem) || *row->cells[COLUMN_GOAL])
        return read;
    read.run = file->theorem->run;
    read.rule = read.run ? NULL : word_patterns(self, file->theorem);
    return read;
}

/* An empty cell stands for `usual`. */
static void require_words(checker *self, const check_row *row, check_column column,
                          const char *words, const char *usual) {
    const char *cell = row->cells[column];
    REQUIRE(self, strcasecmp(*cell ? cell : usual, words) == 0,
            "%s is `%.40s`, but the bounds are for `%s`", check_column_titles[column], cell, words);
}

static void compare_puzzle(checker *self, const check_row *row, const check_report *claim) {
    char lattice[sizeof "square"] = "square", goal[GOAL_SIZE] = "most X";
    if (claim->rule) (void)sscanf(claim->rule, "grid %6s %399[^\n]", lattice, goal);
    const bool is_triangle = claim->outline == CHECK_TRIANGLE;
    REQUIRE(self, is_triangle || claim->outline == CHECK_RECTANGLE,
            "the certificate is not about a rectangle or a triangle");
    require_words(self, row, COLUMN_GOAL, goal, "most X");
    require_words(self, row, COLUMN_GRID, lattice, "square");
    require_words(self, row, COLUMN_OUTLINE, is_triangle ? "triangle" : "rectangle", "rectangle");
}

/* What a verified file proves of the row's board, or else of its own. */
static check_report claim_for(checker *self, const check_row *row, const check_report *file) {
    const table_request *table = (const table_request *)self->request;
    compare_puzzle(self, row, file);
    REQUIRE(self, row->run == file->run, "run is `%.40s`, but the certificate is about %.120s",
            row->cells[COLUMN_RUN], file->text);
    REQUIRE(self, strcasecmp(row->cells[COLUMN_WRAP], check_wrap_words[file->wrap]) == 0,
            "wrap is `%.40s`, but the certificate is about %.120s", row->cells[COLUMN_WRAP],
            file->text);
    check_report claim = *file;
    if (!file->proof) {
        claim.lower = table->files->value(table->request.context, file, row->length, row->height);
        REQUIRE(self, claim.lower != CHECK_NO_VALUE, "the theorem does not cover this board");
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

/* A row with no certificate has no bounds, or says only that a cell holds at most one X. */
static check_report bare_claim(checker *self, const check_row *row) {
    if (!*row->cells[COLUMN_LOWER])
        return (check_report){.lower = CHECK_NO_VALUE, .upper = CHECK_NO_VALUE, .proof = "trivial"};
    const check_report claim = {.upper = row->length * row->height, .proof = "trivial"};
    compare_puzzle(self, row, &claim);
    return claim;
}

static row_status status_of(const check_row *row, const check_report *claim) {
    if (!*row->cells[COLUMN_CERTIFICATE] || claim->lower != claim->upper) return ROW_BOUNDS;
    return claim->lower == CHECK_NO_VALUE ? ROW_INFEASIBLE : ROW_OPTIMAL;
}

static void compare_row(checker *self, const check_row *row, const check_report *claim) {
    static const char *const words[ROW_STATUSES] = {"optimal", "infeasible", "bounds"};
    const row_status status = status_of(row, claim);
    REQUIRE(self, strcasecmp(row->cells[COLUMN_STATUS], words[status]) == 0,
            "status is `%.40s`, but the certificate makes it `%s`", row->cells[COLUMN_STATUS],
            words[status]);
    require_number(self, row, COLUMN_VALUE, status == ROW_OPTIMAL ? claim->lower : CHECK_NO_VALUE);
    require_number(self, row, COLUMN_LOWER, claim->lower);
    require_number(self, row, COLUMN_UPPER, claim->upper);

    /* Counting cells is part of every method. */
    const char *stated = row->cells[COLUMN_METHOD], *method = check_method_of(claim->proof);
    REQUIRE(self,
            !strcasecmp(stated, method) || !strcasecmp(stated, "all") || !strcmp(method, "trivial"),
            "method is `%.40s`, but the certificate's is `%s`", stated, method);

    if (!*row->cells[COLUMN_COUNT]) return;
    const char *count = status == ROW_INFEASIBLE ? "0" : claim->count;
    REQUIRE(self, count, "the row has a count, and the certificate has none");
    require_digits(self, row, COLUMN_COUNT, count);
}

/* Reads the rule of a table's certificates, and rejects one that is more than patterns of Xs. */
static const check_rule *read_patterns(checker *self, const check_text *rule) {
    int64_t count = 0;
    for (const char *at = rule->data; *at; at++) count += *at == '\n';
    check_text text = {0};
    check_append(self, &text, "rule %" PRId64 "\n%s", count, rule->data);
    self->next = text.data;
    self->end = text.data + text.size;
    self->version = 2;
    return check_read_rule(self, INT32_MAX);
}

/* The lower bound 0 of a row with no certificate holds only if its size has a legal board, as it
 * does under any run. Those rows come first. `rule` and `wrap` are the other rows'. */
static void check_bare_rows(checker *self, const check_rows *rows, const check_text *rule,
                            check_wrap wrap) {
    REQUIRE(self, rule->data, "no row has a run or a certificate, so the rule is unknown");
    if (!rule->size) return;
    const check_rule *patterns = NULL;
    for (const check_row *row = rows->items; !*row->cells[COLUMN_CERTIFICATE]; row++) {
        if (!*row->cells[COLUMN_LOWER]) continue;
        self->line = row->line;
        if (!patterns) patterns = read_patterns(self, rule);
        self->line = row->line;
        check_required_count(self,
                             &(check_board){row->length, row->height, patterns, .wrap = wrap});
    }
}

/* Counts the rows by status. One that lacks its count is undecided too. */
static void check_values(checker *self, const check_rows *rows, int64_t tally[ROW_STATUSES]) {
    /* In this order each file is checked once. */
    qsort(rows->items, (size_t)rows->count, sizeof *rows->items, by_certificate);
    check_text rule = {0};
    check_report file = {0};
    const char *checked = "";
    for (const check_row *row = rows->items; row < rows->items + rows->count; row++) {
        self->line = row->line;
        const char *name = row->cells[COLUMN_CERTIFICATE];
        if (strcmp(name, checked) != 0) {
            file = read_as(self, row, check_file(self, name));
            require_rule(self, &file, &rule);
            checked = name;
        }
        const check_report claim = *checked ? claim_for(self, row, &file) : bare_claim(self, row);
        compare_row(self, row, &claim);
        bool lacks_count = rows->has_counts && !*row->cells[COLUMN_COUNT];
        tally[lacks_count ? ROW_BOUNDS : status_of(row, &claim)]++;
    }
    if (!rows->items->run && !*rows->items->cells[COLUMN_CERTIFICATE])
        check_bare_rows(self, rows, &rule, file.wrap);
}

static void check_whole_table(checker *self) {
    const check_rows rows = check_read_csv(self);
    for (int64_t k = 0; k < rows.count; k++) read_board(self, &rows.items[k], &rows.items[0]);
    int64_t tally[ROW_STATUSES] = {0};
    if (rows.count) {
        check_cover(self, &rows);
        check_values(self, &rows, tally);
    } else {
        check_say(self, "c covers no board\n");
    }
    self->report->lower = rows.count - tally[ROW_BOUNDS];
    self->report->upper = rows.count;
    check_text text = {0};
    check_append(self, &text, "table of %" PRId64 " rows: %" PRId64 " optimal, ", rows.count,
                 tally[ROW_OPTIMAL]);
    if (tally[ROW_INFEASIBLE])
        check_append(self, &text, "%" PRId64 " infeasible, ", tally[ROW_INFEASIBLE]);
    (void)snprintf(self->report->text, CHECK_TEXT_SIZE, "%s%" PRId64 " undecided", text.data,
                   tally[ROW_BOUNDS]);
}

check_verdict check_table_rows(const check_request *request, const check_table_files *files,
                               check_report *report) {
    table_request table = {*request, files};
    return check_run(&table.request, report, check_whole_table);
}
