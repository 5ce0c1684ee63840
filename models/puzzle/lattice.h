/* The turns of the two lattices. */
#ifndef GC_LATTICE_H
#define GC_LATTICE_H

#include <gridcert/grid.h>
#include <gridcert/rule.h>

/** On squares a turn is a sum of these, applied in this order. On hexagons it is GC_TRANSPOSE,
 * which is a reflection there too, or not; and then half its number of rotations by 60 degrees. */
enum { GC_TRANSPOSE = 1, GC_FLIP_ROWS = 2, GC_FLIP_COLUMNS = 4, GC_TURNS = 8, GC_HEX_TURNS = 12 };

/** Sets of turns, with bit t for turn t. On squares a rotation is a sum of none or two of the
 * three. */
enum {
    GC_NO_TURNS = 1 << 0,
    GC_ROTATIONS = GC_NO_TURNS | 1 << (GC_TRANSPOSE + GC_FLIP_ROWS) |
                   1 << (GC_TRANSPOSE + GC_FLIP_COLUMNS) | 1 << (GC_FLIP_ROWS + GC_FLIP_COLUMNS),
    GC_TRANSPOSING_TURNS = 0xaa,
    GC_ALL_TURNS = (1 << GC_TURNS) - 1,
    GC_HEX_ROTATIONS = 0x555,
    GC_ALL_HEX_TURNS = (1 << GC_HEX_TURNS) - 1
};

static inline unsigned gc_turn_count(gridcert_lattice lattice) {
    return lattice == GRIDCERT_LATTICE_HEX ? GC_HEX_TURNS : GC_TURNS;
}

static inline unsigned gc_all_turns(gridcert_lattice lattice) {
    return lattice == GRIDCERT_LATTICE_HEX ? GC_ALL_HEX_TURNS : GC_ALL_TURNS;
}

/** Where a turn about (0, 0) takes a position. */
static inline gridcert_position gc_turned(gridcert_lattice lattice, unsigned turn,
                                          gridcert_position at) {
    if (turn & GC_TRANSPOSE) at = (gridcert_position){at.column, at.row};
    if (lattice == GRIDCERT_LATTICE_SQUARE)
        return (gridcert_position){turn & GC_FLIP_ROWS ? -at.row : at.row,
                                   turn & GC_FLIP_COLUMNS ? -at.column : at.column};
    for (unsigned left = turn / 2; left > 0; left--)
        at = (gridcert_position){at.column, at.column - at.row};
    return at;
}

/** What follows `grid`. */
static inline const char *gc_lattice_name(gridcert_lattice lattice) {
    return lattice == GRIDCERT_LATTICE_HEX ? "hex" : "square";
}

#endif
