/* The recorder's lines, and that the other federates cannot tell that it is there. */
#include "tests/hla/improviser.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <jansson.h>

extern const hla_federate_types hla_these_federates;

static void add_recorder(hla_federation *federation, const char *classes, const char *file)
{
    const hla_federate_type *type = hla_these_federates.types[0];
    g_autofree void *parameters = g_malloc0(type->parameters_size);
    char *error = NULL;
    REQUIRE(fw_options_init(type->options, parameters, &error));
    REQUIRE(!classes || fw_option_set(fw_option_find(type->options, "classes"), parameters, classes, &error));
    REQUIRE(!file || fw_option_set(fw_option_find(type->options, "file"), parameters, file, &error));
    hla_add_federates(federation, type, "recorder", 1, parameters);
}

/* ---- Values ---- */

static const struct sample {
    const char *datatype, *bytes, *json; /* NULL `json` cannot be decoded */
} samples[] = {
    {"Mixed", "01 00 FFFE 00000000 3FB999999999999A", "{\"Octet\":1,\"Short\":-2,\"Double\":0.1}"},
    {"Celsius", "CDCCCC3D", "0.1"},
    {"Doubles", "00000003 00000000 7FF8000000000000 FFF0000000000000 7FEFFFFFFFFFFFFF",
     "[\"NaN\",\"-Infinity\",1.7976931348623157e+308]"},
    {"HLAunsignedInteger64BE", "FFFFFFFFFFFFFFFF", "18446744073709551615"},
    {"HLAinteger64BE", "8000000000000000", "-9223372036854775808"},
    {"HLAboolean", "00000001", "true"},
    {"Kind", "09", "\"Large\""},
    {"Kind", "07", "7"},
    {"Choice", "01 00000000000000 0005", "{\"Kind\":\"Small\",\"Short\":5}"},
    {"Choice", "00", "{\"Kind\":\"None\"}"},
    {"Padded", "4100 0000 07 000000", "{\"Name\":\"A\",\"Octet\":7}"},
    {"Name", "22 5C 0A C3A9 E9 00", "\"\\\"\\\\\\u000aé\\u00e9\""},
    {"HLAunicodeString", "00000003 0048 D83D DE00", "\"H😀\""},
    {"HLAunicodeString", "00000002 0048 D83D", "[72,55357]"},
    {"HLAunicodeString", "00000002 0000 0048", "[0,72]"},
    {"HLAopaqueData", "00000002 00FF", "\"00ff\""},
    {"Mixed", "0102"},
    {"Custom", "0a0b"},
    {"NoSuchType", ""},
};

static void send_sample(fw_lp *lp)
{
    const struct sample *sample = lp->parameters;
    unsigned char bytes[64];
    size_t size = 0;
    for (const char *at = sample->bytes; *at; at += *at == ' ' ? 1 : 2)
        if (*at != ' ')
            bytes[size++] = (unsigned char)(g_ascii_xdigit_value(at[0]) << 4 | g_ascii_xdigit_value(at[1]));
    hla_interaction_class class;
    hla_value value = {0, bytes, size};
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_get_interaction_class_handle(lp, "Sample", &class));
    HLA_CHECK(lp, hla_get_parameter_handle(lp, class, "v", &value.handle));
    HLA_CHECK(lp, hla_publish_interaction_class(lp, class));
    HLA_CHECK(lp, hla_send_interaction(lp, class, &value, 1, HLA_NO_TAG, NULL, NULL));
}

static void set_up_sample(fw_setup *setup, const void *sample)
{
    fom_source modules[] = {{"types"}, {"sample"}};
    modules[0].bytes = fw_setup_read_file(setup, "", FEDWARP_SOURCE "/tests/fom/data/types.xml", &modules[0].size);
    g_autofree char *module =
        g_strdup_printf("<objectModel><interactions><interactionClass name='Sample'><parameter "
                        "name='v' dataType='%s'/></interactionClass></interactions></objectModel>",
                        ((const struct sample *)sample)->datatype);
    modules[1] = (fom_source){"sample", module, strlen(module)};
    hla_federation *federation = hla_create_federation(setup, "samples", modules, 2);
    hla_federate_type sender = {"sender", .parameters_size = sizeof(struct sample), .start = send_sample};
    hla_add_federates(federation, &sender, "a \"b\"", 1, sample);
    add_recorder(federation, NULL, NULL);
}

TEST(values_are_decoded_by_their_datatypes_or_kept_as_bytes)
{
    static const fw_model model = {FW_ABI_VERSION, "samples", .setup = set_up_sample};
    for (const struct sample *sample = samples; sample < samples + G_N_ELEMENTS(samples); sample++) {
        struct outcome outcome = trial_run((struct trial){&model, sample});
        g_autofree char *values = sample->json ? g_strdup_printf("{\"v\":%s}", sample->json)
                                               : g_strdup_printf("{},\"bytes\":{\"v\":\"%s\"}", sample->bytes);
        g_autofree char *line = g_strdup_printf("{\"time\":0,\"event\":\"interaction\",\"federate\":\"a \\\"b\\\"\","
                                                "\"class\":\"Sample\",\"order\":\"receive\",\"values\":%s}\n",
                                                values);
        ASSERT_TEXT(outcome.report->reason ?: outcome.output, line);
        outcome_free(&outcome);
    }
}

/* ---- Among actors ---- */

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
