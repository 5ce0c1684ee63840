/* What `table` and `merge` share. */
#ifndef CLI_TABLE_REPORT_H
#define CLI_TABLE_REPORT_H

#include "src/cli/cli.h"

#include <gridcert/table.h>

#define CLI_TABLE_FORMAT_OPTION                                                                    \
    {                                                                                              \
        "format", CLI_TEXT, "LIST",                                                                \
            .help = "also write json, markdown, bfile or bfile-antidiagonals"                      \
    }

/** All that the options say of a table, but for its rule and its theorem. */
gridcert_status cli_table_spec(const cli_arguments *arguments, gridcert_table_spec *spec,
                               gridcert_error *error);

/** Prints the summary of a table, if one was written, and yields `status`. */
gridcert_status cli_table_report(const cli_arguments *arguments, gridcert_status status,
                                 const gridcert_table_summary *summary, gridcert_error *error);

#endif
