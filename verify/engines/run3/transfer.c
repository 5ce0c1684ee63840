#include "verify/engines/run3/transfer.h"

#include "models/base/parallel.h"

#include <assert.h>
#include <string.h>

#if defined(__x86_64__) && !defined(GRIDCERT_PORTABLE)
#define HAVE_AVX2
#include <immintrin.h>
#endif
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

enum {
    LANES = 16,          /* 16-bit scores in a vector, and middle ranks in a job */
    MAX_RANKS = 3136,    /* of GC_MAX_DEPTH cells */
    MANY_STATES = 200000 /* with fewer, starting a thread costs more than it saves */
};

/* Raises each entry to the most over the subsets of its index. */
typedef void spreader(int16_t *table, size_t size);

static void spread_portable(int16_t *table, size_t size) {
    size_t bit = 1;
#ifdef __wasm_simd128__
    /* The compiler finds vectors only for the bits that lie outside one. */
    bit = sizeof(v128_t) / sizeof *table;
    for (int16_t *at = table; at < table + size; at += bit) {
        v128_t x = wasm_v128_load(at);
        x = wasm_i16x8_max(x, wasm_i16x8_shuffle(x, x, 0, 0, 2, 2, 4, 4, 6, 6));
        x = wasm_i16x8_max(x, wasm_i32x4_shuffle(x, x, 0, 0, 2, 2));
        wasm_v128_store(at, wasm_i16x8_max(x, wasm_i64x2_shuffle(x, x, 0, 0)));
    }
#endif
    for (; bit < size; bit *= 2)
        for (size_t base = 0; base < size; base += 2 * bit)
            for (size_t k = base; k < base + bit; k++)
                table[k + bit] = (int16_t)(table[k] > table[k + bit] ? table[k] : table[k + bit]);
}

/* Works on LANES middle ranks, so that the transposed result is stored a vector at a time. Always
 * inlined: each caller compiles it for its own instruction set. */
__attribute__((always_inline)) static inline void step_tile(const gc_transfer *step, size_t first,
                                                            spreader *spread) {
    _Alignas(32) int16_t table[1 << GC_MAX_DEPTH], tile[MAX_RANKS][LANES];
    uint16_t slot[MAX_RANKS];
    const gc_span older = step->older, newer = step->newer;
    const uint16_t low = (uint16_t)((1 << step->free_bits) - 1), fixed = newer.masks[0] & ~low;
    const size_t size = low < LANES ? LANES : (size_t)low + 1, left = step->middle.count - first;
    const size_t lanes = left < LANES ? left : LANES;

    for (size_t lane = 0; lane < lanes; lane++) {
        const uint16_t middle = step->middle.masks[first + lane];
        const int16_t *in = step->in + (first + lane) * newer.count;
        for (size_t k = 0; k < size; k++) table[k] = GC_FLOOR;
        for (size_t c = 0; c < newer.count; c++)
            table[newer.masks[c] & low] = (int16_t)(in[c] + step->gain[c]);
        /* Every entry is about to be raised to this one, the first rank's. */
        if (in[0] + step->gain[0] < GC_FLOOR) table[0] = GC_FLOOR;
        spread(table, size);
        for (size_t a = 0; a < older.count; a++)
            slot[a] = (uint16_t)gc_forbidden(older.masks[a], middle);
        for (size_t a = 0; a < older.count; a++)
            tile[a][lane] = (int16_t)(slot[a] & fixed ? GC_FLOOR : table[~slot[a] & low]);
    }
    for (size_t a = 0; a < older.count; a++) {
        int16_t *out = step->out + a * step->middle.count + first;
        if (lanes == LANES)
            memcpy(out, tile[a], sizeof tile[a]);
        else
            memcpy(out, tile[a], lanes * sizeof *out);
    }
}

static void tile_portable(void *step, size_t tile, unsigned worker) {
    (void)worker;
    step_tile(step, tile * LANES, spread_portable);
}

#ifdef HAVE_AVX2
__attribute__((target("avx2"))) static void spread_avx2(int16_t *table, size_t size) {
    __m256i *vectors = (void *)table;
    const size_t count = size / LANES;
    for (size_t k = 0; k < count; k++) {
        __m256i x = vectors[k];
        x = _mm256_max_epi16(x, _mm256_blend_epi16(x, _mm256_slli_epi32(x, 16), 0xaa));
        x = _mm256_max_epi16(x, _mm256_shuffle_epi32(x, 0xa0));
        x = _mm256_max_epi16(x, _mm256_unpacklo_epi64(x, x));
        vectors[k] = _mm256_max_epi16(x, _mm256_permute2x128_si256(x, x, 0));
    }
    for (size_t bit = 1; bit < count; bit *= 2)
        for (size_t base = 0; base < count; base += 2 * bit)
            for (size_t k = base; k < base + bit; k++)
                vectors[k + bit] = _mm256_max_epi16(vectors[k + bit], vectors[k]);
}

__attribute__((target("avx2"))) static void tile_avx2(void *step, size_t tile, unsigned worker) {
    (void)worker;
    step_tile(step, tile * LANES, spread_avx2);
}
#endif

#ifndef NDEBUG
/* A sum that wrapped could lower a bound, and nothing later would notice. */
static bool sums_fit(const gc_transfer *step) {
    int least = 0, most = 0;
    for (size_t b = 0; b < step->middle.count; b++)
        for (size_t c = 0; c < step->newer.count; c++) {
            int sum = step->in[b * step->newer.count + c] + step->gain[c];
            least = sum < least ? sum : least;
            most = sum > most ? sum : most;
        }
    return least >= INT16_MIN && most <= INT16_MAX;
}
#endif

void gc_transfer_run(const gc_transfer *step, unsigned threads) {
    assert(step->older.count <= MAX_RANKS && step->free_bits <= GC_MAX_DEPTH);
    assert(sums_fit(step));
    gc_job *job = tile_portable;
#ifdef HAVE_AVX2
    if (__builtin_cpu_supports("avx2")) job = tile_avx2;
#endif
    gc_transfer shared = *step;
    if (step->older.count * step->middle.count < MANY_STATES) threads = 1;
    gc_parallel_for(threads, (step->middle.count + LANES - 1) / LANES, job, &shared);
}

gc_transfer gc_transfer_over(const gc_ranks *ranks, const int16_t *gain, const int16_t *in,
                             int16_t *out) {
    gc_span all = {ranks->masks, ranks->count};
    return (gc_transfer){all, all, all, ranks->depth, gain, in, out};
}
