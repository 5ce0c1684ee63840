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

static bool read_stated(struct marking *m) {
    int byte = start_word(m);
    if (byte == EOF) return reject(m, "line %d: expected the value, found nothing", m->line);
    int most_digits = byte == '0' ? 1 : VALUE_DIGITS;
    m->stated = 0;
    for (int digits = 0; !ends_word(byte); byte = getc(m->in), digits++) {
        if (byte < '0' || byte > '9' || digits == most_digits)
            return reject(m, "line %d: the value is not a plain whole number", m->line);
        m->stated = m->stated * 10 + (byte - '0');
    }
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
    for (long long row = 0; row < m->h; row++)
        if (!read_row(m, row)) return false;
    if (start_word(m) == EOF) return true;
    return reject(m, "line %d: expected nothing after row %lld", m->line, m->h);
}

/* Returns whether a legal board has the stated value, and that is the best. */
static bool has_best_value(struct marking *m, long long best, bool counts_blanks) {
    long long count = 0;
    for (long long cell = 0; cell < m->l * m->h; cell++)
        count += m->cells[cell] == (counts_blanks ? '.' : 'X');
    const char *counted = counts_blanks ? "empty cells" : "Xs";
    if (count != m->stated)
        return reject(m, "the value is %lld, but the board's %s number %lld", m->stated, counted,
                      count);
    if (count == best) return true;
    return reject(m, "the board is legal, but its %s number %lld and the best is %lld", counted,
                  count, best);
}
