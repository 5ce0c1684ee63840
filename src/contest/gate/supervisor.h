/* The process between the gate and the program under test.
 *
 * It is a subreaper: whatever the program starts stays below it, through setsid and double forks
 * alike, so it can end them all and no other process. Making the caller the subreaper instead would
 * mix those with the caller's own children. */
#ifndef GC_SUPERVISOR_H
#define GC_SUPERVISOR_H

#include <stdbool.h>
#include <stdint.h>

/** The supervisor's descriptors. The program gets the first three. */
enum { GC_STDIN, GC_STDOUT, GC_STDERR, GC_CONTROL, GC_DESCRIPTORS };

typedef struct gc_run_limits {
    double seconds;
    uint64_t resident_kib, output_bytes;
} gc_run_limits;

/** Sent on the control socket once every process is gone. */
typedef struct gc_ending {
    int start_failure;     /**< The errno with which the program could not be executed, or 0. */
    int system_failure;    /**< The errno with which supervision failed, or 0. */
    int wait_status;       /**< If the program ended by itself. */
    uint64_t resident_kib; /**< The most seen, over all its processes. */
    double seconds;
} gc_ending;

/** Call it in a new child, with every signal blocked. It uses only calls that are safe after a fork
 *  among threads. The end of the control socket's input, as when the gate dies, stops the program.
 */
_Noreturn void gc_supervise(const char *const *command, const gc_run_limits *limits,
                            const int descriptors[GC_DESCRIPTORS]);

#endif
