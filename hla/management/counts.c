#include "hla/management/counts.h"

#include "hla/delivery_types.h"
#include "hla/objects.h"

/* ROW_TALLY is by class and transportation, which are 0 for the total. ROW_TALLIED has a flag for each of the two
 * tallies of distinct instances. */
static uint64_t tally_id(fom_handle class, hla_transportation transportation)
{
    return (uint64_t)transportation << 32 | class;
}

void counts_add(fw_lp *lp, enum tally tally)
{
    books_edit(lp, ROW_TALLY, 0, tally)->words[0]++;
}

void counts_add_message(fw_lp *lp, enum tally tally, fom_handle class, hla_transportation transportation)
{
    books_edit(lp, ROW_TALLY, tally_id(class, transportation), tally)->words[0]++;
    if (tally != UPDATES)
        counts_add(lp, tally);
}

static void note_values(fw_lp *lp, hla_instance instance, hla_transportation transportation, bool is_reflection)
{
    fom_handle class = registered_class(lp, instance)->handle;
    counts_add_message(lp, is_reflection ? REFLECTIONS : UPDATES, class, transportation);
    if (books_read(lp, ROW_TALLIED, instance, 0, is_reflection))
        return;
    books_edit(lp, ROW_TALLIED, instance, 0)->words[is_reflection] = true;
    counts_add_message(lp, is_reflection ? INSTANCES_REFLECTED : INSTANCES_UPDATED, class, 0);
}

static hla_transportation transportation_of(const fw_lp *lp, hla_instance instance, const hla_value *value)
{
    return transportation_of_attribute(lp, instance, fom_member_at(federation_of(lp)->fom, FOM_OBJECT, value->handle));
}

void counts_note_update(fw_lp *lp, hla_instance instance, const hla_value *values, size_t count)
{
    counts_add(lp, UPDATES);
    for (hla_transportation next = 0, least; next != UINT32_MAX; next = least) {
        least = UINT32_MAX;
        for (size_t i = 0; i < count; i++)
            if (transportation_of(lp, instance, &values[i]) > next)
                least = MIN(least, transportation_of(lp, instance, &values[i]));
        if (least != UINT32_MAX)
            note_values(lp, instance, least, false);
    }
}

void counts_note_reflection(fw_lp *lp, hla_instance instance, hla_transportation transportation)
{
    note_values(lp, instance, transportation, true);
}

void counts_note_end(fw_lp *lp, hla_instance instance, enum tally tally)
{
    books_remove(lp, ROW_TALLIED, instance, 0);
    counts_add(lp, tally);
}

/* `by_class` may be NULL. */
static uint64_t count_deletable(const fw_lp *lp, uint64_t *by_class)
{
    uint64_t total = 0;
    for (const struct row *row = NULL; (row = books_next(lp, ROW_INSTANCE, row));) {
        bool counts = objects_may_delete(lp, row->key.id);
        total += counts;
        if (by_class)
            by_class[registered_class(lp, row->key.id)->handle] += counts;
    }
    return total;
}

uint64_t counts_total(const fw_lp *lp, enum tally tally)
{
    return tally == DELETABLE ? count_deletable(lp, NULL) : books_read(lp, ROW_TALLY, 0, tally, 0);
}

void counts_by_class(const fw_lp *lp, enum tally tally, hla_transportation transportation, uint64_t *by_class)
{
    if (tally == DELETABLE)
        count_deletable(lp, by_class);
    for (const struct row *row = NULL; (row = books_next(lp, ROW_TALLY, row));)
        if (row->key.kind == row_key(ROW_TALLY, 0, tally).kind && row->key.id && row->key.id >> 32 == transportation)
            by_class[(fom_handle)row->key.id] += row->words[0];
}
