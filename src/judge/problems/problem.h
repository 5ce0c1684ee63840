/* What packages, audits and the gate need to know of a problem. */
#ifndef GC_PROBLEM_H
#define GC_PROBLEM_H

#include "models/support/budget.h"
#include "models/support/random.h"
#include "src/judge/problems/suite.h"
#include "src/judge/programs/formula.h"
#include "src/judge/programs/programs.h"

typedef struct gc_problem gc_problem;

/** A problem as one call sets it. */
typedef struct gc_judge {
    const gc_problem *problem;
    int64_t max_side;
    uint64_t seed;
    struct formula formula; /**< For Max-X only. */
} gc_judge;

/** Tries smaller inputs. The last one that failed is the result. */
typedef struct gc_shrinker {
    /** Takes over `input`, and tells whether it fails as the first input did. */
    bool (*fails)(struct gc_shrinker *shrinker, gc_buffer *input);
    bool stopped; /**< Set by either side to give up. Nothing fails from then on. */
    void *context;
} gc_shrinker;

/* A failed allocation shows in the buffer or the suite that was being written. */
struct gc_problem {
    const char *name;
    int64_t least_side, most_side;
    const gc_solution *solution;
    gc_validator *validator;
    /** Adds the chosen inputs: samples first, then small ones before large. */
    void (*choose)(const gc_judge *judge, gc_suite *suite);
    void (*draw_at_random)(const gc_judge *judge, gc_random *random, gc_buffer *input);
    /** Appends the certified or cross-checked output, one line for each case. */
    gridcert_status (*answer)(const gc_buffer *input, const char *name, gc_buffer *output,
                              gridcert_error *error);
    /** Reads all of `input` before it tries another, which is valid if that is. */
    void (*shrink)(const gc_buffer *input, gc_shrinker *shrinker);
    /** Draws in text the board behind that line of the output. */
    gridcert_status (*picture)(const gc_buffer *input, size_t line, gc_buffer *text,
                               gridcert_error *error);
};

extern const gc_problem gc_maxx_problem, gc_knight_problem;

/** The most rows and columns that a picture shows. */
enum { GC_PICTURE_ROWS = 40, GC_PICTURE_COLUMNS = 100 };

/** A `max_side` of 0, or past the judge's limit, is that limit. */
gridcert_status gc_judge_start(gc_judge *judge, gridcert_problem problem, int64_t max_side,
                               uint64_t seed, gridcert_error *error);

/** Fills in the test's answer. `path` names the input in messages. */
gridcert_status gc_judge_answer(const gc_judge *judge, gc_test *test, const char *path,
                                gridcert_error *error);

/** The chosen tests with their answers. Free `suite` whatever the status. */
gridcert_status gc_judge_suite(const gc_judge *judge, gc_suite *suite, gridcert_error *error);

/** GRIDCERT_WRONG, naming `path`, unless the input keeps the judge's limits and layout. */
gridcert_status gc_judge_validate(const gc_judge *judge, const gc_buffer *input, const char *path,
                                  gridcert_error *error);

/** Lists the problem's faults, with none caught. */
void gc_coverage_start(const gc_judge *judge, gridcert_coverage *coverage);

/** Runs the faults not yet caught on a test. `solved` tells whether the faultless solution passed
 *  it; if not, as past the judge's limits, the test shows nothing and is not counted. */
gridcert_status gc_coverage_add(const gc_judge *judge, const gc_test *test,
                                gridcert_coverage *coverage, bool *solved, gridcert_error *error);

/** Finds the periods and first values of the library's theorem by asking it for values. */
gridcert_status gc_formula_discover(struct formula *formula, gridcert_error *error);

/** Appends the C definition of `table`, which the packaged solution reads. */
void gc_formula_write(const struct formula *formula, gc_buffer *source);

#endif
