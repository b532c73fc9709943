/* Any bytes, as one module or as two with a form feed between, are refused with a message or give a model that can be
 * written and read back. */
#include "tests/fom/fuzz/target.h"

#include <fedwarp/fom_federation.h>
#include <fedwarp/fom_write.h>
#include <glib.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(fom_model, fom_free)

static void write_and_read_back(const fom_model *model, fom_edition edition, bool standalone)
{
    g_autofree char *changes = NULL, *error = NULL;
    g_autofree char *text = fom_write_xml(model, edition, standalone, &changes, &error);
    g_autoptr(fom_model) again = text ? fom_inspect(&(fom_source){"again", text, strlen(text)}, 1, &error) : NULL;
    /* Respelled names are longer, and an implied root class is one more level. */
    if (!again && !strstr(error, "limit"))
        g_error("%s", error);
}

static void use(fom_model *model, const fom_source *last, size_t choice)
{
    g_autofree char *error = NULL;
    if (choice < 4) {
        write_and_read_back(model, choice & 1 ? FOM_2025 : FOM_2010, choice & 2);
    } else if (choice == 4) {
        g_autofree char *header = fom_write_header(model, &(fom_header_options){0}, &error);
        g_assert_true(header && g_utf8_validate(header, -1, NULL));
    } else if (choice == 5) {
        g_autoptr(fom_model) extended = fom_extend(model, last, 1, &error);
        for (fom_handle handle = 1; extended && handle <= fom_member_count(model, FOM_OBJECT); handle++)
            g_assert_cmpstr(fom_member_at(extended, FOM_OBJECT, handle)->name, ==,
                            fom_member_at(model, FOM_OBJECT, handle)->name);
    } else if (choice == 6) {
        g_autoptr(fom_model) som = fom_inspect(last, 1, &error);
        if (som)
            fom_som_fits(som, model, &error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Half of the inputs are only read, which is the part that sees them first. */
    enum { CHOICES = 14 };
    const uint8_t *cut = size ? memchr(data, '\f', size) : NULL;
    size_t first_size = cut ? (size_t)(cut - data) : size;
    fom_source sources[] = {{"first", data, first_size},
                            {"second", cut ? cut + 1 : data, cut ? size - first_size - 1 : size}};
    g_autofree char *error = NULL;
    g_autoptr(fom_model) model = fom_inspect(sources, cut ? 2 : 1, &error);
    g_assert_true(model || g_str_has_prefix(error, "first") || g_str_has_prefix(error, "second") ||
                  strstr(error, "limit"));
    if (model)
        use(model, &sources[1], size % CHOICES);
    return 0;
}
