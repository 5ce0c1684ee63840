/* Saving a theorem where there may be a stronger one. */
#include "models/base/form.h"
#include "models/base/reader.h"
#include "src/theorem/load.h"
#include "src/theorem/rules.h"
#include "src/theorem/write.h"
#include "verify/engines/theorem/handle.h"

#include <gridcert/board.h>

#include <string.h>

/* For checking the file, if the derivation has used all the time. */
static const double grace_seconds = 0.05;

/* The boards that a theorem claims: those of one height, or of a shorter side from 1 to `most`. */
typedef struct scope {
    bool has_rule; /* Whether it is about the rule in question. Only then are the others set. */
    bool has_one_height;
    int64_t most;
    int64_t first_open, last_open; /* Those sides are left out; 0 for none. */
} scope;

static bool covers(scope a, scope b) {
    const bool misses =
        a.first_open && a.first_open <= b.most &&
        (a.first_open < b.first_open || (a.last_open > b.last_open && b.last_open < b.most));
    return a.has_one_height ? b.has_one_height && a.most == b.most : a.most >= b.most && !misses;
}

static bool next_is(gc_reader *reader, const char *words) {
    for (words += strspn(words, " \n"); *words; words += strspn(words, " \n")) {
        gc_reader_skip_space(reader);
        for (; *words > ' '; words++)
            if (gc_reader_take(reader) != *words) return false;
        if (gc_reader_peek(reader) > ' ') return false;
    }
    return true;
}

/* `rule` is as a claim writes it. The theorem of run 3 has a claim of its own. */
static scope read_scope(gc_reader *reader, const char *rule) {
    char word[GC_QUOTE_SIZE];
    enum { WORDS_BEFORE_OPEN = 6 };
    int64_t version;
    if (!next_is(reader, "gridcert certificate") ||
        gc_reader_number(reader, "", 1, INT32_MAX, &version, NULL) ||
        !next_is(reader, "claim theorem"))
        return (scope){0};
    gc_reader_skip_space(reader);
    const bool is_by_ring = gc_reader_peek(reader) == 'w';
    if (is_by_ring ? strcmp(rule, "run 3 ") != 0 || !next_is(reader, "widths 1")
                   : !next_is(reader, rule))
        return (scope){0};
    const char *kind = is_by_ring ? "widths" : gc_reader_quote(reader, word);
    scope found = {true, strcmp(kind, "only") == 0, .most = GRIDCERT_MAX_SIDE};
    if (strcmp(kind, "all") != 0 && gc_reader_number(reader, "", 0, INT32_MAX, &found.most, NULL))
        return (scope){0};
    /* It stands among the next few words, if anywhere. */
    for (int k = 0; k < WORDS_BEFORE_OPEN && strcmp(kind, "open") != 0; k++) {
        gc_reader_skip_space(reader);
        kind = gc_reader_quote(reader, word);
    }
    if (strcmp(kind, "open") == 0 &&
        (gc_reader_number(reader, "", 1, INT32_MAX, &found.first_open, NULL) ||
         gc_reader_number(reader, "", 1, INT32_MAX, &found.last_open, NULL)))
        return (scope){0};
    return found;
}

/* Reads `text`, or else the file. */
static gridcert_status find_scope(const char *text, const char *path, const char *rule,
                                  scope *found, gridcert_error *error) {
    FILE *stream = NULL;
    gc_reader reader;
    if (text) {
        gc_reader_from_memory(&reader, text, strlen(text), path);
    } else {
        GC_TRY(gc_input_open(path, &stream, error));
        gc_reader_from_stream(&reader, stream, path);
    }
    *found = read_scope(&reader, rule);
    gc_input_close(stream);
    return GRIDCERT_OK;
}

/* The words that a claim about these boards has for the rule. */
static gridcert_status word_rule(const gridcert_rule *rule, int64_t boards, gc_buffer *words,
                                 gridcert_error *error) {
    gc_theorem_subject subject;
    const gridcert_status status = gc_theorem_subject_open(&subject, rule, boards, error);
    if (!status) gc_write_theorem_rule(&subject.normal, boards == GRIDCERT_ALL_TRIANGLES, words);
    gc_theorem_subject_close(&subject);
    return words->failed ? gc_out_of_memory(error) : status;
}

static gridcert_status read_held(const char *path, const char *rule, scope *held,
                                 gridcert_error *error) {
    GC_TRY(gc_form_guard(&gc_theorem_form, path, NULL, NULL, error));
    GC_TRY(find_scope(NULL, path, rule, held, error));
    if (held->has_rule) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%s is a theorem about another rule, and stays as it is; choose another name",
                   path);
}

static gridcert_status check_path(const char *path, const char *rule, int64_t boards,
                                  gridcert_error *error) {
    if (!gc_output_replaces(path)) return GRIDCERT_OK;
    scope held;
    GC_TRY(read_held(path, rule, &held, error));
    const scope wanted = {true, boards > 0, .most = boards > 0 ? boards : GRIDCERT_MAX_SIDE};
    if (covers(held, wanted) || covers(wanted, held) || !held.most) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%s is a theorem about other boards, and stays as it is; choose another name",
                   path);
}

gridcert_status gridcert_theorem_check_path(const char *path, const gridcert_rule *rule,
                                            int64_t boards, gridcert_error *error) {
    gc_buffer words = {0};
    gridcert_status status = word_rule(rule, boards, &words, error);
    if (!status) status = check_path(path, words.data, boards, error);
    gc_buffer_free(&words);
    return status;
}

/* Whether the file is false, or is the same text. One that the limits leave no time to check is
 * taken at its word. */
static gridcert_status may_replace(const char *path, const char *own_text,
                                   const gridcert_options *options, bool *may,
                                   gridcert_error *error) {
    const gc_budget budget = gc_budget_graced(gc_budget_start(options), grace_seconds);
    gc_buffer text = {0};
    gridcert_status status =
        gc_file_read(path, (size_t)gc_budget_bytes(&budget) / 2, &budget, &text, error);
    gridcert_theorem *held = NULL;
    *may = !status && strcmp(text.data ? text.data : "", own_text) == 0;
    if (!status && !*may) status = gc_theorem_take(&text, &budget, &held, error);
    *may |= status == GRIDCERT_WRONG;
    gridcert_theorem_free(held);
    gc_buffer_free(&text);
    return status == GRIDCERT_FAILED ? status : GRIDCERT_OK;
}

static gridcert_status is_stronger(const char *text, const char *rule, const char *path,
                                   const gridcert_options *options, bool *is,
                                   gridcert_error *error) {
    scope held, own;
    GC_TRY(read_held(path, rule, &held, error));
    GC_TRY(find_scope(text, path, rule, &own, error));
    *is = (covers(own, held) || !held.most) && !covers(held, own);
    return *is ? GRIDCERT_OK : may_replace(path, text, options, is, error);
}

gridcert_status gridcert_theorem_save(const gridcert_theorem *theorem, const char *path,
                                      const gridcert_options *options, bool *is_saved,
                                      gridcert_error *error) {
    const gridcert_theorem_facts facts = gridcert_theorem_describe(theorem);
    *is_saved = !gc_output_replaces(path);
    if (!*is_saved) {
        const int64_t boards =
            theorem->statement->has_triangles ? GRIDCERT_ALL_TRIANGLES : GRIDCERT_ALL_RECTANGLES;
        gc_buffer words = {0};
        gridcert_status status = word_rule(facts.rule, boards, &words, error);
        if (!status) status = is_stronger(facts.text, words.data, path, options, is_saved, error);
        gc_buffer_free(&words);
        GC_TRY(status);
    }
    return *is_saved ? gc_file_write(path, facts.text, facts.size, error) : GRIDCERT_OK;
}
