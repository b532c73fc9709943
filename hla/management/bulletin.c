#include "hla/management/watch.h"
#include "hla/saving/saving.h"

struct bulletin *bulletin_begin(fw_lp *lp, const fom_class *class)
{
    struct bulletin *bulletin = &management_of(lp)->bulletin;
    *bulletin =
        (struct bulletin){class, g_byte_array_set_size(bulletin->bytes, 0), g_array_set_size(bulletin->values, 0)};
    return bulletin;
}

static struct bulletin *begin_below(fw_lp *lp, const char *parent_path, const char *name)
{
    const fom_class *parent = management_class(lp, FOM_INTERACTION, parent_path);
    const fom_class *class = parent ? parent->first_child : NULL;
    while (class && strcmp(class->name, name) != 0)
        class = class->next_sibling;
    return bulletin_begin(lp, class);
}

struct bulletin *bulletin_begin_report(fw_lp *lp, const char *name)
{
    return bulletin_begin_report_about(lp, name, federate_handle(lp->id));
}

struct bulletin *bulletin_begin_report_about(fw_lp *lp, const char *name, hla_federate federate)
{
    struct bulletin *bulletin = begin_below(lp, FEDERATE_PATH ".HLAreport", name);
    put_handle(value_of(bulletin, "HLAfederate"), federate);
    bulletin->about = federate;
    return bulletin;
}

struct bulletin *bulletin_begin_federation_report(fw_lp *lp, const char *name)
{
    return begin_below(lp, FEDERATION_PATH ".HLAreport", name);
}

/* ---- Values ---- */

static void append(struct bulletin *bulletin, uint64_t number, unsigned size)
{
    uint64_t big_endian = GUINT64_TO_BE(number);
    if (!bulletin->member)
        return;
    g_byte_array_append(bulletin->bytes, (const guint8 *)(&big_endian + 1) - size, size);
    g_array_index(bulletin->values, hla_value, bulletin->values->len - 1).size += size;
}

struct bulletin *value_of(struct bulletin *bulletin, const char *member)
{
    bulletin->member = bulletin->class ? fom_find_member(bulletin->class, member) : NULL;
    if (bulletin->member)
        g_array_append_vals(bulletin->values, &(hla_value){bulletin->member->handle}, 1);
    return bulletin;
}

/* Every part of the MIM's records and arrays starts with one of these, so this is the only padding. */
void put_integer(struct bulletin *bulletin, int64_t number)
{
    if (bulletin->member)
        append(bulletin, 0, -g_array_index(bulletin->values, hla_value, bulletin->values->len - 1).size % 4);
    append(bulletin, (uint64_t)MIN(number, INT32_MAX), 4);
}

void put_short(struct bulletin *bulletin, uint16_t number)
{
    append(bulletin, number, 2);
}

static void put_opaque(struct bulletin *bulletin, uint64_t number, unsigned size)
{
    put_integer(bulletin, size);
    append(bulletin, number, size);
}

void put_handle(struct bulletin *bulletin, uint32_t handle)
{
    put_opaque(bulletin, handle, sizeof handle);
}

void put_instance(struct bulletin *bulletin, hla_instance instance)
{
    put_opaque(bulletin, instance, sizeof instance);
}

void put_time(struct bulletin *bulletin, const fw_time *time)
{
    put_opaque(bulletin, time ? (uint64_t)time->integer : 0, time ? sizeof *time : 0);
}

void put_text(struct bulletin *bulletin, const char *text)
{
    long count = 0;
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree gunichar2 *units = g_utf8_to_utf16(valid, -1, NULL, &count, NULL);
    put_integer(bulletin, count);
    for (long i = 0; i < count; i++)
        put_short(bulletin, units[i]);
}

void put_transportation(struct bulletin *bulletin, const fom_transportation *transportation)
{
    if (bulletin->member && is_transportation_name(bulletin->member))
        put_text(bulletin, transportation->name);
    else
        put_handle(bulletin, transportation->handle);
}

void put_list(struct bulletin *bulletin)
{
    put_integer(bulletin, 0);
    bulletin->list = bulletin->bytes->len - sizeof(uint32_t);
    bulletin->items = 0;
}

struct bulletin *next_item(struct bulletin *bulletin)
{
    uint32_t count = GUINT32_TO_BE(bulletin->items + 1);
    bulletin->items++;
    if (bulletin->member)
        memcpy(bulletin->bytes->data + bulletin->list, &count, sizeof count);
    return bulletin;
}

/* ---- Sending ---- */

void box_about(const fw_lp *lp, const fom_class *class, hla_federate federate, hla_service_group group,
               struct ddm_range *box)
{
    const struct space *space = space_of(lp, class);
    for (uint32_t i = 0; i < space->count; i++) {
        const fom_dimension *dimension = fom_dimension_at(federation_of(lp)->fom, space->dimensions[i]);
        box[i] = strcmp(dimension->name, "HLAfederate") == 0       ? (struct ddm_range){federate - 1, federate}
                 : strcmp(dimension->name, "HLAserviceGroup") == 0 ? (struct ddm_range){group, group + 1}
                                                                   : (struct ddm_range){0, dimension->upper_bound};
    }
}

/* A save or a restore has no other callbacks, except to say that a federate is in it. */
void bulletin_send(fw_lp *lp, struct bulletin *bulletin, hla_instance instance)
{
    const fom_class *class = bulletin->class;
    if (!bulletin->values->len || layer_is_finishing(lp) || (progress_of(lp)->has_begun && !instance))
        return;
    hla_value *values = (hla_value *)bulletin->values->data;
    const guint8 *at = bulletin->bytes->data;
    for (guint i = 0; i < bulletin->values->len; at += values[i++].size)
        values[i].data = at;
    struct sending sending = {EVENT_FROM_RTI, route_for(instance ? ROUTE_OBJECTS : ROUTE_INTERACTIONS, class->handle),
                              instance, values, bulletin->values->len};
    struct parts parts = parts_start(lp, class);
    if (bulletin->about && parts.dimensions) {
        struct ddm_range box[HLA_MAX_DIMENSIONS];
        box_about(lp, class, bulletin->about, bulletin->group, box);
        parts_begin(&parts, (struct part){bulletin->values->len, FOM_RELIABLE, class->handle});
        parts_add_box(&parts, box);
        sending.parts = &parts;
    }
    message_measure(&sending);
    message_send(lp, &sending, HLA_RECEIVE, NULL);
}
