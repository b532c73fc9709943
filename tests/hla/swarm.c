#include "tests/hla/swarm.h"

#include <glib.h>

#define DIMENSION(name) "<dimension><name>" name "</name></dimension>"
#define STAMPED_IN_SPACE                                                                     \
    "<dimensions><dimension>x</dimension><dimension>y</dimension><dimension>z</dimension></" \
    "dimensions><order>TimeStamp</order>"
static const char fom[] =
    "<objectModel><objects><objectClass><name>Bee</name><attribute><name>place</name>" STAMPED_IN_SPACE
    "</attribute></objectClass></objects>"
    "<interactions><interactionClass><name>Buzz</name>" STAMPED_IN_SPACE "</interactionClass></interactions>"
    "<dimensions>" DIMENSION("x") DIMENSION("y") DIMENSION("z") "</dimensions></objectModel>";

struct parameters {
    const struct swarm *swarm;
    fom_handle bee, place, buzz, dimensions[SWARM_DIMENSIONS];
};

enum book { REFLECTED, RECEIVED, IN_SCOPE, KNOWN, BOOKS };

struct bee {
    hla_region regions[SIDES];
    hla_instance instance;
    bool is_needed;
    uint64_t books[BOOKS][SWARM_LIMIT / 64]; /* sets of federates */
};

void swarm_allocate_plan(struct swarm *swarm)
{
    g_assert(swarm->count <= SWARM_LIMIT);
    swarm->plan = g_new0(hla_range, (size_t)swarm->steps * (size_t)swarm->count * SIDES * SWARM_DIMENSIONS);
}

static bool overlap(const struct swarm *swarm, const hla_range *one, const hla_range *other)
{
    for (int i = 0; i < swarm->dimensions; i++)
        if (one[i].upper <= other[i].lower || other[i].upper <= one[i].lower)
            return false;
    return true;
}

bool swarm_reaches(const struct swarm *swarm, int step, int sender, int receiver)
{
    return sender != receiver &&
           overlap(swarm, swarm_box(swarm, step, sender, UPDATING), swarm_box(swarm, step, receiver, SUBSCRIBING));
}

static bool has(const fw_lp *lp, enum book book, unsigned federate)
{
    return ((const struct bee *)lp->state)->books[book][federate / 64] >> federate % 64 & 1;
}

static void enter(fw_lp *lp, enum book book, unsigned federate, bool is_in)
{
    if (has(lp, book, federate) == is_in)
        fw_fail(lp, "it was told the same twice of federate %u, in book %d", federate, book);
    ((struct bee *)lp->state)->books[book][federate / 64] ^= UINT64_C(1) << federate % 64;
}

static unsigned registrar_of(hla_instance instance)
{
    return (unsigned)(instance >> 32) - 1;
}

static void move(fw_lp *lp, int step)
{
    const struct parameters *parameters = lp->parameters;
    const struct swarm *swarm = parameters->swarm;
    const struct bee *self = lp->state;
    for (enum side side = 0; side < SIDES; side++) {
        const hla_range *box = swarm_box(swarm, step, (int)lp->id, side);
        if (step && !memcmp(box, swarm_box(swarm, step - 1, (int)lp->id, side), SWARM_DIMENSIONS * sizeof *box))
            continue;
        for (int i = 0; i < swarm->dimensions; i++)
            HLA_CHECK(lp, hla_set_range_bounds(lp, self->regions[side], parameters->dimensions[i], box[i]));
        HLA_CHECK(lp, hla_commit_region_modifications(lp, &self->regions[side], 1));
    }
}

static void start(fw_lp *lp)
{
    const struct parameters *parameters = lp->parameters;
    struct bee *self = lp->state;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_set_attribute_scope_advisory_switch(lp, parameters->swarm->is_advised));
    HLA_CHECK(lp, hla_set_attribute_relevance_advisory_switch(lp, parameters->swarm->is_advised));
    for (enum side side = 0; side < SIDES; side++)
        HLA_CHECK(lp, hla_create_region(lp, parameters->dimensions, (size_t)parameters->swarm->dimensions,
                                        &self->regions[side]));
    move(lp, 0);
    hla_attribute_regions pair = {&parameters->place, 1, &self->regions[UPDATING], 1};
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, parameters->bee, &parameters->place, 1));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, parameters->buzz));
    HLA_CHECK(lp, hla_register_object_instance_with_regions(lp, parameters->bee, &pair, 1, NULL, &self->instance));
    pair.regions = &self->regions[SUBSCRIBING];
    HLA_CHECK(lp, hla_subscribe_object_class_attributes_with_regions(lp, parameters->bee, &pair, 1, true, NULL));
    HLA_CHECK(lp, hla_subscribe_interaction_class_with_regions(lp, parameters->buzz, pair.regions, 1, true));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_integer(1)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
}

/* Both may move at once, so one's new region may meet the other's old one. */
static bool may_have_met(const struct swarm *swarm, int last_step, int sender, int receiver)
{
    for (int step = 0; step <= last_step; step++)
        for (int other = MAX(step - 1, 0); other <= MIN(step + 1, last_step); other++)
            if (overlap(swarm, swarm_box(swarm, step, sender, UPDATING),
                        swarm_box(swarm, other, receiver, SUBSCRIBING)))
                return true;
    return false;
}

static void compare_with_plan(fw_lp *lp, int step)
{
    const struct swarm *swarm = ((const struct parameters *)lp->parameters)->swarm;
    struct bee *self = lp->state;
    int me = (int)lp->id;
    bool is_needed = false;
    for (int other = 0; other < swarm->count; other++) {
        bool is_near = swarm_reaches(swarm, step, other, me), is_known = has(lp, KNOWN, (unsigned)other);
        bool truths[BOOKS] = {is_near && !swarm->is_silent, is_near && !swarm->is_silent, is_near && swarm->is_advised,
                              is_near || (is_known && !swarm->forgets && may_have_met(swarm, step, other, me))};
        for (enum book book = 0; book < BOOKS; book++)
            if (has(lp, book, (unsigned)other) != truths[book])
                fw_fail(lp, "federate %d is wrongly %s book %d", other, truths[book] ? "not in" : "in", book);
        is_needed |= swarm->is_advised && swarm_reaches(swarm, step, me, other);
    }
    if (self->is_needed != is_needed)
        fw_fail(lp, "its updates are wrongly %s", is_needed ? "off" : "on");
    memset(self->books[REFLECTED], 0, sizeof *self->books);
    memset(self->books[RECEIVED], 0, sizeof *self->books);
}

static void step(fw_lp *lp, fw_time time)
{
    const struct parameters *parameters = lp->parameters;
    const struct bee *self = lp->state;
    int number = (int)(time.integer / 2);
    fw_time next = fw_integer(time.integer + 1);
    if (time.integer % 2)
        compare_with_plan(lp, number);
    else if (number)
        move(lp, number);
    if (time.integer % 2 == 0 && !parameters->swarm->is_silent) {
        hla_value value = {parameters->place, &number, sizeof number};
        HLA_CHECK(lp, hla_update_attribute_values(lp, self->instance, &value, 1, HLA_NO_TAG, &next, NULL));
        HLA_CHECK(lp, hla_send_interaction_with_regions(lp, parameters->buzz, NULL, 0, &self->regions[UPDATING], 1,
                                                        HLA_NO_TAG, &next, NULL));
    }
    HLA_CHECK(lp, next.integer < 2L * parameters->swarm->steps ? hla_time_advance_request(lp, next)
                                                               : hla_disable_time_regulation(lp));
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    (void)instance, (void)class, (void)name;
    enter(lp, KNOWN, producer - 1, true);
}

static void reflect(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)instance;
    enter(lp, REFLECTED, message->producer - 1, true);
    fw_result_count(lp, "messages", 1);
}

static void receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    (void)class;
    enter(lp, RECEIVED, message->producer - 1, true);
    fw_result_count(lp, "messages", 1);
}

static void in_scope(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)attributes, (void)count;
    enter(lp, IN_SCOPE, registrar_of(instance), true);
}

static void out_of_scope(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)attributes, (void)count;
    enter(lp, IN_SCOPE, registrar_of(instance), false);
    if (!((const struct parameters *)lp->parameters)->swarm->forgets)
        return;
    HLA_CHECK(lp, hla_local_delete_object_instance(lp, instance));
    enter(lp, KNOWN, registrar_of(instance), false);
}

static void updates_on(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count,
                       const char *rate)
{
    (void)instance, (void)attributes, (void)count, (void)rate;
    ((struct bee *)lp->state)->is_needed = true;
}

static void updates_off(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)instance, (void)attributes, (void)count;
    ((struct bee *)lp->state)->is_needed = false;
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
                              .state_size = sizeof(struct bee),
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
        type.attributes_out_of_scope = out_of_scope;
        type.turn_updates_on_for_object_instance = updates_on;
        type.turn_updates_off_for_object_instance = updates_off;
    }
    hla_add_federates(hla_create_federation(run, "swarm", &(fom_source){"swarm", fom, sizeof fom - 1}, 1), &type, "bee",
                      swarm->count, &(struct parameters){swarm});
}

struct trial swarm_trial(const struct swarm *swarm)
{
    static const fw_model model = {FW_ABI_VERSION, "swarm", .setup = setup, .end = "1000", .time_type = FW_INT64};
    return (struct trial){&model, swarm};
}
