/* The set of results, and how ranks put theirs together. */
#include "engine/results/result.h"

static guint hash_key(gconstpointer pointer)
{
    const struct result_key *key = pointer;
    return g_str_hash(key->name) * 1000003 + g_str_hash(key->column);
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    return result_key_equal(a, b);
}

static void free_result(gpointer pointer)
{
    struct result *result = pointer;
    tally_clear(&result->tally);
    exact_clear(&result->products);
    sparse_clear(&result->cells);
    series_free(result->series);
    g_free((char *)result->key.name);
    g_free((char *)result->key.column);
    g_free(result);
}

void results_init(struct results *results)
{
    *results = (struct results){g_hash_table_new_full(hash_key, keys_equal, NULL, free_result)};
}

void results_destroy(struct results *results)
{
    g_hash_table_destroy(results->all);
}

struct result *results_find(struct results *results, fw_time_type time_type, const struct result_key *key)
{
    struct result *result = g_hash_table_lookup(results->all, key);
    if (!result) {
        result = g_new(struct result, 1);
        *result = (struct result){.key = {key->kind, g_strdup(key->name), g_strdup(key->column)},
                                  .time_type = time_type,
                                  .tally = TALLY_EMPTY,
                                  .series = key->kind == RESULT_SERIES ? series_new(time_type) : NULL};
        g_hash_table_insert(results->all, &result->key, result);
    }
    return result;
}

/* Names travel as bytes: two that are not UTF-8 might otherwise become one. */
static GVariant *pack(const struct result *result)
{
    GVariant *series = result->series ? g_variant_new_variant(series_pack(result->series)) : NULL;
    return g_variant_new("(y^ay^ay@*@*@*@mv)", result->key.kind, result->key.name, result->key.column,
                         tally_pack(&result->tally), exact_pack(&result->products), sparse_pack(&result->cells),
                         g_variant_new_maybe(G_VARIANT_TYPE_VARIANT, series));
}

GVariant *results_pack(const struct results *results)
{
    GVariantBuilder packed;
    g_variant_builder_init(&packed, G_VARIANT_TYPE(RESULTS_FORMAT));
    GHashTableIter all;
    gpointer result;
    for (g_hash_table_iter_init(&all, results->all); g_hash_table_iter_next(&all, NULL, &result);)
        if (((const struct result *)result)->committed)
            g_variant_builder_add(&packed, "v", pack(result));
    return g_variant_builder_end(&packed);
}

GVariant *results_take_cells(struct results *results, const fw_id *ids, size_t count)
{
    GVariantBuilder packed;
    g_variant_builder_init(&packed, G_VARIANT_TYPE(RESULTS_FORMAT));
    GHashTableIter all;
    gpointer one;
    for (g_hash_table_iter_init(&all, results->all); g_hash_table_iter_next(&all, NULL, &one);) {
        struct result *result = one;
        if (result->key.kind != RESULT_TABLE || !result->committed)
            continue;
        struct result part = {result->key, .tally = TALLY_EMPTY, .cells = sparse_take(&result->cells, ids, count)};
        g_variant_builder_add(&packed, "v", pack(&part));
        sparse_clear(&part.cells);
    }
    return g_variant_builder_end(&packed);
}

void results_adopt(struct results *results, fw_time_type time_type, GVariant *packed, bool is_heir,
                   bool (*is_here)(fw_id lp, void *context), void *context)
{
    GVariantIter all;
    g_variant_iter_init(&all, packed);
    for (GVariant *one; g_variant_iter_loop(&all, "v", &one);) {
        guchar kind;
        const char *name, *column;
        g_autoptr(GVariant) tally = NULL, products = NULL, cells = NULL, series = NULL;
        g_variant_get(one, "(y^&ay^&ay@*@*@*mv)", &kind, &name, &column, &tally, &products, &cells, &series);
        if (kind != RESULT_TABLE && !is_heir)
            continue;
        struct result *result = results_find(results, time_type, &(struct result_key){kind, name, column});
        result->committed = true;
        tally_merge_packed(&result->tally, tally);
        exact_merge_packed(&result->products, products);
        sparse_merge_packed(&result->cells, cells, kind == RESULT_TABLE ? is_here : NULL, context);
        if (series)
            series_merge_packed(result->series, series);
    }
}

void results_merge(struct results *results, fw_time_type time_type, GVariant *packed)
{
    results_adopt(results, time_type, packed, true, NULL, NULL);
}
