/* Classes, members and handles. */
#include "tests/fom/support.h"

#include <string.h>

#define TIMESTAMP ELEMENT("order", "TimeStamp")
#define BEST_EFFORT ELEMENT("transportation", "HLAbestEffort")

static const char ships[] =
    MODULE(OBJECTS(CLASS("Ship", ATTRIBUTE("Speed", ELEMENT("dataType", "Knots") TIMESTAMP BEST_EFFORT)
                                     ATTRIBUTE("Flag", "") CLASS("Tanker", ATTRIBUTE("Cargo", "")) CLASS("Ferry", "")))
               INTERACTIONS(INTERACTION("Hail", TIMESTAMP BEST_EFFORT NAMED("parameter", "Text", ""))));

TEST(an_empty_module_has_the_roots_and_the_privilege)
{
    g_autoptr(fom_model) model = LOAD(MODULE(""));
    const fom_class *root = fom_class_at(model, FOM_OBJECT, 1);
    ASSERT_TEXT(root->path, "HLAobjectRoot");
    REQUIRE(root->member_count == 1);
    ASSERT_TEXT(root->members[0]->name, "HLAprivilegeToDeleteObject");
    CU_ASSERT(root->members[0]->order == FOM_TIMESTAMP);
    ASSERT_TEXT(fom_class_at(model, FOM_INTERACTION, 1)->path, "HLAinteractionRoot");
    CU_ASSERT(!fom_class_at(model, FOM_OBJECT, 0));
    CU_ASSERT(!fom_class_at(model, FOM_OBJECT, fom_class_count(model, FOM_OBJECT) + 1));
}

TEST(members_are_inherited_in_order)
{
    g_autoptr(fom_model) model = LOAD(ships);
    const fom_class *tanker = fom_find_class(model, FOM_OBJECT, "Ship.Tanker");
    REQUIRE(tanker && tanker->member_count == 4);
    const char *names[] = {"HLAprivilegeToDeleteObject", "Speed", "Flag", "Cargo"};
    for (uint32_t i = 0; i < 4; i++) {
        ASSERT_TEXT(tanker->members[i]->name, names[i]);
        CU_ASSERT(tanker->members[i]->index == i);
        CU_ASSERT(fom_find_member(tanker, names[i]) == tanker->members[i]);
        CU_ASSERT(fom_member_at(model, FOM_OBJECT, tanker->members[i]->handle) == tanker->members[i]);
    }
    CU_ASSERT(tanker->parent->first_child == tanker);
    ASSERT_TEXT(tanker->next_sibling->path, "HLAobjectRoot.Ship.Ferry");
    CU_ASSERT(!fom_find_member(tanker->next_sibling, "Cargo"));
}

TEST(columns_are_read_and_have_defaults)
{
    g_autoptr(fom_model) model = LOAD(ships);
    const fom_member *speed = member_of(model, FOM_OBJECT, "Ship", "Speed");
    CU_ASSERT(speed->order == FOM_TIMESTAMP && speed->transportation == FOM_BEST_EFFORT);
    ASSERT_TEXT(speed->datatype, "Knots");
    const fom_member *flag = member_of(model, FOM_OBJECT, "Ship", "Flag");
    CU_ASSERT(flag->order == FOM_RECEIVE && flag->transportation == FOM_RELIABLE && !flag->datatype);
    const fom_class *hail = member_of(model, FOM_INTERACTION, "Hail", "Text")->owner;
    CU_ASSERT(hail->order == FOM_TIMESTAMP && hail->transportation == FOM_BEST_EFFORT);
}

TEST(a_path_may_omit_the_root_and_nothing_else)
{
    g_autoptr(fom_model) model = LOAD(ships);
    const fom_class *ferry = fom_find_class(model, FOM_OBJECT, "HLAobjectRoot.Ship.Ferry");
    CU_ASSERT(ferry && ferry == fom_find_class(model, FOM_OBJECT, "Ship.Ferry"));
    CU_ASSERT(fom_find_class(model, FOM_OBJECT, "HLAobjectRoot") == fom_class_at(model, FOM_OBJECT, 1));
    for (const char *const *path = TEXTS("Ferry", "", "Ship.", ".Ship", "Ship.HLAobjectRoot", "Hail"); *path; path++)
        CU_ASSERT(!fom_find_class(model, FOM_OBJECT, *path));
}

TEST(a_hundred_thousand_siblings_get_handles_without_gaps)
{
    enum { COUNT = 100000 };
    g_autoptr(GString) text = g_string_new("<objectModel><interactions>");
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(text, INTERACTION("To%d", TIMESTAMP), i);
    g_autoptr(fom_model) model = LOAD(g_string_append(text, "</interactions></objectModel>")->str);
    int found = 0;
    for (fom_handle handle = 1; handle <= fom_class_count(model, FOM_INTERACTION); handle++) {
        const fom_class *each = fom_class_at(model, FOM_INTERACTION, handle);
        found += g_str_has_prefix(each->name, "To") && fom_find_class(model, FOM_INTERACTION, each->path) == each;
    }
    CU_ASSERT(found == COUNT);
}

TEST(what_a_run_depends_on_must_make_sense)
{
    ASSERT_REFUSED("a.xml:2: order of attribute Ship.Speed is \"Soon\", not Receive or TimeStamp",
                   MODULE(OBJECTS(CLASS("Ship", ATTRIBUTE("Speed", "\n" ELEMENT("order", "Soon"))))));
    ASSERT_REFUSED("a.xml:1: transportation of interactionClass Hail is \"Pigeon\", which no module declares",
                   MODULE(INTERACTIONS(INTERACTION("Hail", ELEMENT("transportation", "Pigeon")))));
    ASSERT_REFUSED("a.xml:3: malformed XML", "<objectModel>\n<objects>\n</objectModel>");
}
