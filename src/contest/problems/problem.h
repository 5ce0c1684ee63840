/* What packages, audits and the gate need to know of a problem. */
#ifndef GC_PROBLEM_H
#define GC_PROBLEM_H

#include "models/base/budget.h"
#include "models/base/random.h"
#include "src/contest/problems/answers.h"
#include "src/contest/problems/lookup.h"
#include "src/contest/problems/suite.h"
#include "src/contest/programs/programs.h"

typedef struct gc_problem gc_problem;

/** One call for a contest. */
typedef struct gc_judge {
    const gc_problem *problem;
    gridcert_contest contest;
    const gridcert_rule *rule;       /**< NULL for the knight. */
    const gridcert_theorem *theorem; /**< The caller's, or NULL. */
    gc_budget budget;
    int64_t least_side, max_side; /**< Of the tests that the judge makes. */
    int64_t max_input_side;       /**< Of a valid input. */
    gridcert_reach reach;
    gc_answers answers; /**< For Max-X. */
    gc_lookup lookup;   /**< For Max-X. */
} gc_judge;

/** Tries smaller inputs. The last one that failed is the result. */
typedef struct gc_shrinker {
    /** Takes over `input`, and tells whether it fails as the first input did. */
    bool (*fails)(struct gc_shrinker *shrinker, gc_buffer *input);
    bool stopped; /**< Set by either side to give up. Nothing fails from then on. */
    void *context;
} gc_shrinker;

/** How much of a problem a call needs. Each includes those before it. */
typedef enum gc_readiness {
    GC_READY_TO_VALIDATE,
    GC_READY_TO_ANSWER,
    GC_READY_TO_SOLVE /**< To run the package's solutions. */
} gc_readiness;

/* A failed allocation shows in the buffer or the suite that was being written. */
struct gc_problem {
    const char *name;
    const gc_programs *programs;
    /** Sets the judge's sides, with gc_judge_limit, and its reach. */
    gridcert_status (*prepare)(gc_judge *judge, gc_readiness readiness, gridcert_error *error);
    /** Adds the chosen inputs: samples first, then small ones before large. */
    void (*choose)(const gc_judge *judge, gc_suite *suite);
    void (*draw_at_random)(const gc_judge *judge, gc_random *random, gc_buffer *input);
    /** Appends the certified or cross-checked output. `name` is for messages. */
    gridcert_status (*answer)(gc_judge *judge, const gc_buffer *input, const char *name,
                              gc_buffer *output, gridcert_error *error);
    /** GRIDCERT_WRONG, with the reason, unless `output` is right for a test that has its answer. */
    gridcert_status (*mark)(const gc_judge *judge, const gc_test *test, const gc_buffer *output,
                            gridcert_error *error);
    /** Reads all of `input` before it tries another, which is valid if that is. */
    void (*shrink)(const gc_judge *judge, const gc_buffer *input, gc_shrinker *shrinker);
    /** Draws in text the board that shows best why `output` is wrong. */
    gridcert_status (*picture)(gc_judge *judge, const gc_test *test, const gc_buffer *output,
                               gc_buffer *text, gridcert_error *error);
};

extern const gc_problem gc_maxx_problem, gc_knight_problem;

/** The most rows and columns that a picture shows. */
enum { GC_PICTURE_ROWS = 40, GC_PICTURE_COLUMNS = 100 };

/** Starts a call. `options` may be NULL. Follow it with gc_judge_end whatever the status. */
gridcert_status gc_judge_begin(gc_judge *judge, const gridcert_contest *contest,
                               const gridcert_options *options, gc_readiness readiness,
                               gridcert_error *error);

/** Frees what the call has worked out, and says how far it went. */
gridcert_reach gc_judge_end(gc_judge *judge);

/** Sets the sides from the problem's `least`, `usual` and `most`, and notes in the reach if the
 *  caller asked for more. */
gridcert_status gc_judge_limit(gc_judge *judge, int64_t least, int64_t usual, int64_t most,
                               gridcert_error *error);

/** Whether the problem is Max-X on a plane, with a stored theorem that is cited whole. */
bool gc_judge_cites_theorem(const gc_judge *judge);

/** What a Max-X solution prints: the answers' goal, or the fewest empty cells. */
gc_goal gc_judge_goal(const gc_judge *judge);

/** Fills in the test's answer. `path` names the input in messages. */
gridcert_status gc_judge_answer(gc_judge *judge, gc_test *test, const char *path,
                                gridcert_error *error);

/** The chosen tests, with no answers yet. Free `suite` whatever the status. */
gridcert_status gc_judge_choose(const gc_judge *judge, gc_suite *suite, gridcert_error *error);

/** GRIDCERT_WRONG, naming `path`, unless the input keeps the judge's limits and layout. */
gridcert_status gc_judge_validate(const gc_judge *judge, const gc_buffer *input, const char *path,
                                  gridcert_error *error);

#endif
