/* A whole certificate: the claim, the witness for its lower bound, the proof of its upper one. */
#include "state.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Each row is cut into groups of `run` adjacent cells, none of which can be full, and the rest. */
static int64_t trivial_proof(checker *self, const check_board *board) {
    (void)self;
    int64_t bound = 0;
    for (int64_t row = 0; row < board->height; row++)
        for (int64_t column = 0, adjacent = 0; column < board->length; column++) {
            adjacent = check_cell(board, row, column) == '#' ? 0 : adjacent + 1;
            bound += adjacent % board->run != 0;
        }
    return bound;
}

static const struct {
    const char *name;
    int64_t (*bound)(checker *self, const check_board *board);
} rules[] = {{"trivial", trivial_proof},
             {"sat", check_sat_proof},
             {"ilp", check_ilp_proof},
             {"profile", check_profile_proof},
             {"dp", check_dp_proof}};

static void read_claim(checker *self, check_report *claim) {
    claim->is_shape = check_accept(self, "shape");
    if (!claim->is_shape) check_expect(self, "maxx");
    claim->length = check_number(self, 1, INT32_MAX);
    claim->height = check_number(self, 1, INT32_MAX);
    check_expect(self, "run");
    claim->run = check_number(self, 2, INT32_MAX);
    bool between = check_accept(self, "between");
    if (!between) check_expect(self, "=");
    claim->lower = check_number(self, 0, claim->length * claim->height);
    claim->upper = between ? check_number(self, claim->lower, INT64_MAX) : claim->lower;

    char value[64];
    (void)snprintf(value, sizeof value, "= %" PRId64, claim->lower);
    if (claim->lower < claim->upper)
        (void)snprintf(value, sizeof value, "between %" PRId64 " %" PRId64, claim->lower,
                       claim->upper);
    (void)snprintf(claim->text, sizeof claim->text, "%s %" PRId64 " %" PRId64 " run %" PRId64 " %s",
                   claim->is_shape ? "shape" : "maxx", claim->length, claim->height, claim->run,
                   value);
}

static void check_citation(checker *self, check_report *claim) {
    REQUIRE(self, !claim->is_shape, "a shape needs a witness; the theorem is about rectangles");
    REQUIRE(self, claim->run == 3, "this run needs a witness; the theorem is about run 3");
    check_expect(self, "theorem");
    size_t size = 0;
    const char *word = check_word(self, &size);
    char hash[CHECK_HASH_SIZE] = {0};
    REQUIRE(self, size == sizeof hash - 1, "a SHA-256 has 64 hex digits");
    memcpy(hash, word, size);
    const check_request *request = self->request;
    const check_theorem *theorem =
        request->find_theorem ? request->find_theorem(request->context, hash) : NULL;
    REQUIRE(self, theorem, "found no verified theorem with the SHA-256 %s", hash);
    int64_t value = check_theorem_value(theorem, claim->length, claim->height);
    REQUIRE(self, value >= 0, "the theorem does not cover this board");
    REQUIRE(self, value == claim->lower && value == claim->upper, "the theorem gives %" PRId64,
            value);
    claim->rule = "theorem";
}

/* `shape` is NULL for a rectangle. */
static void check_both_bounds(checker *self, check_report *claim, const char *shape) {
    check_expect(self, "witness");
    check_board board = {claim->length, claim->height, claim->run, NULL}, witness = board;
    witness.cells = check_grid(self, board.length, board.height);
    size_t size = (size_t)(board.length * board.height);
    board.cells = shape ? shape : memset(check_alloc(self, size, 1), '.', size);
    for (size_t k = 0; k < size; k++) {
        REQUIRE(self, (witness.cells[k] == '#') == (board.cells[k] == '#'),
                "the witness and the board differ on whether cell %zu exists", k);
        REQUIRE(self, board.cells[k] != 'X' || witness.cells[k] == 'X',
                "the witness lacks the X that cell %zu must hold", k);
    }
    int64_t count = check_legal_count(self, &witness);
    REQUIRE(self, count == claim->lower, "the witness has %" PRId64 " Xs, not %" PRId64, count,
            claim->lower);

    check_expect(self, "proof");
    size_t rule = 0, rule_count = sizeof rules / sizeof *rules;
    while (rule < rule_count && !check_accept(self, rules[rule].name)) rule++;
    REQUIRE(self, rule < rule_count, "expected trivial, sat, ilp, profile or dp after `proof`");
    claim->rule = rules[rule].name;
    /* A bound under the witness can only come from a fault in a rule. */
    int64_t bound = rules[rule].bound(self, &board);
    REQUIRE(self, claim->lower <= bound && bound <= claim->upper,
            "the proof gives the bound %" PRId64 ", not %" PRId64, bound, claim->upper);
}

static void check_all(checker *self) {
    check_report *claim = self->report;
    FILE *comments = self->request->comments;
    char *shape = NULL;
    check_expect(self, "gridcert");
    check_expect(self, "certificate");
    int64_t version = check_number(self, -INT64_MAX, INT64_MAX);
    REQUIRE(self, version == 1, "the format's version is %" PRId64 "; this checker reads 1",
            version);
    check_expect(self, "claim");
    if (check_accept(self, "theorem")) {
        size_t size = 0;
        const check_theorem *theorem = check_theorem_proof(self, &size, claim, comments);
        claim->theorem = malloc(size);
        if (!claim->theorem) check_leave(self, CHECK_NO_MEMORY, "out of memory");
        memcpy(claim->theorem, theorem, size);
    } else {
        read_claim(self, claim);
        if (claim->is_shape) shape = check_grid(self, claim->length, claim->height);
        if (check_accept(self, "proof"))
            check_citation(self, claim);
        else
            check_both_bounds(self, claim, shape);
    }
    check_expect(self, "end");
    REQUIRE(self, check_at_end(self), "there is more after `end`");
    for (int64_t row = 0; shape && comments && row < claim->height; row++)
        (void)fprintf(comments, "c %.*s\n", (int)claim->length, shape + row * claim->length);
}

check_verdict check_certificate(const check_request *request, check_report *report) {
    return check_run(request, report, check_all);
}
