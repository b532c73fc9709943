/* How the recorder writes each kind of value. */
#include "tests/hla/management/recorder.h"
#include "tests/support/cluster.h"
#include "tests/support/suite.h"

#include <glib.h>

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
