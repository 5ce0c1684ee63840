/* Starting and leaving a check, and the memory and work that it may use. */
#include "state.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { WORK_PER_POLL = 1 << 20, BYTES_PER_COPY = 1 << 20 };

/* Stands before every allocation, and links it into the checker's list. */
typedef union check_block {
    struct {
        union check_block *older, *newer;
        size_t size;
    };
    max_align_t alignment;
} check_block;

void check_report_release(check_report *report) {
    free(report->rule);
    free(report->count);
    free(report->theorem);
    report->rule = NULL;
    report->count = NULL;
    report->theorem = NULL;
}

void check_make_printable(char *text) {
    for (char *at = text; *at; at++)
        if (*at < ' ' || *at > '~') *at = '?';
}

void check_leave(checker *self, check_verdict verdict, const char *reason) {
    check_report report = {.lacked_memory = self->report->lacked_memory};
    (void)snprintf(report.text, sizeof report.text, "line %zu: %.220s", self->line, reason);
    check_report_release(self->report);
    check_make_printable(report.text);
    *self->report = report;
    self->verdict = verdict;
    longjmp(self->leave, 1);
}

void check_reject(checker *self, const char *format, ...) {
    char reason[CHECK_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    check_leave(self, CHECK_REJECTED, reason);
}

void check_spend(checker *self, uint64_t work) {
    if (work > self->work) check_leave(self, CHECK_STOPPED, "the work limit was reached");
    self->work -= work;
    self->work_since_poll += work;
    if (self->work_since_poll < WORK_PER_POLL) return;
    self->work_since_poll = 0;
    if (self->request->stop && self->request->stop(self->request->context))
        check_leave(self, CHECK_STOPPED, "the check was interrupted");
}

void *check_alloc(checker *self, size_t count, size_t size) {
    if (self->memory < sizeof(check_block) ||
        (size && count > (self->memory - sizeof(check_block)) / size)) {
        self->report->lacked_memory = true;
        check_leave(self, CHECK_STOPPED, "the memory limit was reached");
    }
    check_spend(self, 32 + count * size / 8);
    check_block *block = calloc(1, sizeof *block + count * size);
    if (!block) check_leave(self, CHECK_NO_MEMORY, "out of memory");
    block->size = count * size;
    block->older = self->blocks;
    if (block->older) block->older->newer = block;
    self->blocks = block;
    self->memory -= sizeof *block + block->size;
    return block + 1;
}

void *check_resize(checker *self, void *block, size_t count, size_t size) {
    void *resized = check_alloc(self, count, size);
    if (!block) return resized;
    size_t old_size = ((check_block *)block - 1)->size;
    size_t kept = old_size < count * size ? old_size : count * size;
    for (size_t at = 0; at < kept; at += BYTES_PER_COPY) {
        size_t part = kept - at < BYTES_PER_COPY ? kept - at : BYTES_PER_COPY;
        check_spend(self, part / 8);
        memcpy((char *)resized + at, (char *)block + at, part);
    }
    check_release(self, block);
    return resized;
}

void check_release(checker *self, void *block) {
    if (!block) return;
    check_block *header = (check_block *)block - 1;
    if (header->older) header->older->newer = header->newer;
    *(header->newer ? &header->newer->older : &self->blocks) = header->older;
    self->memory += sizeof *header + header->size;
    free(header);
}

void *check_grow(checker *self, void *block, int64_t count, size_t size) {
    bool is_full = (count & (count - 1)) == 0; /* The room is always a power of two. */
    return is_full ? check_resize(self, block, count ? 2 * (size_t)count : 1, size) : block;
}

void *check_keep(checker *self, const void *bytes, size_t size) {
    void *copy = malloc(size);
    if (!copy) check_leave(self, CHECK_NO_MEMORY, "out of memory");
    return memcpy(copy, bytes, size);
}

__attribute__((format(printf, 3, 0))) static void append(checker *self, check_text *text,
                                                         const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (size >= text->room - text->size) {
        text->room = 2 * text->size + size + 1;
        text->data = check_resize(self, text->data, text->room, 1);
    }
    (void)vsnprintf(text->data + text->size, size + 1, format, arguments);
    text->size += size;
    check_spend(self, 100 + size);
}

void check_append(checker *self, check_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(self, text, format, arguments);
    va_end(arguments);
}

void check_say(checker *self, const char *format, ...) {
    if (!self->request->comments) return;
    va_list arguments;
    va_start(arguments, format);
    append(self, &self->comments, format, arguments);
    va_end(arguments);
}

const struct check_listener *check_listener_of(const checker *self) {
    return self->request->listener;
}

/* A function of its own, since longjmp may clobber the locals of the one that calls setjmp. */
static void attempt(checker *self, void (*body)(checker *self)) {
    if (setjmp(self->leave)) return;
    REQUIRE(self, !memchr(self->next, 0, (size_t)(self->end - self->next)),
            "the file holds a NUL byte, so it is not plain text");
    body(self);
    if (self->comments.size) (void)fputs(self->comments.data, self->request->comments);
    self->verdict = CHECK_VERIFIED;
}

check_verdict check_run(const check_request *request, check_report *report,
                        void (*body)(checker *self)) {
    checker self = {.request = request, .report = report, .line = 1, .verdict = CHECK_REJECTED};
    self.next = request->size ? request->text : "";
    self.end = self.next + request->size;
    if (request->size >= 3 && memcmp(self.next, "\xEF\xBB\xBF", 3) == 0) self.next += 3;
    self.work = request->work_limit ? request->work_limit : CHECK_DEFAULT_WORK;
    self.memory = request->memory_limit ? request->memory_limit : CHECK_DEFAULT_MEMORY;
    if (self.memory > SIZE_MAX / 2) self.memory = SIZE_MAX / 2;
    *report = (check_report){0};
    attempt(&self, body);
    for (check_block *block = self.blocks, *older = NULL; block; block = older) {
        older = block->older;
        free(block);
    }
    return self.verdict;
}
