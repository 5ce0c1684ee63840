#include "src/judge/package/extract.h"

#include <inttypes.h>
#include <string.h>

extern const char gc_programs_formula_h[], gc_programs_reading_h[], gc_programs_scanner_h[],
    gc_programs_validator_main_inc[], gc_programs_maxx_solution_c[], gc_programs_maxx_validator_c[],
    gc_programs_knight_solution_c[], gc_programs_knight_validator_c[], gc_statements_maxx_md[],
    gc_statements_knight_md[];

static const struct {
    const char *line, *text;
} includes[] = {
    {"#include \"src/judge/programs/formula.h\"", gc_programs_formula_h},
    {"#include \"src/judge/programs/reading.h\"", gc_programs_reading_h},
    {"#include \"src/judge/programs/scanner.h\"", gc_programs_scanner_h},
    {"#include \"src/judge/programs/validator_main.inc\"", gc_programs_validator_main_inc},
};

static bool is_maxx(const gc_judge *judge) {
    return judge->problem == &gc_maxx_problem;
}

/* What follows `prefix` in `text`, or NULL if it does not start so. */
static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static const char *next_line(const char *line) {
    const char *end = strchrnul(line, '\n');
    return end + (*end != '\0');
}

static const char *next_statement(const char *text) {
    for (int depth = 0; *text; text++) {
        depth += (*text == '{') - (*text == '}');
        if (!depth && (*text == ';' || *text == '}') && text[1] == '\n') break;
    }
    return next_line(text);
}

static const char *included_text(const char *line) {
    for (size_t i = 0; i < sizeof includes / sizeof *includes; i++)
        if (after(line, includes[i].line)) return includes[i].text;
    return NULL;
}

static void extract(const gc_judge *judge, const char *text, const char *fault, gc_buffer *source) {
    bool library_only = false;
    for (const char *line = text, *end; *line; line = end) {
        end = next_line(line);
        bool is_mark = after(line, "#ifndef") || after(line, "#else") || after(line, "#endif");
        if (is_mark) library_only = after(line, "#ifndef PACKAGED");
        if (is_mark || library_only) continue;

        int indent = (int)strspn(line, " ");
        const char *name = after(line + indent, "if (HAS("), *included = included_text(line);
        const char *rest = name && fault ? after(name, fault) : NULL;
        if (rest && *rest == ')')
            gc_buffer_printf(source, "%*sif (FAULT%.*s", indent, "", (int)(end - rest - 1),
                             rest + 1);
        else if (name)
            end = next_statement(line);
        else if (included)
            extract(judge, included, fault, source);
        else if (after(line, "#include \"table\""))
            gc_formula_write(&judge->formula, source);
        else
            gc_buffer_append(source, line, (size_t)(end - line));
    }
}

void gc_extract_solution(const gc_judge *judge, const gridcert_fault *fault, gc_buffer *source) {
    if (fault)
        gc_buffer_printf(source, "/* Wrong on purpose: it %s. */\n#define FAULT 1\n\n",
                         fault->description);
    extract(judge, is_maxx(judge) ? gc_programs_maxx_solution_c : gc_programs_knight_solution_c,
            fault ? fault->name : NULL, source);
}

void gc_extract_validator(const gc_judge *judge, gc_buffer *source) {
    gc_buffer_printf(source, "#define MAX_SIDE %" PRId64 "\n\n", judge->max_side);
    extract(judge, is_maxx(judge) ? gc_programs_maxx_validator_c : gc_programs_knight_validator_c,
            NULL, source);
}

static const char *statement(const gc_judge *judge) {
    return is_maxx(judge) ? gc_statements_maxx_md : gc_statements_knight_md;
}

/* Statements use only headings, `code` and $mathematics$, which LaTeX takes as it is. */
void gc_extract_statement(const gc_judge *judge, bool latex, gc_buffer *text) {
    const char *source = statement(judge);
    bool in_code = false, in_heading = false;
    for (const char *at = source, *rest; *at; at = rest) {
        if ((rest = after(at, "@MAX_SIDE@"))) {
            gc_buffer_printf(text, "%" PRId64, judge->max_side);
        } else if (latex && ((rest = after(at, "## ")) || (rest = after(at, "# ")))) {
            gc_buffer_puts(text, at == source ? "\\problemname{" : "\\section*{");
            in_heading = true;
        } else if (latex && (rest = after(at, "`"))) {
            gc_buffer_puts(text, in_code ? "}" : "\\texttt{");
            in_code = !in_code;
        } else if (in_heading && (rest = after(at, "\n"))) {
            gc_buffer_puts(text, "}\n");
            in_heading = false;
        } else {
            gc_buffer_append(text, at, 1);
            rest = at + 1;
        }
    }
}

void gc_extract_title(const gc_judge *judge, gc_buffer *text) {
    const char *title = statement(judge) + strlen("# ");
    gc_buffer_append(text, title, strcspn(title, "\n"));
}
