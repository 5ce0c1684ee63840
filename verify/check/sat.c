#include "core.h"

int64_t check_sat_proof(checker *self, const check_board *board) {
    (void)board;
    check_reject(self, "this build cannot check sat proofs");
}
