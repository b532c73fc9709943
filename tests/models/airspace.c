/* A federate of the test's own reads an aircraft's reports, by the layout that RPR FOM 2.0 gives, and turns it. */
#include "models/airspace/airspace.h"
#include "tests/support/cluster.h"
#include "tests/support/suite.h"

#include <glib.h>
#include <math.h>

static double big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits = bits << 8 | bytes[i];
    return size == 8 ? fw_integer((int64_t)bits).real
                     : (union {
                           uint32_t bits;
                           float value;
                       }){(uint32_t)bits}
                           .value;
}

static void start(fw_lp *lp)
{
    const struct handles *handles = lp->parameters;
    join_in_step(lp);
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, handles->aircraft, &handles->spatial, 1));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, handles->set_data));
}

static void order_east(fw_lp *lp, fw_time time G_GNUC_UNUSED)
{
    const struct handles *handles = lp->parameters;
    static const uint8_t site_1_entity_1[] = {0, 1, 0, 1, 0, 1}, heading_90[] = {0, 0x03, 0xa9, 0xc2, 0, 0, 0, 90};
    hla_value values[] = {{handles->receiver, site_1_entity_1, 6}, {handles->datums, heading_90, 8}};
    HLA_CHECK(lp, hla_send_interaction(lp, handles->set_data, values, 2, HLA_NO_TAG, &(fw_time){.real = 3}, NULL));
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(100)));
}

static void check_report(fw_lp *lp, hla_instance instance G_GNUC_UNUSED, const hla_message *message)
{
    const uint8_t *bytes = message->values->data;
    REQUIRE(message->values->size == 60 && message->received_order == HLA_TIMESTAMP);
    CU_ASSERT(memcmp(bytes, "\2\0\0\0\0\0\0", 8) == 0 && memcmp(bytes + 32, "\0\0\0", 4) == 0);
    double place[3], angle[3], velocity[3];
    for (size_t i = 0; i < 3; i++) {
        place[i] = big_endian(bytes + 8 + 8 * i, 8);
        angle[i] = big_endian(bytes + 36 + 4 * i, 4);
        velocity[i] = big_endian(bytes + 48 + 4 * i, 4);
    }
    double longitude = atan2(place[1], place[0]), radius = hypot(hypot(place[0], place[1]), place[2]);
    double speed = hypot(hypot(velocity[0], velocity[1]), velocity[2]);
    CU_ASSERT_DOUBLE_EQUAL(longitude * 180 / M_PI, 8, 0.1);
    CU_ASSERT_DOUBLE_EQUAL(radius, 6365632 + 9000, 3100); /* the ellipsoid at 50 N, and 6 to 12 km */

    /* The nose points along the velocity, and the floor at the earth. */
    double psi = angle[0], theta = angle[1], phi = angle[2];
    CU_ASSERT_DOUBLE_EQUAL(cos(theta) * cos(psi), velocity[0] / speed, 1e-5);
    CU_ASSERT_DOUBLE_EQUAL(cos(theta) * sin(psi), velocity[1] / speed, 1e-5);
    CU_ASSERT_DOUBLE_EQUAL(sin(psi) * sin(theta) * cos(phi) - cos(psi) * sin(phi), -place[1] / radius, 0.01);
    CU_ASSERT_DOUBLE_EQUAL(cos(theta) * cos(phi), -place[2] / radius, 0.01);

    double eastward = (cos(longitude) * velocity[1] - sin(longitude) * velocity[0]) / speed;
    fw_print(lp, "%c", eastward > 0.9999 ? 'E' : '?');
}

static void prepare(hla_federation *federation, void *handles)
{
    handles_find(federation, handles);
}

static void setup(fw_setup *run, const void *options G_GNUC_UNUSED)
{
    const char *path = FEDWARP_SOURCE "/models/airspace/airspace.xml";
    hla_federation *federation = hla_create_federation_from_files(run, "test", &path, 1);
    hla_federate_type watcher = {.name = "watcher",
                                 .parameters_size = sizeof(struct handles),
                                 .prepare = prepare,
                                 .start = start,
                                 .time_constrained_enabled = order_east,
                                 .reflect_attribute_values = check_report};
    hla_add_federates(federation, &aircraft_type, "aircraft", 1,
                      &(struct aircraft_parameters){1000, 200, 1, .patches = 1});
    hla_add_federates(federation, &watcher, "watcher", 1, NULL);
}

TEST(reports_are_encoded_as_rpr_says_and_instructions_are_obeyed)
{
    struct outcome outcome = trial_run((struct trial){&(fw_model){.name = "test", .setup = setup, .end = "7"}});
    CU_ASSERT(g_str_has_prefix(outcome.output, "???") && g_str_has_suffix(outcome.output, "EEE"));
    outcome_free(&outcome);
}
