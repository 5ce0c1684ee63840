/* The normal form of a model, and its witness. */
#include "model.h"

#include <inttypes.h>

static int64_t greatest_common_divisor(int64_t a, int64_t b) {
    return b ? greatest_common_divisor(b, a % b) : a;
}

/* The value is `base` with no X, and each X moves it towards the goal by its worth in units. */
check_model *check_adopt_model(checker *self, check_claim *claim, check_board board,
                               check_system system, const int64_t *gains, int64_t constant) {
    const size_t size = (size_t)system.site_count;
    int32_t *worths = check_alloc(self, size, sizeof *worths);
    bool *is_exchanged = check_alloc(self, size, sizeof *is_exchanged);
    int64_t unit = 0;
    check_spend(self, 32 * size);
    for (size_t k = 0; k < size; k++) unit = greatest_common_divisor(unit, llabs(gains[k]));
    claim->base = constant;
    claim->unit = claim->is_fewest ? -unit : unit;
    claim->total = 0;
    for (size_t k = 0; unit && k < size; k++) {
        worths[k] = (int32_t)(llabs(gains[k]) / unit);
        is_exchanged[k] = gains[k] * claim->unit < 0;
        if (is_exchanged[k]) claim->base += gains[k];
        claim->total += worths[k];
    }
    REQUIRE(self, claim->total <= CHECK_MAX_SUM, "the worths add up to more than %d",
            CHECK_MAX_SUM);
    for (int32_t at = 0; at < system.starts[system.constraint_count]; at++)
        if (is_exchanged[system.members[at]]) system.weights[at] = -system.weights[at];

    check_model *model = check_alloc(self, 1, sizeof *model);
    system.worths = worths;
    board.model = claim->model = model;
    *model = (check_model){board, system, is_exchanged, claim->total};
    return model;
}

int64_t check_model_witness(checker *self, const check_model *model) {
    const check_system *system = &model->system;
    check_expect(self, "witness");
    char *drawn = check_grid(self, model->board.length, model->board.height);
    int64_t worth = 0;
    for (int64_t k = 0; k < system->site_count; k++) {
        REQUIRE(self, (drawn[k] == '#') == (model->board.cells[k] == '#'),
                "the witness and the model differ on whether variable %" PRId64 " exists", k + 1);
        drawn[k] = (char)((drawn[k] == 'X') != model->is_exchanged[k]);
        worth += drawn[k] * check_worth(system, k);
    }
    for (int64_t n = 0; n < system->constraint_count; n++) {
        int32_t sum = 0;
        for (int32_t at = system->starts[n]; at < system->starts[n + 1]; at++)
            sum += check_counted(system->weights[at], drawn[system->members[at]]);
        check_spend(self, 4 * (uint64_t)(system->starts[n + 1] - system->starts[n]));
        REQUIRE(self, sum < system->barred[n].low || sum > system->barred[n].high,
                "the witness breaks constraint %" PRId64, n + 1);
    }
    check_release(self, drawn);
    return worth;
}
