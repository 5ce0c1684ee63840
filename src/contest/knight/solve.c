#include "src/contest/knight/solve.h"

#include "models/base/error.h"
#include "models/base/file.h"
#include "src/contest/knight/bfs.h"
#include "src/contest/knight/matrix.h"

#include <inttypes.h>

typedef struct solver {
    gridcert_knight_options options;
    gc_budget budget;
    const char *name;
    gridcert_knight_answered *answered;
    void *context;
} solver;

static solver start(const gridcert_knight_options *options) {
    solver s = {0};
    if (options) s.options = *options;
    s.budget = gc_budget_start(&s.options.limits);
    return s;
}

static gridcert_status solve(const solver *s, const gridcert_knight *knight,
                             gridcert_knight_counts *counts, gridcert_error *error) {
    gc_budget budget = s->budget;
    budget.held += gc_knight_bytes(knight);
    GC_TRY(gc_knight_bfs(knight, &budget, counts, error));
    if (s->options.skip_cross_check) return GRIDCERT_OK;
    gridcert_knight_counts second;
    GC_TRY(gc_knight_matrix(knight, &budget, &second, error));
    if (second.even == counts->even && second.odd == counts->odd) return GRIDCERT_OK;
    if (s->options.disagreement) gc_knight_write(knight, s->options.disagreement);
    return gc_fail(error, GRIDCERT_FAILED,
                   "the methods disagree: the search gives %" PRId64 " %" PRId64
                   " and the matrix %" PRId64 " %" PRId64,
                   counts->even, counts->odd, second.even, second.odd);
}

gridcert_status gridcert_knight_solve(const gridcert_knight *knight,
                                      const gridcert_knight_options *options,
                                      gridcert_knight_counts *counts, gridcert_error *error) {
    solver s = start(options);
    return solve(&s, knight, counts, error);
}

static gridcert_status answer(void *context, int64_t number, const gridcert_knight *knight,
                              gridcert_error *error) {
    const solver *s = context;
    gridcert_knight_counts counts;
    gridcert_status status = solve(s, knight, &counts, error);
    if (!status) return s->answered(s->context, number, knight, counts, error);
    if (error) gc_describe(error, "%s: case %" PRId64 ": %s", s->name, number, error->message);
    return status;
}

gridcert_status gc_knight_solve_all(gc_reader *reader, const gridcert_knight_options *options,
                                    gridcert_knight_answered *answered, void *context,
                                    gridcert_error *error) {
    solver s = start(options);
    s.name = reader->name;
    s.answered = answered;
    s.context = context;
    reader->budget = &s.budget;
    gridcert_status status = gc_knight_read(reader, answer, &s, error);
    reader->budget = NULL;
    return status;
}

gridcert_status gridcert_knight_solve_file(const char *path, const gridcert_knight_options *options,
                                           gridcert_knight_answered *answered, void *context,
                                           gridcert_error *error) {
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gc_reader reader;
    gc_reader_from_stream(&reader, stream, gc_input_name(path));
    gridcert_status status = gc_knight_solve_all(&reader, options, answered, context, error);
    gc_input_close(stream);
    return status;
}
