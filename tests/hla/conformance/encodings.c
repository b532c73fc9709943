/* What went wrong for the users of other RTIs with FOMs and encodings. */
#include "tests/support/cluster.h"
#include "tests/support/suite.h"

#include <fedwarp/fom_types.h>
#include <fedwarp/hla.h>
#include <glib.h>
#include <glob.h>

/* A sender encodes a value, and a receiver that runs ahead prints the bytes that it gets. */
struct exchange {
    const fom_source *modules;
    size_t module_count;
    const char *class, *attribute;
    fom_value value;

    const fom_type *type;
    hla_object_class class_handle;
    hla_attribute handle;
};

static void prepare(hla_federation *federation, void *parameters)
{
    struct exchange *exchange = parameters;
    const fom_model *fom = hla_federation_fom(federation);
    exchange->class_handle = hla_need_class(federation, FOM_OBJECT, exchange->class);
    exchange->handle = hla_need_member(federation, FOM_OBJECT, exchange->class_handle, exchange->attribute);
    if (exchange->handle)
        exchange->type = fom_find_type(fom, fom_member_at(fom, FOM_OBJECT, exchange->handle)->datatype);
}

static void start(fw_lp *lp)
{
    const struct exchange *exchange = lp->parameters;
    HLA_CHECK(lp, hla_join_federation_execution(lp, NULL, NULL));
    HLA_CHECK(lp, hla_publish_object_class_attributes(lp, exchange->class_handle, &exchange->handle, 1));
    HLA_CHECK(lp, hla_subscribe_object_class_attributes(lp, exchange->class_handle, &exchange->handle, 1));
    HLA_CHECK(lp, hla_time_advance_request(lp, fw_real(1 + lp->id)));
}

static void send_value(fw_lp *lp, fw_time time)
{
    const struct exchange *exchange = lp->parameters;
    hla_instance instance;
    hla_value value = {exchange->handle};
    g_autofree char *error = NULL;
    g_autofree void *bytes = fom_encode(exchange->type, &exchange->value, &value.size, &error);
    value.data = bytes;
    if (time.real > 1)
        return;
    HLA_CHECK(lp, hla_register_object_instance(lp, exchange->class_handle, &instance));
    HLA_CHECK(lp, hla_update_attribute_values(lp, instance, &value, 1, HLA_NO_TAG, NULL, NULL));
}

static void print_value(fw_lp *lp, hla_instance instance, const hla_message *message)
{
    (void)instance;
    for (size_t i = 0; i < message->values[0].size; i++)
        fw_print(lp, "%02X", ((const uint8_t *)message->values[0].data)[i]);
}

static void setup(fw_setup *run, const void *options)
{
    static const hla_federate_type type = {
        "party",        .parameters_size = sizeof(struct exchange), .prepare = prepare,
        .start = start, .time_advance_grant = send_value,           .reflect_attribute_values = print_value};
    const struct exchange *exchange = options;
    hla_add_federates(hla_create_federation(run, "exchange", exchange->modules, exchange->module_count), &type, "party",
                      2, exchange);
}

static uint64_t assert_arrives(struct exchange exchange, const char *bytes, unsigned parallel_runs)
{
    static const fw_model model = {FW_ABI_VERSION, "exchange", .setup = setup};
    fw_figures total = {0};
    struct outcome outcome = trial_run_everywhere((struct trial){&model, &exchange}, parallel_runs, &total);
    ASSERT_TEXT(outcome.report->reason ?: outcome.output, bytes);
    outcome_free(&outcome);
    return total.rolled_back_events;
}

static fom_source read_module(const char *path)
{
    fom_source module = {path};
    REQUIRE(g_file_get_contents(path, (char **)&module.bytes, &module.size, NULL));
    return module;
}

static void assert_same_names(const fom_model *fom, const fom_model *other)
{
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        REQUIRE(fom_class_count(fom, kind) == fom_class_count(other, kind));
        REQUIRE(fom_member_count(fom, kind) == fom_member_count(other, kind));
        for (fom_handle at = 1; at <= fom_class_count(fom, kind); at++)
            ASSERT_TEXT(fom_class_at(fom, kind, at)->path, fom_class_at(other, kind, at)->path);
        for (fom_handle at = 1; at <= fom_member_count(fom, kind); at++)
            ASSERT_TEXT(fom_member_at(fom, kind, at)->name, fom_member_at(other, kind, at)->name);
    }
}

TEST(report18_the_modules_of_rpr_work_in_any_order_as_the_merged_file_does)
{
    enum { MODULES = 14 };
    g_autofree char *pattern = suite_shared_path("foms/rpr-2.0/modules/*.xml");
    g_autofree char *whole = suite_shared_path("foms/rpr-2.0/merged/RPR_FOM_v2.0_1516-2010.xml");
    glob_t paths;
    if (!pattern)
        return;
    REQUIRE(glob(pattern, 0, NULL, &paths) == 0 && paths.gl_pathc == MODULES);
    char *error = NULL;
    fom_source modules[MODULES], merged_module = read_module(whole);
    fom_model *merged = fom_load(&merged_module, 1, &error);
    const fom_value site[] = {{{1}}, {{2}}}, identifier[] = {{.count = 2, .items = site}, {{3}}};
    for (size_t stride = 1; stride < MODULES; stride += 4) { /* each is prime to their number */
        for (size_t i = 0; i < MODULES; i++)
            modules[i] = read_module(paths.gl_pathv[(i + 1) * stride % MODULES]);
        fom_model *fom = fom_load(modules, MODULES, &error);
        REQUIRE(fom && merged);
        assert_same_names(fom, merged);
        fom_free(fom);
        assert_arrives(
            (struct exchange){
                modules, MODULES, "BaseEntity.PhysicalEntity", "EntityIdentifier", {.count = 2, .items = identifier}},
            "000100020003", stride == 1);
        for (size_t i = 0; i < MODULES; i++)
            g_free((void *)modules[i].bytes);
    }
    fom_free(merged);
    g_free((void *)merged_module.bytes);
    globfree(&paths);
}

static const char composites[] =
    "<objectModel><objects><objectClass name='Box'><attribute name='Pair' dataType='Pair'/>"
    "<attribute name='Three' dataType='Three'/><attribute name='Blob' "
    "dataType='HLAopaqueData'/></objectClass></objects>"
    "<dataTypes><fixedRecordData name='Pair' encoding='HLAfixedRecord'><field name='Octet' dataType='HLAoctet'/>"
    "<field name='Real' dataType='HLAfloat64BE'/></fixedRecordData>"
    "<arrayData name='Three' dataType='HLAinteger32BE' cardinality='3' encoding='HLAfixedArray'/></dataTypes>"
    "</objectModel>";
static const fom_source box = {"box", composites, sizeof composites - 1};

TEST(report19_records_are_padded_and_fixed_arrays_have_no_count)
{
    const fom_value pair[] = {{{7}}, {.real = 1}}, three[] = {{{1}}, {{2}}, {{3}}};
    CU_ASSERT(assert_arrives((struct exchange){&box, 1, "Box", "Pair", {.count = 2, .items = pair}},
                             "07000000000000003FF0000000000000", 6) > 0);
    CU_ASSERT(assert_arrives((struct exchange){&box, 1, "Box", "Three", {.count = 3, .items = three}},
                             "000000010000000200000003", 6) > 0);
}

TEST(report20_encoded_bytes_are_not_encoded_again)
{
    const fom_value eight[] = {{{1}}, {{2}}, {{3}}, {{4}}, {{5}}, {{6}}, {{7}}, {{8}}};
    CU_ASSERT(assert_arrives((struct exchange){&box, 1, "Box", "Blob", {.count = 8, .items = eight}},
                             "000000080102030405060708", 6) > 0);
}
