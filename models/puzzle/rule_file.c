#include "models/puzzle/rule_file.h"

#include "models/base/error.h"
#include "models/base/row.h"
#include "models/base/spelling.h"
#include "models/base/text.h"
#include "models/puzzle/rule_patterns.h"
#include "models/puzzle/statement_reader.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* What a spreadsheet may leave round a line. */
#define WRAPPING GC_ROW_GAPS "\""

enum { MAX_LINE = 1 << 16, MAX_LINES = 1 << 20, MOST_MEBIBYTES = 64, NEAR_SPELLING = 2 };

typedef struct {
    gc_reader *reader;
    gc_declared declared;
    gc_buffer line;
    gc_drawings drawings;
    gridcert_rule draft;
    size_t turn; /* As gc_turn_word numbers them. */
    gc_statement statements[GRIDCERT_MAX_STATEMENTS];
    /* Where each stands; 0 if it is not given. */
    int64_t turn_line, lattice_line, goal_line, pieces_line,
        statement_lines[GRIDCERT_MAX_STATEMENTS];
} rule_file;

/* What follows `keyword` and any space, if the line starts with that word; or else NULL. */
static const char *after_keyword(const char *line, const char *keyword) {
    line += strspn(line, WRAPPING);
    size_t size = strcspn(line, WRAPPING);
    if (size != strlen(keyword) || strncasecmp(line, keyword, size) != 0) return NULL;
    return line + size + strspn(line + size, WRAPPING);
}

static bool is_just(const char *text, const char *word) {
    const char *end = after_keyword(text, word);
    return end && !*end;
}

/* Notes the line of a setting, unless an earlier one says otherwise. */
static gridcert_status settle(rule_file *self, int64_t *line, bool differs, const char *what,
                              const char *earlier, gridcert_error *error) {
    if (*line && differs)
        return gc_reader_fail(self->reader, error,
                              "%s holds for the whole file, and line %" PRId64 " says '%s'", what,
                              *line, earlier);
    *line = self->reader->line;
    return GRIDCERT_OK;
}

static gridcert_status refuse_choice(const rule_file *self, const char *choices, const char *given,
                                     const char *would_do, gridcert_error *error) {
    char quote[GC_QUOTE_SIZE];
    gc_printable_line(given, strlen(given), quote, sizeof quote);
    return gc_reader_fail(self->reader, error, "%s, not '%s'; this line would do: %s", choices,
                          quote, would_do);
}

static gridcert_status take_turn(rule_file *self, const char *rest, gridcert_error *error) {
    unsigned turns = 0;
    const char *word, *earlier = gc_turn_word(self->turn, GRIDCERT_LATTICE_SQUARE, &turns);
    for (size_t k = 0; (word = gc_turn_word(k, GRIDCERT_LATTICE_SQUARE, &turns)); k++) {
        if (!is_just(rest, word)) continue;
        GC_TRY(settle(self, &self->turn_line, k != self->turn, "'turn'", earlier, error));
        self->turn = k;
        return GRIDCERT_OK;
    }
    return refuse_choice(self, "'turn' takes all, rotate or none", rest, "turn all", error);
}

static gridcert_status take_lattice(rule_file *self, const char *rest, gridcert_error *error) {
    const gridcert_lattice lattice =
        tolower((unsigned char)*rest) == 's' ? GRIDCERT_LATTICE_SQUARE : GRIDCERT_LATTICE_HEX;
    if (!is_just(rest, gc_lattice_name(lattice)))
        return refuse_choice(self, "'grid' takes square or hex", rest,
                             lattice == GRIDCERT_LATTICE_HEX ? "grid hex" : "grid square", error);
    GC_TRY(settle(self, &self->lattice_line, lattice != self->draft.lattice, "'grid'",
                  gc_lattice_name(self->draft.lattice), error));
    self->draft.lattice = lattice;
    return GRIDCERT_OK;
}

static gridcert_status take_goal(rule_file *self, const char *line, gridcert_error *error) {
    gc_goal goal;
    gridcert_error flaw;
    char earlier[GRIDCERT_GOAL_SIZE];
    if (gc_goal_read(line, self->drawings.letters, &goal, &flaw))
        return gc_reader_fail(self->reader, error, "%s", flaw.message);
    GC_TRY(settle(self, &self->goal_line, !gc_goals_equal(goal, self->draft.goal), "the goal",
                  gc_goal_text(self->draft.goal, earlier), error));
    self->draft.goal = goal;
    return GRIDCERT_OK;
}

static gridcert_status take_statement(rule_file *self, const char *line, gridcert_error *error) {
    const size_t number = self->draft.statement_count++;
    if (number == GRIDCERT_MAX_STATEMENTS)
        return gc_reader_fail(self->reader, error, "the rule is past the limit of %d statements",
                              GRIDCERT_MAX_STATEMENTS);
    self->statement_lines[number] = self->reader->line;
    gridcert_error flaw;
    if (!gc_statement_read(line, self->drawings.letters, &self->statements[number], &flaw))
        return GRIDCERT_OK;
    return gc_reader_fail(self->reader, error, "%s", flaw.message);
}

/* The letters after `keyword`, if the line starts with that in lower case and has only capitals
 * after it; 0 if it has anything else or nothing; and -1 if it does not start so. */
static int letters_after(const char *line, const char *keyword) {
    const char *rest = after_keyword(line, keyword);
    if (!rest || line[strspn(line, WRAPPING)] != *keyword) return -1;
    int letters = 0;
    for (; *rest; rest++) {
        const char letter = *rest == 'x' ? 'X' : *rest;
        if (gc_is_letter(letter))
            letters |= gc_content_of(letter);
        else if (!strchr(WRAPPING, letter))
            return 0;
    }
    return letters;
}

static gridcert_status take_pieces(rule_file *self, const char *line, gridcert_error *error) {
    const int letters = letters_after(line, "pieces");
    char earlier[GC_SPELLED_SIZE];
    if (!letters)
        return refuse_choice(self, "'pieces' takes capital letters", after_keyword(line, "pieces"),
                             "pieces A B", error);
    GC_TRY(settle(self, &self->pieces_line, letters != self->draft.pieces, "'pieces'",
                  gc_spell(self->draft.pieces, " ", earlier), error));
    self->draft.pieces = letters;
    return GRIDCERT_OK;
}

static gridcert_status take_tile(rule_file *self, const char *line, gridcert_error *error) {
    const int letter = letters_after(line, "tile");
    const char *rest = after_keyword(line, "tile");
    if (!letter || !is_just(rest, (char[]){*rest, '\0'}))
        return refuse_choice(self, "'tile' takes one capital letter, and its drawing follows", rest,
                             "tile D", error);
    if (letter & self->declared.pieces)
        return gc_reader_fail(self->reader, error, "%c is a piece, so it cannot be a tile",
                              gc_cell_of(letter));
    return gc_drawings_start_tile(&self->drawings, self->reader, gc_cell_of(letter), error);
}

static bool starts_like(const char *line, const char *keyword) {
    const size_t size = strcspn(line, WRAPPING);
    return isalpha((unsigned char)*line) && toupper((unsigned char)*line) != 'X' &&
           gc_spelling_distance(line, size, keyword, strlen(keyword)) <= NEAR_SPELLING;
}

/* Leaves the line without what wraps it, and returns its start. */
static const char *unwrap(gc_buffer *line) {
    while (line->size && strchr(WRAPPING, line->data[line->size - 1]))
        line->data[--line->size] = '\0';
    return line->data + strspn(line->data, WRAPPING);
}

/* A line that only resembles a statement or a goal goes to their readers too, for their advice. */
static gridcert_status take_line(rule_file *self, gridcert_error *error) {
    GC_TRY(gc_reader_line(self->reader, MAX_LINE, &self->line, error));
    const char *line = self->line.data + strspn(self->line.data, WRAPPING), *rest;
    const bool is_mark = *line == 'C' && self->drawings.letters & gc_content_of('C');
    if (is_mark || gc_drawings_would_take(&self->drawings, line))
        return gc_drawings_add(&self->drawings, self->reader, &self->line, error);
    if (after_keyword(line, "c") || gc_is_separator_hint(self->reader, self->line.data))
        return GRIDCERT_OK;
    if (letters_after(line, "pieces") >= 0) return take_pieces(self, line, error);
    if (letters_after(line, "tile") >= 0) return take_tile(self, line, error);
    if ((rest = after_keyword(line, "turn"))) return take_turn(self, rest, error);
    if ((rest = after_keyword(line, "grid"))) return take_lattice(self, rest, error);
    if (starts_like(line, "each") || strstr(line, " sees "))
        return take_statement(self, unwrap(&self->line), error);
    if (starts_like(line, "most") || starts_like(line, "fewest"))
        return take_goal(self, unwrap(&self->line), error);
    return gc_drawings_add(&self->drawings, self->reader, &self->line, error);
}

static gridcert_status check_hex_moves(rule_file *self, gridcert_error *error) {
    gridcert_error flaw;
    for (size_t k = 0; k < self->draft.statement_count; k++) {
        gc_reader_recall(self->reader, self->statement_lines[k]);
        if (gc_check_hex_move(&self->statements[k], &flaw))
            return gc_reader_fail(self->reader, error, "%s", flaw.message);
    }
    return GRIDCERT_OK;
}

static gridcert_status take_lines(rule_file *self, gridcert_rule **rule, gridcert_error *error) {
    gridcert_rule *draft = &self->draft;
    do GC_TRY(take_line(self, error));
    while (gc_reader_take(self->reader) != EOF);
    gridcert_error whose;
    gc_reader_describe(self->reader, &whose, "once turned, the rule has");
    draft->states_lattice = self->lattice_line;
    draft->states_goal = self->goal_line;
    draft->states_pieces = self->pieces_line;
    if (self->reader->failure ||
        !(self->drawings.lines.count || draft->statement_count || draft->states_pieces ||
          draft->states_lattice || draft->states_goal))
        return gc_reader_fail(
            self->reader, error,
            "there is no pattern, such as XXX, and no statement, such as: each X sees 0 X by king");
    if (draft->lattice == GRIDCERT_LATTICE_HEX) GC_TRY(check_hex_moves(self, error));
    GC_TRY(gc_drawings_read(&self->drawings, draft->lattice, self->reader, error));

    draft->patterns = self->drawings.patterns.items;
    draft->pattern_count = self->drawings.patterns.count;
    draft->tiles = self->drawings.tiles.items;
    draft->tile_count = self->drawings.tiles.count;
    draft->draws_tiles = draft->tile_count;
    draft->statements = self->statements;
    unsigned turns = 0;
    gc_turn_word(self->turn, draft->lattice, &turns);
    *rule = gc_rule_make(draft, turns);

    return gc_rule_check_size(rule, whose.message, error);
}

gridcert_status gc_rule_read_part(const gc_buffer *text, const char *name, gc_declared declared,
                                  const gc_budget *budget, gridcert_rule **rule,
                                  gridcert_error *error) {
    *rule = NULL;
    gc_reader reader;
    gc_reader_from_memory(&reader, text->data, text->size, name);
    reader.budget = budget;
    const int letters = declared.pieces | declared.tiles;
    rule_file self = {&reader, declared, .drawings.letters = letters ? letters : GC_HAS_X,
                      .draft.goal = GC_MOST_X};
    gridcert_status status = take_lines(&self, rule, error);
    gc_buffer_free(&self.line);
    gc_drawings_release(&self.drawings);
    return status;
}

static gridcert_status gather_line(gc_reader *reader, gc_buffer *line, gc_buffer *text,
                                   gc_declared *declared, gridcert_error *error) {
    if (reader->line > MAX_LINES)
        return gc_reader_fail(reader, error, "the file is past the limit of %d lines", MAX_LINES);
    if (text->size >> 20 >= MOST_MEBIBYTES)
        return gc_reader_fail(reader, error, "the rule is past the limit of %d MiB",
                              MOST_MEBIBYTES);
    GC_TRY(gc_reader_line(reader, MAX_LINE, line, error));
    const int pieces = letters_after(line->data, "pieces"),
              tile = letters_after(line->data, "tile");
    if (pieces > 0) declared->pieces |= pieces;
    if (tile > 0) declared->tiles |= tile;
    const bool is_comment = letters_after(line->data, "c") >= 0;
    gc_buffer_append(text, is_comment ? "c" : line->data, is_comment ? 1 : line->size);
    if (gc_reader_peek(reader) != EOF) gc_buffer_puts(text, "\n");
    return text->failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

gridcert_status gc_rule_gather(gc_reader *reader, gc_buffer *text, gc_declared *declared,
                               gridcert_error *error) {
    gc_buffer line = {0};
    gridcert_status status;
    do status = gather_line(reader, &line, text, declared, error);
    while (!status && gc_reader_take(reader) != EOF);
    gc_buffer_free(&line);
    return status ? status : gc_reader_finish(reader, "the rule", error);
}

gridcert_status gc_rule_read(gc_reader *reader, gridcert_rule **rule, gridcert_error *error) {
    *rule = NULL;
    gc_buffer text = {0};
    gc_declared declared = {0};
    gridcert_status status = gc_rule_gather(reader, &text, &declared, error);
    if (!status)
        status = gc_rule_read_part(&text, reader->name, declared, reader->budget, rule, error);
    gc_buffer_free(&text);
    return status;
}

gridcert_status gridcert_rule_parse(const char *text, size_t size, const char *name,
                                    gridcert_rule **rule, gridcert_error *error) {
    gc_reader reader;
    gc_reader_from_memory(&reader, text, size, name);
    return gc_rule_read(&reader, rule, error);
}
