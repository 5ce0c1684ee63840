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

enum { MOST_BYTES = 1 << 24, WORDS_PER_LINE = 8 };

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
    draft->pieces = check_read_pieces(self, draft->rule, skippers);
    skip_to(self, (const char *const[]){"end", NULL});
    return draft;
}

static void read_statement(checker *self) {
    check_expect(self, "gridcert");
    self->version = number_after(self, "certificate");
    check_expect(self, "claim");
    check_expect(self, "theorem");
    const check_draft *draft = check_peek(self, "widths") ? read_classic(self) : read_general(self);
    check_expect(self, "end");
    if (!check_at_end(self) || !draft->rule->run) check_reject(self, "it is no theorem of a run");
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

static bool write_theorem(FILE *out, int number, const char *text, size_t size) {
    char *formula = NULL, sha256[CHECK_HASH_SIZE];
    size_t formula_size = 0;
    check_request request = {.text = text, .size = size};
    request.comments = open_memstream(&formula, &formula_size);
    if (!request.comments) return false;
    check_report report;
    const check_verdict verdict = check_run(&request, &report, read_statement);
    const bool is_read = fclose(request.comments) == 0 && verdict == CHECK_VERIFIED;
    if (is_read) {
        check_sha256(text, size, sha256);
        write_statement(out, number, report.theorem);
        write_formula(out, number, formula);
        fprintf(out,
                "extern const char gc_theorem_text_%d[];\n"
                "static const gridcert_theorem theorem_%d = {%" PRId64 ", NULL,\n"
                "(const void *)statement_%d, gc_theorem_text_%d, %zu, formula_%d,\n"
                "\"%s\", \"%s\", NULL};\n\n",
                number, number, report.run, number, number, size, number, report.text, sha256);
    } else {
        fprintf(stderr, "%s\n", report.text);
    }
    check_report_release(&report);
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
