#include "models/puzzle/statement.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ROTATIONS = 6, WORD_SIZE = 24 };

/* A move's steps are the turns of one or two. Leapers and riders have their legs. */
static const struct move {
    const char *name;
    bool slides;
    gridcert_position on_squares[2], on_hexagons;
} moves[GC_MOVE_KINDS] = {[GC_MOVE_GRID] = {"grid", false, {{0, 1}}, {0, 1}},
                          [GC_MOVE_KING] = {"king", .on_squares = {{0, 1}, {1, 1}}},
                          [GC_MOVE_KNIGHT] = {"knight", false, {{1, 2}}, {1, 3}},
                          [GC_MOVE_LEAPER] = {"leaper", .slides = false},
                          [GC_MOVE_ROOK] = {"rook", true, {{0, 1}}, {0, 1}},
                          [GC_MOVE_BISHOP] = {"bishop", true, .on_squares = {{1, 1}}},
                          [GC_MOVE_QUEEN] = {"queen", true, .on_squares = {{0, 1}, {1, 1}}},
                          [GC_MOVE_RIDER] = {"rider", .slides = true}};

const char *gc_move_name(gc_move_kind move) {
    return moves[move].name;
}

bool gc_slides(const gc_statement *statement) {
    return moves[statement->move].slides;
}

bool gc_has_hex_move(const gc_statement *statement) {
    return moves[statement->move].on_hexagons.column != 0;
}

static void add_turns(gc_steps *steps, gridcert_position step, gridcert_lattice lattice) {
    /* A quarter turn, or a sixth. */
    const unsigned rotation = lattice == GRIDCERT_LATTICE_HEX ? 2 : GC_TRANSPOSE + GC_FLIP_COLUMNS;
    for (int turn = 0; turn < 2 * ROTATIONS && (step.row || step.column); turn++) {
        if (turn == ROTATIONS) step = gc_turned(lattice, GC_TRANSPOSE, step);
        step = gc_turned(lattice, rotation, step);
        bool is_new = true;
        for (int k = 0; k < steps->count; k++)
            is_new &= steps->offsets[k].row != step.row || steps->offsets[k].column != step.column;
        if (!is_new) continue;
        steps->offsets[steps->count++] = step;
        steps->offsets[steps->count++] = (gridcert_position){-step.row, -step.column};
        if (llabs(step.row) > steps->reach) steps->reach = (int)llabs(step.row);
    }
}

gc_steps gc_steps_of(const gc_statement *statement, gridcert_lattice lattice) {
    const struct move *move = &moves[statement->move];
    gc_steps steps = {0};
    if (lattice == GRIDCERT_LATTICE_HEX) {
        add_turns(&steps, move->on_hexagons, lattice);
        return steps;
    }
    add_turns(&steps, move->on_squares[0], lattice);
    add_turns(&steps, move->on_squares[1], lattice);
    add_turns(&steps, (gridcert_position){statement->legs[0], statement->legs[1]}, lattice);
    return steps;
}

gc_interval gc_named_counts(const gc_statement *statement, int64_t in_sight) {
    const gc_amount least = statement->least, most = statement->most;
    gc_interval named = {least.number == GC_OPEN_END ? 0 : least.number,
                         most.number == GC_OPEN_END ? in_sight : most.number};
    if (least.parts) named.least = (least.number * in_sight + least.parts - 1) / least.parts;
    if (most.parts) named.most = most.number * in_sight / most.parts;
    return named;
}

bool gc_allows(const gc_statement *statement, int64_t count, int64_t in_sight) {
    const gc_interval named = gc_named_counts(statement, in_sight);
    return (named.least <= count && count <= named.most) != statement->is_negated;
}

static const char *amount_text(gc_amount amount, char text[WORD_SIZE]) {
    if (amount.number == GC_OPEN_END) return "";
    snprintf(text, WORD_SIZE, "%" PRId32 "/%" PRId32, amount.number, amount.parts);
    if (!amount.parts) *strchr(text, '/') = '\0';
    return text;
}

const char *gc_statement_text(const gc_statement *statement, char text[GC_STATEMENT_SIZE]) {
    static const char *const subjects[] = {[GC_HAS_EMPTY] = "empty",
                                           [GC_HAS_X] = "X",
                                           [GC_ANY_CELL] = "cell",
                                           [GC_NO_CELL] = "outside"};
    const bool is_range = memcmp(&statement->least, &statement->most, sizeof(gc_amount)) != 0;
    char least[WORD_SIZE], most[WORD_SIZE], legs[WORD_SIZE] = "";
    if (statement->move == GC_MOVE_LEAPER || statement->move == GC_MOVE_RIDER)
        snprintf(legs, sizeof legs, ":%" PRId32 ",%" PRId32, statement->legs[0],
                 statement->legs[1]);
    snprintf(text, GC_STATEMENT_SIZE, "each %s sees %s%s%s%s %s by %s%s",
             subjects[statement->subject], statement->is_negated ? "not " : "",
             amount_text(statement->least, least), is_range ? ".." : "",
             is_range ? amount_text(statement->most, most) : "",
             statement->object == GC_ANY_CELL ? "X+empty" : subjects[statement->object],
             gc_move_name(statement->move), legs);
    return text;
}

static const char *factor_text(int32_t factor, char text[WORD_SIZE]) {
    snprintf(text, WORD_SIZE, " %" PRId32, factor);
    return factor == 1 ? "" : text;
}

const char *gc_goal_text(gc_goal goal, char text[GRIDCERT_GOAL_SIZE]) {
    const bool has_x = goal.per_x || !goal.per_empty;
    char per_x[WORD_SIZE], per_empty[WORD_SIZE];
    snprintf(text, GRIDCERT_GOAL_SIZE, "%s%.9s%s%s%.9s%s", goal.is_fewest ? "fewest" : "most",
             has_x ? factor_text(goal.per_x, per_x) : "", has_x ? " X" : "",
             has_x && goal.per_empty ? " +" : "",
             goal.per_empty ? factor_text(goal.per_empty, per_empty) : "",
             goal.per_empty ? " empty" : "");
    return text;
}
