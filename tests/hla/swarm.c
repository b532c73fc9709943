#include "tests/hla/swarm.h"

#include <glib.h>

#define DIMENSION(name) "<dimension><name>" name "</name></dimension>"
#define USE(name) "<dimension>" name "</dimension>"
#define STAMPED_IN_SPACE "<dimensions>" USE("x") USE("y") USE("z") "</dimensions><order>TimeStamp</order>"
static const char fom[] =
    "<objectModel><objects><objectClass><name>Bee</name><attribute><name>place</name>" STAMPED_IN_SPACE
    "</attribute></objectClass></objects>"
    "<interactions><interactionClass><name>Buzz</name>" STAMPED_IN_SPACE "</interactionClass></interactions>"
    "<dimensions>" DIMENSION("x") DIMENSION("y") DIMENSION("z") "</dimensions></objectModel>";

struct parameters {
    const struct swarm *swarm;
    fom_handle bee, place, buzz, dimensions[SWARM_DIMENSIONS];
};

enum book { REFLECTED, RECEIVED, IN_SCOPE, KNOWN, NEEDED, BOOKS };

struct keeper {
    uint64_t books[BOOKS][SWARM_LIMIT / 64]; /* sets of bees */
    int delays;
    struct bee {
        hla_region regions[SIDES];
        hla_instance instance;
    } bees[];
};

static const struct swarm *swarm_of(const fw_lp *lp)
{
    return ((const struct parameters *)lp->parameters)->swarm;
}

/* This relies on how handles are made. */
static int bee_of(const fw_lp *lp, hla_instance instance)
{
    return (int)((instance >> 32) - 1) * swarm_of(lp)->hive + (int)(uint32_t)instance - 1;
}

static bool has(const fw_lp *lp, enum book book, int bee)
{
    return ((const struct keeper *)lp->state)->books[book][bee / 64] >> bee % 64 & 1;
}

static void enter(fw_lp *lp, enum book book, int bee, bool is_in)
{
    if (has(lp, book, bee) == is_in)
        fw_fail(lp, "it was told the same twice of bee %d, in book %d", bee, book);
    ((struct keeper *)lp->state)->books[book][bee / 64] ^= UINT64_C(1) << bee % 64;
    if (book <= RECEIVED)
        fw_result_count(lp, "messages", 1);
}

static void compare_with_plan(fw_lp *lp, int step)
{
    const struct swarm *swarm = swarm_of(lp);
    for (int bee = 0; bee < swarm->count; bee++) {
        bool is_near = swarm_reaches(swarm, step, bee, (int)lp->id), is_needed = false;
        for (int other = 0; bee / swarm->hive == (int)lp->id && other < swarm->count / swarm->hive; other++)
            is_needed |= swarm_reaches(swarm, step, bee, other);
        bool may_stay_known =
            has(lp, KNOWN, bee) && !swarm->forgets && swarm_may_have_met(swarm, step, bee, (int)lp->id);
        bool truths[BOOKS] = {is_near, is_near, is_near && swarm->is_advised, is_near || may_stay_known,
                              is_needed && swarm->is_advised};
        for (enum book book = 0; book < BOOKS; book++)
            if (has(lp, book, bee) != truths[book])
                fw_fail(lp, "bee %d is wrongly %s book %d", bee, truths[book] ? "not in" : "in", book);
    }
    struct keeper *self = lp->state;
    memset(self->books[REFLECTED], 0, sizeof *self->books);
    memset(self->books[RECEIVED], 0, sizeof *self->books);
}

static void move(fw_lp *lp, int step, int index)
{
    const struct parameters *parameters = lp->parameters;
    const struct swarm *swarm = parameters->swarm;
    const hla_region *regions = ((struct keeper *)lp->state)->bees[index].regions;
    int bee = (int)lp->id * swarm->hive + index;
    for (enum side side = 0; side < SIDES; side++) {
        const hla_range *box = swarm_box(swarm, step, bee, side);
        if (step && !memcmp(box, swarm_box(swarm, step - 1, bee, side), SWARM_DIMENSIONS * sizeof *box))
            continue;
        for (int i = 0; i < swarm->dimensions; i++)
            HLA_CHECK(lp, hla_set_range_bounds(lp, regions[side], parameters->dimensions[i], box[i]));
        HLA_CHECK(lp, hla_commit_region_modifications(lp, &regions[side], 1));
    }
}

static void start(fw_lp *lp)
{
    const struct parameters *parameters = lp->parameters;
    const struct swarm *swarm = parameters->swarm;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_set_attribute_scope_advisory_switch(lp, swarm->is_advised));
    HLA_CHECK(lp, hla_set_attribute_relevance_advisory_switch(lp, swarm->is_advised));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, parameters->bee, &parameters->place, 1));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, parameters->buzz));
    for (int i = 0; i < swarm->hive; i++) {
        struct bee *bee = &((struct keeper *)lp->state)->bees[i];
        for (enum side side = 0; side < SIDES; side++)
            HLA_CHECK(lp,
                      hla_create_region(lp, parameters->dimensions, (size_t)swarm->dimensions, &bee->regions[side]));
        move(lp, 0, i);
        hla_attribute_regions pair = {&parameters->place, 1, &bee->regions[UPDATING], 1};
        HLA_CHECK(lp, hla_register_object_instance_with_regions(lp, parameters->bee, &pair, 1, NULL, &bee->instance));
        pair.regions = &bee->regions[SUBSCRIBING];
        HLA_CHECK(lp, hla_subscribe_object_class_attributes_with_regions(lp, parameters->bee, &pair, 1, true, NULL));
        HLA_CHECK(lp, hla_subscribe_interaction_class_with_regions(lp, parameters->buzz, pair.regions, 1, true));
    }
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_integer(1)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
}

/* A federate dawdles by waiting for the answers to queries. */
static void fly(fw_lp *lp)
{
    const struct parameters *parameters = lp->parameters;
    struct keeper *self = lp->state;
    if (self->delays-- > 0) {
        HLA_CHECK(lp, hla_query_interaction_transportation_type(lp, lp->id + 1, parameters->buzz));
        return;
    }
    fw_time next = fw_integer(lp->now.integer + 1);
    for (int i = 0; i < parameters->swarm->hive; i++) {
        const struct bee *bee = &self->bees[i];
        hla_bytes tag = {&bee->instance, sizeof bee->instance};
        move(lp, (int)(lp->now.integer / 2), i);
        HLA_CHECK(lp,
                  hla_update_attribute_values(lp, bee->instance, &(hla_value){parameters->place}, 1, tag, &next, NULL));
        HLA_CHECK(lp, hla_send_interaction_with_regions(lp, parameters->buzz, NULL, 0, &bee->regions[UPDATING], 1, tag,
                                                        &next, NULL));
    }
    HLA_CHECK(lp, hla_time_advance_request(lp, next));
}

static void answered(fw_lp *lp, hla_federate federate, hla_interaction_class class, hla_transportation transportation)
{
    (void)federate, (void)class, (void)transportation;
    fly(lp);
}

static void step(fw_lp *lp, fw_time time)
{
    int number = (int)(time.integer / 2);
    if (time.integer % 2 == 0) {
        ((struct keeper *)lp->state)->delays = swarm_of(lp)->dawdles ? (int)fw_random_integer(lp, 0, 4) : 0;
        fly(lp);
        return;
    }
    compare_with_plan(lp, number);
    HLA_CHECK(lp, number + 1 < swarm_of(lp)->steps ? hla_time_advance_request(lp, fw_integer(time.integer + 1))
                                                   : hla_disable_time_regulation(lp));
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    (void)class, (void)name, (void)producer;
    enter(lp, KNOWN, bee_of(lp, instance), true);
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)message;
    enter(lp, REFLECTED, bee_of(lp, instance), true);
}

static void receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    (void)class;
    hla_instance instance;
    memcpy(&instance, message->tag.data, sizeof instance);
    enter(lp, RECEIVED, bee_of(lp, instance), true);
}

#define ADVISORY(name, book, is_in, ...)                                                              \
    static void name(fw_lp *lp, hla_instance instance, G_GNUC_UNUSED const hla_attribute *attributes, \
                     G_GNUC_UNUSED size_t count, ##__VA_ARGS__)                                       \
    {                                                                                                 \
        enter(lp, book, bee_of(lp, instance), is_in);                                                 \
    }
ADVISORY(in_scope, IN_SCOPE, true)
ADVISORY(out_of_scope, IN_SCOPE, false)
ADVISORY(updates_on, NEEDED, true, G_GNUC_UNUSED const char *rate)
ADVISORY(updates_off, NEEDED, false)

static void forget(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    out_of_scope(lp, instance, attributes, count);
    HLA_CHECK(lp, hla_local_delete_object_instance(lp, instance));
    enter(lp, KNOWN, bee_of(lp, instance), false);
}

static void prepare(hla_federation *federation, void *filled)
{
    struct parameters *parameters = filled;
    parameters->bee = hla_need_class(federation, FOM_OBJECT, "Bee");
    parameters->place = hla_need_member(federation, FOM_OBJECT, parameters->bee, "place");
    parameters->buzz = hla_need_class(federation, FOM_INTERACTION, "Buzz");
    for (int i = 0; i < SWARM_DIMENSIONS; i++)
        parameters->dimensions[i] =
            fom_find_dimension(hla_federation_fom(federation), (char[]){(char)('x' + i), '\0'})->handle;
}

static void setup(fw_setup *run, const void *options)
{
    const struct swarm *swarm = options;
    hla_federate_type type = {.name = "bee",
                              .state_size = sizeof(struct keeper) + (size_t)swarm->hive * sizeof(struct bee),
                              .report_interaction_transportation_type = answered,
                              .time_type = FW_INT64,
                              .parameters_size = sizeof(struct parameters),
                              .prepare = prepare,
                              .start = start,
                              .time_constrained_enabled = step,
                              .time_advance_grant = step,
                              .discover_object_instance = discover,
                              .reflect_attribute_values = reflect,
                              .receive_interaction = receive};
    if (swarm->is_advised) {
        type.attributes_in_scope = in_scope;
        type.attributes_out_of_scope = swarm->forgets ? forget : out_of_scope;
        type.turn_updates_on_for_object_instance = updates_on;
        type.turn_updates_off_for_object_instance = updates_off;
    }
    hla_add_federates(hla_create_federation(run, "swarm", &(fom_source){"swarm", fom, sizeof fom - 1}, 1), &type, "bee",
                      swarm->count / swarm->hive, &(struct parameters){swarm});
}

struct trial swarm_trial(const struct swarm *swarm)
{
    static const fw_model model = {FW_ABI_VERSION, "swarm", .setup = setup, .end = "1000", .time_type = FW_INT64};
    return (struct trial){&model, swarm};
}
