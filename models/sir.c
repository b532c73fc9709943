/* An epidemic among towns, whose people are susceptible, infectious or recovered. In a large population the share z
 * that it reaches solves z = 1 - exp(-R0 z), as long as it spreads to every town. */
#include <fedwarp/engine.h>

enum kind { CONTACT, RECOVERY };

struct country {
    int64_t towns, people, first_cases;
    double r0, travel;
};

struct town {
    int64_t cases; /* infectious or recovered */
};

/* A case's contacts are all planned at once. Whether one infects is decided when it happens. */
static void fall_ill(fw_lp *lp)
{
    const struct country *country = lp->parameters;
    ((struct town *)lp->state)->cases++;
    fw_result_series(lp, "new_cases", 1);
    double duration = fw_random_exponential(lp, 1);
    for (int64_t contacts = fw_random_poisson(lp, country->r0 * duration); contacts > 0; contacts--) {
        bool travels = fw_random_uniform(lp, 0, 1) < country->travel;
        fw_id town = travels ? (fw_id)fw_random_integer(lp, 0, country->towns - 1) : lp->id;
        fw_send(lp, town, fw_after(lp, fw_random_uniform(lp, 0, duration)), CONTACT, NULL, 0);
    }
    fw_send(lp, lp->id, fw_after(lp, duration), RECOVERY, NULL, 0);
}

static void start(fw_lp *lp)
{
    const struct country *country = lp->parameters;
    for (int64_t i = 0; lp->index == 0 && i < country->first_cases; i++)
        fall_ill(lp);
}

static void event(fw_lp *lp, const fw_event *news)
{
    const struct town *self = lp->state;
    const struct country *country = lp->parameters;
    if (news->kind == RECOVERY)
        fw_result_series(lp, "recoveries", 1);
    else if (fw_random_integer(lp, 1, country->people) > self->cases)
        fall_ill(lp);
}

static void finish(fw_lp *lp)
{
    const struct town *self = lp->state;
    const struct country *country = lp->parameters;
    fw_result_mean(lp, "final_size", (double)self->cases / (double)country->people);
}

static void setup(fw_setup *run, const void *options)
{
    struct country *country = fw_setup_allocate(run, sizeof *country);
    *country = *(const struct country *)options;
    if (country->first_cases > country->people)
        fw_setup_fail(run, "--first-cases is more than the --people of the town in which they live");
    fw_add_lps(run, &(fw_lp_type){"town", sizeof(struct town), start, event, finish}, "town", country->towns, country);
}

#define FIELD(name) offsetof(struct country, name)
static const fw_option options[] = {
    {"towns", FW_INTEGER, FIELD(towns), "200", "number of towns", .min = 1, .max = 4e9},
    {"people", FW_INTEGER, FIELD(people), "5000", "people in each", .min = 1, .max = 1e12},
    {"first-cases", FW_INTEGER, FIELD(first_cases), "20", "cases in the first town at the start", .min = 1, .max = 1e9},
    {"r0", FW_REAL, FIELD(r0), "2", "mean number of contacts of a case", .max = 1000},
    {"travel", FW_REAL, FIELD(travel), "0.1", "chance that a contact is in a town drawn from all", .max = 1},
    {0},
};

FW_MODEL(.name = "sir",
         .help = "An SIR epidemic among towns, which runs until it dies out.\n"
                 "The unit of time is the mean length of an illness. At R0 = 2 theory gives a final size of 0.7968.",
         .options = options, .options_size = sizeof(struct country), .setup = setup);
