#include "src/contest/package/sources.h"

#include <inttypes.h>
#include <string.h>

extern const char gc_programs_kattis_main_inc[], gc_programs_knight_faults_inc[],
    gc_programs_knight_solution_inc[], gc_programs_knight_validator_inc[],
    gc_programs_maxx_accepted_inc[], gc_programs_maxx_faults_inc[], gc_programs_maxx_legal_inc[],
    gc_programs_maxx_marker_inc[], gc_programs_maxx_output_inc[], gc_programs_maxx_solution_inc[],
    gc_programs_maxx_table_h[], gc_programs_maxx_validator_inc[], gc_programs_oj_main_inc[],
    gc_programs_reading_inc[], gc_programs_scanner_inc[], gc_programs_validator_main_inc[];

enum { ITEMS_PER_LINE = 4, LETTERS_PER_LINE = 88 };

static void join(gc_buffer *source, const char *text) {
    gc_buffer_printf(source, "%s\n", text);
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

static void write_puzzle(const struct maxx_puzzle *puzzle, bool with_marks, gc_buffer *source) {
    if (with_marks) write_marks(puzzle, source);
    gc_buffer_puts(source, "static const struct maxx_puzzle puzzle = {\n");
    if (with_marks)
        gc_buffer_printf(source, "    .marks = marks, .mark_count = %d,\n", puzzle->mark_count);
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

static void write_table(const gc_lookup *lookup, bool with_marks, gc_buffer *source) {
    const struct maxx_table *table = &lookup->table;
    bool has_standing = table->standing != table->lying;
    gc_buffer_puts(source, "/* Generated from gridcert's proven answers. */\n");
    write_puzzle(&lookup->puzzle, with_marks, source);
    write_half("lying", &lookup->halves[0], source);
    if (has_standing) write_half("standing", &lookup->halves[1], source);
    gc_buffer_printf(source,
                     "static const struct maxx_table answers = {&puzzle, &lying, &%s, %d, %d};\n\n",
                     has_standing ? "standing" : "lying", table->least_side, table->max_side);
}

static void write_maxx_solution(const gc_lookup *lookup, bool is_wrong, gc_buffer *source) {
    join(source, gc_programs_maxx_table_h);
    join(source, gc_programs_maxx_solution_inc);
    if (is_wrong) join(source, gc_programs_maxx_legal_inc);
    join(source, is_wrong ? gc_programs_maxx_faults_inc : gc_programs_maxx_accepted_inc);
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
    write_sides(judge, source);
    join(source, gc_programs_reading_inc);
    join(source, gc_programs_maxx_table_h);
    write_puzzle(&judge->lookup.puzzle, true, source);
    join(source, gc_programs_maxx_legal_inc);
    join(source, gc_programs_maxx_output_inc);
    join(source, gc_programs_maxx_marker_inc);
    gc_buffer_puts(source, is_for_kattis ? gc_programs_kattis_main_inc : gc_programs_oj_main_inc);
}
