#include "fom/model.h"

#include <fedwarp/fom_federation.h>
#include <string.h>
#include <xxhash.h>

static void add(uint64_t *hash, const char *name, const uint64_t numbers[4], fom_handles dimensions)
{
    *hash = XXH3_64bits_withSeed(name, strlen(name), *hash);
    *hash = XXH3_64bits_withSeed(numbers, 4 * sizeof *numbers, *hash);
    *hash = XXH3_64bits_withSeed(dimensions.items, dimensions.count * sizeof *dimensions.items, *hash);
}

uint64_t fom_fingerprint(const fom_model *model)
{
    uint64_t hash = 0;
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        const fom_class *class;
        for (fom_handle handle = 1; (class = fom_class_at(model, kind, handle)); handle++)
            add(&hash, class->path, (uint64_t[4]){class->order, class->transportation, class->directed.count},
                class->dimensions);
        const fom_member *member;
        for (fom_handle handle = 1; (member = fom_member_at(model, kind, handle)); handle++)
            add(&hash, member->name,
                (uint64_t[4]){member->order, member->transportation, member->owner->handle, member->index},
                member->dimensions);
    }
    const fom_dimension *dimension;
    for (fom_handle handle = 1; (dimension = fom_dimension_at(model, handle)); handle++)
        add(&hash, dimension->name,
            (uint64_t[4]){dimension->upper_bound, dimension->default_lower, dimension->default_upper},
            (fom_handles){0});
    return hash;
}
