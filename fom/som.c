#include "fom/model.h"

#include <fedwarp/fom_federation.h>
#include <string.h>

enum { SHARING_BITS = 2, BOTH_WAYS = 3 };

/* The two bits of a sharing or an ownership column. */
static unsigned column_bits(const fom_entry *row, const char *tag)
{
    const fom_entry *cell = entry_column(row, tag);
    return cell && !cell->module->predefined ? (unsigned)entry_keyword(row, tag, BOTH_WAYS) : BOTH_WAYS;
}

static const char *verb(fom_right right)
{
    return right == FOM_PUBLISH     ? "publish"
           : right == FOM_SUBSCRIBE ? "subscribe to"
           : right == FOM_DIVEST    ? "divest"
                                    : "acquire";
}

static char *describe_lack(const fom_model *som, const char *what)
{
    GString *text = g_string_new(som->modules->len ? NULL : som->root->module->about.name);
    for (guint i = 0; i < som->modules->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", fom_module_at(som, i)->name);
    g_string_append_printf(text, " %s the %s", som->modules->len > 1 ? "lack" : "lacks", what);
    return g_string_free(text, false);
}

/* Why the SOM forbids it, or NULL. */
static char *find_obstacle(const fom_model *som, fom_right right, const fom_class *of, const fom_member *attribute)
{
    const fom_class *listed = fom_find_class(som, of->kind, of->path);
    const fom_member *member = attribute ? fom_find_member(listed, attribute->name) : NULL;
    if (!listed || (attribute && !member))
        return describe_lack(som, listed ? words_of_kind[of->kind].member_tag : "class");

    bool is_transfer = right == FOM_DIVEST || right == FOM_ACQUIRE;
    const char *tag = is_transfer ? "ownership" : "sharing";
    const fom_entry *rows[] = {listed->entry, member ? member->entry : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        if (column_bits(rows[i], tag) & (is_transfer ? right >> SHARING_BITS : right))
            continue;
        const fom_entry *cell = entry_column(rows[i], tag);
        g_autofree char *place = entry_place(cell), *what = entry_describe(cell);
        return g_strdup_printf("at %s, the %s is %s", place, what, cell->text);
    }
    return NULL;
}

bool fom_som_allows(const fom_model *som, fom_right right, const fom_class *of, const fom_member *attribute,
                    char **error)
{
    g_autofree char *obstacle = find_obstacle(som, right, of, attribute);
    if (obstacle && error)
        *error = g_strdup_printf("the SOM does not let the federate %s %s%s%s: %s", verb(right), of->path,
                                 attribute ? "." : "", attribute ? attribute->name : "", obstacle);
    return !obstacle;
}

static void report_difference(fom_severity severity, const fom_entry *ours, const fom_entry *theirs)
{
    g_autofree char *place = entry_place(theirs);
    report(severity, ours, "is %s, but %s in the FOM at %s", ours->text, theirs->text, place);
}

static void compare_cell(fom_severity severity, const fom_entry *ours, const fom_entry *theirs, const char *tag)
{
    ours = entry_column(ours, tag);
    theirs = entry_column(theirs, tag);
    if (entry_text(ours) && entry_text(theirs) && !ours->module->predefined && !theirs->module->predefined &&
        strcmp(ours->text, theirs->text) != 0)
        report_difference(severity, ours, theirs);
}

/* 1.3 defines no bytes and has no simple datatypes, so its datatypes differ from those of 1516 even where the authors
 * meant the same. */
static bool datatypes_are_comparable(const fom_entry *ours, const fom_entry *theirs)
{
    return (ours->module->about.edition == FOM_OMT) == (theirs->module->about.edition == FOM_OMT);
}

/* The FOM may have more enumerators and alternatives than the SOM, but no other fields. */
static void compare_datatype(const fom_entry *ours, const fom_entry *theirs)
{
    for (const fom_entry *column = ours->columns; column; column = column->next)
        if (column->rule->flags & RULE_BINDING)
            compare_cell(FOM_ERROR, ours, theirs, column->rule->tag);
    bool ordered = entry_is(ours, "fixedRecordData") && ours->rows;
    bool same = ours->rule == theirs->rule && (!ordered || ours->part_count == theirs->part_count);
    const fom_entry *same_place = theirs->rows;
    for (const fom_entry *row = ours->rows; same && row; row = row->next) {
        const fom_entry *match = ordered ? same_place : index_find(theirs, row->rule, row->text);
        same = match && strcmp(match->text, row->text) == 0;
        if (same)
            compare_datatype(row, match);
        same_place = fom_next(same_place);
    }
    g_autofree char *place = same ? NULL : entry_place(theirs);
    if (!same)
        report(FOM_ERROR, ours, "is defined otherwise in the FOM at %s", place);
}

static void compare_use(const fom_entry *ours, const fom_entry *theirs, const fom_model *fom)
{
    if (datatypes_are_comparable(ours, theirs))
        compare_cell(FOM_ERROR, ours, theirs, "dataType");
    compare_cell(FOM_WARNING, ours, theirs, "transportation");
    compare_cell(FOM_WARNING, ours, theirs, "order");
    for (const char *const *tag = (const char *const[]){"sharing", "ownership", NULL}; *tag; tag++) {
        const fom_entry *cell = entry_column(ours, *tag);
        if (fom_is_declared(cell) && cell->text && (column_bits(ours, *tag) & ~column_bits(theirs, *tag)))
            report_difference(FOM_WARNING, cell, entry_column(theirs, *tag));
    }
    const fom_entry *list = entry_column(ours, "dimensions");
    for (const fom_entry *item = entry_rows(list); item; item = item->next)
        if (fom_is_declared(item) && !fom_find_dimension(fom, item->text))
            report(FOM_ERROR, list, "include %s, which the FOM lacks", item->text);
}

/* What the federate neither publishes nor subscribes to does no harm. */
static void report_missing(const fom_entry *row)
{
    report(column_bits(row, "sharing") ? FOM_ERROR : FOM_WARNING, row, "is not in the FOM");
}

/* Before 2010 a file spells out the RTI's own classes, which no later edition has in that form. */
static bool is_of_an_older_rti(const fom_class *class)
{
    fom_edition edition = class->entry->module->about.edition;
    if (edition >= FOM_2010 || !class->parent || class->parent->parent)
        return false;
    return edition == FOM_2000
               ? strcmp(class->name, "HLAmanager") == 0
               : g_ascii_strcasecmp(class->name, "Manager") == 0 || g_ascii_strcasecmp(class->name, "RTIprivate") == 0;
}

static void compare_class(const fom_class *ours, const fom_model *fom)
{
    const fom_class *theirs = fom_find_class(fom, ours->kind, ours->path);
    if (ours->entry->module->predefined || is_of_an_older_rti(ours))
        return;
    if (theirs)
        compare_use(ours->entry, theirs->entry, fom);
    else
        report_missing(ours->entry);
    for (uint32_t i = 0; theirs && i < ours->member_count; i++) {
        if (ours->members[i]->owner != ours)
            continue;
        const fom_entry *row = ours->members[i]->entry;
        const fom_member *match = fom_find_member(theirs, row->text);
        if (match)
            compare_use(row, match->entry, fom);
        else if (fom_is_declared(row))
            report_missing(row);
    }
    for (const fom_class *child = ours->first_child; child; child = child->next_sibling)
        compare_class(child, fom);
}

bool fom_som_fits(fom_model *som, const fom_model *fom, char **error)
{
    size_t next = som->findings->len;
    memset(som->finding_counts, 0, sizeof som->finding_counts);
    compare_class(fom_class_at(som, FOM_OBJECT, 1), fom);
    compare_class(fom_class_at(som, FOM_INTERACTION, 1), fom);
    for (const fom_entry *row = entry_rows(fom_table(som, "dataTypes")); row; row = row->next) {
        const fom_entry *match = fom_is_declared(row) ? model_datatype(fom, row->text) : NULL;
        if (match && datatypes_are_comparable(row, match))
            compare_datatype(row, match);
    }
    const fom_finding *first = model_first_finding(som, next, FOM_ERROR);
    if (first && error)
        *error = g_strdup(first->message);
    return !first;
}
