/* Rule files: reading one, and writing one. */
#include "models/puzzle/rule_file.h"
#include "models/base/file.h"

#include "models/base/array.h"
#include "models/base/error.h"
#include "models/base/row.h"
#include "models/base/text.h"
#include "models/puzzle/rule.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_LINE = 1 << 16, MAX_LINES = 1 << 20 };

#define TURN "turn"

/* From the most turns to the fewest. The first is the default. */
static const struct {
    const char *word;
    unsigned turns;
} turn_words[] = {{"all", GC_ALL_TURNS}, {"rotate", GC_ROTATIONS}, {"none", GC_NO_TURNS}};

enum { TURN_WORDS = sizeof turn_words / sizeof *turn_words };

static const gc_alphabet marks = {
    .cells = "X*+.",
    .advice =
        "a pattern's marks are 'X', '*', '+' and '.', and other lines start with 'c ' or 'turn '",
    .filler = "'.' where there is no mark"};

typedef struct {
    gc_reader *reader;
    gc_buffer line;
    GC_ARRAY(gc_pattern) patterns;
    gc_pattern drawn;          /* The rows so far of the pattern being read. */
    int64_t first_line;        /* Of that pattern. */
    gc_notation notation;      /* Of that pattern. */
    bool has_gap_mark;         /* Whether any pattern has a `.`. */
    int64_t empty_fields_line; /* The first line of separators alone that ended a pattern, or 0. */
    int64_t doubtful_line;     /* The first such line that another pattern followed, or 0. */
    size_t turn;               /* In turn_words. */
    int64_t turn_line;         /* 0 before a `turn`. */
} rule_file;

/* What follows `keyword` and any space, if the line starts with that word; or else NULL. */
static const char *after_keyword(const char *line, const char *keyword) {
    line += strspn(line, GC_ROW_GAPS);
    size_t size = strcspn(line, GC_ROW_GAPS);
    if (size != strlen(keyword) || strncasecmp(line, keyword, size) != 0) return NULL;
    return line + size + strspn(line + size, GC_ROW_GAPS);
}

static gridcert_status take_turn(rule_file *self, const char *rest, gridcert_error *error) {
    for (size_t k = 0; k < TURN_WORDS; k++) {
        const char *end = after_keyword(rest, turn_words[k].word);
        if (!end || *end) continue;
        if (self->turn_line && k != self->turn)
            return gc_reader_fail(self->reader, error,
                                  "'turn' holds for the whole file, and line %" PRId64 " says '%s'",
                                  self->turn_line, turn_words[self->turn].word);
        self->turn = k;
        self->turn_line = self->reader->line;
        return GRIDCERT_OK;
    }
    char quote[GC_QUOTE_SIZE];
    gc_printable_line(rest, strlen(rest), quote, sizeof quote);
    return gc_reader_fail(self->reader, error, "'turn' takes all, rotate or none, not '%s'", quote);
}

static gridcert_status add_row(rule_file *self, gridcert_error *error) {
    gc_pattern *drawn = &self->drawn;
    if (!drawn->rows) self->first_line = self->reader->line;
    self->doubtful_line = self->empty_fields_line;
    if (drawn->rows == GRIDCERT_MAX_PATTERN_SIDE || self->line.size > GRIDCERT_MAX_PATTERN_SIDE)
        return gc_reader_fail(self->reader, error, "the pattern is past the limit of %d by %d",
                              GRIDCERT_MAX_PATTERN_SIDE, GRIDCERT_MAX_PATTERN_SIDE);
    for (size_t column = 0; column < self->line.size; column++) {
        char kind = self->line.data[column];
        if (kind == '.') continue;
        if (drawn->mark_count == GRIDCERT_MAX_PATTERN_MARKS)
            return gc_reader_fail(self->reader, error, "the pattern is past the limit of %d marks",
                                  GRIDCERT_MAX_PATTERN_MARKS);
        drawn->marks[drawn->mark_count++] = (gc_mark){(int8_t)drawn->rows, (int8_t)column, kind};
    }
    drawn->rows++;
    return GRIDCERT_OK;
}

/* Why a pattern means nothing, or NULL if it means something. */
static const char *flaw_of(const gc_pattern *pattern) {
    bool is_placed = false, forbids = false;
    for (int k = 0; k < pattern->mark_count; k++) {
        is_placed |= pattern->marks[k].kind != GC_MARK_STAR;
        forbids |= pattern->marks[k].kind != GC_MARK_PLUS;
    }
    if (!forbids) return "has no 'X' or '*', so no cell is in its forbidden set";
    return is_placed ? NULL : "has no 'X' or '+', so nothing says where its copies lie";
}

static gridcert_status refuse_ambiguity(const rule_file *self, int64_t line, const char *why,
                                        gridcert_error *error) {
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%s: line %" PRId64 ": the rule is ambiguous, since %s", self->reader->name,
                   line, why);
}

static gridcert_status end_pattern(rule_file *self, gridcert_error *error) {
    const bool has_gap_mark = self->notation.cell_lines['.'];
    const int64_t gap_line = gc_blank_gap_line(&self->notation);
    self->has_gap_mark |= has_gap_mark;
    if (!self->drawn.rows) return GRIDCERT_OK;
    if (gap_line && !has_gap_mark)
        return refuse_ambiguity(self, gap_line,
                                "a blank between marks can be a gap; write XX for neighbours, or "
                                "X.X for a gap",
                                error);
    const char *flaw = flaw_of(&self->drawn);
    if (flaw)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "%s: line %" PRId64 ": the pattern %s",
                       self->reader->name, self->first_line, flaw);
    if (self->patterns.count == GRIDCERT_MAX_PATTERNS)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s: line %" PRId64 ": the rule is past the limit of %d patterns",
                       self->reader->name, self->first_line, GRIDCERT_MAX_PATTERNS);
    if (!GC_PUSH(&self->patterns, self->drawn)) return gc_out_of_memory(error);
    self->drawn = (gc_pattern){0};
    self->notation = (gc_notation){0};
    return GRIDCERT_OK;
}

static gridcert_status take_line(rule_file *self, gridcert_error *error) {
    if (self->reader->line > MAX_LINES)
        return gc_reader_fail(self->reader, error, "the file is past the limit of %d lines",
                              MAX_LINES);
    GC_TRY(gc_reader_line(self->reader, MAX_LINE, &self->line, error));
    if (after_keyword(self->line.data, "c") || gc_is_separator_hint(self->reader, self->line.data))
        return GRIDCERT_OK;
    const char *turn = after_keyword(self->line.data, TURN);
    if (turn) return take_turn(self, turn, error);
    const bool has_fields = strpbrk(self->line.data, ",;|");
    GC_TRY(gc_row_pack(self->reader, &marks, &self->notation, &self->line, error));
    if (self->line.size) return add_row(self, error);
    if (has_fields && self->drawn.rows && !self->empty_fields_line)
        self->empty_fields_line = self->reader->line;
    return end_pattern(self, error);
}

static gridcert_status take_lines(rule_file *self, gridcert_rule **rule, gridcert_error *error) {
    do GC_TRY(take_line(self, error));
    while (gc_reader_take(self->reader) != EOF);
    GC_TRY(end_pattern(self, error));
    if (!self->patterns.count)
        return gc_reader_fail(self->reader, error, "there is no pattern, such as XXX");
    if (self->doubtful_line && !self->has_gap_mark)
        return refuse_ambiguity(self, self->doubtful_line,
                                "a row of empty fields can end a pattern or be a gap in it; leave "
                                "the line blank, or write '.' for a gap",
                                error);
    *rule =
        gc_rule_turned(self->patterns.items, self->patterns.count, turn_words[self->turn].turns);
    if (!*rule) return gc_out_of_memory(error);
    size_t count = (*rule)->pattern_count;
    if (count <= GRIDCERT_MAX_PATTERNS) return GRIDCERT_OK;
    gridcert_rule_free(*rule);
    *rule = NULL;
    return gc_reader_fail(self->reader, error,
                          "once turned, the rule has %zu patterns, past the limit of %d", count,
                          GRIDCERT_MAX_PATTERNS);
}

gridcert_status gc_rule_read(gc_reader *reader, gridcert_rule **rule, gridcert_error *error) {
    *rule = NULL;
    rule_file self = {.reader = reader};
    gridcert_status status = take_lines(&self, rule, error);
    gc_buffer_free(&self.line);
    free(self.patterns.items);
    return status;
}

gridcert_status gridcert_rule_parse(const char *text, size_t size, const char *name,
                                    gridcert_rule **rule, gridcert_error *error) {
    gc_reader reader;
    gc_reader_from_memory(&reader, text, size, name);
    return gc_rule_read(&reader, rule, error);
}

gridcert_status gc_rule_load(const char *path, const gridcert_options *options,
                             gridcert_rule **rule, gridcert_error *error) {
    *rule = NULL;
    const gc_budget budget = gc_budget_for_text(options);
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, gc_input_name(path));
    reader.budget = &budget;
    gridcert_status status = gc_rule_read(&reader, rule, error);
    gc_input_close(stream);
    return status;
}

static size_t widest_turn(const gridcert_rule *rule) {
    size_t k = 0;
    while ((rule->turns & turn_words[k].turns) != turn_words[k].turns) k++;
    return k;
}

static bool is_first_of_its_turns(const gc_pattern *pattern, unsigned turns) {
    for (unsigned turn = 0; turn < GC_TURNS; turn++) {
        gc_pattern turned = gc_pattern_turn(pattern, turn);
        if (turns >> turn & 1 && gc_pattern_compare(&turned, pattern) < 0) return false;
    }
    return true;
}

size_t gc_rule_next_drawn(const gridcert_rule *rule, size_t from) {
    unsigned turns = turn_words[widest_turn(rule)].turns;
    while (from < rule->pattern_count && !is_first_of_its_turns(&rule->patterns[from], turns))
        from++;
    return from;
}

const char *gc_rule_turn_word(const gridcert_rule *rule) {
    return turn_words[widest_turn(rule)].word;
}

gridcert_status gridcert_rule_write(const gridcert_rule *rule, FILE *stream,
                                    gridcert_error *error) {
    fprintf(stream, TURN " %s\n", gc_rule_turn_word(rule));
    for (size_t k = 0; k < rule->pattern_count; k = gc_rule_next_drawn(rule, k + 1)) {
        const gc_pattern *pattern = &rule->patterns[k];
        if (k) fputc('\n', stream);
        gc_pattern_rows rows;
        gc_pattern_draw(pattern, rows);
        for (int row = 0; row < pattern->rows; row++) fprintf(stream, "%s\n", rows[row]);
    }
    return ferror(stream) ? gc_system_failure(error, "write", "the rule") : GRIDCERT_OK;
}
