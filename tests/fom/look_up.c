/* The generated look-ups. In place of a running federation, the four services here answer from the model. */
#include "tests/fom/support.h"

#include "generated.h"

static fom_model *model;

static hla_status class_handle(fom_kind kind, const char *name, fom_handle *handle)
{
    const fom_class *found = fom_find_class(model, kind, name);
    *handle = found ? found->handle : 0;
    return found ? HLA_OK : HLA_NAME_NOT_FOUND;
}

static hla_status member_handle(fom_kind kind, fom_handle owner, const char *name, fom_handle *handle)
{
    const fom_member *found = fom_find_member(fom_class_at(model, kind, owner), name);
    *handle = found ? found->handle : 0;
    return found ? HLA_OK : HLA_NAME_NOT_FOUND;
}

hla_status hla_get_object_class_handle(G_GNUC_UNUSED fw_lp *lp, const char *name, hla_object_class *object_class)
{
    return class_handle(FOM_OBJECT, name, object_class);
}

hla_status hla_get_attribute_handle(G_GNUC_UNUSED fw_lp *lp, hla_object_class object_class, const char *name,
                                    hla_attribute *attribute)
{
    return member_handle(FOM_OBJECT, object_class, name, attribute);
}

hla_status hla_get_interaction_class_handle(G_GNUC_UNUSED fw_lp *lp, const char *name,
                                            hla_interaction_class *interaction_class)
{
    return class_handle(FOM_INTERACTION, name, interaction_class);
}

hla_status hla_get_parameter_handle(G_GNUC_UNUSED fw_lp *lp, hla_interaction_class interaction_class, const char *name,
                                    hla_parameter *parameter)
{
    return member_handle(FOM_INTERACTION, interaction_class, name, parameter);
}

TEST(every_handle_of_a_class_is_found)
{
    model = LOAD(sample("fleet-2010.xml"), sample("types.xml"));
    om_Probe_handles probe = {0};
    om_Ping_handles ping = {0};
    CU_ASSERT(om_Probe_look_up(NULL, &probe) == HLA_OK && om_Ping_look_up(NULL, &ping) == HLA_OK);
    CU_ASSERT(probe.object_class == fom_find_class(model, FOM_OBJECT, "Probe")->handle);
    CU_ASSERT(probe.Reading == member_of(model, FOM_OBJECT, "Probe", "Reading")->handle);
    CU_ASSERT(probe.default_ == member_of(model, FOM_OBJECT, "Probe", "default")->handle);
    CU_ASSERT(ping.Text == member_of(model, FOM_INTERACTION, "Ping", "Text")->handle);
    fom_free(model);
}

TEST(a_missing_attribute_is_the_result)
{
    model = LOAD(MODULE(OBJECTS(CLASS("Probe", ATTRIBUTE("default", "")))));
    om_Probe_handles probe;
    CU_ASSERT(om_Probe_look_up(NULL, &probe) == HLA_NAME_NOT_FOUND);
    fom_free(model);
}
