/* Judging an output against the files of a test. Any optimal board passes. */
#include <stdlib.h>

enum mark { RIGHT, WRONG, UNMARKED };

static enum mark mark_board(struct marking *m, long long best) {
    if (!read_output(m)) return WRONG;
#ifndef MAXX_PLAIN
    if (m->stated == MAXX_NO_VALUE) return has_no_board(m, best) ? RIGHT : WRONG;
#endif
    long long breach = find_breach(&puzzle, m->l, m->h, m->cells);
#ifndef MAXX_PLAIN
    struct maxx_breach at;
    if (breach < 0 && !keeps_statements(&puzzle, m->l, m->h, m->cells, &at)) {
        reject_breach(m, at);
        return WRONG;
    }
#endif
    if (breach < 0) return has_best_value(m, best, puzzle.counts_blanks) ? RIGHT : WRONG;
    reject(m, "the board breaks the rule at row %lld, column %lld, counted from 0", breach / m->l,
           breach % m->l);
    return WRONG;
}

/* Says on `feedback` what is wrong. UNMARKED if a file cannot be read. */
static enum mark mark_output(const char *input_path, const char *answer_path, FILE *output,
                             FILE *feedback) {
    FILE *input = fopen(input_path, "r");
    FILE *answer = fopen(answer_path, "r");
    if (!input || !answer || !output || !feedback) return UNMARKED;
    struct marking m = {.in = output};
    m.l = read_number(input, MAX_SIDE);
    m.h = read_number(input, MAX_SIDE);
#ifndef MAXX_PLAIN
    m.puzzle = &puzzle;
    struct marking key = {.in = answer, .puzzle = &puzzle};
    if (m.l < 1 || m.h < 1 || !read_stated(&key)) return UNMARKED;
    long long best = key.stated;
#else
    long long best = read_number(answer, m.l * m.h);
    if (m.l < 1 || m.h < 1 || best < 0) return UNMARKED;
#endif
    m.cells = malloc((size_t)(m.l * m.h));
    if (!m.cells) return UNMARKED;
    enum mark mark = mark_board(&m, best);
    if (mark == WRONG) fprintf(feedback, "%s\n", m.verdict);
    free(m.cells);
    return mark;
}
