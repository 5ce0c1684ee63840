/* The options of a long proof. */
#ifndef CLI_WORK_H
#define CLI_WORK_H

#include "src/cli/cli.h"

#include <gridcert/work.h>

// clang-format off
#define CLI_WORK_OPTION                                                                            \
    { "work", CLI_TEXT, "DIR", .help = "keep finished cases there, and resume from them",          \
      .use.access = CLI_READS_FOLDER }
// clang-format on
#define CLI_WORK_SHARD_OPTION                                                                      \
    { "shard", CLI_TEXT, "I/N", .help = "prove only part I of N of the cases, for `merge`" }

/** Opens the folder of --work, if that was given, and adds it to `settings`. The caller frees
 *  `*work`, which may be NULL. */
gridcert_status cli_work_open(const cli_arguments *arguments, const gridcert_board *board,
                              gridcert_settings *settings, gridcert_work **work,
                              gridcert_error *error);

/** Says on a `c` line what became of the cases. Takes NULL. */
void cli_work_comment(const cli_arguments *arguments, const gridcert_work *work);

/** Whether a proof that returned `status` is a shard that has done its part. Takes NULL. */
bool cli_is_finished_shard(const gridcert_work *work, gridcert_status status);

/** The whole report of such a shard, in place of that of its bounds. */
gridcert_status cli_report_shard(const cli_arguments *arguments, const gridcert_work *work,
                                 const gridcert_result *result, gridcert_error *error);

#endif
