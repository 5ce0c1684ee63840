#include "src/theorem/rules.h"

#include "models/base/error.h"
#include "models/puzzle/normal.h"

#include <gridcert/board.h>

#include <inttypes.h>
#include <stdio.h>

#define ONLY "a theorem is only for the most Xs on squares, under patterns of X, * and +"

enum { NAME_SIZE = 32 };

/* Writes a built-in name for `patterns`, which say what `given` does; or else leaves `name` empty.
 */
static gridcert_status find_name(const gridcert_rule *given, const gridcert_rule *patterns,
                                 char name[NAME_SIZE], gridcert_error *error) {
    char run[NAME_SIZE], leaper[NAME_SIZE] = "knights";
    snprintf(run, sizeof run, "run:%d", patterns->run ? patterns->run : GRIDCERT_MIN_RUN);
    if (given->statement_count && given->statements->move == GC_MOVE_LEAPER)
        snprintf(leaper, sizeof leaper, "leaper:%" PRId32 ",%" PRId32, given->statements->legs[0],
                 given->statements->legs[1]);
    const char *const names[] = {"kings",          run,          leaper,          "straight:2",
                                 "total:grid",     "total:king", "dominate:grid", "dominate:king",
                                 "dominate:knight"};
    for (size_t k = 0; k < sizeof names / sizeof *names && !*name; k++) {
        gridcert_rule *named;
        const gridcert_status status = gridcert_rule_named(names[k], &named, error);
        if (status == GRIDCERT_BAD_INPUT) continue;
        GC_TRY(status);
        if (gridcert_rule_equal(named, patterns)) snprintf(name, NAME_SIZE, "%s", names[k]);
        gridcert_rule_free(named);
    }
    return GRIDCERT_OK;
}

static gridcert_status refuse(const gc_normal *normal, gridcert_error *error) {
    const gridcert_rule *given = normal->given->rule;
    char name[NAME_SIZE] = "";
    if (!normal->board.rule->is_general) GC_TRY(find_name(given, normal->board.rule, name, error));
    if (*name)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       ONLY "; the rule %s is of that kind, and says the same%s, so its theorem "
                            "serves as --theorem",
                       name, normal->is_exchanged ? " of the empty cells" : "");
    return gc_fail(error, GRIDCERT_BAD_INPUT, ONLY "%s",
                   given->has_slider ? "" : "; a long narrow board is solved without one");
}

gridcert_status gc_check_theorem_rule(const gridcert_rule *rule, gridcert_error *error) {
    if (!rule->is_general) return GRIDCERT_OK;
    if (rule->depth) return gc_fail(error, GRIDCERT_BAD_INPUT, ONLY);
    const gridcert_board large = {GRIDCERT_MAX_SIDE, GRIDCERT_MAX_SIDE, .rule = rule};
    const gc_budget budget = gc_budget_start(&(gridcert_options){.time_limit = 1});
    gc_normal normal;
    gridcert_status status = gc_normal_open(&normal, &large, &budget, error);
    if (!status) status = refuse(&normal, error);
    gc_normal_close(&normal);
    return status;
}
