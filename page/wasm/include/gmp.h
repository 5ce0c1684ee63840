/* GMP's limbs, from its own mini-gmp. */
#ifndef PAGE_GMP_H
#define PAGE_GMP_H

#include <mini-gmp.h>
#include <stdint.h>

#define GMP_NUMB_BITS 32

static inline mp_limb_t mpn_divrem_1(mp_limb_t *quotient, mp_size_t no_fraction,
                                     const mp_limb_t *limbs, mp_size_t size, mp_limb_t divisor) {
    (void)no_fraction;
    uint64_t rest = 0;
    while (size--) {
        rest = rest << GMP_NUMB_BITS | limbs[size];
        quotient[size] = (mp_limb_t)(rest / divisor);
        rest %= divisor;
    }
    return (mp_limb_t)rest;
}

static inline size_t mpn_sizeinbase(const mp_limb_t *limbs, mp_size_t size, int base) {
    mpz_t number;
    return mpz_sizeinbase(mpz_roinit_n(number, limbs, size), base);
}

#endif
