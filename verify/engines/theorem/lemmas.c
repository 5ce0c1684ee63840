/* Bounds from lemmas on rectangles: those of a theorem, and slabs that are solved afresh. */
#include "models/puzzle/normal.h"
#include "verify/engines/strip/engine.h"
#include "verify/engines/strip/strips.h"
#include "verify/engines/theorem/handle.h"
#include "verify/engines/theorem/theorem.h"

/* The checker lists a strip as one lemma for each extent. Returns the lemma after the last. */
static const check_piece *gather_strip(const check_piece *lemma, gc_strip_values *strip) {
    *strip = (gc_strip_values){.width = (int)(lemma->is_tall ? lemma->length : lemma->height),
                               .is_tall = lemma->is_tall,
                               .gain = lemma->gain};
    for (int extent = 1; !strip->period || extent < strip->settled + strip->period; extent++) {
        if (lemma->period && !strip->period) {
            strip->settled = extent;
            strip->period = (int)lemma->period;
        }
        strip->values[extent] = (int32_t)lemma->bound;
        lemma++;
    }
    return lemma;
}

/* Whether the board is one of the strip's; it may be turned if the rule can. */
static bool is_own_strip(const gridcert_board *board, const gc_strip_values *strip) {
    if (strip->width == (strip->is_tall ? board->length : board->height)) return true;
    return gc_rule_keeps(board->rule, GC_TRANSPOSE) &&
           strip->width == (strip->is_tall ? board->height : board->length);
}

static int64_t extent_in(const gridcert_board *board, const gc_strip_values *strip) {
    return board->length + board->height - strip->width;
}

/* `own` gets a strip of the board's width that is no slab, and keeps its width of 0 otherwise. */
static gridcert_status take_lemmas(const gridcert_theorem *theorem, const gridcert_board *board,
                                   gc_rectangles *lemmas, gc_strip_values *own,
                                   gridcert_error *error) {
    const check_list list = theorem->statement->pieces;
    const check_piece *next = check_theorem_at(theorem->statement, list.offset);
    for (const check_piece *end = next + list.count; next < end;) {
        const check_piece *lemma = next++;
        if (lemma->kind == CHECK_OF_STRIP) {
            gc_strip_values strip;
            next = gather_strip(lemma, &strip);
            if (!lemma->borders)
                GC_TRY(gc_rectangles_add_strip(lemmas, &strip, error));
            else if (!own->width && is_own_strip(board, &strip))
                *own = strip;
        } else if (lemma->kind == CHECK_PROVEN && !lemma->borders &&
                   lemma->length <= GC_MAX_LEMMA_SIDE && lemma->height <= GC_MAX_LEMMA_SIDE) {
            GC_TRY(gc_rectangles_add_proof(lemmas, (int)lemma->length, (int)lemma->height,
                                           lemma->bound, theorem->text + lemma->proof_begin,
                                           lemma->proof_end - lemma->proof_begin, error));
        }
    }
    return GRIDCERT_OK;
}

static void start_bound(const gridcert_board *board, int64_t upper, gc_bound *bound) {
    *bound = (gc_bound){upper, .method = GRIDCERT_METHOD_THEOREM};
    if (!gc_is_plain(board)) gc_buffer_puts(&bound->proof, "proof rectangle\n");
}

/* Whether the claim rests on the theorem alone, with no witness and no step between them. */
static bool is_cited_for_all(const gridcert_theorem *theorem, const gridcert_board *board) {
    if (!gc_theorem_bounds(theorem, board)) return true;
    return gc_is_plain(board) && !board->stands_for && !gc_theorem_has_lemmas(theorem);
}

void gc_cite_theorem(const gridcert_theorem *theorem, const gridcert_board *board,
                     gc_bound *bound) {
    const int64_t upper = gc_theorem_value(theorem, board->length, board->height);
    if (is_cited_for_all(theorem, board)) {
        *bound = (gc_bound){upper, GRIDCERT_METHOD_THEOREM, .citing = GC_CITES_VALUE};
    } else {
        start_bound(board, upper, bound);
        bound->citing = GC_CITES_BOUND;
    }
    gc_buffer_printf(&bound->proof, "proof theorem %s\n", theorem->sha256);
}

static void write_dissection(gc_rectangles *lemmas, const gridcert_board *board, gc_bound *bound) {
    start_bound(board, gc_rectangles_bound(lemmas, board->length, board->height), bound);
    gc_buffer_puts(&bound->proof, "proof pieces\n");
    gc_rectangles_write(lemmas, board->length, board->height, &bound->proof);
}

/* An excerpt is checked before it is written. The stored theorem of a puzzle has strips for which
 * that takes from many seconds to a minute, while a citation is written at once. */
static bool is_too_wide(const gridcert_theorem *theorem, const gridcert_board *board) {
    enum { WIDEST_EXCERPT = 15 };
    return theorem->statement->puzzle.count && gc_theorem_stored_as(theorem->sha256) &&
           gc_shorter_side(board) > WIDEST_EXCERPT;
}

gridcert_status gc_excerpt_theorem(const gridcert_theorem *theorem, const gridcert_board *board,
                                   gc_bound *bound, gridcert_error *error) {
    if (gc_is_plain(board) && !gc_theorem_has_lemmas(theorem)) return GRIDCERT_OK;
    if (is_too_wide(theorem, board)) return GRIDCERT_OK;
    gc_rectangles *lemmas = gc_rectangles_new(board->rule);
    if (!lemmas) return gc_out_of_memory(error);
    gc_strip_values own = {0};
    const gridcert_status status = take_lemmas(theorem, board, lemmas, &own, error);
    const int64_t value = gc_theorem_value(theorem, board->length, board->height);
    if (!status && own.width && gc_strip_value(&own, extent_in(board, &own)) == value) {
        start_bound(board, value, bound);
        gc_buffer_puts(&bound->proof, "proof pieces\n");
        gc_write_strip(&own, &bound->proof);
    } else if (!status && gc_rectangles_bound(lemmas, board->length, board->height) == value) {
        write_dissection(lemmas, board, bound);
    }
    gc_rectangles_free(lemmas);
    return status;
}

static bool meets_board(const gc_task *task, gc_rectangles *lemmas) {
    return gc_rectangles_bound(lemmas, task->board->length, task->board->height) ==
           task->witness.count;
}

/* The cheap slabs come first, so that a time limit finds good bounds. */
static gridcert_status add_slabs(const gc_task *task, gc_rectangles *lemmas, gc_growth *along,
                                 gridcert_error *error) {
    static const uint64_t sizes[] = {GC_STRIP_QUICK, GC_STRIP_SMALL};
    const gridcert_board *board = task->board;
    const bool is_tall = board->length < board->height;
    const int64_t width = gc_shorter_side(board);
    const int last = width <= GC_MAX_STRIP_WIDTH ? (int)width - 1 : GC_MAX_STRIP_WIDTH;
    gc_growth across = {0};
    if (gc_theorem_bounds(task->request->theorem, board))
        GC_TRY(take_lemmas(task->request->theorem, board, lemmas, &(gc_strip_values){0}, error));
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes && !meets_board(task, lemmas); k++) {
        GC_TRY(gc_add_slabs(lemmas, is_tall, last, sizes[k], along, task->budget, error));
        if (gc_rule_keeps(board->rule, GC_TRANSPOSE)) continue;
        GC_TRY(gc_add_slabs(lemmas, !is_tall, GC_MAX_STRIP_WIDTH, sizes[k], &across, task->budget,
                            error));
    }
    return GRIDCERT_OK;
}

static gridcert_status run(gc_task *task, gridcert_error *error) {
    const gridcert_board *board = task->board;
    gc_rectangles *lemmas = gc_rectangles_new(board->rule);
    if (!lemmas) return gc_out_of_memory(error);
    gc_growth along = {0};
    const gridcert_status status = add_slabs(task, lemmas, &along, error);
    write_dissection(lemmas, board, &task->bound);
    gc_rectangles_free(lemmas);
    if (status || task->bound.upper == task->witness.count) return status;
    if (gc_shorter_side(board) <= GC_MAX_STRIP_WIDTH &&
        gc_growth_allows(&along, (int)gc_shorter_side(board), GC_STRIP_LARGE))
        return gc_settle_by_strip(task, GC_STRIP_LARGE, error);
    return gc_stop(task->budget, GC_CAUSE_EFFORT, error,
                   "no dissection into slabs meets the best board");
}

static bool applies(const gc_task *task) {
    return gc_is_plain(task->board) && gc_is_large(task);
}

const gc_engine gc_slabs_engine = {"slabs", "bound a large rectangle by strips side by side",
                                   GRIDCERT_METHOD_THEOREM, .applies = applies, .run = run};
