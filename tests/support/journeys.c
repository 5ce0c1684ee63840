#include "tests/support/journeys.h"

#include "models/base/error.h"
#include "models/puzzle/rule.h"
#include "tests/support/binding.h"

#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Values of rectangles are from OEIS A181018 and A181023. */

static gridcert_status expect(gridcert_status status, bool is_right, gridcert_error *error) {
    if (status || is_right) return status;
    return gc_fail(error, GRIDCERT_WRONG, "a call succeeded with a wrong answer");
}

static const char *path_in(const char *folder, const char *name, char path[PATH_MAX]) {
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

static gridcert_status write_text(const char *path, const char *text, gridcert_error *error) {
    FILE *stream = fopen(path, "w");
    return expect(GRIDCERT_OK, stream && fputs(text, stream) >= 0 && fclose(stream) == 0, error);
}

static gridcert_status prove_and_check(const gridcert_board *board, int64_t value,
                                       gridcert_options options, gridcert_error *error) {
    gridcert_result result;
    gridcert_claim claim = {0};
    gridcert_status status =
        gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, error);
    if (!status)
        status = gridcert_check(NULL, result.certificate, result.certificate_size, &options, &claim,
                                error);
    status = expect(status, result.lower == value && claim.upper == value, error);
    if (status == GRIDCERT_UNDECIDED && (result.lower > value || result.upper < value))
        status = gc_fail(error, GRIDCERT_WRONG, "the bounds are false");
    gridcert_result_release(&result);
    return status;
}

static gridcert_status prove_square(gridcert_method method, int side, int run, int64_t value,
                                    gridcert_options options, gridcert_error *error) {
    gridcert_board *board;
    options.method = method;
    gridcert_status status = gridcert_board_rectangle(side, side, run, &board, error);
    if (!status) status = prove_and_check(board, value, options, error);
    gridcert_board_free(board);
    return status;
}

#define JOURNEY(name)                                                                              \
    static gridcert_status name(__attribute__((unused)) gridcert_options options,                  \
                                __attribute__((unused)) const char *folder, gridcert_error *error)

static bool note_first(void *has_board, const gridcert_placement *placement) {
    *(bool *)has_board = placement != NULL;
    return false;
}

/* The count is from OEIS A347632. */
JOURNEY(a_count_and_its_listing) {
    gridcert_rule *rule = NULL;
    gridcert_board *board = NULL;
    gridcert_tally *tally = NULL;
    bool has_board = false;
    gridcert_status status = gridcert_rule_named("dominate:grid", &rule, error);
    if (!status) status = gridcert_board_new(5, 5, rule, GRIDCERT_WRAP_NONE, &board, error);
    if (!status) status = gridcert_count(board, true, &options, &tally, error);
    if (!status) status = expect(status, strcmp(tally->boards, "22") == 0, error);
    if (!status) status = gridcert_list(board, true, &options, note_first, &has_board, error);
    status = expect(status, has_board, error);
    gridcert_tally_free(tally);
    gridcert_board_free(board);
    gridcert_rule_free(rule);
    return status;
}

JOURNEY(by_sat) {
    return prove_square(GRIDCERT_METHOD_SAT, 4, 3, 9, options, error);
}

JOURNEY(by_ilp) {
    return prove_square(GRIDCERT_METHOD_ILP, 4, 3, 9, options, error);
}

JOURNEY(by_dp) {
    return prove_square(GRIDCERT_METHOD_DP, 6, 3, 20, options, error);
}

JOURNEY(by_all_with_run_4) {
    return prove_square(GRIDCERT_METHOD_ALL, 4, 4, 12, options, error);
}

JOURNEY(by_theorem) {
    gridcert_board *board;
    gridcert_result result = {0};
    gridcert_status status = gridcert_board_rectangle(1000, 1000, 3, &board, error);
    if (!status)
        status = gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, error);
    status = expect(status, result.lower == 500002 && result.certificate, error);
    gridcert_result_release(&result);
    gridcert_board_free(board);
    return status;
}

/* The top row holds two Xs, and the other cells lie on no line of three. */
JOURNEY(a_shape) {
    char path[PATH_MAX];
    gridcert_board *board = NULL;
    gridcert_status status = write_text(path_in(folder, "shape", path), "X..\n.#.\n", error);
    if (!status)
        status = gridcert_board_load_shape(path, gc_run_rule(3), GRIDCERT_WRAP_NONE, NULL, &board,
                                           error);
    if (!status) status = prove_and_check(board, 4, options, error);
    gridcert_board_free(board);
    return status;
}

JOURNEY(a_proposal_and_its_score) {
    gridcert_board *board;
    gridcert_result result = {0};
    gridcert_score score = {0};
    gridcert_options heuristic = options;
    heuristic.method = GRIDCERT_METHOD_HEURISTIC;
    gridcert_status status = gridcert_board_rectangle(5, 5, 3, &board, error);
    if (!status) status = gridcert_prove(board, GRIDCERT_GOAL_VALUE, &heuristic, &result, error);
    if (result.placement)
        status = gridcert_board_score(board, result.placement, &options, NULL, &score, error);
    gridcert_result_release(&result);
    gridcert_board_free(board);
    return expect(status, score.count <= 16 && score.upper == 16, error);
}

JOURNEY(tiles_and_their_score) {
    static const char drawing[] = "I1 I1 I2\nI3 I3 I2\n";
    char path[PATH_MAX];
    gridcert_rule *rule;
    gridcert_board *board = NULL;
    gridcert_placement *placement = NULL;
    gridcert_score score = {0};
    gridcert_status status =
        gridcert_rule_open((const char *[]){"pack:I2", "most 2 I"}, 2, &options, &rule, error);
    if (!status) status = gridcert_rule_svg(rule, path_in(folder, "rule.svg", path), error);
    if (!status) status = gridcert_board_new(3, 2, rule, GRIDCERT_WRAP_NONE, &board, error);
    if (!status)
        status = gridcert_placement_parse(drawing, strlen(drawing), "drawing", NULL, board,
                                          &placement, error);
    if (!status) status = gridcert_board_score(board, placement, &options, NULL, &score, error);
    if (!status) status = prove_and_check(board, 6, options, error);
    gridcert_placement_free(placement);
    gridcert_board_free(board);
    gridcert_rule_free(rule);
    return expect(status, score.is_legal && score.value == 6, error);
}

/* A path of 40 variables, which is long enough to be laid out. */
JOURNEY(a_model_of_ones_own) {
    char text[2048] = "max:";
    for (int k = 0; k < 40; k++)
        snprintf(text + strlen(text), sizeof text - strlen(text), " +2 x%d", k);
    for (int k = 1; k < 40; k++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "; x%d + x%d = 1", k - 1, k);
    snprintf(text + strlen(text), sizeof text - strlen(text), ";");
    gridcert_board *board;
    gridcert_status status = gridcert_board_parse_model(text, strlen(text), "path", &board, error);
    options.method = GRIDCERT_METHOD_DP;
    if (!status) status = prove_and_check(board, 40, options, error);
    gridcert_board_free(board);
    return status;
}

/* A triangle is a clique, and two pentagons take branches. */
JOURNEY(by_the_solvers_with_symmetry) {
    static const char text[] = "max: a + b + c + d + e + f + g + h + i + j + k + l + m;"
                               "a + b <= 1; b + c <= 1; c + a <= 1;"
                               "d + e <= 1; e + f <= 1; f + g <= 1; g + h <= 1; h + d <= 1;"
                               "i + j <= 1; j + k <= 1; k + l <= 1; l + m <= 1; m + i <= 1;";
    gridcert_board *board;
    gridcert_status status = gridcert_board_parse_model(text, strlen(text), "rings", &board, error);
    if (!status) status = gridcert_options_set(&options, "plain-work", "0", error);
    if (!status) status = gridcert_options_set(&options, "lemmas", "0", error);
    if (!status) status = gridcert_options_set(&options, "roam", "0", error);
    for (int k = 0; k < 2 && !status; k++) {
        options.method = k ? GRIDCERT_METHOD_ILP : GRIDCERT_METHOD_SAT;
        status = prove_and_check(board, 5, options, error);
    }
    gridcert_board_free(board);
    return status;
}

JOURNEY(a_window_of_a_giant) {
    gridcert_board *board;
    gridcert_result result = {0};
    gridcert_placement *part = NULL;
    const gridcert_window window = {.rows = 8, .columns = 8};
    gridcert_status status = gridcert_board_rectangle(INT32_MAX, INT32_MAX, 2, &board, error);
    if (!status) status = gridcert_prove(board, GRIDCERT_GOAL_VALUE, &options, &result, error);
    if (!status) status = gridcert_window_copy(board, &result, window, &part, error);
    status = expect(status, part && gridcert_placement_count(part) == 16, error);
    gridcert_placement_free(part);
    gridcert_result_release(&result);
    gridcert_board_free(board);
    return status;
}

static gridcert_status draw_case(void *context, int64_t number, const gridcert_knight *knight,
                                 gridcert_knight_counts counts, gridcert_error *error) {
    bool is_right = counts.even == (number == 1 ? 8 : 4) && counts.odd == (number == 1 ? 0 : 10);
    return expect(gridcert_knight_write_svg(knight, context, error), is_right, error);
}

JOURNEY(the_knights_sample) {
    char input[PATH_MAX], picture[PATH_MAX];
    path_in(folder, "picture", picture);
    gridcert_status status =
        write_text(path_in(folder, "input", input), "2 3 3 2 1 0 4 4 1 2 2 3 3 1 1", error);
    if (status) return status;
    return gridcert_knight_solve_file(input, &(gridcert_knight_options){.limits = options},
                                      draw_case, picture, error);
}

JOURNEY(a_table_in_shards) {
    char first[PATH_MAX], second[PATH_MAX];
    const char *shards[] = {path_in(folder, "first", first), path_in(folder, "second", second)};
    gridcert_table_spec spec = {.length = {2, 3}, .height = {3, 3}, .shards = 2};
    gridcert_table_summary summary = {0};
    gridcert_status status = GRIDCERT_OK;
    options.method = GRIDCERT_METHOD_DP;
    for (spec.shard = 1; spec.shard <= 2 && !status; spec.shard++)
        status = gridcert_table_write(&spec, shards[spec.shard - 1], &options, NULL, error);
    if (!status)
        status = gridcert_table_merge(shards, 2, first, GRIDCERT_TABLE_JSON, false, &options,
                                      &summary, error);
    return expect(status, summary.rows == 2 && !summary.undecided, error);
}

JOURNEY(a_counted_table_of_a_rule) {
    char bfile[PATH_MAX];
    GC_TRY(write_text(path_in(folder, "b.txt", bfile), "0 1\n", error));
    gridcert_rule *rule;
    GC_TRY(gridcert_rule_named("straight:2", &rule, error));
    const gridcert_table_spec spec = {{1, 1},
                                      {1, 2},
                                      true,
                                      rule,
                                      GRIDCERT_WRAP_BOTH,
                                      .formats = GRIDCERT_TABLE_JSON,
                                      .comparison = {bfile, .is_of_counts = true}};
    gridcert_table_summary summary = {0};
    gridcert_status status = gridcert_table_write(&spec, folder, &options, &summary, error);
    gridcert_rule_free(rule);
    status = expect(status, summary.terms[GRIDCERT_TERM_NEW] == 1, error);
    if (!status)
        status = gridcert_table_merge(&folder, 1, folder, 0, false, &options, &summary, error);
    return expect(status, summary.rows == 1, error);
}

JOURNEY(a_folder_of_work) {
    gridcert_board *board;
    GC_TRY(gridcert_board_rectangle(2, 2, 2, &board, error));
    gridcert_settings *settings = gridcert_settings_new();
    if (settings) gridcert_settings_keep_work(settings, folder, 1, 2);
    gridcert_result result = {0};
    gridcert_status status = settings ? gridcert_prove_with(board, GRIDCERT_GOAL_PROOF, &options,
                                                            settings, &result, error)
                                      : gc_out_of_memory(error);
    gridcert_result_release(&result);
    gridcert_settings_free(settings);
    gridcert_board_free(board);
    if (status) return status;
    char path[PATH_MAX];
    status =
        gridcert_work_merge(&folder, 1, path_in(folder, "cert", path), &options, &result, error);
    gridcert_result_release(&result);
    return expect(status, result.lower == 1, error);
}

static bool ends_with(const char *path, const char *ending) {
    char found[16] = "";
    FILE *stream = fopen(path, "r");
    if (!stream) return false;
    if (fseek(stream, -(long)strlen(ending), SEEK_END) == 0)
        found[fread(found, 1, sizeof found - 1, stream)] = '\0';
    fclose(stream);
    return strcmp(found, ending) == 0;
}

JOURNEY(models) {
    static const char *const endings[] = {"End\n", "ENDATA\n", "\n", "\n"};
    char path[PATH_MAX];
    gridcert_board *board;
    gridcert_status status = gridcert_board_rectangle(3, 3, 3, &board, error);
    for (gridcert_model_format format = 0; format <= GRIDCERT_MODEL_CNF && !status; format++) {
        status =
            gridcert_model_write(board, format, 5, true, path_in(folder, "model", path), error);
        status = expect(status, ends_with(path, endings[format]), error);
    }
    gridcert_board_free(board);
    return status;
}

JOURNEY(an_exported_proof) {
    char path[PATH_MAX];
    gridcert_board *board;
    gridcert_result result = {0};
    options.method = GRIDCERT_METHOD_SAT;
    gridcert_status status = gridcert_board_rectangle(3, 3, 3, &board, error);
    if (!status)
        status = gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, error);
    if (!status) status = write_text(path_in(folder, "cert", path), result.certificate, error);
    if (!status) status = gridcert_export(path, folder, true, &options, NULL, error);
    gridcert_result_release(&result);
    gridcert_board_free(board);
    return expect(status, ends_with(path_in(folder, "board.lrat", path), "0\n"), error);
}

JOURNEY(a_package_and_its_audit) {
    const gridcert_contest small = {GRIDCERT_PROBLEM_MAXX, .max_side = 2};
    gridcert_coverage written = {0}, audited = {0};
    gridcert_status status =
        gridcert_package_write(&small, folder, GRIDCERT_LAYOUT_OJ, &options, &written, error);
    if (!status)
        status = gridcert_audit(&small, folder, false, &options, NULL, NULL, &audited, error);
    return expect(status, written.test_count && audited.test_count == written.test_count, error);
}

JOURNEY(a_package_of_proven_boards) {
    const gridcert_contest small = {GRIDCERT_PROBLEM_MAXX, 2, .wrap = GRIDCERT_WRAP_LENGTH,
                                    .wants_board = true};
    gridcert_coverage written = {0};
    gridcert_status status = gridcert_package_write(&small, folder, GRIDCERT_LAYOUT_KATTIS_2025_09,
                                                    &options, &written, error);
    return expect(status, written.test_count == 4, error);
}

JOURNEY(a_gated_wrong_solution) {
    char path[PATH_MAX];
    gridcert_gate_options small = {options, .random_tests = 1, .save = folder};
    gridcert_gate_report *report;
    gridcert_status status =
        gridcert_gate(&(gridcert_contest){GRIDCERT_PROBLEM_KNIGHT, .max_side = 2},
                      (const char *const[]){"true", NULL}, &small, &report, error);
    if (status == GRIDCERT_WRONG)
        status = gridcert_gate_write_junit(report, path_in(folder, "junit", path), error);
    status = expect(status, report && report->failed == 1, error);
    gridcert_gate_report_free(report);
    return status;
}

/* Two kings fit on a 4x4 cylinder's every two rows. */
JOURNEY(a_rule_its_picture_and_a_score) {
    char path[PATH_MAX];
    gridcert_rule *named = NULL, *drawn = NULL;
    gridcert_placement *drawing = NULL;
    gridcert_board *board = NULL;
    gridcert_picture *picture = NULL;
    gridcert_score score = {0};
    const char pattern[] = "XX\n\nX.\n.X\n", rows[] = "X.X.\n....\n#...\n....\n";
    path_in(folder, "svg", path);
    gridcert_status status = gridcert_rule_named("polyominoes:3", &named, error);
    if (!status) status = gridcert_rule_svg(named, path, error);
    if (!status) status = gridcert_rule_parse(pattern, strlen(pattern), "rule", &drawn, error);
    if (!status)
        status = gridcert_placement_parse(rows, strlen(rows), "rows", NULL, NULL, &drawing, error);
    if (!status)
        status = gridcert_board_under(drawing, drawn, GRIDCERT_WRAP_LENGTH, NULL, &board, error);
    if (!status) status = gridcert_board_score(board, drawing, &options, NULL, &score, error);
    if (!status)
        status = gridcert_picture_new(board, (gridcert_window){0, 0, 4, 4}, &picture, error);
    if (!status) status = gridcert_picture_add(picture, drawing, NULL, error);
    if (!status) status = gridcert_picture_write(picture, "<kings>", path, error);
    gridcert_picture_free(picture);
    gridcert_board_free(board);
    gridcert_placement_free(drawing);
    gridcert_rule_free(drawn);
    gridcert_rule_free(named);
    return expect(status, score.count == 2 && score.upper == 4, error);
}

JOURNEY(through_the_binding) {
#define TILES "rule-text", "tile L\nLL\nL.\n", "shape-rows", "...\n..#\n"
    static const struct {
        const char *job, *fields[13], *told;
    } calls[] = {
        {"solve", {TILES, "watch", "", "certificate", ""}, "upper=1 method"},
        {"count", {TILES, "up-to-symmetry", ""}, "boards=5 classes=5"},
        {"list", {TILES, "skip", "4"}, "kind=board status"},
        {"score", {TILES, "drawing-rows", "L1 L1 .\nL1 . ."}, "legal= value=1 lower=1"},
        {"picture", {TILES, "drawing-rows", "L1 L1 L1\n. . .", "judged", ""}, "wrong shape"},
        {"check",
         {"certificate",
          "gridcert certificate 1 claim maxx 1 1 run 3 = 1 witness X proof trivial end"},
         "text=maxx 1 1 run 3 = 1"}};
    for (size_t k = 0; k < sizeof calls / sizeof *calls; k++) {
        const gridcert_status status =
            call_binding(calls[k].job, calls[k].fields, NULL, NULL, error);
        GC_TRY(expect(status, strstr(binding_transcript(), calls[k].told), error));
    }
    return GRIDCERT_OK;
}

#define NAMED(name)                                                                                \
    { #name, name }

const journey journeys[] = {NAMED(by_sat),
                            NAMED(by_ilp),
                            NAMED(by_the_solvers_with_symmetry),
                            NAMED(by_dp),
                            NAMED(a_count_and_its_listing),
                            NAMED(by_all_with_run_4),
                            NAMED(by_theorem),
                            NAMED(a_shape),
                            NAMED(a_proposal_and_its_score),
                            NAMED(tiles_and_their_score),
                            NAMED(a_model_of_ones_own),
                            NAMED(a_window_of_a_giant),
                            NAMED(a_rule_its_picture_and_a_score),
                            NAMED(the_knights_sample),
                            NAMED(a_table_in_shards),
                            NAMED(a_counted_table_of_a_rule),
                            NAMED(a_folder_of_work),
                            NAMED(models),
                            NAMED(an_exported_proof),
                            NAMED(a_package_and_its_audit),
                            NAMED(a_package_of_proven_boards),
                            NAMED(a_gated_wrong_solution),
                            NAMED(through_the_binding)};
const size_t journey_count = sizeof journeys / sizeof *journeys;

static int remove_one(const char *path, const struct stat *file, int kind, struct FTW *place) {
    (void)file, (void)kind, (void)place;
    return remove(path);
}

gridcert_status journey_take(const journey *taken, gridcert_options options,
                             gridcert_error *error) {
    char folder[] = "/tmp/gridcert-journey-XXXXXX";
    if (!mkdtemp(folder)) return gc_fail(error, GRIDCERT_WRONG, "cannot make a folder in /tmp");
    gridcert_status status = taken->run(options, folder, error);
    nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    return status;
}
