#include "engine/checkpoint/objects.h"

#include "engine/digest.h"
#include "engine/guard/plugins.h"
#include "engine/setup.h"

#include <link.h>

/* The address sanitizer forbids the gaps that it leaves between constants. */
__attribute__((no_sanitize_address)) static uint64_t hash_segment(uint64_t hash, const uint8_t *bytes, size_t size)
{
    typedef uint64_t __attribute__((may_alias, aligned(1))) any_word;
    size_t done = 0;
    for (; done + sizeof hash <= size; done += sizeof hash)
        hash = digest_fold(hash, *(const any_word *)(bytes + done)) + hash;
    for (; done < size; done++)
        hash = digest_fold(hash, bytes[done]) + hash;
    return hash;
}

static int add_object(struct dl_phdr_info *info, size_t size G_GNUC_UNUSED, void *objects)
{
    const ElfW(Phdr) *segments = info->dlpi_phdr, *last = segments + info->dlpi_phnum;
    uintptr_t start = UINTPTR_MAX, end = 0;
    for (const ElfW(Phdr) *segment = segments; segment < last; segment++) {
        if (segment->p_type == PT_LOAD) {
            start = MIN(start, info->dlpi_addr + segment->p_vaddr);
            end = info->dlpi_addr + segment->p_vaddr + segment->p_memsz;
        }
    }
    const char *slash = strrchr(info->dlpi_name, '/');
    struct loaded_object object = {.name = slash ? slash + 1 : info->dlpi_name,
                                   .span = {(void *)start, end - start},
                                   .is_plugin = guard_is_plugin(info->dlpi_addr),
                                   .is_engine = (uintptr_t)objects_of - start < end - start};
    if (!object.is_plugin && !object.is_engine && !zone_has(ZONE_PLUGINS, object.span.start))
        return 0;
    for (const ElfW(Phdr) *segment = segments; segment < last; segment++)
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W))
            object.build =
                hash_segment(object.build, (const uint8_t *)(info->dlpi_addr + segment->p_vaddr), segment->p_filesz);
    g_array_append_val((GArray *)objects, object);
    return 0;
}

const GArray *objects_of(fw_setup *setup)
{
    if (!setup->objects) {
        setup->objects = g_array_new(false, false, sizeof(struct loaded_object));
        fw_setup_keep(setup, setup->objects, (GDestroyNotify)g_array_unref);
        dl_iterate_phdr(add_object, setup->objects);
    }
    return setup->objects;
}
