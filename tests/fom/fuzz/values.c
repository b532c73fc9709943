/* The library's decoder and the generated ones accept the same bytes, and what they accept encodes to the same bytes.
 * The first byte of an input chooses a datatype of data/types.xml. */
#include "tests/fom/codecs.h"
#include "tests/fom/fuzz/target.h"

#include <fedwarp/fom_types.h>
#include <glib.h>

enum { MAX_VALUE_BYTES = 4096 }; /* so that the storage in codecs.c is enough */

static const fom_model *model_of_types(void)
{
    static fom_model *model;
    if (!model) {
        g_autofree char *text = NULL, *error = NULL;
        gsize size;
        g_assert_true(g_file_get_contents(FOM_TEST_DATA "/types.xml", &text, &size, NULL));
        model = fom_load(&(fom_source){"types.xml", text, size}, 1, &error);
    }
    return model;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t count = 1;
    while (codecs[count].name)
        count++;
    if (size == 0 || size > MAX_VALUE_BYTES)
        return 0;
    const codec *generated = &codecs[data[0] % count];
    const fom_type *type = fom_find_type(model_of_types(), generated->name);

    uint8_t theirs[2 * MAX_VALUE_BYTES];
    size_t their_size = generated->recode(data + 1, size - 1, theirs, sizeof theirs), our_size = SIZE_MAX;
    g_autofree char *error = NULL;
    fom_value *value = fom_decode(type, data + 1, size - 1, &error);
    g_autofree void *ours = value ? fom_encode(type, value, &our_size, &error) : NULL;
    g_assert_true(!value == !ours);
    g_assert_cmpuint(our_size, ==, their_size);
    if (ours)
        g_assert_cmpmem(ours, our_size, theirs, their_size);
    fom_free_value(value);
    return 0;
}
