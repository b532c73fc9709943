/* A growing array whose push is inlined, for paths too hot for GArray. All zero is empty. */
#ifndef ENGINE_VECTOR_H
#define ENGINE_VECTOR_H

#include <glib.h>
#include <stdint.h>
#include <string.h>

#define VECTOR(type)              \
    struct {                      \
        __typeof__(type) *items;  \
        uint32_t count, capacity; \
    }

#define vector_grow(vector)                               \
    ((vector)->capacity = MAX(2 * (vector)->capacity, 2), \
     (vector)->items = g_realloc_n((vector)->items, (vector)->capacity, sizeof *(vector)->items))

/* For a vector whose items before `*first` are spent: drops them once they are many. */
#define vector_drop_if_half(vector, first)                                                                   \
    do {                                                                                                     \
        if (*(first) > (vector)->count / 2) {                                                                \
            (vector)->count -= *(first);                                                                     \
            memmove((vector)->items, (vector)->items + *(first), (vector)->count * sizeof *(vector)->items); \
            *(first) = 0;                                                                                    \
        }                                                                                                    \
    } while (0)

/* Adds an item, and returns its address. */
#define vector_push(vector) \
    (G_UNLIKELY((vector)->count == (vector)->capacity) ? vector_grow(vector) : 0, &(vector)->items[(vector)->count++])

#endif
