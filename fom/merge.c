#include "fom/merge.h"

#include <string.h>

/* Reports that `added` is as `here` says, while `kept` is as `there` says. */
static void conflict(const fom_entry *kept, const fom_entry *added, char *here, char *there)
{
    fom_severity severity = FOM_FATAL;
    for (const fom_entry *above = kept; above; above = above->parent)
        if (above->rule->flags & RULE_ADVISORY)
            severity = FOM_ERROR;
    g_autofree char *place = entry_place(kept);
    if (!added->module->predefined)
        report_loss(severity, added, "%s, but %s at %s", here, there, place);
    g_free(here);
    g_free(there);
}

static bool same_value(const fom_entry *a, const fom_entry *b)
{
    if (a->rule->syntax == SYNTAX_DECIMAL)
        return g_ascii_strtod(a->text, NULL) == g_ascii_strtod(b->text, NULL);
    return strcmp(a->text, b->text) == 0;
}

static void merge_cells(fom_entry *kept, const fom_entry *added, bool binding)
{
    if (!added->text)
        return;
    merge_notes(kept, added);
    if (!kept->text) {
        kept->text = added->text;
        kept->module = added->module;
        kept->line = added->line;
    } else if (binding && !same_value(kept, added)) {
        conflict(kept, added, g_strdup_printf("is %s", added->text), g_strdup(kept->text));
    } else if (entry_is(kept, "sharing") && !binding && !added->module->predefined) {
        /* The keywords' values are bits: a class is shared in each way that some module shares it. */
        int both = schema_keyword(kept->rule, kept->text) | schema_keyword(added->rule, added->text);
        if (both >= 0)
            kept->text = kept->rule->keywords[both].word;
    }
}

static const fom_entry *first_part_missing(const fom_entry *from, const fom_entry *in)
{
    for (fom_entry *part = entry_rows(from); part; part = part->next)
        if ((part->rule->flags & RULE_PART) && !index_find(in, part->rule, part->text))
            return part;
    return NULL;
}

static bool same_order(const fom_entry *kept, const fom_entry *added)
{
    const fom_entry *a = kept->rows, *b = added->rows;
    for (; a && b && strcmp(a->text, b->text) == 0; a = a->next)
        b = b->next;
    return !a && !b;
}

/* Whether two full declarations list the same parts. It reports the first difference. */
static bool same_parts(const fom_entry *kept, const fom_entry *added)
{
    const fom_entry *extra = first_part_missing(added, kept);
    const fom_entry *lacking = extra || kept->part_count == added->part_count ? NULL : first_part_missing(kept, added);
    const fom_entry *odd = extra ? extra : lacking;
    if (odd)
        conflict(kept, added, g_strdup_printf("%s the %s %s", extra ? "has" : "lacks", odd->rule->tag, odd->text),
                 g_strdup(extra ? "lacks it" : "has it"));
    else if ((added->rows->rule->flags & RULE_ORDERED) && !same_order(kept, added))
        conflict(kept, added, g_strdup("has its fields in one order"), g_strdup("in another"));
    else
        return true;
    return false;
}

/* Whether a second declaration may bring parts that the first lacks. */
static bool is_extensible(const fom_entry *kept, const fom_entry *added)
{
    bool in_one_module = kept->module == added->module;
    bool rules_of_2025 = kept->module->model->rules == FOM_2025;
    if (kept->rule->flags & RULE_CLASS)
        return rules_of_2025 || in_one_module || added->module->predefined;
    if (entry_is(kept, "dimensions"))
        return entry_is(kept->parent, "objectClass");
    if (entry_is(kept, "enumerator"))
        return in_one_module;
    if (entry_is(kept, "variantRecordData")) {
        const char *encoding = entry_cell(entry_cell(kept, "encoding") ? kept : added, "encoding");
        /* Two extensions may come before the module that gives the encoding. */
        return rules_of_2025 && (!encoding || strcmp(encoding, "HLAextendableVariantRecord") == 0);
    }
    return rules_of_2025 && entry_is(kept, "enumeratedData") && !added->module->predefined;
}

static void merge_columns(fom_entry *kept, fom_entry *added, bool must_match)
{
    for (fom_entry *next, *column = added->columns; column; column = next) {
        next = column->next;
        fom_entry *earlier = entry_column(kept, column->rule->tag);
        if (!earlier)
            entry_attach(kept, column);
        else if (column->rule->shape == SHAPE_CELL)
            merge_cells(earlier, column,
                        (column->rule->flags & RULE_BINDING) || (must_match && entry_is(column, "sharing")));
        else if (!entry_is(column, "modelIdentification"))
            merge_entries(earlier, column);
    }
}

static void merge_rows(fom_entry *kept, fom_entry *added, bool with_parts)
{
    /* Fields of the same name are told apart by their place. */
    fom_entry *same_place = kept->rows;
    for (fom_entry *next, *row = entry_take_rows(added); row; row = next) {
        next = row->next;
        if ((row->rule->flags & RULE_PART) && !with_parts)
            continue;
        fom_entry *earlier = row->rule->flags & RULE_ORDERED ? same_place : index_find(kept, row->rule, row->text);
        same_place = same_place ? same_place->next : NULL;
        if (earlier) {
            merge_entries(earlier, row);
        } else {
            index_remove(row);
            entry_attach(kept, row);
            index_add(row);
        }
    }
}

void merge_entries(fom_entry *kept, fom_entry *added)
{
    if (kept->rule != added->rule) {
        conflict(kept, added, g_strdup("is one kind of datatype"), g_strdup(kept->rule->tag));
        return;
    }
    /* A declaration without parts is scaffolding. Messages should point at the full one. */
    bool must_match = kept->part_count && added->part_count && !is_extensible(kept, added);
    bool with_parts = !must_match || same_parts(kept, added) || (kept->rule->flags & RULE_CLASS);
    if (added->line && (!kept->line || (added->part_count && !kept->part_count))) {
        kept->module = added->module;
        kept->line = added->line;
    }
    merge_notes(kept, added);
    merge_columns(kept, added, must_match);
    merge_rows(kept, added, with_parts);
}
