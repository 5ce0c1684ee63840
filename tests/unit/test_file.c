#include "models/base/file.h"
#include "models/base/parallel.h"
#include "tests/support/messages.h"

#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <unistd.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static char folder[] = "/tmp/gridcert-file-XXXXXX";

static int enter_folder(void **unused) {
    (void)unused;
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static int remove_folder(void **unused) {
    (void)unused;
    return nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void expect_text(const char *path, const char *expected) {
    gc_buffer text = {0};
    assert_int_equal(gc_file_read(path, 100, NULL, &text, NULL), GRIDCERT_OK);
    assert_string_equal(text.data, expected);
    gc_buffer_free(&text);
}

static void the_old_file_stays_until_the_new_one_is_whole(void **state) {
    (void)state;
    assert_int_equal(gc_file_write("kept", "old", 3, NULL), GRIDCERT_OK);
    assert_int_equal(chmod("kept", 0640), 0);
    for (int keep = 0; keep <= 1; keep++) {
        gridcert_status outcome = keep ? GRIDCERT_OK : GRIDCERT_UNDECIDED;
        gc_output output;
        assert_int_equal(gc_output_open(&output, "kept", NULL), GRIDCERT_OK);
        fputs("new", output.stream);
        fflush(output.stream);
        expect_text("kept", "old");
        assert_int_equal(gc_output_close(&output, outcome, NULL), outcome);
        expect_text("kept", keep ? "new" : "old");
    }
    struct stat status;
    assert_int_equal(stat("kept", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    glob_t litter;
    assert_int_equal(glob(".gridcert-*", 0, NULL, &litter), GLOB_NOMATCH);
}

static void links_and_fifos_are_written_through(void **state) {
    (void)state;
    assert_int_equal(gc_make_folder("a/b//c/", NULL), GRIDCERT_OK);
    assert_int_equal(symlink("c/real", "a/b/link"), 0);
    assert_int_equal(gc_file_write("a/b/link", "one", 3, NULL), GRIDCERT_OK);
    assert_int_equal(gc_file_write("a/b/link", "two", 3, NULL), GRIDCERT_OK);
    expect_text("a/b/c/real", "two");

    assert_int_equal(mkfifo("fifo", 0600), 0);
    int end = open("fifo", O_RDONLY | O_NONBLOCK);
    assert_int_equal(gc_file_write("fifo", "ab", 2, NULL), GRIDCERT_OK);
    char bytes[4];
    assert_int_equal(read(end, bytes, sizeof bytes), 2);
    close(end);
}

static void write_and_read(void *context, size_t index, unsigned worker) {
    (void)worker;
    char bytes[20000];
    memset(bytes, 'a' + (int)(index % 26), sizeof bytes);
    gc_buffer text = {0};
    if (gc_file_write("shared", bytes, sizeof bytes, NULL) ||
        gc_file_read("shared", sizeof bytes, NULL, &text, NULL) || text.size != sizeof bytes ||
        text.data[0] != text.data[sizeof bytes - 1])
        atomic_fetch_add((atomic_int *)context, 1);
    gc_buffer_free(&text);
}

static void parallel_writers_leave_whole_files(void **state) {
    (void)state;
    atomic_int faults = 0;
    gc_parallel_for(4, 200, write_and_read, &faults);
    assert_int_equal(atomic_load(&faults), 0);
}

static void failures_name_the_path(void **state) {
    (void)state;
    gridcert_error error;
    gc_buffer text = {0};
    assert_int_equal(gc_file_write("no/such", "x", 1, &error), GRIDCERT_FAILED);
    assert_contains(error.message, "cannot write no/such: No such file");
    assert_int_equal(gc_file_write("/dev/full", "x", 1, &error), GRIDCERT_FAILED);
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_int_equal(gc_file_write("loop", "x", 1, &error), GRIDCERT_FAILED);
    assert_int_equal(gc_file_write("plain", "xyz", 3, &error), GRIDCERT_OK);
    assert_int_equal(gc_make_folder("plain", &error), GRIDCERT_FAILED);
    assert_int_equal(gc_file_read("absent", 9, NULL, &text, &error), GRIDCERT_BAD_INPUT);
    assert_int_equal(gc_file_read(".", 9, NULL, &text, &error), GRIDCERT_BAD_INPUT);
    assert_int_equal(gc_file_read("plain", 2, NULL, &text, &error), GRIDCERT_BAD_INPUT);
    assert_int_equal(gc_file_read("/dev/zero", 99999, NULL, &text, &error), GRIDCERT_BAD_INPUT);
    assert_contains(error.message, "/dev/zero is larger than the limit of 99999 bytes");
    gc_buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_old_file_stays_until_the_new_one_is_whole),
        cmocka_unit_test(links_and_fifos_are_written_through),
        cmocka_unit_test(parallel_writers_leave_whole_files),
        cmocka_unit_test(failures_name_the_path),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
