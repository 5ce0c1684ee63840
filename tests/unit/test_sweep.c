/* The weighted sweep, and its check, against brute force. Unsound pruning looks like success, so
 * most of these tests ask for what must survive. */
#include "models/puzzle/normal.h"
#include "models/system/lay.h"
#include "tests/support/boards.h"
#include "tests/support/puzzles.h"
#include "tests/support/systems.h"
#include "verify/check/state.h"
#include "verify/check/sweep.h"
#include "verify/engines/sweep/inherit.h"
#include "verify/engines/sweep/learn.h"
#include "verify/engines/sweep/pairs.h"
#include "verify/engines/sweep/proof.h"
#include "verify/engines/sweep/search.h"
#include "verify/engines/sweep/sweep.h"
#include "verify/engines/sweep/weigh.h"

#include <gridcert/board.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

enum { LIMBS = 2 };

typedef struct {
    check_system system;
    size_t limbs;
    uint32_t ways[LIMBS];
} question;

static void ask(checker *check) {
    question *asked = check->request->context;
    check->version = 3;
    check_sweep(check, &asked->system, asked->ways, asked->limbs);
}

/* The checker's count, which is 0 unless it `counts`; or -1 if it rejects the bound. */
static int64_t verdict_on(const gc_system *own, gc_sweep_proof proof, bool counts) {
    question asked = {{own->site_count, own->constraint_count, own->starts, own->members,
                       own->weights, (check_range *)own->barred, .worth = own->sites->worth},
                      .limbs = counts ? LIMBS : 0};
    check_request request = {.text = proof.text.data, .size = proof.text.size, .context = &asked};
    check_report report;
    const check_verdict verdict = check_run(&request, &report, ask);
    gc_sweep_proof_clear(&proof);
    if (verdict == CHECK_VERIFIED) return asked.ways[0];
    assert_true(strstr(report.text, "the bands allow") || strstr(report.text, "breaks one of") ||
                strstr(report.text, "can lose less"));
    return -1;
}

static int64_t checked(const gc_cover *cover, int64_t bound, bool counts) {
    gc_sweep_proof proof = {0};
    assert_true(gc_sweep_proof_set(&proof, cover, bound, 0));
    return verdict_on(&cover->sequence->system, proof, counts);
}

static int64_t checked_suffixes(const gc_suffixes *suffixes) {
    gc_sweep_proof proof = {0};
    assert_true(gc_sweep_proof_of_suffixes(&proof, suffixes, 0));
    return verdict_on(&suffixes->sequence->system, proof, false);
}

static void expect_exact(const gc_cover *cover, const gc_system *system, int64_t value,
                         int64_t count) {
    gc_search above = {.target = value + 1, .most_work = UINT64_MAX};
    assert_true(gc_search_run(cover, &above) && above.is_complete && !above.is_found);
    gc_arena_clear(&above.trace.arena);
    if (value == GC_NO_BOARD) return;

    gc_search all = {.target = value, .keeps_ties = true, .most_work = UINT64_MAX};
    assert_true(gc_search_run(cover, &all) && all.is_complete && all.is_found);
    gc_natural counted = {0};
    assert_true(gc_trace_count(&all.trace, &counted));
    assert_true(counted.size == 1 && counted.limbs[0] == (mp_limb_t)count);
    gc_natural_free(&counted);
    bool is_x[MOST_SITES];
    int64_t listed = 0;
    for (; gc_trace_next(&all.trace, cover->sequence->origins, is_x); listed++)
        assert_int_equal(legal_worth(system, is_x), value);
    assert_int_equal(listed, count);
    gc_arena_clear(&all.trace.arena);

    assert_int_equal(checked(cover, value, false), 0);
    assert_int_equal(checked(cover, value, true), count);

    assert_int_equal(checked(cover, value - 1, false), -1);
    assert_int_equal(checked(cover, value - 1, true), -1);
}

static void scramble_shares(gc_cover *cover, gc_random *random) {
    for (int32_t site = 0; site < cover->sequence->system.site_count; site++) {
        const gc_seat a = cover->seats[cover->seat_starts[site]];
        const gc_seat b = cover->seats[cover->seat_starts[site + 1] - 1];
        const double moved = (double)gc_random_below(random, 200) / 100 - 1;
        cover->bands[a.band].shares[a.site] += moved;
        cover->bands[b.band].shares[b.site] -= moved;
    }
}

static void expect_cover_exact(gc_cover *cover, const gc_system *system, gc_random *random,
                               int64_t value, int64_t count) {
    const bool learns = gc_random_below(random, 2) && cover->band_count > 1;
    if (!learns) scramble_shares(cover, random);
    gc_cover_round(cover);
    if (value == GC_NO_BOARD) assert_int_equal(checked(cover, value, false), 0);
    assert_true(value == GC_NO_BOARD || !cover->is_blocked);
    if (cover->is_blocked) return;
    assert_true(gc_cover_weigh(cover));
    if (learns) {
        gc_learner learner;
        assert_true(gc_learner_start(&learner, cover, 3) && gc_learn(&learner, 0.05, 2));
        gc_arena_clear(&learner.arena);
    }
    expect_exact(cover, system, value, count);
}

/* Returns how many of the covers had bands that overlap. */
static int expect_exact_at_every_width(const gc_system *system, gc_random *random, int64_t value,
                                       int64_t count) {
    gc_meter meter = {.budget = gc_budget_start(NULL)};
    gc_arena arena = gc_arena_start(&meter);
    const gc_lanes lanes = system->site_count ? gc_lanes_of(system) : (gc_lanes){0};
    int shared = 0;
    for (int32_t width = 1; width <= lanes.count; width++) {
        const bool is_whole = width == lanes.count;
        const gc_lanes ranks = gc_ranks_of(system, &lanes);
        const bool has_ends = !is_whole && !ranks.wrap && gc_random_below(random, 2);
        gc_sequence sequence;
        gc_cover cover;
        assert_true(is_whole ? gc_order_narrow(&arena, system, &sequence)
                             : gc_order_slanted(&arena, system, &lanes, &sequence));
        assert_true(
            gc_cover_build(&meter, &sequence,
                           (gc_layout){is_whole ? NULL : &lanes, width, has_ends ? &ranks : NULL},
                           UINT32_MAX, &cover));
        shared += cover.most_seats > 1;
        expect_cover_exact(&cover, system, random, value, count);
        gc_arena_clear(&cover.arena);
    }
    gc_arena_clear(&arena);
    assert_int_equal(meter.bytes, 0);
    return shared;
}

static void any_bands_and_weights_keep_every_optimal_board(void **state) {
    (void)state;
    gc_random random = {11};
    int shared = 0;
    for (int trial = 0; trial < 200; trial++) {
        gridcert_board *board = random_puzzle(&random, 4, 5);
        const brute_answer answer = brute_force(board);
        puzzle *made = puzzle_on(board);
        shared += expect_exact_at_every_width(
            &made->system, &random, answer.maximum - made->required, answer.optimal_boards);
        free(made);
        gridcert_board_free(board);
    }
    assert_true(shared > 100);
}

static int sweep_general(const gridcert_board *board, oracle_answer answer, gc_random *random) {
    const gc_budget budget = gc_budget_start(NULL);
    gc_normal normal;
    gc_workspace space;
    gc_system system;
    int64_t required = 0, xs = GC_NO_BOARD;
    gc_workspace_open(&space, &budget, NULL);
    assert_int_equal(gc_normal_open(&normal, board, &budget, NULL), GRIDCERT_OK);
    assert_int_equal(gc_system_lay(&space, &normal.general, NULL, &system, &required), GRIDCERT_OK);
    while (gc_value_of(&normal.general, xs) != answer.value) xs++;
    const int shared =
        system.is_broken ? 0
                         : expect_exact_at_every_width(&system, random, xs < 0 ? xs : xs - required,
                                                       answer.boards);
    gc_workspace_close(&space);
    gc_normal_close(&normal);
    return shared;
}

static void so_they_do_under_counts_and_empty_cells(void **state) {
    (void)state;
    gc_random random = {13};
    int shared = 0;
    for (int trial = 0; trial < 600; trial++) {
        typed_puzzle typed;
        gridcert_board *board;
        draw_puzzle(&random, &typed);
        if (typed.known.factors['X'] == typed.known.factors['.'] ||
            pose_puzzle(&typed, &board, NULL))
            continue;
        shared += sweep_general(board, oracle_solve(&typed.known), &random);
        gridcert_board_free(board);
    }
    assert_true(shared > 100);
}

/* A system in the order for bands, with what its covers need. */
typedef struct {
    gc_meter meter;
    gc_arena arena;
    gc_lanes lanes;
    gc_sequence sequence;
} ordered;

static void order_for_bands(ordered *self, const gc_system *system) {
    *self = (ordered){.meter.budget = gc_budget_start(NULL), .lanes = gc_lanes_of(system)};
    self->arena = gc_arena_start(&self->meter);
    assert_true(gc_order_slanted(&self->arena, system, &self->lanes, &self->sequence));
}

static void build_bands(ordered *self, int32_t width, gc_cover *cover) {
    assert_true(gc_cover_build(&self->meter, &self->sequence,
                               (gc_layout){&self->lanes, width, NULL}, UINT32_MAX, cover));
}

/* Each optimal board has an image that survives, so a search for a lower target finds the best. */
static void expect_an_image(const gc_cover *cover, const gc_system *system, int64_t value) {
    for (int64_t target = value > 2 ? value - 2 : 0; target <= value + 1; target++) {
        gc_search search = {.target = target, .most_work = UINT64_MAX};
        assert_true(gc_search_run(cover, &search) && search.is_complete);
        assert_int_equal(search.is_found, target <= value);
        bool is_x[MOST_SITES];
        if (search.is_found && gc_trace_next(&search.trace, cover->sequence->origins, is_x))
            assert_int_equal(legal_worth(system, is_x), value);
        gc_arena_clear(&search.trace.arena);
        assert_int_equal(checked(cover, target - 1, false), target <= value ? -1 : 0);
    }
}

static void symmetry_keeps_an_image_of_an_optimal_board(void **state) {
    (void)state;
    gc_random random = {14};
    int cycles = 0, leaders = 0;
    for (int trial = 0; trial < 300; trial++) {
        gridcert_board *drawn = random_puzzle(&random, 2, 2);
        const gridcert_board board = {.length = 3 + (int64_t)gc_random_below(&random, 3),
                                      .height = 3 + (int64_t)gc_random_below(&random, 2),
                                      .rule = drawn->rule,
                                      .wrap = (gridcert_wrap)(1 + gc_random_below(&random, 3))};
        puzzle *made = puzzle_on(&board);
        ordered own;
        order_for_bands(&own, &made->system);
        gc_images images;
        gc_cover cover;
        assert_true(gc_images_find(&own.arena, &own.sequence, &own.lanes, &images));
        build_bands(&own, 2, &cover);
        scramble_shares(&cover, &random);
        assert_true(gc_cover_weigh(&cover));
        cover.images = gc_has_images(&images) ? &images : NULL;
        expect_an_image(&cover, &made->system, brute_force(&board).maximum);
        cycles += images.rank_size > 0;
        leaders += images.leading > 0;
        gc_arena_clear(&cover.arena);
        gc_arena_clear(&own.arena);
        free(made);
        gridcert_board_free(drawn);
    }
    assert_true(cycles > 50 && leaders > 50);
}

/* OEIS A094087 has 27 blanks for the torus of 11x11. */
static void symmetry_spares_most_states_of_a_torus(void **state) {
    (void)state;
    puzzle *made = rectangle_puzzle(11, 11, "dominate:grid", GRIDCERT_WRAP_BOTH);
    ordered own;
    order_for_bands(&own, &made->system);
    gc_images images;
    gc_cover cover;
    assert_true(gc_images_find(&own.arena, &own.sequence, &own.lanes, &images));
    assert_true(images.rank_size == 11 && images.leading == 11 && images.map_count == 21);
    build_bands(&own, 6, &cover);
    assert_true(gc_cover_weigh(&cover));
    gc_search searches[2];
    for (int k = 0; k < 2; k++) {
        cover.images = k ? &images : NULL;
        searches[k] = (gc_search){.target = 121 - 26, .most_work = UINT64_MAX};
        assert_true(gc_search_run(&cover, &searches[k]) && !searches[k].is_found);
        gc_arena_clear(&searches[k].trace.arena);
    }
    assert_true(20 * searches[1].steps < searches[0].steps);
    gc_arena_clear(&cover.arena);
    gc_arena_clear(&own.arena);
    free(made);
}

static void learn_shares(gc_cover *cover) {
    gc_learner learner;
    assert_true(gc_cover_weigh(cover) && gc_learner_start(&learner, cover, 100));
    for (int lesson = 1; lesson <= 4; lesson++) assert_true(gc_learn(&learner, 0.1 / lesson, 4));
    gc_arena_clear(&learner.arena);
}

/* Rounding to weights may add a unit for each site. */
static void wider_bands_inherit_a_bound_that_is_no_worse(void **state) {
    (void)state;
    puzzle *made = rectangle_puzzle(13, 13, "dominate:grid", GRIDCERT_WRAP_NONE);
    ordered own;
    order_for_bands(&own, &made->system);
    gc_cover narrow, cover;
    gc_legacy *legacy = NULL;
    build_bands(&own, 3, &narrow);
    learn_shares(&narrow);
    assert_true(gc_legacy_add(&own.arena, &narrow, &legacy));
    for (int32_t width = 2; width <= 7; width++) {
        build_bands(&own, width, &cover);
        assert_true(gc_cover_inherit(&cover, legacy) && gc_cover_weigh(&cover));
        assert_int_equal(cover.has_inherited, width >= 3);
        assert_true(width < 3 || cover.most <= narrow.most + 169);
        gc_arena_clear(&cover.arena);
    }
    gc_arena_clear(&narrow.arena);
    gc_arena_clear(&own.arena);
    free(made);
}

/* OEIS A181018 has 74 for run 3 on 12x12. */
static void pairs_lower_the_bound_by_what_they_must_lose(void **state) {
    (void)state;
    puzzle *made = rectangle_puzzle(12, 12, "run:3", GRIDCERT_WRAP_NONE);
    ordered own;
    order_for_bands(&own, &made->system);
    gc_cover cover;
    build_bands(&own, 4, &cover);
    learn_shares(&cover);
    const int64_t before = cover.most / cover.scale;
    gc_bounds bounds = {NULL, 0, before};
    gc_call call = {.meter.budget = own.meter.budget, .bounds = &bounds, .grain = 1};
    assert_true(gc_pairs_tighten(&call, &cover, UINT32_MAX, UINT32_MAX));
    assert_in_range(bounds.upper, 74, before - 1);
    assert_int_equal(verdict_on(&own.sequence.system, call.proof, false), 0);
    cover.bands[0].pair_loss += cover.scale / 2;
    assert_int_equal(checked(&cover, bounds.upper, false), -1);
    gc_arena_clear(&cover.arena);
    gc_arena_clear(&own.arena);
    free(made);
}

static void each_suffix_has_its_exact_maximum(void **state) {
    (void)state;
    gc_random random = {12};
    for (int trial = 0; trial < 150; trial++) {
        gridcert_board *board = random_puzzle(&random, 4, 5);
        puzzle *made = puzzle_on(board);
        gc_meter meter = {.budget = gc_budget_start(NULL)};
        gc_sequence sequence;
        gc_suffixes suffixes = {.arena = gc_arena_start(&meter), .sequence = &sequence};
        if (made->system.site_count) {
            assert_true(gc_order_narrow(&suffixes.arena, &made->system, &sequence));
            for (uint64_t allowance = 1; !gc_suffixes_find(&suffixes, allowance); allowance *= 4)
                assert_int_equal(gc_meter_resume(&meter), GC_CAUSE_EFFORT);
            assert_int_equal(*suffixes.maxima, brute_force(board).maximum - made->required);
            assert_int_equal(legal_worth(&sequence.system, suffixes.is_x), *suffixes.maxima);
            assert_int_equal(checked_suffixes(&suffixes), 0);
        }
        for (int32_t site = 0; site < suffixes.known && suffixes.maxima[site] > 0; site++) {
            suffixes.maxima[site]--;
            assert_int_equal(checked_suffixes(&suffixes), -1);
            suffixes.maxima[site]++;
        }
        gc_arena_clear(&suffixes.arena);
        free(made);
        gridcert_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bands_and_weights_keep_every_optimal_board),
        cmocka_unit_test(so_they_do_under_counts_and_empty_cells),
        cmocka_unit_test(symmetry_keeps_an_image_of_an_optimal_board),
        cmocka_unit_test(symmetry_spares_most_states_of_a_torus),
        cmocka_unit_test(wider_bands_inherit_a_bound_that_is_no_worse),
        cmocka_unit_test(pairs_lower_the_bound_by_what_they_must_lose),
        cmocka_unit_test(each_suffix_has_its_exact_maximum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
