#include "tests/hla/management/manager.h"

#include "tests/hla/lifecycle/saving_words.h"

#define FEDERATION_INSTANCE UINT32_MAX

static hla_federate_type plain;

/* ---- Callbacks ---- */

static void tell_about(fw_lp *lp, const char *verb, hla_instance instance, const hla_message *message)
{
    char line[LINE_BYTES] = "";
    line_append(line, "%s ", verb);
    if (instance == FEDERATION_INSTANCE)
        line_append(line, "federation");
    else
        line_append(line, "%c", world_letter((hla_federate)instance));
    for (size_t i = 0; message && i < message->count; i++)
        manager_decode(lp, fom_member_at(world_fom(), FOM_OBJECT, message->values[i].handle), &message->values[i],
                       line);
    if (message && (message->producer || message->has_time || message->received_order != HLA_RECEIVE))
        line_append(line, " not from the RTI");
    words_tell(lp, "%s", line);
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    hla_instance named;
    HLA_CHECK(lp, hla_get_object_instance_handle(lp, name, &named));
    if (producer)
        plain.discover_object_instance(lp, instance, class, name, producer);
    else
        tell_about(lp, "found", named, NULL);
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    if (instance >> 32)
        plain.reflect_attribute_values(lp, instance, message);
    else
        tell_about(lp, "shows", instance, message);
}

static void remove_instance(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    if (instance >> 32)
        plain.remove_object_instance(lp, instance, message);
    else
        tell_about(lp, "gone", instance, message);
}

static void receive(fw_lp *lp, hla_interaction_class handle, const hla_message *message)
{
    const fom_class *class = fom_class_at(world_fom(), FOM_INTERACTION, handle);
    char line[LINE_BYTES] = "";
    if (!strstr(class->path, "HLAmanager")) {
        plain.receive_interaction(lp, handle, message);
        return;
    }
    line_append(line, "%s", class->name + strlen("HLA"));
    for (size_t i = 0; i < message->count; i++)
        manager_decode(lp, fom_member_at(world_fom(), FOM_INTERACTION, message->values[i].handle), &message->values[i],
                       line);
    if (message->producer)
        line_append(line, " from %c", world_letter(message->producer));
    words_tell(lp, "%s", line);
}

static void kept(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)attributes, (void)count;
    tell_about(lp, "kept", instance, NULL);
}

static void unavailable(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    if (instance >> 32)
        plain.attribute_ownership_unavailable(lp, instance, attributes, count);
    else
        tell_about(lp, "denied", instance, NULL);
}

static void adapt(hla_federate_type *type, bool takes_part)
{
    (takes_part ? saving_words_answer : saving_words_listen)(type);
    plain = *type;
    type->discover_object_instance = discover;
    type->reflect_attribute_values = reflect;
    type->remove_object_instance = remove_instance;
    type->receive_interaction = receive;
    type->attribute_is_owned_by_rti = kept;
    type->attribute_ownership_unavailable = unavailable;
}

void manager_adapt(hla_federate_type *type)
{
    adapt(type, false);
}

void manager_adapt_for_saving(hla_federate_type *type)
{
    adapt(type, true);
}

/* ---- Commands ---- */

static bool is_named(const char *full, const char *name)
{
    return g_str_has_prefix(full, "HLA") && is(full + strlen("HLA"), name);
}

static const fom_class *class_below(const fom_class *class, const char *name)
{
    const fom_class *found = is_named(class->name, name) ? class : NULL;
    for (const fom_class *child = class->first_child; child && !found; child = child->next_sibling)
        found = class_below(child, name);
    return found;
}

static const fom_class *class_for(fw_lp *lp, fom_kind kind, const struct line *command, const char *name)
{
    const char *path = is(command->subject, "federation") ? "HLAmanager.HLAfederation" : "HLAmanager.HLAfederate";
    const fom_class *top = fom_find_class(world_fom(), kind, path), *class = name ? class_below(top, name) : top;
    if (!class)
        fw_fail(lp, "the MIM has no %s", name);
    return class;
}

static const fom_member *member_of(fw_lp *lp, const fom_class *class, const char *name)
{
    for (uint32_t i = 0; i < class->member_count; i++)
        if (is_named(class->members[i]->name, name))
            return class->members[i];
    fw_fail(lp, "%s has no %s", class->path, name);
}

static hla_status use_attributes(fw_lp *lp, const struct line *command, char *names)
{
    const fom_class *class = class_for(lp, FOM_OBJECT, command, NULL);
    hla_attribute handles[64];
    size_t count = 0;
    for (char *name, *rest; (name = strtok_r(count ? NULL : names, ",", &rest));)
        handles[count++] = member_of(lp, class, name)->handle;
    const hla_attribute_regions pair = {handles, count, ((const struct actor *)lp->state)->regions + 1, 1};
    if (is(command->subject, "within"))
        return is(command->verb, "watch")
                   ? hla_subscribe_object_class_attributes_with_regions(lp, class->handle, &pair, 1, true, NULL)
                   : hla_request_attribute_value_update_with_regions(lp, class->handle, &pair, 1, HLA_NO_TAG);
    if (is(command->verb, "watch"))
        return hla_subscribe_object_class_attributes(lp, class->handle, handles, count);
    if (is(command->subject, "all"))
        return hla_request_class_attribute_value_update(lp, class->handle, handles, count, HLA_NO_TAG);
    hla_instance instance = command->subject[1] ? FEDERATION_INSTANCE : (hla_instance)(command->subject[0] - 'A' + 1);
    if (is(command->verb, "poll"))
        return hla_request_attribute_value_update(lp, instance, handles, count, HLA_NO_TAG);
    if (is(command->verb, "whose"))
        return hla_query_attribute_ownership(lp, instance, handles, count);
    if (is(command->verb, "drop"))
        return hla_local_delete_object_instance(lp, instance);
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, class->handle, handles, count));
    return hla_attribute_ownership_acquisition(lp, instance, handles, count, HLA_NO_TAG);
}

static hla_status hear(fw_lp *lp, const struct line *command, char *names)
{
    if (is(command->subject, "within"))
        return hla_subscribe_interaction_class_with_regions(lp, class_for(lp, FOM_INTERACTION, command, names)->handle,
                                                            ((const struct actor *)lp->state)->regions + 1, 1, true);
    hla_status status = HLA_OK;
    for (char *name, *rest; status == HLA_OK && (name = strtok_r(names, ",", &rest)); names = NULL)
        status = hla_subscribe_interaction_class(lp, class_for(lp, FOM_INTERACTION, command, name)->handle);
    return status;
}

static hla_status send_order(fw_lp *lp, const struct line *command, char *text)
{
    char *rest;
    const fom_class *class = class_for(lp, FOM_INTERACTION, command, strtok_r(text, "/", &rest));
    hla_value values[LINE_MEMBERS + 2];
    size_t count = 0;
    if (!command->subject[1])
        values[count++] = manager_encode(lp, member_of(lp, class, "federate"), command->subject);
    for (char *name; (name = strtok_r(NULL, "/", &rest));) {
        char *value = strchr(name, ':');
        *value++ = '\0';
        values[count++] = manager_encode(lp, member_of(lp, class, name), value);
    }
    hla_publish_interaction_class(lp, class->handle); /* during a save it must have been published before */
    return hla_send_interaction(lp, class->handle, values, count, HLA_NO_TAG, NULL, NULL);
}

static hla_status aim(fw_lp *lp, const struct line *command, char *group)
{
    hla_region *region = ((struct actor *)lp->state)->regions + 1;
    hla_dimension dimensions[2];
    uint64_t points[2];
    size_t count = *group ? 2 : 1;
    HLA_CHECK(lp, hla_get_dimension_handle(lp, "HLAfederate", &dimensions[0]));
    HLA_CHECK(lp, hla_get_dimension_handle(lp, "HLAserviceGroup", &dimensions[1]));
    HLA_CHECK(lp, hla_normalize_federate_handle(lp, (hla_federate)(*command->subject - 'A' + 1), &points[0]));
    HLA_CHECK(lp, hla_normalize_service_group(lp, (hla_service_group)strtol(group, NULL, 10), &points[1]));
    if (!*region)
        HLA_CHECK(lp, hla_create_region(lp, dimensions, count, region));
    for (size_t i = 0; i < count; i++)
        HLA_CHECK(lp, hla_set_range_bounds(lp, *region, dimensions[i], (hla_range){points[i], points[i] + 1}));
    return hla_commit_region_modifications(lp, region, 1);
}

hla_status manager_command(fw_lp *lp, const struct line *command, char *answer)
{
    static const char *const attribute_verbs[] = {"watch", "poll", "whose", "claim", "drop", NULL};
    hla_status (*run)(fw_lp *, const struct line *, char *) = is(command->verb, "aim")    ? aim
                                                              : is(command->verb, "hear") ? hear
                                                              : is(command->verb, "tell") ? send_order
                                                              : g_strv_contains(attribute_verbs, command->verb)
                                                                  ? use_attributes
                                                                  : NULL;
    if (!run)
        return saving_words_command(lp, command, answer);
    char text[LINE_BYTES];
    g_strlcpy(text, command->name ?: "", sizeof text);
    hla_status status = run(lp, command, text);
    g_strlcpy(answer, hla_status_name(status), LINE_BYTES);
    return status;
}
