/* Long proofs: keeping finished cases in a folder, and sharing the cases out among runs. */
#ifndef GRIDCERT_WORK_H
#define GRIDCERT_WORK_H

#include <gridcert/prove.h>

/** A folder of finished cases, and one run's share of the rest. It serves one call at a time, but
 *  any number of them, in any processes, may use one folder. */
typedef struct gridcert_work gridcert_work;

/** Opens `folder` for part `shard` of `shards`, from 1, of the proof for `board`. Both 0 is the
 *  whole. It makes the folder if need be. One that holds other work is GRIDCERT_BAD_INPUT, and
 *  stays as it is. `*work` is NULL on failure. */
GRIDCERT_API gridcert_status gridcert_work_open(const char *folder, const gridcert_board *board,
                                                int64_t shard, int64_t shards, gridcert_work **work,
                                                gridcert_error *error);

/** Takes NULL. */
GRIDCERT_API void gridcert_work_free(gridcert_work *work);

/** Has gridcert_prove_with keep its cases in `work`, which it borrows and which must be for the
 *  same board; NULL takes that back. A shard that leaves cases to others is GRIDCERT_UNDECIDED. */
GRIDCERT_API void gridcert_settings_keep_work(gridcert_settings *settings, gridcert_work *work);

/** Of the last proof: the finished cases that it took from the folder, and those that it added. */
GRIDCERT_API size_t gridcert_work_reused(const gridcert_work *work);
GRIDCERT_API size_t gridcert_work_kept(const gridcert_work *work);

/** Whether the last proof finished all its own cases, and left only those of other shards. */
GRIDCERT_API bool gridcert_work_awaits_merge(const gridcert_work *work);

/** Whether gridcert_work_open, or the derivation of a theorem, has used this folder. */
GRIDCERT_API bool gridcert_is_work_folder(const char *folder);

/** Joins the cases in the folders of a proof's shards into one certificate, has that checked, and
 *  writes it to the file `path`; "-" is stdout. Release `result` whatever the status.
 *
 *  GRIDCERT_WRONG: a case is in no folder, or the folders are about different boards. */
GRIDCERT_API gridcert_status gridcert_work_merge(const char *const *folders, size_t count,
                                                 const char *path, const gridcert_options *options,
                                                 gridcert_result *result, gridcert_error *error);

#endif
