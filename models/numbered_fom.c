#include "numbered_fom.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define DELIVERY "<transportation>HLAreliable</transportation><order>TimeStamp</order>"
#define VALUE "<name>Value</name><dataType>HLAopaqueData</dataType>"

static const struct {
    const char *table, *element, *root, *body;
} words[] = {
    [FOM_OBJECT] = {"objects", "objectClass", "HLAobjectRoot", "<attribute>" VALUE DELIVERY "</attribute>"},
    [FOM_INTERACTION] = {"interactions", "interactionClass", "HLAinteractionRoot",
                         DELIVERY "<parameter>" VALUE "</parameter>"},
};

static void write_fom(FILE *xml, fom_kind kind, int64_t count)
{
    const char *element = words[kind].element;
    (void)fprintf(xml, "<objectModel xmlns=\"http://standards.ieee.org/IEEE1516-2010\"><%s><%s><name>%s</name>\n",
                  words[kind].table, element, words[kind].root);
    for (int64_t i = 0; i < count; i++)
        (void)fprintf(xml, "<%s><name>Number%" PRId64 "</name>%s</%s>\n", element, i, words[kind].body, element);
    (void)fprintf(xml, "</%s></%s></objectModel>\n", element, words[kind].table);
}

hla_federation *numbered_federation(fw_setup *setup, const char *name, fom_kind kind, int64_t count,
                                    const struct numbered_class **classes)
{
    char *text = NULL;
    size_t size = 0;
    FILE *xml = open_memstream(&text, &size);
    if (xml)
        write_fom(xml, kind, count);
    if (!xml || fclose(xml) != 0)
        fw_setup_fail(setup, "no memory for a FOM of %" PRId64 " classes", count);
    hla_federation *federation = hla_create_federation(setup, name, &(fom_source){"generated", text, size}, 1);
    free(text);

    struct numbered_class *found = fw_setup_allocate(setup, (size_t)count * sizeof *found);
    for (int64_t i = 0; i < count; i++) {
        char path[32];
        (void)snprintf(path, sizeof path, "Number%" PRId64, i);
        found[i].handle = hla_need_class(federation, kind, path);
        found[i].value = hla_need_member(federation, kind, found[i].handle, "Value");
    }
    *classes = found;
    return federation;
}
