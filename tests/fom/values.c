/* The encodings, by the library and by generated code, against bytes worked out from the standard's rules. */
#include "tests/fom/codecs.h"
#include "tests/fom/support.h"

#include "generated.h"

#include <fedwarp/fom_types.h>

#define INTEGER(n)     \
    {                  \
        .integer = (n) \
    }
#define REAL(x)     \
    {               \
        .real = (x) \
    }
#define CHOICE(discriminant, ...)                                                                              \
    {                                                                                                          \
        .integer = (discriminant), .count = G_N_ELEMENTS(((fom_value[]){__VA_ARGS__})), .items = (fom_value[]) \
        {                                                                                                      \
            __VA_ARGS__                                                                                        \
        }                                                                                                      \
    }
#define LIST(...) CHOICE(0, __VA_ARGS__)
#define NOTHING INTEGER(0)
#define ONE "3FF0000000000000"

static GByteArray *from_hex(const char *hex)
{
    GByteArray *bytes = g_byte_array_new();
    for (; *hex; hex += *hex == ' ' ? 1 : 2)
        if (*hex != ' ')
            g_byte_array_append(
                bytes, &(guint8){(guint8)(g_ascii_xdigit_value(hex[0]) * 16 + g_ascii_xdigit_value(hex[1]))}, 1);
    return bytes;
}

static void assert_bytes(const void *bytes, size_t size, const char *hex)
{
    g_autoptr(GByteArray) expected = from_hex(hex);
    ASSERT_TEXT(size == expected->len && (!size || memcmp(bytes, expected->data, size) == 0) ? hex : "other bytes",
                hex);
}

static size_t recode(const char *type, const GByteArray *bytes, void *again, size_t room)
{
    const codec *each = codecs;
    while (each->name && !g_str_equal(each->name, type))
        each++;
    REQUIRE(each->name);
    return each->recode(bytes->data, bytes->len, again, room);
}

static const fom_type *type_named(const char *name)
{
    static fom_model *model;
    if (!model)
        model = LOAD(sample("types.xml"));
    return fom_find_type(model, name);
}

static void assert_encodes(const char *type, const fom_value *value, const char *hex)
{
    size_t size = SIZE_MAX;
    g_autofree char *error = NULL, *bytes = fom_encode(type_named(type), value, &size, &error);
    assert_bytes(bytes, size, hex);
}

/* Both decoders take `received`, and what they make of it encodes as `standard`. */
static void assert_accepted(const char *type, const char *received, const char *standard)
{
    g_autoptr(GByteArray) bytes = from_hex(received);
    g_autofree char *error = NULL;
    fom_value *value = fom_decode(type_named(type), bytes->data, bytes->len, &error);
    ASSERT_TEXT(value ? received : error, received);
    if (value)
        assert_encodes(type, value, standard);
    fom_free_value(value);
    uint8_t again[64];
    assert_bytes(again, recode(type, bytes, again, sizeof again), standard);
}

static const struct {
    const char *type;
    fom_value value;
    const char *hex;
} examples[] = {
    {"Celsius", REAL(1.0), "0000803F"},
    {"Wide", INTEGER(INT64_MIN), "0000000000000080"},
    {"HLAboolean", INTEGER(1), "00000001"},
    {"HLAtoken", NOTHING, ""},
    {"Mixed", LIST(INTEGER(1), INTEGER(2), REAL(1.0)), "01 00 0002 00000000 " ONE},
    {"Nine", LIST(REAL(1.0), INTEGER(7)), ONE " 07"},
    {"TwoNines", LIST(LIST(REAL(1.0), INTEGER(7)), LIST(REAL(1.0), INTEGER(8))), ONE " 07 00000000000000 " ONE " 08"},
    {"Grid", LIST(INTEGER(1), INTEGER(-1), INTEGER(-8388608), INTEGER(4)), "000001 00 FFFFFF 00 800000 00 000004"},
    {"Doubles", LIST(REAL(1.0)), "00000001 00000000 " ONE},
    {"Doubles", NOTHING, "00000000"},
    {"FewLists", LIST(NOTHING, LIST(REAL(1.0))), "00000002 00000000 00000000 00000000 00000001 00000000 " ONE},
    {"HLAunicodeString", LIST(INTEGER('H'), INTEGER('i')), "00000002 0048 0069"},
    {"Choice", CHOICE(1, INTEGER(-2)), "01 00000000000000 FFFE"},
    {"Choice", CHOICE(4, REAL(1.0)), "04 00000000000000 " ONE},
    {"Choice", INTEGER(200), "C8"},
    {"ChoiceThenOctet", LIST(INTEGER(0), INTEGER(5)), "00 05"},
    {"Otherwise", CHOICE(-1, INTEGER(-3)), "FFFFFFFFFFFFFFFF FD"},
    {"Otherwise", INTEGER(INT64_MIN), "0000000000000080"},
    {"Extendable", CHOICE(9, INTEGER(2)), "09 000000 00000002 0002"},
    {"Extendables", LIST(CHOICE(200, LIST(INTEGER(1))), INTEGER(0)),
     "00000002 00000000 C8000000 00000002 0100 000000000000 00000000 00000000"},
    {"Extended", CHOICE(1, LIST(INTEGER('a'))), "01 000000 00000002 6100"},
    {"WideName", LIST(INTEGER(0x100)), "0100 0000"},
    {"Nines", LIST(LIST(REAL(1.0), INTEGER(7)), LIST(REAL(1.0), INTEGER(8))), ONE " 07 00000000000000 " ONE " 08"},
    {"Padded", LIST(LIST(INTEGER('a')), NOTHING, INTEGER(9), NOTHING), "6100 0000 09 000000"},
    {"SphericalHarmonicAntennaStruct",
     LIST(INTEGER(1), LIST(INTEGER(1), INTEGER(2), INTEGER(3), INTEGER(4)), INTEGER(9)),
     "01 00 0100 0200 0300 0400 09"},
    {"SilentEntities", LIST(LIST(INTEGER(1), LIST(INTEGER(5))), LIST(INTEGER(0), NOTHING)), "01 00 0500 00 00"},
};

TEST(values_have_the_bytes_of_the_standard)
{
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        assert_encodes(examples[i].type, &examples[i].value, examples[i].hex);
        assert_accepted(examples[i].type, examples[i].hex, examples[i].hex);
    }
}

TEST(other_encoders_padding_and_later_alternatives_are_accepted)
{
    assert_accepted("Choice", "00 00000000000000", "00");
    assert_accepted("ChoiceThenOctet", "00 00000000000000 05", "00 05");
    assert_accepted("Doubles", "00000000 00000000", "00000000");
    assert_accepted("Celsius", "0400AFFF", "0400EFFF"); /* a signalling NaN */
    assert_accepted("Extendable", "63 000000 00000003 AABBCC", "63 000000 00000000");
}

TEST(bytes_that_are_not_one_value_are_refused)
{
    const char *const cases[][3] = {
        {"Mixed", "01 00 0002 00000000 3FF0", "at byte 8 of 10, HLAfloat64BE is cut short"},
        {"HLAboolean", "00000001 00", "the value ends at byte 4 of 5"},
        {"Doubles", "7FFFFFFF 00000000 " ONE, "Doubles is cut short or has a wrong length"},
        {"HLAunicodeString", "FFFFFFFF", "wrong length"},
        {"FewLists", "00000000", "wrong length"},
        {"Name", "6162", "cut short"},
        {"Shorts", "0100 02", "the value ends at byte 2 of 3"},
        {"Bytes", "", "wrong length"},
        {"Extendable", "01 000000 00000001 0002", "cut short"},
        {"Extendable", "01 000000 00000009 0002", "wrong length"},
        {"SilentEntityStruct", "FF 00 0100", "wrong length"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) bytes = from_hex(cases[i][1]);
        g_autofree char *error = NULL;
        CU_ASSERT(!fom_decode(type_named(cases[i][0]), bytes->data, bytes->len, &error));
        ASSERT_CONTAINS(error, cases[i][2]);
        CU_ASSERT(recode(cases[i][0], bytes, NULL, 0) == SIZE_MAX);
    }
}

TEST(values_that_a_datatype_does_not_allow_are_refused)
{
    const struct {
        const char *type;
        fom_value value;
    } cases[] = {{"HLAoctet", INTEGER(256)},
                 {"Signed24", INTEGER(8388608)},
                 {"Nine", LIST(REAL(1.0))},
                 {"Choice", INTEGER(1)},
                 {"FewLists", NOTHING},
                 {"Name", LIST(INTEGER(0))},
                 {"SilentEntityStruct", LIST(INTEGER(1), NOTHING)},
                 {"Custom", NOTHING}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        size_t size;
        g_autofree char *error = NULL;
        CU_ASSERT(!fom_encode(type_named(cases[i].type), &cases[i].value, &size, &error));
        ASSERT_CONTAINS(error, cases[i].type);
    }
    CU_ASSERT(om_Name_encode(&(om_Name){"a\0b", 3}, NULL, 0) == FOM_UNENCODABLE);
    CU_ASSERT(om_Bytes_encode(&(om_Bytes){0}, NULL, 0) == FOM_UNENCODABLE);
    CU_ASSERT(om_SilentEntityStruct_encode(&(om_SilentEntityStruct){.NumberOfAppearanceRecords = 1}, NULL, 0) ==
              FOM_UNENCODABLE);
}

TEST(generated_structs_have_the_names_of_the_model)
{
    uint8_t buffer[32];
    om_Mixed mixed = {.Octet = 1, .Short = 2, .Double = 1.0};
    assert_bytes(buffer, om_Mixed_encode(&mixed, buffer, sizeof buffer), "01 00 0002 00000000 " ONE);
    om_Choice choice = {.Kind = om_Kind_Large, .Double = -2.5}, decoded = {0};
    CU_ASSERT(om_Choice_decode(&decoded, buffer, om_Choice_encode(&choice, buffer, sizeof buffer), NULL));
    CU_ASSERT(decoded.Kind == 9 && decoded.Double == -2.5);
    om_Odd_names odd = {.a_b = 1.0F, .u901Fu5EA6 = -1};
    assert_bytes(buffer, om_Odd_names_encode(&odd, buffer, sizeof buffer), "0000803F 00000000 FFFFFFFFFFFFFFFF");
    CU_ASSERT(om_Wide_Top == UINT64_MAX);
}

TEST(generated_code_stays_within_the_memory_that_it_is_given)
{
    uint8_t buffer[24];
    memset(buffer, 0xAA, sizeof buffer);
    om_Doubles doubles = {(const double[]){1.0, 2.0}, 2}, decoded = {0};
    CU_ASSERT(om_Doubles_encode(&doubles, buffer, 20) == 24 && buffer[20] == 0xAA);
    CU_ASSERT(om_Doubles_encode(&doubles, buffer, 24) == 24);

    double memory[2];
    fom_storage storage = {memory, sizeof memory};
    CU_ASSERT(!om_Doubles_decode(&decoded, buffer, 24, NULL));
    REQUIRE(om_Doubles_decode(&decoded, buffer, 24, &storage));
    CU_ASSERT(decoded.items == memory && decoded.count == 2 && decoded.items[1] == 2.0);
    CU_ASSERT(!om_Doubles_decode(&decoded, buffer, 24, &storage) && storage.used == sizeof memory);

    const char *bytes = "ab";
    om_Name name = {0};
    CU_ASSERT(om_Name_decode(&name, bytes, 3, NULL) && name.items == bytes && name.count == 2);
}
