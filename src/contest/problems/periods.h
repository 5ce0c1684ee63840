/* How the values and the boards of a theorem repeat. The periods are the shortest that fit over a
 * range several times as long. They choose tests and shape tables; no test's answer rests on them.
 */
#ifndef GC_PERIODS_H
#define GC_PERIODS_H

#include "src/contest/problems/answers.h"
#include "src/contest/programs/maxx_table.h"

enum { GC_MOST_WIDE = 112 };

/** A maxx_index that holds its strips, and whose entries are not numbered yet. */
typedef struct gc_periods {
    int wide, period;
    struct maxx_strip strips[GC_MOST_WIDE];
} gc_periods;

/** The answers, or those of the transposed boards. */
typedef struct gc_forecast {
    gc_answers *answers;
    bool is_transposed;
} gc_forecast;

/** How the value of a board grows with `period` more columns and, if `is_wide`, rows. */
gridcert_status gc_forecast_growth(gc_forecast forecast, int length, int height, int period,
                                   bool is_wide, struct maxx_growth *growth, gridcert_error *error);

/** An optimal board, which the caller frees. */
gridcert_status gc_forecast_board(gc_forecast forecast, int length, int height,
                                  gridcert_placement **board, gridcert_error *error);

/** Finds where `period` columns of an optimal board, and if `is_wide` rows, may be repeated and
 *  leave it optimal. GRIDCERT_WRONG, with no message, if there is no such place. */
gridcert_status gc_forecast_seams(gc_forecast forecast, int length, int height, int period,
                                  bool is_wide, struct maxx_drawing *seams, gridcert_error *error);

/** The periods of the values. */
gridcert_status gc_periods_of_values(gc_forecast forecast, gc_periods *periods,
                                     gridcert_error *error);

/** Multiples of those, from sizes at which the boards have seams. */
gridcert_status gc_periods_of_boards(gc_forecast forecast, const gc_periods *values,
                                     gc_periods *periods, gridcert_error *error);

#endif
