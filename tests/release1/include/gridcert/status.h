/* How every gridcert function reports its outcome. */
#ifndef GRIDCERT_STATUS_H
#define GRIDCERT_STATUS_H

#ifdef __cplusplus
#define GRIDCERT_API extern "C" __attribute__((visibility("default")))
#else
#define GRIDCERT_API __attribute__((visibility("default")))
#endif

/** The values are the exit codes of the commands. */
typedef enum gridcert_status {
    GRIDCERT_OK = 0,        /**< Done, and whatever was claimed is proven. */
    GRIDCERT_WRONG = 1,     /**< A certificate, table, input or gated program is wrong. */
    GRIDCERT_BAD_INPUT = 2, /**< Bad usage, bad input, or input past a stated limit. */
    GRIDCERT_UNDECIDED = 3, /**< A time limit, a memory limit or cancellation came first. */
    GRIDCERT_FAILED = 4     /**< I/O, memory, a solver error, or two methods that disagree. */
} gridcert_status;

enum { GRIDCERT_MESSAGE_SIZE = 1024 };

/** Owned by the caller. Any function that takes one also takes NULL. */
typedef struct gridcert_error {
    char message[GRIDCERT_MESSAGE_SIZE];
} gridcert_error;

#endif
