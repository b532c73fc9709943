/* The messages that an actor gets, and their retraction handles. */
#include "tests/hla/actor_lines.h"

#include <stdlib.h>

struct tagged_handle {
    hla_retraction handle;
    unsigned tag;
};

void actor_keep_handle(fw_lp *lp, unsigned tag, hla_retraction handle)
{
    struct actor *self = lp->state;
    if (!handle.federate || !tag)
        return;
    self->handles = fw_realloc(lp, self->handles, (self->handle_count + 1) * sizeof *self->handles);
    self->handles[self->handle_count++] = (struct tagged_handle){handle, tag};
}

hla_retraction actor_handle(const fw_lp *lp, unsigned tag)
{
    const struct actor *self = lp->state;
    for (size_t i = self->handle_count; i-- > 0;)
        if (self->handles[i].tag == tag)
            return self->handles[i].handle;
    return (hla_retraction){0};
}

/* The lengths vary, to try every amount of padding. */
size_t actor_write_value(char *bytes, const fom_member *member, hla_federate producer, unsigned tag)
{
    if (!member && !tag)
        return 0;
    return (size_t)g_snprintf(bytes, LINE_BYTES, "%u%c%s%*s", tag, world_letter(producer), member ? member->name : "",
                              (int)(tag % 13), "");
}

static bool is_intact(hla_bytes bytes, const fom_member *member, hla_federate producer, unsigned tag)
{
    char sent[LINE_BYTES];
    return bytes.size == actor_write_value(sent, member, producer, tag) &&
           (!bytes.size || memcmp(bytes.data, sent, bytes.size) == 0);
}

static int compare_texts(const void *one, const void *other)
{
    return strcmp(one, other);
}

/* In the order of their texts. */
static void add_regions(fw_lp *lp, char *text, const hla_message *message)
{
    char regions[ACTOR_REGIONS][LINE_BYTES];
    EXPECT(lp, message->region_count <= ACTOR_REGIONS);
    for (size_t i = 0; i < message->region_count; i++) {
        *regions[i] = '\0';
        HLA_CHECK(lp, actor_write_region(lp, message->regions[i], regions[i]));
        ((struct actor *)lp->state)->regions[0] = message->regions[i];
    }
    qsort(regions, message->region_count, LINE_BYTES, compare_texts);
    for (size_t i = 0; i < message->region_count; i++)
        line_append(text, "%s%s%s", i ? "|" : " [", regions[i], i + 1 < message->region_count ? "" : "]");
}

/* `text` has the start of the line. */
static void take_message(fw_lp *lp, char *text, fom_kind kind, const hla_message *message)
{
    unsigned tag = message->tag.size ? (unsigned)strtoul(message->tag.data, NULL, 10) : 0;
    EXPECT(lp, is_intact(message->tag, NULL, message->producer, tag));
    bool is_usual = kind == FOM_OBJECT || message->transportation == FOM_RELIABLE;
    for (const hla_value *value = message->values; value && value < message->values + message->count; value++) {
        const fom_member *member = fom_member_at(world_fom(), kind, value->handle);
        EXPECT(lp, is_intact((hla_bytes){value->data, value->size}, member, message->producer, tag));
        EXPECT(lp, (uintptr_t)value->data % 8 == 0 && hla_find_value(message, value->handle) == value);
        is_usual &= kind == FOM_INTERACTION || message->transportation == member->transportation;
        line_append(text, " %s", member->name);
    }
    if (tag)
        line_append(text, " #%u", tag);
    if (message->has_time)
        line_append(text, " @%s", fw_time_to_text(lp->time_type, message->time).text);
    bool stamped = message->sent_order == HLA_TIMESTAMP;
    EXPECT(lp, stamped || message->received_order == HLA_RECEIVE);
    EXPECT(lp, message->retraction.federate == (stamped ? message->producer : 0));
    line_append(text, " %s", !stamped ? "RO" : message->received_order == HLA_TIMESTAMP ? "TSO" : "TSO-as-RO");
    if (!is_usual)
        line_append(text, " ^%s", fom_transportation_at(world_fom(), message->transportation)->name);
    add_regions(lp, text, message);
    actor_keep_handle(lp, tag, message->retraction);
    actor_direct(lp, text);
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    char text[LINE_BYTES] = "";
    line_append(text, "reflect %s", world_instance_name(instance).text);
    take_message(lp, text, FOM_OBJECT, message);
}

static void remove_instance(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    char text[LINE_BYTES] = "";
    line_append(text, "remove %s", world_instance_name(instance).text);
    take_message(lp, text, FOM_OBJECT, message);
}

static void receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    char text[LINE_BYTES] = "";
    line_append(text, "receive %s", world_class_name(FOM_INTERACTION, class));
    take_message(lp, text, FOM_INTERACTION, message);
}

static void receive_directed(fw_lp *lp, hla_interaction_class class, hla_instance instance, const hla_message *message)
{
    char text[LINE_BYTES] = "";
    line_append(text, "directed %s %s", world_instance_name(instance).text, world_class_name(FOM_INTERACTION, class));
    take_message(lp, text, FOM_INTERACTION, message);
}

static void request_retraction(fw_lp *lp, hla_retraction handle)
{
    const struct actor *self = lp->state;
    unsigned tag = 0;
    for (size_t i = 0; i < self->handle_count; i++)
        if (self->handles[i].handle.federate == handle.federate && self->handles[i].handle.number == handle.number)
            tag = self->handles[i].tag;
    char text[LINE_BYTES] = "";
    line_append(text, "retraction #%u", tag);
    actor_direct(lp, text);
}

void actor_hear_messages(hla_federate_type *type)
{
    type->reflect_attribute_values = reflect;
    type->remove_object_instance = remove_instance;
    type->receive_interaction = receive;
    type->receive_directed_interaction = receive_directed;
    type->request_retraction = request_retraction;
}
