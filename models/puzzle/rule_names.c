/* The built-in names. Each is only a way to write patterns, tiles or statements, and no other file
 * knows one. */
#include "models/puzzle/rule_names.h"

#include "models/base/array.h"
#include "models/base/error.h"
#include "models/base/spelling.h"
#include "models/puzzle/polyominoes.h"
#include "models/puzzle/statement_reader.h"

#include <gridcert/board.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 2, MOST_POLYOMINO_CELLS = 6 };

/* A maker returns NULL if there is no memory. */
typedef gridcert_rule *rule_maker(const int *numbers);

static void add_mark(gc_pattern *pattern, int row, int column, gc_mark_kind kind) {
    pattern->marks[pattern->mark_count++] = (gc_mark){(int8_t)row, (int8_t)column, (char)kind};
}

static gridcert_rule *make_run(const int *numbers) {
    return gc_rule_copy(gc_run_rule(numbers[0]));
}

/* They are drawn on squares, and so not named as a run. */
static gridcert_rule *make_kings(const int *numbers) {
    const gridcert_rule *run = gc_run_rule(numbers[0]);
    return gc_rule_new(run->patterns, run->pattern_count);
}

static gridcert_rule *make_block(const int *sides) {
    gc_pattern block = {0};
    for (int row = 0; row < sides[0]; row++)
        for (int column = 0; column < sides[1]; column++) add_mark(&block, row, column, GC_MARK_X);
    return gc_rule_turned(&block, 1, GC_ALL_TURNS);
}

static gridcert_rule *make_straight(const int *numbers) {
    return make_block((const int[]){1, numbers[0]});
}

static gridcert_rule *make_leaper(const int *legs) {
    gc_pattern leap = {0};
    add_mark(&leap, 0, 0, GC_MARK_X);
    add_mark(&leap, legs[0], legs[1], GC_MARK_X);
    return gc_rule_turned(&leap, 1, GC_ALL_TURNS);
}

/* The polyominoes of one more cell. */
static gridcert_rule *grow(const gridcert_rule *smaller) {
    static const int steps[][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    GC_ARRAY(gc_pattern) grown = {0};
    bool has_room = true;
    for (size_t k = 0; k < smaller->pattern_count; k++)
        for (int n = 0; n < smaller->patterns[k].mark_count; n++)
            for (size_t step = 0; step < sizeof steps / sizeof *steps; step++) {
                gc_pattern pattern = smaller->patterns[k];
                int row = pattern.marks[n].row + steps[step][0];
                int column = pattern.marks[n].column + steps[step][1];
                if (gc_pattern_mark(&pattern, row, column) != '.') continue;
                add_mark(&pattern, row, column, GC_MARK_X);
                has_room = has_room && GC_PUSH(&grown, pattern);
            }
    gridcert_rule *rule = has_room ? gc_rule_new(grown.items, grown.count) : NULL;
    free(grown.items);
    return rule;
}

static gridcert_rule *make_polyominoes(const int *numbers) {
    gridcert_rule *rule = make_block((const int[]){1, 1});
    for (int cells = 1; rule && cells < numbers[0]; cells++) {
        gridcert_rule *smaller = rule;
        rule = grow(smaller);
        gridcert_rule_free(smaller);
    }
    return rule;
}

/* A `*` on each cell whose squared distance from the centre is from `range[0]` to `range[1]`. */
static gridcert_rule *make_neighbourhood(const int *range, gc_mark_kind centre) {
    enum { REACH = 2 };
    gc_pattern pattern = {0};
    add_mark(&pattern, 0, 0, centre);
    for (int row = -REACH; row <= REACH; row++)
        for (int column = -REACH; column <= REACH; column++) {
            int squared = row * row + column * column;
            if (squared >= range[0] && squared <= range[1])
                add_mark(&pattern, row, column, GC_MARK_STAR);
        }
    return gc_rule_new(&pattern, 1);
}

static gridcert_rule *make_domination(const int *range) {
    return make_neighbourhood(range, GC_MARK_X);
}

static gridcert_rule *make_total_domination(const int *range) {
    return make_neighbourhood(range, GC_MARK_PLUS);
}

/* What a name does with a polyomino. */
typedef enum { NO_POLYOMINO, AVOID, PACK, JAM } polyomino_use;

static gridcert_status make_of_polyomino(const char *name, polyomino_use use, gridcert_rule **rule,
                                         gridcert_error *error) {
    const char *own = strchr(name, ':') + 1;
    gc_pattern pattern, tile;
    if (!gc_draw_polyomino(own, use == AVOID ? GC_MARK_X : GC_MARK_EMPTY, &pattern))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "the rule '%.64s' names no polyomino; they are " GC_POLYOMINO_NAMES, name);
    gc_draw_polyomino(own, *own, &tile);
    gridcert_rule draft = {&pattern,
                           use != PACK,
                           .goal.is_fewest = true,
                           .states_goal = use == JAM,
                           .tiles = &tile,
                           .tile_count = use != AVOID};
    gc_set_factor(&draft.goal, *own, 1);
    *rule = gc_rule_make(&draft, GC_ALL_TURNS);
    return *rule ? GRIDCERT_OK : gc_out_of_memory(error);
}

static const char *block_flaw(const int *sides) {
    return sides[0] * sides[1] > GRIDCERT_MAX_PATTERN_MARKS ? "a block has at most 64 cells" : NULL;
}

static const char *leaper_flaw(const int *legs) {
    return legs[0] || legs[1] ? NULL : "M and N may not both be 0";
}

typedef struct {
    const char *form; /* Each capital stands for a number from `least` to `most`. */
    const char *forbids;
    rule_maker *make;
    int numbers[MOST_NUMBERS]; /* For a form with no capital. */
    int least, most;
    const char *(*flaw)(const int *numbers); /* May be NULL. */
    const char *lines; /* In place of `make`. If the form ends in MOVE, so do they. */
    polyomino_use use; /* In place of both, if the form ends in POLY. */
} builtin;

#define MOVE "MOVE"
#define POLY "POLY"

static const builtin builtins[] = {
    {"run:K", "K Xs in a row, a column or a diagonal", make_run, .least = GRIDCERT_MIN_RUN,
     .most = GRIDCERT_MAX_RUN},
    {"straight:K", "K Xs in a row or a column", make_straight, .least = 1,
     .most = GRIDCERT_MAX_PATTERN_SIDE},
    {"kings", "two Xs a king's move apart", make_kings, .numbers = {2}},
    {"knights", "two Xs a knight's move apart", make_leaper, .numbers = {1, 2}},
    {"leaper:M,N", "two Xs that are M cells apart one way and N the other", make_leaper,
     .most = GRIDCERT_MAX_LEG, .flaw = leaper_flaw},
    {"block:AxB", "a full A by B block, either way round", make_block, .least = 1,
     .most = GRIDCERT_MAX_PATTERN_SIDE, .flaw = block_flaw},
    {"polyominoes:N", "any N Xs joined by edges, N to 6", make_polyominoes, .least = 1,
     .most = MOST_POLYOMINO_CELLS},
    {"dominate:grid", "Xs on a cell and on all that share an edge with it", make_domination,
     .numbers = {1, 1}},
    {"dominate:king", "Xs on a cell and on all a king's move from it", make_domination,
     .numbers = {1, 2}},
    {"dominate:knight", "Xs on a cell and on all a knight's move from it", make_domination,
     .numbers = {5, 5}},
    {"total:grid", "Xs on all cells that share an edge with one cell", make_total_domination,
     .numbers = {1, 1}},
    {"total:king", "Xs on all cells a king's move from one cell", make_total_domination,
     .numbers = {1, 2}},
    {"apart:" MOVE, "two Xs that see each other", .lines = "each X sees 0 X by "},
    {"queens", "two Xs a queen's move apart", .lines = "each X sees 0 X by queen"},
    {"cover:" MOVE, "an empty cell that sees no X; the goal is the fewest Xs",
     .lines = "fewest X\neach empty sees 1.. X by "},
    {"attack:" MOVE, "any cell that sees no X; the goal is the fewest Xs",
     .lines = "fewest X\neach cell sees 1.. X by "},
    {"avoid:" POLY, "Xs on a polyomino, such as T4", .use = AVOID},
    {"pack:" POLY, "an overlap of such tiles; the goal is the most", .use = PACK},
    {"jam:" POLY, "room for one more such tile; the goal is the fewest", .use = JAM},
    {"life", "a birth or a death in Conway's Life",
     .lines = "each X sees 2..3 X by king\neach empty sees not 3 X by king\neach outside sees not "
              "3 X by king"}};

enum { BUILTINS = sizeof builtins / sizeof *builtins };

const char *gridcert_rule_builtin(size_t k, const char **forbids) {
    if (k >= BUILTINS) return NULL;
    if (forbids) *forbids = builtins[k].forbids;
    return builtins[k].form;
}

/* Whether `name` has the form. A number too large for any form is read as one past `most`. */
static bool matches(const builtin *entry, const char *name, int numbers[MOST_NUMBERS]) {
    memcpy(numbers, entry->numbers, sizeof entry->numbers);
    for (const char *form = entry->form; *form; form++) {
        if (strcmp(form, MOVE) == 0 || strcmp(form, POLY) == 0) return true;
        if (!isupper((unsigned char)*form)) {
            if (*name++ != *form) return false;
            continue;
        }
        if (!isdigit((unsigned char)*name)) return false;
        char *end;
        long number = strtol(name, &end, 10);
        *numbers++ = number > entry->most ? entry->most + 1 : (int)number;
        name = end;
    }
    return !*name;
}

static const builtin *find_builtin(const char *name, int numbers[MOST_NUMBERS]) {
    for (const builtin *entry = builtins; entry < builtins + BUILTINS; entry++)
        if (matches(entry, name, numbers)) return entry;
    return NULL;
}

static gridcert_status check_numbers(const builtin *entry, const char *name, const int *numbers,
                                     gridcert_error *error) {
    const int *number = numbers;
    for (const char *form = entry->form; *form; form++) {
        if (!isupper((unsigned char)*form)) continue;
        if (*number < entry->least || *number > entry->most)
            return gc_fail(error, GRIDCERT_BAD_INPUT,
                           "the rule '%s': in %s, %c must be from %d to %d", name, entry->form,
                           *form, entry->least, entry->most);
        number++;
    }
    const char *flaw = entry->flaw ? entry->flaw(numbers) : NULL;
    return flaw ? gc_fail(error, GRIDCERT_BAD_INPUT, "the rule '%s': %s", name, flaw) : GRIDCERT_OK;
}

/* The part before the colon counts most, so that `dominate` is near all three of its kind. */
static size_t distance_to(const builtin *entry, const char *name) {
    enum { FAMILY_WEIGHT = 4 };
    size_t family = strcspn(name, ":"), own_family = strcspn(entry->form, ":");
    size_t distance = FAMILY_WEIGHT * gc_spelling_distance(name, family, entry->form, own_family);
    const char *rest = name + family, *own_rest = entry->form + own_family;
    if (!*rest || entry->most || entry->lines || entry->use) return distance;
    return distance + gc_spelling_distance(rest, strlen(rest), own_rest, strlen(own_rest));
}

gridcert_status gc_refuse_name(const char *name, const char *what, gridcert_error *error) {
    size_t least = SIZE_MAX;
    for (const builtin *entry = builtins; entry < builtins + BUILTINS; entry++)
        if (distance_to(entry, name) < least) least = distance_to(entry, name);
    gridcert_error nearest = {""};
    for (const builtin *entry = builtins; entry < builtins + BUILTINS; entry++)
        if (distance_to(entry, name) == least)
            gc_describe(&nearest, "%s%s%s", nearest.message, nearest.message[0] ? ", " : "",
                        entry->form);
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "'%.256s' is no %s; the nearest names are: %s ('gridcert rules' lists all)",
                   name, what, nearest.message);
}

static gridcert_status read_lines(const builtin *entry, const char *name, gridcert_rule **rule,
                                  gridcert_error *error) {
    const char *move = strstr(entry->form, MOVE) ? strchr(name, ':') + 1 : NULL;
    gc_statement nearest = {0};
    gridcert_error text;
    if (move && gc_move_read(move, strlen(move), &nearest, &text))
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the rule %s: %s; this name would do: %.*s%s%s",
                       entry->form, text.message, (int)(move - name), name,
                       gc_move_name(nearest.move), nearest.legs[0] + nearest.legs[1] ? ":1,2" : "");
    gc_describe(&text, "%s%s", entry->lines, move ? move : "");
    return gridcert_rule_parse(text.message, strlen(text.message), entry->form, rule, error);
}

gridcert_status gridcert_rule_named(const char *name, gridcert_rule **rule, gridcert_error *error) {
    *rule = NULL;
    int numbers[MOST_NUMBERS];
    const builtin *entry = find_builtin(name, numbers);
    if (!entry) return gc_refuse_name(name, "built-in rule", error);
    if (entry->lines) return read_lines(entry, name, rule, error);
    if (entry->use) return make_of_polyomino(name, entry->use, rule, error);
    GC_TRY(check_numbers(entry, name, numbers, error));
    *rule = entry->make(numbers);
    return *rule ? GRIDCERT_OK : gc_out_of_memory(error);
}

bool gc_is_rule_name(const char *word) {
    int numbers[MOST_NUMBERS];
    return find_builtin(word, numbers);
}
