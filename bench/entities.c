/* The usual shape of a federation: few federates that move many entities each, and a few that watch them all. */
#include "models/numbered_fom.h"

struct crowd {
    int64_t movers, entities, watchers, latecomers;
    double late;
    const struct numbered_class *class;
};

struct member {
    hla_instance *instances;
    int64_t discovered, reflected;
};

static void join(fw_lp *lp)
{
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(1)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
}

static void step(fw_lp *lp, fw_time time)
{
    const struct member *self = lp->state;
    const struct crowd *crowd = lp->parameters;
    fw_time next = fw_real(time.real + 1);
    for (int64_t i = 0; self->instances && i < crowd->entities; i++) {
        double place[NUMBERED_VALUE_BYTES / 8] = {(double)i, next.real};
        hla_value value = {crowd->class->value, place, sizeof place};
        HLA_CHECK(lp, hla_update_attribute_values(lp, self->instances[i], &value, 1, HLA_NO_TAG, &next, NULL));
    }
    HLA_CHECK(lp, hla_time_advance_request(lp, next));
}

static void start_mover(fw_lp *lp)
{
    struct member *self = lp->state;
    const struct crowd *crowd = lp->parameters;
    join(lp);
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, crowd->class->handle, &crowd->class->value, 1));
    self->instances = fw_malloc(lp, (size_t)crowd->entities * sizeof *self->instances);
    for (int64_t i = 0; i < crowd->entities; i++)
        HLA_CHECK(lp, hla_register_object_instance(lp, crowd->class->handle, &self->instances[i]));
}

static void start_watcher(fw_lp *lp)
{
    const struct crowd *crowd = lp->parameters;
    if (lp->index >= crowd->watchers && lp->now.real == 0) {
        HLA_CHECK(lp, hla_start_later(lp, fw_real(crowd->late)));
        return;
    }
    join(lp);
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, crowd->class->handle, &crowd->class->value, 1));
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    (void)instance, (void)class, (void)name, (void)producer;
    ((struct member *)lp->state)->discovered++;
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)instance, (void)message;
    ((struct member *)lp->state)->reflected++;
}

static void finish(fw_lp *lp)
{
    const struct member *self = lp->state;
    fw_result_count(lp, "discoveries", self->discovered);
    fw_result_count(lp, "reflections", self->reflected);
}

static void setup(fw_setup *run, const void *options)
{
    struct crowd crowd = *(const struct crowd *)options;
    hla_federation *federation = numbered_federation(run, "entities", FOM_OBJECT, 1, &crowd.class);
    hla_federate_type type = {.name = "mover",
                              .state_size = sizeof(struct member),
                              .parameters_size = sizeof crowd,
                              .start = start_mover,
                              .time_constrained_enabled = step,
                              .time_advance_grant = step,
                              .discover_object_instance = discover,
                              .reflect_attribute_values = reflect,
                              .finish = finish};
    hla_add_federates(federation, &type, "mover", crowd.movers, &crowd);
    type.name = "watcher";
    type.start = start_watcher;
    hla_add_federates(federation, &type, "watcher", crowd.watchers + crowd.latecomers, &crowd);
}

#define FIELD(name) offsetof(struct crowd, name)
static const fw_option options[] = {
    {"movers", FW_INTEGER, FIELD(movers), "50", "federates that own entities", .min = 1, .max = 1e6},
    {"entities", FW_INTEGER, FIELD(entities), "40", "entities that each updates at each step", .min = 1, .max = 1e8},
    {"watchers", FW_INTEGER, FIELD(watchers), "5", "federates that subscribe to all", .max = 1e6},
    {"latecomers", FW_INTEGER, FIELD(latecomers), "0", "further watchers, which join late", .max = 1e6},
    {"late", FW_REAL, FIELD(late), "0.5", "when they join", .min = 1e-9, .max = 1e15},
    {0},
};

FW_MODEL(.name = "entities", .help = "Few federates with many moving entities each, and subscribers to all.",
         .options = options, .options_size = sizeof(struct crowd), .setup = setup, .end = "100");
