#include "tests/hla/actor.h"

#include <glib.h>
#include <stdlib.h>

#define EXPECT(lp, condition) ((condition) ? (void)0 : fw_fail(lp, "a callback breaks %s", #condition))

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

static void direct(fw_lp *lp, const char *callback)
{
    ((const struct company *)lp->parameters)->direct(lp, callback);
}

static void direct_at(fw_lp *lp, const char *verb, fw_time time)
{
    char text[LINE_BYTES] = "";
    line_append(text, "%s %s", verb, fw_time_to_text(lp->time_type, time).text);
    direct(lp, text);
}

static bool is_intact(hla_bytes bytes, const fom_member *member, hla_federate producer, unsigned tag)
{
    char sent[LINE_BYTES];
    return bytes.size == actor_write_value(sent, member, producer, tag) &&
           (!bytes.size || memcmp(bytes.data, sent, bytes.size) == 0);
}

static void take_message(fw_lp *lp, const char *verb, const char *subject, fom_kind kind, const hla_message *message)
{
    char text[LINE_BYTES] = "";
    unsigned tag = message->tag.size ? (unsigned)strtoul(message->tag.data, NULL, 10) : 0;
    EXPECT(lp, is_intact(message->tag, NULL, message->producer, tag));
    line_append(text, "%s %s", verb, subject);
    for (const hla_value *value = message->values; value && value < message->values + message->count; value++) {
        const fom_member *member = fom_member_at(world_fom(), kind, value->handle);
        EXPECT(lp, is_intact((hla_bytes){value->data, value->size}, member, message->producer, tag));
        EXPECT(lp, (uintptr_t)value->data % 8 == 0 && hla_find_value(message, value->handle) == value);
        EXPECT(lp, message->transportation == (kind == FOM_OBJECT ? member->transportation : FOM_RELIABLE));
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
    actor_keep_handle(lp, tag, message->retraction);
    direct(lp, text);
}

static void start(fw_lp *lp)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    direct(lp, "start");
}

static void finish(fw_lp *lp)
{
    direct(lp, "finish");
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    hla_instance named;
    HLA_CHECK(lp, hla_get_object_instance_handle(lp, name, &named));
    EXPECT(lp, named == instance && world_letter(producer) == world_instance_name(instance).text[0]);
    char text[LINE_BYTES] = "";
    line_append(text, "discover %s %s", world_instance_name(instance).text, world_class_name(FOM_OBJECT, class));
    const char *asked;
    HLA_CHECK(lp, hla_get_object_instance_name(lp, instance, &asked));
    EXPECT(lp, is(asked, name));
    if (!g_str_has_prefix(name, "HLA"))
        line_append(text, " $%s", name);
    direct(lp, text);
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    take_message(lp, "reflect", world_instance_name(instance).text, FOM_OBJECT, message);
}

static void remove_instance(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    take_message(lp, "remove", world_instance_name(instance).text, FOM_OBJECT, message);
}

static void receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    take_message(lp, "receive", world_class_name(FOM_INTERACTION, class), FOM_INTERACTION, message);
}

static void regulating(fw_lp *lp, fw_time time)
{
    direct_at(lp, "regulating", time);
}

static void constrained(fw_lp *lp, fw_time time)
{
    direct_at(lp, "constrained", time);
}

static void grant(fw_lp *lp, fw_time time)
{
    direct_at(lp, "grant", time);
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
    direct(lp, text);
}

static void direct_tagged(fw_lp *lp, char *text, hla_bytes tag)
{
    unsigned number;
    EXPECT(lp, tag.size == 0 || tag.size == sizeof number);
    if (tag.size)
        line_append(text, " #%u", *(unsigned *)memcpy(&number, tag.data, sizeof number));
    direct(lp, text);
}

static void take_attributes(fw_lp *lp, const char *verb, hla_instance instance, hla_federate owner,
                            const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    char text[LINE_BYTES] = "";
    EXPECT(lp, count > 0);
    line_append(text, "%s %s", verb, world_instance_name(instance).text);
    if (owner)
        line_append(text, " %c", world_letter(owner));
    for (size_t i = 0; i < count; i++)
        line_append(text, " %s", world_attribute_name(attributes[i]));
    direct_tagged(lp, text, tag);
}

#define ATTRIBUTES_CALLBACK(verb, party, bytes, ...)                                                                 \
    static void verb(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count, ##__VA_ARGS__) \
    {                                                                                                                \
        take_attributes(lp, #verb, instance, party, attributes, count, bytes);                                       \
    }
ATTRIBUTES_CALLBACK(offered, 0, tag, hla_bytes tag)
ATTRIBUTES_CALLBACK(wanted, 0, tag, hla_bytes tag)
ATTRIBUTES_CALLBACK(provide, 0, tag, hla_bytes tag)
ATTRIBUTES_CALLBACK(acquired, 0, tag, hla_bytes tag)
ATTRIBUTES_CALLBACK(confirmable, 0, HLA_NO_TAG)
ATTRIBUTES_CALLBACK(unavailable, 0, HLA_NO_TAG)
ATTRIBUTES_CALLBACK(cancelled, 0, HLA_NO_TAG)
ATTRIBUTES_CALLBACK(unowned, 0, HLA_NO_TAG)
ATTRIBUTES_CALLBACK(owner, federate, HLA_NO_TAG, hla_federate federate)

static void take_label(fw_lp *lp, const char *verb, const char *label, hla_bytes tag)
{
    char text[LINE_BYTES] = "";
    line_append(text, "%s %s", verb, label);
    direct_tagged(lp, text, tag);
}

static void registered(fw_lp *lp, const char *label)
{
    take_label(lp, "registered", label, HLA_NO_TAG);
}

static void not_registered(fw_lp *lp, const char *label, hla_synchronization_failure reason)
{
    take_label(lp, reason == HLA_SYNCHRONIZATION_POINT_LABEL_NOT_UNIQUE ? "taken" : "absent", label, HLA_NO_TAG);
}

static void announced(fw_lp *lp, const char *label, hla_bytes tag)
{
    take_label(lp, "announced", label, tag);
}

static void synchronized(fw_lp *lp, const char *label, const hla_federate *failed, size_t count)
{
    char text[LINE_BYTES] = "";
    line_append(text, "synchronized %s", label);
    for (size_t i = 0; i < count; i++)
        line_append(text, "%s%c", i ? "" : " ", world_letter(failed[i]));
    direct(lp, text);
}

static void take_names(fw_lp *lp, const char *start, const char *const *names, size_t count)
{
    char text[LINE_BYTES] = "";
    for (size_t i = 0; i < count; i++)
        line_append(text, "%s%s", i ? "," : start, names[i]);
    direct(lp, text);
}

static void won(fw_lp *lp, const char *name)
{
    take_names(lp, "won $", &name, 1);
}

static void lost(fw_lp *lp, const char *name)
{
    take_names(lp, "lost $", &name, 1);
}

static void won_many(fw_lp *lp, const char *const *names, size_t count)
{
    take_names(lp, "won many $", names, count);
}

static void lost_many(fw_lp *lp, const char *const *names, size_t count)
{
    take_names(lp, "lost many $", names, count);
}

static void setup(fw_setup *run, const void *options)
{
    const struct company *company = options;
    hla_federate_type type = {.name = "actor",
                              .state_size = sizeof(struct actor),
                              .time_type = company->time_type,
                              .parameters_size = sizeof *company,
                              .start = start,
                              .finish = finish,
                              .discover_object_instance = discover,
                              .reflect_attribute_values = reflect,
                              .remove_object_instance = remove_instance,
                              .receive_interaction = receive,
                              .time_regulation_enabled = regulating,
                              .time_constrained_enabled = constrained,
                              .time_advance_grant = grant,
                              .request_retraction = request_retraction,
                              .synchronization_point_registration_succeeded = registered,
                              .synchronization_point_registration_failed = not_registered,
                              .announce_synchronization_point = announced,
                              .federation_synchronized = synchronized,
                              .request_attribute_ownership_assumption = offered,
                              .request_attribute_ownership_release = wanted,
                              .attribute_ownership_acquisition_notification = acquired,
                              .request_divestiture_confirmation = confirmable,
                              .attribute_ownership_unavailable = unavailable,
                              .confirm_attribute_ownership_acquisition_cancellation = cancelled,
                              .attribute_is_not_owned = unowned,
                              .provide_attribute_value_update = provide,
                              .object_instance_name_reservation_succeeded = won,
                              .object_instance_name_reservation_failed = lost,
                              .multiple_object_instance_name_reservation_succeeded = won_many,
                              .multiple_object_instance_name_reservation_failed = lost_many,
                              .inform_attribute_ownership = owner};
    if (company->adapt)
        company->adapt(&type);
    static const char switches[] = "<objectModel><switches><autoProvide isEnabled='true'/></switches></objectModel>";
    fom_source modules[] = {world_module(), {"switches", switches, sizeof switches - 1}};
    hla_add_federates(hla_create_federation(run, "world", modules, 1 + company->auto_provides), &type, "actor",
                      company->actors, company);
}

struct trial actor_trial(const struct company *company, const char *end)
{
    static const fw_model models[] = {{FW_ABI_VERSION, "actors", .setup = setup, .time_type = FW_FLOAT64},
                                      {FW_ABI_VERSION, "actors", .setup = setup, .time_type = FW_INT64}};
    return (struct trial){.model = &models[company->time_type], .options = company, .settings.end = end};
}
