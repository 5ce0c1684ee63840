/* The calls for run 3 alone. */
#include "src/theorem/derive.h"
#include "verify/engines/theorem/handle.h"

#include <stdlib.h>
#include <string.h>

gridcert_status gridcert_theorem_derive(const gridcert_options *options,
                                        gridcert_derivation *derivation, gridcert_error *error) {
    *derivation = (gridcert_derivation){0};
    const gc_budget budget = gc_budget_start(options);
    gridcert_theorem *theorem = NULL;
    GC_TRY(gc_derive_classic(&budget, &theorem, error));
    derivation->certificate = (char *)theorem->text;
    derivation->certificate_size = theorem->size;
    derivation->formula = (char *)theorem->formula;
    theorem->text = theorem->formula = NULL;
    memcpy(derivation->claim, theorem->claim, sizeof derivation->claim);
    memcpy(derivation->hash, theorem->sha256, sizeof derivation->hash);
    gridcert_theorem_free(theorem);
    return GRIDCERT_OK;
}

void gridcert_derivation_release(gridcert_derivation *derivation) {
    free(derivation->certificate);
    free(derivation->formula);
    *derivation = (gridcert_derivation){0};
}
