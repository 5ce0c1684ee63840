/* The limits and layout of a Max-X input. */
static bool is_valid(struct scanner *s, long long least_side, long long max_side) {
    long long length, height;
    return number(s, "the length l", least_side, max_side, ' ', &length) &&
           number(s, "the height h", least_side, max_side, '\n', &height) && at_end(s);
}
