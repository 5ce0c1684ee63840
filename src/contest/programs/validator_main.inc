/* Reads an input on stdin. */
int main(void) {
    enum { VALID = 42, INVALID = 43 };
    char complaint[COMPLAINT_SIZE];
    if (is_valid(&(struct scanner){stdin, 1, complaint}, LEAST_SIDE, MAX_SIDE)) return VALID;
    fprintf(stderr, "%s\n", complaint);
    return INVALID;
}
