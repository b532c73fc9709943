/* The recorder's lines, and that the other federates cannot tell that it is there. */
#include "tests/hla/management/recorder.h"

#include "tests/hla/improviser.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <jansson.h>

extern const hla_federate_types hla_these_federates;

void add_recorder(hla_federation *federation, const char *classes, const char *file)
{
    const hla_federate_type *type = hla_these_federates.types[0];
    g_autofree void *parameters = g_malloc0(type->parameters_size);
    char *error = NULL;
    REQUIRE(fw_options_init(type->options, parameters, &error));
    REQUIRE(!classes || fw_option_set(fw_option_find(type->options, "classes"), parameters, classes, &error));
    REQUIRE(!file || fw_option_set(fw_option_find(type->options, "file"), parameters, file, &error));
    hla_add_federates(federation, type, "recorder", 1, parameters);
}

struct recording {
    struct trial plain;
    const char *classes, *file;
};

static hla_federation *actors_federation;

static void note_federation(hla_federation *federation, void *parameters)
{
    (void)parameters;
    actors_federation = federation;
}

static void adapt(hla_federate_type *type)
{
    type->prepare = note_federation;
}

static void set_up_recording(fw_setup *setup, const void *options)
{
    const struct recording *recording = options;
    recording->plain.model->setup(setup, recording->plain.options);
    fw_add_lps(setup, &(fw_lp_type){"gap"}, "gap", 1, NULL); /* improvisers take the next handle to be invalid */
    add_recorder(actors_federation, recording->classes, recording->file);
}

static struct trial recorded_trial(const struct recording *recording)
{
    static const fw_model models[] = {{FW_ABI_VERSION, "recorded", .setup = set_up_recording, .time_type = FW_FLOAT64},
                                      {FW_ABI_VERSION, "recorded", .setup = set_up_recording, .time_type = FW_INT64}};
    return (struct trial){&models[recording->plain.model->time_type], recording, recording->plain.settings};
}

static char *read_recording(void)
{
    char *text;
    REQUIRE(g_file_get_contents("r.jsonl", &text, NULL, NULL));
    return text;
}

static size_t count_valid_lines(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    size_t count = 0;
    for (double last = 0; lines[count] && *lines[count]; count++) {
        json_t *line = json_loads(lines[count], JSON_REJECT_DUPLICATES, NULL);
        CU_ASSERT(line && json_number_value(json_object_get(line, "time")) >= last);
        last = json_number_value(json_object_get(line, "time"));
        json_decref(line);
    }
    return count;
}

TEST(random_federations_do_the_same_with_a_recorder_and_it_writes_the_same_everywhere)
{
    enum { SEEDS = 40 };
    size_t lines = 0, rolled_back = 0;
    scratch_write("r.jsonl", "stale", -1);
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        suite_set_context("with seed %u", seed);
        struct company company;
        struct recording recording = {improvised_trial(seed, &company),
                                      seed % 2 ? NULL : "HLAobjectRoot HLAinteractionRoot HLAmanager", "r.jsonl"};
        company.adapt = adapt;
        struct outcome plain = trial_run(recording.plain), sequential = trial_run(recorded_trial(&recording));
        ASSERT_TEXT(sequential.output, plain.output);
        ASSERT_TEXT(sequential.report->reason ?: "", plain.report->reason ?: "");
        g_autofree char *expected = read_recording();
        lines += count_valid_lines(expected);

        struct outcome parallel = trial_run(trial_vary(recorded_trial(&recording), 2 + (int)(seed % 4), seed));
        g_autofree char *actual = read_recording();
        ASSERT_TEXT(outcome_difference(&sequential, &parallel) ?: actual, expected);
        rolled_back += parallel.report->total.rolled_back_events;
        outcome_free(&plain);
        outcome_free(&sequential);
        outcome_free(&parallel);
    }
    CU_ASSERT(lines > 10 * (size_t)SEEDS && rolled_back > 0);
}

static void perform(fw_lp *lp, const char *callback)
{
    static char long_value[5000];
    const hla_object_class low = world_class("Top.Mid.Low")->handle;
    const hla_interaction_class echo = world_class("Ping.Echo")->handle, note = world_class("Note")->handle;
    hla_value value = {world_member("d")->handle, "\0\0\0\1!", 5};
    if (is(callback, "start")) {
        HLA_CHECK(lp, hla_publish_object_class_attributes(lp, low, &value.handle, 1));
        HLA_CHECK(lp, hla_publish_interaction_class(lp, echo));
        HLA_CHECK(lp, hla_publish_interaction_class(lp, note));
        HLA_CHECK(lp, hla_enable_time_regulation(lp, fw_integer(1)));
    } else if (is(callback, "regulating 0")) {
        hla_instance instance;
        hla_retraction mistake;
        hla_value long_note = {world_member("n")->handle, memset(long_value, 0xAA, sizeof long_value),
                               sizeof long_value};
        HLA_CHECK(lp, hla_register_object_instance(lp, low, &instance));
        HLA_CHECK(lp, hla_send_interaction(lp, echo, NULL, 0, HLA_NO_TAG, &(fw_time){.integer = 4}, NULL));
        HLA_CHECK(lp, hla_send_interaction(lp, echo, NULL, 0, HLA_NO_TAG, &(fw_time){.integer = 5}, &mistake));
        HLA_CHECK(lp, hla_send_interaction(lp, note, &long_note, 1, HLA_NO_TAG, &(fw_time){.integer = 99}, NULL));
        HLA_CHECK(lp, hla_update_attribute_values(lp, instance, &value, 1, (hla_bytes){"ab", 2},
                                                  &(fw_time){.integer = 3}, NULL));
        HLA_CHECK(lp, hla_delete_object_instance(lp, instance, HLA_NO_TAG, &(fw_time){.integer = 7}, NULL));
        HLA_CHECK(lp, hla_retract(lp, mistake));
        HLA_CHECK(lp, hla_resign_federation_execution(lp, HLA_NO_ACTION));
    }
}

/* The run has no end time. */
static void assert_recorded(const char *classes, const char *file, const char *expected)
{
    struct company company = {1, FW_INT64, perform, .adapt = adapt};
    struct recording recording = {actor_trial(&company, NULL), classes, file};
    struct outcome outcome = trial_run_everywhere(recorded_trial(&recording), 3, NULL);
    ASSERT_TEXT(outcome.report->reason ?: outcome.output, expected);
    outcome_free(&outcome);
}

#define ABOUT(time, event) "{\"time\":" #time ",\"event\":\"" event "\",\"federate\":\"actor\","
#define LOW "\"instance\":4294967297,\"name\":\"HLAobject1.1\",\"class\":\"Top.Mid.Low\""
#define STAMP(time) "\"order\":\"timestamp\",\"timestamp\":" #time

TEST(the_chosen_classes_are_recorded_with_their_subclasses_in_the_order_of_time)
{
    assert_recorded("Top.Mid, Ping", NULL,
                    ABOUT(0, "discover") LOW "}\n"                                                       //
                    ABOUT(3, "update") LOW "," STAMP(3) ",\"tag\":\"6162\",\"values\":{\"d\":\"21\"}}\n" //
                    ABOUT(4, "interaction") "\"class\":\"Ping.Echo\"," STAMP(4) ",\"values\":{}}\n"      //
                    ABOUT(7, "remove") "\"instance\":4294967297," STAMP(7) "}\n");
    g_autofree char *digits = g_strnfill(10000, 'a');
    g_autofree char *line = g_strconcat(ABOUT(0, "interaction") "\"class\":\"Note\",\"order\":\"receive\",",
                                        "\"timestamp\":99,\"values\":{},\"bytes\":{\"n\":\"", digits, "\"}}\n", NULL);
    assert_recorded("HLAinteractionRoot.Note", NULL, line);
}

TEST(a_wrong_class_or_file_ends_the_run_before_it_starts)
{
    assert_recorded("Top Mid", NULL,
                    "cannot record 'Mid': the FOM has no object class or interaction class with that path");
    assert_recorded(NULL, "absent/r.jsonl", "cannot write the output to absent/r.jsonl: No such file or directory");
}

static void direct_and_start_anew(fw_lp *lp, const char *callback)
{
    static const char other[] = "<objectModel><interactions><interactionClass name='Aye'><parameter name='v' "
                                "dataType='HLAoctet'/></interactionClass></interactions></objectModel>";
    const hla_object_class top = world_class("Top")->handle;
    hla_interaction_class class = world_class("Ping")->handle;
    hla_instance instance;
    hla_value value = {0, "\7", 1};
    if (is(callback, "start")) {
        HLA_CHECK(lp, hla_publish_object_class_attributes(lp, top, &world_member("a")->handle, 1));
        HLA_CHECK(lp, hla_publish_object_class_directed_interactions(lp, top, &class, 1));
        HLA_CHECK(lp, hla_register_object_instance(lp, top, &instance));
        HLA_CHECK(lp, hla_send_directed_interaction(lp, class, instance, NULL, 0, HLA_NO_TAG, NULL, NULL));
        HLA_CHECK(lp, hla_time_advance_request(lp, fw_integer(5)));
    } else if (is(callback, "grant 5")) {
        HLA_CHECK(lp, hla_resign_federation_execution(lp, HLA_UNCONDITIONALLY_DIVEST_ATTRIBUTES));
        HLA_CHECK(lp, hla_destroy_federation_execution(lp, NULL));
        HLA_CHECK(lp, hla_create_federation_execution(lp, "next", &(fom_source){"other", other, sizeof other - 1}, 1));
        HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
        HLA_CHECK(lp, hla_time_advance_request(lp, fw_integer(2)));
    } else if (is(callback, "grant 2")) {
        HLA_CHECK(lp, hla_get_interaction_class_handle(lp, "Aye", &class));
        HLA_CHECK(lp, hla_get_parameter_handle(lp, class, "v", &value.handle));
        HLA_CHECK(lp, hla_publish_interaction_class(lp, class));
        HLA_CHECK(lp, hla_send_interaction(lp, class, &value, 1, HLA_NO_TAG, NULL, NULL));
    }
}

TEST(it_records_directed_interactions_and_goes_on_in_a_federation_with_another_fom)
{
    struct company company = {1, FW_INT64, direct_and_start_anew, .adapt = adapt, .features = WITH_2025};
    struct recording recording = {actor_trial(&company, "9")};
    struct outcome outcome = trial_run_everywhere(recorded_trial(&recording), 3, NULL);
    ASSERT_CONTAINS(outcome.output, ABOUT(0, "interaction") "\"instance\":4294967297,\"class\":\"Ping\",");
    ASSERT_CONTAINS(outcome.output,
                    ABOUT(2, "interaction") "\"class\":\"Aye\",\"order\":\"receive\",\"values\":{\"v\":7}}\n");
    outcome_free(&outcome);
}
