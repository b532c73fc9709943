/* FOM modules as clients send them. */
#include "gateway/schema.h"

#include <zip.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_t, zip_discard)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)

static const char too_large[] = "the modules of one call may have 64 MiB together";

static zip_t *open_archive(hla_bytes bytes)
{
    zip_source_t *source = zip_source_buffer_create(bytes.data, bytes.size, 0, NULL);
    zip_t *archive = source ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    if (!archive)
        zip_source_free(source);
    return archive;
}

/* The size that the archive states is not believed. */
static const char *inflate_module(hla_bytes zipped, fom_source *module, size_t room, GPtrArray *kept)
{
    g_autoptr(zip_t) archive = open_archive(zipped);
    g_autoptr(zip_file_t) file =
        archive && zip_get_num_entries(archive, 0) == 1 ? zip_fopen_index(archive, 0, 0) : NULL;
    if (!file)
        return "it is not a ZIP archive of one file";
    const char *name = zip_get_name(archive, 0, 0);
    g_ptr_array_add(kept, (void *)(module->name = g_strdup(name ? name : module->name)));

    GString *text = g_string_new(NULL);
    char part[1 << 14];
    zip_int64_t size;
    while ((size = zip_fread(file, part, sizeof part)) > 0 && text->len <= room)
        g_string_append_len(text, part, size);
    module->size = text->len;
    g_ptr_array_add(kept, (void *)(module->bytes = g_string_free(text, false)));
    return size < 0 ? "its ZIP archive is damaged" : NULL;
}

static const char *unpack(const struct sent_module *sent, fom_source *module, size_t *room, GPtrArray *kept)
{
    *module = (fom_source){sent->name, sent->bytes.data, sent->bytes.size};
    const char *cause = sent->form == MODULE_MISSING ? "it has no content"
                        : sent->form == MODULE_URL ? "the client could not open it, and the server opens no path or URL"
                        : sent->form == MODULE_ZIPPED ? inflate_module(sent->bytes, module, *room, kept)
                                                      : NULL;
    if (cause || module->size > *room)
        return cause ? cause : too_large;
    *room -= module->size;
    return NULL;
}

const char *modules_unpack(const union value *modules, fom_source **sources, size_t *room, GPtrArray *kept)
{
    if (modules->list.count > MOST_MODULES)
        return "one call may bring 1,024 modules";
    g_ptr_array_add(kept, *sources = g_new0(fom_source, modules->list.count + 1));
    for (size_t i = 0; i < modules->list.count; i++) {
        const char *cause = unpack((const struct sent_module *)modules->list.items + i, *sources + i, room, kept);
        if (cause) {
            char *error = g_strdup_printf("%s: %s", (*sources)[i].name, cause);
            g_ptr_array_add(kept, error);
            return error;
        }
    }
    return NULL;
}
