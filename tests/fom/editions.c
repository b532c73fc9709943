/* One small model in every edition, and all the tables. */
#include "tests/fom/support.h"

#include <fedwarp/fom_types.h>

static const char *const files[] = {
    [FOM_FED] = "fleet.fed", [FOM_OMT] = "fleet.omt", [FOM_2000] = "fleet-2000.xml", [FOM_2010] = "fleet-2010.xml"};

static const char *cell(const fom_entry *row, const char *tag)
{
    return fom_text(fom_column(row, tag));
}

static void assert_in_the_sea(const fom_model *model, fom_handles dimensions)
{
    REQUIRE(dimensions.count == 2);
    ASSERT_TEXT(fom_dimension_at(model, dimensions.items[0])->name, "Sea.X");
    ASSERT_TEXT(fom_dimension_at(model, dimensions.items[1])->name, "Sea.Y");
}

TEST(every_edition_gives_a_federation_the_same)
{
    g_autoptr(fom_model) reference = LOAD(sample("fleet-2010.xml"));
    for (fom_edition edition = FOM_FED; edition <= FOM_2010; edition++) {
        g_autoptr(fom_model) model = LOAD(sample(files[edition]));
        g_autofree char *findings = findings_of(model);
        ASSERT_TEXT(findings, "");
        CU_ASSERT(fom_module_at(model, 0)->edition == edition && !fom_module_at(model, 1));
        ASSERT_TEXT(cell(fom_module_at(model, 0)->identification, "name"), "Fleet");

        const fom_member *position = member_of(model, FOM_OBJECT, "Ship.Tanker", "Position");
        CU_ASSERT(position->index == 1 && position->order == FOM_TIMESTAMP &&
                  position->transportation == FOM_BEST_EFFORT);
        assert_in_the_sea(model, position->dimensions);
        const fom_member *flag = member_of(model, FOM_OBJECT, "Ship", "Flag");
        CU_ASSERT(flag->order == FOM_RECEIVE && flag->transportation == FOM_RELIABLE && flag->dimensions.count == 0);
        const fom_member *cargo = member_of(model, FOM_OBJECT, "Ship.Tanker", "Cargo");
        CU_ASSERT(cargo->index == 3 &&
                  cargo->handle == member_of(reference, FOM_OBJECT, "Ship.Tanker", "Cargo")->handle);
        const fom_class *hail = member_of(model, FOM_INTERACTION, "Hail", "Text")->owner;
        CU_ASSERT(hail->order == FOM_TIMESTAMP);
        assert_in_the_sea(model, hail->dimensions);
    }
}

TEST(sharing_notes_and_dates_are_brought_to_one_form)
{
    for (fom_edition edition = FOM_OMT; edition <= FOM_2010; edition++) {
        g_autoptr(fom_model) model = LOAD(sample(files[edition]));
        const fom_member *position = member_of(model, FOM_OBJECT, "Ship", "Position");
        ASSERT_TEXT(cell(position->entry, "sharing"), "PublishSubscribe");
        ASSERT_TEXT(cell(position->entry, "ownership"), "DivestAcquire");
        ASSERT_TEXT(cell(position->owner->entry, "semantics"), "Anything that floats.");
        ASSERT_TEXT(
            cell(fom_find_row(fom_table(model, "notes"), "note", fom_notes(position->owner->entry)), "semantics"),
            "Submarines too.");
        ASSERT_TEXT(cell(fom_table(model, "modelIdentification"), "modificationDate"), "2024-03-09");
        g_autoptr(GHashTable) facts = facts_of(model, true);
        CU_ASSERT(g_hash_table_contains(facts, "/modelIdentification/poc/pocOrg=The harbour"));
    }
}

TEST(a_routing_space_keeps_its_bounds_and_spans_them_by_default)
{
    g_autoptr(fom_model) model = LOAD(
        "(ObjectModel (RoutingSpace (Name S)"
        " (Dimension (Name Closed) (DimensionType short) (DimensionMinimum -5) (DimensionMaximum \"5\"))"
        " (Dimension (Name Open) (DimensionType long) (DimensionMinimum 0) (DimensionMaximum 9) (IntervalType Open))"
        " (Dimension (Name Set) (DimensionSet (Member red) (Member \"navy blue\") (Member white)))"
        " (Dimension (Name Real) (DimensionType float) (DimensionMinimum 0) (DimensionMaximum 1) (RangeSetUnits km)"
        "  (NormalizationFunction linear))))");
    static const struct {
        const char *name, *normalization;
        uint64_t bound;
    } expected[] = {{"S.Closed", "Range: [-5, 5]", 11},
                    {"S.Open", "Range: [0, 9)", 9},
                    {"S.Set", "Member: red\nMember: navy blue\nMember: white", 3},
                    {"S.Real", "linear\nRange: [0, 1]\nUnits: km", INT64_MAX}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        const fom_dimension *dimension = fom_find_dimension(model, expected[i].name);
        CU_ASSERT(dimension->upper_bound == expected[i].bound);
        CU_ASSERT(dimension->default_lower == 0 && dimension->default_upper == expected[i].bound);
        ASSERT_TEXT(cell(dimension->entry, "normalization"), expected[i].normalization);
    }
    g_autoptr(fom_model) fed = LOAD(sample("fleet.fed"));
    CU_ASSERT(fom_find_dimension(fed, "Sea.Y")->default_upper == INT64_MAX);
}

TEST(the_small_tables_are_read)
{
    for (fom_edition edition = FOM_2000; edition <= FOM_2010; edition++) {
        g_autoptr(fom_model) model = LOAD(sample(files[edition]));
        const fom_dimension *x = fom_find_dimension(model, "Sea.X"), *y = fom_find_dimension(model, "Sea.Y");
        CU_ASSERT(x->upper_bound == 100 && x->default_lower == 10 && x->default_upper == 20);
        CU_ASSERT(y->upper_bound == 50 && y->default_upper == 0);
        ASSERT_TEXT(cell(fom_table(model, "switches"), "autoProvide"), "true");
        ASSERT_TEXT(
            cell(fom_find_row(fom_table(model, "synchronizations"), "synchronizationPoint", "Sail"), "capability"),
            "RegisterAchieve");
        CU_ASSERT(fom_find_type(model, "Colour")->enumerator_count == (edition == FOM_2000 ? 3 : 2));
    }
    g_autoptr(fom_model) model = LOAD(sample("fleet-2010.xml"));
    ASSERT_TEXT(cell(fom_column(fom_table(model, "time"), "timeStamp"), "semantics"), "Hours");
    ASSERT_TEXT(cell(fom_column(fom_table(model, "tags"), "sendReceiveTag"), "dataType"), "HLAASCIIstring");
    ASSERT_TEXT(cell(fom_table(model, "switches"), "automaticResignAction"), "DeleteObjects");
    ASSERT_TEXT(cell(fom_find_row(fom_table(model, "updateRates"), "updateRate", "Slow"), "rate"), "0.5");
    const fom_transportation *pigeon = fom_find_transportation(model, "Pigeon");
    CU_ASSERT(pigeon->handle == 3 && !pigeon->reliable && fom_transportation_at(model, FOM_RELIABLE)->reliable);
}

TEST(the_types_of_an_omt_file_become_datatypes)
{
    g_autoptr(fom_model) model = LOAD(sample("fleet.omt"));
    ASSERT_TEXT(member_of(model, FOM_OBJECT, "Ship.Tanker", "Cargo")->datatype, "HLAfloat32BE");
    const fom_type *point = fom_find_type(model, "Point");
    ASSERT_TEXT(cell(point->entry, "semantics"), "A \"place\" at sea.");
    ASSERT_TEXT(cell(fom_find_row(point->entry, "field", "X"), "semantics"), "Units: metres");
    CU_ASSERT(point->encoding == FOM_NO_ENCODING);
    const fom_entry *soundings =
        fom_find_type(model, cell(fom_find_row(point->entry, "field", "Soundings"), "dataType"))->entry;
    ASSERT_TEXT(cell(soundings, "cardinality"), "[1..2147483647]");
    const fom_type *element = fom_find_type(model, cell(soundings, "dataType"));
    CU_ASSERT(!fom_is_declared(soundings) && element->encoding == FOM_UNSIGNED && element->size == 2);
}

TEST(a_2025_class_has_dimensions_and_directed_interactions)
{
    g_autoptr(fom_model) model = LOAD(sample("fleet-2010.xml"), sample("extension-2025.xml"));
    const fom_class *tanker = fom_find_class(model, FOM_OBJECT, "Ship.Tanker");
    REQUIRE(tanker->dimensions.count == 1 && tanker->directed.count == 1);
    ASSERT_TEXT(fom_dimension_at(model, tanker->dimensions.items[0])->name, "Owner");
    ASSERT_TEXT(fom_class_at(model, FOM_INTERACTION, tanker->directed.items[0])->name, "Hail");
    ASSERT_TEXT(fom_find_type(model, "ShipReference")->element->name, "HLAunicodeChar");
}
