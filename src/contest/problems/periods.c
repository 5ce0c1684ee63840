#include "src/contest/problems/periods.h"

#include "models/puzzle/stretch.h"

#include <limits.h>
#include <stdlib.h>

enum {
    MOST_WIDE_PERIOD = 48,
    WIDE_RANGE = GC_MOST_WIDE + 3 * MOST_WIDE_PERIOD,
    MOST_STRIP_ENTRIES = 320, /* The most that `from` and `period` add up to. */
    STRIP_RANGE = 4 * MOST_STRIP_ENTRIES
};

static gridcert_status misfit(gridcert_error *error) {
    return gc_fail(
        error, GRIDCERT_BAD_INPUT,
        "the theorem's periods are too long for tests: the limits are %d for wide boards, "
        "from a side of %d, and %d for strips",
        MOST_WIDE_PERIOD, GC_MOST_WIDE, MOST_STRIP_ENTRIES);
}

/* The table's values are the Xs of optimal boards. */
static gridcert_status value_of(gc_forecast forecast, int length, int height, int *value,
                                gridcert_error *error) {
    int64_t best = 0;
    GC_TRY(forecast.is_transposed
               ? gc_answers_value(forecast.answers, height, length, &best, error)
               : gc_answers_value(forecast.answers, length, height, &best, error));
    const int64_t xs = gc_answers_xs(forecast.answers, (int64_t)length * height, best);
    *value = (int)xs;
    if (xs <= INT_MAX) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "the goal's numbers are too large for a table of %d x %d cells", length, height);
}

gridcert_status gc_forecast_growth(gc_forecast forecast, int length, int height, int period,
                                   bool is_wide, struct maxx_growth *growth,
                                   gridcert_error *error) {
    int value, longer, higher, larger;
    GC_TRY(value_of(forecast, length, height, &value, error));
    GC_TRY(value_of(forecast, length + period, height, &longer, error));
    *growth = (struct maxx_growth){.value = value, .longer = longer - value};
    if (!is_wide) return GRIDCERT_OK;
    GC_TRY(value_of(forecast, length, height + period, &higher, error));
    GC_TRY(value_of(forecast, length + period, height + period, &larger, error));
    growth->higher = higher - value;
    growth->both = larger - longer - higher + value;
    return GRIDCERT_OK;
}

/* Values. */

typedef struct value_grid {
    int at[WIDE_RANGE][WIDE_RANGE]; /* By length and height, from 1. */
} value_grid;

static gridcert_status fill_grid(gc_forecast forecast, value_grid *grid, gridcert_error *error) {
    for (int length = 1; length < WIDE_RANGE; length++) {
        GC_TRY(gc_budget_poll(forecast.answers->budget, error));
        for (int height = 1; height < WIDE_RANGE; height++)
            GC_TRY(value_of(forecast, length, height, &grid->at[length][height], error));
    }
    return GRIDCERT_OK;
}

/* Whether the second period adds as much as the first, in both directions. */
static bool grows_evenly(const value_grid *grid, int l, int h, int period) {
    return grid->at[l + 2 * period][h] + grid->at[l][h] == 2 * grid->at[l + period][h] &&
           grid->at[l][h + 2 * period] + grid->at[l][h] == 2 * grid->at[l][h + period];
}

/* The least side from which all boards of the grid grow evenly. */
static int even_from(const value_grid *grid, int period) {
    int end = WIDE_RANGE - 2 * period;
    for (int shorter = end - 1; shorter >= 1; shorter--)
        for (int longer = shorter; longer < end; longer++)
            if (!grows_evenly(grid, longer, shorter, period) ||
                !grows_evenly(grid, shorter, longer, period))
                return shorter + 1;
    return 1;
}

static gridcert_status fit_wide(const value_grid *grid, gc_periods *periods,
                                gridcert_error *error) {
    for (periods->period = 1; periods->period <= MOST_WIDE_PERIOD; periods->period++) {
        periods->wide = even_from(grid, periods->period);
        if (periods->wide <= GC_MOST_WIDE) return GRIDCERT_OK;
    }
    return misfit(error);
}

static gridcert_status fit_strip(gc_forecast forecast, int height, struct maxx_strip *strip,
                                 gridcert_error *error) {
    GC_TRY(gc_budget_poll(forecast.answers->budget, error));
    int values[STRIP_RANGE + 1] = {0};
    for (int length = height; length <= STRIP_RANGE; length++)
        GC_TRY(value_of(forecast, length, height, &values[length], error));
    for (int period = 1; period < MOST_STRIP_ENTRIES; period++) {
        int from = STRIP_RANGE - period;
        int gain = values[STRIP_RANGE] - values[from];
        while (from > height && values[from - 1 + period] - values[from - 1] == gain) from--;
        *strip = (struct maxx_strip){.from = from, .period = period};
        if (from + period <= MOST_STRIP_ENTRIES) return GRIDCERT_OK;
    }
    return misfit(error);
}

gridcert_status gc_periods_of_values(gc_forecast forecast, gc_periods *periods,
                                     gridcert_error *error) {
    value_grid *grid = malloc(sizeof *grid);
    if (!grid) return gc_out_of_memory(error);
    gridcert_status status = fill_grid(forecast, grid, error);
    if (!status) status = fit_wide(grid, periods, error);
    free(grid);
    GC_TRY(status);
    for (int height = 1; height < periods->wide; height++)
        GC_TRY(fit_strip(forecast, height, &periods->strips[height], error));
    return GRIDCERT_OK;
}

/* Boards. */

gridcert_status gc_forecast_board(gc_forecast forecast, int length, int height,
                                  gridcert_placement **board, gridcert_error *error) {
    return gc_answers_window(forecast.answers, length, height, forecast.is_transposed,
                             (gridcert_window){.rows = height, .columns = length}, board, error);
}

/* A stretched board stays legal, and so is optimal if it gains as many Xs as the value does. */
gridcert_status gc_forecast_seams(gc_forecast forecast, int length, int height, int period,
                                  bool is_wide, struct maxx_drawing *seams, gridcert_error *error) {
    GC_TRY(gc_budget_poll(forecast.answers->budget, error));
    struct maxx_growth growth;
    GC_TRY(gc_forecast_growth(forecast, length, height, period, is_wide, &growth, error));
    gc_stretch stretch = {.columns.period = period, .rows.period = is_wide ? period : 0};
    GC_TRY(gc_forecast_board(forecast, length, height, &stretch.stored, error));
    /* Seams as thick as the span serve the rule and its transpose alike. */
    gridcert_rule widened = *forecast.answers->rule;
    widened.rows = widened.columns = gc_answers_span(forecast.answers);
    gc_gains wanted = {growth.value, growth.longer, growth.higher, growth.both};
    bool is_found = gc_stretch_find_seams(&stretch, &widened, wanted);
    free(stretch.stored);
    seams->column = (int)stretch.columns.at;
    seams->row = (int)stretch.rows.at;
    return is_found ? GRIDCERT_OK : GRIDCERT_WRONG;
}

/* Raises `periods->wide` until a whole period of boards has seams. GRIDCERT_WRONG if none does. */
static gridcert_status settle_wide(gc_forecast forecast, gc_periods *periods,
                                   gridcert_error *error) {
    int period = periods->period;
    for (int entry = 0; entry < period * period; entry++) {
        struct maxx_drawing seams;
        gridcert_status status =
            gc_forecast_seams(forecast, periods->wide + entry % period,
                              periods->wide + entry / period, period, true, &seams, error);
        if (!status) continue;
        if (status != GRIDCERT_WRONG || periods->wide == GC_MOST_WIDE) return status;
        periods->wide++;
        entry = -1;
    }
    return GRIDCERT_OK;
}

/* The same for `strip->from`. */
static gridcert_status settle_strip(gc_forecast forecast, int height, struct maxx_strip *strip,
                                    gridcert_error *error) {
    for (int length = strip->from; length < strip->from + strip->period; length++) {
        if (strip->from + strip->period > MOST_STRIP_ENTRIES) return GRIDCERT_WRONG;
        struct maxx_drawing seams;
        gridcert_status status =
            gc_forecast_seams(forecast, length, height, strip->period, false, &seams, error);
        if (status && status != GRIDCERT_WRONG) return status;
        if (status) strip->from = length + 1;
    }
    return GRIDCERT_OK;
}

static gridcert_status fit_wide_boards(gc_forecast forecast, const gc_periods *values,
                                       gc_periods *periods, gridcert_error *error) {
    for (int period = values->period; period <= MOST_WIDE_PERIOD; period += values->period) {
        *periods = (gc_periods){.wide = values->wide, .period = period};
        gridcert_status status = settle_wide(forecast, periods, error);
        if (status != GRIDCERT_WRONG) return status;
    }
    return misfit(error);
}

static gridcert_status fit_strip_boards(gc_forecast forecast, int height, struct maxx_strip values,
                                        struct maxx_strip *strip, gridcert_error *error) {
    for (int period = values.period; period < MOST_STRIP_ENTRIES; period += values.period) {
        *strip = (struct maxx_strip){.from = values.from, .period = period};
        gridcert_status status = settle_strip(forecast, height, strip, error);
        if (status != GRIDCERT_WRONG) return status;
    }
    return misfit(error);
}

gridcert_status gc_periods_of_boards(gc_forecast forecast, const gc_periods *values,
                                     gc_periods *periods, gridcert_error *error) {
    GC_TRY(fit_wide_boards(forecast, values, periods, error));
    for (int height = 1; height < periods->wide; height++) {
        struct maxx_strip wide = {.from = height, .period = values->period};
        struct maxx_strip strip = height < values->wide ? values->strips[height] : wide;
        GC_TRY(fit_strip_boards(forecast, height, strip, &periods->strips[height], error));
    }
    return GRIDCERT_OK;
}
