/* Memory that is released all at once. */
#ifndef FOM_ARENA_H
#define FOM_ARENA_H

#include <glib.h>

typedef struct arena {
    GSList *blocks;
    char *free;
    size_t room, total;
} arena;

/* Zeroed, and aligned for pointers and 64-bit numbers. */
void *arena_allocate(arena *memory, size_t size);
#define ARENA_NEW(memory, type, count) ((type *)arena_allocate(memory, sizeof(type) * (count)))

char *arena_copy(arena *memory, const char *text, size_t length);
char *arena_printf(arena *memory, const char *format, ...) G_GNUC_PRINTF(2, 3);
void arena_release(arena *memory);

#endif
