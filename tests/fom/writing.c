/* Writing XML, and choosing what a C header has. */
#include "tests/fom/support.h"

#include <fedwarp/fom_types.h>
#include <fedwarp/fom_write.h>
#include <string.h>

static fom_model *rewritten(const fom_model *model, fom_edition edition, bool standalone, const char *expected_changes)
{
    g_autofree char *changes = NULL, *error = NULL, *text = fom_write_xml(model, edition, standalone, &changes, &error);
    REQUIRE(text);
    ASSERT_CONTAINS(changes ? changes : "none", expected_changes);
    return LOAD(text);
}

TEST(a_model_reads_back_from_its_own_edition)
{
    for (const char *const *file =
             TEXTS("fleet.fed", "fleet-2000.xml", "fleet-2010.xml", "extension-2025.xml", "types.xml");
         *file; file++) {
        g_autoptr(fom_model) model = LOAD(sample(*file));

        g_autoptr(fom_model) again = rewritten(model, MAX(fom_module_at(model, 0)->edition, FOM_2010), false, "none");
        assert_same_facts(model, again);
    }
}

TEST(dimensions_move_between_attributes_and_classes)
{
    g_autoptr(fom_model) model = LOAD(sample("fleet-2010.xml"));
    g_autoptr(fom_model) later =
        rewritten(model, FOM_2025, false, "dimensions of attribute Ship.Position are now those of its class");
    CU_ASSERT(fom_find_class(later, FOM_OBJECT, "Ship")->dimensions.count == 2);
    g_autoptr(fom_model) earlier =
        rewritten(later, FOM_2010, false, "dimensions of objectClass Ship are now those of the attributes");
    CU_ASSERT(member_of(earlier, FOM_OBJECT, "Ship.Tanker", "Cargo")->dimensions.count == 2);
    ASSERT_TEXT(fom_text(fom_column(fom_find_dimension(earlier, "Sea.X")->entry, "dataType")), "Metres");
}

TEST(predefined_datatypes_of_the_other_edition_are_written_out)
{
    g_autoptr(fom_model) model = LOAD(sample("fleet-2010.xml"), sample("extension-2025.xml"));
    g_autoptr(fom_model) earlier =
        rewritten(model, FOM_2010, false, "valueRequired of attribute Ship.Crew is left out");
    g_autofree char *findings = findings_of(earlier);
    ASSERT_TEXT(findings, "");
    CU_ASSERT(fom_find_type(earlier, "HLAunsignedInteger16BE")->encoding == FOM_UNSIGNED);
    CU_ASSERT(!fom_find_type(earlier, "HLAunsignedInteger32BE"));
    ASSERT_TEXT(fom_find_type(earlier, "ShipReference")->representation->name, "HLAunicodeString");
}

TEST(a_standalone_module_has_the_standard_and_the_defaults)
{
    g_autoptr(fom_model) model = LOAD(MODULE(OBJECTS(CLASS("Ship", ATTRIBUTE("Flag", ""))))),
                         whole = rewritten(model, FOM_2010, true, "none");
    CU_ASSERT(fom_is_declared(fom_find_class(whole, FOM_OBJECT, "HLAmanager.HLAfederate")->entry));
    ASSERT_TEXT(fom_text(fom_column(member_of(whole, FOM_OBJECT, "Ship", "Flag")->entry, "order")), "Receive");
    ASSERT_TEXT(fom_text(fom_column(fom_table(whole, "switches"), "automaticResignAction")), "NoAction");
}

TEST(text_stays_text_and_names_stay_distinct)
{
    g_autoptr(fom_model) model =
        LOAD("(ObjectModel (Class (Name \"a b\") (Description \"</semantics>&amp; ]]>\\r\x1b.\")) (Class (Name a_b)))");
    g_autoptr(fom_model) again = rewritten(model, FOM_2010, false, "objectClass a b is respelled");
    ASSERT_TEXT(fom_text(fom_column(fom_find_class(again, FOM_OBJECT, "a_x0020_b")->entry, "semantics")),
                "</semantics>&amp; ]]>\r .");
    CU_ASSERT(fom_find_class(again, FOM_OBJECT, "a_b") != NULL);

    g_autoptr(fom_model) variant = LOAD(MODULE(DATATYPES(
        "<enumeratedData name='E' representation='HLAoctet'><enumerator name='1st' values='1'/><enumerator name='2nd' "
        "values='2'/><enumerator name='3rd' values='3'/></enumeratedData>"
        "<variantRecordData name='V' dataType='E'><alternative enumerator='1st, [2nd .. 3rd]'/></variantRecordData>")));
    g_autoptr(fom_model) respelled = rewritten(variant, FOM_2010, false, "is respelled");
    CU_ASSERT(fom_find_type(respelled, "V")->case_count == 3);
}

static void assert_header(const fom_model *model, fom_header_options options, const char *present, const char *absent)
{
    g_autofree char *error = NULL, *text = fom_write_header(model, &options, &error);
    ASSERT_CONTAINS(text ? text : error, present);
    CU_ASSERT(!text == !absent);
    CU_ASSERT(!text || !absent || !strstr(text, absent));
}

TEST(a_header_has_the_chosen_classes_and_what_they_need)
{
    g_autoptr(fom_model) model = LOAD(sample("fleet-2010.xml"));
    assert_header(model, (fom_header_options){0}, "om_Hail_look_up", "om_HLAmanager");
    assert_header(model, (fom_header_options){"sea_", TEXTS("Tanker")}, "sea_Metres_encode", "Hail");
    assert_header(model, (fom_header_options){.datatypes = TEXTS("Point")}, "om_Point_decode", "Colour");
    assert_header(model, (fom_header_options){.classes = TEXTS("HLAmanager.HLAfederate.HLAadjust")},
                  "om_HLAmanager_HLAfederate_HLAadjust_handles", "Ship");
    assert_header(model, (fom_header_options){.classes = TEXTS("HLAadjust")}, "several classes are named HLAadjust",
                  NULL);
    assert_header(model, (fom_header_options){.classes = TEXTS("Raft")}, "the model has no class Raft", NULL);
    assert_header(model, (fom_header_options){.datatypes = TEXTS("Raft")}, "the model has no datatype Raft", NULL);
    assert_header(model, (fom_header_options){"1x"}, "the prefix \"1x\" must be a letter", NULL);

    g_autoptr(fom_model) odd = LOAD("(FED (objects (class \"a\\\"*/\\\\\")))");
    assert_header(odd, (fom_header_options){0}, "\"HLAobjectRoot.a\\042*/\\134\"", "a\"*/");
}
