#include "cli/fom/subcommand.h"

typedef struct drawing {
    const fom_model *model;
    GString *text;
    gboolean classes_only, with_predefined;
} drawing;

enum { INDENT = 2 };

static void draw_delivery(drawing *tree, fom_order order, fom_handle transportation)
{
    g_string_append_printf(tree->text, "  [%s, %s]", order == FOM_TIMESTAMP ? "TimeStamp" : "Receive",
                           fom_transportation_at(tree->model, transportation)->name);
}

static void end_with_dimensions(drawing *tree, fom_handles dimensions)
{
    for (uint32_t i = 0; i < dimensions.count; i++)
        g_string_append_printf(tree->text, "%s%s", i ? ", " : "  in ",
                               fom_dimension_at(tree->model, dimensions.items[i])->name);
    g_string_append_c(tree->text, '\n');
}

static void draw_member(drawing *tree, const fom_member *member, int depth)
{
    g_string_append_printf(tree->text, "%*s- %s", depth * INDENT, "", member->name);
    if (member->datatype)
        g_string_append_printf(tree->text, ": %s", member->datatype);
    if (member->owner->kind == FOM_OBJECT)
        draw_delivery(tree, member->order, member->transportation);
    end_with_dimensions(tree, member->dimensions);
}

static void draw_class(drawing *tree, const fom_class *of, int depth)
{
    g_string_append_printf(tree->text, "%*s%s", depth * INDENT, "", of->name);
    if (of->kind == FOM_INTERACTION && !tree->classes_only)
        draw_delivery(tree, of->order, of->transportation);
    end_with_dimensions(tree, tree->classes_only ? (fom_handles){0} : of->dimensions);
    for (uint32_t i = of->parent ? of->parent->member_count : 0; !tree->classes_only && i < of->member_count; i++)
        if (tree->with_predefined || fom_is_declared(of->members[i]->entry))
            draw_member(tree, of->members[i], depth + 1);
    for (const fom_class *child = of->first_child; child; child = child->next_sibling)
        if (tree->with_predefined || fom_is_declared(child->entry))
            draw_class(tree, child, depth + 1);
}

int fom_command_tree(invocation *call)
{
    g_autoptr(GString) text = g_string_new(NULL);
    drawing tree = {.text = text};
    const GOptionEntry options[] = {
        {"classes", 0, 0, G_OPTION_ARG_NONE, &tree.classes_only, "Show only the names of the classes"},
        {"all", 0, 0, G_OPTION_ARG_NONE, &tree.with_predefined, "Show what the standard predefines too"},
        {NULL}};
    if (!fom_command_parse(call, options))
        return FOM_COMMAND_MISUSED;
    g_autoptr(fom_model) model = fom_command_read(call->files, fom_inspect);
    if (!model)
        return FOM_COMMAND_FAILED;
    tree.model = model;
    draw_class(&tree, fom_class_at(model, FOM_OBJECT, 1), 0);
    draw_class(&tree, fom_class_at(model, FOM_INTERACTION, 1), 0);
    return fom_command_write(NULL, text->str);
}
