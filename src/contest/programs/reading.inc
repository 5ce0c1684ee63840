/* Lenient reading for the solutions. */
#include <stdio.h>

/* The next number, or -1 if there is none or it is past `most`. */
static long long read_number(FILE *in, long long most) {
    int byte;
    do byte = getc(in);
    while (byte != EOF && byte <= ' ');
    long long value = byte >= '0' && byte <= '9' ? 0 : -1;
    for (; byte >= '0' && byte <= '9' && value <= most; byte = getc(in))
        value = value * 10 + (byte - '0');
    return value <= most ? value : -1;
}
