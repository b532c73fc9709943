/* A growing array whose push is inlined, for paths too hot for GArray. All zero is empty. */
#ifndef ENGINE_VECTOR_H
#define ENGINE_VECTOR_H

#include <glib.h>
#include <stdint.h>

#define VECTOR(type)              \
    struct {                      \
        __typeof__(type) *items;  \
        uint32_t count, capacity; \
    }

#define vector_grow(vector)                               \
    ((vector)->capacity = MAX(2 * (vector)->capacity, 2), \
     (vector)->items = g_realloc_n((vector)->items, (vector)->capacity, sizeof *(vector)->items))

/* Adds an item, and returns its address. */
#define vector_push(vector) \
    (G_UNLIKELY((vector)->count == (vector)->capacity) ? vector_grow(vector) : 0, &(vector)->items[(vector)->count++])

#endif
