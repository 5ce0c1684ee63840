/* The formats that go row by row: LP and OPB. */
#include "models/encode/ilp.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TERMS_PER_LINE = 10 };

/* Lines are broken, since readers of LP files limit their length. */
static void break_line(int64_t place, FILE *stream) {
    if (place && place % TERMS_PER_LINE == 0) fputc('\n', stream);
}

static void write_lp_sum(const gc_program_row *row, FILE *stream) {
    for (int64_t k = 0; k < row->size && !ferror(stream); k++) {
        const gc_coefficient entry = row->entries[k];
        break_line(k, stream);
        fputs(entry.coefficient < 0 ? " -" : k ? " +" : "", stream);
        if (llabs(entry.coefficient) != 1) fprintf(stream, " %lld", llabs(entry.coefficient));
        fprintf(stream, " x%" PRId64, entry.variable);
    }
}

static void write_lp_row(void *stream, const gc_program_row *row) {
    static const char *const senses[] = {
        [GC_AT_MOST] = "<=", [GC_EXACTLY] = "=", [GC_AT_LEAST] = ">="};
    fprintf(stream, " " GC_ROW_NAME ":", row->name.stem, row->name.number);
    write_lp_sum(row, stream);
    fprintf(stream, " %s %" PRId64 "\n", senses[row->sense], row->right_side);
}

gridcert_status gc_program_write_lp(const gc_program *program) {
    FILE *stream = program->stream;
    gc_program_write_legend(program, '\\');
    fprintf(stream, "%s\n count:", program->board->rule->goal.is_fewest ? "Minimize" : "Maximize");
    write_lp_sum(&program->value, stream);
    fputs("\nSubject To\n", stream);
    GC_TRY(gc_program_visit(program, write_lp_row, stream));
    fputs("Binary\n", stream);
    for (int64_t k = 0; k < program->variables && !ferror(stream); k++) {
        break_line(k, stream);
        fprintf(stream, " x%" PRId64, k + 1);
    }
    fputc('\n', stream);
    return GRIDCERT_OK;
}

typedef struct opb_sizes {
    int64_t rows, equations;
    int64_t greatest; /* Of the sums of the absolute values in a row or in the objective. */
} opb_sizes;

static void note_sum(opb_sizes *sizes, const gc_program_row *row, int64_t right_side) {
    int64_t sum = llabs(right_side);
    for (int64_t k = 0; k < row->size; k++) sum += llabs(row->entries[k].coefficient);
    if (sum > sizes->greatest) sizes->greatest = sum;
}

static void measure_row(void *context, const gc_program_row *row) {
    opb_sizes *sizes = context;
    sizes->rows++;
    sizes->equations += row->sense == GC_EXACTLY;
    note_sum(sizes, row, row->right_side);
}

/* The first line that the pseudo-Boolean competition asks for. */
static gridcert_status write_opb_header(const gc_program *program) {
    opb_sizes sizes = {0};
    note_sum(&sizes, &program->value, 0);
    GC_TRY(gc_program_visit(program, measure_row, &sizes));
    int bits = 0;
    while (sizes.greatest >> bits) bits++;
    fprintf(program->stream,
            "* #variable= %" PRId64 " #constraint= %" PRId64 " #equal= %" PRId64 " intsize= %d\n",
            program->variables, sizes.rows, sizes.equations, bits);
    return GRIDCERT_OK;
}

static void write_opb_sum(const gc_program_row *row, int sign, FILE *stream) {
    for (int64_t k = 0; k < row->size && !ferror(stream); k++)
        fprintf(stream, "%+" PRId64 " x%" PRId64 " ", sign * row->entries[k].coefficient,
                row->entries[k].variable);
}

/* The format has no `<=`. */
static void write_opb_row(void *stream, const gc_program_row *row) {
    const int sign = row->sense == GC_AT_MOST ? -1 : 1;
    write_opb_sum(row, sign, stream);
    fprintf(stream, "%s %" PRId64 " ;\n",
            row->sense == GC_EXACTLY ? "=" : ">=", sign * row->right_side);
}

gridcert_status gc_program_write_opb(const gc_program *program) {
    GC_TRY(write_opb_header(program));
    gc_program_write_legend(program, '*');
    fputs("min: ", program->stream);
    write_opb_sum(&program->value, gc_program_cost_sign(program), program->stream);
    fputs(";\n", program->stream);
    return gc_program_visit(program, write_opb_row, program->stream);
}
