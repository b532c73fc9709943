#include "lines.h"

#include "values.h"

#include <glib.h>

static void write_time(struct json *json, const char *key, fw_time time)
{
    json_key(json, key);
    if (json->lp->time_type == FW_INT64)
        json_signed(json, time.integer);
    else
        json_real(json, time.real, false);
}

static void write_name(struct json *json, const char *key, const char *name)
{
    json_key(json, key);
    json_string(json, name);
}

static void begin(struct json *json, fw_lp *lp, const char *event, hla_federate producer)
{
    json_begin(json, lp, ((const struct recorder *)lp->parameters)->output);
    write_time(json, "time", lp->now);
    write_name(json, "event", event);
    const char *name;
    if (producer && hla_get_federate_name(lp, producer, &name) == HLA_OK)
        write_name(json, "federate", name);
}

static void write_class(struct json *json, fom_kind kind, fom_handle class)
{
    const char *path = fom_class_at(fom_of(json->lp), kind, class)->path, *dot = strchr(path, '.');
    write_name(json, "class", dot ? dot + 1 : path);
}

static void write_instance(struct json *json, hla_instance instance)
{
    json_key(json, "instance");
    json_unsigned(json, instance);
}

static void write_manner(struct json *json, const hla_message *message)
{
    write_name(json, "order", message->sent_order == HLA_TIMESTAMP ? "timestamp" : "receive");
    if (message->has_time)
        write_time(json, "timestamp", message->time);
    if (message->tag.size) {
        json_key(json, "tag");
        json_hexadecimal(json, message->tag.data, message->tag.size);
    }
}

static void write_values(struct json *json, fom_kind kind, const hla_message *message)
{
    const fom_model *fom = fom_of(json->lp);
    g_autoptr(GPtrArray) undecoded = NULL;
    json_key(json, "values");
    json_open(json, '{');
    for (size_t i = 0; i < message->count; i++) {
        const hla_value *sent = &message->values[i];
        const fom_member *member = fom_member_at(fom, kind, sent->handle);
        const fom_type *type = fom_find_type(fom, member->datatype);
        g_autofree char *error = NULL;
        fom_value *value = type ? fom_decode(type, sent->data, sent->size, &error) : NULL;
        if (value) {
            json_key(json, member->name);
            write_value(json, type, value);
            fom_free_value(value);
        } else {
            undecoded = undecoded ? undecoded : g_ptr_array_new();
            g_ptr_array_add(undecoded, (void *)sent);
        }
    }
    json_close(json, '}');
    if (!undecoded)
        return;
    json_key(json, "bytes");
    json_open(json, '{');
    for (guint i = 0; i < undecoded->len; i++) {
        const hla_value *sent = undecoded->pdata[i];
        json_key(json, fom_member_at(fom, kind, sent->handle)->name);
        json_hexadecimal(json, sent->data, sent->size);
    }
    json_close(json, '}');
}

void write_discovery(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    struct json json;
    begin(&json, lp, "discover", producer);
    write_instance(&json, instance);
    write_name(&json, "name", name);
    write_class(&json, FOM_OBJECT, class);
    json_end(&json);
}

void write_update(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    struct json json;
    hla_object_class class;
    const char *name;
    begin(&json, lp, "update", message->producer);
    HLA_CHECK(lp, hla_get_known_object_class_handle(lp, instance, &class));
    HLA_CHECK(lp, hla_get_object_instance_name(lp, instance, &name));
    write_instance(&json, instance);
    write_name(&json, "name", name);
    write_class(&json, FOM_OBJECT, class);
    write_manner(&json, message);
    write_values(&json, FOM_OBJECT, message);
    json_end(&json);
}

void write_removal(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    struct json json;
    begin(&json, lp, "remove", message->producer);
    write_instance(&json, instance);
    write_manner(&json, message);
    json_end(&json);
}

void write_directed_interaction(fw_lp *lp, hla_interaction_class class, hla_instance instance,
                                const hla_message *message)
{
    struct json json;
    begin(&json, lp, "interaction", message->producer);
    if (instance)
        write_instance(&json, instance);
    write_class(&json, FOM_INTERACTION, class);
    write_manner(&json, message);
    write_values(&json, FOM_INTERACTION, message);
    json_end(&json);
}

void write_interaction(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    write_directed_interaction(lp, class, 0, message);
}
