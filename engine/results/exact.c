#include "engine/results/exact.h"

void exact_widen(struct exact *sum, int place)
{
    int first = sum->count ? MIN(place, sum->first) : place;
    int count = (sum->count ? MAX(place + 1, sum->first + sum->count) : place + 1) - first;
    __int128_t *limbs = g_new0(__int128_t, count);
    if (sum->count)
        memcpy(limbs + (sum->first - first), sum->limbs, (size_t)sum->count * sizeof *limbs);
    g_free(sum->limbs);
    *sum = (struct exact){limbs, first, count};
}

/* A product has at most 116 bits, since one factor at least comes from a double. */
void exact_add_product(struct exact *sum, struct dyadic a, struct dyadic b)
{
    enum { HALF = 58 };
    __int128_t product = (__int128_t)a.mantissa * b.mantissa;
    exact_add(sum, (struct dyadic){(int64_t)(product & ((INT64_C(1) << HALF) - 1)), a.exponent + b.exponent});
    exact_add(sum, (struct dyadic){(int64_t)(product >> HALF), a.exponent + b.exponent + HALF});
}

void exact_merge(struct exact *sum, const struct exact *other)
{
    for (int i = 0; i < other->count; i++)
        *exact_limb(sum, other->first + i) += other->limbs[i];
}

void exact_clear(struct exact *sum)
{
    g_free(sum->limbs);
    *sum = (struct exact){0};
}

void exact_get(mpfr_t value, const struct exact *sum)
{
    MPFR_DECL_INIT(half, 64);
    mpfr_set_zero(value, 1);
    for (int i = 0; i < sum->count; i++) {
        mpfr_exp_t exponent = (mpfr_exp_t)EXACT_STRIDE * (sum->first + i);
        mpfr_set_ui_2exp(half, (uint64_t)sum->limbs[i], exponent, MPFR_RNDN);
        mpfr_add(value, value, half, MPFR_RNDN);
        mpfr_set_si_2exp(half, (int64_t)(sum->limbs[i] >> 64), exponent + 64, MPFR_RNDN);
        mpfr_add(value, value, half, MPFR_RNDN);
    }
}

GVariant *exact_pack(const struct exact *sum)
{
    size_t size = (size_t)sum->count * sizeof *sum->limbs;
    return g_variant_new("(i@ay)", sum->first, g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, sum->limbs, size, 1));
}

void exact_merge_packed(struct exact *sum, GVariant *packed)
{
    struct exact other;
    g_autoptr(GVariant) bytes = NULL;
    g_variant_get(packed, "(i@ay)", &other.first, &bytes);
    other.count = (int)(g_variant_get_size(bytes) / sizeof *other.limbs);
    other.limbs = g_memdup2(g_variant_get_data(bytes), g_variant_get_size(bytes)); /* to align them */
    exact_merge(sum, &other);
    exact_clear(&other);
}
