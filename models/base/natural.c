#include "models/base/natural.h"

#include <stdlib.h>
#include <string.h>

size_t gc_limbs_used(const mp_limb_t *limbs, size_t size) {
    while (size && !limbs[size - 1]) size--;
    return size;
}

void gc_limbs_multiply(mp_limb_t *product, const mp_limb_t *a, size_t a_size, const mp_limb_t *b,
                       size_t b_size) {
    memset(product, 0, (a_size + b_size) * sizeof *product);
    for (size_t k = 0; a_size && k < b_size; k++)
        product[a_size + k] = mpn_addmul_1(product + k, a, (mp_size_t)a_size, b[k]);
}

void gc_natural_free(gc_natural *number) {
    free(number->limbs);
    *number = (gc_natural){0};
}

/* Zeroed limbs for the number's next value; or NULL, and the number has failed. */
static mp_limb_t *new_limbs(gc_natural *number, size_t size) {
    mp_limb_t *limbs = number->failed ? NULL : calloc(size + 1, sizeof *limbs);
    number->failed = !limbs;
    return limbs;
}

static void take_limbs(gc_natural *number, mp_limb_t *limbs, size_t size) {
    free(number->limbs);
    number->limbs = limbs;
    number->size = gc_limbs_used(limbs, size);
}

void gc_natural_set(gc_natural *number, const mp_limb_t *limbs, size_t size) {
    mp_limb_t *copy = new_limbs(number, size);
    if (!copy) return;
    if (size) memcpy(copy, limbs, size * sizeof *copy);
    take_limbs(number, copy, size);
}

void gc_natural_set_small(gc_natural *number, mp_limb_t value) {
    gc_natural_set(number, &value, 1);
}

void gc_natural_add(gc_natural *sum, const gc_natural *term) {
    sum->failed |= term->failed;
    if (!term->size) return;
    const size_t size = (sum->size > term->size ? sum->size : term->size) + 1;
    mp_limb_t *limbs = new_limbs(sum, size);
    if (!limbs) return;
    if (sum->size) memcpy(limbs, sum->limbs, sum->size * sizeof *limbs);
    mpn_add(limbs, limbs, (mp_size_t)size, term->limbs, (mp_size_t)term->size);
    take_limbs(sum, limbs, size);
}

void gc_natural_multiply(gc_natural *product, const gc_natural *factor) {
    product->failed |= factor->failed;
    const size_t size = product->size + factor->size;
    mp_limb_t *limbs = new_limbs(product, size);
    if (!limbs) return;
    gc_limbs_multiply(limbs, product->limbs, product->size, factor->limbs, factor->size);
    take_limbs(product, limbs, size);
}

mp_limb_t gc_natural_divide(gc_natural *number, mp_limb_t divisor) {
    if (!number->size) return 0;
    const mp_limb_t remainder =
        mpn_divrem_1(number->limbs, 0, number->limbs, (mp_size_t)number->size, divisor);
    number->size = gc_limbs_used(number->limbs, number->size);
    return remainder;
}

/* A limb of either usual width holds this many digits. */
enum { GROUP_DIGITS = GMP_NUMB_BITS * 3 / 10, DECIMAL = 10 };

/* Fills `room` places with the digits of `rest`, which it uses up, and with zeros before them. */
static gridcert_status write_digits(gc_natural *rest, const gc_budget *budget, char *text,
                                    size_t room, gridcert_error *error) {
    mp_limb_t group_base = 1;
    for (int k = 0; k < GROUP_DIGITS; k++) group_base *= DECIMAL;
    memset(text, '0', room);
    while (rest->size) {
        GC_TRY(gc_budget_poll(budget, error));
        mp_limb_t group = gc_natural_divide(rest, group_base);
        for (int k = 0; k < GROUP_DIGITS; k++, group /= DECIMAL)
            text[--room] = (char)('0' + group % DECIMAL);
    }
    return GRIDCERT_OK;
}

gridcert_status gc_natural_digits(const gc_natural *number, const gc_budget *budget, char **digits,
                                  gridcert_error *error) {
    const size_t room = (number->size + 1) * (GROUP_DIGITS + 1);
    gc_natural rest = {0};
    gc_natural_add(&rest, number);
    char *text = rest.failed ? NULL : calloc(room + 1, 1);
    gridcert_status status =
        text ? write_digits(&rest, budget, text, room, error) : gc_out_of_memory(error);
    gc_natural_free(&rest);
    if (status) {
        free(text);
        return status;
    }
    const size_t zeros = number->size ? strspn(text, "0") : room - 1;
    *digits = memmove(text, text + zeros, room - zeros + 1);
    return GRIDCERT_OK;
}
