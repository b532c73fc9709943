#include "fom/syntax.h"
#include "fom/types.h"

#include <string.h>

static const struct {
    const char *name;
    fom_encoding encoding;
    uint32_t pad_to;
} encodings[] = {
    {"HLAfixedArray", FOM_FIXED_ARRAY},           {"HLAvariableArray", FOM_VARIABLE_ARRAY},
    {"RPRlengthlessArray", FOM_LENGTHLESS_ARRAY}, {"RPRnullTerminatedArray", FOM_TERMINATED_ARRAY},
    {"RPRpaddingTo32Array", FOM_PADDING, 4},      {"RPRpaddingTo64Array", FOM_PADDING, 8},
};

/* An array of several fixed dimensions has the bytes of one with all their elements. */
static bool read_counts(layout *made)
{
    const fom_entry *cell = entry_column(made->type.entry, "cardinality");
    if (cell && !syntax_is_valid(cell))
        return layout_abandon(made, cell);
    const char *cardinality = entry_text(cell) ? cell->text : "Dynamic", *text = cardinality;
    bool has_several = strchr(text, ',');
    uint64_t least = 1, most = 1, lower, upper;
    while (syntax_take_extent(&text, &lower, &upper)) {
        if (lower > upper)
            return layout_refuse(made, FOM_ERROR, "has the cardinality %.80s, which is an empty range", cardinality);
        if (has_several && lower != upper)
            return layout_refuse(made, FOM_WARNING, "has several dimensions that are not all fixed");
        if (lower > INT32_MAX || (least *= lower) > INT32_MAX)
            return layout_set_size(made, UINT64_MAX);
        most = has_several ? least : MIN(upper, INT32_MAX);
        text += *text == ',';
    }
    made->type.min_count = (uint32_t)least;
    made->type.max_count = (uint32_t)most;
    return true;
}

static bool read_encoding(layout *made)
{
    fom_type *type = &made->type;
    const char *name = entry_cell(type->entry, "encoding");
    if (!name)
        name = type->min_count == type->max_count ? "HLAfixedArray" : "HLAvariableArray";
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        if (strcmp(name, encodings[i].name) == 0) {
            type->encoding = encodings[i].encoding;
            type->pad_to = encodings[i].pad_to;
            return true;
        }
    }
    return layout_refuse(made, FOM_WARNING, UNKNOWN_ENCODING, name);
}

bool layout_array(layout *made)
{
    fom_type *type = &made->type;
    if (!read_counts(made) || !read_encoding(made))
        return false;
    if (type->encoding == FOM_PADDING)
        return true;
    const fom_type *element = type->element = layout_part(made, type->entry, "dataType");
    if (!element)
        return false;
    if (type->encoding == FOM_FIXED_ARRAY && type->min_count != type->max_count)
        return layout_refuse(made, FOM_ERROR, "is an HLAfixedArray, but its cardinality is not fixed");
    if (type->encoding == FOM_TERMINATED_ARRAY && !is_integer(element))
        return layout_refuse(made, FOM_WARNING, "is terminated by a zero, but its elements are not integers");
    if (element->size == 0)
        return layout_refuse(made, FOM_WARNING, "has elements that may take no bytes");
    if (element->is_open_ended && type->min_count > 1)
        return layout_refuse(made, FOM_WARNING, "has elements whose length nothing gives");
    if (type->encoding == FOM_LENGTHLESS_ARRAY && type->min_count == type->max_count)
        type->encoding = FOM_FIXED_ARRAY;
    /* An element that takes all the bytes that are left can have none after it. */
    if (element->is_open_ended)
        type->max_count = MIN(type->max_count, 1);

    type->is_open_ended = element->is_open_ended || type->encoding == FOM_LENGTHLESS_ARRAY;
    type->has_fixed_size = type->encoding == FOM_FIXED_ARRAY && element->has_fixed_size;
    uint64_t prefix = type->encoding == FOM_VARIABLE_ARRAY ? sizeof(int32_t) : 0;
    uint64_t count = type->min_count + (uint64_t)(type->encoding == FOM_TERMINATED_ARRAY);
    type->alignment = MAX(element->alignment, (uint32_t)prefix);
    if (!layout_set_size(
            made, prefix + (count ? (count - 1) * round_up(element->size, element->alignment) + element->size : 0)))
        return false;
    made->weight += type->min_count * ((const layout *)element)->weight;
    return true;
}
