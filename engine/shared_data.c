/* What a rank's LPs share: memory from the set-up, the options, and the files that it reads. */
#include "engine/checkpoint/facts.h"
#include "engine/digest.h"
#include "engine/setup.h"

#include <errno.h>
#include <stdio.h>
#include <sys/mman.h>

enum { LARGEST_FILE = 256 << 20 };

/* From pages of its own, which can be made read-only. */
void *fw_setup_allocate(fw_setup *setup, size_t size)
{
    enum { ALIGNMENT = 16, LEAST_AREA = 64 << 10, LEAST_HUGE_AREA = 4 << 20 };
    size = MAX((size + ALIGNMENT - 1) & -(size_t)ALIGNMENT, MAX(size, ALIGNMENT));
    setup->shared_layout = digest_add(setup->shared_layout, &size, sizeof size);
    if (size > setup->shared_room) {
        size_t whole = MAX((size + LEAST_AREA - 1) & -(size_t)LEAST_AREA, size);
        struct span area = {.size = MAX(whole, (size_t)LEAST_AREA << MIN(setup->shared.count, 8))};
        if (!(area.start = address_claim(zone_start(ZONE_SHARED) + setup->shared_bytes, area.size)))
            g_error("out of memory for %zu bytes of a model's shared data", size);
        madvise(area.start, area.size >= LEAST_HUGE_AREA ? area.size : 0, MADV_HUGEPAGE);
        setup->shared_bytes += area.size;
        *vector_push(&setup->shared) = area;
        setup->shared_room = area.size;
    }
    const struct span *area = &setup->shared.items[setup->shared.count - 1];
    setup->shared_room -= size;
    return (char *)area->start + (area->size - setup->shared_room - size);
}

static void *share(fw_setup *setup, const void *bytes, size_t size)
{
    return memcpy(fw_setup_allocate(setup, size), bytes, size);
}

/* LPs are often given the options as their parameters, and may keep pointers to them. */
const void *setup_share_options(fw_setup *setup, const fw_model *model, const void *options)
{
    if (!options || !model->options_size)
        return options;
    char *shared = share(setup, options, model->options_size);
    for (const fw_option *option = model->options; option && option->name; option++) {
        const char **text = option->type == FW_TEXT ? (const char **)(shared + option->offset) : NULL;
        if (text && *text)
            *text = share(setup, *text, strlen(*text) + 1);
    }
    return shared;
}

/* Returns NULL with errno set. Reads no more than the limit, whatever the path leads to. */
static GBytes *read_whole(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    char part[1 << 14];
    for (size_t size; text->len <= LARGEST_FILE && (size = fread(part, 1, sizeof part, file));)
        g_string_append_len(text, part, (gssize)size);
    int cause = ferror(file) ? errno : text->len > LARGEST_FILE ? EFBIG : 0;
    (void)fclose(file);
    errno = cause;
    return cause ? NULL : g_string_free_to_bytes(g_string_append_c(g_steal_pointer(&text), '\0'));
}

const char *fw_setup_read_file(fw_setup *setup, const char *what, const char *path, size_t *size)
{
    g_autofree char *whole = layer_path(setup, path);
    g_autoptr(GBytes) read = NULL;
    if (!setup->error && setup->transport->rank == 0 && !(read = read_whole(whole)))
        fw_setup_fail(setup, "cannot read %s %s: %s", what, whole,
                      errno == EFBIG ? "it is larger than the limit of 256 MiB" : g_strerror(errno));
    if (!setup_agree(setup))
        return NULL;
    g_autoptr(GBytes) bytes = setup->transport->broadcast(setup->transport, 0, read);
    *size = g_bytes_get_size(bytes) - 1;
    facts_add_file(setup, what, whole, *size, digest_add(0, g_bytes_get_data(bytes, NULL), *size));
    return share(setup, g_bytes_get_data(bytes, NULL), *size + 1);
}
