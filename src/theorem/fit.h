/* The shortest expression for values that are a polynomial of degree 2 on each class of sides. */
#ifndef GC_DERIVE_FIT_H
#define GC_DERIVE_FIT_H

#include <stdbool.h>
#include <stdint.h>

enum { GC_EXPRESSION_SIZE = 160 };

typedef struct gc_values {
    /** GRIDCERT_NO_VALUE where there is none. */
    int64_t (*at)(const void *context, int64_t length, int64_t height);
    const void *context;
    /** They are asked for shorter sides from `from`, up to three periods more. */
    int from, period;
    bool is_symmetric;    /**< Whether the length and the height may change places. */
    bool has_one_side;    /**< If so, the expression is in n, which is both... */
    int modulus, residue; /**< ...and only about such sides. The modulus divides the period. */
    bool spells_products; /**< Whether each has its `*`, as in the OEIS. */
} gc_values;

/** Its value is `whole` l h + `times` u(l) u(h) with u(x) = floor((x + `constant`) / `divisor`), if
 * `times` is not 0; or else floor((`area` l h + `longer` l + `shorter` h + `constant`) /
 * `divisor`).
 */
typedef struct gc_expression {
    char text[GC_EXPRESSION_SIZE];
    int64_t whole, times, area, longer, shorter, constant, divisor;
    bool is_sorted; /**< Whether l and h stand for the longer and the shorter side there. */
} gc_expression;

/** False if it has none of those two forms. */
bool gc_fit(const gc_values *values, gc_expression *best);

int64_t gc_evaluate(const gc_expression *expression, int64_t length, int64_t height);

#endif
