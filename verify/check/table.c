/* A table of values, as gridcert writes it or a spreadsheet saves it again. */
#include "command.h"
#include "state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LENGTH, HEIGHT, RUN, VALUE, STATUS, LOWER, UPPER, METHOD, CERTIFICATE, COLUMNS };
enum { MOST_FIELDS = 64 };

static const char *const titles[COLUMNS] = {"l",     "h",     "run",    "value",      "status",
                                            "lower", "upper", "method", "certificate"};

typedef struct table_row {
    size_t line;
    const char *cells[COLUMNS];
} table_row;

typedef struct table_request {
    check_request request; /* First, so that the checker's request leads here. */
    check_row_file *check_file;
} table_request;

/* Cuts the line at `*text` into fields, in place, without quotes and outer spaces, and moves on to
 * the next line. Returns the number of fields up to the last that is not empty. */
static size_t split(checker *self, char **text, char separator, const char *fields[MOST_FIELDS]) {
    size_t used = 0;
    char *at = *text, last = separator;
    for (size_t count = 0; last == separator; count++) {
        char *start = at, *out = at;
        bool quoted = false;
        for (; *at && *at != '\n' && *at != '\r' && (quoted || *at != separator); at++) {
            if (*at == '"')
                quoted = !quoted;
            else if (out > start || (*at != ' ' && *at != '\t'))
                *out++ = *at;
        }
        REQUIRE(self, !quoted, "a quotation mark is not closed");
        last = *at;
        if (last) at += last == '\r' && at[1] == '\n' ? 2 : 1;
        while (out > start && (out[-1] == ' ' || out[-1] == '\t')) out--;
        *out = '\0';
        if (count < MOST_FIELDS) fields[count] = start;
        if (count < MOST_FIELDS && *start) used = count + 1;
    }
    *text = at;
    return used;
}

static table_row *read_rows(checker *self, size_t *count) {
    size_t size = (size_t)(self->end - self->next), room = 0, places[COLUMNS];
    char *text = memcpy(check_alloc(self, size + 1, 1), self->next, size);
    char separator = text[strcspn(text, ",;\t")];
    if (!separator) separator = ',';
    table_row *rows = NULL;
    for (bool header = true; *text; self->line++) {
        const char *fields[MOST_FIELDS];
        size_t used = split(self, &text, separator, fields);
        if (!used || (header && strncmp(fields[0], "sep=", 4) == 0)) continue;
        for (size_t k = 0; header && k < COLUMNS; k++) {
            size_t matches = 0;
            for (size_t field = 0; field < used; field++)
                if (strcasecmp(fields[field], titles[k]) == 0) places[k] = field, matches++;
            REQUIRE(self, matches == 1, "the first line must be the header, with one column `%s`",
                    titles[k]);
        }
        if (!header) {
            if (*count == room) rows = check_resize(self, rows, room = 2 * room + 64, sizeof *rows);
            table_row *row = &rows[(*count)++];
            row->line = self->line;
            for (size_t k = 0; k < COLUMNS; k++)
                row->cells[k] = places[k] < used ? fields[places[k]] : "";
        }
        header = false;
    }
    REQUIRE(self, *count > 0, "the table has no rows");
    return rows;
}

/* Whether a cell reads as `value`, in a form such as 4, +4, 04 or 4.0. */
static bool reads_as(const char *cell, int64_t value) {
    char digits[24];
    size_t size = (size_t)snprintf(digits, sizeof digits, "%" PRId64, value);
    if (*cell == '+') cell++;
    while (cell[0] == '0' && cell[1] >= '0' && cell[1] <= '9') cell++;
    if (strncmp(cell, digits, size) != 0) return false;
    return !cell[size] || (cell[size] == '.' && !cell[size + 1 + strspn(cell + size + 1, "0")]);
}

static void require_number(checker *self, const table_row *row, int column, int64_t value) {
    const char *cell = row->cells[column], *cause = "";
    if (strpbrk(cell, ",.' ")) cause = "; save numbers as plain digits";
    if (value >= INT64_C(1000000000000000) || strstr(cell, "E+") || strstr(cell, "e+"))
        cause = "; a spreadsheet rounds long values unless their columns are imported as text";
    REQUIRE(self, reads_as(cell, value), "%s is `%.40s`, but the certificate has %" PRId64 "%s",
            titles[column], cell, value, cause);
}

static void compare(checker *self, const table_row *row, const check_report *claim) {
    REQUIRE(self, claim->proof && !claim->is_shape && claim->run && !claim->wrap,
            "the certificate is not about a rectangle");
    /* Transposing a board keeps its lines, so one certificate serves l,h and h,l. */
    bool transposed =
        !reads_as(row->cells[LENGTH], claim->length) && reads_as(row->cells[LENGTH], claim->height);
    require_number(self, row, LENGTH, transposed ? claim->height : claim->length);
    require_number(self, row, HEIGHT, transposed ? claim->length : claim->height);
    require_number(self, row, RUN, claim->run);
    bool optimal = claim->lower == claim->upper;
    const char *status = optimal ? "optimal" : "bounds", *method = row->cells[METHOD];
    REQUIRE(self, strcasecmp(row->cells[STATUS], status) == 0,
            "status is `%.40s`, but the certificate makes it `%s`", row->cells[STATUS], status);
    REQUIRE(self, optimal || !*row->cells[VALUE], "an undecided row must have no value");
    if (optimal) require_number(self, row, VALUE, claim->lower);
    require_number(self, row, LOWER, claim->lower);
    require_number(self, row, UPPER, claim->upper);
    const char *rule = strcmp(claim->proof, "profile") == 0 ? "dp" : claim->proof;
    REQUIRE(self,
            !strcasecmp(method, rule) || !strcasecmp(method, "all") || !strcmp(rule, "trivial"),
            "method is `%.40s`, but the certificate's is `%s`", method, rule);
}

static int by_certificate(const void *left, const void *right) {
    const table_row *a = left, *b = right;
    int order = strcmp(a->cells[CERTIFICATE], b->cells[CERTIFICATE]);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static void check_rows(checker *self) {
    const table_request *table = (const table_request *)self->request;
    size_t count = 0, optimal = 0;
    table_row *rows = read_rows(self, &count);
    qsort(rows, count, sizeof *rows, by_certificate); /* So that each file is checked once. */
    check_report claim = {0};
    for (size_t k = 0; k < count; k++) {
        const char *name = rows[k].cells[CERTIFICATE];
        self->line = rows[k].line;
        REQUIRE(self, *name && *name != '/' && !strstr(name, ".."),
                "certificate is `%.80s`, not a path inside the table's folder", name);
        if (k == 0 || strcmp(name, rows[k - 1].cells[CERTIFICATE]) != 0) {
            check_outcome outcome = table->check_file(table->request.context, name, &claim);
            char why[CHECK_TEXT_SIZE];
            (void)snprintf(why, sizeof why, "%.60s: %.190s", name, claim.text);
            if (outcome == OUTCOME_STOPPED) check_leave(self, CHECK_STOPPED, why);
            if (outcome == OUTCOME_FAILED) check_leave(self, CHECK_NO_MEMORY, why);
            REQUIRE(self, outcome == OUTCOME_VERIFIED, "%s", why);
        }
        compare(self, &rows[k], &claim);
        optimal += claim.lower == claim.upper;
    }
    self->report->lower = (int64_t)optimal;
    self->report->upper = (int64_t)count;
    (void)snprintf(self->report->text, CHECK_TEXT_SIZE,
                   "table of %zu rows: %zu optimal, %zu undecided", count, optimal,
                   count - optimal);
}

check_verdict check_table(const check_request *request, check_row_file *check_file,
                          check_report *report) {
    table_request table = {*request, check_file};
    return check_run(&table.request, report, check_rows);
}
