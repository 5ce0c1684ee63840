/* Why work stops, the memory that it may have, and the store of what it has finished. */
#include "models/base/arena.h"
#include "models/base/cgroup.h"
#include "models/base/store.h"
#include "tests/support/scratch.h"

#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include <cmocka.h>

#include "tests/support/messages.h"

static void a_stop_tells_every_watcher_its_cause(void **state) {
    (void)state;
    fuse polls = {.polls_left = 1};
    gc_budget budget = gc_budget_start(
        &(gridcert_options){.memory_limit = 2, .cancelled = fuse_has_burnt, .context = &polls});
    gc_causes outer_causes, inner_causes;
    gc_budget outer = gc_budget_watch(&budget, &outer_causes);
    gc_budget inner = gc_budget_watch(&outer, &inner_causes);
    assert_int_equal(gc_budget_afford(&inner, 2 << 20, "all of it", NULL), GRIDCERT_OK);
    assert_false(gc_causes_include(&inner_causes, GC_CAUSE_MEMORY));

    inner.held = 1;
    assert_int_equal(gc_budget_bytes(&inner), (2 << 20) - 1);
    assert_int_equal(gc_budget_afford(&inner, 2 << 20, "all of it", NULL), GRIDCERT_UNDECIDED);
    assert_int_equal(gc_budget_afford(&inner, UINT64_MAX, "far more", NULL), GRIDCERT_UNDECIDED);
    outer.deadline = 0;
    assert_int_equal(gc_budget_poll(&outer, NULL), GRIDCERT_UNDECIDED);
    assert_int_equal(outer_causes.met, 1 << GC_CAUSE_MEMORY | 1 << GC_CAUSE_DEADLINE);
    assert_int_equal(gc_budget_poll(&inner, NULL), GRIDCERT_UNDECIDED);
    assert_int_equal(inner_causes.met, 1 << GC_CAUSE_MEMORY | 1 << GC_CAUSE_DEADLINE);
}

static void a_count_past_32_bits_meets_the_limit(void **state) {
    (void)state;
    gc_meter meter = {.budget = gc_budget_start(&(gridcert_options){.memory_limit = 1536})};
    gc_arena arena = gc_arena_start(&meter);
    const uint64_t count = (UINT64_C(1) << 32) + 1;
    int32_t *items;
    assert_false(GC_NEW(&arena, items, count));
    assert_false(GC_NEW_ZEROED(&arena, items, count));
    assert_true(GC_NEW(&arena, items, 1));
    assert_null(gc_arena_resize(&arena, items, count, sizeof *items));
    assert_false(GC_FIT(&arena, items, 0, count / sizeof *items));
    assert_int_equal(meter.halt, GC_CAUSE_MEMORY);
    assert_int_equal(meter.bytes, 0);
}

static void the_least_limit_of_a_group_and_those_above_it_holds(void **state) {
    (void)state;
    assert_true(gc_cgroup_limit(GC_MEMORY_BYTES, "missing", "mount") == UINT64_MAX);
    write_scratch_file("second", "0::/job/step\n");
    write_scratch_file("mount/job/step/memory.max", "max\n");
    assert_true(gc_cgroup_limit(GC_MEMORY_BYTES, "second", "mount") == UINT64_MAX);
    write_scratch_file("mount/job/memory.max", "3000000\n");
    assert_int_equal(gc_cgroup_limit(GC_MEMORY_BYTES, "second", "mount"), 3000000);

    /* A container sees its own group at the root, under the host's name for it. */
    write_scratch_file("first", "5:cpu:/job\n4:memory:/docker/abc\n0::/\n");
    write_scratch_file("mount/memory/memory.limit_in_bytes", "5000000\n");
    assert_int_equal(gc_cgroup_limit(GC_MEMORY_BYTES, "first", "mount"), 5000000);

    write_scratch_file("mount/job/step/memory.high", "2000000\n");
    assert_int_equal(gc_cgroup_limit(GC_MEMORY_BYTES, "second", "mount"), 2000000);
    write_scratch_file("joined", "3:cpuset:/job\n2:cpu,memory:/job\n");
    write_scratch_file("mount/cpu,memory/job/memory.limit_in_bytes", "4000000\n");
    assert_int_equal(gc_cgroup_limit(GC_MEMORY_BYTES, "joined", "mount"), 4000000);

    write_scratch_file("mount/job/step/cpu.max", "max 100000\n");
    write_scratch_file("mount/cpu,memory/cpu.cfs_quota_us", "-1\n");
    assert_true(gc_cgroup_limit(GC_CORES, "second", "mount") == UINT64_MAX);
    assert_true(gc_cgroup_limit(GC_CORES, "joined", "mount") == UINT64_MAX);
    write_scratch_file("mount/job/cpu.max", "250000 100000\n");
    assert_int_equal(gc_cgroup_limit(GC_CORES, "second", "mount"), 3);
    write_scratch_file("mount/cpu,memory/job/cpu.cfs_quota_us", "100000\n");
    write_scratch_file("mount/cpu,memory/job/cpu.cfs_period_us", "50000\n");
    assert_int_equal(gc_cgroup_limit(GC_CORES, "joined", "mount"), 2);
}

static void put(const gc_store *store, const char *key, const char *text) {
    gc_buffer piece = {0};
    gc_buffer_puts(&piece, text);
    assert_int_equal(gc_store_put(store, key, &piece, NULL), GRIDCERT_OK);
    gc_buffer_free(&piece);
}

static void expect_piece(const gc_store *store, const char *key, const char *text) {
    const gc_budget budget = gc_budget_start(NULL);
    gc_buffer piece = {0};
    assert_int_equal(gc_store_get(store, key, &budget, &piece, NULL), GRIDCERT_OK);
    assert_true(!piece.data == !text);
    if (text) assert_string_equal(piece.data, text);
    gc_buffer_free(&piece);
}

static void a_store_gives_back_only_whole_pieces_of_its_subject(void **state) {
    (void)state;
    gc_store *first, *second, *other;
    gridcert_error error;
    assert_int_equal(gc_store_open("a", "this\n", &first, NULL), GRIDCERT_OK);
    assert_int_equal(gc_store_open("a", "that\n", &other, &error), GRIDCERT_BAD_INPUT);
    assert_contains(error.message, "holds other work");
    assert_int_equal(gc_store_open("b", "this\n", &second, NULL), GRIDCERT_OK);
    assert_int_equal(gc_store_open("c", "that\n", &other, NULL), GRIDCERT_OK);
    put(first, "../any key", "one");
    put(second, "empty", "");
    put(other, "foreign", "three");
    expect_piece(first, "empty", NULL);
    assert_int_equal(gc_store_include(first, "b", NULL), GRIDCERT_OK);
    assert_int_equal(gc_store_include(first, "c", NULL), GRIDCERT_OK);
    expect_piece(first, "../any key", "one");
    expect_piece(first, "empty", "");
    expect_piece(first, "foreign", NULL);

    glob_t files;
    assert_int_equal(glob("a/*.piece", 0, NULL, &files), 0);
    for (off_t size = 67; size >= 0; size--) {
        assert_int_equal(truncate(files.gl_pathv[0], size), 0);
        expect_piece(first, "../any key", NULL);
    }
    globfree(&files);
    gc_store_free(first);
    gc_store_free(second);
    gc_store_free(other);

    write_scratch_file("d/gridcert-work.txt", "my notes\n");
    assert_int_equal(gc_store_open("d", "this\n", &first, &error), GRIDCERT_BAD_INPUT);
    assert_contains(error.message, "d/gridcert-work.txt, line 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stop_tells_every_watcher_its_cause),
        cmocka_unit_test(a_count_past_32_bits_meets_the_limit),
        cmocka_unit_test(the_least_limit_of_a_group_and_those_above_it_holds),
        cmocka_unit_test(a_store_gives_back_only_whole_pieces_of_its_subject)};
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
