#include "verify/engines/repair/starts.h"

enum {
    LOOK_SIDE = 5,
    MOST_TALLIED = 1 << 26 /* Cells of a shape, over all the crystals. */
};

typedef struct {
    int64_t count;
    uint32_t look;
    uint32_t images; /* How many phases have been met with this count and look. */
} start_rank;

typedef struct {
    const gridcert_board *board;
    gc_random *random;
    gc_starts *starts;
    start_rank ranks[GC_MAX_STARTS];
} start_list;

/* What a crystal looks like from a corner of the board: of the corners that the puzzle's flips
 * exchange, the one that gives least. */
static uint32_t look_of(const gc_crystal *crystal, const gridcert_board *board) {
    uint32_t least = UINT32_MAX;
    for (unsigned turn = 0; turn < (board->cells ? 1 : GC_TURNS); turn += GC_FLIP_ROWS) {
        if (!gc_rule_keeps(board->rule, turn)) continue;
        uint32_t look = 0;
        for (int64_t down = 0; down < LOOK_SIDE; down++)
            for (int64_t right = 0; right < LOOK_SIDE; right++) {
                const int64_t row = turn & GC_FLIP_ROWS ? board->height - 1 - down : down;
                const int64_t column = turn & GC_FLIP_COLUMNS ? board->length - 1 - right : right;
                look = look << 1 | gc_crystal_at(crystal, row, column);
            }
        if (look < least) least = look;
    }
    return least;
}

static void add_start(start_list *list, const gc_crystal *phase, int64_t count) {
    gc_starts *starts = list->starts;
    if (starts->count == GC_MAX_STARTS && count <= list->ranks[GC_MAX_STARTS - 1].count) return;
    const uint32_t look = look_of(phase, list->board);
    for (int k = 0; k < starts->count; k++) {
        start_rank *rank = &list->ranks[k];
        if (rank->count != count || rank->look != look) continue;
        if (gc_random_below(list->random, ++rank->images) == 0) starts->items[k] = *phase;
        return;
    }
    if (starts->count < GC_MAX_STARTS) starts->count++;
    int place = starts->count - 1;
    for (; place && list->ranks[place - 1].count < count; place--) {
        list->ranks[place] = list->ranks[place - 1];
        starts->items[place] = starts->items[place - 1];
    }
    list->ranks[place] = (start_rank){count, look, 1};
    starts->items[place] = *phase;
}

void gc_rank_starts(const gc_crystals *crystals, const gridcert_board *board,
                    const gc_budget *budget, gc_random *random, gc_starts *starts) {
    start_list list = {.board = board, .random = random, .starts = starts};
    const int64_t tallied = board->cells ? board->length * board->height : 0;
    starts->count = 0;
    for (int k = 0; k < crystals->count && k * tallied < MOST_TALLIED; k++) {
        if (k && tallied && gc_budget_poll(budget, NULL)) return;
        gc_crystal crystal = crystals->items[k];
        int64_t counts[GC_MAX_CRYSTAL_CELLS];
        uint64_t phases[GC_MAX_CRYSTAL_CELLS];
        gc_crystal_counts(&crystal, board, counts);
        gc_crystal_phases(&crystal, phases);
        for (int phase = 0; phase < gc_crystal_size(&crystal); phase++) {
            crystal.xs = phases[phase];
            add_start(&list, &crystal, counts[phase]);
        }
    }
}
