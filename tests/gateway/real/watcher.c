/* A plug-in that subscribes as the tracker of test_airspace.py does, and prints what it sees. */
#include <fedwarp/hla.h>

struct watcher {
    int64_t low, high;
    fom_handle aircraft, attributes[2];
};

static const char *const attribute_names[] = {"EntityIdentifier", "Spatial"};

static void prepare(hla_federation *federation, void *parameters)
{
    struct watcher *watcher = parameters;
    watcher->aircraft = hla_need_class(federation, FOM_OBJECT, "BaseEntity.PhysicalEntity.Platform.Aircraft");
    for (int i = 0; i < 2; i++)
        watcher->attributes[i] = hla_need_member(federation, FOM_OBJECT, watcher->aircraft, attribute_names[i]);
}

static void start(fw_lp *lp)
{
    const struct watcher *watcher = lp->parameters;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_set_attribute_scope_advisory_switch(lp, true));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
    hla_dimension axes[2];
    HLA_CHECK(lp, hla_get_dimension_handle(lp, "East", &axes[0]));
    HLA_CHECK(lp, hla_get_dimension_handle(lp, "North", &axes[1]));
    hla_region region;
    HLA_CHECK(lp, hla_create_region(lp, axes, 2, &region));
    for (int i = 0; i < 2; i++)
        HLA_CHECK(lp, hla_set_range_bounds(lp, region, axes[i], (hla_range){watcher->low, watcher->high}));
    HLA_CHECK(lp, hla_commit_region_modifications(lp, &region, 1));
    hla_attribute_regions heard = {watcher->attributes, 2, &region, 1};
    HLA_CHECK(lp, hla_subscribe_object_class_attributes_with_regions(lp, watcher->aircraft, &heard, 1, true, NULL));
}

static void step(fw_lp *lp, fw_time time)
{
    if (time.real > 0)
        fw_print(lp, "seen timeAdvanceGrant %.17g\n", time.real);
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(time.real + 1)));
}

static void see(fw_lp *lp, const char *callback, hla_instance instance, const hla_message *message)
{
    const struct watcher *watcher = lp->parameters;
    const char *name;
    HLA_CHECK(lp, hla_get_object_instance_name(lp, instance, &name));
    fw_print(lp, "seen %s %s", callback, name);
    if (message)
        fw_print(lp, " %.17g", message->time.real);
    for (int i = 0; message && i < 2; i++) {
        const hla_value *value = hla_find_value(message, watcher->attributes[i]);
        if (value)
            fw_print(lp, " %s:", attribute_names[i]);
        for (size_t j = 0; value && j < value->size; j++)
            fw_print(lp, "%02x", ((const uint8_t *)value->data)[j]);
    }
    fw_print(lp, "\n");
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    (void)class, (void)name, (void)producer;
    see(lp, "discoverObjectInstance", instance, NULL);
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    see(lp, "reflectAttributeValues", instance, message);
}

static void in_scope(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)attributes, (void)count;
    see(lp, "attributesInScope", instance, NULL);
}

static void out_of_scope(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)attributes, (void)count;
    see(lp, "attributesOutOfScope", instance, NULL);
}

static const fw_option options[] = {
    {"low", FW_INTEGER, offsetof(struct watcher, low), "0", "the first cell on each axis", .max = 65535},
    {"high", FW_INTEGER, offsetof(struct watcher, high), "65536", "the cell after the last", .max = 65536},
    {0},
};

static const hla_federate_type watcher = {.name = "watcher",
                                          .parameters_size = sizeof(struct watcher),
                                          .options = options,
                                          .prepare = prepare,
                                          .start = start,
                                          .time_constrained_enabled = step,
                                          .time_advance_grant = step,
                                          .discover_object_instance = discover,
                                          .reflect_attribute_values = reflect,
                                          .attributes_in_scope = in_scope,
                                          .attributes_out_of_scope = out_of_scope};

HLA_FEDERATES(&watcher);
