/* Bands and rings on seeded random rules. Each case is given one X fewer than its optimum, which
 * elimination finds with no automaton. The bound must then fall short of every case. */
#include "models/base/buffer.h"
#include "models/base/random.h"
#include "verify/check/claim.h"
#include "verify/check/theorem.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CASES = 16, BOX = 3, DEPTH = 3, LAID_SIDE = 16 };

typedef struct trial {
    gc_random random;
    bool is_hex;
    gc_buffer rule;
    check_draft draft; /* It has no rule between checks. */
    check_case cases[MOST_CASES];
    int wanted, reported, tight; /* Cases: that have a board, that fell short, and by just 1. */
} trial;

static int below(trial *self, int bound) {
    return (int)gc_random_below(&self->random, (uint64_t)bound);
}

#define ONE_OF(self, ...)                                                                          \
    ((const char *[]){                                                                             \
        __VA_ARGS__}[below(self, (int)(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)))])

/* The marks stand on the centre of a box and on its neighbours, so that each turn fits it too. */
static void draw_pattern(trial *self, int turns) {
    char marks[BOX][BOX];
    for (int row = 0; row < BOX; row++)
        for (int column = 0; column < BOX; column++)
            marks[row][column] =
                (char)(self->is_hex && abs(row - column) > 1 ? '.'
                                                             : "XX_*+......"[below(self, 11)]);
    marks[1][1] = "XXX_"[below(self, 4)];
    for (int turn = 0; turn < turns; turn++) {
        gc_buffer_puts(&self->rule, "pattern 3 3");
        for (int row = 0; row < BOX; row++) {
            gc_buffer_puts(&self->rule, " ");
            for (int column = 0; column < BOX; column++) {
                const check_offset at =
                    check_turn((check_offset){row - 1, column - 1}, 2 * turn, self->is_hex);
                const bool fits = llabs(at.down) <= 1 && llabs(at.right) <= 1;
                gc_buffer_printf(&self->rule, "%c", fits ? marks[at.down + 1][at.right + 1] : '.');
            }
        }
        gc_buffer_puts(&self->rule, "\n");
    }
}

static void draw_statement(trial *self) {
    const char *subject = ONE_OF(self, "X", "X", "empty", "empty", "cell", "outside");
    const char *count = *subject == 'o' ? ONE_OF(self, "..1", "not 1", "0", "..1/2")
                                        : ONE_OF(self, "0", "1..", "2..", "..1", "..2", "1..2",
                                                 "not 1", "not 2", "..1/2", "1/3..");
    const char *object = ONE_OF(self, "X", "empty");
    const char *move = self->is_hex ? "grid" : ONE_OF(self, "grid", "king", "leaper:1,1");
    gc_buffer_printf(&self->rule, "each %s sees %s %s by %s\n", subject, count, object, move);
}

static void draw_rule(trial *self, bool is_hex, int turns) {
    const int patterns = below(self, 3), statements = patterns ? below(self, 2) : 1;
    self->is_hex = is_hex;
    self->draft = (check_draft){.cases = self->cases};
    gc_buffer_free(&self->rule);
    gc_buffer_printf(&self->rule, "grid %s %s X patterns %d\n", is_hex ? "hex" : "square",
                     ONE_OF(self, "most", "most", "fewest"), patterns * turns);
    for (int k = 0; k < patterns; k++) draw_pattern(self, turns);
    gc_buffer_printf(&self->rule, "statements %d\n", statements);
    if (statements) draw_statement(self);
}

/* Reads the rule, and then the rest of the text as an optimum's proof, a window, or bands. */
static void read_trial(checker *self) {
    trial *given = self->request->wants_context;
    check_draft *draft = &given->draft;
    check_claim claim = {0};
    self->version = CHECK_LATEST_VERSION;
    check_read_puzzle_rule(self, &claim, &(check_text){0});
    check_board board = check_normal_board(self, &claim);
    draft->rule = board.rule;
    draft->window_weight = 0;
    draft->is_bounded = check_alloc(self, MOST_CASES, sizeof *draft->is_bounded);
    if (check_accept(self, "window")) {
        check_read_window(self, draft);
    } else if (check_accept(self, "bands")) {
        check_read_banded_strip(self, draft);
    } else {
        board.length = check_number(self, 1, INT32_MAX);
        board.height = check_number(self, 1, INT32_MAX);
        if (draft->theorem.has_triangles) board.cells = check_triangle_cells(self, board.length);
        self->report->upper = check_proof(self, &board);
    }
}

static void note_short(void *context, int64_t length, int64_t height, int64_t most) {
    trial *self = context;
    for (const check_case *item = self->cases; item < self->cases + self->draft.theorem.cases.count;
         item++) {
        if (item->length != length || item->height != height || !item->board.length) continue;
        self->reported++;
        self->tight += most == item->board.count + 1;
    }
}

/* Frees `rest`. */
static check_report run(trial *self, gc_buffer *rest) {
    gc_buffer text = {0};
    gc_buffer_printf(&text, "%s%s", self->rule.data, rest->data);
    const check_request request = {text.data, text.size, .falls_short = note_short,
                                   .wants_context = self};
    check_report report;
    if (check_run(&request, &report, read_trial) == CHECK_VERIFIED) *report.text = '\0';
    check_report_release(&report);
    gc_buffer_free(&text);
    gc_buffer_free(rest);
    return report;
}

static int64_t optimum(trial *self, int length, int height) {
    const bool is_triangle = self->draft.theorem.has_triangles, by_rows = length <= height;
    gc_buffer proof = {0};
    gc_buffer_printf(&proof, "%d %d proof parts part %d", length, height,
                     (int)check_cells_of(&self->draft.theorem, length, height));
    for (int k = 0; k < length * height; k++) {
        const int row = by_rows ? k / length : k % height,
                  column = by_rows ? k % length : k / height;
        if (!is_triangle || column <= row) gc_buffer_printf(&proof, " %d", row * length + column);
    }
    gc_buffer_puts(&proof, " eliminate sum");
    const check_report report = run(self, &proof);
    assert_string_equal(report.text, "");
    return report.upper;
}

/* Its board, which gains so much with a step, is one X short after `steps`. If that cannot be, the
 * case says that no board is legal, and is not counted. */
static void add_case(trial *self, check_case item, int64_t gain, int steps) {
    const int64_t count = optimum(self, (int)(item.length + steps * item.longer),
                                  (int)(item.height + steps * item.higher)) -
                          1 - steps * gain;
    item.board = (check_stretch){item.length,
                                 item.height,
                                 .column_period = item.longer,
                                 .row_period = item.higher,
                                 .count = count,
                                 .column_gain = gain,
                                 .row_gain = gain};
    if (count < 0) item.board.length = 0;
    self->cases[self->draft.theorem.cases.count++] = item;
}

/* A toll that is drawn too small ends the trial. */
static void require_all_short(trial *self, gc_buffer *bound) {
    const check_report report = run(self, bound);
    if (strstr(report.text, "toll")) return;
    for (int64_t k = 0; k < self->draft.theorem.cases.count; k++)
        self->wanted += self->cases[k].board.length > 0;
    if (self->reported != self->wanted) fail_msg("%s%s", self->rule.data, report.text);
}

static int draw_toll(trial *self, int weight) {
    return below(self, 2) ? weight : weight - below(self, 1 + weight / 3);
}

/* Two bands, which share the lanes where they overlap. Returns their tolls. */
static int draw_bands(trial *self, int width, int scale, gc_buffer *text) {
    const int last = width - 1 - below(self, 2), first = below(self, last + 1);
    int own[CHECK_MAX_STRIP_WIDTH] = {0}, tolls = 0;
    for (int lane = 0; lane <= last; lane++)
        own[lane] = lane < first ? scale : below(self, scale + 3) - 1;
    for (int band = 0; band < 2; band++) {
        const int from = band ? first : 0, to = band ? width - 1 : last;
        int positive = 0;
        gc_buffer_printf(text, " band %d %d", from, to);
        for (int lane = from; lane <= to; lane++) {
            const int weight = band ? scale - own[lane] : own[lane];
            gc_buffer_printf(text, " %d", weight);
            positive += weight > 0 ? weight : 0;
        }
        const int toll = draw_toll(self, positive);
        gc_buffer_printf(text, " toll %d", toll);
        tolls += toll;
    }
    return tolls;
}

static void bands_bound_every_extent(void **state) {
    (void)state;
    trial self = {.random = {1}};
    for (int count = 0; count < 300; count++) {
        draw_rule(&self, below(&self, 4) == 0, 1);
        const int width = 2 + below(&self, 4), scale = 1 + below(&self, 4);
        const bool is_tall = below(&self, 2);
        const int from = width + below(&self, 3), period = 1 + below(&self, 3);
        const check_width *cases = check_add_width(&self.draft, width, is_tall, from, period);
        gc_buffer text = {0};
        gc_buffer_printf(&text, "bands %s %d scale %d", is_tall ? "length" : "height", width,
                         scale);
        const int gain = (draw_bands(&self, width, scale, &text) * period + scale - 1) / scale;
        for (int extent = width; extent < from + period; extent++)
            add_case(&self, check_case_of(&self.draft.theorem, cases, extent), gain,
                     extent < from ? 0 : below(&self, 3));
        require_all_short(&self, &text);
    }
    assert_true(self.wanted > 200 && self.tight > self.wanted / 3);
    gc_buffer_free(&self.rule);
}

typedef struct window {
    int side, weights[BOX][BOX];
} window;

/* It has the board's rotations. */
static window draw_window(trial *self) {
    const int a = below(self, 2), b = 1 + below(self, 2), c = below(self, 3);
    const int side = 1 + below(self, self->is_hex ? 2 : 3);
    if (side == 3) return (window){3, {{a, b, a}, {b, c, b}, {a, b, a}}};
    return (window){side, {{b, b}, {self->is_hex ? 0 : b, b}}};
}

/* The weight that the copies leave to a cell of a large board. A triangle stands on its tip. */
static int left_to(const trial *self, const window *shape, int row, int column) {
    int left = 0;
    for (int own = 0; own < shape->side * shape->side; own++) {
        bool is_deep_from_top = false, is_deep_from_left = false;
        for (int other = 0; other < shape->side * shape->side; other++) {
            const int r = row + other / shape->side - own / shape->side;
            const int c = column + other % shape->side - own % shape->side;
            if (!shape->weights[other / shape->side][other % shape->side]) continue;
            is_deep_from_top |= r >= DEPTH;
            is_deep_from_left |= c - self->is_hex * r >= DEPTH;
        }
        if (!is_deep_from_top || !is_deep_from_left)
            left += shape->weights[own / shape->side][own % shape->side];
    }
    return left;
}

static void write_window(trial *self, const window *shape, gc_buffer *text) {
    for (int most = 0, pass = 0; pass < 2; pass++) {
        gc_buffer_printf(text, "window %d", shape->side);
        for (int k = 0; k < shape->side * shape->side; k++)
            gc_buffer_printf(text, " %d", shape->weights[k / shape->side][k % shape->side]);
        gc_buffer_printf(text, " most %d", most);
        if (pass) return;
        const check_report report = run(self, text);
        if (*report.text) most = (int)strtol(strrchr(report.text, ' '), NULL, 10);
    }
}

/* The corner is read in a random order. */
static void write_ring(trial *self, const window *shape, int least, gc_buffer *text) {
    const int ranks = least - DEPTH;
    int in_rank = 0, count = 0, turns[DEPTH * LAID_SIDE] = {0};
    gc_buffer_printf(text, " ring depth %d side", DEPTH);
    for (int lane = 0; lane < DEPTH; lane++) {
        gc_buffer_printf(text, " %d", left_to(self, shape, lane, LAID_SIDE));
        in_rank += left_to(self, shape, lane, LAID_SIDE);
    }
    gc_buffer_puts(text, " corner");
    for (int lane = 0; lane < DEPTH; lane++)
        for (int rank = self->is_hex * lane; rank < ranks; rank++, count++) {
            gc_buffer_printf(text, " %d", left_to(self, shape, lane, rank));
            const int other = below(self, count + 1);
            turns[count] = turns[other];
            turns[other] = count;
        }
    gc_buffer_puts(text, " order");
    for (int k = 0; k < count; k++) gc_buffer_printf(text, " %d", turns[k]);
    gc_buffer_printf(text, " from %d toll %d", least, draw_toll(self, in_rank));
}

static void try_rings(bool is_hex, int trials) {
    trial self = {.random = {2}};
    const int least = is_hex ? 3 * DEPTH - 1 : 2 * DEPTH;
    for (int count = 0; count < trials; count++) {
        draw_rule(&self, is_hex, is_hex ? 6 : 4);
        check_theorem *theorem = &self.draft.theorem;
        theorem->has_triangles = is_hex;
        theorem->wide = least + below(&self, 3);
        theorem->period = 1 + below(&self, 2);
        const bool is_tall = below(&self, 2);
        for (int side = least; side < least + (is_hex ? 2 : 4); side++) {
            const int width = is_hex ? side : least + (side == least + 1);
            add_case(&self, (check_case){is_tall ? width : side, .height = is_tall ? side : width},
                     0, 0);
        }
        const window shape = draw_window(&self);
        gc_buffer text = {0};
        write_window(&self, &shape, &text);
        write_ring(&self, &shape, least, &text);
        require_all_short(&self, &text);
    }
    assert_true(self.wanted >= trials && self.tight > self.wanted / 3);
    gc_buffer_free(&self.rule);
}

static void rings_bound_rectangles(void **state) {
    (void)state;
    try_rings(false, 30);
}

static void rings_bound_triangles(void **state) {
    (void)state;
    try_rings(true, 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bands_bound_every_extent),
        cmocka_unit_test(rings_bound_rectangles),
        cmocka_unit_test(rings_bound_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
