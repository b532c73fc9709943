#include "tests/hla/world.h"

#include <glib.h>
#include <stdlib.h>

#define DELIVERY(transportation, order) "<transportation>" transportation "</transportation><order>" order "</order>"
#define STAMPED DELIVERY("HLAreliable", "TimeStamp")
#define UNSTAMPED DELIVERY("HLAreliable", "Receive")
#define MEMBER(name) "<name>" name "</name><dataType>HLAopaqueData</dataType>"
#define ATTRIBUTE(name, delivery) "<attribute>" MEMBER(name) delivery "</attribute>"
#define OBJECT(name, body) "<objectClass><name>" name "</name>" body "</objectClass>"
#define INTERACTION(name, body) "<interactionClass><name>" name "</name>" body "</interactionClass>"
#define PARAMETER(name) "<parameter>" MEMBER(name) "</parameter>"

#define LOW OBJECT("Low", ATTRIBUTE("d", STAMPED))
#define MID OBJECT("Mid", ATTRIBUTE("c", STAMPED) ATTRIBUTE("e", DELIVERY("HLAbestEffort", "TimeStamp")) LOW)
#define TOP OBJECT("Top", ATTRIBUTE("a", STAMPED) ATTRIBUTE("b", UNSTAMPED) MID OBJECT("Wide", "%s"))
#define PING INTERACTION("Ping", STAMPED PARAMETER("p") INTERACTION("Echo", STAMPED PARAMETER("q")))
#define NOTE INTERACTION("Note", UNSTAMPED PARAMETER("n"))
#define OBJECTS "<objects>" OBJECT("HLAobjectRoot", TOP) "</objects>"
#define INTERACTIONS "<interactions>" INTERACTION("HLAinteractionRoot", PING NOTE) "</interactions>"

enum { WIDE_ATTRIBUTES = 70 };

fom_source world_module(void)
{
    static char *xml;
    if (!xml) {
        g_autoptr(GString) wide = g_string_new(NULL);
        for (int i = 1; i <= WIDE_ATTRIBUTES; i++)
            g_string_append_printf(wide, ATTRIBUTE("w%d", STAMPED), i);
        xml = g_strdup_printf("<objectModel>" OBJECTS INTERACTIONS "</objectModel>", wide->str);
    }
    return (fom_source){"world", xml, strlen(xml)};
}

const fom_model *world_fom(void)
{
    static const fom_model *fom;
    char *error = NULL;
    fom_source module = world_module();
    if (!fom)
        fom = fom_load(&module, 1, &error);
    g_assert_cmpstr(error, ==, NULL);
    return fom;
}

const fom_class *world_class(const char *path)
{
    static const fom_class lacking[] = {{"NoObject", .handle = NO_SUCH_HANDLE, .kind = FOM_OBJECT},
                                        {"NoInteraction", .handle = NO_SUCH_HANDLE, .kind = FOM_INTERACTION}};
    for (fom_kind kind = FOM_OBJECT; kind <= FOM_INTERACTION; kind++) {
        const fom_class *class = fom_find_class(world_fom(), kind, path);
        if (class || strcmp(path, lacking[kind].name) == 0)
            return class ? class : &lacking[kind];
    }
    return NULL;
}

const char *world_class_name(fom_kind kind, fom_handle handle)
{
    return strchr(fom_class_at(world_fom(), kind, handle)->path, '.') + 1;
}

const fom_member *world_member(const char *name)
{
    static const char *const leaves[] = {"Top.Mid.Low", "Top.Wide", "Ping.Echo", "Note"};
    static const fom_member none = {"none", NO_SUCH_HANDLE};
    if (strcmp(name, "privilege") == 0)
        name = "HLAprivilegeToDeleteObject";
    for (size_t i = 0; i < G_N_ELEMENTS(leaves); i++) {
        const fom_member *member = fom_find_member(world_class(leaves[i]), name);
        if (member)
            return member;
    }
    g_assert_cmpstr(name, ==, none.name);
    return &none;
}

const char *world_attribute_name(hla_attribute handle)
{
    const fom_member *attribute = fom_member_at(world_fom(), FOM_OBJECT, handle);
    return attribute->index ? attribute->name : "privilege";
}

/* These two rely on how handles are made, so that a federate can name an instance that it does not know. */
hla_instance world_instance(const char *name)
{
    return (hla_instance)(name[0] - 'A' + 1) << 32 | strtoul(name + 1, NULL, 10);
}

struct instance_text world_instance_name(hla_instance instance)
{
    struct instance_text name;
    g_snprintf(name.text, sizeof name.text, "%c%u", world_letter(instance >> 32), (uint32_t)instance);
    return name;
}
