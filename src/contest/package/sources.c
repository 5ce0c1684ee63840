#include "src/contest/package/sources.h"

#include <inttypes.h>
#include <string.h>

extern const char gc_programs_kattis_main_inc[], gc_programs_knight_faults_inc[],
    gc_programs_knight_solution_inc[], gc_programs_knight_validator_inc[],
    gc_programs_maxx_accepted_inc[], gc_programs_maxx_faults_inc[],
    gc_programs_maxx_general_faults_inc[], gc_programs_maxx_legal_inc[],
    gc_programs_maxx_statements_inc[], gc_programs_maxx_marker_inc[], gc_programs_maxx_output_inc[],
    gc_programs_maxx_solution_inc[], gc_programs_maxx_table_h[], gc_programs_maxx_validator_inc[],
    gc_programs_oj_main_inc[], gc_programs_reading_inc[], gc_programs_scanner_inc[],
    gc_programs_validator_main_inc[];

enum { ITEMS_PER_LINE = 4, LETTERS_PER_LINE = 88 };

static void join(gc_buffer *source, const char *text) {
    gc_buffer_printf(source, "%s\n", text);
}

static bool is_line(const char *text, const char *line) {
    return strncmp(text, line, strlen(line)) == 0;
}

/* Joins just that branch of each `#ifndef MAXX_PLAIN` which the puzzle needs. None has another
 * conditional within it. */
static void join_for(const struct maxx_puzzle *puzzle, gc_buffer *source, const char *text) {
    enum { COMMON, GENERAL, PLAIN } part = COMMON;
    for (size_t size; *text; text += size) {
        size = strcspn(text, "\n");
        size += text[size] == '\n';
        if (is_line(text, "#ifndef MAXX_PLAIN\n"))
            part = GENERAL;
        else if (part == GENERAL && is_line(text, "#else\n"))
            part = PLAIN;
        else if (part != COMMON && is_line(text, "#endif\n"))
            part = COMMON;
        else if (part != (puzzle->is_general ? PLAIN : GENERAL))
            gc_buffer_append(source, text, size);
    }
    gc_buffer_puts(source, "\n");
}

/* Items never open with two braces, which a Kattis package would take for one of its constants. */
static void start_item(gc_buffer *source, size_t number) {
    gc_buffer_puts(source, number % ITEMS_PER_LINE ? " " : "\n    ");
}

static void write_marks(const struct maxx_puzzle *puzzle, gc_buffer *source) {
    gc_buffer_puts(source, "static const struct maxx_mark marks[] = {");
    for (int k = 0; k < puzzle->mark_count; k++) {
        const struct maxx_mark *mark = &puzzle->marks[k];
        start_item(source, (size_t)k);
        gc_buffer_printf(source, "{%d, %d, '%c', %d},", mark->down, mark->right, mark->kind,
                         mark->ends_pattern);
    }
    gc_buffer_puts(source, "\n};\n\n");
}

static void write_steps(const char *name, const int *steps, int count, gc_buffer *source) {
    gc_buffer_printf(source, "     .%s = {", name);
    for (int k = 0; k < count; k++) gc_buffer_printf(source, k ? ", %d" : "%d", steps[k]);
    gc_buffer_puts(source, "},\n");
}

static void write_statements(const struct maxx_puzzle *puzzle, gc_buffer *source) {
    gc_buffer_puts(source, "static const struct maxx_statement statements[] = {\n");
    for (int k = 0; k < puzzle->statement_count; k++) {
        const struct maxx_statement *s = &puzzle->statements[k];
        gc_buffer_printf(
            source,
            "    {.text = \"%s\",\n"
            "     .subject = \"%s\", .object = \"%s\", .least = {%d, %d}, .most = {%d, %d},\n",
            s->text, s->subject, s->object, s->least.number, s->least.parts, s->most.number,
            s->most.parts);
        write_steps("down", s->down, s->step_count, source);
        write_steps("right", s->right, s->step_count, source);
        gc_buffer_printf(source,
                         "     .step_count = %d, .slides = %d, .margin = %d, .is_negated = %d},\n",
                         s->step_count, s->slides, s->margin, s->is_negated);
    }
    gc_buffer_puts(source, "};\n\n");
}

/* `with_rule` is false for a program that does not ask whether a board is legal. */
static void write_puzzle(const struct maxx_puzzle *puzzle, bool with_rule, gc_buffer *source) {
    const bool with_marks = with_rule && puzzle->mark_count;
    const bool with_statements = with_rule && puzzle->statement_count;
    if (with_marks) write_marks(puzzle, source);
    if (with_statements) write_statements(puzzle, source);
    gc_buffer_puts(source, "static const struct maxx_puzzle puzzle = {\n");
    if (with_marks)
        gc_buffer_printf(source, "    .marks = marks, .mark_count = %d,\n", puzzle->mark_count);
    if (with_statements)
        gc_buffer_printf(source, "    .statements = statements, .statement_count = %d,\n",
                         puzzle->statement_count);
    if (puzzle->is_general)
        gc_buffer_printf(
            source, "    .is_general = 1, .per_x = %d, .per_empty = %d, .favours_blanks = %d,\n",
            puzzle->per_x, puzzle->per_empty, puzzle->favours_blanks);
    gc_buffer_printf(source,
                     "    .wraps_length = %d, .wraps_height = %d, .counts_blanks = %d, "
                     ".wants_board = %d,\n};\n\n",
                     puzzle->wraps_length, puzzle->wraps_height, puzzle->counts_blanks,
                     puzzle->wants_board);
}

static void write_strips(const char *half, const char *kind, const struct maxx_index *index,
                         gc_buffer *source) {
    gc_buffer_printf(source, "static const struct maxx_strip %s_%s_strips[] = {", half, kind);
    for (int height = 0; height < index->wide; height++) {
        const struct maxx_strip *strip = &index->strips[height];
        start_item(source, (size_t)height);
        gc_buffer_printf(source, "{%d, %d, %d},", strip->from, strip->period, strip->first);
    }
    gc_buffer_puts(source, "\n};\n\n");
}

static void write_growths(const char *name, const gc_lookup_half *half, gc_buffer *source) {
    write_strips(name, "growth", &half->half.growth_index, source);
    gc_buffer_printf(source, "static const struct maxx_growth %s_growths[] = {", name);
    for (size_t k = 0; k < half->growths.count; k++) {
        const struct maxx_growth *growth = &half->growths.items[k];
        start_item(source, k);
        gc_buffer_printf(source, "{%d, %d, %d, %d},", growth->value, growth->longer, growth->higher,
                         growth->both);
    }
    gc_buffer_puts(source, "\n};\n\n");
}

static void write_drawings(const char *name, const gc_lookup_half *half, gc_buffer *source) {
    write_strips(name, "drawing", &half->half.drawing_index, source);
    gc_buffer_printf(source, "static const struct maxx_drawing %s_drawings[] = {\n", name);
    for (size_t k = 0; k < half->drawings.count; k++) {
        const struct maxx_drawing *drawing = &half->drawings.items[k];
        gc_buffer_printf(source, "    {%d, %d,", drawing->column, drawing->row);
        if (!*drawing->cells) gc_buffer_puts(source, " \"\"");
        for (const char *rest = drawing->cells; *rest; rest += strnlen(rest, LETTERS_PER_LINE))
            gc_buffer_printf(source, "%s \"%.*s\"", rest == drawing->cells ? "" : "\n    ",
                             LETTERS_PER_LINE, rest);
        gc_buffer_puts(source, "},\n");
    }
    gc_buffer_puts(source, "};\n\n");
}

static void write_members(const char *half, const char *kind, const struct maxx_index *index,
                          gc_buffer *source) {
    gc_buffer_printf(source, "    .%s_index = {%d, %d, %d, %s_%s_strips},\n", kind, index->wide,
                     index->period, index->first, half, kind);
    gc_buffer_printf(source, "    .%ss = %s_%ss,\n", kind, half, kind);
}

static void write_half(const char *name, const gc_lookup_half *half, gc_buffer *source) {
    write_growths(name, half, source);
    if (half->drawings.count) write_drawings(name, half, source);
    gc_buffer_printf(source, "static const struct maxx_half %s = {\n", name);
    write_members(name, "growth", &half->half.growth_index, source);
    if (half->drawings.count) write_members(name, "drawing", &half->half.drawing_index, source);
    gc_buffer_puts(source, "};\n\n");
}

static void write_table(const gc_lookup *lookup, bool with_rule, gc_buffer *source) {
    const struct maxx_table *table = &lookup->table;
    bool has_standing = table->standing != table->lying;
    gc_buffer_puts(source, "/* Generated from gridcert's proven answers. */\n");
    write_puzzle(&lookup->puzzle, with_rule, source);
    write_half("lying", &lookup->halves[0], source);
    if (has_standing) write_half("standing", &lookup->halves[1], source);
    gc_buffer_printf(source,
                     "static const struct maxx_table answers = {&puzzle, &lying, &%s, %d, %d};\n\n",
                     has_standing ? "standing" : "lying", table->least_side, table->max_side);
}

static void join_legality(const struct maxx_puzzle *puzzle, gc_buffer *source) {
    join_for(puzzle, source, gc_programs_maxx_legal_inc);
    if (puzzle->is_general) join(source, gc_programs_maxx_statements_inc);
}

static void write_maxx_solution(const gc_lookup *lookup, bool is_wrong, gc_buffer *source) {
    const struct maxx_puzzle *puzzle = &lookup->puzzle;
    join_for(puzzle, source, gc_programs_maxx_table_h);
    join_for(puzzle, source, gc_programs_maxx_solution_inc);
    if (is_wrong) join_legality(puzzle, source);
    if (is_wrong && puzzle->is_general) join(source, gc_programs_maxx_general_faults_inc);
    join_for(puzzle, source,
             is_wrong ? gc_programs_maxx_faults_inc : gc_programs_maxx_accepted_inc);
    write_table(lookup, is_wrong, source);
}

void gc_source_of_solution(const gc_judge *judge, const gridcert_fault *fault, gc_buffer *source) {
    if (fault)
        gc_buffer_printf(source,
                         "/* Wrong on purpose: it %s.\n * Of the faults below, only HAS(%s) is "
                         "switched on. */\n\n",
                         fault->description, fault->name);
    join(source, gc_programs_reading_inc);
    if (judge->rule)
        write_maxx_solution(&judge->lookup, fault, source);
    else
        join(source, fault ? gc_programs_knight_faults_inc : gc_programs_knight_solution_inc);
    const char *table = judge->rule ? "&answers, " : "";
    gc_buffer_puts(source, "int main(void) {\n");
    if (fault)
        gc_buffer_printf(source, "    return solve_wrongly(%sFAULT_%s, stdin, stdout);\n}\n", table,
                         fault->name);
    else
        gc_buffer_printf(source, "    return solve(%sstdin, stdout);\n}\n", table);
}

static void write_sides(const gc_judge *judge, gc_buffer *source) {
    gc_buffer_printf(source, "#define LEAST_SIDE %" PRId64 "\n#define MAX_SIDE %" PRId64 "\n\n",
                     judge->least_side, judge->max_side);
}

void gc_source_of_input_validator(const gc_judge *judge, gc_buffer *source) {
    write_sides(judge, source);
    join(source, gc_programs_scanner_inc);
    join(source, judge->rule ? gc_programs_maxx_validator_inc : gc_programs_knight_validator_inc);
    gc_buffer_puts(source, gc_programs_validator_main_inc);
}

void gc_source_of_output_validator(const gc_judge *judge, bool is_for_kattis, gc_buffer *source) {
    const struct maxx_puzzle *puzzle = &judge->lookup.puzzle;
    write_sides(judge, source);
    join(source, gc_programs_reading_inc);
    join_for(puzzle, source, gc_programs_maxx_table_h);
    write_puzzle(puzzle, true, source);
    join_legality(puzzle, source);
    join_for(puzzle, source, gc_programs_maxx_output_inc);
    join_for(puzzle, source, gc_programs_maxx_marker_inc);
    gc_buffer_puts(source, is_for_kattis ? gc_programs_kattis_main_inc : gc_programs_oj_main_inc);
}
