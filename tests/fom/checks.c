/* What fom_inspect finds. */
#include "tests/fom/support.h"

#define ARRAY(name, element, columns) "<arrayData name='" name "' dataType='" element "' " columns "/>"
#define FIELD(name, type) "<field name='" name "' dataType='" type "'/>"
#define RECORD(name, fields) "<fixedRecordData name='" name "'>" fields "</fixedRecordData>"
#define VARIANT(type, choices) \
    "<variantRecordData name='V' dataType='" type "'><alternative enumerator='" choices "'/></variantRecordData>"
#define REST ARRAY("Rest", "HLAoctet", "encoding='RPRlengthlessArray'")

static void assert_each(const char *const (*cases)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autofree char *text = g_strdup_printf(MODULE("%s"), cases[i][0]);
        ASSERT_FINDING(cases[i][1], text);
    }
}

TEST(dangling_references)
{
    static const char *const cases[][2] = {
        {OBJECTS("<attribute name='A' dataType='Gone'/>"),
         "error: a.xml:1: dataType of attribute HLAobjectRoot.A is Gone, which no module declares"},
        {DATATYPES("<simpleData name='S' representation='Gone'/>"),
         "error: a.xml:1: representation of simpleData S is Gone"},
        {DATATYPES(RECORD("R", FIELD("f", "Gone"))), "error: a.xml:1: dataType of field R.f is Gone"},
        {OBJECTS("<attribute name='A' dimensions='Gone'/>"),
         "error: a.xml:1: dimensions of attribute HLAobjectRoot.A include Gone"},
        {OBJECTS("<attribute name='A' space='Gone'/>"),
         "error: a.xml:1: space of attribute HLAobjectRoot.A is \"Gone\""},
        {OBJECTS("<directedInteraction name='Gone'/>"), "is an interaction class that no module declares"},
        {OBJECTS("<attribute name='A' notes='Gone'/>"),
         "warning: a.xml:1: attribute HLAobjectRoot.A refers to the note Gone"},
        {DATATYPES("<referenceDataType name='R' referenceClass='Gone'/>"),
         "error: a.xml:1: referenceDataType R refers to the class Gone"},
        {DATATYPES(VARIANT("HLAboolean", "HLAmaybe")),
         "error: a.xml:1: variantRecordData V has an alternative for HLAmaybe, which HLAboolean lacks"},
    };
    assert_each(cases, G_N_ELEMENTS(cases));
}

TEST(duplicates)
{
    static const char *const cases[][2] = {
        {OBJECTS(CLASS("C", "") "\n" CLASS("C", "")),
         "error: a.xml:2: objectClass C is declared twice, first on line 1"},
        {OBJECTS(CLASS("C", ATTRIBUTE("A", "") CLASS("D", ATTRIBUTE("A", "")))),
         "error: a.xml:1: attribute C.D.A repeats the name of one that it inherits from C"},
        {DATATYPES(RECORD("R", FIELD("f", "HLAoctet") FIELD("f", "HLAoctet"))),
         "error: a.xml:1: field R.f is declared twice"},
        {DATATYPES(RECORD("T", "") ARRAY("T", "HLAoctet", "")),
         "arrayData T is one kind of datatype, but fixedRecordData at"},
        {DATATYPES(VARIANT("HLAboolean", "HLAtrue, [HLAfalse .. HLAtrue]")),
         "error: a.xml:1: variantRecordData V lists an enumerator twice"},
        {OBJECTS("<attribute name='A' order='Receive'><order>TimeStamp</order></attribute>"), "is given twice"},
    };
    assert_each(cases, G_N_ELEMENTS(cases));
}

TEST(bad_values_and_ranges)
{
    static const char *const cases[][2] = {
        {"<dimensions><dimension name='D' upperBound='0'/></dimensions>",
         "fatal: a.xml:1: upperBound of dimension D is \"0\", not a positive integer"},
        {"<dimensions><dimension name='D' upperBound='5' value='[3..6)'/></dimensions>",
         "fatal: a.xml:1: value of dimension D is [3..6), which is no range within [0..5)"},
        {"<dimensions><dimension name='D' value='[3..3)'/></dimensions>", "which is no range"},
        {"<dimensions><dimension name='D' value='3-4'/></dimensions>",
         "fatal: a.xml:1: value of dimension D is \"3-4\", not Excluded"},
        {"<updateRates><updateRate name='R' rate='-1'/></updateRates>", "error: a.xml:1: rate of updateRate R is -1"},
        {OBJECTS(CLASS("C", ELEMENT("sharing", "Both"))),
         "error: a.xml:1: sharing of objectClass C is \"Both\", not Neither, Publish, Subscribe or PublishSubscribe"},
        {OBJECTS(CLASS("C.D", "")), "fatal: a.xml:1: objectClass C.D has a dot in its name"},
        {DATATYPES(ARRAY("A", "HLAoctet", "cardinality='[5..2]'")),
         "error: a.xml:1: arrayData A has the cardinality [5..2], which is an empty range"},
        {DATATYPES(ARRAY("A", "HLAoctet", "cardinality='Dynamic' encoding='HLAfixedArray'")),
         "its cardinality is not fixed"},
        {DATATYPES(
             "<enumeratedData name='E' representation='HLAoctet'><enumerator name='e' values='256'/></enumeratedData>"),
         "error: a.xml:1: value of enumerator E.e is \"256\", which HLAoctet cannot hold"},
        {"<modelIdentification modificationDate='2024-02-30'/>", "warning: a.xml:1: modificationDate"},
        {OBJECTS("\n<atribute/>"), "warning: a.xml:2: atribute is not read inside objectClass"},
        {OBJECTS("<attribute/>"), "has no name, and is passed over"},
    };
    assert_each(cases, G_N_ELEMENTS(cases));
}

TEST(datatypes_that_cannot_be_encoded)
{
    static const char *const cases[][2] = {
        {DATATYPES(RECORD("R", FIELD("f", "A")) ARRAY("A", "R", "")),
         "error: a.xml:1: arrayData A contains itself, through R"},
        {DATATYPES(VARIANT("HLAoctet", "x")),
         "error: a.xml:1: variantRecordData V has the discriminant HLAoctet, which is not enumerated"},
        {DATATYPES(REST RECORD("R", FIELD("f", "Rest") FIELD("g", "HLAoctet"))),
         "has the field g after one whose length nothing gives"},
        {DATATYPES(REST ARRAY("A", "Rest", "")), "has elements that may take no bytes"},
        {DATATYPES(ARRAY("A", "HLAoctet", "cardinality='65536,65536'")), "has values of more than 2 GiB"},
        {DATATYPES("<basicData name='B' size='128'/>"), "needs a size from 1 to 64 bits"},
    };
    assert_each(cases, G_N_ELEMENTS(cases));

    g_autoptr(GString) doubling = g_string_new("<objectModel><dataTypes>" RECORD("R0", ""));
    for (int i = 0; i < 100; i++)
        g_string_append_printf(doubling, RECORD("R%d", FIELD("a", "R%d") FIELD("b", "R%d")), i + 1, i, i);
    ASSERT_FINDING("has too many parts that take no bytes",
                   g_string_append(doubling, "</dataTypes></objectModel>")->str);
}
