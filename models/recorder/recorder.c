/* A federate that writes what it discovers, reflects and receives as JSON Lines. It has no state, so that a rollback
 * has nothing to put back, and makes one request, for the final time, so that it never needs an event of its own. */
#include "lines.h"

#include <glib.h>
#include <math.h>

static bool may_be_directed(const fom_class *object, const fom_class *class)
{
    for (; class; class = class->parent)
        for (uint32_t i = 0; i < object->directed.count; i++)
            if (object->directed.items[i] == class->handle)
                return true;
    return false;
}

/* This holds for the object class's descendants too. */
static void subscribe_to_directed(fw_lp *lp, const fom_class *object)
{
    uint32_t last = fom_class_count(fom_of(lp), FOM_INTERACTION), count = 0;
    hla_interaction_class *classes = fw_malloc(lp, last * sizeof *classes);
    for (hla_interaction_class handle = 1; handle <= last; handle++)
        if (may_be_directed(object, fom_class_at(fom_of(lp), FOM_INTERACTION, handle)))
            classes[count++] = handle;
    HLA_CHECK(lp, hla_subscribe_object_class_directed_interactions(lp, object->handle, classes, count, true));
    fw_free(lp, classes);
}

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

/* The management classes cost the federation something, so they must be asked for by name. */
static void subscribe_from(fw_lp *lp, const fom_class *class, uint32_t directed_above)
{
    subscribe(lp, class);
    if (class->directed.count > directed_above)
        subscribe_to_directed(lp, class);
    for (const fom_class *child = class->first_child; child; child = child->next_sibling)
        if (class->parent || strcmp(child->name, "HLAmanager") != 0)
            subscribe_from(lp, child, class->directed.count);
}

/* It runs again for each new federation, whose FOM may lack a class. */
static void start(fw_lp *lp)
{
    const struct recorder *recorder = lp->parameters;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
    for (char **path = recorder->paths; *path; path++) {
        for (fom_kind kind = FOM_OBJECT; **path && kind <= FOM_INTERACTION; kind++) {
            const fom_class *class = fom_find_class(fom_of(lp), kind, *path);
            if (class)
                subscribe_from(lp, class, 0);
        }
    }
}

static void ask_for_everything(fw_lp *lp, fw_time time)
{
    (void)time;
    HLA_CHECK(lp, hla_time_advance_request(lp, lp->time_type == FW_INT64 ? fw_integer(INT64_MAX) : fw_real(INFINITY)));
}

static void prepare(hla_federation *federation, void *parameters)
{
    struct recorder *recorder = parameters;
    fw_setup *setup = hla_federation_setup(federation);
    const fom_model *fom = hla_federation_fom(federation);
    recorder->federation = federation;
    recorder->paths = g_strsplit_set(recorder->classes, ",; \t\r\n", -1);
    fw_setup_keep(setup, (void *)recorder->paths, (void (*)(void *))g_strfreev);
    for (char **path = recorder->paths; *path; path++)
        if (**path && !fom_find_class(fom, FOM_OBJECT, *path) && !fom_find_class(fom, FOM_INTERACTION, *path))
            fw_setup_fail(setup, "cannot record '%s': the FOM has no object class or interaction class with that path",
                          *path);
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
                                                .discover_object_instance = write_discovery,
                                                .reflect_attribute_values = write_update,
                                                .remove_object_instance = write_removal,
                                                .receive_interaction = write_interaction,
                                                .receive_directed_interaction = write_directed_interaction};

HLA_FEDERATES(&recorder_type);

static void refuse_to_run_alone(fw_setup *setup, const void *unused)
{
    (void)unused;
    fw_setup_fail(setup, "the recorder does not run alone; add {plugin: recorder} to the federates of a scenario");
}

FW_MODEL(.name = "recorder", .help = help, .setup = refuse_to_run_alone);
