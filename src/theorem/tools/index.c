/* Writes the definitions of src/theorem/table.h from the theorem's certificate, at build time.
 *
 *     index CERTIFICATE OUTPUT
 *
 * It proves nothing, and reads only the layout that `gridcert theorem` writes. */
#include <sha2.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LINE_SIZE = 1024, MAX_NUMBERS = 5, MAX_STRIPS = 64, RING_PERIOD = 8 };

typedef struct {
    long from, period, gain;
} period;

/* If `line` starts with `word`, takes the numbers that stand among its other words. */
static bool match(const char *line, const char *word, long numbers[MAX_NUMBERS]) {
    if (strncmp(line, word, strlen(word)) != 0) return false;
    for (int k = 0; k < MAX_NUMBERS; k++) {
        char *end = NULL;
        numbers[k] = strtol(line + strcspn(line, "0123456789"), &end, 10);
        line = end;
    }
    return true;
}

static bool write_index(FILE *in, FILE *out, const char *hash) {
    period periods[MAX_STRIPS + 1] = {{0}};
    long strips = 0, numbers[MAX_NUMBERS];
    bool in_case = false, ended = false;
    fputs("#include \"src/theorem/table.h\"\n\n"
          "const gc_case gc_theorem_cases[GC_TABLE_SIDES][GC_TABLE_SIDES] = {\n",
          out);
    for (char line[LINE_SIZE]; fgets(line, sizeof line, in);) {
        if (strchr(line, '\r')) return false;
        ended = strcmp(line, "end\n") == 0;
        if (match(line, "strip ", numbers)) {
            if (numbers[0] != ++strips || strips == MAX_STRIPS) return false;
            periods[strips] = (period){numbers[3], numbers[1], numbers[2]};
        } else if (match(line, "ring ", numbers)) {
            periods[strips + 1] = (period){numbers[0], RING_PERIOD, 0};
        } else if (match(line, "board ", numbers)) {
            fprintf(out, "%s[%ld][%ld] = {.text = %ld, .value = %ld", in_case ? "},\n" : "",
                    numbers[1], numbers[0], ftell(in), numbers[2]);
            in_case = true;
        } else if (match(line, "repeat-columns ", numbers)) {
            fprintf(out, ", .column = %ld", numbers[0]);
        } else if (match(line, "repeat-rows ", numbers)) {
            fprintf(out, ", .row = %ld", numbers[0]);
        }
    }
    fputs("}};\n\nconst gc_period gc_theorem_periods[GC_TABLE_SIDES] = {\n", out);
    for (long k = 0; k <= strips + 1; k++)
        fprintf(out, "{%ld, %ld, %ld},\n", periods[k].from, periods[k].period, periods[k].gain);
    fprintf(out, "};\n\nconst int gc_theorem_wide = %ld;\n", strips + 1);
    fprintf(out, "const char gc_theorem_hash[] = \"%s\";\n", hash);
    return ended && periods[strips + 1].period && !ferror(in);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: index CERTIFICATE OUTPUT\n", stderr);
        return 2;
    }
    char hash[SHA256_DIGEST_STRING_LENGTH];
    FILE *in = fopen(argv[1], "rb"), *out = fopen(argv[2], "w");
    bool written = in && out && SHA256File(argv[1], hash) && write_index(in, out, hash);
    if (in) fclose(in);
    if (out && fclose(out) != 0) written = false;
    if (written) return 0;
    fprintf(stderr, "cannot index %s into %s; it must be as `gridcert theorem` wrote it\n", argv[1],
            argv[2]);
    remove(argv[2]);
    return 1;
}
