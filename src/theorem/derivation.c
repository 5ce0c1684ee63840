/* The whole theorem, derived and then handed to the checker. */
#include "models/support/error.h"
#include "src/prove/prove.h"
#include "src/theorem/derive.h"

#include <gridcert/theorem.h>

#include <sha2.h>
#include <stdlib.h>

static gridcert_status verify(gridcert_derivation *derivation, const gc_budget *budget,
                              gridcert_error *error) {
    size_t size = 0;
    FILE *formula = open_memstream(&derivation->formula, &size);
    if (!formula) return gc_out_of_memory(error);
    gridcert_claim claim;
    gridcert_error reason;
    gc_budget_progress(budget, "checking", 0, 0);
    gridcert_status status =
        gc_check_aloud(NULL, derivation->certificate, derivation->certificate_size, budget, formula,
                       &claim, &reason);
    if (fclose(formula) != 0) return gc_out_of_memory(error);
    if (status == GRIDCERT_WRONG)
        return gc_fail(error, GRIDCERT_FAILED, "the checker rejected our own theorem: %s",
                       reason.message);
    if (status) return gc_fail(error, status, "%s", reason.message);
    snprintf(derivation->claim, sizeof derivation->claim, "%s", claim.text);
    SHA256Data((const uint8_t *)derivation->certificate, derivation->certificate_size,
               derivation->hash);
    return GRIDCERT_OK;
}

gridcert_status gridcert_theorem_derive(const gridcert_options *options,
                                        gridcert_derivation *derivation, gridcert_error *error) {
    const gc_budget budget = gc_budget_start(options);
    gc_buffer text = {0};
    gridcert_status status = gc_theorem_write(1, INT32_MAX, &budget, &text, error);
    *derivation = (gridcert_derivation){.certificate = text.data, .certificate_size = text.size};
    if (!status) status = verify(derivation, &budget, error);
    if (status) gridcert_derivation_release(derivation);
    return status;
}

void gridcert_derivation_release(gridcert_derivation *derivation) {
    free(derivation->certificate);
    free(derivation->formula);
    *derivation = (gridcert_derivation){0};
}
