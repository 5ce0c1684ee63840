/* A brute force for a model that has been read. It shares no code with solvers or checker. */
#ifndef TEST_MODELS_H
#define TEST_MODELS_H

#include "tests/support/oracle.h"

#include <gridcert/board.h>

enum { MOST_TRIED_VARIABLES = 12 };

/** The board is a model of at most so many variables. The answer has no classes. */
oracle_answer solve_model(const gridcert_board *board);

#endif
