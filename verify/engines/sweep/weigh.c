#include "verify/engines/sweep/weigh.h"

#include "models/base/parallel.h"

#include <assert.h>
#include <math.h>

#if defined(__x86_64__) && !defined(GRIDCERT_PORTABLE)
#define HAVE_AVX2
#include <immintrin.h>
#endif

/* Real scores are less than three quarters of 2^30 in size. */
enum { DEAD_SCORE = -(1 << 30) + (1 << 20), THREAD_START = 100000 };

unsigned gc_threads_for(const gc_meter *meter, uint64_t nanoseconds) {
    const uint64_t worthwhile = nanoseconds / THREAD_START + 1;
    const unsigned threads = meter->budget.options.threads;
    return worthwhile < threads ? (unsigned)worthwhile : threads;
}

/* Rounding the running sum keeps the total exact. */
void gc_cover_round(gc_cover *cover) {
    const gc_system *system = &cover->sequence->system;
    for (int32_t site = 0; site < system->site_count; site++) {
        double sum = 0;
        int32_t given = 0;
        for (int32_t k = cover->seat_starts[site]; k < cover->seat_starts[site + 1]; k++) {
            const gc_seat seat = cover->seats[k];
            sum += cover->bands[seat.band].shares[seat.site];
            const int32_t due = k + 1 < cover->seat_starts[site + 1]
                                    ? (int32_t)lround(sum * cover->grain * cover->scale)
                                    : system->sites[site].worth * cover->scale;
            cover->bands[seat.band].weights[seat.site] = due - given;
            given = due;
        }
    }
}

typedef struct {
    const gc_layer *layer;
    int32_t weight;
    const int32_t *after;
    int32_t *scores;
    int16_t *leanings;
} scoring;

static void score_nodes(scoring job, uint32_t first) {
    for (uint32_t node = first; node < job.layer->count; node++) {
        const int32_t without = job.after[job.layer->next[node][0]];
        const int32_t with = job.after[job.layer->next[node][1]] + job.weight;
        const int32_t leaning = with - without;
        job.scores[node] = with > without ? with : without;
        job.leanings[node] = (int16_t)(leaning < INT16_MIN   ? INT16_MIN
                                       : leaning > INT16_MAX ? INT16_MAX
                                                             : leaning);
    }
}

#ifdef HAVE_AVX2
/* Returns how many nodes it did. */
__attribute__((target("avx2"))) static uint32_t score_nodes_avx2(scoring job) {
    enum { LANES = 8, EVEN = 0x88, ODD = 0xdd, IN_ORDER = 0xd8 };
    const __m256i weight = _mm256_set1_epi32(job.weight);
    uint32_t node = 0;
    for (; node + LANES <= job.layer->count; node += LANES) {
        const __m256i *arcs = (const void *)job.layer->next[node];
        const __m256 low =
            _mm256_castsi256_ps(_mm256_i32gather_epi32(job.after, _mm256_loadu_si256(arcs), 4));
        const __m256 high =
            _mm256_castsi256_ps(_mm256_i32gather_epi32(job.after, _mm256_loadu_si256(arcs + 1), 4));
        const __m256i even = _mm256_castps_si256(_mm256_shuffle_ps(low, high, EVEN));
        const __m256i odd = _mm256_castps_si256(_mm256_shuffle_ps(low, high, ODD));
        const __m256i without = _mm256_permute4x64_epi64(even, IN_ORDER);
        const __m256i with = _mm256_add_epi32(_mm256_permute4x64_epi64(odd, IN_ORDER), weight);
        const __m256i leaning = _mm256_sub_epi32(with, without);
        _mm256_storeu_si256((void *)(job.scores + node), _mm256_max_epi32(with, without));
        _mm_storeu_si128(
            (void *)(job.leanings + node),
            _mm_packs_epi32(_mm256_castsi256_si128(leaning), _mm256_extracti128_si256(leaning, 1)));
    }
    return node;
}
#endif

static void score_layer(scoring job) {
    uint32_t done = 0;
#ifdef HAVE_AVX2
    if (__builtin_cpu_supports("avx2")) done = score_nodes_avx2(job);
#endif
    score_nodes(job, done);
    job.scores[GC_DEAD_END] = DEAD_SCORE;
}

static bool make_leanings(gc_arena *arena, gc_band *band) {
    const int32_t sites = band->sequence.system.site_count;
    int16_t *all;
    if (!GC_NEW(arena, all, band->diagram.nodes) || !GC_NEW(arena, band->leanings, sites))
        return false;
    for (int32_t site = 0; site < sites; site++) {
        band->leanings[site] = all;
        all += band->diagram.layers[site].count;
    }
    return true;
}

static void weigh_band(void *context, size_t index, unsigned worker) {
    (void)worker;
    gc_cover *cover = context;
    gc_band *band = &cover->bands[index];
    const size_t widest = band->diagram.widest;
    int32_t *both;
    if (!band->leanings && !make_leanings(&cover->arena, band)) return;
    if (!GC_NEW(&cover->arena, both, 2 * widest)) return;
    int32_t *after = both, *scores = both + widest;
    after[GC_DEAD_END] = DEAD_SCORE;
    after[GC_ROOT] = 0;
    for (int32_t site = band->sequence.system.site_count; site-- > 0;) {
        if (site % 16 == 0 && !gc_meter_poll(cover->arena.meter)) break;
        score_layer((scoring){&band->diagram.layers[site], band->weights[site], after, scores,
                              band->leanings[site]});
        assert(scores[GC_ROOT] > DEAD_SCORE && scores[GC_ROOT] <= -DEAD_SCORE);
        int32_t *spare = after;
        after = scores;
        scores = spare;
    }
    band->most = after[GC_ROOT];
    gc_arena_free(&cover->arena, both);
}

bool gc_cover_weigh(gc_cover *cover) {
    gc_cover_round(cover);
    gc_parallel_for(gc_threads_for(cover->arena.meter, cover->nodes), (size_t)cover->band_count,
                    weigh_band, cover);
    cover->most = 0;
    for (int32_t index = 0; index < cover->band_count; index++)
        cover->most += cover->bands[index].most;
    return !cover->arena.meter->halt;
}
