/* Depots send vehicles to one another. A vehicle on the road still belongs to the depot that it left, and the one that
 * it reaches pulls it from there. The last depot opens late. Once all know of that, by a synchronization point, each
 * pushes one vehicle to it. */
#include <fedwarp/hla.h>
#include <string.h>

static const char fom[] =
    "<objectModel><objects><objectClass><name>HLAobjectRoot</name><objectClass><name>Vehicle</name>"
    "<attribute><name>Arrival</name><dataType>HLAinteger32BE</dataType><order>TimeStamp</order>"
    "<transportation>HLAreliable</transportation><semantics>The depot that it reaches at the timestamp.</semantics>"
    "</attribute></objectClass></objectClass></objects></objectModel>";

enum { ARRIVAL, PRIVILEGE, ATTRIBUTES };
enum { ARRIVAL_BYTES = 4 };

struct network {
    int64_t depots, vehicles, opening, longest_trip;
    double dispatch;
    hla_object_class vehicle;
    hla_attribute attributes[ATTRIBUTES]; /* they change hands together */
};

struct depot {
    hla_instance *yard; /* the vehicles that stand here */
    size_t parked, room;
    int64_t owned;
    int64_t open_depots;
};

static bool opens_late(const fw_lp *lp)
{
    return lp->index == ((const struct network *)lp->parameters)->depots - 1;
}

static void park(fw_lp *lp, hla_instance vehicle)
{
    struct depot *self = lp->state;
    if (self->parked == self->room) {
        self->room = 2 * self->room + 1;
        self->yard = fw_realloc(lp, self->yard, self->room * sizeof *self->yard);
    }
    self->yard[self->parked++] = vehicle;
    self->owned++;
}

static void start(fw_lp *lp)
{
    struct depot *self = lp->state;
    const struct network *network = lp->parameters;
    if (opens_late(lp) && lp->now.integer < network->opening) {
        HLA_CHECK(lp, hla_start_later(lp, fw_integer(network->opening)));
        return;
    }
    self->open_depots = network->depots - 1;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_integer(1)));
    HLA_CHECK(lp, hla_enable_time_constrained(lp));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, network->vehicle, network->attributes, ATTRIBUTES));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, network->vehicle, &network->attributes[ARRIVAL], 1));
    if (opens_late(lp))
        HLA_CHECK(lp, hla_register_federation_synchronization_point(lp, "opening", HLA_NO_TAG, NULL, 0));
    for (int64_t i = 0; !opens_late(lp) && i < network->vehicles; i++) {
        hla_instance vehicle;
        HLA_CHECK(lp, hla_register_object_instance(lp, network->vehicle, &vehicle));
        park(lp, vehicle);
    }
}

/* ---- Trips ---- */

static void encode_depot(unsigned char bytes[ARRIVAL_BYTES], int64_t depot)
{
    for (int i = 0; i < ARRIVAL_BYTES; i++)
        bytes[i] = (unsigned char)(depot >> 8 * (ARRIVAL_BYTES - 1 - i));
}

static void dispatch(fw_lp *lp, hla_instance vehicle, fw_time time)
{
    const struct depot *self = lp->state;
    const struct network *network = lp->parameters;
    unsigned char bytes[ARRIVAL_BYTES];
    encode_depot(bytes, (lp->index + fw_random_integer(lp, 1, self->open_depots - 1)) % self->open_depots);
    hla_value arrival = {network->attributes[ARRIVAL], bytes, sizeof bytes};
    time.integer += fw_random_integer(lp, 1, network->longest_trip);
    HLA_CHECK(lp, hla_update_attribute_values(lp, vehicle, &arrival, 1, HLA_NO_TAG, &time, NULL));
}

static void step(fw_lp *lp, fw_time time)
{
    struct depot *self = lp->state;
    const struct network *network = lp->parameters;
    for (size_t i = self->parked; i-- > 0;) {
        if (fw_random_uniform(lp, 0, 1) < network->dispatch) {
            dispatch(lp, self->yard[i], time);
            self->yard[i] = self->yard[--self->parked];
        }
    }
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_integer(time.integer + 1)));
}

static void see_arrival(fw_lp *lp, hla_instance vehicle, const hla_message *message)
{
    const struct network *network = lp->parameters;
    unsigned char here[ARRIVAL_BYTES];
    encode_depot(here, lp->index);
    if (message->values[0].size != sizeof here || memcmp(message->values[0].data, here, sizeof here) != 0)
        return;
    HLA_CHECK(lp, hla_attribute_ownership_acquisition(lp, vehicle, network->attributes, ATTRIBUTES, HLA_NO_TAG));
    fw_result_count(lp, "trips", 1);
}

static void hand_over(fw_lp *lp, hla_instance vehicle, const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    (void)tag;
    HLA_CHECK(lp, hla_attribute_ownership_divestiture_if_wanted(lp, vehicle, attributes, count, NULL, NULL));
    ((struct depot *)lp->state)->owned--;
}

static void take_over(fw_lp *lp, hla_instance vehicle, const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    (void)attributes, (void)count, (void)tag;
    park(lp, vehicle);
    fw_result_count(lp, "handovers", 1);
}

/* ---- The opening ---- */

static void acknowledge_opening(fw_lp *lp, const char *label, hla_bytes tag)
{
    (void)tag;
    HLA_CHECK(lp, hla_synchronization_point_achieved(lp, label, true));
}

static void offer_gift(fw_lp *lp, const char *label, const hla_federate *failed, size_t count)
{
    (void)label, (void)failed, (void)count;
    struct depot *self = lp->state;
    const struct network *network = lp->parameters;
    self->open_depots = network->depots;
    if (self->parked)
        HLA_CHECK(lp, hla_negotiated_attribute_ownership_divestiture(lp, self->yard[--self->parked],
                                                                     network->attributes, ATTRIBUTES, HLA_NO_TAG));
}

static void accept_gift(fw_lp *lp, hla_instance vehicle, const hla_attribute *attributes, size_t count, hla_bytes tag)
{
    (void)tag;
    if (opens_late(lp))
        HLA_CHECK(lp, hla_attribute_ownership_acquisition_if_available(lp, vehicle, attributes, count));
}

static void give(fw_lp *lp, hla_instance vehicle, const hla_attribute *attributes, size_t count)
{
    HLA_CHECK(lp, hla_confirm_divestiture(lp, vehicle, attributes, count, HLA_NO_TAG));
    ((struct depot *)lp->state)->owned--;
    fw_result_count(lp, "gifts", 1);
}

/* ---- The model ---- */

static void finish(fw_lp *lp)
{
    fw_result_count(lp, "vehicles", ((const struct depot *)lp->state)->owned);
}

static void prepare(hla_federation *federation, void *parameters)
{
    struct network *network = parameters;
    network->vehicle = hla_need_class(federation, FOM_OBJECT, "Vehicle");
    network->attributes[ARRIVAL] = hla_need_member(federation, FOM_OBJECT, network->vehicle, "Arrival");
    network->attributes[PRIVILEGE] =
        hla_need_member(federation, FOM_OBJECT, network->vehicle, "HLAprivilegeToDeleteObject");
}

static const fw_option options[] = {
    {"depots", FW_INTEGER, offsetof(struct network, depots), "8", "depots, with the one that opens late", .min = 3,
     .max = 1e4},
    {"vehicles", FW_INTEGER, offsetof(struct network, vehicles), "20", "vehicles that each of the others starts with",
     .min = 0, .max = 1e6},
    {"opening", FW_INTEGER, offsetof(struct network, opening), "100", "the hour at which the last depot opens",
     .min = 1, .max = 1e15},
    {"dispatch", FW_REAL, offsetof(struct network, dispatch), "0.1",
     "the chance that a parked vehicle leaves in an hour", .min = 0, .max = 1},
    {"longest-trip", FW_INTEGER, offsetof(struct network, longest_trip), "12", "trips take from 1 to this many hours",
     .min = 1, .max = 1e6},
    {0},
};

static const hla_federate_type depot = {.name = "depot",
                                        .state_size = sizeof(struct depot),
                                        .time_type = FW_INT64,
                                        .parameters_size = sizeof(struct network),
                                        .options = options,
                                        .prepare = prepare,
                                        .start = start,
                                        .finish = finish,
                                        .time_constrained_enabled = step,
                                        .time_advance_grant = step,
                                        .reflect_attribute_values = see_arrival,
                                        .request_attribute_ownership_release = hand_over,
                                        .attribute_ownership_acquisition_notification = take_over,
                                        .announce_synchronization_point = acknowledge_opening,
                                        .federation_synchronized = offer_gift,
                                        .request_attribute_ownership_assumption = accept_gift,
                                        .request_divestiture_confirmation = give};

static void setup(fw_setup *run, const void *network)
{
    hla_federation *federation =
        hla_create_federation(run, "logistics", &(fom_source){"logistics", fom, sizeof fom - 1}, 1);
    hla_add_federates(federation, &depot, "depot", ((const struct network *)network)->depots, network);
}

FW_MODEL(.name = "logistics",
         .help = "An HLA federation of depots that hand vehicles to one another by ownership transfer.\n"
                 "Time is in hours. One depot joins late.",
         .options = options, .options_size = sizeof(struct network), .setup = setup, .time_type = FW_INT64,
         .end = "500");

HLA_FEDERATES(&depot);
