/* The model of a puzzle with several pieces or tiles.
 *
 * Each cell has a variable for each tile, which says that a copy has its first mark there; and then
 * one for each content that the rule names, which says that the cell holds it. A board decides all
 * of them, so boards and legal fillings are as many. */
#include "model.h"

typedef struct laying {
    checker *check;
    const check_board *board;
    char *exists; /* By variable: `.` or `#`. */
    check_system system;
} laying;

/* The flat index of the cell under a mark, if the first mark is on `cell`; or -1. */
static int64_t cell_under(const check_board *board, const check_pattern *tile, int64_t mark,
                          int64_t cell) {
    return check_cell_at(board, cell / board->length + tile->marks[mark].row - tile->anchor.row,
                         cell % board->length + tile->marks[mark].column - tile->anchor.column);
}

static bool is_among(const int64_t *cells, int64_t count, int64_t cell) {
    while (count > 0 && cells[count - 1] != cell) count--;
    return count > 0;
}

/* Whether a variable so far is for a copy with the tile's letter on just these cells. */
static bool is_repeat(const laying *self, const check_pattern *tile, const int64_t *cells) {
    const check_rule *rule = self->board->rule;
    const int64_t size = tile->mark_count;
    for (int64_t n = 0; n < rule->tile_count; n++) {
        const check_pattern *other = &rule->tiles[n];
        if (other->anchor.kind != tile->anchor.kind || other->mark_count != size) continue;
        for (int64_t first = 0; first < size; first++) {
            if (self->exists[cells[first] * rule->depth + n] != '.') continue;
            int64_t same = 0;
            while (same < size &&
                   is_among(cells, size, cell_under(self->board, other, same, cells[first])))
                same++;
            check_spend(self->check, (uint64_t)((same + 1) * (size + 16)));
            if (same == size) return true;
        }
    }
    check_spend(self->check, (uint64_t)rule->tile_count);
    return false;
}

/* A copy lies wholly on cells, and lands on none twice. */
static bool is_new_copy(const laying *self, const check_pattern *tile, int64_t cell) {
    int64_t cells[CHECK_MAX_MARKS];
    check_spend(self->check, (uint64_t)(tile->mark_count * (tile->mark_count + 16)));
    for (int64_t k = 0; k < tile->mark_count; k++) {
        cells[k] = cell_under(self->board, tile, k, cell);
        if (cells[k] < 0 || is_among(cells, k, cells[k])) return false;
    }
    return !is_repeat(self, tile, cells);
}

/* Keeps a sum from `least` to `most`. It has the variables of the pieces and tiles of `letters`
 * that would lie on the cell, and `factor` times that of the content `own`, if that is named. */
static void bound_holders(laying *self, int64_t cell, int letters, int own, int32_t factor,
                          int64_t least, int64_t most) {
    const check_board *board = self->board;
    const check_rule *rule = board->rule;
    check_term *terms = check_terms(self->check, rule->depth * CHECK_MAX_MARKS);
    int32_t size = 0;
    for (int64_t n = 0; n < rule->tile_count; n++) {
        const check_pattern *tile = &rule->tiles[n];
        check_spend(self->check, 16 * (uint64_t)tile->mark_count);
        for (int64_t k = 0; k < tile->mark_count && check_matches(tile->anchor.kind) & letters;
             k++) {
            const int64_t first =
                check_cell_at(board, cell / board->length - tile->marks[k].row + tile->anchor.row,
                              cell % board->length - tile->marks[k].column + tile->anchor.column);
            if (first >= 0 && self->exists[first * rule->depth + n] == '.')
                terms[size++] = (check_term){(int32_t)(first * rule->depth + n), 1};
        }
    }
    for (int rest = letters & rule->pieces; rest; rest &= rest - 1)
        terms[size++] = (check_term){check_variable(rule, cell, rest & -rest), 1};
    if (own & rule->named) terms[size++] = (check_term){check_variable(rule, cell, own), factor};
    check_add_linear(self->check, &self->system, terms, size, least, most);
}

/* A cell holds one thing. It holds a tile's letter just if such a tile covers it. */
static void lay_cell(laying *self, int64_t cell, char given) {
    const check_rule *rule = self->board->rule;
    bound_holders(self, cell, rule->letters, CHECK_EMPTY, 1, (rule->named & CHECK_EMPTY) != 0, 1);
    for (int rest = rule->named & rule->letters & ~rule->pieces; rest; rest &= rest - 1)
        bound_holders(self, cell, rest & -rest, rest & -rest, -1, 0, 0);
    if (given == '_') bound_holders(self, cell, rule->letters, 0, 0, 0, 0);
    if (given != '_' && given != '.') bound_holders(self, cell, check_matches(given), 0, 0, 1, 1);
}

void check_lay_model(checker *self, check_claim *claim) {
    const check_board *board = &claim->board;
    const check_rule *rule = board->rule;
    const int64_t size = board->length * board->height, way = claim->is_fewest ? -1 : 1;
    REQUIRE(self, size <= CHECK_MAX_VARIABLES / rule->depth, "the model has more than %d variables",
            CHECK_MAX_VARIABLES);
    laying state = {self, board, check_alloc(self, (size_t)size, (size_t)rule->depth),
                    check_lay(self, board)};
    int64_t *gains = check_alloc(self, (size_t)(size * rule->depth), sizeof *gains);

    /* A piece or a tile gains its factor, less that of the empty cells that it takes. No board
     * gains more than if every cell gained as much as any can. */
    int64_t most_gain = 0;
    for (int64_t variable = 0; variable < size * rule->depth; variable++) {
        const int64_t cell = variable / rule->depth, slot = variable % rule->depth;
        const check_pattern *tile = slot < rule->tile_count ? &rule->tiles[slot] : NULL;
        const bool exists = check_cell(board, cell / board->length, cell % board->length) != '#' &&
                            (!tile || is_new_copy(&state, tile, cell));
        int content = rule->named;
        for (int64_t k = rule->tile_count; k < slot; k++) content &= content - 1;
        content = tile ? check_matches(tile->anchor.kind) : content & -content & rule->pieces;
        state.exists[variable] = exists ? '.' : '#';
        check_spend(self, 64);
        if (!exists || !content) continue;
        const int64_t covered = tile ? tile->mark_count : 1;
        gains[variable] = check_factor(claim, content) - covered * check_factor(claim, CHECK_EMPTY);
        const int64_t gain = way * gains[variable] * claim->cell_count / covered;
        if (gain > most_gain) most_gain = gain;
    }
    for (int64_t cell = 0; cell < size; cell++) {
        const char given = check_cell(board, cell / board->length, cell % board->length);
        if (given != '#') lay_cell(&state, cell, given);
    }

    const check_board variables = {board->length * rule->depth, board->height, rule,
                                   .cells = state.exists};
    const int64_t constant = check_factor(claim, CHECK_EMPTY) * claim->cell_count;
    check_model *model = check_adopt_model(self, claim, variables, state.system, gains, constant);
    check_release(self, gains);
    if (claim->unit) model->ceiling = (constant + way * most_gain - claim->base) / claim->unit;
}
