#include "fom/arena.h"

#include <string.h>

/* Blocks grow with the arena, since each decoded value has one of its own. */
enum { LEAST_BLOCK_BYTES = 1000, BLOCK_BYTES = 64 << 10, ALIGNMENT = 8 };

static void *new_block(arena *memory, size_t size)
{
    memory->blocks = g_slist_prepend(memory->blocks, g_malloc0(size));
    return memory->blocks->data;
}

void *arena_allocate(arena *memory, size_t size)
{
    size = MAX(size + ALIGNMENT - 1, ALIGNMENT) / ALIGNMENT * ALIGNMENT;
    memory->total += size;
    if (size > BLOCK_BYTES / 4)
        return new_block(memory, size);
    if (size > memory->room) {
        memory->room = CLAMP(2 * memory->total, LEAST_BLOCK_BYTES, BLOCK_BYTES);
        memory->free = new_block(memory, memory->room);
    }
    memory->room -= size;
    memory->free += size;
    return memory->free - size;
}

char *arena_copy(arena *memory, const char *text, size_t length)
{
    return memcpy(arena_allocate(memory, length + 1), text, length);
}

char *arena_printf(arena *memory, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_copy(memory, text, strlen(text));
}

void arena_release(arena *memory)
{
    g_slist_free_full(memory->blocks, g_free);
    *memory = (arena){0};
}
