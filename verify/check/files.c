/* Reading files, and finding the theorem that a certificate cites. */
#include "table.h"
#include "theorem.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The build may name the theorem's file in the source tree, and where it gets installed. */
#ifndef CHECK_THEOREM_BUILT
#define CHECK_THEOREM_BUILT ""
#endif
#ifndef CHECK_THEOREM_INSTALLED
#define CHECK_THEOREM_INSTALLED ""
#endif

typedef struct known_theorem {
    struct known_theorem *next;
    char hash[CHECK_HASH_SIZE];
    check_outcome outcome;
    check_report report;
} known_theorem;

static const check_outcome outcome_of[] = {[CHECK_VERIFIED] = OUTCOME_VERIFIED,
                                           [CHECK_REJECTED] = OUTCOME_REJECTED,
                                           [CHECK_STOPPED] = OUTCOME_STOPPED,
                                           [CHECK_NO_MEMORY] = OUTCOME_FAILED};

static check_outcome fail(check_report *report, check_outcome outcome, const char *why,
                          const char *detail) {
    *report = (check_report){0};
    (void)snprintf(report->text, sizeof report->text, "%s: %.200s", why, detail);
    return outcome;
}

/* The path of `name` in the folder of `file`; empty if it is too long. */
static const char *beside(const char *file, const char *name, char path[CHECK_PATH_SIZE]) {
    const char *slash = strrchr(file, '/');
    int folder = slash ? (int)(slash + 1 - file) : 0;
    int size = snprintf(path, CHECK_PATH_SIZE, "%s%.*s%s", slash ? "" : "./", folder, file, name);
    return size < CHECK_PATH_SIZE ? path : "";
}

static check_outcome too_large(check_report *report) {
    return fail(report, OUTCOME_UNREADABLE, "the file is too large",
                "it may take an eighth of --memory-limit");
}

/* Whether a file that has just been opened has a byte at this offset. False for a pipe. */
static bool has_more_than(FILE *file, size_t size) {
    if (file == stdin || size > LONG_MAX || fseek(file, (long)size, SEEK_SET) != 0) return false;
    const bool has_more = fgetc(file) != EOF;
    return fseek(file, 0, SEEK_SET) != 0 || has_more;
}

/* Starts a request on a file's text, which the caller frees whatever the outcome. */
static check_outcome load(check_session *session, const char *path, check_request *request,
                          check_report *report) {
    *request = (check_request){.stop = session->poll,
                               .context = session,
                               .work_limit = session->work_limit,
                               .memory_limit = session->memory_limit};
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!file) return fail(report, OUTCOME_UNREADABLE, "cannot open the file", strerror(errno));
    check_outcome outcome = OUTCOME_VERIFIED;
    const uint64_t share = session->memory_limit / 8;
    size_t most = share < SIZE_MAX / 2 ? (size_t)share : SIZE_MAX / 2, room = 1 << 15;
    if (has_more_than(file, most)) outcome = too_large(report);
    for (char *text = NULL; outcome == OUTCOME_VERIFIED && !feof(file);) {
        room = room <= most / 2 ? 2 * room : most + 1;
        if (!(text = realloc(text, room))) {
            outcome = fail(report, OUTCOME_FAILED, "cannot read the file", "out of memory");
            break;
        }
        request->text = text;
        request->size += fread(text + request->size, 1, room - request->size, file);
        if (ferror(file))
            outcome = fail(report, OUTCOME_UNREADABLE, "cannot read the file", strerror(errno));
        else if (request->size > most)
            outcome = too_large(report);
        else if (request->size >= 2 &&
                 (!memcmp(text, "\xFF\xFE", 2) || !memcmp(text, "\xFE\xFF", 2)))
            outcome = fail(report, OUTCOME_UNREADABLE, "the file is UTF-16", "save it as UTF-8");
    }
    if (file != stdin) (void)fclose(file);
    request->memory_limit -= request->size;
    return outcome;
}

/* Takes over what the report holds. NULL if there is no memory. */
static known_theorem *remember(check_session *session, const check_request *request,
                               check_outcome outcome, check_report *report) {
    known_theorem *known = malloc(sizeof *known);
    if (known) {
        *known = (known_theorem){.next = session->theorems, .outcome = outcome, .report = *report};
        check_sha256(request->text, request->size, known->hash);
        session->theorems = known;
    } else {
        check_report_release(report);
    }
    report->rule = NULL;
    report->count = NULL;
    report->theorem = NULL;
    return known;
}

static const known_theorem *known_as(const check_session *session, const char *hash) {
    const known_theorem *known = session->theorems;
    while (known && strcmp(known->hash, hash) != 0) known = known->next;
    return known;
}

/* The theorem that the file holds, if this run has verified that already; or else NULL. */
static const known_theorem *recall(check_session *session, const char *path) {
    check_request request = {0};
    check_report report;
    char hash[CHECK_HASH_SIZE] = "";
    if (session->theorems && load(session, path, &request, &report) == OUTCOME_VERIFIED)
        check_sha256(request.text, request.size, hash);
    free((char *)request.text);
    const known_theorem *known = known_as(session, hash);
    return known && known->report.theorem ? known : NULL;
}

/* Checks the file at `path` if it has this SHA-256. NULL if not. */
static const known_theorem *try_theorem(check_session *session, const char *path,
                                        const char *hash) {
    check_request request;
    check_report report;
    const known_theorem *known = NULL;
    char found[CHECK_HASH_SIZE] = "";
    if (load(session, path, &request, &report) == OUTCOME_VERIFIED)
        check_sha256(request.text, request.size, found);
    if (*found && strcmp(found, hash) == 0) {
        session->is_in_cited = true;
        check_outcome outcome = outcome_of[check_certificate(&request, &report)];
        session->is_in_cited = false;
        known = remember(session, &request, outcome, &report);
    }
    free((char *)request.text);
    return known;
}

/* Tries the file `name` in each folder that may hold a stored theorem. */
static const known_theorem *try_folders(check_session *session, const char *name,
                                        const char *hash) {
    char shared[CHECK_PATH_SIZE], built[CHECK_PATH_SIZE], path[CHECK_PATH_SIZE];
    const char *neighbours[] = {
        session->file, beside(session->program, "../share/gridcert/", shared),
        beside(session->program, "models/", built), CHECK_THEOREM_BUILT, CHECK_THEOREM_INSTALLED};
    const known_theorem *known = NULL;
    for (size_t k = 0; !known && k < sizeof neighbours / sizeof *neighbours; k++)
        if (*neighbours[k]) known = try_theorem(session, beside(neighbours[k], name, path), hash);
    return known;
}

static const check_theorem *find_theorem(void *context, const char *hash) {
    static const char *const names[] = {"theorem.cert",
                                        "theorem-run2.cert",
                                        "theorem-run4.cert",
                                        "theorem-run5.cert",
                                        "theorem-run7.cert",
                                        "theorem-cover.cert",
                                        "theorem-cover-triangles.cert"};
    check_session *session = context;
    const known_theorem *known = known_as(session, hash);
    if (!known && session->theorem_option)
        known = try_theorem(session, session->theorem_option, hash);
    for (size_t k = 0; !known && k < sizeof names / sizeof *names; k++)
        known = try_folders(session, names[k], hash);
    session->cited = known;
    return known ? known->report.theorem : NULL;
}

static check_outcome load_model(check_session *session, check_request *model,
                                check_report *report) {
    check_report why;
    const check_outcome outcome = load(session, session->model_option, model, &why);
    return outcome == OUTCOME_VERIFIED ? outcome
                                       : fail(report, outcome, "the model's file", why.text);
}

static check_outcome check_one(check_session *session, const char *path, FILE *comments,
                               check_report *report) {
    check_request request;
    check_outcome outcome = load(session, path, &request, report);
    request.find_theorem = find_theorem;
    request.comments = comments;
    session->cited = NULL;
    check_request model = {0};
    if (outcome == OUTCOME_VERIFIED && session->model_option)
        outcome = load_model(session, &model, report);
    request.model = model.text;
    request.model_size = model.size;
    request.memory_limit -= model.size;
    if (outcome == OUTCOME_VERIFIED) outcome = outcome_of[check_certificate(&request, report)];
    if (report->theorem) remember(session, &request, outcome, report);
    free((char *)request.text);
    free((char *)model.text);
    const known_theorem *cited = session->cited;
    if (cited && cited->outcome != OUTCOME_VERIFIED)
        return fail(report, cited->outcome, "in the cited theorem", cited->report.text);
    return outcome;
}

static check_outcome check_row_file(void *context, const char *name, const check_report **report) {
    check_session *session = context;
    const known_theorem *newest = session->theorems;
    char path[CHECK_PATH_SIZE];
    const char *file = beside(session->file, name, path);
    const known_theorem *known = recall(session, file);
    *report = known ? &known->report : &session->row;
    if (known) return known->outcome;
    check_report_release(&session->row);
    check_outcome outcome = check_one(session, file, NULL, &session->row);
    if (outcome != OUTCOME_VERIFIED || session->row.proof) return outcome;
    /* The file is a theorem, and the session has taken over its report. */
    if (session->theorems == newest)
        return fail(&session->row, OUTCOME_FAILED, "cannot keep the theorem", "out of memory");
    *report = &session->theorems->report;
    return outcome;
}

static int64_t value_in(void *context, const check_report *report, int64_t length, int64_t height) {
    (void)context;
    if (check_theorem_has_puzzle(report->theorem, report->rule))
        return check_theorem_goal(report->theorem, length, height);
    const int64_t xs = check_theorem_value(report->theorem, length, height);
    return xs < 0 ? CHECK_NO_VALUE : xs;
}

check_outcome check_argument(check_session *session, const char *path, check_report *report) {
    const char *extension = strrchr(path, '.');
    check_outcome outcome = OUTCOME_REJECTED;
    session->file = path;
    if (!session->model_option && extension &&
        (!strcasecmp(extension, ".csv") || !strcasecmp(extension, ".tsv"))) {
        const check_table_files files = {check_row_file, value_in};
        check_request request;
        outcome = load(session, path, &request, report);
        request.comments = stdout;
        if (outcome == OUTCOME_VERIFIED)
            outcome = outcome_of[check_table_rows(&request, &files, report)];
        check_report_release(&session->row);
        free((char *)request.text);
    } else {
        outcome = check_one(session, path, stdout, report);
    }
    return outcome == OUTCOME_VERIFIED && report->lower != report->upper ? OUTCOME_BOUNDS : outcome;
}

void check_session_end(check_session *session) {
    while (session->theorems) {
        known_theorem *known = session->theorems;
        session->theorems = known->next;
        check_report_release(&known->report);
        free(known);
    }
}
