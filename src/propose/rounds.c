#include "src/propose/rounds.h"

#include "src/propose/strip.h"

enum {
    BORDER_WIDTH = 5,     /* Deep enough to mend the border of a crystal. */
    STRIP_WIDTH = 7,      /* For shapes, and narrow boards too long for one pass. */
    STRIP_RANKS = 256,    /* Longer strips are repaired in overlapping pieces. */
    EXACT_SIZE = 1 << 27, /* The most that one exact pass over a narrow board may take. */
    PATIENCE = 5          /* Rounds without a gain, for a board that is in the running. */
};

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t strip_width(const gridcert_board *board) {
    const int64_t side = smaller(board->length, board->height);
    return board->cells || side <= GC_MAX_STRIP_WIDTH ? smaller(side, STRIP_WIDTH) : BORDER_WIDTH;
}

/* Repairs the strip of rows or of columns that starts at `offset`. */
static void repair_strip(gc_repair *self, gc_strip *strip, bool of_rows, int64_t offset) {
    const int64_t along = of_rows ? self->board->length : self->board->height;
    const int64_t width = strip_width(self->board), ranks = smaller(along, STRIP_RANKS);
    for (int64_t start = 0; start < along && !gc_repair_is_over(self);
         start = gc_repair_next(self, start, ranks, along)) {
        const gridcert_window region = of_rows ? (gridcert_window){offset, start, width, ranks}
                                               : (gridcert_window){start, offset, ranks, width};
        gc_strip_repair(strip, &self->trial, region, self->budget, &self->random);
        self->spent += gc_strip_size(width, ranks);
    }
}

/* Goes once round the borders of a rectangle, or over all of a shape. */
static void repair_round(gc_repair *self, gc_strip *strip) {
    const gridcert_board *board = self->board;
    const int64_t width = strip_width(board);
    for (int side = 0; side < (board->cells ? 2 : 4); side++) {
        const bool of_rows = side % 2 == 0;
        const int64_t across = of_rows ? board->height : board->length;
        int64_t offset = side < 2 ? 0 : across - width;
        do {
            repair_strip(self, strip, of_rows, offset);
            offset = board->cells ? gc_repair_next(self, offset, width, across) : across;
        } while (offset < across && !gc_repair_is_over(self));
    }
}

/* A round that gains nothing still shuffles ties, which can open the way for the next. So a board
 * that is within an X of the best gets several. */
static void repair_in_rounds(gc_repair *self, gc_strip *strip) {
    int64_t count = gc_placement_count(self->trial.filling.stored);
    for (int idle = 0; !gc_repair_is_over(self);) {
        repair_round(self, strip);
        const int64_t before = count;
        count = gc_placement_count(self->trial.filling.stored);
        self->spent += (uint64_t)self->free_cells;
        idle = count > before ? 0 : idle + 1;
        if (idle >= (count + 1 >= self->best_worth ? PATIENCE : 1)) break;
    }
    gc_repair_keep(self);
}

void gc_repair_by_strips(gc_repair *repair, const gc_starts *starts) {
    const gridcert_board *board = repair->board;
    if (!gc_repair_lay(repair, &starts->items[0]) || gc_repair_is_over(repair)) return;
    const int64_t width = smaller(board->length, board->height);
    const int64_t ranks = board->length + board->height - width;
    const uint64_t room = gc_budget_bytes(repair->budget);
    const bool is_narrow = width <= GC_MAX_STRIP_WIDTH &&
                           gc_strip_size(width, ranks) <= (room < EXACT_SIZE ? room : EXACT_SIZE);
    gc_strip *strip = is_narrow ? gc_strip_new(width, ranks)
                                : gc_strip_new(strip_width(board), smaller(ranks, STRIP_RANKS));
    if (!strip) {
        repair->status = GRIDCERT_FAILED;
    } else if (is_narrow) {
        const gridcert_window whole = {0, 0, board->height, board->length};
        gc_strip_repair(strip, &repair->trial, whole, repair->budget, &repair->random);
        gc_repair_keep(repair);
        repair->is_found = true;
    } else {
        repair_in_rounds(repair, strip);
    }
    for (int k = 1; k < starts->count && !gc_repair_is_over(repair); k++)
        if (gc_repair_lay(repair, &starts->items[k])) repair_in_rounds(repair, strip);
    gc_strip_free(strip);
}
