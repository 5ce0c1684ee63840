/* The baseline for start-up: a C program that does nothing, built by a plain `cc -O2`. */
int main(void) {
    return 0;
}
