/* A setter's file, through everything that an audit or a replay does with it. The first byte picks
 * what it is. A valid input must be solved alike by the library and the packaged solution, and
 * stay valid as it shrinks. */
#include "src/contest/problems/coverage.h"
#include "src/contest/problems/text.h"
#include "tests/support/boards.h"

#include <stdlib.h>

enum { LONGEST_KNIGHT_NUMBER = 3, SHRINK_TRIES = 12, GENERAL_SIDE = 4 };
enum { MAXX_INPUT, KNIGHT_INPUT, BOARD_OUTPUT, GENERAL_OUTPUT, SUBJECTS };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct watcher {
    const gc_judge *judge;
    bool valid;
    gc_random random;
    int tries;
} watcher;

static bool fails_at_random(gc_shrinker *shrinker, gc_buffer *input) {
    watcher *w = shrinker->context;
    if (w->valid && gc_judge_validate(w->judge, input, "", NULL)) abort();
    gc_buffer_free(input);
    shrinker->stopped = ++w->tries == SHRINK_TRIES;
    return gc_random_below(&w->random, 3) == 0;
}

/* Giant boards are fuzz_knight's concern, and would only be slow here. */
static bool has_long_number(const gc_buffer *input) {
    for (size_t i = 0, digits = 0; i < input->size; i++) {
        if (input->data[i])
            digits = input->data[i] >= '0' && input->data[i] <= '9' ? digits + 1 : 0;
        if (digits > LONGEST_KNIGHT_NUMBER) return true;
    }
    return false;
}

static void use(gc_judge *judge, const gc_test *test, bool valid) {
    gridcert_coverage coverage;
    bool solved;
    gc_coverage_start(judge, &coverage);
    if (gc_coverage_add(judge, test, &coverage, &solved, NULL) || (valid && !solved)) abort();
    gc_buffer picture = {0};
    if (judge->problem->picture(judge, test, &test->input, &picture, NULL)) abort();
    gc_buffer_free(&picture);
    watcher w = {.judge = judge, .valid = valid, .random = {gc_hash_bytes(0, &test->input)}};
    judge->problem->shrink(judge, &test->input,
                           &(gc_shrinker){.fails = fails_at_random, .context = &w});
}

static void read_as_input(gc_judge *judge, gc_test *test) {
    bool valid = gc_judge_validate(judge, &test->input, "", NULL) == GRIDCERT_OK;
    if (!valid && !judge->rule && has_long_number(&test->input)) return;
    bool answered = gc_judge_answer(judge, test, "", NULL) == GRIDCERT_OK;
    if (valid && !answered) abort();
    if (answered) use(judge, test, valid);
}

static void read_as_board(gc_judge *judge, const gc_buffer *output) {
    gc_test test = {0};
    gc_buffer picture = {0};
    gc_buffer_puts(&test.input, "4 3\n");
    if (gc_judge_answer(judge, &test, "", NULL)) abort();
    gridcert_status status = judge->problem->mark(judge, &test, output, NULL);
    if (status && status != GRIDCERT_WRONG) abort();
    if (judge->problem->picture(judge, &test, output, &picture, NULL)) abort();
    gc_buffer_free(&picture);
    gc_test_free(&test);
}

static bool is_output(int subject) {
    return subject == BOARD_OUTPUT || subject == GENERAL_OUTPUT;
}

static gc_judge *judge_for(int subject) {
    static gc_judge judges[SUBJECTS];
    gc_judge *judge = &judges[subject];
    if (judge->problem) return judge;
    gridcert_contest contest = {subject == KNIGHT_INPUT ? GRIDCERT_PROBLEM_KNIGHT
                                                        : GRIDCERT_PROBLEM_MAXX,
                                .wants_board = is_output(subject)};
    if (subject == GENERAL_OUTPUT) {
        contest.rule = rule_of("most X - 2 empty\neach outside sees ..1 X by king\n"
                               "each X sees ..1/2 X by rook\n\nX_X\n");
        contest.max_side = GENERAL_SIDE;
    }
    if (gc_judge_begin(judge, &contest, NULL, GC_READY_TO_SOLVE, NULL)) abort();
    return judge;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size) return 0;
    int subject = data[0] % SUBJECTS;
    gc_test test = {0};
    gc_buffer_append(&test.input, data + 1, size - 1);
    if (is_output(subject))
        read_as_board(judge_for(subject), &test.input);
    else
        read_as_input(judge_for(subject), &test);
    gc_compare_words(&test.answer, &test.input, NULL, NULL);
    free(gc_excerpt_start(&test.input, 0));
    free(gc_excerpt_end(&test.input, 0));
    gc_test_free(&test);
    return 0;
}
