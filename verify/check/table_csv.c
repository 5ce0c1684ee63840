/* Cutting a table into cells. People read the table with other programs, so a verdict on it is
 * worth something only if they all see the cells that are checked here. */
#include "state.h"
#include "table.h"

#include <string.h>
#include <strings.h>

enum { NOWHERE = -1 };

const char *const check_column_titles[CHECK_COLUMNS] = {
    "l",      "h",           "run",  "value", "status", "lower", "upper",
    "method", "certificate", "wrap", "count", "goal",   "grid",  "outline"};

static const char separators[] = ",;\t";

typedef struct {
    char *next; /* The rest of a copy of the text, which is cut in place. */
    char separator;
    char **fields; /* Of the last line. */
    int64_t field_count;
    bool is_blank; /* Whether all of those are empty. */
} csv_reader;

static char *skip_blanks(char *at, char separator) {
    while (*at != separator && (*at == ' ' || *at == '\t')) at++;
    return at;
}

/* Takes the quotes off the field that starts at `at`, which is a quote. Returns what follows. */
static char *unquote(checker *self, char *at) {
    char *out = at++;
    while (*at && (at[0] != '"' || at[1] == '"')) {
        if (*at == '"') at++;
        *out++ = *at++;
    }
    REQUIRE(self, *at, "a quotation mark is not closed");
    *out = '\0';
    return *at ? at + 1 : at;
}

/* Cuts a field off the line at `*line`, which becomes NULL after the last. */
static char *cut_field(checker *self, char **line, char separator) {
    char *field = skip_blanks(*line, separator), *rest = field;
    if (*field == '"') {
        rest = skip_blanks(unquote(self, field), separator);
        REQUIRE(self, !*rest || *rest == separator, "a field goes on after its quotation marks");
        /* After a space, most readers take a quote as text, and cut at every separator. */
        REQUIRE(self, field == *line || !strchr(field, separator),
                "a quoted field that holds a separator must not start with a space");
    }
    char *end = rest + strcspn(rest, (char[]){separator, '\0'});
    REQUIRE(self, !memchr(rest, '"', (size_t)(end - rest)), "a quotation mark is inside a field");
    *line = *end ? end + 1 : NULL;
    *end = '\0';

    field += strspn(field, " \t");
    size_t size = strlen(field);
    while (size && strchr(" \t", field[size - 1])) field[--size] = '\0';
    return field;
}

static char *cut_line(checker *self, csv_reader *csv) {
    char *line = csv->next, *end = line + strcspn(line, "\r\n");
    check_spend(self, 8 * (uint64_t)(end - line));
    csv->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
    *end = '\0';
    /* Some readers end a line, or the file, at one of these. */
    for (const char *at = line; at < end; at++)
        REQUIRE(self, (unsigned char)*at >= ' ' || *at == '\t', "the line has a control character");
    return line;
}

static void cut_fields(checker *self, csv_reader *csv, char *line) {
    check_release(self, (void *)csv->fields);
    csv->fields = NULL;
    csv->field_count = 0;
    csv->is_blank = true;
    while (line) {
        char *field = cut_field(self, &line, csv->separator);
        csv->fields = check_grow(self, (void *)csv->fields, csv->field_count, sizeof *csv->fields);
        csv->fields[csv->field_count++] = field;
        if (*field) csv->is_blank = false;
    }
}

/* The first separator in the text is the table's. A spreadsheet's `sep=;` line names it. */
static void find_separator(checker *self, csv_reader *csv) {
    const char *first = strpbrk(csv->next, separators);
    csv->separator = first ? *first : ',';
    if (strncasecmp(csv->next, "sep=", strlen("sep=")) != 0) return;
    const char *named = cut_line(self, csv) + strlen("sep=");
    REQUIRE(self, named[0] == csv->separator && !named[1],
            "`sep=` must be followed by a comma, a semicolon or a tab, and by nothing else");
    self->line++;
}

/* Leaves the fields of the first line that is not blank. */
static void cut_header(checker *self, csv_reader *csv) {
    for (;; self->line++) {
        char *line = cut_line(self, csv);
        /* A reader that chose another separator could find columns of the same titles. */
        for (const char *other = separators; *other; other++)
            REQUIRE(self, *other == csv->separator || !strchr(line, *other),
                    "the header may hold only one of comma, semicolon and tab");
        cut_fields(self, csv, line);
        if (!csv->is_blank || !*csv->next) return;
    }
}

static int64_t find_column(checker *self, const csv_reader *header, check_column column) {
    const char *title = check_column_titles[column];
    int64_t place = NOWHERE, matches = 0;
    for (int64_t field = 0; field < header->field_count; field++) {
        if (strcasecmp(header->fields[field], title) != 0) continue;
        place = field;
        matches++;
    }
    REQUIRE(self, matches == 1 || (matches == 0 && column >= COLUMN_WRAP),
            "the first line must be the header, with one column `%s`", title);
    return place;
}

check_rows check_read_csv(checker *self) {
    size_t size = (size_t)(self->end - self->next);
    csv_reader csv = {.next = memcpy(check_alloc(self, size + 1, 1), self->next, size)};
    find_separator(self, &csv);
    cut_header(self, &csv);
    int64_t width = csv.field_count, places[CHECK_COLUMNS];
    for (check_column column = 0; column < CHECK_COLUMNS; column++) {
        /* In a table with no goal, the titles after that one are the user's own. */
        const bool is_read = column <= COLUMN_GOAL || places[COLUMN_GOAL] != NOWHERE;
        places[column] = is_read ? find_column(self, &csv, column) : NOWHERE;
    }

    check_rows rows = {.has_counts = places[COLUMN_COUNT] != NOWHERE};
    while (*csv.next) {
        self->line++;
        cut_fields(self, &csv, cut_line(self, &csv));
        if (csv.is_blank) continue;
        /* Some readers line up a longer row with the header's right end. */
        REQUIRE(self, csv.field_count <= width, "the row has more fields than the header");
        rows.items = check_grow(self, rows.items, rows.count, sizeof *rows.items);
        check_row *row = &rows.items[rows.count++];
        row->line = self->line;
        for (check_column column = 0; column < CHECK_COLUMNS; column++) {
            bool is_there = places[column] != NOWHERE && places[column] < csv.field_count;
            row->cells[column] = is_there ? csv.fields[places[column]] : "";
        }
    }
    return rows;
}
