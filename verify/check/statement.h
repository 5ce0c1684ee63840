/* Statements: `each SUBJECT sees COUNT OBJECT by MOVE`. */
#ifndef CHECK_STATEMENT_H
#define CHECK_STATEMENT_H

#include "core.h"

enum { CHECK_MAX_STATEMENTS = 256, CHECK_MAX_STEPS = 12, CHECK_STATEMENT_SIZE = 320 };

/** An end of a count: `number`, or `number` / `parts` of the cells in sight if `parts` is not 0. */
typedef struct check_amount {
    int64_t number, parts;
} check_amount;

typedef struct check_statement {
    int subject, object; /**< Sets of contents; `outside` is CHECK_NO_CELL. */
    check_amount least, most;
    bool is_negated;
    bool slides;
    /** They are distinct and not zero. Step 2k + 1 is the opposite of step 2k. */
    check_offset steps[CHECK_MAX_STEPS];
    int step_count;
    int64_t reach; /**< The most rows or columns of a step. */
    char text[CHECK_STATEMENT_SIZE];
} check_statement;

/** The content that a letter or `empty` names; 0 for any other text. */
int check_content(const char *name, size_t size);

/** Reads one, from the word `each` on. */
check_statement check_read_statement(checker *self, bool is_hex);

/** The numbers that a count names. There are none if `least` is above `most`. */
typedef struct check_interval {
    int64_t least, most;
} check_interval;

check_interval check_named_counts(const check_statement *statement, int64_t in_sight);

/** Whether a subject may see `count` objects among the cells in its sight. */
bool check_allows(const check_statement *statement, int64_t count, int64_t in_sight);

/** Whether it says just that no two cells of one content see each other. */
static inline bool check_keeps_apart(const check_statement *statement) {
    return statement->subject == statement->object && statement->subject != CHECK_ANY_CELL &&
           !statement->is_negated && statement->least.number == 0 && statement->most.number == 0;
}

/** Whether the wraps are so long that a leaper's steps all land apart, and off its own cell. */
bool check_lands_apart(const check_board *board, const check_statement *statement);

/** The cells in sight from one place. */
typedef struct check_sight {
    const check_board *board;
    int64_t *cells, count; /**< Flat indices, each once. */
    bool *is_seen;         /**< By flat index. */
} check_sight;

check_sight check_sight_new(checker *self, const check_board *board);
void check_sight_release(checker *self, const check_sight *sight);

/** Looks from a place along the statement's steps from `first` to before `end`. */
void check_look(checker *self, check_sight *sight, const check_statement *statement,
                check_offset from, int first, int end);

/** How many rows and columns beyond the board have places that the statement is about. */
check_offset check_margin(const check_board *board, const check_statement *statement);

/** Rejects unless `grid->cells`, which are from `X.#`, meet every statement. */
void check_statements_hold(checker *self, const check_board *grid);

#endif
