/* Writes gc_stored_theorems, at build time. Certificate number N is embedded as gc_theorem_text_N.
 *
 *     index OUTPUT CERTIFICATE...
 *
 * It is no part of gridcert-check, and nothing rests on it. The checker's own code reads each
 * statement and its boards. The proofs of the upper bounds take minutes, so they are passed over
 * here; the tests verify them. */
#include "../classic_ring.h"
#include "../command.h"
#include "../state.h"
#include "../theorem.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 25, WORDS_PER_LINE = 8 };

typedef struct stored_file {
    int number;
    size_t size;
    char sha256[CHECK_HASH_SIZE];
    check_report report;
    int64_t rule_lines;
} stored_file;

/* Passes over words until one of `words`, a list that ends with NULL, comes next. */
static void skip_to(checker *self, const char *const *words) {
    for (size_t size = 0;; check_word(self, &size))
        for (const char *const *word = words; *word; word++)
            if (check_peek(self, *word)) return;
}

static int64_t number_after(checker *self, const char *word) {
    check_expect(self, word);
    return check_number(self, 0, INT32_MAX);
}

static void read_classic_width(checker *self, check_draft *draft, int64_t width, int64_t from,
                               int64_t period, int64_t gain) {
    skip_to(self, (const char *const[]){"board", NULL});
    const check_width *cases = check_add_width(draft, width, false, from, period);
    for (int64_t length = width; length < from + period; length++)
        check_read_classic_case(self, draft, check_case_of(&draft->theorem, cases, length), gain);
}

static check_draft *read_classic(checker *self) {
    check_draft *draft = check_new_draft(self, check_run_rule(self, 3));
    int64_t width = draft->theorem.least = number_after(self, "widths");
    draft->theorem.most = check_number(self, 1, INT32_MAX);
    for (; check_peek(self, "strip"); width++) {
        number_after(self, "strip");
        const int64_t period = number_after(self, "period");
        const int64_t gain = number_after(self, "gain");
        read_classic_width(self, draft, width, number_after(self, "from"), period, gain);
    }
    check_expect(self, "ring");
    const int64_t from = draft->theorem.wide = number_after(self, "from");
    const int64_t period = draft->theorem.period = CHECK_RING_PERIOD;
    for (; width < from + period; width++)
        read_classic_width(self, draft, width, from, period, period * width / 2);
    return draft;
}

/* No proof that `gridcert theorem` nests in a piece has one of these words, or `end` unless last.
 */
static int64_t skip_proof(checker *self, const check_board *board) {
    (void)board;
    skip_to(self, (const char *const[]){"piece", "strip", "region", "cut", "bands", "window", "end",
                                        NULL});
    return 0;
}

static void skip_strip(checker *self, const check_rule *rule, const check_strip *strip) {
    (void)self, (void)rule, (void)strip;
}

static check_draft *read_general(checker *self) {
    check_draft *draft = check_read_cases(self);
    const check_provers skippers = {skip_proof, skip_proof, skip_strip};
    if (!draft->theorem.has_triangles)
        draft->pieces = check_read_pieces(self, draft->rule, skippers);
    return draft;
}

static void read_statement(checker *self) {
    check_expect(self, "gridcert");
    self->version = number_after(self, "certificate");
    check_expect(self, "claim");
    check_expect(self, "theorem");
    const check_draft *draft = check_peek(self, "widths") ? read_classic(self) : read_general(self);
    const check_theorem *theorem = check_finish_theorem(self, draft, self->report);
    self->report->theorem = check_keep(self, theorem, theorem->size);
}

static void write_statement(FILE *out, int number, const check_theorem *theorem) {
    fprintf(out, "static const uint64_t statement_%d[] = {", number);
    for (size_t k = 0; k < theorem->size / sizeof(uint64_t); k++) {
        uint64_t word = 0;
        memcpy(&word, check_theorem_at(theorem, k * sizeof word), sizeof word);
        fprintf(out, "%s0x%" PRIx64 ",", k % WORDS_PER_LINE ? "" : "\n", word);
    }
    fputs("};\n", out);
}

/* As characters, since C sets a limit to the length of a string in quotes. */
static void write_formula(FILE *out, int number, const char *formula) {
    fprintf(out, "static const char formula_%d[] = {\n", number);
    for (; *formula; formula++) fprintf(out, "%d,%s", *formula, *formula == '\n' ? "\n" : "");
    fputs("0};\n", out);
}

/* `name` and the number make its identifier. `members` ends its initializer. */
static void write_handle(FILE *out, const char *name, const stored_file *file, int64_t run,
                         const char *members) {
    const int number = file->number;
    const check_theorem *theorem = file->report.theorem;
    /* Each pattern has a mark or a line, and each statement a line. */
    const int64_t patterns = theorem->marks.count + file->rule_lines + 1;
    if (!run)
        fprintf(
            out,
            "static gc_pattern %s_patterns_%d[%" PRId64 "];\n"
            "static gc_statement %s_statements_%d[%" PRId64 "];\n"
            "static gc_rule_room %s_room_%d = {%s_patterns_%d, .statements = %s_statements_%d};\n",
            name, number, patterns, name, number, file->rule_lines + 1, name, number, name, number,
            name, number);
    fprintf(out, "static const gridcert_theorem %s_%d = {%" PRId64 ",\n", name, number, run);
    if (!run) fprintf(out, ".room = &%s_room_%d,\n", name, number);
    fprintf(out,
            ".statement = (const void *)statement_%d, .text = gc_theorem_text_%d, .size = %zu,\n"
            ".formula = formula_%d, .claim = \"%s\", .sha256 = \"%s\", %s};\n\n",
            number, number, file->size, number, file->report.text, file->sha256, members);
}

static void write_handles(FILE *out, stored_file *file) {
    const check_theorem *theorem = file->report.theorem;
    for (const char *at = file->report.rule; at && *at; at++) file->rule_lines += *at == '\n';
    char members[CHECK_TEXT_SIZE] = "";
    fprintf(out, "extern const char gc_theorem_text_%d[];\n", file->number);
    if (check_theorem_serves_patterns(theorem)) {
        write_handle(out, "of_patterns", file, theorem->run, ".is_of_patterns = true");
        (void)snprintf(members, sizeof members, ".of_patterns = &of_patterns_%d", file->number);
    }
    write_handle(out, "theorem", file, file->report.run, members);
}

static bool write_theorem(FILE *out, int number, const char *text, size_t size) {
    char *formula = NULL;
    size_t formula_size = 0;
    check_request request = {.text = text, .size = size};
    request.comments = open_memstream(&formula, &formula_size);
    if (!request.comments) return false;
    stored_file file = {number, .size = size};
    const check_verdict verdict = check_run(&request, &file.report, read_statement);
    const bool is_read = fclose(request.comments) == 0 && verdict == CHECK_VERIFIED;
    if (is_read) {
        check_sha256(text, size, file.sha256);
        write_statement(out, number, file.report.theorem);
        write_formula(out, number, formula);
        write_handles(out, &file);
    } else {
        fprintf(stderr, "%s\n", file.report.text);
    }
    check_report_release(&file.report);
    free(formula);
    return is_read;
}

static bool index_file(FILE *out, int number, const char *path) {
    static char text[MOST_BYTES];
    FILE *in = fopen(path, "rb");
    if (!in) return false;
    const size_t size = fread(text, 1, sizeof text, in);
    const bool is_whole = feof(in);
    fclose(in);
    /* Line ends that a checkout has changed would change the hash that certificates cite. */
    return is_whole && !memchr(text, '\r', size) && write_theorem(out, number, text, size);
}

int main(int argc, char **argv) {
    FILE *out = argc > 2 ? fopen(argv[1], "w") : NULL;
    if (!out) {
        fputs("usage: index OUTPUT CERTIFICATE...\n", stderr);
        return 2;
    }
    fputs("#include \"verify/engines/theorem/handle.h\"\n\n", out);
    int count = 0;
    while (count + 2 < argc && index_file(out, count, argv[count + 2])) count++;
    fputs("const gridcert_theorem *const gc_stored_theorems[] = {", out);
    for (int k = 0; k < count; k++) fprintf(out, "&theorem_%d, ", k);
    fputs("NULL};\n", out);
    if (fclose(out) == 0 && count + 2 == argc) return 0;
    fprintf(stderr, "cannot index %s; it must be as `gridcert theorem` wrote it\n",
            count + 2 < argc ? argv[count + 2] : "the theorems");
    remove(argv[1]);
    return 1;
}
