/* Values from the OEIS: A181018 and A181019 for run 3 (R. H. Hardin; larger squares by M. F.
 * Hasler, Giovanni Resta and Peter J. Taylor), and A181023 for run 4. */
#ifndef TEST_PUBLISHED_H
#define TEST_PUBLISHED_H

#include <stdint.h>

enum { PUBLISHED_MAX_SIDE = 16 };

/** The published maximum, or 0 if there is none here. */
int64_t published_value(int length, int height, int run);

#endif
