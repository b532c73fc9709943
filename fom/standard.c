/* What the standard predefines for every federation. */
#include "fom/standard.h"

#include "fom/read.h"

#include <string.h>

/* 2025 gave each kind of handle its own datatype, and spells "synch" as "sync". */
static const char *const names_of_2010[][2] = {
    {"HLAfederateHandle", "HLAhandle"},
    {"HLAfederateReference", "HLAhandle"},
    {"HLAobjectClassHandle", "HLAhandle"},
    {"HLAattributeHandle", "HLAhandle"},
    {"HLAobjectInstanceHandle", "HLAhandle"},
    {"HLAobjectInstanceReference", "HLAhandle"},
    {"HLAinteractionClassHandle", "HLAhandle"},
    {"HLAfederateReferenceList", "HLAhandleList"},
    {"HLAattributeHandleList", "HLAhandleList"},
    {"HLAinteractionClassHandleList", "HLAhandleList"},
    {"HLAtransportationTypeHandle", "HLAtransportationName"},
    {"HLAargument", "HLAunicodeString"},
    {"HLAsyncPointList", "HLAsynchPointList"},
    {"HLAsyncPointStatus", "HLAsynchPointStatus"},
    {"HLAsyncPointFederate", "HLAsynchPointFederate"},
    {"HLAsyncPointFederateList", "HLAsynchPointFederateList"},
};

static bool is_2010(const fom_entry *entry)
{
    return entry->module->about.edition == FOM_2010;
}

fom_entry *standard_row(fom_entry *parent, const char *tag, const char *name)
{
    if (name[0] == (is_2010(parent) ? '+' : '-'))
        return NULL;
    return entry_put(parent, tag, name + strspn(name, "+-"));
}

void standard_refer(fom_entry *row, const char *tag, const char *datatype)
{
    for (size_t i = 0; is_2010(row) && i < G_N_ELEMENTS(names_of_2010); i++)
        if (strcmp(datatype, names_of_2010[i][0]) == 0)
            datatype = names_of_2010[i][1];
    entry_put(row, tag, datatype);
}

void standard_members(fom_entry *parent, const char *tag, const char *list)
{
    g_auto(GStrv) words = g_strsplit_set(list ? list : "", " :", -1);
    for (char **word = words; *word; word += 2) {
        fom_entry *row = standard_row(parent, tag, word[0]);
        if (row)
            standard_refer(row, "dataType", word[1]);
    }
}

static fom_entry *add_root_class(fom_entry *root, fom_kind kind)
{
    const kind_words *words = &words_of_kind[kind];
    fom_entry *made = entry_put(entry_put(root, words->table, NULL), words->class_tag, words->root);
    entry_put(made, "sharing", "Neither");
    return made;
}

static void send_in_timestamp_order(fom_entry *row)
{
    entry_put(row, "transportation", "HLAreliable");
    entry_put(row, "order", "TimeStamp");
}

fom_entry *read_standard(fom_model *model, fom_edition edition, bool with_management)
{
    fom_entry *root = entry_new_root(model_new_module(model, "the standard's module", edition));
    root->module->predefined = true;
    fom_entry *objects = add_root_class(root, FOM_OBJECT), *interactions = add_root_class(root, FOM_INTERACTION);
    fom_entry *privilege = entry_put(objects, "attribute", PRIVILEGE);
    entry_put(privilege, "dataType", "HLAtoken");
    entry_put(privilege, "ownership", "DivestAcquire");
    entry_put(privilege, "sharing", "PublishSubscribe");
    send_in_timestamp_order(privilege);
    send_in_timestamp_order(interactions);

    fom_entry *transportations = entry_put(root, "transportations", NULL);
    entry_put(entry_put(transportations, "transportation", "HLAreliable"), "reliable", "Yes");
    entry_put(entry_put(transportations, "transportation", "HLAbestEffort"), "reliable", "No");

    if (with_management)
        standard_management(objects, interactions, entry_put(root, "dimensions", NULL));
    standard_datatypes(entry_put(root, "dataTypes", NULL));
    settle_module(root);
    return root;
}
