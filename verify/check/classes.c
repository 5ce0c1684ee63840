/* The symmetries of a puzzle, and the classes of its optimal boards.
 *
 * A symmetry is a turn that keeps the rule, the wrap and the cells. Every turn is tried, and what
 * two keep is kept by one after the other, so they form a group. By Burnside's lemma the classes
 * are then the mean, over the symmetries, of the optimal boards that one fixes. */
#include "model.h"
#include "natural.h"
#include "parts.h"
#include "statement.h"
#include "symmetry.h"

#include <inttypes.h>
#include <string.h>

/* A turn, and the shift that brings the turned board back. */
typedef struct motion {
    checker *check;
    const check_claim *claim;
    int turn;
    check_offset shift;
} motion;

static check_offset moved(const motion *self, int64_t row, int64_t column) {
    const check_offset at =
        check_turn((check_offset){row, column}, self->turn, self->claim->is_hex);
    check_spend(self->check, 16);
    return (check_offset){at.down + self->shift.down, at.right + self->shift.right};
}

/* Rows and columns must stay as they are, or change places on a square torus. */
static bool keeps_wrap(const motion *self, const check_board *board) {
    const check_offset along = moved(self, 0, 1), down = moved(self, 1, 0);
    if (board->wrap == CHECK_WRAP_NONE || (!along.down && !down.right)) return true;
    return !along.right && !down.down && board->wrap == CHECK_WRAP_BOTH &&
           board->length == board->height;
}

static check_offset least_of(check_offset a, check_offset b) {
    return (check_offset){a.down < b.down ? a.down : b.down, a.right < b.right ? a.right : b.right};
}

/* Sets the shift. It puts the first row and column that have a cell where they were; but a side
 * that wraps is turned as a whole. */
static bool keeps_cells(motion *self, const check_board *board) {
    const int64_t length = board->length, size = length * board->height;
    check_offset before = {INT64_MAX, INT64_MAX}, after = before;
    for (int64_t k = 0; k < size; k++) {
        if (check_cell(board, k / length, k % length) == '#') continue;
        before = least_of(before, (check_offset){k / length, k % length});
        after = least_of(after, moved(self, k / length, k % length));
    }
    const check_offset corner =
        least_of((check_offset){0, 0}, moved(self, board->height - 1, length - 1));
    self->shift.down = board->wrap & CHECK_WRAP_HEIGHT ? -corner.down : before.down - after.down;
    self->shift.right =
        board->wrap & CHECK_WRAP_LENGTH ? -corner.right : before.right - after.right;
    for (int64_t k = 0; k < size; k++) {
        const char cell = check_cell(board, k / length, k % length);
        const check_offset at = moved(self, k / length, k % length);
        if (cell != '#' && check_cell(board, at.down, at.right) != cell) return false;
    }
    return true;
}

static int64_t moved_cell(const motion *self, int64_t cell) {
    const int64_t length = self->claim->board.length;
    const check_offset at = moved(self, cell / length, cell % length);
    return at.down * length + at.right;
}

/* The cell under a tile's mark, if its first mark is on the cell `first`. */
static int64_t covered(const check_board *board, const check_pattern *tile, int64_t mark,
                       int64_t first) {
    return check_cell_at(board, first / board->length + tile->marks[mark].row - tile->anchor.row,
                         first % board->length + tile->marks[mark].column - tile->anchor.column);
}

/* The variable that says the same of the moved cells. For a tile, those get `variable` + 1 in
 * `stamps`. The turned tile lies on them, so some variable does, with its first mark on one. */
static int64_t moved_variable(const motion *self, int64_t variable, int64_t *stamps) {
    const check_board *board = &self->claim->board;
    const check_rule *rule = board->rule;
    const int64_t depth = rule->depth ? rule->depth : 1, slot = variable % depth;
    if (slot >= rule->tile_count) return moved_cell(self, variable / depth) * depth + slot;
    const check_pattern *own = &rule->tiles[slot];
    int64_t cells[CHECK_MAX_MARKS], size = 0;
    for (; size < own->mark_count; size++) {
        cells[size] = moved_cell(self, covered(board, own, size, variable / depth));
        stamps[cells[size]] = variable + 1;
    }
    for (int64_t n = 0; n < rule->tile_count; n++)
        for (const int64_t *first = cells; first < cells + size; first++) {
            const check_pattern *tile = &rule->tiles[n];
            const bool is_like = tile->anchor.kind == own->anchor.kind &&
                                 tile->mark_count == size &&
                                 self->claim->model->board.cells[*first * depth + n] == '.';
            int64_t k = 0;
            while (is_like && k < size && stamps[covered(board, tile, k, *first)] == variable + 1)
                k++;
            check_spend(self->check, 16 * (uint64_t)(k + 1));
            if (k == size) return *first * depth + n;
        }
    return variable;
}

/* Adds the fillings worth `most` that a symmetry fixes. If it moves no site, that is `all`. */
static void add_fixed(const motion *self, const check_board *normal, const check_system *system,
                      int64_t most, const uint32_t *all, uint32_t *sum, size_t limbs) {
    checker *check = self->check;
    const size_t variables = (size_t)(normal->length * normal->height);
    int32_t *site_of = check_alloc(check, variables, sizeof *site_of);
    int32_t *images = check_alloc(check, variables, sizeof *images);
    int32_t *worths = check_alloc(check, variables, sizeof *worths);
    int64_t *stamps = check_alloc(check, variables, sizeof *stamps);
    uint32_t *ways = check_natural_ones(check, 1, limbs);
    bool moves = false;
    for (int32_t site = 0; site < system->site_count; site++) site_of[system->cells[site]] = site;
    for (int32_t site = 0; site < system->site_count; site++) {
        images[site] = site_of[moved_variable(self, system->cells[site], stamps)];
        moves |= images[site] != site;
    }
    if (moves) {
        check_symmetry(check, system, images);
        check_expect(check, "fixes");
        if (check_accept(check, "none")) limbs = 0;
        const check_system quotient = check_quotient(check, system, images, worths);
        const int64_t bound = check_bound_system(check, normal, quotient, ways, limbs);
        REQUIRE(check, limbs ? bound == most : bound < most,
                "turn %d leaves the free cells a bound of %" PRId64 ", and their best is %" PRId64,
                self->turn, bound, most);
    }
    check_natural_add(sum, moves ? ways : all, limbs);
    void *blocks[] = {site_of, images, worths, stamps, ways};
    for (size_t k = 0; k < sizeof blocks / sizeof *blocks; k++) check_release(check, blocks[k]);
}

static void check_classes(checker *self, const motion *group, const check_report *report,
                          int64_t most) {
    size_t limbs = 0, class_limbs = 0;
    uint32_t *all = check_natural_parse(self, report->count, &limbs);
    uint32_t *claimed = check_natural_parse(self, report->classes, &class_limbs);
    if (class_limbs > limbs) limbs = class_limbs;
    all = check_resize(self, all, limbs, sizeof *all);
    claimed = check_resize(self, claimed, limbs, sizeof *claimed);
    uint32_t *sum = check_alloc(self, limbs, sizeof *sum);
    uint32_t *product = check_alloc(self, limbs, sizeof *product);

    const check_board normal = check_normal_board(self, group->claim);
    int64_t required = 0;
    const check_system system = check_board_system(self, &normal, true, &required);
    for (int k = 0; k < report->symmetries; k++) {
        add_fixed(&group[k], &normal, &system, most - required, all, sum, limbs);
        check_natural_add(product, claimed, limbs);
    }
    REQUIRE(self, memcmp(sum, product, limbs * sizeof *sum) == 0,
            "the classes are not the mean of the boards that the symmetries fix");
}

/* A model is no board, so it has only the identity. */
void check_turns(checker *self, const check_claim *claim, const check_report *report,
                 int64_t most) {
    const check_board *board = &claim->board;
    const int turns = report->outline == CHECK_MODEL ? 1 : claim->is_hex ? CHECK_MAX_TURNS : 8;
    motion group[CHECK_MAX_TURNS];
    int order = 0;
    for (int turn = 0; turn < turns; turn++) {
        motion *next = &group[order];
        *next = (motion){self, claim, turn, {0, 0}};
        order += check_keeps_rule(self, board->rule, turn, claim->is_hex) &&
                 keeps_wrap(next, board) && keeps_cells(next, board);
    }
    REQUIRE(self, order == report->symmetries, "the number of symmetries is %d, not %d", order,
            report->symmetries);
    if (report->classes) check_classes(self, group, report, most);
}
