/* A scenario's SOMs, and its changes to the FOM. */
#include "tests/scenario/support.h"

#define SHARED(sharing) "<sharing>" sharing "</sharing>"
#define SHIP(columns)                                                                \
    "<objects><objectClass><name>Ship</name>\n<attribute><name>place</name>" columns \
    "</attribute></objectClass></objects>"
#define HAIL(columns) "<interactions><interactionClass><name>Hail</name>" columns "</interactionClass></interactions>"
#define MODULE(tables) "<objectModel>" tables "</objectModel>"

/* Three lines, and then a fourth that is open for more keys of the listener. */
#define PAIR "fom: fom.xml\nend: 5\nfederates: [{plugin: talkers, type: talker},\n  {plugin: talkers, type: listener"
#define PLAIN PAIR "}]\n"
#define EAST "dimensions: {name: East, upper-bound: 10}\n"

static void write_modules(void)
{
    scratch_write("fom.xml", MODULE(SHIP("") HAIL("")), -1);
    scratch_write("ship.xml", MODULE(SHIP(SHARED("Subscribe"))), -1);
    scratch_write("hail.xml", MODULE(HAIL(SHARED("Subscribe"))), -1);
}

static void assert_heard(const char *path, const char *expected)
{
    struct outcome outcome = trial_run_everywhere(scenario_trial(path), 1, NULL);
    ASSERT_TEXT(outcome.report->reason ? outcome.report->reason : outcome.output, expected);
    outcome_free(&outcome);
}

static void assert_scenario_hears(const char *text, const char *expected)
{
    write_modules();
    scratch_write("s.yaml", text, -1);
    assert_heard("s.yaml", expected);
}

TEST(the_order_changes_for_what_is_named)
{
    assert_scenario_hears(PLAIN, "place RO;Hail RO;");
    assert_scenario_hears(PLAIN "interactions: {name: Hail, order: TimeStamp}", "place RO;Hail TSO;");
    assert_scenario_hears(PLAIN "attributes: {name: ' Ship.place ', order: timestamp}", "place TSO;Hail RO;");
    assert_scenario_hears(PLAIN "attributes: {name: HLAobjectRoot.Ship, order: timestamp}", "place TSO;Hail RO;");
    assert_scenario_hears(PLAIN "attributes: [{name: Ship, order: timestamp}, {name: Ship.place, order: receive}]",
                          "place RO;Hail RO;");
}

TEST(dimensions_are_added)
{
    assert_scenario_hears(PLAIN "attributes: [{name: Ship.place, dimensions: [East, North]}]\n"
                                "interactions: [{name: [HLAinteractionRoot, Hail], dimensions: North}]\n"
                                "dimensions: [{name: East, upper-bound: 10}, {name: North, upper_bound: 1e6}]\n",
                          "place RO East<10 North<1000000;Hail RO North<1000000;");
}

TEST(dimensions_get_default_ranges)
{
    assert_scenario_hears(PLAIN "interactions: {name: Hail, dimensions: [A, B, C]}\n"
                                "dimensions: [{name: A, upper-bound: 10, default: all}, {name: B, upper-bound: 9},\n"
                                "  {name: B, default: [2, 5]}, {name: C, upper-bound: 8, default: all},\n"
                                "  {name: C, default: Excluded}]\n",
                          "place RO;Hail RO A<10=0..10 B<9=2..5 C<8;");
    assert_refused(PLAIN "dimensions:\n- {name: A, upper-bound: 4,\n   default: [2, 5]}\n",
                   "s.yaml:7: the default of the dimension A is [2..5), which is no range within [0..4)");
    assert_refused(PLAIN "dimensions: {name: A, upper-bound: 4, default: [0, 0]}", "s.yaml:5: a default is 'excluded'");
    assert_refused(PLAIN "dimensions: {name: A, upper-bound: 4, default: [1, 2, 3]}", "s.yaml:5: a default is 'excl");
    assert_refused(PLAIN "dimensions: {name: A, upper-bound: 4, default: 3}", "s.yaml:5: default: '3' is not one of");
}

TEST(a_mistaken_change_names_its_line)
{
    write_modules();
    assert_refused(PLAIN "dimensions:\n- name: East\n", "s.yaml:6: a dimension needs a 'name' and an 'upper-bound'");
    assert_refused(PLAIN "dimensions:\n- name: East\n  upper-bound: 0\n", "s.yaml:7: upper-bound: '0' is too small");
    assert_refused(PLAIN "dimensions:\n- {name: Far East, upper-bound: 1}\n", "s.yaml:6: the dimension \"Far East\"");
    assert_refused(PLAIN "dimensions:\n- {name: East, upper-bound: 1}\n- {name: East, upper-bound: 2}\n",
                   "s.yaml:7: the dimension East already has the upper bound 1");
    assert_refused(PLAIN "attributes:\n- order: receive\n  name:\n  - Ship\n  - Ship.plaice\n",
                   "s.yaml:9: the object class Ship has no attribute or subclass plaice");
    assert_refused(PLAIN "interactions:\n- {name: Ship, order: receive}\n",
                   "s.yaml:6: the FOM has no interaction class Ship");
    assert_refused(PLAIN "interactions:\n- name: Hail\n  order: soon\n", "s.yaml:7: order: 'soon' is not one of");
    assert_refused(PLAIN EAST "interactions:\n- name: Hail\n  dimensions:\n  - East\n  - West\n",
                   "s.yaml:10: neither the FOM nor the scenario's 'dimensions' has the dimension 'West'");
    assert_refused(PLAIN "attributes:\n- name: Ship\n", "s.yaml:6: an item of 'attributes' needs a 'name', and an");
    assert_refused(PLAIN "attributes:\n- order: receive\n", "s.yaml:6: an item of 'attributes' needs a 'name'");
    assert_refused(PLAIN "attributes:\n- {name: [''], order: receive}\n", "s.yaml:6: the FOM has no object class");
    assert_refused("lps: {plugin: probes, type: shower}\n" EAST, "s.yaml:2: a scenario with 'lps' cannot have 'dim");
}

TEST(a_som_binds_only_its_own_item)
{
    assert_scenario_hears(PAIR ", som: [ship.xml, hail.xml]}]", "place RO;Hail RO;");
    scratch_write("s.yaml", PAIR ", som: ship.xml}]", -1);
    struct outcome outcome = trial_run(scenario_trial("s.yaml"));
    CU_ASSERT(outcome.report->status == FW_FAILED);
    ASSERT_CONTAINS(outcome.report->reason, "listener");
    ASSERT_CONTAINS(outcome.report->reason, "NotAllowedBySOM: the SOM does not let the federate subscribe to "
                                            "HLAinteractionRoot.Hail: ship.xml lacks the class");
    outcome_free(&outcome);
}

TEST(a_som_must_fit_the_changed_fom)
{
    write_modules();
    scratch_write("east.xml", MODULE(SHIP("<dimensions><dimension>East</dimension></dimensions>") HAIL("")), -1);
    assert_refused(PAIR ",\n som: east.xml}]", "s.yaml:5: the SOM does not fit the FOM: east.xml:2: ");
    assert_scenario_hears(PAIR ", som: east.xml}]\n" EAST, "place RO;Hail RO;");
    assert_refused(PAIR ", som: no.xml}]", "s.yaml:4: cannot read the SOM no.xml: No such file");
    assert_refused(PAIR ", som: {a: b}}]", "s.yaml:4: a SOM module must be a single value");
}

TEST(soms_and_the_files_of_federates_count_from_the_scenario)
{
    scratch_write("study/fom.xml", MODULE(SHIP("") HAIL("")), -1);
    scratch_write("study/som.xml", MODULE(SHIP("") HAIL("")), -1);
    scratch_write("study/hello.txt", "hello;", -1);
    scratch_write("study/s.yaml", PAIR ", som: som.xml, parameters: {greeting: hello.txt}}]", -1);
    assert_heard("study/s.yaml", "hello;place RO;Hail RO;");

    scratch_write("mine.xml", MODULE(SHIP("") HAIL("<order>TimeStamp</order>")), -1);
    struct trial trial = scenario_trial("study/s.yaml");
    trial.settings.fom_files = (const char *const[]){"mine.xml", NULL};
    struct outcome outcome = trial_run(trial);
    ASSERT_TEXT(outcome.output, "hello;place RO;Hail TSO;");
    outcome_free(&outcome);
}
