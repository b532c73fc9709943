/* The events that a federation takes follow what it has to tell, however many regions or instances one federate has. */
#include "tests/hla/world.h"
#include "tests/support/cluster.h"
#include "tests/support/suite.h"

#include <fedwarp/fom_federation.h>
#include <glib.h>

enum { OWNER, WATCHER };

struct plan {
    int count;
    bool has_update_regions;
    hla_object_class class;
    hla_attribute attribute;
    hla_dimension dimension;
};

struct tally {
    hla_region *regions;
    int64_t discovered, in_scope, out_of_scope;
};

static hla_region region_around(fw_lp *lp, uint64_t point)
{
    hla_dimension dimension = ((const struct plan *)lp->parameters)->dimension;
    hla_region region;
    HLA_CHECK(lp, hla_create_region(lp, &dimension, 1, &region));
    HLA_CHECK(lp, hla_set_range_bounds(lp, region, dimension, (hla_range){point, point + 1}));
    HLA_CHECK(lp, hla_commit_region_modifications(lp, &region, 1));
    return region;
}

static void start(fw_lp *lp)
{
    const struct plan *plan = lp->parameters;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    if (lp->index == WATCHER) {
        HLA_CHECK(lp, hla_set_attribute_scope_advisory_switch(lp, true));
        HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(1)));
        return;
    }
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, plan->class, &plan->attribute, 1));
    for (int i = 0; i < plan->count; i++) {
        hla_attribute_regions pair = {&plan->attribute, 1, &(hla_region){region_around(lp, i)},
                                      plan->has_update_regions};
        HLA_CHECK(lp, hla_register_object_instance_with_regions(lp, plan->class, &pair, 1, NULL, &(hla_instance){0}));
    }
}

/* One region is added at each step, and then one is dropped at each. */
static void step(fw_lp *lp, fw_time time)
{
    const struct plan *plan = lp->parameters;
    struct tally *self = lp->state;
    int number = ((int)time.real - 1) % plan->count;
    self->regions = self->regions ? self->regions : fw_malloc(lp, plan->count * sizeof *self->regions);
    hla_attribute_regions pair = {&plan->attribute, 1, &self->regions[number], 1};
    if (time.real <= plan->count) {
        self->regions[number] = region_around(lp, number);
        HLA_CHECK(lp, hla_subscribe_object_class_attributes_with_regions(lp, plan->class, &pair, 1, true, NULL));
    } else {
        HLA_CHECK(lp, hla_unsubscribe_object_class_attributes_with_regions(lp, plan->class, &pair, 1));
    }
    if (time.real < 2 * plan->count)
        HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(time.real + 1)));
}

static void discover(fw_lp *lp, hla_instance instance, hla_object_class class, const char *name, hla_federate producer)
{
    (void)instance, (void)class, (void)name, (void)producer;
    ((struct tally *)lp->state)->discovered++;
}

static void enter(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)instance, (void)attributes;
    ((struct tally *)lp->state)->in_scope += (int64_t)count;
}

static void leave(fw_lp *lp, hla_instance instance, const hla_attribute *attributes, size_t count)
{
    (void)instance, (void)attributes;
    ((struct tally *)lp->state)->out_of_scope += (int64_t)count;
}

static void finish(fw_lp *lp)
{
    const struct tally *self = lp->state;
    fw_result_count(lp, "discovered", self->discovered);
    fw_result_count(lp, "in_scope", self->in_scope);
    fw_result_count(lp, "out_of_scope", self->out_of_scope);
}

static void setup(fw_setup *run, const void *options)
{
    static const hla_federate_type type = {.name = "member",
                                           .state_size = sizeof(struct tally),
                                           .parameters_size = sizeof(struct plan),
                                           .start = start,
                                           .finish = finish,
                                           .time_advance_grant = step,
                                           .discover_object_instance = discover,
                                           .attributes_in_scope = enter,
                                           .attributes_out_of_scope = leave};
    struct plan plan = *(const struct plan *)options;
    fom_source module = world_module();
    hla_federation *federation = hla_create_federation(run, "growth", &module, 1);
    fom_model *fom = hla_federation_change_fom(federation);
    char *error = NULL;
    g_assert_true(fom_add_dimension(fom, "line", plan.count, &error) &&
                  fom_use_dimension(fom, FOM_OBJECT, "Top.a", "line", &error));
    plan.class = hla_need_class(federation, FOM_OBJECT, "Top");
    plan.attribute = hla_need_member(federation, FOM_OBJECT, plan.class, "a");
    plan.dimension = fom_find_dimension(fom, "line")->handle;
    hla_add_federates(federation, &type, "member", 2, &plan);
}

TEST(a_region_more_or_less_costs_a_few_events)
{
    enum { COUNT = 300, EVENTS_FOR_EACH = 12 };
    static const fw_model model = {FW_ABI_VERSION, "growth", .setup = setup};
    for (int has_regions = 0; has_regions < 2; has_regions++) {
        struct plan plan = {COUNT, has_regions};
        struct outcome outcome = trial_run_everywhere((struct trial){&model, &plan}, 2, NULL);
        CU_ASSERT_EQUAL(outcome_result(&outcome, "discovered"), COUNT);
        CU_ASSERT_EQUAL(outcome_result(&outcome, "in_scope"), COUNT);
        CU_ASSERT_EQUAL(outcome_result(&outcome, "out_of_scope"), COUNT);
        CU_ASSERT(outcome.report->total.committed_events < (uint64_t)COUNT * EVENTS_FOR_EACH);
        outcome_free(&outcome);
    }
}
