#include "src/cli/cli.h"

#include <inttypes.h>

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    json_t *list = json_array();
    gridcert_setting one;
    for (size_t k = 0; (one = gridcert_setting_at(k)).name; k++) {
        list = cli_json_append(list, json_pack("{ss so so so ss}", "name", one.name, "default",
                                               cli_json_exact(one.initial), "least",
                                               cli_json_exact(one.least), "most",
                                               cli_json_exact(one.most), "meaning", one.meaning));
        char range[sizeof "0..9223372036854775807"];
        snprintf(range, sizeof range,
                 one.most < INT32_MAX ? "%" PRId64 "..%" PRId64 : "%" PRId64 "..", one.least,
                 one.most);
        if (!cli_given(arguments, "json"))
            printf("%-14s%5" PRId64 "  %-14s%s\n", one.name, one.initial, range, one.meaning);
    }
    if (cli_given(arguments, "json")) return cli_print_json(list, error);
    json_decref(list);
    return GRIDCERT_OK;
}

const cli_command cli_command_settings = {
    .name = "settings",
    .usage = "[--json]",
    .summary = "List the settings that --set changes",
    .details = "Prints the name, default, range and meaning of each. A limit of 0 is not set, and\n"
               "a technique or an engine is switched off by 0.\n",
    .shared = CLI_JSON,
    .run = run,
};
