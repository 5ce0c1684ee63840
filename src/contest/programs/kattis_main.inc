/* Usage: validate INPUT ANSWER FEEDBACK_FOLDER < OUTPUT */
int main(int argc, char **argv) {
    const int codes[] = {[RIGHT] = 42, [WRONG] = 43, [UNMARKED] = 1};
    if (argc < 4) return codes[UNMARKED];
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/judgemessage.txt", argv[3]);
    return codes[mark_output(argv[1], argv[2], stdin, fopen(path, "w"))];
}
