/* The state of one check. The proof rules do not see it. */
#ifndef CHECK_STATE_H
#define CHECK_STATE_H

#include "core.h"

#include <setjmp.h>

/** Growing text, in a block of the checker. All zeros is empty; otherwise it has a terminator. */
typedef struct check_text {
    char *data;
    size_t size, room;
} check_text;

struct checker {
    const check_request *request;
    check_report *report;
    const char *next, *end; /**< The text that is still unread. */
    size_t line;            /**< Named in every message. */
    bool line_has_word;     /**< If not, a `c` starts a comment. */
    uint64_t work, memory;  /**< What is left of each limit. */
    uint64_t work_since_poll;
    int64_t version;          /**< Of the format. */
    int depth;                /**< How many proofs are open. */
    check_text comments;      /**< What check_say has been told. */
    struct check_term *terms; /**< What check_terms lends. */
    size_t term_room;
    union check_block *blocks;
    check_verdict verdict;
    jmp_buf leave;
};

/** Calls `body` on the request's text, then frees all blocks. CHECK_VERIFIED means that `body`
 *  returned; otherwise the report is empty but for the reason. */
check_verdict check_run(const check_request *request, check_report *report,
                        void (*body)(checker *self));

/** Ends the check with nothing proven. */
_Noreturn void check_leave(checker *self, check_verdict verdict, const char *reason);

void check_append(checker *self, check_text *text, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/** A copy from malloc, which outlasts the check. It must go into the report, which frees it. */
void *check_keep(checker *self, const void *bytes, size_t size);

/** The Xs that a board requires. It rejects the board unless those alone are a legal placement. */
int64_t check_required_count(checker *self, const check_board *board);

/** Whether only white space and comments are left. */
bool check_at_end(checker *self);

#endif
