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

#define NOTE INTERACTION("Note", UNSTAMPED PARAMETER("n"))
#define USES(dimensions) "<dimensions>" dimensions "</dimensions>"
#define USE(name) "<dimension>" name "</dimension>"
#define DIMENSION(name, value) \
    "<dimension><name>" name "</name><upperBound>10</upperBound><value>" value "</value></dimension>"
#define RATE(name, rate) "<updateRate><name>" name "</name><rate>" rate "</rate></updateRate>"
#define DIRECTED(path) "<directedInteraction><name>HLAinteractionRoot." path "</name></directedInteraction>"
#define ON(name) "<" name " isEnabled='true'/>"
#define OBJECTS(top) "<objects>" OBJECT("HLAobjectRoot", OBJECT("Top", top)) "</objects>"

/* A word in braces stands for what varies. */
#define LOW OBJECT("Low", ATTRIBUTE("d", STAMPED))
#define MID \
    OBJECT("Mid", ATTRIBUTE("c", "{xyz}" STAMPED) ATTRIBUTE("e", "{xy}" DELIVERY("HLAbestEffort", "TimeStamp")) LOW)
#define TOP ATTRIBUTE("a", "{xy}" STAMPED) ATTRIBUTE("b", "{xyz}" UNSTAMPED) MID OBJECT("Wide", "{wide}")
#define PING INTERACTION("Ping", "{xy}" STAMPED PARAMETER("p") INTERACTION("Echo", "{z}" STAMPED PARAMETER("q")))
#define INTERACTIONS "<interactions>" INTERACTION("HLAinteractionRoot", PING NOTE) "</interactions>"
#define DIMENSIONS \
    USES(DIMENSION("t", "Excluded") DIMENSION("x", "Excluded") DIMENSION("y", "Excluded") DIMENSION("z", "[0..4)"))
#define PIGEON "<transportation><name>Pigeon</name><reliable>No</reliable></transportation>"
#define RATES "<updateRates>" RATE("Slow", "0.25") RATE("Fast", "0.5") "</updateRates>"
#define TABLES DIMENSIONS "<transportations>" PIGEON "</transportations>" RATES

#define TOP_OF_2025 \
    DIRECTED("Ping") OBJECT("Mid", DIRECTED("Ping.Echo") DIRECTED("Note")) OBJECT("Wide", USES(USE("t")))
#define IDLE_SWITCHES \
    ON("delaySubscriptionEvaluation") ON("advisoriesUseKnownClass") ON("allowRelaxedDDM") ON("nonRegulatedGrant")
#define SWITCHES_ON                  \
    ON("attributeScopeAdvisory")     \
    ON("attributeRelevanceAdvisory") \
    ON("objectClassRelevanceAdvisory") ON("interactionRelevanceAdvisory") ON("conveyRegionDesignatorSets")

enum { WIDE_ATTRIBUTES = 70, FEATURES_OF_THE_FOM = WITH_DIMENSIONS | WITH_2025 | WITH_SWITCHES_ON | WITH_AUTO_PROVIDE };

static struct world {
    fom_source modules[WORLD_MODULES];
    size_t count;
    const fom_model *fom;
} worlds[FEATURES_OF_THE_FOM + 1];
static unsigned chosen;

void world_choose(unsigned features)
{
    chosen = features & FEATURES_OF_THE_FOM;
}

static char *write_classes(bool has_dimensions)
{
    g_autoptr(GString) wide = g_string_new(NULL);
    for (int i = 1; i <= WIDE_ATTRIBUTES; i++)
        g_string_append_printf(wide, ATTRIBUTE("w%d", "%s" STAMPED), i, i == 1 || i == WIDE_ATTRIBUTES ? "{xy}" : "");
    GString *xml = g_string_new("<objectModel>" OBJECTS(TOP) INTERACTIONS TABLES "</objectModel>");
    g_string_replace(xml, "{wide}", wide->str, 0);
    g_string_replace(xml, "{xy}", has_dimensions ? USES(USE("x") USE("y")) : "", 0);
    g_string_replace(xml, "{xyz}", has_dimensions ? USES(USE("x") USE("y") USE("z")) : "", 0);
    g_string_replace(xml, "{z}", has_dimensions ? USES(USE("z")) : "", 0);
    return g_string_free(xml, false);
}

static void add_module(struct world *world, const char *name, const char *xml)
{
    world->modules[world->count++] = (fom_source){name, xml, strlen(xml)};
}

static const struct world *chosen_world(void)
{
    struct world *world = &worlds[chosen];
    if (world->fom)
        return world;
    add_module(world, "world", write_classes(chosen & WITH_DIMENSIONS));
    if (chosen & WITH_2025)
        add_module(world, "additions",
                   "<objectModel>" OBJECTS(TOP_OF_2025) "<switches>" IDLE_SWITCHES "</switches>"
                                                        "</objectModel>");
    if (chosen & (WITH_SWITCHES_ON | WITH_AUTO_PROVIDE))
        add_module(world, "switches",
                   g_strdup_printf("<objectModel><switches>%s%s</switches></objectModel>",
                                   chosen & WITH_SWITCHES_ON ? SWITCHES_ON : "",
                                   chosen & WITH_AUTO_PROVIDE ? ON("autoProvide") : ""));
    char *error = NULL;
    world->fom = fom_load(world->modules, world->count, &error);
    g_assert_cmpstr(error, ==, NULL);
    return world;
}

size_t world_modules(fom_source modules[WORLD_MODULES])
{
    memcpy(modules, chosen_world()->modules, sizeof worlds->modules);
    return chosen_world()->count;
}

fom_source world_module(void)
{
    return chosen_world()->modules[0];
}

const fom_model *world_fom(void)
{
    return chosen_world()->fom;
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

hla_dimension world_dimension(char letter)
{
    const fom_dimension *dimension = fom_find_dimension(world_fom(), (char[]){letter, '\0'});
    return dimension ? dimension->handle : NO_SUCH_HANDLE;
}

hla_transportation world_transportation(const char *name)
{
    const fom_transportation *transportation = fom_find_transportation(world_fom(), name);
    return transportation ? transportation->handle : NO_SUCH_HANDLE;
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
