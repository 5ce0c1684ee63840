#include "core.h"

int64_t check_dp_proof(checker *self, const check_board *board) {
    (void)board;
    check_reject(self, "this build cannot check dp proofs");
}
