/* Calling the binding as the Python package and the page do. */
#ifndef TEST_BINDING_H
#define TEST_BINDING_H

#include "src/binding/binding.h"

/** `fields` has names and values by turns, and ends with NULL. `lender` may be NULL. If `kept` is
 *  given, it gets the call, for the caller to free. Asserts nothing. */
gridcert_status call_binding(const char *job, const char *const *fields,
                             const gridcert_call *lender, gridcert_call **kept,
                             gridcert_error *error);

/** What this thread's last call has told, as `NAME=VALUE ` for each field, cut to fit. */
const char *binding_transcript(void);

#endif
