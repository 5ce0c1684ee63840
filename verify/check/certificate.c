/* A whole certificate: the claim, the witness for its lower bound, the proof of its upper one. */
#include "parts.h"
#include "state.h"
#include "theorem.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_DEPTH = 64, CELLS_PER_CHARGE = 1 << 8 };

/* Reads a SHA-256, and returns the maximum that the theorem with that hash gives. */
static int64_t cited_value(checker *self, const check_board *board) {
    REQUIRE(self, !board->cells, "the theorem is about rectangles, not shapes");
    REQUIRE(self, board->wrap == CHECK_WRAP_NONE, "the theorem is about boards on a plane");
    if (board->rule->run != 3) check_needs_version_2(self, "proof theorem");
    size_t size = 0;
    const char *word = check_word(self, &size);
    REQUIRE(self, size == CHECK_HASH_SIZE - 1, "a SHA-256 has 64 hex digits");
    const char *hash = memcpy(self->report->cited, word, CHECK_HASH_SIZE - 1);
    const check_request *request = self->request;
    const check_theorem *theorem =
        request->find_theorem ? request->find_theorem(request->context, hash) : NULL;
    REQUIRE(self, theorem, "found no verified theorem with the SHA-256 %s", hash);
    REQUIRE(self, check_theorem_is_about(theorem, board->rule), "the theorem has another rule");
    int64_t value = check_theorem_value(theorem, board->length, board->height);
    REQUIRE(self, value >= 0, "the theorem does not cover this board");
    return value;
}

typedef struct proof_rule {
    const char *name;
    check_bounding *bound;
    check_counting *count; /* NULL if it proves no count. */
    bool is_in_version_1;
    bool takes_any_size; /* If not, it is given a rectangle's cells in place of NULL. */
} proof_rule;

static const proof_rule proof_rules[] = {
    {"trivial", check_trivial_proof, .is_in_version_1 = true, .takes_any_size = true},
    {"sat", check_sat_proof, .is_in_version_1 = true},
    {"ilp", check_ilp_proof, .is_in_version_1 = true},
    {"profile", check_profile_proof, .is_in_version_1 = true},
    {"dp", check_dp_proof, .is_in_version_1 = true, .takes_any_size = true},
    {"parts", check_parts_proof, check_parts_count, .takes_any_size = true},
    {"rectangle", check_rectangle_proof, .takes_any_size = true},
    {"pieces", check_pieces_proof, .takes_any_size = true},
    {"theorem", cited_value, .takes_any_size = true},
};

static void leave_unless_wanted(checker *self, const char *name) {
    const char *wanted = self->request->only_rule;
    if (wanted && strcmp(wanted, name) != 0) check_leave(self, CHECK_OTHER_RULE, name);
}

static const proof_rule *read_proof_rule(checker *self) {
    check_expect(self, "proof");
    const proof_rule *rule = proof_rules, *end = rule + sizeof proof_rules / sizeof *rule;
    while (rule < end && !check_accept(self, rule->name)) rule++;
    REQUIRE(self, rule < end, "expected the name of a proof rule after `proof`");
    leave_unless_wanted(self, rule->name);
    if (!rule->is_in_version_1) check_needs_version_2(self, rule->name);
    return rule;
}

/* The cells of a rectangle. */
static char *free_cells(checker *self, int64_t length, int64_t height) {
    char *cells = check_alloc(self, (size_t)height, (size_t)length);
    for (int64_t row = 0; row < height; row++) {
        check_spend(self, (uint64_t)length);
        memset(cells + row * length, '.', (size_t)length);
    }
    return cells;
}

/* `digits` is the count to be proven as well, or NULL. */
static int64_t read_proof(checker *self, const check_board *board, const char *digits) {
    REQUIRE(self, self->depth < MOST_DEPTH, "proofs nest more than %d deep", MOST_DEPTH);
    const proof_rule *rule = read_proof_rule(self);
    REQUIRE(self, !digits || rule->count, "the rule %s proves no count", rule->name);
    check_board held = *board;
    char *cells = NULL;
    if (!board->cells && !rule->takes_any_size)
        held.cells = cells = free_cells(self, board->length, board->height);
    if (!self->report->proof || strcmp(self->report->proof, "rectangle") == 0)
        self->report->proof = rule->name;
    self->depth++;
    int64_t bound = digits ? rule->count(self, &held, digits) : rule->bound(self, &held);
    self->depth--;
    check_release(self, cells);
    return bound;
}

int64_t check_proof(checker *self, const check_board *board) {
    return read_proof(self, board, NULL);
}

/* Only an empty set can make the empty rectangle illegal. A copy of a pattern reaches over at most
 * one end of a long side, so a side of twice the largest pattern has every kind of copy. */
int64_t check_required_count(checker *self, const check_board *board) {
    if (board->cells) return check_legal_count(self, board);
    const check_rule *rule = board->rule;
    if (!rule->has_plus) return 0; /* Each set then has the cell under an X. */
    const int64_t enough = 2 * (rule->rows > rule->columns ? rule->rows : rule->columns);
    check_board small = *board;
    if (small.length > enough) small.length = enough;
    if (small.height > enough) small.height = enough;
    small.cells = free_cells(self, small.length, small.height);
    const int64_t count = check_legal_count(self, &small);
    check_release(self, (void *)small.cells);
    return count;
}

static int64_t count_grid(checker *self, const check_board *board) {
    char *cells = check_grid(self, board->length, board->height);
    for (int64_t k = 0; k < board->length * board->height; k++) {
        if (k % CELLS_PER_CHARGE == 0) check_spend(self, CELLS_PER_CHARGE);
        const char given = board->cells ? board->cells[k] : '.';
        REQUIRE(self, (cells[k] == '#') == (given == '#'),
                "the witness and the board differ on whether cell %" PRId64 " exists", k);
        REQUIRE(self, given != 'X' || cells[k] == 'X',
                "the witness lacks the X that cell %" PRId64 " must hold", k);
    }
    check_board witness = *board;
    witness.cells = cells;
    int64_t count = check_legal_count(self, &witness);
    check_release(self, cells);
    return count;
}

static int64_t count_stretched(checker *self, const check_board *board) {
    REQUIRE(self, !board->cells, "only a rectangle has a stretched witness");
    const check_stretch stretch = check_read_stretch(self, board);
    const int64_t count = check_stretch_count(&stretch, board->length, board->height);
    REQUIRE(self, count >= 0, "whole blocks do not take the witness to the board's size");
    return count;
}

/* Returns the number of Xs in a placement that it has shown to be legal. */
static int64_t read_witness(checker *self, const check_board *board) {
    check_expect(self, "witness");
    if (check_accept(self, "none")) {
        check_needs_version_2(self, "witness none");
        return check_required_count(self, board);
    }
    if (check_accept(self, "stretched")) {
        check_needs_version_2(self, "witness stretched");
        return count_stretched(self, board);
    }
    return count_grid(self, board);
}

static void read_count(checker *self, check_report *claim) {
    check_needs_version_2(self, "count");
    REQUIRE(self, claim->lower == claim->upper, "a count needs the exact maximum");
    size_t size = 0;
    const char *word = check_word(self, &size);
    char *digits = memcpy(check_alloc(self, size + 1, 1), word, size);
    REQUIRE(self, strspn(digits, "0123456789") == size && digits[0] != '0',
            "a count is digits alone, with no leading zero");
    claim->count = check_keep(self, digits, size + 1);
    check_say(self, "c count %s\n", digits);
}

static void word_claim(checker *self, const check_board *board, check_report *claim) {
    static const char *const wraps[] = {"", " wrap length", " wrap height", " wrap both"};
    const check_rule *rule = board->rule;
    check_text text = {0};
    check_append(self, &text, "%s %" PRId64 " %" PRId64 " %s %" PRId64 "%s",
                 claim->is_shape ? "shape" : "maxx", board->length, board->height,
                 rule->run ? "run" : "rule", rule->run ? rule->run : rule->pattern_count,
                 wraps[board->wrap]);
    if (claim->lower == claim->upper)
        check_append(self, &text, " = %" PRId64, claim->lower);
    else
        check_append(self, &text, " between %" PRId64 " %" PRId64, claim->lower, claim->upper);
    (void)snprintf(claim->text, sizeof claim->text, "%s", text.data);
}

static check_board read_claim(checker *self, check_report *claim) {
    check_board board = {0};
    claim->is_shape = check_accept(self, "shape");
    if (!claim->is_shape) check_expect(self, "maxx");
    claim->length = board.length = check_number(self, 1, INT32_MAX);
    claim->height = board.height = check_number(self, 1, INT32_MAX);
    board.rule = check_read_rule(self, board.length > board.height ? board.length : board.height);
    claim->wrap = board.wrap = check_read_wrap(self);
    claim->is_transposable = board.rule->is_transposable && !claim->is_shape &&
                             (board.wrap == CHECK_WRAP_NONE || board.wrap == CHECK_WRAP_BOTH);
    check_report_rule(self, board.rule);

    bool between = check_accept(self, "between");
    if (!between) check_expect(self, "=");
    claim->lower = check_number(self, 0, board.length * board.height);
    claim->upper = between ? check_number(self, claim->lower, INT64_MAX) : claim->lower;
    if (check_accept(self, "count")) read_count(self, claim);
    word_claim(self, &board, claim);

    if (!claim->is_shape) return board;
    board.cells = check_grid(self, board.length, board.height);
    if (!board.rule->run) check_say(self, "c shape\n");
    for (int64_t row = 0; row < board.height; row++)
        check_say(self, "c %.*s\n", (int)board.length, board.cells + row * board.length);
    return board;
}

/* The theorem gives both bounds, so there is no witness. */
static void check_citation(checker *self, const check_board *board, check_report *claim) {
    REQUIRE(self, !claim->count, "the theorem proves no count");
    check_expect(self, "theorem");
    leave_unless_wanted(self, "theorem");
    int64_t value = cited_value(self, board);
    REQUIRE(self, value == claim->lower && value == claim->upper, "the theorem gives %" PRId64,
            value);
    claim->proof = "theorem";
}

static void check_both_bounds(checker *self, const check_board *board, const check_report *claim) {
    int64_t count = read_witness(self, board);
    REQUIRE(self, count == claim->lower, "the witness has %" PRId64 " Xs, not %" PRId64, count,
            claim->lower);
    /* A bound under the witness can only come from a fault in a proof rule. */
    int64_t bound = read_proof(self, board, claim->count);
    REQUIRE(self, claim->lower <= bound && bound <= claim->upper,
            "the proof gives the bound %" PRId64 ", not %" PRId64, bound, claim->upper);
}

static void check_all(checker *self) {
    check_report *claim = self->report;
    const check_request *request = self->request;
    check_expect(self, "gridcert");
    check_expect(self, "certificate");
    self->version = check_number(self, -INT64_MAX, INT64_MAX);
    REQUIRE(self, self->version >= 1 && self->version <= CHECK_LATEST_VERSION,
            "the format's version is %" PRId64 "; this checker reads 1 to %d", self->version,
            CHECK_LATEST_VERSION);
    check_expect(self, "claim");
    if (check_accept(self, "theorem")) {
        if (request->wants) check_leave(self, CHECK_OTHER_RULE, "theorem");
        leave_unless_wanted(self, "theorem");
        claim->run = 3; /* Unless the theorem names its rule. */
        size_t size = 0;
        const check_theorem *theorem = check_theorem_proof(self, &size, claim);
        claim->theorem = check_keep(self, theorem, size);
    } else {
        const check_board board = read_claim(self, claim);
        if (request->wants && !request->wants(request->wants_context, claim, board.cells))
            check_leave(self, CHECK_OTHER_RULE, "another claim");
        if (check_accept(self, "proof"))
            check_citation(self, &board, claim);
        else
            check_both_bounds(self, &board, claim);
    }
    check_expect(self, "end");
    REQUIRE(self, check_at_end(self), "there is more after `end`");
}

check_verdict check_certificate(const check_request *request, check_report *report) {
    return check_run(request, report, check_all);
}
