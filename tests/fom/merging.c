/* The rules for merging modules. */
#include "tests/fom/support.h"

#include <fedwarp/fom_types.h>
#include <string.h>

#define SHIP(content) OBJECTS(CLASS("Ship", content))
#define SPEED(order) ATTRIBUTE("Speed", ELEMENT("order", order))
#define FLAG ATTRIBUTE("Flag", "")
#define COLOURS(name, value)                                                                                       \
    DATATYPES("<enumeratedData name='Colour' representation='HLAoctet'><enumerator name='" name "' values='" value \
              "'/></enumeratedData>")

TEST(scaffolding_conflicts_with_nothing_in_either_order)
{
    const char *full = MODULE(SHIP(SPEED("TimeStamp") CLASS("Small", ""))),
               *scaffold = MODULE(SHIP(CLASS("Ferry", FLAG CLASS("Small", ""))));
    g_autoptr(fom_model) one = LOAD(full, scaffold), other = LOAD(scaffold, full, full);
    assert_same_facts(one, other);
    CU_ASSERT(member_of(other, FOM_OBJECT, "Ship.Ferry", "Speed")->order == FOM_TIMESTAMP);
    CU_ASSERT(fom_find_class(one, FOM_OBJECT, "Ship.Small") != fom_find_class(one, FOM_OBJECT, "Ship.Ferry.Small"));
    for (fom_handle handle = 1; handle <= fom_class_count(one, FOM_OBJECT); handle++)
        ASSERT_TEXT(fom_class_at(other, FOM_OBJECT, handle)->path, fom_class_at(one, FOM_OBJECT, handle)->path);
}

TEST(full_declarations_of_2010_must_match)
{
    const char *speed = MODULE(SHIP(SPEED("Receive"))), *both = MODULE("\n" SHIP(SPEED("Receive") FLAG));
    ASSERT_REFUSED("b.xml:2: objectClass Ship has the attribute Flag, but lacks it at a.xml:1", speed, both);
    ASSERT_REFUSED("c.xml:1: objectClass Ship lacks the attribute Flag, but has it at b.xml:2", MODULE(SHIP("")), both,
                   speed);
    ASSERT_REFUSED("b.xml:1: sharing of objectClass Ship is Subscribe, but Publish at a.xml:1",
                   MODULE(SHIP(ELEMENT("sharing", "Publish") FLAG)),
                   MODULE(SHIP(ELEMENT("sharing", "Subscribe") FLAG)));
}

TEST(repeats_must_be_identical_in_both_editions)
{
    ASSERT_REFUSED("b.xml:3: order of attribute Ship.Speed is TimeStamp, but Receive at a.xml:2",
                   MODULE_2025("\n" SHIP(SPEED("Receive"))), MODULE("\n\n" SHIP(SPEED("TimeStamp"))));
    const char *const cases[][3] = {
        {"<dimensions><dimension name='D' upperBound='%s'/></dimensions>", "1",
         "upperBound of dimension D is 2, but 1"},
        {"<updateRates><updateRate name='R' rate='%s'/></updateRates>", "2.5", "rate of updateRate R is 2, but 2.5"},
        {"<time><timeStamp dataType='T%s'/></time>", "1", "dataType of timeStamp of time is T2, but T1"},
        {"<switches autoProvide='%s'/>", "Enabled", "autoProvide of switches is 2, but true"},
        {"<interactions><interactionClass name='I' dimensions='D%s'/></interactions>", "1",
         "has the dimension D2, but lacks it"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) halves = g_strsplit(cases[i][0], "%s", 2);
        g_autofree char *first = g_strdup_printf(MODULE("%s%s%s"), halves[0], cases[i][1], halves[1]);
        g_autofree char *second = g_strdup_printf(MODULE("%s2%s"), halves[0], halves[1]);
        ASSERT_REFUSED(cases[i][2], first, second);
        fom_free(LOAD(first, first));
    }
}

TEST(a_differing_datatype_is_reported_and_not_merged)
{
    g_autoptr(fom_model) model =
        LOAD(MODULE(COLOURS("Red", "1")), MODULE(COLOURS("Red", "1")), MODULE(COLOURS("Blue", "2")));
    g_autofree char *findings = findings_of(model);
    ASSERT_TEXT(findings, "error: c.xml:1: enumeratedData Colour has the enumerator Blue, but lacks it at a.xml:1\n");
    CU_ASSERT(fom_find_type(model, "Colour")->enumerator_count == 1);
    ASSERT_FINDING("error: b.xml:1: enumerator Colour.Red has the value 2", MODULE_2025(COLOURS("Red", "1")),
                   MODULE(COLOURS("Red", "2")));
    ASSERT_FINDING("error: b.xml:1: fixedRecordData R has its fields in one order, but in another at a.xml:1",
                   MODULE(DATATYPES("<fixedRecordData name='R'><field name='a'/><field name='b'/></fixedRecordData>")),
                   MODULE(DATATYPES("<fixedRecordData name='R'><field name='b'/><field name='a'/></fixedRecordData>")));
}

#define VARIANT(encoding, enumerator)                                                 \
    DATATYPES("<variantRecordData name='V' dataType='HLAboolean' encoding='" encoding \
              "'><alternative enumerator='" enumerator "' name='" enumerator          \
              "' dataType='HLAoctet'/></variantRecordData>")

TEST(modules_of_2025_may_extend_classes_and_datatypes)
{
    const char *base = sample("fleet-2010.xml"), *extension = sample("extension-2025.xml");
    for (int order = 0; order < 2; order++) {
        g_autoptr(fom_model) model = order ? LOAD(base, extension) : LOAD(extension, base);
        g_autofree char *findings = findings_of(model);
        ASSERT_TEXT(findings, "");
        CU_ASSERT(fom_find_class(model, FOM_OBJECT, "Ship.Tanker")->member_count == 6);
        CU_ASSERT(fom_find_type(model, "Colour")->enumerator_count == 3);
    }
    g_autoptr(fom_model) model = LOAD(MODULE_2025(VARIANT("HLAextendableVariantRecord", "HLAtrue") OBJECTS(FLAG)),
                                      MODULE_2025(VARIANT("HLAextendableVariantRecord", "HLAfalse")));
    CU_ASSERT(fom_find_type(model, "V")->case_count == 2);
    CU_ASSERT(member_of(model, FOM_OBJECT, "HLAmanager", "Flag")->index == 1);
    ASSERT_FINDING("has the alternative HLAfalse, but lacks it", MODULE_2025(VARIANT("HLAvariantRecord", "HLAtrue")),
                   MODULE_2025(VARIANT("HLAvariantRecord", "HLAfalse")));
}

TEST(notes_of_one_label_stay_apart)
{
    g_autoptr(fom_model) model = LOAD(sample("fleet-2010.xml"), sample("extension-2025.xml"));
    g_auto(GStrv) labels = g_strsplit(fom_notes(fom_find_class(model, FOM_OBJECT, "Ship")->entry), " ", -1);
    REQUIRE(g_strv_length(labels) == 2);
    const char *texts[] = {"Submarines too.", "Now with a crew."};
    for (int i = 0; i < 2; i++)
        ASSERT_TEXT(fom_text(fom_column(fom_find_row(fom_table(model, "notes"), "note", labels[i]), "semantics")),
                    texts[i]);
}

TEST(a_module_may_bring_its_own_management_classes)
{
    g_autoptr(fom_model) own =
        LOAD(MODULE(OBJECTS(CLASS("HLAmanager", CLASS("HLAfederate", ATTRIBUTE("HLAfederateHandle", ""))))));
    CU_ASSERT(fom_class_count(own, FOM_OBJECT) == 3 && fom_find_type(own, "HLAboolean"));
    g_autoptr(fom_model) added = LOAD(MODULE(OBJECTS(CLASS("HLAmanager", CLASS("HLAfederate", FLAG)))));
    CU_ASSERT(!fom_is_declared(member_of(added, FOM_OBJECT, "HLAmanager.HLAfederate", "HLAfederateName")->entry));
}

TEST(later_modules_change_no_handle)
{
    g_autoptr(fom_model) base = LOAD(sample("fleet-2010.xml"));
    const char *text = MODULE_2025(OBJECTS(
        CLASS("Buoy", FLAG) CLASS("Ship", ATTRIBUTE("Age", ""))) "<dimensions><dimension name='Air'/></dimensions>");
    g_autofree char *error = NULL;
    g_autoptr(fom_model) extended = fom_extend(base, &(fom_source){"late.xml", text, strlen(text)}, 1, &error);
    REQUIRE(extended);
    for (fom_handle handle = 1; handle <= fom_member_count(base, FOM_OBJECT); handle++) {
        const fom_member *old = fom_member_at(base, FOM_OBJECT, handle),
                         *now = fom_member_at(extended, FOM_OBJECT, handle);
        CU_ASSERT(g_str_equal(old->name, now->name) && old->owner->handle == now->owner->handle);
        CU_ASSERT(old->index == now->index && now->owner->members[now->index] == now);
    }
    const fom_class *tanker = fom_find_class(extended, FOM_OBJECT, "Ship.Tanker"), *ship = tanker->parent;
    CU_ASSERT(ship->member_count == 5 && ship->members[3]->handle == 0 && tanker->member_count == 5);
    CU_ASSERT(ship->members[4] == fom_find_member(ship, "Age") && tanker->members[4] == ship->members[4]);
    CU_ASSERT(fom_find_class(extended, FOM_OBJECT, "Buoy")->handle == fom_class_count(base, FOM_OBJECT) + 1);
    CU_ASSERT(fom_find_dimension(extended, "Air")->handle == fom_dimension_count(base) + 1);
    CU_ASSERT(!fom_find_class(base, FOM_OBJECT, "Buoy"));

    text = MODULE(SHIP(FLAG));
    CU_ASSERT(!fom_extend(base, &(fom_source){"late.xml", text, strlen(text)}, 1, &error));
    ASSERT_CONTAINS(error, "late.xml:1: objectClass Ship lacks the attribute Position, but has it at a.xml:");
}
