/* A federate without regions prints every report. From those, brute force works out who should have heard which. */
#include "models/airspace/airspace.h"
#include "tests/support/cluster.h"
#include "tests/support/suite.h"

#include <glib.h>
#include <math.h>

enum { CENTRES = 4, AIRCRAFT = 60, WIDTH = 60000, CELL = 1000, SENSOR_CELLS = 8, END = 30 };

struct report {
    double time;
    int aircraft;
    struct motion motion;
};

static void start(fw_lp *lp)
{
    const struct handles *handles = lp->parameters;
    join_in_step(lp);
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, handles->aircraft, &handles->spatial, 1));
}

static void listen(fw_lp *lp, fw_time time G_GNUC_UNUSED)
{
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(2 * END)));
}

static void print_report(fw_lp *lp, hla_instance instance G_GNUC_UNUSED, const hla_message *message)
{
    struct motion motion;
    const char *name;
    HLA_CHECK(lp, hla_get_federate_name(lp, message->producer, &name));
    if (read_spatial(message->values, &motion))
        fw_print(lp, "@%s %a %a %a %a %a\n", name + strlen("aircraft["), message->time.real, motion.east, motion.north,
                 motion.east_speed, motion.north_speed);
}

static void prepare(hla_federation *federation, void *handles)
{
    handles_find(federation, handles);
}

static void setup(fw_setup *run, const void *options G_GNUC_UNUSED)
{
    const char *path = FEDWARP_SOURCE "/models/airspace/airspace.xml";
    hla_federation *federation = hla_create_federation_from_files(run, "test", &path, 1);
    hla_add_federates(federation, &centre_type, "centre", CENTRES, &(struct centre_parameters){WIDTH, CENTRES, 4, 20});
    hla_add_federates(federation, &aircraft_type, "aircraft", AIRCRAFT,
                      &(struct aircraft_parameters){WIDTH, 900, 1, SENSOR_CELLS * CELL, AIRCRAFT});
    hla_federate_type watcher = {.name = "watcher",
                                 .parameters_size = sizeof(struct handles),
                                 .prepare = prepare,
                                 .start = start,
                                 .time_constrained_enabled = listen,
                                 .reflect_attribute_values = print_report};
    hla_add_federates(federation, &watcher, "watcher", 1, NULL);
}

static GArray *read_reports(char *output)
{
    GArray *reports = g_array_new(FALSE, FALSE, sizeof(struct report));
    for (char *at = output; (at = strchr(at, '@'));) {
        struct report report = {.aircraft = (int)strtol(at + 1, &at, 10)};
        report.time = strtod(at + 1, &at);
        report.motion.east = strtod(at, &at);
        report.motion.north = strtod(at, &at);
        report.motion.east_speed = strtod(at, &at);
        report.motion.north_speed = strtod(at, &at);
        g_array_append_val(reports, report);
    }
    return reports;
}

/* An aircraft's regions are at the place in the last report that it has sent, or else where it started. */
static struct motion regions_at(const GArray *reports, int aircraft, double time)
{
    struct motion found = {0};
    bool is_first = true;
    for (const struct report *report = (void *)reports->data; report < (struct report *)reports->data + reports->len;
         report++) {
        if (report->aircraft != aircraft)
            continue;
        if (report->time - RADIO_DELAY <= time)
            found = report->motion;
        else if (is_first)
            found = (struct motion){report->motion.east - report->time * report->motion.east_speed,
                                    report->motion.north - report->time * report->motion.north_speed};
        else
            break;
        is_first = false;
    }
    return found;
}

static int sensed_by(const GArray *reports, int aircraft, double time)
{
    struct motion own = regions_at(reports, aircraft, time);
    int count = 0;
    for (int other = 0; other < AIRCRAFT; other++) {
        struct motion sensor = regions_at(reports, other, time);
        count += other != aircraft && fabs(floor(sensor.east / CELL) - floor(own.east / CELL)) <= SENSOR_CELLS &&
                 fabs(floor(sensor.north / CELL) - floor(own.north / CELL)) <= SENSOR_CELLS;
    }
    return count;
}

TEST(sensors_and_centres_hear_what_brute_force_says)
{
    const fw_model model = {.name = "test", .setup = setup, .end = "30"};
    fw_figures total = {0};
    struct outcome outcome = trial_run_everywhere((struct trial){&model}, 2, &total);
    REQUIRE(outcome.report->status == FW_COMPLETED && total.rolled_back_events > 0);

    /* A longer run shows the reports that are under way at the end, too. */
    struct outcome longer = trial_run((struct trial){&model, .settings.end = "31"});
    g_autoptr(GArray) reports = read_reports(longer.output);
    int heard = 0, sightings = 0, handovers = 0, in_range = 0, quadrants[AIRCRAFT] = {0};
    for (const struct report *report = (void *)reports->data; report->time < END; report++, heard++) {
        sightings += sensed_by(reports, report->aircraft, report->time);
        int quadrant = 1 + (report->motion.east < 0) + 2 * (report->motion.north < 0);
        handovers += quadrants[report->aircraft] && quadrants[report->aircraft] != quadrant;
        quadrants[report->aircraft] = quadrant;
    }
    int tracked = 0;
    for (int aircraft = 0; aircraft < AIRCRAFT; aircraft++) {
        in_range += sensed_by(reports, aircraft, END);
        /* The centres on both sides of a border hear the cells that begin at it. */
        struct motion place = regions_at(reports, aircraft, END);
        tracked += (1 + (floor(place.east / CELL) == 0)) * (1 + (floor(place.north / CELL) == 0));
    }
    CU_ASSERT(sightings > heard && handovers > 20 && outcome_result(&outcome, "turns") > 20);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "reports_received"), heard);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "sightings"), sightings);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "handovers"), handovers);
    CU_ASSERT_DOUBLE_EQUAL(outcome_result(&outcome, "aircraft_in_range") * AIRCRAFT, in_range, 1e-6);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "aircraft_tracked"), tracked);
    CU_ASSERT_EQUAL(outcome_result(&outcome, "turns"), outcome_result(&outcome, "instructions"));
    outcome_free(&longer);
    outcome_free(&outcome);
}
