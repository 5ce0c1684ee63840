#include "verify/engines/run3/exchange.h"

#include "verify/engines/run3/refill.h"

enum {
    BORDER_WIDTH = 5,      /* Deep enough to mend the border of a crystal. */
    WIDE_WIDTH = 7,        /* For shapes, and narrow boards too long for one pass. */
    STRIP_RANKS = 256,     /* Longer strips are repaired in overlapping pieces. */
    EXACT_SIZE = 1 << 27,  /* The most that one exact pass over a narrow board may take. */
    STEPS_PER_RANK = 1200, /* Besides one for each byte of its tables. */
    CHEAP_ROUNDS = 48,     /* A round is cheap if the work allows so many. */
    PATIENCE = 5           /* Rounds without a gain, for a board that is in the running. */
};

typedef struct {
    gc_repair *repair;
    gc_strip *strip;
    int64_t width;
} rounds;

static int64_t smaller(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* Repairs the strip of rows or of columns that starts at `offset`. Away from the border it leaves
 * plain pieces alone: the strips that cross them see to their ends. */
static void repair_strip(const rounds *self, bool of_rows, int64_t offset, bool is_border) {
    gc_repair *repair = self->repair;
    const int64_t along = of_rows ? repair->board->length : repair->board->height;
    const int64_t ranks = smaller(along, STRIP_RANKS);
    for (int64_t start = 0; start < along && !gc_repair_is_over(repair);
         start = gc_repair_next(repair, start, ranks, along)) {
        const gridcert_window piece = of_rows
                                          ? (gridcert_window){offset, start, self->width, ranks}
                                          : (gridcert_window){start, offset, ranks, self->width};
        if (!is_border && gc_is_all_free(repair->board, piece)) continue;
        gc_strip_repair(self->strip, &repair->trial, piece, repair->budget, &repair->random);
        repair->spent += gc_strip_size(self->width, ranks) + (uint64_t)ranks * STEPS_PER_RANK;
    }
}

/* Goes once round the borders of a rectangle, or over all of a shape. */
static void repair_round(const rounds *self) {
    const gridcert_board *board = self->repair->board;
    for (int side = 0; side < (board->cells ? 2 : 4); side++) {
        const bool of_rows = side % 2 == 0;
        const int64_t across = of_rows ? board->height : board->length;
        const int64_t last = across - self->width;
        int64_t offset = side < 2 ? 0 : last;
        do {
            repair_strip(self, of_rows, offset, offset == 0 || offset == last);
            offset =
                board->cells ? gc_repair_next(self->repair, offset, self->width, across) : across;
        } while (offset < across);
    }
}

/* A round that gains nothing still shuffles ties, which can open the way for the next. So a board
 * that is within an X of the best gets several, unless that would leave other starts untried. */
static void repair_in_rounds(const rounds *self) {
    gc_repair *repair = self->repair;
    int64_t count = gc_placement_count(repair->trial.filling.stored);
    for (int idle = 0; !gc_repair_is_over(repair);) {
        const uint64_t spent = repair->spent;
        repair_round(self);
        const bool is_cheap = repair->spent - spent < repair->work / CHEAP_ROUNDS;
        const int64_t before = count;
        count = gc_placement_count(repair->trial.filling.stored);
        repair->spent += (uint64_t)repair->free_cells;
        idle = count > before ? 0 : idle + 1;
        if (idle >= (is_cheap && count + 1 >= repair->best_worth ? PATIENCE : 1)) break;
    }
    gc_repair_keep(repair);
}

static void repair_starts(const rounds *self, const gc_starts *starts) {
    for (int k = 0; k < starts->count && !gc_repair_is_over(self->repair); k++)
        if (gc_repair_lay(self->repair, &starts->items[k], false)) repair_in_rounds(self);
}

/* A shape has every start in thin strips first, which are ten times as quick as wide ones. */
static void repair_widely(gc_repair *repair, gc_strip *strip, const gc_starts *starts) {
    const int64_t side = smaller(repair->board->length, repair->board->height);
    const bool is_wide = side > GC_MAX_REPAIR_WIDTH;
    const uint64_t work = repair->work;
    if (repair->board->cells) repair->work /= 2;
    if (is_wide) repair_starts(&(rounds){repair, strip, BORDER_WIDTH}, starts);
    repair->work = work;
    if ((is_wide && !repair->board->cells) || gc_repair_is_over(repair)) return;
    const rounds wide = {repair, strip, smaller(side, WIDE_WIDTH)};
    gc_repair_recall(repair);
    repair_in_rounds(&wide);
    repair_starts(&wide, starts);
}

static void repair_by_strips(gc_repair *repair, const gc_starts *starts) {
    const gridcert_board *board = repair->board;
    if (!gc_repair_lay(repair, &starts->items[0], false) || gc_repair_is_over(repair)) return;
    const int64_t side = smaller(board->length, board->height);
    const int64_t ranks = board->length + board->height - side;
    const uint64_t room = gc_budget_bytes(repair->budget);
    const bool is_narrow = side <= GC_MAX_REPAIR_WIDTH &&
                           gc_strip_size(side, ranks) <= (room < EXACT_SIZE ? room : EXACT_SIZE);
    gc_strip *strip = is_narrow
                          ? gc_strip_new(side, ranks)
                          : gc_strip_new(smaller(side, WIDE_WIDTH), smaller(ranks, STRIP_RANKS));
    if (!strip) {
        repair->status = GRIDCERT_FAILED;
    } else if (is_narrow) {
        const gridcert_window whole = {0, 0, board->height, board->length};
        gc_strip_repair(strip, &repair->trial, whole, repair->budget, &repair->random);
        gc_repair_keep(repair);
        repair->is_found = true;
    } else {
        repair_widely(repair, strip, starts);
    }
    gc_strip_free(strip);
}

/* Strips are best along borders, and swaps among scattered holes. */
static void search(gc_repair *self, const gc_starts *starts) {
    repair_by_strips(self, starts);
    if (!self->board->cells) return;
    self->work = self->spent + self->work / 2;
    if (gc_repair_is_over(self)) return;
    gc_repair_recall(self);
    gc_repair_polish(self);
    if (!gc_repair_is_over(self)) gc_effort_try_starts(self, starts, GC_THOROUGH);
}

gridcert_status gc_exchange_strips(const gridcert_board *board, int64_t enough,
                                   const gc_budget *budget, gridcert_placement **placement,
                                   gridcert_error *error) {
    return gc_search_from_crystals(board, enough, GC_THOROUGH, search, budget, placement, error);
}
