#include "models/base/reader.h"
#include "tests/support/messages.h"

#include <unistd.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define BYTES(literal) (literal), sizeof(literal) - 1

static void expect_number(gc_reader *reader, int64_t expected, int64_t line) {
    int64_t value = 0;
    assert_int_equal(gc_reader_number(reader, "it", -INT64_MAX, INT64_MAX, &value, NULL), 0);
    assert_int_equal(value, expected);
    assert_int_equal(reader->line, line);
}

static void reads_text_however_it_was_saved(void **state) {
    (void)state;
    static const struct {
        const char *text;
        size_t size;
    } forms[] = {{BYTES("4 5\n\n6\n")},
                 {BYTES("4 5\r\n\r\n6")},
                 {BYTES("4 5\r\r6\r")},
                 {BYTES("\xef\xbb\xbf +4\t05 \n \t\n\xef\xbb\xbf"
                        "0000000000000000000006\n\x1a")},
                 {BYTES("4\xc2\xa0"
                        "5\n\n\xe3\x80\x80"
                        "6\xe2\x80\xaf")},
                 {BYTES("\xff\xfe"
                        "4\0 \0"
                        "5\0\r\0\n\0\r\0\n\0"
                        "6\0")},
                 {BYTES("\xfe\xff\0"
                        "4\0\xa0\0"
                        "5\0\n\0\n\0"
                        "6")}};
    for (size_t k = 0; k < sizeof forms / sizeof *forms; k++) {
        gc_reader reader;
        gc_reader_from_memory(&reader, forms[k].text, forms[k].size, "f");
        expect_number(&reader, 4, 1);
        expect_number(&reader, 5, 1);
        expect_number(&reader, 6, 3);
        assert_int_equal(gc_reader_finish(&reader, "it", NULL), GRIDCERT_OK);
    }
}

static void anything_may_straddle_a_chunk(void **state) {
    (void)state;
    static const char tail[] = "123456\r\n\xc2\xa0-9223372036854775807\r\n\xef\xbb\xbf"
                               "7";
    static char text[GC_READER_CHUNK + sizeof tail];
    for (size_t pad = GC_READER_CHUNK - sizeof tail; pad <= GC_READER_CHUNK; pad++) {
        memset(text, ' ', pad);
        memcpy(text + pad, tail, sizeof tail);
        gc_reader reader;
        gc_reader_from_memory(&reader, text, strlen(text), "f");
        expect_number(&reader, 123456, 1);
        expect_number(&reader, -INT64_MAX, 2);
        expect_number(&reader, 7, 3);
    }
}

static void errors_name_file_line_and_value(void **state) {
    (void)state;
    static const struct {
        const char *text;
        size_t size;
        const char *message;
    } cases[] = {
        {BYTES("\n10 "), "f: line 2: it must be from 1 to 9, not 10"},
        {BYTES("-3"), "not -3"},
        {BYTES("18446744073709551621 "), "from 1 to 9, not 18446744073709551621"},
        {BYTES("4.0 "), "f: line 1: it must be a whole number, not '4.0'"},
        {BYTES("+ 4"), "not '+'"},
        {BYTES("  4\x1b"), "not '4\\x1b'"},
        {BYTES("caf\xc3\xa9"), "not 'caf\xc3\xa9'"},
        {BYTES("4\n\n\xa0"), "f: line 3: the byte \\xa0 is not UTF-8; save the file as UTF-8"},
        {BYTES("4\xe2\x80"), "f: line 1: the byte \\xe2 is not UTF-8"},
        {BYTES("\xff"), "the byte \\xff is not UTF-8"},
        {BYTES("4\0\n\0"), "UTF-16 needs its byte-order mark"},
        {BYTES("\xff\xfe\0\xdc"), "is not the UTF-16 text"},
        {BYTES("\xfe\xff\xd8\x3d\xde\x00"), "not '\xf0\x9f\x98\x80'"},
        {BYTES("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"), "aa...'"},
        {BYTES("\n\n"), "f: line 2: the input ends where it was expected"},
        {BYTES("4\n7 8"), "f: line 2: unexpected '7' after that"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        gc_reader reader;
        gridcert_error error;
        int64_t value;
        gc_reader_from_memory(&reader, cases[k].text, cases[k].size, "f");
        gridcert_status status = gc_reader_number(&reader, "it", 1, 9, &value, &error);
        if (!status) status = gc_reader_finish(&reader, "that", &error);
        assert_int_equal(status, GRIDCERT_BAD_INPUT);
        assert_contains(error.message, cases[k].message);
    }
}

static void lines_are_bounded(void **state) {
    (void)state;
    gc_reader reader;
    gc_buffer line = {0};
    gridcert_error error;
    gc_reader_from_memory(&reader, BYTES("abc\r\nabcd"), "f");
    assert_int_equal(gc_reader_line(&reader, 3, &line, &error), GRIDCERT_OK);
    assert_string_equal(line.data, "abc");
    assert_int_equal(gc_reader_take(&reader), '\n');
    assert_int_equal(gc_reader_line(&reader, 3, &line, &error), GRIDCERT_BAD_INPUT);
    assert_contains(error.message, "line 2: the line is longer than the limit of 3 bytes");
    gc_buffer_free(&line);
}

static void does_not_wait_for_more_of_a_pipe(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    FILE *stream = fdopen(ends[0], "r");
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, "pipe");
    alarm(60);
    for (int line = 1; line <= 3; line++) {
        assert_int_equal(write(ends[1], BYTES("8\r\n")), 3);
        expect_number(&reader, 8, line);
    }
    alarm(0);
    close(ends[1]);
    assert_false(gc_reader_skip_space(&reader));
    fclose(stream);
}

static void a_failed_read_is_not_the_end_of_the_text(void **state) {
    (void)state;
    FILE *stream = fopen("/dev/null", "w");
    gc_reader reader;
    gridcert_error error;
    gc_reader_from_stream(&reader, stream, "f");
    assert_int_equal(gc_reader_finish(&reader, "it", &error), GRIDCERT_FAILED);
    assert_contains(error.message, "cannot read f: ");
    fclose(stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_text_however_it_was_saved),
        cmocka_unit_test(anything_may_straddle_a_chunk),
        cmocka_unit_test(errors_name_file_line_and_value),
        cmocka_unit_test(lines_are_bounded),
        cmocka_unit_test(does_not_wait_for_more_of_a_pipe),
        cmocka_unit_test(a_failed_read_is_not_the_end_of_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
