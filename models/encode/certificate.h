/* The one writer of certificates. docs/certificates.md has the format. */
#ifndef GC_ENCODE_CERTIFICATE_H
#define GC_ENCODE_CERTIFICATE_H

#include "models/puzzle/stretch.h"

/** A legal placement: `stretch`, if that has a stored board, and `placement`, if that is given,
 *  are both it. With neither, it is the required Xs alone, or is left to a theorem; or if its count
 * is GC_NO_BOARD, none is known. */
typedef struct gc_witness {
    int64_t count;
    gridcert_placement *placement;
    gc_stretch stretch;
} gc_witness;

typedef enum gc_citing {
    GC_CITES_NOTHING,
    GC_CITES_BOUND, /**< The proof names a theorem's file. */
    GC_CITES_VALUE  /**< The same, and the theorem stands for the witness too. */
} gc_citing;

/** An upper bound, and what it rests on. */
typedef struct gc_bound {
    int64_t upper; /**< INT64_MAX if none is known; GC_NO_BOARD if no placement is legal. */
    gridcert_method method; /**< GRIDCERT_METHOD_AUTO for the trivial bound. */
    gc_buffer proof;        /**< From the word `proof` on, with a line end. */
    gc_citing citing;
    bool needs_version_3;
    bool is_general; /**< Whether the proof is about the general rule, where patterns could stand
                        for that. */
    int symmetries;  /**< If it is not 0, the claim states that the puzzle has so many... */
    const char *classes; /**< ...and with a count, these. It is borrowed, and the proof has them. */
} gc_bound;

/** These leave no witness, and no bound. */
void gc_witness_release(gc_witness *witness);
void gc_bound_release(gc_bound *bound);

/** Sets `text` to the certificate, in the lowest version that can say it. If `board` stands for
 * another, the claim is about that one. `count`, which may be NULL, is the number of optimal boards
 * in decimal. */
gridcert_status gc_write_certificate(const gridcert_board *board, const gc_witness *witness,
                                     const gc_bound *bound, const char *count, gc_buffer *text,
                                     gridcert_error *error);

/** Appends `run K`, or `rule N` and a line for each pattern; and then a space or a line end. */
void gc_write_rule(gc_buffer *text, const gridcert_rule *rule);

/** Appends `puzzle` and its rule, up to the outline. */
void gc_write_puzzle_rule(gc_buffer *text, const gridcert_rule *rule);

/** Appends a stretch for an engines' board, as the given board has it. */
void gc_write_stretch(gc_buffer *text, const gridcert_board *board, gc_stretch stretch);

/** Appends the rule as a check_report has it: for a `puzzle`, or else just those lines. */
void gc_write_rule_lines(gc_buffer *text, const gridcert_rule *rule, bool is_puzzle);

#endif
