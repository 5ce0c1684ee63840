/* Reading an output of a value and a board, as words with any white space between them. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

enum { VERDICT_SIZE = 200, VALUE_DIGITS = 18 };

struct marking {
    FILE *in;
    long long l, h;
    char *cells; /* Room for the board. */
    long long stated;
    int line; /* Of the last word, or of the first if there is none yet. */
    char verdict[VERDICT_SIZE];
#ifndef MAXX_PLAIN
    const struct maxx_puzzle *puzzle;
#endif
};

/* Always returns false. */
__attribute__((format(printf, 2, 3))) static bool reject(struct marking *m, const char *format,
                                                         ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(m->verdict, sizeof m->verdict, format, arguments);
    va_end(arguments);
    return false;
}

static bool ends_word(int byte) {
    return byte == EOF || byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* Takes the first byte of the next word, or EOF. */
static int start_word(struct marking *m) {
    int line = m->line;
    int byte = getc(m->in);
    for (; byte != EOF && ends_word(byte); byte = getc(m->in)) line += byte == '\n';
    if (byte != EOF) m->line = line;
    return byte;
}

#ifndef MAXX_PLAIN
/* Takes what follows an `n`. */
static bool read_none(struct marking *m) {
    const char *rest = "one";
    int byte = getc(m->in);
    for (; *rest && byte == *rest; rest++) byte = getc(m->in);
    if (*rest || !ends_word(byte))
        return reject(m, "line %d: the value is neither a plain whole number nor 'none'", m->line);
    ungetc(byte, m->in);
    m->stated = MAXX_NO_VALUE;
    return true;
}

#endif
static bool read_stated(struct marking *m) {
    int byte = start_word(m);
    if (byte == EOF) return reject(m, "line %d: expected the value, found nothing", m->line);
#ifndef MAXX_PLAIN
    if (m->puzzle->is_general && byte == 'n') return read_none(m);
    bool is_negative = m->puzzle->is_general && byte == '-';
    if (is_negative) byte = getc(m->in);
    if (is_negative && (byte < '1' || byte > '9'))
        return reject(m, "line %d: the value is not a plain whole number", m->line);
#endif
    int most_digits = byte == '0' ? 1 : VALUE_DIGITS;
    m->stated = 0;
    for (int digits = 0; !ends_word(byte); byte = getc(m->in), digits++) {
        if (byte < '0' || byte > '9' || digits == most_digits)
            return reject(m, "line %d: the value is not a plain whole number", m->line);
        m->stated = m->stated * 10 + (byte - '0');
    }
#ifndef MAXX_PLAIN
    if (is_negative) m->stated = -m->stated;
#endif
    ungetc(byte, m->in);
    return true;
}

static bool read_row(struct marking *m, long long row) {
    int byte = start_word(m);
    if (byte == EOF)
        return reject(m, "line %d: expected row %lld of %lld, found nothing", m->line + 1, row + 1,
                      m->h);
    long long count = 0;
    for (; !ends_word(byte); byte = getc(m->in), count++) {
        if (byte != 'X' && byte != '.')
            return reject(m, "line %d: cell %lld is neither 'X' nor '.'", m->line, count + 1);
        if (count < m->l) m->cells[row * m->l + count] = (char)byte;
    }
    ungetc(byte, m->in);
    if (count == m->l) return true;
    return reject(m, "line %d: expected a row of length %lld, found %lld", m->line, m->l, count);
}

/* Returns whether the output is a value, a board of the right size, and nothing more. */
static bool read_output(struct marking *m) {
    m->line = 1;
    if (!read_stated(m)) return false;
#ifndef MAXX_PLAIN
    if (m->stated == MAXX_NO_VALUE)
        return start_word(m) == EOF || reject(m, "line %d: expected nothing after 'none'", m->line);
#endif
    for (long long row = 0; row < m->h; row++)
        if (!read_row(m, row)) return false;
    if (start_word(m) == EOF) return true;
    return reject(m, "line %d: expected nothing after row %lld", m->line, m->h);
}

#ifndef MAXX_PLAIN
/* Returns whether it is right to say `none`. */
static bool has_no_board(struct marking *m, long long best) {
    if (best == MAXX_NO_VALUE) return true;
    return reject(m, "line %d: expected the value %lld, found 'none'", m->line, best);
}

/* Always returns false. */
static bool reject_breach(struct marking *m, struct maxx_breach at) {
    return reject(m,
                  "the board breaks '%s' at row %lld, column %lld, counted from 0: the count is "
                  "%lld, of %lld in sight",
                  at.statement, at.row, at.column, at.count, at.in_sight);
}

#endif
/* Returns whether a legal board has the stated value, and that is the best. */
static bool has_best_value(struct marking *m, long long best, bool counts_blanks) {
    long long count = 0;
    for (long long cell = 0; cell < m->l * m->h; cell++)
        count += m->cells[cell] == (counts_blanks ? '.' : 'X');
    const char *counted = counts_blanks ? "empty cells" : "Xs";
#ifndef MAXX_PLAIN
    if (best == MAXX_NO_VALUE) return reject(m, "the board is legal, but the answer is 'none'");
    if (maxx_counts_points(m->puzzle)) {
        count = maxx_value(m->puzzle, m->l * m->h, count);
        counted = "points";
    }
#endif
    if (count != m->stated)
        return reject(m, "the value is %lld, but the board's %s number %lld", m->stated, counted,
                      count);
    if (count == best) return true;
    return reject(m, "the board is legal, but its %s number %lld and the best is %lld", counted,
                  count, best);
}
