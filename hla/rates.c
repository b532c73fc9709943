#include "hla/rates.h"

#include "hla/objects.h"

#include <fedwarp/fom_tables.h>

static const char default_name[] = "HLAdefault";

static double rate_value(rate of)
{
    return of == RATE_UNLIMITED ? 0 : fw_integer((int64_t)of).real;
}

static rate rate_in(const fom_entry *row)
{
    const char *text = fom_text(fom_column(row, "rate"));
    double value = text ? g_ascii_strtod(text, NULL) : 0;
    return value > 0 ? (rate)fw_real(value).integer : RATE_UNLIMITED;
}

static const fom_entry *table_of(const fw_lp *lp)
{
    return fom_table(federation_of(lp)->fom, "updateRates");
}

hla_status rates_find(fw_lp *lp, const char *name, rate *found)
{
    const fom_entry *row = name ? fom_find_row(table_of(lp), "updateRate", name) : NULL;
    *found = rate_in(row);
    if (!row && name && *name && strcmp(name, default_name) != 0)
        return REFUSE(lp, HLA_INVALID_UPDATE_RATE_DESIGNATOR, "the FOM has no update rate '%s'", name);
    return HLA_OK;
}

const char *rates_name(const fw_lp *lp, rate of)
{
    const fom_entry *row = of == RATE_UNLIMITED ? NULL : fom_first_row(table_of(lp));
    while (row && rate_in(row) != of)
        row = fom_next(row);
    return fom_text(row);
}

rate rates_of(const fw_lp *lp, const fom_class *class, uint32_t attribute_index)
{
    rate found =
        federate_of(lp)->habits & HABIT_RATES ? books_read(lp, ROW_RATE, class->handle, attribute_index, 0) : 0;
    return found ? found : RATE_UNLIMITED;
}

void rates_set(fw_lp *lp, const fom_class *class, uint32_t word, uint64_t bits, rate wanted)
{
    if (wanted != RATE_UNLIMITED)
        federate_of(lp)->habits |= HABIT_RATES;
    for (; bits && federate_of(lp)->habits & HABIT_RATES; bits &= bits - 1) {
        uint32_t index = first_attribute(class, word, bits)->index;
        if (wanted == RATE_UNLIMITED)
            books_remove(lp, ROW_RATE, class->handle, index);
        else
            books_edit(lp, ROW_RATE, class->handle, index)->words[0] = wanted;
    }
}

/* Steps such as 0.1 do not add up exactly, and must not make every other update too early. */
static bool is_too_soon(const fw_lp *lp, fw_time last, fw_time now, rate limit)
{
    static const double tolerance = 1e-9;
    double elapsed = lp->time_type == FW_INT64 ? (double)now.integer - (double)last.integer : now.real - last.real;
    return elapsed * rate_value(limit) < 1 - tolerance;
}

__attribute__((noinline)) size_t rates_thin_out(fw_lp *lp, hla_instance instance, const fom_class *class,
                                                hla_value *values, const hla_message *view)
{
    const fom_model *fom = federation_of(lp)->fom;
    if (fom_transportation_at(fom, view->transportation)->reliable)
        return view->count;
    fw_time now = view->has_time ? view->time : lp->now;
    size_t count = 0;
    for (size_t i = 0; i < view->count; i++) {
        uint32_t index = fom_member_at(fom, FOM_OBJECT, values[i].handle)->index;
        rate limit = rates_of(lp, class, index);
        const struct row *last = books_find(lp, ROW_REFLECTED, instance, index);
        if (limit != RATE_UNLIMITED && last && is_too_soon(lp, fw_integer((int64_t)last->words[0]), now, limit))
            continue;
        if (limit != RATE_UNLIMITED || last)
            books_edit(lp, ROW_REFLECTED, instance, index)->words[0] = (uint64_t)now.integer;
        values[count++] = values[i];
    }
    return count;
}

void rates_forget(fw_lp *lp, hla_instance instance, const fom_class *class)
{
    for (uint32_t index = 0; federate_of(lp)->habits & HABIT_RATES && index < class->member_count; index++)
        books_remove(lp, ROW_REFLECTED, instance, index);
}

hla_status hla_get_update_rate_value(fw_lp *lp, const char *update_rate, double *value)
{
    WATCH(hla_get_update_rate_value, update_rate, value);
    rate found;
    TRY(check_member(lp));
    TRY(rates_find(lp, update_rate, &found));
    *value = rate_value(found);
    return HLA_OK;
}

hla_status hla_get_update_rate_value_for_attribute(fw_lp *lp, hla_instance instance, hla_attribute attribute,
                                                   double *value)
{
    WATCH(hla_get_update_rate_value_for_attribute, instance, attribute, value);
    const fom_class *class;
    const fom_member *member;
    TRY(support_find_instance(lp, instance, &class));
    TRY(find_member(lp, FOM_OBJECT, class, attribute, &member));
    *value = rate_value(rates_of(lp, class, member->index));
    return HLA_OK;
}
