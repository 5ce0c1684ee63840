/* The gate's report, as text and as JUnit XML. */
#include "models/base/error.h"
#include "models/base/form.h"

#include <gridcert/gate.h>

#include <inttypes.h>
#include <string.h>

typedef struct page {
    FILE *stream;
    bool xml;
} page;

/* The report's texts are printable already, so only markup is left to escape. */
static void put(const page *p, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (p->xml && strchr("<>&\"", text[i]))
            fprintf(p->stream, "&#%d;", text[i]);
        else
            putc(text[i], p->stream);
}

static void put_text(const page *p, const char *text) {
    put(p, text, strlen(text));
}

static void put_section(const page *p, const char *title, const char *text) {
    const char *margin = p->xml ? "" : "c   ";
    fprintf(p->stream, "%s%s:%s\n", margin, title, *text ? "" : " nothing");
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        fprintf(p->stream, "%s  ", margin);
        put(p, text, length);
        putc('\n', p->stream);
    }
}

static void put_failure(const page *p, const gridcert_gate_failure *failure) {
    const char *earlier = failure->repeats;
    if (earlier) {
        put_section(p, "same input as", earlier);
        return;
    }
    const char *title =
        failure->shrink_runs ? "input, shrunk as far as the limits allowed" : "input";
    if (failure->minimal) title = "minimal input";
    put_section(p, title, failure->input);
    put_section(p, "expected", failure->expected);
    put_section(p, "actual", failure->actual);
    if (*failure->diagnostics) put_section(p, "stderr", failure->diagnostics);
    if (*failure->picture) put_section(p, "picture", failure->picture);
    if (*failure->saved) put_section(p, "saved as", failure->saved);
}

/* printf's %f would follow the caller's locale. */
static void put_seconds(FILE *stream, double seconds) {
    enum { MILLI = 1000 };
    int64_t milliseconds = (int64_t)(seconds * MILLI);
    fprintf(stream, "%" PRId64 ".%03" PRId64, milliseconds / MILLI, milliseconds % MILLI);
}

void gridcert_gate_describe(const gridcert_gate_report *report, FILE *stream) {
    const gridcert_gate_test *slowest = NULL;
    for (size_t i = 0; i < report->run; i++) {
        const gridcert_gate_test *test = &report->tests[i];
        if (!slowest || test->seconds > slowest->seconds) slowest = test;
        if (!test->failure) continue;
        fprintf(stream, "c %s: %s: %s\n", test->name, test->outcome_name, test->failure->reason);
        put_failure(&(page){stream, false}, test->failure);
    }
    fprintf(stream, "c tests: %zu passed, %zu failed, %zu not run\n", report->run - report->failed,
            report->failed, report->planned - report->run);
    if (!slowest) return;
    fprintf(stream, "c slowest: %s, ", slowest->name);
    put_seconds(stream, slowest->seconds);
    fputs(" s\n", stream);
}

static void put_test_case(const page *p, const char *suite, const gridcert_gate_test *test) {
    fprintf(p->stream, "<testcase classname=\"%s\" name=\"", suite);
    put_text(p, test->name);
    fputs("\" time=\"", p->stream);
    put_seconds(p->stream, test->seconds);
    fputs(test->failure ? "\">\n" : "\"/>\n", p->stream);
    if (!test->failure) return;
    const char *outcome = test->outcome_name;
    fprintf(p->stream, "<failure type=\"%s\" message=\"%s: ", outcome, outcome);
    put_text(p, test->failure->reason);
    fputs("\">", p->stream);
    put_failure(p, test->failure);
    fputs("</failure>\n</testcase>\n", p->stream);
}

gridcert_status gridcert_gate_write_junit(const gridcert_gate_report *report, const char *path,
                                          gridcert_error *error) {
    gc_sealed output;
    GC_TRY(gc_form_open(&gc_report_form, path, &output, error));
    const page p = {output.stream, true};
    const char *suite =
        report->problem == GRIDCERT_PROBLEM_MAXX ? "gridcert.maxx" : "gridcert.knight";
    double seconds = 0;
    for (size_t i = 0; i < report->run; i++) seconds += report->tests[i].seconds;
    /* Tests not run, or not even chosen, stand as one entry: an error, if nothing else shows that
     * the gate did not pass. */
    bool cut_short = report->run < report->planned || !report->planned;
    bool unexplained = cut_short && !report->failed;
    fprintf(p.stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"%s\" "
            "tests=\"%zu\" failures=\"%zu\" errors=\"%d\" skipped=\"%d\" time=\"",
            suite, report->run + cut_short, report->failed, unexplained, cut_short && !unexplained);
    put_seconds(p.stream, seconds);
    fputs("\">\n", p.stream);
    for (size_t i = 0; i < report->run; i++) put_test_case(&p, suite, &report->tests[i]);
    if (cut_short)
        fprintf(p.stream,
                "<testcase classname=\"%s\" name=\"remaining\"><%s message=\"%zu tests were not "
                "run\"/></testcase>\n",
                suite, unexplained ? "error" : "skipped", report->planned - report->run);
    gc_sealed_stamp(&output, "<!--", " -->", "</testsuite>\n</testsuites>\n");
    return gc_sealed_close(&output, GRIDCERT_OK, error);
}
