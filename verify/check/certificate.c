/* A whole certificate: the claim, the witness for its lower bound, the proof of its upper one. */
#include "model.h"
#include "parts.h"
#include "state.h"
#include "statement.h"
#include "theorem.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_DEPTH = 64, CELLS_PER_CHARGE = 1 << 8 };

/* Reads a SHA-256, and returns the theorem with that hash. */
static const check_theorem *read_cited(checker *self, const check_board *board) {
    REQUIRE(self, !board->cells, "the theorem is about rectangles, not shapes");
    REQUIRE(self, board->wrap == CHECK_WRAP_NONE, "the theorem is about boards on a plane");
    if (board->rule->run != 3) check_needs_version(self, 2, "proof theorem");
    size_t size = 0;
    const char *word = check_word(self, &size);
    REQUIRE(self, size == CHECK_HASH_SIZE - 1, "a SHA-256 has 64 hex digits");
    const char *hash = memcpy(self->report->cited, word, CHECK_HASH_SIZE - 1);
    const check_request *request = self->request;
    const check_theorem *theorem =
        request->find_theorem ? request->find_theorem(request->context, hash) : NULL;
    REQUIRE(self, theorem, "found no verified theorem with the SHA-256 %s", hash);
    return theorem;
}

/* The most Xs that it gives a board. Only the claim's own rule may be general. */
static int64_t value_by(checker *self, const check_theorem *theorem, const check_board *board,
                        bool is_triangle) {
    REQUIRE(self,
            board->rule->is_general ? check_theorem_has_puzzle(theorem, self->report->rule)
                                    : check_theorem_is_about(theorem, board->rule),
            "the theorem has another rule");
    const int64_t value = check_theorem_value(theorem, board->length, board->height);
    REQUIRE(self, value >= 0 && theorem->has_triangles == is_triangle,
            "the theorem does not cover this board");
    return value;
}

static int64_t cited_value(checker *self, const check_board *board) {
    return value_by(self, read_cited(self, board), board, false);
}

typedef struct proof_rule {
    const char *name;
    check_bounding *bound;
    check_counting *count; /* NULL if it proves no count. */
    int version;           /* The first that has it. */
    bool takes_any_size;   /* If not, it is given a rectangle's cells in place of NULL. */
    bool needs_patterns;   /* Whether it is sound only for a rule that is not general. */
    bool takes_model;
} proof_rule;

static const proof_rule proof_rules[] = {
    {"trivial", check_trivial_proof, .version = 1, .takes_any_size = true, .takes_model = true},
    {"sat", check_sat_proof, .version = 1, .takes_model = true},
    {"ilp", check_ilp_proof, .version = 1, .takes_model = true},
    {"profile", check_profile_proof, .version = 1, .needs_patterns = true},
    {"dp", check_dp_proof, .version = 1, .takes_any_size = true, .needs_patterns = true},
    {"parts", check_parts_proof, check_parts_count, .version = 2, .takes_any_size = true,
     .takes_model = true},
    {"rectangle", check_rectangle_proof, .version = 2, .takes_any_size = true,
     .needs_patterns = true},
    {"pieces", check_pieces_proof, .version = 2, .takes_any_size = true},
    {"theorem", cited_value, .version = 1, .takes_any_size = true, .needs_patterns = true},
    {"patterns", check_patterns_proof, .version = 3, .takes_any_size = true},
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
    if (rule->bound != check_patterns_proof) leave_unless_wanted(self, rule->name);
    check_needs_version(self, rule->version, rule->name);
    return rule;
}

/* `digits` is the count to be proven as well, or NULL. */
static int64_t read_proof(checker *self, const check_board *board, const char *digits) {
    REQUIRE(self, self->depth < MOST_DEPTH, "proofs nest more than %d deep", MOST_DEPTH);
    const proof_rule *rule = read_proof_rule(self);
    REQUIRE(self, !digits || rule->count, "the rule %s proves no count", rule->name);
    REQUIRE(self, !rule->needs_patterns || !board->rule->is_general,
            "the rule %s is for the most Xs under patterns alone", rule->name);
    REQUIRE(self, rule->takes_model || !board->model, "the rule %s is for no model", rule->name);
    check_board held = *board;
    char *cells = NULL;
    if (!board->cells && !rule->takes_any_size)
        held.cells = cells = check_free_cells(self, board->length, board->height);
    const bool only_leads_on =
        rule->bound == check_rectangle_proof || rule->bound == check_patterns_proof;
    if (!self->report->proof && !only_leads_on) self->report->proof = rule->name;
    self->depth++;
    int64_t bound = digits ? rule->count(self, &held, digits) : rule->bound(self, &held);
    self->depth--;
    check_release(self, cells);
    return bound;
}

int64_t check_proof(checker *self, const check_board *board) {
    return read_proof(self, board, NULL);
}

/* Only an empty set can make the empty rectangle illegal. */
int64_t check_required_count(checker *self, const check_board *board) {
    if (board->cells) return check_legal_count(self, board);
    if (!board->rule->has_plus) return 0; /* Each set then has the cell under an X. */
    check_board small = check_cut_down(board);
    small.cells = check_free_cells(self, small.length, small.height);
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
        REQUIRE(self, given != '_' || cells[k] == '.',
                "the witness has an X in cell %" PRId64 ", which must stay empty", k);
    }
    check_board witness = *board;
    witness.cells = cells;
    int64_t count = check_legal_count(self, &witness);
    check_release(self, cells);
    return count;
}

static int64_t count_stretched(checker *self, const check_board *board) {
    REQUIRE(self, !board->cells, "only a rectangle has a stretched witness");
    REQUIRE(self, !board->rule->has_slider, "a slider sees past any seam");
    for (int64_t n = 0; n < board->rule->statement_count; n++)
        REQUIRE(self, check_lands_apart(board, &board->rule->statements[n]),
                "a move meets itself round the wrap, so a seam does not hold");
    const check_stretch stretch = check_read_stretch(self, board, false);
    const int64_t count = check_stretch_count(&stretch, board->length, board->height);
    REQUIRE(self, count >= 0, "whole blocks do not take the witness to the board's size");
    return count;
}

/* Returns the number of Xs in a placement that it has shown to be legal. */
static int64_t read_witness(checker *self, const check_board *board) {
    check_expect(self, "witness");
    if (check_accept(self, "none")) {
        check_needs_version(self, 2, "witness none");
        REQUIRE(self, !board->rule->is_general, "the witness of a puzzle must be drawn");
        return check_required_count(self, board);
    }
    if (check_accept(self, "stretched")) {
        check_needs_version(self, 2, "witness stretched");
        return count_stretched(self, board);
    }
    return count_grid(self, board);
}

/* The theorem gives both bounds, so there is no witness. */
static void check_citation(checker *self, const check_board *board, check_report *claim) {
    REQUIRE(self, !claim->count, "the theorem proves no count");
    REQUIRE(self, claim->outline != CHECK_TRIANGLE || !claim->symmetries,
            "the theorem proves no symmetries of a triangle");
    check_expect(self, "theorem");
    leave_unless_wanted(self, "theorem");
    const check_theorem *theorem = read_cited(self, board);
    int64_t value = value_by(self, theorem, board, claim->outline == CHECK_TRIANGLE);
    if (board->rule->is_general) value = check_theorem_goal(theorem, board->length, board->height);
    REQUIRE(self, value == claim->lower && value == claim->upper, "the theorem gives %" PRId64,
            value);
    claim->proof = "theorem";
}

static int64_t witness_worth(checker *self, const check_claim *claim) {
    if (claim->model) return check_model_witness(self, claim->model);
    const int64_t xs = read_witness(self, &claim->board);
    return check_favours_empty(claim) ? claim->total - xs : xs;
}

/* Returns what the witness's Xs are worth on the normal board. */
static int64_t check_found(checker *self, const check_claim *claim) {
    if (claim->found == CHECK_NO_VALUE) return CHECK_NO_BOARD;
    const int64_t worth = witness_worth(self, claim);
    REQUIRE(self, check_value(claim, worth) == claim->found,
            "the witness has %" PRId64 "%s, not %" PRId64, check_value(claim, worth),
            claim->board.rule->is_general ? " as its value" : " Xs", claim->found);
    return worth;
}

/* Returns the bound on the normal board. */
static int64_t check_both_bounds(checker *self, const check_claim *claim, const char *count) {
    const int64_t reached = check_found(self, claim);
    const check_board normal = check_normal_board(self, claim);
    int64_t most = read_proof(self, &normal, count);
    if (most < 0 && reached < 0) return most; /* With no legal board, every bound is true. */
    if (most > claim->total) most = claim->total;
    const int64_t bound = most < 0 ? most : check_value(claim, most);
    REQUIRE(self, claim->bound != CHECK_NO_VALUE, "the proof gives the bound %" PRId64 ", not none",
            bound);
    /* A bound that the witness beats can only come from a fault in a proof rule. */
    const bool is_true = most >= (normal.rule->is_flat ? 0 : reached);
    REQUIRE(self, is_true && (claim->is_fewest ? bound >= claim->bound : bound <= claim->bound),
            "the proof gives the bound %" PRId64 ", not %" PRId64, bound, claim->bound);
    return most;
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
    REQUIRE(self, !request->model || check_peek(self, "model"), "the claim is about no model");
    if (check_accept(self, "theorem")) {
        if (request->wants) check_leave(self, CHECK_OTHER_RULE, "theorem");
        leave_unless_wanted(self, "theorem");
        claim->run = 3; /* Unless the theorem names its rule. */
        size_t size = 0;
        const check_theorem *theorem = check_theorem_proof(self, &size, claim);
        claim->theorem = check_keep(self, theorem, size);
    } else {
        const check_claim read = check_read_claim(self, claim);
        if (request->wants && !request->wants(request->wants_context, claim, read.board.cells))
            check_leave(self, CHECK_OTHER_RULE, "another claim");
        int64_t most = CHECK_NO_BOARD;
        if (read.is_cited && check_accept(self, "proof"))
            check_citation(self, &read.board, claim);
        else
            most = check_both_bounds(self, &read, claim->count);
        if (claim->symmetries) check_turns(self, &read, claim, most);
    }
    check_expect(self, "end");
    REQUIRE(self, check_at_end(self), "there is more after `end`");
}

check_verdict check_certificate(const check_request *request, check_report *report) {
    return check_run(request, report, check_all);
}
