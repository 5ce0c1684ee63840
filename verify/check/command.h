/* What only the gridcert-check command needs: files, tables and SHA-256. */
#ifndef CHECK_COMMAND_H
#define CHECK_COMMAND_H

#include "check.h"

enum { CHECK_PATH_SIZE = 4096 };

/** One run of the command. */
typedef struct check_session {
    uint64_t work_limit, memory_limit; /**< For each certificate. Neither is 0. */
    const char *theorem_option;        /**< Or NULL. */
    const char *model_option;          /**< The file that each claim must be about; or NULL. */
    const char *program;               /**< The path of the command itself. */
    const char *file;                  /**< The argument that is being checked. */
    struct known_theorem *theorems;    /**< Each one checked so far, whatever came of it. */
    const struct known_theorem *cited; /**< The one that the current certificate cites. */
    bool (*poll)(void *session);       /**< Called now and then during a check. May be NULL. */
    bool is_in_cited;                  /**< Whether that check is of a cited theorem. */
    check_report row;                  /**< Of the file that a table's row named last. */
} check_session;

/** Checks a table, if the name ends in .csv or .tsv, or else a certificate. `-` is stdin. */
check_outcome check_argument(check_session *session, const char *path, check_report *report);

void check_session_end(check_session *session);

/** Writes the digest in lower-case hex, with a terminator. */
void check_sha256(const char *text, size_t size, char hash[CHECK_HASH_SIZE]);

#endif
