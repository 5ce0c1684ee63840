#include "src/judge/problems/maxx.h"

#include "models/support/error.h"

#include <gridcert/prove.h>
#include <gridcert/theorem.h>

#include <inttypes.h>

enum { ALL_BOARDS_TO = 9, SMALL_SIDES = 24 };

static gc_buffer input_of(int64_t length, int64_t height) {
    gc_buffer input = {0};
    gc_buffer_printf(&input, "%" PRId64 " %" PRId64 "\n", length, height);
    return input;
}

typedef struct chooser {
    const gc_judge *judge;
    gc_suite *suite;
    const char *name, *purpose; /* Of the boards being added. */
} chooser;

static void add(const chooser *c, int64_t length, int64_t height) {
    int64_t most = c->judge->max_side;
    if (length < 1 || height < 1 || length > most || height > most) return;
    char description[GRIDCERT_TEST_NAME_SIZE];
    snprintf(description, sizeof description, "%" PRId64 " x %" PRId64 ": %s", length, height,
             c->purpose);
    gc_buffer input = input_of(length, height);
    gc_suite_add(c->suite, &input, c->name, description);
}

static void add_both_ways(const chooser *c, int64_t length, int64_t height) {
    add(c, length, height);
    add(c, height, length);
}

static void add_residues(const chooser *c, int64_t least) {
    int period = c->judge->formula.period;
    for (int i = 0; i < period * period; i++) add(c, least + i / period, least + i % period);
}

static void add_short_strips(const chooser *c) {
    for (int height = 1; height < c->judge->formula.wide; height++) {
        const struct strip *strip = &c->judge->formula.strip[height];
        for (int length = 1; length <= strip->start + strip->period; length++)
            length % 2 ? add(c, length, height) : add(c, height, length);
    }
}

static void add_long_strips(const chooser *c) {
    for (int height = 1; height < c->judge->formula.wide; height++)
        for (int phase = 0; phase < c->judge->formula.strip[height].period; phase++) {
            int64_t length = c->judge->max_side - phase;
            phase % 2 ? add(c, length, height) : add(c, height, length);
        }
}

/* The squares on either side of the first whose value needs more than `bits` bits. */
static void add_value_edge(const chooser *c, int bits) {
    int64_t fits = 0;
    for (int64_t step = 1 << 30, value; step; step /= 2)
        if (!gridcert_theorem_value(fits + step, fits + step, &value, NULL) && !(value >> bits))
            fits += step;
    add(c, fits, fits);
    add(c, fits + 1, fits + 1);
}

static void choose(const gc_judge *judge, gc_suite *suite) {
    int64_t most = judge->max_side, wide = judge->formula.wide, period = judge->formula.period;
    chooser c = {judge, suite, "sample", "a sample"};
    if (most == 1) add(&c, 1, 1);
    add(&c, 2, 2), add(&c, 3, 3), add(&c, 2, 3), add(&c, 4, 4);

    c = (chooser){judge, suite, "small", "one of all the small boards"};
    for (int length = 1; length <= ALL_BOARDS_TO; length++)
        for (int height = 1; height <= length; height++) add_both_ways(&c, length, height);

    c = (chooser){judge, suite, "square", "a square, where block patterns stop being optimal"};
    for (int side = 1; side < wide + period; side++) add(&c, side, side);

    c = (chooser){judge, suite, "strip", "a narrow board, up to the end of its first period"};
    add_short_strips(&c);

    c = (chooser){judge, suite, "residues", "the smallest wide board with these residues"};
    add_residues(&c, wide);

    c = (chooser){judge, suite, "value-bits", "a value at the edge of a number type"};
    const int value_bits[] = {7, 8, 15, 16, 24, 30, 31, 32, 53};
    for (size_t i = 0; i < sizeof value_bits / sizeof *value_bits; i++)
        add_value_edge(&c, value_bits[i]);

    c = (chooser){judge, suite, "side-bits", "a side at the edge of a number type"};
    const int64_t sides[] = {128, 256, 32768, 65536, 1 << 24, 1 << 30};
    for (size_t i = 0; i < sizeof sides / sizeof *sides; i++)
        add_both_ways(&c, sides[i] + 1, sides[i]);

    c = (chooser){judge, suite, "limit", "the longest side, with each narrow or barely wide one"};
    for (int side = 1; side < wide + period; side++) add_both_ways(&c, most, side);

    c = (chooser){judge, suite, "long-strip",
                  "the longest narrow board in this phase of its period"};
    add_long_strips(&c);

    c = (chooser){judge, suite, "large-residues", "the largest board with these residues"};
    add_residues(&c, most - period + 1);
}

/* Each number of bits is equally likely, so that narrow, middling and giant boards all come up. */
static int64_t random_side(gc_random *random, int64_t most) {
    uint64_t bits = 64 - (uint64_t)__builtin_clzll((uint64_t)most);
    int64_t bound = INT64_C(2) << gc_random_below(random, bits);
    return 1 + (int64_t)gc_random_below(random, (uint64_t)(bound < most ? bound : most));
}

static void draw_at_random(const gc_judge *judge, gc_random *random, gc_buffer *input) {
    int64_t length = random_side(random, judge->max_side);
    *input = input_of(length, random_side(random, judge->max_side));
}

static gridcert_status read_boards(const gc_buffer *input, const char *name,
                                   gridcert_size_handler *handler, void *context,
                                   gridcert_error *error) {
    FILE *stream = fmemopen(input->data, input->size, "r");
    if (!stream) return gc_out_of_memory(error);
    gridcert_status status = gridcert_read_sizes(stream, name, NULL, handler, context, error);
    fclose(stream);
    return status;
}

static gridcert_status append_value(void *context, int64_t length, int64_t height,
                                    gridcert_error *error) {
    int64_t value;
    gridcert_status status = gridcert_theorem_value(length, height, &value, error);
    if (!status) gc_buffer_printf(context, "%" PRId64 "\n", value);
    return status;
}

static gridcert_status answer(const gc_buffer *input, const char *name, gc_buffer *output,
                              gridcert_error *error) {
    return read_boards(input, name, append_value, output, error);
}

static gridcert_status append_certificate(void *context, int64_t length, int64_t height,
                                          gridcert_error *error) {
    gridcert_board *board = NULL;
    gridcert_result result = {0};
    gridcert_options options = {.method = GRIDCERT_METHOD_THEOREM};
    gridcert_status status =
        gridcert_board_rectangle(length, height, GRIDCERT_DEFAULT_RUN, &board, error);
    if (!status)
        status = gridcert_prove(board, GRIDCERT_GOAL_CERTIFICATE, &options, &result, error);
    if (!status) gc_buffer_append(context, result.certificate, result.certificate_size);
    gridcert_result_release(&result);
    gridcert_board_free(board);
    return status;
}

gridcert_status gc_maxx_certify(const gc_buffer *input, gc_buffer *certificate,
                                gridcert_error *error) {
    return read_boards(input, "a test", append_certificate, certificate, error);
}

/* Picks one board of an input, and counts them all. */
typedef struct picker {
    size_t wanted, count;
    int64_t sides[2];
} picker;

static gridcert_status pick(void *context, int64_t length, int64_t height, gridcert_error *error) {
    (void)error;
    picker *p = context;
    if (++p->count == p->wanted) p->sides[0] = length, p->sides[1] = height;
    return GRIDCERT_OK;
}

/* Takes the smaller board if it still fails. */
static bool cut(gc_shrinker *shrinker, int64_t sides[2], int64_t columns, int64_t rows) {
    if (shrinker->stopped || columns >= sides[0] || rows >= sides[1]) return false;
    gc_buffer input = input_of(sides[0] - columns, sides[1] - rows);
    if (!shrinker->fails(shrinker, &input)) return false;
    sides[0] -= columns;
    sides[1] -= rows;
    return true;
}

/* Cuts the length, the height or both: to a small side first, then by powers of two, which keep
 * the residues that a fault may depend on. */
static bool cut_along(gc_shrinker *shrinker, int64_t sides[2], int columns, int rows) {
    int64_t side = columns && (!rows || sides[0] < sides[1]) ? sides[0] : sides[1];
    for (int64_t left = 1; left < side && left <= SMALL_SIDES; left++)
        if (cut(shrinker, sides, (side - left) * columns, (side - left) * rows)) return true;
    bool shrunk = false;
    for (int64_t step = 1 << 30; step; step /= 2)
        if (side - step > SMALL_SIDES) shrunk |= cut(shrinker, sides, step * columns, step * rows);
    return shrunk;
}

static void shrink(const gc_buffer *input, gc_shrinker *shrinker) {
    picker board = {.wanted = 1};
    int64_t *sides = board.sides;
    shrinker->stopped = read_boards(input, "", pick, &board, NULL) || board.count > 1;
    for (bool shrunk = true; shrunk;) {
        shrunk = cut_along(shrinker, sides, 1, 1);
        shrunk |= cut_along(shrinker, sides, 1, 0);
        shrunk |= cut_along(shrinker, sides, 0, 1);
    }
}

static gridcert_status picture(const gc_buffer *input, size_t line, gc_buffer *text,
                               gridcert_error *error) {
    picker board = {.wanted = line};
    const int64_t *sides = board.sides;
    gridcert_status status = read_boards(input, "", pick, &board, error);
    if (status) return status;
    size_t columns = (size_t)(sides[0] < GC_PICTURE_COLUMNS ? sides[0] : GC_PICTURE_COLUMNS);
    bool whole = sides[0] <= GC_PICTURE_COLUMNS && sides[1] <= GC_PICTURE_ROWS;
    gc_buffer_printf(text, "%san optimal %" PRId64 " x %" PRId64 " board\n",
                     whole ? "" : "the top left of ", sides[0], sides[1]);
    for (int row = 0; !status && row < sides[1] && row < GC_PICTURE_ROWS; row++) {
        char cells[GC_PICTURE_COLUMNS + 1] = "";
        status = gridcert_theorem_row(sides[0], sides[1], row, 0, columns, cells, error);
        gc_buffer_printf(text, "%s\n", cells);
    }
    return status;
}

const gc_problem gc_maxx_problem = {
    .name = "maxx",
    .least_side = 1,
    .most_side = INT32_MAX,
    .solution = &gc_maxx_solution,
    .validator = gc_maxx_validator,
    .choose = choose,
    .draw_at_random = draw_at_random,
    .answer = answer,
    .shrink = shrink,
    .picture = picture,
};
