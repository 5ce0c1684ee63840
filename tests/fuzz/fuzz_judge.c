/* A setter's file, through everything that an audit or a replay does with it. The first byte picks
 * the problem. A valid input must be solved alike by the library and the packaged solution, and
 * stay valid as it shrinks. */
#include "src/judge/problems/problem.h"
#include "src/judge/problems/text.h"

#include <stdlib.h>

enum { LONGEST_KNIGHT_NUMBER = 3, SHRINK_TRIES = 12 };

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

static void use(const gc_judge *judge, const gc_test *test, bool valid) {
    gridcert_coverage coverage;
    bool solved;
    gc_coverage_start(judge, &coverage);
    if (gc_coverage_add(judge, test, &coverage, &solved, NULL) || (valid && !solved)) abort();
    gc_buffer picture = {0};
    if (judge->problem->picture(&test->input, 1, &picture, NULL)) abort();
    gc_buffer_free(&picture);
    watcher w = {.judge = judge, .valid = valid, .random = {gc_hash_bytes(0, &test->input)}};
    judge->problem->shrink(&test->input, &(gc_shrinker){.fails = fails_at_random, .context = &w});
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static gc_judge judges[2];
    if (!size) return 0;
    gridcert_problem problem = data[0] % 2 ? GRIDCERT_PROBLEM_KNIGHT : GRIDCERT_PROBLEM_MAXX;
    gc_judge *judge = &judges[problem];
    if (!judge->problem && gc_judge_start(judge, problem, 0, 0, NULL)) abort();
    gc_test test = {0};
    gc_buffer_append(&test.input, data + 1, size - 1);
    bool valid = gc_judge_validate(judge, &test.input, "", NULL) == GRIDCERT_OK;
    if (valid || problem == GRIDCERT_PROBLEM_MAXX || !has_long_number(&test.input)) {
        bool answered = gc_judge_answer(judge, &test, "", NULL) == GRIDCERT_OK;
        if (valid && !answered) abort();
        if (answered) use(judge, &test, valid);
    }
    gc_difference difference;
    gc_same_words(&test.answer, &test.input, &difference);
    free(gc_printable_excerpt(&test.input));
    gc_test_free(&test);
    return 0;
}
