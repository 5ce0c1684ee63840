/* Telling a file that gridcert wrote, and nobody has edited, from any other. Only such a file is
 * ever replaced. */
#ifndef GC_FORM_H
#define GC_FORM_H

#include "models/base/budget.h"
#include "models/base/seal.h"

/** A kind of file that gridcert writes. The patterns are POSIX extended regular expressions. */
typedef struct gc_form {
    const char *noun;  /**< For messages: "a picture". */
    const char *start; /**< Matches the start of the text. */
    /** The first character of each comment that may hold a seal; NULL if the form has none. */
    const char *comment_marks;
    const char *line;       /**< Matches each line of a file with no seal. NULL for any line. */
    bool has_last_word_end; /**< Whether it is a certificate, which has no comment and ends in
                               `end`. */
} gc_form;

extern const gc_form gc_certificate_form, gc_theorem_form, gc_picture_form, gc_report_form,
    gc_model_form, gc_bare_cnf_form;

/** GRIDCERT_BAD_INPUT if writing to `path` would replace text that is not of this form, or that has
 *  been edited. `seals` lists those that a folder has recorded for the file, or is NULL. */
gridcert_status gc_form_guard(const gc_form *form, const char *path, const char *seals,
                              const gc_budget *budget, gridcert_error *error);

/** gc_sealed_open, if gc_form_guard allows it. */
gridcert_status gc_form_open(const gc_form *form, const char *path, gc_sealed *output,
                             gridcert_error *error);

#endif
