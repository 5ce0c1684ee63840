/* The known faults that only a general rule can have, and the searches by which solutions go wrong
 * under one. Such a rule may have no legal board, and a legal board may not stay so with fewer Xs.
 */
#define GENERAL_FAULTS(FAULT)                                                                      \
    FAULT(wrong_goal, GENERAL_XS, "seeks the worst value of a small board, and not the best")      \
    FAULT(zero_for_none, GENERAL, "prints 0 where no board is legal")                              \
    FAULT(none_too_soon, GENERAL_XS, "prints none where a board with no X is illegal")             \
    FAULT(last_statement, STATEMENT, "forgets the last statement on small boards")                 \
    FAULT(unweighted, WEIGHTS, "counts the Xs and not their points")                               \
    FAULT(one_over, SPARSE_BOARD, "prints a legal board with an X too many, and counts it truly")

enum { TRIED_CELLS = 12, CHANGED_CELLS = 36 };

static bool is_legal(const struct maxx_puzzle *puzzle, long long l, long long h,
                     const char *cells) {
    struct maxx_breach breach;
    return find_breach(puzzle, l, h, cells) < 0 && keeps_statements(puzzle, l, h, cells, &breach);
}

static long long count_xs(const char *cells, long long size) {
    long long xs = 0;
    for (long long cell = 0; cell < size; cell++) xs += cells[cell] == 'X';
    return xs;
}

/* The Xs of the best of all fillings of at most TRIED_CELLS cells. */
static long long try_all(const struct maxx_puzzle *puzzle, long long l, long long h) {
    long long best = MAXX_NO_BOARD;
    for (unsigned bits = 0; bits >> l * h == 0; bits++) {
        char cells[TRIED_CELLS] = "";
        for (long long cell = 0; cell < l * h; cell++) cells[cell] = bits >> cell & 1 ? 'X' : '.';
        long long xs = count_xs(cells, l * h);
        bool is_better = best == MAXX_NO_BOARD || (puzzle->favours_blanks ? xs < best : xs > best);
        if (is_better && is_legal(puzzle, l, h, cells)) best = xs;
    }
    return best;
}

/* The Xs of the worst filling of at most CHANGED_CELLS cells, once each in turn has been changed if
 * that left the board legal. */
static long long improve(const struct maxx_puzzle *puzzle, long long l, long long h) {
    const char worse = puzzle->favours_blanks ? 'X' : '.';
    const char better = puzzle->favours_blanks ? '.' : 'X';
    char cells[CHANGED_CELLS];
    memset(cells, worse, sizeof cells);
    for (long long cell = 0; cell < l * h; cell++) {
        cells[cell] = better;
        if (!is_legal(puzzle, l, h, cells)) cells[cell] = worse;
    }
    return is_legal(puzzle, l, h, cells) ? count_xs(cells, l * h) : MAXX_NO_BOARD;
}

static bool may_stay_blank(const struct maxx_puzzle *puzzle, long long l, long long h) {
    char cells[MAXX_GENERAL_SIDE * MAXX_GENERAL_SIDE];
    memset(cells, '.', (size_t)(l * h));
    return is_legal(puzzle, l, h, cells);
}

/* Changes the first cell of a small board that holds `from` and may legally hold `to`. */
static void change_legally(const struct maxx_puzzle *puzzle, struct answer *answer, char from,
                           char to) {
    long long size = answer->l * answer->h;
    for (long long cell = 0; size <= CHANGED_CELLS && cell < size; cell++) {
        if (answer->cells[cell] != from) continue;
        answer->cells[cell] = to;
        if (is_legal(puzzle, answer->l, answer->h, answer->cells)) break;
        answer->cells[cell] = from;
    }
    answer->value = maxx_value(puzzle, size, count_xs(answer->cells, size));
}
