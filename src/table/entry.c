#include "src/table/entry.h"

#include "models/support/error.h"
#include "src/prove/certificate.h"
#include "src/prove/prove.h"

#include <gridcert/theorem.h>

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* What a certificate says that it rests on, in the words of the `method` column, or NULL. */
static const char *rule_of(const char *text, size_t size) {
    static const char marker[] = "\nproof ";
    static const char *const rules[][2] = {{"trivial", "trivial"}, {"theorem", "theorem"},
                                           {"dp", "dp"},           {"profile", "dp"},
                                           {"sat", "sat"},         {"ilp", "ilp"}};
    const char *line = size ? memmem(text, size, marker, sizeof marker - 1) : NULL;
    for (size_t k = 0; line && k < sizeof rules / sizeof *rules; k++)
        if (strncmp(line + sizeof marker - 1, rules[k][0], strlen(rules[k][0])) == 0)
            return rules[k][1];
    return NULL;
}

gridcert_status gc_entry_prove(const gc_folder *folder, gc_entry *entry, const gc_budget *budget,
                               gc_lemma_cache *lemmas, gridcert_error *error) {
    gridcert_board board = GC_RUN_BOARD(entry->length, entry->height, folder->plan->spec.run, NULL);
    gridcert_result result;
    gridcert_status status = gc_prove(&board, GRIDCERT_GOAL_CERTIFICATE, budget,
                                      &(gridcert_settings){.lemmas = lemmas}, &result, error);
    /* A cancelled run writes no table, so it has no use for bounds. Nor for an optimum: its proof
     * may not be the one that an unbroken run finds, and resuming would keep it. */
    bool has_answer = !status || status == GRIDCERT_UNDECIDED;
    if (has_answer && gc_is_cancelled(&budget->options))
        status = gc_fail(error, GRIDCERT_UNDECIDED, "interrupted");
    else if (has_answer && result.certificate) {
        gc_entry found = {entry->length, entry->height, result.lower, result.upper,
                          rule_of(result.certificate, result.certificate_size)};
        gridcert_status stored = gc_folder_store(folder, entry, &found, result.certificate,
                                                 result.certificate_size, error);
        if (stored) status = stored;
    }
    gridcert_result_release(&result);
    return status;
}

/* Whether `text` is `expected`, but for a byte-order mark and the kind and amount of space. */
static bool has_words(const gc_buffer *text, const char *expected) {
    const char *at = text->data + (strncmp(text->data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    for (; *expected; expected++) {
        bool is_space = isspace((unsigned char)*expected);
        if (is_space ? *at && !isspace((unsigned char)*at) : *at++ != *expected) return false;
        while (is_space && isspace((unsigned char)*at)) at++;
    }
    return at == text->data + text->size;
}

/* Verifying the theorem is slow. But the library's answers are generated from the very file
 * whose hash it cites, so a citation is true if it is the one that the library would write. */
static gridcert_status check_citation(const gc_plan *plan, gc_entry *entry, const gc_buffer *text,
                                      gridcert_error *error) {
    if (plan->spec.run != 3) return gc_fail(error, GRIDCERT_WRONG, "the theorem is about run 3");
    gridcert_status status =
        gridcert_theorem_value(entry->length, entry->height, &entry->lower, error);
    if (status) return status;
    entry->upper = entry->lower;
    gc_buffer expected = {0};
    gc_write_citation(&expected, &GC_RUN_BOARD(entry->length, entry->height, 3, NULL),
                      entry->lower);
    if (expected.failed)
        status = gc_out_of_memory(error);
    else if (!has_words(text, expected.data))
        status =
            gc_fail(error, GRIDCERT_WRONG,
                    "it does not cite this theorem for this board's value, %" PRId64, entry->lower);
    gc_buffer_free(&expected);
    return status;
}

static gridcert_status check_proof(const gc_plan *plan, gc_entry *entry, const gc_budget *budget,
                                   const gc_buffer *text, gridcert_error *error) {
    gridcert_claim claim;
    gridcert_status status = gc_check(NULL, text->data, text->size, budget, &claim, error);
    if (status) return status;
    if (claim.is_shape || claim.length != entry->length || claim.height != entry->height ||
        claim.run != plan->spec.run)
        return gc_fail(error, GRIDCERT_WRONG, "it is about another board: %s", claim.text);
    entry->lower = claim.lower;
    entry->upper = claim.upper;
    return GRIDCERT_OK;
}

gridcert_status gc_entry_check(const char *folder, const gc_plan *plan, gc_entry *entry,
                               const gc_budget *budget, gc_buffer *text, gridcert_error *error) {
    char name[GC_ENTRY_NAME_SIZE];
    gridcert_status status =
        gc_folder_read(folder, gc_plan_name_of(plan, entry, name), text, error);
    if (status) return status == GRIDCERT_BAD_INPUT ? GRIDCERT_WRONG : status;

    gc_entry found = *entry;
    found.rule = rule_of(text->data, text->size);
    gridcert_error cause;
    if (!found.rule)
        status = gc_fail(&cause, GRIDCERT_WRONG, "it holds no proof");
    else if (!gc_plan_admits(plan, found.rule))
        status = gc_fail(&cause, GRIDCERT_WRONG, "it rests on %s, and the table on %s", found.rule,
                         gridcert_method_name(plan->method));
    else if (strcmp(found.rule, "theorem") == 0)
        status = check_citation(plan, &found, text, &cause);
    else
        status = check_proof(plan, &found, budget, text, &cause);
    if (status) return gc_fail(error, status, "%s/%s: %s", folder, name, cause.message);
    *entry = found;
    return GRIDCERT_OK;
}

gridcert_status gc_entry_resume(const gc_folder *folder, gc_entry *entry, const gc_budget *budget,
                                gridcert_error *error) {
    gc_buffer text = {0};
    gridcert_status status =
        gc_entry_check(folder->path, folder->plan, entry, budget, &text, error);
    gc_buffer_free(&text);
    return status == GRIDCERT_WRONG ? GRIDCERT_OK : status;
}
