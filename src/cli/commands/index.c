#include "src/cli/cli.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The caller frees `grid->widths` whatever the status. */
static gridcert_status parse_rows(const char *list, gridcert_grid *grid, gridcert_error *error) {
    char *copy = strdup(list), *rest = copy;
    int64_t *widths = calloc(strlen(list) + 1, sizeof *widths);
    grid->widths = widths;
    gridcert_status status = copy && widths ? GRIDCERT_OK : gc_out_of_memory(error);
    while (!status && rest)
        status = cli_number(strsep(&rest, ","), "each width of --rows", 0, INT64_MAX,
                            &widths[grid->rows++], error);
    free(copy);
    return status;
}

/* The operands give one of the two, and the grid the other. */
static gridcert_status locate(const cli_arguments *arguments, const gridcert_grid *grid,
                              gridcert_position *at, int64_t *index, gridcert_error *error) {
    char **operands = arguments->operands;
    if (arguments->operand_count == 1) {
        GC_TRY(cli_number(operands[0], "the index", 0, INT64_MAX, index, error));
        return gridcert_grid_position(grid, *index, at, error);
    }
    GC_TRY(cli_number(operands[0], "the row", 0, INT64_MAX, &at->row, error));
    GC_TRY(cli_number(operands[1], "the column", 0, INT64_MAX, &at->column, error));
    return gridcert_grid_index(grid, *at, index, error);
}

static gridcert_status convert(const cli_arguments *arguments, const gridcert_grid *grid,
                               gridcert_error *error) {
    gridcert_position at;
    int64_t index;
    GC_TRY(locate(arguments, grid, &at, &index, error));
    if (cli_given(arguments, "json"))
        return cli_print_json(json_pack("{so so so}", "index", cli_json_exact(index), "row",
                                        cli_json_exact(at.row), "column",
                                        cli_json_exact(at.column)),
                              error);
    if (arguments->operand_count == 1)
        printf("%" PRId64 " %" PRId64 "\n", at.row, at.column);
    else
        printf("%" PRId64 "\n", index);
    return GRIDCERT_OK;
}

static gridcert_status run(const cli_arguments *arguments, gridcert_error *error) {
    const char *rows = cli_text(arguments, "rows");
    if (cli_given(arguments, "width") == (rows != NULL))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "give either --width W or --rows 5,4,3");
    gridcert_grid grid = {.width = cli_integer(arguments, "width", 0)};
    gridcert_status status = rows ? parse_rows(rows, &grid, error) : GRIDCERT_OK;
    if (!status) status = convert(arguments, &grid, error);
    free((void *)grid.widths);
    return status;
}

static const cli_option options[] = {
    {"width", CLI_INTEGER, "W", "every row has W cells", .least = 1, .most = INT64_MAX},
    {"rows", CLI_TEXT, "LIST", .help = "the rows have these widths, such as 5,4,3"},
    {0}};

const cli_command cli_command_index = {
    .name = "index",
    .usage = "(--width W | --rows 5,4,3) (INDEX | ROW COL)",
    .summary = "Turn a cell's index into its row and column, or back",
    .details = "Cells are numbered row by row. Indexes, rows and columns count from 0.\n",
    .options = options,
    .shared = CLI_JSON,
    .least_operands = 1,
    .most_operands = 2,
    .run = run,
};
