#include "fom/types.h"

typedef struct encoder {
    fom_writer out;
    const fom_type *refused; /* the innermost datatype that does not allow its value */
} encoder;

static void put_value(encoder *job, const fom_type *type, const fom_value *value);

static void put_record(encoder *job, const fom_type *type, const fom_value *value)
{
    if (!fom_wire_require(&job->out, value->count == type->field_count))
        return;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const fom_field *field = &type->fields[i];
        if (field->count_rule &&
            !fom_wire_require(&job->out, value->items[i].count == counted_length(field, value->items)))
            return;
        put_value(job, field->type, &value->items[i]);
    }
}

static void put_variant(encoder *job, const fom_type *type, const fom_value *value)
{
    const fom_field *alternative = fom_alternative(type, value->integer);
    if (!fom_wire_require(&job->out, value->count == (alternative != NULL)))
        return;
    put_value(job, type->discriminant, value);
    bool extendable = type->encoding == FOM_EXTENDABLE_RECORD;
    size_t length = extendable ? fom_wire_open_length(&job->out) : 0;
    if (alternative || extendable)
        fom_wire_pad(&job->out, type->alternative_alignment);
    if (alternative)
        put_value(job, alternative->type, value->items);
    if (extendable)
        fom_wire_close_length(&job->out, length, type->alternative_alignment);
}

static void put_array(encoder *job, const fom_type *type, const fom_value *value)
{
    if (!fom_wire_require_count(&job->out, value->count, type->min_count, type->max_count))
        return;
    bool terminated = type->encoding == FOM_TERMINATED_ARRAY;
    if (type->encoding == FOM_VARIABLE_ARRAY)
        fom_wire_put_unsigned(&job->out, value->count, 4, false);
    for (size_t i = 0; i < value->count; i++)
        if (fom_wire_require(&job->out, !terminated || value->items[i].integer != 0))
            put_value(job, type->element, &value->items[i]);
    if (terminated) {
        fom_wire_pad(&job->out, type->element->alignment);
        fom_wire_put_bits(&job->out, 0, type->element->size, false);
    }
}

static void put_value(encoder *job, const fom_type *type, const fom_value *value)
{
    if (job->out.failed)
        return;
    fom_wire_pad(&job->out, boundary_of(type));
    if (type->encoding == FOM_SIGNED)
        fom_wire_put_signed(&job->out, value->integer, type->size, type->little_endian);
    else if (type->encoding == FOM_UNSIGNED)
        fom_wire_put_unsigned(&job->out, (uint64_t)value->integer, type->size, type->little_endian);
    else if (type->encoding == FOM_FLOAT)
        fom_wire_put_float(&job->out, value->real, type->size, type->little_endian);
    else if (type->encoding == FOM_FIXED_RECORD)
        put_record(job, type, value);
    else if (type->discriminant)
        put_variant(job, type, value);
    else if (type->element)
        put_array(job, type, value);
    if (job->out.failed && !job->refused)
        job->refused = type;
}

void *fom_encode(const fom_type *type, const fom_value *value, size_t *size, char **error)
{
    if (type->encoding == FOM_NO_ENCODING) {
        *error = g_strdup_printf("cannot encode %s: %s", type->name, type->problem);
        return NULL;
    }
    encoder job = {0};
    put_value(&job, type, value);
    if (job.refused) {
        *error = g_strdup_printf("cannot encode %s: %s does not allow the value at byte %zu", type->name,
                                 job.refused->name, job.out.at);
        return NULL;
    }
    *size = job.out.at;
    job.out = (fom_writer){.bytes = g_malloc(MAX(*size, 1)), .room = *size};
    put_value(&job, type, value);
    return job.out.bytes;
}
