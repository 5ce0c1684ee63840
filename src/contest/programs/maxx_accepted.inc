/* Returns the exit code, or -1 if there is no memory. */
static int solve(const struct maxx_table *table, FILE *in, FILE *out) {
    struct answer answer;
    int code = find_answer(table, in, &answer);
    if (code) return code;
    print_answer(&answer, out);
    free(answer.cells);
    return 0;
}
