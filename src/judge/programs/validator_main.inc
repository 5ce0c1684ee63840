int main(void) {
    char complaint[COMPLAINT_SIZE];
    if (is_valid(&(struct scanner){stdin, 1, complaint}, MAX_SIDE)) return VALID;
    fprintf(stderr, "%s\n", complaint);
    return INVALID;
}
