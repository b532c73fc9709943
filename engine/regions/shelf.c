#include "engine/regions/shelf.h"

void shelf_init(struct shelf *shelf, uint32_t dimensions, size_t record_size)
{
    *shelf = (struct shelf){.record_size = record_size};
    ddm_init(&shelf->index, dimensions);
}

void shelf_clear(struct shelf *shelf)
{
    ddm_clear(&shelf->index);
    g_free(shelf->records);
    g_free(shelf->unused.items);
    shelf_init(shelf, shelf->index.dimensions, shelf->record_size);
}

uint32_t shelf_put(struct shelf *shelf, const struct ddm_range *box)
{
    uint32_t number = shelf->unused.count ? shelf->unused.items[--shelf->unused.count] : shelf->used++;
    if (number == shelf->capacity) {
        shelf->capacity = MAX(2 * shelf->capacity, 2);
        shelf->records = g_realloc_n(shelf->records, shelf->capacity, shelf->record_size);
    }
    *(struct shelved *)shelf_at(shelf, number) = (struct shelved){ddm_insert(&shelf->index, box, number), true};
    return number;
}

void shelf_remove(struct shelf *shelf, uint32_t number)
{
    struct shelved *record = shelf_at(shelf, number);
    ddm_remove(&shelf->index, record->handle);
    record->is_there = false;
    *vector_push(&shelf->unused) = number;
}

void shelf_get_box(const struct shelf *shelf, uint32_t number, struct ddm_range *box)
{
    ddm_get(&shelf->index, ((const struct shelved *)shelf_at(shelf, number))->handle, box);
}

static void put_copy(struct shelf *shelf, uint32_t original, const struct ddm_range *box)
{
    uint32_t number = shelf_put(shelf, box);
    memcpy((struct shelved *)shelf_at(shelf, number) + 1, (const struct shelved *)shelf_at(shelf, original) + 1,
           shelf->record_size - sizeof(struct shelved));
}

void shelf_cut(struct shelf *shelf, uint32_t number, const struct ddm_range *cut, struct ddm_range *inside)
{
    shelf_get_box(shelf, number, inside);
    for (uint32_t i = 0; i < shelf->index.dimensions; i++) {
        struct ddm_range range = inside[i];
        const struct ddm_range sides[] = {{range.lower, cut[i].lower}, {cut[i].upper, range.upper}};
        for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
            inside[i] = sides[side];
            if (inside[i].lower < inside[i].upper)
                put_copy(shelf, number, inside);
        }
        inside[i] = (struct ddm_range){MAX(range.lower, cut[i].lower), MIN(range.upper, cut[i].upper)};
    }
    shelf_remove(shelf, number);
}
