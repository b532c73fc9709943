#include "tests/hla/actor_lines.h"

static void direct_at(fw_lp *lp, const char *verb, fw_time time)
{
    char text[LINE_BYTES] = "";
    line_append(text, "%s %s", verb, fw_time_to_text(lp->time_type, time).text);
    actor_direct(lp, text);
}

static void start(fw_lp *lp)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    actor_direct(lp, "start");
}

static void finish(fw_lp *lp)
{
    actor_direct(lp, "finish");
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
    actor_direct(lp, text);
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

static void flushed(fw_lp *lp, fw_time time, fw_time optimistic_time)
{
    char text[LINE_BYTES] = "";
    line_append(text, "grant %s", fw_time_to_text(lp->time_type, time).text);
    line_append(text, " @%s", fw_time_to_text(lp->time_type, optimistic_time).text);
    actor_direct(lp, text);
}

static void direct_tagged(fw_lp *lp, char *text, hla_bytes tag)
{
    unsigned number;
    EXPECT(lp, tag.size == 0 || tag.size == sizeof number);
    if (tag.size)
        line_append(text, " #%u", *(unsigned *)memcpy(&number, tag.data, sizeof number));
    actor_direct(lp, text);
}

void actor_write_attributes(fw_lp *lp, char *text, const char *verb, hla_instance instance, hla_federate owner,
                            const hla_attribute *attributes, size_t count)
{
    EXPECT(lp, count > 0);
    line_append(text, "%s %s", verb, world_instance_name(instance).text);
    if (owner)
        line_append(text, " %c", world_letter(owner));
    for (size_t i = 0; i < count; i++)
        line_append(text, " %s", world_attribute_name(attributes[i]));
}

#define ATTRIBUTES_CALLBACK(verb, party, bytes, ...)                                                                 \
    static void verb(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count, ##__VA_ARGS__) \
    {                                                                                                                \
        char text[LINE_BYTES] = "";                                                                                  \
        actor_write_attributes(lp, text, #verb, instance, party, attributes, count);                                 \
        direct_tagged(lp, text, bytes);                                                                              \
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
    actor_direct(lp, text);
}

static void take_names(fw_lp *lp, const char *start, const char *const *names, size_t count)
{
    char text[LINE_BYTES] = "";
    for (size_t i = 0; i < count; i++)
        line_append(text, "%s%s", i ? "," : start, names[i]);
    actor_direct(lp, text);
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
                              .time_regulation_enabled = regulating,
                              .time_constrained_enabled = constrained,
                              .time_advance_grant = grant,
                              .flush_queue_grant = company->features & WITH_FLUSH_GRANTS ? flushed : NULL,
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
    actor_hear_messages(&type);
    actor_hear_transportations(&type);
    if (company->features & WITH_ADVISORIES)
        actor_hear_advisories(&type);
    if (company->adapt)
        company->adapt(&type);
    fom_source modules[WORLD_MODULES];
    size_t count = world_modules(modules);
    hla_add_federates(hla_create_federation(run, "world", modules, count), &type, "actor", company->actors, company);
}

struct trial actor_trial(const struct company *company, const char *end)
{
    static const fw_model models[] = {{FW_ABI_VERSION, "actors", .setup = setup, .time_type = FW_FLOAT64},
                                      {FW_ABI_VERSION, "actors", .setup = setup, .time_type = FW_INT64}};
    world_choose(company->features | (company->auto_provides ? WITH_AUTO_PROVIDE : 0));
    return (struct trial){.model = &models[company->time_type], .options = company, .settings.end = end};
}
