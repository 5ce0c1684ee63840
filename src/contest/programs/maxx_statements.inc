/* Whether a board keeps the rule's statements. */
#include <string.h>

/* A board of at most MAXX_GENERAL_SIDE each way, as it is looked over for one statement. */
struct survey {
    const struct maxx_puzzle *puzzle;
    long long l, h;
    const char *cells;
    int looks;
    int *last_seen; /* For each cell, by which look. Round a wrap a look may meet it twice. */
};

/* The cell at a place, counted row by row; or -1. */
static long long cell_at(const struct survey *s, long long row, long long column) {
    bool is_there =
        lands(&row, s->h, s->puzzle->wraps_height) && lands(&column, s->l, s->puzzle->wraps_length);
    return is_there ? row * s->l + column : -1;
}

static bool allows(const struct maxx_statement *statement, long long count, long long in_sight) {
    const struct maxx_amount *least = &statement->least, *most = &statement->most;
    bool is_enough =
        least->parts ? count * least->parts >= least->number * in_sight : count >= least->number;
    bool is_few = most->parts ? count * most->parts <= most->number * in_sight
                              : most->number < 0 || count <= most->number;
    return (is_enough && is_few) != statement->is_negated;
}

/* Whether the statement holds at the place of `at`, which gets the counts. */
static bool holds_at(struct survey *s, const struct maxx_statement *statement,
                     struct maxx_breach *at) {
    long long own = cell_at(s, at->row, at->column);
    if (!strchr(statement->subject, own < 0 ? '#' : s->cells[own])) return true;
    s->looks++;
    for (int k = 0; k < statement->step_count; k++)
        for (long long far = 1; far == 1 || statement->slides; far++) {
            long long cell = cell_at(s, at->row + far * statement->down[k],
                                     at->column + far * statement->right[k]);
            if (cell < 0 || cell == own) break;
            if (s->last_seen[cell] == s->looks) continue;
            s->last_seen[cell] = s->looks;
            at->in_sight++;
            at->count += strchr(statement->object, s->cells[cell]) != NULL;
        }
    return allows(statement, at->count, at->in_sight);
}

/* If not, `breach` is the first statement that is broken, at the first place in reading order. */
static bool keeps_statements(const struct maxx_puzzle *puzzle, long long l, long long h,
                             const char *cells, struct maxx_breach *breach) {
    int last_seen[MAXX_GENERAL_SIDE * MAXX_GENERAL_SIDE];
    memset(last_seen, 0, (size_t)(l * h) * sizeof *last_seen);
    struct survey s = {puzzle, l, h, cells, 0, last_seen};
    for (int k = 0; k < puzzle->statement_count; k++) {
        const struct maxx_statement *statement = &puzzle->statements[k];
        for (long long row = -statement->margin; row < h + statement->margin; row++)
            for (long long column = -statement->margin; column < l + statement->margin; column++) {
                /* Past a side that wraps there are no other places. */
                if (puzzle->wraps_height && (row < 0 || row >= h)) continue;
                if (puzzle->wraps_length && (column < 0 || column >= l)) continue;
                *breach = (struct maxx_breach){statement->text, row, column, 0, 0};
                if (!holds_at(&s, statement, breach)) return false;
            }
    }
    return true;
}
