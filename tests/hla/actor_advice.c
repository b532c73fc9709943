/* What an actor is told of relevance, scope and transportations. */
#include "tests/hla/actor_lines.h"

static void take_attributes(fw_lp *lp, const char *verb, hla_instance instance, const hla_attribute *attributes,
                            size_t count, char mark, const char *word)
{
    char text[LINE_BYTES] = "";
    actor_write_attributes(lp, text, verb, instance, 0, attributes, count);
    if (word)
        line_append(text, " %c%s", mark, word);
    actor_direct(lp, text);
}

#define CLASS_CALLBACK(name, verb, kind)                        \
    static void name(fw_lp *lp, fom_handle class)               \
    {                                                           \
        char text[LINE_BYTES] = verb " ";                       \
        line_append(text, "%s", world_class_name(kind, class)); \
        actor_direct(lp, text);                                 \
    }
CLASS_CALLBACK(start_registration, "relevant", FOM_OBJECT)
CLASS_CALLBACK(stop_registration, "irrelevant", FOM_OBJECT)
CLASS_CALLBACK(interactions_on, "relevant", FOM_INTERACTION)
CLASS_CALLBACK(interactions_off, "irrelevant", FOM_INTERACTION)

#define ATTRIBUTES_CALLBACK(verb, rate, ...)                                                                         \
    static void verb(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count, ##__VA_ARGS__) \
    {                                                                                                                \
        take_attributes(lp, #verb, instance, attributes, count, '~', rate);                                          \
    }
ATTRIBUTES_CALLBACK(needed, rate, const char *rate)
ATTRIBUTES_CALLBACK(unneeded, NULL)
ATTRIBUTES_CALLBACK(in, NULL)
ATTRIBUTES_CALLBACK(out, NULL)

void actor_hear_advisories(hla_federate_type *type)
{
    type->start_registration_for_object_class = start_registration;
    type->stop_registration_for_object_class = stop_registration;
    type->turn_interactions_on = interactions_on;
    type->turn_interactions_off = interactions_off;
    type->turn_updates_on_for_object_instance = needed;
    type->turn_updates_off_for_object_instance = unneeded;
    type->attributes_in_scope = in;
    type->attributes_out_of_scope = out;
}

static const char *name_of(hla_transportation transportation)
{
    return fom_transportation_at(world_fom(), transportation)->name;
}

static void attributes_changed(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count,
                               hla_transportation transportation)
{
    take_attributes(lp, "changed", instance, attributes, count, '^', name_of(transportation));
}

static void attribute_uses(fw_lp *lp, hla_instance instance, hla_attribute attribute, hla_transportation transportation)
{
    take_attributes(lp, "uses", instance, &attribute, 1, '^', name_of(transportation));
}

static void class_changed(fw_lp *lp, hla_interaction_class class, hla_transportation transportation)
{
    char text[LINE_BYTES] = "";
    line_append(text, "changed %s ^%s", world_class_name(FOM_INTERACTION, class), name_of(transportation));
    actor_direct(lp, text);
}

static void class_uses(fw_lp *lp, hla_federate federate, hla_interaction_class class, hla_transportation transportation)
{
    char text[LINE_BYTES] = "";
    line_append(text, "uses %s %c ^%s", world_class_name(FOM_INTERACTION, class), world_letter(federate),
                name_of(transportation));
    actor_direct(lp, text);
}

void actor_hear_transportations(hla_federate_type *type)
{
    type->confirm_attribute_transportation_type_change = attributes_changed;
    type->report_attribute_transportation_type = attribute_uses;
    type->confirm_interaction_transportation_type_change = class_changed;
    type->report_interaction_transportation_type = class_uses;
}
