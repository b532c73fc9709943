/* A federate that writes what it discovers, reflects and receives as JSON Lines. It has no state, so that a rollback
 * has nothing to put back, and makes one request, for the final time, so that it never needs an event of its own. */
#include "values.h"

#include <fedwarp/hla.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

struct recorder {
    const char *file, *classes;
    fw_output output;
    const fom_model *fom;
    bool *is_wanted[2];        /* by kind and class */
    const fom_type **types[2]; /* by kind and member; NULL if it has none */
};

/* ---- The lines ---- */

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
    const char *path;
    HLA_CHECK(json->lp, (kind == FOM_OBJECT ? hla_get_object_class_name
                                            : hla_get_interaction_class_name)(json->lp, class, &path));
    const char *dot = strchr(path, '.');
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

static void write_member(struct json *json, fom_kind kind, fom_handle class, fom_handle member)
{
    const char *name;
    HLA_CHECK(json->lp,
              (kind == FOM_OBJECT ? hla_get_attribute_name : hla_get_parameter_name)(json->lp, class, member, &name));
    json_key(json, name);
}

static void write_values(struct json *json, fom_kind kind, fom_handle class, const hla_message *message)
{
    const struct recorder *recorder = json->lp->parameters;
    g_autoptr(GPtrArray) undecoded = NULL;
    json_key(json, "values");
    json_open(json, '{');
    for (size_t i = 0; i < message->count; i++) {
        const hla_value *sent = &message->values[i];
        const fom_type *type =
            fom_member_at(recorder->fom, kind, sent->handle) ? recorder->types[kind][sent->handle] : NULL;
        g_autofree char *error = NULL;
        fom_value *value = type ? fom_decode(type, sent->data, sent->size, &error) : NULL;
        if (value) {
            write_member(json, kind, class, sent->handle);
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
        write_member(json, kind, class, sent->handle);
        json_hexadecimal(json, sent->data, sent->size);
    }
    json_close(json, '}');
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    struct json json;
    begin(&json, lp, "discover", producer);
    write_instance(&json, instance);
    write_name(&json, "name", name);
    write_class(&json, FOM_OBJECT, class);
    json_end(&json);
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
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
    write_values(&json, FOM_OBJECT, class, message);
    json_end(&json);
}

static void remove_instance(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    struct json json;
    begin(&json, lp, "remove", message->producer);
    write_instance(&json, instance);
    write_manner(&json, message);
    json_end(&json);
}

static void receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    struct json json;
    begin(&json, lp, "interaction", message->producer);
    write_class(&json, FOM_INTERACTION, class);
    write_manner(&json, message);
    write_values(&json, FOM_INTERACTION, class, message);
    json_end(&json);
}

/* ---- Subscribing ---- */

static void subscribe(fw_lp *lp, const fom_class *class)
{
    if (class->kind == FOM_INTERACTION) {
        HLA_CHECK(lp, hla_subscribe_interaction_class_passively(lp, class->handle));
        return;
    }
    hla_attribute *attributes = fw_malloc(lp, class->member_count * sizeof *attributes);
    for (uint32_t i = 0; i < class->member_count; i++)
        attributes[i] = class->members[i]->handle;
    HLA_CHECK(lp, hla_subscribe_object_class_attributes_passively(lp, class->handle, attributes, class->member_count));
    fw_free(lp, attributes);
}

static void start(fw_lp *lp)
{
    const struct recorder *recorder = lp->parameters;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++)
        for (fom_handle class = 1; class <= fom_class_count(recorder->fom, kind); class ++)
            if (recorder->is_wanted[kind][class])
                subscribe(lp, fom_class_at(recorder->fom, kind, class));
}

static void ask_for_everything(fw_lp *lp, fw_time time)
{
    (void)time;
    HLA_CHECK(lp, hla_time_advance_request(lp, lp->time_type == FW_INT64 ? fw_integer(INT64_MAX) : fw_real(INFINITY)));
}

/* ---- Setting up ---- */

/* The management classes cost the federation something, so they must be asked for by name. */
static void want(struct recorder *recorder, const fom_class *class)
{
    recorder->is_wanted[class->kind][class->handle] = true;
    for (const fom_class *child = class->first_child; child; child = child->next_sibling)
        if (class->parent || strcmp(child->name, "HLAmanager") != 0)
            want(recorder, child);
}

static void want_path(hla_federation *federation, struct recorder *recorder, const char *path)
{
    bool exists = false;
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        const fom_class *class = fom_find_class(recorder->fom, kind, path);
        exists |= class != NULL;
        if (class)
            want(recorder, class);
    }
    if (!exists)
        fw_setup_fail(hla_federation_setup(federation),
                      "cannot record '%s': the FOM has no object class or interaction class with that path", path);
}

static void prepare(hla_federation *federation, void *parameters)
{
    struct recorder *recorder = parameters;
    fw_setup *setup = hla_federation_setup(federation);
    const fom_model *fom = recorder->fom = hla_federation_fom(federation);
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        recorder->is_wanted[kind] = fw_setup_allocate(setup, fom_class_count(fom, kind) + 1);
        recorder->types[kind] = fw_setup_allocate(setup, (fom_member_count(fom, kind) + 1) * sizeof(fom_type *));
        for (fom_handle member = 1; member <= fom_member_count(fom, kind); member++)
            recorder->types[kind][member] = fom_find_type(fom, fom_member_at(fom, kind, member)->datatype);
    }
    g_auto(GStrv) paths = g_strsplit_set(recorder->classes, ",; \t\r\n", -1);
    for (char **path = paths; *path; path++)
        if (**path)
            want_path(federation, recorder, *path);
    recorder->output = recorder->file ? fw_setup_output(setup, recorder->file) : FW_OUTPUT;
}

static const char help[] = "A federate for any scenario, which writes updates and interactions as JSON Lines.";

static const fw_option options[] = {
    {"file", FW_TEXT, offsetof(struct recorder, file), NULL, "where to write, in place of the run's output"},
    {"classes", FW_TEXT, offsetof(struct recorder, classes), "HLAobjectRoot, HLAinteractionRoot",
     "the classes to record, each with its subclasses"},
    {0},
};

static const hla_federate_type recorder_type = {.name = "recorder",
                                                .help = help,
                                                .is_observer = true,
                                                .parameters_size = sizeof(struct recorder),
                                                .options = options,
                                                .prepare = prepare,
                                                .start = start,
                                                .time_constrained_enabled = ask_for_everything,
                                                .discover_object_instance = discover,
                                                .reflect_attribute_values = reflect,
                                                .remove_object_instance = remove_instance,
                                                .receive_interaction = receive};

HLA_FEDERATES(&recorder_type);

static void refuse_to_run_alone(fw_setup *setup, const void *unused)
{
    (void)unused;
    fw_setup_fail(setup, "the recorder does not run alone; add {plugin: recorder} to the federates of a scenario");
}

FW_MODEL(.name = "recorder", .help = help, .setup = refuse_to_run_alone);
