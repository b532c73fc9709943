#include "fom/check.h"

#include "fom/syntax.h"

static void check_notes(const fom_entry *entry)
{
    const fom_entry *table = fom_table(entry->module->model, "notes");
    g_auto(GStrv) labels = g_strsplit(entry->notes, " ", -1);
    for (char **label = labels; *label; label++)
        if (!entry_find(table, "note", *label))
            report(FOM_WARNING, entry, "refers to the note %s, which no module declares", *label);
}

static void check_member(const fom_member *member)
{
    const fom_member *inherited = fom_find_member(member->owner->parent, member->name);
    if (!inherited)
        return;
    g_autofree char *place = entry_place(inherited->entry);
    report(FOM_ERROR, member->entry, "repeats the name of one that it inherits from %s at %s", inherited->owner->name,
           place);
}

/* A reference may use an instance's name or handle in place of an attribute. */
static void check_reference(const fom_entry *row)
{
    const char *path = entry_cell(row, "referenceClass"), *name = entry_cell(row, "referencedAttribute");
    const fom_class *target = path ? fom_find_class(row->module->model, FOM_OBJECT, path) : NULL;
    if (path && !target)
        report(FOM_ERROR, row, "refers to the class %s, which no module declares", path);
    else if (target && name && !g_str_has_prefix(name, "HLAobjectInstance") && !fom_find_member(target, name))
        report(FOM_ERROR, row, "refers to the attribute %s, which %s lacks", name, path);
}

static void check_text(const fom_entry *entry)
{
    unsigned flags = entry->rule->flags;
    /* Most references to documents are prose, where the schema wants a URI. */
    if (entry->rule->syntax != SYNTAX_URI && !syntax_is_valid(entry))
        syntax_report(flags & RULE_VITAL ? FOM_FATAL : flags & RULE_DESCRIPTIVE ? FOM_WARNING : FOM_ERROR, entry);
    else if (entry_is(entry, "dataType") || entry_is(entry, "representation")) {
        if (!model_datatype(entry->module->model, entry->text))
            report(FOM_ERROR, entry, "is %s, which no module declares", entry->text);
    } else if (entry_is(entry, "rate") && g_ascii_strtod(entry->text, NULL) <= 0)
        report(FOM_ERROR, entry, "is %.80s, but must be above 0", entry->text);
    else if (entry_is(entry, "attribute") || entry_is(entry, "parameter"))
        check_member(entry->view);
    else if (entry_is(entry, "referenceDataType"))
        check_reference(entry);
}

void check_entries(const fom_entry *first)
{
    for (const fom_entry *entry = first; entry; entry = entry->next) {
        if (entry->module->predefined)
            continue;
        if (entry->text)
            check_text(entry);
        if (entry->notes)
            check_notes(entry);
        check_entries(entry->columns);
        check_entries(entry->rows);
    }
}
