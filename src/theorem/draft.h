/* What a derivation has found so far: the bounds from above, and the cases of each width. All of it
 * is in normal form. */
#ifndef GC_DERIVE_DRAFT_H
#define GC_DERIVE_DRAFT_H

#include "models/base/array.h"
#include "models/base/store.h"
#include "models/puzzle/normal.h"
#include "verify/engines/repair/crystal.h"
#include "verify/engines/strip/strips.h"
#include "verify/engines/strip/window.h"

/** The boards of one height, or of one length if `is_tall`. Their other side is their extent. Each
 * triangle is a width of its own, with one case. */
typedef struct gc_width {
    int width;
    bool is_tall;
    int first; /**< The extent of the first case. */
    /** The cases from `from` on have a seam of the period, and end a period later. */
    int from, period;
    /** An optimal board for each extent. `stored` is NULL where none is legal. */
    GC_ARRAY(gc_stretch) cases;
    GC_ARRAY(gridcert_position) cuts; /**< By case, if slabs go in short of the last rank. */
    gc_strip_values *strip;           /**< NULL unless that bounds it. */
    gc_buffer proof;                  /**< Its bands, or the proof for a triangle; or else empty. */
} gc_width;

/** In the certificate's order. */
typedef GC_ARRAY(gc_width) gc_widths;

/** A rectangle inside a board. */
typedef struct gc_region {
    int length, height;
    unsigned borders; /**< Its sides that lie on the board's border. */
} gc_region;

/** The boards that one argument settles together: all with a shorter side from `first` on. */
typedef struct gc_wide {
    int period;      /**< 0 if there are none. */
    int first, from; /**< Only the widths from `from` on take a step. */
    bool is_peeled;
    gc_widths widths;
    GC_ARRAY(gc_region) regions; /**< Those that bound them... */
    gc_buffer proof;             /**< ...or else the L, or the window and the ring. */
} gc_wide;

typedef struct gc_theorem_draft {
    const gc_normal *normal;   /**< Of the largest rectangle. */
    const gridcert_rule *rule; /**< That of its engines' board. */
    bool has_triangles;
    gc_crystals crystals;
    gc_rectangles *lemmas; /**< They are used only under patterns of Xs. */
    GC_ARRAY(struct gc_region_lemma) regions;
    GC_ARRAY(gc_stretch) boards; /**< All that have been proposed. */
    gc_store *store;             /**< May be NULL. */
    gc_growth growth[2];         /**< Of the strips, by `is_tall`. */
    const gc_budget *budget;
    int height; /**< The only one that is asked for; 0 for all. */
    int solved; /**< The widths up to this are, both ways round. */
    gc_widths widths;
    gc_wide wide;
    /* These bound the density, while there are no wide boards. */
    gc_stretch dense;
    gc_weighted_window window;
} gc_theorem_draft;

/** A size, and what each of its steps adds to it; 0 for none. */
typedef struct gc_case_size {
    int64_t length, height;
    int longer, higher;
} gc_case_size;

static inline const gridcert_rule *gc_stated_rule(const gc_theorem_draft *draft) {
    return draft->normal->given->rule;
}

/** Whether a width comes both ways round. */
static inline bool gc_has_tall_widths(const gc_theorem_draft *draft) {
    return !draft->has_triangles && !gc_rule_keeps(gc_stated_rule(draft), GC_TRANSPOSE);
}

/** Whether a bound on a board holds for it as part of a larger one too. */
static inline bool gc_is_dissectable(const gc_theorem_draft *draft) {
    return !draft->has_triangles && !draft->rule->has_star && !draft->rule->is_general;
}

static inline bool gc_is_closed(const gc_theorem_draft *draft) {
    return draft->wide.period && draft->solved + 1 >= draft->wide.first;
}

static inline gridcert_board gc_board_of(const gc_theorem_draft *draft, const gc_width *cases,
                                         int extent) {
    return (gridcert_board){.length = cases->is_tall ? cases->width : extent,
                            .height = cases->is_tall ? extent : cases->width,
                            .rule = draft->rule};
}

/** Of a case of a narrow width, or of one of `wide`, which may be NULL. */
gc_case_size gc_size_of(const gc_theorem_draft *draft, const gc_wide *wide, const gc_width *cases,
                        int extent);

/** The most Xs of a size, as the draft has it; GC_NO_BOARD if it has no board there. */
int64_t gc_draft_xs(const gc_theorem_draft *draft, int64_t length, int64_t height);

/** The goal's value of so many Xs; GRIDCERT_NO_VALUE for GC_NO_BOARD. */
int64_t gc_draft_value(const gc_theorem_draft *draft, int64_t length, int64_t height, int64_t xs);

/** That of the draft's own Xs. It takes the draft as the context of a gc_values. */
int64_t gc_draft_optimum(const void *draft, int64_t length, int64_t height);

/** Frees what it holds, and leaves it with no cases. */
void gc_width_clear(gc_width *cases);

/** These leave all zeros. */
void gc_widths_free(gc_widths *widths);
void gc_wide_free(gc_wide *wide);

/** Appends a case, whose board it takes over whatever the status. */
gridcert_status gc_width_add(gc_width *cases, gc_stretch board, gridcert_error *error);

/** Appends the cells of a placement, for the store. */
void gc_keep_cells(const gridcert_placement *board, gc_buffer *text);

/** Reads what gc_keep_cells wrote, and moves `text` past it. NULL if there is no memory. */
gridcert_placement *gc_recall_cells(const gridcert_board *board, const char **text);

#endif
