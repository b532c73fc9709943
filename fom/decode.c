#include "fom/types.h"

typedef struct decoder {
    fom_value value; /* first, so that a pointer to it is a pointer to the decoder */
    arena memory;
    const fom_type *type;
    const fom_type *refused; /* the innermost datatype that the bytes do not fit */
} decoder;

static void get_value(decoder *job, fom_reader *in, const fom_type *type, fom_value *value);

static fom_value *new_items(decoder *job, fom_value *value, size_t count)
{
    fom_value *items = count ? ARENA_NEW(&job->memory, fom_value, count) : NULL;
    value->items = items;
    value->count = count;
    return items;
}

static void get_elements(decoder *job, fom_reader *in, const fom_type *type, fom_value *value, uint64_t claimed)
{
    size_t count = fom_wire_check_count(in, claimed, type->min_count, type->max_count, type->element->size);
    fom_value *items = new_items(job, value, count);
    for (size_t i = 0; i < count; i++)
        get_value(job, in, type->element, &items[i]);
}

static void get_elements_to_the_end(decoder *job, fom_reader *in, const fom_type *type, fom_value *value)
{
    size_t most = fom_wire_count_left(in, type->max_count, type->element->size);
    fom_value *items = new_items(job, value, most);
    for (value->count = 0; value->count < most && in->at < in->end; value->count++)
        get_value(job, in, type->element, &items[value->count]);
    fom_wire_expect(in, value->count >= type->min_count);
}

static void get_array(decoder *job, fom_reader *in, const fom_type *type, fom_value *value)
{
    const fom_type *element = type->element;
    if (type->encoding == FOM_FIXED_ARRAY) {
        get_elements(job, in, type, value, type->min_count);
    } else if (type->encoding == FOM_VARIABLE_ARRAY) {
        get_elements(job, in, type, value, fom_wire_get_unsigned(in, 4, false));
        if (value->count == 0)
            fom_wire_skip_in_dialect(in, FOM_WIRE_PADS_NO_ELEMENT, element->alignment);
    } else if (type->encoding == FOM_TERMINATED_ARRAY) {
        get_elements(job, in, type, value, fom_wire_count_to_zero(in, element->size, element->alignment));
        get_value(job, in, element, &(fom_value){0});
    } else {
        get_elements_to_the_end(job, in, type, value);
    }
}

static void get_record(decoder *job, fom_reader *in, const fom_type *type, fom_value *value)
{
    fom_value *items = new_items(job, value, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const fom_field *field = &type->fields[i];
        if (field->count_rule) {
            fom_wire_skip(in, field->type->alignment);
            get_elements(job, in, field->type, &items[i], counted_length(field, items));
        } else {
            get_value(job, in, field->type, &items[i]);
        }
    }
}

static void get_variant(decoder *job, fom_reader *in, const fom_type *type, fom_value *value)
{
    get_value(job, in, type->discriminant, value);
    const fom_field *alternative = fom_alternative(type, value->integer);
    bool extendable = type->encoding == FOM_EXTENDABLE_RECORD;
    size_t end = extendable ? fom_wire_enter(in, type->alternative_alignment) : 0;
    if (alternative || (in->dialect & FOM_WIRE_PADS_NO_ALTERNATIVE))
        fom_wire_skip(in, type->alternative_alignment);
    if (alternative)
        get_value(job, in, alternative->type, new_items(job, value, 1));
    if (extendable)
        fom_wire_leave(in, end);
}

static void get_value(decoder *job, fom_reader *in, const fom_type *type, fom_value *value)
{
    if (in->failed)
        return;
    fom_wire_skip(in, boundary_of(type));
    if (type->encoding == FOM_SIGNED)
        value->integer = fom_wire_get_signed(in, type->size, type->little_endian);
    else if (type->encoding == FOM_UNSIGNED)
        value->integer = (int64_t)fom_wire_get_unsigned(in, type->size, type->little_endian);
    else if (type->encoding == FOM_FLOAT)
        value->real = fom_wire_get_float(in, type->size, type->little_endian);
    else if (type->encoding == FOM_FIXED_RECORD)
        get_record(job, in, type, value);
    else if (type->discriminant)
        get_variant(job, in, type, value);
    else if (type->element)
        get_array(job, in, type, value);
    if (in->failed && !job->refused && in->dialect == 0)
        job->refused = type;
}

static void get_whole(fom_reader *in, void *context)
{
    decoder *job = context;
    arena_release(&job->memory);
    job->value = (fom_value){0};
    get_value(job, in, job->type, &job->value);
}

fom_value *fom_decode(const fom_type *type, const void *bytes, size_t size, char **error)
{
    if (type->encoding == FOM_NO_ENCODING) {
        *error = g_strdup_printf("cannot decode %s: %s", type->name, type->problem);
        return NULL;
    }
    decoder *job = g_new0(decoder, 1);
    job->type = type;
    fom_reader in = {.bytes = bytes, .end = size};
    if (fom_wire_decode(&in, get_whole, job))
        return &job->value;
    if (job->refused)
        *error = g_strdup_printf("cannot decode %s: at byte %zu of %zu, %s is cut short or has a wrong length",
                                 type->name, in.at, size, job->refused->name);
    else
        *error = g_strdup_printf("cannot decode %s: the value ends at byte %zu of %zu", type->name, in.at, size);
    fom_free_value(&job->value);
    return NULL;
}

void fom_free_value(fom_value *value)
{
    if (value)
        arena_release(&((decoder *)value)->memory);
    g_free(value);
}
