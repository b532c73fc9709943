/* The header for all of RPR 2.0 and NETN compiles without warnings, and random values survive it. */
#include "tests/fom/codecs.h"
#include "tests/fom/corpus_tables.h"

#include <dlfcn.h>
#include <fedwarp/fom_types.h>
#include <fedwarp/fom_write.h>
#include <glib/gstdio.h>
#include <string.h>

enum { VALUES_OF_EACH_TYPE = 50, MOST_EXTRA_ELEMENTS = 3 };

typedef struct maker {
    GRand *random;
    GPtrArray *memory;
} maker;

static uint32_t below(maker *make, uint32_t end)
{
    return (uint32_t)g_rand_int_range(make->random, 0, (gint32)end);
}

static fom_value random_value(maker *make, const fom_type *type);

static fom_value *new_items(maker *make, fom_value *value, size_t count)
{
    fom_value *items = g_new0(fom_value, count);
    g_ptr_array_add(make->memory, items);
    value->items = items;
    value->count = count;
    return items;
}

static fom_value random_array(maker *make, const fom_type *type, size_t count)
{
    fom_value value = {0}, *items = new_items(make, &value, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = random_value(make, type->element);
        items[i].integer |= type->encoding == FOM_TERMINATED_ARRAY;
    }
    return value;
}

static fom_value random_record(maker *make, const fom_type *type)
{
    fom_value value = {0}, *items = new_items(make, &value, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const fom_field *field = &type->fields[i];
        items[i] = random_value(make, field->type);
        if (field->count_rule) {
            size_t n = below(make, MOST_EXTRA_ELEMENTS);
            items[field->counted_by].integer = (int64_t)n;
            items[i] = random_array(make, field->type, field->count_rule == FOM_COUNT_N ? n : n * n + 2 * n + 1);
        }
    }
    return value;
}

static fom_value random_variant(maker *make, const fom_type *type)
{
    uint32_t choice = below(make, type->case_count + 1);
    fom_value value = choice < type->case_count ? (fom_value){.integer = type->cases[choice].discriminant}
                                                : random_value(make, type->discriminant);
    const fom_field *alternative = fom_alternative(type, value.integer);
    if (alternative)
        *new_items(make, &value, 1) = random_value(make, alternative->type);
    return value;
}

static fom_value random_value(maker *make, const fom_type *type)
{
    uint64_t bits = (uint64_t)g_rand_int(make->random) << 32 | g_rand_int(make->random);
    if (type->encoding == FOM_SIGNED)
        return (fom_value){.integer = (int64_t)bits >> (64 - 8 * type->size)};
    if (type->encoding == FOM_UNSIGNED)
        return (fom_value){.integer = (int64_t)(bits >> (64 - 8 * type->size))};
    if (type->encoding == FOM_FLOAT) {
        double real = g_rand_double_range(make->random, -1e9, 1e9);
        return (fom_value){.real = type->size == sizeof(float) ? (float)real : real};
    }
    if (type->element)
        return random_array(
            make, type, type->min_count + below(make, MIN(type->max_count - type->min_count, MOST_EXTRA_ELEMENTS) + 1));
    return type->discriminant ? random_variant(make, type) : random_record(make, type);
}

static bool same_value(const fom_value *a, const fom_value *b)
{
    bool same = a->integer == b->integer && a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++)
        same = same_value(&a->items[i], &b->items[i]);
    return same;
}

/* The library encodes, the generated code decodes and encodes again, and the library decodes. */
static bool survives(GRand *random, const fom_type *type, const codec *generated)
{
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    fom_value value = random_value(&(maker){random, memory}, type);
    size_t size = 0;
    g_autofree char *error = NULL, *bytes = fom_encode(type, &value, &size, &error);
    char *again = g_malloc(size + 1);
    g_ptr_array_add(memory, again);
    if (!bytes || generated->recode(bytes, size, again, size) != size || memcmp(bytes, again, size) != 0)
        return false;
    fom_value *decoded = fom_decode(type, again, size, &error);
    bool same = decoded && same_value(&value, decoded);
    fom_free_value(decoded);
    return same;
}

static void *compile(const fom_model *model)
{
    g_autofree char *error = NULL, *text = fom_write_header(model, &(fom_header_options){0}, &error);
    g_autofree char *folder = g_dir_make_tmp("fom-header-XXXXXX", NULL), *messages = NULL;
    g_autofree char *header = g_build_filename(folder, "generated.h", NULL),
                    *library = g_build_filename(folder, "codecs.so", NULL);
    REQUIRE(text && g_file_set_contents(header, text, -1, NULL));
    g_autofree char *source = g_build_filename(FEDWARP_SOURCE, "tests/fom/codecs.c", NULL),
                    *include = g_build_filename(FEDWARP_SOURCE, "include", NULL);
    const char *const *argv =
        TEXTS(FOM_COMPILER, "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-shared",
              "-fPIC", "-I.", "-I", FEDWARP_SOURCE, "-I", include, source, "-o", library);
    REQUIRE(g_spawn_sync(folder, (char **)argv, NULL, 0, NULL, NULL, NULL, &messages, NULL, NULL));
    ASSERT_TEXT(messages, "");
    void *loaded = dlopen(library, RTLD_NOW);
    g_remove(header);
    g_remove(library);
    g_rmdir(folder);
    REQUIRE(loaded);
    return loaded;
}

static void assert_header_works(const char *modules)
{
    g_autoptr(fom_model) model = corpus_read(modules);
    void *library = compile(model);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GHashTable) tested = g_hash_table_new(NULL, NULL);
    for (const codec *each = dlsym(library, "codecs"); each->name; each++) {
        const fom_type *type = fom_find_type(model, each->name);
        int survivors = 0;
        while (survivors < VALUES_OF_EACH_TYPE && survives(random, type, each))
            survivors++;
        if (survivors == VALUES_OF_EACH_TYPE)
            g_hash_table_add(tested, (void *)type->entry);
    }
    for (const fom_entry *row = fom_first_row(fom_table(model, "dataTypes")); row; row = fom_next(row))
        if (fom_is_declared(row))
            ASSERT_TEXT(g_hash_table_contains(tested, row) ? fom_text(row) : "a value lost, or no code", fom_text(row));
    dlclose(library);
}

TEST(random_values_of_every_rpr_and_netn_datatype_survive)
{
    g_autoptr(GPtrArray) sets = corpus_table("sets.tsv");
    int tested = 0;
    for (guint i = 0; i < sets->len; i++) {
        char **row = sets->pdata[i];
        if (g_str_has_suffix(row[0], "-on-rpr2")) {
            assert_header_works(row[SET_MODULES]);
            tested++;
        }
    }
    CU_ASSERT(tested == 2 || sets->len == 0);
}
