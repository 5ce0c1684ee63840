/* Pieces: upper bounds on rectangles of the plane, and cuts that put them together. */
#ifndef CHECK_PIECES_H
#define CHECK_PIECES_H

#include "automaton.h"

enum {
    CHECK_MAX_PIECE_SIDE = 4096, /* but for a cut, which may be of any size */
    CHECK_MAX_STRIP_START = 500  /* for each of `settled` and `period` */
};

typedef struct check_pieces {
    const check_rule *rule;
    check_piece *items;
    int64_t count;
} check_pieces;

/** The boards of one width. Their other side is their extent. */
typedef struct check_strip {
    check_lanes lanes;
    int64_t settled, period;
    bool has_one_gain;                    /**< Whether one gain is stated for all extents. */
    int64_t gains[CHECK_MAX_STRIP_START]; /**< By extent less `settled`, below `period`. */
    int64_t
        values[2 * CHECK_MAX_STRIP_START]; /**< By extent, from 1 to below `settled + period`. */
} check_strip;

/** Rejects unless the values bound the maxima, and from the extent `settled` on each `period` adds
 *  no more than that extent's gain to them. A value of CHECK_NO_BOARD then stays so. The rule must
 *  have no slider. */
void check_strip_holds(checker *self, const check_rule *rule, const check_strip *strip);

/** What stands behind the pieces. Only the build's indexer, which proves nothing, has others. */
typedef struct check_provers {
    check_bounding *board, *region; /**< The second reads a `system`, and heeds open sides. */
    void (*strip)(checker *self, const check_rule *rule, const check_strip *strip);
} check_provers;

extern const check_provers check_true_provers;

/** Reads pieces for as long as there are any. The rule must have no slider. */
check_pieces check_read_pieces(checker *self, const check_rule *rule, check_provers provers);

/** The least of the cells and the pieces' bounds, for a rectangle that has these sides on the
 * border of a board. */
int64_t check_pieces_bound(checker *self, const check_pieces *pieces, int64_t length,
                           int64_t height, unsigned borders);

/** A piece's bound for a size, as it stands and not turned; INT64_MAX if it has none. */
int64_t check_piece_bound(const check_piece *piece, int64_t length, int64_t height);

check_bounding check_pieces_proof;

#endif
