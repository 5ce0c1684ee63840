/* A corner of the ring.
 *
 * Its entry is the pair (column 9, column 8), counted from the border ahead; its exit is the pair
 * (row 8, row 9), counted from the border being left. An entry fixes the two deepest cells of every
 * row, and the rows are swept with those fixed. The entry's columns were scored as part of the side
 * before, so that score is taken off. */
#include "classic_ring.h"

enum {
    LINES = CHECK_RING_LINES,
    FREE = CHECK_RING_DEPTH - 2,   /* cells of a row that the entry leaves free */
    MIDDLE = 4,                    /* the two halves of a corner share this row and the next */
    HALF_LINES = 1 << (MIDDLE + 2) /* the ways to fill a column within a half */
};

typedef struct {
    checker *self;
    const check_ring *ring;
    unsigned older, newer;
} entered;

static entered enter(checker *self, const check_ring *ring, size_t entry) {
    const uint16_t *mask = ring->side->lines.mask;
    return (entered){self, ring, mask[entry / LINES], mask[entry % LINES]};
}

static int scored_before(entered at) {
    return at.ring->side->gain[at.older] + at.ring->side->gain[at.newer];
}

/* The lines that a row may be: those from the one with its fixed cells alone, up to the next. */
static check_lines choices(entered at, int row) {
    const check_band *side = at.ring->side;
    const unsigned fixed = 2 * (at.older >> row & 1) + (at.newer >> row & 1);
    const int first = side->index[fixed << FREE];
    const int end = fixed == 3 ? LINES : side->index[(fixed + 1) << FREE];
    return (check_lines){side->lines.mask + first, (size_t)(end - first)};
}

/* The state that is the k-th pair of choices for rows 8 and 9. */
static size_t exit_state(entered at, size_t k) {
    const check_lines first = choices(at, FREE), second = choices(at, FREE + 1);
    return check_pair(at.ring->side, first.mask[k / second.count], second.mask[k % second.count]);
}

static size_t pairs(entered at, int row) {
    return choices(at, row).count * choices(at, row + 1).count;
}

/* Adds the rows from `row` up to, but without, `end` to `best`, which it replaces. */
static int16_t *sweep(entered at, int16_t *best, int row, int end) {
    for (int way = row < end ? 1 : -1; row != end; row += way) {
        int16_t *next = check_transfer(at.self, choices(at, row + 2 * way), choices(at, row + way),
                                       choices(at, row), FREE, at.ring->corner[row]->gain, best);
        check_release(at.self, best);
        best = next;
    }
    return best;
}

/* The best score of rows 0 to `row` + 1, by the last two. */
static int16_t *from_border(entered at, int row) {
    int16_t *before = sweep(at, check_alloc(at.self, pairs(at, 0), sizeof *before), 0, row);
    int16_t *best = check_alloc(at.self, pairs(at, row), sizeof *best);
    const check_lines first = choices(at, row), second = choices(at, row + 1);
    for (size_t a = 0; a < first.count; a++)
        for (size_t b = 0; b < second.count; b++)
            best[a * second.count + b] =
                (int16_t)(before[b * first.count + a] + at.ring->corner[row]->gain[first.mask[a]] +
                          at.ring->corner[row + 1]->gain[second.mask[b]]);
    check_release(at.self, before);
    return best;
}

/* The best of in(exit) and the score of the rows past the two middle ones, by those two. */
static int16_t *from_exit(entered at, const int16_t *in) {
    const size_t count = pairs(at, FREE);
    int16_t *best = check_alloc(at.self, count, sizeof *best);
    for (size_t k = 0; k < count; k++) best[k] = in[exit_state(at, k)];
    return sweep(at, best, CHECK_RING_DEPTH - 1, MIDDLE + 1);
}

/* Each half depends on six cells of each of the entry's columns, and is computed once for them. */
int16_t *check_corner(checker *self, const check_ring *ring, const int16_t *in) {
    int16_t *out = check_alloc(self, CHECK_RING_STATES, sizeof *out);
    int16_t *(*outers)[HALF_LINES] = check_alloc(self, HALF_LINES, sizeof *outers);
    int16_t *(*inners)[HALF_LINES] = check_alloc(self, HALF_LINES, sizeof *inners);
    for (size_t entry = 0; entry < CHECK_RING_STATES; entry++) {
        const entered at = enter(self, ring, entry);
        int16_t **outer = &outers[at.older % HALF_LINES][at.newer % HALF_LINES];
        int16_t **inner = &inners[at.older >> MIDDLE][at.newer >> MIDDLE];
        if (!*outer) *outer = from_border(at, MIDDLE);
        if (!*inner) *inner = from_exit(at, in);
        const size_t count = pairs(at, MIDDLE);
        check_spend(self, count / 4);
        int16_t best = CHECK_FLOOR;
        for (size_t k = 0; k < count; k++) {
            int16_t sum = (int16_t)((*outer)[k] + (*inner)[k]);
            if (sum > best) best = sum;
        }
        out[entry] = (int16_t)(best - scored_before(at));
    }
    for (int older = 0; older < HALF_LINES; older++)
        for (int newer = 0; newer < HALF_LINES; newer++) {
            check_release(self, outers[older][newer]);
            check_release(self, inners[older][newer]);
        }
    return out;
}

int16_t *check_corner_row(checker *self, const check_ring *ring, size_t entry) {
    const entered at = enter(self, ring, entry);
    int16_t *out = check_alloc(self, CHECK_RING_STATES, sizeof *out), *best = from_border(at, FREE);
    for (size_t state = 0; state < CHECK_RING_STATES; state++) out[state] = CHECK_FLOOR;
    for (size_t k = 0, count = pairs(at, FREE); k < count; k++)
        out[exit_state(at, k)] = (int16_t)(best[k] - scored_before(at));
    check_release(self, best);
    return out;
}
