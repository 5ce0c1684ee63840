/* What the proof rules share: rejection, bounded resources, the reader and the claim.
 *
 * A rejection leaves by longjmp, and memory belongs to the checker, which frees it all. So a rule
 * reads as a list of requirements, with no error paths. */
#ifndef CHECK_CORE_H
#define CHECK_CORE_H

#include "check.h"

typedef struct checker checker;

/** Ends the check as rejected. The message is given the current line's number. */
_Noreturn void check_reject(checker *self, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/** Every test that can reject a certificate is written with this. */
#define REQUIRE(self, condition, ...) ((condition) ? (void)0 : check_reject((self), __VA_ARGS__))

/** Zeroed memory for `count` items. Never NULL: past the memory limit the check is stopped. */
void *check_alloc(checker *self, size_t count, size_t size);

/** Resizes a block, or makes one from NULL, keeping its contents. New bytes are zero. */
void *check_resize(checker *self, void *block, size_t count, size_t size);

/** Gives a block back before the check ends. Takes NULL. */
void check_release(checker *self, void *block);

/** Accounts for `work` steps of about a nanosecond each, and stops the check past the limit. */
void check_spend(checker *self, uint64_t work);

/* A certificate is a sequence of words, set apart by white space. A line whose first word is `c`
 * is a comment. */

/** The next word, which has no terminator. Rejects at the end of the text. */
const char *check_word(checker *self, size_t *size);

/** Whether the next word is `word`. Leaves it unread. */
bool check_peek(checker *self, const char *word);

/** Takes the next word if it is `word`. */
bool check_accept(checker *self, const char *word);

void check_expect(checker *self, const char *word);

/** A decimal number from `least` to `most`. */
int64_t check_number(checker *self, int64_t least, int64_t most);

/** Reads `height` words of `length` characters from `X.#` into a new block. */
char *check_grid(checker *self, int64_t length, int64_t height);

typedef struct check_board {
    int64_t length, height, run; /**< Each below 2^31; sides from 1, `run` from 2. */
    const char *cells; /**< Row by row: `.` free, `#` no cell, `X` must hold an X. Never NULL. */
} check_board;

/** The cell at a position; `#` off the board. */
char check_cell(const check_board *board, int64_t row, int64_t column);

/** The number of Xs in `grid`. Rejects if `grid->run` of them stand in a line. */
int64_t check_legal_count(checker *self, const check_board *grid);

/* The rules. Each reads what lies between `proof NAME` and `end`, and returns a number that it has
 * shown no legal placement on `board` to exceed. */

int64_t check_sat_proof(checker *self, const check_board *board);
int64_t check_ilp_proof(checker *self, const check_board *board);
int64_t check_profile_proof(checker *self, const check_board *board);
int64_t check_dp_proof(checker *self, const check_board *board);

/** Reads what follows `claim theorem`, short of `end`. Returns a block that holds no pointers, and
 *  sets `size` to its size. Words the claim in `report` and the formula on `comments`. */
check_theorem *check_theorem_proof(checker *self, size_t *size, check_report *report,
                                   FILE *comments);

/** The maximum for a rectangle with run 3, or -1 if the theorem does not cover it. */
int64_t check_theorem_value(const check_theorem *theorem, int64_t length, int64_t height);

#endif
