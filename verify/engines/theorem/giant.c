/* One rectangle of any size: from a theorem, from its own strip, or between crystal and slabs. */
#include "verify/check/check.h"
#include "verify/engines/propose/stretched.h"
#include "verify/engines/strip/strips.h"
#include "verify/engines/theorem/handle.h"
#include "verify/engines/theorem/theorem.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

enum { NARROW_SIDE = 12, LONG_SIDE = 128 };

typedef struct giant_task {
    const gridcert_board *rectangle;
    bool is_tall; /* whether its strip is one of equal lengths */
    int64_t width, extent;
    gc_pieces *pieces;
    gc_strip_values own; /* a strip of its width that is no piece; its width is 0 if none */
    const gc_budget *budget;
    gc_giant *giant;
} giant_task;

bool gc_is_long_strip(const gridcert_board *board) {
    if (board->cells || board->wrap != GRIDCERT_WRAP_NONE) return false;
    return (board->height <= NARROW_SIDE && board->length >= LONG_SIDE) ||
           (board->length <= NARROW_SIDE && board->height >= LONG_SIDE);
}

void gc_giant_release(gc_giant *giant) {
    free(giant->board.stored);
    gc_buffer_free(&giant->proof);
    *giant = (gc_giant){0};
}

/* The checker lists a strip as one piece for each extent. Returns the piece after the last. */
static const check_piece *gather_strip(const check_piece *piece, gc_strip_values *strip) {
    *strip = (gc_strip_values){.width = (int)(piece->is_tall ? piece->length : piece->height),
                               .is_tall = piece->is_tall,
                               .gain = piece->gain};
    for (int extent = 1; !strip->period || extent < strip->settled + strip->period; extent++) {
        if (piece->period && !strip->period) {
            strip->settled = extent;
            strip->period = (int)piece->period;
        }
        strip->values[extent] = (int32_t)piece->bound;
        piece++;
    }
    return piece;
}

/* The width of the rectangle that a strip would have to have; it may be turned if the rule can. */
static bool is_own_strip(const giant_task *self, const gc_strip_values *strip) {
    const gridcert_board *board = self->rectangle;
    if (strip->width == (strip->is_tall ? board->length : board->height)) return true;
    return gc_rule_keeps(board->rule, GC_TRANSPOSE) &&
           strip->width == (strip->is_tall ? board->height : board->length);
}

static gridcert_status take_pieces(giant_task *self, const gridcert_theorem *theorem,
                                   gridcert_error *error) {
    const check_list list = theorem->statement->pieces;
    const check_piece *next = check_theorem_at(theorem->statement, list.offset);
    for (const check_piece *end = next + list.count; next < end;) {
        const check_piece *piece = next++;
        if (piece->kind == CHECK_OF_STRIP) {
            gc_strip_values strip;
            next = gather_strip(piece, &strip);
            if (piece->holds_inside)
                GC_TRY(gc_pieces_add_strip(self->pieces, &strip, error));
            else if (!self->own.width && is_own_strip(self, &strip))
                self->own = strip;
        } else if (piece->kind == CHECK_PROVEN && piece->holds_inside &&
                   piece->length <= GC_MAX_PIECE_SIDE && piece->height <= GC_MAX_PIECE_SIDE) {
            GC_TRY(gc_pieces_add_proof(self->pieces, (int)piece->length, (int)piece->height,
                                       piece->bound, theorem->text + piece->proof_begin,
                                       piece->proof_end - piece->proof_begin, error));
        }
    }
    return GRIDCERT_OK;
}

static int64_t upper_bound(giant_task *self) {
    const gridcert_board *board = self->rectangle;
    if (!self->own.width) return gc_pieces_bound(self->pieces, board->length, board->height);
    return gc_strip_value(&self->own, board->length + board->height - self->own.width);
}

static gridcert_status write_proof(giant_task *self, gridcert_error *error) {
    gc_buffer *proof = &self->giant->proof;
    gc_buffer_puts(proof, "proof pieces\n");
    if (self->own.width)
        gc_write_strip(&self->own, proof);
    else
        gc_pieces_write(self->pieces, self->rectangle->length, self->rectangle->height, proof);
    return proof->failed ? gc_out_of_memory(error) : GRIDCERT_OK;
}

static void keep_board(giant_task *self, gc_stretch board) {
    free(self->giant->board.stored);
    self->giant->board = board;
    self->giant->lower = gc_stretch_count(&board, self->rectangle->length, self->rectangle->height);
}

static gridcert_status take_own_strip(giant_task *self, gc_exact *exact, gridcert_error *error) {
    if (gc_strip_value(gc_exact_values(exact), self->extent) == GC_NO_BOARD)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "under this rule no such board is legal");
    gc_stretch board = {0};
    gridcert_status status =
        gc_strip_stretch(exact, self->rectangle->rule, self->extent, self->budget, &board, error);
    if (status) {
        free(board.stored);
        return status;
    }
    self->own = *gc_exact_values(exact);
    keep_board(self, board);
    return GRIDCERT_OK;
}

/* Being out of reach is no error: `self->own.width` then stays 0. */
static gridcert_status try_own_strip(giant_task *self, uint64_t most_size, gridcert_error *error) {
    if (self->width > GC_MAX_STRIP_WIDTH) return GRIDCERT_OK;
    gc_exact *exact = NULL;
    gridcert_status status = gc_exact_solve(self->rectangle->rule, (int)self->width, self->is_tall,
                                            most_size, self->budget, &exact, error);
    if (!status) status = take_own_strip(self, exact, error);
    gc_exact_free(exact);
    return status == GRIDCERT_UNDECIDED ? GRIDCERT_OK : status;
}

static bool is_settled(giant_task *self) {
    return self->giant->board.stored && self->giant->lower == upper_bound(self);
}

/* The cheap steps come first, so that a time limit finds good bounds. */
static gridcert_status search(giant_task *self, gridcert_error *error) {
    static const uint64_t sizes[] = {GC_STRIP_QUICK, GC_STRIP_SMALL};
    GC_TRY(try_own_strip(self, GC_STRIP_QUICK, error));
    if (self->own.width) return GRIDCERT_OK;
    gc_stretch crystal = {0};
    GC_TRY(gc_propose_giant(self->rectangle, self->budget, &crystal, error));
    keep_board(self, crystal);

    const int last = self->width <= GC_MAX_STRIP_WIDTH ? (int)self->width - 1 : GC_MAX_STRIP_WIDTH;
    const bool both_ways = !gc_rule_keeps(self->rectangle->rule, GC_TRANSPOSE);
    gc_growth along = {0}, across = {0};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes && !is_settled(self); k++) {
        GC_TRY(
            gc_add_slabs(self->pieces, self->is_tall, last, sizes[k], &along, self->budget, error));
        if (both_ways)
            GC_TRY(gc_add_slabs(self->pieces, !self->is_tall, GC_MAX_STRIP_WIDTH, sizes[k], &across,
                                self->budget, error));
    }
    if (is_settled(self) || !gc_growth_allows(&along, (int)self->width, GC_STRIP_LARGE))
        return GRIDCERT_OK;
    GC_TRY(try_own_strip(self, GC_STRIP_LARGE, error));
    return gc_budget_poll(self->budget, error);
}

static gridcert_status solve(giant_task *self, const gridcert_theorem *theorem,
                             gridcert_error *error) {
    const gridcert_board *board = self->rectangle;
    gc_giant *giant = self->giant;
    gridcert_status status = GRIDCERT_UNDECIDED;
    if (theorem) {
        GC_TRY(take_pieces(self, theorem, error));
        status = gc_theorem_board(theorem, board->length, board->height, &giant->board, error);
    }
    if (status == GRIDCERT_OK) {
        giant->lower = giant->upper = gc_stretch_count(&giant->board, board->length, board->height);
        return upper_bound(self) == giant->upper ? write_proof(self, error) : GRIDCERT_OK;
    }
    if (status == GRIDCERT_UNDECIDED) status = search(self, error);
    if (status && (status != GRIDCERT_UNDECIDED || !giant->board.stored)) return status;
    giant->upper = upper_bound(self);
    GC_TRY(write_proof(self, error));
    if (giant->lower == giant->upper) return GRIDCERT_OK;
    if (status) return status;
    return gc_stop(self->budget, GC_CAUSE_EFFORT, error,
                   "no cut of %" PRId64 " by %" PRId64 " into slabs meets the best crystal",
                   board->length, board->height);
}

static giant_task new_task(const gridcert_board *rectangle, const gc_budget *budget,
                           gc_giant *giant) {
    const bool is_tall = rectangle->length < rectangle->height;
    *giant = (gc_giant){.upper = rectangle->length * rectangle->height};
    return (giant_task){.rectangle = rectangle,
                        .is_tall = is_tall,
                        .width = is_tall ? rectangle->length : rectangle->height,
                        .extent = is_tall ? rectangle->height : rectangle->length,
                        .budget = budget,
                        .giant = giant};
}

gridcert_status gc_giant_solve(const gridcert_board *rectangle, const gridcert_theorem *theorem,
                               const gc_budget *budget, gc_giant *giant, gridcert_error *error) {
    giant_task self = new_task(rectangle, budget, giant);
    self.pieces = gc_pieces_new(rectangle->rule);
    const gridcert_status status =
        self.pieces ? solve(&self, theorem, error) : gc_out_of_memory(error);
    gc_pieces_free(self.pieces);
    return status;
}

struct gc_strip_cache {
    pthread_mutex_t lock;
    struct cached_strip {
        gc_exact *exact;
        bool is_out_of_reach;
    } strips[2][NARROW_SIDE + 1]; /* By `is_tall`, then by width. */
};

gc_strip_cache *gc_strip_cache_new(void) {
    gc_strip_cache *cache = malloc(sizeof *cache);
    if (cache) *cache = (gc_strip_cache){.lock = PTHREAD_MUTEX_INITIALIZER};
    return cache;
}

void gc_strip_cache_free(gc_strip_cache *cache) {
    for (int width = 0; cache && width <= NARROW_SIDE; width++)
        for (int is_tall = 0; is_tall < 2; is_tall++)
            gc_exact_free(cache->strips[is_tall][width].exact);
    free(cache);
}

static gridcert_status take_cached(giant_task *self, struct cached_strip *strip,
                                   gridcert_error *error) {
    if (!strip->exact && !strip->is_out_of_reach) {
        gc_causes causes;
        const gc_budget budget = gc_budget_watch(self->budget, &causes);
        gridcert_status status =
            gc_exact_solve(self->rectangle->rule, (int)self->width, self->is_tall, GC_STRIP_QUICK,
                           &budget, &strip->exact, error);
        strip->is_out_of_reach = status && gc_causes_include(&causes, GC_CAUSE_EFFORT);
        GC_TRY(status);
    }
    return strip->exact ? take_own_strip(self, strip->exact, error) : GRIDCERT_OK;
}

gridcert_status gc_giant_solve_strip(const gridcert_board *rectangle, gc_strip_cache *cache,
                                     const gc_budget *budget, gc_giant *giant,
                                     gridcert_error *error) {
    giant_task self = new_task(rectangle, budget, giant);
    pthread_mutex_lock(&cache->lock);
    gridcert_status status = take_cached(&self, &cache->strips[self.is_tall][self.width], error);
    pthread_mutex_unlock(&cache->lock);
    if (status || !self.own.width) return status;
    giant->upper = upper_bound(&self);
    return write_proof(&self, error);
}
