/* The limits and layout of a knight input. */
enum { MOST_CASES = 50, MOST_SIDE = 100, MOST_LEG = 50 };

/* Complains of the two numbers that end the line just read. Always returns false. */
static bool refuse(const struct scanner *s, const char *why, long long first, long long second) {
    snprintf(s->complaint, COMPLAINT_SIZE, "line %d: %s: %lld %lld", s->line - 1, why, first,
             second);
    return false;
}

static bool is_valid_case(struct scanner *s, long long least_side, long long max_side) {
    long long rows, columns, m, n, water, row, column;
    if (!number(s, "the number of rows R", least_side, max_side, ' ', &rows) ||
        !number(s, "the number of columns C", least_side, max_side, ' ', &columns) ||
        !number(s, "the leg M", 0, MOST_LEG, ' ', &m) ||
        !number(s, "the leg N", 0, MOST_LEG, '\n', &n))
        return false;
    if (m + n == 0) return refuse(s, "both legs are zero", m, n);
    if (!number(s, "the number of water squares W", 0, rows * columns - 1, '\n', &water))
        return false;
    bool listed[MOST_SIDE][MOST_SIDE] = {0};
    for (; water > 0; water--) {
        if (!number(s, "the water's row", 0, rows - 1, ' ', &row) ||
            !number(s, "the water's column", 0, columns - 1, '\n', &column))
            return false;
        if (row + column == 0) return refuse(s, "the start is water", row, column);
        if (listed[row][column]) return refuse(s, "the water is listed twice", row, column);
        listed[row][column] = true;
    }
    return true;
}

static bool is_valid(struct scanner *s, long long least_side, long long max_side) {
    long long cases;
    if (!number(s, "the number of cases T", 1, MOST_CASES, '\n', &cases)) return false;
    for (; cases > 0; cases--)
        if (!is_valid_case(s, least_side, max_side < MOST_SIDE ? max_side : MOST_SIDE))
            return false;
    return at_end(s);
}
