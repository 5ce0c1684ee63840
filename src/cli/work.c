#include "src/cli/work.h"

#include <gridcert/table.h>

#include <inttypes.h>

static gridcert_status read_shard(const cli_arguments *arguments, gridcert_table_spec *spec,
                                  gridcert_error *error) {
    const char *shard = cli_text(arguments, "shard");
    *spec = (gridcert_table_spec){0};
    return shard ? gridcert_table_shard_parse(shard, spec, error) : GRIDCERT_OK;
}

gridcert_status cli_work_open(const cli_arguments *arguments, const gridcert_board *board,
                              gridcert_settings *settings, gridcert_work **work,
                              gridcert_error *error) {
    *work = NULL;
    const char *folder = cli_text(arguments, "work");
    if (!folder && cli_given(arguments, "shard"))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--shard needs --work DIR");
    if (!folder) return GRIDCERT_OK;
    int64_t method = cli_integer(arguments, "method", GRIDCERT_METHOD_AUTO);
    if (method != GRIDCERT_METHOD_AUTO && method != GRIDCERT_METHOD_DP)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "--work needs the method auto or dp");
    gridcert_table_spec part;
    GC_TRY(read_shard(arguments, &part, error));
    GC_TRY(gridcert_work_open(folder, board, part.shard, part.shards, work, error));
    gridcert_settings_keep_work(settings, *work);
    return GRIDCERT_OK;
}

void cli_work_comment(const cli_arguments *arguments, const gridcert_work *work) {
    if (!work || cli_takes_stdout(arguments, "output") || cli_takes_stdout(arguments, "svg"))
        return;
    cli_comment(arguments, "finished cases: %zu new, and %zu from an earlier run",
                gridcert_work_kept(work), gridcert_work_reused(work));
}

bool cli_is_finished_shard(const gridcert_work *work, gridcert_status status) {
    return work && status == GRIDCERT_UNDECIDED && gridcert_work_awaits_merge(work);
}

gridcert_status cli_report_shard(const cli_arguments *arguments, const gridcert_work *work,
                                 const gridcert_result *result, gridcert_error *error) {
    gridcert_table_spec part;
    GC_TRY(read_shard(arguments, &part, error));
    if (cli_given(arguments, "json"))
        return cli_print_json(json_pack("{ss sI sI so so}", "status", "shard", "shard",
                                        (json_int_t)part.shard, "shards", (json_int_t)part.shards,
                                        "lower", cli_json_exact(result->lower), "upper",
                                        cli_json_exact(result->upper)),
                              error);
    cli_work_comment(arguments, work);
    fprintf(cli_takes_stdout(arguments, "output") ? stderr : stdout,
            "s SHARD %" PRId64 "/%" PRId64 " is finished; merge it with the others\n", part.shard,
            part.shards);
    return GRIDCERT_OK;
}
