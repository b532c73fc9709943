/* Time-stepped federates that use one group of HLA services at every step. Each has a class of its own, and listens
 * to that of the one before it. */
#include "models/numbered_fom.h"

#include <stdio.h>

struct ring {
    int64_t federates;
    int exercise;
    double save_interval;
    const struct numbered_class *classes;
};

struct member {
    hla_instance own, neighbours;
    int64_t steps;
};

static const struct numbered_class *class_of(const fw_lp *lp, int before)
{
    const struct ring *ring = lp->parameters;
    return &ring->classes[(lp->index + ring->federates - before) % ring->federates];
}

static struct member *self(const fw_lp *lp)
{
    return lp->state;
}

static void join(fw_lp *lp)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(1)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
    for (int i = 0; i < 2; i++)
        HLA_CHECK(lp, hla_publish_object_class_attributes(lp, class_of(lp, i)->handle, &class_of(lp, i)->value, 1));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, class_of(lp, 1)->handle, &class_of(lp, 1)->value, 1));
    HLA_CHECK(lp, hla_register_object_instance(lp, class_of(lp, 0)->handle, &self(lp)->own));
}

static void update(fw_lp *lp, hla_instance instance, const fw_time *time, hla_retraction *retraction)
{
    int64_t bytes[NUMBERED_VALUE_BYTES / 8] = {self(lp)->steps};
    hla_value value = {class_of(lp, 0)->value, bytes, sizeof bytes};
    HLA_CHECK(lp, hla_update_attribute_values(lp, instance, &value, 1, HLA_NO_TAG, time, retraction));
}

/* ---- The exercises ---- */

static void only_advance(fw_lp *lp)
{
    (void)lp;
}

static void rejoin(fw_lp *lp)
{
    HLA_CHECK(lp, hla_resign_federation_execution(lp, HLA_CANCEL_THEN_DELETE_THEN_DIVEST));
    HLA_CHECK(lp, hla_start_later(lp, fw_after(lp, 1)));
}

static void synchronize(fw_lp *lp)
{
    if (lp->index == 0)
        HLA_CHECK(lp, hla_register_federation_synchronization_point(lp, "step", HLA_NO_TAG, NULL, 0));
}

static void resubscribe(fw_lp *lp)
{
    const struct numbered_class *class = class_of(lp, 1);
    HLA_CHECK(lp, hla_unsubscribe_object_class(lp, class->handle));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, class->handle, &class->value, 1));
}

static void replace_instance(fw_lp *lp)
{
    HLA_CHECK(lp, hla_delete_object_instance(lp, self(lp)->own, HLA_NO_TAG, NULL, NULL));
    HLA_CHECK(lp, hla_register_object_instance(lp, class_of(lp, 0)->handle, &self(lp)->own));
    update(lp, self(lp)->own, NULL, NULL);
}

static void reserve_name(fw_lp *lp)
{
    char name[32];
    (void)snprintf(name, sizeof name, "name-%u-%u", lp->index, (unsigned)self(lp)->steps);
    HLA_CHECK(lp, hla_reserve_object_instance_name(lp, name));
}

/* A federate and the next one take an attribute from one another by turns. */
static void acquire(fw_lp *lp)
{
    bool back = self(lp)->steps % 2;
    hla_instance instance = back ? self(lp)->own : self(lp)->neighbours;
    if (self(lp)->steps >= 2)
        HLA_CHECK(lp, hla_attribute_ownership_acquisition(lp, instance, &class_of(lp, !back)->value, 1, HLA_NO_TAG));
}

static void retract(fw_lp *lp)
{
    hla_retraction retraction;
    fw_time later = fw_after(lp, 3);
    update(lp, self(lp)->own, &later, &retraction);
    HLA_CHECK(lp, hla_retract(lp, retraction));
}

static void look_up(fw_lp *lp)
{
    const char *name;
    hla_object_class class;
    hla_instance instance;
    HLA_CHECK(lp, hla_get_object_class_name(lp, class_of(lp, 0)->handle, &name));
    HLA_CHECK(lp, hla_get_object_class_handle(lp, name, &class));
    HLA_CHECK(lp, hla_get_object_instance_name(lp, self(lp)->own, &name));
    HLA_CHECK(lp, hla_get_object_instance_handle(lp, name, &instance));
}

/* The first federate asks for everybody's time. */
static void manage(fw_lp *lp)
{
    if (lp->index != 0)
        return;
    hla_object_class class;
    hla_attribute time;
    HLA_CHECK(lp, hla_get_object_class_handle(lp, "HLAmanager.HLAfederate", &class));
    HLA_CHECK(lp, hla_get_attribute_handle(lp, class, "HLAlogicalTime", &time));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, class, &time, 1));
    HLA_CHECK(lp, hla_request_class_attribute_value_update(lp, class, &time, 1, HLA_NO_TAG));
}

#define EXERCISES "time|joining|synchronization|declaration|object|names|ownership|retraction|support|management"
static void (*const exercises[])(fw_lp *) = {only_advance, rejoin,  synchronize, resubscribe, replace_instance,
                                             reserve_name, acquire, retract,     look_up,     manage};

/* ---- Callbacks ---- */

static void advance(fw_lp *lp, fw_time time)
{
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(time.real + 1)));
}

static void step(fw_lp *lp, fw_time time)
{
    void (*exercise)(fw_lp *) = exercises[((const struct ring *)lp->parameters)->exercise];
    self(lp)->steps++;
    exercise(lp);
    if (exercise != rejoin)
        advance(lp, time);
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    (void)class, (void)name, (void)producer;
    self(lp)->neighbours = instance;
}

static void achieve(fw_lp *lp, const char *label, hla_bytes tag)
{
    (void)tag;
    HLA_CHECK(lp, hla_synchronization_point_achieved(lp, label, true));
}

static void release_name(fw_lp *lp, const char *name)
{
    HLA_CHECK(lp, hla_release_object_instance_name(lp, name));
}

static void release(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    (void)tag;
    HLA_CHECK(lp, hla_attribute_ownership_divestiture_if_wanted(lp, instance, attributes, count, NULL, NULL));
}

static void finish(fw_lp *lp)
{
    fw_result_count(lp, "steps", self(lp)->steps);
}

static const hla_federate_type member = {.name = "member",
                                         .state_size = sizeof(struct member),
                                         .parameters_size = sizeof(struct ring),
                                         .start = join,
                                         .time_constrained_enabled = advance,
                                         .time_advance_grant = step,
                                         .discover_object_instance = discover,
                                         .announce_synchronization_point = achieve,
                                         .object_instance_name_reservation_succeeded = release_name,
                                         .request_attribute_ownership_release = release,
                                         .finish = finish};

static void setup(fw_setup *run, const void *options)
{
    struct ring ring = *(const struct ring *)options;
    hla_federation *federation = numbered_federation(run, "services", FOM_OBJECT, ring.federates, &ring.classes);
    hla_add_federates(federation, &member, "member", ring.federates, &ring);
    if (ring.save_interval)
        hla_schedule_federation_save(federation, "latest", fw_real(ring.save_interval), fw_real(ring.save_interval));
}

static const fw_option options[] = {
    {"federates", FW_INTEGER, offsetof(struct ring, federates), "32", "federates in the ring", .min = 2, .max = 1e6},
    {"exercise", FW_CHOICE, offsetof(struct ring, exercise), "time", "what each does at a step", .choices = EXERCISES},
    {"save-interval", FW_REAL, offsetof(struct ring, save_interval), "0", "between saves; 0 for none", .max = 1e15},
    {0},
};

FW_MODEL(.name = "services", .help = "A ring of federates that use one group of HLA services at every step.",
         .options = options, .options_size = sizeof(struct ring), .setup = setup, .end = "100");
