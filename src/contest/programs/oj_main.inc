/* Usage: judge INPUT OUTPUT ANSWER */
int main(int argc, char **argv) {
    const int codes[] = {[RIGHT] = 0, [WRONG] = 1, [UNMARKED] = 2};
    if (argc < 4) return codes[UNMARKED];
    return codes[mark_output(argv[1], argv[3], fopen(argv[2], "r"), stderr)];
}
