#include "model.h"
#include "statement.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FACTOR = 1000000, MOST_HEX_SIDE = 4096 };

static const char *const wrap_words[] = {"", " wrap length", " wrap height", " wrap both"};

static void read_sides(checker *self, check_board *board) {
    board->length = check_number(self, 1, INT32_MAX);
    board->height = check_number(self, 1, INT32_MAX);
}

/* Appends a number of any length, with its own terminator, and returns its place. */
static size_t read_digits(checker *self, const char *name, check_text *numbers) {
    size_t size = 0;
    const char *word = check_word(self, &size);
    const size_t place = numbers->size;
    numbers->size += size + 1;
    numbers->data = check_resize(self, numbers->data, numbers->size, 1);
    const char *digits = memcpy(numbers->data + place, word, size);
    REQUIRE(self, strspn(digits, "0123456789") == size && digits[0] != '0',
            "a count is digits alone, with no leading zero");
    check_say(self, "c %s %s\n", name, digits);
    return place;
}

static void read_counts(checker *self, check_report *report) {
    check_text numbers = {0};
    if (check_accept(self, "count")) {
        check_needs_version(self, 2, "count");
        REQUIRE(self, report->lower == report->upper && report->lower != CHECK_NO_VALUE,
                "a count needs the exact maximum");
        read_digits(self, "count", &numbers);
    }
    if (check_accept(self, "symmetries")) {
        check_needs_version(self, 3, "symmetries");
        report->symmetries = (int)check_number(self, 1, CHECK_MAX_TURNS);
        check_say(self, "c symmetries %d\n", report->symmetries);
    }
    if (!numbers.data) return;
    const bool has_classes = report->symmetries && check_accept(self, "classes");
    const size_t place = has_classes ? read_digits(self, "classes", &numbers) : 0;
    report->count = check_keep(self, numbers.data, numbers.size);
    if (has_classes) report->classes = report->count + place;
}

/* The claim of versions 1 and 2: the most Xs, under a run or patterns. */
static void read_maxx(checker *self, check_claim *claim, check_report *report, check_text *words) {
    check_board *board = &claim->board;
    if (check_accept(self, "shape"))
        report->outline = CHECK_SHAPE;
    else
        check_expect(self, "maxx");
    read_sides(self, board);
    const check_rule *rule = board->rule =
        check_read_rule(self, board->length > board->height ? board->length : board->height);
    board->wrap = check_read_wrap(self);
    check_report_rule(self, rule, "");
    claim->factors[__builtin_ctz(CHECK_X)] = 1;

    const bool between = check_accept(self, "between");
    if (!between) check_expect(self, "=");
    report->lower = check_number(self, 0, board->length * board->height);
    report->upper = between ? check_number(self, report->lower, INT64_MAX) : report->lower;
    check_append(self, words, "%s %" PRId64 " %" PRId64 " %s %" PRId64,
                 report->outline == CHECK_SHAPE ? "shape" : "maxx", board->length, board->height,
                 rule->run ? "run" : "rule", rule->run ? rule->run : rule->pattern_count);
}

/* Row r of a triangle has the columns 0 to r. A hexagon has those within its side of r. */
static void read_hexagonal(checker *self, check_board *board, bool is_triangle, check_text *words) {
    const int64_t side = check_number(self, 1, is_triangle ? INT32_MAX : MOST_HEX_SIDE),
                  size = is_triangle ? side : 2 * side - 1;
    *board = (check_board){.length = size, .height = size};
    check_append(self, words, " %s %" PRId64, is_triangle ? "triangle" : "hexagon", side);
    if (is_triangle) return;
    char *cells = check_free_cells(self, size, size);
    for (int64_t row = 0; row < size; row++)
        for (int64_t column = 0; column < size; column++)
            if (llabs(column - row) >= side) cells[row * size + column] = '#';
    board->cells = cells;
}

static check_outline read_outline(checker *self, check_board *board, check_text *words) {
    const bool is_triangle = check_accept(self, "triangle");
    if (is_triangle || check_accept(self, "hexagon")) {
        read_hexagonal(self, board, is_triangle, words);
        return is_triangle ? CHECK_TRIANGLE : CHECK_HEXAGON;
    }
    const bool is_shape = check_accept(self, "shape");
    if (!is_shape) check_expect(self, "rectangle");
    read_sides(self, board);
    check_append(self, words, "%s %" PRId64 " %" PRId64, is_shape ? " shape" : "", board->length,
                 board->height);
    return is_shape ? CHECK_SHAPE : CHECK_RECTANGLE;
}

/* Returns the term's content. */
static int read_term(checker *self, check_claim *claim, check_text *words) {
    char name[] = "A";
    while (*name < 'Z' && !check_peek(self, name)) ++*name;
    const bool is_bare = check_peek(self, name) || check_peek(self, "empty");
    const int64_t factor = is_bare ? 1 : check_number(self, -MOST_FACTOR, MOST_FACTOR);
    size_t size = 0;
    const char *word = check_word(self, &size);
    const int content = check_content(word, size);
    REQUIRE(self, content, "a goal's term is about a letter or `empty`");
    claim->factors[__builtin_ctz((unsigned)content)] = factor;
    if (!is_bare) check_append(self, words, " %" PRId64, factor);
    check_append(self, words, " %.*s", (int)size, word);
    return content;
}

/* Returns the contents that it names. */
static int read_goal(checker *self, check_claim *claim, check_text *words) {
    claim->is_fewest = check_accept(self, "fewest");
    if (!claim->is_fewest) check_expect(self, "most");
    check_append(self, words, claim->is_fewest ? "fewest" : "most");
    int named = read_term(self, claim, words);
    while (check_accept(self, "+")) {
        check_append(self, words, " +");
        const int content = read_term(self, claim, words);
        REQUIRE(self, !(named & content), "the goal has two terms for one thing");
        named |= content;
    }
    return named;
}

static int64_t read_value(checker *self) {
    return check_accept(self, "none") ? CHECK_NO_VALUE : check_number(self, -INT64_MAX, INT64_MAX);
}

static void read_values(checker *self, check_report *report) {
    const bool between = check_accept(self, "between");
    if (!between) check_expect(self, "=");
    report->lower = read_value(self);
    report->upper = between ? read_value(self) : report->lower;
}

static void read_model(checker *self, check_claim *claim, check_report *report, check_text *words) {
    check_needs_version(self, 3, "model");
    report->outline = CHECK_MODEL;
    check_read_model(self, claim, words);
    read_values(self, report);
}

void check_read_puzzle_rule(checker *self, check_claim *claim, check_text *words) {
    check_needs_version(self, 3, "puzzle");
    check_expect(self, "grid");
    const bool is_hex = claim->is_hex = check_accept(self, "hex");
    if (!is_hex) check_expect(self, "square");
    const int counted = read_goal(self, claim, words);
    check_text heading = {0};
    check_append(self, &heading, "grid %s\n%s\n", is_hex ? "hex" : "square", words->data);
    check_say(self, "%sc %s\n", is_hex ? "c grid hex\n" : "", words->data);
    check_rule *rule = check_read_general_rule(self, is_hex);
    REQUIRE(self, !((counted | rule->named) & ~rule->letters & ~CHECK_EMPTY),
            "the rule has a letter that is no piece and no tile");
    rule->is_flat =
        check_factor(claim, CHECK_X) == check_factor(claim, CHECK_EMPTY) && !rule->depth;
    check_report_rule(self, rule, heading.data);
    claim->board.rule = rule;
}

static void read_puzzle(checker *self, check_claim *claim, check_report *report,
                        check_text *words) {
    check_read_puzzle_rule(self, claim, words);
    check_board *board = &claim->board;
    const check_rule *rule = board->rule;
    const int64_t per_x = check_factor(claim, CHECK_X),
                  per_empty = check_factor(claim, CHECK_EMPTY);
    report->outline = read_outline(self, board, words);
    board->rule = rule;
    board->wrap = check_read_wrap(self);
    const int64_t factor = llabs(per_x) > llabs(per_empty) ? llabs(per_x) : llabs(per_empty);
    REQUIRE(self, factor <= INT64_MAX / (board->length * board->height),
            "the goal's values do not fit in 63 bits");
    read_values(self, report);
    const bool says_hex = claim->is_hex && report->outline != CHECK_TRIANGLE && !board->cells;
    check_append(self, words, "%s rule %" PRId64, says_hex ? " hex" : "",
                 rule->tile_count + rule->pattern_count + rule->statement_count);
}

static void append_value(checker *self, check_text *words, int64_t value) {
    if (value == CHECK_NO_VALUE)
        check_append(self, words, " none");
    else
        check_append(self, words, " %" PRId64, value);
}

static void read_shape(checker *self, check_board *board) {
    char marks[CHECK_ALPHABET_SIZE];
    check_spell(board->rule->pieces, "_.#", marks);
    board->cells =
        check_drawing(self, board->length, board->height, board->rule->is_general ? marks : "X.#");
    if (!board->rule->run) check_say(self, "c shape\n");
    for (int64_t row = 0; row < board->height; row++)
        check_say(self, "c %.*s\n", (int)board->length, board->cells + row * board->length);
}

void check_weigh_cells(check_claim *claim) {
    const int64_t per_x = check_factor(claim, CHECK_X),
                  per_empty = check_factor(claim, CHECK_EMPTY);
    const bool is_exchanged = check_favours_empty(claim);
    claim->total = claim->cell_count;
    claim->base = (is_exchanged ? per_x : per_empty) * claim->total;
    claim->unit = is_exchanged ? per_empty - per_x : per_x - per_empty;
}

check_claim check_read_claim(checker *self, check_report *report) {
    check_claim claim = {0};
    check_board *board = &claim.board;
    check_text words = {0};
    if (check_accept(self, "model"))
        read_model(self, &claim, report, &words);
    else
        (check_accept(self, "puzzle") ? read_puzzle : read_maxx)(self, &claim, report, &words);
    read_counts(self, report);
    if (report->outline == CHECK_SHAPE) read_shape(self, board);

    claim.found = claim.is_fewest ? report->upper : report->lower;
    claim.bound = claim.is_fewest ? report->lower : report->upper;
    claim.is_cited = claim.found != CHECK_NO_VALUE && check_peek(self, "proof");

    /* A citation needs no cells, so its triangle may be of any size. */
    if (report->outline == CHECK_TRIANGLE && !claim.is_cited) {
        REQUIRE(self, board->length <= MOST_HEX_SIDE, "only a citation has so large a triangle");
        board->cells = check_triangle_cells(self, board->length);
    }
    claim.cell_count = board->length * board->height;
    for (int64_t k = 0; board->cells && k < board->length * board->height; k++)
        claim.cell_count -= board->cells[k] == '#';
    if (!board->rule->depth) check_weigh_cells(&claim);
    if (board->rule->depth && !claim.model) check_lay_model(self, &claim);
    report->has_model = claim.model;

    report->length = board->length;
    report->height = board->height;
    report->wrap = board->wrap;
    report->is_transposable = board->rule->is_transposable && !board->cells &&
                              (board->wrap == CHECK_WRAP_NONE || board->wrap == CHECK_WRAP_BOTH);
    check_append(self, &words, "%s %s", wrap_words[board->wrap],
                 report->lower == report->upper ? "=" : "between");
    append_value(self, &words, report->lower);
    if (report->lower != report->upper) append_value(self, &words, report->upper);
    (void)snprintf(report->text, sizeof report->text, "%s", words.data);
    return claim;
}

check_board check_normal_board(checker *self, const check_claim *claim) {
    if (claim->model) return claim->model->board;
    check_board normal = claim->board;
    if (!check_favours_empty(claim)) return normal;
    normal.rule = check_exchange_rule(self, normal.rule);
    if (!normal.cells) return normal;
    char *cells = check_alloc(self, (size_t)normal.height, (size_t)normal.length);
    for (int64_t k = 0; k < normal.length * normal.height; k++) {
        cells[k] = normal.cells[k];
        if (cells[k] == 'X' || cells[k] == '_') cells[k] = cells[k] == 'X' ? '_' : 'X';
    }
    normal.cells = cells;
    return normal;
}
