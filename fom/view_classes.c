#include "fom/views.h"

#include <string.h>

static fom_handle transportation_of(const fom_entry *user)
{
    const fom_entry *cell = entry_column(user, "transportation");
    if (!entry_text(cell))
        return FOM_RELIABLE;
    const fom_transportation *found = fom_find_transportation(user->module->model, cell->text);
    if (!found)
        report(FOM_FATAL, cell, "is \"%s\", which no module declares", cell->text);
    return found ? found->handle : FOM_RELIABLE;
}

static void add_member(fom_class *owner, const fom_member **members, fom_entry *row)
{
    fom_member *view = row->view = ARENA_NEW(&row->module->model->memory, fom_member, 1);
    *view = (fom_member){.name = row->text,
                         .index = owner->member_count++,
                         .order = entry_keyword(row, "order", FOM_RECEIVE),
                         .transportation = transportation_of(row),
                         .datatype = entry_cell(row, "dataType"),
                         .dimensions = view_dimensions_of(row, (fom_handles){0}),
                         .owner = owner,
                         .entry = row};
    members[view->index] = view;
}

/* A class that adds no member shares its parent's array. */
static void view_members(fom_class *owner)
{
    const fom_entry *entry = owner->entry;
    if (owner->parent) {
        owner->members = owner->parent->members;
        owner->member_count = owner->parent->member_count;
    }
    if (!entry->part_count)
        return;
    const fom_member **members =
        ARENA_NEW(&entry->module->model->memory, const fom_member *, owner->member_count + entry->part_count);
    if (owner->member_count)
        memcpy(members, owner->members, owner->member_count * sizeof *members);
    owner->members = members;
    fom_entry *privilege = owner->parent ? NULL : entry_find(entry, "attribute", PRIVILEGE);
    if (privilege)
        add_member(owner, members, privilege);
    for (fom_entry *row = entry_rows(entry); row; row = row->next)
        if ((row->rule->flags & RULE_PART) && row != privilege)
            add_member(owner, members, row);
}

static fom_handles directed_at(const fom_class *target)
{
    fom_model *model = target->entry->module->model;
    fom_handles inherited = target->parent ? target->parent->directed : (fom_handles){0};
    uint32_t count = inherited.count;
    for (fom_entry *row = entry_rows(target->entry); row; row = row->next)
        count += entry_is(row, "directedInteraction");
    if (count == inherited.count)
        return inherited;

    fom_handle *items = ARENA_NEW(&model->memory, fom_handle, count);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (count = 0; count < inherited.count; count++)
        g_hash_table_add(listed, GUINT_TO_POINTER(items[count] = inherited.items[count]));
    for (fom_entry *row = entry_rows(target->entry); row; row = row->next) {
        if (!entry_is(row, "directedInteraction"))
            continue;
        const fom_class *interaction = fom_find_class(model, FOM_INTERACTION, row->text);
        if (!interaction)
            report(FOM_ERROR, row, "is an interaction class that no module declares");
        else if (g_hash_table_add(listed, GUINT_TO_POINTER(interaction->handle)))
            items[count++] = interaction->handle;
    }
    return (fom_handles){items, count};
}

static const char *path_below(arena *memory, const fom_class *parent, const char *name)
{
    if (!parent)
        return name;
    char *path = arena_allocate(memory, strlen(parent->path) + 1 + strlen(name) + 1);
    g_stpcpy(g_stpcpy(g_stpcpy(path, parent->path), "."), name);
    return path;
}

static fom_class *view_class(fom_entry *entry, fom_kind kind, const fom_class *parent)
{
    arena *memory = &entry->module->model->memory;
    fom_class *view = entry->view = ARENA_NEW(memory, fom_class, 1);
    *view = (fom_class){.name = entry->text,
                        .path = path_below(memory, parent, entry->text),
                        .parent = parent,
                        .order = entry_keyword(entry, "order", FOM_RECEIVE),
                        .transportation = transportation_of(entry),
                        .kind = kind,
                        .entry = entry};
    if (strchr(view->name, '.'))
        report(FOM_FATAL, entry, "has a dot in its name, which would read as a path");
    view->dimensions = view_dimensions_of(entry, parent && kind == FOM_OBJECT ? parent->dimensions : (fom_handles){0});
    view->directed = directed_at(view);
    view_members(view);

    const fom_class **link = &view->first_child;
    for (fom_entry *row = entry_rows(entry); row; row = row->next) {
        if ((row->rule->flags & RULE_CLASS) && model_can_grow(row)) {
            fom_class *child = view_class(row, kind, view);
            *link = child;
            link = &child->next_sibling;
        }
    }
    return view;
}

/* `old` is the same class in the base model, or NULL. */
static void give_handles(const fom_entry *entry, const fom_entry *old)
{
    fom_model *model = entry->module->model;
    fom_class *view = entry->view;
    const kind_words *words = &words_of_kind[view->kind];
    view->handle = give_handle(model->classes[view->kind], view, old ? ((fom_class *)old->view)->handle : 0);
    if (entry->part_count) {
        g_autoptr(GPtrArray) rows = rows_by_name(entry, words->member_tag);
        for (guint i = 0; i < rows->len; i++) {
            fom_member *member = ((fom_entry *)rows->pdata[i])->view;
            const fom_entry *was = entry_find(old, words->member_tag, member->name);
            member->handle =
                give_handle(model->members[view->kind], member, was ? ((fom_member *)was->view)->handle : 0);
        }
    }
    if (view->first_child) {
        g_autoptr(GPtrArray) rows = rows_by_name(entry, words->class_tag);
        for (guint i = 0; i < rows->len; i++)
            give_handles(rows->pdata[i], entry_find(old, words->class_tag, entry_text(rows->pdata[i])));
    }
}

/* The most members that the class or any of its descendants has. */
static uint32_t widest(const fom_class *class)
{
    uint32_t count = class->member_count;
    for (const fom_class *child = class->first_child; child; child = child->next_sibling) {
        uint32_t below = widest(child);
        count = MAX(count, below);
    }
    return count;
}

/* Gives the members of `base` their old indexes, and a class's new ones those that no descendant uses. */
static void keep_indexes(fom_class *class, const fom_model *base)
{
    static const fom_member gap = {.name = ""};
    const fom_class *parent = class->parent, *old = fom_class_at(base, class->kind, class->handle);
    uint32_t inherited = parent ? parent->member_count : 0, count = inherited, next = 0;
    const fom_member *const *listed = class->members;
    uint32_t first_own = class->member_count - class->entry->part_count, end = class->member_count;
    for (uint32_t i = first_own; i < end; i++) {
        const fom_member *was = fom_member_at(base, class->kind, listed[i]->handle);
        if (!was && !next)
            next = MAX(inherited, old ? widest(old) : 0);
        ((fom_member *)listed[i])->index = was ? was->index : next++;
        count = MAX(count, listed[i]->index + 1);
    }
    class->member_count = count;
    class->members = parent ? parent->members : NULL;
    if (first_own < end) {
        const fom_member **members = ARENA_NEW(&class->entry->module->model->memory, const fom_member *, count);
        for (uint32_t i = 0; i < count; i++)
            members[i] = parent && i < inherited ? parent->members[i] : &gap;
        for (uint32_t i = first_own; i < end; i++)
            members[listed[i]->index] = listed[i];
        class->members = members;
    }
    for (const fom_class *child = class->first_child; child && model_can_grow(child->entry);
         child = child->next_sibling)
        keep_indexes((fom_class *)child, base);
}

static void view_kind(fom_model *model, fom_kind kind, const fom_model *base)
{
    fom_entry *root = entry_rows(fom_table(model, words_of_kind[kind].table));
    view_class(root, kind, NULL);
    if (model->failure)
        return;
    g_ptr_array_set_size(model->classes[kind], base ? (int)fom_class_count(base, kind) : 0);
    g_ptr_array_set_size(model->members[kind], base ? (int)fom_member_count(base, kind) : 0);
    give_handles(root, base ? fom_class_at(base, kind, 1)->entry : NULL);
    if (base)
        keep_indexes(root->view, base);
}

void view_classes(fom_model *model, const fom_model *base)
{
    /* Object classes name the interactions that may be directed at them. */
    view_kind(model, FOM_INTERACTION, base);
    if (!model->failure)
        view_kind(model, FOM_OBJECT, base);
}
