#include "models/base/form.h"

#include <regex.h>
#include <string.h>

enum { PIECE_SIZE = 1 << 12, START_SIZE = 1 << 10, BYTES_PER_POLL = 1 << 16 };

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define SPACE " \t\r\n"
#define CERTIFICATE "^gridcert certificate [0-9]+\n"
#define MODEL                                                                                      \
    "^(\\* #variable=[^\n]*\n)?[\\*c] (The most Xs|At least [0-9]+ Xs|A puzzle) on "               \
    "[0-9]+ by [0-9]+ cells"

const gc_form gc_certificate_form = {"a board's certificate",
                                     CERTIFICATE "(claim (maxx|shape) |claim puzzle\n|[a-z ]*$)",
                                     .has_last_word_end = true};
const gc_form gc_theorem_form = {"a theorem", CERTIFICATE "claim theorem ",
                                 .has_last_word_end = true};
const gc_form gc_picture_form = {
    "a picture",
    "^<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"[0-9]+\" height=\"[0-9]+\" viewBox=[^\n]*\n"
    "(<title>[0-9]+ Xs on [^\n]*\n)?<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
    .comment_marks = "<"};
const gc_form gc_report_form = {"a report",
                                "^<\\?xml [^\n]*\n<testsuites>\n<testsuite name=\"gridcert\\.",
                                .comment_marks = "<"};
const gc_form gc_model_form = {"a model", MODEL, .comment_marks = "\\*c"};
/* A CNF with no comments has no place for a seal, and starts with a forbidden set. */
const gc_form gc_bare_cnf_form = {"a model", MODEL "|^p cnf [0-9]+ [0-9]+\n(-[0-9]+ )+0\n",
                                  .comment_marks = "\\*c"};

typedef struct scan {
    const gc_form *form;
    const regex_t *line; /* NULL if any line will do. */
    MD5_CTX sum;
    char seal[GC_SEAL_SIZE]; /* From the file's own comment. */
    bool may_have_seal, has_ended, has_strange_line;
} scan;

static bool starts_with_word(const char *line, const char *word) {
    line += strspn(line, SPACE);
    return strcspn(line, SPACE) == strlen(word) && strncmp(line, word, strlen(word)) == 0;
}

/* Whether the line is the comment with the seal. */
static bool take_seal(scan *self, const char *line) {
    const char *marks = self->form->comment_marks, *words = strchr(line, ' ');
    if (!marks || !words || !strchr(marks, *line) ||
        strncmp(++words, GC_SEAL_WORDS, strlen(GC_SEAL_WORDS)) != 0)
        return false;
    snprintf(self->seal, sizeof self->seal, "%.*s", GC_SEAL_SIZE - 1,
             words + strlen(GC_SEAL_WORDS));
    return true;
}

/* A line may come in several pieces, of which the first is judged. */
static void take_piece(scan *self, char *piece, bool starts_line) {
    if (self->form->has_last_word_end) {
        if (!starts_line || !piece[strspn(piece, SPACE)]) return;
        const bool is_end = starts_with_word(piece, "end");
        self->has_strange_line |= (self->has_ended && !is_end) || starts_with_word(piece, "c");
        self->has_ended = is_end;
        return;
    }
    if (starts_line && take_seal(self, piece)) return;
    if (self->may_have_seal) gc_seal_add(&self->sum, piece, strlen(piece));
    piece[strcspn(piece, "\r\n")] = '\0';
    if (starts_line && self->line && !self->has_strange_line)
        self->has_strange_line = regexec(self->line, piece, 0, NULL, 0) != 0;
}

static gridcert_status take_lines(scan *self, FILE *stream, const gc_budget *budget,
                                  gridcert_error *error) {
    char piece[PIECE_SIZE];
    size_t unpolled = 0;
    for (bool starts_line = true; fgets(piece, sizeof piece, stream);) {
        const size_t size = strlen(piece);
        const bool ends_line = size && piece[size - 1] == '\n';
        take_piece(self, piece, starts_line);
        starts_line = ends_line;
        if ((unpolled += size + 1) < BYTES_PER_POLL || !budget) continue;
        unpolled = 0;
        GC_TRY(gc_budget_poll(budget, error));
    }
    return GRIDCERT_OK;
}

static gridcert_status find_edit(const gc_form *form, FILE *stream, const char *seals,
                                 const gc_budget *budget, bool *is_edited, gridcert_error *error) {
    regex_t line;
    scan self = {form, .line = form->line && !seals ? &line : NULL,
                 .may_have_seal = seals || form->comment_marks};
    if (self.line && regcomp(&line, form->line, REG_EXTENDED | REG_NOSUB))
        return gc_out_of_memory(error);
    MD5Init(&self.sum);
    gridcert_status status = take_lines(&self, stream, budget, error);
    if (self.line) regfree(&line);
    char found[GC_SEAL_SIZE];
    gc_seal_of(self.sum, found);
    if (*self.seal) seals = self.seal;
    *is_edited = seals ? !strstr(seals, found) : self.has_strange_line;
    return status;
}

/* Leaves the stream at the start of the text. */
static gridcert_status match_start(const gc_form *form, FILE *stream, bool *matches,
                                   gridcert_error *error) {
    char start[START_SIZE];
    size_t size = 0;
    for (int byte; size < sizeof start - 1 && (byte = getc(stream)) != EOF;)
        if (byte != '\r') start[size++] = (char)byte;
    start[size] = '\0';
    const size_t mark = strlen(BYTE_ORDER_MARK);
    const size_t skipped = strncmp(start, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    fseek(stream, (long)skipped, SEEK_SET);
    regex_t pattern;
    if (regcomp(&pattern, form->start, REG_EXTENDED | REG_NOSUB)) return gc_out_of_memory(error);
    *matches = regexec(&pattern, start + skipped, 0, NULL, 0) == 0;
    regfree(&pattern);
    return GRIDCERT_OK;
}

static gridcert_status judge(const gc_form *form, const char *path, FILE *stream, const char *seals,
                             const gc_budget *budget, gridcert_error *error) {
    bool is_ours = false, is_edited = false;
    GC_TRY(match_start(form, stream, &is_ours, error));
    gridcert_error cause;
    gridcert_status status =
        is_ours || seals ? find_edit(form, stream, seals, budget, &is_edited, &cause) : GRIDCERT_OK;
    if (status) return gc_fail(error, status, "%s while %s was read", cause.message, path);
    if (ferror(stream)) return gc_system_failure(error, "read", path);
    if (is_edited)
        return gc_fail(error, GRIDCERT_BAD_INPUT,
                       "%s has been edited since gridcert wrote it, and stays as it is; move or "
                       "delete it, and try again",
                       path);
    if (is_ours || seals) return GRIDCERT_OK;
    return gc_fail(error, GRIDCERT_BAD_INPUT,
                   "%s is not %s as gridcert writes one, and stays as it is; move it, or choose "
                   "another name",
                   path, form->noun);
}

gridcert_status gc_form_guard(const gc_form *form, const char *path, const char *seals,
                              const gc_budget *budget, gridcert_error *error) {
    if (!gc_output_replaces(path)) return GRIDCERT_OK;
    FILE *stream;
    GC_TRY(gc_input_open(path, &stream, error));
    gridcert_status status = judge(form, path, stream, seals, budget, error);
    gc_input_close(stream);
    return status;
}

gridcert_status gc_form_open(const gc_form *form, const char *path, gc_sealed *output,
                             gridcert_error *error) {
    GC_TRY(gc_form_guard(form, path, NULL, NULL, error));
    return gc_sealed_open(output, path, error);
}
