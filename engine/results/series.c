#include "engine/results/series.h"

struct series *series_new(fw_time_type time_type)
{
    struct series *series = g_new(struct series, 1);
    series->exponent = time_type == FW_INT64 ? 0 : DBL_MIN_EXP - 1;
    for (int i = 0; i < SERIES_POINTS; i++)
        series->points[i] = TALLY_EMPTY;
    return series;
}

void series_free(struct series *series)
{
    for (int i = 0; series && i < SERIES_POINTS; i++)
        tally_clear(&series->points[i]);
    g_free(series);
}

static void coarsen(struct series *series, int exponent)
{
    int doublings = MIN(exponent - series->exponent, SERIES_BITS);
    if (doublings <= 0)
        return;
    for (int i = 1; i < SERIES_POINTS; i++) {
        tally_merge(&series->points[i >> doublings], &series->points[i]);
        tally_clear(&series->points[i]);
    }
    series->exponent = exponent;
}

struct tally *series_at(struct series *series, struct dyadic time)
{
    if (time.mantissa == 0)
        return series->points;
    coarsen(series, (int)g_bit_storage((gulong)time.mantissa) + time.exponent - SERIES_BITS);
    int shift = series->exponent - time.exponent;
    return &series->points[shift < 0 ? time.mantissa << -shift : time.mantissa >> MIN(shift, 63)];
}

GVariant *series_pack(const struct series *series)
{
    GVariantBuilder points;
    g_variant_builder_init(&points, G_VARIANT_TYPE("a(x" TALLY_FORMAT ")"));
    for (int64_t i = 0; i < SERIES_POINTS; i++)
        if (series->points[i].count)
            g_variant_builder_add(&points, "(x@*)", i, tally_pack(&series->points[i]));
    return g_variant_new(SERIES_FORMAT, series->exponent, &points);
}

void series_merge_packed(struct series *series, GVariant *packed)
{
    struct dyadic start;
    g_autoptr(GVariantIter) points = NULL;
    g_variant_get(packed, SERIES_FORMAT, &start.exponent, &points);
    for (GVariant *tally; g_variant_iter_loop(points, "(x@*)", &start.mantissa, &tally);)
        tally_merge_packed(series_at(series, start), tally);
}
