#include "fom/read.h"

#include "fom/lists.h"

#include <string.h>

/* The files of HLA 1.3 start with a list or a comment. Before it may come blanks, a byte-order mark, and the zero
 * bytes of UTF-16. */
static bool starts_as_lists(const char *bytes, size_t size)
{
    size_t at = 0;
    while (at < size && (g_ascii_isspace(bytes[at]) || !bytes[at] || (unsigned char)bytes[at] > 0x7f))
        at++;
    return at < size && (bytes[at] == '(' || bytes[at] == ';');
}

static void read_lists(fom_entry *root, const char *bytes, size_t size)
{
    arena memory = {0};
    const term *file = lists_parse(&memory, root->module, bytes, size), *content = NULL;
    for (const term *each = file ? file->first : NULL; each; each = each->next) {
        if (!content && (term_is(each, "FED") || term_is(each, "ObjectModel")))
            content = each;
        else if (!term_is(each, "DIF"))
            model_fail(root->module, each->line,
                       "\"%.40s\" stands outside the file's one (FED ...) or (ObjectModel ...)", each->text);
    }
    if (!content)
        model_fail(root->module, 1, "this is no object model: it has neither (FED ...) nor (ObjectModel ...)");
    else if (!root->module->model->failure)
        (term_is(content, "FED") ? read_fed : read_omt)(root, content);
    arena_release(&memory);
}

fom_entry *read_module(fom_model *model, const fom_source *source)
{
    module *origin = model_new_module(model, source->name, FOM_2010);
    g_ptr_array_add(model->modules, origin);
    fom_entry *root = entry_new_root(origin);
    if (source->size == 0)
        model_fail(origin, 0, "the file is empty");
    else if (source->size > FOM_MAX_MODULE_BYTES)
        model_fail(origin, 0, "the file is larger than the limit of %d MiB", FOM_MAX_MODULE_BYTES >> 20);
    else if (starts_as_lists(source->bytes, source->size))
        read_lists(root, source->bytes, source->size);
    else
        read_xml(root, source->bytes, source->size);
    origin->about.identification = entry_column(root, "modelIdentification");
    return root;
}

void identification_add_sponsor(fom_entry *identification, const char *sponsor)
{
    if (!sponsor)
        return;
    fom_entry *contact = entry_put(identification, "poc", NULL);
    entry_put(contact, "pocType", "Sponsor");
    entry_put(contact, "pocOrg", sponsor);
}
