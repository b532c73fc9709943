/* Misuse, and mistakes in putting a federation together. The other files of this program try the services. */
#include "tests/hla/script.h"

#include <glib.h>

static void assert_fails(struct trial trial, const char *reason)
{
    struct outcome outcome = trial_run_everywhere(trial, 3, NULL);
    CU_ASSERT_EQUAL(outcome.report->status, FW_FAILED);
    ASSERT_CONTAINS(outcome.report->reason, reason);
    outcome_free(&outcome);
}

static void misbehave(fw_lp *lp, const char *callback)
{
    const char *way = ((const struct company *)lp->parameters)->context;
    (void)callback;
    if (is(way, "fw_send"))
        fw_send(lp, 0, lp->now, 0, NULL, 0);
    if (is(way, "fw_send_late"))
        fw_send_late(lp, 0, lp->now, 0, NULL, 0);
    if (is(way, "fw_timer_set"))
        fw_timer_set(lp, lp->now, 0, NULL, 0);
    if (is(way, "fw_multicast"))
        fw_multicast(lp, 0, lp->now, 0, NULL, 0);
    if (is(way, "fw_group_join"))
        fw_group_join(lp, 0);
    if (is(way, "fw_group_leave"))
        fw_group_leave(lp, 0);
    HLA_CHECK(lp, hla_disable_time_regulation(lp));
}

TEST(a_federate_may_not_send_by_the_kernels_calls)
{
    static const char *const calls[] = {"fw_send",      "fw_send_late",  "fw_timer_set",
                                        "fw_multicast", "fw_group_join", "fw_group_leave"};
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        g_autofree char *reason = g_strconcat("a federate cannot call ", calls[i], NULL);
        assert_fails(actor_trial(&(struct company){2, FW_FLOAT64, misbehave, calls[i]}, "1"), reason);
    }
}

TEST(a_checked_call_fails_the_run_with_the_service_the_exception_and_the_cause)
{
    assert_fails(actor_trial(&(struct company){2, FW_FLOAT64, misbehave}, "1"),
                 "hla_disable_time_regulation raised TimeRegulationIsNotEnabled: the federate does not regulate");
}

TEST(a_federate_may_not_send_from_finish)
{
    static const char *const scripts[] = {
        "A start: publish Note\nA finish: send Note",
        "A start: publish Top a\nA finish: register Top",
        "A start: publish Top a; register Top\nA finish: update A1 a",
        "A start: publish Top a; register Top\nA finish: delete A1",
        "A start: publish Ping; regulate 2000\nA finish: send Ping @3000",
        "A start: publish Ping; regulate 2000\nA regulating: send Ping #1 @3000\nA finish: retract #1"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
        PLAY(scripts[i], .status = FW_FAILED, .reason = "from its finish callback");
}

static void join_as_plain_lp(fw_lp *lp)
{
    hla_join_federation_execution(lp, NULL, NULL);
}

static void advance_as_plain_lp(fw_lp *lp)
{
    hla_time_advance_request(lp, lp->now);
}

static void prepare_missing_attribute(hla_federation *federation, void *parameters)
{
    (void)parameters;
    hla_need_member(federation, FOM_OBJECT, hla_need_class(federation, FOM_OBJECT, "Top"), "c");
}

static void set_up_wrongly(fw_setup *setup, const void *mistake)
{
    fom_source module = is(mistake, "module") ? (fom_source){"broken.xml", "<objectModel>", 13} : world_module();
    hla_federation *federation = is(mistake, "file")
                                     ? hla_create_federation_from_files(setup, "one", &(const char *){"absent.xml"}, 1)
                                     : hla_create_federation(setup, "one", &module, 1);
    hla_federate_type type = {.name = "idle", .time_type = is(mistake, "time") ? FW_INT64 : FW_FLOAT64};
    if (is(mistake, "attribute"))
        type.prepare = prepare_missing_attribute;
    hla_add_federates(federation, &type, "first", 2, mistake);
    hla_add_federates(federation, &type, is(mistake, "twice") ? "first" : is(mistake, "name") ? "a[1]" : "b", 1, NULL);
    if (is(mistake, "class"))
        hla_need_class(federation, FOM_INTERACTION, "Top");
    if (is(mistake, "second"))
        hla_create_federation(setup, "two", &module, 1);
    fw_add_lps(setup, &(fw_lp_type){"plain", .start = is(mistake, "join") ? join_as_plain_lp : advance_as_plain_lp},
               "plain", 1, NULL);
}

TEST(each_mistake_in_a_set_up_has_its_own_message)
{
    static const char *const cases[][2] = {
        {"join", "called an HLA service, but is not a federate"},
        {"advance", "called an HLA service, but is not a federate"},
        {"second", "cannot create the federation 'two': a run holds one federation at a time"},
        {"module", "broken.xml"},
        {"file", "absent.xml"},
        {"time", "'first' uses int64 time, but the federation uses float64"},
        {"twice", "the federate name 'first' is used twice"},
        {"name", "'a[1]' cannot name federates"},
        {"class", "the FOM (world) has no interaction class 'Top'"},
        {"attribute", "HLAobjectRoot.Top has no attribute 'c'"},
    };
    static const fw_model model = {FW_ABI_VERSION, "wrong", .setup = set_up_wrongly};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_fails((struct trial){&model, cases[i][0]}, cases[i][1]);
}
