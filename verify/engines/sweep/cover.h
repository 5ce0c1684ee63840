/* Bands that cover a sequence: each of its constraints lies inside one, and their weights on each
 * site add up to the site's worth. */
#ifndef GC_COVER_H
#define GC_COVER_H

#include "verify/engines/sweep/diagram.h"
#include "verify/engines/sweep/order.h"

typedef struct gc_band {
    gc_sequence sequence; /**< Its `origins` are sites of the cover. */
    gc_diagram diagram;
    const struct gc_band *twin; /**< An earlier band whose diagram it shares, or NULL. */
    int32_t place;              /**< Of its node in a state. Bands that do not meet share one. */
    double *shares;   /**< By site: its part of the worth, in grains, as learned so far. */
    int32_t *weights; /**< Those as worths, times the scale, and rounded. */
    /** By layer and node: the most weight still to be had with an X, less that without. */
    int16_t **leanings;
    int64_t most; /**< The weight of its heaviest path. */
} gc_band;

/** A site of a band. */
typedef struct gc_seat {
    int32_t band, site;
} gc_seat;

typedef struct gc_cover {
    gc_arena arena;
    const gc_sequence *sequence;
    gc_band *bands;
    int32_t band_count, place_count;
    /** The seats of site t are `seats[seat_starts[t]]` to before `seats[seat_starts[t + 1]]`. */
    int32_t *seat_starts;
    gc_seat *seats;
    int32_t most_seats; /**< Of any one site. */
    double *leads; /**< By site: how far, in Xs, the bands last were from an even chance of an X. */
    int32_t grain; /**< The worth that the search takes for one X: that of a usual site. */
    int32_t scale;
    int64_t most;   /**< Of all the bands: `scale` times a bound on the maximum. */
    uint64_t nodes; /**< Of all the bands. */
    uint64_t
        built; /**< The nodes that were built, for those that are no twin, each times its words. */
    uint32_t widest;       /**< The most nodes in a layer. */
    uint32_t widest_built; /**< The same before the diagrams were reduced. */
    bool is_blocked;       /**< Whether a band has no legal filling. It cannot be weighed then. */
} gc_cover;

/** No share is more than so many times the site's worth, or the grain. */
enum { GC_MOST_SHARE = 4 };

/** Whether the weights of several bands would add up within 32 bits. */
bool gc_may_share(const gc_system *system);

/** Lays bands of `width` lanes, and narrow ones for the constraints that those miss, and builds
 * their diagrams. With no `lanes` there is one band. Clear `cover->arena` whatever the result. */
bool gc_cover_build(gc_meter *meter, const gc_sequence *sequence, const gc_lanes *lanes,
                    int32_t width, uint32_t most_in_layer, gc_cover *cover);

#endif
