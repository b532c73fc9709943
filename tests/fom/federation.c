/* SOMs, and a federation's changes to the FOM. */
#include "tests/fom/support.h"

#include <fedwarp/fom_federation.h>

static const char som_text[] = MODULE(OBJECTS(CLASS(
    "Ship",
    ELEMENT("sharing",
            "Subscribe") "<attribute name='Position' sharing='PublishSubscribe' "
                         "ownership='Acquire'/>\n" CLASS(
                             "Tanker",
                             ELEMENT("sharing", "PublishSubscribe") "<attribute name='Cargo' sharing='Publish'/>"))));

static unsigned rights(const fom_model *som, const fom_class *of, const char *attribute)
{
    unsigned all = 0;
    for (unsigned right = FOM_PUBLISH; right <= FOM_ACQUIRE; right *= 2)
        all |= fom_som_allows(som, right, of, attribute ? fom_find_member(of, attribute) : NULL, NULL) ? right : 0;
    return all;
}

TEST(a_som_allows_what_both_the_class_and_the_attribute_do)
{
    g_autoptr(fom_model) fom = LOAD(sample("fleet-2010.xml")), som = LOAD(som_text);
    const fom_class *ship = fom_find_class(fom, FOM_OBJECT, "Ship"), *tanker = ship->first_child;
    CU_ASSERT(rights(som, ship, "Position") == (FOM_SUBSCRIBE | FOM_ACQUIRE));
    CU_ASSERT(rights(som, tanker, "Position") == (FOM_PUBLISH | FOM_SUBSCRIBE | FOM_ACQUIRE));
    CU_ASSERT(rights(som, tanker, "Cargo") == (FOM_PUBLISH | FOM_DIVEST | FOM_ACQUIRE));
    CU_ASSERT(rights(som, tanker, "Flag") == 0);
    CU_ASSERT(rights(som, tanker, "HLAprivilegeToDeleteObject") & FOM_PUBLISH);
    CU_ASSERT(rights(som, fom_find_class(fom, FOM_INTERACTION, "Hail"), NULL) == 0);
    CU_ASSERT(rights(som, fom_find_class(fom, FOM_OBJECT, "HLAmanager.HLAfederate"), "HLAfederateName") &
              FOM_SUBSCRIBE);

    g_autofree char *error = NULL;
    CU_ASSERT(!fom_som_allows(som, FOM_SUBSCRIBE, tanker, fom_find_member(tanker, "Cargo"), &error));
    ASSERT_TEXT(error, "the SOM does not let the federate subscribe to HLAobjectRoot.Ship.Tanker.Cargo: at a.xml:2, "
                       "the sharing of attribute Ship.Tanker.Cargo is Publish");
}

/* `verdict` is "fits", or a part of why not. */
static void assert_fit(const char *text, const fom_model *fom, const char *verdict)
{
    g_autoptr(fom_model) som = LOAD(text);
    g_autofree char *error = NULL;
    bool fits = fom_som_fits(som, fom, &error);
    ASSERT_CONTAINS(fits ? "fits" : error, verdict);
}

TEST(a_som_fits_unless_it_needs_what_the_fom_lacks)
{
    const char *const cases[][2] = {
        {som_text, "fits"},
        {sample("fleet-2010.xml"), "fits"},
        {MODULE(OBJECTS(CLASS("Raft", ELEMENT("sharing", "Neither")))), "fits"},
        {MODULE(OBJECTS(CLASS("Raft", ELEMENT("sharing", "Publish")))), "a.xml:1: objectClass Raft is not in the FOM"},
        {MODULE(OBJECTS(CLASS("Ship", ATTRIBUTE("Mast", "")))), "a.xml:1: attribute Ship.Mast is not in the FOM"},
        {MODULE(INTERACTIONS(INTERACTION("Hail", "<parameter name='Text' dataType='HLAoctet'/>"))),
         "dataType of parameter Hail.Text is HLAoctet, but HLAASCIIstring in the FOM at a.xml:"},
        {MODULE(INTERACTIONS("<interactionClass name='Hail' dimensions='Air'/>")), "include Air, which the FOM lacks"},
        {MODULE(DATATYPES("<fixedRecordData name='Point'><field name='Y'/><field name='X'/></fixedRecordData>")),
         "Point is defined otherwise in the FOM"},
        {MODULE(DATATYPES("<enumeratedData name='Colour'><enumerator name='Red' values='1'/></enumeratedData>")),
         "fits"},
        {MODULE(DATATYPES("<enumeratedData name='Colour'><enumerator name='Red' values='2'/></enumeratedData>")),
         "enumerator Colour.Red is defined otherwise"},
    };
    g_autoptr(fom_model) fom = LOAD(sample("fleet-2010.xml"));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_fit(cases[i][0], fom, cases[i][1]);
}

TEST(a_som_may_be_of_another_edition)
{
    g_autoptr(fom_model) old = LOAD(sample("fleet.omt")), fom = LOAD(sample("fleet-2010.xml"));
    assert_fit(MODULE(INTERACTIONS(INTERACTION("Hail", "<parameter name='Text' dataType='HLAoctet'/>"))), old, "fits");
    assert_fit(sample("fleet.omt"), fom, "fits");
    assert_fit("(FED (objects (class ObjectRoot (class RTIprivate) (class Manager (class Federate)))))", fom, "fits");
    assert_fit("(FED (objects (class ObjectRoot (class Ship (class Manager)))))", fom,
               "Ship.Manager is not in the FOM");
    assert_fit("<objectModel><objects><objectClass name='HLAmanager'><objectClass name='HLAold'/></objectClass>"
               "</objects></objectModel>",
               fom, "fits");
    assert_fit(MODULE(OBJECTS(CLASS("Manager", ""))), fom, "Manager is not in the FOM");
}

TEST(a_refusal_names_every_module_of_the_som)
{
    g_autoptr(fom_model) fom = LOAD(sample("fleet-2010.xml")), som = LOAD(som_text, MODULE(""));
    g_autofree char *error = NULL;
    CU_ASSERT(!fom_som_allows(som, FOM_PUBLISH, fom_find_class(fom, FOM_INTERACTION, "Hail"), NULL, &error));
    ASSERT_CONTAINS(error, "a.xml, b.xml lack the class");
}

TEST(an_added_dimension_is_not_blamed_on_a_file)
{
    g_autoptr(fom_model) fom = LOAD(sample("fleet-2010.xml"));
    g_autofree char *error = NULL;
    CU_ASSERT(fom_add_dimension(fom, "Depth", 9, &error) && !fom_add_dimension(fom, "Depth", 8, &error));
    ASSERT_TEXT(error, "the dimension Depth already has the upper bound 9");
}

static void assert_overridden(const fom_model *model)
{
    CU_ASSERT(member_of(model, FOM_OBJECT, "Ship", "Flag")->order == FOM_TIMESTAMP);
    CU_ASSERT(fom_find_class(model, FOM_INTERACTION, "Hail")->order == FOM_RECEIVE);
    const fom_member *privilege = fom_class_at(model, FOM_OBJECT, 1)->members[0];
    CU_ASSERT(privilege->order == FOM_RECEIVE && privilege->dimensions.count == 0);
    const fom_dimension *depth = fom_find_dimension(model, "Depth");
    REQUIRE(depth && depth->upper_bound == 9 && depth->handle == fom_dimension_count(model));
    fom_handles position = member_of(model, FOM_OBJECT, "Ship", "Position")->dimensions;
    CU_ASSERT(position.count == 3 && position.items[2] == depth->handle);
    CU_ASSERT(member_of(model, FOM_OBJECT, "Ship.Tanker", "Cargo")->dimensions.count == 1);
    CU_ASSERT(fom_find_class(model, FOM_INTERACTION, "Hail")->dimensions.count == 3);
}

TEST(overrides_change_the_model_and_outlast_an_extension)
{
    g_autoptr(fom_model) model = LOAD(sample("fleet-2010.xml"));
    g_autofree char *error = NULL;
    CU_ASSERT(fom_set_order(model, FOM_OBJECT, "Ship.Tanker.Flag", FOM_TIMESTAMP, &error));
    CU_ASSERT(fom_set_order(model, FOM_OBJECT, "Ship.HLAprivilegeToDeleteObject", FOM_RECEIVE, &error));
    CU_ASSERT(fom_set_order(model, FOM_INTERACTION, "Hail", FOM_RECEIVE, &error));
    for (int twice = 0; twice < 2; twice++) {
        CU_ASSERT(fom_add_dimension(model, "Depth", 9, &error));
        CU_ASSERT(fom_use_dimension(model, FOM_OBJECT, "Ship.Tanker", "Depth", &error));
        CU_ASSERT(fom_use_dimension(model, FOM_INTERACTION, "Hail", "Depth", &error));
    }
    assert_overridden(model);
    g_autoptr(fom_model) extended = fom_extend(model, NULL, 0, &error);
    REQUIRE(extended);
    assert_overridden(extended);
}

static void assert_failed(bool done, char **error, const char *message)
{
    ASSERT_CONTAINS(done ? "done" : *error, message);
    g_clear_pointer(error, g_free);
}

TEST(an_override_names_what_it_cannot_find)
{
    g_autoptr(fom_model) model = LOAD(sample("fleet-2010.xml"));
    char *error = NULL;
    assert_failed(fom_set_order(model, FOM_OBJECT, "Ship.Mast", FOM_RECEIVE, &error), &error,
                  "the object class Ship has no attribute or subclass Mast");
    assert_failed(fom_set_order(model, FOM_OBJECT, "Raft.Mast", FOM_RECEIVE, &error), &error, "no object class Raft");
    assert_failed(fom_set_order(model, FOM_INTERACTION, "Hail.Text", FOM_RECEIVE, &error), &error,
                  "no interaction class Hail.Text");
    assert_failed(fom_use_dimension(model, FOM_OBJECT, "Ship", "Air", &error), &error, "the FOM has no dimension Air");
    assert_failed(fom_add_dimension(model, "Sea.X", 7, &error), &error, "already has the upper bound 100, from a.xml:");
    assert_failed(fom_add_dimension(model, "Air", 0, &error), &error, "an upper bound above 0");
    assert_failed(fom_add_dimension(model, " ", 1, &error), &error, "a name without blanks");
}
