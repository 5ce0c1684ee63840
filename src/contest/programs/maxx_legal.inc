/* Whether a board keeps the rule. */

/* Whether a row or column exists, once it has been wrapped. */
static bool lands(long long *place, long long side, bool wraps) {
    if (wraps) *place = (*place % side + side) % side;
    return *place >= 0 && *place < side;
}

/* Whether any pattern, laid at this cell, counts and has only Xs under its `X` and `*` marks. */
static bool is_full_at(const struct maxx_puzzle *puzzle, long long l, long long h,
                       const char *cells, long long cell) {
    bool is_full = true;
    for (int k = 0; k < puzzle->mark_count; k++) {
        const struct maxx_mark *mark = &puzzle->marks[k];
        long long row = cell / l + mark->down;
        long long column = cell % l + mark->right;
        if (!lands(&row, h, puzzle->wraps_height) || !lands(&column, l, puzzle->wraps_length))
            is_full &= mark->kind == '*';
#ifndef MAXX_PLAIN
        else if (mark->kind == '_')
            is_full &= cells[row * l + column] == '.';
#endif
        else if (mark->kind != '+')
            is_full &= cells[row * l + column] == 'X';
        if (!mark->ends_pattern) continue;
        if (is_full) return true;
        is_full = true;
    }
    return false;
}

/* The first cell, counted row by row, at which the board breaks the rule; or -1. */
static long long find_breach(const struct maxx_puzzle *puzzle, long long l, long long h,
                             const char *cells) {
    for (long long cell = 0; cell < l * h; cell++)
        if (is_full_at(puzzle, l, h, cells, cell)) return cell;
    return -1;
}
