#include "natural.h"

#include <string.h>

enum { LIMB_BITS = 32, DIGITS_PER_LIMB = 9 };

uint32_t *check_natural_parse(checker *self, const char *digits, size_t *limbs) {
    *limbs = strlen(digits) / DIGITS_PER_LIMB + 1;
    uint32_t *number = check_alloc(self, *limbs, sizeof *number);
    for (const char *digit = digits; *digit; digit++) {
        uint64_t carry = (uint64_t)(*digit - '0');
        for (size_t k = 0; k < *limbs; k++) {
            carry += (uint64_t)number[k] * 10;
            number[k] = (uint32_t)carry;
            carry >>= LIMB_BITS;
        }
        check_spend(self, *limbs);
    }
    return number;
}

uint32_t *check_natural_ones(checker *self, size_t count, size_t limbs) {
    uint32_t *numbers = check_alloc(self, count, limbs * sizeof *numbers);
    for (size_t k = 0; limbs && k < count; k++) numbers[k * limbs] = 1;
    return numbers;
}

void check_natural_add(uint32_t *sum, const uint32_t *term, size_t limbs) {
    uint64_t carry = 0;
    for (size_t k = 0; k < limbs; k++) {
        carry += (uint64_t)sum[k] + term[k];
        sum[k] = (uint32_t)carry;
        carry >>= LIMB_BITS;
    }
    if (carry) memset(sum, UINT8_MAX, limbs * sizeof *sum);
}

/* Each limb of `product`, from the highest down, is taken out and put back times the factor. That
 * changes no limb below it. */
void check_natural_multiply(checker *self, uint32_t *product, const uint32_t *factor,
                            size_t limbs) {
    size_t used = limbs;
    while (used > 0 && factor[used - 1] == 0) used--;
    for (size_t low = limbs; low-- > 0;) {
        uint64_t limb = product[low], carry = 0;
        if (limb == 0) continue;
        product[low] = 0;
        for (size_t k = 0; low + k < limbs && (k < used || carry); k++) {
            carry += limb * factor[k] + product[low + k];
            product[low + k] = (uint32_t)carry;
            carry >>= LIMB_BITS;
        }
        check_spend(self, used);
        if (carry || low + used > limbs) {
            memset(product, UINT8_MAX, limbs * sizeof *product);
            return;
        }
    }
}
