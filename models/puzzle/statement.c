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

const char *gc_spell(int contents, const char *between, char text[GC_SPELLED_SIZE]) {
    char *end = text;
    for (int letter = 'A'; letter <= 'Z'; letter++) {
        if (!(contents & gc_content_of((char)letter))) continue;
        if (end > text) end = stpcpy(end, between);
        *end++ = (char)letter;
    }
    *end = '\0';
    return text;
}

/* Its letters and `empty`, joined by `+`. */
static const char *contents_text(int contents, char text[GC_SPELLED_SIZE]) {
    const size_t size = strlen(gc_spell(contents, "+", text));
    if (contents & GC_HAS_EMPTY)
        snprintf(text + size, GC_SPELLED_SIZE - size, size ? "+empty" : "empty");
    return text;
}

const char *gc_statement_text(const gc_statement *statement, char text[GC_STATEMENT_SIZE]) {
    char letter[GC_SPELLED_SIZE], object[GC_SPELLED_SIZE];
    const char *subject = statement->subject == GC_ANY_CELL ? "cell"
                          : statement->subject == GC_NO_CELL
                              ? "outside"
                              : contents_text(statement->subject, letter);
    const bool is_range = memcmp(&statement->least, &statement->most, sizeof(gc_amount)) != 0;
    char least[WORD_SIZE], most[WORD_SIZE], legs[WORD_SIZE] = "";
    if (statement->move == GC_MOVE_LEAPER || statement->move == GC_MOVE_RIDER)
        snprintf(legs, sizeof legs, ":%" PRId32 ",%" PRId32, statement->legs[0],
                 statement->legs[1]);
    snprintf(text, GC_STATEMENT_SIZE, "each %.7s sees %s%.15s%s%.15s %.57s by %s%.6s", subject,
             statement->is_negated ? "not " : "", amount_text(statement->least, least),
             is_range ? ".." : "", is_range ? amount_text(statement->most, most) : "",
             contents_text(statement->object, object), gc_move_name(statement->move), legs);
    return text;
}

int32_t gc_factor(const gc_goal *goal, char cell) {
    return cell == GC_X         ? goal->per_x
           : gc_is_letter(cell) ? goal->per_other[cell - 'A']
                                : goal->per_empty;
}

void gc_set_factor(gc_goal *goal, char cell, int32_t factor) {
    *(cell == GC_X         ? &goal->per_x
      : gc_is_letter(cell) ? &goal->per_other[cell - 'A']
                           : &goal->per_empty) = factor;
}

int gc_counted_letters(const gc_goal *goal) {
    int letters = 0;
    for (int letter = 'A'; letter <= 'Z'; letter++)
        if (gc_factor(goal, (char)letter)) letters |= gc_content_of((char)letter);
    return letters;
}

const char *gc_goal_text(gc_goal goal, char text[GRIDCERT_GOAL_SIZE]) {
    char *end = stpcpy(text, goal.is_fewest ? "fewest" : "most");
    const char *start = end;
    for (const char *cell = "ABCDEFGHIJKLMNOPQRSTUVWXYZ."; *cell; cell++) {
        const int32_t factor = gc_factor(&goal, *cell);
        if (!factor) continue;
        if (end > start) end = stpcpy(end, " +");
        if (factor != 1) end += snprintf(end, WORD_SIZE, " %" PRId32, factor);
        end = stpcpy(end, *cell == GC_FREE ? " empty" : (char[]){' ', *cell, '\0'});
    }
    if (end == start) snprintf(end, WORD_SIZE, " 0 %c", goal.idle ? goal.idle : GC_X);
    return text;
}
