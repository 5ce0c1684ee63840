#include "tests/support/models.h"

#include "models/puzzle/board.h"
#include "models/puzzle/model.h"

static bool is_solution(const gc_model *model, unsigned ones) {
    for (size_t n = 0, k = 0; n < model->rows.count; n++) {
        int64_t sum = 0;
        for (; k < model->rows.items[n].end; k++)
            if (ones >> model->summands.items[k].variable & 1)
                sum += model->summands.items[k].coefficient;
        if (sum < model->rows.items[n].least || sum > model->rows.items[n].most) return false;
    }
    return true;
}

oracle_answer solve_model(const gridcert_board *board) {
    const gc_model *model = board->model;
    const int64_t sign = model->is_maximised ? 1 : -1;
    oracle_answer best = {.value = ORACLE_NONE};
    for (unsigned ones = 0; ones < 1U << board->length; ones++) {
        if (!is_solution(model, ones)) continue;
        int64_t value = model->constant;
        for (int64_t k = 0; k < board->length; k++)
            value += ones >> k & 1 ? model->gains.items[k] : 0;
        if (!best.boards || sign * value > sign * best.value)
            best = (oracle_answer){.value = value};
        best.boards += value == best.value;
    }
    return best;
}
