/* Fixed and variant records. */
#include "fom/types.h"

#include <stdlib.h>
#include <string.h>

/* RPR says only in prose which field gives the length of these lengthless arrays. */
static const struct {
    const char *record, *array, *counter;
    fom_count_rule count_rule;
} counted_arrays[] = {
    {"SilentEntityStruct", "EntityAppearance", "NumberOfAppearanceRecords", FOM_COUNT_N},
    {"SphericalHarmonicAntennaStruct", "Coefficients", "Order", FOM_COUNT_N_PLUS_1_SQUARED},
};

static fom_field *new_fields(fom_type *type)
{
    fom_field *fields = ARENA_NEW(&type->entry->module->model->memory, fom_field, type->entry->part_count);
    type->fields = fields;
    type->field_count = type->entry->part_count;
    return fields;
}

static void find_counter(const fom_type *record, fom_field *field)
{
    for (size_t i = 0; i < G_N_ELEMENTS(counted_arrays); i++) {
        if (strcmp(record->name, counted_arrays[i].record) != 0 || strcmp(field->name, counted_arrays[i].array) != 0)
            continue;
        const fom_entry *row = entry_find(record->entry, "field", counted_arrays[i].counter);
        const fom_field *counter = row ? row->view : NULL;
        if (counter && is_integer(counter->type) && !field->type->element->is_open_ended) {
            field->count_rule = counted_arrays[i].count_rule;
            field->counted_by = (uint32_t)(counter - record->fields);
        }
    }
}

bool layout_record(layout *made)
{
    fom_type *type = &made->type;
    const char *encoding = entry_cell(type->entry, "encoding");
    if (encoding && strcmp(encoding, "HLAfixedRecord") != 0)
        return layout_refuse(made, FOM_WARNING, UNKNOWN_ENCODING, encoding);
    type->encoding = FOM_FIXED_RECORD;
    type->has_fixed_size = true;
    fom_field *field = new_fields(type);
    for (fom_entry *row = type->entry->rows; row; row = row->next, field++) {
        if (type->is_open_ended)
            return layout_refuse(made, FOM_WARNING, "has the field %s after one whose length nothing gives", row->text);
        const fom_type *part = layout_part(made, row, "dataType");
        if (!part || !layout_set_size(made, round_up(type->size, part->alignment) + part->size))
            return false;
        *field = (fom_field){.name = row->text, .type = part, .entry = row};
        if (part->encoding == FOM_LENGTHLESS_ARRAY)
            find_counter(type, field);
        row->view = field;
        type->alignment = MAX(type->alignment, part->alignment);
        type->has_fixed_size &= part->has_fixed_size;
        type->is_open_ended = part->is_open_ended && !field->count_rule;
        made->weight += ((const layout *)part)->weight;
    }
    return true;
}

/* The first value of the enumerator, or NULL. It trims `name`. */
static const fom_enumerator *find_enumerator(const fom_type *enumeration, char *name)
{
    while (enumeration && !entry_is(enumeration->entry, "enumeratedData"))
        enumeration = enumeration->representation;
    const fom_entry *row = enumeration ? entry_find(enumeration->entry, "enumerator", g_strstrip(name)) : NULL;
    return row ? row->view : NULL;
}

/* `choice` is an enumerator, HLAother, or a range of the enumerators' table such as "[A .. C]". */
static bool add_cases(layout *made, GArray *cases, const fom_field *alternative, char *choice)
{
    const fom_type *enumeration = made->type.discriminant;
    const fom_enumerator *first = find_enumerator(enumeration, choice), *last = first;
    char *dots = strstr(choice, "..");
    if (strcmp(choice, "HLAother") == 0) {
        made->type.other = alternative;
        return true;
    }
    if (!first && choice[0] == '[' && dots && g_str_has_suffix(dots, "]")) {
        g_autofree char *from = g_strndup(choice + 1, (size_t)(dots - choice) - 1),
                        *to = g_strndup(dots + 2, strlen(dots) - 3);
        first = find_enumerator(enumeration, from);
        last = find_enumerator(enumeration, to);
    }
    if (!first || !last || first > last)
        return layout_refuse(made, FOM_ERROR, "has an alternative for %.80s, which %s lacks", choice,
                             enumeration->name);
    const fom_enumerator *end = enumeration->enumerators + enumeration->enumerator_count;
    for (const fom_enumerator *each = first; each < end && (each <= last || each->name == last->name); each++)
        g_array_append_vals(cases, &(fom_case){each->value, alternative}, 1);
    return cases->len <= enumeration->enumerator_count || layout_refuse(made, FOM_ERROR, "lists an enumerator twice");
}

static int compare_cases(const void *left, const void *right)
{
    const fom_case *a = left, *b = right;
    return (a->discriminant > b->discriminant) - (a->discriminant < b->discriminant);
}

static bool keep_cases(layout *made, GArray *cases)
{
    fom_type *type = &made->type;
    g_array_sort(cases, compare_cases);
    fom_case *kept = ARENA_NEW(&type->entry->module->model->memory, fom_case, cases->len);
    type->cases = kept;
    for (guint i = 0; i < cases->len; i++) {
        const fom_case *each = &g_array_index(cases, fom_case, i);
        if (i == 0 || each[-1].discriminant != each->discriminant)
            kept[type->case_count++] = *each;
        else if (each[-1].alternative != each->alternative)
            return layout_refuse(made, FOM_ERROR, "has two alternatives for the value %" G_GINT64_FORMAT,
                                 each->discriminant);
    }
    return true;
}

static bool read_alternatives(layout *made)
{
    fom_type *type = &made->type;
    g_autoptr(GArray) cases = g_array_new(false, false, sizeof(fom_case));
    fom_field *field = new_fields(type);
    for (const fom_entry *row = type->entry->rows; row; row = row->next, field++) {
        *field = (fom_field){.name = entry_cell(row, "name") ? entry_cell(row, "name") : row->text, .entry = row};
        if (entry_cell(row, "dataType")) {
            field->type = layout_part(made, row, "dataType");
            if (!field->type)
                return false;
            type->alternative_alignment = MAX(type->alternative_alignment, field->type->alignment);
            type->is_open_ended |= field->type->is_open_ended && type->encoding == FOM_VARIANT_RECORD;
        }
        g_auto(GStrv) choices = g_strsplit(row->text, ",", -1);
        for (char **choice = choices; *choice; choice++)
            if (!add_cases(made, cases, field, *choice))
                return false;
    }
    return keep_cases(made, cases);
}

bool layout_variant(layout *made)
{
    fom_type *type = &made->type;
    const char *encoding = entry_cell(type->entry, "encoding");
    if (!encoding || strcmp(encoding, "HLAvariantRecord") == 0)
        type->encoding = FOM_VARIANT_RECORD;
    else if (strcmp(encoding, "HLAextendableVariantRecord") == 0 || strcmp(encoding, "RPRextendedVariantRecord") == 0)
        type->encoding = FOM_EXTENDABLE_RECORD;
    else
        return layout_refuse(made, FOM_WARNING, UNKNOWN_ENCODING, encoding);
    type->discriminant = layout_part(made, type->entry, "dataType");
    if (!type->discriminant)
        return false;
    if (!type->discriminant->enumerators)
        return layout_refuse(made, FOM_ERROR, "has the discriminant %s, which is not enumerated",
                             type->discriminant->name);
    type->alternative_alignment = encoding && strcmp(encoding, "HLAextendableVariantRecord") == 0 ? sizeof(int64_t) : 1;
    if (!read_alternatives(made))
        return false;
    type->size = type->discriminant->size;
    type->alignment = MAX(type->discriminant->alignment, type->alternative_alignment);
    if (type->encoding == FOM_EXTENDABLE_RECORD) {
        type->size = (uint32_t)(round_up(type->size, sizeof(int32_t)) + sizeof(int32_t));
        type->alignment = MAX(type->alignment, sizeof(int32_t));
    }
    return true;
}

const fom_field *fom_alternative(const fom_type *variant, int64_t discriminant)
{
    const fom_case *found =
        bsearch(&(fom_case){discriminant}, variant->cases, variant->case_count, sizeof *found, compare_cases);
    const fom_field *alternative = found ? found->alternative : variant->other;
    return alternative && alternative->type ? alternative : NULL;
}
