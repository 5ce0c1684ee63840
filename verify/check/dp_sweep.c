/* The sparse step: every way to add a whole row to a few states.
 *
 * Each band's bound is at least that of its best next line, so no part of a row can raise the
 * slack. A row, or part of one, that takes it below zero leads to no board worth refuting. */
#include "dp.h"

typedef struct {
    checker *self;
    const check_bands *bands;
    int64_t rows_left;
    check_state from;
    check_row_layer to;
} expansion;

void check_add_state(checker *self, check_row_layer *layer, check_state state) {
    check_spend(self, 20);
    if (layer->count == layer->capacity) {
        layer->capacity = 2 * layer->capacity + 1;
        layer->state = check_resize(self, layer->state, layer->capacity, sizeof state);
    }
    layer->state[layer->count++] = state;
}

/* By lines, and the most slack first among equal lines. */
static int compare_states(const check_state *one, const check_state *other) {
    if (one->older != other->older) return one->older < other->older ? -1 : 1;
    if (one->newer != other->newer) return one->newer < other->newer ? -1 : 1;
    return (one->slack < other->slack) - (one->slack > other->slack);
}

/* A merge sort, since qsort can neither be stopped nor have its memory counted. `spare` has room
 * for half of the states. */
static void sort_states(checker *self, check_state *state, size_t count, check_state *spare) {
    if (count < 2) return;
    const size_t half = count / 2;
    sort_states(self, state, half, spare);
    sort_states(self, state + half, count - half, spare);
    check_spend(self, 8 * count);
    for (size_t k = 0; k < half; k++) spare[k] = state[k];
    for (size_t left = 0, right = half, to = 0; left < half; to++) {
        bool takes_right = right < count && compare_states(&state[right], &spare[left]) < 0;
        state[to] = takes_right ? state[right++] : spare[left++];
    }
}

/* Sorts the layer, and of states with equal lines keeps the one with the most slack. */
static void merge_equal_states(checker *self, check_row_layer *layer) {
    check_state *state = layer->state;
    check_state *spare = check_alloc(self, layer->count / 2, sizeof *spare);
    sort_states(self, state, layer->count, spare);
    check_release(self, spare);
    size_t kept = 0;
    for (size_t k = 0; k < layer->count; k++) {
        bool repeats = kept > 0 && state[k].older == state[kept - 1].older &&
                       state[k].newer == state[kept - 1].newer;
        if (!repeats) state[kept++] = state[k];
    }
    layer->count = kept;
}

/* Chooses the cells of `row` that band number `place` adds to the `decided` ones. */
static void extend(expansion *job, int place, uint32_t row, uint32_t decided, int64_t slack) {
    if (place == job->bands->count) {
        bool has_run =
            row & row >> 1 & row >> 2; /* No band sees one that crosses a thin overlap. */
        if (!has_run)
            check_add_state(job->self, &job->to, (check_state){job->from.newer, row, slack});
        return;
    }
    const check_band *band = job->bands->band[place];
    const check_stage now = band->stage[job->rows_left], next = band->stage[job->rows_left - 1];
    const uint32_t all = (1U << band->depth) - 1;
    const uint32_t older = job->from.older >> band->first & all;
    const uint32_t newer = job->from.newer >> band->first & all;
    const int before = now.togo[check_pair(band, older, newer)] + now.rise;
    const uint32_t closed = decided | check_forbidden(job->from.older, job->from.newer);
    const uint32_t open = ~closed >> band->first & all;
    uint32_t chosen = 0;
    uint64_t tried = 0;
    do { /* every subset of `open` */
        uint32_t line = row >> band->first | chosen;
        if (band->index[line] >= 0) {
            int after = next.togo[check_pair(band, newer, line)];
            int64_t left = slack - before + band->gain[line] + after;
            if (left >= 0)
                extend(job, place + 1, row | line << band->first, decided | all << band->first,
                       left);
        }
        tried++;
        chosen = (chosen - open) & open;
    } while (chosen);
    check_spend(job->self, 30 + 3 * tried);
}

check_row_layer check_advance(checker *self, const check_bands *bands, check_row_layer layer,
                              int64_t from, int64_t to) {
    expansion job = {.self = self, .bands = bands};
    for (size_t k = 0; k < layer.count; k++) check_add_state(self, &job.to, layer.state[k]);
    for (job.rows_left = from; job.rows_left > to && job.to.count; job.rows_left--) {
        layer = job.to;
        job.to = (check_row_layer){0};
        for (size_t k = 0; k < layer.count; k++) {
            job.from = layer.state[k];
            extend(&job, 0, 0, 0, job.from.slack);
        }
        check_release(self, layer.state);
        merge_equal_states(self, &job.to);
    }
    return job.to;
}

bool check_same_layer(check_row_layer first, check_row_layer second) {
    bool same = first.count == second.count;
    for (size_t k = 0; same && k < first.count; k++)
        same = compare_states(&first.state[k], &second.state[k]) == 0;
    return same;
}
