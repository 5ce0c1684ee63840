/* The checker sees a certificate before this code takes it apart, so its form is not in doubt. */
#include "src/export/export.h"

#include "models/cnf/cnf.h"
#include "models/support/error.h"
#include "models/support/file.h"
#include "src/prove/prove.h"

#include <gridcert/model.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The current word; its size is 0 at the end of the text. */
typedef struct words {
    const char *word, *end;
    size_t size;
} words;

/* What a later step needs to know of a lemma. */
typedef struct lemma {
    int length, height, most;
} lemma;

typedef struct exporter {
    words input;
    const char *folder;
    const gc_budget *budget;
    gc_buffer lemmas, cuts; /* Of type lemma, and of type gc_cut. */
    char name[32];          /* Of the current step's files. */
} exporter;

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || is_line_end(byte);
}

static bool is_word(const words *input, const char *word) {
    return input->size == strlen(word) && memcmp(input->word, word, input->size) == 0;
}

static void advance(words *input) {
    const char *at = input->word + input->size;
    for (bool starts_line = input->size == 0;;) {
        for (; at < input->end && is_space(*at); at++) starts_line |= is_line_end(*at);
        input->word = at;
        while (at < input->end && !is_space(*at)) at++;
        input->size = (size_t)(at - input->word);
        if (!starts_line || !is_word(input, "c")) return;
        while (at < input->end && !is_line_end(*at)) at++;
    }
}

static bool accept(words *input, const char *word) {
    bool found = is_word(input, word);
    if (found) advance(input);
    return found;
}

/* Moves past the next `word`. False if there is none. */
static bool skip_past(words *input, const char *word) {
    while (input->size && !is_word(input, word)) advance(input);
    return accept(input, word);
}

static int take_number(words *input) {
    int value = 0, sign = *input->word == '-' ? -1 : 1;
    for (size_t k = 0; k < input->size; k++)
        if (input->word[k] >= '0') value = value * 10 + (input->word[k] - '0');
    advance(input);
    return sign * value;
}

static bool take_cells(words *input, gridcert_board *board) {
    board->cells = malloc((size_t)(board->length * board->height));
    for (int64_t row = 0; board->cells && row < board->height; row++, advance(input))
        memcpy(board->cells + row * board->length, input->word, (size_t)board->length);
    return board->cells != NULL;
}

static void take_cuts(exporter *self) {
    gc_buffer_free(&self->cuts);
    while (accept(&self->input, "cut")) {
        lemma cited =
            ((const lemma *)(const void *)self->lemmas.data)[take_number(&self->input) - 1];
        bool turned = accept(&self->input, "turned");
        gc_cut cut = {.most = cited.most};
        cut.area.length = turned ? cited.height : cited.length;
        cut.area.height = turned ? cited.length : cited.height;
        cut.area.row = take_number(&self->input);
        cut.area.column = take_number(&self->input);
        gc_buffer_append(&self->cuts, &cut, sizeof cut);
    }
}

/* `path` must outlive `output`. */
static gridcert_status open_file(const exporter *self, const char *suffix, char path[PATH_MAX],
                                 gc_output *output, gridcert_error *error) {
    if (snprintf(path, PATH_MAX, "%s/%s.%s", self->folder, self->name, suffix) >= PATH_MAX)
        return gc_fail(error, GRIDCERT_BAD_INPUT, "the name of the folder is too long");
    return gc_output_open(output, path, error);
}

static gridcert_status write_cnf(exporter *self, const gridcert_board *board, int most,
                                 gridcert_error *error) {
    const gc_cut *cuts = (const void *)self->cuts.data;
    size_t count = self->cuts.size / sizeof *cuts;
    char path[PATH_MAX];
    gc_output output;
    gc_cnf cnf;
    gridcert_status status = gc_cnf_build(board, most + 1, cuts, count, self->budget, &cnf, error);
    if (!status) status = open_file(self, "cnf", path, &output, error);
    if (!status) {
        fprintf(output.stream,
                "c More than %d Xs on %" PRId64 " by %" PRId64 " cells with no %d in a line.\n",
                most, board->length, board->height, board->rule->run);
        for (size_t k = 0; k < count; k++)
            fprintf(output.stream,
                    "c By a lemma, %d by %d cells from row %d, column %d hold at most %d.\n",
                    cuts[k].area.length, cuts[k].area.height, cuts[k].area.row, cuts[k].area.column,
                    cuts[k].most);
        gc_cnf_write(&cnf, board, output.stream);
        status = gc_output_close(&output, GRIDCERT_OK, error);
    }
    gc_cnf_release(&cnf);
    return status;
}

/* Copies numbers up to a 0, and returns whether there were any. */
static bool copy_list(words *input, FILE *stream) {
    int count = 0;
    for (int number; (number = take_number(input)) != 0; count++) fprintf(stream, " %d", number);
    fputs(" 0", stream);
    return count > 0;
}

static gridcert_status write_lrat(exporter *self, gridcert_error *error) {
    char path[PATH_MAX];
    gc_output output;
    gridcert_status status = open_file(self, "lrat", path, &output, error);
    if (status) return status;
    for (bool has_literals = true; has_literals && !status;) {
        fprintf(output.stream, "%d", take_number(&self->input));
        has_literals = copy_list(&self->input, output.stream);
        copy_list(&self->input, output.stream);
        fputc('\n', output.stream);
        status = gc_budget_poll(self->budget, error);
    }
    return gc_output_close(&output, status, error);
}

static gridcert_status write_step(exporter *self, const gridcert_board *board,
                                  gridcert_error *error) {
    skip_past(&self->input, "at-most");
    lemma step = {(int)board->length, (int)board->height, take_number(&self->input)};
    take_cuts(self);
    gc_buffer_append(&self->lemmas, &step, sizeof step);
    if (self->lemmas.failed || self->cuts.failed) return gc_out_of_memory(error);
    gridcert_status status = write_cnf(self, board, step.most, error);
    return status ? status : write_lrat(self, error);
}

static gridcert_status write_steps(exporter *self, const gridcert_board *claimed, size_t *steps,
                                   gridcert_error *error) {
    while (accept(&self->input, "lemma")) {
        gridcert_board board = {.rule = claimed->rule};
        board.length = take_number(&self->input);
        board.height = take_number(&self->input);
        if (!take_cells(&self->input, &board)) return gc_out_of_memory(error);
        snprintf(self->name, sizeof self->name, "lemma-%zu", ++*steps);
        gridcert_status status = write_step(self, &board, error);
        free(board.cells);
        if (status) return status;
    }
    ++*steps;
    snprintf(self->name, sizeof self->name, "board");
    return write_step(self, claimed, error);
}

gridcert_status gc_export(const char *text, size_t size, const char *name, const char *folder,
                          const gc_budget *budget, size_t *steps, gridcert_error *error) {
    *steps = 0;
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    words start = {text + mark, text + size, 0};
    advance(&start);
    exporter self = {.input = start, .folder = folder, .budget = budget};
    words kind = start;
    bool is_theorem = skip_past(&kind, "claim") && is_word(&kind, "theorem");
    if (is_theorem || (skip_past(&self.input, "proof") && !accept(&self.input, "sat")))
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s has no SAT steps; prove the board with --method sat", name);
    gridcert_claim claim;
    gridcert_error reason;
    gridcert_status status = gc_check(NULL, text, size, budget, &claim, &reason);
    if (status) return gc_fail(error, status, "%s: %s", name, reason.message);

    gridcert_board board = GC_RUN_BOARD(claim.length, claim.height, claim.run, NULL);
    while (claim.is_shape && !strchr("X.#", *kind.word)) advance(&kind);
    if (claim.is_shape && !take_cells(&kind, &board)) return gc_out_of_memory(error);
    status = gc_make_folder(folder, error);
    if (!status) status = write_steps(&self, &board, steps, error);
    free(board.cells);
    gc_buffer_free(&self.lemmas);
    gc_buffer_free(&self.cuts);
    return status;
}

gridcert_status gridcert_export(const char *path, const char *folder,
                                const gridcert_options *options, size_t *steps,
                                gridcert_error *error) {
    gc_budget budget = gc_budget_start(options);
    gc_buffer text = {0};
    size_t count = 0;
    gridcert_status status = gc_file_read(path, GRIDCERT_MAX_EXPORT_BYTES, &text, error);
    if (!status)
        status = gc_export(text.data ? text.data : "", text.size, gc_input_name(path), folder,
                           &budget, &count, error);
    gc_buffer_free(&text);
    if (steps) *steps = count;
    return status;
}
