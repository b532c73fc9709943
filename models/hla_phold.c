/* PHOLD as a federation. A hop to another federate is an interaction of that federate's class, or in that
 * federate's region. HLA does not deliver to the sender, so a hop to oneself is a time to ask for. */
#include "numbered_fom.h"
#include "workload.h"

#include <fedwarp/fom_federation.h>
#include <stdlib.h>

enum route { ROUTE_CLASSES, ROUTE_REGIONS };
enum style { STYLE_CALLBACKS, STYLE_LOOP };

struct options {
    struct workload workload;
    int route, style;
};

struct parameters {
    struct workload workload;
    const struct numbered_class *classes;
    hla_dimension receiver; /* 0 if each federate has a class; otherwise there is one */
};

struct hopper {
    double *own_hops; /* a heap of times, least first */
    uint32_t own_count, own_capacity;
    hla_region target;
    uint64_t arrivals;    /* since the last grant */
    double *granted;      /* a variable of the main loop */
    struct walker walker; /* last, since its words follow */
};

enum { FIRST_HOPS = 23 }; /* the most that fit the first extent of a heap */

static void add_own_hop(fw_lp *lp, double time)
{
    struct hopper *self = lp->state;
    if (self->own_count == self->own_capacity) {
        self->own_capacity = 2 * self->own_capacity + FIRST_HOPS;
        self->own_hops = fw_realloc(lp, self->own_hops, self->own_capacity * sizeof time);
    }
    uint32_t at = self->own_count++;
    for (; at > 0 && time < self->own_hops[(at - 1) / 2]; at = (at - 1) / 2)
        self->own_hops[at] = self->own_hops[(at - 1) / 2];
    self->own_hops[at] = time;
}

static void drop_first_own_hop(fw_lp *lp)
{
    struct hopper *self = lp->state;
    double *hops = self->own_hops, last = hops[--self->own_count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < self->own_count; at = child, child = 2 * child + 1) {
        child += child + 1 < self->own_count && hops[child + 1] < hops[child];
        if (last <= hops[child])
            break;
        hops[at] = hops[child];
    }
    hops[at] = last;
    if (self->own_count == 0) {
        fw_free(lp, hops);
        self->own_hops = NULL;
        self->own_capacity = 0;
    }
}

static void point_at(fw_lp *lp, hla_region region, fw_id federate)
{
    const struct parameters *parameters = lp->parameters;
    HLA_CHECK(lp,
              hla_set_range_bounds(lp, region, parameters->receiver, (hla_range){federate, federate + UINT64_C(1)}));
    HLA_CHECK(lp, hla_commit_region_modifications(lp, &region, 1));
}

static void declare_regions(fw_lp *lp)
{
    struct hopper *self = lp->state;
    const struct parameters *parameters = lp->parameters;
    hla_region own;
    HLA_CHECK(lp, hla_create_region(lp, &parameters->receiver, 1, &own));
    HLA_CHECK(lp, hla_create_region(lp, &parameters->receiver, 1, &self->target));
    point_at(lp, own, lp->index);
    HLA_CHECK(lp, hla_subscribe_interaction_class_with_regions(lp, parameters->classes->handle, &own, 1, true));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, parameters->classes->handle));
}

static void start(fw_lp *lp)
{
    struct hopper *self = lp->state;
    const struct parameters *parameters = lp->parameters;
    walker_start(&self->walker, &parameters->workload, lp->index);
    for (int64_t i = 0; i < parameters->workload.population; i++)
        add_own_hop(lp, walker_delay(&self->walker, &parameters->workload));

    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_real(parameters->workload.lookahead)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
    if (parameters->receiver)
        declare_regions(lp);
    else
        HLA_CHECK(lp, hla_subscribe_interaction_class(lp, parameters->classes[lp->index].handle));
}

static void ask(fw_lp *lp, fw_time granted)
{
    (void)granted;
    const struct hopper *self = lp->state;
    const struct parameters *parameters = lp->parameters;
    fw_time next = fw_real(self->own_count ? self->own_hops[0] : INFINITY);
    if (parameters->workload.lookahead > 0)
        HLA_CHECK(lp, hla_next_message_request(lp, next));
    else
        HLA_CHECK(lp, hla_next_message_request_available(lp, next));
}

static void receive(fw_lp *lp, hla_interaction_class class, const hla_message *message)
{
    (void)class, (void)message;
    ((struct hopper *)lp->state)->arrivals++;
}

static void send_hop(fw_lp *lp, fw_id to, fw_time at)
{
    const struct parameters *parameters = lp->parameters;
    const struct numbered_class *class = &parameters->classes[parameters->receiver ? 0 : to];
    uint64_t bytes[NUMBERED_VALUE_BYTES / 8] = {lp->index};
    hla_value value = {class->value, bytes, sizeof bytes};
    if (parameters->receiver) {
        hla_region target = ((const struct hopper *)lp->state)->target;
        point_at(lp, target, to);
        HLA_CHECK(lp,
                  hla_send_interaction_with_regions(lp, class->handle, &value, 1, &target, 1, HLA_NO_TAG, &at, NULL));
        return;
    }
    /* A class is published when it is first needed, or the declarations would grow with the square of the federates. */
    HLA_CHECK(lp, hla_publish_interaction_class(lp, class->handle));
    HLA_CHECK(lp, hla_send_interaction(lp, class->handle, &value, 1, HLA_NO_TAG, &at, NULL));
}

static void make_due_hops(fw_lp *lp, fw_time time)
{
    struct hopper *self = lp->state;
    const struct parameters *parameters = lp->parameters;
    for (; self->own_count && self->own_hops[0] <= time.real; self->arrivals++)
        drop_first_own_hop(lp);
    for (; self->arrivals; self->arrivals--) {
        struct hop hop = walker_hop(&self->walker, &parameters->workload, lp->index);
        if (hop.to == lp->index)
            add_own_hop(lp, time.real + hop.delay);
        else
            send_hop(lp, hop.to, fw_real(time.real + hop.delay));
    }
}

static void granted(fw_lp *lp, fw_time time)
{
    make_due_hops(lp, time);
    ask(lp, time);
}

/* ---- The same federate, with a main loop ---- */

static void note_grant(fw_lp *lp, fw_time time)
{
    *((struct hopper *)lp->state)->granted = time.real;
}

static void main_loop(fw_lp *lp)
{
    double time = -1;
    ((struct hopper *)lp->state)->granted = &time;
    start(lp);
    while (time < 0)
        HLA_CHECK(lp, hla_evoke_callback(lp, NULL));
    for (;;) {
        ask(lp, fw_real(time));
        time = -1;
        while (time < 0)
            HLA_CHECK(lp, hla_evoke_multiple_callbacks(lp, NULL));
        make_due_hops(lp, fw_real(time));
    }
}

/* ---- The federation ---- */

static void finish(fw_lp *lp)
{
    walker_report(lp, &((const struct hopper *)lp->state)->walker);
}

static hla_dimension add_receiver_dimension(fw_setup *run, hla_federation *federation, int64_t federates)
{
    fom_model *fom = hla_federation_change_fom(federation);
    char *error = NULL;
    if (fom && fom_add_dimension(fom, "Receiver", federates, &error) &&
        fom_use_dimension(fom, FOM_INTERACTION, "Number0", "Receiver", &error))
        return fom_find_dimension(fom, "Receiver")->handle;
    if (error)
        fw_setup_fail(run, "%s", error);
    free(error);
    return 0;
}

static void setup(fw_setup *run, const void *options)
{
    struct parameters parameters = {.workload = ((const struct options *)options)->workload};
    workload_prepare(run, &parameters.workload);
    hla_federate_type type = {.name = "hopper",
                              .state_size = sizeof(struct hopper) + workload_word_bytes(&parameters.workload),
                              .parameters_size = sizeof parameters,
                              .start = start,
                              .time_constrained_enabled = ask,
                              .receive_interaction = receive,
                              .time_advance_grant = granted,
                              .finish = finish};
    if (((const struct options *)options)->style == STYLE_LOOP) {
        type.start = NULL;
        type.main_loop = main_loop;
        type.time_constrained_enabled = type.time_advance_grant = note_grant;
    }
    int64_t count = parameters.workload.lps;
    bool by_regions = ((const struct options *)options)->route == ROUTE_REGIONS;
    hla_federation *federation =
        numbered_federation(run, "hla-phold", FOM_INTERACTION, by_regions ? 1 : count, &parameters.classes);
    if (by_regions)
        parameters.receiver = add_receiver_dimension(run, federation, count);
    hla_add_federates(federation, &type, "hopper", count, &parameters);
}

static const fw_option options[] = {
    WORKLOAD_OPTIONS,
    {"route", FW_CHOICE, offsetof(struct options, route), "classes", "how a hop finds its federate",
     .choices = "classes|regions"},
    {"style", FW_CHOICE, offsetof(struct options, style), "callbacks", "how the federates are written",
     .choices = "callbacks|loop"},
    {0},
};

FW_MODEL(.name = "hla-phold", .help = "PHOLD as an HLA federation: interactions hop between federates.",
         .options = options, .options_size = sizeof(struct options), .setup = setup, .end = "100");
